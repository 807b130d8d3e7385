//! Putting the scene and the top page on the screen.

use std::time::Duration;

use chicane_engine::Frame;
use chicane_engine::overlay::{Area, Canvas, Rgba};
use chicane_engine::platform::{Drawn, Host};
use chicane_tracks::Report;
use glam::{Vec2, vec2};

use super::column::Shown;
use super::entry::Entry;
use super::wording::{Deed, Does, Field, List, Page, Row};
use super::{Game, Scene, lobby, panels, results};
use crate::camera::Onlooker;
use crate::hud::{self, Palette, Pen};
use crate::input::{Devices, KEY_SLOTS};
use crate::play::Stage;
use crate::store::Settings;
use crate::view::{Livery, Showroom};

/// The picture that the menus' lengths are pixels of. A narrower one shrinks them too.
const DESIGNED_FOR: Vec2 = vec2(1200.0, 720.0);
const NIGHT: Rgba = Rgba::rgb(0x080c18);
/// The title cuts between its cameras after so many seconds.
const SHOT_LENGTH: f64 = 9.0;

fn pen_on<'a, 'c>(canvas: &'a mut Canvas<'c>, palette: Palette) -> Pen<'a, 'c> {
    let (origin, unit) =
        ((canvas.size() / 2.0).round(), (canvas.size() / DESIGNED_FOR).min_element());
    Pen { canvas, palette, origin, unit }
}

pub(super) fn dim(canvas: &mut Canvas, share: f32) {
    canvas.fill(Area::new(Vec2::ZERO, canvas.size()), NIGHT.faded(share));
}

fn draw_title_race(stage: &mut Stage, frame: &mut Frame, elapsed: Duration) {
    if stage.race().is_over() {
        stage.restart();
    }
    stage.advance(elapsed, |_| Default::default());
    let is_trackside = (stage.race().clock() / SHOT_LENGTH) as u32 % 2 == 1;
    stage.seats[0].onlooker = is_trackside.then_some(Onlooker::Trackside);
    stage.draw(frame);
}

impl Game {
    pub(super) fn is_on_pad(&self) -> bool {
        matches!(self.input.in_use(Devices::All), Devices::Pad(_))
    }

    pub(super) fn draw_loading(&mut self, frame: &mut Frame) {
        let mut canvas = self.overlay.get_mut().on(frame);
        dim(&mut canvas, 0.8);
        let pen = &mut pen_on(&mut canvas, self.palette);
        pen.text(&self.wording.words.loading, Vec2::ZERO, pen.figures(56.0).centred());
    }

    pub(super) fn draw_all(
        &mut self,
        frame: &mut Frame,
        elapsed: Duration,
        host: &mut Host,
    ) -> Drawn<'_> {
        if self.is_paused() {
            return self.draw_paused(frame);
        }
        self.backdrop = None;
        let (words, on_pad, page, quality) =
            (&self.wording.words, self.is_on_pad(), self.page(), self.quality());
        if let Some(theatre) = &mut self.theatre {
            theatre.play(
                frame,
                elapsed,
                &mut self.input,
                if on_pad { &words.pad_replay } else { &words.keys_replay },
            );
        } else if page == Some(Page::ChooseCar) {
            let car_of = |player: usize| {
                self.library.car(&self.store.settings.race.cars[player]).1.spec().as_deref().ok()
            };
            let livery = car_of(0).map(|first| Livery::new(self.chooser(), first.body.paint.0));
            let car = car_of(self.chooser()).zip(livery);
            self.showroom.get_or_insert_with(|| Box::new(Showroom::new(quality))).draw(
                car,
                elapsed.as_secs_f32(),
                frame,
            );
        } else {
            match &mut self.scene {
                Scene::Empty => frame.pixels_mut().fill(0),
                Scene::Title(stage) => draw_title_race(stage, frame, elapsed),
                Scene::Race(racing) => {
                    racing.play(frame, elapsed, (&mut self.input, &self.store.settings), host)
                }
            }
        }
        if self.theatre.is_none() && !matches!(page, None | Some(Page::Title | Page::ChooseCar)) {
            dim(&mut self.overlay.get_mut().on(frame), 0.42);
        }
        self.draw_menu(frame);
        Drawn::Everything
    }

    pub(super) fn label<'a>(&'a self, row: &'a Row) -> &'a str {
        let leads_to_a_player = row.does == Does::Deed(Deed::Continue)
            && self.page() == Some(Page::ChooseCar)
            && self.has_another_chooser();
        if leads_to_a_player { &self.wording.words.next_player } else { &row.label }
    }

    /// A dial is read by turning it no steps, which takes `spare` settings to turn.
    fn shown(&self, does: Does, spare: &mut Option<Settings>) -> Shown {
        let (settings, library) = (&self.store.settings, &self.library);
        match does {
            Does::Turn(dial) => Shown::Value(dial.turn(
                spare.get_or_insert_with(|| settings.clone()),
                0,
                self.input.most_players() as u32,
                &self.wording.words,
            )),
            Does::Pick(List::Track) => {
                let entry = library.track(&settings.race.track).1;
                Shown::Value(entry.loaded().as_ref().map_or(&entry.name, |it| &it.0.name).clone())
            }
            Does::Pick(List::Car) if let Some(online) = &self.online => {
                let car = online.view.offer.as_ref().map(|offer| &offer.cars[online.car()]);
                Shown::Value(car.map_or("…", |it| &it.title).to_owned())
            }
            Does::Pick(List::Server) => {
                let recent = &settings.online.recent;
                let place = recent.iter().position(|it| *it == settings.online.address);
                Shown::Value(
                    place.map_or("–".to_owned(), |it| format!("{} / {}", it + 1, recent.len())),
                )
            }
            Does::Deed(Deed::Ready)
                if self.online.as_ref().is_some_and(|it| it.client.is_ready()) =>
            {
                Shown::Text("✓".to_owned())
            }
            Does::Pick(List::Car) => {
                let entry = library.car(&settings.race.cars[self.chooser()]).1;
                Shown::Value(entry.spec().as_ref().map_or(&entry.name, |it| &it.name).clone())
            }
            Does::Pick(List::Replay) => {
                let count = library.replay_files.len();
                Shown::Value(format!("{} / {count}", (library.replay_index() + 1).min(count)))
            }
            Does::Type(field) => Shown::Text(self.typed(field)),
            Does::Bind(action) => {
                let mut cells = settings
                    .bindings
                    .of(action)
                    .map(|it| it.map_or("–".into(), |it| it.label()).into_owned());
                if let Some(Entry::Binding { action: own, slot, .. }) = self.entry
                    && own == action
                {
                    cells[slot] = "?".to_owned();
                }
                Shown::Cells(cells)
            }
            Does::Open(_) if self.page() != Some(Page::Title) => Shown::Text("›".to_owned()),
            _ => Shown::Nothing,
        }
    }

    fn typed(&self, field: Field) -> String {
        /// So many characters of what is being typed are shown, from its end.
        const IN_VIEW: usize = 26;
        let (settings, is_open) =
            (&self.store.settings, matches!(self.entry, Some(Entry::Text(open)) if open == field));
        let text = match field {
            Field::Name if is_open => settings.name.clone(),
            Field::Name => settings.player_name(),
            Field::Address => settings.online.address.clone(),
            Field::Port => settings.online.port.clone(),
            // It is shown as it is typed, since a pad could not spell it otherwise.
            Field::Password if is_open && self.is_on_pad() => self.password.clone(),
            Field::Password => "•".repeat(self.password.chars().count()),
        };
        match text.chars().count() {
            length if is_open => {
                text.chars().skip(length.saturating_sub(IN_VIEW)).chain(['_']).collect()
            }
            0 => self.wording.words.none.clone(),
            _ => text,
        }
    }

    fn prompt(&self) -> &str {
        let words = &self.wording.words;
        match (&self.entry, self.is_on_pad()) {
            (Some(Entry::Binding { slot: ..KEY_SLOTS, .. }), _) => &words.press_key,
            (Some(Entry::Binding { .. }), _) => &words.press_pad,
            (Some(Entry::Text(_)), false) => &words.keys_name,
            (Some(Entry::Text(_)), true) => &words.pad_name,
            (None, false) => &words.keys_prompt,
            (None, true) => &words.pad_prompt,
        }
    }

    pub(super) fn draw_menu(&mut self, frame: &mut Frame) {
        if std::mem::replace(&mut self.drawn_for, frame.rect()) != frame.rect() {
            self.map = None;
        }
        let (mut overlay, mut column, mut map) =
            (self.overlay.borrow_mut(), std::mem::take(&mut self.column), self.map.take());
        let mut canvas = overlay.on(frame);
        let pen = &mut pen_on(&mut canvas, self.palette);
        let is_aside = self.is_menu_aside && self.is_paused();
        let top = self.pages.last().filter(|_| self.theatre.is_none() && !is_aside);
        if let Some(top) = top {
            let (rows, spare) = (self.rows(), &mut None);
            let shown: Vec<_> =
                rows.iter().map(|row| (self.label(row), self.shown(row.does, spare))).collect();
            let below = column.draw(pen, self.wording.page(top.page), &shown, (top.row, top.cell));
            self.draw_panel(pen, top.page, below, &mut map);
            if let Some(help) = rows.get(top.row).map(|row| &row.help).filter(|it| !it.is_empty()) {
                hud::notice(pen, help, 292.0);
            }
            hud::notice(pen, self.prompt(), 330.0);
        }
        if is_aside {
            hud::notice(pen, &self.wording.words.editing, 330.0);
        }
        if let Some(report) = self.broken_save().filter(|_| self.page() == Some(Page::Paused)) {
            hud::draw_report(pen.canvas, report, if is_aside { hud::REPORT_TOP } else { 0.6 });
        }
        self.draw_song(pen, top.is_some() || self.theatre.is_some());
        if let Some(trouble) = self.trouble() {
            hud::notice(pen, &trouble, if top.is_some() { -300.0 } else { -80.0 });
        }
        if let Some((text, _)) = self.notices.front() {
            let y = match self.racing().map_or(1, |it| it.stage.seats.len()) {
                _ if top.is_some() || is_aside || self.theatre.is_some() => -335.0,
                // Quarters have dials at the foot, and only the line between them is free.
                3.. => 0.0,
                _ => 322.0,
            };
            hud::notice(pen, text, y);
        }
        (self.column, self.map, self.is_stale) = (column, map, false);
    }

    /// Why the paused race's track was not loaded again. A race that runs shows that itself.
    fn broken_save(&self) -> Option<&Report> {
        self.racing()?.broken_save.as_ref().filter(|_| self.is_paused())
    }

    fn draw_panel(&self, pen: &mut Pen, page: Page, below: Vec2, map: &mut Option<hud::Minimap>) {
        let (words, settings) = (&self.wording.words, &self.store.settings);
        match (page, self.racing()) {
            (Page::Title, _) => {
                pen.plate(vec2(-552.0, -278.0), vec2(560.0, 124.0), pen.palette.accent);
                pen.plate(vec2(22.0, -278.0), vec2(26.0, 124.0), pen.palette.text);
                pen.plate(vec2(62.0, -278.0), vec2(12.0, 124.0), pen.palette.panel);
                pen.text(
                    "CHICANE",
                    vec2(-274.0, -216.0),
                    pen.figures(128.0).coloured(pen.palette.panel).centred(),
                );
            }
            (Page::ChooseTrack, _) => panels::track(
                pen,
                self.library.track(&settings.race.track).1,
                map,
                &self.store,
                words,
            ),
            (Page::ChooseCar, _) => {
                panels::car(
                    pen,
                    below,
                    self.library.car(&settings.race.cars[self.chooser()]).1,
                    &self.store,
                    words,
                );
                if self.players() > 1 {
                    let device = match self.input.share_out(self.players())[self.chooser()] {
                        Devices::Pad(_) => words.pad.clone(),
                        keys => crate::input::STEERING
                            .map(|it| self.input.prompt(it, keys, &settings.bindings))
                            .join(" "),
                    };
                    let text = format!("{} {}   {device}", words.player, self.chooser() + 1);
                    pen.text(
                        &text,
                        vec2(560.0, -250.0),
                        pen.figures(40.0).coloured(pen.palette.accent).right(),
                    );
                }
            }
            (Page::Paused, _) if self.broken_save().is_some() => {}
            (Page::Primer | Page::Paused, racing) => panels::controls(
                pen,
                &settings.bindings,
                &self.wording,
                self.mode,
                self.is_on_pad(),
                racing.map_or(&[], |it| &it.devices),
            ),
            (Page::Championship | Page::StartOver, _) => {
                let next = self
                    .store
                    .championship()
                    .next_track()
                    .map(|it| self.library.track(it.name).1.loaded());
                panels::championship(
                    pen,
                    &self.store,
                    next.and_then(|it| Some(it.as_ref().ok()?.0.name.as_str())),
                    words,
                );
            }
            (Page::Replays, _) => panels::replay(pen, self.library.replay.as_ref(), words),
            (Page::Lobby, _) => {
                self.online.iter().for_each(|online| lobby::draw(pen, online, words))
            }
            (Page::Bindings, _) => {
                for (text, x) in [(&words.keys, -54.0), (&words.pad, 342.0)] {
                    pen.text(text, vec2(x, -254.0), pen.words(21.0).centred().shadowed());
                }
            }
            (Page::Results, Some(racing)) => results::draw(pen, racing, words),
            _ => {}
        }
    }
}
