//! Making a link to a lap, and following a link that is opened or pasted.

use std::sync::Arc;

use chicane_content::link::{Link, NO_SITE};
use chicane_content::track_library::TrackSource;
use chicane_content::{challenge, daily, tr};
use chicane_net::boards::BoardClient;
use chicane_race::Replay;
use chicane_system::console;
use chicane_view::LapTime;

use super::Game;
use super::loading::Job;
use crate::menu::Page;
use crate::play::{Entry, Mode, OnlineSession, ghost_race, rivals_race};

/// In a race that a link asks to watch.
const WATCHED_CARS: usize = 8;

/// The desktop's clipboard, or a web page's.
pub(crate) trait Clipboard {
    fn copy(&mut self, text: &str) -> Result<(), String>;

    /// A page has none, and [pastes](Game::paste) by itself.
    fn text(&mut self) -> Option<String>;
}

impl Game {
    pub(super) fn copy_challenge(&mut self, replay: &Replay) {
        let server = BoardClient::new(&self.store.settings.online.boards).ok();
        let site = self.options.site.clone().or(server.map(|it| format!("{}/", it.site())));
        let site = site.as_deref().unwrap_or(NO_SITE);
        let said = challenge::of(replay).and_then(|text| {
            let link = Link::Challenge(text).at(site);
            let clipboard = self.options.clipboard.as_mut().ok_or_else(String::new);
            clipboard.and_then(|it| it.copy(&link)).map(|()| tr!("link-copied")).map_err(|why| {
                console::note(format_args!(
                    "there is no clipboard ({why}), so here is the link: {link}"
                ));
                tr!("link-not-copied")
            })
        });
        self.notices.replace(said.unwrap_or_else(|why| why));
    }

    pub(super) fn paste_from_clipboard(&mut self) {
        let text = self.options.clipboard.as_mut().and_then(|clipboard| clipboard.text());
        text.inspect(|text| self.paste(text));
    }

    /// Types it, if something is being typed. In any other menu it is taken for a link.
    pub(crate) fn paste(&mut self, text: &str) {
        if self.menu.is_capturing() {
            let typed = text.trim().chars().filter(|it| !it.is_control()).take(1000);
            typed.for_each(|character| self.menu.handle_typed(character, &mut context!(self)));
        } else if self.menu.page().is_some() && self.editor.is_none() {
            self.open_link(text);
        }
        self.paused.is_stale = true;
    }

    /// Returns whether it is a link at all.
    pub(crate) fn open_link(&mut self, text: &str) -> bool {
        let link = Link::parse(text).and_then(|link| self.refuse_if_busy().map(|()| link));
        link.map(|link| self.request(Job::Link(link)))
            .map_err(|why| self.notices.replace(why))
            .is_ok()
    }

    /// Other people, or unsaved work, depend on what is showing.
    pub(super) fn refuse_if_busy(&self) -> Result<(), String> {
        if self.online.is_some() || self.editor.is_some() { Err(tr!("link-busy")) } else { Ok(()) }
    }

    pub(super) fn follow(&mut self, link: Link) -> Result<(), String> {
        let find = |name: &str| {
            TrackSource::find(Some(name)).map_err(|_| tr!("link-lacking", name = name))
        };
        match link {
            Link::Challenge(text) => {
                self.chase(Arc::new(challenge::prove(&text)?), Some(tr!("link-proved")))?
            }
            Link::Join(address) => {
                self.load_title(Some(Page::Online))?;
                self.store.settings.online.address.clone_from(&address);
                self.enter_lobby(OnlineSession::join(&address, "", &self.store.settings));
            }
            Link::Race(name) => match find(&name)? {
                TrackSource::Daily(day) if day != daily::today() => {
                    return Err(tr!("link-lacking", name = name));
                }
                TrackSource::Daily(_) => {
                    self.menu.mode = Mode::Today;
                    self.load_race()?;
                }
                source => {
                    (self.menu.mode, self.store.settings.race.track) =
                        (Mode::QuickRace, source.name());
                    self.load_race()?;
                }
            },
            Link::Watch(name) => {
                let race = rivals_race(&find(&name)?, WATCHED_CARS, &self.library)?;
                self.enter(
                    Entry { race, stakes: Default::default(), source: None },
                    Mode::QuickRace,
                    1,
                );
            }
        }
        (self.viewer, self.photo) = (None, None);
        Ok(())
    }

    /// A time trial against somebody's lap, which says whose it is, and any `verdict` on it.
    pub(super) fn chase(
        &mut self,
        replay: Arc<Replay>,
        verdict: Option<String>,
    ) -> Result<(), String> {
        let own = replay.own_car();
        let (driver, best) = (replay.driver(own), replay.fair_laps(own).map(|lap| lap.1).min());
        self.enter(ghost_race(replay, &self.store.settings)?, Mode::TimeTrial, 1);
        (self.viewer, self.photo) = (None, None);
        let goal =
            best.map(|time| tr!("link-to-beat", driver = driver, time = LapTime(time).to_string()));
        self.notices.replace(Vec::from_iter(goal.into_iter().chain(verdict)).join("   ·   "));
        Ok(())
    }
}
