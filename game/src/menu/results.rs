//! The table that is shown once the players have finished.

use chicane_race::Car;
use glam::vec2;

use super::wording::Words;
use crate::hud::Pen;
use crate::outcome::LapTime;
use crate::play::Racing;

const LEFT: f32 = -110.0;
const WIDTH: f32 = 680.0;

/// The pen's origin is the middle of the picture.
pub(super) fn draw(pen: &mut Pen, racing: &Racing, words: &Words) {
    let (cars, order) = (racing.race().cars(), racing.race().standings());
    let row = if cars.len() > 12 { 27.0 } else { 38.0 };
    let unfinished = if racing.has_ended() { &words.retired } else { &words.racing };
    let (left, right) = (LEFT, LEFT + WIDTH);
    let mut top = (220.0 - row * cars.len() as f32).min(-200.0);

    pen.plate(vec2(left, top), vec2(WIDTH, 58.0), pen.palette.accent);
    let dark = |size| pen.figures(size).coloured(pen.palette.panel);
    let (heading, aside) = (dark(42.0), dark(24.0).right());
    pen.text(&verdict(racing, words), vec2(left + 22.0, top + 29.0), heading);
    pen.text_within(&honours(racing, words), vec2(right - 22.0, top + 33.0), 330.0, aside);
    top += 61.0;
    pen.plate(vec2(left, top), vec2(WIDTH, 24.0), pen.palette.panel.faded(0.9));
    let columns = [left + 62.0, left + 225.0, right - 150.0, right - 20.0];
    for (index, name) in
        [&words.driver, &words.car, &words.best_lap, &words.time].into_iter().enumerate()
    {
        let style = if index < 2 { pen.label(18.0) } else { pen.label(18.0).right() };
        pen.text(name, vec2(columns[index], top + 12.0), style);
    }
    top += 26.0;

    for &index in order {
        let (car, middle) = (&cars[index], top + row / 2.0 - 1.0);
        let (plate, ink) = match racing.stage.own_cars().contains(&index) {
            true => (pen.palette.text, pen.palette.panel),
            false => (pen.palette.panel.faded(0.93), pen.palette.text),
        };
        pen.plate(vec2(left, top), vec2(WIDTH, row - 2.0), plate);
        let style = pen.figures(11.0 + 0.33 * row).coloured(ink);
        pen.text(&car.place().to_string(), vec2(left + 44.0, middle), style.right());
        pen.text_within(&car.entrant().name, vec2(columns[0], middle), 155.0, style);
        pen.text_within(
            &car.spec().name,
            vec2(columns[1], middle),
            170.0,
            style.coloured(ink.faded(0.75)),
        );
        if let Some(best) = car.timing().best_lap() {
            pen.text(&LapTime(best).to_string(), vec2(columns[2], middle), style.right());
        }
        pen.text(
            &time_of(car, &cars[order[0]], unfinished),
            vec2(columns[3], middle),
            style.right(),
        );
        top += row;
    }
}

fn verdict(racing: &Racing, words: &Words) -> String {
    match racing.own_cars() {
        [own] if racing.race().cars().len() > 1 && own.has_finished() => match own.place() {
            1 => words.won.clone(),
            place => format!("{} {place}", words.placed),
        },
        _ => words.finished.clone(),
    }
}

/// The medal and the record that the player has won, or else the track's name.
fn honours(racing: &Racing, words: &Words) -> String {
    let race = racing.race();
    let best = racing.own_cars().first().and_then(|car| car.timing().best_lap());
    let medal = race.track().medals.filter(|_| !race.setup().rules.items).and_then(|medals| {
        let (ranks, won) = words.medals(medals, best);
        Some(ranks[..won].last()?.0)
    });
    let won: Vec<_> =
        medal.into_iter().chain(racing.has_record.then_some(&words.record)).cloned().collect();
    if won.is_empty() { race.track().name.clone() } else { won.join("  ·  ") }
}

fn time_of(car: &Car, winner: &Car, unfinished: &str) -> String {
    match car.timing().finish().zip(winner.timing().finish()) {
        Some((time, _)) if car.place() == 1 => LapTime(time).to_string(),
        Some((time, best)) => format!("+{:.3}", time.saturating_sub(best).as_secs_f64()),
        None => unfinished.to_owned(),
    }
}
