//! Pickups, what they give, and what that does.

use chicane_physics::{Pose, TICK};
use chicane_tracks::Track;

use crate::course::pose_on;
use crate::kit::ITEMS;
use crate::{Car, Event, Item, Rules};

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

/// A box that gives an item to the car that drives through it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pickup {
    /// On the road.
    pub pose: Pose,
    /// Seconds until it is back, if it has been taken.
    pub gone_for: f32,
}

/// A patch of oil.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slick {
    /// Of its middle, on the road.
    pub pose: Pose,
    /// On the race's clock.
    pub(crate) laid_at: f64,
    pub(crate) distance: f32,
    pub(crate) lateral: f32,
}

impl Slick {
    pub(crate) fn new(track: &Track, distance: f32, lateral: f32, laid_at: f64) -> Self {
        let pose = pose_on(&track.road().frame_at(distance), lateral);
        Self { pose, laid_at, distance, lateral }
    }
}

/// All that lies on the road. It is empty in a race with no items.
#[derive(Clone, Debug)]
pub struct Items {
    /// Row by row, from left to right.
    pub pickups: Vec<Pickup>,
    /// The middle of each, on the road.
    pub boost_pads: Vec<Pose>,
    /// Oldest first.
    pub slicks: Vec<Slick>,
    kinds: usize,
    rng: fastrand::Rng,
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
            rng: fastrand::Rng::with_seed(seed),
        }
    }

    pub(crate) fn expire(&mut self, clock: f64) {
        self.pickups.iter_mut().for_each(|pickup| count_down(&mut pickup.gone_for));
        self.slicks.retain(|slick| clock - slick.laid_at < SLICK_TIME);
    }

    /// Takes away a pickup that a car with no item is on, and says whether there was one.
    pub(crate) fn take_pickup(&mut self, car: &Car) -> bool {
        let pickups = self.pickups.iter_mut().take_while(|_| car.kit.item.is_none());
        let mut present = pickups.filter(|pickup| pickup.gone_for == 0.0);
        let taken = present.find(|pickup| is_within_reach(&pickup.pose, &car.state.pose.body));
        taken.map(|pickup| pickup.gone_for = PICKUP_REST).is_some()
    }

    /// One car's tick. `button` is whether its item control is held.
    pub(crate) fn update_car(
        &mut self,
        (track, clock): (&Track, f64),
        (index, car): (usize, &mut Car),
        button: bool,
        events: &mut Vec<Event>,
    ) {
        let (kit, body) = (&mut car.kit, car.state.pose.body);
        [&mut kit.boost, &mut kit.shield, &mut kit.oiled].into_iter().for_each(count_down);
        let is_on = |pose: &Pose| is_within_reach(pose, &body);
        if self.boost_pads.iter().any(is_on) {
            kit.boost = kit.boost.max(PAD_TIME);
        }
        if kit.shield == 0.0 && self.slicks.iter().any(|slick| is_on(&slick.pose)) {
            kit.oiled = OILED_TIME;
        }
        let is_pressed = button && !kit.button_held;
        kit.button_held = button;
        // A slick lies on the main road, so on a branch the oil stays in its can.
        let is_usable = |item: &mut Item| *item != Item::Oil || car.progress.branch().is_none();
        if let Some(item) = kit.item.take_if(|item| is_pressed && is_usable(item)) {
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
        } else if self.take_pickup(car) {
            // A `u8` draws the same numbers on every platform, as a `usize` would not.
            let item = ITEMS[usize::from(self.rng.u8(..self.kinds as u8))];
            car.kit.item = Some(item);
            events.push(Event::ItemFound { car: index, item });
        }
    }
}

fn count_down(seconds: &mut f32) {
    *seconds = (*seconds - TICK).max(0.0);
}

fn is_within_reach(thing: &Pose, car: &Pose) -> bool {
    thing.position.distance_squared(car.position) < REACH * REACH
}
