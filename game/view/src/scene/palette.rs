//! Each theme's colours, as `0xRRGGBB`. In `assets/palettes.json`, a theme gives what differs from
//! the parkland.

use std::collections::HashMap;
use std::sync::LazyLock;

use chicane_tracks::{Surface, Theme};
use serde_json::{Map, Value};

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Palette {
    /// The land drifts between the first two, with patches of the third.
    pub(super) ground: [u32; 3],
    pub(super) rock: u32,
    /// Height above the road at which snow lies, in metres.
    pub(super) snow_line: Option<f32>,
    pub(super) lawn: u32,
    pub(super) tufts: u32,
    /// Without them, the tufts are few and have stones among them.
    pub(super) flowers: Option<[u32; 3]>,
    /// The share of the far hills that is wooded.
    pub(super) woods: f32,
    pub(super) dirt: u32,
    pub(super) tarmac: u32,
    pub(super) kerb: [u32; 2],
    /// The colour of the dashes between lanes, and how many lanes there are.
    pub(super) lanes: (u32, u8),
    pub(super) water: u32,
    pub(super) leaves: [u32; 4],
    pub(super) needles: [u32; 2],
    pub(super) walls: [u32; 4],
    pub(super) roofs: [u32; 2],
    /// By day.
    pub(super) zenith: u32,
    pub(super) horizon: u32,
    pub(super) night_horizon: u32,
    /// What the ground throws back.
    pub(super) bounce: u32,
    /// The share of the sun that bright ground and haze scatter into the shade, which keeps it warm.
    pub(super) scatter: f32,
    /// Scales daylight.
    pub(super) exposure: f32,
    pub(super) balloons: i32,
    /// The distance at which haze half hides the land, in metres.
    pub(super) haze: f32,
}

impl Palette {
    pub(super) fn of(theme: Theme) -> &'static Self {
        static ALL: LazyLock<HashMap<Theme, Palette>> = LazyLock::new(|| {
            let themes: HashMap<Theme, Map<_, _>> = serde_json::from_str(chicane_assets::PALETTES)
                .expect("the shipped palettes are tested");
            let over_parkland = |own: &Map<_, _>| {
                let fields = themes[&Theme::Parkland].clone().into_iter().chain(own.clone());
                let fields = fields.map(|(key, value)| (key, with_numbers(value))).collect();
                serde_json::from_value(fields).expect("the shipped palettes are tested")
            };
            themes.iter().map(|(&theme, own)| (theme, over_parkland(own))).collect()
        });
        &ALL[&theme]
    }

    /// The colour of a surface, and so of the dust that it throws.
    pub(super) fn surface(&self, surface: Surface) -> glam::Vec3 {
        chicane_engine::gfx::rgb(match surface {
            Surface::Tarmac | Surface::Kerb => self.tarmac,
            Surface::Grass => self.lawn,
            Surface::Gravel => 0xd9c7a0,
            Surface::Dirt => self.dirt,
            Surface::Snow => 0xeef3fb,
        })
    }
}

/// Turns each `"#rrggbb"` into its number.
fn with_numbers(value: Value) -> Value {
    match value {
        Value::String(colour) => u32::from_str_radix(&colour[1..], 16).ok().into(),
        Value::Array(values) => values.into_iter().map(with_numbers).collect(),
        other => other,
    }
}
