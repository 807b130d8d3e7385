//! The facets of lofts, prisms and tubes.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};

use super::coats::Coat;
use super::design::{Solid, View};
use super::facet::{self, Facet, TOUCHING};
use crate::scene::noise::mix;

/// How far a loft may stray from its stations at each level of detail, in metres.
const STRAYS: [f32; 4] = [0.0, 0.012, 0.04, 0.1];
/// A quad that is more twisted than this, in metres, is two triangles.
const FLAT: f32 = 0.0003;

pub(super) fn facets(solid: &Solid, coat: Coat, level: usize) -> Vec<Facet> {
    let (mut facets, mirror) = match solid {
        Solid::Loft { section, stations, x } => {
            (loft(section, stations, x.unwrap_or(0.0), coat, level), *x)
        }
        Solid::Prism { from, at, span, taper } => {
            (prism(*from, &at.corners(level), *span, *taper, coat), None)
        }
        Solid::Tubes { radius, paths } => {
            let bars = paths.iter().flat_map(|path| path.windows(2));
            return bars.flat_map(|it| tube([it[0], it[1]], *radius, coat, level)).collect();
        }
    };
    facet::smooth(&mut facets, mirror.unwrap_or(0.0));
    let images = mirror.iter().flat_map(|&x| facets.iter().map(move |it| it.mirrored(x)));
    let images: Vec<_> = images.collect();
    facets.extend(images);
    facets
}

fn loft(
    section: &[[f32; 2]],
    stations: &[[f32; 7]],
    x: f32,
    coat: Coat,
    level: usize,
) -> Vec<Facet> {
    let ring = |&[z, low, high, bottom, shoulder, top, bow]: &[f32; 7], width: f32| {
        let point = |&[across, up]: &[f32; 2]| {
            let y = if up < 1.0 { mix(bottom, shoulder, up) } else { mix(shoulder, top, up - 1.0) };
            let across = across * width;
            vec3(x + across * mix(low, high, up.min(1.0)), y, z + bow * across * across)
        };
        section.iter().map(point).collect::<Vec<_>>()
    };
    // A section that starts in the middle is closed, and so are its ends.
    let caps: &[f32] = if section[0][0] == 0.0 { &[0.0, 0.55] } else { &[] };
    let (first, last) = (&stations[0], &stations[stations.len() - 1]);
    let rings = (caps.iter().map(|&width| ring(first, width)))
        .chain(stations.iter().map(|station| ring(station, 1.0)))
        .chain(caps.iter().rev().map(|&width| ring(last, width)));
    let rings = thinned(rings.collect(), STRAYS[level]);
    skin(&transposed(&thinned(transposed(&rings), STRAYS[level])), coat)
}

fn transposed(rows: &[Vec<Vec3>]) -> Vec<Vec<Vec3>> {
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
}

/// Without the rows that lie within `stray` of the skin between those that are kept.
fn thinned(rows: Vec<Vec<Vec3>>, stray: f32) -> Vec<Vec<Vec3>> {
    let off_line = |point: Vec3, from: Vec3, to: Vec3| {
        let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-9);
        point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
    };
    let error = |from: usize, to: usize| {
        let points = rows[from + 1..to].iter().flat_map(|row| row.iter().enumerate());
        points.map(|(at, &it)| off_line(it, rows[from][at], rows[to][at])).fold(0.0, f32::max)
    };
    let mut kept: Vec<usize> = (0..rows.len()).collect();
    loop {
        let errors = kept.windows(3).map(|three| error(three[0], three[2])).enumerate();
        match errors.min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((before, error)) if error < stray => kept.remove(before + 1),
            _ => return kept.into_iter().map(|row| rows[row].clone()).collect(),
        };
    }
}

/// Joins each ring to the next.
fn skin(rings: &[Vec<Vec3>], coat: Coat) -> Vec<Facet> {
    let mut facets = Vec::new();
    for pair in rings.windows(2) {
        for (near, far) in pair[0].windows(2).zip(pair[1].windows(2)) {
            let quad = [near[0], near[1], far[1], far[0]];
            let Some(whole) = Facet::flat(&quad, coat) else { continue };
            let normal = whole.corners[0].normal;
            if (quad[1] - quad[0]).dot(normal).abs() < FLAT {
                facets.push(whole);
                continue;
            }
            // Both halves shade as the whole does, so that no diagonal shows.
            for mut half in [0, 2].into_iter().filter_map(|first| {
                Facet::flat(&[quad[first], quad[first + 1], quad[(first + 2) % 4]], coat)
            }) {
                half.corners.iter_mut().for_each(|corner| corner.normal = normal);
                facets.push(half);
            }
        }
    }
    facets
}

fn prism(from: View, outline: &[Vec2], span: [f32; 2], taper: f32, coat: Coat) -> Vec<Facet> {
    let ([across, up, out], middle) = (from.axes(), facet::middle_of(outline));
    let ends = [(span[0], 0.0), (span[1], taper)].map(|(along, shrink)| {
        let point = |it: Vec2| across * it.x + up * it.y + out.abs() * along;
        outline.iter().map(|it| point(it.lerp(middle, shrink))).collect::<Vec<_>>()
    });
    let centre = ends.iter().flatten().sum::<Vec3>() / (2 * outline.len()) as f32;
    let sides = (0..outline.len()).filter_map(|here| {
        let next = (here + 1) % outline.len();
        Facet::flat(&[ends[0][here], ends[0][next], ends[1][next], ends[1][here]], coat)
    });
    let outwards = |facet: Facet| {
        if facet.faces(facet.middle() - centre, 0.0) { facet } else { facet.reversed() }
    };
    let is_hidden = |facet: &Facet| facet.points().all(|point| point.x.abs() < TOUCHING);
    let all = sides.chain(ends.iter().filter_map(|end| Facet::flat(end, coat)));
    all.filter(|facet| !is_hidden(facet)).map(outwards).collect()
}

fn tube(ends: [[f32; 3]; 2], radius: f32, coat: Coat, level: usize) -> Vec<Facet> {
    let [from, to] = ends.map(Vec3::from);
    let way = (to - from).normalize_or(Vec3::Y);
    let (across, _) = way.any_orthonormal_pair();
    let sides: u8 = [5, 4, 3, 3][level];
    let normal = |side: u8| {
        let (sine, cosine) = (TAU * f32::from(side) / f32::from(sides)).sin_cos();
        across * cosine + way.cross(across) * sine
    };
    // Each runs on a little, which fills the corner at a bend.
    let (from, to) = (from - way * radius / 2.0, to + way * radius / 2.0);
    let side = |side: u8| {
        let corners = [(from, side), (from, side + 1), (to, side + 1), (to, side)];
        let mut facet = Facet::flat(&corners.map(|(end, it)| end + normal(it) * radius), coat)?;
        facet.corners.iter_mut().zip(corners).for_each(|(own, it)| own.normal = normal(it.1));
        Some(facet)
    };
    (0..sides).filter_map(side).collect()
}
