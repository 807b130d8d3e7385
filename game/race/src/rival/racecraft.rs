//! What a rival means to do about the cars round it: cover the inside, or let a leader by.

use chicane_tracks::{Corner, Road};

use crate::Race;

/// A car within this many seconds behind is a threat, and within this many either way is company.
const THREAT: f32 = 0.45;
const COMPANY: f32 = 2.5;
/// A spin needs this many seconds of clear road behind and ahead.
const SPINNING_ROOM: [f32; 2] = [0.9, 1.5];
/// A rival under threat errs this many times as often.
const PRESSURE: f32 = 1.6;
/// A rival moves to defend between so many seconds before a corner, and only for one tighter than this many metres.
const DEFENDING: [f32; 2] = [2.0, 4.5];
const BRAKING_CORNER: f32 = 90.0;
/// A lapped car gives way to one that is this many seconds behind, with this share of its throttle.
const BLUE_FLAG: f32 = 0.9;
const YIELDING: f32 = 0.5;

/// The next corner, as a car sees it. Lengths are in metres.
#[derive(Clone, Copy)]
pub(super) struct Approach {
    pub(super) number: usize,
    /// −1 if it turns left, and 1 if right.
    pub(super) inside: f32,
    pub(super) radius: f32,
    /// In radians.
    pub(super) turn: f32,
    /// Negative once the car is in it.
    pub(super) to_entry: f32,
    pub(super) to_apex: f32,
}

impl Approach {
    pub(super) fn to(
        road: &Road,
        (number, corner): (usize, &Corner),
        distance: f32,
    ) -> Option<Self> {
        let to_apex = road.ahead(distance, corner.apex)?;
        let to_entry = to_apex - road.wrap(corner.apex - corner.entry);
        let (inside, turn) = (corner.angle.signum(), corner.angle.abs());
        Some(Self { number, inside, radius: corner.radius, turn, to_entry, to_apex })
    }

    pub(super) fn needs_braking(&self) -> bool {
        self.radius < BRAKING_CORNER
    }
}

/// What a rival would do if nothing were in its way.
#[derive(Clone, Copy)]
pub(super) struct Intent {
    /// As a [`Route`](super::route::Route) takes it.
    pub(super) side: f32,
    /// The share of its throttle that it uses.
    pub(super) throttle: f32,
    /// Multiplies how often it errs: 0 alone, and 1 in company.
    pub(super) pressure: f32,
    /// Whether the nearest car is far enough away not to be caught up in a spin.
    pub(super) may_spin: bool,
}

#[derive(Clone, Default)]
pub(super) struct Racecraft {
    /// The corner for which it has decided, and whether to defend. It moves only once for each.
    defence: Option<(usize, bool)>,
    /// The side that it keeps to while it is being lapped.
    yielding: Option<f32>,
}

impl Racecraft {
    /// `defends` is asked once for each corner that it comes to under threat.
    pub(super) fn intend(
        &mut self,
        (race, index): (&Race, usize),
        corner: Option<Approach>,
        defends: impl FnOnce() -> bool,
    ) -> Intent {
        let car = &race.cars()[index];
        let (speed, lateral) = (car.state.speed.max(10.0), car.progress.position().lateral);
        let is_within =
            |seconds: [f32; 2]| race.around(index, seconds.map(|it| it * speed)).next().is_some();
        let (has_company, may_spin) = (is_within([COMPANY; 2]), !is_within(SPINNING_ROOM));
        let mut is_threatened = false;
        let mut lapping = None;
        for near in race.around(index, [BLUE_FLAG * speed, 2.0]) {
            let lead = near.car.progress.distance() - car.progress.distance();
            let is_lapping = lead > f64::from(race.track().lap_length()) / 2.0
                && !race.rules().rally
                || car.has_finished() && !near.car.has_finished()
                || race.rules().rally && near.car.slot > car.slot;
            if is_lapping {
                lapping = Some(near.car.progress.position().lateral);
            }
            is_threatened |= !is_lapping
                && lead.abs() < 100.0
                && (-THREAT * speed - 4.0..-5.0).contains(&near.ahead);
        }
        let pressure = if is_threatened { PRESSURE } else { has_company.into() };
        let intent = Intent { side: 0.0, throttle: 1.0, pressure, may_spin };
        let away = |other: f32| {
            if (lateral - other).abs() > 1.0 { lateral - other } else { lateral }.signum()
        };
        self.yielding = lapping.map(|other| self.yielding.unwrap_or_else(|| away(other)));
        if let Some(side) = self.yielding {
            return Intent { side, throttle: YIELDING, ..intent };
        }
        let Some(corner) = corner else { return intent };
        self.defence.take_if(|(number, _)| *number != corner.number);
        let is_time = (DEFENDING[0]..DEFENDING[1]).contains(&(corner.to_entry / speed));
        if self.defence.is_none() && is_time && is_threatened && corner.needs_braking() {
            self.defence = Some((corner.number, defends()));
        }
        let is_defending =
            self.defence.is_some_and(|(_, defends)| defends) && corner.to_entry > -10.0;
        Intent { side: if is_defending { corner.inside } else { 0.0 }, ..intent }
    }
}
