//! Real places: by name from a server that the test starts, and from the public data.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use chicane_tracks::{Structure, Track};
use glam::Vec3Swizzles;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::support::{Home, assert_has, shared, texts, words};

/// A status with any headers after it, and a body.
type Answer = (&'static str, Vec<u8>);

/// Nominatim, Overpass and the tiles, on loopback.
struct Services {
    address: String,
    /// The head of each request, and when it came.
    requests: Arc<Mutex<Vec<(String, Instant)>>>,
}

impl Services {
    fn new(mut answer: impl FnMut(&str) -> Answer + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let services = Self { address, requests: Arc::default() };
        let requests = services.requests.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
                let (status, body) = answer(&head);
                requests.lock().unwrap().push((head, Instant::now()));
                let head = format!(
                    "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                    body.len()
                );
                let _ = stream.write_all(&[head.as_bytes(), &body].concat());
            }
        });
        services
    }

    fn import(&self, home: &Home, place: &str, status: i32) -> (String, String) {
        let mut command = home.command(&["import", "--place", place, "-o", "out.json", "--force"]);
        for (flag, path) in [
            ("--nominatim", "search"),
            ("--overpass", "map"),
            ("--terrarium", "tile/{z}/{x}/{y}.png"),
        ] {
            command.args([flag, &format!("{}/{path}", self.address)]);
        }
        for proxy in ["ALL_PROXY", "HTTP_PROXY", "HTTPS_PROXY"] {
            command.env_remove(proxy).env_remove(proxy.to_lowercase());
        }
        texts(command.output().unwrap(), status)
    }
}

fn ok(value: Value) -> Answer {
    ("200 OK", value.to_string().into_bytes())
}

fn found(id: u32, kind: &str, [lat, lon]: [&str; 2]) -> Value {
    json!({ "place_id": id, "lat": lat, "lon": lon, "type": kind, "name": "Lakeside", "display_name": format!("A {kind}"), "extratags": null })
}

/// One closed way about 47° N, 3° E, `size` degrees from south to north.
fn ring(size: f64, corners: u32, tags: Value) -> Answer {
    let point = |n: u32| {
        let (sin, cos) =
            (std::f64::consts::TAU * f64::from(n % corners) / f64::from(corners)).sin_cos();
        json!({ "lat": 47.0 + size * sin / 2.0, "lon": 3.0 + size * cos })
    };
    let geometry: Vec<_> = (0..=corners).map(point).collect();
    ok(
        json!({ "elements": [{ "type": "way", "id": corners, "geometry": geometry, "tags": tags }] }),
    )
}

/// Level, at 256 m.
fn tile() -> Answer {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 256, 256);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[129, 0, 0].repeat(256 * 256)).unwrap();
    ("200 OK", bytes)
}

#[test]
fn a_place_is_fetched_politely_and_only_once_and_its_track_can_be_packed() {
    let mut is_busy = true;
    let services = Services::new(move |head| match head {
        _ if head.contains("exclude_place_ids=0") => {
            ok(json!([found(10, "raceway", ["47.0", "3.0"])]))
        }
        _ if head.contains("/search") => {
            ok((0..10).map(|id| found(id, "town", ["10", "10"])).collect())
        }
        _ if head.contains("/tile/") => tile(),
        _ if head.contains("building") => ring(0.0003, 4, json!({ "building": "yes" })),
        _ if std::mem::take(&mut is_busy) => {
            ("429 Too Many Requests\r\nRetry-After: 2", Vec::new())
        }
        _ => ring(0.004, 40, json!({ "highway": "raceway" })),
    });
    let home = Home::new();
    let (printed, said) = services.import(&home, "Lake side & more", 0);
    assert_has(&printed, &["Lakeside, a loop of 16"]);
    assert_has(&said, &["found A raceway", "trying again in 2 s", "1 building"]);
    assert_has(
        &home.read("out.json"),
        &["OpenStreetMap contributors", "Terrain Tiles", "\"heights\""],
    );

    let requests = services.requests.lock().unwrap().clone();
    assert!(requests.iter().all(|(head, _)| head.to_lowercase().contains("user-agent: chicane/")));
    assert!(requests[0].0.contains("%26") && requests[2].0.contains("46.9550"), "{requests:?}");
    let gaps: Vec<_> = requests[..5].windows(2).map(|it| (it[1].1 - it[0].1).as_secs()).collect();
    assert!(gaps.iter().all(|&gap| gap >= 1) && gaps[2] >= 2, "{gaps:?}");
    assert_eq!(services.import(&home, "Lake side & more", 0).0, printed);
    assert_eq!(services.requests.lock().unwrap().len(), requests.len());

    home.expect(0, &words("pack out.json -o out.chicane"));
    assert_eq!(home.json(&words("check out.chicane"))["files"][0]["buildings"], 1);
    home.expect(0, &words("shot out.chicane --size 160x90 -o out.png"));
}

#[test]
fn empty_partial_and_failed_answers_are_explained_and_not_kept() {
    let mut maps = vec![
        ring(0.004, 40, json!({ "highway": "raceway" })),
        ("200 OK", b"<html>busy</html>".to_vec()),
        ok(json!({ "elements": [], "remark": "runtime error: Query timed out" })),
        ("429 Too Many Requests\r\nRetry-After: 900", Vec::new()),
    ];
    let services = Services::new(move |head| match head {
        _ if head.contains("q=Nowhere") => ok(json!([])),
        _ if head.contains("/search") => ok(json!([found(1, "town", ["47.0", "3.0"])])),
        _ if head.contains("/tile/") => ("404 Not Found", Vec::new()),
        _ => maps.pop().unwrap_or_else(|| ok(json!({ "elements": [] }))),
    });
    let home = Home::new();
    assert_has(&services.import(&home, "Nowhere", 1).1, &["no place named `Nowhere`"]);
    for cause in ["still busy (429", "Query timed out", "not a map"] {
        assert_has(&services.import(&home, "Lakeside", 1).1, &[cause]);
    }
    assert_has(&services.import(&home, "Lakeside", 0).1, &["404", "without heights", "flat"]);
}

#[track_caller]
fn assert_rivals_finish(home: &Home, track: &str) {
    let result = home.json(&["sim", track, "--cars", "4", "--laps", "1"]);
    assert!(
        result["cars"].as_array().unwrap().iter().all(|car| car["finished"] == true),
        "{result}"
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn raw_downloads_give_their_published_lengths_and_rivals_finish_them() {
    let (home, table) =
        (Home::new(), std::fs::read_to_string(shared("places/overpass/expected.tsv")).unwrap());
    let rows: Vec<_> = table.lines().skip(1).filter_map(|row| row.split_once('\t')).collect();
    assert!(rows.len() >= 11);
    rows.par_iter().for_each(|&(file, published)| {
        let map = shared(&format!("places/overpass/{file}"));
        for flags in [&[][..], &["--length", published]] {
            home.expect(
                0,
                &[&["import", map.to_str().unwrap(), "--force", "-o", file], flags].concat(),
            );
            let length = Track::load(&home.path(file)).unwrap().lap_length();
            assert!(
                (length / published.parse::<f32>().unwrap() - 1.0).abs() < 0.02,
                "{file}: {length}"
            );
        }
        assert_rivals_finish(&home, file);
    });
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_recorded_download_is_imported_by_name() {
    let map = std::fs::read(shared("places/overpass/spa-francorchamps.json")).unwrap();
    let services = Services::new(move |head| match head {
        _ if head.contains("/search") => ok(json!([found(1, "town", ["50.49", "5.86"])])),
        _ if head.contains("/tile/") => tile(),
        _ => ("200 OK", map.clone()),
    });
    assert_has(&services.import(&Home::new(), "Spa", 0).0, &["a loop of 700"]);
}

fn monaco(home: &Home, flags: &[&str]) -> Track {
    let [map, heights] =
        ["monaco.osm.gz", "N43E007.hgt.zip"].map(|it| shared(&format!("places/monaco/{it}")));
    let call = [
        "import",
        map.to_str().unwrap(),
        "--elevation",
        heights.to_str().unwrap(),
        "--force",
        "-o",
        "monaco.json",
    ];
    home.expect(0, &[&call, flags].concat());
    assert_rivals_finish(home, "monaco.json");
    let track = Track::load(&home.path("monaco.json")).unwrap();
    let (road, geometry) = (track.road(), track.geometry());
    for corner in geometry.buildings.iter().flat_map(|building| &building.corners) {
        let position = road.locate_on_map(corner.xz());
        let frame = road.frame_at(position.distance);
        let is_above = frame.structure == Structure::Tunnel && corner.y > frame.centre.y + 6.5;
        assert!(
            is_above || corner.xz().distance(frame.centre.xz()) > frame.half_width + 1.0,
            "{corner}"
        );
        assert!(corner.y < geometry.ground_height(corner.xz()), "{corner} floats");
    }
    track
}

#[test]
#[ignore = "needs ../shared/data"]
fn monaco_has_its_climb_tunnel_harbour_and_town_and_its_other_streets_race_too() {
    let home = Home::new();
    let track = monaco(&home, &[]);
    let (road, geometry) = (track.road(), track.geometry());
    let casino = road.frame_at(track.distance_of_place(&json!("Place du Casino")).unwrap());
    let quay = road.frame_at(track.distance_of_place(&json!("Quai Albert 1er")).unwrap());
    assert!((36.0..48.0).contains(&(casino.centre.y - quay.centre.y)), "{casino:?}");
    let tunnel = (0..3300).filter(|&at| road.frame_at(at as f32).structure == Structure::Tunnel);
    assert!((300..450).contains(&tunnel.count()));
    assert!(
        geometry.ground_height((quay.centre - quay.right * 150.0).xz())
            < geometry.water_level().unwrap()
    );
    assert!(geometry.buildings.len() > 900);
    monaco(&home, &["--via", "Jardin Exotique", "--via", "Grimaldi Forum"]);
    monaco(
        &home,
        &[
            "--loop",
            "--via",
            "Rue Grimaldi",
            "--via",
            "Boulevard des Moulins",
            "--via",
            "Boulevard du Jardin Exotique",
        ],
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn other_peoples_files_import() {
    let home = Home::new();
    // A road of our own, on a mountain that the GeoTIFF has.
    home.write("pass.csv", "lat,lon\n46.67,10.55\n46.67,10.56\n46.675,10.57\n46.675,10.58\n");
    let heights = shared("places/elevation/elev_vinschgau.tif");
    let said = home
        .expect(
            0,
            &["import", "pass.csv", "--elevation", heights.to_str().unwrap(), "-o", "pass.json"],
        )
        .1;
    assert_has(&said, &["the road rises"]);
    for (file, scale, length) in [
        ("kml/mugello_left_3d.kml", "1", 5245.0),
        ("osm-geojson/BrandsHatch.geojson", "1", 3908.0),
        ("osm-geojson/Austin.geojson", "1", 5513.0),
        ("formula-student/fsds_competition_1_cones.csv", "1", 339.0),
        ("f1tenth/Spa_centerline.csv", "10", 5545.0),
        ("deepracer/reinvent_base.npy", "20", 354.0),
    ] {
        let file = shared(&format!("circuits/{file}"));
        home.expect(
            0,
            &["import", file.to_str().unwrap(), "--scale", scale, "--force", "-o", "out.json"],
        );
        let found = Track::load(&home.path("out.json")).unwrap().lap_length();
        assert!((found / length - 1.0).abs() < 0.02, "{file:?}: {found}");
    }
}
