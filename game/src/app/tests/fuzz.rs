//! Damaged settings, records, layouts and menus, under every page.

use chicane_data::json::Document;
use schemars::schema_for;

use super::*;
use crate::fuzz::{fuzz, mutate_json};
use crate::store::{Championship, Records};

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
        fuzz(name, 12, |rng| mutate_json(&seed, &schema, rng), read);
    }
}
