//! The whole picture of a race: a pane for each player, with its scene and its HUD.

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use chicane_engine::Frame;
use chicane_engine::gfx::Stats;
use chicane_engine::overlay::Overlay;
use chicane_physics::TICK;
use chicane_race::{Race, Replay};
use chicane_system::Stopwatch;

use crate::camera::CameraPose;
use crate::hud::{self, Layout, Minimap};
use crate::mirror::Mirror;
use crate::pane::{self, Pane};
use crate::{Quality, RaceView};

/// What the scene may take of a frame at 60 fps before it is drawn at a lower resolution.
const SCENE_BUDGET: Duration = Duration::from_millis(13);
/// A split screen gives up a little of its frame rate before it gives up sharpness.
const SPLIT_BUDGET: Duration = Duration::from_millis(15);
/// The presenting that those budgets leave room for.
const USUAL_PRESENT_COST: Duration = Duration::from_millis(1);

/// What each pane's scene may take. Slow presenting costs the scene at most half of its time, since
/// beyond that a lower resolution saves little.
fn pane_budget(panes: u32, present_cost: Duration) -> Duration {
    let whole = if panes == 1 { SCENE_BUDGET } else { SPLIT_BUDGET };
    (whole - present_cost.saturating_sub(USUAL_PRESENT_COST).min(whole / 2)) / panes
}

/// Draws one race, which each call is given. The window, `shot` and `bench` all draw through this.
pub struct Presentation {
    /// The 3D scene, which the panes share.
    pub scene: RaceView,
    /// They follow the first cars, unless the first is told to [watch](Self::watch) another.
    pub panes: Vec<Pane>,
    /// Whether the HUD is drawn.
    pub shows_hud: bool,
    /// Whether the players' names are drawn over their cars from afar, as they are online.
    pub shows_names: bool,
    /// For whatever else is drawn over the race.
    pub overlay: Overlay,
    /// What the last picture's HUD took.
    pub hud_time: Duration,
    /// The HUD's layout, before a player's settings.
    pub layout: Layout,
    holds_frame_rate: bool,
    ghost: Option<Arc<Replay>>,
    /// The race's clock in the last picture.
    drawn_at: f64,
    /// One pane of a split screen.
    scratch: Frame,
    mirror: Mirror,
    /// For the quarter that three players leave over.
    overview: Option<Minimap>,
}

impl Presentation {
    /// With one pane, on the first car.
    pub fn new(race: &Race, quality: Quality, layout: Layout) -> Self {
        Self {
            scene: RaceView::new(race, quality),
            panes: vec![Pane::new(race, 0, layout.clone())],
            shows_hud: true,
            shows_names: false,
            overlay: Overlay::default(),
            hud_time: Duration::ZERO,
            layout,
            holds_frame_rate: false,
            ghost: None,
            drawn_at: race.clock(),
            scratch: Frame::new(1, 1),
            mirror: Mirror::default(),
            overview: None,
        }
    }

    /// Gives each of the first so many cars a pane.
    pub fn split(&mut self, race: &Race, players: usize) {
        let cars = self.panes.len()..players.min(race.cars().len());
        self.panes.extend(cars.map(|car| Pane::new(race, car, self.layout.clone())));
    }

    /// From here on, lowers the resolution to hold the frame rate.
    pub fn hold_frame_rate(&mut self) {
        self.holds_frame_rate = true;
        self.allow_for_presenting(Duration::ZERO);
    }

    /// While the frame rate is held, leaves this long in each frame for getting it on to the screen.
    pub fn allow_for_presenting(&mut self, cost: Duration) {
        if self.holds_frame_rate {
            self.scene.hold_budget(Some(pane_budget(self.panes.len() as u32, cost)));
        }
    }

    /// Shows a lap for the first car to race against.
    pub fn set_ghost(&mut self, ghost: Option<Arc<Replay>>) {
        ghost.iter().for_each(|ghost| self.scene.set_ghost_car(ghost.spec(0)));
        (self.panes[0].hud.ghost, self.ghost) = (ghost.clone(), ghost);
    }

    /// The lap that is being raced against.
    pub fn ghost(&self) -> Option<&Replay> {
        self.ghost.as_deref()
    }

    /// Has the first pane follow a car.
    pub fn watch(&mut self, race: &Race, car: usize) {
        self.panes[0].move_to(race, car);
    }

    /// Call this once the race is back on its grid.
    pub fn after_restart(&mut self, race: &Race) {
        self.panes.iter_mut().for_each(|pane| pane.move_to(race, pane.car));
    }

    /// Call this once both the race and the scene have a new track.
    pub fn after_track_change(&mut self, race: &Race) {
        self.scene.lay_out(race);
        self.panes.iter_mut().for_each(|pane| pane.hud.reset(pane.car));
        self.overview = None;
    }

    /// Call this after every tick.
    pub fn after_tick(&mut self, race: &Race) {
        self.panes.iter_mut().for_each(|pane| pane.after_tick(race));
        self.scene.after_tick(race);
    }

    /// Draws every pane, `alpha` of the way from the tick before the last to the last. The figures
    /// are the last pane's.
    pub fn draw(&mut self, race: &Race, alpha: f32, frame: &mut Frame) -> Stats {
        self.hud_time = Duration::ZERO;
        let count = self.panes.len();
        if count == 1 {
            return self.draw_pane(race, alpha, 0, frame);
        }
        let mut picture = std::mem::replace(&mut self.scratch, Frame::new(1, 1));
        let mut stats = Stats::default();
        frame.pixels_mut().fill(0);
        for index in 0..count {
            let area = pane::area(frame, index, count);
            if (picture.width(), picture.height()) != (area.width, area.height) {
                (picture, self.overview) = (Frame::new(area.width, area.height), None);
            }
            stats = self.draw_pane(race, alpha, index, &mut picture);
            pane::paste(&picture, area, frame);
        }
        if count == 3 {
            let (canvas, palette) = (&mut self.overlay.on(&mut picture), self.layout.palette());
            hud::draw_overview(canvas, palette, race, count, &mut self.overview);
            pane::paste(&picture, pane::area(frame, count, count), frame);
        }
        self.scratch = picture;
        stats
    }

    fn draw_pane(&mut self, race: &Race, alpha: f32, index: usize, frame: &mut Frame) -> Stats {
        let aspect = frame.width() as f32 / frame.height() as f32;
        let camera = self.panes[index].pose(race, alpha, aspect);
        let pane = &self.panes[index];
        let is_inside = pane.is_in_cockpit();
        self.scene.ridden = is_inside.then(|| (pane.car, pane.hud.units()));
        let stats = self.draw_scene(race, alpha, &camera, frame);
        let Pane { hud, car, .. } = &mut self.panes[index];
        hud.mirror = is_inside.then(|| {
            let car = (&race.cars()[*car], alpha);
            self.mirror.draw(&mut self.scene, car, camera.up, &mut self.overlay, frame)
        });
        self.scene.ridden = None;
        if self.shows_hud {
            let (stopwatch, canvas) = (Stopwatch::start(), &mut self.overlay.on(frame));
            hud.draw(canvas, race);
            hud.draw_names(canvas, (race, alpha), &camera, self.shows_names);
            self.hud_time += stopwatch.elapsed();
        }
        stats
    }

    /// Draws the scene alone, from any camera.
    pub fn draw_scene(
        &mut self,
        race: &Race,
        alpha: f32,
        camera: &CameraPose,
        frame: &mut Frame,
    ) -> Stats {
        let now = race.clock() + f64::from(alpha * TICK);
        let elapsed = (now - std::mem::replace(&mut self.drawn_at, now)).max(0.0);
        self.scene.update(race, alpha, elapsed as f32);
        let ghost = self.ghost().filter(|ghost| race.clock() > 0.0 && race.ticks() < ghost.ticks());
        let ticks = race.ticks() as f64 + f64::from(alpha - 1.0);
        self.scene.place_ghost(ghost.map(|ghost| ghost.snapshot(0, ticks).body));
        self.scene.draw(camera, frame)
    }
}
