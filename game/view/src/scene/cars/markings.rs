//! A livery's pattern and number, as facets that lie on the bodywork.

use chicane_physics::Pattern;
use glam::{Vec2, Vec3, vec3};

use super::coats::{Coat, TOP_LAYER};
use super::design::{Design, NumberPlace, Outline, View};
use super::digits;
use super::facet::{Facet, Region};

/// Of a chequer, in metres.
const SQUARE: f32 = 0.21;

/// For the right half of a body.
pub(super) fn pattern(half: &[Facet], pattern: Pattern, design: &Design) -> Vec<Facet> {
    let painted = || half.iter().filter(|it| it.coat == Coat::Paint && it.faces(Vec3::Y, -0.9));
    let within = |region: Region| painted().filter_map(move |facet| region.inside(facet));
    let marked = |facet| Facet { coat: Coat::Markings, layer: 1, ..facet };
    regions(pattern, design).into_iter().flat_map(within).map(marked).collect()
}

fn regions(pattern: Pattern, design: &Design) -> Vec<Region> {
    let ([width, _, length], [low, high]) = (design.size, design.flank);
    let all = Region::default;
    // An open-wheeler's stripes must fit its narrow nose.
    let spread = if design.wheels.open { 0.055 * width } else { 0.135 * width };
    let side = || all().beyond(Vec3::X, 0.2 * width);
    let flank =
        |shares: [f32; 2]| side().between(Vec3::Y, shares.map(|it| low + it * (high - low)));
    match pattern {
        Pattern::Stripes => vec![all().between(Vec3::X, [0.22 * spread, spread])],
        Pattern::Roof => vec![all().beyond(Vec3::Y, design.roof), flank([0.78, 0.92])],
        Pattern::Band => vec![all().between(Vec3::X, [-1.0, 1.1 * spread]), flank([0.0, 0.26])],
        Pattern::Ends => vec![
            all().beyond(vec3(0.25, -0.5, -1.0), 0.33 * length - 0.5 * high),
            all().beyond(vec3(0.0, 0.5, 1.0), 0.37 * length + 0.5 * high),
        ],
        Pattern::Slashes => {
            let bar = |[from, to]: [f32; 2]| {
                all().between(vec3(0.25, -0.7, 1.0), [from, to].map(|it| it * length - 0.5 * high))
            };
            [[0.08, 0.1], [0.125, 0.165], [0.19, 0.3]].map(bar).into()
        }
        Pattern::Wedge => {
            let slope = (high - low) / (0.62 * length);
            vec![side().beyond(vec3(0.0, -1.0, slope), -low - slope * 0.36 * length)]
        }
        Pattern::Chequers => {
            let side = SQUARE * (length / 4.2).min(1.0);
            let span = |cell: i8| [cell, cell + 1].map(|it| f32::from(it) * side);
            let cells = (0..4).flat_map(|row| (-12..16).map(move |round| (row, round)));
            // Height less width grows all the way up the side and in over the top.
            let square = |(row, round): (i8, i8)| {
                all()
                    .between(Vec3::Z, span(row).map(|z| z + 0.13 * length))
                    .between(vec3(-1.0, 1.0, 0.0), span(round))
            };
            cells.filter(|(row, round)| (row + round) % 2 == 0).map(square).collect()
        }
        _ => Vec::new(),
    }
}

/// For a whole body. From afar, a plate has no digits.
pub(super) fn numbers(body: &[Facet], number: u8, design: &Design, level: usize) -> Vec<Facet> {
    let mut facets = Vec::new();
    for &NumberPlace { from, at, height } in &design.numbers {
        // Its right and its top as it is read.
        let (at, [right, up]) = match from {
            View::Side => (Vec3::from(at), [Vec3::NEG_Z, Vec3::Y]),
            View::Top if at[2] < 0.0 => (at.into(), [Vec3::NEG_X, Vec3::Z]),
            View::Top => (at.into(), [Vec3::X, Vec3::NEG_Z]),
            View::Front => (at.into(), [Vec3::NEG_X, Vec3::Y]),
            View::Rear => (at.into(), [Vec3::X, Vec3::Y]),
        };
        let other_side = (from == View::Side).then(|| (at.with_x(-at.x), [-right, up]));
        for (at, axes) in [(at, [right, up])].into_iter().chain(other_side) {
            let (out, middle) = (axes[0].cross(axes[1]), Vec2::from(axes.map(|it| it.dot(at))));
            let region = |outline: &[Vec2]| {
                let outline: Vec<_> = outline.iter().map(|it| middle + *it * height).collect();
                Region::through(&outline, axes).between(out, [-0.2, 0.2].map(|it| it + at.dot(out)))
            };
            let outline = |grown: f32| {
                let corners = Outline::Rounded([-0.6, -0.5, 0.6, 0.5, 0.13]).corners(level);
                region(&corners.into_iter().map(|it| it * grown).collect::<Vec<_>>())
            };
            let (border, plate) = (outline(1.1), outline(1.0));
            let under = body.iter().filter(|it| it.layer == 0 && it.faces(out, 0.4));
            let border: Vec<_> = under.filter_map(|facet| border.inside(facet)).collect();
            let plate: Vec<_> = border.iter().filter_map(|facet| plate.inside(facet)).collect();
            // It tells the plate from white markings.
            let dark = |facet| Facet { coat: Coat::Black, layer: TOP_LAYER - 2, ..facet };
            facets.extend(border.into_iter().filter(|_| level == 0).map(dark));
            for stroke in digits::strokes(number.into()).filter(|_| level < 2) {
                let stroke = region(&stroke.map(|it| it * 0.68));
                let inked = |facet| Facet { coat: Coat::Black, layer: TOP_LAYER, ..facet };
                facets.extend(plate.iter().filter_map(|it| stroke.inside(it)).map(inked));
            }
            let white = |facet| Facet { coat: Coat::White, layer: TOP_LAYER - 1, ..facet };
            facets.extend(plate.into_iter().map(white));
        }
    }
    facets
}
