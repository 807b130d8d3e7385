//! What a key, a button or the mouse does on the top page.

use chicane_content::tr;
use chicane_engine::platform::{Event, MouseButton};

use super::capture::{Capture, Ending};
use super::column::Part;
use super::layout::{Field, List, MenuAction, Page, RowKind};
use super::settings::step;
use super::{Command, Context, Menu, chat};
use crate::audio::Clip;
use crate::input::{Nav, Press};
use crate::store::{KEY_SLOTS, Settings};

impl Menu {
    pub(crate) fn handle_press(&mut self, press: Press, cx: &mut Context) -> Option<Command> {
        let Some(capture) = &mut self.capture else {
            // A key that is still held from the race must not move the cursor.
            let is_held = press.is_repeat() && matches!(self.page()?, Page::Paused | Page::Results);
            return self.navigate(press.nav().filter(|_| !is_held)?, cx);
        };
        let ending = capture.handle_press(press, &mut cx.store.settings, &mut self.unsaved)?;
        let is_chat = matches!(self.capture.take(), Some(Capture::Text(Field::Message)));
        cx.mixer.inspect(|mixer| mixer.play(Clip::Choose));
        match ending {
            Ending::Plain => {}
            Ending::WheelSetUp => return Some(Command::Notify(tr!("wheel-done"))),
            Ending::Took(source, loser) => {
                let (words, action) = (&self.layout.words, self.layout.label_of(loser));
                let text =
                    tr!(words, "menu-binding-taken", control = source.label(), action = action);
                return Some(Command::Notify(text));
            }
            Ending::Confirmed if is_chat => {
                return Some(Command::Say(std::mem::take(&mut self.unsaved.message)));
            }
            // It does not join at once, since both an address and a password may be wanted.
            Ending::Confirmed => self.go_to(RowKind::Action(MenuAction::Connect), cx),
        }
        None
    }

    /// Typing on the row of the address begins a new one, but W, A, S and D still steer the menu.
    pub(crate) fn handle_typed(&mut self, character: char, cx: &mut Context) {
        let is_on_address = self.chosen(cx) == Some(RowKind::Type(Field::Address));
        let begins_an_address =
            character == '[' || character.is_alphanumeric() && !"wasdWASD".contains(character);
        if self.capture.is_none() && is_on_address && begins_an_address {
            cx.store.settings.online.address.clear();
            self.capture = Some(Capture::Text(Field::Address));
        }
        if let Some(capture) = &self.capture {
            capture.handle_typed(character, &mut cx.store.settings, &mut self.unsaved);
        }
    }

    pub(crate) fn handle_mouse(&mut self, event: Event, cx: &mut Context) -> Option<Command> {
        let is_click = event == Event::MouseDown(MouseButton::Left);
        // A window that opens, or gains the keyboard, is told of a pointer that is at rest.
        if let Event::MouseMoved(pixel) = event {
            self.mouse.replace(pixel).filter(|&before| before != pixel)?;
        }
        let under = self.mouse.and_then(|pixel| self.column.under(pixel));
        // A click on a row ends the typing, and counts as well.
        if is_click && under.is_some() {
            self.capture.take_if(|capture| matches!(capture, Capture::Text(_)));
        }
        match event {
            Event::MouseDown(_) if self.capture.take().is_some() => return None,
            Event::MouseDown(MouseButton::Right) => return self.navigate(Nav::Back, cx),
            Event::MouseMoved(_) | Event::MouseDown(MouseButton::Left)
                if self.capture.is_none() => {}
            _ => return None,
        }
        let (top, (row, part)) = (self.pages.last_mut()?, under?);
        (top.row, top.cell) = (row, if let Part::Cell(cell) = part { cell } else { top.cell });
        let nav = match (part, self.chosen(cx)) {
            _ if !is_click => return None,
            (Part::Picture(by), Some(RowKind::Pick(list))) if by != 0 => {
                cx.mixer.inspect(|mixer| mixer.play(Clip::Move));
                return self.pick(list, by, cx);
            }
            (Part::Arrow(..0), _) => Nav::Left,
            (Part::Arrow(_), _) | (_, Some(RowKind::Setting(_))) => Nav::Right,
            _ => Nav::Choose,
        };
        self.navigate(nav, cx)
    }

    fn chosen(&self, cx: &Context) -> Option<RowKind> {
        Some(self.rows(cx).get(self.cursor()?.row)?.does)
    }

    fn navigate(&mut self, nav: Nav, cx: &mut Context) -> Option<Command> {
        let (count, chosen) = (self.rows(cx).len(), self.chosen(cx));
        let (top, mut command) = (self.pages.last_mut()?, None);
        let by = if matches!(nav, Nav::Up | Nav::Left) { -1 } else { 1 };
        match (nav, chosen) {
            // A last tap of the throttle must not put the cursor on Quit.
            (Nav::Up, _) if (top.page, top.row) == (Page::Results, 0) => return None,
            (Nav::Up | Nav::Down, _) => top.row = step(top.row, by, count),
            (Nav::Back, _) => command = self.act(MenuAction::Back, cx),
            (Nav::Choose, Some(RowKind::Action(action))) => command = self.act(action, cx),
            (Nav::Choose, Some(RowKind::Open(page))) => {
                self.open(page, cx);
                let broken =
                    (page == Page::Career).then(|| cx.library.broken_cups().first()).flatten();
                command =
                    broken.map(|it| Command::Notify(tr!("career-broken-cup", why = it.summary())));
            }
            (Nav::Choose, Some(RowKind::Pick(List::Phrase))) => {
                command = Some(Command::Say(chat::phrase(self.phrase)))
            }
            (Nav::Choose, Some(RowKind::Pick(List::Nearby))) => {
                cx.store.settings.online.address = self.nearby_game()?.address.to_string();
                command = Some(Command::Join);
            }
            (Nav::Choose, Some(RowKind::Pick(list)))
                if !matches!(list, List::Scheme | List::Vote | List::Member) =>
            {
                command = self.act(MenuAction::Continue, cx)
            }
            (Nav::Choose, Some(RowKind::Setting(_))) if top.page == Page::ChooseTrack => {
                command = self.act(MenuAction::Continue, cx)
            }
            (Nav::Choose, Some(RowKind::Type(field))) => {
                // The name that stands in for none is not the start of one.
                if field == Field::Name && cx.store.settings.name == Settings::default().name {
                    cx.store.settings.name.clear();
                }
                self.capture = Some(Capture::Text(field));
            }
            (Nav::Choose, Some(RowKind::Bind(action))) => {
                self.capture = Some(Capture::binding(action, top.cell))
            }
            (_, Some(RowKind::Bind(_))) => top.cell = step(top.cell, by, 2 * KEY_SLOTS),
            (_, Some(RowKind::Pick(list))) => command = self.pick(list, by, cx),
            (_, Some(RowKind::Setting(setting))) => {
                let most_players = cx.input.most_players() as u32;
                setting.change(&mut cx.store.settings, by, most_players, &self.layout.words);
                command = Some(Command::Apply(setting));
            }
            _ => return None,
        }
        cx.mixer.inspect(|mixer| {
            mixer.play(match nav {
                Nav::Choose => Clip::Choose,
                Nav::Back => Clip::Back,
                _ => Clip::Move,
            })
        });
        command
    }
}
