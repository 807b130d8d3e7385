//! The table of who is on the server, with the rules and the latest chat under it.

use chicane_content::tr;
use chicane_content::words::Words;
use chicane_net::{ConnectionStatus, Lobby, MemberStatus, Offer, Phase, RaceRules, Rivals};
use chicane_view::hud::Pen;
use glam::vec2;

use super::card::Card;
use super::chat;
use super::settings::WEATHERS;
use crate::play::OnlineSession;

const LEFT: f32 = -10.0;
const WIDTH: f32 = 580.0;
const TOP: f32 = -270.0;
/// That the members' rows share, and the tallest that one is.
const ROOM: f32 = 252.0;
const ROW: f32 = 38.0;
/// More members than this are shown in so many columns, with only their names and points.
const MOST_IN_FULL: usize = 11;
const COLUMNS: usize = 3;
/// Chat takes the room that is left above this.
const BOTTOM: f32 = 272.0;

/// The pen's origin is the middle of the picture.
pub(super) fn draw(pen: &mut Pen, online: &OnlineSession, words: &Words) {
    let (state, right) = (&online.state, LEFT + WIDTH);
    pen.plate(vec2(LEFT, TOP), vec2(WIDTH, 58.0), pen.palette.accent);
    let dark = |size| pen.figures(size).coloured(pen.palette.panel);
    let (heading, aside) = (dark(38.0), dark(24.0).right());
    let title = state.offer.as_ref().map_or(&online.addresses[0], |offer| &offer.track.title);
    pen.text_within(title, vec2(LEFT + 22.0, TOP + 29.0), 410.0, heading);
    if let Some(Offer { laps, .. }) = state.offer.as_deref() {
        pen.text_within(
            &tr!(words, "lobby-laps", laps = laps),
            vec2(right - 22.0, TOP + 33.0),
            120.0,
            aside,
        );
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
        top = members(pen, (lobby, offer), top + 8.0, words) + 6.0;
        let text = rules_in_words(lobby, offer, words);
        let lines = (pen.text_width(&text, pen.words(20.0)) / (WIDTH - 110.0)).ceil().min(4.0);
        let mut card = Card::new(pen, vec2(LEFT, top), vec2(WIDTH, 14.0 + 25.0 * lines));
        card.at.y -= 11.0;
        card.paragraph(&text, lines as usize);
        top += 18.0 + 25.0 * lines;
    }
    let room = ((BOTTOM - top - 10.0) / chat::LINE).max(1.0) as usize;
    let rows = chat::wrap(pen, &state.chat, WIDTH - 48.0, room);
    if !rows.is_empty() {
        let card =
            Card::new(pen, vec2(LEFT, top), vec2(WIDTH, 10.0 + chat::LINE * rows.len() as f32));
        chat::draw_rows(card.pen, &rows, card.at - vec2(0.0, 13.0), card.width);
    }
}

/// Everything that is not as in a plain race, and then the votes for its track.
pub(crate) fn rules_in_words(lobby: &Lobby, offer: &Offer, words: &Words) -> String {
    let RaceRules { rivals, difficulty, options, grid_place, conditions } = offer.rules;
    let levels = ["lobby-easy", "lobby-medium", "lobby-hard", "lobby-expert"];
    let level = words.format(levels[difficulty as usize], []);
    let mut parts = vec![match rivals {
        Rivals::FillTo(cars) => tr!("lobby-rivals-fill", cars = cars, level = level),
        Rivals::Exactly(count) => tr!("lobby-rivals", count = count, level = level),
        _ => level,
    }];
    let switches = [
        (options.qualifying, "row-qualify"),
        (options.wear, "row-wear"),
        (options.fuel, "row-fuel"),
        (options.damage, "row-damage"),
        (options.showers, "row-showers"),
        (options.items, "row-items"),
        (options.rally, "row-rally"),
        (options.knockout, "row-knockout"),
        (options.drift, "row-drift"),
        (conditions.reversed, "word-reversed"),
    ];
    let weathers =
        WEATHERS.map(|(weather, id)| (weather.is_some() && weather == conditions.weather, id));
    let on = switches.into_iter().chain(weathers).filter(|switch| switch.0);
    parts.extend(on.map(|(_, id)| words.format(id, [])));
    let minutes = conditions.hour.map(|hour| (60.0 * hour).round() as u32);
    parts.extend(minutes.map(|minutes| format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60)));
    parts.extend(grid_place.map(|place| tr!("lobby-grid", place = place)));
    let votes =
        lobby.members.iter().filter_map(|member| offer.ballot.get(usize::from(member.vote?)));
    let (all, won) =
        (votes.clone().count(), votes.filter(|title| **title == offer.track.title).count());
    parts.extend((all > 0).then(|| tr!("lobby-votes", won = won, all = all)));
    parts.join("  ·  ")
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

/// Returns its bottom. Once there are points, the leader comes first.
fn members(pen: &mut Pen, (lobby, offer): (&Lobby, &Offer), top: f32, words: &Words) -> f32 {
    let mut order: Vec<_> = (0..).zip(&lobby.members).collect();
    order.sort_by_key(|(_, member)| std::cmp::Reverse(member.points));
    let columns = if order.len() > MOST_IN_FULL { COLUMNS } else { 1 };
    let (rows, width) = (order.len().div_ceil(columns), WIDTH / columns as f32);
    let (row, has_points) = ((ROOM / rows as f32).min(ROW).floor(), order[0].1.points > 0);
    for (place, (index, member)) in order.into_iter().enumerate() {
        let (left, top) = (LEFT + width * (place / rows) as f32, top + row * (place % rows) as f32);
        let (plate, ink) = match index == lobby.own {
            true => (pen.palette.text, pen.palette.panel),
            false => (pen.palette.panel.faded(0.93), pen.palette.text),
        };
        pen.plate(vec2(left, top), vec2(width - (columns - 1) as f32, row - 2.0), plate);
        let (style, middle) = (pen.figures(10.0 + 0.36 * row).coloured(ink), top + row / 2.0 - 1.0);
        let (faint, right) = (style.coloured(ink.faded(0.75)), left + width);
        let points = if has_points { member.points.to_string() } else { String::new() };
        let mark = match member.status {
            MemberStatus::Idle => None,
            MemberStatus::Ready => Some(tr!(words, "word-ready")),
            MemberStatus::Racing => Some(tr!(words, "word-racing")),
        };
        if columns > 1 {
            pen.text_within(&member.name, vec2(left + 26.0, middle), width - 66.0, style);
            pen.text(&points, vec2(right - 12.0, middle), faint.right());
            mark.inspect(|_| {
                pen.plate(vec2(left + 7.0, top + 3.0), vec2(12.0, row - 8.0), pen.palette.accent)
            });
            continue;
        }
        pen.text_within(&member.name, vec2(left + 22.0, middle), 150.0, style);
        let car = offer.cars.get(usize::from(member.car)).map_or("", |it| &it.title);
        pen.text_within(car, vec2(left + 178.0, middle), 135.0, faint);
        if has_points {
            pen.text_within(
                &tr!("lobby-points", points = points),
                vec2(left + 386.0, middle),
                70.0,
                style.right(),
            );
        }
        pen.text_within(
            &tr!("unit-ms", value = member.ping_ms),
            vec2(right - 16.0, middle),
            74.0,
            faint.right(),
        );
        if let Some(mark) = mark {
            pen.plate(vec2(left + 396.0, top + 2.0), vec2(88.0, row - 6.0), pen.palette.accent);
            let lettering = style.coloured(pen.palette.panel).centred();
            pen.text_within(&mark, vec2(left + 440.0, middle), 82.0, lettering);
        }
    }
    top + row * rows as f32
}
