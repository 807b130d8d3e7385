//! Files in and out: packing the track, and taking a file that is dropped on the window.

use std::io;
use std::path::{Path, PathBuf};

use chicane_content::{pack, paths, tr};
use chicane_data::Folder;
use chicane_data::json::{Edit, read_file};
use chicane_system::files;
use serde_json::json;

use super::folder::{FileType, folder_of};
use super::item::{Item, Selection};
use super::tools::Tool;
use super::{Action, Editor};

/// Beside the track. Among the user's tracks it would be listed as a second one, so the packs of
/// those have a folder of their own.
fn pack_path(track: &Path) -> PathBuf {
    let beside = track.with_extension("chicane");
    let Some((tracks, packs)) = paths::user_data("tracks").zip(paths::user_data("packs")) else {
        return beside;
    };
    // A track in a folder of its own goes by the folder's name.
    match beside.strip_prefix(tracks).map(|within| (within.iter().next(), within.iter().count())) {
        Ok((Some(name), 1)) => packs.join(name),
        Ok((Some(folder), _)) => packs.join(format!("{}.chicane", folder.to_string_lossy())),
        _ => beside,
    }
}

impl Editor {
    /// Saves the track, and packs it with all that it names.
    pub(super) fn pack(&mut self) {
        if self.sound_track().is_none() {
            return self.show_status(tr!("editor-cannot-pack"));
        }
        if (self.file().is_none() || !self.is_saved()) && !self.save_unless_changed() {
            return;
        }
        let (folder, path) = (Folder::beside(self.disk.path()), pack_path(self.disk.path()));
        let written = pack::of_track(&self.document.json, &folder).map_err(|it| it.summary());
        let written = written.and_then(|pack| {
            let made = files().make_folder(folder_of(&path));
            made.and_then(|()| files().replace(&path, &pack.bytes)).map_err(|it| it.to_string())
        });
        self.status = match written {
            Ok(()) => tr!("editor-packed", file = paths::shown(&path)),
            Err(why) => tr!("editor-not-packed", why = why),
        };
    }

    /// A picture is traced over, a model becomes the next prop, and a song joins the track's.
    pub(crate) fn take_file(&mut self, path: &Path) {
        if self.question.is_some() {
            return;
        }
        self.entry = None;
        self.act(Action::Cancel);
        if FileType::Picture.takes(path) {
            (self.tool, self.selection) = (Tool::Picture, Selection::of([Item::PICTURE]));
            self.set_tracing("file", path.to_string_lossy().into());
        } else if FileType::Model.takes(path) || FileType::Song.takes(path) {
            match self.bring_in(path) {
                Ok(name) if FileType::Model.takes(path) => {
                    self.act(Action::Use(Tool::Prop));
                    (self.next_prop, self.selection) =
                        (json!({ "model": name }), Selection::default());
                    self.status = tr!("editor-model-ready", file = paths::name_of(path));
                }
                Ok(name) => {
                    let mut songs = self.document.get("music").as_array().into_iter().flatten();
                    let is_new = songs.all(|song| *song != name);
                    let edit =
                        is_new.then(|| Edit::Insert("music".into(), usize::MAX, name.into()));
                    self.document.apply(edit.as_slice());
                    self.status = tr!("editor-song-added", file = paths::name_of(path));
                }
                Err(why) => {
                    self.status = tr!("editor-not-taken", file = paths::name_of(path), why = why)
                }
            }
        } else {
            self.status = tr!("editor-unknown-file", file = paths::name_of(path));
        }
        self.end_step();
        self.is_stale = true;
    }

    /// The name by which the track reaches a file. One from outside its folder is copied in.
    fn bring_in(&self, path: &Path) -> Result<String, String> {
        let folder = folder_of(self.disk.path());
        let [real, real_folder] = [path, folder].map(|it| files().real_path(it).ok());
        if let Some(within) =
            real.as_ref().zip(real_folder).and_then(|(it, root)| it.strip_prefix(root).ok())
        {
            return Ok(within
                .iter()
                .map(|part| part.to_string_lossy())
                .collect::<Vec<_>>()
                .join("/"));
        }
        // These name other files, which a copy would leave behind.
        let is_old = chicane_content::models::is_legacy(&path.to_string_lossy());
        if is_old || ["obj", "gltf"].iter().any(|ending| paths::has_extension(path, ending)) {
            return Err(tr!("editor-copy-it", folder = paths::shown(folder)));
        }
        let name = path.file_name().unwrap_or_default();
        let (bytes, copy) = (read_file(path).map_err(|it| it.summary())?, folder.join(name));
        match files().make_folder(folder).and_then(|()| files().create(&copy, &bytes)) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error.to_string()),
            Err(_) if read_file(&copy).ok() != Some(bytes) => Err(tr!("editor-file-exists")),
            _ => Ok(name.to_string_lossy().into_owned()),
        }
    }
}
