//! A race with all that shows it. The window, `shot` and `bench` draw through this alone.

use std::sync::Arc;
use std::time::Duration;

use chicane_engine::Frame;
use chicane_engine::gfx::Stats;
use chicane_engine::overlay::Overlay;
use chicane_physics::{Controls, TICK};
use chicane_race::{Drivers, Race};
use chicane_tracks::Track;

use super::tick_clock::TickClock;
use crate::camera::{CameraPose, FollowCamera};
use crate::hud::{Hud, Layout};
use crate::sound::RaceSound;
use crate::view::{Quality, RaceView};

pub(crate) struct Stage {
    pub(crate) camera: FollowCamera,
    pub(crate) view: RaceView,
    pub(super) race: Race,
    pub(super) hud: Hud,
    pub(super) overlay: Overlay,
    pub(super) sound: Option<RaceSound>,
    drivers: Drivers,
    clock: TickClock,
    /// The race's clock in the last picture.
    drawn_at: f64,
}

impl Stage {
    pub(crate) fn new(race: Race, quality: Quality, layout: Layout) -> Self {
        let (view, drivers) = rayon::join(|| RaceView::new(&race, quality), || Drivers::new(&race));
        Self {
            camera: FollowCamera::new(&race),
            hud: Hud::new(layout),
            overlay: Overlay::default(),
            sound: None,
            clock: TickClock::default(),
            drawn_at: race.clock(),
            view,
            drivers,
            race,
        }
    }

    pub(crate) fn race(&self) -> &Race {
        &self.race
    }

    /// Runs the ticks that are due after `elapsed`, asking `player` for the controls of each.
    pub(crate) fn advance(&mut self, elapsed: Duration, mut player: impl FnMut(&Race) -> Controls) {
        for _ in 0..self.clock.advance(elapsed) {
            self.tick(player(&self.race));
        }
    }

    /// Runs on, with no player, until so many seconds after the green light.
    pub(crate) fn run_to(&mut self, clock: f64) {
        while self.race.clock() < clock - f64::from(TICK) / 2.0 {
            self.tick(Controls::default());
        }
    }

    fn tick(&mut self, player: Controls) {
        self.race.step(self.drivers.controls(&self.race, &[player]));
        self.camera.after_tick(&self.race);
        self.view.after_tick(&self.race);
        self.hud.after_tick(&self.race);
        if let Some(sound) = &mut self.sound {
            sound.after_tick(&self.race);
        }
    }

    /// Draws the scene and the HUD.
    pub(crate) fn draw(&mut self, frame: &mut Frame) -> Stats {
        let stats = self.draw_scene(frame);
        self.draw_hud(frame);
        stats
    }

    pub(crate) fn draw_scene(&mut self, frame: &mut Frame) -> Stats {
        self.draw_scene_from(&self.camera.pose_at(self.clock.alpha()), frame)
    }

    pub(crate) fn draw_scene_from(&mut self, camera: &CameraPose, frame: &mut Frame) -> Stats {
        let alpha = self.clock.alpha();
        let now = self.race.clock() + f64::from(alpha * TICK);
        let elapsed = (now - std::mem::replace(&mut self.drawn_at, now)).max(0.0);
        self.view.update(&self.race, alpha, elapsed as f32);
        self.view.draw(camera, frame)
    }

    pub(super) fn draw_hud(&mut self, frame: &mut Frame) {
        self.hud.draw(&mut self.overlay.on(frame), &self.race);
    }

    pub(super) fn restart(&mut self) {
        self.race.restart();
        self.drivers = Drivers::new(&self.race);
        self.camera.start_afresh(&self.race);
        self.hud.start_afresh();
    }

    /// The race waits for this, with every core at work: a picture drawn meanwhile would only
    /// make the new one later.
    pub(super) fn change_track(&mut self, track: Arc<Track>) {
        let (setup, Self { view, race, .. }) = (self.race.setup().clone(), &mut *self);
        let rebuild = || {
            track.geometry();
            rayon::join(|| view.set_track(&track), || race.change_track(track.clone()))
        };
        (_, self.drivers) = rayon::join(rebuild, || Drivers::on(&track, &setup));
        self.hud.start_afresh();
    }
}
