//! The names over the cars that are near.

use chicane_engine::overlay::Area;
use chicane_race::{Driver, Race};
use glam::{Vec2, Vec3, vec2};

use super::pen::Pen;
use super::{colours_of, overlap};
use crate::camera::CameraPose;

/// A name shows from the first distance ahead of the eye to the second or, for a player online, to
/// the third. It fades over the last third. In metres.
const RANGE: [f32; 3] = [3.0, 42.0, 90.0];
/// Over the roof, in metres.
const HEADROOM: f32 = 0.15;
/// The nearest so many rivals are named.
const MOST_RIVALS: usize = 3;
const HEIGHT: f32 = 16.0;

/// The pen's origin is the middle of the picture. No name is drawn over what is `covered`, which
/// each is added to.
pub(super) fn draw(
    pen: &mut Pen,
    (race, alpha): (&Race, f32),
    camera: &CameraPose,
    (own, is_online): (usize, bool),
    covered: &mut Vec<Area>,
) {
    let forward = (camera.target - camera.eye).normalize_or(Vec3::NEG_Z);
    let right = forward.cross(camera.up).normalize_or(Vec3::X);
    let focal_length = pen.canvas.size().y / pen.unit / 2.0 / (camera.fov_y / 2.0).tan();
    let top_of = |index: usize| {
        let car = &race.cars()[index];
        car.pose_at(alpha).body.position + camera.up * (car.spec().body.height + HEADROOM)
    };
    let depth_of = |index: usize| (top_of(index) - camera.eye).dot(forward);
    let (mut nearest, mut rivals) = (RANGE[0], 0);
    // The nearest first, since it has the best claim to a place.
    while let Some((index, depth)) = (0..race.cars().len())
        .map(|index| (index, depth_of(index)))
        .filter(|&(index, depth)| index != own && depth > nearest && depth < RANGE[2])
        .min_by(|a, b| a.1.total_cmp(&b.1))
    {
        nearest = depth;
        let (top, entrant) = (top_of(index), race.cars()[index].entrant());
        let is_player = is_online && entrant.driver == Driver::Player;
        let range = RANGE[1 + usize::from(is_player)];
        if depth > range || (!is_player && rivals == MOST_RIVALS) {
            continue;
        }
        let apart = top - camera.eye;
        let at = vec2(apart.dot(right), apart.dot(forward.cross(right))) * focal_length / depth;
        let fade = (3.0 * (1.0 - depth / range)).min(1.0);
        let style = pen.figures(14.0).coloured(pen.palette.text.faded(fade));
        let size = vec2(pen.text_width(&entrant.name, style) + 20.0, HEIGHT);
        let corner = at - size * vec2(0.5, 1.0);
        let area = Area::new(pen.pixel(corner), size * pen.unit);
        let picture = Area::new(Vec2::ZERO, pen.canvas.size());
        if !(picture.contains(area.min) && picture.contains(area.max))
            || covered.iter().any(|it| overlap(it, &area))
            || race.line_of_sight(camera.eye, top).is_some()
        {
            continue;
        }
        pen.plate(corner, size, pen.shade().faded(0.7 * fade));
        pen.plate(corner, size.with_x(5.0), colours_of(race, index)[0].faded(fade));
        pen.text(&entrant.name, corner + vec2(11.0, HEIGHT / 2.0), style);
        covered.push(area);
        rivals += usize::from(!is_player);
    }
}
