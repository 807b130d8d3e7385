//! Keeps a race here in step with the server's, and sends the own car's controls.

use std::collections::VecDeque;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use chicane_content::words::figure;
use chicane_content::{rounded, tr};
use chicane_physics::{Controls, TICK_RATE};
use chicane_race::{Autopilot, Difficulty, Prediction, Race, Replay};
use chicane_system::Stopwatch;
use serde::Serialize;

use super::batch_log::BatchLog;
use super::clock::RaceClock;
use super::{Heat, Request, lock};
use crate::delta;
use crate::limits::BATCH_TICKS;
use crate::message::{Batch, Inputs, RaceNumber};

/// Each packet has the controls of so many ticks, so that a lost one costs nothing.
const TICKS_SENT: usize = 30;
/// The race stands still once it is so many ticks ahead of all that is known.
const MOST_AHEAD: u64 = 3 * TICK_RATE as u64 / 2;
/// What a frame may spend on catching up with a race that began without it.
const CATCH_UP_TIME: Duration = Duration::from_millis(10);
/// With more than so many batches to go it is catching up, and does not guess.
const FAR_BEHIND: usize = 20;
/// After a correction, the next waits this multiple of the time that it took, so that a slow
/// machine corrects less often. It never waits longer than the second figure.
const REST: (u32, Duration) = (16, Duration::from_millis(200));

/// How a race went for the connection.
#[derive(Serialize)]
pub struct ConnectionStats {
    /// In the result's `cars`. None for one who watched.
    own_car: Option<usize>,
    /// The round trip.
    pub ping_ms: u64,
    /// The mean over the race, headers included.
    pub received_kb_s: f64,
    /// Of the own car's place, away from other cars.
    corrections: usize,
    /// 99% of rollbacks moved a car by less than this.
    pub correction_p99_m: f64,
}

/// Keeps a race in step with its server, by prediction and rollback.
pub struct RaceSync {
    race: RaceNumber,
    own: Option<usize>,
    batch_log: Arc<Mutex<BatchLog>>,
    requests: Sender<Request>,
    prediction: Prediction,
    autopilot: Option<Autopilot>,
    clock: RaceClock,
    /// The own clock's zero, and its reading at the last frame and at this one.
    began: Stopwatch,
    frames: [Duration; 2],
    /// The own controls of the last ticks that were shown, newest last.
    recent: VecDeque<Controls>,
    is_catching_up: bool,
    has_news: bool,
    rests_until: Duration,
    /// In metres.
    corrections: Vec<f32>,
    /// Whether the race ended as the server's did, or else why not.
    end: Option<Result<(), String>>,
}

impl RaceSync {
    pub(super) fn new(
        heat: &Heat,
        race: &Race,
        autopilot: Option<Difficulty>,
        requests: Sender<Request>,
    ) -> Self {
        let own = heat.grid.own.map(usize::from);
        Self {
            race: heat.grid.race,
            own,
            batch_log: heat.batch_log.clone(),
            requests,
            prediction: Prediction::new(race, own),
            autopilot: own.zip(autopilot).map(|(car, level)| Autopilot::new(race, car, level)),
            clock: RaceClock::default(),
            began: Stopwatch::start(),
            frames: Default::default(),
            recent: VecDeque::new(),
            is_catching_up: false,
            has_news: false,
            rests_until: Duration::ZERO,
            corrections: Vec::new(),
            end: None,
        }
    }

    /// There is none for one who watches.
    pub fn own_car(&self) -> Option<usize> {
        self.own
    }

    /// Whether a player is at the own car's controls.
    pub fn is_driven(&self) -> bool {
        self.own.is_some() && self.autopilot.is_none()
    }

    /// Whether the race is being run fast, to reach the server's time.
    pub fn is_catching_up(&self) -> bool {
        self.is_catching_up
    }

    /// None while the race goes on, and then whether it ended well.
    pub fn end(&self) -> Option<Result<(), &str>> {
        self.end.as_ref().map(|end| end.as_ref().copied().map_err(String::as_str))
    }

    /// The race as far as the server has confirmed it.
    pub fn replay(&self) -> Replay {
        self.prediction.replay()
    }

    /// How far it is from the tick before the last to the last, for the picture.
    pub fn alpha(&self) -> f32 {
        self.clock.ticks().fract() as f32
    }

    /// Begins a frame: corrects `shown` by what has come from the server. Returns how many
    /// [ticks](Self::tick) are then due, after which the controls are to be [sent](Self::send).
    pub fn catch_up(&mut self, shown: &mut Race) -> u64 {
        if self.end.is_some() {
            return 0;
        }
        let now = self.began.elapsed();
        let is_first = self.frames[1].is_zero();
        if is_first {
            lock(&self.batch_log).begin_following();
        }
        self.frames = [if is_first { now } else { self.frames[1] }, now];
        while self.end.is_none() && self.began.elapsed() < now + CATCH_UP_TIME {
            let Some(batch) = lock(&self.batch_log).batches.get(self.batches_taken()).cloned()
            else {
                break;
            };
            self.end = self
                .confirm(&batch)
                .map_or_else(|why| Some(Err(why)), |()| batch.is_last.then_some(Ok(())));
            self.has_news = true;
        }
        if self.end.is_some() {
            self.prediction.stop_predicting(shown);
            return 0;
        }
        let known = self.prediction.confirmed().ticks();
        if self.has_news && (now >= self.rests_until || known > shown.ticks()) {
            self.correct(shown);
        }
        let (batches, lag) = {
            let batch_log = lock(&self.batch_log);
            (batch_log.batches.len(), batch_log.lag())
        };
        self.is_catching_up = batches > self.batches_taken() + FAR_BEHIND;
        lag.into_iter().for_each(|lag| self.clock.advance(now, now - self.frames[0], lag));
        let furthest = if self.is_catching_up { known } else { known + MOST_AHEAD };
        self.clock.keep_within(shown.ticks(), furthest.max(shown.ticks()));
        self.clock.ticks() as u64 - shown.ticks()
    }

    fn batches_taken(&self) -> usize {
        self.prediction.confirmed().ticks() as usize / BATCH_TICKS
    }

    fn confirm(&mut self, batch: &Batch) -> Result<(), String> {
        let bytes = &mut &batch.runs[..];
        let runs =
            self.prediction.latest().iter().map(|&before| delta::read(bytes, before, BATCH_TICKS));
        let runs: Vec<_> = runs.collect::<Option<_>>().ok_or_else(|| tr!("net-bad-batch"))?;
        for tick in 0..BATCH_TICKS {
            self.prediction.confirm(&runs.iter().map(|run| run[tick]).collect::<Vec<_>>());
        }
        let known = self.prediction.confirmed();
        (Batch::hash_of(known) == batch.hash)
            .then_some(())
            .ok_or_else(|| tr!("net-desync", seconds = figure(known.clock(), 1)))
    }

    fn correct(&mut self, shown: &mut Race) {
        let (began, ticks) = (self.began.elapsed(), shown.ticks());
        let error = self.prediction.reconcile(shown);
        let is_racing =
            shown.clock() > 0.0 && self.own.is_some_and(|it| !shown.cars()[it].has_finished());
        self.corrections.extend(error.filter(|_| is_racing));
        if shown.ticks() != ticks {
            self.recent.clear();
        }
        let ended = self.began.elapsed();
        (self.has_news, self.rests_until) = (false, ended + ((ended - began) * REST.0).min(REST.1));
    }

    /// Runs `shown` on by a tick, with the controls that `player` gives.
    pub fn tick(&mut self, shown: &mut Race, player: impl FnOnce(&Race) -> Controls) {
        let piloted = self.autopilot.as_mut().map(|it| it.controls(shown));
        let controls = match [0, 1].map(|age| self.recent.iter().nth_back(age).copied()) {
            // Controls change in every other tick at most, which halves what all must be sent.
            [Some(last), Some(before)] if last != before => last,
            _ if self.own.is_none() => Controls::default(),
            _ => piloted.unwrap_or_else(|| player(shown)),
        };
        if self.recent.len() == TICKS_SENT {
            self.recent.pop_front();
        }
        self.recent.push_back(controls);
        self.prediction.step(shown, controls);
    }

    /// Ends a frame.
    pub fn send(&self, shown: &Race) {
        if self.end.is_some() {
            return;
        }
        let mut run = Vec::new();
        delta::write(&mut run, Controls::default(), self.recent.iter().copied());
        let inputs = Inputs {
            race: self.race,
            stamp: self.frames[0].as_millis() as u32,
            first_tick: shown.ticks() as u32 - self.recent.len() as u32,
            ticks: self.recent.len() as u8,
            run,
        };
        let _ = self.requests.send(Request::Send(inputs));
    }

    /// Of the race so far.
    pub fn stats(&self) -> ConnectionStats {
        let (batch_log, mut corrections) = (lock(&self.batch_log), self.corrections.clone());
        corrections.sort_by(f32::total_cmp);
        let p99 = corrections.get(corrections.len() * 99 / 100).copied().unwrap_or_default();
        ConnectionStats {
            own_car: self.own,
            ping_ms: batch_log.round_trip.as_millis() as u64,
            received_kb_s: rounded(
                batch_log.bytes_received as f64 / 1000.0 / self.frames[1].as_secs_f64().max(1.0),
                2,
            ),
            corrections: corrections.len(),
            correction_p99_m: rounded(p99.into(), 4),
        }
    }
}
