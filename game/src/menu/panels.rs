//! What stands beside a page's rows: a track's map, a car's figures, the controls, the points.

use std::time::Duration;

use chicane_content::words::Words;
use chicane_content::{paths, tr};
use chicane_physics::CarSpec;
use chicane_race::RIVAL_NAMES;
use chicane_tracks::Medals;
use chicane_view::LapTime;
use chicane_view::hud::{Minimap, Pen};
use glam::{Vec2, vec2};

use super::Context;
use super::gallery::Strip;
use super::layout::MenuLayout;
use super::replay_list::ReplayList;
use super::settings::LEVELS;
use super::wheel_setup::{STEPS, WHEEL_SLOT, WheelSetup};
use crate::input::Devices;
use crate::play::Mode;
use crate::store::{Action, CarEntry, KEY_SLOTS, Record, Settings, Source, Store, TrackEntry};

const CORNER: Vec2 = vec2(20.0, -200.0);
const WIDTH: f32 = 540.0;
const MARGIN: f32 = 24.0;
const LINE: f32 = 31.0;
/// How many times the size of the HUD's map a track's is.
const MAP_SCALE: f32 = 0.72;
/// A track's card is taller than the others. On it are the corner and the size of its picture, and
/// the pictures of its neighbours.
const TRACK_CORNER: Vec2 = vec2(20.0, -296.0);
pub(super) const PICTURE: [Vec2; 2] = [vec2(32.0, -240.0), vec2(516.0, 258.0)];
pub(super) const TRACKS: Strip =
    Strip { corner: vec2(32.0, 200.0), size: vec2(98.4, 56.0), room: 5 };

/// A plate that is filled from the top down.
struct Card<'a, 'p, 'c> {
    pen: &'a mut Pen<'p, 'c>,
    /// The left end of the middle of the next line.
    at: Vec2,
    width: f32,
}

impl<'a, 'p, 'c> Card<'a, 'p, 'c> {
    fn new(pen: &'a mut Pen<'p, 'c>, corner: Vec2, size: Vec2) -> Self {
        pen.panel(corner, size, 8.0, pen.palette.panel.faded(0.93));
        Self { pen, at: corner + vec2(MARGIN, 30.0), width: size.x - 2.0 * MARGIN }
    }

    fn heading(&mut self, text: &str) {
        let style = self.pen.figures(32.0).coloured(self.pen.palette.accent);
        self.pen.text_within(text, self.at, self.width, style);
        self.at.y += 40.0;
    }

    fn figure(&mut self, label: &str, value: &str) {
        self.pen.text_within(label, self.at, 0.6 * self.width, self.pen.label(22.0));
        let (right, style) = (self.at + Vec2::X * self.width, self.pen.figures(23.0).right());
        self.pen.text_within(value, right, 0.7 * self.width, style);
        self.at.y += LINE;
    }

    /// Takes exactly so many lines.
    fn paragraph(&mut self, text: &str, lines: usize) {
        let (style, mut rest) = (self.pen.words(20.0).face(Default::default()), text.trim());
        for line in 1..=lines {
            let room = self.width * self.pen.unit;
            let mut fits = |end: &usize| self.pen.canvas.text_width(&rest[..*end], style) <= room;
            let ends = rest.match_indices(' ').map(|it| it.0).chain([rest.len()]);
            let end = ends
                .take_while(|end| fits(end))
                .last()
                .filter(|_| line < lines)
                .unwrap_or(rest.len());
            self.pen.text_within(&rest[..end], self.at, self.width, style);
            (rest, self.at.y) = (rest[end..].trim_start(), self.at.y + 25.0);
        }
        self.at.y += 8.0;
    }
}

fn error_card(pen: &mut Pen, heading: &str, text: &str) {
    let mut card = Card::new(pen, CORNER, vec2(WIDTH, 170.0));
    card.heading(heading);
    card.paragraph(text, 4);
}

/// `map` is kept by the caller, and emptied when the track or the picture's size changes.
pub(super) fn track(
    pen: &mut Pen,
    entry: &TrackEntry,
    map: &mut Option<Minimap>,
    store: &Store,
    words: &Words,
) {
    let (track, print) = match entry.loaded() {
        Ok(loaded) => loaded,
        Err(why) => return error_card(pen, &entry.name, why),
    };
    let mut card = Card::new(pen, TRACK_CORNER, vec2(WIDTH, 564.0));
    card.heading(&track.name);
    let own = &mut map_pen(card.pen);
    map.get_or_insert_with(|| Minimap::new(own, track));
    card.at.y += PICTURE[1].y + 10.0;
    card.paragraph(&track.description, 2);
    let length = tr!("unit-km", value = format!("{:.2}", track.lap_length() / 1000.0));
    card.figure(&tr!(words, "word-length"), &length);
    let best = store.records().best_on(print);
    let record = best.map_or("–".to_owned(), |it| format!("{}   {}", it.car, LapTime(it.lap())));
    card.figure(&tr!(words, "word-best_lap"), &record);
    if let Some(times) = track.medals {
        // The next medal to win, or the gold that has been.
        let (ranks, won) = medals(times, best.map(Record::lap), words);
        let ((name, time), tick) = ranks.get(won).map_or((&ranks[2], "  ✓"), |next| (next, ""));
        card.figure(&format!("{name}{tick}"), &LapTime(*time).to_string());
    }
}

fn map_pen<'a, 'c>(pen: &'a mut Pen<'_, 'c>) -> Pen<'a, 'c> {
    Pen { canvas: pen.canvas, palette: pen.palette, origin: Vec2::ZERO, unit: MAP_SCALE * pen.unit }
}

/// In the top right corner of the track's picture.
pub(super) fn track_map(pen: &mut Pen, map: &Minimap) {
    let corner = pen.pixel(PICTURE[0] + vec2(PICTURE[1].x - 4.0, 4.0));
    let own = &mut map_pen(pen);
    own.origin = corner - Vec2::X * map.size.x * own.unit;
    map.draw_road(own);
}

/// Each medal's name and lap time, slowest first, and how many of them a `lap` wins.
pub(super) fn medals(
    times: Medals,
    lap: Option<Duration>,
    words: &Words,
) -> ([(String, Duration); 3], usize) {
    let ranks =
        [("word-bronze", times.bronze), ("word-silver", times.silver), ("word-gold", times.gold)];
    let ranks = ranks.map(|(id, seconds)| (words.format(id, []), LapTime::of_medal(seconds).0));
    let won = ranks.iter().filter(|(_, time)| lap.is_some_and(|lap| lap <= *time)).count();
    (ranks, won)
}

/// Under the rows, which end at `corner`, since the car itself stands beside them.
pub(super) fn car(pen: &mut Pen, corner: Vec2, entry: &CarEntry, store: &Store, words: &Words) {
    let spec = match entry.spec() {
        Ok(spec) => spec,
        Err(why) => return error_card(pen, &entry.name, why),
    };
    let mut card = Card::new(pen, corner + vec2(0.0, 8.0), vec2(460.0, 262.0));
    card.paragraph(&spec.description, 2);
    let (dyno, (factor, unit, _)) =
        (entry.dyno(), store.settings.units.unwrap_or_default().scale());
    let (power, sprint) = (kilowatts(spec), dyno.and_then(|it| it.zero_to_100));
    let (mass, speed, grip) =
        (spec.body.mass, dyno.map(|it| it.top_speed), dyno.map(|it| it.skidpad));
    let figures = [
        ("word-power", Some((tr!("unit-kw", value = power.round()), power / 600.0))),
        ("word-mass", Some((tr!("unit-kg", value = mass.round()), mass / 2600.0))),
        ("word-sprint", sprint.map(|s| (tr!("unit-seconds", value = format!("{s:.1}")), 2.7 / s))),
        ("word-top_speed", speed.map(|it| (format!("{:.0} {unit}", it * factor), it / 85.0))),
        ("word-grip", grip.map(|g| (tr!("unit-g", value = format!("{g:.2}")), g / 2.0))),
    ];
    for (label, figure) in figures {
        let ((text, share), bar) =
            (figure.unwrap_or(("…".to_owned(), 0.0)), card.at + vec2(140.0, -4.0));
        card.pen.plate(bar, vec2(150.0, 9.0), card.pen.palette.text.faded(0.2));
        card.pen.plate(bar, vec2(150.0 * share.min(1.0), 9.0), card.pen.palette.accent);
        card.figure(&words.format(label, []), &text);
        card.at.y += 5.0;
    }
}

fn kilowatts(car: &CarSpec) -> f32 {
    let curve = car.engine.torque.windows(2).flat_map(|pair| {
        (0..=20_u8)
            .map(move |step| Vec2::from(pair[0]).lerp(pair[1].into(), f32::from(step) / 20.0))
    });
    let usable = curve.filter(|point| point.x <= car.engine.limit_rpm);
    usable.map(|point| point.x * point.y * std::f32::consts::TAU / 60_000.0).fold(0.0, f32::max)
}

pub(super) fn controls(pen: &mut Pen, layout: &MenuLayout, mode: Mode, cx: &Context) {
    let (bindings, on_pad) = (&cx.store.settings.bindings, cx.input.is_on_pad());
    let devices = cx.race.map_or(&[][..], |race| &race.devices);
    let words = &layout.words;
    let applies = |action| match action {
        Action::QuickRestart => mode == Mode::TimeTrial,
        Action::NextTyres => cx.race.is_some_and(|screen| screen.race().rules().wear),
        _ => true,
    };
    let shown = || bindings.all().filter(|it| applies(it.0));
    let mut card = Card::new(pen, CORNER, vec2(WIDTH, 62.0 + LINE * shown().count() as f32));
    let has_keys = |slot| devices.iter().position(|it| *it == Devices::Keys(Some(slot)));
    if let (false, Some(left), Some(right)) = (on_pad, has_keys(1), has_keys(0)) {
        let [left, right] = [left, right].map(|it| tr!(words, "menu-player", number = it + 1));
        let style = card.pen.figures(23.0).coloured(card.pen.palette.accent).right();
        card.pen.text(&format!("{left}   ·   {right}"), card.at + Vec2::X * card.width, style);
    }
    card.heading(&if on_pad { tr!(words, "word-pad") } else { tr!(words, "word-keys") });
    for (action, slots) in shown() {
        let (keys, pad) = slots.split_at(KEY_SLOTS);
        // The left-hand keys go on the left, and so the first player's come first.
        let sources = if on_pad { [pad[0], pad[1]] } else { [keys[1], keys[0]] };
        let labels: Vec<_> = sources.iter().flatten().map(|it| it.label()).collect();
        card.figure(&layout.label_of(action), &labels.join("   ·   "));
    }
}

/// The set-up that is under way, or else what the last one found.
pub(super) fn wheel(
    pen: &mut Pen,
    setup: Option<&WheelSetup>,
    layout: &MenuLayout,
    settings: &Settings,
) {
    let height = if setup.is_some() { 283.0 } else { 225.0 };
    let mut card = Card::new(pen, CORNER, vec2(WIDTH, height));
    match setup.map(|setup| setup.found.len()) {
        Some(step) => {
            card.heading(&tr!("wheel-step", step = step + 1, steps = STEPS.len()));
            card.paragraph(&layout.words.format(STEPS[step].1, []), 2);
        }
        None => card.heading(&tr!("wheel-bound")),
    }
    let is_set_up =
        settings.bindings.of(Action::SteerRight)[WHEEL_SLOT].is_some_and(Source::is_wheel);
    for (step, (action, _)) in STEPS.into_iter().enumerate() {
        let bound = settings.bindings.of(action)[WHEEL_SLOT].filter(|_| is_set_up);
        let source = setup.map_or(bound, |setup| setup.found.get(step).copied().flatten());
        let label = if step == 0 { tr!("wheel-steering") } else { layout.label_of(action) };
        card.figure(&label, &source.map_or("–".to_owned(), Source::label));
    }
}

pub(super) fn championship(pen: &mut Pen, store: &Store, next: Option<&str>, words: &Words) {
    let state = store.championship();
    if state.car.is_none() {
        return Card::new(pen, CORNER, vec2(WIDTH, 60.0))
            .paragraph(&tr!(words, "word-no_championship"), 1);
    }
    let (table, own) = (state.table(), store.settings.player_name());
    let name =
        |driver: usize| driver.checked_sub(1).map_or(own.as_str(), |rival| RIVAL_NAMES[rival]);
    let mut card = Card::new(pen, CORNER, vec2(WIDTH, 356.0));
    let (round, rounds) = (state.rounds.len() + 1, chicane_tracks::shipped().len());
    card.heading(&match next {
        Some(track) => tr!(words, "menu-round", round = round, rounds = rounds, track = track),
        None => tr!(words, "menu-champion", name = name(table[0].0)),
    });
    card.figure(&words.format(LEVELS[state.difficulty as usize].1, []), &tr!(words, "word-points"));
    for (place, (driver, points)) in (1..).zip(table) {
        let ink = if driver == 0 { card.pen.palette.accent } else { card.pen.palette.text };
        let style = card.pen.figures(23.0).coloured(ink);
        card.pen.text(&format!("{place}   {}", name(driver)), card.at, style);
        card.pen.text(&points.to_string(), card.at + Vec2::X * card.width, style.right());
        card.at.y += LINE;
    }
}

pub(super) fn replay(pen: &mut Pen, list: &ReplayList, words: &Words) {
    let Some((path, replay)) = list.files.get(list.index).zip(list.chosen.as_ref()) else {
        return Card::new(pen, CORNER, vec2(WIDTH, 60.0))
            .paragraph(&tr!(words, "word-no_replays"), 1);
    };
    let replay = match replay {
        Ok(replay) => replay,
        Err(why) => return error_card(pen, &paths::name_of(path), why),
    };
    let mut card = Card::new(pen, CORNER, vec2(WIDTH, 287.0));
    card.heading(&replay.track_name());
    card.paragraph(&paths::name_of(path), 1);
    let own = replay.own_car();
    card.figure(&tr!(words, "word-driver"), &replay.driver(own));
    card.figure(&tr!(words, "word-car"), &replay.spec(own).name);
    card.figure(&tr!(words, "word-cars"), &replay.car_count().to_string());
    card.figure(&tr!(words, "word-laps"), &replay.laps(own).count().to_string());
    let shown = |time: Option<_>| time.map_or("–".to_owned(), |it| LapTime(it).to_string());
    card.figure(&tr!(words, "word-best_lap"), &shown(replay.laps(own).min()));
    card.figure(&tr!(words, "word-time"), &shown(replay.laps(own).reduce(|sum, lap| sum + lap)));
}
