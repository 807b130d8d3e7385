//! Samples the measured heights into a track file's grids.

use std::collections::VecDeque;

use chicane_data::json::number;
use glam::DVec2;
use serde_json::{Value, json};

use super::Survey;
use super::profile::{bare_ground, is_coarse};
use crate::format::Structure;
use crate::import::line::Line;
use crate::road::grid::Grid;
use crate::road::profile::smoothstep;
use crate::site::Site;

/// Each grid's reach beyond the road and its least step, in metres, and the most steps on a side.
const GRIDS: [(f64, f64, f64); 2] = [(500.0, 15.0, 240.0), (2900.0, 60.0, 120.0)];
/// Where the road was found to be lower or higher than was measured, so is the land for this far.
const CORRECTED: f32 = 170.0;

/// A fine grid round the road, and a coarse one to the horizon. Their heights, like the line's, are
/// from `base`.
pub(in crate::import) fn grids(
    line: &Line,
    structures: &[Structure],
    (survey, site): (&Survey, &Site),
    base: f64,
) -> Value {
    let is_coarse = is_coarse(survey);
    let ground =
        |place| Some(bare_ground(survey, site, place, is_coarse)? - base).filter(|it| !it.is_nan());
    let open = (0..line.ring.count).step_by(12).filter(|&it| structures[it] == Structure::Ground);
    let errors =
        open.filter_map(|it| Some((line.places[it], line.heights[it] - ground(line.places[it])?)));
    let errors: Vec<_> = errors.collect();
    let near = Grid::new(CORRECTED, errors.iter().map(|it| it.0.as_vec2()).enumerate());
    let correction = |place: DVec2| {
        let (mut sum, mut weights, mut nearest) = (0.0, 1e-30, f64::MAX);
        for (there, error) in near.near(place.as_vec2(), CORRECTED).map(|index| errors[index]) {
            let distance = there.distance(place);
            let weight = (f64::from(CORRECTED) - distance).max(0.0) / (distance * distance + 400.0);
            (sum, weights, nearest) =
                (sum + weight * error, weights + weight, nearest.min(distance));
        }
        sum / weights * f64::from(smoothstep(CORRECTED, 30.0, nearest.min(1e6) as f32))
    };
    let [low, high] =
        [DVec2::min, DVec2::max].map(|most| line.places.iter().copied().fold(line.places[0], most));
    let grid = |(reach, least, most): (f64, f64, f64)| {
        let (corner, extent) = ((low - reach).floor(), high - low + 2.0 * reach);
        let step =
            (extent.max_element() / most).max(least).max(survey.cell_size() / 4.0).min(1e4).ceil();
        let [columns, rows] = ((extent / step).ceil() + 1.0).as_usizevec2().to_array();
        let place =
            |at: usize| corner + step * DVec2::new((at % columns) as f64, (at / columns) as f64);
        let heights = (0..columns * rows).map(place).map(|it| Some(ground(it)? + correction(it)));
        let places = i32::from(step < 50.0);
        let written =
            |row: &[f64]| row.iter().map(|it| number(it.clamp(-1e4, 1e4), places)).collect();
        let rows: Vec<Value> =
            without_holes(heights.collect(), columns).chunks(columns).map(written).collect();
        json!({ "x": number(corner.x, 0), "z": number(corner.y, 0), "step": number(step, 0), "rows": rows })
    };
    GRIDS.into_iter().map(grid).collect()
}

/// Fills each hole inwards from its edge, with the mean of the neighbours that are known by then.
fn without_holes(mut heights: Vec<Option<f64>>, columns: usize) -> Vec<f64> {
    let rows = heights.len() / columns;
    let neighbours = |at: usize| {
        let span = |middle: usize, count: usize| middle.saturating_sub(1)..(middle + 2).min(count);
        span(at / columns, rows)
            .flat_map(move |row| span(at % columns, columns).map(move |it| row * columns + it))
    };
    let mut queue: VecDeque<_> = (0..heights.len()).filter(|&at| heights[at].is_some()).collect();
    while let Some(known) = queue.pop_front() {
        for hole in neighbours(known) {
            if heights[hole].is_none() {
                let around: Vec<_> = neighbours(hole).filter_map(|at| heights[at]).collect();
                heights[hole] = Some(around.iter().sum::<f64>() / around.len() as f64);
                queue.push_back(hole);
            }
        }
    }
    heights.into_iter().map(|height| height.unwrap_or(0.0)).collect()
}
