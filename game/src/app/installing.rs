//! Taking in files that are dropped or opened, and keeping a server's track.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_content::install::{self, Installed};
use chicane_content::{FileKind, paths, tr, words};
use chicane_data::Report;
use chicane_system::console;

use super::Game;
use super::loading::Job;
use crate::play::Mode;
use crate::store::{self, Library};

/// The endings of what is raced, best first. Whatever else comes with one is for it to use.
const SUBJECTS: [&str; 4] = ["chicane", "replay", "json", "zip"];
/// A replay is proved as it is opened if its cars have no more ticks between them, which takes seconds.
const MOST_PROVED: u64 = 250_000;
const HEIGHTS: [&str; 4] = [".hgt", ".hgt.zip", ".tif", ".tiff"];

fn is_heights(path: &Path) -> bool {
    HEIGHTS.iter().any(|ending| paths::name_of(path).to_lowercase().ends_with(ending))
}

/// Of files that came together, the one that the others are for.
fn subject(paths: &[PathBuf]) -> Option<&PathBuf> {
    paths.iter().min_by_key(|path| {
        let kind = SUBJECTS.iter().position(|ending| paths::has_extension(path, ending));
        (is_heights(path), paths::name_of(path).contains("theme"), kind.unwrap_or(SUBJECTS.len()))
    })
}

impl Game {
    /// Races them, unless the editor is open and takes them.
    pub(crate) fn open_files(&mut self, paths: Vec<PathBuf>) {
        match &mut self.editor {
            Some(app) => paths.iter().for_each(|path| app.take_file(path)),
            None => self.request(Job::Files(paths)),
        }
    }

    /// A track or a car is installed, and raced if it `races`. A replay's ghost always is.
    pub(super) fn take_files(&mut self, paths: &[PathBuf], races: bool) {
        let Some(path) = subject(paths) else { return };
        let done = if paths::has_extension(path, "replay") {
            self.refuse_if_busy().and_then(|()| self.take_replay(path))
        } else if paths::has_extension(path, words::ENDING) {
            self.take_language(path)
        } else if store::is_saves(path) {
            self.refuse_if_busy().and_then(|()| self.take_saves(path))
        } else {
            let heights = paths.iter().filter(|it| is_heights(it) && *it != path);
            let installed = install::file(path, &heights.map(|it| &**it).collect::<Vec<_>>());
            let races = races && installed.is_ok() && self.online.is_none();
            self.adopt(installed);
            if races { self.race_as_chosen() } else { Ok(()) }
        };
        done.unwrap_or_else(|why| self.notices.replace(why));
        self.paused.is_stale = true;
    }

    fn race_as_chosen(&mut self) -> Result<(), String> {
        self.store.settings.race.conditions = Default::default();
        (self.menu.mode, self.viewer, self.photo) = (Mode::QuickRace, None, None);
        self.load_race()
    }

    fn take_replay(&mut self, path: &Path) -> Result<(), String> {
        let cause =
            |error: anyhow::Error| tr!("notice-bad-replay", why = error.root_cause().to_string());
        let replay = Arc::new(store::read_replay(path).map_err(cause)?);
        let is_quick = replay.ticks() * replay.car_count() as u64 <= MOST_PROVED;
        let verdict = match is_quick.then(|| replay.verify()) {
            Some(Ok(_)) => tr!("link-proved"),
            Some(Err(error)) if !error.is_inconclusive() => tr!("link-disproved"),
            _ => tr!("link-not-proved"),
        };
        if replay.fair_laps(replay.own_car()).next().is_some() {
            return self.chase(replay, Some(verdict));
        }
        self.load_title(None)?;
        self.notices.replace(verdict);
        self.watch(replay)
    }

    fn take_saves(&mut self, path: &Path) -> Result<(), String> {
        self.leave_scene();
        let imported = self.store.import(path);
        (self.library, self.viewer, self.photo) = (Library::default(), None, None);
        self.menu.forget_map();
        self.change_language();
        self.apply_settings();
        self.load_title(None)?;
        imported.map(|count| self.notices.replace(tr!("saves-imported", count = count)))
    }

    /// A zip file of all that the player has.
    pub(crate) fn export_saves(&mut self) -> Option<Vec<u8>> {
        self.store.export().map_err(|why| self.notices.replace(why)).ok()
    }

    pub(super) fn keep_track(&mut self) {
        if let Some(screen) = self.scene.race() {
            self.adopt(install::track(screen.race().track()));
        }
    }

    /// Has the menus offer what was installed, and says how it went.
    fn adopt(&mut self, result: Result<Installed, Report>) {
        let Installed { kind, name, title, is_new, .. } = match result {
            Ok(installed) => installed,
            Err(report) => {
                console::warn(format_args!("it is not installed\n{report}"));
                return self.notify(tr!("notice-not-installed", why = report.summary()));
            }
        };
        self.library = Library::default();
        self.menu.forget_map();
        // A host's choices are those of everyone in the lobby.
        if self.online.is_none() {
            let choices = &mut self.store.settings.race;
            *if kind == FileKind::Car { &mut choices.cars[0] } else { &mut choices.track } = name;
        }
        self.notify(match kind {
            _ if !is_new => tr!("notice-installed-already", title = title),
            FileKind::Car => tr!("notice-installed-car", title = title),
            _ => tr!("notice-installed-track", title = title),
        });
    }
}
