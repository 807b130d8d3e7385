//! Rain and snow. Each drop's place is a function of the time, in a box that follows the camera.

use chicane_engine::gfx::{Particle, Scene};
use chicane_tracks::Weather;
use glam::Vec3;

use super::baking::Baker;
use super::daylight::Daylight;
use super::noise::{hash, smooth_step};
use crate::camera_pose::CameraPose;

/// In metres.
const BOX: Vec3 = Vec3::new(26.0, 14.0, 26.0);
const DROPS: i32 = 1100;
/// Half of the time that the shutter is open, in seconds, in which the camera smears each drop.
const SHUTTER: f32 = 0.006;

/// From 0 to 1. `floor` would be a call for each drop, on processors with no instruction for it.
fn wrapped(value: f32) -> f32 {
    let fraction = value - value as i32 as f32;
    fraction + f32::from(fraction < 0.0)
}

/// `travel` is the camera's velocity, in m/s.
pub(super) fn fall(
    scene: &mut Scene,
    (weather, rain): (Weather, f32),
    (camera, travel): (&CameraPose, Vec3),
    clock: f32,
    baker: &Baker,
    daylight: &Daylight,
) {
    let white = Particle::at(Vec3::ZERO, 0.0, Vec3::ONE);
    let (velocity, sway, look) = match weather {
        _ if rain > 0.0 => {
            let velocity = Vec3::new(2.2, -13.0, 1.0);
            (
                velocity,
                0.0,
                Particle { radius: 0.009, stretch: velocity * 0.016, opacity: 0.55, ..white },
            )
        }
        Weather::Snow => (
            Vec3::new(0.7, -1.7, 0.3),
            0.35,
            Particle { radius: 0.034, hardness: 0.4, opacity: 0.95, ..white },
        ),
        _ => return,
    };
    let look = Particle { stretch: look.stretch - travel * SHUTTER, ..look };
    let centre = camera.eye
        + (camera.target - camera.eye).normalize_or_zero() * 0.45 * BOX.x
        + Vec3::Y * 3.0;
    let sheltered = baker.cover(camera.eye).max(baker.cover(centre - Vec3::Y * 3.0));
    let colour = daylight.on_particles(baker.light(camera.eye, Vec3::Y)).lerp(Vec3::ONE, 0.35);
    let corner = centre - BOX / 2.0;
    let drops = if rain > 0.0 { (DROPS as f32 * rain) as i32 } else { DROPS };
    scene.particles.extend((0..drops).map(|drop| {
        let start = Vec3::new(hash(drop, 21), hash(drop, 22), hash(drop, 23)) * BOX;
        let swing = (2.0 * wrapped((clock * 0.3 + start.x) / 2.0) - 1.0).abs();
        let moved = velocity * clock * (0.8 + 0.4 * hash(drop, 24))
            + Vec3::X * sway * smooth_step(0.0, 1.0, swing);
        let position = corner + ((start + moved - corner) / BOX).map(wrapped) * BOX;
        // A drop on the lens would be a blot, and one at the box's side would pop.
        let inside = 1.0 - ((position - centre) / BOX * 2.0).abs().max_element();
        let fade =
            smooth_step(1.0, 6.0, position.distance_squared(camera.eye)) * (inside * 6.0).min(1.0);
        Particle { position, colour, opacity: look.opacity * fade * (1.0 - sheltered), ..look }
    }));
}
