//! The road's part of the file.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Place;

/// A smooth road through points.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(rename = "Road", deny_unknown_fields)]
pub(crate) struct RoadSpec {
    /// The width, wherever a point gives none. Default 12.
    #[schemars(range(min = 4, max = 60))]
    pub(crate) width: Option<f32>,
    /// False makes a stage from the first point to the last. Default true.
    #[serde(rename = "loop")]
    pub(crate) is_loop: Option<bool>,
    /// Puts the start line here. Default: the first point, with a run-up added on a stage.
    pub(crate) start: Option<Place>,
    /// On a stage, puts the finish line here. Default: the last point, with a run-out added.
    pub(crate) finish: Option<Place>,
    #[serde(flatten)]
    pub(crate) style: Style,
    /// The points that the road passes through, in racing order.
    #[schemars(length(min = 2, max = 100000))]
    pub(crate) points: Vec<PointSpec>,
}

/// A point on the road's centre line.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[schemars(rename = "Point", deny_unknown_fields)]
pub(crate) struct PointSpec {
    /// Metres east.
    #[schemars(range(min = -100000, max = 100000))]
    pub(crate) x: f64,
    /// Metres south.
    #[schemars(range(min = -100000, max = 100000))]
    pub(crate) z: f64,
    /// Height. Default: blended between the points that give one, or 0 in format 1.
    #[schemars(range(min = -10000, max = 10000))]
    pub(crate) y: Option<f64>,
    /// The road's width here.
    #[schemars(range(min = 4, max = 60))]
    pub(crate) width: Option<f32>,
    /// Banking; positive raises the right edge. Default 0.
    #[schemars(range(min = -90, max = 90))]
    pub(crate) bank: Option<f32>,
    /// The surface from here to the next point.
    pub(crate) surface: Option<Surface>,
    /// What carries or covers the road from here to the next point.
    pub(crate) structure: Option<Structure>,
    /// A name by which stretches, jumps, sectors, props and lamps can refer to this point.
    pub(crate) name: Option<String>,
}

/// A part of the road that differs from the rest.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub(crate) struct Stretch {
    /// Where it begins.
    pub(crate) from: Place,
    /// Where it ends. On a loop it may run across the start line.
    pub(crate) to: Place,
    /// The road's width, blended in over the 30 m before and after.
    #[schemars(range(min = 4, max = 60))]
    pub(crate) width: Option<f32>,
    /// Banking, blended in before and after; positive raises the right edge.
    #[schemars(range(min = -90, max = 90))]
    pub(crate) bank: Option<f32>,
    /// What carries or covers the road.
    pub(crate) structure: Option<Structure>,
    #[serde(flatten)]
    pub(crate) style: Style,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct Style {
    /// What the road is made of. Default `tarmac`.
    pub(crate) surface: Option<Surface>,
    #[serde(flatten)]
    pub(crate) both: SideStyle,
    /// The left side alone, as the driver sees it.
    pub(crate) left: Option<OneSide>,
    /// The right side alone, as the driver sees it.
    pub(crate) right: Option<OneSide>,
}

/// The style of one side of the road.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub(crate) struct OneSide {
    #[serde(flatten)]
    style: SideStyle,
}

impl Style {
    /// The left side, then the right.
    pub(crate) fn sides(&self) -> [SideStyle; 2] {
        [self.left, self.right].map(|side| side.unwrap_or_default().style.over(self.both))
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct SideStyle {
    /// The barrier at the end of the run-off. The default depends on the theme.
    pub(crate) barrier: Option<Barrier>,
    /// True lays kerbs throughout and false lays none. Default: in tarmac corners, by theme.
    pub(crate) kerbs: Option<bool>,
    /// Room between the road's edge and the barrier. It narrows where there is no space for it.
    #[schemars(range(min = 0, max = 40))]
    pub(crate) runoff: Option<f32>,
    /// What the run-off is made of. The default depends on the theme.
    pub(crate) verge: Option<Surface>,
}

impl SideStyle {
    /// This style, with whatever it leaves unsaid taken from `under`.
    pub(crate) fn over(self, under: Self) -> Self {
        Self {
            barrier: self.barrier.or(under.barrier),
            kerbs: self.kerbs.or(under.kerbs),
            runoff: self.runoff.or(under.runoff),
            verge: self.verge.or(under.verge),
        }
    }
}

/// A ramp, an optional gap, and a landing slope.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(rename = "Jump", deny_unknown_fields)]
pub(crate) struct JumpSpec {
    /// The ramp's lip.
    pub(crate) at: Place,
    /// The lip's height above the road. Default 1.2.
    #[schemars(range(min = 0.2, max = 8))]
    pub(crate) height: Option<f32>,
    /// The ramp's length. Default 20 times the height.
    #[schemars(range(min = 4, max = 200))]
    pub(crate) ramp: Option<f32>,
    /// The length of missing road after the lip. Default 0.
    #[schemars(range(min = 0, max = 60))]
    pub(crate) gap: Option<f32>,
}

/// What a wheel rolls on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Surface {
    /// Asphalt or other paving. It has the most grip.
    Tarmac,
    /// Painted kerbstones.
    Kerb,
    /// Turf. It is slippery.
    Grass,
    /// Loose stones. They slow a car down.
    Gravel,
    /// Packed earth.
    Dirt,
    /// Packed snow. It is very slippery.
    Snow,
}

/// What keeps cars on the track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Barrier {
    /// Nothing: cars can drive out on to the land.
    None,
    /// A steel guard rail.
    Armco,
    /// A concrete wall.
    Concrete,
    /// A concrete wall with a tall catch fence.
    Fence,
    /// Stacks of tyres.
    Tyres,
    /// A stone wall.
    Stone,
    /// Timber rails.
    Wood,
    /// A bank of ploughed snow.
    Snowbank,
}

/// What carries or covers a stretch of road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Structure {
    /// The road lies on the ground, in the open.
    Ground,
    /// A lit tunnel, with a hill over it.
    Tunnel,
    /// A deck on piers. Where the road passes over itself, one is built unasked.
    Bridge,
    /// A level crossing with another part of the road, where the barriers open.
    Crossing,
}
