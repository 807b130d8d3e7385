//! What lap timers, watches and model racers write.

use std::f64::consts::TAU;

use chicane_tracks::{ImportRequest, Track, import_with};
use glam::{DVec2, dvec2};

use crate::map_files::*;

/// Longitude, latitude and height, anticlockwise round a circle of 200 m that rises 10 m to the east.
fn fixes() -> impl Iterator<Item = [f64; 3]> {
    let places = (0..=60).map(|n| DVec2::from_angle(TAU * f64::from(n) / 60.0) * 200.0);
    places.map(|place| degrees(place).extend(100.0 + place.x / 40.0).to_array())
}

fn rows(row: impl Fn([f64; 3]) -> String) -> String {
    fixes().map(|fix| row(fix) + "\r\n").collect()
}

fn semicircles(degrees: f64) -> i32 {
    (degrees / 180.0 * f64::from(1_u32 << 31)) as i32
}

fn fit() -> Vec<u8> {
    // A message of another kind, and then big-endian records with a field that an app has added.
    let mut data = vec![0x40, 0, 0, 0, 0, 1, 0, 1, 0, 0x00, 4];
    data.extend([0x61, 0, 1, 0, 20, 3, 0, 4, 0x85, 1, 4, 0x85, 2, 2, 0x84, 1, 0, 1, 0]);
    data.extend([1, 0x7f, 0xff, 0xff, 0xff, 0x7f, 0xff, 0xff, 0xff, 0xff, 0xff, 0]);
    for (n, [lon, lat, height]) in fixes().enumerate() {
        data.push(if n % 2 == 0 { 1 } else { 0xa5 });
        data.extend([lat, lon].map(|it| semicircles(it).to_be_bytes()).concat());
        data.extend((((height + 500.0) * 5.0) as u16).to_be_bytes().into_iter().chain([0]));
    }
    [&[12, 16, 0, 0][..], &(data.len() as u32).to_le_bytes(), b".FIT", &data, &[0, 0]].concat()
}

fn nmea() -> String {
    let minutes = |degrees: f64| degrees.trunc() * 100.0 + degrees.fract() * 60.0;
    let sentences = rows(|[lon, lat, height]| {
        let body = format!(
            "GNGGA,120000,{:.5},N,{:011.5},E,1,08,0.9,{height:.1},M,47,M,,",
            minutes(lat),
            minutes(lon)
        );
        format!("${body}*{:02X}\r\n$GPGSV,1,1,00", body.bytes().fold(0, |sum, byte| sum ^ byte))
    });
    format!(
        "$GPGGA,115959,,,,,0,00,,,M,,M,,\r\n$GPGGA,1,4700.0,N,00900.0,E,1,08,1,5,M,,M,,*00\r\n{sentences}"
    )
}

fn recordings() -> Vec<Vec<u8>> {
    let kml = format!(
        "<kml><Placemark><LineString><coordinates>{}</coordinates></LineString></Placemark></kml>",
        rows(|[lon, lat, height]| format!("{lon},{lat},{height}"))
    );
    let texts = [
        "This file is created using RaceChrono\nFormat,3\n\ntimestamp,speed,altitude,latitude,longitude,speed\nunix time,m/s,m,deg,deg,m/s\n,100: gps,100: gps,100: gps,100: gps,calc\n1,0,,,,0\n".to_owned()
            + &rows(|[lon, lat, height]| format!("1,9,{height},{lat},{lon},9")),
        "# RaceRender Data: TrackAddict\n\"Time\",\"Latitude\",\"Longitude\",\"Altitude (m)\",\"Altitude (ft)\",\"Accel X\"\n0,0,0,0,0,0\n".to_owned()
            + &rows(|[lon, lat, height]| format!("1,{lat},{lon},{height},{},0", height / 0.3048))
            + "# Lap 1: 00:01:02.345\n# Session End\n",
        "\"Format\",\"AiM CSV File\"\n\n\"Time\",\"GPS Altitude\",\"GPS Latitude\",\"GPS Longitude\"\n\"s\",\"ft\",\"deg\",\"deg\"\n\n".to_owned()
            + &rows(|[lon, lat, height]| format!("\"1\",\"{}\",\"{lat}\",\"{lon}\"", height / 0.3048)),
        "position_lat;position_long;altitude\n".to_owned()
            + &rows(|[lon, lat, height]| format!("{};{};{height}", semicircles(lat), semicircles(lon))),
        "File created today\n[column names]\nsats time lat long height\n[data]\n000 1 +0 +0 0\n".to_owned()
            + &rows(|[lon, lat, height]| format!("008 1 {:+.5} {:+.5} {height}", lat * 60.0, lon * -60.0))
            + "008 1 +27",
        nmea(),
        format!("<TrainingCenterDatabase><Lap><Trackpoint/>{}</Lap></TrainingCenterDatabase>", rows(|[lon, lat, height]| {
            format!("<Trackpoint><Position><LatitudeDegrees>{lat}</LatitudeDegrees><LongitudeDegrees>{lon}</LongitudeDegrees></Position><AltitudeMeters>{height}</AltitudeMeters></Trackpoint>")
        })),
        format!("<kml><gx:Track>{}</gx:Track></kml>", rows(|[lon, lat, height]| format!("<gx:coord>{lon} {lat} {height}</gx:coord>"))),
        kml.clone(),
    ];
    texts
        .into_iter()
        .map(String::into_bytes)
        .chain([zip("doc.kml", kml.as_bytes()), fit()])
        .collect()
}

fn plain(text: &str) -> (Track, String) {
    imported(text.as_bytes(), &ImportRequest::default())
}

fn table(places: impl IntoIterator<Item = DVec2>) -> String {
    places.into_iter().fold("x,y\n".to_owned(), |text, it| format!("{text}{},{}\n", it.x, it.y))
}

#[test]
fn every_logger_gives_the_same_lap_with_its_heights_in_the_right_place() {
    for bytes in recordings() {
        let [south_west, _] =
            import_with("test", &bytes, &ImportRequest::default()).unwrap().bounds.unwrap();
        assert!(DVec2::from(south_west).distance(degrees(dvec2(-200.0, -200.0))) < 3e-5);
        let (track, _) = imported(&bytes, &ImportRequest::default());
        assert_near(track.lap_length(), 1256.0, 4.0);
        let far_side = track.road().frame_at(628.0);
        assert!(track.road().is_loop() && far_side.curvature < 0.0);
        assert_near(far_side.centre.y, -10.0, 0.4);
    }
    let (_, notes) = plain(&nmea());
    assert!(
        notes.contains("1 sentence with no position") && notes.contains("wrong checksum"),
        "{notes}"
    );
}

#[test]
fn gpx_may_use_a_prefix_that_it_never_declared_and_give_its_name_as_version_1_0_does() {
    let points = rows(|[lon, lat, _]| {
        format!("<trkpt lat='{lat}' lon='{lon}'><gpxtpx:hr>90</gpxtpx:hr></trkpt>")
    });
    let (track, _) = plain(&format!(
        "<gpx xsi:type='a'><name>Old Ring</name><trk><trkseg>{points}</trkseg></trk></gpx>"
    ));
    assert_eq!(track.name, "Old Ring");
}

#[test]
fn several_laps_give_a_truer_line_than_one_and_the_paddock_is_left_out() {
    let circle = |middle: DVec2, radius: f64, n: i32| {
        middle + DVec2::from_angle(TAU * f64::from(n) / 200.0) * radius
    };
    // Twice round the paddock, and then laps that wander 4 m each way, each in its own places.
    let paddock = (0..400).step_by(5).map(|n| circle(dvec2(290.0, 0.0), 50.0, n + 100));
    let laps = (0..1050)
        .map(|n| circle(DVec2::ZERO, 200.0 + 4.0 * (TAU * f64::from(n) * 3.2 / 200.0).sin(), n));
    let (track, notes) = plain(&table(paddock.chain(laps)));
    assert!(notes.contains("the mean of"), "{notes}");
    for point in track.points() {
        assert_near(point.position.length(), 200.0, 1.5);
    }
}

#[test]
fn cones_in_any_order_give_the_line_between_them() {
    let ring = |colour: &'static str, radius: f64| {
        (0..40).map(move |n| (colour, DVec2::from_angle(TAU * f64::from(n) / 40.0) * radius))
    };
    let mut cones: Vec<_> = ring("blue", 52.0).chain(ring("yellow", 48.0)).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut cones);
    let rows: String =
        cones.iter().map(|(colour, at)| format!("{colour},{},{}\n", at.x, at.y)).collect();
    let (track, _) = plain(&format!("cone_type,X,Y\n{rows}"));
    assert_near(track.lap_length(), 314.0, 3.0);
    assert!(track.road().frame_at(0.0).curvature > 0.0);
    let one_side = format!("cone_type,X,Y\n{}", rows.replace("yellow", "blue"));
    assert_refused(one_side.as_bytes(), &ImportRequest::default(), "only one side");
}

fn npy() -> Vec<u8> {
    let header = b"{'descr': '<f8', 'fortran_order': False, 'shape': (40, 6), }\n";
    let row = |n: i32| {
        [5.0, 4.7, 5.3]
            .map(|radius| (DVec2::from_angle(TAU * f64::from(n) / 40.0) * radius).to_array())
    };
    let data: Vec<_> = (0..40).flat_map(row).flatten().flat_map(f64::to_le_bytes).collect();
    [&b"\x93NUMPY\x01\0"[..], &[header.len() as u8, 0], header, &data].concat()
}

#[test]
fn a_model_that_is_scaled_up_gets_a_road_to_race_on() {
    let (track, notes) = imported(&npy(), &request(|it| it.options.scale = Some(18.0)));
    assert_near(track.lap_length(), 565.0, 3.0);
    assert_near(track.road().frame_at(0.0).half_width, 5.4, 0.1);
    assert!(notes.contains("made 10.8 m wide"), "{notes}");
}

#[test]
fn the_grid_goes_on_a_straight_unless_it_is_told_where() {
    let mut lap = stadium();
    lap.pop();
    lap.rotate_left(12);
    let text = table(lap.iter().map(|place| *place * 0.6));
    let (track, notes) = plain(&text);
    assert!(notes.contains("moved the grid"), "{notes}");
    assert!(
        (0..20).all(|slot| track.road().frame_at(track.grid_slot(slot).0).curvature.abs() < 0.012)
    );
    let (told, _) = imported(text.as_bytes(), &request(|it| it.start = Some(30.0)));
    assert_near(told.place_at(told.start), 30.0, 1.0);
    assert_refused(text.as_bytes(), &request(|it| it.start = Some(5000.0)), "keep --start between");
}

#[test]
fn a_part_of_a_lap_does_not_run_out_across_its_own_road() {
    let places = [
        (0, 0),
        (50, 0),
        (100, 0),
        (150, 0),
        (175, 15),
        (180, 45),
        (175, 75),
        (150, 95),
        (110, 95),
        (90, 85),
        (82, 65),
        (80, 45),
    ];
    let (track, notes) = plain(&table(line(&places)));
    assert!(!track.road().is_loop() && notes.contains("moved the finish"), "{notes}");
}

#[test]
fn a_damaged_recording_is_read_or_refused_and_never_panics() {
    for bytes in recordings().into_iter().skip(3).chain([npy()]) {
        for copy in damaged(&bytes, 30) {
            match import_with("test", &copy, &ImportRequest::default()) {
                Ok(imported) => assert!(imported.json.contains("\"points\"")),
                Err(report) => assert!(report.has_errors()),
            }
        }
    }
}
