//! The sun, the moon and the stars, which go along with the camera; and balloons.

mod glitter;

use std::f32::consts::TAU;

use chicane_engine::gfx::{Actor, Beam, Id, Light, Model, Particle, Role, Scene, rgb, uvn};
use chicane_tracks::{Track, Weather};
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::clouds::Clouds;
use super::daylight::Daylight;
use super::finishes::Finish;
use super::kept::kept;
use super::noise::{hash, mix, smooth_step};
use super::shape::{Shape, direction};

/// In metres: beyond the land and the clouds.
const STARS_AT: f32 = 12_000.0;
const STARS: f32 = 1100.0;
/// A moon's seas: across and up from its middle, and the radius, as shares of its own radius.
const SEAS: [[f32; 3]; 4] =
    [[-0.3, 0.3, 0.42], [0.25, 0.35, 0.3], [0.4, -0.05, 0.26], [-0.35, -0.25, 0.3]];

pub(super) struct SkyView {
    /// Only the first casts shadows.
    lights: [Id<Actor>; 2],
    clouds: Clouds,
    stars: Vec<Particle>,
    /// The radii of the sun and of the moon, in radians.
    radii: [f32; 2],
    /// The height of lakes and the sea.
    water: Option<f32>,
}

impl SkyView {
    pub(super) fn new(scene: &mut Scene, track: &Track) -> Self {
        launch_balloons(scene, track);
        scene.particles.reserve(1 << 13);
        let star = |n| {
            let place =
                direction(hash(n, 1) * TAU, mix(0.04, 1.0, hash(n, 2).powf(1.6))) * STARS_AT;
            let colour = rgb(0xcfdcff).lerp(rgb(0xfff0d0), hash(n, 3));
            let star = Particle::at(place, mix(16.0, 36.0, hash(n, 4).powi(4)), colour);
            Particle { opacity: smooth_step(0.0, 0.25, place.y / STARS_AT), glowing: true, ..star }
        };
        let sky = &track.theme_spec().sky;
        Self {
            lights: [(); 2].map(|()| scene.add(scene.root(), Actor::default())),
            clouds: Clouds::new(scene, track),
            stars: (0..(STARS * sky.stars) as i32).map(star).collect(),
            radii: [sky.sun_size, sky.moon_size].map(|width| width.to_radians() / 2.0),
            water: track.geometry().water_level(),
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
        let clear = 1.0 - smooth_step(0.0, 0.7, daylight.overcast);
        self.clouds.show(scene, daylight, clear * daylight.night, eye, clock);
        if let Some(level) = self.water {
            glitter::strew(scene, level, daylight, eye, clock);
        }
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
        disc(
            daylight.sun,
            self.radii[0],
            sunshine,
            clear * smooth_step(-0.05, -0.01, daylight.sun.y),
        );
        disc(daylight.moon, self.radii[1], rgb(0xdfe8ff), clear * daylight.night);
        if clear * daylight.night > 0.0 {
            let (face, radius) = (uvn(eye, eye + daylight.moon, Vec3::Y), self.radii[1] * STARS_AT);
            scene.particles.extend(SEAS.map(|[x, y, size]| {
                let place = Vec3::new(x * radius, y * radius, -0.97 * STARS_AT);
                let sea = Particle::at(face.transform_point3(place), size * radius, rgb(0x9aa8d0));
                Particle { opacity: 0.55 * clear * daylight.night, hardness: 0.3, ..sea }
            }));
            let shine = |star: &Particle| Particle {
                position: eye + star.position,
                opacity: star.opacity * clear * daylight.night,
                ..*star
            };
            scene.particles.extend(self.stars.iter().map(shine));
        }
    }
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
        let look = number as usize % COLOURS.len();
        let model =
            kept(&mut scene.registry, &format!("balloon {look}"), |_| balloon(COLOURS[look]));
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
