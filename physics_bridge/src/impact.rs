//! Contacts between a car's body and anything else.

use glam::Vec3;

/// What a car's body touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// Whatever wheels can stand on.
    Ground,
    /// A wall, or a block that does not move.
    Wall,
    /// A block that can be knocked about.
    Prop,
    /// Another car, by its number.
    Car(usize),
}

/// One tick of a car's body pressing on something. A scrape is a run of these.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The number of the car.
    pub car: usize,
    /// What it touched.
    pub obstacle: Obstacle,
    /// The deepest point of the contact, in the world.
    pub point: Vec3,
    /// How much the blow changed the car's speed, in m/s.
    pub severity: f32,
}

impl Obstacle {
    /// As a collider's user data.
    pub(crate) fn to_bits(self) -> u128 {
        match self {
            Self::Ground => 0,
            Self::Wall => 1,
            Self::Prop => 2,
            Self::Car(index) => 3 + index as u128,
        }
    }

    pub(crate) fn from_bits(bits: u128) -> Self {
        match bits {
            0 => Self::Ground,
            1 => Self::Wall,
            2 => Self::Prop,
            _ => Self::Car(bits as usize - 3),
        }
    }
}
