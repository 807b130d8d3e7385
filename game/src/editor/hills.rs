//! Keeps level road level. Where heights blend, one that is given or lost would otherwise tilt all
//! the road up to the next.

use chicane_data::json::{Edit, number};
use serde_json::Value;

use super::item::{Item, Kind};
use super::version::Version;

/// A hill on a level road reaches at least so many metres each way.
const REACH: f32 = 100.0;

/// The main road's other points, going on from one of them or, with a `way` of -1, back.
fn beyond(version: &Version, point: usize, way: isize) -> impl Iterator<Item = usize> {
    let count = version.list(Kind::Point).len() as isize;
    let is_loop = *version.get("road.loop") != false;
    (1..count)
        .map(move |step| point as isize + way * step)
        .filter(move |index| is_loop || (0..count).contains(index))
        .map(move |index| index.rem_euclid(count) as usize)
}

/// A point's own height.
fn given(points: &[Value], point: usize) -> Option<f64> {
    points.get(point)?["y"].as_f64()
}

/// The height of a point that has none of its own, if it is on level road.
fn level(version: &Version, point: usize) -> Option<f64> {
    let points = version.list(Kind::Point);
    if !version.blends_heights() || given(points, point).is_some() {
        return None;
    }
    match [-1, 1].map(|way| beyond(version, point, way).find_map(|it| given(points, it))) {
        [Some(before), Some(after)] => (before == after).then_some(before),
        [before, after] => before.or(after).or(Some(0.0)),
    }
}

fn hold(version: &Version, point: usize) -> Option<Edit> {
    Some(Edit::Set(Kind::Point.at(point).path("y"), number(level(version, point)?, 5)))
}

/// The edits that hold level road down on each side of the points that are lifted, so that they
/// make a hill.
pub(super) fn feet(version: &Version, lifted: &[Item]) -> Vec<Edit> {
    let (points, places) = (version.list(Kind::Point), version.places());
    let lifted: Vec<_> = lifted.iter().filter_map(|item| item.point()).collect();
    let foot = |(top, way): (Option<&usize>, isize)| {
        let top = *top?;
        let summit = *places.get(top)?;
        let free = || beyond(version, top, way).filter(|it| lifted.binary_search(it).is_err());
        let ends_hill =
            |&it: &usize| given(points, it).is_some() || places[it].distance(summit) >= REACH;
        hold(version, free().find(ends_hill).or_else(|| free().last())?)
    };
    [(lifted.first(), -1), (lifted.last(), 1)].into_iter().filter_map(foot).collect()
}

/// The edits that give the height of a hill's deleted foot to the next point on the level. `gone`
/// is in order.
pub(super) fn feet_handed_on(version: &Version, gone: &[usize]) -> Vec<Edit> {
    let points = version.list(Kind::Point);
    let stays = |point: &usize| gone.binary_search(point).is_err();
    let heir = |(point, way): (usize, isize)| {
        let height = given(points, point)?;
        let heir = beyond(version, point, way).find(stays)?;
        // With no hill left, there is nothing to hold down.
        let is_other = |it: usize| given(points, it).is_some_and(|other| other != height);
        let is_needed = || (0..points.len()).filter(stays).any(is_other);
        hold(version, heir).filter(|_| is_needed())
    };
    // In a run of deleted points, only the outermost height reaches those that stay.
    let ends = gone.iter().rev().flat_map(|&point| [(point, 1), (point, -1)]);
    let is_last_given = |&(point, way): &(usize, isize)| {
        given(points, point).is_some()
            && beyond(version, point, way)
                .take_while(|it| !stays(it))
                .all(|it| given(points, it).is_none())
    };
    ends.filter(is_last_given).filter_map(heir).collect()
}
