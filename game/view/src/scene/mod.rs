//! The 3D scene of a race: its track, scenery, cars and effects, as actors.

mod baking;
mod barrier_fittings;
mod cars;
mod casters;
mod classes;
mod clouds;
mod daylight;
mod effects;
mod extras;
mod facades;
mod finishes;
mod glows;
mod heaped_clouds;
mod kept;
mod land;
mod noise;
mod palette;
mod props;
mod puddles;
mod reflections;
mod road_paint;
mod road_textures;
mod roadway;
mod sensor;
mod shape;
mod showroom;
mod signs;
mod sky;
mod skyline;
mod streets;
mod surfaces;
mod telegraph;
#[cfg(test)]
mod tests;
mod town;
mod track;
mod undergrowth;
mod wall_shadows;
mod weather;
mod windows;
mod wires;

use std::time::Duration;

use cars::CarActors;
pub use cars::Paintwork;
pub(crate) use cars::eyes;
use chicane_engine::Frame;
use chicane_engine::gfx::{DynamicResolution, Instructions, Settings, Stats};
use chicane_physics::{CarSpec, Pose};
use chicane_race::Race;
pub use classes::CLASSES;
use effects::Effects;
use extras::Extras;
use reflections::Reflections;
pub use sensor::{Mount, Picture, Sensor};
pub use showroom::Showroom;
pub use track::TrackView;

use crate::Quality;
use crate::camera_pose::CameraPose;
use crate::gauge::Units;

/// After a gap of so many seconds between pictures, every car's wear is shown at once.
const LONG_GAP: f32 = 0.5;

/// A race's actors, and the renderer that draws them.
pub struct RaceView {
    track: TrackView,
    cars: Vec<CarActors>,
    effects: Effects,
    reflections: Reflections,
    extras: Extras,
    /// The race's clock at the last tick, which shows when it starts again.
    clock: f64,
    /// How far through that tick the actors stand.
    pub(crate) alpha: f32,
    /// The car whose cockpit the camera is in, and what its dials read in.
    pub(crate) ridden: Option<(usize, Units)>,
    budget: Option<Duration>,
    resolution: DynamicResolution,
}

impl RaceView {
    /// Builds the track's and the cars' actors.
    pub fn new(race: &Race, quality: Quality) -> Self {
        let mut track = TrackView::new(race.track(), quality);
        let cars = CarActors::for_race(race, None, &mut track.scene);
        let effects = Effects::new(race, &mut track.scene, quality);
        let reflections = Reflections::new(race, &mut track.scene);
        let extras = Extras::new(race, &mut track.scene);
        let resolution = DynamicResolution::default();
        let mut view = Self {
            track,
            cars,
            effects,
            reflections,
            extras,
            clock: race.clock(),
            alpha: 1.0,
            ridden: None,
            budget: None,
            resolution,
        };
        view.update(race, 1.0, 0.0);
        view
    }

    /// Builds the scenery of another track.
    pub fn set_track(&mut self, track: &chicane_tracks::Track) {
        self.track.set_track(track);
        self.effects.clear(&mut self.track.scene);
    }

    /// Makes the cars' actors again, with the files of `saved` for those of its kind.
    pub fn replace_car_model(&mut self, race: &Race, saved: &CarSpec) {
        self.cars.drain(..).for_each(|car| self.track.scene.remove(car.group));
        self.cars = CarActors::for_race(race, Some(saved), &mut self.track.scene);
        self.update(race, self.alpha, 1.0);
    }

    /// Puts out the pickups and the pit zone again, once the race has changed its track.
    pub(crate) fn lay_out(&mut self, race: &Race) {
        self.extras.remove(&mut self.track.scene);
        self.extras = Extras::new(race, &mut self.track.scene);
    }

    /// Paints that car's racing line on the road, or none.
    pub fn show_line(&mut self, race: &Race, car: Option<usize>) {
        self.extras.show_line(race, &mut self.track.scene, car);
    }

    /// Leaves out sparks and falling rain and snow, and holds flames and pickups still.
    pub fn reduce_motion(&mut self, is_calm: bool) {
        (self.track.is_calm, self.effects.has_sparks) = (is_calm, !is_calm);
    }

    /// Marks the road between two distances as a place to stop in.
    pub fn mark_box(&mut self, race: &Race, ends: [f32; 2]) {
        self.extras.mark_box(race, &mut self.track.scene, ends);
    }

    /// Makes the ghost look like this car.
    pub(crate) fn set_ghost_car(&mut self, car: &CarSpec) {
        self.extras.set_ghost_car(&mut self.track.scene, car);
    }

    /// With no pose, there is no ghost.
    pub(crate) fn place_ghost(&mut self, body: Option<Pose>) {
        self.extras.place_ghost(&mut self.track.scene, body);
    }

    /// Call this once the race has been wound back a little. Marks and dirt stay.
    pub fn after_rewind(&mut self, race: &Race) {
        self.clock = race.clock();
    }

    /// Lays skid marks and throws smoke. Call it after every tick.
    pub fn after_tick(&mut self, race: &Race) {
        let is_fresh = race.clock() < std::mem::replace(&mut self.clock, race.clock());
        if is_fresh {
            self.effects.clear(&mut self.track.scene);
        }
        for (actors, car) in self.cars.iter_mut().zip(race.cars()) {
            actors.gather_wear(race, car, is_fresh);
        }
        self.effects.tick(race, &self.track.baker, &mut self.track.scene);
    }

    /// Copies every pose to its actor, `alpha` of the way from the last tick but one to the last.
    /// `elapsed` is the seconds since the last call.
    pub fn update(&mut self, race: &Race, alpha: f32, elapsed: f32) {
        let clock = race.clock() as f32 + (alpha - 1.0) * chicane_physics::TICK;
        self.track.set_rain(race.rain(), race.wetness());
        self.track.set_time(race.track().hour_at(clock), clock);
        let is_calm = self.track.is_calm;
        let TrackView { scene, baker, daylight, scenery, .. } = &mut self.track;
        // One car in a frame, since each takes a few milliseconds.
        let mut may_rebuild = true;
        for (number, (actors, car)) in self.cars.iter_mut().zip(race.cars()).enumerate() {
            may_rebuild = (may_rebuild && !actors.show_wear(scene)) || elapsed > LONG_GAP;
            actors.place(scene, &car.pose_at(alpha));
            actors.show_cockpit(scene, car, self.ridden.filter(|it| it.0 == number).map(|it| it.1));
            actors.show_ghost(scene, race, car);
            actors.light(scene, car, (baker, &scenery.casters), daylight, elapsed);
        }
        scenery.place_loose(scene, race.prop_poses());
        scene.particles.clear();
        self.extras.show(race, &self.cars, scene, (alpha, is_calm));
        self.reflections.follow(race, alpha);
        self.alpha = alpha;
    }

    /// Lowers the resolution whenever drawing takes longer than this. With none, it stays full.
    pub(crate) fn hold_budget(&mut self, budget: Option<Duration>) {
        self.budget = budget;
    }

    /// Chooses the renderer's SIMD instructions. The picture is the same.
    pub fn use_instructions(&mut self, instructions: Instructions) {
        self.track.renderer.settings.instructions = instructions;
    }

    /// The share of the frame's width that the next scene will be drawn at.
    pub fn render_scale(&self) -> f32 {
        self.budget.map_or(1.0, |_| self.resolution.scale())
    }

    /// Draws the scene as it was last updated.
    pub fn draw(&mut self, camera: &CameraPose, frame: &mut Frame) -> Stats {
        self.track.renderer.settings.scale = self.render_scale();
        let stats = self.render(camera, frame);
        if let Some(budget) = self.budget {
            self.resolution.record(&stats, budget);
        }
        stats
    }

    /// Draws a small picture cheaply, without the car that is ridden in.
    pub(crate) fn draw_mirror(&mut self, camera: &CameraPose, frame: &mut Frame) {
        let Settings { instructions, smooth_edges, .. } = self.track.renderer.settings;
        let settings = Settings {
            instructions,
            smooth_edges,
            shadow_distance: 25.0,
            ..Quality::Low.settings()
        };
        let own = self.ridden.map(|(car, _)| self.cars[car].group);
        own.into_iter().for_each(|own| self.track.scene[own].visible = false);
        self.draw_at((Quality::Low, settings), camera, frame);
        own.into_iter().for_each(|own| self.track.scene[own].visible = true);
    }

    /// Draws one picture at another quality.
    pub(crate) fn draw_at(
        &mut self,
        quality: (Quality, Settings),
        camera: &CameraPose,
        frame: &mut Frame,
    ) {
        let usual = (self.track.quality, self.track.renderer.settings);
        (self.track.quality, self.track.renderer.settings) = quality;
        self.render(camera, frame);
        (self.track.quality, self.track.renderer.settings) = usual;
    }

    fn render(&mut self, camera: &CameraPose, frame: &mut Frame) -> Stats {
        let (scene, quality) = (&mut self.track.scene, self.track.quality);
        self.effects.show(scene, &self.track.daylight, self.alpha, camera.eye);
        cars::shine(&self.cars, scene, camera, quality.headlamp_beams());
        self.reflections.show(&mut self.track, &self.cars, camera, frame.height());
        self.track.travel = self.effects.travel(camera.eye);
        self.track.draw(camera, frame)
    }
}
