//! What stands beside a page's rows: a car's figures, the controls, the points.

use chicane_content::track_library::FIRST_TRACKS;
use chicane_content::words::figure;
use chicane_content::words::{Words, prose};
use chicane_content::{paths, tr};
use chicane_physics::CarSpec;
use chicane_race::RIVAL_NAMES;
use chicane_view::LapTime;
use chicane_view::hud::Pen;
use glam::{Vec2, vec2};

use super::Context;
use super::card::{CORNER, Card, LINE, WIDTH, error_card};
use super::layout::MenuLayout;
use super::replay_list::ReplayList;
use super::settings::LEVELS;
use super::wheel_setup::{STEPS, WHEEL_SLOT, WheelSetup};
use crate::input::Devices;
use crate::play::{Mode, RaceScreen};
use crate::store::{Action, CarEntry, KEY_SLOTS, Settings, Source, Store};

/// Under the rows, which end at `corner`, since the car itself stands beside them.
pub(super) fn car(pen: &mut Pen, corner: Vec2, entry: &CarEntry, store: &Store, words: &Words) {
    let spec = match entry.spec() {
        Ok(spec) => spec,
        Err(why) => return error_card(pen, &entry.name, why),
    };
    let mut card = Card::new(pen, corner + vec2(0.0, 8.0), vec2(460.0, 262.0));
    card.paragraph(&prose(&spec.description), 2);
    let (dyno, (factor, unit, _)) =
        (entry.dyno(), store.settings.units.unwrap_or_default().scale());
    let (power, sprint) = (kilowatts(spec), dyno.and_then(|it| it.zero_to_100));
    let (mass, speed, grip) =
        (spec.body.mass, dyno.map(|it| it.top_speed), dyno.map(|it| it.skidpad));
    let figures = [
        ("word-power", Some((tr!("unit-kw", value = power.round()), power / 600.0))),
        ("word-mass", Some((tr!("unit-kg", value = mass.round()), mass / 2600.0))),
        ("word-sprint", sprint.map(|s| (tr!("unit-seconds", value = figure(s, 1)), 2.7 / s))),
        ("word-top_speed", speed.map(|it| (format!("{:.0} {unit}", it * factor), it / 85.0))),
        ("word-grip", grip.map(|g| (tr!("unit-g", value = figure(g, 2)), g / 2.0))),
    ];
    for (label, measured) in figures {
        let ((text, share), bar) =
            (measured.unwrap_or(("…".to_owned(), 0.0)), card.at + vec2(140.0, -4.0));
        card.pen.plate(bar, vec2(150.0, 9.0), card.pen.palette.text.faded(0.2));
        card.pen.plate(bar, vec2(150.0 * share.min(1.0), 9.0), card.pen.palette.accent);
        let (right, style) = (card.at + Vec2::X * card.width, card.pen.figures(23.0).right());
        card.pen.text_within(&words.format(label, []), card.at, 132.0, card.pen.label(22.0));
        card.pen.text_within(&text, right, card.width - 296.0, style);
        card.at.y += LINE + 5.0;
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
        Action::QuickRestart => cx.race.is_some_and(RaceScreen::restarts_at_a_press),
        Action::Rewind => devices.len() == 1 && mode != Mode::Online,
        Action::NextTyres => cx.race.is_some_and(|screen| screen.race().rules().wear),
        _ => true,
    };
    let shown = || bindings.all().filter(|it| applies(it.0));
    let height = 62.0 + LINE * shown().count() as f32;
    let mut card = Card::new(pen, CORNER.with_y(CORNER.y.min(280.0 - height)), vec2(WIDTH, height));
    let has_keys = |slot| devices.iter().position(|it| *it == Devices::Keys(Some(slot)));
    if let (false, Some(left), Some(right)) = (on_pad, has_keys(1), has_keys(0)) {
        let [left, right] = [left, right].map(|it| tr!(words, "menu-player", number = it + 1));
        let style = card.pen.figures(23.0).coloured(card.pen.palette.accent).right();
        card.pen.text_within(
            &format!("{left}   ·   {right}"),
            card.at + Vec2::X * card.width,
            300.0,
            style,
        );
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
    let (round, rounds) = (state.rounds.len() + 1, FIRST_TRACKS);
    card.heading(&match next {
        Some(track) => tr!(words, "menu-round", round = round, rounds = rounds, track = track),
        None => tr!(words, "menu-champion", name = name(table[0].0)),
    });
    card.figure(&words.format(LEVELS[state.difficulty as usize].1, []), &tr!(words, "word-points"));
    for (place, (driver, points)) in (1..).zip(table) {
        let ink = if driver == 0 { card.pen.palette.accent } else { card.pen.palette.text };
        let style = card.pen.figures(23.0).coloured(ink);
        card.mark_own(driver == 0);
        card.pen.text_within(&format!("{place}   {}", name(driver)), card.at, 420.0, style);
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
