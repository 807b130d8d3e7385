//! Building what the menus have asked for: a race, a replay, or the race behind the title.

use std::sync::Arc;

use chicane_race::{Difficulty, Driver, Entrant, Race, RaceSetup, Replay};

use super::wording::Page;
use super::{Game, LastRace, Scene};
use crate::online::Heat;
use crate::outcome::Outcome;
use crate::play::{Mode, Racing, Stage, Theatre};
use crate::store::POINTS;
use crate::track_library::TrackSource;
use crate::view::Quality;
use crate::{line_up, memory};

/// The title's race has so many cars, and is so many seconds old when it is first seen.
const TITLE_CARS: usize = 6;
const TITLE_AGE: f64 = 4.0;

pub(super) enum Job {
    /// With a page to open over it.
    Title(Option<Page>),
    Race,
    Replay(Arc<Replay>),
    Online(Heat),
}

impl Game {
    pub(crate) fn quality(&self) -> Quality {
        self.options.quality.or(self.store.settings.quality).unwrap_or_default()
    }

    /// A job that fails leaves the screen as it was, and says why.
    pub(super) fn load(&mut self, job: Job) {
        let done = match job {
            Job::Title(page) => self.load_title(page),
            Job::Race => self.load_race(),
            Job::Replay(replay) => self.watch(replay),
            Job::Online(heat) => self.load_online_race(&heat).or_else(|why| {
                self.lose_server(why);
                Ok(())
            }),
        };
        if let Err(why) = done {
            self.tell(why);
        }
        self.input.forget_taps();
        memory::give_back();
    }

    fn load_title(&mut self, page: Option<Page>) -> Result<(), String> {
        self.leave_scene();
        let chosen = self.library.track(&self.store.settings.race.track).1;
        let source = if chosen.source.path().is_some() {
            &self.library.tracks()[0].source
        } else {
            &chosen.source
        };
        let track = source.load().map_err(|it| it.summary())?;
        let star = Entrant::new(
            "",
            self.library.cars()[0].spec().clone()?,
            Driver::Rival(Difficulty::Expert),
        );
        let entrants =
            line_up::with_rivals(vec![star], TITLE_CARS - 1, Difficulty::Medium, Vec::new());
        let race = Race::new(Arc::new(track), RaceSetup::new(entrants, 3));
        let mut stage = Stage::new(race, self.quality(), self.options.layout.clone());
        stage.shows_hud = false;
        stage.hold_frame_rate();
        stage.run_to(TITLE_AGE);
        self.scene = Scene::Title(Box::new(stage));
        self.pages.clear();
        [Page::Title].into_iter().chain(page).for_each(|page| self.open(page));
        Ok(())
    }

    fn load_race(&mut self) -> Result<(), String> {
        let (settings, championship) = (&self.store.settings, self.store.championship());
        let mut choices = settings.race.clone();
        let mut source = self.library.track(&choices.track).1.source.clone();
        match self.mode {
            Mode::TimeTrial => {
                (choices.laps, choices.rivals, choices.fuel, choices.items) = (1, 0, false, false)
            }
            Mode::Championship => {
                source = championship.next_track().map_or(source, TrackSource::Shipped);
                choices.cars[0] = championship.car.clone().unwrap_or_default();
                (choices.rivals, choices.difficulty) =
                    (POINTS.len() as u32 - 1, championship.difficulty);
                (choices.laps, choices.fuel, choices.items) = (0, false, false);
            }
            _ => {}
        }
        let track = source.load().map_err(|it| it.summary())?;
        let player = |number: usize| {
            Ok(line_up::player(
                number,
                self.players(),
                self.library.car(&choices.cars[number]).1.spec().clone()?,
                settings,
            ))
        };
        let players = (0..self.players()).map(player).collect::<Result<Vec<_>, String>>()?;
        let entrants =
            line_up::with_rivals(players, choices.rivals as usize, choices.difficulty, Vec::new());
        let mut setup =
            RaceSetup::new(entrants, if choices.laps == 0 { track.laps } else { choices.laps });
        (setup.seed, setup.rules.fuel, setup.rules.items) =
            (fastrand::u64(..), choices.fuel, choices.items);

        self.leave_scene();
        let mut stage = Stage::new(
            Race::new(Arc::new(track), setup),
            self.quality(),
            self.options.layout.clone(),
        );
        stage.split(self.players());
        stage.seats.iter_mut().for_each(|seat| seat.camera.mode = self.store.settings.camera);
        self.begin(Racing::new(stage, self.mode, source.path()));
        if !std::mem::replace(&mut self.store.settings.has_seen_controls, true) {
            self.open(Page::Primer);
        }
        Ok(())
    }

    /// Goes to a race that is on its grid.
    pub(crate) fn begin(&mut self, mut racing: Racing) {
        self.dress(&mut racing.stage);
        if racing.mode == Mode::TimeTrial {
            let ghost = self.store.ghost(racing.race().track(), racing.race().cars()[0].spec());
            racing.stage.set_ghost(ghost);
        }
        racing.share_out(&self.input);
        (self.mode, self.assists) = (racing.mode, self.store.settings.assists);
        self.scene = Scene::Race(Box::new(racing));
        self.pages.clear();
    }

    /// A race that the replay is of waits behind it, as do the pages.
    pub(crate) fn watch(&mut self, replay: Arc<Replay>) -> Result<(), String> {
        let theatre = Theatre::new(replay, self.quality(), self.options.layout.clone());
        let mut theatre =
            theatre.map_err(|error| format!("The replay cannot be shown: {error}"))?;
        self.dress(&mut theatre.stage);
        self.theatre = Some(Box::new(theatre));
        Ok(())
    }

    fn dress(&self, stage: &mut Stage) {
        stage.take_settings(&self.store.settings);
        stage.play_through(self.options.speaker.as_ref());
        if !self.options.full_resolution {
            stage.hold_frame_rate();
        }
    }

    /// Keeps what a race has to keep, and frees its memory before the next is built.
    pub(super) fn leave_scene(&mut self) {
        if let Scene::Race(mut racing) = std::mem::replace(&mut self.scene, Scene::Empty) {
            racing.wrap_up(&mut self.store);
            let (frames, wall) = racing.report();
            let (outcome, connection) = (
                Outcome::of(racing.race(), wall),
                racing.stage.follower().map(|it| it.reception()),
            );
            self.last_race = Some(LastRace { outcome, frames, connection });
        }
        (self.showroom, self.entry) = (None, None);
    }
}
