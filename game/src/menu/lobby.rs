//! The table of who is on the server.

use glam::vec2;

use super::online::Online;
use super::wording::Words;
use crate::hud::Pen;
use crate::online::{Lobby, Offer, Phase, Progress, Standing};

const LEFT: f32 = -10.0;
const WIDTH: f32 = 580.0;
const TOP: f32 = -270.0;
/// That the members' rows share, and the tallest that one is.
const ROOM: f32 = 400.0;
const ROW: f32 = 38.0;

/// The pen's origin is the middle of the picture.
pub(super) fn draw(pen: &mut Pen, online: &Online, words: &Words) {
    let (view, right) = (&online.view, LEFT + WIDTH);
    pen.plate(vec2(LEFT, TOP), vec2(WIDTH, 58.0), pen.palette.accent);
    let dark = |size| pen.figures(size).coloured(pen.palette.panel);
    let (heading, aside) = (dark(38.0), dark(24.0).right());
    let title = view.offer.as_ref().map_or(&online.addresses[0], |offer| &offer.track.title);
    pen.text_within(title, vec2(LEFT + 22.0, TOP + 29.0), 410.0, heading);
    if let Some(Offer { laps, .. }) = view.offer.as_deref() {
        pen.text(&format!("{}  {laps}", words.laps), vec2(right - 22.0, TOP + 33.0), aside);
    }
    let mut top = TOP + 61.0;
    let mut line = |pen: &mut Pen, text: &str, ink| {
        pen.plate(vec2(LEFT, top), vec2(WIDTH, 30.0), pen.palette.panel.faded(0.93));
        pen.text_within(
            text,
            vec2(LEFT + 22.0, top + 15.0),
            WIDTH - 40.0,
            pen.words(20.0).coloured(ink),
        );
        top += 32.0;
    };
    if online.is_host() {
        line(
            pen,
            &format!("{} {}", words.join_at, online.addresses.join("   ")),
            pen.palette.accent,
        );
    }
    line(pen, &status(&view.progress, view.lobby.as_deref(), words), pen.palette.text);
    if let Some((lobby, offer)) = view.lobby.as_deref().zip(view.offer.as_deref()) {
        members(pen, (lobby, offer), top + 8.0, words);
    }
}

fn status(progress: &Progress, lobby: Option<&Lobby>, words: &Words) -> String {
    match (progress, lobby.map(|it| it.phase)) {
        (Progress::Downloading(share), _) => {
            format!("{}  {:.0}%", words.downloading, 100.0 * share)
        }
        (Progress::Connected, Some(Phase::Waiting(more))) => {
            format!("{}  {more}", words.waiting_for)
        }
        (Progress::Connected, Some(Phase::Starting(seconds))) => {
            format!("{}  {seconds} s", words.starting_in)
        }
        (Progress::Connected, Some(Phase::Racing)) => words.race_is_on.clone(),
        _ => words.connecting.clone(),
    }
}

fn members(pen: &mut Pen, (lobby, offer): (&Lobby, &Offer), top: f32, words: &Words) {
    let (row, right) = ((ROOM / lobby.members.len() as f32).min(ROW).floor(), LEFT + WIDTH);
    for (index, member) in lobby.members.iter().enumerate() {
        let top = top + row * index as f32;
        let (plate, ink) = match index == usize::from(lobby.own) {
            true => (pen.palette.text, pen.palette.panel),
            false => (pen.palette.panel.faded(0.93), pen.palette.text),
        };
        pen.plate(vec2(LEFT, top), vec2(WIDTH, row - 2.0), plate);
        let (style, middle) = (pen.figures(10.0 + 0.36 * row).coloured(ink), top + row / 2.0 - 1.0);
        let (faint, car) =
            (style.coloured(ink.faded(0.75)), offer.cars.get(usize::from(member.car)));
        pen.text_within(&member.name, vec2(LEFT + 22.0, middle), 175.0, style);
        pen.text_within(car.map_or("", |it| &it.title), vec2(LEFT + 205.0, middle), 170.0, faint);
        pen.text(&format!("{} ms", member.ping_ms), vec2(right - 20.0, middle), faint.right());
        let mark = match member.standing {
            Standing::Idle => continue,
            Standing::Ready => &words.ready,
            Standing::Racing => &words.racing,
        };
        pen.plate(vec2(LEFT + 385.0, top + 2.0), vec2(96.0, row - 6.0), pen.palette.accent);
        pen.text_within(
            mark,
            vec2(LEFT + 433.0, middle),
            88.0,
            style.coloured(pen.palette.panel).centred(),
        );
    }
}
