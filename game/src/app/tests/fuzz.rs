//! Damaged settings, records, careers, cups, layouts and menus, under every page.

use chicane_content::cups::Cup;
use chicane_data::json::Document;
use schemars::schema_for;
use serde_json::json;

use super::*;
use crate::fuzz::{fuzz, mutate_json};
use crate::store::{Career, Championship, Records};

#[test]
fn fuzzed_files_of_the_players_own_never_stop_the_game() {
    let kinds = [
        ("settings", schema_for!(Settings)),
        ("records", schema_for!(Records)),
        ("championship", schema_for!(Championship)),
        ("hud", schema_for!(Layout)),
        ("menus", schema_for!(MenuLayout)),
    ];
    let (pages, race) = (schema_for!(Page).to_value(), solo_race());
    for (name, schema) in kinds {
        let read = |file: &[u8]| {
            let home = home();
            std::fs::write(home.path().join(name).with_extension("json"), file).unwrap();
            let (mut window, document) =
                (Window::open(home.path()), Document::parse("", file).ok());
            let is_accepted = match name {
                "hud" => document
                    .and_then(|it| Layout::decode(&it).ok())
                    .map(|it| window.game.options.layout = it)
                    .is_some(),
                "menus" => document
                    .and_then(|it| MenuLayout::decode(&it).ok())
                    .map(|it| window.game.menu.layout = it)
                    .is_some(),
                _ => window.game.store.warning().is_none(),
            };
            if is_accepted {
                let session = window.game.session(race.clone());
                window.game.begin(RaceScreen::new(session, Mode::QuickRace, None));
                window.frame = Frame::new(160, 90);
                window.key(Key::ArrowUp);
                for page in pages["enum"].as_array().unwrap() {
                    window.game.menu.close_all();
                    window.game.open(serde_json::from_value(page.clone()).unwrap());
                    [Key::ArrowDown, Key::ArrowLeft, Key::ArrowUp]
                        .into_iter()
                        .for_each(|key| window.send(down(key)));
                    window.draw();
                }
            }
            is_accepted
        };
        let seed = std::fs::read(format!("tests/fixtures/format-1/{name}.json")).unwrap();
        let (seed, schema) = (serde_json::from_slice(&seed).unwrap(), schema.to_value());
        fuzz(name, 6, |rng| mutate_json(&seed, &schema, rng), read);
    }
}

#[test]
fn a_fuzzed_career_or_cup_never_stops_the_game() {
    let career = json!({
        "format": 1,
        "results": {
            "school/Braking": { "stars": 3 },
            "karts/First grid": { "stars": 2, "places": [2, 1, 3, 4, 5, 6, 7, 8] }
        },
        "days": { "2027-01-04": "silver", "2027-01-05": null }
    });
    let cup = serde_json::from_str(chicane_assets::CUPS[1].1).unwrap();
    let kinds = [
        ("career", "career.json", career, schema_for!(Career)),
        ("cup", "cups/own.json", cup, schema_for!(Cup)),
    ];
    for (name, path, seed, schema) in kinds {
        let read = |file: &[u8]| {
            let home = home();
            super::home::enter_home(&home);
            std::fs::create_dir_all(home.path().join("cups")).unwrap();
            std::fs::write(home.path().join(path), file).unwrap();
            let mut window = Window::at_title(home.path());
            window.frame = Frame::new(160, 90);
            let cups = window.game.library.cups().len();
            window.game.open(Page::Career);
            for cup in [0, 1, cups - 1] {
                window.game.menu.event = (cup, 0);
                window.draw();
            }
            match name {
                "cup" => cups > chicane_assets::CUPS.len(),
                // A damaged one is set aside.
                _ => home.path().join(path).exists(),
            }
        };
        let schema = schema.to_value();
        fuzz(name, 5, |rng| mutate_json(&seed, &schema, rng), read);
    }
}
