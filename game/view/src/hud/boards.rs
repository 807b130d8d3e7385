//! The position, the standings and the times.

use std::time::Duration;

use chicane_content::tr;
use chicane_content::words;
use chicane_content::words::Words;
use chicane_race::{Car, ENDLESS, Ghost, Medal, Race};
use glam::{Vec2, vec2};

use super::pen::Pen;
use crate::LapTime;

pub(super) const POSITION_SIZE: Vec2 = vec2(226.0, 62.0);
pub(super) const TIMES_SIZE: Vec2 = vec2(214.0, 186.0);
pub(super) const ROW: Vec2 = vec2(206.0, 23.0);
const MOST_ROWS: usize = 6;

pub(super) fn standings_size(race: &Race) -> Vec2 {
    ROW * vec2(1.0, race.cars().len().min(MOST_ROWS) as f32)
}

pub(super) fn position(pen: &mut Pen, race: &Race, car: &Car) {
    let mut left = 6.0;
    if race.cars().len() > 1 {
        let dark = pen.figures(56.0).coloured(pen.palette.panel);
        let (place, count) = (car.place().to_string(), format!("/{}", race.cars().len()));
        let small = pen.figures(24.0).coloured(pen.palette.panel);
        let width = pen.text_width(&place, dark) + pen.text_width(&count, small) + 34.0;
        pen.plate(vec2(left, 0.0), vec2(width, 62.0), pen.palette.accent);
        let end = left + 12.0 + pen.text(&place, vec2(left + 12.0, 31.0), dark);
        pen.text(&count, vec2(end + 3.0, 41.0), small);
        left += width + 4.0;
    }
    let (label, figure) = if race.track().road().is_loop() {
        let lap = (car.timing().laps().len() + 1).min(race.laps() as usize);
        (
            tr!("hud-lap"),
            if race.laps() == ENDLESS { lap.to_string() } else { format!("{lap}/{}", race.laps()) },
        )
    } else {
        let share = car.progress().distance() / f64::from(race.track().lap_length());
        (tr!("hud-stage"), tr!("unit-percent", value = (100.0 * share.clamp(0.0, 1.0)).floor()))
    };
    let least = pen.text_width(&label, pen.label(15.0)).clamp(40.0, 70.0);
    let width = 30.0 + pen.text_width(&figure, pen.figures(34.0)).max(least);
    pen.plate(vec2(left, 0.0), vec2(width, 62.0), pen.shade());
    pen.text_within(
        &label,
        vec2(left + width / 2.0 + 2.0, 15.0),
        width - 16.0,
        pen.label(15.0).centred(),
    );
    pen.text(&figure, vec2(left + width / 2.0 - 1.0, 40.0), pen.figures(34.0).centred());
}

/// The leader, and the cars round the player, each with its gap to the player.
pub(super) fn standings(pen: &mut Pen, race: &Race, own: usize) {
    let (cars, order) = (race.cars(), race.standings());
    if cars.len() < 2 {
        return;
    }
    let rows = order.len().min(MOST_ROWS);
    let first = cars[own].place().saturating_sub(rows - 2).min(order.len() - rows);
    for row in 0..rows {
        let index = order[if row == 0 { 0 } else { first + row }];
        let gap = gap_between(race, index, own);
        standing(pen, row, (race, index), index == own, gap);
    }
}

/// One row of a table of places.
pub(super) fn standing(
    pen: &mut Pen,
    row: usize,
    (race, index): (&Race, usize),
    is_own: bool,
    gap: Option<String>,
) {
    let (car, top) = (&race.cars()[index], row as f32 * ROW.y);
    let (plate, ink) = match is_own {
        true => (pen.palette.text.faded(0.92), pen.palette.panel),
        false => (pen.shade(), pen.palette.text),
    };
    pen.plate(vec2(2.0, top), ROW - vec2(4.0, 2.0), plate);
    let (middle, style) = (top + ROW.y / 2.0 - 1.0, pen.figures(16.0).coloured(ink));
    pen.text(&car.place().to_string(), vec2(27.0, middle), style.right());
    for (colour, (left, width)) in
        super::colours_of(race, index).into_iter().zip([(33.0, 7.0), (40.0, 3.0)])
    {
        pen.plate(vec2(left, top), vec2(width, ROW.y - 2.0), colour);
    }
    let faint = pen.figures(15.0).coloured(ink.faded(0.7)).right();
    let taken = gap.map_or(0.0, |gap| pen.text(&gap, vec2(ROW.x - 11.0, middle), faint));
    pen.text_within(&car.entrant().name, vec2(50.0, middle), ROW.x - 66.0 - taken, style);
}

/// How far `car` is behind `player`, or ahead; or its points in a drift event. One that has passed
/// others is shown as no nearer than they are.
pub(super) fn gap_between(race: &Race, car: usize, player: usize) -> Option<String> {
    let (cars, order) = (race.cars(), race.standings());
    if race.rules().drift {
        return Some(words::figure(cars[car].drift().points(), 0));
    } else if race.rules().knockout && (cars[car].has_finished() || cars[player].has_finished()) {
        return (cars[car].has_finished() && cars[car].place() > 1).then(|| tr!("hud-out"));
    }
    let place_of = |car: usize| order.iter().position(|&it| it == car);
    let (place, own) = (place_of(car)?, place_of(player)?);
    let (sign, between) = if place < own { ('−', place..own) } else { ('+', own + 1..place + 1) };
    let gap = |&other: &usize| {
        let (behind, ahead) = if place < own { (player, other) } else { (other, player) };
        race.gap(&cars[behind], &cars[ahead])
    };
    let seconds = order[between].iter().filter_map(gap).max()?.as_secs_f32();
    Some(format!("{sign}{}", words::figure(seconds, 1)))
}

/// The seconds by which a car's latest split missed the best of any other car that has got there.
pub(super) fn behind_best_split(race: &Race, own: usize) -> Option<f32> {
    let splits = race.cars()[own].timing().splits();
    let others = race.cars().iter().enumerate().filter(|&(index, _)| index != own);
    let best = others
        .filter_map(|(_, car)| car.timing().splits().get(splits.len().checked_sub(1)?))
        .min()?;
    Some(splits.last()?.as_secs_f32() - best.as_secs_f32())
}

/// `split` is the last sector's number, and by how many seconds it missed the best.
pub(super) fn times(
    pen: &mut Pen,
    (race, car): (&Race, &Car),
    (ghost, target): (Option<&Ghost>, Option<(Medal, Duration)>),
    split: Option<(usize, f32)>,
) {
    let timing = car.timing();
    let running =
        Duration::from_secs_f64(race.clock_of(car).max(0.0)).saturating_sub(timing.lap_began());
    let right = TIMES_SIZE.x - 18.0;
    pen.plate(vec2(5.0, 0.0), vec2(TIMES_SIZE.x - 10.0, 48.0), pen.shade());
    let shown = LapTime(timing.finish().unwrap_or(running)).to_string();
    pen.text(&shown, vec2(right, 24.0), pen.figures(38.0).right());

    let mut top = 51.0;
    let mut row = |pen: &mut Pen, label: &str, figure: &str, colour| {
        pen.plate(vec2(40.0, top), vec2(TIMES_SIZE.x - 52.0, 24.0), pen.shade());
        let style = pen.figures(19.0).coloured(colour).right();
        let taken = pen.text(figure, vec2(right - 3.0, top + 12.0), style);
        pen.text_within(label, vec2(51.0, top + 12.0), right - taken - 58.0, pen.label(14.0));
        top += 27.0;
    };
    let name = |medal| super::medal_name(medal, &Words::current()).to_uppercase();
    let own_ghost = ghost.filter(|ghost| ghost.medal().is_none()).map(Ghost::time);
    let rows = [
        (target.map(|it| name(it.0)).unwrap_or_default(), target.map(|it| it.1)),
        (tr!("hud-last"), timing.laps().last().copied()),
        (tr!("hud-best"), timing.best_lap().into_iter().chain(own_ghost).min()),
    ];
    for (label, time) in rows {
        if let Some(time) = time {
            row(pen, &label, &LapTime(time).to_string(), pen.palette.text);
        }
    }
    let gap = ghost.and_then(|ghost| ghost.lead_over(race, car)).map(|gap| gap as f32);
    let split = split.map(|(sector, lost)| match race.rules().is_staggered() {
        true => (tr!("hud-split", number = sector + 1), lost, 1),
        false => (tr!("hud-sector", number = sector + 1), lost, 3),
    });
    for (label, lost, decimals) in
        gap.map(|lost| (tr!("hud-gap"), lost, 2)).into_iter().chain(split)
    {
        let (sign, colour) = if lost < 0.0 {
            ("▼ −", pen.palette.faster)
        } else {
            ("▲ +", pen.palette.slower)
        };
        row(pen, &label, &format!("{sign}{}", words::figure(lost.abs(), decimals)), colour);
    }
}
