//! A race that players drive: their controls, live reload, and what is kept of it afterwards.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use chicane_engine::Frame;
use chicane_engine::platform::Host;
use chicane_physics::{Assists, CarSpec};
use chicane_race::{Car, Driver, Race};
use chicane_tracks::{Report, Track};

use super::frame_times::FrameTimes;
use super::{FrameReport, Stage};
use crate::diagnosis;
use crate::hud::{self, Prompts};
use crate::input::{Action, Devices, Input, Touch};
use crate::online::Follower;
use crate::reload::{self, Watcher};
use crate::store::{Fingerprint, Record, Settings, Store};

/// From the last player's finish to the results, in seconds.
const RESULT_DELAY: f64 = 1.5;
/// A race that is given up sooner than this, in seconds, leaves no replay.
const WORTH_KEEPING: f64 = 10.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    QuickRace,
    TimeTrial,
    Championship,
    SplitScreen,
    Online,
    /// From the editor. Nothing is kept.
    TestDrive,
}

pub(crate) struct Racing {
    pub(crate) stage: Stage,
    pub(crate) mode: Mode,
    /// Whether this race has set a best lap.
    pub(crate) has_record: bool,
    pub(crate) shows_times: bool,
    /// A menu has the keys, over a race that cannot be paused.
    pub(crate) is_hands_off: bool,
    /// One for each pane.
    pub(crate) devices: Vec<Devices>,
    watcher: Option<Watcher<Arc<Track>>>,
    /// For the model of the first car.
    car_watcher: Option<Watcher<CarSpec>>,
    /// Why the last save was not loaded.
    pub(crate) broken_save: Option<Report>,
    /// A race on a track that has changed under it sets no record.
    has_changed: bool,
    is_scored: bool,
    times: FrameTimes,
}

impl Racing {
    /// `file` is the track's, which is loaded again whenever it is saved.
    pub(crate) fn new(mut stage: Stage, mode: Mode, file: Option<&Path>) -> Self {
        let race = stage.race();
        log::info!(
            "{mode:?} at {}: {} cars, {} laps",
            race.track().name,
            race.cars().len(),
            race.laps()
        );
        stage.start_recording();
        Self {
            devices: vec![Devices::All; stage.seats.len()],
            watcher: file.map(|file| reload::watch_track(file, &stage.race().track().files)),
            car_watcher: reload::watch_car(stage.race().cars()[0].spec()),
            stage,
            mode,
            has_record: false,
            shows_times: false,
            is_hands_off: false,
            broken_save: None,
            has_changed: false,
            is_scored: false,
            times: FrameTimes::new(),
        }
    }

    pub(crate) fn race(&self) -> &Race {
        self.stage.race()
    }

    /// The frames of the race, and the wall time that they took.
    pub(crate) fn report(&self) -> (FrameReport, Duration) {
        (self.times.report(), self.times.total())
    }

    /// Whether the track is loaded again as it is saved.
    pub(crate) fn follows_a_file(&self) -> bool {
        self.watcher.is_some()
    }

    /// Whether anyone is at the controls.
    pub(crate) fn is_driven(&self) -> bool {
        let is_players = self.race().cars()[0].entrant().driver == Driver::Player;
        self.stage.follower().map_or(is_players, Follower::is_driven)
    }

    pub(crate) fn own_cars(&self) -> &[Car] {
        &self.race().cars()[self.stage.own_cars()]
    }

    /// Whether the server has ended an online race, which then stands still.
    pub(crate) fn has_ended(&self) -> bool {
        self.stage.follower().is_some_and(|it| it.end().is_some())
    }

    /// Whether it is time for the results.
    pub(crate) fn is_over(&self) -> bool {
        let is_done = |time: Duration| self.race().clock() > time.as_secs_f64() + RESULT_DELAY;
        let cars = self.own_cars();
        self.has_ended()
            || !cars.is_empty() && cars.iter().all(|car| car.timing().finish().is_some_and(is_done))
    }

    /// Gives each player a device. Once the race has begun, only one who has none gets another.
    pub(crate) fn share_out(&mut self, input: &Input) {
        if self.race().ticks() == 0 {
            let players = self.devices.len();
            self.devices = input.share_out(players);
            // A pad that no system has stands for the one that is missing.
            self.devices.resize(players, Devices::Pad(usize::MAX));
        }
        for seat in 0..self.devices.len() {
            if matches!(self.devices[seat], Devices::Pad(_))
                && input.pads().all(|it| it != self.devices[seat])
            {
                let spare = input.pads().find(|it| !self.devices.contains(it));
                self.devices[seat] = spare.unwrap_or(self.devices[seat]);
            }
        }
    }

    /// The player whose control `touch` is, and the action that it begins.
    pub(crate) fn action(&self, touch: Touch, settings: &Settings) -> Option<(usize, Action)> {
        let actions = self.devices.iter().map(|it| it.action(touch, &settings.bindings));
        actions.enumerate().find_map(|(seat, action)| Some((seat, action?)))
    }

    /// Returns whether the picture has changed.
    pub(crate) fn take_saves(&mut self, settings: &Settings) -> bool {
        if let Some(saved) = self.car_watcher.as_ref().and_then(Watcher::poll) {
            self.broken_save = saved.map(|car| self.stage.redress(&car)).err();
            self.broken_save.iter().for_each(|report| {
                diagnosis::warn(format_args!("the last good model stays\n{report}"))
            });
            return true;
        }
        let Some(saved) = self.watcher.as_ref().and_then(Watcher::poll) else { return false };
        let takes_laps = self.mode != Mode::TimeTrial;
        self.broken_save = saved.map(|track| self.stage.change_track(track, takes_laps)).err();
        match &self.broken_save {
            Some(report) => diagnosis::warn(format_args!("the last good track stays\n{report}")),
            None => {
                self.has_changed = true;
                self.stage.set_ghost(None);
                self.stage.show_line(settings);
            }
        }
        true
    }

    /// Moves on by `elapsed`, and draws.
    pub(crate) fn play(
        &mut self,
        frame: &mut Frame,
        elapsed: Duration,
        (input, settings): (&mut Input, &Settings),
        host: &mut Host,
    ) {
        if self.race().clock() > 0.0 {
            self.times.count(elapsed, self.stage.view.render_scale());
        }
        let (began, bindings, is_driven) = (Instant::now(), &settings.bindings, self.is_driven());
        self.stage.advance(elapsed, |_| {
            let own = |player| {
                let devices = self.devices.get(player).filter(|_| !self.is_hands_off);
                devices.map(|&it| input.controls(player, it, settings))
            };
            let controls = std::array::from_fn(own).map(Option::unwrap_or_default);
            input.forget_taps();
            controls
        });
        let physics = began.elapsed();
        if self.is_over() && self.race().is_over() {
            self.stage.end_recording();
        }
        let is_racing = is_driven && !self.is_over();
        for (seat, &devices) in self.stage.seats.iter_mut().zip(&self.devices).filter(|_| is_racing)
        {
            seat.camera.looks_back = input.is_held(Action::LookBack, devices, bindings);
            let [reset, item] =
                [Action::Reset, Action::UseItem].map(|it| input.prompt(it, devices, bindings));
            seat.hud.prompts = Prompts { reset, item };
            if let Devices::Pad(pad) = input.in_use(devices) {
                host.rumble(pad, seat.shake * settings.rumble as f32 / 100.0);
            }
        }
        let stats = self.draw(frame);
        if let Some(report) = &self.broken_save {
            hud::draw_report(&mut self.stage.overlay.on(frame), report, hud::REPORT_TOP);
        }
        let last = [("overlay", self.stage.hud_time), ("present", host.present_time())];
        self.times
            .smooth(elapsed, [("physics", physics)].into_iter().chain(stats.stages()).chain(last));
    }

    pub(crate) fn draw(&mut self, frame: &mut Frame) -> chicane_engine::gfx::Stats {
        let stats = self.stage.draw(frame);
        let (scale, Stage { overlay, seats, .. }) =
            (self.stage.view.render_scale(), &mut self.stage);
        let mut canvas = overlay.on(frame);
        if self.shows_times {
            self.times.draw(&mut seats[0].hud.centred_pen(&mut canvas), scale);
        }
        stats
    }

    /// Keeps the best laps, the ghost and the points. It does so once for each race.
    pub(crate) fn score(&mut self, store: &mut Store) {
        if std::mem::replace(&mut self.is_scored, true)
            || !self.is_driven()
            || self.mode == Mode::TestDrive
        {
            return;
        }
        let race = self.stage.race();
        let is_fair = !self.has_changed && !race.setup().rules.items;
        for car in race.cars()[self.stage.own_cars()].iter().filter(|_| is_fair) {
            let Some(lap) = car.timing().best_lap() else { continue };
            self.has_record |= store.offer_record(Record {
                track: race.track().name.clone(),
                track_print: Fingerprint::of_track(race.track()),
                car: car.spec().name.clone(),
                car_print: Fingerprint::of_car(car.spec()),
                driver: car.entrant().name.clone(),
                lap_ms: lap.as_millis() as u32,
            });
        }
        let Some(time) = race.cars()[0].timing().finish() else { return };
        if self.mode == Mode::Championship {
            let places = std::array::from_fn(|car| race.cars()[car].place() as u8);
            store.change_championship(|it| it.rounds.push(places));
        }
        let is_faster =
            self.stage.ghost().and_then(|it| it.laps(0).next()).is_none_or(|best| time < best);
        if let Some(run) =
            (self.mode == Mode::TimeTrial && is_faster).then(|| self.stage.recording()).flatten()
        {
            let run = Arc::new(run);
            store.offer_ghost(run.clone());
            self.stage.set_ghost(Some(run));
        }
    }

    /// Call this as the race is left.
    pub(crate) fn wrap_up(&mut self, store: &mut Store) {
        self.score(store);
        let is_worth_it =
            self.race().clock() > WORTH_KEEPING || self.race().cars()[0].has_finished();
        if let Some(replay) =
            self.stage.recording().filter(|_| is_worth_it && self.mode != Mode::TestDrive)
        {
            store.add_replay(Arc::new(replay));
        }
    }

    /// With `assists`, the players have those from now on.
    pub(crate) fn restart(&mut self, store: &mut Store, assists: Option<Assists>) {
        self.wrap_up(store);
        assists.into_iter().for_each(|assists| self.stage.set_assists(assists));
        self.stage.restart();
        self.stage.start_recording();
        self.times = FrameTimes::new();
        (self.is_scored, self.has_changed, self.has_record, self.stage.shows_hud) =
            (false, false, false, true);
    }
}
