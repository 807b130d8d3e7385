//! What a map has round the road stands clear of it, and on the ground.

use chicane_tracks::{BuildingKind, Cover, ImportRequest, PieceKind, PropKind, Track};
use glam::{Vec2, Vec3Swizzles, dvec2, vec2};

use crate::map_files::*;
use crate::{draft, stadium as plain_track, track};

/// The sea is to the south of the lap.
fn seaside() -> Sketch {
    let mut map = Sketch::default();
    map.way(&stadium(), RACEWAY);
    map.way(&rectangle((0, 60), (30, 80)), &[("building", "yes"), ("height", "100 ft")]);
    map.way(&rectangle((50, 60), (70, 80)), &[("building", "house"), ("building:levels", "3")]);
    map.way(&rectangle((100, 3), (160, 50)), &[("building", "yes")]);
    map.way(&rectangle((200, -8), (215, 8)), &[("building", "yes")]);
    map.way(&rectangle((-100, 230), (10, 245)), &[("building", "grandstand")]);
    let halves = [
        line(&[(-250, 40), (-120, 40), (-120, 160)]),
        line(&[(-250, 40), (-250, 160), (-120, 160)]),
    ];
    let halves = halves.map(|half| (map.way(&half, &[]), "outer"));
    map.relation(&halves, &[("type", "multipolygon"), ("natural", "water")]);
    map.way(&rectangle((50, 225), (300, 400)), &[("landuse", "forest")]);
    map.way(&line(&[(-60, 30), (-60, 170)]), &[("highway", "residential")]);
    map.way(&line(&[(0, -70), (3000, -70)]), &[("natural", "coastline")]);
    map.way(&line(&[(-3000, -70), (0, -70)]), &[("natural", "coastline")]);
    map.way(&rectangle((-200, -200), (200, -70)), &[("leisure", "marina")]);
    map.node(dvec2(40.0, 130.0), &[("natural", "tree")]);
    map
}

fn count(track: &Track, kind: PropKind, [low, high]: [Vec2; 2]) -> usize {
    let props = track.geometry().props.iter().filter(|prop| prop.kind == kind);
    props
        .filter(|it| it.position.xz().cmpgt(low).all() && it.position.xz().cmplt(high).all())
        .count()
}

#[test]
fn buildings_have_their_heights_and_keep_off_the_road() {
    let (track, _) = seaside().import(&ImportRequest::default());
    let (geometry, road) = (track.geometry(), track.road());
    // One is cut back, one is on the road, and one is seats.
    assert_eq!((track.building_count(), geometry.buildings.len()), (5, 3));
    let has = |kind, height: f32| {
        geometry
            .buildings
            .iter()
            .any(|it| it.kind == kind && (it.top - it.floor - height).abs() < 0.1)
    };
    assert!(has(BuildingKind::Block, 30.5) && has(BuildingKind::House, 9.3));
    for corner in geometry.buildings.iter().flat_map(|building| &building.corners) {
        let position = road.locate_on_map(corner.xz());
        assert!(-position.lateral > road.frame_at(position.distance).left_limit + 0.5, "{corner}");
        assert!(corner.y < geometry.ground_height(corner.xz()));
    }
    assert_eq!(count(&track, PropKind::Grandstand, [vec2(-100.0, -260.0), vec2(10.0, -225.0)]), 3);
    let indoors =
        |place: Vec2| place.cmpgt(vec2(0.0, -80.0)).all() && place.cmplt(vec2(30.0, -60.0)).all();
    assert!(!geometry.props.iter().any(|prop| indoors(prop.position.xz())));
    assert!(geometry.buildings.iter().all(|building| !building.is_solid));
    let unfenced = crate::track(&track.json().replacen(
        "\"road\": {",
        "\"road\": { \"barrier\": \"none\",",
        1,
    ));
    assert!(unfenced.geometry().buildings.iter().any(|building| building.is_solid));
}

#[test]
fn the_sea_a_lake_a_wood_and_a_street_are_where_the_map_has_them() {
    let (track, _) = seaside().import(&ImportRequest::default());
    let geometry = track.geometry();
    let (sea, ground) =
        (geometry.water_level().unwrap(), |x, z| geometry.ground_height(vec2(x, z)));
    assert!(
        ground(0.0, 68.0) > sea + 1.0
            && ground(0.0, 72.0) < sea - 2.0
            && ground(900.0, 900.0) < sea
    );
    assert!(count(&track, PropKind::Boat, [vec2(-200.0, 70.0), vec2(200.0, 100.0)]) > 15);

    let water = geometry.pieces.iter().filter(|piece| piece.kind == PieceKind::Water);
    let lake: Vec<_> = water.flat_map(|piece| &piece.positions).filter(|it| it.y > sea).collect();
    assert!(lake.len() > 50 && lake.iter().all(|it| (-252.0..-118.0).contains(&it.x)), "{lake:?}");
    assert!(ground(-180.0, -100.0) < lake[0].y - 2.0 && ground(-110.0, -100.0) > lake[0].y);

    let covers =
        [(-60.0, -100.0), (-50.0, -100.0), (200.0, -300.0)].map(|it| geometry.cover(it.into()));
    assert_eq!(covers, [Some(Cover::Tarmac), None, Some(Cover::Wood)]);
    assert!(count(&track, PropKind::Oak, [vec2(50.0, -400.0), vec2(300.0, -225.0)]) > 30);
}

#[test]
fn a_recording_takes_its_surroundings_from_a_map() {
    let rows: String =
        stadium().into_iter().map(degrees).map(|it| format!("{},{}\n", it.y, it.x)).collect();
    let with_map = request(|it| it.map = Some(("map".to_owned(), seaside().pbf())));
    let (track, _) = imported(format!("lat,lon\n{rows}").as_bytes(), &with_map);
    assert!(track.building_count() == 5 && track.credits.contains("OpenStreetMap"));
}

#[test]
fn faults_in_a_files_surroundings_are_reported_and_odd_shapes_still_build() {
    let with = |lists: &str| plain_track(&format!(r#""surroundings": {{ {lists} }}"#));
    for (lists, cause) in [
        (
            r#""heights": [{ "x": 0, "z": 0, "step": 9, "rows": [[1, 2], [1, 2, 3]] }]"#,
            "not all of one length",
        ),
        (r#""buildings": [{ "outline": [[0, 0], [9000, 0], [0, 9]] }]"#, "limit of 800 m"),
        (r#""areas": [{ "kind": "woods", "outline": [[0, 0], [9, 0], [0, 9]] }]"#, "wood"),
        (r#""trees": [[0, 1e9]]"#, "200000"),
    ] {
        let report = draft(&with(lists)).report;
        assert!(report.has_errors() && report.to_string().contains(cause), "{report}");
    }
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..6 {
        let mut shape =
            || Vec::from_iter((0..random.u8(3..7)).map(|_| [0; 2].map(|_| 90 * random.i32(-2..3))));
        let shapes = [(); 4].map(|()| format!("{:?}", shape()));
        let [building, lake, coast, road] = &shapes;
        let track = track(&with(&format!(
            r#""buildings": [{{ "outline": {building} }}], "roads": [{{ "line": {road} }}],
            "areas": [{{ "kind": "water", "outline": {lake} }}, {{ "kind": "marina", "outline": [[1, 1], [1, 1], [1, 1]] }}],
            "coast": [{{ "line": {coast} }}, {{ "line": [[5, 5], [5, 5]] }}]"#
        )));
        assert!(
            track.geometry().pieces.iter().flat_map(|it| &it.positions).all(|it| it.is_finite()),
            "{shapes:?}"
        );
    }
}
