//! Photo mode, over a paused race or a replay.

use std::time::Duration;

use chicane_content::{paths, tr};
use chicane_engine::Frame;
use chicane_engine::platform::{Drawn, Event};
use chicane_view::hud;

use super::drawing::centred_pen;
use super::{Game, Scene};
use crate::input::InputEvent;
use crate::play::{PhotoCommand, PhotoMode, RaceSession, ReplayViewer};

fn shown<'g>(
    viewer: &'g mut Option<Box<ReplayViewer>>,
    scene: &'g mut Scene,
) -> Option<&'g mut RaceSession> {
    let watched = viewer.as_mut().map(|viewer| &mut viewer.session);
    watched.or(scene.race_mut().map(|screen| &mut screen.session))
}

impl Game {
    pub(super) fn open_photo_mode(&mut self) {
        self.photo =
            shown(&mut self.viewer, &mut self.scene).map(|session| PhotoMode::new(session));
    }

    pub(super) fn handle_photo_event(&mut self, event: Event, input: Option<InputEvent>) {
        let (Some(photo), Some(session)) =
            (&mut self.photo, shown(&mut self.viewer, &mut self.scene))
        else {
            return;
        };
        let command = match input {
            Some(InputEvent::Press(press)) => photo.handle_press(press),
            _ => photo.handle_mouse(event),
        };
        match command {
            Some(PhotoCommand::Take) => {
                let png = photo.take(session, self.size).map_err(|error| error.to_string());
                let saved =
                    png.and_then(|png| self.store.add_photo(&session.race().track().name, &png));
                let said =
                    |path: std::path::PathBuf| tr!("notice-photo", file = paths::name_of(&path));
                self.notices.replace(saved.map_or_else(|why| why, said));
                // The renderer's buffers were sized for the photograph.
                chicane_system::release_free_memory();
            }
            Some(PhotoCommand::Leave) => (self.photo, self.paused.backdrop) = (None, None),
            None => {}
        }
    }

    pub(super) fn draw_photo(&mut self, frame: &mut Frame, elapsed: Duration) -> Drawn<'_> {
        let prompt = if self.input.is_on_pad() { "word-pad_photo" } else { "word-keys_photo" };
        let prompt = if self.input.is_on_touch {
            String::new()
        } else {
            self.menu.layout.words.format(prompt, [])
        };
        if let Some((photo, session)) =
            self.photo.as_mut().zip(shown(&mut self.viewer, &mut self.scene))
        {
            photo.draw(session, frame, (elapsed, &self.input), &prompt);
        }
        let mut canvas = self.overlay.on(frame);
        let pen = &mut centred_pen(&mut canvas, &self.options.layout);
        self.notices.shown().inspect(|text| hud::notice(pen, text, -335.0));
        Drawn::Everything
    }
}
