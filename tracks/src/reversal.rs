//! Rewrites a track's file so that it is raced the other way round. Everything stays where it stood.

use chicane_data::json::number;
use serde_json::{Map, Value};

use crate::Track;

type Object = Map<String, Value>;

/// Props that only make sense from one direction. The theme puts up others.
const SIGNS: [&str; 5] = ["board_50", "board_100", "board_150", "chevron_left", "chevron_right"];

pub(crate) fn reverse(track: &Track, file: &mut Value) {
    let (road, is_loop) = (track.road(), track.road().is_loop());
    let written = |distance: f32| f64::from(track.place_at(distance));
    // A loop keeps its first point, and a stage begins at its last.
    let end = track.points().last().filter(|_| !is_loop).map_or(0.0, |it| written(it.distance));
    // A stage runs on farther past its last point than it leads in to its first.
    let least = if is_loop { f64::MIN } else { written(0.0) };
    let turned = |distance: f32| number((end - written(distance)).max(least), 2);
    let distance = |place: &Value| track.distance_of_place(place);
    let turn_place =
        |place: &mut Value| distance(place).into_iter().for_each(|it| *place = turned(it));
    let turn = |object: &mut Object, places: &[&str]| {
        places.iter().for_each(|&key| object.get_mut(key).into_iter().for_each(turn_place));
        if let [first, last] = places
            && object.get(*last).is_some_and(|it| !it.is_null())
        {
            swap(object, first, last);
        }
        mirror(object);
    };

    for jump in objects(file, "jumps") {
        // The far side of a gap becomes the lip.
        let gap = jump.get("gap").and_then(Value::as_f64).unwrap_or(0.0) as f32;
        let lip = jump.get("at").and_then(distance).map(|at| turned(road.wrap(at + gap)));
        jump.extend(lip.map(|lip| ("at".into(), lip)));
    }
    objects(file, "stretches").for_each(|stretch| turn(stretch, &["from", "to"]));
    for stunt in objects(file, "stunts") {
        // Its place is in the middle of the road that it adds, and its bank is always into the bend.
        let (side, bank) = (stunt.shift_remove("side"), stunt.shift_remove("bank"));
        turn(stunt, &["at"]);
        stunt.extend(
            [("side", side), ("bank", bank)]
                .into_iter()
                .filter_map(|it| Some((it.0.into(), it.1?))),
        );
    }
    for branch in objects(file, "branches") {
        branch.entry("side").or_insert("right".into());
        turn(branch, &["from", "to"]);
        branch.get_mut("points").into_iter().for_each(|points| reverse_points(points, false));
        if branch.get("points").is_some() {
            branch.shift_remove("side");
        }
    }
    if let Some(props) = file.get_mut("props").and_then(Value::as_array_mut) {
        props.retain(|prop| !prop["kind"].as_str().is_some_and(|kind| SIGNS.contains(&kind)));
    }
    for list in ["props", "lamps"] {
        for thing in objects(file, list).filter(|it| it.get("at").is_some_and(|at| !at.is_null())) {
            if thing.entry("side").or_insert("right".into()) == "centre" {
                negate(thing, "offset");
            }
            turn(thing, &["at", "to"]);
        }
    }
    for pad in objects(file, "boost_pads") {
        negate(pad, "offset");
        turn(pad, &["at"]);
    }
    if let Some(pit) = file.get_mut("pit").and_then(Value::as_object_mut) {
        pit.entry("side").or_insert("right".into());
        turn(pit, &["from", "to"]);
    }
    for list in ["sectors", "pickups"] {
        if let Some(places) = file.get_mut(list).and_then(Value::as_array_mut) {
            places.iter_mut().for_each(turn_place);
            places.reverse();
        }
    }
    if let Some(road) = file["road"].as_object_mut() {
        ["start", "finish"]
            .into_iter()
            .for_each(|key| road.get_mut(key).into_iter().for_each(turn_place));
        if !is_loop {
            swap(road, "start", "finish");
        }
        mirror(road);
        road.get_mut("points").into_iter().for_each(|points| reverse_points(points, is_loop));
    }
}

fn objects<'v>(file: &'v mut Value, list: &str) -> impl Iterator<Item = &'v mut Object> + use<'v> {
    let items = file.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
    items.filter_map(Value::as_object_mut)
}

fn swap(object: &mut Object, one: &str, other: &str) {
    let values = [(other, object.shift_remove(one)), (one, object.shift_remove(other))];
    object.extend(values.into_iter().filter_map(|(key, value)| Some((key.into(), value?))));
}

fn negate(object: &mut Object, key: &str) {
    if let Some(value) = object.get(key).and_then(Value::as_f64) {
        object[key] = number(-value, 4);
    }
}

/// What was on the driver's left is now on their right.
fn mirror(object: &mut Object) {
    swap(object, "left", "right");
    negate(object, "bank");
    match object.get("side").and_then(Value::as_str) {
        Some("left") => object["side"] = "right".into(),
        Some("right") => object["side"] = "left".into(),
        _ => {}
    }
}

fn reverse_points(points: &mut Value, is_loop: bool) {
    let Some(points) = points.as_array_mut() else { return };
    points.reverse();
    if is_loop {
        points.rotate_right(1);
    }
    let mut points: Vec<_> = points.iter_mut().filter_map(Value::as_object_mut).collect();
    points.iter_mut().for_each(|point| negate(point, "bank"));
    // These hold from a point to the next, which is now the one before.
    for key in ["surface", "structure"] {
        let mut values: Vec<_> = points.iter_mut().map(|point| point.shift_remove(key)).collect();
        let shift = values.len().min(1);
        values.rotate_left(shift);
        for (point, value) in points.iter_mut().zip(values) {
            point.extend(value.map(|value| (key.into(), value)));
        }
    }
}
