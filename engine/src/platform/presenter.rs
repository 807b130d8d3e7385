//! The ways to get a frame on to the screen.

use std::fmt;
use std::str::FromStr;

/// The way that frames reach the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Presenter {
    /// Through a GPU, in step with the display.
    Pixels,
    /// Straight to the window system. With no real GPU this is ten times as fast.
    Softbuffer,
}

impl fmt::Display for Presenter {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Pixels => "pixels",
            Self::Softbuffer => "softbuffer",
        })
    }
}

impl FromStr for Presenter {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = [Self::Pixels, Self::Softbuffer].into_iter().find(|it| it.to_string() == name);
        known.ok_or("expected `pixels` or `softbuffer`")
    }
}
