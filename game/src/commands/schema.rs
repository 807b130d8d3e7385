//! `chicane schema`: the JSON Schema of a kind of file, for text editors.

use std::process::ExitCode;

use super::output;

/// Print the JSON Schema of a track, car, HUD, menu or server file
#[derive(clap::Args)]
pub(super) struct Args {
    /// The kind of file
    kind: Kind,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Track,
    Car,
    Hud,
    Menus,
    Server,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut schema = match args.kind {
        Kind::Track => chicane_tracks::schema(),
        Kind::Car => car_schema(),
        Kind::Menus => schemars::schema_for!(crate::menu::Wording).to_value(),
        Kind::Server => schemars::schema_for!(super::serve::Settings).to_value(),
        Kind::Hud => schemars::schema_for!(crate::hud::Layout).to_value(),
    };
    // Any file may name its schema, so the schema must allow that.
    schema["properties"]["$schema"] = serde_json::json!({
        "description": "The schema's address, for text editors. The game ignores it.",
        "type": "string"
    });
    output::line(format_args!("{schema:#}"))?;
    Ok(ExitCode::SUCCESS)
}

/// A car that builds on a `base` may leave out any figure, so only `chicane check` can say what is missing.
fn car_schema() -> serde_json::Value {
    let mut schema = schemars::schema_for!(chicane_physics::CarSpec).to_value();
    schema["required"] = serde_json::json!(["format", "name"]);
    for name in ["Body", "Aero", "Engine", "Gearbox", "Axle", "Tyre", "TyreCurve"] {
        schema["$defs"][name]["required"] = serde_json::json!([]);
    }
    schema
}
