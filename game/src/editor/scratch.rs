//! What the editor keeps outside a track's file: unsaved work, the traced picture and the clipboard.

use std::hash::Hasher;
use std::io;
use std::path::{Path, PathBuf};

use chicane_data::json::Document;
use chicane_system::{Task, files};
use serde_json::Value;

pub(super) struct Scratch {
    folder: PathBuf,
    /// The start of the names of this track's files.
    stem: String,
    /// The unsaved text that is on the disk, or on its way there.
    kept: Option<String>,
    /// A slow disk must not hold up the mouse.
    writing: Option<Task<io::Result<()>>>,
    has_failed: bool,
}

impl Scratch {
    pub(super) fn new(folder: PathBuf, track: &Path) -> Self {
        let mut hasher = fnv::FnvHasher::default();
        let whole = std::path::absolute(track).unwrap_or_else(|_| track.to_owned());
        hasher.write(whole.as_os_str().as_encoded_bytes());
        let name = track.file_stem().unwrap_or_default().to_string_lossy();
        let stem = format!("{}-{:016x}", String::from_iter(name.chars().take(40)), hasher.finish());
        Self { folder, stem, kept: None, writing: None, has_failed: false }
    }

    /// The same, for the track under another name.
    pub(super) fn move_to(&mut self, track: &Path) {
        self.forget_unsaved();
        let new = Self::new(self.folder.clone(), track);
        // Most tracks have no picture.
        _ = files().rename(&self.tracing_file(), &new.tracing_file());
        *self = new;
    }

    fn unsaved_file(&self) -> PathBuf {
        self.folder.join(format!("{}.unsaved.json", self.stem))
    }

    pub(super) fn tracing_file(&self) -> PathBuf {
        self.folder.join(format!("{}.tracing.json", self.stem))
    }

    pub(super) fn clipboard_file(&self) -> PathBuf {
        self.folder.join("clipboard.json")
    }

    /// The text that an editor of this track had not saved when it was cut off.
    pub(super) fn left_unsaved(&mut self) -> Option<String> {
        self.kept = Document::read(&self.unsaved_file()).ok().map(|it| it.text().to_owned());
        self.kept.clone()
    }

    /// Begins to write the text, unless the last is still being written. Returns the first failure.
    pub(super) fn keep_unsaved(&mut self, text: &str) -> Option<io::Error> {
        let finished = self.writing.take_if(|task| task.is_finished());
        let failure = finished.and_then(Task::join).and_then(Result::err);
        if self.writing.is_none() && self.kept.as_deref() != Some(text) {
            let (path, text) = (self.unsaved_file(), self.kept.insert(text.to_owned()).clone());
            self.writing = Some(Task::spawn("recovery", move || write(&path, &text)));
        }
        failure.filter(|_| !std::mem::replace(&mut self.has_failed, true))
    }

    /// Waits for the disk.
    pub(super) fn settle(&mut self) {
        self.writing.take().and_then(Task::join);
    }

    pub(super) fn forget_unsaved(&mut self) {
        if self.kept.take().is_some() {
            self.settle();
            // If it stays, the next editor only asks a needless question.
            _ = files().remove(&self.unsaved_file());
        }
    }
}

/// Null if the file is missing or broken.
pub(super) fn read(path: &Path) -> Value {
    Document::read(path).map_or(Value::Null, |document| document.value().clone())
}

/// Makes its folder if need be.
pub(super) fn write(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), |folder| files().make_folder(folder))?;
    files().replace(path, text.as_bytes())
}
