//! Gives a road the measured heights, less what is not the road: roofs, hills over tunnels,
//! valleys under bridges, and the town behind a quay.

use chicane_data::Finding;
use glam::DVec2;

use super::{Survey, tiles_for};
use crate::format::Structure;
use crate::import::line::Line;
use crate::import::smooth::filled;
use crate::site::Site;

/// Cells wider than this, in metres, are from a satellite, which measures roofs with the ground.
const COARSE: f64 = 8.0;
/// The usual height of a town's roofs, in metres.
const ROOFS: f64 = 16.0;
/// In metres: a town's road this near to the sea is a quay, unless it is measured so high that it
/// must be on a cliff.
const QUAYSIDE: f32 = 24.0;
const CLIFF: f64 = 26.0;
/// In metres: a quay above the sea, and a bridge above it.
const QUAY: f64 = 2.6;
/// The steepest that a road climbs away from a quay.
const FROM_QUAY: f32 = 0.09;

/// The ground under any roofs.
pub(super) fn bare_ground(
    survey: &Survey,
    site: &Site,
    place: DVec2,
    is_coarse: bool,
) -> Option<f64> {
    let roofs = if is_coarse { ROOFS * f64::from(site.built_share(place.as_vec2())) } else { 0.0 };
    Some(survey.height(place)? - roofs * survey.scale)
}

pub(super) fn is_coarse(survey: &Survey) -> bool {
    survey.cell_size() > COARSE * survey.scale
}

/// The heights are above the sea. `structures` has one for each sample.
pub(in crate::import) fn drape(
    line: &mut Line,
    structures: &[Structure],
    (survey, site): (&Survey, &Site),
    notes: &mut Vec<String>,
) -> Result<(), Finding> {
    let (is_coarse, mut measured) = (is_coarse(survey), Vec::new());
    for &place in &line.places {
        let height = bare_ground(survey, site, place, is_coarse).ok_or_else(|| {
            let degrees = survey.plane.degrees(place);
            let message = format!("the heights miss the road at {:.4},{:.4}", degrees.y, degrees.x);
            Finding::error("", message).help(format!("add {} with --elevation", tiles_for(degrees)))
        })?;
        measured.push(Some(height).filter(|it| !it.is_nan()));
    }
    let holes = measured.iter().filter(|it| it.is_none()).count();
    if holes == measured.len() {
        let help =
            format!("try {}, from another source", tiles_for(survey.plane.degrees(DVec2::ZERO)));
        return Err(
            Finding::error("", "the heights have a hole where all of the road is").help(help)
        );
    } else if holes > 0 {
        notes.push(format!("filled holes in the heights along {holes} m of road"));
    }
    let is_open = |index: usize| structures[index] == Structure::Ground;
    let shores: Vec<_> = line.places.iter().map(|it| site.coast.nearest(it.as_vec2())).collect();
    let is_quay = |index: usize| {
        is_coarse
            && is_open(index)
            && shores[index].is_some_and(|shore| shore.inland < QUAYSIDE && !shore.is_past_end)
            && measured[index].is_none_or(|height| height < CLIFF)
    };
    let quays: Vec<_> =
        (0..measured.len()).map(|it| if is_quay(it) { QUAY as f32 } else { 1e5 }).collect();
    let ceilings = line.ring.taper(&quays, FROM_QUAY, 0);
    let lowest = if site.coast.lines.is_empty() { f64::MIN } else { QUAY };
    let has_open = (0..measured.len()).any(|it| is_open(it) && measured[it].is_some());
    let kept = (0..measured.len()).map(|index| {
        let height = measured[index].filter(|_| is_open(index) || !has_open)?;
        // Beside the sea, a height below it is its bed.
        let floor =
            if shores[index].is_some_and(|it| it.inland < 500.0) { lowest } else { f64::MIN };
        Some(height.min(ceilings[index].into()).max(floor))
    });
    let kept: Vec<_> = kept.collect();
    // A lap's gaps may run across its start, so it is filled with a lap before and after it.
    let heights = match line.ring.is_loop {
        true => filled(&kept.repeat(3))[kept.len()..2 * kept.len()].to_vec(),
        false => filled(&kept),
    };
    // What is smaller than a cell was never measured.
    let radius = ((0.4 * survey.cell_size()) as usize).clamp(4, 60).min(line.ring.count / 8);
    line.heights = line.blur(&heights, radius);
    Ok(())
}
