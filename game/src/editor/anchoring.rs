//! Keeps whatever is placed along the road where it is, while the road's points change.

use std::collections::BTreeMap;

use chicane_data::json::{Edit, number};
use chicane_tracks::Track;
use serde_json::Value;

use super::item::Kind;
use super::version::Version;

/// Gives the index that a point has after an edit, unless the edit deletes it.
pub(super) type Renumbering<'r> = &'r dyn Fn(usize) -> Option<usize>;

/// The road as places measure it: in metres from its first point.
struct Ruler {
    points: Vec<f32>,
    /// Of a loop.
    lap: Option<f32>,
}

impl Ruler {
    fn of(track: &Track) -> Self {
        let lap = lap_of(track);
        let metres = track.points().iter().skip(1).map(|point| track.place_at(point.distance));
        let metres = metres.map(|metres| lap.map_or(metres, |lap| metres.rem_euclid(lap)));
        Self { points: [0.0].into_iter().chain(metres).collect(), lap }
    }

    /// Along straight lines between the points, if they make no road.
    fn of_version(version: &Version) -> Self {
        if let Some(track) = &version.track {
            return Self::of(track);
        }
        let (places, mut points) = (version.places(), vec![0.0]);
        for (index, pair) in places.windows(2).enumerate() {
            points.push(points[index] + pair[0].distance(pair[1]));
        }
        Self { points, lap: None }
    }
}

/// The metres of place in one lap of a loop.
pub(super) fn lap_of(track: &Track) -> Option<f32> {
    let road = track.road();
    let last_metre = road.wrap(track.points().first()?.distance - 1.0);
    let metres = road.is_loop().then(|| track.place_at(last_metre))?;
    Some(metres + 1.0)
}

/// A place that goes by a point's name.
struct Reference {
    path: String,
    point: usize,
    /// What follows the name, such as `+40`.
    offset: String,
}

fn references(version: &Version) -> Vec<Reference> {
    let points = version.list(Kind::Point).iter().enumerate();
    let names: BTreeMap<_, _> =
        points.filter_map(|(index, point)| Some((point["name"].as_str()?.trim(), index))).collect();
    let reference = |path: String| {
        let text = version.get(&path).as_str()?.trim();
        let end = if names.contains_key(text) { text.len() } else { text.rfind(['+', '-'])? };
        let (point, offset) = (*names.get(text[..end].trim_end())?, text[end..].to_owned());
        Some(Reference { path, point, offset })
    };
    version.place_paths().filter_map(reference).collect()
}

/// Rewrites in metres every place that goes by the name of a point that is losing it.
pub(super) fn unname(version: &Version, loses_name: impl Fn(usize) -> bool) -> Vec<Edit> {
    let ruler = Ruler::of_version(version);
    let in_metres = |Reference { path, point, offset }| {
        let metres = ruler.points.get(point)? + offset.replace(' ', "").parse().unwrap_or(0.0);
        let metres = ruler.lap.map_or(metres, |lap| metres % lap);
        Some(Edit::Set(path, number(metres.into(), 0)))
    };
    let lost = references(version).into_iter().rev().filter(|it| loses_name(it.point));
    lost.filter_map(in_metres).collect()
}

/// Rewrites every place that goes by a point's name, for its new one.
pub(super) fn rename(version: &Version, point: usize, name: &str) -> Vec<Edit> {
    let own = references(version).into_iter().rev().filter(|it| it.point == point);
    own.map(|it| Edit::Set(it.path, format!("{name}{}", it.offset).into())).collect()
}

/// The edits that keep each place in metres at its share of the way between the points round it.
/// `new` is `old` with other points, and with its places as they were.
pub(super) fn follow(old: &Version, new: &Version, renumber: Renumbering) -> Vec<Edit> {
    let (Some(before), Some(after)) = (&old.track, &new.track) else { return Vec::new() };
    let (before, after) = (Ruler::of(before), Ruler::of(after));
    let pair = |(index, &metres)| Some([metres, *after.points.get(renumber(index)?)?]);
    let mut pairs: Vec<[f32; 2]> = before.points.iter().enumerate().filter_map(pair).collect();
    if let (Some(old_lap), Some(new_lap)) = (before.lap, after.lap) {
        let lap = |laps: f32| {
            pairs.iter().map(move |[old, new]| [old + laps * old_lap, new + laps * new_lap])
        };
        pairs = [-2.0, -1.0, 0.0, 1.0].into_iter().flat_map(lap).collect();
    }
    let moved = |path: String| {
        let metres = new.get(&path).as_f64()?;
        let shift = f64::from(shift_at(&pairs, metres as f32)?.round());
        let within = |lap: f32| (metres + shift) % f64::from(lap + 1.0).floor();
        let written: Value = number(after.lap.map_or(metres + shift, within), 2);
        (shift != 0.0).then_some(Edit::Set(path, written))
    };
    let mut edits: Vec<_> = new.place_paths().filter_map(moved).collect();
    edits.reverse();
    edits
}

/// How far a place moves, from the old and the new place of each point.
fn shift_at(pairs: &[[f32; 2]], metres: f32) -> Option<f32> {
    let next = pairs.partition_point(|[old, _]| *old <= metres);
    let [from, to] = [pairs.get(next.saturating_sub(1))?, pairs.get(next).or(pairs.last())?];
    let share = if to[0] > from[0] { (metres - from[0]) / (to[0] - from[0]) } else { 0.0 };
    Some((from[1] - from[0]) * (1.0 - share) + (to[1] - to[0]) * share)
}
