//! All that happens by itself as time passes, once a frame.

use std::time::Duration;

use chicane_content::tr;
use chicane_content::words::prose;
use chicane_engine::platform::Host;

use super::Game;
use super::loading::Job;
use crate::audio::song_sources;
use crate::menu::{LapUse, MenuAction, Page, RowKind};
use crate::play::{Mode, OnlineCommand, RESULT_TIME};

impl Game {
    pub(super) fn update(&mut self, elapsed: Duration, host: &mut Host) {
        let notice = self.notices.shown().map(str::to_owned);
        self.update_online(elapsed, host);
        self.update_boards();
        self.paused.is_stale |= self.menu.update(elapsed);
        // A line of advice waits for the page of controls to go.
        self.notices.update(if self.menu.page() == Some(Page::Primer) {
            Duration::ZERO
        } else {
            elapsed
        });
        self.store.warning().into_iter().for_each(|warning| self.notify(warning));
        self.paused.is_stale |= self.notices.shown() != notice.as_deref();
        self.update_race(elapsed, host);
        self.update_window(host);
        self.update_music(elapsed);
        self.update_dashboard();
    }

    fn update_boards(&mut self) {
        if !self.menu.is_capturing() {
            self.boards.update(&self.store).into_iter().for_each(|notice| self.notify(notice));
        }
        // A player who has gone on to something else no longer wants it.
        let is_wanted = matches!(self.menu.page(), Some(Page::Boards | Page::TodaysBoard));
        match self.boards.take_replay().filter(|_| is_wanted) {
            Some(Ok(replay)) => {
                self.notices = Default::default();
                self.request(match self.lap_use {
                    LapUse::Watch => Job::Replay(replay.into()),
                    LapUse::Chase => Job::Chase(replay.into()),
                });
            }
            Some(Err(why)) => self.notices.replace(why.to_string()),
            None => {}
        }
    }

    fn update_dashboard(&mut self) {
        let address = self.options.dashboard.as_ref().unwrap_or(&self.store.settings.dashboard);
        if !self.menu.is_capturing()
            && let Err(why) = self.dashboard.connect(address)
        {
            log::warn!("{why}");
            self.notify(why);
            self.paused.is_stale = true;
        }
        let watched = self.viewer.as_ref().map(|viewer| &viewer.session);
        if let Some(session) = watched.or(self.scene.race().map(|screen| &screen.session)) {
            self.dashboard.send(session.race(), session.view.panes[0].car);
        }
    }

    fn update_online(&mut self, elapsed: Duration, host: &mut Host) {
        self.online.take_if(|_| self.scene.race().is_none() && !self.menu.is_open(Page::Lobby));
        let Some(online) = &mut self.online else { return };
        if let Err(why) = online.send_choices(&self.store.settings, &self.library) {
            self.notices.push(why);
        }
        let is_in_lobby = self.menu.page() == Some(Page::Lobby);
        match online.update(elapsed, &mut self.store.settings, self.scene.race(), is_in_lobby) {
            Some(OnlineCommand::Load(heat)) => self.request(Job::Online(heat)),
            Some(OnlineCommand::BackToLobby) => self.request(Job::Title(Some(Page::Lobby))),
            Some(OnlineCommand::Leave(why)) => {
                online.autopilot.inspect(|_| host.quit());
                self.lose_server(why);
            }
            Some(OnlineCommand::Quit) => host.quit(),
            None => {}
        }
    }

    /// Back to the menus, with the reason.
    pub(super) fn lose_server(&mut self, why: String) {
        let Some(online) = self.online.take() else { return };
        log::info!("{why}");
        self.notices.replace(why.clone());
        self.report.lost_server = Some(why);
        if self.scene.race().is_some() {
            return self.request(Job::Title(Some(Page::Online)));
        }
        self.menu.close(Page::Lobby);
        if self.menu.page() == Some(Page::Title) {
            self.open(if online.is_host() { Page::Host } else { Page::Join });
        }
        // The page may have gained its row of recent servers meanwhile.
        if online.state.offer.is_some() {
            self.menu.go_to(RowKind::Action(MenuAction::Connect), &context!(self));
        }
    }

    fn update_race(&mut self, elapsed: Duration, host: &mut Host) {
        let (page, is_paused) = (self.menu.page(), self.is_paused());
        let Some(screen) = self.scene.race_mut() else { return };
        if screen.reload_saved(&self.store.settings) {
            self.paused.backdrop = None;
        }
        screen.ignores_input = page.is_some();
        screen.follow(&mut self.store);
        if screen.mode == Mode::Online {
            screen.session.view.shows_hud = page.is_none();
        }
        if is_paused || self.viewer.is_some() || screen.has_ended() {
            screen.session.mute();
        }
        let clock = screen.race().clock();
        if clock > 0.0 || is_paused {
            self.since_green += elapsed;
        }
        let has_lingered = !screen.is_driven()
            && screen.mode != Mode::Online
            && page == Some(Page::Results)
            && self.menu.shown_for() > RESULT_TIME;
        let is_late =
            |limit| clock >= limit || is_paused && self.since_green.as_secs_f64() >= limit;
        if self.options.seconds.map_or(has_lingered, is_late) {
            host.quit();
        }
        if page.is_none() && screen.is_over() {
            if screen.race().rules().qualifying && screen.mode != Mode::Online {
                screen.session.simulation.let_rivals_finish();
                if !screen.is_driven() || !self.menu.results_lead_to_race() {
                    return screen.start_race(&mut self.store);
                }
            }
            self.show_results();
        }
    }

    /// Scores the race, and says what its stars have opened.
    pub(super) fn show_results(&mut self) {
        let Some(screen) = self.scene.race_mut() else { return };
        let before = self.store.career().clone();
        screen.score(&mut self.store);
        screen.session.view.shows_hud = false;
        if screen.mode == Mode::Career {
            let (cups, after) = (self.library.cups(), self.store.career());
            let won = cups.iter().filter(|cup| after.has_won(cup) && !before.has_won(cup));
            won.for_each(|cup| self.notices.push(tr!("career-cup-won", cup = prose(&cup.name))));
            let opened =
                cups.iter().filter(|cup| after.is_open(cup, cups) && !before.is_open(cup, cups));
            opened.for_each(|cup| {
                self.notices.push(tr!("career-cup-opened", cup = prose(&cup.name)))
            });
            let had = before.rewards(cups);
            let new = after
                .rewards(cups)
                .into_iter()
                .filter(|it| !had.iter().any(|old| std::ptr::eq(*old, *it)));
            new.for_each(|reward| {
                self.notices.push(tr!("career-livery-opened", livery = prose(&reward.name)))
            });
        }
        self.open(Page::Results);
    }

    /// Has the window follow the settings, and the settings follow F11.
    fn update_window(&mut self, host: &mut Host) {
        let is_racing = self.scene.race().is_some() && self.menu.page().is_none();
        host.set_playing(is_racing || self.viewer.is_some());
        let settings = &mut self.store.settings;
        if host.is_fullscreen() != self.was_fullscreen {
            settings.full_screen = host.is_fullscreen();
        }
        host.set_fullscreen(settings.full_screen);
        host.set_frame_cap(settings.frame_cap);
        (self.was_fullscreen, self.report.presenter) = (settings.full_screen, host.presenter());
        if !self.menu.is_capturing() {
            self.store.save_settings();
        }
    }

    /// With no song to play, the menus have their own tune.
    pub(super) fn update_music(&mut self, elapsed: Duration) {
        let Some(mixer) = &self.options.mixer else { return };
        let track = self.scene.race().map(|screen| &**screen.race().track());
        let was_shown = self.music.announcement().cloned();
        let sources = song_sources(self.options.music.as_deref(), &self.store.settings, track);
        self.music.play(sources, mixer, elapsed);
        self.paused.is_stale |= self.music.announcement() != was_shown.as_ref();
        let is_in_menus = track.is_none() || self.menu.page() == Some(Page::SoundSettings);
        mixer.set_tune(is_in_menus && self.viewer.is_none() && !self.music.has_songs());
    }
}
