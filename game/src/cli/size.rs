//! A picture's size, as typed on the command line.

use std::str::FromStr;

/// The longest side that is drawn, in pixels: enough for 8K.
const LONGEST_SIDE: u32 = 8192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |word: &str| word.trim().parse().ok().filter(|n| (1..=LONGEST_SIDE).contains(n));
        text.split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some(Self { width: side(width)?, height: side(height)? }))
            .ok_or_else(|| {
                format!("expected WIDTHxHEIGHT such as 1280x720, each from 1 to {LONGEST_SIDE}")
            })
    }
}

impl Size {
    /// Its width over its height.
    pub(super) fn aspect(self) -> f32 {
        self.width as f32 / self.height as f32
    }
}
