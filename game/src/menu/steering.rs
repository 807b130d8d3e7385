//! Where a key, a button or the mouse goes: to the race, to a replay, or about the top page.

use chicane_engine::platform::{Event, Host, Key, MouseButton, PadButton};
use glam::Vec2;

use super::column::Part;
use super::dials::step;
use super::entry::{Ending, Entry};
use super::wording::{Deed, Does, Field, Page};
use super::{Game, Scene};
use crate::input::{Action, KEY_SLOTS, Nav, Source, Touch};
use crate::play::Mode;
use crate::sound::Clip;

impl Game {
    pub(super) fn hear_touch(&mut self, touch: Touch, host: &mut Host) {
        let nav = touch.nav();
        if let Some(entry) = &mut self.entry {
            if let Some(ending) = entry.hear(touch, &mut self.store.settings, &mut self.password) {
                self.end_entry(ending);
            }
        } else if self.is_next_song(touch) {
            self.jukebox.skip();
        } else if let Some(theatre) = &mut self.theatre {
            match nav {
                Some(Nav::Back) => self.leave_theatre(host),
                _ => theatre.hear(touch),
            }
        } else if !self.hear_in_race(touch, host) {
            // A key that is still held from the race must not run the cursor about.
            let is_fresh =
                !touch.is_repeat() || !matches!(self.page(), Some(Page::Paused | Page::Results));
            nav.filter(|_| is_fresh).into_iter().for_each(|nav| self.navigate(nav, host));
        }
    }

    /// Typing on the row of the address begins a new one, but W, A, S and D still steer the menu.
    pub(super) fn hear_typed(&mut self, character: char) {
        let chosen = self.pages.last().and_then(|top| self.rows().get(top.row).map(|it| it.does));
        let begins_an_address =
            character == '[' || character.is_alphanumeric() && !"wasdWASD".contains(character);
        if self.entry.is_none() && chosen == Some(Does::Type(Field::Address)) && begins_an_address {
            self.store.settings.online.address.clear();
            self.entry = Some(Entry::Text(Field::Address));
        }
        if let Some(entry) = &self.entry {
            entry.take_typed(character, &mut self.store.settings, &mut self.password);
        }
    }

    fn end_entry(&mut self, ending: Ending) {
        self.entry = None;
        self.chime(Clip::Choose);
        match ending {
            Ending::Plain => {}
            Ending::Took(source, loser) => {
                let (words, loser) = (&self.wording.words, self.wording.label_of(loser));
                let text = format!("{} {} “{loser}”", source.label(), words.taken_from);
                self.notices.clear();
                self.tell(text);
            }
            // It does not join at once, since both an address and a password may be wanted.
            Ending::Confirmed => self.go_to(Does::Deed(Deed::Connect)),
        }
    }

    pub(super) fn accelerates(&self, touch: Touch) -> bool {
        let action = self.racing().and_then(|it| it.action(touch, &self.store.settings));
        action.is_some_and(|it| it.1 == Action::Throttle)
    }

    fn leave_theatre(&mut self, host: &mut Host) {
        match self.scene {
            Scene::Empty => host.quit(),
            _ => self.theatre = None,
        }
    }

    /// Returns whether the race took it.
    fn hear_in_race(&mut self, touch: Touch, host: &mut Host) -> bool {
        let page = self.page();
        let Scene::Race(racing) = &mut self.scene else { return false };
        let is_key =
            |wanted| matches!(touch, Touch::Key { key, repeats: false, .. } if key == wanted);
        let is_q = matches!(touch, Touch::Key { character: Some('q'), repeats: false, .. })
            && touch.nav().is_none();
        // Esc always pauses, and so does Start if rebinding has left a pad no other way out.
        let has_way_out =
            self.store.settings.bindings.of(Action::Pause)[KEY_SLOTS..].iter().any(Option::is_some);
        let is_way_out =
            is_key(Key::Escape) || !has_way_out && touch.presses(Source::Button(PadButton::Start));
        let action = racing.action(touch, &self.store.settings);
        match (page, action.map(|it| it.1)) {
            _ if is_key(Key::F3) => racing.shows_times ^= true,
            (Some(Page::Paused), _) if is_q => self.act(Deed::Quit, host),
            (None | Some(Page::Results), _) if is_q && !racing.is_driven() => {
                self.act(Deed::Quit, host)
            }
            (None, action) if action == Some(Action::Pause) || is_way_out => {
                self.open(Page::Paused)
            }
            (Some(Page::Paused | Page::Primer), Some(Action::Pause)) => {
                self.act(Deed::Resume, host)
            }
            (None | Some(Page::Results), Some(Action::QuickRestart))
                if racing.mode == Mode::TimeTrial && (page.is_none() || touch.nav().is_none()) =>
            {
                self.act(Deed::Restart, host);
            }
            (None, Some(Action::NextCamera)) => {
                let camera = &mut racing.stage.seats[action.map_or(0, |it| it.0)].camera;
                camera.mode = camera.mode.next();
            }
            (None, _) if racing.own_cars().is_empty() => match touch.nav() {
                Some(Nav::Left | Nav::Up) => racing.stage.watch_next(-1),
                Some(Nav::Right | Nav::Down) => racing.stage.watch_next(1),
                _ => {}
            },
            _ => return page.is_none(),
        }
        true
    }

    pub(super) fn hear_mouse(&mut self, event: Event, host: &mut Host) {
        if let Event::MouseMoved(pixel) = event {
            // A window that opens, or gains the keyboard, is told of a pointer that is at rest.
            let before = std::mem::replace(&mut self.mouse, pixel);
            if before == pixel || before == Vec2::NEG_ONE {
                return;
            }
        }
        // A click on a row ends the typing, and counts as well.
        if event == Event::MouseDown(MouseButton::Left) && self.column.under(self.mouse).is_some() {
            self.entry.take_if(|it| matches!(it, Entry::Text(_)));
        }
        match (&mut self.theatre, event) {
            (Some(_), Event::MouseDown(MouseButton::Right)) => self.leave_theatre(host),
            (Some(theatre), _) => theatre.hear_mouse(event),
            (None, Event::MouseDown(_)) if self.entry.is_some() => self.entry = None,
            (None, Event::MouseDown(MouseButton::Right)) => self.navigate(Nav::Back, host),
            (None, Event::MouseMoved(_) | Event::MouseDown(MouseButton::Left))
                if self.entry.is_none() =>
            {
                let (Some(top), Some((row, part))) =
                    (self.pages.last_mut(), self.column.under(self.mouse))
                else {
                    return;
                };
                (top.row, top.cell) =
                    (row, if let Part::Cell(cell) = part { cell } else { top.cell });
                match (event, part) {
                    (Event::MouseMoved(_), _) => {}
                    (_, Part::Arrow(by)) => {
                        self.navigate(if by < 0 { Nav::Left } else { Nav::Right }, host)
                    }
                    _ if matches!(self.rows().get(row).map(|it| it.does), Some(Does::Turn(_))) => {
                        self.navigate(Nav::Right, host)
                    }
                    _ => self.navigate(Nav::Choose, host),
                }
            }
            _ => {}
        }
    }

    fn navigate(&mut self, nav: Nav, host: &mut Host) {
        let rows: Vec<_> = self.rows().iter().map(|row| row.does).collect();
        let Some(top) = self.pages.last_mut() else { return };
        let by = if matches!(nav, Nav::Up | Nav::Left) { -1 } else { 1 };
        match (nav, rows.get(top.row).copied()) {
            (Nav::Up | Nav::Down, _) => top.row = step(top.row, by, rows.len()),
            (Nav::Back, _) => self.act(Deed::Back, host),
            (Nav::Choose, Some(Does::Deed(deed))) => self.act(deed, host),
            (Nav::Choose, Some(Does::Open(page))) => self.open(page),
            (Nav::Choose, Some(Does::Pick(_))) => self.act(Deed::Continue, host),
            (Nav::Choose, Some(Does::Turn(_))) if top.page == Page::ChooseTrack => {
                self.act(Deed::Continue, host)
            }
            (Nav::Choose, Some(Does::Type(field))) => self.entry = Some(Entry::Text(field)),
            (Nav::Choose, Some(Does::Bind(action))) => {
                self.entry = Some(Entry::binding(action, top.cell))
            }
            (_, Some(Does::Bind(_))) => top.cell = step(top.cell, by, 2 * KEY_SLOTS),
            (_, Some(Does::Pick(list))) => self.pick(list, by),
            (_, Some(Does::Turn(dial))) => self.turn(dial, by),
            _ => return,
        }
        self.chime(match nav {
            Nav::Choose => Clip::Choose,
            Nav::Back => Clip::Back,
            _ => Clip::Move,
        });
    }
}
