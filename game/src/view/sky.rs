//! The sun, the moon, the stars and the clouds. They go along with the camera.

use std::f32::consts::TAU;

use chicane_engine::gfx::{
    Actor, Beam, Id, Light, Material, Model, Particle, Role, Scene, rgb, uvn,
};
use chicane_tracks::Weather;
use glam::{Affine3A, Quat, Vec3};

use super::daylight::Daylight;
use super::finishes::Finish;
use super::noise::{hash, mix, smooth_step};
use super::shape::Shape;

/// In metres: beyond the land and the clouds.
const STARS_AT: f32 = 12_000.0;
const CLOUDS_AT: f32 = 7000.0;
const STARS: i32 = 420;
/// In radians a second.
const CLOUD_DRIFT: f32 = 0.0012;

pub(super) struct Heavens {
    light: Id<Actor>,
    clouds: Id<Actor>,
    stars: Vec<Particle>,
}

fn direction(turn: f32, rise: f32) -> Vec3 {
    let level = (1.0 - rise * rise).sqrt();
    Vec3::new(turn.cos() * level, rise, turn.sin() * level)
}

impl Heavens {
    pub(super) fn new(scene: &mut Scene, weather: Weather) -> Self {
        scene.particles.reserve(1 << 13);
        let star = |n| {
            let place =
                direction(hash(n, 1) * TAU, mix(0.04, 1.0, hash(n, 2).powf(1.3))) * STARS_AT;
            let colour = rgb(0xcfdcff).lerp(rgb(0xfff0d0), hash(n, 3));
            let star = Particle::at(place, mix(16.0, 36.0, hash(n, 4).powi(4)), colour);
            Particle { opacity: smooth_step(0.0, 0.25, place.y / STARS_AT), glowing: true, ..star }
        };
        let count = match weather {
            Weather::Clear => 22,
            Weather::Fog => 0,
            Weather::Overcast | Weather::Rain | Weather::Snow => 44,
        };
        let model = scene.registry.add("clouds", clouds(count));
        Self {
            light: scene.add(scene.root(), Actor::default()),
            clouds: scene.add(scene.root(), Actor { role: Role::Model(model), ..Actor::default() }),
            stars: (0..STARS).map(star).collect(),
        }
    }

    pub(super) fn show(&self, scene: &mut Scene, daylight: &Daylight, eye: Vec3, clock: f32) {
        let light = &mut scene[self.light];
        light.role = Role::Light(Light { colour: daylight.direct, beam: Beam::Directional });
        light.transform = uvn(Vec3::ZERO, -daylight.towards_light, Vec3::Y);
        scene[self.clouds].transform =
            Affine3A::from_rotation_translation(Quat::from_rotation_y(clock * CLOUD_DRIFT), eye);
        let sky = daylight.environment.sky;
        if let Some(cloud) = scene
            .registry
            .find::<Material>(Finish::Cloud.name())
            .and_then(|id| scene.registry.material_mut(id))
        {
            cloud.emissive = sky.horizon * mix(0.5, 0.36, daylight.overcast);
            cloud.colour =
                Vec3::splat(mix(0.58, 0.2, daylight.night) * mix(1.0, 0.8, daylight.overcast));
        }

        let clear = 1.0 - smooth_step(0.0, 0.7, daylight.overcast);
        let mut disc = |towards: Vec3, size: f32, colour: Vec3, opacity: f32| {
            let disc = Particle::at(eye + towards * STARS_AT, size * STARS_AT, colour);
            scene.particles.push(Particle {
                radius: 4.0 * disc.radius,
                opacity: 0.3 * opacity,
                glowing: true,
                ..disc
            });
            scene.particles.push(Particle { hardness: 0.9, opacity, ..disc });
        };
        let sunshine = rgb(0xffd9a0).lerp(rgb(0xfffdf0), smooth_step(0.0, 0.2, daylight.sun.y));
        disc(daylight.sun, 0.04, sunshine, clear * smooth_step(-0.05, -0.01, daylight.sun.y));
        disc(daylight.moon, 0.026, rgb(0xdfe8ff), clear * daylight.night);
        if clear * daylight.night > 0.0 {
            let shine = |star: &Particle| Particle {
                position: eye + star.position,
                opacity: star.opacity * clear * daylight.night,
                ..*star
            };
            scene.particles.extend(self.stars.iter().map(shine));
        }
    }
}

/// A ring of heaped clouds with flat bases.
fn clouds(count: i32) -> Model {
    let mut shape = Shape::new(0);
    shape.finish(Finish::Cloud).paint(0xffffff);
    for cloud in 0..count {
        let turn = (cloud as f32 + 0.8 * hash(cloud, 11)) / count as f32 * TAU;
        let rise = mix(0.07, 0.42, hash(cloud, 12).powi(2));
        let size =
            mix(130.0, 260.0, hash(cloud, 13)) * (0.8 + 1.6 * rise) * (count as f32 / 22.0).sqrt();
        let place = direction(turn, rise) * CLOUDS_AT * mix(0.85, 1.15, hash(cloud, 14));
        shape.place =
            uvn(place, Vec3::Y * place.y, Vec3::Y) * Affine3A::from_scale(Vec3::splat(size));
        let heaps = 3 + (hash(cloud, 15) * 3.0) as i32;
        for heap in 0..heaps {
            let along = 2.0 * heap as f32 / (heaps - 1) as f32 - 1.0;
            let height = mix(1.05, 0.42, along.abs()) * mix(0.75, 1.15, hash(cloud, heap));
            let centre = Vec3::new(along * 0.5 * heaps as f32, 0.0, hash(heap, cloud) - 0.5);
            shape.heap(centre, Vec3::new(0.75 + 0.7 * height, height, 1.0), cloud * 8 + heap);
        }
    }
    Shape::into_model(vec![(0.0, shape)])
}
