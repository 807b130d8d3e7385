//! The tracks that come with the game.

use std::collections::HashSet;

use chicane_tracks::{Track, shipped};

use crate::{draft, survey};

#[test]
fn shipped_tracks_are_faultless_sound_and_dressed() {
    let mut flaws = Vec::new();
    for entry in shipped() {
        let draft = draft(entry.json);
        assert!(draft.report.faults.is_empty(), "{}", draft.report);
        let track = draft.finish().unwrap();
        assert!(track.geometry().props.len() > 300, "{} is bare", entry.name);
        flaws.extend(survey::flaws(&track).iter().map(|flaw| format!("{}: {flaw}", entry.name)));
    }
    assert!(flaws.is_empty(), "{flaws:#?}");
}

#[test]
fn each_shipped_track_has_its_own_theme_and_real_changes_in_height() {
    let tracks: Vec<_> = shipped().iter().map(|entry| entry.load().unwrap()).collect();
    // The first eight take a shipped theme each, and the others build their own on those.
    assert_eq!(tracks[..8].iter().map(|track| track.theme).collect::<HashSet<_>>().len(), 8);
    for (number, track) in tracks.iter().enumerate() {
        let is_alike = |other: &Track| other.theme_spec().colours == track.theme_spec().colours;
        assert!(!tracks[..number].iter().any(is_alike), "{} has no colours of its own", track.name);
    }
    for track in tracks {
        let heights = || track.points().iter().map(|point| point.position.y);
        let range = heights().fold(f32::MIN, f32::max) - heights().fold(f32::MAX, f32::min);
        assert!(range > 10.0, "{} rises only {range} m", track.name);
    }
}
