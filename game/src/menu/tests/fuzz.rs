//! Damaged settings, records, layouts and menus, under every page.

use chicane_tracks::json::Document;
use schemars::schema_for;

use super::*;
use crate::fuzz::{fuzz, mutate_json};
use crate::store::{Championship, Records};

#[test]
fn fuzzed_files_of_the_players_own_never_stop_the_game() {
    let kinds = [
        (
            "settings",
            include_str!("../../../../tests/fixtures/format-1/settings.json"),
            schema_for!(Settings),
        ),
        (
            "records",
            include_str!("../../../../tests/fixtures/format-1/records.json"),
            schema_for!(Records),
        ),
        (
            "championship",
            include_str!("../../../../tests/fixtures/format-1/championship.json"),
            schema_for!(Championship),
        ),
        ("hud", include_str!("../../../../assets/hud.json"), schema_for!(Layout)),
        ("menus", include_str!("../../../../assets/menus.json"), schema_for!(Wording)),
    ];
    let (pages, race) = (schema_for!(Page).to_value(), solo_race());
    for (name, seed, schema) in kinds {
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
                    .and_then(|it| Wording::decode(&it).ok())
                    .map(|it| window.game.wording = it)
                    .is_some(),
                _ => window.game.store.warning().is_none(),
            };
            if is_accepted {
                let stage =
                    Stage::new(race.clone(), Quality::Low, window.game.options.layout.clone());
                window.game.begin(Racing::new(stage, Mode::QuickRace, None));
                window.frame = Frame::new(160, 90);
                window.key(Key::ArrowUp);
                for page in pages["enum"].as_array().unwrap() {
                    window.game.pages.clear();
                    window.game.open(serde_json::from_value(page.clone()).unwrap());
                    [Key::ArrowDown, Key::ArrowLeft, Key::ArrowUp]
                        .into_iter()
                        .for_each(|key| window.send(down(key)));
                    window.draw();
                }
            }
            is_accepted
        };
        let (seed, schema) = (serde_json::from_str(seed).unwrap(), schema.to_value());
        fuzz(name, 12, |dice| mutate_json(&seed, &schema, dice), read);
    }
}
