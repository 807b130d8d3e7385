//! All that is kept between runs. Writing happens on a thread of its own, and a failure is a warning.

mod bindings;
mod boards;
mod career;
mod championship;
mod file;
mod ghosts;
mod key;
mod library;
mod outbox;
mod records;
mod replays;
mod settings;
mod source;
#[cfg(test)]
pub(crate) mod tests;
mod transfer;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};

pub(crate) use bindings::{Action, Bindings, KEY_SLOTS};
pub(crate) use boards::Boards;
pub(crate) use career::{Career, EventResult, MOST_STARS};
pub(crate) use championship::{Championship, POINTS, Table};
use chicane_data::Report;
use chicane_physics::CarSpec;
use chicane_race::{Fingerprint, Replay};
use chicane_system::{UserFolder, files};
use chicane_tracks::Track;
use chicane_view::hud::Layout;
use file::{Stored, Warn};
pub(crate) use file::{faults, own_or_shipped};
pub(crate) use key::driver_key;
pub(crate) use library::{CarEntry, Library, TrackEntry, own_cast};
pub(crate) use records::{Record, Records};
pub(crate) use replays::{ReplayFile, add as add_replay, read as read_replay};
pub(crate) use settings::{GhostChoice, Help, MusicSource, RaceChoices, Settings};
pub(crate) use source::Source;
pub(crate) use transfer::is_saves;
use writer::Writer;

const SETTINGS: &str = "settings.json";
const RECORDS: &str = "records.json";
const CHAMPIONSHIP: &str = "championship.json";
const CAREER: &str = "career.json";

pub(crate) struct Store {
    pub(crate) settings: Settings,
    records: Records,
    championship: Championship,
    career: Career,
    /// The settings as they were last saved.
    saved: Settings,
    settings_folder: PathBuf,
    data_folder: PathBuf,
    /// How many ghosts have been offered to the disk in this run.
    ghosts_written: Arc<AtomicUsize>,
    writer: Writer,
    warnings: (Sender<String>, Receiver<String>),
}

impl Store {
    /// In the user's own folders, or the working one on a system that has none.
    pub(crate) fn in_user_folders() -> Self {
        let [settings, data] =
            [UserFolder::Settings, UserFolder::Data].map(|it| files().user_folder(it));
        Self::open(&settings.unwrap_or_default(), &data.unwrap_or_default())
    }

    pub(crate) fn open(settings_folder: &Path, data_folder: &Path) -> Self {
        let warnings = mpsc::channel();
        let warn = warner(&warnings.0);
        let settings: Settings = load(&settings_folder.join(SETTINGS), &warn);
        Self {
            saved: settings.clone(),
            settings,
            records: load(&data_folder.join(RECORDS), &warn),
            championship: load(&data_folder.join(CHAMPIONSHIP), &warn),
            career: load(&data_folder.join(CAREER), &warn),
            settings_folder: settings_folder.to_owned(),
            data_folder: data_folder.to_owned(),
            ghosts_written: Arc::default(),
            writer: Writer::new(warn),
            warnings,
        }
    }

    pub(crate) fn data_folder(&self) -> &Path {
        &self.data_folder
    }

    /// The next thing that the player should be told. It has been printed already.
    pub(crate) fn warning(&self) -> Option<String> {
        self.warnings.1.try_recv().ok()
    }

    fn later(&self, job: impl FnOnce(Warn) -> Result<(), String> + Send + 'static) {
        self.writer.send(Box::new(job));
    }

    /// Saves the settings if they have changed.
    pub(crate) fn save_settings(&mut self) {
        if self.settings != self.saved {
            self.saved = self.settings.clone();
            let (path, settings) = (self.settings_folder.join(SETTINGS), self.settings.clone());
            self.later(move |warn| file::update_json(&path, |it| *it = settings, warn));
        }
    }

    pub(crate) fn records(&self) -> &Records {
        &self.records
    }

    /// Returns whether it was a new best. `car` is the one that set it.
    pub(crate) fn offer_record(&mut self, record: Record, car: &CarSpec) -> bool {
        let (before, former) = (self.records.clone(), Fingerprint::format_1_of_car(car));
        let is_best = self.records.offer(record.clone(), &former);
        if self.records != before {
            let path = self.data_folder.join(RECORDS);
            let offer = move |stored: &mut Records| _ = stored.offer(record, &former);
            self.later(move |warn| file::update_json(&path, offer, warn));
        }
        is_best
    }

    pub(crate) fn championship(&self) -> &Championship {
        &self.championship
    }

    pub(crate) fn change_championship(&mut self, change: impl FnOnce(&mut Championship)) {
        change(&mut self.championship);
        let (path, changed) = (self.data_folder.join(CHAMPIONSHIP), self.championship.clone());
        self.later(move |warn| file::update_json(&path, |it| *it = changed, warn));
    }

    pub(crate) fn career(&self) -> &Career {
        &self.career
    }

    /// The change is made to the file as it is then, which another running copy may have added to.
    pub(crate) fn change_career(&mut self, change: impl Fn(&mut Career) + Send + 'static) {
        change(&mut self.career);
        let path = self.data_folder.join(CAREER);
        self.later(move |warn| file::update_json(&path, change, warn));
    }

    /// Saves a picture under the next free number. Returns its path.
    pub(crate) fn add_photo(&self, title: &str, png: &[u8]) -> Result<PathBuf, String> {
        replays::add_numbered(&self.data_folder.join("photos"), (title, "png"), png)
    }

    /// Newest first.
    pub(crate) fn replays(&self) -> Vec<PathBuf> {
        replays::list(&self.data_folder.join("replays"))
    }

    pub(crate) fn save_replay(&self, file: &ReplayFile, replay: Replay) {
        let (folder, file) = (self.data_folder.join("replays"), file.clone());
        self.later(move |_| file.save(&folder, &replay));
    }

    pub(crate) fn ghost(&self, track: &Track, car: &CarSpec) -> Option<Arc<Replay>> {
        let (folder, warn) = (self.data_folder.join("ghosts"), warner(&self.warnings.0));
        ghosts::find(&folder, track, car, &warn).map(Arc::new)
    }

    /// `run` must have a whole lap.
    pub(crate) fn offer_ghost(&self, run: Arc<Replay>) {
        let (folder, count) = (self.data_folder.join("ghosts"), self.ghosts_written.clone());
        self.later(move |warn| {
            ghosts::offer(&folder, &run, warn).map(|()| _ = count.fetch_add(1, Ordering::Release))
        });
    }
}

/// Waits for what has yet to be written.
impl Drop for Store {
    fn drop(&mut self) {
        self.writer.finish();
    }
}

/// The user's own layout, or else the one that leaves room for thumbs.
pub(crate) fn touch_hud_layout() -> (Layout, Option<Report>) {
    own_or_shipped(("hud.json", None), Layout::decode, Layout::for_touch)
}

/// The HUD's layout in the file `given` or else the user's own, and the faults of a broken one.
pub(crate) fn hud_layout(given: Option<&Path>) -> (Layout, Option<Report>) {
    own_or_shipped(("hud.json", given), Layout::decode, Layout::shipped)
}

fn warner(sender: &Sender<String>) -> impl Fn(String) + Send + use<> {
    let sender = sender.clone();
    move |warning| {
        chicane_system::console::warn(&warning);
        let _ = sender.send(warning);
    }
}

fn load<T: Stored>(path: &Path, warn: Warn) -> T {
    file::open(path, file::decode_json, warn).map_err(warn).ok().flatten().unwrap_or_default()
}
