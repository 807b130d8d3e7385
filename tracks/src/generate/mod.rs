//! Tracks from seeds.
//!
//! A course is a polygon with a radius for each corner, as a circuit's designer would sketch it:
//! straights first, and then the bends that join them. Many are drawn, and the best is kept. Only
//! whole-number draws, basic arithmetic and `libm` are used, so a seed gives one file everywhere.

mod circuit;
mod course;
mod dressing;
mod stage;
mod stunts;

use chicane_data::json::{Document, to_text};
use serde::Deserialize;

use crate::{Draft, Theme, Track};

/// What to generate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TrackKind {
    /// A lap of 2 to 4 km, with a long straight into a slow corner, and a pit lane.
    #[default]
    Circuit,
    /// A road of 3 to 4 km that winds up or down a hillside.
    Stage,
    /// A circuit with a loop and, where there is room, a corkscrew, a wall ride and a jump.
    Stunt,
}

/// All that decides a generated track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// Any number.
    pub seed: u64,
    /// What to make.
    pub kind: TrackKind,
    /// With none, the seed chooses one to suit the kind.
    pub theme: Option<Theme>,
}

impl Recipe {
    /// With the theme left to the seed.
    pub fn new(seed: u64, kind: TrackKind) -> Self {
        Self { seed, kind, theme: None }
    }

    /// A track with no errors. [`Track::json`] is its file.
    pub fn generate(&self) -> Track {
        let mut dice = Dice(fastrand::Rng::with_seed(self.seed ^ (self.kind as u64) << 61));
        let usual = dressing::theme(&mut dice, self.kind);
        let theme = self.theme.unwrap_or(usual);
        loop {
            let sketch = match self.kind {
                TrackKind::Circuit => circuit::sketch(&mut dice, theme),
                TrackKind::Stage => stage::sketch(&mut dice, theme),
                TrackKind::Stunt => stunts::sketch(&mut dice),
            };
            let text =
                sketch.map(|sketch| to_text(&dressing::file(&mut dice, self, theme, sketch)));
            let document = text.and_then(|text| Document::parse("", text.as_bytes()).ok());
            if let Some(Draft { track: Some(track), report }) = document.as_ref().map(Draft::new)
                && report.faults.is_empty()
            {
                return track;
            }
        }
    }
}

/// Draws that are the same on every platform, as those of a `usize` would not be.
struct Dice(fastrand::Rng);

impl Dice {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.0.u32(..)) / f64::from(u32::MAX)
    }

    fn chance(&mut self, share: f64) -> bool {
        self.between(0.0, 1.0) < share
    }

    fn below(&mut self, count: usize) -> usize {
        self.0.u32(..count as u32) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
