//! A race with its picture, its sound and its feedback, which all follow it tick by tick.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use chicane_engine::Frame;
use chicane_engine::gfx::Stats;
use chicane_net::RaceSync;
use chicane_physics::{Assists, Controls, TICK, TICK_RATE};
use chicane_race::{Drivers, Race, Replay, ReplayError};
use chicane_tracks::Track;
use chicane_view::camera::{CameraMode, CameraPose, Spectator, Tuning};
use chicane_view::hud::Layout;
use chicane_view::{Presentation, Quality};
use glam::Vec3;

use super::simulation::{ControlSource, Recording, Simulation};
use crate::audio::{Listener, Mixer, RaceSound};
use crate::input::{MOST_SEATS, Rumble, SteeringForce};
use crate::store::Settings;

pub(crate) struct RaceSession {
    pub(crate) simulation: Simulation,
    pub(crate) view: Presentation,
    /// For each pane.
    pub(super) feedback: [(Rumble, SteeringForce); MOST_SEATS],
    /// Whether the racing line shows, whatever the settings.
    pub(super) teaches_line: bool,
    sound: Option<RaceSound>,
}

impl RaceSession {
    pub(crate) fn new(race: Race, quality: Quality, layout: Layout) -> Self {
        let (view, drivers) =
            rayon::join(|| Presentation::new(&race, quality, layout), || Drivers::new(&race));
        Self::of(race, ControlSource::Local(drivers, Recording::Off), view)
    }

    pub(crate) fn replaying(
        replay: Arc<Replay>,
        quality: Quality,
        layout: Layout,
    ) -> Result<Self, ReplayError> {
        let mut race = replay.race()?;
        replay.show(&mut race, 0);
        let mut view = Presentation::new(&race, quality, layout);
        view.watch(&race, replay.own_car());
        Ok(Self::of(race, ControlSource::Replay(replay), view))
    }

    pub(crate) fn online(race: Race, sync: RaceSync, quality: Quality, layout: Layout) -> Self {
        let mut view = Presentation::new(&race, quality, layout);
        view.watch(&race, sync.own_car().unwrap_or(0));
        view.shows_names = true;
        Self::of(race, ControlSource::Online(Box::new(sync)), view)
    }

    fn of(race: Race, source: ControlSource, view: Presentation) -> Self {
        Self {
            simulation: Simulation::new(race, source),
            view,
            feedback: Default::default(),
            teaches_line: false,
            sound: None,
        }
    }

    pub(crate) fn race(&self) -> &Race {
        &self.simulation.race
    }

    /// The numbers of the cars that are this screen's own. One who watches an online race has none.
    pub(crate) fn own_cars(&self) -> Range<usize> {
        match self.simulation.sync() {
            Some(sync) => sync.own_car().map_or(0..0, |car| car..car + 1),
            None => 0..self.view.panes.len(),
        }
    }

    /// Gives each of the first so many cars a pane, with that camera.
    pub(crate) fn seat(&mut self, players: usize, camera: CameraMode) {
        self.view.split(&self.simulation.race, players);
        self.view.panes.iter_mut().for_each(|pane| pane.camera.mode = camera);
    }

    pub(crate) fn play_through(&mut self, mixer: Option<&Mixer>) {
        self.sound = mixer.map(|mixer| RaceSound::new(mixer.clone(), self.race()));
    }

    pub(crate) fn mute(&self) {
        self.sound.iter().for_each(RaceSound::mute);
    }

    pub(crate) fn apply_settings(&mut self, settings: &Settings) {
        let mut layout = self.view.layout.clone();
        layout.units = settings.units.unwrap_or(layout.units);
        layout.comfort = settings.comfort();
        self.view.scene.reduce_motion(settings.reduced_motion);
        layout.scale *= settings.hud_size as f32 / 100.0;
        for pane in &mut self.view.panes {
            pane.hud.set_layout(layout.clone());
            pane.camera.tuning = Tuning {
                distance: settings.camera_distance as f32 / 100.0,
                field: settings.field_of_view as f32 / 100.0,
                lag: settings.camera_lag as usize,
                widens_with_speed: settings.field_widens && !settings.reduced_motion,
            };
            pane.camera.retune(&self.simulation.race);
        }
        self.show_line(settings);
    }

    pub(super) fn show_line(&mut self, settings: &Settings) {
        let is_driven =
            !matches!(self.simulation.source, ControlSource::Replay(_)) && self.view.shows_hud;
        let car = self
            .own_cars()
            .next()
            .filter(|_| (settings.racing_line || self.teaches_line) && is_driven);
        self.view.scene.show_line(&self.simulation.race, car);
    }

    /// Runs the ticks that are due after `elapsed`, asking `players` for the controls of each.
    pub(crate) fn advance(
        &mut self,
        elapsed: Duration,
        mut players: impl FnMut(&Race) -> [Controls; MOST_SEATS],
    ) {
        (0..self.simulation.ticks_due(elapsed)).for_each(|_| self.tick(&mut players));
        self.simulation.sync().inspect(|sync| sync.send(self.race()));
    }

    /// Winds the race back by so long, or as far as it can.
    pub(super) fn wind_back(&mut self, time: Duration) {
        let ticks = (time.as_secs_f64() * f64::from(TICK_RATE)).round().max(1.0) as u64;
        self.mute();
        if self.simulation.wind_back(ticks) {
            let (race, pane) = (&self.simulation.race, &mut self.view.panes[0]);
            pane.camera.reset(race, pane.car);
            self.view.scene.after_rewind(race);
        }
    }

    /// Runs on, with no player, until so many seconds after the green light.
    pub(crate) fn run_to(&mut self, clock: f64) {
        while self.race().clock() < clock - f64::from(TICK) / 2.0 {
            self.tick(|_| Default::default());
        }
    }

    /// Whether it is a replay that has no tick left.
    pub(crate) fn is_at_end(&self) -> bool {
        let ticks = self.race().ticks();
        matches!(&self.simulation.source, ControlSource::Replay(replay) if ticks >= replay.ticks())
    }

    fn tick(&mut self, players: impl FnOnce(&Race) -> [Controls; MOST_SEATS]) {
        self.simulation.tick(players);
        let race = &self.simulation.race;
        self.view.after_tick(race);
        let panes = &self.view.panes;
        for ((rumble, force), pane) in self.feedback.iter_mut().zip(panes) {
            rumble.after_tick(race, pane.car);
            force.after_tick(race, pane.car);
        }
        if let Some(sound) = &mut self.sound {
            let (pane, car) = (&panes[0], race.cars()[panes[0].car].state());
            let camera = pane.pose(race, 1.0, 1.0);
            let (position, velocity, riding) = match pane.spectator {
                Some(Spectator::Trackside) => (camera.eye, Vec3::ZERO, 0..0),
                _ => (car.pose.body.position, car.velocity, pane.car..pane.car + panes.len()),
            };
            let right = (camera.target - camera.eye).cross(Vec3::Y).normalize_or_zero();
            let pace = self.simulation.pace.sqrt();
            sound.after_tick(race, &Listener { position, velocity, right, riding, pace });
        }
    }

    /// Goes to a tick of a replay. Half a second before it is run through, to fill the camera's buffer.
    pub(crate) fn seek(&mut self, ticks: u64) {
        let ControlSource::Replay(replay) = &self.simulation.source else { return };
        let (ticks, sound) = (ticks.min(replay.ticks()), self.sound.take());
        replay.show(&mut self.simulation.race, ticks.saturating_sub(u64::from(TICK_RATE / 2)));
        self.watch(self.view.panes[0].car);
        while self.race().ticks() < ticks {
            self.tick(|_| Default::default());
        }
        self.sound = sound;
    }

    /// Has the first pane follow a car.
    pub(crate) fn watch(&mut self, car: usize) {
        self.view.watch(&self.simulation.race, car);
    }

    /// Has it follow the car so many places behind the one that it follows now.
    pub(super) fn watch_next(&mut self, by: isize) {
        let (order, place) =
            (self.race().standings(), self.race().cars()[self.view.panes[0].car].place() - 1);
        self.watch(order[(place as isize + by).rem_euclid(order.len() as isize) as usize]);
    }

    pub(crate) fn draw(&mut self, frame: &mut Frame) -> Stats {
        self.view.draw(&self.simulation.race, self.simulation.alpha(), frame)
    }

    pub(crate) fn draw_scene_from(&mut self, camera: &CameraPose, frame: &mut Frame) -> Stats {
        self.view.draw_scene(&self.simulation.race, self.simulation.alpha(), camera, frame)
    }

    /// Call [`Self::restart`] next.
    pub(super) fn start_race(&mut self) {
        self.simulation.start_race();
        self.view.after_track_change(&self.simulation.race);
    }

    /// With `assists`, the players have those from now on.
    pub(crate) fn restart(&mut self, assists: Option<Assists>) {
        self.simulation.restart(assists);
        self.view.after_restart(&self.simulation.race);
        self.feedback = Default::default();
    }

    /// The race waits for this, with every core at work: a picture drawn meanwhile would only
    /// make the new one later.
    pub(super) fn change_track(&mut self, track: Arc<Track>, takes_laps: bool) {
        if takes_laps && track.laps != self.race().track().laps {
            self.simulation.race.set_laps(track.laps);
        }
        self.simulation.change_track(&track, || self.view.scene.set_track(&track));
        self.view.after_track_change(&self.simulation.race);
    }
}
