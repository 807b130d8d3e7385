//! A race with all that shows it. The window, `shot` and `bench` draw through this alone.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use chicane_engine::Frame;
use chicane_engine::gfx::Stats;
use chicane_engine::overlay::Overlay;
use chicane_physics::{Assists, Controls, TICK};
use chicane_race::{Drivers, Race, Recorder, Replay, ReplayError};
use chicane_tracks::Track;
use glam::Vec3;

use super::seat::{self, Seat};
use super::tick_clock::TickClock;
use crate::camera::{CameraPose, Onlooker, Tuning};
use crate::hud::{self, Layout, Minimap};
use crate::input::MOST_SEATS;
use crate::online::Follower;
use crate::sound::{Ear, RaceSound, Speaker};
use crate::store::Settings;
use crate::view::{Quality, RaceView};

/// What the scene may take of a frame at 60 fps before it is drawn at a lower resolution.
const SCENE_BUDGET: Duration = Duration::from_millis(13);
/// A split screen gives up a little of its frame rate before it gives up sharpness.
const SPLIT_BUDGET: Duration = Duration::from_millis(15);

pub(crate) struct Stage {
    pub(crate) view: RaceView,
    /// One for each pane of the picture. They follow the first cars.
    pub(crate) seats: Vec<Seat>,
    pub(crate) shows_hud: bool,
    /// Multiplies the passing of time.
    pub(super) pace: f32,
    pub(super) overlay: Overlay,
    /// What the last picture's HUD took.
    pub(super) hud_time: Duration,
    race: Race,
    mover: Mover,
    ghost: Option<Arc<Replay>>,
    layout: Layout,
    sound: Option<RaceSound>,
    clock: TickClock,
    /// The race's clock in the last picture.
    drawn_at: f64,
    pane: Frame,
    /// For the quarter that three players leave over.
    overview: Option<Minimap>,
}

enum Mover {
    Drivers(Drivers, Tape),
    Replay(Arc<Replay>),
    Server(Box<Follower>),
}

enum Tape {
    Blank,
    Running(Box<Recorder>),
    Ended(Box<Replay>),
}

impl Drop for Stage {
    fn drop(&mut self) {
        crate::diagnosis::keep_replay(|| self.recording());
    }
}

impl Stage {
    pub(crate) fn new(race: Race, quality: Quality, layout: Layout) -> Self {
        let (view, drivers) = rayon::join(|| RaceView::new(&race, quality), || Drivers::new(&race));
        Self::of(race, view, Mover::Drivers(drivers, Tape::Blank), layout)
    }

    pub(super) fn replaying(
        replay: Arc<Replay>,
        quality: Quality,
        layout: Layout,
    ) -> Result<Self, ReplayError> {
        let mut race = replay.race()?;
        replay.show(&mut race, 0);
        let (view, car) = (RaceView::new(&race, quality), replay.own_car());
        let mut stage = Self::of(race, view, Mover::Replay(replay), layout);
        stage.watch(car);
        Ok(stage)
    }

    pub(crate) fn online(race: Race, follower: Follower, quality: Quality, layout: Layout) -> Self {
        let (view, car) = (RaceView::new(&race, quality), follower.own_car());
        let mut stage = Self::of(race, view, Mover::Server(Box::new(follower)), layout);
        stage.watch(car.unwrap_or(0));
        stage
    }

    fn of(race: Race, view: RaceView, mover: Mover, layout: Layout) -> Self {
        Self {
            seats: vec![Seat::new(&race, 0, layout.clone())],
            shows_hud: true,
            pace: 1.0,
            overlay: Overlay::default(),
            hud_time: Duration::ZERO,
            ghost: None,
            sound: None,
            clock: TickClock::default(),
            drawn_at: race.clock(),
            pane: Frame::new(1, 1),
            overview: None,
            view,
            mover,
            layout,
            race,
        }
    }

    pub(crate) fn race(&self) -> &Race {
        &self.race
    }

    /// What keeps an online race in step with its server.
    pub(crate) fn follower(&self) -> Option<&Follower> {
        if let Mover::Server(follower) = &self.mover { Some(follower) } else { None }
    }

    /// The numbers of the cars that are this screen's own. One who watches an online race has none.
    pub(crate) fn own_cars(&self) -> Range<usize> {
        match self.follower() {
            Some(follower) => follower.own_car().map_or(0..0, |car| car..car + 1),
            None => 0..self.seats.len(),
        }
    }

    fn alpha(&self) -> f32 {
        self.follower().map_or(self.clock.alpha(), Follower::alpha)
    }

    /// Gives each of the first so many cars a pane.
    pub(crate) fn split(&mut self, players: usize) {
        let cars = self.seats.len()..players.min(self.race.cars().len());
        self.seats.extend(cars.map(|car| Seat::new(&self.race, car, self.layout.clone())));
    }

    pub(crate) fn play_through(&mut self, speaker: Option<&Speaker>) {
        self.sound = speaker.map(|speaker| RaceSound::new(speaker.clone(), &self.race));
    }

    pub(crate) fn hush(&self) {
        self.sound.iter().for_each(RaceSound::hush);
    }

    pub(crate) fn take_settings(&mut self, settings: &Settings) {
        let mut layout = self.layout.clone();
        layout.units = settings.units.unwrap_or(layout.units);
        layout.scale *= settings.hud_size as f32 / 100.0;
        for seat in &mut self.seats {
            seat.hud.set_layout(layout.clone());
            seat.camera.tuning = Tuning {
                distance: settings.camera_distance as f32 / 100.0,
                field: settings.field_of_view as f32 / 100.0,
                lag: settings.camera_lag as usize,
                widens_with_speed: settings.field_widens,
            };
            seat.camera.retune(&self.race);
        }
        self.show_line(settings);
    }

    pub(super) fn show_line(&mut self, settings: &Settings) {
        let is_driven = !matches!(self.mover, Mover::Replay(_)) && self.shows_hud;
        self.view.show_line(
            &self.race,
            self.own_cars().next().filter(|_| settings.racing_line && is_driven),
        );
    }

    /// From here on, lowers the resolution to hold the frame rate.
    pub(crate) fn hold_frame_rate(&mut self) {
        let panes = self.seats.len() as u32;
        self.view.hold_budget(Some(if panes == 1 { SCENE_BUDGET } else { SPLIT_BUDGET / panes }));
    }

    /// Only a race that has yet to begin can be recorded.
    pub(crate) fn start_recording(&mut self) {
        if let Mover::Drivers(_, tape) = &mut self.mover {
            *tape = match self.race.ticks() {
                0 => Tape::Running(Box::new(Recorder::new(&self.race))),
                _ => Tape::Blank,
            };
        }
    }

    /// Keeps the recording as it is, while the cars roll on behind the results.
    pub(super) fn end_recording(&mut self) {
        if let Mover::Drivers(_, tape) = &mut self.mover
            && let Tape::Running(recorder) = tape
        {
            *tape = Tape::Ended(Box::new(recorder.replay(&self.race)));
        }
    }

    pub(crate) fn recording(&self) -> Option<Replay> {
        match &self.mover {
            Mover::Drivers(_, Tape::Running(recorder)) => Some(recorder.replay(&self.race)),
            Mover::Drivers(_, Tape::Ended(replay)) => Some((**replay).clone()),
            Mover::Server(follower) => Some(follower.replay()),
            Mover::Drivers(_, Tape::Blank) | Mover::Replay(_) => None,
        }
    }

    /// A lap for the first car to race against.
    pub(crate) fn set_ghost(&mut self, ghost: Option<Arc<Replay>>) {
        ghost.iter().for_each(|ghost| self.view.dress_ghost(ghost.spec(0)));
        (self.seats[0].hud.ghost, self.ghost) = (ghost.clone(), ghost);
    }

    pub(super) fn ghost(&self) -> Option<&Arc<Replay>> {
        self.ghost.as_ref()
    }

    /// Runs the ticks that are due after `elapsed`, asking `players` for the controls of each.
    pub(crate) fn advance(
        &mut self,
        elapsed: Duration,
        mut players: impl FnMut(&Race) -> [Controls; MOST_SEATS],
    ) {
        let due = match &mut self.mover {
            Mover::Server(follower) => follower.catch_up(&mut self.race),
            _ => self.clock.advance(elapsed.mul_f64(self.pace.into())),
        };
        (0..due).for_each(|_| self.tick(&mut players));
        self.follower().into_iter().for_each(|follower| follower.send(&self.race));
    }

    /// Runs on, with no player, until so many seconds after the green light.
    pub(crate) fn run_to(&mut self, clock: f64) {
        while self.race.clock() < clock - f64::from(TICK) / 2.0 {
            self.tick(|_| Default::default());
        }
    }

    fn tick(&mut self, players: impl FnOnce(&Race) -> [Controls; MOST_SEATS]) {
        match &mut self.mover {
            Mover::Drivers(drivers, tape) => {
                let controls = drivers.controls(&self.race, &players(&self.race));
                self.race.step(controls);
                if let Tape::Running(recorder) = tape {
                    recorder.record(&self.race, controls);
                }
            }
            Mover::Replay(replay) => {
                let next = self.race.ticks() + 1;
                replay.show(&mut self.race, next);
            }
            Mover::Server(follower) => follower.tick(&mut self.race, |race| players(race)[0]),
        }
        self.seats.iter_mut().for_each(|seat| seat.after_tick(&self.race));
        self.view.after_tick(&self.race);
        if let Some(sound) = &mut self.sound {
            let (seat, car) = (&self.seats[0], self.race.cars()[self.seats[0].car].state());
            let view = seat.pose(&self.race, 1.0, 1.0);
            let (position, velocity, riding) = match seat.onlooker {
                Some(Onlooker::Trackside) => (view.eye, Vec3::ZERO, 0..0),
                _ => (car.pose.body.position, car.velocity, seat.car..seat.car + self.seats.len()),
            };
            let right = (view.target - view.eye).cross(Vec3::Y).normalize_or_zero();
            sound.after_tick(
                &self.race,
                &Ear { position, velocity, right, riding, pace: self.pace.sqrt() },
            );
        }
    }

    /// Goes to a tick of a replay. Half a second before it is run through, to fill the camera's buffer.
    pub(super) fn seek(&mut self, ticks: u64) {
        let Mover::Replay(replay) = &self.mover else { return };
        let (ticks, sound) = (ticks.min(replay.ticks()), self.sound.take());
        replay
            .show(&mut self.race, ticks.saturating_sub(u64::from(chicane_physics::TICK_RATE / 2)));
        self.watch(self.seats[0].car);
        while self.race.ticks() < ticks {
            self.tick(|_| Default::default());
        }
        self.sound = sound;
    }

    /// Has the first pane follow a car.
    pub(crate) fn watch(&mut self, car: usize) {
        self.seats[0].move_to(&self.race, car);
    }

    /// Has it follow the car so many places behind the one that it follows now.
    pub(crate) fn watch_next(&mut self, by: isize) {
        let (order, place) =
            (self.race.standings(), self.race.cars()[self.seats[0].car].place() - 1);
        self.watch(order[(place as isize + by).rem_euclid(order.len() as isize) as usize]);
    }

    /// Draws each pane's scene and HUD. The figures are the last pane's.
    pub(crate) fn draw(&mut self, frame: &mut Frame) -> Stats {
        self.hud_time = Duration::ZERO;
        if self.seats.len() == 1 {
            return self.draw_seat(0, frame);
        }
        let (mut pane, mut stats) =
            (std::mem::replace(&mut self.pane, Frame::new(1, 1)), Stats::default());
        frame.pixels_mut().fill(0);
        for seat in 0..self.seats.len() {
            let place = seat::pane(frame, seat, self.seats.len());
            if (pane.width(), pane.height()) != (place.width, place.height) {
                (pane, self.overview) = (Frame::new(place.width, place.height), None);
            }
            stats = self.draw_seat(seat, &mut pane);
            seat::paste(&pane, place, frame);
        }
        if let players @ 3 = self.seats.len() {
            let (canvas, palette) = (&mut self.overlay.on(&mut pane), self.layout.palette());
            hud::draw_overview(canvas, palette, &self.race, players, &mut self.overview);
            seat::paste(&pane, seat::pane(frame, players, players), frame);
        }
        self.pane = pane;
        stats
    }

    fn draw_seat(&mut self, seat: usize, frame: &mut Frame) -> Stats {
        let aspect = frame.width() as f32 / frame.height() as f32;
        let (alpha, is_online) = (self.alpha(), self.follower().is_some());
        let camera = self.seats[seat].pose(&self.race, alpha, aspect);
        let stats = self.draw_scene_from(&camera, frame);
        if self.shows_hud {
            let began = Instant::now();
            let (Seat { hud, car, .. }, canvas) =
                (&mut self.seats[seat], &mut self.overlay.on(frame));
            if is_online {
                hud::draw_tags(&mut hud.centred_pen(canvas), (&self.race, alpha), &camera, *car);
            }
            hud.draw(canvas, &self.race);
            self.hud_time += began.elapsed();
        }
        stats
    }

    pub(crate) fn draw_scene_from(&mut self, camera: &CameraPose, frame: &mut Frame) -> Stats {
        let alpha = self.alpha();
        let now = self.race.clock() + f64::from(alpha * TICK);
        let elapsed = (now - std::mem::replace(&mut self.drawn_at, now)).max(0.0);
        self.view.update(&self.race, alpha, elapsed as f32);
        let ghost = self
            .ghost
            .as_ref()
            .filter(|it| self.race.clock() > 0.0 && self.race.ticks() < it.ticks());
        let ticks = self.race.ticks() as f64 + f64::from(alpha - 1.0);
        self.view.place_ghost(ghost.map(|ghost| ghost.glimpse(0, ticks).body));
        self.view.draw(camera, frame)
    }

    pub(super) fn set_assists(&mut self, assists: Assists) {
        self.race.set_players_assists(assists);
    }

    pub(crate) fn restart(&mut self) {
        self.race.restart();
        if let Mover::Drivers(drivers, _) = &mut self.mover {
            drivers.restart();
        }
        self.seats.iter_mut().for_each(|seat| seat.move_to(&self.race, seat.car));
    }

    /// The race waits for this, with every core at work: a picture drawn meanwhile would only
    /// make the new one later. It ends the recording, which no one track could bear out.
    pub(super) fn change_track(&mut self, track: Arc<Track>, takes_laps: bool) {
        if takes_laps && track.laps != self.race.track().laps {
            self.race.set_laps(track.laps);
        }
        let (setup, Self { view, race, .. }) = (self.race.setup().clone(), &mut *self);
        let rebuild = || {
            track.geometry();
            rayon::join(|| view.set_track(&track), || race.change_track(track.clone()))
        };
        let (_, drivers) = rayon::join(rebuild, || Drivers::on(&track, &setup));
        (self.mover, self.overview) = (Mover::Drivers(drivers, Tape::Blank), None);
        self.view.lay_out(&self.race);
        self.seats.iter_mut().for_each(|seat| seat.hud.start_afresh(seat.car));
    }

    /// Shows a new save of a car's model.
    pub(super) fn redress(&mut self, car: &chicane_physics::CarSpec) {
        self.view.redress(&self.race, car);
    }
}
