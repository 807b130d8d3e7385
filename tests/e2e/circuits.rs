//! Real circuits, from the public data.

use std::path::Path;
use std::sync::Arc;

use chicane_race::{Difficulty, Race, RacingLine, SpeedPlan};
use chicane_tracks::{ImportOptions, Track};
use glam::{Vec3, vec3};
use rayon::prelude::*;

use crate::rivals::full_grid;
use crate::support::{CARS, EXPERT, Heat, Home, car, resets, shared};

/// Each circuit that does not cross itself, with its published racing line.
fn flat_circuits() -> Vec<(Arc<Track>, Vec<Vec3>)> {
    let folder = shared("circuits/tumftm");
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| {
        path.extension().is_some_and(|it| it == "csv") && !path.ends_with("Suzuka.csv")
    });
    files.sort();
    assert!(files.len() >= 10);
    let load = |path: &std::path::PathBuf| {
        let bytes = std::fs::read(path).unwrap();
        let imported =
            chicane_tracks::import(&path.to_string_lossy(), &bytes, &ImportOptions::default());
        let line = published_line(&folder.join("racelines").join(path.file_name().unwrap()));
        (Arc::new(imported.unwrap().draft.finish().unwrap()), line)
    };
    files.iter().map(load).collect()
}

fn published_line(path: &Path) -> Vec<Vec3> {
    let point = |row: &str| {
        let [east, north] =
            [0, 1].map(|column| row.split(',').nth(column).unwrap().trim().parse::<f32>().unwrap());
        vec3(east, 0.0, -north)
    };
    let table = std::fs::read_to_string(path).unwrap();
    table.lines().filter(|row| !row.starts_with('#')).map(point).collect()
}

#[test]
#[ignore = "needs ../shared/data"]
fn monza_imports_to_its_length_and_is_lapped_the_same_way_twice() {
    let home = Home::new();
    let monza = shared("circuits/tumftm/Monza.csv");
    home.expect(0, &["import", monza.to_str().unwrap(), "-o", "monza.json"]);
    let [first, second] = [(); 2].map(|()| home.json(&["sim", "monza.json", "--laps", "2"]));
    assert!((first["length_m"].as_f64().unwrap() / 5790.0 - 1.0).abs() < 0.01, "{first}");
    assert!(first["cars"][0]["finished"] == true && first["cars"][0]["resets"] == 0, "{first}");
    assert_eq!(first["state_hash"], second["state_hash"]);
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_best_rival_laps_cleanly_near_its_plan_and_its_line_matches_the_published_one() {
    let laps = |(track, published): &(Arc<Track>, Vec<Vec3>)| {
        CARS.map(|name| {
            let spec = car(name);
            let line = RacingLine::new(track, spec.body.width);
            let [ours, theirs] = [line.points(), published]
                .map(|path| SpeedPlan::new(track, &spec, path).lap_time());
            let mut heat = Heat::new(track, &[(name, EXPERT)], 2);
            heat.run_until(600.0, Race::is_over);
            let (car, driven) = (heat.first(), heat.first().timing().laps()[1].as_secs_f32());
            let (line_ratio, lap_ratio) = (ours / theirs, driven / ours);
            let summary = format!(
                "{} in the {name}: line {line_ratio:.4}, lap {lap_ratio:.4}, {} wall hits",
                track.name,
                car.wall_hits()
            );
            let is_clean = car.wall_hits() + car.resets() == 0;
            (is_clean && line_ratio < 1.02 && (lap_ratio - 1.0).abs() < 0.05, summary)
        })
    };
    report(flat_circuits().par_iter().flat_map(laps).collect());
}

#[test]
#[ignore = "needs ../shared/data"]
fn twenty_cars_finish_three_laps_and_a_fast_car_from_the_back_gains_places() {
    let circuits = flat_circuits();
    let races: Vec<_> = circuits.iter().map(|circuit| &circuit.0).zip(0..).collect();
    let race = |(track, seed)| {
        let mut heat = full_grid(track, "rally", Difficulty::Expert, 3, seed);
        heat.run_until(900.0, Race::is_over);
        let (place, resets) = (heat.first().place(), resets(&heat.race));
        let walls: u32 = heat.race.cars().iter().map(|car| car.wall_hits()).sum();
        let summary = format!(
            "{}, seed {seed}: from 20th to {place}; {resets} resets, {walls} wall hits",
            track.name
        );
        (place < 20 && resets < 2, summary)
    };
    report(races.into_par_iter().map(race).collect());
}

/// Prints on the test's own thread, since a pool's output is captured by whichever test began it.
fn report(results: Vec<(bool, String)>) {
    results.iter().for_each(|result| println!("{}", result.1));
    let failures: Vec<_> =
        results.iter().filter(|result| !result.0).map(|result| &result.1).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}
