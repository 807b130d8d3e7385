//! What the HUD announces in the middle of the picture.

use std::time::Duration;

use chicane_content::tr;
use chicane_content::words;
use chicane_engine::overlay::{Area, Rgba};
use chicane_race::{COUNTDOWN, Car, Offence, Race, Timing, Warning};
use chicane_tracks::{Branch, BranchKind, Track};
use glam::{Vec2, vec2};

use super::pen::Pen;
use crate::LapTime;

/// How long "GO" stays up, in seconds.
const GO_TIME: f64 = 0.9;
/// The corner and the size of the part of the picture where they come and go.
pub(super) const AREA: [Vec2; 2] = [vec2(-200.0, -262.0), vec2(400.0, 130.0)];
/// As on the gantry. They light from the outside in, a pair each second.
const START_LIGHTS: u8 = 5;
const LIGHT_PITCH: f32 = 50.0;
/// A player who is slower than this, in m/s, for this many seconds is told of the reset key.
pub(super) const STRANDED: (f32, f32) = (1.0, 4.0);

/// The pen's origin is the middle of the picture.
pub(super) fn countdown(pen: &mut Pen, race: &Race, car: &Car) {
    let clock = race.clock() - race.start_of(car);
    if clock > GO_TIME {
        return;
    }
    let fade = (3.0 * (1.0 - clock / GO_TIME)).min(1.0) as f32;
    // It keeps above the gantry, whose own lights are small from the back of the grid.
    let width = LIGHT_PITCH * f32::from(START_LIGHTS) + 14.0;
    let corner = vec2(-width / 2.0, AREA[0].y);
    pen.panel(corner, vec2(width, 60.0), 14.0, pen.palette.panel.faded(0.92 * fade));
    for light in 0..START_LIGHTS {
        let due = f64::from(light.min(START_LIGHTS - 1 - light)) - f64::from(COUNTDOWN);
        let (colour, glow) = match clock {
            0.0.. => (0x2fe07c, 0xc8ffdd),
            _ if clock >= due => (0xf0281e, 0xff9a80),
            _ => (0x3a2c30, 0x43353a),
        };
        let at = pen.pixel(corner + vec2(7.0 + LIGHT_PITCH * (f32::from(light) + 0.5), 30.0));
        for (radius, colour, share) in [(20.0, colour, 1.0), (12.0, glow, 0.45), (6.0, glow, 0.7)] {
            pen.canvas.disc(at, radius * pen.unit, Rgba::rgb(colour).faded(share * fade));
        }
    }
    let (go, qualifying) = (tr!("hud-go"), tr!("hud-qualifying"));
    let (title, size) = match clock {
        0.0.. => (&go, 60.0),
        _ if race.rules().qualifying => (&qualifying, 30.0),
        _ => (&race.track().name, 30.0),
    };
    let lettering = pen.figures(size).coloured(pen.palette.text.faded(fade)).centred().shadowed();
    let middle = vec2(0.0, corner.y + 68.0 + size / 2.0);
    if clock < 0.0 {
        // From the back of the grid, the gantry's signs are right behind it.
        let plate = vec2(pen.text_width(title, lettering).min(640.0) + 40.0, size + 8.0);
        pen.plate(middle - plate / 2.0, plate, pen.palette.panel.faded(0.9 * fade));
    }
    pen.text_within(title, middle, 640.0, lettering);
    if !race.track().credits.is_empty() {
        let small = pen.words(16.0).coloured(pen.palette.text.faded(fade)).centred().shadowed();
        pen.text_within(&race.track().credits, vec2(0.0, corner.y - 16.0), 640.0, small);
    }
}

pub(super) fn penalty(pen: &mut Pen, offence: Offence, time: Duration) {
    let why = match offence {
        Offence::Cut => tr!("hud-for-cutting"),
        Offence::Wall => tr!("hud-for-wall"),
        _ => tr!("hud-for-speeding"),
    };
    let added = tr!("hud-penalty", seconds = words::figure(time.as_secs_f32(), 1));
    let (figure, words) = (pen.figures(30.0).coloured(pen.palette.panel), pen.words(20.0));
    let widths = [pen.text_width(&added, figure) + 36.0, pen.text_width(&why, words) + 36.0];
    let corner = vec2(-(widths[0] + widths[1]) / 2.0, 228.0);
    pen.plate(corner, vec2(widths[0], 42.0), pen.palette.slower);
    pen.plate(corner + Vec2::X * widths[0], vec2(widths[1], 42.0), pen.shade());
    pen.text(&added, corner + vec2(18.0, 21.0), figure);
    pen.text(&why, corner + vec2(widths[0] + 18.0, 21.0), words);
}

pub(super) fn warning(pen: &mut Pen, track: &Track, warning: Warning, reset: &str) {
    let mut jokers = track.road().branches().iter().filter(|it| it.kind == BranchKind::Joker);
    let (heading, advice) = match warning {
        Warning::WrongWay => (tr!("hud-wrong-way"), tr!("hud-turn-round", reset = reset)),
        Warning::JokerDue if jokers.any(Branch::forks_right) => {
            (tr!("hud-joker"), tr!("hud-joker-right"))
        }
        Warning::JokerDue => (tr!("hud-joker"), tr!("hud-joker-left")),
        _ => (tr!("hud-missed"), tr!("hud-go-back", reset = reset)),
    };
    alarm(pen, &heading);
    notice(pen, &advice, -150.0);
}

pub(super) fn alarm(pen: &mut Pen, heading: &str) {
    let style = pen.figures(42.0).coloured(pen.palette.panel).centred();
    let width = pen.text_width(heading, style).min(420.0) + 70.0;
    pen.plate(vec2(-width / 2.0, -230.0), vec2(width, 58.0), pen.palette.slower);
    pen.text_within(heading, vec2(0.0, -201.0), width - 69.0, style);
}

/// A short line on a plate of its own, centred at height `y`.
pub fn notice(pen: &mut Pen, text: &str, y: f32) {
    if !text.is_empty() {
        plated_line(pen, text, y);
    }
}

/// Likewise. Returns what it covers, in pixels.
pub(super) fn plated_line(pen: &mut Pen, text: &str, y: f32) -> Area {
    let is_large = pen.palette.comfort.large_text;
    let (size, widest) = if is_large { (23.0, 1160.0) } else { (20.0, 1000.0) };
    let room = (pen.canvas.size().x / pen.unit - 40.0).min(widest);
    let style = pen.words(size).centred();
    let (wanted, height) = (pen.text_width(text, style), 12.0 + style.size / pen.unit);
    // A line that would shrink too far becomes two, which grow towards the middle of the picture.
    let lines = if 0.75 * wanted > room { 2.0 } else { 1.0 };
    let size = vec2(wanted.min(room), lines * (height - 8.0));
    let top = y - height / 2.0 - if y > 0.0 { size.y + 8.0 - height } else { 0.0 };
    pen.plate(vec2(-size.x / 2.0 - 18.0, top), size + vec2(36.0, 8.0), pen.shade());
    pen.paragraph(text, vec2(0.0, top + 4.0), size + Vec2::X, style);
    Area::new(pen.pixel(vec2(-size.x / 2.0, top)), (size + Vec2::Y * 8.0) * pen.unit)
}

/// A lap's time, as it is completed.
pub(super) fn lap(pen: &mut Pen, race: &Race, timing: &Timing, time: Duration) {
    let is_best = timing.laps().len() > 1 && timing.best_lap() == Some(time);
    let colour = if is_best { pen.palette.faster } else { pen.palette.text };
    pen.plate(vec2(-125.0, -262.0), vec2(250.0, 54.0), pen.shade());
    let lettering = pen.figures(42.0).coloured(colour).centred();
    pen.text(&LapTime(time).to_string(), vec2(0.0, -235.0), lettering);
    match (is_best, timing.laps().len() + 1 == race.laps() as usize) {
        (true, true) => notice(pen, &tr!("hud-best-and-final-lap"), -189.0),
        (true, false) => notice(pen, &tr!("hud-best-lap"), -189.0),
        (false, true) => notice(pen, &tr!("hud-final-lap"), -189.0),
        (false, false) => {}
    }
}

/// A song's title and artist. `anchor` is on the plate's top edge, `share` of the way along it.
pub fn song(pen: &mut Pen, [title, artist]: [&str; 2], anchor: Vec2, share: f32) {
    let styles = [pen.words(19.0), pen.words(15.0).coloured(pen.palette.text.faded(0.75))];
    let widest =
        pen.canvas.text_width(title, styles[0]).max(pen.canvas.text_width(artist, styles[1]));
    let (width, height) = ((widest / pen.unit + 1.0).min(400.0), 50.0);
    let corner = anchor - vec2(share * (width + 82.0), 0.0);
    pen.plate(corner, vec2(44.0, height), pen.palette.accent);
    pen.plate(corner + vec2(44.0, 0.0), vec2(width + 38.0, height), pen.shade());
    pen.text("♪", corner + vec2(22.0, 25.0), pen.words(30.0).coloured(pen.palette.panel).centred());
    let place = corner + vec2(62.0, if artist.is_empty() { 25.0 } else { 16.0 });
    pen.text_within(title, place, width, styles[0]);
    pen.text_within(artist, corner + vec2(60.0, 36.0), width, styles[1]);
}
