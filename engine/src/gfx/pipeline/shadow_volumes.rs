//! Shadow volumes: turns shadow hulls into the planes that bound their shadows.
//!
//! A convex hull's shadow is a prism: its outline as the light sees it, drawn out along the light.
//! Two more planes, above and below, keep it to the ground where its actor stands, and a third
//! from a wall or a bank that lies between it and the light.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};

use super::bins::Bins;
use super::cull::{Caster, DrawList, Group};
use super::view::{Extent, View};
use crate::gfx::bounds::length;
use crate::gfx::simd::Lanes;
use crate::gfx::{Bounds, ShadowHull};

const MOST_POINTS: usize = 32;
pub(super) const MOST_EIGHTS: usize = (MOST_POINTS + 3).div_ceil(8);
/// Shadows are cast as if the sine of the sun's height were at least this, or they would be endless.
const LOWEST_SUN: f32 = 0.2;
/// An edge is at least this many pixels soft, so that far shadows do not sparkle.
const SOFT_PIXELS: f32 = 3.0;

pub(super) struct Shadow {
    /// Of [`ShadowVolumes::planes`]. Each plane is 0 where the shadow begins and 1 where it is full.
    pub(super) planes: Range<usize>,
    /// If it falls on other groups: its own, and a plane through its hull that spares what is sunwards.
    pub(super) group: Option<(Group, Vec4)>,
    pub(super) density: f32,
    pub(super) contact: bool,
    pub(super) extent: Extent,
}

pub(super) struct ShadowVolumes {
    pub(super) shadows: Vec<Shadow>,
    /// Eight at a time, as [`View::plane_on_screen`] gives them. Spare lanes are full everywhere.
    pub(super) planes: Vec<[Lanes<f32>; 4]>,
    pub(super) bins: Bins<u32>,
    /// Only those that have a group.
    pub(super) group_bins: Bins<u32>,
    /// How much of each channel the sun's shadow takes, for each share of green that it does.
    pub(super) tint: Vec3,
}

impl Default for ShadowVolumes {
    fn default() -> Self {
        let (shadows, planes) = (Vec::with_capacity(1 << 13), Vec::with_capacity(1 << 14));
        Self {
            shadows,
            planes,
            bins: Bins::default(),
            group_bins: Bins::default(),
            tint: Vec3::ONE,
        }
    }
}

/// Level axes across and along the light, and the light's course for each metre of height.
#[derive(Clone, Copy)]
struct LightBasis {
    axes: [Vec3; 2],
    up: Vec3,
    run: f32,
}

impl LightBasis {
    fn new(towards_light: Vec3, up: Vec3) -> Self {
        let rise = towards_light.dot(up);
        let level = towards_light - up * rise;
        let along =
            if length(level) > 1e-3 { level.normalize() } else { up.any_orthonormal_vector() };
        Self { axes: [along.cross(up), along], up, run: length(level) / rise.max(LOWEST_SUN) }
    }

    /// Where the light through a point meets the level of the origin.
    fn flatten(&self, point: Vec3) -> Vec2 {
        Vec2::new(point.dot(self.axes[0]), point.dot(self.axes[1]) - self.run * point.dot(self.up))
    }

    fn lift(&self, flat: Vec2, height: f32) -> Vec3 {
        self.axes[0] * flat.x + self.axes[1] * (flat.y + self.run * height) + self.up * height
    }
}

impl ShadowVolumes {
    pub(super) fn fill(&mut self, list: &DrawList, view: &View) {
        self.shadows.clear();
        self.planes.clear();
        let lights = &list.lights;
        let sun = lights.directional.first();
        let sun = sun.filter(|sun| sun.colour.y > 0.0 && sun.towards.dot(lights.up) > 0.0);
        if let Some(sun) = sun {
            let (direct, sky) =
                (sun.colour * sun.towards.dot(lights.up), lights.environment.sky_light);
            let taken = 1.0 - (sky / (sky + direct)).powf(0.5);
            self.tint = (taken / taken.y.max(1e-6)).min(Vec3::splat(1.5));
        }
        if lights.up.is_normalized() {
            let from_sun = sun.map(|sun| LightBasis::new(sun.towards, lights.up));
            let from_above = LightBasis::new(lights.up, lights.up);
            for caster in &list.casters {
                let origin = Vec3::from(caster.to_view.translation);
                let reach = |basis: &LightBasis| {
                    let middle = origin + basis.lift(basis.flatten(caster.centre - origin), 0.0);
                    let band = caster.band.above.max(caster.band.below);
                    view.in_frustum(
                        middle,
                        (caster.radius + band) * (1.0 + basis.run * basis.run).sqrt(),
                    )
                };
                let (from_sun, from_above) =
                    (from_sun.filter(reach), Some(from_above).filter(reach));
                for hull in caster.hulls {
                    if let Some(basis) = if hull.contact { &from_above } else { &from_sun } {
                        self.add(hull, caster, basis, view);
                    }
                }
            }
        }
        self.bins.sort(view.tile_count());
        self.group_bins.sort(view.tile_count());
    }

    fn add(&mut self, hull: &ShadowHull, caster: &Caster, basis: &LightBasis, view: &View) {
        let origin = Vec3::from(caster.to_view.translation);
        let mut flat = [Vec2::ZERO; MOST_POINTS];
        let flat = &mut flat[..hull.points.len().min(MOST_POINTS)];
        let mut sunmost = f32::MIN;
        for (flat, &point) in flat.iter_mut().zip(&hull.points) {
            let point = caster.to_view.transform_vector3(point);
            (*flat, sunmost) = (basis.flatten(point), sunmost.max(point.dot(basis.axes[1])));
        }
        let softness =
            hull.softness.max(SOFT_PIXELS * view.divisor(length(origin)) / view.focal.y).max(1e-3);
        let (low, high) =
            flat.iter().fold((Vec2::MAX, Vec2::MIN), |all, &at| (all.0.min(at), all.1.max(at)));
        let (low, high) = (low - softness / 2.0, high + softness / 2.0);
        let (top, bottom) = (caster.band.above, -caster.band.below);
        let corners = std::array::from_fn(|n| {
            let flat = Vec2::new([low.x, high.x][n & 1], [low.y, high.y][n >> 1 & 1]);
            origin + basis.lift(flat, [bottom, top][n >> 2])
        });
        let Some(extent) = extent_of_box(view, corners) else { return };
        let mut outline = [Vec2::ZERO; 2 * MOST_POINTS];
        let outline = convex_outline(flat, &mut outline);
        if outline.len() < 4 {
            return;
        }
        let (start, mut count) = (self.planes.len(), 0);
        let on_screen = |normal: Vec3, offset: f32| {
            view.plane_on_screen(normal.extend(offset - normal.dot(origin)))
        };
        let mut add_plane = |normal: Vec3, offset: f32| {
            if count % 8 == 0 {
                self.planes.push([0.0, 0.0, 0.0, 1e20].map(|term| Lanes([term; 8])));
            }
            let terms = self.planes[start + count / 8].iter_mut();
            terms
                .zip(on_screen(normal, offset).to_array())
                .for_each(|(lanes, term)| lanes.0[count % 8] = term);
            count += 1;
        };
        for side in outline.windows(2).take(MOST_POINTS) {
            let along = side[1] - side[0];
            let inwards = along.perp() / (along.length_squared().sqrt() * softness);
            let normal =
                basis.axes[0] * inwards.x + (basis.axes[1] - basis.up * basis.run) * inwards.y;
            add_plane(normal, 0.5 - inwards.dot(side[0]));
        }
        if !hull.contact {
            add_plane(basis.axes[1] / -softness, sunmost / softness + 0.5);
        }
        let fade = 8.0 / (top - bottom).max(1e-3);
        add_plane(basis.up * -fade, top * fade);
        add_plane(basis.up * fade, -bottom * fade);
        let (planes, density) = (start..self.planes.len(), hull.density.min(1.0) * caster.strength);
        let group = caster.group.filter(|_| !hull.contact).map(|group| {
            let (away, middle) = middle_plane(hull, caster, basis.up + basis.axes[1] * basis.run);
            (group, on_screen(away / softness, -away.dot(middle) / softness))
        });
        for tile in view.tiles_under(extent) {
            self.bins.push(tile, self.shadows.len() as u32);
            if group.is_some() {
                self.group_bins.push(tile, self.shadows.len() as u32);
            }
        }
        self.shadows.push(Shadow { planes, group, density, contact: hull.contact, extent });
    }
}

/// The plane that parts a hull's lit side from its dark side, as it would an ellipsoid of that size:
/// its unit normal away from the light, and a point of it from the caster's origin.
fn middle_plane(hull: &ShadowHull, caster: &Caster, towards_light: Vec3) -> (Vec3, Vec3) {
    let bounds = Bounds::around(hull.points.iter().copied());
    let sides = Vec3::AXES.map(|axis| caster.to_view.transform_vector3(axis * bounds.size()));
    let pull =
        |side: &Vec3| *side * (side.dot(towards_light) / (side.length_squared().powi(2) + 1e-12));
    let towards: Vec3 = sides.iter().map(pull).sum();
    (-towards.normalize_or_zero(), caster.to_view.transform_vector3(bounds.centre()))
}

/// The pixels of what is ahead of the near plane. Bit `n` of a corner's index picks its end of axis `n`.
fn extent_of_box(view: &View, corners: [Vec3; 8]) -> Option<Extent> {
    let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
    let mut include = |point| {
        let pixel = view.project(point);
        (low, high) = (low.min(pixel), high.max(pixel));
    };
    for (index, &corner) in corners.iter().enumerate().filter(|(_, corner)| corner.z >= view.near) {
        include(corner);
        for behind in
            [1, 2, 4].map(|axis| corners[index ^ axis]).into_iter().filter(|at| at.z < view.near)
        {
            let share = (corner.z - view.near) / (corner.z - behind.z);
            include(corner.lerp(behind, share).with_z(view.near));
        }
    }
    view.extent(low, high)
}

/// Andrew's monotone chain: anticlockwise, and ending on its first point.
fn convex_outline<'a>(points: &mut [Vec2], outline: &'a mut [Vec2; 2 * MOST_POINTS]) -> &'a [Vec2] {
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let (mut count, mut floor) = (0, 2);
    for (step, &point) in points.iter().chain(points.iter().rev().skip(1)).enumerate() {
        if step == points.len() {
            floor = count + 1;
        }
        while count >= floor
            && (outline[count - 1] - outline[count - 2]).perp_dot(point - outline[count - 2])
                <= 1e-6
        {
            count -= 1;
        }
        outline[count] = point;
        count += 1;
    }
    &outline[..count]
}
