//! Windows, lamps, vents and arches, cut into a solid's facets.

use std::f32::consts::PI;

use chicane_physics::WheelPlace;
use glam::{Vec2, Vec3, vec2};

use super::coats::Coat;
use super::design::{Arches, Cut, Fit, Line, Outline, View};
use super::facet::{self, Facet, Region, TOUCHING};

/// What is sunk or raised by less than this is left flat at each level of detail, in metres.
const LEAST_DEPTH: [f32; 4] = [0.0, 0.045, 0.12, 0.3];
/// In metres.
const LINE_WIDTH: f32 = 0.011;
const LINE_LAYER: u8 = 2;

pub(super) fn cut(facets: &mut Vec<Facet>, cut: &Cut, level: usize) {
    let ([across, up, out], outline) = (cut.from.axes(), cut.at.corners(level));
    let along = |place: f32| place * out.element_sum();
    let region = Region::through(&outline, [across, up]).beyond(out, along(cut.beyond));
    let (middle, is_flat) =
        (facet::middle_of(&outline), cut.to.is_none() && cut.depth.abs() <= LEAST_DEPTH[level]);
    let moved = |point: Vec3| {
        let inwards = (middle - vec2(point.dot(across), point.dot(up))) * cut.taper;
        let depth = cut.to.map_or(cut.depth, |floor| point.dot(out) - along(floor));
        point + across * inwards.x + up * inwards.y - out * depth
    };
    let is_rim = |&(from, to): &(Vec3, Vec3)| {
        let touches =
            |plane: glam::Vec4, point: Vec3| plane.dot(point.extend(1.0)).abs() < 2.0 * TOUCHING;
        region.0.iter().any(|&plane| touches(plane, from) && touches(plane, to))
    };
    for whole in std::mem::take(facets) {
        let Some(mut floor) = region.inside(&whole).filter(|_| whole.faces(out, cut.facing)) else {
            facets.push(whole);
            continue;
        };
        facets.extend(region.outside(whole));
        floor.coat = cut.coat;
        if !is_flat {
            let wall = |(from, to): (Vec3, Vec3)| {
                Facet::flat(&[from, to, moved(to), moved(from)], cut.walls.unwrap_or(cut.coat))
            };
            facets.extend(floor.edges().filter(is_rim).filter_map(wall));
            for corner in &mut floor.corners {
                corner.position = moved(corner.position);
                corner.normal = cut.to.map_or(corner.normal, |_| out);
            }
        }
        facets.extend(Some(floor).filter(Facet::has_area));
    }
}

/// Makes room for a right wheel.
pub(super) fn arch(
    facets: &mut Vec<Facet>,
    arches: &Arches,
    wheel: WheelPlace,
    fit: &Fit,
    level: usize,
) {
    let (scale, steps) = (vec2(fit.scale.z, fit.scale.y), [10_u8, 6, 4, 3][level]);
    let hub = vec2(fit.axle.copysign(wheel.centre.z), wheel.centre.y / scale.y);
    let outline = |radius: f32| {
        // The straight sides of a coarse arch must still clear the tyre.
        let radius = radius / (PI / 2.0 / f32::from(steps)).cos().sqrt();
        let turns = (0..=steps).map(|step| PI * f32::from(step) / f32::from(steps));
        let over = turns.map(|turn| hub + Vec2::from_angle(turn) * radius / scale);
        let feet = [-1.0, 1.0].map(|way| vec2(hub.x + way * radius / scale.x, 0.0));
        Outline::Corners(over.chain(feet).map(Vec2::into).collect())
    };
    let (radius, [width, stands]) = (wheel.radius + arches.gap, arches.lip);
    let inner = ((wheel.centre.x - wheel.width / 2.0 - 0.08) / fit.scale.x).max(0.1);
    let lip = Cut {
        from: View::Side,
        at: outline(radius + width),
        coat: arches.coat,
        depth: -stands,
        to: None,
        taper: 0.03,
        walls: None,
        beyond: inner,
        facing: 0.45,
        lod: level,
    };
    if level == 0 || level == 1 && arches.coat != Coat::Paint {
        cut(facets, &lip, level);
    }
    let well = Cut { at: outline(radius), coat: Coat::Black, to: Some(inner), taper: 0.0, ..lip };
    cut(facets, &Cut { facing: -2.0, ..well }, level);
}

/// Thin dark facets that lie on the paint.
pub(super) fn shut_line(facets: &[Facet], line: &Line) -> Vec<Facet> {
    let [across, up, out] = line.from.axes();
    let painted = || facets.iter().filter(|it| it.coat == Coat::Paint && it.faces(out, 0.45));
    let length = |ends: &[[f32; 2]]| {
        let outline = facet::stroke(ends[0].into(), ends[1].into(), LINE_WIDTH);
        let region = Region::through(&outline, [across, up]).beyond(out, 0.0);
        painted().filter_map(move |facet| region.inside(facet))
    };
    let dark = |facet| Facet { coat: Coat::Shut, layer: LINE_LAYER, ..facet };
    line.through.windows(2).flat_map(length).map(dark).collect()
}
