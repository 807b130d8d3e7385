//! Laps and routes are found in maps.

use chicane_tracks::{BranchKind, ImportRequest, Structure, Theme, import_with};
use glam::dvec2;

use crate::map_files::*;

/// The stadium in pieces, with a pit lane, a link to a short course, a kart track and a start line.
fn circuit() -> Sketch {
    let (mut map, lap) = (Sketch::default(), stadium());
    map.way(&lap[..4], &[("highway", "raceway"), ("oneway", "yes"), ("width", "15 m")]);
    map.way(&lap[3..16], &[("highway", "raceway"), ("oneway", "yes"), ("name", "Nuts & Bolts")]);
    map.way(&lap[15..17], RACEWAY);
    map.way(&lap[16..18], &[("highway", "raceway"), ("oneway", "yes"), ("tunnel", "yes")]);
    let backwards: Vec<_> = lap[17..].iter().rev().copied().collect();
    map.way(&backwards, &[("highway", "raceway"), ("oneway", "-1")]);
    let pits = line(&[(-200, 0), (-140, -25), (140, -25), (200, 0)]);
    map.way(&pits, &[("highway", "raceway"), ("oneway", "yes"), ("name", "Pit Lane")]);
    map.way(&line(&[(0, 0), (60, 30), (90, 100), (60, 170), (0, 200)]), RACEWAY);
    map.way(&rectangle((0, 400), (100, 460)), &[("highway", "raceway"), ("sport", "karting")]);
    let grounds = rectangle((-500, -100), (500, 300));
    map.way(&grounds, &[("leisure", "sports_centre"), ("sport", "motor"), ("name", "Test Park")]);
    map.node(dvec2(50.0, 0.0), &[("raceway", "start")]);
    map
}

#[test]
fn the_main_lap_has_its_direction_widths_start_pits_tunnel_and_names() {
    let (track, notes) = circuit().import(&ImportRequest::default());
    assert_near(track.lap_length(), STADIUM_LENGTH, 10.0);
    assert_eq!(track.name, "Test Park");
    assert!(track.credits.contains("OpenStreetMap") && notes.contains("N46E009.hgt"), "{notes}");
    let frame = |distance| track.road().frame_at(distance);
    assert!(frame(400.0).curvature < 0.0 && frame(200.0).curvature.abs() < 1e-3);
    assert_near(frame(60.0).half_width, 7.5, 0.2);
    assert_near(frame(1000.0).half_width, 6.0, 0.2);
    let structures =
        [650.0, 680.0, 750.0, 780.0].map(|it| frame(it).structure == Structure::Tunnel);
    assert_eq!(structures, [false, true, true, false]);
    assert_near(track.distance_of_place(&"Nuts & Bolts".into()).unwrap(), 407.0, 80.0);
    let [lane] = track.road().branches() else { panic!("{notes}") };
    assert!(lane.kind == BranchKind::Pit && lane.forks_right());
    assert_near(lane.to, 150.0, 3.0);
}

#[test]
fn other_layouts_are_listed_and_chosen_by_number_or_length() {
    let (map, length) = (circuit(), |request| circuit().import(&request).0.lap_length());
    let (_, notes) = map.import(&ImportRequest::default());
    assert!(notes.contains("1 (1826 m), 2 (1200 m), 3 (320 m)"), "{notes}");
    assert_near(length(request(|it| it.layout = Some(2))), 1200.0, 15.0);
    assert_near(length(request(|it| it.length = Some(330.0))), 320.0, 15.0);
    assert_refused(map.xml().as_bytes(), &request(|it| it.layout = Some(4)), "no layout 4");
}

#[test]
fn every_format_of_a_map_gives_the_same_track() {
    let (map, usual) = (circuit(), ImportRequest::default());
    let (xml, track) = (map.xml(), map.import(&usual).0);
    let windows = format!("\u{feff}{}", xml.replace('\n', "\r\n"));
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [map.overpass(), map.geojson(), windows].map(String::into_bytes);
    for bytes in texts.into_iter().chain([
        map.pbf(),
        gzip(xml.as_bytes()),
        zip("a.osm", xml.as_bytes()),
        wide,
    ]) {
        assert_eq!(imported(&bytes, &usual).0.json(), track.json());
    }
}

/// Streets every 200 m, five each way, and a dead end.
fn town() -> Sketch {
    let mut map = Sketch::default();
    for n in 0..5 {
        let street = [0, 200, 400, 600, 800].map(|along| (along, 200 * n));
        map.way(&line(&street), &[("highway", "residential")]);
        map.way(
            &line(&street.map(|(x, y)| (y, x))),
            &[("highway", "residential"), ("oneway", "yes")],
        );
    }
    map.way(&line(&[(400, 800), (400, 900)]), &[("highway", "service"), ("name", "Mill Yard")]);
    map.node(dvec2(5.0, 5.0), &[("name", "Town Hall")]);
    map.node(dvec2(790.0, 410.0), &[("name", "Railway Station")]);
    map
}

#[test]
fn a_relation_makes_a_circuit_of_streets_and_a_slip_between_its_ways_is_closed() {
    let mut map = town();
    let first = map
        .way(&line(&[(0, 0), (0, 400), (600, 400)]), &[("highway", "primary"), ("oneway", "yes")]);
    let second = map.way(&line(&[(8, 0), (600, 0), (600, 400)]), &[("highway", "primary")]);
    map.relation(&[(second, ""), (first, "")], &[("type", "circuit"), ("name", "Town Prix")]);
    for bytes in [map.xml().into_bytes(), map.overpass().into_bytes(), map.pbf()] {
        let (track, _) = imported(&bytes, &ImportRequest::default());
        assert_near(track.lap_length(), 2000.0, 30.0);
        assert_eq!((track.name.as_str(), track.theme), ("Town Prix", Theme::City));
        assert!(track.road().corners().iter().all(|corner| corner.angle > 0.0));
    }
}

#[test]
fn a_route_follows_the_roads_between_names_and_coordinates() {
    let via = |places: &[&str], is_loop| {
        request(|it| {
            (it.via, it.options.is_loop) =
                (places.iter().map(|&it| it.to_owned()).collect(), is_loop)
        })
    };
    let (map, corner) = (town(), degrees(dvec2(800.0, 0.0)));
    let (stage, _) = map.import(&via(&["town hall", "station"], None));
    assert!(!stage.road().is_loop() && stage.name == "town hall to station");
    assert_near(stage.road().length(), 1200.0, 15.0);
    assert_eq!(stage.road().corners().len(), 1);

    let corner = format!("{},{}", corner.y, corner.x);
    let (circuit, _) = map.import(&via(&["Town Hall", &corner, "Mill Yard"], Some(true)));
    assert!(circuit.road().is_loop());
    assert_near(circuit.lap_length(), 3200.0, 50.0);
    let (there_and_back, _) = map.import(&via(&["Town Hall", "Station"], Some(true)));
    assert_near(there_and_back.lap_length(), 2400.0, 50.0);

    for (places, cause) in [
        (&["Town Hall"][..], "from 2 to 50 places"),
        (&["Town Hall", "Mil Yard"], "the nearest name is `Mill Yard`"),
        (&["Town Hall", "9.5,46.5"], "km from the map's nearest road"),
        (&["Town Hall", "Town Hall"], "no route"),
    ] {
        assert_refused(map.xml().as_bytes(), &via(places, None), cause);
    }
}

#[test]
fn a_map_that_gives_no_lap_says_why() {
    let (usual, xml) = (ImportRequest::default(), circuit().xml());
    let timed_out = r#"{ "elements": [], "remark": "runtime error: Query timed out" }"#;
    for (bytes, cause) in [
        (town().xml().as_bytes(), "it has 0 raceways (0 m), 11 other roads and 0 buildings"),
        (&xml.as_bytes()[..xml.len() - 8], "cut short"),
        (xml.replacen("lat='46.5'", "lat='north'", 1).as_bytes(), "test:3:1: `lat` is `north`"),
        (timed_out.as_bytes(), "Query timed out"),
        (&circuit().pbf()[..200], "cut short"),
        (&zip("notes.docx", b"hello"), "which begins with `notes.docx`"),
    ] {
        assert_refused(bytes, &usual, cause);
    }
}

#[test]
fn a_map_or_an_archive_past_its_limit_is_refused() {
    let usual = ImportRequest::default();
    assert_refused(&gzip(&vec![b' '; 1 << 20]).repeat(257), &usual, "limit of 256 MB");
    let mut archive = zip("a.kml", b"<kml/>");
    let directory = archive.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    archive[directory + 27] = 0x7f;
    assert_refused(&archive, &usual, "limit of 256 MB");
    let way = format!(
        r#"{{ "elements": [{{ "type": "way", "nodes": [{}1] }}] }}"#,
        "1,".repeat(8_000_000)
    );
    assert_refused(way.as_bytes(), &usual, "limit of 8000000 points");
}

#[test]
fn a_mesh_of_raceways_with_countless_laps_still_gives_one() {
    let mut map = Sketch::default();
    for n in 0..12 {
        let row: Vec<_> = (0..12).map(|along| (60 * along, 60 * n)).collect();
        map.way(&line(&row), &[("highway", "raceway")]);
        map.way(
            &line(&Vec::from_iter(row.iter().map(|&(x, y)| (y, x)))),
            &[("highway", "raceway")],
        );
    }
    map.way(&stadium().iter().map(|&it| it - dvec2(0.0, 400.0)).collect::<Vec<_>>(), RACEWAY);
    assert_near(map.import(&ImportRequest::default()).0.lap_length(), STADIUM_LENGTH, 10.0);
}

#[test]
fn a_damaged_map_is_read_or_refused_and_never_panics() {
    let map = circuit();
    for bytes in [map.xml().into_bytes(), map.overpass().into_bytes(), map.pbf()] {
        for copy in damaged(&bytes, 60) {
            match import_with("test", &copy, &ImportRequest::default()) {
                Ok(imported) => assert!(imported.json.contains("\"points\"")),
                Err(report) => assert!(report.has_errors()),
            }
        }
    }
}
