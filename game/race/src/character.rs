//! Who the rivals are: a name, colours and strengths, which each keeps from race to race.

use std::sync::{Arc, LazyLock};

use chicane_physics::{Livery, Paint, Pattern};
use chicane_tracks::json::Document;
use chicane_tracks::{Finding, GRID_SLOTS, Report, printable};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The most of any strength.
const BEST: u8 = 10;

/// A rival. Each strength runs from 0 to 10, and acts through the controls alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Character {
    /// As the standings show it.
    #[schemars(length(min = 1, max = 32))]
    pub name: String,
    /// Of the bodywork.
    pub paint: Paint,
    /// Of its pattern.
    pub markings: Paint,
    /// Of its wheels.
    #[serde(default)]
    pub rims: Option<Paint>,
    /// Where the markings go.
    #[serde(default)]
    pub pattern: Option<Pattern>,
    /// Its race number.
    #[serde(default)]
    #[schemars(range(max = 99))]
    pub number: Option<u8>,
    /// How late it brakes, and how hard it goes for a pass.
    #[serde(default = "middling")]
    #[schemars(range(max = 10))]
    pub braking: u8,
    /// How often it covers the inside.
    #[serde(default = "middling")]
    #[schemars(range(max = 10))]
    pub defending: u8,
    /// How much of its pace it keeps in the wet.
    #[serde(default = "middling")]
    #[schemars(range(max = 10))]
    pub wet: u8,
    /// How much of its pace it keeps on loose ground, and how far it slides there.
    #[serde(default = "middling")]
    #[schemars(range(max = 10))]
    pub loose: u8,
    /// How gently it treats tyres that wear, and how few stops it plans.
    #[serde(default = "middling")]
    #[schemars(range(max = 10))]
    pub tyre_care: u8,
    /// How seldom it errs with another car close by.
    #[serde(default = "middling")]
    #[schemars(range(max = 10))]
    pub nerve: u8,
}

impl Character {
    /// What it wears on any car.
    pub fn livery(&self) -> Livery {
        let mut livery = Livery::default();
        (livery.paint, livery.markings) = (Some(self.paint), Some(self.markings));
        (livery.rims, livery.pattern, livery.number) = (self.rims, self.pattern, self.number);
        livery
    }
}

fn middling() -> u8 {
    BEST / 2
}

/// A strength as a share, from 0 to 1.
pub(crate) fn share(strength: u8) -> f32 {
    f32::from(strength.min(BEST)) / f32::from(BEST)
}

/// Chicane's rivals, in the order in which they join a grid.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CastFile {
    /// The version of the file's format: 1.
    #[schemars(range(min = 1, max = 1))]
    #[serde(rename = "format")]
    _format: u32,
    /// The shipped ones follow these, but for any of the same name.
    #[schemars(length(max = 19))]
    rivals: Vec<Character>,
}

/// As many rivals as a grid can take, in the order in which they join it.
#[derive(Clone, Debug)]
pub struct Cast(Vec<Arc<Character>>);

impl Cast {
    /// The nineteen that are compiled in.
    pub fn shipped() -> Self {
        static READ: LazyLock<Cast> = LazyLock::new(|| {
            let file: CastFile =
                serde_json::from_str(chicane_assets::RIVALS).expect("the shipped rivals are sound");
            Cast(file.rivals.into_iter().map(Arc::new).collect())
        });
        READ.clone()
    }

    /// Reads a file of rivals. Shipped ones fill the rest of the grid.
    pub fn decode(document: &Document) -> Result<Self, Report> {
        let mut cast = Self(Vec::new());
        for (index, mut rival) in document.decode::<CastFile>()?.rivals.into_iter().enumerate() {
            rival.name = printable(rival.name.trim());
            if rival.name.is_empty() || cast.has(&rival.name) {
                let finding = Finding::error(
                    format!("rivals[{index}].name"),
                    "each rival needs a name of its own",
                );
                return Err(document.report(vec![finding]));
            }
            cast.0.push(Arc::new(rival));
        }
        let rest: Vec<_> =
            Self::shipped().0.into_iter().filter(|rival| !cast.has(&rival.name)).collect();
        cast.0.extend(rest);
        cast.0.truncate(GRID_SLOTS - 1);
        Ok(cast)
    }

    /// The JSON Schema of a file of rivals.
    pub fn schema() -> serde_json::Value {
        schemars::schema_for!(CastFile).to_value()
    }

    /// In the order in which they join a grid.
    pub fn rivals(&self) -> &[Arc<Character>] {
        &self.0
    }

    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|rival| rival.name.to_lowercase() == name.to_lowercase())
    }
}
