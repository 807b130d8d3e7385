//! What a track's `theme` may be.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Theme, ThemeSpec};

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub(crate) enum ThemeChoice {
    Shipped(Theme),
    /// In the track's folder or below it.
    File(String),
    /// What differs from its base.
    Inline(Map<String, Value>),
}

impl ThemeChoice {
    pub(crate) fn is_file(&self) -> bool {
        matches!(self, Self::File(name) if name.to_lowercase().ends_with(".json"))
    }
}

impl JsonSchema for ThemeChoice {
    fn schema_name() -> Cow<'static, str> {
        "ThemeChoice".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let file = json_schema!({
            "description": "A JSON file of your own, beside the track's or below it.",
            "type": "string",
            "pattern": r"\.[jJ][sS][oO][nN]$",
            "x-ending": ".json"
        });
        let (shipped, inline) =
            (generator.subschema_for::<Theme>(), generator.subschema_for::<ThemeSpec>());
        json_schema!({ "anyOf": [shipped, file, inline] })
    }
}
