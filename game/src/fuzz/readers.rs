//! Tracks, themes, cars, outlines, scripts and replays. The menus' tests fuzz the player's own files, and
//! those of `online` the network's messages.

use std::io::{Read, Write};
use std::sync::Arc;
use std::time::Duration;

use chicane_content::{car_library, track_library};
use chicane_data::json::Document;
use chicane_data::{Folder, Report};
use chicane_engine::Frame;
use chicane_physics::{CarSpec, Controls};
use chicane_race::{Difficulty, Driver, Entrant, Race, RaceSetup, Replay};
use chicane_tracks::{ImportOptions, ThemeSpec, Track};
use chicane_view::hud::Layout;
use chicane_view::{Quality, plan};
use serde_json::Value;

use super::{fuzz, mutate_json, mutate_text};
use crate::input::{Input, Script};
use crate::play::{RaceSession, ReplayViewer};

const LOOP: &str = r#"{ "format": 1, "name": "Eight", "landscape": { "scenery": 0.2, "mounds": [{ "x": 0, "z": -200, "radius": 90, "height": 20 }] },
    "road": { "points": [{ "x": -100, "z": 60 }, { "x": 0, "z": 0, "name": "a" }, { "x": 100, "z": -60, "y": 2 }, { "x": 180, "z": 0, "y": 5, "bank": -8 },
        { "x": 100, "z": 60, "y": 7 }, { "x": 0, "z": 0, "y": 7, "name": "b" }, { "x": -100, "z": -60, "y": 3 }, { "x": -180, "z": 0, "width": 16 }] },
    "stretches": [{ "from": 200, "to": 300, "surface": "dirt", "left": { "barrier": "tyres" } }], "jumps": [{ "at": "a+60", "height": 0.8 }],
    "props": [{ "kind": "hut", "x": 110, "z": 0 }, { "kind": "cone", "at": 10, "to": 40, "side": "centre" }], "lamps": [{ "at": -80, "to": 80 }] }"#;
const STAGE: &str = r#"{ "format": 1, "name": "Dash", "landscape": { "scenery": 0.1 }, "sectors": [40], "stretches": [{ "from": 20, "to": 80, "structure": "tunnel" }],
    "surroundings": { "heights": [{ "x": -200, "z": -200, "step": 400, "rows": [[9, 4], [0, 2]] }], "coast": [{ "line": [[-99, 70], [300, 90]] }], "trees": [[9, -30]],
        "buildings": [{ "outline": [[30, -9], [90, -9], [90, 30]] }], "areas": [{ "kind": "water", "outline": [[0, -40], [60, -40], [0, -90]] }], "roads": [{ "line": [[110, -60], [110, 60]] }] },
    "road": { "loop": false, "points": [{ "x": 0, "z": 0, "name": "a" }, { "x": 70, "z": 0 }, { "x": 140, "z": 20, "name": "b" }] } }"#;

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

/// A refusal must be fit for a terminal.
fn accepted<T>(result: Result<T, Report>) -> Option<T> {
    result.map_err(|it| assert!(!it.to_string().replace('\n', "").contains(char::is_control))).ok()
}

fn no_files() -> Folder {
    Folder::in_memory(Default::default())
}

/// A player at full throttle and a rival, with fuel and items.
fn session(track: Arc<Track>, car: Arc<CarSpec>) -> RaceSession {
    let drivers = [Driver::Player, Driver::Rival(Difficulty::Expert)];
    let mut setup = RaceSetup::new(drivers.map(|it| Entrant::new("", car.clone(), it)).to_vec(), 1);
    (setup.rules.fuel, setup.rules.items) = (true, true);
    RaceSession::new(Race::new(track, setup), Quality::Low, Layout::shipped())
}

fn race(track: Arc<Track>, car: Arc<CarSpec>) {
    let (mut session, frame) = (session(track, car), &mut Frame::new(96, 54));
    for step in 0..100 {
        let mut controls = Controls::new(0.02, 1.0, 0.0);
        controls.reset = step == 70;
        session.advance(Duration::from_millis(200), |_| [controls; 4]);
        if step % 33 == 0 {
            session.draw(frame);
        }
    }
    assert!(session.race().cars().iter().all(|car| car.state().pose.body.position.is_finite()));
}

#[test]
fn tracks() {
    let (seeds, schema) = ([LOOP, STAGE].map(parsed), chicane_tracks::schema());
    let read = |file: &[u8]| {
        let track = Document::parse("", file)
            .and_then(|it| track_library::draft(&it, &no_files()).finish());
        let Some(track) = accepted(track) else { return false };
        plan::draw(&track, &[], None, &mut Frame::new(160, 90));
        race(Arc::new(track), car_library::load(None).unwrap());
        true
    };
    fuzz("track", 16, |rng| mutate_json(&seeds[rng.usize(..2)], &schema, rng), read);
}

#[test]
fn themes() {
    let seed = parsed(
        r##"{ "base": "city", "roadside": { "barrier": "none" }, "land": { "sea": true }, "trackside": { "stands": [1, 1] },
        "scenery": [{ "kinds": ["oak"], "density": 9, "distance": [1, 50], "scale": [1, 2], "cover": 1 }],
        "colours": { "rock": "#102030" }, "sky": { "haze": 500 }, "details": { "lanes": 2 }, "hoardings": [{ "text": "A" }] }"##,
    );
    let stage = STAGE.replacen('{', r#"{ "theme": "own.json","#, 1);
    let (stage, schema) = (Document::parse("", stage.as_bytes()).unwrap(), ThemeSpec::schema());
    let read = |file: &[u8]| {
        let folder = Folder::in_memory([("own.json".to_owned(), file.into())].into());
        let track = accepted(track_library::draft(&stage, &folder).finish());
        track.map(|track| race(Arc::new(track), car_library::load(None).unwrap())).is_some()
    };
    fuzz("theme", 16, |rng| mutate_json(&seed, &schema, rng), read);
}

#[test]
fn cars() {
    let seeds: Vec<_> = car_library::shipped()
        .map(|it| serde_json::to_value(&*it.load().unwrap()).unwrap())
        .collect();
    let schema = schemars::schema_for!(CarSpec).to_value();
    let track = Arc::new(Track::from_json("", STAGE.as_bytes()).unwrap());
    let read = |file: &[u8]| {
        let car = Document::parse("", file).and_then(|it| car_library::decode(&it, &no_files()));
        accepted(car).map(|car| race(track.clone(), car)).is_some()
    };
    fuzz("car", 30, |rng| mutate_json(&seeds[rng.usize(..seeds.len())], &schema, rng), read);
}

#[test]
fn outlines() {
    let places = || {
        (0..14)
            .map(|step| (f64::from(step) * 0.44).sin_cos())
            .map(|(sin, cos)| (150.0 * cos, 90.0 * sin, 4.0 * cos))
    };
    let rows = |row: &dyn Fn((f64, f64, f64)) -> String, between| {
        places().map(row).collect::<Vec<_>>().join(between)
    };
    let degrees = |(x, y, _): (f64, f64, f64)| (9.0 + x / 8e4, 45.0 + y / 11e4);
    let seeds = [
        "x,y,height,width\n".to_owned()
            + &rows(&|(x, y, z)| format!("{x:.1},{y:.1},{z:.1},11"), "\n"),
        rows(&|(x, y, _)| format!("{x:.0};{y:.0};5;6"), "\r\n"),
        format!(
            "<gpx><trk><name>Ring</name><trkseg>{}</trkseg></trk></gpx>",
            rows(
                &|it| format!(
                    r#"<trkpt lon="{:.5}" lat="{:.5}"><ele>{:.0}</ele></trkpt>"#,
                    degrees(it).0,
                    degrees(it).1,
                    it.2
                ),
                ""
            )
        ),
        format!(
            r#"{{"type":"Feature","properties":{{}},"geometry":{{"type":"MultiLineString","coordinates":[[{}]]}}}}"#,
            rows(&|it| format!("[{:.5},{:.5},{:.0}]", degrees(it).0, degrees(it).1, it.2), ",")
        ),
        format!(
            "<kml><LineString><coordinates>{}</coordinates></LineString></kml>",
            rows(&|it| format!("{:.5},{:.5},{:.0}", degrees(it).0, degrees(it).1, it.2), " ")
        ),
        "[column names]\nlat long height\n[data]\n".to_owned()
            + &rows(
                &|it| {
                    format!("{:.4} {:.4} {:.0}", degrees(it).1 * 60.0, degrees(it).0 * -60.0, it.2)
                },
                "\n",
            ),
        rows(
            &|(x, y, _)| {
                format!("$GPRMC,1,A,{:.4},N,{:.4},E", 4530.0 + y / 1852.0, 930.0 + x / 1300.0)
            },
            "\n",
        ),
        format!(
            r#"<osm version="0.6"><way id="1">{}<tag k="highway" v="raceway"/></way></osm>"#,
            rows(
                &|it| format!(r#"<nd lon="{:.5}" lat="{:.5}"/>"#, degrees(it).0, degrees(it).1),
                ""
            )
        ),
        format!(
            r#"{{"elements":[{{"type":"way","id":1,"tags":{{"highway":"raceway"}},"geometry":[{}]}}]}}"#,
            rows(
                &|it| format!(r#"{{"lon":{:.5},"lat":{:.5}}}"#, degrees(it).0, degrees(it).1),
                ","
            )
        ),
    ];
    let read = |file: &[u8]| {
        let options =
            ImportOptions { reverse: file.len().is_multiple_of(3), ..ImportOptions::default() };
        accepted(chicane_tracks::import("outline", file, &options)).is_some()
    };
    fuzz("outline", 80, |rng| mutate_text(seeds[rng.usize(..seeds.len())].as_bytes(), rng), read);
}

#[test]
fn scripts() {
    let seed = b"time,steer,throttle,brake,reset\n0,0,1,0,0\n1.5,-0.3,0,0.6,1\n4,1,1,0,0\n";
    let file = tempfile::NamedTempFile::new().unwrap();
    let read = |bytes: &[u8]| {
        std::fs::write(&file, bytes).unwrap();
        accepted(Script::read(file.path()))
            .map(|script| assert!(script.at(2.0).steer().abs() <= 1.0))
            .is_some()
    };
    fuzz("script", 500, |rng| mutate_text(seed, rng), read);
    let seed = b"time,steer,throttle,brake,brake_fl,car,buttons,grid_time,grid_throttle\n\
                 0.00833,0,1,0,0,2,1,-3,0\n0.01667,-0.3,0,0.6,90,2,8,-1,0.3\n";
    fuzz("telemetry", 500, |rng| mutate_text(seed, rng), read);
}

/// The changes are made inside the packing, and the checksum is put right.
#[test]
fn replays() {
    const MARK: usize = 16;
    let mut session = session(
        Arc::new(Track::from_json("", STAGE.as_bytes()).unwrap()),
        car_library::load(None).unwrap(),
    );
    session.simulation.start_recording();
    (0..70).for_each(|_| {
        session.advance(Duration::from_millis(200), |_| [Controls::new(0.0, 1.0, 0.0); 4])
    });
    let (file, mut body) = (session.simulation.recording().unwrap().to_bytes(), Vec::new());
    flate2::read::DeflateDecoder::new(&file[MARK + 12..]).read_to_end(&mut body).unwrap();
    let (header, tables) = body.split_at(body.iter().position(|&it| it == b'\n').unwrap());
    let make = |rng: &mut fastrand::Rng| {
        let (mut header, mut tables) = (header.to_vec(), tables.to_vec());
        match rng.bool() {
            true => {
                header = mutate_json(&serde_json::from_slice(&header).unwrap(), &Value::Null, rng)
            }
            // A value becomes a huge one, and the tables keep their length.
            false => (0..rng.u8(1..40)).for_each(|_| {
                let at = rng.usize(1..tables.len());
                if tables[at - 1] < 0x80 && tables[at] < 0x80 {
                    tables.splice(
                        at..at,
                        (0..rng.u8(..5)).map(|_| rng.u8(0x80..)).collect::<Vec<_>>(),
                    );
                }
            }),
        }
        let mut packer =
            flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(&[header, tables].concat()).unwrap();
        let (packed, mut sum) = (packer.finish().unwrap(), flate2::Crc::new());
        sum.update(&packed);
        let words = [(MARK + 12 + packed.len()) as u32, sum.sum()].map(u32::to_le_bytes);
        [&file[..MARK + 4], words.as_flattened(), &packed].concat()
    };
    let read = |file: &[u8]| {
        let Ok(replay) = Replay::from_bytes(file) else { return false };
        let _ = replay.verify();
        let Ok(mut viewer) = ReplayViewer::new(Arc::new(replay), Quality::Low, Layout::shipped())
        else {
            return false;
        };
        for _ in 0..7 {
            (0..10).for_each(|_| {
                viewer.session.advance(Duration::from_millis(200), |_| Default::default())
            });
            let (frame, input) = (&mut Frame::new(96, 54), &mut Input::default());
            viewer.play(frame, Duration::from_millis(9), input, "");
        }
        crate::play::Outcome::of(viewer.session.race(), Duration::ZERO).to_string().len() > 1
    };
    fuzz("replay", 16, make, read);
}
