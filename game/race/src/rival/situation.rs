//! What a rival has worked out before it looks at the traffic.

use super::bearings::Bearings;
use super::racecraft::Approach;
use super::route::{Effort, Route};
use super::strategy::Stop;

pub(super) struct Situation<'a> {
    pub(super) route: &'a Route,
    pub(super) at: &'a Bearings,
    pub(super) effort: Effort,
    /// How hard the car can slow, in m/s².
    pub(super) braking: f32,
    /// From 0 to 1 on a climb where a car that stops could hardly start again.
    pub(super) precariousness: f32,
    pub(super) stop: Option<Stop>,
    pub(super) corner: Option<Approach>,
    /// The side that it would take on an empty road.
    pub(super) side: f32,
}
