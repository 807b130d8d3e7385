//! What the fields of a track file mean.

use chicane_tracks::{Barrier, PieceKind, PropBody, PropKind, Structure, Surface, schema};
use serde_json::Value;

use crate::{stadium, survey, track};

#[test]
fn points_in_line_give_a_straight_however_they_are_spaced() {
    let track = track(&stadium(""));
    let (from, to) = (track.points()[4].distance, track.points()[6].distance);
    assert!((to - from - 400.0).abs() < 0.01);
    for distance in from as usize + 1..to as usize {
        assert!((track.road().frame_at(distance as f32).centre.z - 160.0).abs() < 1e-3);
    }
}

#[test]
fn a_point_has_its_height_width_and_bank_and_positive_bank_raises_the_right() {
    let track =
        track(&stadium("").replace(
            r#""x": 280, "z": 80"#,
            r#""x": 280, "z": 80, "y": 6, "bank": 8, "width": 16"#,
        ));
    let frame = track.road().frame_at(track.points()[3].distance);
    assert!(frame.centre.distance(glam::vec3(280.0, 6.0, 80.0)) < 0.02);
    assert!((frame.half_width - 8.0).abs() < 0.01);
    assert!((frame.right.y.asin().to_degrees() - 8.0).abs() < 0.05);
    // Heading south, the driver's right is west.
    assert!(frame.right.x < -0.9);
}

#[test]
fn a_stretch_changes_only_its_own_part_and_may_cross_the_start_line() {
    let track = track(&stadium(
        r#""stretches": [{ "from": -50, "to": "turn-120", "surface": "gravel", "width": 20,
            "left": { "runoff": 1, "barrier": "stone" } }]"#,
    ));
    let at = |distance| track.road().frame_at(distance);
    let surfaces = [-55.0, -45.0, 75.0, 85.0].map(|distance| at(distance).surface);
    assert_eq!(surfaces, [Surface::Tarmac, Surface::Gravel, Surface::Gravel, Surface::Tarmac]);
    assert_eq!([at(0.0).half_width, at(0.0).left_limit, at(0.0).right_limit], [10.0, 11.0, 16.0]);
    let stone =
        track.geometry().pieces.iter().filter(|it| it.kind == PieceKind::Barrier(Barrier::Stone));
    let corners: Vec<_> = stone.flat_map(|piece| &piece.positions).collect();
    assert!(
        !corners.is_empty() && corners.iter().all(|it| it.z < 0.0 && (-51.0..81.0).contains(&it.x))
    );
}

#[test]
fn a_points_surface_and_structure_hold_as_far_as_the_next() {
    let more = r#""x": 100, "z": 0, "surface": "dirt", "structure": "tunnel""#;
    let track = track(&stadium("").replace(r#""x": 100, "z": 0"#, more));
    let frames = [97.0, 103.0, 197.0, 203.0].map(|distance| track.road().frame_at(distance));
    let is_changed =
        frames.map(|it| (it.surface == Surface::Dirt, it.structure == Structure::Tunnel));
    assert_eq!(is_changed, [false, true, true, false].map(|it| (it, it)));
}

#[test]
fn a_stage_runs_from_its_first_point_to_its_last_with_room_at_both_ends() {
    let track = track(
        r#"{ "format": 1, "name": "Drag", "road": { "loop": false,
        "points": [{ "x": 0, "z": 0 }, { "x": 400, "z": 0 }] } }"#,
    );
    assert_eq!((track.lap_length(), track.laps), (400.0, 1));
    assert!(track.grid_slot(19).0 > 5.0 && track.road().length() > track.finish + 100.0);
}

#[test]
fn a_figure_of_eight_gets_a_bridge_or_a_level_crossing() {
    let eight = |height: u8, more: &str| {
        track(&format!(
            r#"{{ "format": 1, "name": "Eight", {more} "road": {{ "points": [
            {{ "x": -90, "z": 70 }}, {{ "x": 0, "z": 0, "name": "a" }}, {{ "x": 90, "z": -70 }},
            {{ "x": 190, "z": 0 }}, {{ "x": 90, "z": 70 }}, {{ "x": 0, "z": 0, "y": {height}, "name": "b" }},
            {{ "x": -90, "z": -70 }}, {{ "x": -190, "z": 0 }} ] }} }}"#
        ))
    };
    let level = r#""stretches": [{ "from": "a-20", "to": "a+20", "structure": "crossing" }],"#;
    for (track, expected) in
        [(eight(7, ""), Structure::Bridge), (eight(0, level), Structure::Crossing)]
    {
        assert_eq!(track.road().frame_at(track.points()[5].distance).structure, expected);
        assert_eq!(survey::flaws(&track), [""; 0]);
    }
}

#[test]
fn props_stand_singly_or_in_rows_and_light_ones_can_be_knocked() {
    let track = track(&stadium(
        r#""landscape": { "scenery": 0 }, "lamps": [{ "at": 20, "to": 80, "every": 30, "side": "both" }],
        "props": [{ "kind": "cone", "at": 100, "to": 140, "every": 10, "side": "centre", "offset": 2 },
                  { "kind": "house", "x": 0, "z": 80 }]"#,
    ));
    let of = |kind| track.geometry().props.iter().filter(move |prop| prop.kind == kind);
    assert_eq!(
        of(PropKind::Cone).map(|it| it.position.x.round()).collect::<Vec<_>>(),
        [100.0, 110.0, 120.0, 130.0, 140.0]
    );
    assert!(
        of(PropKind::Cone).all(|it| (it.position.z - 2.0).abs() < 1e-3
            && matches!(it.body, PropBody::Knockable { .. }))
    );
    assert_eq!(of(PropKind::House).map(|it| it.body).collect::<Vec<_>>(), [PropBody::Fixed]);
    assert_eq!(track.geometry().lamps.len(), 6);
}

#[test]
fn a_new_prop_leaves_the_rest_of_the_scenery_where_it_was() {
    let [before, after] = ["", r#""props": [{ "kind": "house", "at": 150 }]"#].map(|more| {
        track(&stadium(more)).geometry().props.iter().map(|it| it.position).collect::<Vec<_>>()
    });
    let moved = before.iter().filter(|place| !after.contains(place)).count();
    assert!(before.len() > 400 && moved < 10, "{moved} of {} moved", before.len());
}

#[test]
fn the_day_passes_at_its_rate() {
    let track = track(&stadium(r#""time": "23:30", "time_rate": 60, "weather": "rain""#));
    assert_eq!([track.hour_at(-3.0), track.hour_at(60.0), track.wetness], [23.5, 0.5, 1.0]);
}

#[test]
fn the_schema_describes_every_field() {
    let schema = schema();
    let kinds = schema["$defs"].as_object().unwrap().values().chain([&schema]);
    let fields: Vec<_> =
        kinds.filter_map(|kind| kind["properties"].as_object()).flatten().collect();
    assert!(fields.len() > 70);
    for (name, field) in fields {
        assert!(matches!(&field["description"], Value::String(text) if text.len() > 8), "{name}");
    }
}
