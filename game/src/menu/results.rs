//! What is shown once the players have finished: the table, and what the first of them has won.

use std::time::Duration;

use chicane_content::cups::Kind;
use chicane_content::tr;
use chicane_content::track_library::FIRST_TRACKS;
use chicane_content::words::{Words, figure, prose};
use chicane_race::{Car, Race};
use chicane_view::LapTime;
use chicane_view::hud::{Pen, medal_name};
use glam::{Vec2, vec2};

use super::gallery::Strip;
use super::podium::{self, Podium};
use super::upright;
use crate::play::{CupEvent, RaceScreen};

const LEFT: f32 = -110.0;
const WIDTH: f32 = 680.0;
/// The most of a lone driver's laps that are listed, and of the sectors.
const LAPS: usize = 8;
const SECTORS: usize = 4;
/// Of the table. In a larger field, the last few are those around the player.
const MOST_ROWS: usize = 20;
const NEIGHBOURS: usize = 5;

/// The pen's origin is the middle of the picture.
pub(super) fn draw(pen: &mut Pen, screen: &RaceScreen, podium: &mut Podium, words: &Words) {
    let race = screen.race();
    let rows = race.cars().len().min(MOST_ROWS) as f32;
    let row = (400.0 / rows).clamp(22.0, 38.0).floor();
    let top = (116.0 - row * rows).min(podium::CORNER.y - 4.0);
    pen.plate(vec2(LEFT, top), vec2(WIDTH, 58.0), pen.palette.accent);
    let dark = |size| pen.figures(size).coloured(pen.palette.panel);
    let (heading, aside) = (dark(42.0), dark(22.0).right());
    let width =
        pen.text_within(&headline(screen, words), vec2(LEFT + 22.0, top + 29.0), 360.0, heading);
    pen.text_within(
        &occasion(screen, words),
        vec2(LEFT + WIDTH - 22.0, top + 33.0),
        WIDTH - width - 64.0,
        aside,
    );
    let bottom = match (race.cars(), &screen.scoring.stakes.event) {
        ([_], Some(event)) if event.event.targets.is_some() => {
            targets(pen, (race, event), top + 61.0, words)
        }
        ([_], _) => laps(pen, screen, top + 61.0, words),
        _ => table(pen, screen, (top + 61.0, row), words),
    };
    let has_targets =
        screen.scoring.stakes.event.as_ref().is_some_and(|it| it.event.targets.is_some());
    if screen.is_driven() && !has_targets {
        sectors(pen, screen, bottom + 4.0, words);
    }
    upright::below(pen, upright::ROWS);
    let (awards, middle) = (&screen.scoring.awards, podium::CORNER + podium::SIZE / 2.0);
    if race.cars().len() > 1 && !race.rules().qualifying {
        podium.draw(pen, race);
        awards.stars.into_iter().for_each(|stars| pen.stars(middle - Vec2::Y * 98.0, 20.0, stars));
        return;
    }
    pen.panel(podium::CORNER - 4.0, podium::SIZE + 8.0, 8.0, pen.palette.panel.faded(0.93));
    match awards.stars {
        Some(stars) => pen.stars(middle, 52.0, stars),
        None => {
            pen.medal(middle - Vec2::Y * 22.0, 84.0, awards.medal);
            let name =
                awards.medal.map_or(tr!(words, "results-no-medal"), |it| medal_name(it, words));
            pen.text_within(
                &name,
                middle + Vec2::Y * 92.0,
                podium::SIZE.x - 20.0,
                pen.figures(34.0).centred(),
            );
        }
    }
}

/// One line of a lone driver's results. Returns the top of the next.
fn line(pen: &mut Pen, top: f32, [label, figure]: [&str; 2], is_marked: bool) -> f32 {
    let (plate, ink) = match is_marked {
        true => (pen.palette.text, pen.palette.panel),
        false => (pen.palette.panel.faded(0.93), pen.palette.text),
    };
    pen.plate(vec2(LEFT, top), vec2(WIDTH, 38.0), plate);
    let style = pen.figures(24.0).coloured(ink);
    pen.text(label, vec2(LEFT + 22.0, top + 19.0), style);
    pen.text(figure, vec2(LEFT + WIDTH - 20.0, top + 19.0), style.right());
    top + 40.0
}

/// The last few, with the best marked.
fn laps(pen: &mut Pen, screen: &RaceScreen, top: f32, words: &Words) -> f32 {
    let (car, fair) = (&screen.race().cars()[0], screen.session.simulation.fair_laps(0));
    if screen.race().rules().drift {
        return line(
            pen,
            top,
            [&tr!(words, "word-points"), &figure(car.drift().points(), 0)],
            true,
        );
    }
    let (laps, best) = (car.timing().laps(), fair.iter().min_by_key(|lap| lap.1));
    let listed = laps.iter().enumerate().skip(laps.len().saturating_sub(LAPS));
    listed.fold(top, |top, (number, &time)| {
        let label = match fair.contains(&(number, time)) {
            true => tr!(words, "results-lap", lap = number + 1),
            false => tr!(words, "results-rewound-lap", lap = number + 1),
        };
        line(pen, top, [&label, &LapTime(time).to_string()], best == Some(&(number, time)))
    })
}

/// A lesson's figure, and what each star takes.
fn targets(pen: &mut Pen, (race, event): (&Race, &CupEvent), top: f32, words: &Words) -> f32 {
    let is_drift = event.event.kind == Kind::Drift;
    let shown = |value: f32| match is_drift {
        true => figure(value, 0),
        false => LapTime(Duration::from_millis((1000.0 * value).round() as u64)).to_string(),
    };
    let label = if is_drift { tr!(words, "word-points") } else { tr!(words, "word-time") };
    let why = if event.event.kind == Kind::Stop {
        tr!(words, "lesson-overshot")
    } else {
        tr!(words, "lesson-no-stop")
    };
    let top = line(pen, top, [&label, &event.figure(race).map_or(why, shown)], true);
    let stars = (1..).zip(event.event.targets.into_iter().flatten());
    stars.fold(top, |top, (stars, target)| {
        line(pen, top, [&"★".repeat(stars), &shown(target)], false)
    })
}

/// The first player's best in each, against their best before this race; and their medal.
fn sectors(pen: &mut Pen, screen: &RaceScreen, top: f32, words: &Words) {
    let (Some(car), awards) = (screen.own_cars().first(), &screen.scoring.awards) else { return };
    let times = car.timing().best_sectors();
    if times.is_empty() || !screen.race().rules().allows_records() {
        return;
    }
    pen.plate(vec2(LEFT, top), vec2(WIDTH, 66.0), pen.palette.panel.faded(0.93));
    for (sector, time) in times.iter().enumerate().take(SECTORS) {
        let at = vec2(
            LEFT + 24.0 + 392.0 * sector as f32 / times.len().clamp(3, SECTORS) as f32,
            top + 19.0,
        );
        let label = tr!("hud-sector", number = sector + 1);
        pen.text(&label, at, pen.label(14.0));
        pen.text(&figure(time.as_secs_f32(), 3), at + Vec2::Y * 18.0, pen.figures(20.0));
        if let Some(&best) = awards.former.as_ref().and_then(|record| record.sectors_ms.get(sector))
        {
            let lost = time.as_secs_f32() - best as f32 / 1000.0;
            let (sign, ink) = if lost < 0.0 {
                ("▼ −", pen.palette.faster)
            } else {
                ("▲ +", pen.palette.slower)
            };
            pen.text(
                &format!("{sign}{}", figure(lost.abs(), 3)),
                at + Vec2::Y * 36.0,
                pen.figures(15.0).coloured(ink),
            );
        }
    }
    let (right, style) = (vec2(LEFT + WIDTH - 82.0, top + 22.0), pen.figures(20.0).right());
    pen.medal(right + vec2(40.0, 11.0), 26.0, awards.medal);
    if awards.has_record {
        pen.text_within(
            &tr!(words, "word-record"),
            right,
            185.0,
            style.coloured(pen.palette.faster),
        );
    }
    let next = screen.scoring.target(1).filter(|target| Some(target.0) > awards.medal);
    if let Some((medal, time)) = next {
        pen.text_within(
            &format!("{}  {}", medal_name(medal, words), LapTime(time)),
            right + Vec2::Y * 24.0,
            185.0,
            pen.label(18.0).right(),
        );
    }
}

/// Its rows are so high. Returns its bottom.
fn table(pen: &mut Pen, screen: &RaceScreen, (mut top, row): (f32, f32), words: &Words) -> f32 {
    let (cars, order) = (screen.race().cars(), screen.race().standings());
    let unfinished =
        if screen.has_ended() { &tr!(words, "word-retired") } else { &tr!(words, "word-racing") };
    let (left, right) = (LEFT, LEFT + WIDTH);
    let result = if screen.race().rules().drift { "word-points" } else { "word-time" };
    pen.plate(vec2(left, top), vec2(WIDTH, 24.0), pen.palette.panel.faded(0.9));
    let columns = [left + 62.0, left + 225.0, right - 150.0, right - 20.0];
    for (index, id) in ["word-driver", "word-car", "word-best_lap", result].iter().enumerate() {
        let style = if index < 2 { pen.label(18.0) } else { pen.label(18.0).right() };
        pen.text_within(
            &words.format(id, []),
            vec2(columns[index], top + 12.0),
            [150.0, 140.0, 150.0, 120.0][index],
            style,
        );
    }
    top += 26.0;

    let own = screen.own_cars().first().map_or(0, Car::place);
    let (leaders, rest) = order.split_at(order.len().min(MOST_ROWS - NEIGHBOURS));
    let around = Strip::around(own.saturating_sub(leaders.len() + 1), rest.len(), NEIGHBOURS);
    for &index in leaders.iter().chain(&rest[around]) {
        let (car, middle) = (&cars[index], top + row / 2.0 - 1.0);
        let (plate, ink) = match screen.session.own_cars().contains(&index) {
            true => (pen.palette.text, pen.palette.panel),
            false => (pen.palette.panel.faded(0.93), pen.palette.text),
        };
        pen.plate(vec2(left, top), vec2(WIDTH, row - 2.0), plate);
        let style = pen.figures(11.0 + 0.33 * row).coloured(ink);
        pen.text(&car.place().to_string(), vec2(left + 44.0, middle), style.right());
        pen.text_within(&car.entrant().name, vec2(columns[0], middle), 155.0, style);
        let lettering = style.coloured(ink.faded(0.75));
        pen.text_within(
            &car.spec().name,
            vec2(columns[1], middle),
            if car.penalty().is_zero() { 170.0 } else { 135.0 },
            lettering,
        );
        if let Some(best) = car.timing().best_lap() {
            pen.text_within(
                &LapTime(best).to_string(),
                vec2(columns[2], middle),
                104.0,
                style.right(),
            );
        }
        if !car.penalty().is_zero() {
            let text =
                tr!(words, "results-penalty", seconds = figure(car.penalty().as_secs_f32(), 1));
            let lettering = pen.figures(16.0).coloured(ink.faded(0.85)).right();
            pen.text(&text, vec2(columns[2] - 112.0, middle), lettering);
        }
        let text = time_of(screen.race(), car, words).unwrap_or_else(|| unfinished.clone());
        pen.text_within(&text, vec2(columns[3], middle), 122.0, style.right());
        top += row;
    }
    top
}

fn headline(screen: &RaceScreen, words: &Words) -> String {
    match screen.own_cars() {
        [_] if screen.race().cars().len() == 1
            && let Some(stars) = screen.scoring.awards.stars =>
        {
            if stars > 0 {
                tr!(words, "results-passed")
            } else {
                tr!(words, "results-try-again")
            }
        }
        [own] if screen.race().rules().qualifying && own.has_finished() => match own.place() {
            1 => tr!(words, "results-pole"),
            place => tr!(words, "results-qualified", place = place),
        },
        _ if screen.race().rules().qualifying => tr!(words, "hud-qualifying"),
        [own] if screen.race().cars().len() > 1 && own.has_finished() => match own.place() {
            1 => tr!(words, "word-won"),
            place => tr!(words, "results-placed", place = place),
        },
        _ => tr!(words, "word-finished"),
    }
}

/// The event, the championship's round, or else the track.
fn occasion(screen: &RaceScreen, words: &Words) -> String {
    let (stakes, track) = (&screen.scoring.stakes, &screen.race().track().name);
    let round = stakes
        .round
        .map(|round| tr!(words, "menu-round", round = round, rounds = FIRST_TRACKS, track = track));
    stakes.event.as_ref().map(|it| prose(&it.event.name)).or(round).unwrap_or_else(|| track.clone())
}

fn time_of(race: &Race, car: &Car, words: &Words) -> Option<String> {
    let time = car.timing().finish()?;
    if race.rules().drift {
        return Some(figure(car.drift().points(), 0));
    } else if race.rules().knockout {
        return Some(match car.place() {
            1 => LapTime(time).to_string(),
            _ => tr!(words, "results-out-at", seconds = time.as_secs()),
        });
    }
    let best = race
        .cars()
        .iter()
        .filter(|it| race.laps_down(it) == 0)
        .filter_map(|it| it.timing().finish())
        .min()?;
    Some(match race.laps_down(car) {
        0 if time == best => LapTime(time).to_string(),
        0 => format!("+{}", figure((time - best).as_secs_f64(), 3)),
        laps => tr!(words, "results-laps-down", laps = laps),
    })
}
