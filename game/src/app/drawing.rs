//! Putting the scene, the menus and the notices on the screen.

use std::time::Duration;

use chicane_content::tr;
use chicane_engine::overlay::{Area, Canvas, Rgba};
use chicane_engine::platform::{Drawn, Host};
use chicane_engine::{Frame, Rect};
use chicane_view::camera::Spectator;
use chicane_view::hud::{self, Layout, Pen};
use glam::{Vec2, vec2};

use super::{Game, Scene};
use crate::menu::{self, Page, upright};
use crate::play::RaceSession;

/// The picture that the menus' lengths are pixels of. A narrower one shrinks them too.
const DESIGNED_FOR: Vec2 = vec2(1200.0, 720.0);
const UPRIGHT: Vec2 = vec2(610.0, 720.0);
const NIGHT: Rgba = Rgba::rgb(0x080c18);
/// The title cuts between its cameras after so many seconds.
const SHOT_LENGTH: f64 = 9.0;

/// A paused race is drawn once, and after that only the menu's own rectangles are.
#[derive(Default)]
pub(super) struct PausedFrame {
    pub(super) backdrop: Option<Frame>,
    /// Whether what lies over the backdrop has changed.
    pub(super) is_stale: bool,
    /// So that saves of the track can be seen.
    pub(super) hides_menu: bool,
    has_hud: bool,
    damage: Vec<Rect>,
}

pub(super) fn centred_pen<'a, 'c>(canvas: &'a mut Canvas<'c>, layout: &Layout) -> Pen<'a, 'c> {
    let designed = if upright::is_upright(canvas.size()) { UPRIGHT } else { DESIGNED_FOR };
    let (origin, unit) = ((canvas.size() / 2.0).round(), (canvas.size() / designed).min_element());
    Pen { canvas, palette: layout.palette(), origin, unit }
}

fn dim(canvas: &mut Canvas, share: f32) {
    canvas.fill(Area::new(Vec2::ZERO, canvas.size()), NIGHT.faded(share));
}

fn draw_title_race(session: &mut RaceSession, frame: &mut Frame, elapsed: Duration) {
    if session.race().is_over() {
        session.restart(None);
    }
    session.advance(elapsed, |_| Default::default());
    let is_trackside = (session.race().clock() / SHOT_LENGTH) as u32 % 2 == 1;
    session.view.panes[0].spectator = is_trackside.then_some(Spectator::Trackside);
    session.draw(frame);
}

impl Game {
    pub(super) fn draw_loading(&mut self, frame: &mut Frame) {
        let mut canvas = self.overlay.on(frame);
        dim(&mut canvas, 0.8);
        let pen = &mut centred_pen(&mut canvas, &self.options.layout);
        let text = tr!(self.menu.layout.words, "word-loading");
        pen.text(&text, Vec2::ZERO, pen.figures(56.0).centred());
    }

    pub(super) fn draw_all(
        &mut self,
        frame: &mut Frame,
        elapsed: Duration,
        host: &mut Host,
    ) -> Drawn<'_> {
        if self.is_paused() {
            return self.draw_paused(frame);
        }
        self.paused.backdrop = None;
        let (page, quality, is_on_pad) = (self.menu.page(), self.quality(), self.input.is_on_pad());
        let is_in_showroom = matches!(page, Some(Page::ChooseCar | Page::Garage));
        let session = match (&mut self.viewer, &mut self.scene) {
            (Some(viewer), _) => Some(&mut viewer.session),
            (_, Scene::Empty) => None,
            (_, Scene::Title(session)) => Some(&mut **session),
            (_, Scene::Race(screen)) => Some(&mut screen.session),
        };
        session.into_iter().for_each(|shown| shown.view.allow_for_presenting(host.present_cost()));
        match (&mut self.viewer, &mut self.scene) {
            (Some(viewer), _) => {
                let prompt = if is_on_pad { "word-pad_replay" } else { "word-keys_replay" };
                let prompt = if self.input.is_on_touch {
                    String::new()
                } else {
                    self.menu.layout.words.format(prompt, [])
                };
                viewer.play(frame, elapsed, &mut self.input, &prompt);
            }
            _ if is_in_showroom => {
                self.menu.draw_showroom(frame, elapsed, quality, &context!(self))
            }
            (_, Scene::Empty) => frame.pixels_mut().fill(0),
            (_, Scene::Title(session)) => {
                let is_still = self.store.settings.reduced_motion;
                draw_title_race(session, frame, if is_still { Duration::ZERO } else { elapsed })
            }
            (_, Scene::Race(screen)) => {
                screen.play(frame, elapsed, (&mut self.input, &self.store.settings), host)
            }
        }
        if self.viewer.is_none() && !is_in_showroom && !matches!(page, None | Some(Page::Title)) {
            dim(&mut self.overlay.on(frame), 0.42);
        }
        self.draw_overlays(frame);
        Drawn::Everything
    }

    fn draw_paused(&mut self, frame: &mut Frame) -> Drawn<'_> {
        // The HUD would only show through the menu, unless it is what is being set.
        let (shows_hud, paused) =
            (self.menu.page() == Some(Page::DisplaySettings), &mut self.paused);
        let has_changed = std::mem::replace(&mut paused.has_hud, shows_hud) != shows_hud;
        paused.backdrop.take_if(|backdrop| has_changed || backdrop.rect() != frame.rect());
        let is_whole = paused.backdrop.is_none();
        match &paused.backdrop {
            Some(_) if !paused.is_stale => return Drawn::Nothing,
            Some(backdrop) => self.overlay.erase(frame, backdrop),
            None => {
                if let Scene::Race(screen) = &mut self.scene {
                    screen.session.view.shows_hud = shows_hud;
                    screen.draw(frame);
                    screen.session.view.shows_hud = true;
                }
                if !paused.hides_menu {
                    dim(&mut self.overlay.on(frame), 0.5);
                }
                paused.backdrop = Some(frame.clone());
            }
        }
        paused.damage.clear();
        paused.damage.extend(self.overlay.touched());
        self.draw_overlays(frame);
        self.paused.damage.extend(self.overlay.touched());
        if is_whole { Drawn::Everything } else { Drawn::Only(&self.paused.damage) }
    }

    pub(super) fn draw_overlays(&mut self, frame: &mut Frame) {
        let (is_paused, page) = (self.is_paused(), self.menu.page());
        let is_hidden = self.paused.hides_menu && is_paused;
        let shows_menu = page.is_some() && self.viewer.is_none() && !is_hidden;
        let mut canvas = self.overlay.on(frame);
        let pen = &mut centred_pen(&mut canvas, &self.options.layout);
        if shows_menu {
            self.menu.draw(pen, &context!(self));
        }
        let (words, race) = (&self.menu.layout.words, self.scene.race());
        if is_hidden {
            hud::notice(pen, &tr!(words, "word-editing"), 330.0);
        }
        // A race that runs shows this itself.
        let broken_save = race.and_then(|race| race.broken_save.as_ref());
        if let Some(report) = broken_save.filter(|_| is_paused && page == Some(Page::Paused)) {
            hud::draw_report(pen.canvas, report, if is_hidden { hud::REPORT_TOP } else { 0.6 });
        }
        let (is_covered, notice) = (shows_menu || self.viewer.is_some(), self.notices.shown());
        if let Some(song) = self.music.announcement() {
            // In a race it keeps to the foot of the picture, between the map and the dial.
            let half = pen.canvas.size() / 2.0 / pen.unit;
            let (anchor, share) = match notice {
                _ if is_covered => (vec2(half.x - 24.0, 60.0 - half.y), 1.0),
                None => (vec2(0.0, half.y - 72.0), 0.5),
                Some(_) => (vec2(0.0, 252.0), 0.5),
            };
            hud::song(pen, [&song.title, &song.artist], anchor, share);
        }
        let online = self.online.as_ref().zip(race);
        if let Some(status) =
            online.and_then(|(online, race)| online.status(race, self.menu.cover(), words))
        {
            hud::notice(pen, &status, if shows_menu { -300.0 } else { -80.0 });
        }
        if let Some((online, _)) = online.filter(|_| !is_covered) {
            menu::draw_chat_over_race(pen, online.fresh_chat());
        }
        let y = match race.map_or(1, |race| race.session.view.panes.len()) {
            _ if is_covered || is_hidden => 25.0 - pen.origin.y / pen.unit,
            // Quarters have dials at the foot, and only the line between them is free.
            3.. => 0.0,
            // Above the buttons.
            _ if self.input.is_on_touch => 235.0,
            _ => 322.0,
        };
        notice.inspect(|text| hud::notice(pen, text, y));
        self.paused.is_stale = false;
    }
}
