//! Turns a map's pit lane into a branch that the road has room for.

use chicane_data::json::number;
use glam::{DVec2, Vec2, Vec3Swizzles};
use serde_json::{Value, json};

use crate::road::Road;
use crate::site::outline::{simplified, subdivided};
use crate::track::Track;

/// In metres: the lane's width, the least between its middle and the road's edge, and the road that
/// it needs to leave or rejoin.
const WIDTH: f32 = 7.0;
const CLEAR: f32 = 7.5;
const TAPER: f32 = 55.0;
const SHORTEST: f32 = 170.0;

/// Ways to build it, the truest first: where the map has it, and then ever shorter beside the road.
pub(super) fn choices(track: &Track, lane: &[DVec2]) -> Vec<Value> {
    let (road, lane) = (track.road(), Vec::from_iter(lane.iter().map(|place| place.as_vec2())));
    let mut places: Vec<_> = subdivided(&lane, 10.0).take(400).collect();
    let distance = |place: &Vec2| road.locate_on_map(*place).distance;
    let ends = |places: &[Vec2]| [distance(&places[0]), distance(&places[places.len() - 1])];
    let [first, last] = ends(&places);
    if road.offset(first, last) < 0.0 {
        places.reverse();
    }
    let [from, to] = ends(&places);
    let span = road.offset(from, to);
    let laterals = places.iter().map(|&place| road.locate_on_map(place).lateral);
    let side = laterals.map(|it| it.clamp(-20.0, 20.0)).sum::<f32>().signum();
    let branch = |from: f32, span: f32, key: &str, value: Value| {
        let [from, to] = [from, from + span].map(|it| number(track.place_at(it).into(), 0));
        json!({ "kind": "pit", "from": from, "to": to, "width": number(WIDTH.into(), 0), key: value })
    };

    let mut choices = Vec::new();
    for taper in [TAPER, 1.8 * TAPER] {
        let is_between =
            |place: &&Vec2| (taper..span - taper).contains(&road.offset(from, distance(place)));
        let own: Vec<_> =
            places.iter().filter(is_between).map(|&it| cleared(road, it, side)).collect();
        let own: Vec<_> = subdivided(&simplified(&own, 1.0), 40.0).collect();
        // It keeps level with the road beside it, or it would miss the start line on a hill.
        let point = |place: &Vec2| {
            let height = road.frame_at(distance(place)).centre.y;
            let [x, z, y] = [place.x, place.y, height].map(|it| number(it.into(), 2));
            json!({ "x": x, "z": z, "y": y })
        };
        if own.len() > 1 {
            choices.push(branch(from, span, "points", own.iter().map(point).collect()));
        }
    }
    let name = if side > 0.0 { "right" } else { "left" };
    for share in [1.0, 0.8, 0.6, 0.45, 0.3] {
        // Of the lanes of that length, the one beside the straightest road.
        let length = (share * span).max(SHORTEST);
        let bend = |from: &f32| {
            (0..length as usize)
                .map(|it| road.frame_at(from + it as f32).curvature.powi(2))
                .sum::<f32>()
        };
        let starts = (0..=10).map(|step| from + (span - length) * step as f32 / 10.0);
        let start = starts.min_by(|a, b| bend(a).total_cmp(&bend(b))).unwrap_or(from);
        choices.push(branch(start, length, "side", name.into()));
    }
    choices
}

/// Our road may be wider than the real one, so the lane is moved out from under it.
fn cleared(road: &Road, place: Vec2, side: f32) -> Vec2 {
    let position = road.locate_on_map(place);
    let frame = road.frame_at(position.distance);
    place + frame.right.xz() * side * (frame.half_width + CLEAR - side * position.lateral).max(0.0)
}
