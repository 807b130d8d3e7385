//! A race in real time: where its controls come from, its ticks, and its recording.

use std::sync::Arc;
use std::time::Duration;

use chicane_net::RaceSync;
use chicane_physics::{Assists, Controls};
use chicane_race::{Car, Driver, Drivers, Race, Recorder, Replay};
use chicane_tracks::Track;

use super::rewind::Rewind;
use super::tick_clock::TickClock;
use crate::input::MOST_SEATS;

/// A rival's run is given up after this many seconds more than it takes at this many m/s.
const QUALIFYING_GRACE: f64 = 90.0;
const SLOWEST: f64 = 8.0;

pub(crate) struct Simulation {
    /// Multiplies the passing of time.
    pub(super) pace: f32,
    pub(super) race: Race,
    pub(super) source: ControlSource,
    /// Only a player who is alone and offline has this.
    pub(super) rewind: Option<Rewind>,
    clock: TickClock,
}

pub(super) enum ControlSource {
    Local(Drivers, Recording),
    Replay(Arc<Replay>),
    Online(Box<RaceSync>),
}

pub(super) enum Recording {
    Off,
    Running(Box<Recorder>),
    Ended(Box<Replay>),
}

impl Drop for Simulation {
    fn drop(&mut self) {
        chicane_system::keep_on_crash(|| Some(self.recording()?.to_bytes()));
    }
}

impl Simulation {
    pub(super) fn new(race: Race, source: ControlSource) -> Self {
        Self { pace: 1.0, race, source, rewind: None, clock: TickClock::default() }
    }

    /// What keeps an online race in step with its server.
    pub(crate) fn sync(&self) -> Option<&RaceSync> {
        if let ControlSource::Online(sync) = &self.source { Some(sync) } else { None }
    }

    /// How far it is from the tick before the last to the last, for the picture.
    pub(super) fn alpha(&self) -> f32 {
        self.sync().map_or(self.clock.alpha(), RaceSync::alpha)
    }

    /// Only a race that has yet to begin can be recorded.
    pub(crate) fn start_recording(&mut self) {
        if let ControlSource::Local(_, recording) = &mut self.source {
            *recording = match self.race.ticks() {
                0 => Recording::Running(Box::new(Recorder::new(&self.race))),
                _ => Recording::Off,
            };
        }
    }

    /// Notes in the recording that the game has done some of a car's driving.
    pub(super) fn mark_bot(&mut self, car: usize) {
        if let ControlSource::Local(_, Recording::Running(recorder)) = &mut self.source {
            recorder.mark_bot(car);
        }
    }

    /// Keeps the recording as it is, while the cars roll on behind the results.
    pub(super) fn end_recording(&mut self) {
        if let ControlSource::Local(_, recording) = &mut self.source
            && let Recording::Running(recorder) = recording
        {
            *recording = Recording::Ended(Box::new(recorder.replay(&self.race)));
        }
    }

    pub(crate) fn recording(&self) -> Option<Replay> {
        match &self.source {
            ControlSource::Local(_, Recording::Running(recorder)) => {
                Some(recorder.replay(&self.race))
            }
            ControlSource::Local(_, Recording::Ended(replay)) => Some((**replay).clone()),
            ControlSource::Online(sync) => Some(sync.replay()),
            ControlSource::Local(_, Recording::Off) | ControlSource::Replay(_) => None,
        }
    }

    /// Begins a frame that comes `elapsed` after the last.
    pub(super) fn ticks_due(&mut self, elapsed: Duration) -> u64 {
        match &mut self.source {
            ControlSource::Online(sync) => sync.catch_up(&mut self.race),
            _ => self.clock.advance(elapsed.mul_f64(self.pace.into())),
        }
    }

    pub(super) fn tick(&mut self, players: impl FnOnce(&Race) -> [Controls; MOST_SEATS]) {
        match &mut self.source {
            ControlSource::Local(drivers, recording) => {
                let given = players(&self.race);
                if let Some(rewind) =
                    self.rewind.as_mut().filter(|_| !self.race.cars()[0].has_finished())
                {
                    rewind.note(&self.race, drivers, given[0]);
                }
                let controls = drivers.controls(&self.race, &given);
                self.race.step(controls);
                if let Recording::Running(recorder) = recording {
                    recorder.record(&self.race, controls);
                }
            }
            ControlSource::Replay(replay) => {
                let next = self.race.ticks() + 1;
                replay.show(&mut self.race, next);
            }
            ControlSource::Online(sync) => sync.tick(&mut self.race, |race| players(race)[0]),
        }
    }

    /// Winds the race back by so many ticks, or as far as it can. Returns whether it moved.
    pub(super) fn wind_back(&mut self, ticks: u64) -> bool {
        let (now, has_finished) = (self.race.ticks(), self.race.cars()[0].has_finished());
        let earlier =
            self.rewind.as_mut().filter(|_| !has_finished).and_then(|it| it.back(now, ticks));
        let (Some(earlier), ControlSource::Local(drivers, recording)) = (earlier, &mut self.source)
        else {
            return false;
        };
        (self.race, *drivers) = earlier;
        if let Recording::Running(recorder) = recording {
            recorder.rewind_to(&self.race);
        }
        true
    }

    /// A car's laps in which time was not wound back, each with its number from 0.
    pub(crate) fn fair_laps(&self, car: usize) -> Vec<(usize, Duration)> {
        let is_rewound = |lap: &usize| self.rewind.as_ref().is_some_and(|it| it.laps.contains(lap));
        let laps = self.race.cars()[car].timing().laps().iter().copied().enumerate();
        laps.filter(|(lap, _)| !is_rewound(lap)).collect()
    }

    fn forget_past(&mut self) {
        self.rewind.iter_mut().for_each(|rewind| *rewind = Rewind::default());
    }

    /// Lets the rivals finish at once, where places depend on their whole runs.
    pub(crate) fn let_rivals_finish(&mut self) {
        let is_out = |car: &Car| car.entrant().driver != Driver::Player && !car.has_finished();
        let limit = self.race.clock()
            + QUALIFYING_GRACE
            + f64::from(self.race.track().lap_length() * self.race.laps() as f32) / SLOWEST;
        while self.race.cars().iter().any(is_out) && self.race.clock() < limit {
            self.tick(|_| [Controls::default().with_handbrake(1.0); MOST_SEATS]);
        }
    }

    /// Lines the cars up as they qualified.
    pub(super) fn start_race(&mut self) {
        self.race.start_race();
        self.source = ControlSource::Local(Drivers::new(&self.race), Recording::Off);
    }

    /// With `assists`, the players have those from now on.
    pub(super) fn restart(&mut self, assists: Option<Assists>) {
        assists.into_iter().for_each(|assists| self.race.set_players_assists(assists));
        self.race.restart();
        self.forget_past();
        if let ControlSource::Local(drivers, _) = &mut self.source {
            drivers.restart();
        }
    }

    /// Runs `alongside` on another core. It ends the recording, which no one track could bear out.
    pub(super) fn change_track(&mut self, track: &Arc<Track>, alongside: impl FnOnce() + Send) {
        let (setup, race) = (self.race.setup().clone(), &mut self.race);
        let rebuild = || {
            track.geometry();
            rayon::join(alongside, || race.change_track(track.clone()))
        };
        let (_, drivers) = rayon::join(rebuild, || Drivers::on(track, &setup));
        self.source = ControlSource::Local(drivers, Recording::Off);
        self.forget_past();
    }
}
