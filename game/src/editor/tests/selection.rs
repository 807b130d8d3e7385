//! Several things at once, the clipboard, and what hangs on the road's points.

use super::*;

const HUNG: &str =
    r#""jumps": [{ "at": "far-30" }, { "at": 900 }, { "at": -100 }], "sectors": ["far"]"#;

fn jumps(bench: &Bench) -> [Vec2; 3] {
    [0, 1, 2].map(|index| bench.place_of(Kind::Jump.at(index)))
}

#[test]
fn a_box_selects_and_all_in_it_move_change_and_go_together() {
    let mut bench = Bench::circuit_with(r#""props": [{ "kind": "oak", "x": 50, "z": 250 }]"#);
    let before = bench.text();
    bench.hold_shift(true);
    bench.drag(MouseButton::Left, vec2(-40.0, 220.0), vec2(340.0, 330.0));
    bench.hold_shift(false);
    assert!(bench.editor.selection.iter().eq([
        Kind::Point.at(3),
        Kind::Point.at(4),
        Kind::Prop.at(0)
    ]));
    bench.drag(MouseButton::Left, vec2(0.0, 300.0), vec2(0.0, 320.0));
    bench.enter("width", "20");
    assert_eq!(bench.get("road.points[3]"), json!({ "x": 300, "z": 320, "width": 20 }));
    assert_eq!(bench.get("props[0]"), json!({ "kind": "oak", "x": 50, "z": 270 }));
    bench.press_key(Key::Delete);
    assert_eq!((bench.track().points().len(), bench.get("props")), (6, json!([])));
    (0..3).for_each(|_| bench.type_letter('z', true));
    assert_eq!(bench.text(), before);
}

#[test]
fn straightening_makes_a_straight() {
    let mut bench = Bench::with(&CIRCUIT.replace(r#""x": 0, "z": 300"#, r#""x": 0, "z": 260"#));
    bench.draw_with(Tool::Select, &[[-340.0, 230.0], [340.0, 330.0]]);
    bench.press_button(Action::Straighten);
    assert_eq!(bench.text(), CIRCUIT);
}

#[test]
fn escape_puts_back_what_is_being_dragged() {
    let mut bench = Bench::with(CIRCUIT);
    let [from, to] = [vec2(300.0, 0.0), vec2(320.0, 40.0)].map(|it| bench.editor.map.pixel(it));
    bench.send([
        Event::MouseMoved(from),
        Event::MouseDown(MouseButton::Left),
        Event::MouseMoved(to),
    ]);
    bench.editor.follow_pointer();
    assert_ne!(bench.text(), CIRCUIT);
    bench.press_key(Key::Escape);
    assert!(bench.text() == CIRCUIT && !bench.editor.document.can_undo());
}

#[test]
fn deleting_a_named_point_keeps_what_hung_on_it() {
    // The point lies on the bend, so that the road is the same without it.
    let text = CIRCUIT.replace(r#"{ "x": 450,"#, r#"{ "x": 406.07, "z": 43.93 }, { "x": 450,"#);
    let mut bench = Bench::with(&text.replace("\"road\"", &format!("{HUNG}, \"road\"")));
    let before = jumps(&bench);
    bench.drag(MouseButton::Right, vec2(450.0, 150.0), vec2(450.0, 150.0));
    assert!(!bench.text().contains("far") && bench.track().sectors.len() == 2);
    for (before, after) in before.into_iter().zip(jumps(&bench)) {
        assert!(before.distance(after) < 12.0, "{before} became {after}");
    }
}

#[test]
fn things_stay_in_place_when_the_road_before_them_changes() {
    let mut bench = Bench::circuit_with(HUNG);
    let before = jumps(&bench);
    bench.drag(MouseButton::Left, vec2(450.0, 150.0), vec2(520.0, 150.0));
    assert!(
        bench.get("jumps[1].at").as_f64().unwrap() > 950.0 && bench.get("jumps[0].at") == "far-30"
    );
    // The start goes to the next point.
    bench.drag(MouseButton::Right, Vec2::ZERO, Vec2::ZERO);
    bench.type_letter('z', true);
    for (before, after) in before.into_iter().zip(jumps(&bench)).skip(1) {
        assert!(before.distance(after) < 1.5, "{before} became {after}");
    }
}

#[test]
fn a_points_new_name_reaches_every_place_that_used_the_old() {
    let mut bench = Bench::circuit_with(HUNG);
    let (text, before) = (bench.text(), jumps(&bench));
    bench.click(vec2(450.0, 150.0));
    bench.enter("name", "hairpin");
    assert_eq!(bench.text(), text.replace("far", "hairpin"));
    bench.click(vec2(300.0, 0.0));
    bench.enter("name", "hairpin");
    assert!(
        bench.editor.status.starts_with("Another point")
            && bench.get("road.points[1].name").is_null()
    );
    bench.press_key(Key::Escape);
    bench.click(vec2(450.0, 150.0));
    bench.enter("name", "");
    assert!(!bench.text().contains("hairpin") && jumps(&bench)[0].distance(before[0]) < 1.0);
}

#[test]
fn what_is_copied_is_pasted_at_the_pointer_even_by_another_editor() {
    let things = r#""props": [{ "kind": "oak", "x": 60, "z": 50, "scale": 2 }],
        "stretches": [{ "from": 40, "to": 100, "surface": "dirt" }]"#;
    let mut bench = Bench::circuit_with(things);
    bench.type_letter('v', true);
    assert_eq!(bench.editor.status, "Nothing has been copied.");
    bench.draw_with(Tool::Select, &[[30.0, -20.0], [120.0, 70.0]]);
    bench.type_letter('c', true);
    bench.reopen();
    bench.send([Event::MouseMoved(bench.editor.map.pixel(vec2(-135.0, 25.0)))]);
    bench.type_letter('v', true);
    assert_eq!(bench.get("props[1]"), json!({ "kind": "oak", "x": -140, "z": 50, "scale": 2 }));
    let run = bench.editor.document.site(Kind::Stretch.at(1)).unwrap().run.unwrap();
    assert!(bench.place_of(Kind::Stretch.at(1)).distance(vec2(-130.0, 0.0)) < 1.5);
    assert!((run.length - 60.0).abs() < 1.5 && bench.editor.selection.len() == 2);
}

#[test]
fn a_piece_of_road_is_cut_and_pasted_with_what_is_on_it() {
    let mut bench = Bench::circuit_with(r#""jumps": [{ "at": "far" }]"#);
    bench.draw_with(Tool::Select, &[[400.0, 100.0], [480.0, 200.0]]);
    bench.type_letter('x', true);
    assert_eq!((bench.track().points().len(), bench.track().jumps.len()), (7, 0));
    bench.send([Event::MouseMoved(bench.editor.map.pixel(vec2(480.0, 150.0)))]);
    bench.type_letter('v', true);
    assert_eq!(bench.get("road.points[2]"), json!({ "x": 480, "z": 150, "name": "far" }));
    assert!(bench.place_of(Kind::Jump.at(0)).distance(vec2(480.0, 150.0)) < 1.5);
}
