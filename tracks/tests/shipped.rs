//! The tracks that come with the game.

use chicane_tracks::json::Document;
use chicane_tracks::{Draft, shipped};

#[test]
fn shipped_tracks_have_no_faults_and_are_dressed() {
    for entry in shipped() {
        let draft = Draft::new(&Document::parse(entry.name, entry.json.as_bytes()).unwrap());
        assert!(draft.report.faults.is_empty(), "{}", draft.report);
        assert!(draft.finish().unwrap().geometry().props.len() > 300, "{} is bare", entry.name);
    }
}
