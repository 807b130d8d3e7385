//! Client-side prediction with rollback: an online race, shown ahead of what the server has confirmed.
//!
//! The server confirms each tick by sending the players' controls, and stepping them gives its race
//! bit for bit. The race that is shown is a copy of that one, run on to the present with the own
//! car's true controls and every other player's last. Rivals drive in both.

use std::collections::VecDeque;

use chicane_physics::{Controls, Impact, Obstacle, TICK_RATE};

use crate::correction::CorrectionOffset;
use crate::{Driver, Drivers, Event, Race, Recorder, Replay};

/// An event that comes again within so many ticks is the same one, moved by a correction.
const SAME_EVENT: u64 = TICK_RATE as u64;

/// An online player's confirmed race, and the rollback that keeps a predicted one in line with it.
pub struct Prediction {
    confirmed: Race,
    drivers: Drivers,
    recorder: Recorder,
    /// The rivals of the race that is shown.
    shown_drivers: Drivers,
    /// The own car's number, and its number among the players' cars.
    own: Option<(usize, usize)>,
    /// For each player: the controls of the last confirmed tick, and those that the shown race assumes.
    latest: Vec<Controls>,
    assumed: Vec<Controls>,
    /// The own controls of each tick that is shown and not yet confirmed.
    ahead: VecDeque<Controls>,
    is_mispredicted: bool,
    /// The confirmed tick when the shown race last matched, and the last tick in which the own car
    /// touched another in either race.
    matched_at: u64,
    touched_at: Option<u64>,
    /// The recent events that the caller has been given, each with its tick.
    reported: Vec<(u64, Event)>,
    /// Events that a rollback found, for the next step to report.
    unreported: Vec<Event>,
}

impl Prediction {
    /// Begins with `race` on its grid. `own` is the car that this player drives; a spectator has none.
    pub fn new(race: &Race, own: Option<usize>) -> Self {
        let players =
            || (0..race.cars.len()).filter(|&car| race.cars[car].entrant.driver == Driver::Player);
        let (drivers, idle) = (Drivers::new(race), vec![Controls::default(); players().count()]);
        Self {
            confirmed: race.clone(),
            recorder: Recorder::new(race),
            shown_drivers: drivers.clone(),
            drivers,
            own: own.and_then(|car| Some((car, players().position(|player| player == car)?))),
            latest: idle.clone(),
            assumed: idle,
            ahead: VecDeque::new(),
            is_mispredicted: false,
            matched_at: 0,
            touched_at: None,
            reported: Vec::new(),
            unreported: Vec::new(),
        }
    }

    /// The race as far as the server has confirmed it.
    pub fn confirmed(&self) -> &Race {
        &self.confirmed
    }

    /// The replay of the confirmed race.
    pub fn replay(&self) -> Replay {
        self.recorder.replay(&self.confirmed).with_own_car(self.own.map(|(car, _)| car))
    }

    /// Each player's controls in the last confirmed tick.
    pub fn latest(&self) -> &[Controls] {
        &self.latest
    }

    /// Takes the server's next tick: the controls of each player, in order.
    pub fn confirm(&mut self, players: &[Controls]) {
        let own = self.ahead.pop_front();
        self.assume_own(own.unwrap_or_default());
        self.is_mispredicted |= own.is_none() || players != self.assumed;
        self.latest.iter_mut().zip(players).for_each(|(latest, given)| *latest = *given);
        let controls = self.drivers.controls(&self.confirmed, players);
        self.confirmed.step(controls);
        self.recorder.record(&self.confirmed, controls);
        self.touched_at = self.touched_at.max(contact_tick(&self.confirmed, self.own));
    }

    /// Runs the shown race on by a tick.
    pub fn step(&mut self, shown: &mut Race, own: Controls) {
        self.ahead.push_back(own);
        self.predict(shown, own);
        shown.events.append(&mut self.unreported);
    }

    /// Makes the shown race agree with all that is confirmed. Each car then eases from where it was
    /// shown to where it is. Returns how far the own car was out, in metres, unless it has
    /// touched another car or no such tick was shown.
    pub fn reconcile(&mut self, shown: &mut Race) -> Option<f32> {
        let mut error = Some(0.0);
        if std::mem::take(&mut self.is_mispredicted) {
            let old = self.rollback(shown);
            self.start_smoothing(&old, shown);
            let place = |race: &Race, car: usize| race.cars[car].state.pose.body.position;
            let own = self.own.filter(|_| old.ticks == shown.ticks);
            error = own.map(|(car, _)| place(&old, car).distance(place(shown, car)));
        }
        let since = std::mem::replace(&mut self.matched_at, self.confirmed.ticks);
        error.filter(|_| self.own.is_some() && self.touched_at.is_none_or(|tick| tick <= since))
    }

    /// Makes the shown race the confirmed one, with no jump in the picture.
    pub fn stop_predicting(&mut self, shown: &mut Race) {
        self.ahead.clear();
        let old = std::mem::replace(shown, self.confirmed.clone());
        // The picture stays as it was, though the shown race had run on a little.
        for (car, was) in shown.cars.iter_mut().zip(old.cars) {
            car.correction =
                [CorrectionOffset::between(car.state.pose.body, was.pose_at(1.0).body); 2];
            car.pose_was = car.state.pose;
        }
    }

    /// Goes back to the last confirmed tick, and predicts the rest again. Returns the race as it was.
    fn rollback(&mut self, shown: &mut Race) -> Race {
        let old = std::mem::replace(shown, self.confirmed.clone());
        self.shown_drivers.clone_from(&self.drivers);
        self.assumed.clone_from(&self.latest);
        for tick in 0..self.ahead.len() {
            self.predict(shown, self.ahead[tick]);
            self.unreported.extend(shown.events.drain(..).filter(is_reported_once));
        }
        old
    }

    fn assume_own(&mut self, own: Controls) {
        self.own.into_iter().for_each(|(_, player)| self.assumed[player] = own);
    }

    fn predict(&mut self, shown: &mut Race, own: Controls) {
        self.assume_own(own);
        shown.step(self.shown_drivers.controls(shown, &self.assumed));
        self.touched_at = self.touched_at.max(contact_tick(shown, self.own));
        let (ticks, reported) = (shown.ticks, &mut self.reported);
        reported.retain(|(tick, _)| tick + 3 * SAME_EVENT > ticks);
        shown.events.retain(|event| {
            let mut recent = reported.iter().filter(|(tick, _)| tick.abs_diff(ticks) < SAME_EVENT);
            let is_repeat = recent.any(|&(_, old)| is_same(old, *event));
            reported.extend((!is_repeat && is_reported_once(event)).then_some((ticks, *event)));
            !is_repeat
        });
    }

    fn start_smoothing(&mut self, old: &Race, shown: &mut Race) {
        for (index, (car, was)) in shown.cars.iter_mut().zip(&old.cars).enumerate() {
            if car.teleports == was.teleports && old.ticks == shown.ticks {
                let ends = [(car.pose_was, 0.0), (car.state.pose, 1.0)];
                car.correction = ends
                    .map(|(pose, at)| CorrectionOffset::between(pose.body, was.pose_at(at).body));
            } else if !self.unreported.contains(&Event::Reset { car: index }) {
                self.unreported.push(Event::Reset { car: index });
            }
        }
    }
}

/// The race's tick, if the own car touched another in it.
fn contact_tick(race: &Race, own: Option<(usize, usize)>) -> Option<u64> {
    let (own, _) = own?;
    let is_touch = |event: &Event| matches!(event, Event::Impact(Impact { car, obstacle: Obstacle::Car(_), .. }) if *car == own);
    race.events.iter().any(is_touch).then_some(race.ticks)
}

/// Whether it is reported exactly once. An impact only matters as it happens, and a reset
/// is found from the car's count of them.
fn is_reported_once(event: &Event) -> bool {
    !matches!(event, Event::Impact(_) | Event::Reset { .. })
}

/// Whether two events differ only in their times.
fn is_same(a: Event, b: Event) -> bool {
    let timeless = |mut event| {
        if let Event::Sector { time, .. } | Event::Lap { time, .. } | Event::Penalty { time, .. } =
            &mut event
        {
            *time = Default::default();
        }
        event
    };
    timeless(a) == timeless(b)
}
