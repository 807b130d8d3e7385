//! Hills, and the level road between them.

use super::*;

fn heights(bench: &Bench) -> Vec<f32> {
    bench.track().points().iter().map(|it| it.position.y.round()).collect()
}

fn raise(bench: &mut Bench, point: usize, metres: &str) {
    bench.editor.selection = Selection::of([Kind::Point.at(point)]);
    bench.enter("y", metres);
}

fn delete(bench: &mut Bench, points: &[usize]) {
    bench.editor.selection = Selection::of(points.iter().map(|&it| Kind::Point.at(it)));
    bench.press_key(Key::Delete);
}

#[test]
fn a_second_hill_leaves_the_rest_of_the_road_level() {
    let mut bench = Bench::with(CIRCUIT);
    raise(&mut bench, 2, "10");
    raise(&mut bench, 6, "8");
    assert_eq!(heights(&bench), [0.0, 0.0, 10.0, 0.0, 0.0, 0.0, 8.0, 0.0]);
}

#[test]
fn a_point_raised_on_a_slope_gives_no_other_a_height() {
    let text = CIRCUIT.replace(r#""x": 0, "z": 0"#, r#""x": 0, "z": 0, "y": 0"#);
    let mut bench =
        Bench::with(&text.replace(r#""x": 0, "z": 300"#, r#""x": 0, "z": 300, "y": 20"#));
    raise(&mut bench, 2, "15");
    assert_eq!(bench.text().matches("\"y\"").count(), 3);
}

#[test]
fn deleting_the_foot_of_a_hill_leaves_the_rest_of_the_road_level() {
    let mut bench = Bench::with(CIRCUIT);
    raise(&mut bench, 2, "10");
    delete(&mut bench, &[3]);
    assert_eq!(heights(&bench), [0.0, 0.0, 10.0, 0.0, 0.0, 0.0, 0.0]);
    // A hill that goes whole leaves no heights behind.
    delete(&mut bench, &[1, 2, 3]);
    assert!(!bench.text().contains("\"y\""));
}
