//! The tracks crate's tests, in one binary.

mod faults;
mod format;
mod generate;
mod heights;
mod import;
mod limits;
mod lints;
mod loggers;
mod map_files;
mod maps;
mod roads;
mod saved_forms;
mod shipped;
mod soundness;
mod surroundings;
mod survey;

use chicane_tracks::json::Document;
use chicane_tracks::{Draft, Track};

/// A lap of about 1.3 km with two long straights, to which `more` adds fields.
fn stadium(more: &str) -> String {
    format!(
        r#"{{ "format": 1, "name": "Stadium", "road": {{ "points": [
  {{ "x": 0, "z": 0 }}, {{ "x": 100, "z": 0 }}, {{ "x": 200, "z": 0, "name": "turn" }},
  {{ "x": 280, "z": 80 }}, {{ "x": 200, "z": 160 }}, {{ "x": 170, "z": 160, "name": "back" }},
  {{ "x": -200, "z": 160 }}, {{ "x": -280, "z": 80 }}, {{ "x": -200, "z": 0 }}
] }}{}
{more} }}"#,
        if more.is_empty() { "" } else { "," }
    )
}

fn draft(json: &str) -> Draft {
    Draft::new(&Document::parse("test.json", json.as_bytes()).unwrap())
}

fn track(json: &str) -> Track {
    draft(json).finish().unwrap_or_else(|report| panic!("{report}"))
}
