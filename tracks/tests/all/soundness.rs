//! Whatever the road's shape and theme, the land meets it and nothing stands in its way.

use std::f64::consts::TAU;
use std::fmt::Write;
use std::path::Path;

use chicane_tracks::json::{Document, Edit};
use chicane_tracks::{Draft, ImportOptions, PieceKind, Solid, import};
use glam::Vec3Swizzles;
use serde_json::json;

use crate::survey::{Probe, flaws};
use crate::{stadium, track};

const THEMES: [&str; 8] =
    ["parkland", "grand_prix", "speedway", "coast", "mountain", "city", "desert", "snow"];

fn flaws_in_theme(json: &str, theme: &str) -> Vec<String> {
    flaws(&track(&Edit::Set("theme".into(), theme.into()).apply(json).unwrap()))
}

/// A hilly loop of a few random waves, which may cross itself and turn very tightly.
fn doodle(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let waves: Vec<_> = (0..4)
        .map(|_| (random.f64() * 70.0, f64::from(random.i8(-4..=5)), random.f64() * TAU))
        .collect();
    let (count, hills) = (random.usize(40..400), random.f64() * 14.0);
    (0..count).fold("x,y,height\n".to_owned(), |mut csv, n| {
        let angle = TAU * n as f64 / count as f64;
        let all = || waves.iter().chain([&(190.0, 1.0, 0.0)]).map(|it| (it.0, it.1 * angle + it.2));
        let [x, y] =
            [f64::cos, f64::sin].map(|wave| all().map(|it| it.0 * wave(it.1)).sum::<f64>());
        writeln!(csv, "{x},{y},{}", hills * ((x / 150.0).sin() + (y / 110.0).cos())).unwrap();
        csv
    })
}

#[test]
fn random_outlines_import_to_sound_tracks() {
    let mut found = Vec::new();
    for seed in 0..24 {
        let imported =
            import("doodle.csv", doodle(seed).as_bytes(), &ImportOptions::default()).unwrap();
        let report = &imported.draft.report;
        let flaws = match report.faults.is_empty() {
            true => flaws_in_theme(&imported.json, THEMES[seed as usize % 8]),
            false => report.faults.iter().map(|fault| fault.message.clone()).collect(),
        };
        found.extend(flaws.iter().map(|flaw| format!("seed {seed}: {flaw}")));
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
#[ignore = "needs ../shared/data/circuits"]
fn real_circuits_are_sound_in_every_theme() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data/circuits");
    let (list, mut found) =
        (std::fs::read_to_string(folder.join("expected.tsv")).unwrap(), Vec::new());
    for file in list.lines().skip(1).filter_map(|row| row.split('\t').next()) {
        let bytes = std::fs::read(folder.join(file)).unwrap();
        let json = import(file, &bytes, &ImportOptions::default()).unwrap().json;
        for theme in THEMES {
            found.extend(
                flaws_in_theme(&json, theme).iter().map(|flaw| format!("{file}, {theme}: {flaw}")),
            );
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn tunnels_bridges_jumps_and_banking_are_sound_in_every_theme() {
    let json = stadium(
        r#""stretches": [
            { "from": -60, "to": 90, "structure": "tunnel" },
            { "from": "turn+60", "to": "back-90", "bank": -25 },
            { "from": "back+40", "to": "back+140", "structure": "bridge" } ],
        "jumps": [{ "at": "back+250", "gap": 10 }]"#,
    );
    for theme in THEMES {
        assert_eq!(flaws_in_theme(&json, theme), [""; 0], "{theme}");
    }
}

#[test]
fn the_survey_sees_what_is_wrong_with_a_faulty_track() {
    let json = stadium("")
        .replace(r#""x": 170, "z": 160"#, r#""x": 170, "z": 160 }, { "x": 0, "z": -60, "y": 2"#);
    let found = flaws(&crate::draft(&json).track.unwrap()).join("\n");
    assert!(found.contains("over the road"), "{found}");
}

#[test]
fn flat_road_has_no_step_anywhere_and_kerbs_are_low() {
    let track = track(&stadium(""));
    let ground =
        Probe::new(track.geometry(), |piece| matches!(piece.solid, Some(Solid::Ground(_))));
    let mut kerbs = 0;
    for n in 0..(track.road().length() * 4.0) as usize + 8 {
        let frame = track.road().frame_at(n as f32 / 4.0);
        for lateral in [-6.7, -5.0, 0.0, 2.2, 6.7] {
            let hits: Vec<_> = ground.plumb((frame.centre + frame.right * lateral).xz()).collect();
            let highest = |kind| if kind == PieceKind::Kerb { 0.04 } else { 0.0 };
            assert!(
                !hits.is_empty()
                    && hits.iter().all(|&(kind, y)| (-1e-4..=highest(kind) + 1e-4).contains(&y)),
                "{hits:?}"
            );
            kerbs += usize::from(hits[0].0 == PieceKind::Kerb);
        }
    }
    assert!(kerbs > 1000);
}

#[test]
fn no_arrangement_of_points_panics_even_when_its_faults_are_ignored() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..60 {
        // A coarse lattice makes repeats, straight lines and reversals common.
        let size = random.choice([1, 20, 60]).unwrap();
        let points: Vec<_> = (0..random.usize(2..8))
            .map(|_| {
                let [x, z, y] = [3, 3, 1].map(|most| random.i32(0..=most) * size);
                json!({ "x": x, "z": z, "y": y, "bank": random.i32(-1..=1) * 45, "width": random.u8(4..=60) })
            })
            .collect();
        let structure = random.choice(["tunnel", "bridge", "crossing"]);
        let file = json!({
            "format": 1, "name": "Any", "theme": random.choice(THEMES),
            "road": { "loop": random.bool(), "points": points },
            "stretches": [{ "from": random.u8(..100), "to": random.u8(..100), "structure": structure }],
            "jumps": [{ "at": random.u8(..100), "gap": random.u8(..60), "height": 8 }],
            "props": [{ "kind": "gantry", "at": 0, "to": 90 }]
        });
        let draft = Draft::new(&Document::parse("any", file.to_string().as_bytes()).unwrap());
        assert!(draft.track.is_some() || draft.report.has_errors());
        let pieces = draft.track.iter().flat_map(|track| &track.geometry().pieces);
        assert!(pieces.flat_map(|piece| &piece.positions).all(|it| it.is_finite()), "{file}");
    }
}
