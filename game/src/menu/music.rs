//! Which music plays, and its name on the screen.

use std::time::Duration;

use glam::vec2;

use super::Game;
use super::wording::Page;
use crate::hud::{self, Pen};
use crate::input::{Action, Devices, Touch};
use crate::sound::Shelf;

impl Game {
    pub(super) fn is_next_song(&self, touch: Touch) -> bool {
        let is_steering_a_menu =
            touch.nav().is_some() && (self.page().is_some() || self.theatre.is_some());
        !is_steering_a_menu
            && Devices::All.action(touch, &self.store.settings.bindings) == Some(Action::NextSong)
    }

    /// With no song to play, the menus have their own tune.
    pub(super) fn keep_music(&mut self, elapsed: Duration) {
        let Some(speaker) = &self.options.speaker else { return };
        let settings = &self.store.settings;
        let shelves = match &self.options.music {
            _ if settings.volume * settings.music_volume == 0 => Vec::new(),
            Some(path) => vec![vec![path.clone()]],
            None if settings.songs == Shelf::None => Vec::new(),
            None => {
                let tracks = self.racing().map(|it| it.race().track().music.clone());
                vec![tracks.unwrap_or_default(), settings.songs.folder().into_iter().collect()]
            }
        };
        let was_shown = self.jukebox.announcement().cloned();
        self.jukebox.play(shelves, speaker, elapsed);
        self.is_stale |= self.jukebox.announcement() != was_shown.as_ref();
        let is_in_menus = self.theatre.is_none()
            && (self.racing().is_none() || self.page() == Some(Page::SoundSettings));
        speaker.set_tune(is_in_menus && !self.jukebox.has_songs());
    }

    /// In a race it keeps to the foot of the picture, between the map and the dial.
    pub(super) fn draw_song(&self, pen: &mut Pen, is_over_menu: bool) {
        let Some(song) = self.jukebox.announcement() else { return };
        let half = pen.canvas.size() / 2.0 / pen.unit;
        let (anchor, share) = match (is_over_menu, self.notices.is_empty()) {
            (true, _) => (vec2(half.x - 24.0, 60.0 - half.y), 1.0),
            (false, true) => (vec2(0.0, half.y - 72.0), 0.5),
            (false, false) => (vec2(0.0, 252.0), 0.5),
        };
        hud::song(pen, [&song.title, &song.artist], anchor, share);
    }
}
