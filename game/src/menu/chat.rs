//! Chat: its phrases for a pad, its page, and its lines over the lobby and a race.

use chicane_content::tr;
use chicane_content::words::Words;
use chicane_net::ChatLine;
use chicane_view::hud::Pen;
use glam::{Vec2, vec2};

use super::card::{CORNER, Card, WIDTH};
use super::{Context, Menu};
use crate::play::OnlineSession;

pub(super) const PHRASES: [&str; 10] = [
    "phrase-hello",
    "phrase-good-luck",
    "phrase-good-race",
    "phrase-sorry",
    "phrase-no-problem",
    "phrase-thanks",
    "phrase-nice-pass",
    "phrase-wait",
    "phrase-again",
    "phrase-goodbye",
];
pub(super) const LINE: f32 = 24.0;
const TEXT: f32 = 19.0;
/// Of the page's card.
const LINES: usize = 18;

pub(super) fn phrase(index: usize) -> String {
    Words::current().format(PHRASES[index], [])
}

/// The names of the others, if the player has a say in who stays.
pub(super) fn removable<'a>(cx: &Context<'a>) -> Vec<&'a str> {
    let lobby = cx
        .online
        .and_then(|it| it.state.lobby.as_deref().filter(|lobby| it.is_host() || !lobby.has_host));
    let Some(lobby) = lobby else { return Vec::new() };
    let others = (0..).zip(&lobby.members).filter(|(index, _)| *index != lobby.own);
    others.map(|(_, member)| member.name.as_str()).collect()
}

impl Menu {
    /// Nobody is chosen until the player has picked, so that a slip removes nobody.
    pub(super) fn chosen_member<'a>(&self, cx: &Context<'a>) -> Option<&'a str> {
        removable(cx).into_iter().find(|name| *name == self.member)
    }
}

/// One row of wrapped chat.
pub(super) struct ChatRow {
    name: String,
    indent: f32,
    text: String,
    is_servers: bool,
}

/// The last so many rows of `lines`, wrapped to a width.
pub(super) fn wrap(pen: &mut Pen, lines: &[ChatLine], width: f32, most: usize) -> Vec<ChatRow> {
    let (style, mut rows) = (pen.words(TEXT), Vec::new());
    for line in &lines[lines.len().saturating_sub(most)..] {
        let is_servers = line.name.is_empty();
        let name = if is_servers { String::new() } else { format!("{}:", line.name) };
        let indent = if is_servers { 0.0 } else { pen.text_width(&name, style) + 8.0 };
        let (mut name, room) = (Some(name), (width - indent) * pen.unit);
        rows.extend(pen.canvas.wrap(&line.text, room, style).into_iter().map(|text| ChatRow {
            name: name.take().unwrap_or_default(),
            indent,
            text: text.into(),
            is_servers,
        }));
    }
    rows.split_off(rows.len().saturating_sub(most))
}

/// From `at`, the left end of the first row's middle. The server's have a colour that no player's has.
pub(super) fn draw_rows(pen: &mut Pen, rows: &[ChatRow], mut at: Vec2, width: f32) {
    for ChatRow { name, indent, text, is_servers } in rows {
        let (style, palette) = (pen.words(TEXT), pen.palette);
        let ink = if *is_servers { palette.faster } else { palette.text };
        pen.text(name, at, style.coloured(palette.accent));
        pen.text_within(text, at + Vec2::X * indent, width - indent + 1.0, style.coloured(ink));
        at.y += LINE;
    }
}

pub(super) fn draw(pen: &mut Pen, online: &OnlineSession) {
    let mut card = Card::new(pen, CORNER, vec2(WIDTH, 36.0 + LINE * LINES as f32));
    let rows = wrap(card.pen, &online.state.chat, card.width, LINES);
    if rows.is_empty() {
        card.paragraph(&tr!("chat-empty"), 1);
    }
    draw_rows(card.pen, &rows, card.at, card.width);
}

/// At the foot of the picture, between the map and the dial.
pub(crate) fn draw_over_race(pen: &mut Pen, lines: &[ChatLine]) {
    let (width, foot) = (440.0, 302.0);
    let rows = wrap(pen, lines, width, 4);
    if !rows.is_empty() {
        let size = vec2(width + 24.0, LINE * rows.len() as f32 + 10.0);
        let corner = vec2(-size.x / 2.0, foot - size.y);
        pen.panel(corner, size, 6.0, pen.shade());
        draw_rows(pen, &rows, corner + vec2(12.0, 5.0 + LINE / 2.0), width);
    }
}
