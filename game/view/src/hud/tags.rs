//! The names over the other players' cars in an online race.

use chicane_race::{Driver, Race};
use glam::{Vec3, vec2};

use super::pen::Pen;
use crate::camera::CameraPose;

/// A name shows between these distances ahead of the eye, and fades over the last third. In metres.
const RANGE: [f32; 2] = [3.0, 90.0];
/// Over the roof, in metres.
const HEADROOM: f32 = 0.35;

/// The pen's origin is the middle of the picture.
pub fn draw(pen: &mut Pen, (race, alpha): (&Race, f32), camera: &CameraPose, own: usize) {
    let forward = (camera.target - camera.eye).normalize_or(Vec3::NEG_Z);
    let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
    let focal_length = pen.canvas.size().y / pen.unit / 2.0 / (camera.fov_y / 2.0).tan();
    // The leader is mostly the furthest, so nearer names lie on top.
    for car in race.standings().iter().filter(|&&it| it != own).map(|&it| &race.cars()[it]) {
        let top = car.pose_at(alpha).body.position + Vec3::Y * (car.spec().body.height + HEADROOM);
        let (apart, name) = (top - camera.eye, &car.entrant().name);
        let depth = apart.dot(forward);
        if car.entrant().driver == Driver::Player
            && (RANGE[0]..RANGE[1]).contains(&depth)
            && race.line_of_sight(camera.eye, top).is_none()
        {
            let at = vec2(apart.dot(right), apart.dot(forward.cross(right))) * focal_length / depth;
            let fade = (3.0 * (1.0 - depth / RANGE[1])).min(1.0);
            let style = pen.figures(19.0).coloured(pen.palette.text.faded(fade)).centred();
            let width = pen.text_width(name, style) + 22.0;
            pen.plate(at - vec2(width / 2.0, 22.0), vec2(width, 22.0), pen.shade().faded(fade));
            pen.text(name, at - vec2(0.0, 11.0), style);
        }
    }
}
