//! A leaderboard: its own page, and its first rows beside the medals.

use std::rc::Rc;
use std::sync::Arc;

use chicane_content::track_library::TrackSource;
use chicane_content::words::figure;
use chicane_content::{daily, tr};
use chicane_net::boards::{Board, BoardLap};
use chicane_physics::CarSpec;
use chicane_race::shipped_cars;
use chicane_view::LapTime;
use chicane_view::hud::Pen;
use glam::{Vec2, vec2};

use super::card::{Card, row_colours};
use super::gallery::Strip;
use super::{Command, Context, LapUse, Menu, Page, track_card};
use crate::store::TrackEntry;

const CORNER: Vec2 = vec2(-70.0, -296.0);
const SIZE: Vec2 = vec2(640.0, 564.0);
const ROW: f32 = 45.0;
const ROWS: usize = 11;
/// Of a summary.
const SMALL_ROW: f32 = 23.0;

/// None while it is being fetched, and with no server.
fn board_of(entry: &TrackEntry, car: &CarSpec, cx: &Context) -> Option<Result<Arc<Board>, String>> {
    match entry.loaded() {
        Ok((_, print)) => cx.boards.board(print, car),
        Err(why) => Some(Err(why.clone())),
    }
}

/// Its top so many rows, of which the last gives way to the player's own.
fn top_of(board: &Board, rows: usize) -> Vec<&BoardLap> {
    let mut laps: Vec<_> = board.laps.iter().take(rows).collect();
    if let Some(own) = board.own.as_ref().filter(|own| laps.iter().all(|lap| lap.id != own.id)) {
        laps.truncate(rows - 1);
        laps.push(own);
    }
    laps
}

fn is_own(board: &Board, lap: &BoardLap) -> bool {
    board.own.as_ref().is_some_and(|own| own.id == lap.id)
}

fn place_of(lap: &BoardLap) -> String {
    lap.place.map_or("–".to_owned(), |place| place.to_string())
}

impl Menu {
    fn board_subject(&self, cx: &Context) -> Option<(Rc<TrackEntry>, Arc<CarSpec>)> {
        let (library, choices, day) = (cx.library, &cx.store.settings.race, daily::today());
        let (source, car) = if self.page() == Some(Page::TodaysBoard) {
            let car = shipped_cars().iter().find(|car| car.name == daily::car(day))?;
            (&TrackSource::Daily(day), &car.spec)
        } else {
            (
                &library.track(&choices.track).1.source,
                library.car(&choices.cars[0]).1.spec().as_ref().ok()?,
            )
        };
        Some((library.variant(source, Default::default()), car.clone()))
    }

    /// The rows that can be chosen.
    pub(super) fn board_laps(&self, cx: &Context) -> Vec<BoardLap> {
        let board =
            self.board_subject(cx).and_then(|(entry, car)| board_of(&entry, &car, cx)?.ok());
        board.iter().flat_map(|board| top_of(board, board.laps.len() + 1)).cloned().collect()
    }

    pub(super) fn chosen_lap(&self, cx: &Context) -> Option<BoardLap> {
        self.board_laps(cx).into_iter().take(self.lap + 1).next_back()
    }

    pub(super) fn fetch_lap(&self, lap_use: LapUse, cx: &Context) -> Option<Command> {
        Some(Command::FetchLap(self.chosen_lap(cx)?.into(), lap_use))
    }

    /// The player's best and next medal go under the page's rows, which end at `below`.
    pub(super) fn draw_board(&self, pen: &mut Pen, below: Vec2, cx: &Context) {
        let Some((entry, car)) = self.board_subject(cx) else { return };
        let mut card = Card::new(pen, below + vec2(0.0, 6.0), vec2(470.0, 122.0));
        track_card::figures(&mut card, &entry, &car, &self.layout.words, cx);

        super::upright::above(pen, super::upright::TABLE);
        let mut card = Card::new(pen, CORNER, SIZE);
        let (right, aside) = (card.at + Vec2::X * card.width, card.pen.label(19.0).right());
        card.width -= 130.0;
        card.heading(entry.loaded().as_ref().map_or(&entry.name, |loaded| &loaded.0.name));
        card.width += 130.0;
        let board = match board_of(&entry, &car, cx) {
            None if !cx.boards.has_server() => {
                return card.paragraph(&tr!("board-choose-server"), 3);
            }
            None => return card.paragraph(&tr!(self.layout.words, "word-connecting"), 1),
            Some(Err(why)) => return card.paragraph(&why, 4),
            Some(Ok(board)) if board.laps.is_empty() => {
                return card.paragraph(&tr!("board-empty"), 1);
            }
            Some(Ok(board)) => board,
        };
        card.pen.text_within(&tr!("board-rows", rows = board.rows), right, 125.0, aside);
        let laps = top_of(&board, board.laps.len() + 1);
        let chosen = self.lap.min(laps.len() - 1);
        for index in Strip::around(chosen, laps.len(), ROWS) {
            let is_own = is_own(&board, laps[index]);
            draw_row(&mut card, (laps[index], laps[0]), index == chosen, is_own);
        }
    }
}

fn draw_row(card: &mut Card, (lap, first): (&BoardLap, &BoardLap), is_chosen: bool, is_own: bool) {
    let Card { pen, at, width } = card;
    if is_own {
        pen.pointer(*at + vec2(-17.0, 8.0));
    }
    let (plate, ink) = row_colours(pen, is_chosen);
    let ink = if is_own && !is_chosen { pen.palette.accent } else { ink };
    pen.panel(*at - vec2(10.0, 14.0), vec2(*width + 20.0, ROW - 2.0), 4.0, plate);
    let (large, small) =
        (pen.figures(22.0).coloured(ink), pen.words(15.0).coloured(ink.faded(0.75)));
    let (name, right, below) = (*at + Vec2::X * 56.0, *at + Vec2::X * *width, Vec2::Y * 19.0);
    pen.text_within(&place_of(lap), *at + vec2(42.0, 8.0), 48.0, large.right());
    pen.text_within(&lap.driver, name, 270.0, large);
    let marks =
        [lap.bot.then(|| tr!("board-bot")), lap.key.is_none().then(|| tr!("board-unsigned"))];
    let marks: Vec<_> = marks.into_iter().flatten().collect();
    pen.text_within(&marks.join(" · "), right - Vec2::X * 128.0, 132.0, small.right());
    pen.text_within(&lap.tags().join("   "), name + below, *width - 150.0, small);
    pen.text(&LapTime(lap.time()).to_string(), right, large.right());
    if lap.id != first.id {
        let gap = lap.time().saturating_sub(first.time()).as_secs_f32();
        pen.text(&format!("+{}", figure(gap, 3)), right + below, small.right());
    }
    at.y += ROW;
}

/// So many rows on a plate, of which `anchor` is the point at `share` of its height on its left.
pub(super) fn draw_summary(
    pen: &mut Pen,
    (entry, car): (&TrackEntry, &CarSpec),
    (anchor, share): (Vec2, f32),
    (width, rows): (f32, usize),
    cx: &Context,
) {
    let Some(Ok(board)) = board_of(entry, car, cx) else { return };
    let laps = top_of(&board, rows);
    let size = vec2(width, SMALL_ROW * laps.len().max(1) as f32 + 10.0);
    let corner = anchor - Vec2::Y * share * size.y;
    pen.panel(corner, size, 6.0, pen.palette.panel.faded(0.88));
    let mut at = corner + vec2(12.0, 5.0 + SMALL_ROW / 2.0);
    if laps.is_empty() {
        pen.text_within(&tr!("board-empty"), at, width - 24.0, pen.label(17.0));
    }
    for lap in laps {
        let ink = if is_own(&board, lap) { pen.palette.accent } else { pen.palette.text };
        if is_own(&board, lap) {
            pen.pointer(at - Vec2::X * 4.0);
        }
        let (style, right) = (pen.figures(18.0).coloured(ink), at + Vec2::X * (width - 24.0));
        pen.text_within(&place_of(lap), at + Vec2::X * 26.0, 36.0, style.right());
        pen.text_within(&lap.driver, at + Vec2::X * 36.0, width - 172.0, style);
        if lap.bot {
            pen.text_within(
                &tr!("board-bot"),
                right - Vec2::X * 84.0,
                27.0,
                pen.label(14.0).right(),
            );
        }
        pen.text_within(&LapTime(lap.time()).to_string(), right, 80.0, style.right());
        at.y += SMALL_ROW;
    }
}

/// In the corner of the picture on a track's card.
pub(super) fn draw_over_picture(pen: &mut Pen, entry: &TrackEntry, car: &CarSpec, cx: &Context) {
    let [corner, size] = track_card::PICTURE;
    draw_summary(pen, (entry, car), (corner + vec2(6.0, size.y - 6.0), 1.0), (300.0, 4), cx);
}
