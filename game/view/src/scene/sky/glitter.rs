//! The path of sparks that a low sun lays on water.
//!
//! They are strewn at the water's level wherever the eye would see the sun in a ripple. Those that
//! fall under land are hidden by it, so nothing has to know where the shore is.

use std::f32::consts::PI;

use chicane_engine::gfx::{Particle, Scene, rgb};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::scene::daylight::Daylight;
use crate::scene::noise::{hash, mix, smooth_step};

const SPARKS: i32 = 220;
/// In metres. Farther water is lost in the haze.
const FARTHEST: f32 = 1500.0;
/// The tangent of the steepest that the eye looks down on a spark.
const STEEPEST: f32 = 0.24;
/// How many times a second each spark dies, to come up somewhere else.
const TWINKLE: f32 = 1.6;

/// `level` is the water's height.
pub(super) fn strew(scene: &mut Scene, level: f32, daylight: &Daylight, eye: Vec3, clock: f32) {
    let (sun, height) = (daylight.sun, eye.y - level);
    let is_low = smooth_step(-0.01, 0.03, sun.y) * smooth_step(0.62, 0.4, sun.y);
    let strength = is_low * smooth_step(0.7, 0.0, daylight.overcast);
    if strength <= 0.0 || !(0.5..STEEPEST * FARTHEST).contains(&height) {
        return;
    }
    let colour = rgb(0xffc070).lerp(rgb(0xfff8e0), smooth_step(0.0, 0.3, sun.y));
    let level_way = |way: Vec2| Vec3::new(way.x, 0.0, way.y);
    let towards = sun.xz().normalize();
    let (ahead, across) = (level_way(towards), level_way(towards.perp()));
    scene.particles.extend((0..SPARKS).map(|spark| {
        let age = TWINKLE * clock + hash(spark, -1);
        let chance = |salt: i32| hash(4 * spark + salt, age.floor() as i32);
        // The path is narrow and dense at the horizon, and opens towards the eye.
        let nearness = chance(0).powi(2);
        let distance = height / mix(height / FARTHEST, STEEPEST, nearness);
        let aside = chance(1) + chance(2) - 1.0;
        let radius = distance * mix(0.0016, 0.003, nearness);
        let way = ahead + across * aside * mix(0.07, 0.2, nearness);
        let position = eye.with_y(level + radius) + way * distance;
        Particle {
            stretch: across * radius * mix(2.0, 7.0, chance(3)),
            opacity: strength * (PI * (age - age.floor())).sin() * (1.0 - 0.6 * aside.abs()),
            hardness: 0.4,
            glowing: true,
            ..Particle::at(position, radius, colour)
        }
    }));
}
