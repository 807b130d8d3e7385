//! Outlines become the roads that they describe.

use std::f64::consts::TAU;

use chicane_tracks::{ImportOptions, Structure, Track, import};
use glam::{DVec2, dvec2, vec2};

fn csv(places: impl IntoIterator<Item = DVec2>) -> String {
    places.into_iter().fold("x,y\n".to_owned(), |text, it| format!("{text}{},{}\n", it.x, it.y))
}

/// Counter-clockwise from the east, `count` to a lap.
fn circle(radius: f64, count: u32) -> impl Iterator<Item = DVec2> {
    (0..).map(move |n| DVec2::from_angle(TAU * f64::from(n) / f64::from(count)) * radius)
}

fn imported(text: &str, options: ImportOptions) -> (Track, String) {
    let imported = import("test", text.as_bytes(), &options).unwrap_or_else(|it| panic!("{it}"));
    (imported.draft.finish().unwrap_or_else(|it| panic!("{it}")), imported.notes.join("\n"))
}

fn plain(text: &str) -> (Track, String) {
    imported(text, ImportOptions::default())
}

fn curvatures(track: &Track) -> impl Iterator<Item = f32> {
    (0..track.road().length() as usize).map(|metres| track.road().frame_at(metres as f32).curvature)
}

#[track_caller]
fn assert_length(track: &Track, expected: f64, share: f64) {
    assert!(
        (f64::from(track.lap_length()) / expected - 1.0).abs() < share,
        "{}",
        track.lap_length()
    );
}

#[test]
fn a_table_is_unmirrored_and_keeps_its_edges() {
    let rows: String =
        circle(100.0, 120).take(120).map(|it| format!("{},{},7,3\n", it.x, it.y)).collect();
    let (track, _) = plain(&rows);
    // Counter-clockwise turns left, with the right edge outside.
    assert!(curvatures(&track).all(|curvature| curvature < 0.0));
    let frame = track.road().frame_at(track.lap_length() / 4.0);
    assert!(
        (frame.centre.z + 102.0).abs() < 0.2 && (frame.half_width - 5.0).abs() < 0.05,
        "{frame:?}"
    );
}

#[test]
fn a_sparse_outline_keeps_its_straights_and_its_length() {
    let (track, _) = plain(&csv([(0, 0), (450, 0), (450, 300), (-450, 300), (-450, 0)]
        .map(|(x, y)| dvec2(x.into(), y.into()))));
    assert_length(&track, 2400.0, 0.02);
    for x in (-400..=400).step_by(20) {
        assert!(track.road().locate_on_map(vec2(x as f32, -300.0)).lateral.abs() < 1.2);
    }
    assert!(track.points().len() < 50 && track.points()[0].position.length() < 1.5);
}

#[test]
fn noise_strays_and_further_laps_are_taken_out_of_a_recording() {
    for (count, scatter) in [(1200, 2.0), (300, 4.0), (60, 5.0)] {
        let mut random = fastrand::Rng::with_seed(1);
        let mut jitter = move || (random.f64() - 0.5) * scatter;
        let mut places: Vec<_> = circle(200.0, count)
            .take(count as usize * 5 / 2)
            .map(|it| it + dvec2(jitter(), jitter()))
            .collect();
        places[count as usize / 3] *= 1.6;
        let (track, notes) = plain(&csv(places));
        assert_length(&track, TAU * 200.0, 0.02);
        let tightest = 1.0 / curvatures(&track).map(f32::abs).fold(0.0, f32::max);
        assert!(tightest > 70.0, "{count}: {tightest}\n{notes}");
        assert!(
            notes.contains("one lap") && notes.contains("stray") && notes.contains("noise"),
            "{notes}"
        );
    }
}

#[test]
fn an_open_line_is_a_stage_unless_its_gap_is_small() {
    let arc = |points| csv(circle(200.0, 100).take(points));
    assert!(plain(&arc(97)).0.road().is_loop());
    let (stage, _) = plain(&arc(51));
    assert!(!stage.road().is_loop());
    assert_length(&stage, TAU * 100.0, 0.01);
    assert!(
        imported(&arc(51), ImportOptions { is_loop: Some(true), ..Default::default() })
            .0
            .road()
            .is_loop()
    );
}

#[test]
fn a_crossing_gets_a_bridge_and_close_stretches_a_narrower_road() {
    let (eight, notes) =
        plain(&csv(circle(1.0, 80).take(80).map(|it| dvec2(it.x * 200.0, it.x * it.y * 200.0))));
    let frames = |track: &Track| {
        (0..track.lap_length() as usize)
            .map(|at| track.road().frame_at(at as f32))
            .collect::<Vec<_>>()
    };
    assert!(
        notes.contains("bridge")
            && frames(&eight).iter().any(|it| it.structure == Structure::Bridge)
    );
    for waist in [5.5, 1.0] {
        let pinched = circle(1.0, 200)
            .take(200)
            .map(|it| dvec2(it.x * 400.0, it.y * (waist + 200.0 * it.x * it.x)));
        let (track, notes) = plain(&csv(pinched));
        let narrowest =
            frames(&track).iter().map(|it| 2.0 * it.half_width).fold(f32::MAX, f32::min);
        assert!(notes.contains("narrowed") && (7.5..10.0).contains(&narrowest), "{narrowest}");
    }
}

#[test]
fn a_hairpin_drawn_as_one_point_is_opened_and_not_worn_away() {
    let zigzag = [(0, 0), (400, 0), (0, 40), (400, 80), (900, 900)];
    let (track, _) = plain(&csv(zigzag.map(|(x, y)| dvec2(x.into(), y.into()))));
    assert_length(&track, 2164.0, 0.05);
    assert!(curvatures(&track).all(|curvature| curvature.abs() < 1.0 / 6.0));
}

#[test]
fn width_scale_and_reverse_apply() {
    let options =
        ImportOptions { width: Some(8.0), scale: Some(2.0), reverse: true, ..Default::default() };
    let (track, _) = imported(&csv(circle(50.0, 60).take(60)), options);
    assert_length(&track, TAU * 100.0, 0.01);
    assert!(curvatures(&track).all(|curvature| curvature > 0.0));
    assert!(
        track.road().frame_at(0.0).half_width == 4.0
            && (track.points()[0].position.x - 100.0).abs() < 0.5
    );
}

/// Longitude, latitude and height round a circle of 300 m at 60° north, across the date line.
fn on_the_globe() -> Vec<[f64; 3]> {
    let degrees = |it: DVec2| {
        [(it.x / 55_800.0 + 360.0) % 360.0 - 180.0, 60.0 + it.y / 111_412.0, 500.0 + it.x / 30.0]
    };
    circle(300.0, 90).take(91).map(degrees).collect()
}

#[test]
fn gpx_and_geojson_give_the_same_road_with_its_heights() {
    let points = |tag: &str| -> String {
        let point = |[lon, lat, ele]: [f64; 3]| {
            format!(r#"<{tag} lat="{lat}" lon="{lon}"><ele>{ele}</ele><course>1</course></{tag}>"#)
        };
        on_the_globe().into_iter().map(point).collect()
    };
    let (track, _) = plain(&format!("<gpx><trk><trkseg>{}</trkseg></trk></gpx>", points("trkpt")));
    assert_length(&track, TAU * 300.0, 0.003);
    assert!(curvatures(&track).all(|curvature| curvature < 0.0));
    assert!((track.road().frame_at(track.lap_length() / 2.0).centre.y + 20.0).abs() < 0.4);

    let ring = on_the_globe();
    let sparse: Vec<_> = ring.iter().step_by(3).collect();
    let backwards: Vec<_> = ring[30..].iter().rev().collect();
    for text in [
        format!("<gpx><rte>{}</rte></gpx>", points("rtept")),
        format!(r#"{{ "type": "MultiLineString", "coordinates": [{sparse:?}, {ring:?}] }}"#),
        format!(r#"{{ "type": "Polygon", "coordinates": [{ring:?}] }}"#),
        format!(
            r#"{{ "type": "MultiLineString", "coordinates": [{:?}, {backwards:?}] }}"#,
            &ring[..=30]
        ),
    ] {
        assert_eq!(plain(&text).0.points(), track.points());
    }
}

#[test]
fn a_file_of_several_lines_asks_which() {
    let feature = |name: &str, points: &[[f64; 3]]| {
        format!(
            r#"{{ "type": "Feature", "properties": {{ "name": "{name}" }},
            "geometry": {{ "type": "LineString", "coordinates": {points:?} }} }}"#
        )
    };
    let ring = on_the_globe();
    let text = format!(
        r#"{{ "type": "FeatureCollection", "features": [{}, {}] }}"#,
        feature("Pit lane", &ring[5..15]),
        feature("Full", &ring)
    );
    let report = import("test", text.as_bytes(), &ImportOptions::default()).unwrap_err();
    assert!(report.to_string().contains("1 `Pit lane` (188 m), 2 `Full`"), "{report}");
    for (wanted, name) in [("2", "Full"), ("pit", "Pit lane")] {
        let options = ImportOptions { feature: Some(wanted.into()), ..Default::default() };
        assert_eq!(imported(&text, options).0.name, name);
    }
}

#[test]
fn rows_that_are_out_of_order_are_refused() {
    let mut places: Vec<_> = circle(200.0, 60).take(60).collect();
    fastrand::Rng::with_seed(4).shuffle(&mut places);
    let report = import("test", csv(places).as_bytes(), &ImportOptions::default()).unwrap_err();
    assert!(report.to_string().contains("the points are in order"), "{report}");
}

#[test]
fn scribbles_never_panic() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..40 {
        let size = random.choice([0.3, 15.0, 60.0]).unwrap();
        let places: Vec<_> = (0..random.usize(..9))
            .map(|_| dvec2(random.u8(..4).into(), random.u8(..4).into()) * size)
            .collect();
        let options = ImportOptions {
            is_loop: random.choice([None, Some(true), Some(false)]).unwrap(),
            ..Default::default()
        };
        match import("test", csv(places).as_bytes(), &options) {
            Ok(imported) => {
                assert!(imported.json.contains("\"points\"") && !imported.json.contains("null"))
            }
            Err(report) => assert!(report.has_errors()),
        }
    }
}

#[test]
fn a_table_that_would_take_gigabytes_is_refused() {
    for (text, limit) in [(",".repeat(2 << 20), "1 MB"), ("1\n".repeat(1_000_001), "1000000 rows")]
    {
        let report = import("huge", text.as_bytes(), &ImportOptions::default()).unwrap_err();
        assert!(report.to_string().contains(limit), "{report}");
    }
}

#[test]
fn a_run_of_strays_is_dropped_and_a_leap_that_is_left_is_refused_with_its_place() {
    let with_strays = |strays: [usize; 2], far: f64| {
        let mut places: Vec<_> = circle(600.0, 400).take(400).collect();
        strays.into_iter().for_each(|index| places[index] += dvec2(far, far));
        csv(places)
    };
    for far in [300.0, 25_000.0] {
        let (track, notes) = plain(&with_strays([100, 101], far));
        assert_length(&track, TAU * 600.0, 0.002);
        assert!(notes.contains("stray points"), "{notes}");
    }
    let text = with_strays([398, 399], 15_000.0);
    let report = import("test", text.as_bytes(), &ImportOptions::default()).unwrap_err();
    assert!(
        report.to_string().contains("leaps 21.2 km from its point 398 to point 399"),
        "{report}"
    );
}

#[test]
fn a_first_column_that_is_headed_with_a_hash_is_passed_over() {
    let rows: String = (0..)
        .zip(circle(100.0, 40).take(40))
        .map(|(n, it)| format!("{n},a,{},{}\n", it.x, it.y))
        .collect();
    assert_length(&plain(&format!("#,note,x,y\n{rows}")).0, TAU * 100.0, 0.01);
    let report = import("test", b"#,note,x,y\n1,2,3,4,5\n", &ImportOptions::default()).unwrap_err();
    assert!(report.to_string().contains("this row has 5 cells, not 4"), "{report}");
}

#[test]
fn deep_xml_does_not_run_out_of_stack() {
    let text = format!("<gpx>{}{}</gpx>", "<a>".repeat(200_000), "</a>".repeat(200_000));
    let report = import("test", text.as_bytes(), &ImportOptions::default()).unwrap_err();
    assert!(report.to_string().contains("has no line"), "{report}");
}
