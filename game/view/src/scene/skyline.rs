//! The shadows of the land.
//!
//! A grid is laid along the sunlight. Going down each of its rows, away from the sun, the height
//! of the shadow's top falls with the light's slope, and is raised by any land that stands above it.

use chicane_tracks::{PieceKind, Track};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::noise::{mix, smooth_step};

/// Cells along each side of the grid.
const SIDE: usize = 512;
/// The shadow begins and is full this far below its top, in cells' widths. The margin keeps land
/// that is only sampled roughly from shading itself.
const PENUMBRA: [f32; 2] = [0.08, 0.55];
const NO_LAND: f32 = -1e6;

pub(super) struct Skyline {
    pub(super) towards_sun: Vec3,
    /// Unit vectors on the map: away from the sun, and across.
    axes: [Vec2; 2],
    origin: Vec2,
    /// In metres.
    cell: f32,
    /// The height below which each cell is in shadow.
    tops: Vec<f32>,
}

impl Skyline {
    pub(super) fn new(track: &Track, towards_sun: Vec3) -> Self {
        let away = -towards_sun.xz().normalize_or(Vec2::X);
        let axes = [away, away.perp()];
        let land = || track.geometry().pieces.iter().filter(|it| it.kind == PieceKind::Terrain);
        let places = land()
            .flat_map(|piece| &piece.positions)
            .map(|at| Vec2::from(axes.map(|axis| axis.dot(at.xz()))));
        let (low, high) =
            places.fold((Vec2::MAX, Vec2::MIN), |all, at| (all.0.min(at), all.1.max(at)));
        let cell = ((high - low).max_element() / (SIDE - 1) as f32).max(1.0);
        let mut skyline =
            Self { towards_sun, axes, origin: low, cell, tops: vec![NO_LAND; SIDE * SIDE] };
        for piece in land() {
            for corners in &piece.indices {
                skyline.raise(corners.map(|index| piece.positions[index as usize]));
            }
        }
        let fall = cell * towards_sun.y / towards_sun.xz().length().max(1e-3);
        for row in skyline.tops.chunks_mut(SIDE) {
            // Where the road takes the land's place, there is only the shadow that passes over.
            let mut top = NO_LAND;
            for height in row {
                top = (top - fall).max(*height);
                *height = top;
            }
        }
        skyline
    }

    /// In cells.
    fn place(&self, point: Vec3) -> Vec2 {
        (Vec2::from(self.axes.map(|axis| axis.dot(point.xz()))) - self.origin) / self.cell
    }

    /// Gives each cell under a triangle its height.
    fn raise(&mut self, corners: [Vec3; 3]) {
        let [a, b, c] = corners.map(|corner| self.place(corner));
        let per_area = (b - a).perp_dot(c - a).recip();
        let [first, last] = [a.min(b).min(c) + 1.0, a.max(b).max(c)].map(|it| it.as_usizevec2());
        for row in first.y..=last.y.min(SIDE - 1) {
            for column in first.x..=last.x.min(SIDE - 1) {
                let from_a = Vec2::new(column as f32, row as f32) - a;
                let (to_b, to_c) =
                    (from_a.perp_dot(c - a) * per_area, (b - a).perp_dot(from_a) * per_area);
                if to_b >= 0.0 && to_c >= 0.0 && to_b + to_c <= 1.0 {
                    let [a, b, c] = corners.map(|corner| corner.y);
                    self.tops[row * SIDE + column] = a + (b - a) * to_b + (c - a) * to_c;
                }
            }
        }
    }

    /// How much of the sun the land leaves a point, from 0 to 1.
    pub(super) fn sunlight(&self, point: Vec3) -> f32 {
        // A cell towards the sun, so that only land that is in the way counts, and none behind.
        let probe =
            point + self.towards_sun * (self.cell / self.towards_sun.xz().length().max(1e-3));
        let place = self.place(probe).clamp(Vec2::ZERO, Vec2::splat(SIDE as f32 - 1.001));
        let (cell, within) = (place.as_usizevec2(), place - place.as_usizevec2().as_vec2());
        let top = |column: usize, row: usize| self.tops[(cell.y + row) * SIDE + cell.x + column];
        let [near, far] = [0, 1].map(|row| mix(top(0, row), top(1, row), within.x));
        smooth_step(PENUMBRA[1], PENUMBRA[0], (mix(near, far, within.y) - probe.y) / self.cell)
    }
}
