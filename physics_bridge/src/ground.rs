//! What a tyre feels of the ground under it.

/// A kind of ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    /// Grip, as a share of dry tarmac's.
    pub grip: f32,
    /// Rolling resistance, as a share of the wheel's load.
    pub drag: f32,
    /// From 0 (sealed) to 1. On loose ground grip peaks at more slip, and fades less beyond it.
    pub looseness: f32,
    /// The caller's own name for this ground, handed back in each wheel's contact.
    pub tag: u8,
}

impl Ground {
    /// Dry tarmac, against which other grounds are measured.
    pub const TARMAC: Self = Self { grip: 1.0, drag: 0.012, looseness: 0.0, tag: 0 };
}
