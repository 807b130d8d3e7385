//! A paused race: its still picture, and the menu that steps aside while its track is being edited.

use chicane_engine::Frame;
use chicane_engine::platform::{Drawn, Event};

use super::drawing::dim;
use super::wording::Page;
use super::{Game, Scene};
use crate::input::Heard;
use crate::play::Racing;

impl Game {
    /// One who leaves the window while racing on a file has gone to edit it, and wants to see the
    /// saves. The menu comes back with the next press. Returns whether that is all that it does.
    pub(super) fn step_aside_or_back(&mut self, event: Event, heard: Option<Heard>) -> bool {
        let is_click = matches!(event, Event::MouseDown(_));
        let is_press = match heard {
            Some(Heard::Touch(touch)) => touch.nav().is_some() && !touch.is_repeat(),
            _ => is_click,
        };
        let was_aside = self.is_menu_aside;
        self.is_menu_aside = (event == Event::Focus(false) || was_aside && !is_press)
            && self.page() == Some(Page::Paused)
            && self.is_paused()
            && self.racing().is_some_and(Racing::follows_a_file);
        if self.is_menu_aside != was_aside {
            self.backdrop = None;
        }
        // The mouse must not choose a row that cannot be seen.
        was_aside && (is_click || matches!(event, Event::MouseMoved(_)))
    }

    /// Draws the scene once, and after that only the menu's own rectangles.
    pub(super) fn draw_paused(&mut self, frame: &mut Frame) -> Drawn<'_> {
        let shows_hud = self.page() == Some(Page::DisplaySettings);
        if std::mem::replace(&mut self.backdrop_has_hud, shows_hud) != shows_hud {
            self.backdrop = None;
        }
        let is_whole = match self.backdrop.as_ref().filter(|it| it.rect() == frame.rect()) {
            Some(_) if !self.is_stale => return Drawn::Nothing,
            Some(backdrop) => {
                self.overlay.get_mut().erase(frame, backdrop);
                false
            }
            None => {
                if let Scene::Race(racing) = &mut self.scene {
                    // The HUD would only show through the menu, unless it is what is being set.
                    racing.stage.shows_hud = shows_hud;
                    racing.draw(frame);
                    racing.stage.shows_hud = true;
                }
                if !self.is_menu_aside {
                    dim(&mut self.overlay.get_mut().on(frame), 0.5);
                }
                self.backdrop = Some(frame.clone());
                true
            }
        };
        self.damage.clear();
        self.damage.extend(self.overlay.get_mut().touched());
        self.draw_menu(frame);
        self.damage.extend(self.overlay.get_mut().touched());
        if is_whole { Drawn::Everything } else { Drawn::Only(&self.damage) }
    }
}
