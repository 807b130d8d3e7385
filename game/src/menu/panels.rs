//! What stands beside a page's rows: a track's map, a car's figures, the controls, the points.

use chicane_engine::overlay::Area;
use chicane_physics::CarSpec;
use glam::{Vec2, vec2};

use super::dials;
use super::library::{CarEntry, ReplayEntry, TrackEntry};
use super::wording::{Wording, Words};
use crate::hud::{Minimap, Pen};
use crate::input::{Action, Bindings, Devices, KEY_SLOTS};
use crate::line_up::RIVALS;
use crate::outcome::LapTime;
use crate::paths;
use crate::play::Mode;
use crate::store::{Record, Store};

const CORNER: Vec2 = vec2(20.0, -200.0);
const WIDTH: f32 = 540.0;
const MARGIN: f32 = 24.0;
const LINE: f32 = 31.0;
/// How many times the size of the HUD's map a track's is.
const MAP_SCALE: f32 = 1.25;

/// A plate that is filled from the top down.
struct Card<'a, 'p, 'c> {
    pen: &'a mut Pen<'p, 'c>,
    /// The left end of the middle of the next line.
    at: Vec2,
    width: f32,
}

impl<'a, 'p, 'c> Card<'a, 'p, 'c> {
    fn new(pen: &'a mut Pen<'p, 'c>, corner: Vec2, size: Vec2) -> Self {
        pen.canvas.panel(
            Area::new(pen.pixel(corner), size * pen.unit),
            8.0 * pen.unit,
            pen.palette.panel.faded(0.93),
        );
        Self { pen, at: corner + vec2(MARGIN, 30.0), width: size.x - 2.0 * MARGIN }
    }

    fn heading(&mut self, text: &str) {
        let style = self.pen.figures(32.0).coloured(self.pen.palette.accent);
        self.pen.text_within(text, self.at, self.width, style);
        self.at.y += 40.0;
    }

    fn figure(&mut self, label: &str, value: &str) {
        self.pen.text_within(label, self.at, 0.6 * self.width, self.pen.label(22.0));
        self.pen.text_within(
            value,
            self.at + Vec2::X * self.width,
            0.7 * self.width,
            self.pen.figures(23.0).right(),
        );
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

fn complaint(pen: &mut Pen, heading: &str, text: &str) {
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
        Err(why) => return complaint(pen, &entry.name, why),
    };
    let mut card = Card::new(pen, CORNER, vec2(WIDTH, 464.0));
    card.heading(&track.name);
    card.paragraph(&track.description, 2);
    let (middle, unit) = (
        card.pen.pixel(vec2(CORNER.x + WIDTH / 2.0, card.at.y + 108.0)),
        MAP_SCALE * card.pen.unit,
    );
    let own = &mut Pen {
        canvas: &mut *card.pen.canvas,
        palette: card.pen.palette,
        origin: Vec2::ZERO,
        unit,
    };
    let map = map.get_or_insert_with(|| Minimap::new(own, track));
    own.origin = middle - map.size * unit / 2.0;
    map.draw_road(own);
    card.at.y += 248.0;
    card.figure(&words.length, &format!("{:.2} km", track.lap_length() / 1000.0));
    let best = store.records().best_on(print);
    card.figure(
        &words.best_lap,
        &best.map_or("–".to_owned(), |it| format!("{}   {}", it.car, LapTime(it.lap()))),
    );
    if let Some(medals) = track.medals {
        // The next medal to win, or the gold that has been.
        let (ranks, won) = words.medals(medals, best.map(Record::lap));
        let ((name, time), tick) = ranks.get(won).map_or((ranks[2], "  ✓"), |&next| (next, ""));
        card.figure(&format!("{name}{tick}"), &LapTime(time).to_string());
    }
}

/// Under the rows, which end at `corner`, since the car itself stands beside them.
pub(super) fn car(pen: &mut Pen, corner: Vec2, entry: &CarEntry, store: &Store, words: &Words) {
    let spec = match entry.spec() {
        Ok(spec) => spec,
        Err(why) => return complaint(pen, &entry.name, why),
    };
    let mut card = Card::new(pen, corner + vec2(0.0, 8.0), vec2(460.0, 262.0));
    card.paragraph(&spec.description, 2);
    let (dyno, (factor, unit, _)) =
        (entry.dyno(), store.settings.units.unwrap_or_default().scale());
    let (power, sprint) = (kilowatts(spec), dyno.and_then(|it| it.zero_to_100));
    let figures = [
        (&words.power, Some((format!("{power:.0} kW"), power / 360.0))),
        (&words.mass, Some((format!("{:.0} kg", spec.body.mass), spec.body.mass / 1600.0))),
        (&words.sprint, sprint.map(|time| (format!("{time:.1} s"), 2.7 / time))),
        (
            &words.top_speed,
            dyno.map(|it| (format!("{:.0} {unit}", it.top_speed * factor), it.top_speed / 85.0)),
        ),
        (&words.grip, dyno.map(|it| (format!("{:.2} g", it.skidpad), it.skidpad / 1.6))),
    ];
    for (label, figure) in figures {
        let ((text, share), bar) =
            (figure.unwrap_or(("…".to_owned(), 0.0)), card.at + vec2(140.0, -4.0));
        card.pen.plate(bar, vec2(150.0, 9.0), card.pen.palette.text.faded(0.2));
        card.pen.plate(bar, vec2(150.0 * share.min(1.0), 9.0), card.pen.palette.accent);
        card.figure(label, &text);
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

pub(super) fn controls(
    pen: &mut Pen,
    bindings: &Bindings,
    wording: &Wording,
    mode: Mode,
    on_pad: bool,
    devices: &[Devices],
) {
    let shown =
        || bindings.all().filter(|it| it.0 != Action::QuickRestart || mode == Mode::TimeTrial);
    let mut card = Card::new(pen, CORNER, vec2(WIDTH, 62.0 + LINE * shown().count() as f32));
    let has_keys = |slot| devices.iter().position(|it| *it == Devices::Keys(Some(slot)));
    if let (false, Some(left), Some(right)) = (on_pad, has_keys(1), has_keys(0)) {
        let [left, right] = [left, right].map(|it| format!("{} {}", wording.words.player, it + 1));
        let style = card.pen.figures(23.0).coloured(card.pen.palette.accent).right();
        card.pen.text(&format!("{left}   ·   {right}"), card.at + Vec2::X * card.width, style);
    }
    card.heading(if on_pad { &wording.words.pad } else { &wording.words.keys });
    for (action, slots) in shown() {
        let (keys, pad) = slots.split_at(KEY_SLOTS);
        // The left-hand keys go on the left, and so the first player's come first.
        let sources = if on_pad { [pad[0], pad[1]] } else { [keys[1], keys[0]] };
        let labels: Vec<_> = sources.iter().flatten().map(|it| it.label()).collect();
        card.figure(wording.label_of(action), &labels.join("   ·   "));
    }
}

pub(super) fn championship(pen: &mut Pen, store: &Store, next: Option<&str>, words: &Words) {
    let state = store.championship();
    if state.car.is_none() {
        return Card::new(pen, CORNER, vec2(WIDTH, 60.0)).paragraph(&words.no_championship, 1);
    }
    let (table, own) = (state.table(), store.settings.player_name());
    let name = |driver: usize| driver.checked_sub(1).map_or(own.as_str(), |rival| RIVALS[rival]);
    let mut card = Card::new(pen, CORNER, vec2(WIDTH, 356.0));
    card.heading(&match next {
        Some(track) => format!(
            "{} {}/{}: {track}",
            words.round,
            state.rounds.len() + 1,
            chicane_tracks::shipped().len()
        ),
        None => format!("{}: {}", words.champion, name(table[0].0)),
    });
    card.figure(dials::levels(words)[state.difficulty as usize].1, &words.points);
    for (place, (driver, points)) in (1..).zip(table) {
        let ink = if driver == 0 { card.pen.palette.accent } else { card.pen.palette.text };
        let style = card.pen.figures(23.0).coloured(ink);
        card.pen.text(&format!("{place}   {}", name(driver)), card.at, style);
        card.pen.text(&points.to_string(), card.at + Vec2::X * card.width, style.right());
        card.at.y += LINE;
    }
}

pub(super) fn replay(pen: &mut Pen, entry: Option<&ReplayEntry>, words: &Words) {
    let Some(ReplayEntry { path, replay }) = entry else {
        return Card::new(pen, CORNER, vec2(WIDTH, 60.0)).paragraph(&words.no_replays, 1);
    };
    let replay = match replay {
        Ok(replay) => replay,
        Err(why) => return complaint(pen, &paths::name_of(path), why),
    };
    let mut card = Card::new(pen, CORNER, vec2(WIDTH, 287.0));
    card.heading(&replay.track_name());
    card.paragraph(&paths::name_of(path), 1);
    let own = replay.own_car();
    card.figure(&words.driver, &replay.driver(own));
    card.figure(&words.car, &replay.spec(own).name);
    card.figure(&words.cars, &replay.car_count().to_string());
    card.figure(&words.laps, &replay.laps(own).count().to_string());
    let shown = |time: Option<_>| time.map_or("–".to_owned(), |it| LapTime(it).to_string());
    card.figure(&words.best_lap, &shown(replay.laps(own).min()));
    card.figure(&words.time, &shown(replay.laps(own).reduce(|sum, lap| sum + lap)));
}
