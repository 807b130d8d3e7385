//! `chicane schema`: the JSON Schema of a kind of file, for text editors.

use std::process::ExitCode;

use schemars::schema_for;
use serde_json::{Value, json};

use super::{output, serve};
use crate::menu::MenuLayout;

/// Print the JSON Schema of a track, theme, car, rivals, cup, HUD, menu or server file
#[derive(clap::Args)]
pub(super) struct Args {
    /// The kind of file
    kind: Kind,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Track,
    Theme,
    Car,
    Rivals,
    Cup,
    Hud,
    Menus,
    Server,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut schema = args.kind.schema();
    // Any file may name its schema, so the schema must allow that.
    schema["properties"]["$schema"] = json!({
        "description": "The schema's address, for text editors. The game ignores it.",
        "type": "string"
    });
    output::line(format_args!("{schema:#}"))?;
    Ok(ExitCode::SUCCESS)
}

impl Kind {
    fn schema(self) -> Value {
        match self {
            Self::Track => chicane_tracks::schema(),
            Self::Theme => chicane_tracks::ThemeSpec::schema(),
            Self::Car => car_schema(),
            Self::Rivals => chicane_race::Cast::schema(),
            Self::Cup => schema_for!(chicane_content::cups::Cup).to_value(),
            Self::Hud => schema_for!(chicane_view::hud::Layout).to_value(),
            Self::Menus => schema_for!(MenuLayout).to_value(),
            Self::Server => schema_for!(serve::Settings).to_value(),
        }
    }
}

/// A car that builds on a `base` may leave out any figure, so only `chicane check` can say what is missing.
fn car_schema() -> Value {
    let mut schema = schema_for!(chicane_physics::CarSpec).to_value();
    schema["required"] = json!(["format", "name"]);
    for name in ["Body", "Aero", "Engine", "Gearbox", "Axle", "Tyre", "TyreCurve"] {
        schema["$defs"][name]["required"] = json!([]);
    }
    schema
}

#[cfg(test)]
mod tests {
    use chicane_content::FileKind;

    use super::*;
    use crate::store::{Championship, Records, Settings};

    #[test]
    fn the_keys_that_tell_kinds_of_file_apart_are_their_schemas() {
        let written =
            [Kind::Track, Kind::Car, Kind::Hud, Kind::Menus, Kind::Server].map(Kind::schema);
        let stored = [schema_for!(Settings), schema_for!(Records), schema_for!(Championship)];
        let schemas = written
            .into_iter()
            .chain(stored.map(Value::from))
            .chain([Kind::Theme, Kind::Rivals, Kind::Cup].map(Kind::schema))
            .chain([schema_for!(crate::store::Career).into()]);
        for ((kind, _, keys), schema) in FileKind::ALL.into_iter().zip(schemas) {
            let key = |(name, form): (&String, &Value)| {
                format!("{name}{}", if form["type"] == "array" { "[]" } else { "" })
            };
            let expected: Vec<_> =
                schema["properties"].as_object().unwrap().iter().map(key).collect();
            assert_eq!(keys, expected.join(" "), "{kind:?}");
        }
    }
}
