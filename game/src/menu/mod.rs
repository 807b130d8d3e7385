//! The pages of menus that lie over the scene.

mod board;
mod calendar;
mod capture;
mod card;
mod career;
mod chat;
mod column;
mod drawing;
mod gallery;
mod lap_page;
mod layout;
mod lobby;
mod medal_table;
mod navigation;
mod nearby;
mod panels;
mod podium;
mod replay_list;
mod results;
mod rows;
mod settings;
mod track_card;
pub(crate) mod upright;
mod wheel_setup;

use std::sync::Arc;
use std::time::Duration;

use capture::{Capture, Unsaved};
pub(crate) use chat::draw_over_race as draw_chat_over_race;
use chicane_content::track_library::TrackSource;
use chicane_net::Nearby;
use chicane_net::boards::BoardLap;
use chicane_race::Replay;
use chicane_view::Showroom;
use column::Column;
use gallery::Gallery;
use glam::Vec2;
use lap_page::LapPage;
pub(crate) use layout::{MenuAction, MenuLayout, Page, RowKind};
#[cfg(test)]
pub(crate) use lobby::rules_in_words;
use podium::Podium;
use replay_list::ReplayList;
pub(crate) use settings::Setting;

use crate::audio::Mixer;
use crate::input::Input;
use crate::play::{Cover, Mode, OnlineSession, RaceScreen};
use crate::store::{Boards, KEY_SLOTS, Library, Store};

/// How long the controls are shown before a first race.
const PRIMER_TIME: Duration = Duration::from_secs(8);

/// What the menus read, and the settings that they change.
pub(crate) struct Context<'a> {
    pub(crate) store: &'a mut Store,
    pub(crate) library: &'a Library,
    pub(crate) input: &'a Input,
    pub(crate) mixer: Option<&'a Mixer>,
    pub(crate) race: Option<&'a RaceScreen>,
    pub(crate) online: Option<&'a OnlineSession>,
    pub(crate) boards: &'a Boards,
}

/// What a leaderboard's lap is fetched for.
#[derive(Clone, Copy)]
pub(crate) enum LapUse {
    Watch,
    Chase,
}

/// What a choice in the menus asks of the app.
pub(crate) enum Command {
    /// The race that has been chosen, in the menu's mode.
    Race,
    /// With a page to open over it.
    Title(Option<Page>),
    Watch(Arc<Replay>),
    /// A time trial against it.
    Chase(Arc<Replay>),
    /// Puts a link to its quickest lap on the clipboard.
    CopyChallenge(Arc<Replay>),
    Photo,
    /// Of a time trial, which has no finish.
    EndSession,
    /// With none, a new track.
    Edit(Option<TrackSource>),
    Resume,
    /// The race that follows qualifying.
    StartRace,
    Restart,
    Quit,
    Host,
    Join,
    LeaveLobby,
    ToggleReady,
    /// Adds the server's track to the player's own.
    KeepTrack,
    /// One of the server's, by name.
    PickCar(String),
    /// A line of chat.
    Say(String),
    /// For the next track, by its place in the ballot.
    Vote(Option<u8>),
    /// The member of this name.
    Remove(String),
    FetchLap(Box<BoardLap>, LapUse),
    /// The store has the new value.
    Apply(Setting),
    Notify(String),
}

#[derive(Default)]
pub(crate) struct Menu {
    pub(crate) layout: MenuLayout,
    /// Of the race that is being chosen or driven.
    pub(crate) mode: Mode,
    /// Whether the menus' own choices led to the race.
    pub(crate) is_from_menus: bool,
    pub(crate) unsaved: Unsaved,
    /// The quick phrase, the row of the leaderboard and the nearby game that are chosen.
    phrase: usize,
    lap: usize,
    game: usize,
    /// The name of the member who is chosen.
    member: String,
    /// It listens only while the page for joining is open.
    nearby: Option<Nearby>,
    /// Topmost last.
    pages: Vec<Cursor>,
    /// The page that was on top in the last frame, and for how long it had been.
    shown: Option<Page>,
    shown_for: Duration,
    capture: Option<Capture>,
    replays: ReplayList,
    /// None until the window has said where it is.
    mouse: Option<Vec2>,
    column: Column,
    /// The cup and its event that are chosen, by their places in the library.
    pub(crate) event: (usize, usize),
    /// So many months before this one is on the calendar.
    months_back: i32,
    podium: Podium,
    laps: Option<LapPage>,
    /// The size of the picture that the gallery's are for.
    drawn_for: Vec2,
    showroom: Option<Box<Showroom>>,
    gallery: Gallery,
}

/// An open page, and the place on it that is chosen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Cursor {
    page: Page,
    pub(crate) row: usize,
    /// Of a row of bindings.
    cell: usize,
}

impl Menu {
    /// With no page open.
    pub(crate) fn new(layout: MenuLayout) -> Self {
        Self { layout, ..Self::default() }
    }

    pub(crate) fn cursor(&self) -> Option<Cursor> {
        self.pages.last().copied()
    }

    /// The one on top.
    pub(crate) fn page(&self) -> Option<Page> {
        self.cursor().map(|top| top.page)
    }

    pub(crate) fn is_open(&self, page: Page) -> bool {
        self.pages.iter().any(|open| open.page == page)
    }

    pub(crate) fn cover(&self) -> Cover {
        match self.page() {
            None => Cover::None,
            Some(Page::Primer) => Cover::Primer,
            Some(Page::Paused) => Cover::Paused,
            Some(Page::Results) => Cover::Results,
            Some(_) => Cover::Other,
        }
    }

    pub(crate) fn shown_for(&self) -> Duration {
        self.shown_for
    }

    /// Whether all input goes to a binding or a text.
    pub(crate) fn is_capturing(&self) -> bool {
        self.capture.is_some()
    }

    pub(crate) fn open(&mut self, page: Page, cx: &Context) {
        if page == Page::Replays {
            self.replays = ReplayList::new(cx.store.replays());
        }
        if page == Page::Career {
            self.event = cx.store.career().next(cx.library.cups());
        }
        if page == Page::Join {
            self.nearby = Nearby::listen()
                .inspect_err(|why| log::info!("Cannot listen for games: {why}"))
                .ok();
        }
        (self.months_back, self.lap) = (0, 0);
        self.pages.push(Cursor {
            page,
            row: 0,
            cell: if cx.input.is_on_pad() { KEY_SLOTS } else { 0 },
        });
    }

    /// Closes that page, and those over it.
    pub(crate) fn close(&mut self, page: Page) {
        self.pages.truncate(self.pages.iter().take_while(|open| open.page != page).count());
    }

    pub(crate) fn close_all(&mut self) {
        self.pages.clear();
    }

    /// Call this when the library has been read again.
    pub(crate) fn forget_map(&mut self) {
        self.gallery.clear();
    }

    /// Call this before a scene is built: it frees the showroom's memory.
    pub(crate) fn leave_scene(&mut self) {
        (self.showroom, self.capture) = (None, None);
    }

    /// Returns whether a wait for a binding has run out.
    pub(crate) fn update(&mut self, elapsed: Duration) -> bool {
        let page = self.page();
        if !self.is_open(Page::Join) {
            self.nearby = None;
        }
        self.nearby.iter_mut().for_each(Nearby::update);
        let is_same = std::mem::replace(&mut self.shown, page) == page;
        if !is_same {
            self.gallery.clear();
            self.podium = Podium::default();
        }
        self.shown_for = if is_same { self.shown_for + elapsed } else { Duration::ZERO };
        if page == Some(Page::Primer) && self.shown_for > PRIMER_TIME {
            self.close_all();
        }
        self.capture.take_if(|capture| capture.wait(elapsed)).is_some()
    }
}
