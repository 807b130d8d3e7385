//! Heights, start lines, stunts and branches, as the builder makes them.

use chicane_tracks::{BranchKind, PieceKind, Solid, StuntKind, Track};
use glam::{Vec3, Vec3Swizzles};
use serde_json::json;

use crate::{draft, stadium, track};

fn format_2(json: &str) -> String {
    json.replace(r#""format": 1"#, r#""format": 2"#)
}

fn steepest(track: &Track) -> f32 {
    let rise = |metre| track.road().frame_at(metre as f32).forward.y.abs();
    let rise = (0..track.road().length() as usize).map(rise).fold(0.0, f32::max);
    rise / (1.0 - rise * rise).sqrt()
}

#[track_caller]
fn assert_fault(json: &str, text: &str) {
    let report = draft(json).report.to_string();
    assert!(report.contains(text), "`{text}` is not in\n{report}");
}

#[test]
fn heights_blend_between_the_points_that_give_one_but_not_in_format_1() {
    let json = stadium("").replace(r#""name": "turn""#, r#""y": 30"#);
    assert_fault(&json, "\"format\": 2");
    assert_eq!(steepest(&track(&format_2(&json))), 0.0);
    let hilly = track(&format_2(
        &json.replace(r#""x": -200, "z": 160"#, r#""x": -200, "z": 160, "y": 10"#),
    ));
    let heights: Vec<_> = hilly.points().iter().map(|point| point.position.y).collect();
    assert!(
        heights[2..7].is_sorted_by(|a, b| a > b) && heights[0] > 10.0 && heights[0] < heights[1]
    );
    assert!(steepest(&hilly) < 0.05);
}

#[test]
fn an_even_hill_has_no_warning_and_in_format_2_no_steeper_part() {
    let points = [0, 1, 2, 3].map(|n| json!({ "x": 100 * n, "z": 0, "y": 25 * n }));
    let hill = |format| json!({ "format": format, "name": "Hill", "road": { "loop": false, "points": points } });
    for (format, slope) in [(1, 0.333), (2, 0.25)] {
        let draft = draft(&hill(format).to_string());
        assert!(draft.report.faults.is_empty(), "{}", draft.report);
        assert!((steepest(&draft.track.unwrap()) - slope).abs() < 0.005);
    }
}

#[test]
fn a_loop_s_start_moves_its_line_and_no_place() {
    let more = r#""jumps": [{ "at": 60 }], "props": [{ "kind": "hut", "at": "back+30" }]"#;
    let (plain, moved) =
        (stadium(more), stadium(more).replace(r#""road": {"#, r#""road": { "start": "back+200","#));
    let [plain, moved] = [plain, moved].map(|json| track(&json));
    assert_eq!((moved.start, moved.lap_length()), (0.0, plain.lap_length()));
    assert!(moved.road().frame_at(0.0).centre.distance(Vec3::new(-30.0, 0.0, 160.0)) < 0.6);
    let [lip, moved_lip] = [&plain, &moved].map(|it| it.road().frame_at(it.jumps[0]).centre);
    let [hut, moved_hut] = [&plain, &moved].map(|it| it.authored_props().next().unwrap().place);
    assert!(lip.distance(moved_lip) < 0.01 && hut.distance(moved_hut) < 0.01);
    for (number, point) in moved.points().iter().enumerate() {
        assert_eq!(moved.point_before(point.distance + 1.0), number);
    }
    assert!((moved.place_at(moved.jumps[0]) - 60.0).abs() < 0.01);
}

#[test]
fn a_loop_and_a_corkscrew_turn_right_over_smoothly_and_move_no_place() {
    for (kind, height) in [("loop", 40.0), ("corkscrew", 20.0)] {
        let more = format!(
            r#""stunts": [{{ "kind": "{kind}", "at": "back+170" }}], "jumps": [{{ "at": -150 }}]"#
        );
        let draft = draft(&stadium(&more));
        assert!(draft.report.faults.is_empty(), "{}", draft.report);
        let track = draft.track.unwrap();
        let (road, stunt) = (track.road(), track.road().stunts()[0]);
        let top = road.frame_at(stunt.at);
        assert!(top.up.y < -0.95 && (top.centre.y - height).abs() < 0.5, "{top:?}");
        for metre in 0..road.length() as usize {
            let [here, next] = [0.0, 1.0].map(|on| road.frame_at(metre as f32 + on));
            assert!((here.centre.distance(next.centre) - 1.0).abs() < 0.02, "{kind} at {metre}");
            assert!(here.up.angle_between(next.up) < 0.11, "{kind} at {metre}");
            let found =
                road.locate(here.centre + here.right * 3.0 + here.up * 0.5, metre as f32 - 2.0);
            assert!(road.offset(metre as f32, found.distance).abs() < 0.1, "{kind} at {metre}");
        }
        assert!(road.frame_at(track.jumps[0]).centre.xz().distance([-150.0, 0.0].into()) < 0.6);
    }
}

#[test]
fn a_wall_ride_leans_into_its_bend_and_so_does_banking_past_45_degrees() {
    let ways = [
        r#""stunts": [{ "kind": "wall_ride", "at": "turn+125", "bank": 90 }]"#,
        r#""stretches": [{ "from": "turn+60", "to": "turn+190", "bank": -90 }]"#,
    ];
    for track in ways.map(|more| track(&stadium(more))) {
        let [stunt] = track.road().stunts() else { panic!("{:?}", track.road().stunts()) };
        assert_eq!(stunt.kind, StuntKind::WallRide);
        assert!(track.road().frame_at(stunt.at).up.dot(Vec3::NEG_X) > 0.99);
    }
}

#[test]
fn a_stunt_that_does_not_fit_says_why() {
    let cases = [
        (r#"{ "kind": "loop", "at": 50 }"#, "too near the start line"),
        (
            r#"{ "kind": "loop", "at": 650 }, { "kind": "corkscrew", "at": 700 }"#,
            "runs into `stunts[0]`",
        ),
        (r#"{ "kind": "wall_ride", "at": 100 }"#, "needs a bend"),
        (r#"{ "kind": "loop", "at": 650, "bank": 50 }"#, "takes no `bank`"),
        (r#"{ "kind": "loop", "at": 650, "height": 15 }"#, "from 24 to 80"),
    ];
    for (stunts, text) in cases {
        assert_fault(&stadium(&format!(r#""stunts": [{stunts}]"#)), text);
    }
}

/// A pit lane across the line, and a shortcut, on a road that climbs and is banked.
fn branched() -> Track {
    let json = stadium(
        r#""stretches": [{ "from": 60, "to": 130, "bank": 5 }], "branches": [
        { "kind": "pit", "from": -190, "to": 70, "side": "left" },
        { "from": 90, "to": "back+110", "points": [{ "x": 175, "z": 50 }, { "x": 170, "z": 110 }] }]"#,
    );
    let json = json.replace(r#""x": 280, "z": 80"#, r#""x": 280, "z": 80, "y": 12"#);
    let draft =
        draft(&format_2(&json.replace(r#""x": -280, "z": 80"#, r#""x": -280, "z": 80, "y": 0"#)));
    assert!(draft.report.faults.is_empty(), "{}", draft.report);
    draft.track.unwrap()
}

/// The heights at which a vertical line meets solid ground, and whether a wall is within a metre.
fn probe(track: &Track, point: Vec3) -> (Vec<f32>, bool) {
    let (mut heights, mut is_walled) = (Vec::new(), false);
    for piece in track.geometry().pieces.iter().filter(|piece| piece.solid.is_some()) {
        if piece.solid == Some(Solid::Wall) {
            is_walled |= piece.positions.iter().any(|corner| corner.distance(point) < 0.5);
            continue;
        }
        for corners in &piece.indices {
            let [a, b, c] = corners.map(|index| piece.positions[index as usize]);
            let areas =
                [(b, c), (c, a), (a, b)].map(|(p, q)| (q - point).xz().perp_dot((p - point).xz()));
            if areas.iter().all(|&area| area >= 0.0) {
                let height =
                    (a.y * areas[0] + b.y * areas[1] + c.y * areas[2]) / areas.iter().sum::<f32>();
                assert!(
                    piece.kind != PieceKind::Terrain || height < point.y,
                    "land shows at {point}"
                );
                heights.push(height);
            }
        }
    }
    (heights, is_walled)
}

#[test]
fn a_junction_has_no_hole_step_or_wall_in_either_road() {
    let track = branched();
    for branch in track.road().branches() {
        let (own, main) = (branch.road(), track.road());
        let near_ends = (1..60).flat_map(|n| [1.37 * n as f32, own.length() - 1.37 * n as f32]);
        let frames = near_ends
            .flat_map(|at| [own.frame_at(at), main.frame_at(branch.from + branch.gain_at(at))]);
        for (frame, share) in
            frames.flat_map(|frame| [-0.95, -0.4, 0.1, 0.55, 0.95].map(|share| (frame, share)))
        {
            let point = frame.centre + frame.right * (share * frame.half_width);
            let (heights, is_walled) = probe(&track, point);
            let top = heights.into_iter().fold(f32::MIN, f32::max);
            assert!(
                (top - point.y).abs() < 0.04 && !is_walled,
                "{top} at {point}; walled: {is_walled}"
            );
        }
    }
}

#[test]
fn a_branch_gains_what_the_main_road_would_and_a_pit_lane_is_the_pit() {
    let track = branched();
    let (main, [lane, shortcut]) = (track.road(), track.road().branches()) else { panic!() };
    for branch in [lane, shortcut] {
        let gains: Vec<_> =
            (0..=branch.road().length() as usize).map(|at| branch.gain_at(at as f32)).collect();
        assert!(gains.is_sorted() && gains[0] < 0.1);
        assert!(main.offset(branch.from + branch.span(), branch.to).abs() < 0.1);
    }
    assert!(shortcut.road().length() < 0.7 * shortcut.span());
    assert!(main.offset(lane.from + lane.gain_at(lane.line.unwrap()), 0.0).abs() < 1.5);
    assert_eq!((lane.kind, track.supplies.pit.unwrap().branch), (BranchKind::Pit, Some(0)));
    for prop in track.geometry().props.iter().filter(|prop| !prop.kind.spans_road()) {
        for road in main.network() {
            let frame = road.frame_at(road.locate_on_map(prop.position.xz()).distance);
            assert!(frame.centre.xz().distance(prop.position.xz()) > frame.half_width, "{prop:?}");
        }
    }
}

#[test]
fn a_branch_that_cannot_be_built_says_why() {
    let cases = [
        (r#"{ "from": 100, "to": 150 }"#, "at least 120 m"),
        (r#"{ "from": 150, "to": 0 }"#, "over half a lap"),
        (r#"{ "kind": "joker", "from": -150, "to": 150 }"#, "must not cross the start line"),
        (r#"{ "from": 10, "to": 190, "points": [{ "x": 100, "z": 4 }] }"#, "branches[0]"),
        (r#"{ "from": 0, "to": 190 }, { "from": 5, "to": 195 }"#, "runs into another road"),
        (
            r#"{ "kind": "pit", "from": 0, "to": 190 }, { "kind": "pit", "from": 500, "to": 800 }"#,
            "only one",
        ),
    ];
    for (branches, text) in cases {
        let json = stadium(&format!(r#""branches": [{branches}]"#));
        assert!(draft(&json).report.has_errors(), "{branches}");
        if !text.starts_with("branches") {
            assert_fault(&json, text);
        }
    }
}

#[test]
fn no_stunt_or_branch_makes_the_builder_panic() {
    let mut dice = fastrand::Rng::with_seed(3);
    let mut built = 0;
    for _ in 0..150 {
        let point = |dice: &mut fastrand::Rng| json!({ "x": dice.i32(-350..350), "z": dice.i32(-90..250), "y": dice.bool().then(|| dice.i32(-9..9)) });
        let (from, points) =
            (dice.i32(-600..600), Vec::from_iter((0..dice.u8(..3)).map(|_| point(&mut dice))));
        let branch = json!({ "from": from, "to": from + dice.i32(100..650), "points": points, "width": dice.i32(4..30) });
        let stunt = json!({ "kind": dice.choice(["loop", "corkscrew", "wall_ride"]), "at": dice.i32(0..1300) });
        let json = stadium(&format!(r#""branches": [{branch}], "stunts": [{stunt}]"#))
            .replace(r#","y":null"#, "");
        let track = draft(&json).track.unwrap();
        if !track.road().branches().is_empty() && built < 12 {
            built += 1;
            assert!(
                track
                    .geometry()
                    .pieces
                    .iter()
                    .flat_map(|it| &it.positions)
                    .all(|it| it.is_finite())
            );
        }
    }
    assert_eq!(built, 12);
}
