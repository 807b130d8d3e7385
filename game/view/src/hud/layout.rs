//! The HUD's layout file.

use std::sync::LazyLock;

use chicane_data::json::Document;
use chicane_data::{Finding, Report};
use chicane_engine::overlay::{Area, Rgba};
use chicane_physics::Paint;
use glam::{Vec2, vec2};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::gauge::Units;

const FORMAT: u32 = 1;
const SHIPPED: &str = chicane_assets::HUD;

/// What Chicane's HUD shows, and where. Lengths are pixels of a picture 720 high.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    /// The version of the HUD format: 1.
    format: u32,
    /// Of the speedometer.
    #[serde(default)]
    pub units: Units,
    /// Multiplies the size of everything.
    #[serde(default = "one")]
    #[schemars(range(min = 0.25, max = 3.0))]
    pub scale: f32,
    #[serde(default)]
    pub(super) colours: Colours,
    /// Drawn in this order. Leave one out to hide it.
    #[schemars(length(max = 32))]
    pub(super) widgets: Vec<Widget>,
    /// From the player's settings.
    #[serde(skip)]
    pub comfort: Comfort,
}

/// What a player has asked for, to see the game with ease.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comfort {
    /// Small letters are set larger.
    pub large_text: bool,
    /// Nothing sways, flickers or flashes that need not.
    pub reduced_motion: bool,
}

/// Colours to change. Those left out stay as they are shipped.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Colours {
    /// Figures and words.
    text: Option<Paint>,
    /// What lies behind them.
    panel: Option<Paint>,
    /// Your own car, and whatever is chosen.
    accent: Option<Paint>,
    /// A time that beats your best.
    faster: Option<Paint>,
    /// A time that does not, and warnings.
    slower: Option<Paint>,
}

/// One part of the HUD.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Widget {
    /// What it shows.
    pub(super) kind: Kind,
    /// The corner or edge of the picture that it keeps to.
    anchor: Anchor,
    /// In from the anchor's side; to the right, for an anchor in the middle.
    #[serde(default)]
    #[schemars(range(min = -4000.0, max = 4000.0))]
    x: f32,
    /// In from the anchor's top or bottom; down, for an anchor half way up.
    #[serde(default)]
    #[schemars(range(min = -4000.0, max = 4000.0))]
    y: f32,
    /// Multiplies its size.
    #[serde(default = "one")]
    #[schemars(range(min = 0.25, max = 3.0))]
    pub(super) scale: f32,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Position,
    Standings,
    Times,
    Minimap,
    Speedometer,
    Item,
    Condition,
    PaceNotes,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    Centre,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

fn one() -> f32 {
    1.0
}

/// The colours and the manner, ready to draw with.
#[derive(Clone, Copy)]
pub struct Palette {
    /// Of letters and figures.
    pub text: Rgba,
    /// Of the plates behind them.
    pub panel: Rgba,
    /// Of what stands out.
    pub accent: Rgba,
    /// Of time gained.
    pub faster: Rgba,
    /// Of time lost, and of warnings.
    pub slower: Rgba,
    /// The layout's.
    pub comfort: Comfort,
}

impl Layout {
    /// The layout that is compiled in.
    pub fn shipped() -> Self {
        static READ: LazyLock<Layout> = LazyLock::new(|| {
            let document = Document::parse("hud.json", SHIPPED.as_bytes());
            document.and_then(|it| Layout::decode(&it)).expect("the shipped layout is tested")
        });
        READ.clone()
    }

    /// The shipped one for a touch screen, which leaves the lower corners to the thumbs.
    pub fn for_touch() -> Self {
        let document = Document::parse("hud.json", chicane_assets::TOUCH_HUD.as_bytes());
        document.and_then(|it| Layout::decode(&it)).expect("the shipped layout is tested")
    }

    /// Reads a layout file.
    pub fn decode(document: &Document) -> Result<Self, Report> {
        let layout: Self = document.decode()?;
        if layout.format != FORMAT {
            let message = format!("`format` is {}, but this version reads {FORMAT}", layout.format);
            return Err(document.report(vec![Finding::error("format", message)]));
        }
        Ok(layout)
    }

    /// Its colours.
    pub fn palette(&self) -> Palette {
        let shipped = Self::shipped().colours;
        let pick = |of: fn(&Colours) -> Option<Paint>| {
            let Paint([red, green, blue]) =
                of(&self.colours).or(of(&shipped)).unwrap_or(Paint([255; 3]));
            Rgba([red, green, blue, 255])
        };
        Palette {
            text: pick(|it| it.text),
            panel: pick(|it| it.panel),
            accent: pick(|it| it.accent),
            faster: pick(|it| it.faster),
            slower: pick(|it| it.slower),
            comfort: self.comfort,
        }
    }
}

impl Widget {
    /// Where something of `size` pixels goes on a screen, with `unit` pixels to the layout's one.
    pub(super) fn place(&self, size: Vec2, screen: Vec2, unit: f32) -> Area {
        let index = self.anchor as u8;
        let share = vec2(f32::from(index % 3), f32::from(index / 3)) / 2.0;
        let inward = share.map(|it| if it == 1.0 { -1.0 } else { 1.0 });
        Area::new(((screen - size) * share + vec2(self.x, self.y) * inward * unit).round(), size)
    }
}
