//! The career's page: a cup with its table, and its events with their stars.

use chicane_content::cups::{Cup, Event, Kind};
use chicane_content::tr;
use chicane_content::words::{Words, prose};
use chicane_race::Cast;
use chicane_view::hud::Pen;
use glam::{Vec2, vec2};

use super::card::{Card, error_card};
use super::gallery::Gallery;
use super::upright;
use super::{Context, track_card};
use crate::store::{MOST_STARS, Table};

/// So many of the table's drivers are listed.
const LISTED: usize = 3;

/// The cup goes under the rows, which end at `below`.
pub(super) fn draw(
    pen: &mut Pen,
    below: Vec2,
    (cup, chosen): (&Cup, usize),
    gallery: &mut Gallery,
    words: &Words,
    cx: &Context,
) {
    let (career, cups) = (cx.store.career(), cx.library.cups());
    let total = career.stars(cups).to_string();
    let width = pen.text(&total, vec2(-50.0, -290.0), pen.figures(44.0).right().shadowed());
    pen.star(vec2(-76.0 - width, -291.0), 20.0, pen.palette.accent);

    let mut card = Card::new(pen, below + vec2(0.0, 6.0), vec2(520.0, 262.0 - below.y));
    card.paragraph(&prose(&cup.description), 2);
    let most = u32::from(MOST_STARS) * cup.events.len() as u32;
    let standing = match career.is_open(cup, cups) {
        false => tr!(words, "career-locked", stars = cup.stars - career.stars(cups)),
        true if career.has_won(cup) => tr!(words, "career-won"),
        true => match &cup.rival {
            Some(name) => tr!(words, "career-rival", name = name),
            None => tr!(words, "career-stars"),
        },
    };
    card.figure(&standing, &format!("★ {} / {most}", career.stars_in(cup)));
    if let Some(reward) = &cup.reward {
        let state = if career.stars_in(cup) >= reward.stars {
            "✓".to_owned()
        } else {
            format!("★ {}", reward.stars)
        };
        card.figure(&tr!(words, "career-reward", livery = prose(&reward.name)), &state);
    }
    career.table(cup).into_iter().for_each(|table| standings(&mut card, cup, &table, cx));

    upright::above(pen, upright::CARD);
    let event = &cup.events[chosen];
    let entry = match cup.track(event) {
        Ok(source) => cx.library.variant(&source, event.conditions),
        Err(why) => return error_card(pen, &event.name, &why),
    };
    let Some(card) = track_card::begin(pen, (&entry, gallery), Some(&event.advice), cx) else {
        return;
    };
    let step = (175.0 / cup.events.len() as f32).min(40.0);
    for (index, event) in cup.events.iter().enumerate() {
        let (at, pen) = (card.at + vec2(0.0, 4.0 + step * index as f32), &mut *card.pen);
        if index == chosen {
            pen.plate(
                at - vec2(10.0, step / 2.0 - 2.0),
                vec2(card.width + 20.0, step - 4.0),
                pen.palette.text.faded(0.14),
            );
        }
        let ink = if index == chosen { pen.palette.accent } else { pen.palette.text };
        pen.text_within(&prose(&event.name), at, 265.0, pen.figures(22.0).coloured(ink));
        pen.text_within(
            &kind_of(event, words),
            at + Vec2::X * (card.width - 92.0),
            130.0,
            pen.label(17.0).right(),
        );
        pen.stars(
            at + Vec2::X * (card.width - 38.0),
            12.0,
            career.result(cup, event).map_or(0, |it| it.stars),
        );
    }
}

/// The leaders, and the player however far down.
fn standings(card: &mut Card, cup: &Cup, table: &Table, cx: &Context) {
    let (cast, own) = (
        Cast::shipped().led_by(cup.rival.as_deref().unwrap_or_default()),
        cx.store.settings.player_name(),
    );
    let own_place = table.iter().position(|row| row.0 == 0).unwrap_or(0);
    for place in (0..LISTED - 1).chain([own_place.max(LISTED - 1)]) {
        let (driver, points) = table[place];
        let name = driver.checked_sub(1).map_or(&own, |rival| &cast.rivals()[rival].name);
        let ink = if driver == 0 { card.pen.palette.accent } else { card.pen.palette.text };
        let style = card.pen.figures(20.0).coloured(ink);
        card.mark_own(driver == 0);
        card.pen.text_within(&format!("{}   {name}", place + 1), card.at, 360.0, style);
        card.pen.text(&points.to_string(), card.at + Vec2::X * card.width, style.right());
        card.at.y += 25.0;
    }
}

fn kind_of(event: &Event, words: &Words) -> String {
    match event.kind {
        _ if event.targets.is_some() => tr!(words, "career-lesson"),
        Kind::TimeTrial => tr!(words, "career-time-trial"),
        Kind::Rally => tr!(words, "career-rally"),
        Kind::Knockout => tr!(words, "career-knockout"),
        Kind::Drift => tr!(words, "word-drift"),
        _ => event
            .laps
            .map_or(tr!(words, "career-race"), |laps| tr!(words, "career-laps", laps = laps)),
    }
}
