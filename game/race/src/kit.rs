//! The item that a car holds, and the effects that act on it.

/// What a pickup gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    /// Doubles the engine's torque.
    Boost,
    /// Lays a slick, which takes the grip from any car that crosses it.
    Oil,
    /// Oil does nothing, and other cars pass through.
    Shield,
    /// Only found in a race with fuel.
    Fuel,
}

pub(crate) const ITEMS: [Item; 4] = [Item::Boost, Item::Oil, Item::Shield, Item::Fuel];

/// What a car carries, and what is acting on it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Kit {
    /// The item that is ready to use.
    pub item: Option<Item>,
    /// Seconds of boost that are left.
    pub boost: f32,
    /// Seconds of shield that are left.
    pub shield: f32,
    /// Seconds for which oil has yet to take its grip.
    pub(crate) oiled: f32,
    /// Whether fuel is flowing in the pit zone.
    pub is_refuelling: bool,
    /// In a race with fuel, the share of the tank that is gone.
    pub(crate) used: f32,
    pub(crate) button_held: bool,
}
