//! Adding to the player's own tracks and cars: a pack that is dropped, or a server's track.

use std::path::Path;

use chicane_content::install::{self, Installed};
use chicane_content::{FileKind, is_pack, paths, tr};
use chicane_data::Report;
use chicane_system::console;

use super::Game;
use crate::store::Library;

impl Game {
    pub(super) fn install_pack(&mut self, path: &Path) {
        match is_pack(path) {
            true => self.adopt(install::pack(path)),
            false => self.notify(tr!("notice-not-a-pack", file = paths::name_of(path))),
        }
        self.paused.is_stale = true;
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
