//! Gives back the time that a car gains off the road, on a wall, or by speeding into the pit lane.
//!
//! An incident runs from when a car last began to beat its [par](Par) until it is cleanly back on the
//! road, and counts the speed that it comes back with. A slide loses time, and so costs no more.

mod par;

use std::time::Duration;

use chicane_physics::TICK;
use chicane_tracks::{Road, Track};

use crate::pit::{self, PIT_SPEED};
use crate::whereabouts::past_fork;
use crate::{Car, Offence};
pub(crate) use par::Par;

/// A car is off the road once all of it is this many metres beyond the edge, which clears a kerb.
const KERB: f32 = 0.8;
/// The run-up to an incident is known from so many marks, so many ticks apart.
const MARKS: usize = 12;
const MARK_TICKS: u32 = 30;
/// An incident ends after this many clean seconds, or this many metres before the line.
const CLEAN: f32 = 0.4;
const BEFORE_LINE: f64 = 8.0;
/// The speed that a car comes back with counts for at most this many metres.
const EXIT: f32 = 200.0;
/// A gain of under this many seconds is let go. Of any other, this multiple and these seconds are
/// charged, since par is quicker than most drivers.
const LEAST_GAIN: f32 = 0.1;
const CHARGE: [f32; 2] = [1.25, 0.3];
/// The lane's limit is broken at this many m/s over it.
const SPEEDING: f32 = 2.0;

/// Where a car was, in metres of the race, and when.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    distance: f64,
    tick: u32,
}

#[derive(Clone, Copy, Debug)]
struct Incident {
    offence: Offence,
    /// In seconds.
    gain: f32,
    clean_for: f32,
}

/// Watches one car.
#[derive(Clone, Debug, Default)]
pub(crate) struct Steward {
    tick: u32,
    /// In metres of the race, a tick ago.
    distance: f64,
    marks: [Option<Mark>; MARKS],
    incident: Option<Incident>,
    /// The seconds gained over the lane's limit.
    speeding: f32,
}

impl Steward {
    /// Forgets what the car was doing, as after a reset.
    pub(crate) fn dismiss(&mut self) {
        (self.marks, self.incident) = Default::default();
    }

    /// Judges a tick. `par` is only asked for once there is an incident.
    pub(crate) fn judge<'p>(
        &mut self,
        (track, laps): (&Track, u32),
        car: &Car,
        par: impl Fn() -> &'p Par,
    ) -> Option<(Offence, Duration)> {
        let (now, length) = (car.progress.proven, f64::from(track.lap_length()));
        let was = std::mem::replace(&mut self.distance, now);
        self.tick += 1;
        let is_at_line =
            ((now + BEFORE_LINE) / length).floor() > ((was + BEFORE_LINE) / length).floor();
        if let Some(gain) = self.time_speeding(track, car, is_at_line) {
            return charge(Offence::Speeding, gain);
        }
        if car.kit.boost > 0.0 || is_off_main(track.road(), car) {
            self.dismiss();
            return None;
        }
        let place =
            |distance: f64| track.start + (distance - (now / length).floor() * length) as f32;
        let par_time = |from: f64| match from <= now {
            true => par().time(place(from), place(now)),
            false => -par().time(place(now), place(from)),
        };
        let Some(incident) = &mut self.incident else {
            if let Some(offence) = offence(car) {
                let lead =
                    |mark: &Mark| par_time(mark.distance) - (self.tick - mark.tick) as f32 * TICK;
                let gain = self.marks.iter().flatten().map(lead).fold(0.0, f32::max);
                self.incident = Some(Incident { offence, gain, clean_for: 0.0 });
            } else if self.tick.is_multiple_of(MARK_TICKS) {
                let mark = Mark { distance: now, tick: self.tick };
                self.marks[(self.tick / MARK_TICKS) as usize % MARKS] = Some(mark);
            }
            return None;
        };
        incident.gain += par_time(was) - TICK;
        incident.clean_for = if offence(car).is_some() { 0.0 } else { incident.clean_for + TICK };
        if incident.clean_for < CLEAN && !is_at_line {
            return None;
        }
        let Incident { offence, gain, clean_for } = *incident;
        self.dismiss();
        let left = if clean_for < CLEAN { 0.0 } else { (f64::from(laps) * length - now) as f32 };
        let speed = car.state.velocity.dot(car.progress.frame().forward).max(0.0);
        charge(offence, gain + par().gain_ahead(place(now), speed, left.min(EXIT)))
    }

    /// Returns the seconds gained, once the car is down to the limit.
    fn time_speeding(&mut self, track: &Track, car: &Car, is_at_line: bool) -> Option<f32> {
        let speed = car.state.speed;
        if speed > PIT_SPEED + SPEEDING && pit::is_in_lane(track, car) && !is_at_line {
            self.speeding += (speed / PIT_SPEED - 1.0) * TICK;
            return None;
        }
        Some(std::mem::take(&mut self.speeding)).filter(|&gain| gain > 0.0)
    }
}

fn charge(offence: Offence, gain: f32) -> Option<(Offence, Duration)> {
    let tenths = (10.0 * (CHARGE[0] * gain + CHARGE[1])).ceil() as u64;
    (gain > LEAST_GAIN).then(|| (offence, Duration::from_millis(100 * tenths)))
}

fn offence(car: &Car) -> Option<Offence> {
    let beyond = car.progress.position().lateral.abs() - car.progress.frame().half_width;
    if car.touches_wall {
        Some(Offence::Wall)
    } else {
        (!car.progress.on_course || beyond > KERB + car.spec().body.width / 2.0)
            .then_some(Offence::Cut)
    }
}

/// Whether the car is on a branch, or on its side of the road in a junction. Par knows neither.
fn is_off_main(road: &Road, car: &Car) -> bool {
    let position = car.progress.position();
    car.progress.branch().is_some()
        || position.lateral.abs() > car.progress.frame().half_width
            && road.branches().iter().any(|branch| {
                let [first, last] =
                    [branch.apart.start, branch.apart.end].map(|own| branch.gain_at(own));
                let past = past_fork(road, branch, position.distance);
                (0.0..branch.span()).contains(&past) && !(first + 2.0..last - 2.0).contains(&past)
            })
}
