//! What a knockout, a drift event and a medal put up, and the flag.

use chicane_content::tr;
use chicane_content::words;
use chicane_content::words::Words;
use chicane_engine::overlay::Rgba;
use chicane_race::{Car, Medal, Race};
use glam::{Vec2, vec2};

use super::emblems::medal_name;
use super::pen::Pen;

/// A knockout's clock turns urgent with so many seconds left.
const URGENT: f64 = 5.0;
/// The flag's squares: how many there are, and their side.
const SQUARES: [u8; 2] = [24, 5];
const SQUARE: f32 = 22.0;

/// The pen's origin is the middle of the picture, here and below.
pub(super) fn knockout(pen: &mut Pen, race: &Race, own: usize) {
    let Some((last, left)) = race.next_out().filter(|_| race.clock() > 1.0) else { return };
    let (name, seconds) = (&race.cars()[last].entrant().name, left.ceil());
    let text = match last == own {
        true => tr!("hud-you-are-last", seconds = seconds),
        false => tr!("hud-out-in", name = name, seconds = seconds),
    };
    let (plate, ink) = match last == own || left < URGENT {
        true => {
            (if last == own { pen.palette.slower } else { pen.palette.text }, pen.palette.panel)
        }
        false => (pen.shade(), pen.palette.text),
    };
    let style = pen.figures(26.0).coloured(ink).centred();
    let width = pen.text_width(&text, style) + 44.0;
    pen.plate(vec2(-width / 2.0, 282.0), vec2(width, 38.0), plate);
    pen.text(&text, vec2(0.0, 301.0), style);
}

pub(super) fn drift(pen: &mut Pen, race: &Race, car: &Car) {
    let drift = car.drift();
    if !race.rules().drift {
        return;
    }
    pen.plate(vec2(-110.0, 276.0), vec2(220.0, 50.0), pen.shade());
    let taken =
        pen.text(&words::figure(drift.points(), 0), vec2(94.0, 301.0), pen.figures(36.0).right());
    pen.text_within(&tr!("hud-points"), vec2(-92.0, 302.0), 180.0 - taken, pen.label(15.0));
    if drift.chain() > 0 {
        pen.plate(vec2(-102.0, 232.0), vec2(220.0, 40.0), pen.palette.accent);
        let style = pen.figures(30.0).coloured(pen.palette.panel);
        pen.text(&format!("×{}", drift.multiplier()), vec2(-84.0, 252.0), style);
        pen.text(&format!("+{}", drift.chain()), vec2(102.0, 252.0), style.right());
    }
}

/// One that has just been won, so many seconds ago.
pub(super) fn medal(pen: &mut Pen, medal: Medal, age: f32) {
    let grown = if pen.palette.comfort.reduced_motion { 1.0 } else { (5.0 * age).min(1.0) };
    pen.medal(vec2(-172.0, -230.0), 40.0 * grown * (1.0 + 1.2 * (1.0 - grown)), Some(medal));
    let name = medal_name(medal, &Words::current()).to_uppercase();
    pen.text(&name, vec2(-172.0, -174.0), pen.figures(24.0).centred().shadowed());
}

/// It waves for a car that finished so many seconds ago.
pub(super) fn flag(pen: &mut Pen, text: &str, age: f32) {
    let [across, down] = SQUARES;
    let age = if pen.palette.comfort.reduced_motion { 1.0 } else { age };
    let unfurled = (4.0 * age).min(1.0);
    let point = |column: u8, row: u8| {
        let at = vec2(column.into(), row.into()) - vec2(across.into(), down.into()) / 2.0;
        let wave = 7.0 * (0.55 * at.x - 9.0 * age).sin();
        vec2(unfurled * at.x * SQUARE - 0.2 * at.y * SQUARE, at.y * SQUARE + wave - 90.0)
    };
    for (column, row) in (0..across).flat_map(|column| (0..down).map(move |row| (column, row))) {
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|it| point(column + it.0, row + it.1));
        let colour = if (column + row) % 2 == 0 { Rgba::WHITE } else { pen.palette.panel };
        pen.canvas.polygon(&corners.map(|it: Vec2| pen.pixel(it)), colour);
    }
    let style = pen.figures(54.0).coloured(pen.palette.panel).centred();
    let width = pen.text_width(text, style) + 60.0;
    pen.plate(vec2(-width / 2.0, -122.0), vec2(width, 64.0), pen.palette.accent);
    pen.text(text, vec2(0.0, -90.0), style);
}
