//! The sun, the moon, the stars and the clouds, which go along with the camera; and balloons.

use std::f32::consts::TAU;

use chicane_engine::gfx::{
    Actor, Beam, Id, Light, Material, Model, Particle, Role, Scene, rgb, uvn,
};
use chicane_tracks::{Track, Weather};
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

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

pub(super) struct SkyView {
    /// Only the first casts shadows.
    lights: [Id<Actor>; 2],
    clouds: Id<Actor>,
    stars: Vec<Particle>,
}

fn direction(turn: f32, rise: f32) -> Vec3 {
    let level = (1.0 - rise * rise).sqrt();
    Vec3::new(turn.cos() * level, rise, turn.sin() * level)
}

impl SkyView {
    pub(super) fn new(scene: &mut Scene, track: &Track) -> Self {
        launch_balloons(scene, track);
        scene.particles.reserve(1 << 13);
        let star = |n| {
            let place =
                direction(hash(n, 1) * TAU, mix(0.04, 1.0, hash(n, 2).powf(1.3))) * STARS_AT;
            let colour = rgb(0xcfdcff).lerp(rgb(0xfff0d0), hash(n, 3));
            let star = Particle::at(place, mix(16.0, 36.0, hash(n, 4).powi(4)), colour);
            Particle { opacity: smooth_step(0.0, 0.25, place.y / STARS_AT), glowing: true, ..star }
        };
        let count = match track.weather {
            Weather::Clear => 27,
            Weather::Fog => 0,
            Weather::Overcast | Weather::Rain | Weather::Snow => 48,
        };
        let name = format!("{}{count} clouds", super::surfaces::THEMED);
        let model =
            scene.registry.find(&name).unwrap_or_else(|| scene.registry.add(&name, clouds(count)));
        Self {
            lights: [(); 2].map(|()| scene.add(scene.root(), Actor::default())),
            clouds: scene.add(scene.root(), Actor { role: Role::Model(model), ..Actor::default() }),
            stars: (0..STARS).map(star).collect(),
        }
    }

    pub(super) fn show(&self, scene: &mut Scene, daylight: &Daylight, eye: Vec3, clock: f32) {
        let casts = daylight.casts_shadows();
        for (&id, is_on) in self.lights.iter().zip([casts, !casts]) {
            let light =
                Light { colour: daylight.direct * f32::from(is_on), beam: Beam::Directional };
            scene[id] = Actor {
                visible: is_on || !casts,
                ..Actor::new(Role::Light(light), uvn(Vec3::ZERO, -daylight.towards_light, Vec3::Y))
            };
        }
        scene[self.clouds].transform =
            Affine3A::from_rotation_translation(Quat::from_rotation_y(clock * CLOUD_DRIFT), eye);
        let sky = daylight.environment.sky;
        if let Some(cloud) = scene
            .registry
            .find::<Material>(Finish::Cloud.name())
            .and_then(|id| scene.registry.material_mut(id))
        {
            cloud.emissive = sky
                .horizon
                .lerp(Vec3::splat(sky.horizon.max_element()), 0.3 * (1.0 - daylight.night))
                * mix(mix(0.72, 0.62, daylight.night), 0.56, daylight.overcast);
            cloud.fog = mix(0.2, 0.85, daylight.overcast);
            cloud.colour =
                Vec3::splat(mix(0.34, 0.2, daylight.night) * mix(1.0, 0.8, daylight.overcast));
        }

        let clear = 1.0 - smooth_step(0.0, 0.7, daylight.overcast);
        let mut disc = |towards: Vec3, size: f32, colour: Vec3, opacity: f32| {
            let disc = Particle::at(eye + towards * STARS_AT, size * STARS_AT, colour);
            scene.particles.push(Particle {
                radius: 4.0 * disc.radius,
                opacity: 0.2 * opacity,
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

/// A ring of heaped clouds with flat bases: every third is part of a bank on the horizon.
fn clouds(count: i32) -> Model {
    let mut shape = Shape::new(0);
    shape.finish(Finish::Cloud).paint(0xffffff);
    for cloud in 0..count {
        let turn = (cloud as f32 + 0.9 * hash(cloud, 11)) / count as f32 * TAU;
        let (rise, size) = match cloud % 3 {
            0 => (0.03, Vec3::new(400.0, 440.0, 400.0)),
            1 => (mix(0.13, 0.3, hash(cloud, 12)), Vec3::new(250.0, 270.0, 250.0)),
            _ => (mix(0.1, 0.42, hash(cloud, 12)), Vec3::new(260.0, 140.0, 200.0)),
        };
        let size = size * mix(0.6, 1.25, hash(cloud, 13)) * (count as f32 / 27.0).sqrt();
        let place = direction(turn, rise) * CLOUDS_AT * mix(0.9, 1.15, hash(cloud, 14));
        // Tipped towards the eye, so that its base is seen edge on.
        shape.place = uvn(place, Vec3::Y * place.y * 0.2, Vec3::Y) * Affine3A::from_scale(size);
        let heaps = 5 + (hash(cloud, 15) * 3.0) as i32;
        for heap in 0..heaps {
            let along = 2.0 * heap as f32 / (heaps - 1) as f32 - 1.0;
            let height = mix(1.3, 0.3, (along + 0.6 * hash(cloud, 16) - 0.3).abs()).max(0.25)
                * mix(0.7, 1.15, hash(cloud, heap));
            let centre = Vec3::new(along * 0.36 * heaps as f32, 0.0, hash(heap, cloud) - 0.5);
            shape.heap(centre, Vec3::new(0.7 + 0.35 * height, height, 1.0), cloud * 8 + heap);
        }
    }
    Shape::into_model(vec![(0.0, shape)])
}

/// Hangs hot-air balloons ahead of places along the road.
fn launch_balloons(scene: &mut Scene, track: &Track) {
    const COLOURS: [[u32; 2]; 3] =
        [[0xe8412c, 0xfff4dc], [0xffc52b, 0x1f6fd6], [0x14b392, 0xfff4dc]];
    let is_calm = track.weather == Weather::Clear && (7.0..18.5).contains(&track.hour_at(0.0));
    let count = if is_calm { i32::from(track.theme_spec().sky.balloons) } else { 0 };
    for number in 0..count {
        let frame = track.road().frame_at(track.road().length() * number as f32 / count as f32);
        let level = frame.centre
            + frame.forward * mix(450.0, 700.0, hash(number, 31))
            + frame.right * 500.0 * (hash(number, 32) - 0.5);
        let ground = track.geometry().ground_height(level.xz()).max(frame.centre.y);
        let model =
            scene.registry.add(&format!("balloon {number}"), balloon(COLOURS[number as usize % 3]));
        let place = level.with_y(ground + mix(70.0, 130.0, hash(number, 33)));
        scene.add(scene.root(), Actor::new(Role::Model(model), Affine3A::from_translation(place)));
    }
}

fn balloon(colours: [u32; 2]) -> Model {
    const GORES: usize = 12;
    const OUTLINE: [(f32, f32); 7] = [
        (1.8, 4.0),
        (7.5, 11.0),
        (11.0, 17.0),
        (11.4, 22.0),
        (9.0, 27.0),
        (5.0, 29.6),
        (0.0, 30.5),
    ];
    let (mut shape, next) = (Shape::new(0), Vec2::from_angle(TAU / GORES as f32));
    shape.paint(0x8a6238).block([0.0, 0.01, 0.0], [2.4, 2.0, 2.4]).finish(Finish::Leaves).around(
        GORES,
        |shape, gore| {
            for &[(low, bottom), (high, top)] in OUTLINE.array_windows() {
                let turned = |radius: f32, y| Vec3::new(radius * next.x, y, -radius * next.y);
                shape.paint(colours[gore % 2]).face(&[
                    Vec3::new(low, bottom, 0.0),
                    turned(low, bottom),
                    turned(high, top),
                    Vec3::new(high, top, 0.0),
                ]);
            }
        },
    );
    Shape::into_model(vec![(0.0, shape)])
}
