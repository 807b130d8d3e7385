//! Recovery, the picture to trace over, dropped files and packs.

use chicane_content::track_library::TrackSource;

use super::*;

/// Edits the track, and is cut off.
fn crashed() -> (Bench, String) {
    let mut bench = Bench::new();
    bench.type_letter('t', false);
    bench.editor.keep_for_recovery();
    let unsaved = bench.text();
    bench.reopen();
    assert_eq!(bench.editor.question, Some(Question::Recover(unsaved.clone())));
    (bench, unsaved)
}

#[test]
fn unsaved_work_outlives_a_crash_until_it_is_saved() {
    let (mut bench, unsaved) = crashed();
    // Not even a second crash loses it.
    bench.editor.keep_for_recovery();
    bench.reopen();
    bench.press_key(Key::Escape);
    assert_eq!((bench.text(), fs::read_to_string(&bench.path).unwrap()), (unsaved, TRACK.into()));
    bench.type_letter('s', true);
    bench.editor.keep_for_recovery();
    assert_eq!(bench.path.with_file_name(".scratch").read_dir().unwrap().count(), 0);
}

#[test]
fn work_that_is_discarded_is_not_offered_again() {
    let (mut bench, _) = crashed();
    bench.type_letter('d', false);
    bench.editor.keep_for_recovery();
    bench.reopen();
    assert_eq!((&bench.editor.question, bench.text()), (&None, TRACK.into()));

    // Closing on the question keeps the work, and asks about that.
    let (mut bench, unsaved) = crashed();
    bench.send([Event::CloseRequested]);
    assert!(bench.text() == unsaved && !bench.has_quit);
    bench.type_letter('d', false);
    bench.editor.keep_for_recovery();
    bench.reopen();
    assert!(bench.has_quit && bench.editor.question.is_none());
}

#[test]
fn a_picture_lies_under_the_plan_where_it_is_put_and_is_remembered() {
    let mut bench = Bench::with(CIRCUIT);
    let mut picture = Frame::new(40, 20);
    for (index, pixel) in picture.pixels_mut().iter_mut().enumerate() {
        *pixel = if index % 40 < 20 { 0xff0000 } else { 0x0000ff };
    }
    picture.write_png(fs::File::create(bench.path.with_file_name("map.png")).unwrap()).unwrap();
    bench.press_button(Action::Use(Tool::Picture));
    bench.press_button(Action::Choose(0));
    bench.enter("width", "200");
    bench.enter("opacity", "100");
    bench.drag(MouseButton::Left, vec2(0.0, 150.0), vec2(100.0, 150.0));
    bench.reopen();
    let frame = bench.paint();
    let colour_at = |x| {
        let pixel = bench.editor.map.pixel(vec2(x, 155.0));
        frame.rgb(pixel.x as u32, pixel.y as u32)
    };
    assert_eq!([colour_at(55.0), colour_at(155.0)], [[255, 0, 0], [0, 0, 255]]);
    assert!(colour_at(-45.0)[1] > 150 && bench.text() == CIRCUIT);

    fs::write(bench.path.with_file_name("broken.png"), "not a picture").unwrap();
    bench.editor.take_file(&bench.path.with_file_name("broken.png"));
    assert!(bench.editor.status.starts_with("The picture cannot be shown: broken.png"));
    assert_eq!(bench.editor.tracing.value()["file"], "map.png");
}

#[test]
fn a_dropped_file_is_copied_beside_the_track_and_replaces_nothing() {
    let (mut bench, elsewhere) = (Bench::new(), tempfile::tempdir().unwrap());
    let song = elsewhere.path().join("tune.wav");
    fs::write(&song, "first").unwrap();
    (0..2).for_each(|_| bench.editor.take_file(&song));
    assert_eq!(bench.get("music"), json!(["tune.wav"]));
    fs::write(&song, "second").unwrap();
    bench.editor.take_file(&song);
    assert!(bench.editor.status.contains("another file of that name"));
    assert_eq!(fs::read_to_string(bench.path.with_file_name("tune.wav")).unwrap(), "first");
}

#[test]
fn packing_saves_the_track_and_writes_a_pack_that_loads_unless_it_has_errors() {
    let mut bench = Bench::circuit_with(r#""jumps": [{ "at": "nowhere" }]"#);
    let pack = bench.path.with_extension("chicane");
    bench.press_button(Action::Pack);
    assert!(!pack.exists() && bench.editor.status.contains("cannot be packed"));
    bench.editor.selection = Selection::of([Kind::Jump.at(0)]);
    bench.enter("at", "120");
    bench.type_letter('e', true);
    assert_eq!(TrackSource::Pack(pack).load().unwrap().jumps.len(), 1);
    assert_eq!(fs::read_to_string(&bench.path).unwrap(), bench.text());
}
