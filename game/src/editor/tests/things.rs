//! Each tool, and the handles of what it adds.

use chicane_tracks::{BranchKind, Structure, StuntKind};

use super::*;

#[test]
fn a_tunnel_is_drawn_either_way_and_then_slid_and_stretched() {
    for ends in [[[0.0, 0.0], [200.0, 0.0]], [[200.0, 0.0], [0.0, 0.0]]] {
        let mut bench = Bench::with(CIRCUIT);
        bench.draw_with(Tool::Tunnel, &ends);
        assert_eq!(
            bench.get("stretches"),
            json!([{ "structure": "tunnel", "from": 0, "to": 200 }])
        );
        assert_eq!(bench.track().road().frame_at(100.0).structure, Structure::Tunnel);

        let label = bench.label_of(Kind::Stretch.at(0));
        bench.drag_pixels(
            MouseButton::Left,
            &[label, label + Vec2::X * 30.0 * bench.editor.map.zoom],
        );
        bench.drag(MouseButton::Left, vec2(230.0, 0.0), vec2(280.0, 9.0));
        assert_eq!([bench.get("stretches[0].from"), bench.get("stretches[0].to")], [30, 280]);
    }
}

#[test]
fn stunts_jumps_and_supplies_go_where_they_are_clicked() {
    let mut bench = Bench::with(CIRCUIT);
    bench.draw_with(Tool::Loop, &[[0.0, 300.0]]);
    bench.draw_with(Tool::WallRide, &[[-450.0, 150.0]]);
    bench.draw_with(Tool::Jump, &[[150.0, 0.0]]);
    bench.draw_with(Tool::BoostPad, &[[60.0, 3.0]]);
    bench.draw_with(Tool::Pickups, &[[-200.0, 0.0]]);
    bench.draw_with(Tool::PitZone, &[[-120.0, -4.0], [-40.0, -4.0]]);
    let track = bench.track();
    let is_at = |distance, place| track.road().frame_at(distance).centre.xz().distance(place) < 2.0;
    let kinds = track.road().stunts().iter().map(|stunt| stunt.kind);
    assert!(kinds.eq([StuntKind::Loop, StuntKind::WallRide]));
    assert!(bench.place_of(Kind::Stunt.at(0)).distance(vec2(0.0, 300.0)) < 25.0);
    // These two come after the loop, which has made the road longer.
    assert!(is_at(track.supplies.pickups[0], vec2(-200.0, 0.0)));
    let pit = track.supplies.pit.unwrap();
    assert!(is_at(pit.from, vec2(-120.0, 0.0)) && pit.side < 0.0, "{pit:?}");
    assert_eq!(bench.get("jumps"), json!([{ "at": 150 }]));
    assert_eq!(bench.get("boost_pads"), json!([{ "at": 60, "offset": 3 }]));
}

#[test]
fn a_stunt_that_changes_its_kind_drops_the_keys_of_the_old_one() {
    let mut bench = Bench::with(CIRCUIT);
    bench.draw_with(Tool::Loop, &[[0.0, 300.0]]);
    bench.enter("height", "60");
    bench.enter("kind", "cork");
    assert_eq!(bench.track().road().stunts()[0].kind, StuntKind::Corkscrew);
}

#[test]
fn a_shortcut_takes_the_line_that_is_drawn_and_its_points_are_dragged_and_added_to() {
    let mut bench = Bench::with(CIRCUIT);
    let line = [
        [150.0, 0.0],
        [230.0, 45.0],
        [262.0, 105.0],
        [270.0, 150.0],
        [262.0, 195.0],
        [230.0, 255.0],
        [150.0, 300.0],
    ];
    bench.draw_with(Tool::Shortcut, &line);
    let passes = |bench: &Bench, place: Vec2| {
        let track = bench.track();
        track.road().branches()[0].road().locate_on_map(place).lateral.abs()
    };
    assert!(passes(&bench, vec2(270.0, 150.0)) < 4.0);

    let (points, count) =
        (Kind::BranchPoint(0), bench.get("branches[0].points").as_array().unwrap().len());
    let old = bench.place_of(points.at(1));
    bench.drag(MouseButton::Left, old, old + Vec2::X * 12.0);
    assert!(passes(&bench, old + Vec2::X * 12.0) < 1.0);

    let road = bench.editor.document.branch_road(0).unwrap();
    let between = bench.place_of(points.at(0)).midpoint(bench.place_of(points.at(1)));
    let on_it = road.frame_at(road.locate_on_map(between).distance).centre.xz();
    bench.click(on_it);
    assert_eq!(bench.editor.document.list(points).len(), count + 1);
    assert!(bench.place_of(points.at(1)).distance(on_it) < 1.0);
    assert_eq!(bench.editor.document.list(Kind::Point).len(), 8);
}

#[test]
fn a_pit_lane_runs_on_the_side_that_it_is_drawn_on_and_can_be_given_points() {
    let mut bench = Bench::with(CIRCUIT);
    bench.draw_with(Tool::PitLane, &[[-200.0, -15.0], [150.0, -15.0]]);
    let lane = bench.track().road().branches()[0].clone();
    assert!(
        lane.kind == BranchKind::Pit && !lane.forks_right() && (lane.span() - 350.0).abs() < 3.0
    );
    bench.press_button(Action::GivePoints);
    assert!(bench.editor.document.list(Kind::BranchPoint(0)).len() > 2);
    assert!(
        (bench.track().road().branches()[0].road().length() - lane.road().length()).abs() < 5.0
    );
}

#[test]
fn sectors_stay_in_racing_order_and_the_start_line_moves_alone() {
    let mut bench = Bench::with(CIRCUIT);
    for x in [250.0, 100.0] {
        bench.draw_with(Tool::Sector, &[[x, 0.0]]);
    }
    assert_eq!(
        (bench.get("sectors"), bench.editor.selection.primary()),
        (json!([100, 250]), Kind::Sector.at(0))
    );
    bench.draw_with(Tool::Start, &[[180.0, 0.0]]);
    assert_eq!(bench.get("sectors"), json!([250, 100]));
    assert!(bench.track().road().frame_at(0.0).centre.xz().distance(vec2(180.0, 0.0)) < 1.5);
    let before = bench.text();
    bench.draw_with(Tool::Finish, &[[-100.0, 0.0]]);
    assert!(bench.text() == before && bench.editor.status.starts_with("Only a stage"));
}

#[test]
fn rows_lamps_mounds_and_models_are_laid_beside_the_road() {
    let mut bench = Bench::with(CIRCUIT);
    let cube = "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 2\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
    fs::write(bench.path.with_file_name("shed.obj"), cube).unwrap();
    bench.draw_with(Tool::Lamp, &[[40.0, -9.0], [240.0, -9.0]]);
    bench.draw_with(Tool::Lamp, &[[100.0, 100.0]]);
    bench.draw_with(Tool::Mound, &[[0.0, 150.0], [60.0, 150.0]]);
    bench.draw_with(Tool::Row, &[[40.0, 9.0], [140.0, 9.0]]);
    bench.press_button(Action::Pick(0));
    bench.draw_with(Tool::Prop, &[[200.0, 150.0]]);
    let lamps = json!([{ "at": 40, "to": 240, "side": "left" }, { "x": 100, "z": 100 }]);
    let row = json!({ "kind": "oak", "at": 40, "to": 140, "side": "right" });
    assert_eq!(bench.get("lamps"), lamps);
    assert_eq!(bench.get("props"), json!([row, { "model": "shed.obj", "x": 200, "z": 150 }]));
    assert_eq!(
        bench.get("landscape.mounds"),
        json!([{ "x": 0, "z": 150, "radius": 60, "height": 20 }])
    );
    assert_eq!(bench.track().prop_models().len(), 1);
}

#[test]
fn a_point_dragged_up_the_profile_makes_a_hill_and_a_right_click_levels_it() {
    let mut bench = Bench::with(CIRCUIT);
    let heights = |bench: &Bench| {
        Vec::from_iter(bench.track().points().iter().map(|it| it.position.y.round()))
    };
    let handle = bench.editor.profile_points()[2].1;
    bench.drag_pixels(MouseButton::Left, &[handle, handle - Vec2::Y * 25.0]);
    let top = heights(&bench)[2];
    assert!((8.0..12.0).contains(&top), "{top}");
    assert_eq!(heights(&bench), [0.0, 0.0, top, 0.0, 0.0, 0.0, 0.0, 0.0]);
    bench.drag_pixels(MouseButton::Right, &[bench.editor.profile_points()[2].1]);
    assert_eq!(heights(&bench), [0.0; 8]);
}

#[test]
fn a_thing_whose_place_is_at_fault_can_still_be_deleted() {
    let mut bench = Bench::circuit_with(r#""jumps": [{ "at": "nowhere" }]"#);
    assert!(bench.editor.sound_track().is_none());
    bench.drag_pixels(MouseButton::Right, &[bench.label_of(Kind::Jump.at(0))]);
    assert!(bench.track().jumps.is_empty());
}

#[test]
fn a_point_under_a_loop_is_lifted_from_the_ground() {
    let mut bench = Bench::with(CIRCUIT);
    bench.draw_with(Tool::Loop, &[[0.0, 300.0]]);
    bench.editor.selection = Selection::of([Kind::Point.at(4)]);
    bench.type_letter('h', false);
    assert!((bench.get("road.points[4].y").as_f64().unwrap() - 1.0).abs() < 0.5);
}
