//! A race that is shown ahead of what is known of it, as an online player sees it.
//!
//! The server's word on each tick is the players' controls, and stepping them gives the server's
//! race bit for bit. The race that is shown is a copy of that one, run on to the present with the
//! own car's true controls and every other player's last. Rivals drive in both.

use std::collections::VecDeque;

use chicane_physics::{Controls, Obstacle, TICK_RATE};

use crate::slack::Slack;
use crate::{Driver, Drivers, Event, Race, Recorder, Replay};

/// An event that comes again within so many ticks is the same one, moved by a correction.
const SAME_EVENT: u64 = TICK_RATE as u64;

pub struct Forecast {
    known: Race,
    drivers: Drivers,
    recorder: Recorder,
    /// The rivals of the race that is shown.
    guessers: Drivers,
    /// The own car's number, and its number among the players' cars.
    own: Option<(usize, usize)>,
    /// For each player: the controls of the last known tick, and those that the shown race assumes.
    latest: Vec<Controls>,
    assumed: Vec<Controls>,
    /// The own controls of each tick that is shown and not yet known.
    ahead: VecDeque<Controls>,
    is_wrong: bool,
    /// The known tick when the shown race was last right, and the last tick in which the own car
    /// touched another in either race.
    right_at: u64,
    touched_at: Option<u64>,
    /// Each with its tick.
    told: Vec<(u64, Event)>,
    /// What only a correction has turned up.
    untold: Vec<Event>,
}

impl Forecast {
    /// `race` is on its grid. With no `own` player's car, it is only watched.
    pub fn new(race: &Race, own: Option<usize>) -> Self {
        let players =
            || (0..race.cars.len()).filter(|&it| race.cars[it].entrant.driver == Driver::Player);
        let (drivers, idle) = (Drivers::new(race), vec![Controls::default(); players().count()]);
        Self {
            known: race.clone(),
            recorder: Recorder::new(race),
            guessers: drivers.clone(),
            drivers,
            own: own.and_then(|car| Some((car, players().position(|it| it == car)?))),
            latest: idle.clone(),
            assumed: idle,
            ahead: VecDeque::new(),
            is_wrong: false,
            right_at: 0,
            touched_at: None,
            told: Vec::new(),
            untold: Vec::new(),
        }
    }

    /// The race as far as the server has told it.
    pub fn known(&self) -> &Race {
        &self.known
    }

    /// Of the known race.
    pub fn replay(&self) -> Replay {
        self.recorder.replay(&self.known).kept_by(self.own.map(|own| own.0))
    }

    /// Each player's controls in the last known tick.
    pub fn latest(&self) -> &[Controls] {
        &self.latest
    }

    /// Takes the server's word on the next tick: the controls of each player, in order.
    pub fn confirm(&mut self, players: &[Controls]) {
        let own = self.ahead.pop_front();
        self.assume_own(own.unwrap_or_default());
        self.is_wrong |= own.is_none() || players != self.assumed;
        self.latest.iter_mut().zip(players).for_each(|(latest, given)| *latest = *given);
        let controls = self.drivers.controls(&self.known, players);
        self.known.step(controls);
        self.recorder.record(&self.known, controls);
        self.touched_at = self.touched_at.max(touch(&self.known, self.own));
    }

    /// Runs the shown race on by a tick.
    pub fn step(&mut self, shown: &mut Race, own: Controls) {
        self.ahead.push_back(own);
        self.guess(shown, own);
        shown.events.append(&mut self.untold);
    }

    /// Makes the shown race agree with all that is known. Each car then eases from where it was
    /// shown to where it is. Returns how far the own car was out, in metres, unless it has
    /// touched another car or no such tick was shown.
    pub fn reconcile(&mut self, shown: &mut Race) -> Option<f32> {
        let mut error = Some(0.0);
        if std::mem::take(&mut self.is_wrong) {
            let old = std::mem::replace(shown, self.known.clone());
            self.guessers.clone_from(&self.drivers);
            self.assumed.clone_from(&self.latest);
            for tick in 0..self.ahead.len() {
                self.guess(shown, self.ahead[tick]);
                self.untold.extend(shown.events.drain(..).filter(is_news));
            }
            self.ease(&old, shown);
            let place = |race: &Race, car: usize| race.cars[car].state.pose.body.position;
            let own = self.own.filter(|_| old.ticks == shown.ticks);
            error = own.map(|(car, _)| place(&old, car).distance(place(shown, car)));
        }
        let since = std::mem::replace(&mut self.right_at, self.known.ticks);
        error.filter(|_| self.own.is_some() && self.touched_at.is_none_or(|it| it <= since))
    }

    /// Ends the guessing: the shown race becomes the known one.
    pub fn settle(&mut self, shown: &mut Race) {
        self.ahead.clear();
        let old = std::mem::replace(shown, self.known.clone());
        // The picture stays as it was, though the shown race had run on a little.
        for (car, was) in shown.cars.iter_mut().zip(old.cars) {
            car.slack = [Slack::between(car.state.pose.body, was.pose_at(1.0).body); 2];
            car.pose_was = car.state.pose;
        }
    }

    fn assume_own(&mut self, own: Controls) {
        self.own.into_iter().for_each(|(_, player)| self.assumed[player] = own);
    }

    fn guess(&mut self, shown: &mut Race, own: Controls) {
        self.assume_own(own);
        shown.step(self.guessers.controls(shown, &self.assumed));
        self.touched_at = self.touched_at.max(touch(shown, self.own));
        let (ticks, told) = (shown.ticks, &mut self.told);
        told.retain(|it| it.0 + 3 * SAME_EVENT > ticks);
        shown.events.retain(|event| {
            let is_told =
                told.iter().any(|it| it.0.abs_diff(ticks) < SAME_EVENT && is_same(it.1, *event));
            told.extend((!is_told && is_news(event)).then_some((ticks, *event)));
            !is_told
        });
    }

    fn ease(&mut self, old: &Race, shown: &mut Race) {
        for (index, (car, was)) in shown.cars.iter_mut().zip(&old.cars).enumerate() {
            if car.moves == was.moves && old.ticks == shown.ticks {
                let ends = [(car.pose_was, 0.0), (car.state.pose, 1.0)];
                car.slack = ends.map(|(pose, at)| Slack::between(pose.body, was.pose_at(at).body));
            } else if !self.untold.contains(&Event::Reset { car: index }) {
                self.untold.push(Event::Reset { car: index });
            }
        }
    }
}

/// The race's tick, if the own car touched another in it.
fn touch(race: &Race, own: Option<(usize, usize)>) -> Option<u64> {
    let (own, _) = own?;
    let is_touch = |event: &Event| matches!(event, Event::Impact(it) if it.car == own && matches!(it.obstacle, Obstacle::Car(_)));
    race.events.iter().any(is_touch).then_some(race.ticks)
}

/// Whether it is to be told exactly once. A blow is only worth telling as it happens, and a reset
/// is found from the car's count of them.
fn is_news(event: &Event) -> bool {
    !matches!(event, Event::Impact(_) | Event::Reset { .. })
}

/// Whatever their times.
fn is_same(a: Event, b: Event) -> bool {
    let timeless = |mut event| {
        if let Event::Sector { time, .. } | Event::Lap { time, .. } = &mut event {
            *time = Default::default();
        }
        event
    };
    timeless(a) == timeless(b)
}
