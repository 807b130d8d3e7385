//! Watching a replay.

use std::sync::Arc;
use std::time::Duration;

use chicane_engine::Frame;
use chicane_engine::overlay::Area;
use chicane_engine::platform::{Event, Key, MouseButton, PadButton};
use chicane_physics::TICK_RATE;
use chicane_race::{Replay, ReplayError};
use chicane_view::camera::{CameraMode, Spectator};
use chicane_view::hud::{self, Layout};
use chicane_view::{LapTime, Quality};
use glam::{Vec2, vec2};

use super::RaceSession;
use crate::input::{Input, Nav, Press};
use crate::store::Source;

const PACES: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const USUAL_PACE: usize = 3;
/// A press scrubs by the first, in seconds. Held beyond the second, it runs at the third times real time.
const SCRUB: [f32; 3] = [2.0, 0.3, 12.0];
/// In radians: for each second, and for each pixel dragged.
const ORBIT_DRIFT: f32 = 0.25;
const ORBIT_DRAG: f32 = 0.008;
/// The bar's corner and size, from the middle of the picture.
const BAR: [Vec2; 2] = [vec2(-260.0, 292.0), vec2(520.0, 8.0)];

pub(crate) struct ReplayViewer {
    pub(crate) session: RaceSession,
    replay: Arc<Replay>,
    is_paused: bool,
    pace: usize,
    /// For how many seconds a scrub has been held.
    scrubbing: f32,
    /// Where the bar was last drawn, and the mouse, in pixels.
    bar: Area,
    mouse: Vec2,
    drag: Option<Drag>,
}

#[derive(Clone, Copy)]
enum Drag {
    Bar,
    Orbit,
}

impl ReplayViewer {
    pub(crate) fn new(
        replay: Arc<Replay>,
        quality: Quality,
        layout: Layout,
    ) -> Result<Self, ReplayError> {
        let session = RaceSession::replaying(replay.clone(), quality, layout)?;
        let (bar, mouse) = Default::default();
        Ok(Self {
            session,
            replay,
            is_paused: false,
            pace: USUAL_PACE,
            scrubbing: 0.0,
            bar,
            mouse,
            drag: None,
        })
    }

    /// Whether a press asks for photo mode.
    pub(crate) fn wants_photo(press: Press) -> bool {
        press.presses(Source::Key(Key::KeyP)) || press.presses(Source::Button(PadButton::Select))
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.session.race().ticks() >= self.replay.ticks()
    }

    fn skip(&mut self, seconds: f32) {
        let ticks =
            self.session.race().ticks().saturating_add_signed((seconds * TICK_RATE as f32) as i64);
        self.session.seek(ticks);
    }

    pub(crate) fn handle_press(&mut self, press: Press) {
        let presses = |key, button| {
            [Source::Key(key), Source::Button(button)].into_iter().any(|it| press.presses(it))
        };
        let (cars, car) = (self.replay.car_count(), self.session.view.panes[0].car);
        match press.nav() {
            _ if press.is_repeat() => {}
            Some(Nav::Choose) if self.has_ended() => self.session.seek(0),
            Some(Nav::Choose) => self.is_paused ^= true,
            Some(Nav::Left) => self.skip(-SCRUB[0]),
            Some(Nav::Right) => self.skip(SCRUB[0]),
            Some(Nav::Up) => self.pace = (self.pace + 1).min(PACES.len() - 1),
            Some(Nav::Down) => self.pace = self.pace.saturating_sub(1),
            _ if presses(Key::KeyE, PadButton::RightBumper) => self.session.watch((car + 1) % cars),
            _ if presses(Key::KeyQ, PadButton::LeftBumper) => {
                self.session.watch((car + cars - 1) % cars)
            }
            _ if presses(Key::KeyC, PadButton::North) => self.next_camera(),
            _ if presses(Key::KeyH, PadButton::West) => self.session.view.shows_hud ^= true,
            _ => {}
        }
    }

    fn next_camera(&mut self) {
        let seat = &mut self.session.view.panes[0];
        (seat.spectator, seat.camera.mode) = match (seat.spectator, seat.camera.mode) {
            (None, CameraMode::Chase) => (Some(Spectator::Trackside), CameraMode::Chase),
            (Some(Spectator::Trackside), mode) => (Some(Spectator::Orbit(vec2(0.0, 0.25))), mode),
            (_, mode) => (None, mode.next()),
        };
    }

    /// A drag on the bar scrubs, and one anywhere else swings the orbit camera.
    pub(crate) fn handle_mouse(&mut self, event: Event) {
        let mut moved = Vec2::ZERO;
        match event {
            Event::MouseMoved(to) => moved = to - std::mem::replace(&mut self.mouse, to),
            Event::MouseDown(MouseButton::Left) => {
                let is_on_bar = self.bar.grown(2.0 * self.bar.size().y).contains(self.mouse);
                self.drag = Some(if is_on_bar { Drag::Bar } else { Drag::Orbit });
            }
            Event::MouseUp(_) => self.drag = None,
            _ => return,
        }
        match self.drag {
            Some(Drag::Bar) => {
                let share = (self.mouse.x - self.bar.min.x) / self.bar.size().x;
                self.session.seek((share * self.replay.ticks() as f32) as u64);
            }
            Some(Drag::Orbit) if moved != Vec2::ZERO => {
                self.session.view.panes[0].spectator.take_if(|it| *it == Spectator::Trackside);
                self.session.view.panes[0]
                    .spectator
                    .get_or_insert(Spectator::Orbit(vec2(0.0, 0.25)));
                self.swing(moved * vec2(-ORBIT_DRAG, ORBIT_DRAG));
            }
            _ => {}
        }
    }

    fn swing(&mut self, by: Vec2) {
        if let Some(Spectator::Orbit(angles)) = &mut self.session.view.panes[0].spectator {
            *angles =
                vec2((angles.x + by.x) % std::f32::consts::TAU, (angles.y + by.y).clamp(0.02, 1.4));
        }
    }

    /// Moves on by `elapsed`, and draws. `prompt` says what to press.
    pub(crate) fn play(
        &mut self,
        frame: &mut Frame,
        elapsed: Duration,
        input: &mut Input,
        prompt: &str,
    ) {
        input.clear_taps();
        let seconds = elapsed.as_secs_f32().min(0.2);
        let way = i8::from(input.is_nav_held(Nav::Right)) - i8::from(input.is_nav_held(Nav::Left));
        self.scrubbing = if way == 0 { 0.0 } else { self.scrubbing + seconds };
        self.session.simulation.pace = PACES[self.pace];
        if self.drag.is_none() {
            self.swing(Vec2::X * ORBIT_DRIFT * seconds);
        }
        if self.scrubbing > SCRUB[1] {
            self.skip(f32::from(way) * SCRUB[2] * seconds);
        }
        if self.is_paused || self.has_ended() || way != 0 || matches!(self.drag, Some(Drag::Bar)) {
            self.session.mute();
        } else {
            self.session.advance(elapsed, |_| Default::default());
        }
        self.session.view.panes[0].hud.floor = Some(BAR[0].y - 28.0);
        self.session.draw(frame);
        if self.session.view.shows_hud {
            self.draw_bar(frame, prompt);
        }
    }

    fn draw_bar(&mut self, frame: &mut Frame, prompt: &str) {
        let (ticks, is_still) = (self.session.race().ticks(), self.is_paused || self.has_ended());
        let name =
            self.session.race().cars()[self.session.view.panes[0].car].entrant().name.clone();
        let mut canvas = self.session.view.overlay.on(frame);
        let pen = &mut self.session.view.panes[0].hud.centred_pen(&mut canvas);
        let [corner, size] = BAR;
        pen.plate(corner - vec2(24.0, 42.0), size + vec2(48.0, 54.0), pen.shade());
        self.bar = Area::new(pen.pixel(corner), size * pen.unit);
        let done = size * vec2(ticks as f32 / self.replay.ticks().max(1) as f32, 1.0);
        pen.plate(corner, size, pen.palette.text.faded(0.25));
        pen.plate(corner, done, pen.palette.accent);
        let thumb = pen.pixel(corner + done * vec2(1.0, 0.5));
        pen.canvas.disc(thumb, 8.0 * pen.unit, pen.palette.text);

        let [now, end] = [ticks, self.replay.ticks()].map(LapTime::at_tick);
        let (line, style) = (corner.y - 22.0, pen.figures(21.0));
        let state = format!("{} ×{}", if is_still { "❚❚" } else { "▶" }, PACES[self.pace]);
        pen.text(&state, vec2(corner.x + 4.0, line), pen.words(21.0).coloured(pen.palette.accent));
        pen.text_within(&name, vec2(corner.x + 120.0, line), 170.0, style);
        pen.text(&format!("{now} / {end}"), vec2(-corner.x, line), style.right());
        hud::notice(pen, prompt, corner.y + 42.0);
    }
}
