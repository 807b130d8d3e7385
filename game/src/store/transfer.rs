//! A player's saves as one zip file, to take between a browser and the native game.

use std::path::{Path, PathBuf};

use chicane_content::{archive, paths, tr};
use chicane_data::{Files, Report};
use chicane_race::Replay;
use chicane_system::files;

use super::file::{self, Refusal, Stored, Warn};
use super::key::KEY_FILE;
use super::{
    CAREER, CHAMPIONSHIP, Career, Championship, RECORDS, Records, SETTINGS, Settings, Store,
    ghosts, warner,
};

/// The file that tells saves from any other zip, and what it holds.
const MARK: (&str, &str) = ("saves.json", "{ \"format\": 1 }\n");
/// What is taken from the data folder. Photographs, music and logs stay behind.
const TAKEN: [&str; 13] = [
    KEY_FILE,
    RECORDS,
    CAREER,
    CHAMPIONSHIP,
    "hud.json",
    "menus.json",
    "rivals.json",
    "ghosts",
    "replays",
    "tracks",
    "cars",
    "cups",
    "languages",
];
/// Folders within folders, which also ends a loop of links.
const DEEPEST: usize = 8;

/// Whether a file is what [`Store::export`] makes.
pub(crate) fn is_saves(path: &Path) -> bool {
    paths::has_extension(path, "zip")
        && archive::read(path, |name| name == MARK.0).is_ok_and(|found| !found.is_empty())
}

impl Store {
    /// The zip file.
    pub(crate) fn export(&mut self) -> Result<Vec<u8>, String> {
        self.flush();
        let mut all = Files::from([(MARK.0.to_owned(), MARK.1.as_bytes().into())]);
        gather(&self.settings_folder.join(SETTINGS), SETTINGS, &mut all)?;
        TAKEN.iter().try_for_each(|name| gather(&self.data_folder.join(name), name, &mut all))?;
        archive::write(&all).map_err(|finding| Report::of(MARK.0, finding).summary())
    }

    /// Adds a zip file's saves to these, and loses none of either. Returns how many files it had.
    pub(crate) fn import(&mut self, path: &Path) -> Result<usize, String> {
        let mut all = archive::read(path, |_| true).map_err(|report| report.summary())?;
        let mark = all.remove(MARK.0).and_then(|it| serde_json::from_slice(&it).ok());
        match mark.and_then(|it: serde_json::Value| it["format"].as_u64()) {
            Some(1) => {}
            Some(2..) => return Err(tr!("saves-newer", file = paths::name_of(path))),
            _ => return Err(tr!("saves-not-saves", file = paths::name_of(path))),
        }
        let is_known =
            |name: &str| name == SETTINGS || TAKEN.iter().any(|it| Path::new(name).starts_with(it));
        all.retain(|name, _| is_known(name));
        // Nothing is written unless all of these can be read.
        let (records, career) =
            (decoded::<Records>(&all, RECORDS)?, decoded::<Career>(&all, CAREER)?);
        decoded::<Settings>(&all, SETTINGS)?;
        decoded::<Championship>(&all, CHAMPIONSHIP)?;

        self.flush();
        let (data, warn) = (&self.data_folder, &warner(&self.warnings.0));
        let merged =
            file::update_json(&data.join(RECORDS), |it: &mut Records| it.merge(records), warn)
                .and_then(|()| {
                    file::update_json(&data.join(CAREER), |it: &mut Career| it.merge(career), warn)
                })
                .and_then(|()| {
                    all.iter().try_for_each(|(name, bytes)| self.take_file(name, bytes, warn))
                });
        *self = Self::open(&self.settings_folder, &self.data_folder);
        merged.map(|()| all.len())
    }

    fn take_file(&self, name: &str, bytes: &[u8], warn: Warn) -> Result<(), String> {
        let folder = if name == SETTINGS { &self.settings_folder } else { &self.data_folder };
        let (path, replay) = (folder.join(name), || Replay::from_bytes(bytes).ok());
        let is_same = |path: &Path| files().read(path).is_ok_and(|there| there == bytes);
        let free = |word| {
            (1..).map(|it| numbered(&path, word, it)).find(|it| !files().exists(it) || is_same(it))
        };
        let place = match name.split_once('/').map_or(name, |it| it.0) {
            RECORDS | CAREER => return Ok(()),
            _ if !files().exists(&path) => path.clone(),
            _ if is_same(&path) => return Ok(()),
            "ghosts" if let Some(run) = replay() => {
                return ghosts::offer(&folder.join("ghosts"), &run, warn);
            }
            // There can be only one of each, and the one that is brought is the one that is wanted.
            SETTINGS | CHAMPIONSHIP | KEY_FILE => {
                let aside = free("before-import").unwrap_or_default();
                files().rename(&path, &aside).map_err(|error| file::not_saved(&aside, &error))?;
                path.clone()
            }
            _ => free("imported").unwrap_or_default(),
        };
        let _lock = file::lock_folder(&place)?;
        let written = if name == KEY_FILE {
            files().create_private(&place, bytes)
        } else {
            files().replace(&place, bytes)
        };
        written.map_err(|error| file::not_saved(&place, &error))
    }

    /// Waits until all is written.
    pub(crate) fn flush(&mut self) {
        self.save_settings();
        self.writer.finish();
        self.writer = super::Writer::new(warner(&self.warnings.0));
    }
}

/// Such as `ring-imported-1.json`.
fn numbered(path: &Path, word: &str, number: u32) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let named = path.with_file_name(format!("{stem}-{word}-{number}"));
    named.with_added_extension(path.extension().unwrap_or_default())
}

fn decoded<T: Stored>(all: &Files, name: &str) -> Result<T, String> {
    let read = all.get(name).map(|bytes| file::decode_json(bytes)).transpose();
    read.map(Option::unwrap_or_default).map_err(
        |(Refusal::SetAside(why) | Refusal::LeaveAlone(why))| {
            tr!("saves-broken", file = name, why = why)
        },
    )
}

/// Adds a file, or all in a folder, under `name`.
fn gather(path: &Path, name: &str, all: &mut Files) -> Result<(), String> {
    if files().is_file(path) {
        let bytes = chicane_data::json::read_file(path).map_err(|report| report.summary())?;
        all.insert(name.to_owned(), bytes.into());
    } else if name.matches('/').count() < DEEPEST {
        for inner in files().list(path).filter(|it| !paths::is_hidden(it)) {
            // No zip that we read may have these, for the sake of Windows.
            let own = paths::name_of(&inner).replace([':', '\\'], "-");
            gather(&inner, &format!("{name}/{own}"), all)?;
        }
    }
    Ok(())
}
