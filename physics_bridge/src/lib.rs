//! Chicane's physics: cars on four raycast wheels in a rapier world, the lap gate, and the poses
//! that are handed to the renderer's actors.
//!
//! Units are metres, seconds, kilograms and radians. Y is up. A car faces −Z, its right is +X, and
//! its origin is on the ground midway between the axles.

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod blocks;
mod contacts;
mod controls;
mod deprecated;
mod dispatcher;
mod dyno;
mod envelope;
mod exact_math;
mod gate;
mod ground;
mod impact;
mod lanes;
mod pose;
mod scenery;
mod spec;
mod triangle_cache;
mod vehicle;
mod world;

pub use controls::{Assists, Controls};
#[allow(deprecated)]
pub use deprecated::Glimpse;
pub use dyno::Dyno;
pub use envelope::Envelope;
pub use gate::{Crossing, Gate, GateState, Touch};
pub use ground::Ground;
pub use impact::{Impact, Obstacle};
pub use pose::{CarPose, Pose};
pub use scenery::{Block, Hull, Scenery};
pub use spec::{
    Axle, Body, BodyShape, BodyStyle, CarSpec, Engine, EngineSample, Gearbox, Livery, Paint,
    Pattern, SetUp, SpecFault, Tags, WheelPlace,
};
pub use vehicle::{CarSnapshot, CarState, Contact, WheelState};
pub use world::World;

/// Physics ticks in a second.
pub const TICK_RATE: u32 = 120;
/// The length of a tick, in seconds.
pub const TICK: f32 = 1.0 / TICK_RATE as f32;
/// In m/s².
pub const GRAVITY: f32 = 9.81;

/// At sea level, in kg/m³.
const AIR_DENSITY: f32 = 1.2;
/// Radians a second in one revolution a minute.
const RPM: f32 = std::f32::consts::TAU / 60.0;
