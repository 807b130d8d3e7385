//! A player's own files. The app's tests go on to draw every page with them.

use std::path::Path;
use std::sync::LazyLock;

use chicane_content::FileKind;
use chicane_content::cups::Cup;
use chicane_content::words::{Language, Translation, Words};
use chicane_data::Report;
use chicane_data::json::Document;
use chicane_race::Cast;
use chicane_view::hud::Layout;
use schemars::{Schema, schema_for};
use serde_json::Value;

use super::mutate::{mutate_rest, mutate_text};
use super::{Reader, accepted, numbered, on_a_disk, pick};
use crate::menu::MenuLayout;
use crate::store::{Career, Championship, Records, Settings};

type Kind = (&'static str, Value, fn(&Document) -> Result<(), Report>);

/// Each with a seed, its schema and its reader.
static KINDS: LazyLock<[Kind; 8]> = LazyLock::new(|| {
    let kind = |seed, schema: Schema, read| -> Kind { (seed, schema.to_value(), read) };
    [
        kind(r#"{ "format": 1, "volume": 4 }"#, schema_for!(Settings), |it| {
            it.decode::<Settings>().map(|it| _ = it.player_name())
        }),
        kind(r#"{ "format": 1, "laps": [] }"#, schema_for!(Records), |it| {
            it.decode::<Records>().map(drop)
        }),
        kind(
            r#"{ "format": 1, "car": "hatch", "difficulty": "easy", "rounds": [[1, 2, 3, 4, 5, 6, 7, 8]] }"#,
            schema_for!(Championship),
            |it| it.decode::<Championship>().map(|it| _ = it.table()),
        ),
        kind(r#"{ "format": 1, "days": { "2027-01-04": "silver" } }"#, schema_for!(Career), |it| {
            it.decode::<Career>().map(drop)
        }),
        kind(chicane_assets::CUPS[0].1, schema_for!(Cup), |it| {
            Cup::decode(it, Path::new("/cup.json")).map(drop)
        }),
        kind(chicane_assets::HUD, schema_for!(Layout), |it| Layout::decode(it).map(drop)),
        kind(
            r#"{ "format": 1, "words": { "on": "Oui" }, "pages": { "title": { "rows": [{ "does": "quit" }] } } }"#,
            schema_for!(MenuLayout),
            |it| MenuLayout::decode(it).map(drop),
        ),
        (chicane_assets::RIVALS, Cast::schema(), |it| Cast::decode(it).map(drop)),
    ]
});

pub(super) const HOME: Reader = Reader {
    name: "home",
    seeds: || numbered(KINDS.iter().map(|(seed, ..)| seed.as_bytes().to_vec())),
    damage: |input, rng| mutate_rest(input, &pick(&*KINDS, input).0.1, rng),
    read: |input| {
        let ((.., read), file) = pick(&*KINDS, input);
        let path = on_a_disk("/own.json", file);
        let Some(document) = accepted(Document::read(path)) else { return false };
        let kind = FileKind::of(document.value(), path);
        accepted(read(&document).map_err(|report| kind.explain(&document, report))).is_some()
    },
};

const MESSAGES: &str = "# Prova\nword-on = Sì { \"\\u00e8\" }\nlobby-players = { $count ->\n    [one] 1 pilota\n    [2.0] due\n   *[other] { $count } piloti\n}\nlobby-players-locked =\n    { lobby-players }, { word-on }\n";

pub(super) const LANGUAGE: Reader = Reader {
    name: "language",
    seeds: || vec![MESSAGES.into()],
    damage: mutate_text,
    read: |file| {
        let Some(Translation { messages, report, .. }) =
            accepted(Translation::parse("it.ftl", file))
        else {
            return false;
        };
        let words = Words::of(Language::over("it".parse().unwrap(), &messages));
        for id in messages.lines().filter_map(|line| line.split([' ', '=']).next()) {
            let said = words.format(id, [("count", 2.into())]);
            assert!(!said.contains(char::is_control));
        }
        accepted(if report.has_errors() { Err(report) } else { Ok(()) }).is_some()
    },
};
