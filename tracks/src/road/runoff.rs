//! Pulls the barriers in wherever they would cross a hairpin's middle or a neighbouring stretch.
//!
//! A point `t` metres out from centre `c` along the normal `n` belongs to this stretch while it
//! is nearer to this edge than to that of any other station `q`. With `d = q - c`, and `e` the
//! amount by which the other's half width is greater, that is `|d - t n| > t + e`, which gives
//! `t < (|d|² - e²) / 2 (n·d + e)`. For stations in the same bend this is the bend's radius.

use super::{Road, SHOULDER, Station, overpass};

/// The least run-off, so that the verge never has no width at all.
const SLIVER: f32 = 0.1;

pub(super) fn fit(road: &mut Road) {
    for side in 0..2 {
        let runoffs: Vec<_> = (0..road.ring.count).map(|i| runoff(road, i, side)).collect();
        for (station, runoff) in road.stations.iter_mut().zip(road.ring.taper(&runoffs, 0.3, 3)) {
            let roadside = &mut station.sides[side];
            roadside.limit = station.half_width + runoff;
            roadside.kerb = roadside.kerb.min(runoff - SLIVER / 2.0);
        }
    }
}

fn runoff(road: &Road, index: usize, side: usize) -> f32 {
    let here: &Station = &road.stations[index];
    let (outward, mut limit) = (here.outward(side), here.sides[side].limit);
    if here.stunt {
        return (limit - here.half_width).max(SLIVER);
    }
    // Only stations round the barrier's foot can be nearer to it than this one.
    let wanted = limit * 1.2 + 1.0;
    for (other_index, other) in road.near(here.plan() + outward * wanted, wanted + 12.0) {
        let is_separate = road.are_separate(index, other_index);
        if road.ring.apart(index, other_index) < 2
            || other.stunt && !is_separate
            || is_separate && overpass::may_overlap(here, other)
        {
            continue;
        }
        let to_other = other.plan() - here.plan();
        let wider = if is_separate { other.half_width - here.half_width } else { 0.0 };
        let towards = outward.dot(to_other) + wider;
        if towards > 1e-3 {
            let midway = (to_other.length_squared() - wider * wider) / (2.0 * towards);
            limit = limit.min(midway * 0.95 - SHOULDER - 0.2);
        }
    }
    (limit - here.half_width).max(SLIVER)
}
