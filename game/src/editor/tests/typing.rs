//! The side panel's fields, and values that are typed into them.

use super::*;

#[test]
fn every_key_of_the_format_is_a_field_or_a_kind_of_thing() {
    let schema = chicane_tracks::schema();
    let keys = |of: &Value| Vec::from_iter(of["properties"].as_object().unwrap().keys().cloned());
    let road = keys(&schema["$defs"]["Road"]).into_iter().map(|key| format!("road.{key}"));
    let fields = schema::fields(Kind::Track).iter().map(|field| field.key.clone());
    let reached: Vec<_> = fields.chain(Kind::IN_FILE.map(Kind::path)).collect();
    // An import writes the surroundings, which give way to whatever is edited.
    let is_edited = |key: &String| !["$schema", "surroundings"].contains(&key.as_str());
    for key in keys(&schema).into_iter().chain(road).filter(is_edited) {
        assert!(reached.iter().any(|it| format!("{it}.").starts_with(&format!("{key}."))), "{key}");
    }
    assert!(Kind::IN_FILE.into_iter().all(|kind| !schema::fields(kind).is_empty()));
}

#[test]
fn surroundings_outlast_an_edit_and_give_way_to_the_road() {
    let house = r#""surroundings": { "buildings": [{ "outline": [[90, -30], [120, -30], [120, -60], [90, -60]] }] },"#;
    let mut bench = Bench::with(&CIRCUIT.replace(r#""road""#, &format!(r#"{house} "road""#)));
    let nearest = |track: &chicane_tracks::Track| {
        track.geometry().buildings[0].corners.iter().map(|it| it.z).fold(f32::MIN, f32::max)
    };
    assert_eq!(nearest(&bench.track()), -30.0);
    bench.enter("road.width", "56");
    assert!(bench.text().contains(house) && nearest(&bench.track()) < -34.0);
}

#[test]
fn values_of_every_form_are_typed_and_an_empty_box_takes_its_key_away() {
    let mut bench = Bench::with(CIRCUIT);
    let typed = [
        ("road.width", "14,5 m", json!(14.5)),
        ("laps", "7", json!(7)),
        ("time", "18.5", json!("18:30")),
        ("weather", "ra", json!("rain")),
        ("author", "A. Designer", json!("A. Designer")),
        ("road.start", "far-300", json!("far-300")),
        ("road.left.barrier", "tyres", json!("tyres")),
        ("landscape.hills", "0", json!(0)),
        ("medals.silver", "107", json!(107)),
    ];
    for (key, text, value) in &typed {
        bench.enter(key, text);
        assert_eq!(bench.get(key), *value, "{key}");
    }
    assert_eq!(bench.track().medals.unwrap().gold, 100.0);
    typed.iter().for_each(|(key, ..)| bench.enter(key, ""));
    assert_eq!(bench.text(), CIRCUIT);
}

#[test]
fn a_value_that_will_not_do_is_refused_with_the_reason() {
    let mut bench = Bench::with(CIRCUIT);
    for (key, text, reason) in [
        ("road.width", "400", "Width must be a number from 4 to 60."),
        ("road.width", "NaN", "Width must be"),
        ("time", "25:00", "Write a time of day"),
        ("weather", "hail", "Weather cannot be \"hail\""),
        ("road.start", "fra", "\"fra\" is no place"),
        ("theme.colours.rock", "red", "Write a colour"),
        ("name", "", "Name needs a value."),
    ] {
        bench.enter(key, text);
        assert!(bench.editor.status.starts_with(reason), "{}", bench.editor.status);
        assert!(bench.editor.entry.is_some() && bench.text() == CIRCUIT);
        bench.press_key(Key::Escape);
    }
}

#[test]
fn tab_goes_on_to_the_next_field_and_the_caret_moves_within_one() {
    let mut bench = Bench::new();
    bench.click(vec2(200.0, 0.0));
    bench.press_key(Key::Enter);
    bench.type_text("3");
    for key in [Key::Tab, Key::ArrowRight, Key::ArrowLeft, Key::Backspace] {
        bench.press_key(key);
    }
    bench.type_text("2");
    bench.press_key(Key::Enter);
    assert_eq!(bench.get("road.points[1]"), json!({ "x": 200, "z": 0, "y": 3, "width": 22 }));
}

#[test]
fn a_change_to_a_shipped_theme_makes_it_the_base_of_the_tracks_own() {
    let mut bench = Bench::circuit_with(r#""theme": "desert""#);
    bench.enter("theme.colours.rock", "#102030");
    assert_eq!(bench.track().theme_spec().colours.rock.hex(), 0x102030);
    bench.type_letter('t', false);
    assert_eq!(bench.get("theme"), json!({ "base": "snow", "colours": { "rock": "#102030" } }));
}
