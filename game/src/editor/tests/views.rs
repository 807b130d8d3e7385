//! What the plan, the profile and the 3D view show.

use super::*;

#[test]
fn the_profiles_ruler_agrees_with_places_past_a_loop_and_a_moved_start() {
    let things = r#""stunts": [{ "kind": "loop", "at": 1070 }], "jumps": [{ "at": 1500 }]"#;
    for road in ["\"road\": {", "\"road\": { \"start\": 100,"] {
        let bench = Bench::with(&CIRCUIT.replace("\"road\": {", &format!("{things}, {road}")));
        let (track, jump) = (bench.track(), bench.editor.document.site(Kind::Jump.at(0)).unwrap());
        let (_, share) = profile::ruler(&track).find(|&(metres, _)| metres == 1500.0).unwrap();
        let marked = track.start + share * track.lap_length();
        assert!((marked - jump.run.unwrap().from).abs() < 1.0);
        assert_eq!(profile::ruler(&track).next().unwrap().0, 0.0);
    }
}

#[test]
fn the_3d_view_looks_at_a_tunnels_mouth() {
    let bench =
        Bench::circuit_with(r#""stretches": [{ "from": 60, "to": 260, "structure": "tunnel" }]"#);
    let focus = preview::Focus::on(&bench.track(), bench.editor.document.site(Kind::Stretch.at(0)));
    assert!(focus.place.xz().distance(vec2(60.0, 0.0)) < 3.0, "{focus:?}");
}

#[test]
fn the_palette_hides_no_label() {
    let mut bench = Bench::circuit_with(r#""jumps": [{ "at": 1610 }]"#);
    bench.press_button(Action::Use(Tool::Prop));
    let edge = bench.editor.palette_area().unwrap().max.x;
    let jump = bench.editor.map.pixel(bench.place_of(Kind::Jump.at(0)));
    bench.editor.map.centre.x += (jump.x - edge - 20.0) / bench.editor.map.zoom;
    assert!(bench.label_of(Kind::Jump.at(0)).x > edge + 20.0);
}

#[test]
fn the_starts_tag_keeps_off_the_pit_lane() {
    let pits = r#""branches": [{ "kind": "pit", "from": -250, "to": 150, "side": "left" }]"#;
    let mut bench = Bench::circuit_with(pits);
    let (frame, track) = (bench.paint(), bench.track());
    let lane = track.road().branches()[0].road();
    let is_hidden = |metres: &i32| {
        let beside = lane.locate_on_map(vec2(*metres as f32, 0.0)).distance;
        let pixel = bench.editor.map.pixel(lane.frame_at(beside).centre.xz());
        frame.rgb(pixel.x as u32, pixel.y as u32)[0] > 200
    };
    assert!((15..55).filter(is_hidden).count() < 8);
}

#[test]
fn an_empty_plan_says_what_to_do_with_the_tool_in_hand() {
    let mut bench = Bench::with(r#"{ "format": 2, "name": "New", "road": { "points": [] } }"#);
    for (tool, start) in [(Tool::Road, "Click"), (Tool::Jump, "Take"), (Tool::Picture, "Type")] {
        bench.press_button(Action::Use(tool));
        assert!(plan_pane::next_step(&bench.editor).unwrap().starts_with(start));
    }
}

#[test]
fn a_picture_from_another_folder_is_shown_by_its_name() {
    let field = schema::field(Kind::Picture, "file").unwrap();
    assert_eq!(values::shown(field, &json!(std::env::temp_dir().join("map.png"))), "map.png");
    assert_eq!(values::shown(field, &json!("old/map.png")), "old/map.png");
}

#[test]
fn an_upright_window_has_the_whole_road_and_every_button_at_a_size_to_read() {
    let mut bench = Bench::with(CIRCUIT);
    bench.editor.has_menu = true;
    for (width, height) in [(390, 720), (360, 800), (768, 1024)] {
        bench.resize(width, height);
        let Editor { layout, map, targets, .. } = &bench.editor;
        assert!(layout.unit > 4.0);
        assert!(plan::outline(&bench.track()).all(|it| layout.main.contains(map.pixel(it))));
        for (area, action) in targets {
            let holds = |part: &Area| part.contains(area.min) && part.contains(area.max - 0.5);
            assert!([layout.toolbar, layout.tools, layout.side].iter().any(holds), "{action:?}");
        }
    }
}

#[test]
fn a_drag_scrolls_a_list_and_presses_nothing_in_it() {
    let mut bench = Bench::with(CIRCUIT);
    bench.resize(390, 720);
    bench.press_button(Action::Use(Tool::Prop));
    bench.paint();
    let editor = &bench.editor;
    let row = Vec2::Y * inspector::ROW * editor.layout.unit;
    let last_in = |list: Area| editor.targets.iter().rfind(|it| list.contains(it.0.centre()));
    let lists = [editor.layout.side, editor.palette_area().unwrap()];
    for from in lists.map(|list| last_in(list).unwrap().0.centre()) {
        bench.drag_pixels(MouseButton::Left, &[from, from - 3.1 * row, from - 2.1 * row]);
    }
    let editor = &bench.editor;
    assert_eq!([editor.inspector.scroll, editor.palette.scroll], [2, 2]);
    assert!(editor.entry.is_none() && editor.inspector.open.is_empty());
    assert_eq!((&editor.next_prop["kind"], &*bench.text()), (&json!("oak"), CIRCUIT));
}
