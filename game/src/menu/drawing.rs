//! Drawing the top page.

use std::time::Duration;

use chicane_content::track_library::TrackSource;
use chicane_content::words::prose;
use chicane_content::{daily, tr};
use chicane_engine::Frame;
use chicane_race::shipped_cars;
use chicane_view::hud::{self, Pen};
use chicane_view::{Paintwork, Quality, Showroom};
use glam::{Vec2, vec2};

use super::capture::Capture;
use super::column::Shown;
use super::gallery::Strip;
use super::layout::{Field, List, MenuAction, Page, Row, RowKind};
use super::{
    Context, Menu, board, calendar, career, chat, lobby, medal_table, panels, results, track_card,
    upright,
};
use crate::input::{Devices, STEERING};
use crate::play::Mode;
use crate::store::{KEY_SLOTS, Settings};

const CARS: Strip = Strip { corner: vec2(-76.0, 222.0), size: vec2(76.0, 52.0), room: 8 };

impl Menu {
    /// The car that is being chosen, in place of the scene.
    pub(crate) fn draw_showroom(
        &mut self,
        frame: &mut Frame,
        elapsed: Duration,
        quality: Quality,
        cx: &Context,
    ) {
        let (chooser, cars) = (self.chooser(cx), &cx.store.settings.race.cars);
        let car_of = |player: usize| cx.library.car(&cars[player]).1.spec().as_deref().ok();
        let first = car_of(0).map(|car| Paintwork::own(car, cx.store.settings.livery));
        let paintwork =
            first.map(|it| if chooser == 0 { it } else { Paintwork::later(chooser, &it) });
        let showroom = self.showroom.get_or_insert_with(|| Box::new(Showroom::new(quality)));
        // One picture in a frame, so that the page opens at once.
        let (chosen, all) = (cx.library.car(&cars[chooser]).0, cx.library.cars());
        all[CARS.shown(chosen, all.len())].iter().any(|car| car.take_picture(showroom));
        showroom.show(car_of(chooser).zip(paintwork));
        let is_still = cx.store.settings.reduced_motion;
        showroom.draw(if is_still { 0.0 } else { elapsed.as_secs_f32() }, frame);
    }

    pub(crate) fn label(&self, row: &Row, cx: &Context) -> String {
        let leads_to_a_player = row.does == RowKind::Action(MenuAction::Continue)
            && self.page() == Some(Page::ChooseCar)
            && self.has_another_chooser(cx);
        match leads_to_a_player {
            true => tr!(self.layout.words, "word-next_player"),
            false
                if row.does == RowKind::Action(MenuAction::RemovePlayer)
                    && cx.online.is_some_and(|it| !it.is_host()) =>
            {
                tr!("chat-vote-to-remove")
            }
            false => row.label.clone().unwrap_or_default(),
        }
    }

    /// A setting is read by moving it no steps, which takes `spare` settings to move.
    fn shown(&self, does: RowKind, spare: &mut Option<Settings>, cx: &Context) -> Shown {
        let (settings, library) = (&cx.store.settings, cx.library);
        match does {
            RowKind::Setting(setting) => {
                let (spare, most) =
                    (spare.get_or_insert_with(|| settings.clone()), cx.input.most_players());
                Shown::Value(setting.change(spare, 0, most as u32, &self.layout.words))
            }
            RowKind::Pick(List::Track) => {
                let entry = library.track(&settings.race.track).1;
                Shown::Value(entry.loaded().as_ref().map_or(&entry.name, |it| &it.0.name).clone())
            }
            RowKind::Pick(List::Car) if let Some(online) = cx.online => {
                let car = online.state.offer.as_ref().map(|offer| &offer.cars[online.car()]);
                Shown::Value(car.map_or("…", |it| &it.title).to_owned())
            }
            RowKind::Pick(List::Cup) => Shown::Value(prose(&library.cups()[self.event.0].name)),
            RowKind::Pick(List::Event) => {
                Shown::Value(prose(&library.cups()[self.event.0].events[self.event.1].name))
            }
            RowKind::Pick(List::Month) => Shown::Value(calendar::name_of(
                calendar::month(daily::today(), self.months_back),
                &self.layout.words,
            )),
            RowKind::Pick(List::Scheme) => {
                let (schemes, words) = (Self::schemes(cx), &self.layout.words);
                Shown::Value(match schemes.iter().find(|it| it.1 == Self::scheme_worn(cx)) {
                    Some((Some(name), _)) => prose(name),
                    Some(_) => tr!(words, "word-cars_own"),
                    None => tr!(words, "word-custom"),
                })
            }
            RowKind::Pick(List::Server) => {
                let recent = &settings.online.recent;
                let place = recent.iter().position(|it| *it == settings.online.address);
                Shown::Value(
                    place.map_or("–".to_owned(), |it| format!("{} / {}", it + 1, recent.len())),
                )
            }
            RowKind::Action(MenuAction::Ready)
                if cx.online.is_some_and(|it| it.client.is_ready()) =>
            {
                Shown::Text("✓".to_owned())
            }
            RowKind::Pick(List::Car) => {
                let entry = library.car(&settings.race.cars[self.chooser(cx)]).1;
                Shown::Value(entry.spec().as_ref().map_or(&entry.name, |it| &it.name).clone())
            }
            RowKind::Pick(List::Replay) => {
                let count = self.replays.files.len();
                Shown::Value(format!("{} / {count}", (self.replays.index + 1).min(count)))
            }
            RowKind::Pick(List::Lap) => {
                Shown::Value(self.chosen_lap(cx).map_or("–".to_owned(), |lap| lap.driver))
            }
            RowKind::Pick(List::Nearby) => {
                Shown::Value(self.nearby_game().map_or("–", |game| &game.name).to_owned())
            }
            RowKind::Pick(List::Phrase) => Shown::Value(chat::phrase(self.phrase)),
            RowKind::Pick(List::Member) => {
                Shown::Value(self.chosen_member(cx).unwrap_or("–").to_owned())
            }
            RowKind::Pick(List::Vote) => {
                let title = cx.online.and_then(|online| {
                    online.state.offer.as_ref()?.ballot.get(usize::from(online.client.vote()?))
                });
                Shown::Value(title.cloned().unwrap_or_else(|| tr!(self.layout.words, "word-none")))
            }
            RowKind::Type(field) => Shown::Text(self.typed(field, cx)),
            RowKind::Bind(action) => {
                let mut cells =
                    settings.bindings.of(action).map(|it| it.map_or("–".into(), |it| it.label()));
                if let Some(Capture::Binding { action: own, slot, .. }) = self.capture
                    && own == action
                {
                    cells[slot] = "?".to_owned();
                }
                Shown::Cells(cells)
            }
            RowKind::Open(_) if self.page() != Some(Page::Title) => Shown::Text("›".to_owned()),
            _ => Shown::Nothing,
        }
    }

    fn typed(&self, field: Field, cx: &Context) -> String {
        /// So many characters of what is being typed are shown, from its end.
        const IN_VIEW: usize = 26;
        let settings = &cx.store.settings;
        let is_open = matches!(self.capture, Some(Capture::Text(open)) if open == field);
        let text = match field {
            Field::Name if is_open => settings.name.clone(),
            Field::Name => settings.player_name(),
            Field::Address => settings.online.address.clone(),
            Field::Dashboard => settings.dashboard.clone(),
            Field::BoardServer => settings.online.boards.clone(),
            Field::Message => self.unsaved.message.clone(),
            Field::Port => settings.online.port.clone(),
            // It is shown as it is typed, since a pad could not spell it otherwise.
            Field::Password if is_open && cx.input.is_on_pad() => self.unsaved.password.clone(),
            Field::Password => "•".repeat(self.unsaved.password.chars().count()),
        };
        match text.chars().count() {
            length if is_open => {
                text.chars().skip(length.saturating_sub(IN_VIEW)).chain(['_']).collect()
            }
            0 if field == Field::Message => text,
            0 => tr!(self.layout.words, "word-none"),
            _ => text,
        }
    }

    fn prompt(&self, cx: &Context) -> String {
        let id = match (&self.capture, cx.input.is_on_pad()) {
            (Some(Capture::Binding { slot: ..KEY_SLOTS, .. }), _) => "word-press_key",
            (Some(Capture::Binding { .. }), _) => "word-press_pad",
            (Some(Capture::Wheel { .. }), _) => "wheel-prompt",
            (Some(Capture::Text(_)), false) => "word-keys_name",
            (Some(Capture::Text(_)), true) => "word-pad_name",
            (None, false) => "word-keys_prompt",
            (None, true) => "word-pad_prompt",
        };
        self.layout.words.format(id, [])
    }

    /// The pen's origin is the middle of the picture.
    pub(crate) fn draw(&mut self, pen: &mut Pen, cx: &Context) {
        let Some(top) = self.cursor() else { return };
        let size = pen.canvas.size();
        if std::mem::replace(&mut self.drawn_for, size) != size {
            self.gallery.clear();
        }
        let (rows, spare) = (self.rows(cx), &mut None);
        let shown: Vec<_> =
            rows.iter().map(|row| (self.label(row, cx), self.shown(row.does, spare, cx))).collect();
        let help = rows.get(top.row).map(|row| row.help.clone()).filter(|help| !help.is_empty());
        let (page, was) = (self.layout.page(top.page), (pen.origin, pen.unit));
        match top.page {
            Page::Title | Page::Settings => upright::alone(pen, page.across()),
            Page::Paused if cx.input.is_on_touch => upright::alone(pen, page.across()),
            // Their cards and pictures are placed as the rows are.
            Page::Career | Page::Today | Page::Medals | Page::ChooseCar | Page::Results => {
                upright::below(pen, upright::ROWS)
            }
            _ => upright::below(pen, page.across()),
        }
        let below = self.column.draw(pen, page, &shown, (top.row, top.cell));
        self.draw_panel(pen, top.page, below, cx);
        self.draw_pictures(pen, top.page, cx);
        upright::below(pen, upright::MIDDLE);
        let lines = if pen.palette.comfort.large_text { [294.0, 337.0] } else { [292.0, 330.0] };
        help.inspect(|help| hud::notice(pen, help, lines[0]));
        if !cx.input.is_on_touch {
            hud::notice(pen, &self.prompt(cx), lines[1]);
        }
        (pen.origin, pen.unit) = was;
    }

    /// A click on one of them chooses it.
    fn draw_pictures(&mut self, pen: &mut Pen, page: Page, cx: &Context) {
        let (choices, library) = (&cx.store.settings.race, cx.library);
        let (list, pictures) = match page {
            Page::ChooseTrack | Page::RaceOptions | Page::Conditions | Page::Editor => {
                let (chosen, all) = (library.track(&choices.track).0, library.tracks());
                let (strip, place) = (&track_card::TRACKS, (chosen, all.len()));
                if chicane_system::has_threads() {
                    all[strip.shown(chosen, all.len())]
                        .iter()
                        .for_each(|it| library.take_picture(it));
                }
                let picture = |index: usize| (all[index].id, all[index].picture());
                (List::Track, self.gallery.draw_strip(pen, strip, place, picture))
            }
            Page::ChooseCar => {
                let (chosen, all) =
                    (library.car(&choices.cars[self.chooser(cx)]).0, library.cars());
                let place = (chosen, all.len());
                upright::above(pen, upright::TABLE);
                (
                    List::Car,
                    self.gallery.draw_strip(pen, &CARS, place, |it| (it, all[it].picture())),
                )
            }
            _ => return,
        };
        if let Some(row) = self.rows(cx).iter().position(|row| row.does == RowKind::Pick(list)) {
            pictures.into_iter().for_each(|(area, by)| self.column.add_picture(area, row, by));
        }
    }

    fn draw_panel(&mut self, pen: &mut Pen, page: Page, below: Vec2, cx: &Context) {
        let (words, settings) = (&self.layout.words, &cx.store.settings);
        let rows = (pen.origin, pen.unit);
        match page {
            Page::Career | Page::ChooseCar | Page::Bindings | Page::Boards | Page::TodaysBoard => {}
            Page::Title => upright::above(pen, -570.0..90.0),
            Page::Medals | Page::Results => upright::above(pen, upright::TABLE),
            Page::LapChart => upright::above(pen, -580.0..580.0),
            _ => upright::above(pen, upright::CARD),
        }
        if let Some(Capture::Wheel { setup, .. }) = &self.capture {
            return panels::wheel(pen, Some(setup), &self.layout, settings);
        }
        match (page, cx.race) {
            (Page::WheelSettings, _) => panels::wheel(pen, None, &self.layout, settings),
            (Page::Title, _) => {
                pen.plate(vec2(-552.0, -310.0), vec2(560.0, 124.0), pen.palette.accent);
                pen.plate(vec2(22.0, -310.0), vec2(26.0, 124.0), pen.palette.text);
                pen.plate(vec2(62.0, -310.0), vec2(12.0, 124.0), pen.palette.panel);
                let lettering = pen.figures(128.0).coloured(pen.palette.panel).centred();
                pen.text("CHICANE", vec2(-274.0, -248.0), lettering);
            }
            (Page::ChooseTrack | Page::RaceOptions | Page::Conditions | Page::Editor, _) => {
                let source = &cx.library.track(&settings.race.track).1.source;
                let conditions = if page == Page::Editor {
                    Default::default()
                } else {
                    settings.race.conditions
                };
                let car = cx.library.car(&settings.race.cars[0]).1.spec().as_ref().ok();
                let entry = cx.library.variant(source, conditions);
                track_card::draw(pen, (&entry, &mut self.gallery), car, words, cx);
                if self.mode == Mode::TimeTrial && page != Page::Editor {
                    car.into_iter().for_each(|car| board::draw_over_picture(pen, &entry, car, cx));
                }
            }
            (Page::Today, _) => {
                let day = daily::today();
                let entry = cx.library.variant(&TrackSource::Daily(day), Default::default());
                let car = shipped_cars().iter().find(|car| car.name == daily::car(day));
                track_card::draw(
                    pen,
                    (&entry, &mut self.gallery),
                    car.map(|it| &it.spec),
                    words,
                    cx,
                );
                car.into_iter()
                    .for_each(|car| board::draw_over_picture(pen, &entry, &car.spec, cx));
                (pen.origin, pen.unit) = rows;
                let shown = [calendar::month(day, self.months_back), day];
                calendar::draw(pen, below + Vec2::Y * 6.0, shown, cx.store.career(), words);
            }
            (Page::Career, _) => {
                let event = (&cx.library.cups()[self.event.0], self.event.1);
                career::draw(pen, below, event, &mut self.gallery, words, cx);
            }
            (Page::Medals, _) => medal_table::draw(pen, below, words, cx),
            (Page::ChooseCar, _) => {
                let entry = cx.library.car(&settings.race.cars[self.chooser(cx)]).1;
                panels::car(pen, below, entry, cx.store, words);
                if self.players(cx) > 1 {
                    let device = match cx.input.assign_devices(self.players(cx))[self.chooser(cx)] {
                        Devices::Pad(_) => tr!(words, "word-pad"),
                        keys => STEERING
                            .map(|it| cx.input.prompt(it, keys, &settings.bindings))
                            .join(" "),
                    };
                    let text =
                        tr!(words, "menu-player", number = self.chooser(cx) + 1) + "   " + &device;
                    upright::above(pen, upright::TABLE);
                    let lettering = pen.figures(40.0).coloured(pen.palette.accent).right();
                    pen.text_within(&text, vec2(560.0, -250.0), 620.0, lettering);
                }
            }
            (Page::Paused, _)
                if cx.race.is_some_and(|it| it.broken_save.is_some()) && cx.online.is_none() => {}
            (Page::Paused, _) if cx.input.is_on_touch => {}
            (Page::Primer | Page::Paused, _) => panels::controls(pen, &self.layout, self.mode, cx),
            (Page::Championship | Page::StartOver, _) => {
                let next = cx
                    .store
                    .championship()
                    .next_track()
                    .map(|it| cx.library.track(it.name).1.loaded());
                let next = next.and_then(|it| Some(it.as_ref().ok()?.0.name.as_str()));
                panels::championship(pen, cx.store, next, words);
            }
            (Page::Replays, _) => panels::replay(pen, &self.replays, words),
            (Page::Lobby, _) => cx.online.iter().for_each(|online| lobby::draw(pen, online, words)),
            (Page::Chat, _) => cx.online.iter().for_each(|online| chat::draw(pen, online)),
            (Page::Join, _) if !cfg!(target_family = "wasm") => self.draw_nearby(pen),
            (Page::Boards | Page::TodaysBoard, _) => self.draw_board(pen, below, cx),
            (Page::Bindings, _) => {
                for (text, x) in
                    [(&tr!(words, "word-keys"), -54.0), (&tr!(words, "word-pad"), 342.0)]
                {
                    pen.text(text, vec2(x, -254.0), pen.words(21.0).centred().shadowed());
                }
            }
            (Page::LapChart, Some(race)) => {
                let units = settings.units.unwrap_or(race.session.view.layout.units);
                self.laps.iter_mut().for_each(|laps| laps.draw(pen, units));
            }
            (Page::Results, Some(race)) => results::draw(pen, race, &mut self.podium, words),
            _ => {}
        }
    }
}
