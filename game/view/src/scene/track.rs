//! A track and its surroundings, with no cars.

use std::sync::Arc;

use chicane_engine::Frame;
use chicane_engine::gfx::{
    Actor, Camera, Id, Model, Projection, Registry, Renderer, Resource, Role, Scene, Stats,
    Texture, Viewport, uvn,
};
use chicane_tracks::{PieceKind, ThemeSpec, Track, Weather};
use glam::Vec3;
use rayon::prelude::*;

use super::baking::Baker;
use super::daylight::Daylight;
use super::kept::THEMED;
use super::land::Land;
use super::noise::smooth_step;
use super::palette::Palette;
use super::props::{PropModels, Scenery};
use super::puddles::Puddles;
use super::road_paint::RoadPaint;
use super::roadway::Roadway;
use super::sky::SkyView;
use super::{
    Quality, barrier_fittings, facades, finishes, glows, signs, streets, surfaces, telegraph, town,
    undergrowth, wall_shadows, weather,
};
use crate::camera_pose::CameraPose;

/// In metres: past the clouds and the stars.
const FAR: f32 = 14_000.0;
/// Baked shadows fade as the light moves from where it began: the cosines of 12° and of 30°.
const STALE: [f32; 2] = [0.978, 0.866];

/// A track's road, land, scenery and sky, with no cars.
pub struct TrackView {
    pub(super) scene: Scene,
    pub(super) renderer: Renderer,
    pub(super) quality: Quality,
    pub(super) baker: Baker,
    pub(super) scenery: Scenery,
    pub(super) daylight: Daylight,
    /// The camera's velocity, in m/s, which slants the rain.
    pub(super) travel: Vec3,
    /// Whether motion is reduced.
    pub(super) is_calm: bool,
    theme: Arc<ThemeSpec>,
    palette: Palette,
    weather: Weather,
    /// How hard it rains, and how wet the road is, from 0 to 1.
    rain: f32,
    wetness: f32,
    sky_view: SkyView,
    paint: RoadPaint,
    puddles: Puddles,
    /// Seconds from the green light.
    clock: f32,
    /// Of the road's highest point, in metres.
    summit: f32,
    /// What the track has added to the scene.
    own_actors: Vec<Id<Actor>>,
    own_models: Vec<Id<Model>>,
}

impl TrackView {
    /// Builds all of its actors.
    pub fn new(track: &Track, quality: Quality) -> Self {
        let mut scene = Scene::default();
        finishes::register(&mut scene.registry, track.theme_spec());
        Self::within(scene, track, quality, PropModels::default())
    }

    /// Swaps the track, and keeps all else in the scene: cars, materials and, unless the theme
    /// is another, textures and the models of scenery.
    pub fn set_track(&mut self, track: &Track) {
        let mut scene = std::mem::take(&mut self.scene);
        self.own_actors.drain(..).for_each(|actor| scene.remove(actor));
        self.own_models.drain(..).for_each(|model| _ = scene.registry.remove(model));
        let mut props = std::mem::take(&mut self.scenery.models);
        if self.theme != *track.theme_spec() {
            remove_themed::<Texture>(&mut scene.registry);
            remove_themed::<Model>(&mut scene.registry);
            props.clear();
        }
        if self.theme.hoardings != track.theme_spec().hoardings {
            scene.registry.add(signs::ATLAS, signs::atlas(&track.theme_spec().hoardings));
        }
        let mut fresh = Self::within(scene, track, self.quality, props);
        std::mem::swap(&mut fresh.renderer, &mut self.renderer);
        *self = fresh;
    }

    fn within(mut scene: Scene, track: &Track, quality: Quality, props: PropModels) -> Self {
        let palette = &Palette::of(track.theme_spec());
        let actors = |scene: &Scene| scene.subtree(scene.root()).collect::<Vec<_>>();
        let models = |scene: &Scene| {
            let unthemed = scene.registry.list().filter(|it| !it.0.starts_with(THEMED));
            unthemed.map(|it| it.1).collect::<Vec<_>>()
        };
        let (other_actors, other_models) = (actors(&scene), models(&scene));
        let rain = f32::from(track.weather == Weather::Rain);
        let daylight = Daylight::new(palette, (track.weather, rain), track.hour_at(0.0));
        let (baker, roadway) =
            rayon::join(|| Baker::new(track, daylight.towards_light), || Roadway::new(track));
        wall_shadows::register(&mut scene.registry, palette);
        if palette.has_streets {
            streets::register(&mut scene.registry, palette);
            facades::register_shops(&mut scene.registry);
        }
        surfaces::register(&mut scene.registry, track, palette);
        surfaces::wet(&mut scene.registry, track.wetness, palette);
        let land = Land::new(track);
        let dress = |piece: &chicane_tracks::Piece| match piece.kind {
            PieceKind::Terrain | PieceKind::Water => land.meshes(piece, &baker),
            _ => surfaces::part_sheltered(piece.kind, roadway.mesh(piece, &baker)),
        };
        let (paint, pieces): (Vec<_>, Vec<_>) = track
            .geometry()
            .pieces
            .iter()
            .partition(|it| matches!(it.kind, PieceKind::Paint | PieceKind::StartLine));
        add_models(&mut scene, "piece", pieces.par_iter().map(|piece| dress(piece)));
        add_models(&mut scene, "braking marks", rayon::iter::once(roadway.braking_marks(&baker)));
        let paint = paint.into_iter().flat_map(dress).chain([roadway.crossings(&baker)]);
        let paint = RoadPaint::new(&mut scene, paint);
        let mut scenery = Scenery::new(track, &baker, quality, props, &mut scene);
        town::build(track, &baker.skyline, &mut scenery.casters, &mut scene);
        if daylight.casts_shadows() {
            let walls = pieces.into_iter().filter(|it| matches!(it.kind, PieceKind::Barrier(_)));
            let shadow = |wall| wall_shadows::mesh(track, wall, &baker.skyline, &scenery.casters);
            let walls: Vec<_> = walls.collect();
            add_models(&mut scene, "wall shadow", walls.into_par_iter().map(shadow));
        }
        undergrowth::plant(track, &baker, &mut scene);
        barrier_fittings::fit(track, &baker, &mut scene);
        telegraph::erect(track, &baker, &mut scene);
        let puddles = Puddles::new(track, &baker, &mut scene);
        let sky_view = SkyView::new(&mut scene, track);
        let mut view = Self {
            // A walk of the tree meets what was there before first.
            own_actors: actors(&scene).split_off(other_actors.len()),
            own_models: models(&scene)
                .into_iter()
                .filter(|it| !other_models.contains(it))
                .collect(),
            scene,
            renderer: Renderer::new(quality.settings()),
            quality,
            baker,
            scenery,
            daylight,
            theme: track.theme_spec().clone(),
            palette: *palette,
            weather: track.weather,
            rain,
            wetness: track.wetness,
            sky_view,
            paint,
            puddles,
            travel: Vec3::ZERO,
            is_calm: false,
            clock: 0.0,
            summit: track.points().iter().map(|point| point.position.y).fold(f32::MIN, f32::max),
        };
        view.set_time(track.hour_at(0.0), 0.0);
        view
    }

    /// Call this before [`Self::set_time`].
    pub(super) fn set_rain(&mut self, rain: f32, wetness: f32) {
        self.rain = rain;
        if std::mem::replace(&mut self.wetness, wetness) != wetness {
            surfaces::wet(&mut self.scene.registry, wetness, &self.palette);
        }
    }

    pub(super) fn set_time(&mut self, hour: f32, clock: f32) {
        (self.daylight, self.clock) =
            (Daylight::new(&self.palette, (self.weather, self.rain), hour), clock);
        finishes::switch_lamps(&mut self.scene.registry, self.daylight.environment.outdoor_lamps);
        let likeness = self.daylight.towards_light.dot(self.baker.skyline.towards_sun);
        self.daylight.environment.baked_shadows = smooth_step(STALE[1], STALE[0], likeness);
        streets::switch_lamps(&mut self.scene.registry, self.daylight.environment.outdoor_lamps);
        town::switch_lamps(&mut self.scene.registry, self.daylight.environment.outdoor_lamps);
        wall_shadows::follow(&mut self.scene.registry, &self.daylight);
        self.puddles.fill(&mut self.scene, self.wetness, self.daylight.night);
        self.scenery.animate(&mut self.scene, clock);
    }

    /// Draws it from any camera.
    pub fn draw(&mut self, camera: &CameraPose, frame: &mut Frame) -> Stats {
        let (scene, daylight, eye) = (&mut self.scene, &self.daylight, camera.eye);
        // From high above, the haze and the limits of detail start at the ground.
        let altitude = (eye.y - self.summit - 20.0).max(0.0);
        scene.environment = daylight.environment;
        if let Some(fog) = &mut scene.environment.fog {
            fog.start += 1.3 * altitude;
        }
        let (settings, usual) = (&mut self.renderer.settings, self.quality.settings());
        settings.draw_distance = usual.draw_distance + altitude / 500.0;

        self.scenery.imported.animate(scene, eye, settings.draw_distance, self.clock);
        self.paint.show(scene, eye);
        self.sky_view.show(scene, daylight, eye, self.clock);
        glows::add_halos(&self.scenery.glows, scene, eye, daylight.environment.outdoor_lamps);
        let falling = if self.is_calm { (Weather::Clear, 0.0) } else { (self.weather, self.rain) };
        weather::fall(scene, falling, (camera, self.travel), self.clock, &self.baker, daylight);
        let projection = Projection::Perspective { fov_y: camera.fov_y };
        let lens = Camera { projection, near: 0.15, far: FAR + altitude };
        let viewport = Viewport::new(lens, uvn(eye, camera.target, camera.up), frame.rect());
        let stats = self.renderer.draw(scene, &viewport, frame);
        scene.particles.clear();
        stats
    }
}

fn remove_themed<T: Resource>(registry: &mut Registry) {
    let themed = registry.list::<T>().filter(|(name, _)| name.starts_with(THEMED));
    let themed: Vec<_> = themed.map(|(_, id)| id).collect();
    themed.into_iter().for_each(|id| _ = registry.remove(id));
}

/// Gives each its own actor.
fn add_models(
    scene: &mut Scene,
    name: &str,
    models: impl IndexedParallelIterator<Item = impl Into<Model>>,
) {
    // A few pieces of land take far longer than the rest, so any core may take any piece.
    let models = models
        .with_max_len(1)
        .enumerate()
        .map(|(number, model)| (format!("{name} {number}"), model.into()));
    for model in scene.registry.add_models(models) {
        scene.add(scene.root(), Actor { role: Role::Model(model), ..Actor::default() });
    }
}
