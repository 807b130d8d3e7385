//! Every screen in every language: no text is cut short, overprinted or off the picture.
//!
//! With `SCREENS` naming a folder, German and the stretched language are saved there as pictures.

use std::collections::BTreeSet;
use std::sync::Arc;

use chicane_content::words::{self, Language};
use chicane_engine::overlay::{Area, transcribe};
use chicane_race::{Race, Rules};

use super::home::enter_home;
use super::lobby::{host_and_guest, state};
use super::*;

const SMALL: [u32; 2] = [640, 360];
const LARGE: [u32; 2] = [3840, 2160];

/// What is wrong, so that one run lists it all.
#[derive(Default)]
pub(super) struct Survey(BTreeSet<String>);

impl Survey {
    /// Runs `look` in each language, with and without large text.
    fn each_way(&mut self, window: &mut Window, mut look: impl FnMut(&mut Self, &mut Window)) {
        let tags = chicane_assets::LANGUAGES.iter().map(|(tag, _)| *tag).chain(["en-XA"]);
        for (tag, is_large) in tags.flat_map(|tag| [(tag, false), (tag, true)]) {
            let game = &mut window.game;
            (game.store.settings.language, game.store.settings.large_text) =
                (Some(tag.into()), is_large);
            game.change_language();
            game.apply_settings();
            game.viewer.iter_mut().for_each(|it| it.session.apply_settings(&game.store.settings));
            game.editor.iter_mut().for_each(|app| app.editor.large_text = is_large);
            look(self, window);
        }
        window.game.store.settings.language = None;
        window.game.change_language();
    }

    /// The whole screen as it is, in each way.
    pub(super) fn screen(&mut self, window: &mut Window, name: &str) {
        self.each_way(window, |survey, window| {
            let Settings { language, large_text, .. } = window.game.store.settings.clone();
            let tag = language.unwrap_or_default();
            let folder = std::env::var_os("SCREENS").filter(|_| tag == "de" || tag == "en-XA");
            let is_seen_large = folder.is_some() && !large_text;
            for [width, height] in [SMALL].into_iter().chain(is_seen_large.then_some(LARGE)) {
                // What is kept from one frame to the next is drawn again at a new size.
                window.frame = Frame::new(64, 36);
                window.game.draw(&mut window.frame, Duration::ZERO, &mut window.host);
                window.frame = Frame::new(width, height);
                survey.check(window, name, |window| {
                    window.game.paused.is_stale = true;
                    window.game.draw(&mut window.frame, Duration::ZERO, &mut window.host);
                });
                if let Some(folder) = &folder {
                    let file = format!(
                        "{tag}-{height}{}-{name}.png",
                        if large_text { "-large" } else { "" }
                    );
                    let file = std::fs::File::create(Path::new(folder).join(file)).unwrap();
                    window.frame.write_png(std::io::BufWriter::new(file)).unwrap();
                }
            }
        });
        window.frame = Frame::new(64, 36);
    }

    /// The top page, with the cursor on each row and some values in each setting.
    fn page(&mut self, window: &mut Window, name: &str) {
        self.screen(window, name);
        self.each_way(window, |survey, window| {
            let usual = window.game.store.settings.clone();
            window.frame = Frame::new(SMALL[0], SMALL[1]);
            for row in window.rows() {
                window.game.menu.go_to(row, &context!(window.game));
                for setting in window.rows() {
                    use crate::menu::Setting::{Language, LargeText, Players};
                    let RowKind::Setting(setting) = setting else { continue };
                    let by = i32::from(![Language, LargeText, Players].contains(&setting));
                    setting.change(
                        &mut window.game.store.settings,
                        by,
                        4,
                        &window.game.menu.layout.words,
                    );
                }
                survey.check(window, name, |window| window.game.draw_overlays(&mut window.frame));
            }
            window.game.store.settings = usual;
            let first = window.rows()[0];
            window.game.menu.go_to(first, &context!(window.game));
        });
        window.frame = Frame::new(64, 36);
    }

    fn check(&mut self, window: &mut Window, name: &str, draw: impl FnOnce(&mut Window)) {
        let mut seen = transcribe(|| draw(window));
        let (settings, size) =
            (&window.game.store.settings, [window.frame.width(), window.frame.height()]);
        let place = format!(
            "{name}, {}{}",
            words::Words::current().language().tag(),
            if settings.large_text { ", large" } else { "" }
        );
        let mut faults: Vec<_> = seen.cut.iter().map(|text| format!("`{text}` is cut")).collect();
        // Signs and dials are lettered on canvases of their own.
        seen.lines.retain(|(text, _, canvas)| *canvas == size && !text.trim().is_empty());
        let whole = Area::new(Vec2::ZERO, Vec2::from(size.map(|side| side as f32 + 0.5)));
        for (index, (text, area, _)) in seen.lines.iter().enumerate() {
            if !whole.contains(area.min) || !whole.contains(area.max) {
                faults.push(format!("`{text}` is off the picture"));
            }
            let covers = |other: &Area| {
                (area.max.min(other.max) - area.min.max(other.min)).min_element() > 1.0
            };
            let under = seen.lines[..index].iter().filter(|(_, other, _)| covers(other));
            faults.extend(under.map(|(other, ..)| format!("`{text}` overprints `{other}`")));
        }
        self.0.extend(faults.iter().map(|fault| format!("{place}: {fault}\n")));
    }

    pub(super) fn finish(self) {
        assert!(self.0.is_empty(), "\n{}", String::from_iter(self.0));
    }
}

fn with_rules(race: &Race, change: impl FnOnce(&mut Rules)) -> Race {
    let mut setup = race.setup().clone();
    change(&mut setup.rules);
    Race::new(race.track().clone(), setup)
}

fn run_for(window: &mut Window, seconds: u32) {
    (0..20 * seconds)
        .for_each(|_| _ = window.game.draw(&mut window.frame, LONG_FRAME, &mut window.host));
}

#[test]
fn the_menus_fit() {
    let (home, mut survey) = (home(), Survey::default());
    enter_home(&home);
    let mut window = Window::at_title(home.path());
    window.game.store.settings.reduced_motion = true;
    window.game.store.change_championship(|it| {
        *it = store::Championship::begin("hatch".into(), Difficulty::Expert)
    });
    let schema = schemars::schema_for!(Page).to_value();
    for name in schema["enum"].as_array().unwrap() {
        let page = serde_json::from_value(name.clone()).unwrap();
        if ![Page::Primer, Page::Paused, Page::Results, Page::LapChart, Page::Lobby, Page::Chat]
            .contains(&page)
        {
            window.game.menu.close_all();
            window.game.open(page);
            survey.page(&mut window, name.as_str().unwrap());
        }
    }
    survey.finish();
}

#[test]
fn every_description_and_piece_of_advice_fits_a_card() {
    let (home, mut survey) = (home(), Survey::default());
    let mut window = Window::open(home.path());
    window.frame = Frame::new(SMALL[0], SMALL[1]);
    let source = Language::find("en").unwrap().0.source();
    let is_prose = |line: &&str| line.starts_with("about-") || line.starts_with("cup-");
    let all: Vec<_> =
        source.lines().filter(is_prose).filter_map(|it| it.split_once(" = ")).collect();
    survey.each_way(&mut window, |survey, window| {
        for (id, english) in &all {
            survey.check(window, id, |Window { game, frame, .. }| {
                let mut canvas = game.overlay.on(frame);
                let pen = &mut drawing::centred_pen(&mut canvas, &game.options.layout);
                // The car's card is the narrowest, and a track's has 80 more.
                let is_cars = chicane_assets::CARS
                    .iter()
                    .any(|(car, _)| id.strip_prefix("about-") == Some(car));
                let size = Vec2::new(if is_cars { 412.0 } else { 472.0 }, 50.0);
                pen.paragraph(
                    &words::prose(english),
                    Vec2::ZERO,
                    size,
                    pen.words(20.0).face(Default::default()),
                );
            });
        }
    });
    survey.finish();
}

#[test]
fn a_race_and_all_that_follows_it_fit() {
    let (home, mut survey) = (home(), Survey::default());
    let field = race_of(8, Driver::Player);
    let everything = with_rules(&field, |rules| {
        (rules.fuel, rules.items, rules.wear, rules.damage) = (true, true, true, true)
    });
    let mut window = Window::in_race(home.path(), everything, Mode::QuickRace);
    survey.screen(&mut window, "grid");
    for (page, name) in [(Page::Primer, "primer"), (Page::Paused, "paused")] {
        window.game.open(page);
        survey.page(&mut window, name);
        window.game.menu.close_all();
    }
    window.drive_until(5.0, |race| race.clock() > 14.0);
    survey.screen(&mut window, "race");
    window.drive_until(5.0, |race| race.cars()[0].has_finished());
    survey.screen(&mut window, "finish");
    window.drive_to_the_results(5.0);
    survey.page(&mut window, "results");
    let replay = window.game.scene.race().unwrap().session.simulation.recording().unwrap();
    window.game.watch(Arc::new(replay)).unwrap();
    survey.screen(&mut window, "replay");
    window.key(Key::KeyP);
    survey.screen(&mut window, "photo");

    type Change = fn(&mut Rules);
    let changes: [(&str, Change); 3] = [
        ("knockout", |it| it.knockout = true),
        ("drift", |it| it.drift = true),
        ("rally", |it| it.rally = true),
    ];
    for (name, change) in changes {
        let mut window = Window::in_race(home.path(), with_rules(&field, change), Mode::QuickRace);
        window.drive_until(5.0, |race| race.clock() > 7.0);
        survey.screen(&mut window, name);
    }
    let mut window = Window::at_title(home.path());
    window.choose(&["Split screen", "Track", "Car", "Car", "Start"]);
    run_for(&mut window, 5);
    survey.screen(&mut window, "split_race");

    let mut window = Window::in_race(home.path(), solo_race(), Mode::TimeTrial);
    window.drive_to_the_results(5.0);
    survey.page(&mut window, "time_trial_results");
    window.choose(&["Compare laps"]);
    survey.page(&mut window, "lap_chart");
    window.game.menu.close_all();
    window.key(Key::KeyT);
    window.send(axis(PadAxis::RightTrigger, 0.0));
    window.send(down(Key::ArrowDown));
    run_for(&mut window, 10);
    survey.screen(&mut window, "time_trial");
    survey.finish();
}

#[test]
fn the_lobby_and_the_editor_fit() {
    let (homes, mut survey) = ([home(), home()], Survey::default());
    let mut windows = host_and_guest(&homes);
    let race = &mut windows[0].game.store.settings.race;
    (race.damage, race.wear, race.fuel, race.qualify, race.grid) = (true, true, true, true, 2);
    let client = &mut windows[1].game.online.as_mut().unwrap().client;
    client.say("こんにちは！ Hello! مرحبا שלום नमस्ते 你好");
    client.set_ready(true);
    wait_until(&mut windows, |game| {
        !state(game).chat.is_empty() && state(game).offer.iter().any(|it| it.rules.options.fuel)
    });
    let [host, guest] = &mut windows;
    survey.screen(host, "lobby");
    survey.page(guest, "guests_lobby");
    host.game.open(Page::Chat);
    survey.page(host, "chat");

    enter_home(&homes[1]);
    let mut window = Window::at_title(homes[1].path());
    window.choose(&["Track editor", "Edit this track"]);
    survey.screen(&mut window, "editing");
    survey.finish();
}
