//! The limits of tracks, outlines and maps.

use std::f64::consts::TAU;

use serde_json::{Value, json};

use crate::{Limit, MIB};

const DRAW: &str = "shot file -o out.png --size 320x180 --time 1";
const IMPORT: &str = "import file -o out.json --force";

fn ring(length: f64, points: usize) -> impl Iterator<Item = (f64, f64)> {
    let place = move |point| (TAU * point as f64 / points as f64).sin_cos();
    (0..points).map(place).map(move |(sin, cos)| (length / TAU * cos, length / TAU * sin))
}

fn track(places: impl Iterator<Item = (f64, f64)>) -> Value {
    let points: Vec<_> = places.map(|(x, z)| json!({ "x": x, "z": z })).collect();
    json!({ "format": 1, "name": "Limit", "road": { "points": points } })
}

/// A ring of so many metres, with a list of so many items. Each is made from its share of the way round.
fn listing(length: f64, key: &str, count: f64, item: impl Fn(f64) -> Value) -> String {
    let mut track = track(ring(length, 16));
    track[key] = (0..count as usize).map(|index| item((index as f64 + 0.5) / count)).collect();
    track.to_string()
}

fn table(places: impl Iterator<Item = (f64, f64)>) -> String {
    places.map(|(x, y)| format!("{x:.3},{y:.3}\n")).collect()
}

fn padded(text: String, bytes: f64) -> String {
    let line = " ".repeat(999) + "\n";
    line.chars().cycle().take(bytes as usize - text.len()).collect::<String>() + &text
}

/// A raceway of 41 points, and another way with the rest of so many.
fn map_with_points(count: f64) -> String {
    let mut places: Vec<_> =
        ring(0.03, 40).map(|(lon, lat)| json!({ "lon": lon, "lat": lat })).collect();
    places.push(places[0].clone());
    let raceway =
        json!({ "type": "way", "id": 1, "tags": { "highway": "raceway" }, "geometry": places });
    let nodes = "1,".repeat(count as usize - 42);
    format!(r#"{{ "elements": [{raceway}, {{ "type": "way", "id": 2, "nodes": [{nodes}1] }}] }}"#)
}

/// So many buildings, in rows across the road.
fn town(count: f64) -> String {
    let building = |index: i32| {
        let (x, z) = (index % 142 * 20 - 1420, index / 142 * 20 - 1420);
        json!({ "outline": [[x, z], [x + 14, z], [x + 14, z + 14], [x, z + 14]] })
    };
    let mut track = track(ring(5100.0, 16));
    track["surroundings"]["buildings"] = (0..count as i32).map(building).collect();
    track.to_string()
}

/// So many props, in rows of a thousand.
fn rows(kind: &str, count: f64) -> String {
    let mut track = track(ring(5100.0, 16));
    let row = |first: usize| {
        let last = (count as usize - first).min(1000) - 1;
        let mut row = json!({ "kind": kind, "at": 0, "offset": 2 + first / 1000 });
        if last > 0 {
            (row["to"], row["every"]) = ((5 * last).into(), 5.into());
        }
        row
    };
    track["props"] = (0..count as usize).step_by(1000).map(row).collect();
    track.to_string()
}

/// GeoJSON of one object and eight values, with a list of so many more.
fn outline_with(filler: Value, count: f64) -> String {
    let notes = vec![filler.to_string(); count as usize].join(",");
    format!(r#"{{"type":"LineString","coordinates":[[0,0],[0,0.01]],"notes":[{notes}]}}"#)
}

/// A stage that winds up in one place.
fn spiral(storeys: f64) -> String {
    let place = |step: f64| json!({ "x": 30.0 * (step * TAU / 8.0).cos(), "z": 30.0 * (step * TAU / 8.0).sin(), "y": step });
    let points: Vec<_> = (0..8 * storeys as u32).map(|step| place(step.into())).collect();
    json!({ "format": 1, "name": "Limit", "road": { "loop": false, "points": points } }).to_string()
}

/// A loop that crosses itself so many times.
fn plait(crossings: f64) -> String {
    let angles = (0..4000).map(|step| f64::from(step) * TAU / 4000.0);
    table(angles.map(|it| (400.0 * crossings * it.cos(), 300.0 * ((crossings + 1.0) * it).sin())))
}

/// So many of one kind of thing round a ring, each made from its number.
fn around(key: &str, count: f64, item: impl Fn(i32) -> Value) -> String {
    let mut track = track(ring(5100.0, 16));
    track["surroundings"][key] = (0..count as i32).map(item).collect();
    track.to_string()
}

/// Points on a circle of 100 m round the origin.
fn outline(count: f64) -> Value {
    ring(100.0 * TAU, count as usize).map(|(x, z)| json!([x, z])).collect()
}

/// A straight stage with so many items in a list, one in each 600 m.
fn along(key: &str, count: f64, item: impl Fn(f64) -> Value) -> String {
    let mut track = track((0..count as u32 + 3).map(|step| (600.0 * f64::from(step), 0.0)));
    track["road"]["loop"] = false.into();
    track[key] = (1..=count as u32).map(|step| item(600.0 * f64::from(step))).collect();
    track.to_string()
}

pub(crate) const LIMITS: &[Limit<String>] = &[
    ("road, shortest", [101.0, 99.0], DRAW, |n| track(ring(n, 16)).to_string()),
    ("road, longest", [99_900.0, 100_100.0], DRAW, |n| track(ring(n, 64)).to_string()),
    ("road, furthest", [99_990.0, 100_010.0], DRAW, |n| {
        track(ring(200.0 * TAU, 16).map(|(x, z)| (x + n - 200.0, z))).to_string()
    }),
    ("road, points", [100_000.0, 100_001.0], DRAW, |n| {
        track(ring(60_000.0, n as usize)).to_string()
    }),
    ("road, storeys", [16.0, 17.0], DRAW, spiral),
    ("stretches", [2000.0, 2001.0], DRAW, |n| {
        listing(
            9000.0,
            "stretches",
            n,
            |at| json!({ "from": 9000.0 * at, "to": 8000, "width": 10.0 + 4.0 * at }),
        )
    }),
    ("jumps", [2000.0, 2001.0], DRAW, |n| {
        listing(60_000.0, "jumps", n, |at| json!({ "at": 200.0 + 59_000.0 * at, "height": 0.2 }))
    }),
    ("sectors", [100.0, 101.0], DRAW, |n| listing(9000.0, "sectors", n, |at| json!(9000.0 * at))),
    ("mounds", [200.0, 201.0], DRAW, |n| {
        let mut track = track(ring(5000.0, 16));
        let mounds: Vec<_> = ring(4000.0, n as usize)
            .map(|(x, z)| json!({ "x": x, "z": z, "radius": 300, "height": 2 }))
            .collect();
        track["landscape"] = json!({ "mounds": mounds });
        track.to_string()
    }),
    ("props", [20_000.0, 20_001.0], DRAW, |n| {
        listing(9000.0, "props", n, |at| json!({ "kind": "grandstand", "at": 9000.0 * at }))
    }),
    ("loose props", [2000.0, 2001.0], DRAW, |n| {
        listing(
            1000.0,
            "props",
            n,
            |at| json!({ "kind": "cone", "at": 1000.0 * at, "side": "centre" }),
        )
    }),
    ("lamps", [5000.0, 5001.0], DRAW, |n| {
        listing(5000.0, "lamps", n, |at| json!({ "at": 5000.0 * at, "range": 150 }))
    }),
    ("props in rows", [100_000.0, 100_001.0], DRAW, |n| rows("oak", n)),
    ("landmarks in rows", [100_000.0, 100_001.0], DRAW, |n| rows("lighthouse", n)),
    ("JSON objects", [150_000.0, 150_001.0], IMPORT, |n| outline_with(json!({}), n - 1.0)),
    ("JSON values", [3_000_000.0, 3_000_001.0], IMPORT, |n| outline_with(json!(0), n - 8.0)),
    ("track file", [64.0 * MIB, 64.0 * MIB + 1.0], DRAW, |n| {
        padded(track(ring(900.0, 16)).to_string(), n)
    }),
    ("outline, shortest", [101.0, 99.0], IMPORT, |n| table(ring(n, 60))),
    ("outline, longest", [99_900.0, 100_100.0], IMPORT, |n| table(ring(n, 5000))),
    ("outline, points", [500_000.0, 500_001.0], IMPORT, |n| table(ring(90_000.0, n as usize))),
    ("outline, leap", [9999.0, 10_001.0], IMPORT, |n| {
        table(
            (0..50)
                .map(|step| (10.0 * f64::from(step), 0.0))
                .chain([(490.0 + n, 0.0), (500.0 + n, 0.0)]),
        )
    }),
    ("outline, crossings", [24.0, 25.0], IMPORT, plait),
    ("outline, cells", [6_000_000.0, 6_000_100.0], IMPORT, |n| {
        format!("x,y{}\n", ",note".repeat(98))
            + &table(ring(9000.0, n as usize / 100 - 1)).replace('\n', &(",1".repeat(98) + "\n"))
    }),
    ("outline file", [64.0 * MIB, 64.0 * MIB + 1.0], IMPORT, |n| padded(table(ring(900.0, 60)), n)),
    ("map, points", [8_000_000.0, 8_000_001.0], IMPORT, map_with_points),
    ("map, buildings", [20_000.0, 20_001.0], DRAW, town),
    ("stunts", [100.0, 101.0], DRAW, |n| {
        along("stunts", n, |at| json!({ "kind": "loop", "at": at }))
    }),
    ("branches", [8.0, 9.0], DRAW, |n| {
        along(
            "branches",
            n,
            |at| json!({ "from": at, "to": at + 400.0, "points": [{ "x": at + 200.0, "z": 50 }] }),
        )
    }),
    ("pickups", [200.0, 201.0], DRAW, |n| listing(9000.0, "pickups", n, |at| json!(9000.0 * at))),
    ("boost pads", [200.0, 201.0], DRAW, |n| {
        listing(9000.0, "boost_pads", n, |at| json!({ "at": 9000.0 * at }))
    }),
    ("map, trees", [10_000.0, 10_001.0], DRAW, |n| {
        around("trees", n, |it| json!([it % 100 * 9 - 450, it / 100 * 9 - 450]))
    }),
    ("map, areas", [2000.0, 2001.0], DRAW, |n| {
        around("areas", n, |_| json!({ "kind": "wood", "outline": outline(9.0) }))
    }),
    ("map, roads", [10_000.0, 10_001.0], DRAW, |n| {
        around("roads", n, |it| json!({ "line": [[-900, it / 6 - 900], [900, it / 6 - 890]] }))
    }),
    ("map, coasts", [500.0, 501.0], DRAW, |n| {
        around("coast", n, |it| json!({ "line": [[-900, 900 + it], [900, 900 + it]] }))
    }),
    ("map, coast's points", [20_000.0, 20_001.0], DRAW, |n| {
        around("coast", 1.0, |_| json!({ "line": outline(n) }))
    }),
    ("map, corners", [200.0, 201.0], DRAW, |n| {
        around("buildings", 1.0, |_| json!({ "outline": outline(n) }))
    }),
    ("map, heights", [1000.0, 1001.0], DRAW, |n| {
        around(
            "heights",
            1.0,
            |_| json!({ "x": -2000, "z": -2000, "step": 4, "rows": vec![vec![0; n as usize]; n as usize] }),
        )
    }),
];
