//! What a race counts for, and keeping what it wins: records, medals, ghosts, points and stars.

use std::sync::Arc;
use std::time::Duration;

use chicane_content::cups::Kind;
use chicane_content::{medals, tr};
use chicane_physics::{CarSpec, SetUp};
use chicane_race::{Fingerprint, Ghost, Medal, MedalTimes, Race, Replay};
use chicane_system::Task;
use chicane_tracks::{Conditions, Track};
use jiff::civil::Date;

use super::{CupEvent, Mode, RaceSession};
use crate::store::{GhostChoice, Record, Store};

#[derive(Default)]
pub(crate) struct Stakes {
    /// Each player's car before its set-up, which is what records and medals belong to. With none,
    /// they are the cars that race.
    pub(crate) cars: Vec<Arc<CarSpec>>,
    /// The first player's.
    pub(crate) set_up: SetUp,
    pub(crate) conditions: Conditions,
    pub(crate) event: Option<CupEvent>,
    pub(crate) day: Option<Date>,
    /// Of the championship, from 1.
    pub(crate) round: Option<usize>,
    /// In place of any other.
    pub(crate) ghost: Option<Ghost>,
}

/// What the first player has to show for a race.
#[derive(Default)]
pub(crate) struct Awards {
    /// Whether any player has set a best lap.
    pub(crate) has_record: bool,
    pub(crate) medal: Option<Medal>,
    pub(crate) stars: Option<u8>,
    /// The record that stood when the race began.
    pub(crate) former: Option<Record>,
}

pub(crate) struct Scoring {
    pub(crate) stakes: Stakes,
    pub(crate) awards: Awards,
    mode: Mode,
    timing: Option<Task<Option<MedalTimes>>>,
    times: Option<MedalTimes>,
    /// The player's best lap, as a ghost.
    best: Option<Ghost>,
    /// The best medal that the first player has in this car on this track.
    held: Option<Medal>,
    laps_scored: usize,
    /// Whether its points and stars have been counted.
    is_settled: bool,
    /// A race on a track that has changed under it sets no record.
    pub(super) has_changed: bool,
}

impl Stakes {
    /// A replay's quickest lap, if it was driven on this very track.
    pub(crate) fn ghost_of(replay: Arc<Replay>, track: &Track) -> Result<Ghost, String> {
        if Fingerprint::of_replay(&replay) != Fingerprint::of_track(track) {
            return Err(tr!("notice-ghost-elsewhere", track = replay.track_name()));
        }
        Ghost::of(replay, track).ok_or_else(|| tr!("notice-ghost-no-lap"))
    }
}

impl Scoring {
    pub(super) fn new(mode: Mode, stakes: Stakes) -> Self {
        let (awards, timing, times, best, held, laps_scored, is_settled, has_changed) =
            Default::default();
        Self {
            stakes,
            awards,
            mode,
            timing,
            times,
            best,
            held,
            laps_scored,
            is_settled,
            has_changed,
        }
    }

    /// Whether it is against the clock, with a ghost, and each lap counts as it ends.
    pub(crate) fn is_trial(&self) -> bool {
        matches!(self.mode, Mode::TimeTrial | Mode::Today)
            || self.stakes.event.as_ref().is_some_and(|it| it.event.kind == Kind::TimeTrial)
    }

    fn car_of(&self, race: &Race, (player, car): (usize, usize)) -> Arc<CarSpec> {
        self.stakes.cars.get(player).unwrap_or(race.cars()[car].spec()).clone()
    }

    /// Call this as a driven race is first shown, and whenever it starts again.
    pub(super) fn begin(&mut self, session: &RaceSession, store: &Store) {
        let (race, Some(own)) = (session.race(), session.own_cars().next()) else { return };
        let (track, car) = (race.track().clone(), self.car_of(race, (0, own)));
        let former = store.records().of(&Fingerprint::of_track(&track), &car).cloned();
        (self.held, self.awards) =
            (former.as_ref().and_then(|it| it.medal), Awards { former, ..Awards::default() });
        if std::mem::take(&mut self.has_changed) {
            (self.timing, self.times, self.best) = (None, None, None);
        }
        (self.laps_scored, self.is_settled) = (0, false);
        if self.is_trial() && self.best.is_none() {
            let run = store.ghost(&track, race.cars()[own].spec());
            self.best = run.and_then(|run| Ghost::of(run, &track));
        }
        if self.times.is_none() && self.timing.is_none() && self.mode != Mode::TestDrive {
            self.timing = Some(Task::spawn("medals", move || medals::of(&track, &car)));
        }
    }

    /// With `must`, it waits for them.
    fn take_times(&mut self, must: bool) {
        if let Some(timing) = self.timing.take_if(|timing| must || timing.is_finished()) {
            self.times = timing.join().flatten();
        }
        let former = self.awards.former.as_ref().zip(self.times.as_ref());
        self.held = self.held.max(former.and_then(|(record, times)| record.medal_by(times)));
    }

    /// The next medal, and its time for a lap of that number.
    pub(crate) fn target(&self, lap: usize) -> Option<(Medal, Duration)> {
        let medal = Medal::after(self.held);
        Some((medal, self.times.as_ref().filter(|_| !self.has_changed)?.time(medal, lap)))
    }

    /// The laps that there are to chase: the player's best, and the next medal's.
    pub(super) fn ghosts(&self) -> impl Iterator<Item = Ghost> {
        let medal = self.times.as_ref().map(|times| times.ghost(Medal::after(self.held)));
        self.best.clone().into_iter().chain(medal)
    }

    /// Call this once a frame.
    pub(super) fn follow(&mut self, session: &mut RaceSession, store: &mut Store) {
        self.take_times(false);
        self.stakes.event.iter_mut().for_each(|event| event.follow(session.race()));
        let Some(own) = session.own_cars().next() else { return };
        let laps = session.race().cars()[own].timing().laps().len();
        if std::mem::replace(&mut self.laps_scored, laps) < laps && self.is_trial() {
            self.keep_laps(session, store);
        }
        let race = &session.simulation.race;
        let has_targets = self.stakes.event.as_ref().is_some_and(|it| it.event.targets.is_some());
        let hud = &mut session.view.panes[0].hud;
        hud.target = self.target(laps).filter(|_| race.rules().allows_records() && !has_targets);
        hud.note = self.stakes.event.as_ref().and_then(|event| event.note(race));
        let of_medal = || Some(self.times.as_ref()?.ghost(Medal::after(self.held)));
        let ghost = match store.settings.race.ghost {
            _ if self.has_changed || !self.is_trial() => None,
            _ if self.stakes.ghost.is_some() => self.stakes.ghost.clone(),
            GhostChoice::Medal if self.held < Some(Medal::Gold) => of_medal().or(self.best.clone()),
            GhostChoice::Medal => self.best.clone().or_else(of_medal),
            GhostChoice::Best => self.best.clone(),
            GhostChoice::None => None,
        };
        session.view.set_ghost(ghost);
    }

    /// Keeps each player's best lap so far, and the first's medal and ghost.
    fn keep_laps(&mut self, session: &mut RaceSession, store: &mut Store) {
        if self.has_changed || !session.race().rules().allows_records() {
            return;
        }
        for (player, index) in session.own_cars().enumerate() {
            let (race, laps) = (session.race(), session.simulation.fair_laps(index));
            let Some(lap) = laps.iter().map(|lap| lap.1).min() else { continue };
            let (car, standard) = (&race.cars()[index], self.car_of(race, (player, index)));
            self.take_times(true);
            let times =
                if player == 0 { self.times.clone() } else { medals::of(race.track(), &standard) };
            let medal = times.and_then(|times| times.won_by(laps.iter().copied()));
            let is_all_fair = laps.len() == car.timing().laps().len();
            let sectors = car.timing().best_sectors().iter().filter(|_| is_all_fair);
            let record = Record {
                track: race.track().name.clone(),
                track_print: Fingerprint::of_track(race.track()),
                car: standard.name.clone(),
                car_print: Fingerprint::of_car(&standard),
                driver: car.entrant().name.clone(),
                lap_ms: lap.as_millis() as u32,
                set_up: if player == 0 { self.stakes.set_up } else { SetUp::default() },
                sectors_ms: sectors.map(|time| time.as_millis() as u32).collect(),
                medal: if player == 0 { medal.max(self.held) } else { medal },
            };
            self.awards.has_record |= store.offer_record(record, &standard);
            if player == 0 {
                self.keep_medal_and_ghost(session, store, (lap, medal));
            }
        }
    }

    fn keep_medal_and_ghost(
        &mut self,
        session: &mut RaceSession,
        store: &mut Store,
        (lap, medal): (Duration, Option<Medal>),
    ) {
        self.awards.medal = medal;
        if medal > self.held {
            (self.held, session.view.panes[0].hud.won) =
                (medal, medal.map(|it| (it, session.race().clock())));
        }
        if let Some(day) = self.stakes.day {
            store.change_career(move |career| career.offer_day(day, medal));
        }
        let is_faster = self.is_trial() && self.best.as_ref().is_none_or(|best| lap < best.time());
        if let Some(run) = is_faster.then(|| session.simulation.recording()).flatten().map(Arc::new)
            && let Some(ghost) = Ghost::of(run.clone(), session.race().track())
        {
            store.offer_ghost(run);
            self.best = Some(ghost);
        }
    }

    /// Keeps all that the race has won. Its points and stars count once, and only if it was completed.
    pub(super) fn settle(&mut self, session: &mut RaceSession, store: &mut Store) {
        if std::mem::replace(&mut self.is_settled, true) || self.mode == Mode::TestDrive {
            return;
        }
        self.keep_laps(session, store);
        let race = session.race();
        let has_finished = race.cars()[0].has_finished();
        if self.mode == Mode::Championship && has_finished {
            let places = std::array::from_fn(|car| race.cars()[car].place() as u8);
            store.change_championship(|it| it.rounds.push(places));
        }
        if let Some(event) =
            self.stakes.event.as_ref().filter(|it| has_finished || it.ended_at().is_some())
        {
            let (key, result) = (event.key.clone(), event.result(race, self.awards.medal));
            self.awards.stars = Some(result.stars);
            store.change_career(move |career| career.offer(&key, result));
        }
    }
}
