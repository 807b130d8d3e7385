//! The eight themes that are compiled in, and a theme laid over one of them.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Theme, ThemeSpec};

/// Parkland's has every key, and each other's has what differs from that.
const FILES: [(Theme, &str); 8] = [
    (Theme::Parkland, include_str!("../../../themes/parkland.json")),
    (Theme::GrandPrix, include_str!("../../../themes/grand_prix.json")),
    (Theme::Speedway, include_str!("../../../themes/speedway.json")),
    (Theme::Coast, include_str!("../../../themes/coast.json")),
    (Theme::Mountain, include_str!("../../../themes/mountain.json")),
    (Theme::City, include_str!("../../../themes/city.json")),
    (Theme::Desert, include_str!("../../../themes/desert.json")),
    (Theme::Snow, include_str!("../../../themes/snow.json")),
];

/// Each with every key, as JSON and as it is used.
static SHIPPED: LazyLock<HashMap<Theme, (Value, Arc<ThemeSpec>)>> = LazyLock::new(|| {
    let parse = |json| serde_json::from_str(json).expect("the shipped themes are tested");
    let whole = |(base, json)| {
        let mut value: Value = parse(FILES[0].1);
        overlay(&mut value, &parse(json));
        let spec = ThemeSpec::deserialize(&value).expect("the shipped themes are tested");
        (base, (value, Arc::new(ThemeSpec { base, ..spec })))
    };
    FILES.map(whole).into()
});

impl ThemeSpec {
    /// The data of a shipped theme. It is its own [`base`](Self::base).
    pub fn shipped(theme: Theme) -> &'static Arc<Self> {
        &SHIPPED[&theme].1
    }

    /// The same as JSON, with every key.
    pub fn shipped_json(theme: Theme) -> &'static Value {
        &SHIPPED[&theme].0
    }

    /// The theme whose file has these keys.
    pub(crate) fn over_base(own: Map<String, Value>) -> Result<Self, serde_json::Error> {
        let base = own.get("base").map(Theme::deserialize).transpose()?.unwrap_or_default();
        let mut value = SHIPPED[&base].0.clone();
        overlay(&mut value, &own.into());
        Self::deserialize(value)
    }
}

/// The default track's: parkland.
impl Default for ThemeSpec {
    fn default() -> Self {
        Self::clone(Self::shipped(Theme::default()))
    }
}

/// Objects are merged key by key. Anything else replaces what was there.
fn overlay(under: &mut Value, over: &Value) {
    match (under, over) {
        (Value::Object(under), Value::Object(over)) => {
            for (key, value) in over {
                overlay(under.entry(key).or_insert(Value::Null), value);
            }
        }
        (under, _) => under.clone_from(over),
    }
}
