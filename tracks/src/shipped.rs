//! The tracks that come with the game.

use chicane_data::Report;

use crate::Track;

/// A track that is compiled into the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shipped {
    /// The name that the command line takes.
    pub name: &'static str,
    /// The text of its track file.
    pub json: &'static str,
}

impl Shipped {
    /// Builds the track anew at each call.
    pub fn load(&self) -> Result<Track, Report> {
        Track::from_json(self.name, self.json.as_bytes())
    }
}

macro_rules! tracks {
    ($($name:literal),*) => {
        &[$(Shipped { name: $name, json: include_str!(concat!("../shipped/", $name, ".json")) }),*]
    };
}

/// The shipped tracks: the first release's eight, easiest first, and then the later ones.
pub fn shipped() -> &'static [Shipped] {
    tracks![
        "millbrook",
        "kingsfield",
        "thunder-basin",
        "capo-sirena",
        "adler-pass",
        "meridian",
        "coyote-crossing",
        "vinterskog",
        "pinwheel",
        "daredevil-mesa",
        "skyhook",
        "glen-dubh",
        "salt-road",
        "old-quarry",
        "north-quay",
        "grand-vallon"
    ]
}
