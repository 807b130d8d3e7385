//! Changing the game's language.

use std::path::Path;

use chicane_content::tr;
use chicane_content::words::{self, Language};
use chicane_data::Report;
use chicane_system::console;

use super::Game;
use crate::menu::MenuLayout;
use crate::store::{self, Settings};

/// Puts all text from here on in the player's language. The report is of their own broken file.
pub(crate) fn speak_as_set(settings: &Settings) -> Option<Report> {
    let (language, broken) = Language::chosen(settings.language.as_deref());
    words::speak(language);
    broken
}

/// In the language that is spoken.
pub(super) fn own_menus() -> (MenuLayout, Option<Report>) {
    store::own_or_shipped(("menus.json", None), MenuLayout::decode, MenuLayout::shipped)
}

impl Game {
    /// Call this when the settings may name another.
    pub(super) fn change_language(&mut self) {
        let broken = speak_as_set(&self.store.settings);
        self.menu.layout = own_menus().0;
        broken.iter().for_each(|report| self.notify_broken(report));
    }

    /// Installs a language's file, and speaks it.
    pub(super) fn take_language(&mut self, path: &Path) -> Result<(), String> {
        let tag = words::install(path).map_err(|report| {
            console::warn(format_args!("it is not installed\n{report}"));
            tr!("notice-not-installed", why = report.summary())
        })?;
        self.store.settings.language = Some(tag);
        self.change_language();
        Ok(())
    }
}
