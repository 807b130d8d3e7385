//! `chicane schema`: the JSON Schema of a kind of file, for text editors.

use std::process::ExitCode;

use super::output;
use crate::file_kind::FileKind;

/// Print the JSON Schema of a track, car, HUD, menu or server file
#[derive(clap::Args)]
pub(super) struct Args {
    /// The kind of file
    kind: FileKind,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut schema = args.kind.schema();
    // Any file may name its schema, so the schema must allow that.
    schema["properties"]["$schema"] = serde_json::json!({
        "description": "The schema's address, for text editors. The game ignores it.",
        "type": "string"
    });
    output::line(format_args!("{schema:#}"))?;
    Ok(ExitCode::SUCCESS)
}
