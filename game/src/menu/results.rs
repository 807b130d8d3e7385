//! The table that is shown once the players have finished.

use chicane_content::tr;
use chicane_content::words::Words;
use chicane_race::{Car, Race};
use chicane_view::LapTime;
use chicane_view::hud::Pen;
use glam::vec2;

use super::panels::medals;
use crate::play::RaceScreen;

const LEFT: f32 = -110.0;
const WIDTH: f32 = 680.0;

/// The pen's origin is the middle of the picture.
pub(super) fn draw(pen: &mut Pen, screen: &RaceScreen, words: &Words) {
    let (cars, order) = (screen.race().cars(), screen.race().standings());
    let row = if cars.len() > 12 { 27.0 } else { 38.0 };
    let unfinished =
        if screen.has_ended() { &tr!(words, "word-retired") } else { &tr!(words, "word-racing") };
    let (left, right) = (LEFT, LEFT + WIDTH);
    let mut top = (220.0 - row * cars.len() as f32).min(-200.0);

    pen.plate(vec2(left, top), vec2(WIDTH, 58.0), pen.palette.accent);
    let dark = |size| pen.figures(size).coloured(pen.palette.panel);
    let (heading, aside) = (dark(42.0), dark(24.0).right());
    pen.text(&headline(screen, words), vec2(left + 22.0, top + 29.0), heading);
    pen.text_within(&awards(screen, words), vec2(right - 22.0, top + 33.0), 330.0, aside);
    top += 61.0;
    pen.plate(vec2(left, top), vec2(WIDTH, 24.0), pen.palette.panel.faded(0.9));
    let columns = [left + 62.0, left + 225.0, right - 150.0, right - 20.0];
    for (index, id) in ["word-driver", "word-car", "word-best_lap", "word-time"].iter().enumerate()
    {
        let style = if index < 2 { pen.label(18.0) } else { pen.label(18.0).right() };
        pen.text(&words.format(id, []), vec2(columns[index], top + 12.0), style);
    }
    top += 26.0;

    for &index in order {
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
            pen.text(&LapTime(best).to_string(), vec2(columns[2], middle), style.right());
        }
        if !car.penalty().is_zero() {
            let text = tr!(
                words,
                "results-penalty",
                seconds = format!("{:.1}", car.penalty().as_secs_f32())
            );
            let lettering = pen.figures(16.0).coloured(ink.faded(0.85)).right();
            pen.text(&text, vec2(columns[2] - 112.0, middle), lettering);
        }
        let text = time_of(screen.race(), car, words).unwrap_or_else(|| unfinished.clone());
        pen.text(&text, vec2(columns[3], middle), style.right());
        top += row;
    }
}

fn headline(screen: &RaceScreen, words: &Words) -> String {
    match screen.own_cars() {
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

/// The medal and the record that the player has won, or else the track's name.
fn awards(screen: &RaceScreen, words: &Words) -> String {
    let race = screen.race();
    let best = screen.own_cars().first().and_then(|car| car.timing().best_lap());
    let medal = race.track().medals.filter(|_| race.rules().allows_records()).and_then(|times| {
        let (ranks, won) = medals(times, best, words);
        Some(ranks[..won].last()?.0.clone())
    });
    let won: Vec<_> =
        medal.into_iter().chain(screen.has_record.then(|| tr!(words, "word-record"))).collect();
    if won.is_empty() { race.track().name.clone() } else { won.join("  ·  ") }
}

fn time_of(race: &Race, car: &Car, words: &Words) -> Option<String> {
    let time = car.timing().finish()?;
    let best = race
        .cars()
        .iter()
        .filter(|it| race.laps_down(it) == 0)
        .filter_map(|it| it.timing().finish())
        .min()?;
    Some(match race.laps_down(car) {
        0 if time == best => LapTime(time).to_string(),
        0 => format!("+{:.3}", (time - best).as_secs_f64()),
        laps => tr!(words, "results-laps-down", laps = laps),
    })
}
