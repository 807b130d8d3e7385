//! Tries each stated limit from just inside and just outside: `cargo bench --bench limits [-- WORD]`, on Linux.
//!
//! Inside, the command must succeed, and outside it must be refused. Each runs with its memory and
//! its time on the CPU capped. The limits of models are tried by their tests.

#[path = "support/usage.rs"]
mod usage;

use std::f64::consts::TAU;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// Of address space, in KiB, and of CPU time, in seconds.
const CAPS: &str = "ulimit -v 4000000; ulimit -t 240";
const DRAW: &str = "shot file -o out.png --size 320x180 --time 1";
const IMPORT: &str = "import file -o out.json --force";
const MIB: f64 = 1_048_576.0;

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

/// Its name, a figure inside it and one outside, the command with `N` for the figure, and the file.
type Limit = (&'static str, [f64; 2], &'static str, fn(f64) -> String);

const LIMITS: &[Limit] = &[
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
    ("cars", [20.0, 21.0], "sim --cars N --seconds 9", |_| String::new()),
    ("laps", [999.0, 1000.0], "sim --laps N --seconds 9", |_| String::new()),
    ("seconds", [86_400.0, 86_401.0], "sim --laps 999 --seconds N --record out.replay", |_| {
        String::new()
    }),
    ("picture", [8192.0, 8193.0], "shot -o out.png --size NxN", |_| String::new()),
];

/// Returns the exit status, the wall time and the peak memory in MB, and what it said.
fn run(command: &str, file: &str) -> (Option<i32>, Duration, f64, String) {
    let home = tempfile::tempdir().expect("a temporary folder");
    let said = home.path().join("said");
    std::fs::write(home.path().join("file"), file).expect("room for the file");
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        &format!(r#"{CAPS}; exec "$0" {command} 2>said"#),
        env!("CARGO_BIN_EXE_chicane"),
    ]);
    shell.current_dir(&home).env("CHICANE_HOME", home.path()).stdout(Stdio::null());
    let (mut child, began, mut peak) = (shell.spawn().expect("a shell"), Instant::now(), 0.0_f64);
    while child.try_wait().expect("it was started").is_none() {
        peak = peak.max(usage::of(child.id()).peak_mb);
        std::thread::sleep(Duration::from_millis(5));
    }
    (
        child.wait().ok().and_then(|it| it.code()),
        began.elapsed(),
        peak,
        std::fs::read_to_string(said).unwrap_or_default(),
    )
}

fn main() {
    let word = std::env::args().skip(1).find(|it| !it.starts_with('-')).unwrap_or_default();
    let mut are_all_right = true;
    for (name, figures, command, file) in LIMITS.iter().filter(|it| it.0.contains(&word)) {
        for (figure, is_inside) in figures.iter().zip([true, false]) {
            let (status, time, memory, said) =
                run(&command.replace('N', &figure.to_string()), &file(*figure));
            let is_right =
                if is_inside { status == Some(0) } else { matches!(status, Some(1 | 2)) };
            let said =
                said.lines().find(|it| it.contains("error") || !is_right).unwrap_or_default();
            let (verdict, seconds) = (if is_right { "ok" } else { "WRONG" }, time.as_secs_f64());
            println!(
                "{name:<19}{figure:>9} {verdict:<5}{seconds:>6.1} s{memory:>6.0} MB  {said:.110}"
            );
            are_all_right &= is_right;
        }
    }
    assert!(are_all_right);
}
