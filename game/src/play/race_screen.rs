//! A race that players drive: their controls, live reload, and what is kept of it afterwards.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use chicane_content::cups::Extra;
use chicane_content::watch::{self, Watcher};
use chicane_content::{tr, track_library};
use chicane_data::Report;
use chicane_engine::Frame;
use chicane_engine::platform::Host;
use chicane_net::RaceSync;
use chicane_physics::{Assists, CarSpec};
use chicane_race::{Car, Driver, Race};
use chicane_system::{Stopwatch, console};
use chicane_tracks::Track;
use chicane_view::Presentation;
use chicane_view::hud::{self, Prompts};

use super::frame_times::FrameTimes;
use super::helpers::Helpers;
use super::scoring::Scoring;
use super::{FrameReport, Mode, RaceSession, Stakes};
use crate::input::{Devices, Input};
use crate::store::{Action, ReplayFile, Settings, Store};

/// From the last player's finish to the results, in seconds.
const RESULT_DELAY: f64 = 2.0;
/// A race that is given up sooner than this, in seconds, leaves no replay.
const WORTH_KEEPING: f64 = 10.0;
/// A race is wound back so many times as fast as it ran.
const REWIND_PACE: u32 = 2;

pub(crate) struct RaceScreen {
    pub(crate) session: RaceSession,
    pub(crate) mode: Mode,
    pub(crate) scoring: Scoring,
    pub(super) shows_times: bool,
    /// A menu has the keys, over a race that cannot be paused.
    pub(crate) ignores_input: bool,
    /// Those of the settings when the race began.
    assists: Assists,
    /// One for each pane.
    pub(crate) devices: Vec<Devices>,
    watcher: Option<Watcher<Arc<Track>>>,
    /// For the model of the first car.
    car_watcher: Option<Watcher<CarSpec>>,
    /// Why the last save was not loaded.
    pub(crate) broken_save: Option<Report>,
    times: FrameTimes,
    helpers: Helpers,
    replay_file: ReplayFile,
}

impl RaceScreen {
    /// `file` is the track's, which is loaded again whenever it is saved.
    pub(crate) fn new(session: RaceSession, mode: Mode, file: Option<&Path>) -> Self {
        Self::at_stake(session, (mode, Stakes::default()), file)
    }

    /// Likewise, for a race that counts for something more.
    pub(crate) fn at_stake(
        mut session: RaceSession,
        (mode, stakes): (Mode, Stakes),
        file: Option<&Path>,
    ) -> Self {
        let race = session.race();
        let (track, cars, laps) = (&race.track().name, race.cars().len(), race.laps());
        log::info!("{mode:?} at {track}: {cars} cars, {laps} laps");
        session.simulation.start_recording();
        if let Some(event) = &stakes.event {
            session.teaches_line = event.event.with.contains(&Extra::RacingLine);
            let race = &session.simulation.race;
            event.stop_box.into_iter().for_each(|ends| session.view.scene.mark_box(race, ends));
        }
        Self {
            devices: vec![Devices::All; session.view.panes.len()],
            watcher: file.map(|file| watch::watch_track(file, &session.race().track().files)),
            car_watcher: watch::watch_car(session.race().cars()[0].spec()),
            session,
            mode,
            scoring: Scoring::new(mode, stakes),
            shows_times: false,
            ignores_input: false,
            assists: Assists::default(),
            broken_save: None,
            times: FrameTimes::new(),
            helpers: Helpers::default(),
            replay_file: ReplayFile::default(),
        }
    }

    /// Call this as the race is first shown.
    pub(crate) fn begin(&mut self, store: &Store, input: &Input) {
        if self.is_driven() {
            self.scoring.begin(&self.session, store);
            let is_alone = self.devices.len() == 1 && self.mode != Mode::Online;
            self.session.simulation.rewind = is_alone.then(Default::default);
        }
        self.assists = store.settings.assists;
        self.assign_devices(input);
    }

    pub(crate) fn race(&self) -> &Race {
        self.session.race()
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
        self.session.simulation.sync().map_or(is_players, RaceSync::is_driven)
    }

    pub(crate) fn own_cars(&self) -> &[Car] {
        &self.race().cars()[self.session.own_cars()]
    }

    /// Whether the server has ended an online race, which then stands still.
    pub(crate) fn has_ended(&self) -> bool {
        self.session.simulation.sync().is_some_and(|it| it.end().is_some())
    }

    pub(crate) fn can_rewind(&self) -> bool {
        self.session.simulation.rewind.is_some()
    }

    pub(crate) fn restarts_at_a_press(&self) -> bool {
        self.scoring.is_trial() || self.mode == Mode::Career && self.race().cars().len() == 1
    }

    /// Whether it is time for the results.
    pub(crate) fn is_over(&self) -> bool {
        let is_done = |car: &Car| {
            let finish = car.timing().finish();
            finish.is_some_and(|time| self.race().clock_of(car) > time.as_secs_f64() + RESULT_DELAY)
        };
        let stopped = self.scoring.stakes.event.as_ref().and_then(|event| event.ended_at());
        let has_stopped = stopped.is_some_and(|at| self.race().clock() > at + RESULT_DELAY);
        self.has_ended()
            || has_stopped
            || !self.own_cars().is_empty() && self.own_cars().iter().all(is_done)
    }

    /// Gives each player a device. Once the race has begun, only one who has none gets another.
    pub(crate) fn assign_devices(&mut self, input: &Input) {
        if self.race().ticks() == 0 {
            let players = self.devices.len();
            self.devices = input.assign_devices(players);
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

    /// Returns whether the picture has changed.
    pub(crate) fn reload_saved(&mut self, settings: &Settings) -> bool {
        if let Some(saved) = self.car_watcher.as_ref().and_then(Watcher::poll) {
            self.broken_save = saved
                .map(|car| {
                    self.session.view.scene.replace_car_model(&self.session.simulation.race, &car)
                })
                .err();
            self.broken_save.iter().for_each(|report| {
                console::warn(format_args!("the last good model stays\n{report}"))
            });
            return true;
        }
        let Some(saved) = self.watcher.as_ref().and_then(Watcher::poll) else { return false };
        let takes_laps = !self.scoring.is_trial() && self.mode != Mode::Career;
        let saved = saved.and_then(|track| {
            Ok(track_library::varied(&track, self.scoring.stakes.conditions)?
                .map_or(track, Arc::new))
        });
        self.broken_save = saved.map(|track| self.session.change_track(track, takes_laps)).err();
        match &self.broken_save {
            Some(report) => console::warn(format_args!("the last good track stays\n{report}")),
            None => {
                self.scoring.has_changed = true;
                self.helpers.forget();
                self.session.view.set_ghost(None);
                self.session.show_line(settings);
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
        let is_counted = self.race().clock() > 0.0;
        let (began, bindings, is_driven) =
            (Stopwatch::start(), &settings.bindings, self.is_driven());
        let is_rewinding = self.can_rewind()
            && !(self.ignores_input || self.race().cars()[0].has_finished())
            && self.race().clock() >= 0.0
            && input.is_held(Action::Rewind, self.devices[0], bindings);
        if is_rewinding {
            self.session.wind_back(REWIND_PACE * elapsed);
            self.session.view.panes[0].hud.note = Some(tr!("hud-rewinding"));
            // No tick runs to use them up, and a tap would count as held for ever.
            input.clear_taps();
        }
        let is_helped = is_driven && !self.is_over();
        let cars = if is_helped { self.session.own_cars() } else { 0..0 };
        self.helpers.wanted = settings.help;
        self.helpers
            .helped(cars.clone())
            .for_each(|(_, car)| self.session.simulation.mark_bot(car));
        self.session.advance(if is_rewinding { Duration::ZERO } else { elapsed }, |race| {
            let own = |player| {
                let devices = self.devices.get(player).filter(|_| !self.ignores_input);
                devices.map(|&it| input.controls(player, it, settings))
            };
            let mut controls = std::array::from_fn(own).map(Option::unwrap_or_default);
            self.helpers.help(race, cars.clone(), &mut controls);
            input.clear_taps();
            controls
        });
        let physics = began.elapsed();
        if self.is_over() && self.race().is_over() {
            self.session.simulation.end_recording();
        }
        let is_racing = is_driven && !self.is_over();
        let players =
            self.session.view.panes.iter_mut().zip(&self.devices).zip(self.session.feedback);
        for ((pane, &devices), (rumble, force)) in players.filter(|_| is_racing) {
            pane.camera.looks_back = input.is_held(Action::LookBack, devices, bindings);
            let [reset, item, tyres] = [Action::Reset, Action::UseItem, Action::NextTyres]
                .map(|it| input.prompt(it, devices, bindings));
            pane.hud.prompts = Prompts { reset, item, tyres };
            if input.is_on_wheel(devices, bindings) {
                if settings.force_feedback > 0 && !self.ignores_input {
                    let gain = settings.force_feedback as f32 / 100.0;
                    host.set_wheel_force(
                        force.level() * if settings.reverse_force { -gain } else { gain },
                    );
                }
            } else if let Devices::Pad(pad) = input.in_use(devices) {
                host.rumble(pad, rumble.0 * settings.rumble as f32 / 100.0);
            }
        }
        let stats = self.draw(frame);
        if let Some(report) = &self.broken_save {
            hud::draw_report(&mut self.session.view.overlay.on(frame), report, hud::REPORT_TOP);
        }
        if is_counted {
            self.times.count(elapsed, began.elapsed(), self.session.view.scene.render_scale());
        }
        let last = [("overlay", self.session.view.hud_time), ("present", host.present_time())];
        self.times
            .smooth(elapsed, [("physics", physics)].into_iter().chain(stats.stages()).chain(last));
    }

    pub(crate) fn draw(&mut self, frame: &mut Frame) -> chicane_engine::gfx::Stats {
        let stats = self.session.draw(frame);
        let (scale, Presentation { overlay, panes, .. }) =
            (self.session.view.scene.render_scale(), &mut self.session.view);
        let mut canvas = overlay.on(frame);
        if self.shows_times {
            self.times.draw(&mut panes[0].hud.centred_pen(&mut canvas), scale);
        }
        stats
    }

    /// Call this once a frame. In a time trial, it keeps each lap as it ends.
    pub(crate) fn follow(&mut self, store: &mut Store) {
        if self.is_driven() {
            self.scoring.follow(&mut self.session, store);
        }
    }

    /// Keeps the best laps, the ghost, the points and the stars. It does so once for each race.
    pub(crate) fn score(&mut self, store: &mut Store) {
        let rules = self.race().rules();
        let has_run = self.mode != Mode::Online && self.race().cars()[0].has_finished();
        if has_run && (rules.is_staggered() || rules.drift) {
            self.session.simulation.let_rivals_finish();
        }
        if self.is_driven() {
            self.scoring.settle(&mut self.session, store);
        }
        self.save_replay(store);
    }

    /// Call this as the race is left.
    pub(crate) fn close(&mut self, store: &mut Store) {
        self.score(store);
        self.replay_file = ReplayFile::default();
    }

    /// At the results, since a browser's tab closes without warning, and again as the race is left,
    /// since rivals may have finished meanwhile.
    fn save_replay(&self, store: &Store) {
        let is_worth_it =
            self.race().clock() > WORTH_KEEPING || self.race().cars()[0].has_finished();
        if let Some(replay) = self
            .session
            .simulation
            .recording()
            .filter(|_| is_worth_it && self.mode != Mode::TestDrive)
        {
            store.save_replay(&self.replay_file, replay);
        }
    }

    /// Goes on from qualifying. A player who has set no time starts last.
    pub(crate) fn start_race(&mut self, store: &mut Store) {
        self.session.simulation.let_rivals_finish();
        self.close(store);
        self.session.start_race();
        self.session.show_line(&store.settings);
        self.restart(store);
    }

    /// Assists that have been changed in the settings meanwhile take effect.
    pub(crate) fn restart(&mut self, store: &mut Store) {
        self.close(store);
        let assists = store.settings.assists;
        self.session
            .restart((std::mem::replace(&mut self.assists, assists) != assists).then_some(assists));
        self.session.simulation.start_recording();
        self.times = FrameTimes::new();
        self.helpers.forget();
        self.session.view.shows_hud = true;
        if self.is_driven() {
            self.scoring.begin(&self.session, store);
        }
    }
}
