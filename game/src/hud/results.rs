//! The table that is shown once the player has finished.

use chicane_race::{Car, Race};
use glam::vec2;

use super::pen::Pen;
use crate::outcome::LapTime;

const WIDTH: f32 = 640.0;

/// The pen's origin is the middle of the picture.
pub(super) fn draw(pen: &mut Pen, race: &Race) {
    let (cars, order) = (race.cars(), race.standings());
    let row = if cars.len() > 12 { 22.0 } else { 32.0 };
    let (left, right) = (-WIDTH / 2.0, WIDTH / 2.0);
    let mut top = -(row * cars.len() as f32 + 128.0) / 2.0 - 10.0;

    pen.plate(vec2(left, top), vec2(WIDTH, 58.0), pen.palette.accent);
    let dark = |size| pen.figures(size).coloured(pen.palette.panel);
    let (heading, aside) = (dark(42.0), dark(20.0).right());
    pen.text(&verdict(race), vec2(left + 22.0, top + 29.0), heading);
    pen.text_within(
        &medal(race).unwrap_or(race.track().name.clone()),
        vec2(right - 22.0, top + 33.0),
        280.0,
        aside,
    );
    top += 61.0;
    pen.plate(vec2(left, top), vec2(WIDTH, 21.0), pen.palette.panel.faded(0.9));
    let columns = [left + 62.0, left + 210.0, right - 150.0, right - 20.0];
    for (index, name) in ["DRIVER", "CAR", "BEST LAP", "TIME"].into_iter().enumerate() {
        let style = if index < 2 { pen.label(14.0) } else { pen.label(14.0).right() };
        pen.text(name, vec2(columns[index], top + 10.5), style);
    }
    top += 23.0;

    for &index in order {
        let (car, middle) = (&cars[index], top + row / 2.0 - 1.0);
        let (plate, ink) = match index {
            0 => (pen.palette.text, pen.palette.panel),
            _ => (pen.palette.panel.faded(0.93), pen.palette.text),
        };
        pen.plate(vec2(left, top), vec2(WIDTH, row - 2.0), plate);
        let style = pen.figures(8.0 + 0.42 * row).coloured(ink);
        pen.text(&car.place().to_string(), vec2(left + 44.0, middle), style.right());
        pen.text_within(&car.entrant().name, vec2(columns[0], middle), 140.0, style);
        pen.text_within(
            &car.spec().name,
            vec2(columns[1], middle),
            170.0,
            style.coloured(ink.faded(0.75)),
        );
        if let Some(best) = car.timing().best_lap() {
            pen.text(&LapTime(best).to_string(), vec2(columns[2], middle), style.right());
        }
        pen.text(&time_of(car, &cars[order[0]]), vec2(columns[3], middle), style.right());
        top += row;
    }
    super::notice(pen, "Enter or A: race again      Esc or Start: menu", top + 26.0);
}

fn verdict(race: &Race) -> String {
    match race.cars()[0].place() {
        _ if race.cars().len() == 1 => "FINISHED".to_owned(),
        1 => "YOU WIN".to_owned(),
        2 => "2ND PLACE".to_owned(),
        3 => "3RD PLACE".to_owned(),
        place => format!("{place}TH PLACE"),
    }
}

fn medal(race: &Race) -> Option<String> {
    let (medals, best) = (race.track().medals?, race.cars()[0].timing().best_lap()?.as_secs_f32());
    let won = [("Gold", medals.gold), ("Silver", medals.silver), ("Bronze", medals.bronze)];
    won.iter().find(|medal| best <= medal.1).map(|medal| format!("{} medal lap", medal.0))
}

fn time_of(car: &Car, winner: &Car) -> String {
    match car.timing().finish().zip(winner.timing().finish()) {
        Some((time, _)) if car.place() == 1 => LapTime(time).to_string(),
        Some((time, best)) => format!("+{:.3}", time.saturating_sub(best).as_secs_f64()),
        None => "racing".to_owned(),
    }
}
