//! A car as its JSON file describes it.

mod body;
mod limits;
mod livery;
mod paint;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{GRAVITY, Ground};
pub use body::{Body, BodyShape, BodyStyle};
pub use limits::SpecFault;
pub use livery::{Livery, Pattern};
pub use paint::Paint;

/// Petrol, in kg a litre.
pub(crate) const FUEL_DENSITY: f32 = 0.74;

/// A Chicane car.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CarSpec {
    /// The version of the car format: 1.
    pub(crate) format: u32,
    /// What players see.
    pub name: String,
    /// A line on the car's character.
    #[serde(default)]
    pub description: String,
    /// The shipped car that gives every figure left out of this file. Default with a `model`: hatch.
    #[serde(default, skip_serializing)]
    pub base: Option<String>,
    /// A glTF, GLB or OBJ file in the car's folder or below it, to draw in place of `body.shape`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// Turns the model clockwise, in degrees, if it does not face the right way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = -360, max = 360))]
    pub turn: Option<f32>,
    /// The model's parts, where their names do not say what they are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tags: Option<Tags>,
    /// How it is painted, unless its driver has colours of their own.
    #[serde(default, skip_serializing_if = "Livery::is_empty")]
    pub livery: Livery,
    /// The body's size, weight and look.
    pub body: Body,
    pub(crate) aero: Aero,
    /// The engine and its tank.
    pub engine: Engine,
    /// The gears, and the wheels that they drive.
    pub gearbox: Gearbox,
    /// The front axle and each of its wheels.
    pub front: Axle,
    /// The rear axle and each of its wheels.
    pub rear: Axle,
    /// What was read from beside its file, by name. Whoever loads the car fills this in.
    #[serde(skip)]
    pub files: BTreeMap<String, Arc<[u8]>>,
    /// Where its file is on the disk, if it has one. Likewise.
    #[serde(skip)]
    pub path: Option<std::path::PathBuf>,
}

/// Names of a model's nodes. What is left out is found by its usual names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Tags {
    /// The wheels that steer.
    #[schemars(length(max = 16))]
    pub front_wheels: Option<Vec<String>>,
    /// The other wheels.
    #[schemars(length(max = 16))]
    pub rear_wheels: Option<Vec<String>>,
    /// Where the headlamps glow.
    #[schemars(length(max = 16))]
    pub headlamps: Option<Vec<String>>,
    /// Where the tail lamps glow.
    #[schemars(length(max = 16))]
    pub tail_lamps: Option<Vec<String>>,
    /// Where a boost's flames come from.
    #[schemars(length(max = 16))]
    pub exhausts: Option<Vec<String>>,
    /// Where the bonnet camera sits.
    pub camera: Option<String>,
    /// Not a node but a material: the one that takes each car's own colour.
    pub paint: Option<String>,
}

/// Drag and downforce.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Aero {
    /// The drag coefficient times the frontal area, in m².
    pub(crate) drag_area: f32,
    /// The downforce coefficient times the frontal area, in m².
    pub(crate) downforce_area: f32,
    /// The share of the downforce that presses on the front axle.
    pub(crate) front_share: f32,
}

/// The engine and its tank.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Engine {
    /// Torque at full throttle, as [rpm, N·m] points in rising order of rpm.
    pub torque: Vec<[f32; 2]>,
    /// The speed at which it ticks over.
    pub idle_rpm: f32,
    /// Where the limiter cuts in.
    pub limit_rpm: f32,
    /// Of the crankshaft and flywheel, in kg·m².
    pub(crate) inertia: f32,
    /// The drag of a closed throttle at the limiter, in N·m.
    pub(crate) braking: f32,
    /// Sets the engine's note.
    pub cylinders: u8,
    /// Fuel at the start, in litres.
    pub tank: f32,
    /// Recordings to play in place of the synthesised engine.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16))]
    pub samples: Vec<EngineSample>,
}

/// A recording of an engine at steady revs, which is looped and bent to the pitch of the moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EngineSample {
    /// A sound file in the car's folder or below it.
    pub file: String,
    /// The revs at which it was recorded.
    #[schemars(range(min = 100, max = 30000))]
    pub rpm: f32,
    /// Whether it is for a closed throttle.
    #[serde(default)]
    pub coasting: bool,
}

/// The gears and what lies between them and the axles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Gearbox {
    /// The forward gears, first gear first.
    pub ratios: Vec<f32>,
    /// The ratio of reverse, as a positive number.
    pub(crate) reverse: f32,
    /// Multiplies every gear.
    pub final_drive: f32,
    /// How long a change cuts the drive, in seconds.
    pub(crate) shift_time: f32,
    /// The share of the engine's torque that reaches the wheels.
    pub(crate) efficiency: f32,
    /// The share of the drive that goes to the front: 1 is front-wheel drive and 0 is rear.
    pub front_drive: f32,
    /// With four-wheel drive, the share of the torque that can pass to the slower axle.
    #[serde(default)]
    pub(crate) centre_lock: f32,
}

/// An axle. Every figure but `track`, `anti_roll` and `lock` is for one wheel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Axle {
    /// Between the middles of the two tyres, in metres.
    pub track: f32,
    /// Of the tyre, in metres.
    pub radius: f32,
    /// Of the tyre, in metres.
    pub width: f32,
    /// Of the wheel about its axle, in kg·m².
    pub inertia: f32,
    /// From full droop to the bump stop, in metres. The car rests in the middle.
    pub(crate) travel: f32,
    /// In N/m.
    pub(crate) spring: f32,
    /// In N·s/m.
    pub(crate) damper: f32,
    /// The bar's force for each metre of difference between the two wheels, in N/m.
    pub(crate) anti_roll: f32,
    /// Limited slip: the share of the axle's torque that can pass to the slower wheel. 0 is open.
    #[serde(default)]
    pub(crate) lock: f32,
    /// Torque at full pedal, in N·m.
    pub brake: f32,
    /// Torque with the handbrake on, in N·m.
    #[serde(default)]
    pub handbrake: f32,
    /// The angle at full lock, in degrees.
    #[serde(default)]
    pub(crate) steer: f32,
    pub(crate) tyre: Tyre,
}

/// A tyre's grip.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tyre {
    /// Driving and braking. Its slip is the slip ratio, in per cent of the road speed.
    pub(crate) longitudinal: TyreCurve,
    /// Cornering. Its slip is an angle in degrees.
    pub(crate) lateral: TyreCurve,
    /// How fast grip fades with load: at 0.1, twice a quarter of the car's weight costs a tenth.
    pub(crate) load_sensitivity: f32,
    /// Multiplies grip on grass, gravel, dirt and snow.
    pub(crate) loose_grip: f32,
}

/// Grip against slip: it rises to a peak, then fades to the grip of a sliding tyre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TyreCurve {
    /// The slip at which grip peaks.
    pub(crate) peak_slip: f32,
    /// The friction coefficient at the peak, on dry tarmac.
    pub(crate) peak_grip: f32,
    /// The friction coefficient in a full slide.
    pub(crate) sliding_grip: f32,
}

/// A wheel's size, and the place of its hub on a car at rest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WheelPlace {
    /// Of the tyre, in metres.
    pub radius: f32,
    /// Of the tyre, in metres.
    pub width: f32,
    /// In the car's own space, in metres.
    pub centre: Vec3,
}

impl CarSpec {
    /// Wheels 0 to 3 are front left, front right, rear left and rear right.
    pub fn wheel(&self, index: usize) -> WheelPlace {
        let axle = self.axle(index);
        let side = if index.is_multiple_of(2) { -0.5 } else { 0.5 };
        let end = if index < 2 { -0.5 } else { 0.5 };
        let centre = Vec3::new(side * axle.track, axle.radius, end * self.body.wheelbase);
        WheelPlace { radius: axle.radius, width: axle.width, centre }
    }

    /// The middle and the half extents of the box that the body collides as.
    pub fn hull(&self) -> (Vec3, Vec3) {
        let Body { width, height, clearance, length, .. } = self.body;
        let half = Vec3::new(width, height - clearance, length) / 2.0;
        (Vec3::Y * (clearance + half.y), half)
    }

    /// Of the wheels that the engine turns, in metres.
    pub(crate) fn driven_radius(&self) -> f32 {
        self.rear.radius + (self.front.radius - self.rear.radius) * self.gearbox.front_drive
    }

    pub(crate) fn axle(&self, wheel: usize) -> &Axle {
        if wheel < 2 { &self.front } else { &self.rear }
    }

    /// With a full tank, in kg.
    pub(crate) fn mass(&self) -> f32 {
        self.body.mass + self.engine.tank * FUEL_DENSITY
    }

    /// On one wheel of a car at rest, in N.
    pub(crate) fn resting_load(&self, wheel: usize) -> f32 {
        self.mass() * GRAVITY * wheel_share(self.body.front_weight, wheel)
    }
}

/// One wheel's part of something of which the front axle has `front_share`.
pub(crate) fn wheel_share(front_share: f32, wheel: usize) -> f32 {
    0.5 * if wheel < 2 { front_share } else { 1.0 - front_share }
}

impl Engine {
    /// At full throttle, in N·m.
    pub(crate) fn torque_at(&self, rpm: f32) -> f32 {
        let after = self.torque.partition_point(|point| point[0] < rpm);
        match (after.checked_sub(1).map(|i| self.torque[i]), self.torque.get(after)) {
            (Some([rpm0, low]), Some(&[rpm1, high])) => {
                low + (high - low) * (rpm - rpm0) / (rpm1 - rpm0)
            }
            (Some([_, torque]), None) | (None, Some(&[_, torque])) => torque,
            (None, None) => 0.0,
        }
    }
}

impl Tyre {
    /// The share of its dry-tarmac grip that this tyre has on `ground`.
    pub(crate) fn grip_on(&self, ground: &Ground) -> f32 {
        ground.grip * (1.0 + (self.loose_grip - 1.0) * ground.looseness)
    }

    /// The load that a tyre with no load sensitivity would need for the same grip, in N.
    pub(crate) fn useful_load(&self, load: f32, quarter_weight: f32) -> f32 {
        load / (1.0 + self.load_sensitivity * (load / quarter_weight - 1.0))
    }
}
