//! The table of who is on the server.

use chicane_content::tr;
use chicane_content::words::Words;
use chicane_net::{ConnectionStatus, Lobby, MemberStatus, Offer, Phase};
use chicane_view::hud::Pen;
use glam::vec2;

use crate::play::OnlineSession;

const LEFT: f32 = -10.0;
const WIDTH: f32 = 580.0;
const TOP: f32 = -270.0;
/// That the members' rows share, and the tallest that one is.
const ROOM: f32 = 400.0;
const ROW: f32 = 38.0;

/// The pen's origin is the middle of the picture.
pub(super) fn draw(pen: &mut Pen, online: &OnlineSession, words: &Words) {
    let (state, right) = (&online.state, LEFT + WIDTH);
    pen.plate(vec2(LEFT, TOP), vec2(WIDTH, 58.0), pen.palette.accent);
    let dark = |size| pen.figures(size).coloured(pen.palette.panel);
    let (heading, aside) = (dark(38.0), dark(24.0).right());
    let title = state.offer.as_ref().map_or(&online.addresses[0], |offer| &offer.track.title);
    pen.text_within(title, vec2(LEFT + 22.0, TOP + 29.0), 410.0, heading);
    if let Some(Offer { laps, .. }) = state.offer.as_deref() {
        pen.text(&tr!(words, "lobby-laps", laps = laps), vec2(right - 22.0, TOP + 33.0), aside);
    }
    let mut top = TOP + 61.0;
    let mut line = |pen: &mut Pen, text: &str, ink| {
        pen.plate(vec2(LEFT, top), vec2(WIDTH, 30.0), pen.palette.panel.faded(0.93));
        let place = vec2(LEFT + 22.0, top + 15.0);
        pen.text_within(text, place, WIDTH - 40.0, pen.words(20.0).coloured(ink));
        top += 32.0;
    };
    if online.is_host() {
        let text = tr!(words, "lobby-join-at", addresses = online.addresses.join("   "));
        line(pen, &text, pen.palette.accent);
    }
    line(pen, &status(&state.status, state.lobby.as_deref(), words), pen.palette.text);
    if let Some((lobby, offer)) = state.lobby.as_deref().zip(state.offer.as_deref()) {
        members(pen, (lobby, offer), top + 8.0, words);
    }
}

fn status(connection: &ConnectionStatus, lobby: Option<&Lobby>, words: &Words) -> String {
    match (connection, lobby.map(|it| it.phase)) {
        (ConnectionStatus::Downloading(share), _) => {
            tr!(words, "lobby-downloading", percent = format!("{:.0}", 100.0 * share))
        }
        (ConnectionStatus::Connected, Some(Phase::Waiting(more))) => {
            tr!(words, "lobby-waiting", count = more)
        }
        (ConnectionStatus::Connected, Some(Phase::Starting(seconds))) => {
            tr!(words, "lobby-starting", seconds = seconds)
        }
        (ConnectionStatus::Connected, Some(Phase::Racing)) => tr!(words, "word-race_is_on"),
        _ => tr!(words, "word-connecting"),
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
        let text = tr!("unit-ms", value = member.ping_ms);
        pen.text(&text, vec2(right - 20.0, middle), faint.right());
        let mark = match member.status {
            MemberStatus::Idle => continue,
            MemberStatus::Ready => &tr!(words, "word-ready"),
            MemberStatus::Racing => &tr!(words, "word-racing"),
        };
        pen.plate(vec2(LEFT + 385.0, top + 2.0), vec2(96.0, row - 6.0), pen.palette.accent);
        let lettering = style.coloured(pen.palette.panel).centred();
        pen.text_within(mark, vec2(LEFT + 433.0, middle), 88.0, lettering);
    }
}
