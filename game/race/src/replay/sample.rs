//! One car at one moment, in whole numbers.

use chicane_physics::{CarSnapshot, Pose};
use glam::{Quat, Vec3, Vec4};

use crate::kit::ITEMS;
use crate::tyres::COMPOUNDS;
use crate::{Car, Damage, Kit, Tyres};

/// Fifteen samples a second.
pub(super) const SAMPLE_TICKS: u64 = 8;
/// Steps in a unit of: position and rotation, distance raced; steering, revs, gear, load, brake,
/// fuel and the two slides; and last the flags and the count of resets.
const STEPS: [f32; CHANNELS] = [
    400.0, 400.0, 400.0, 4096.0, 4096.0, 4096.0, 4096.0, 10.0, //
    100.0, 0.04, 1.0, 6.0, 4.0, 4.0, 6.0, 6.0, //
    1.0, 1.0,
];
pub(super) const CHANNELS: usize = 18;
/// So many of the first channels change smoothly.
pub(super) const SMOOTH_CHANNELS: usize = 8;
const DISTANCE: usize = 7;
const FLAGS: usize = 16;
const RESETS: usize = 17;
/// Above the lowest so many bits of the flags come the tyres' kind and whether the car is being served,
/// and then its wear and its four parts' damage, each in four bits.
const KIT_BITS: u32 = 7;
const GAUGE: f32 = 15.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sample(pub(super) [i32; CHANNELS]);

impl Sample {
    pub(super) fn of(car: &Car, before: Option<&Self>) -> Self {
        let (state, kit) = (CarSnapshot::from(&car.state), &car.kit);
        // A quaternion and its negative are one rotation; the nearer keeps the channels smooth.
        let rotation = Vec4::from(state.body.rotation);
        let is_far = before.is_some_and(|old| Vec4::from(old.body().rotation).dot(rotation) < 0.0);
        let [x, y, z] = state.body.position.to_array();
        let [i, j, k, w] = (if is_far { -rotation } else { rotation }).to_array();
        let item = kit.item.map_or(0, |item| item as u8 + 1);
        let states = [car.is_ghost(), kit.boost > 0.0, kit.shield > 0.0, kit.is_refuelling];
        let flags = states.into_iter().fold(item, |flags, state| 2 * flags + u8::from(state));
        let CarSnapshot { steer_angle, rpm, gear, engine_load, brake, fuel, slide, .. } = state;
        let pose = [x, y, z, i, j, k, w, car.progress.proven as f32];
        let gauges = [steer_angle, rpm, gear.into(), engine_load, brake, fuel, slide[0], slide[1]];
        let mut values = pose.into_iter().chain(gauges).chain([flags.into(), car.teleports as f32]);
        let mut sample =
            Self(STEPS.map(|steps| (values.next().unwrap_or(0.0) * steps).round() as i32));
        let Damage { engine, bodywork, steering: [left, right] } = car.damage;
        let gauges = [right, left, bodywork, engine, car.tyres.wear];
        let gauges =
            gauges.into_iter().fold(0, |bits, share| bits << 4 | (share * GAUGE).round() as i32);
        let condition =
            gauges << 3 | i32::from(car.stop_left().is_some()) << 2 | car.tyres.compound as i32;
        sample.0[FLAGS] |= condition << KIT_BITS;
        sample
    }

    fn value(&self, channel: usize) -> f32 {
        self.0[channel] as f32 / STEPS[channel]
    }

    pub(super) fn body(&self) -> Pose {
        let rotation = Vec4::from([3, 4, 5, 6].map(|channel| self.value(channel)));
        Pose {
            position: Vec3::from([0, 1, 2].map(|channel| self.value(channel))),
            rotation: Quat::from_vec4(rotation.normalize_or(Vec4::W)),
        }
    }

    /// From the start line, over all laps.
    pub(super) fn distance(&self) -> f64 {
        self.value(DISTANCE).into()
    }

    /// How often the car has been put back on the road.
    pub(super) fn teleports(&self) -> i32 {
        self.0[RESETS]
    }

    /// Whether the car went from one sample to the other with no reset.
    pub(super) fn joins(&self, other: &Self) -> bool {
        self.teleports() == other.teleports()
    }

    /// All but the body's pose and velocity, `share` of the way to `next`.
    pub(super) fn instruments(&self, next: &Self, share: f32) -> CarSnapshot {
        let mixed = |at: usize| self.value(at) + (next.value(at) - self.value(at)) * share;
        let mut state = CarSnapshot::default();
        (state.steer_angle, state.rpm) = (mixed(8).clamp(-1.2, 1.2), mixed(9).clamp(0.0, 25_000.0));
        (state.gear, state.fuel) = (self.value(10) as i8, mixed(13).max(0.0));
        [state.engine_load, state.brake, state.slide[0], state.slide[1]] =
            [11, 12, 14, 15].map(|channel| mixed(channel).clamp(0.0, 1.0));
        state
    }

    /// Whether the car is a ghost, and its kit, in which whatever is acting has a second left.
    pub(super) fn kit(&self) -> (bool, Kit) {
        let (flags, mut kit) = (self.0[FLAGS], Kit::default());
        let [is_ghost, boost, shield, refuelling] = [8, 4, 2, 1].map(|bit| flags & bit != 0);
        kit.item = ITEMS.get(((flags >> 4 & 7) as usize).wrapping_sub(1)).copied();
        (kit.boost, kit.shield, kit.is_refuelling) = (boost.into(), shield.into(), refuelling);
        (is_ghost, kit)
    }

    /// The tyres, the damage, and whether the car is being served.
    pub(super) fn condition(&self) -> (Tyres, Damage, bool) {
        let bits = self.0[FLAGS] >> KIT_BITS;
        let [wear, engine, bodywork, left, right] =
            [3, 7, 11, 15, 19].map(|shift| (bits >> shift & 15) as f32 / GAUGE);
        let compound = COMPOUNDS.get(bits as usize & 3).copied().unwrap_or_default();
        (
            Tyres::recorded(compound, wear),
            Damage { engine, bodywork, steering: [left, right] },
            bits & 4 != 0,
        )
    }
}
