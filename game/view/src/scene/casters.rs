//! Whether the shadow of some prop falls on a point. The renderer lays those shadows on the ground
//! alone, so cars and other props ask here, of the same hulls.

use std::f32::consts::FRAC_1_SQRT_2;
use std::sync::Arc;

use chicane_engine::gfx::{Bounds, ShadowHull};
use glam::{Affine3A, IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::noise::smooth_step;

/// The side of a cell of the look-up grid, and how far towards the sun it is searched, in metres.
const CELL: f32 = 16.0;
const REACH: f32 = 96.0;
/// A track with giant props, or thousands in one heap, must still load: the most metres across that a
/// caster may be, the most that are tried for one point, and the most of those that count.
const LARGEST: f32 = 500.0;
const MOST_TRIED: usize = 400;
const MOST_IN_THE_WAY: usize = 32;
/// A hull's outline, seen from the sun, is taken to be an octagon with sides at right angles to these.
const AXES: [Vec2; 4] =
    [Vec2::X, Vec2::Y, Vec2::splat(FRAC_1_SQRT_2), Vec2::new(FRAC_1_SQRT_2, -FRAC_1_SQRT_2)];

struct Caster {
    hulls: Arc<[ShadowHull]>,
    transform: Affine3A,
    /// A ball round it.
    centre: Vec3,
    radius: f32,
}

#[derive(Default)]
pub(super) struct Casters {
    all: Vec<Caster>,
    cells: FxHashMap<IVec2, Vec<usize>>,
}

fn cell_of(place: Vec2) -> IVec2 {
    (place / CELL).floor().as_ivec2()
}

impl Casters {
    /// Returns its number.
    pub(super) fn add(&mut self, hulls: Arc<[ShadowHull]>, transform: Affine3A) -> usize {
        let (number, points) = (self.all.len(), hulls.iter().flat_map(|hull| &hull.points));
        let bounds = Bounds::around(points.map(|&point| transform.transform_point3(point)));
        if !hulls.is_empty() && bounds.size().length() < LARGEST {
            // The search takes steps of a cell, so each caster is listed half a cell beyond itself.
            let (low, high) =
                (cell_of(bounds.min.xz() - CELL / 2.0), cell_of(bounds.max.xz() + CELL / 2.0));
            for x in low.x..=high.x {
                (low.y..=high.y)
                    .for_each(|y| self.cells.entry(IVec2::new(x, y)).or_default().push(number));
            }
        }
        self.all.push(Caster {
            hulls,
            transform,
            centre: bounds.centre(),
            radius: bounds.size().length() / 2.0,
        });
        number
    }

    /// How much of the sun reaches a ball, from 0 to 1, past all but the caster `except`.
    pub(super) fn sunlight(
        &self,
        centre: Vec3,
        radius: f32,
        towards_sun: Vec3,
        except: Option<usize>,
    ) -> f32 {
        let across = towards_sun.cross(Vec3::Y).normalize_or(Vec3::X);
        let view = [across, across.cross(towards_sun), towards_sun];
        let way = towards_sun.xz().normalize_or_zero();
        let cells = (0..=(REACH / CELL) as u8)
            .map(|step| cell_of(centre.xz() + way * CELL * f32::from(step)));
        let near = cells
            .filter_map(|cell| self.cells.get(&cell))
            .flatten()
            .filter(|&&it| Some(it) != except);
        let is_in_the_way = |caster: &&Caster| {
            let offset = caster.centre - centre;
            let along = offset.dot(towards_sun);
            along > -caster.radius
                && offset.length_squared() - along * along < (caster.radius + radius).powi(2)
        };
        let casters = near.take(MOST_TRIED).map(|&number| &self.all[number]).filter(is_in_the_way);
        let casters = casters.take(MOST_IN_THE_WAY);
        let shades = casters.flat_map(|caster| {
            let seen = move |&point: &Vec3| {
                Vec3::from(
                    view.map(|axis| axis.dot(caster.transform.transform_point3(point) - centre)),
                )
            };
            caster
                .hulls
                .iter()
                .map(move |hull| hull.density * cover(hull.points.iter().map(seen), radius))
        });
        1.0 - shades.fold(0.0, f32::max)
    }
}

/// The share of a ball at the origin that a hull hides from a light along Z.
fn cover(points: impl Iterator<Item = Vec3>, radius: f32) -> f32 {
    let (mut spans, mut middle) = ([(f32::MAX, f32::MIN); 4], 0.0);
    for point in points {
        middle += point.z;
        for (span, axis) in spans.iter_mut().zip(AXES) {
            *span = (span.0.min(axis.dot(point.xy())), span.1.max(axis.dot(point.xy())));
        }
    }
    let share =
        |(low, high)| smooth_step(-radius, radius, high) - smooth_step(-radius, radius, low);
    if middle > 0.0 { spans.into_iter().map(share).fold(1.0, f32::min).max(0.0) } else { 0.0 }
}
