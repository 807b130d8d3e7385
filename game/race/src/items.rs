//! Pickups, what they give, and what that does.

use chicane_physics::{Pose, TICK};
use chicane_tracks::Track;
use glam::Vec3;

use crate::course::pose_on;
use crate::{Car, Event, Rules};

/// How near a car's middle must come to a pickup, a pad or a slick, in metres.
const REACH: f32 = 2.0;
/// About how far apart the pickups of a row are, in metres.
const PICKUP_GAP: f32 = 3.2;
/// How long each thing lasts, in seconds.
const PICKUP_REST: f32 = 0.9;
const BOOST_TIME: f32 = 3.0;
const PAD_TIME: f32 = 1.2;
const SHIELD_TIME: f32 = 8.0;
const OILED_TIME: f32 = 0.8;
pub(crate) const SLICK_TIME: f64 = 25.0;
/// The share of a tank in a can.
const CAN: f32 = 0.25;
/// A slick is laid this far behind a car's middle, in metres.
const SLICK_BEHIND: f32 = 5.0;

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
    pub item: Option<Item>,
    /// Seconds for which each has yet to last.
    pub boost: f32,
    pub shield: f32,
    pub(crate) oiled: f32,
    pub is_refuelling: bool,
    /// In a race with fuel, the share of the tank that is gone.
    pub(crate) used: f32,
    button_held: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pickup {
    /// On the road.
    pub pose: Pose,
    /// Seconds until it is back, if it has been taken.
    pub gone_for: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slick {
    pub pose: Pose,
    /// On the race's clock.
    pub(crate) laid_at: f64,
    pub(crate) distance: f32,
    pub(crate) lateral: f32,
}

impl Slick {
    pub(crate) fn new(track: &Track, distance: f32, lateral: f32, laid_at: f64) -> Self {
        Self {
            pose: pose_on(&track.road().frame_at(distance), lateral),
            laid_at,
            distance,
            lateral,
        }
    }
}

/// All that lies on the road. It is empty in a race with no items.
#[derive(Clone, Debug)]
pub struct Items {
    pub pickups: Vec<Pickup>,
    pub boost_pads: Vec<Pose>,
    /// Oldest first.
    pub slicks: Vec<Slick>,
    kinds: usize,
    dice: fastrand::Rng,
}

impl Items {
    pub(crate) fn new(track: &Track, rules: Rules, seed: u64) -> Self {
        let (road, supplies) = (track.road(), &track.supplies);
        let row = |&distance: &f32| {
            let frame = road.frame_at(distance);
            let count = (2.0 * frame.half_width / PICKUP_GAP).round().max(1.0);
            (0..count as u32).map(move |index| {
                let lateral = frame.half_width * ((2 * index + 1) as f32 / count - 1.0);
                Pickup { pose: pose_on(&frame, lateral), gone_for: 0.0 }
            })
        };
        let pad = |&(distance, lateral): &(f32, f32)| pose_on(&road.frame_at(distance), lateral);
        Self {
            pickups: supplies.pickups.iter().filter(|_| rules.items).flat_map(row).collect(),
            boost_pads: supplies.boost_pads.iter().filter(|_| rules.items).map(pad).collect(),
            slicks: Vec::new(),
            kinds: ITEMS.len() - usize::from(!rules.fuel),
            dice: fastrand::Rng::with_seed(seed),
        }
    }

    pub(crate) fn age(&mut self, clock: f64) {
        self.pickups.iter_mut().for_each(|it| it.gone_for = (it.gone_for - TICK).max(0.0));
        self.slicks.retain(|slick| clock - slick.laid_at < SLICK_TIME);
    }

    /// In a replay, takes away any pickup that an empty-handed car is on.
    pub(crate) fn mime(&mut self, car: &Car) {
        let place = car.state.pose.body.position;
        let is_taken =
            |it: &&mut Pickup| it.gone_for == 0.0 && is_within_reach(it.pose.position, place);
        if let Some(pickup) =
            self.pickups.iter_mut().find(is_taken).filter(|_| car.kit.item.is_none())
        {
            pickup.gone_for = PICKUP_REST;
        }
    }

    /// One car's tick. `button` is whether its item control is held.
    pub(crate) fn serve(
        &mut self,
        (track, clock): (&Track, f64),
        (index, car): (usize, &mut Car),
        button: bool,
        events: &mut Vec<Event>,
    ) {
        let (kit, place) = (&mut car.kit, car.state.pose.body.position);
        for left in [&mut kit.boost, &mut kit.shield, &mut kit.oiled] {
            *left = (*left - TICK).max(0.0);
        }
        let is_on = |pose: &Pose| is_within_reach(pose.position, place);
        if self.boost_pads.iter().any(is_on) {
            kit.boost = kit.boost.max(PAD_TIME);
        }
        if kit.shield == 0.0 && self.slicks.iter().any(|slick| is_on(&slick.pose)) {
            kit.oiled = OILED_TIME;
        }
        let is_pressed = button && !kit.button_held;
        kit.button_held = button;
        if let Some(item) = kit.item.take_if(|_| is_pressed) {
            events.push(Event::ItemUsed { car: index, item });
            match item {
                Item::Boost => kit.boost = BOOST_TIME,
                Item::Fuel => kit.used = (kit.used - CAN).max(0.0),
                Item::Shield => (kit.shield, car.ghost) = (SHIELD_TIME, Some(SHIELD_TIME)),
                Item::Oil => {
                    let at = car.progress.position();
                    let behind = track.road().wrap(at.distance - SLICK_BEHIND);
                    self.slicks.push(Slick::new(track, behind, at.lateral, clock));
                }
            }
        } else if kit.item.is_none()
            && let Some(pickup) =
                self.pickups.iter_mut().find(|it| it.gone_for == 0.0 && is_on(&it.pose))
        {
            // A `u8` draws the same numbers on every platform, as a `usize` would not.
            let item = ITEMS[usize::from(self.dice.u8(..self.kinds as u8))];
            (kit.item, pickup.gone_for) = (Some(item), PICKUP_REST);
            events.push(Event::ItemFound { car: index, item });
        }
    }
}

fn is_within_reach(thing: Vec3, car: Vec3) -> bool {
    thing.distance_squared(car) < REACH * REACH
}
