//! Objects beside the road.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Place, Surface};

/// An object, or a row of them. Give either `x` and `z`, or `at`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[schemars(rename = "Prop", deny_unknown_fields)]
pub(crate) struct PropSpec {
    /// What it is. Give either this or `model`.
    pub(crate) kind: Option<PropKind>,
    /// A glTF, GLB or OBJ file in the track's folder or below it.
    pub(crate) model: Option<String>,
    #[serde(flatten)]
    pub(crate) site: Site,
    /// Turns it clockwise from facing north or, with `at`, from its usual way. Default 0.
    #[schemars(range(min = -360, max = 360))]
    pub(crate) turn: Option<f32>,
    /// Scales it: from 0.1 to 10, unless it is a model. Default 1.
    #[schemars(range(min = 0.00001, max = 100000))]
    pub(crate) scale: Option<f32>,
    /// Whether cars push it aside. Default: true for cones, barrels, bales, crates and tyre stacks.
    pub(crate) knockable: Option<bool>,
    /// Sizes a model from side to side. The first size given also scales those that are not.
    #[schemars(range(min = 0.01, max = 5000))]
    pub(crate) width: Option<f32>,
    /// Sizes a model from bottom to top.
    #[schemars(range(min = 0.01, max = 5000))]
    pub(crate) height: Option<f32>,
    /// Sizes a model from front to back.
    #[schemars(range(min = 0.01, max = 5000))]
    pub(crate) depth: Option<f32>,
    /// What cars hit of a model. Default: `mesh` on the road or if it has a collider, else `box`.
    pub(crate) collider: Option<Collider>,
    /// What a model's `mesh` is under wheels. Default `tarmac`.
    pub(crate) surface: Option<Surface>,
    /// The name of the model's animation to play, or `none`. Default: its first.
    pub(crate) animation: Option<String>,
    /// The point of a model that is put at its place. Default `base`.
    pub(crate) anchor: Option<Anchor>,
    /// The height of that point. Default: that of the ground.
    #[schemars(range(min = -10000, max = 10000))]
    pub(crate) y: Option<f32>,
    /// Raises a model, or sinks it if negative. Default 0.
    #[schemars(range(min = -1000, max = 1000))]
    pub(crate) lift: Option<f32>,
}

impl PropSpec {
    /// The first key that is given and that only a model takes.
    pub(crate) fn model_key(&self) -> Option<&'static str> {
        let keys = [
            ("width", self.width.is_some()),
            ("height", self.height.is_some()),
            ("depth", self.depth.is_some()),
            ("collider", self.collider.is_some()),
            ("surface", self.surface.is_some()),
            ("animation", self.animation.is_some()),
            ("anchor", self.anchor.is_some()),
            ("y", self.y.is_some()),
            ("lift", self.lift.is_some()),
        ];
        keys.into_iter().find_map(|(key, is_given)| is_given.then_some(key))
    }
}

/// What cars hit of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Collider {
    /// Nothing: cars pass through.
    None,
    /// The box round it.
    Box,
    /// The smallest convex shape round it.
    Hull,
    /// Its own triangles, which can be driven on.
    Mesh,
}

/// A point of a model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Anchor {
    /// The middle of the bottom of the box round it.
    #[default]
    Base,
    /// The origin that it was modelled about.
    Origin,
}

/// A street lamp, or a row of them. Give either `x` and `z`, or `at`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(rename = "Lamp", deny_unknown_fields)]
pub(crate) struct LampSpec {
    #[serde(flatten)]
    pub(crate) site: Site,
    /// How far its light reaches. Default 32.
    #[schemars(range(min = 5, max = 150))]
    pub(crate) range: Option<f32>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct Site {
    /// Metres east.
    #[schemars(range(min = -100000, max = 100000))]
    pub(crate) x: Option<f32>,
    /// Metres south.
    #[schemars(range(min = -100000, max = 100000))]
    pub(crate) z: Option<f32>,
    /// A place along the road.
    pub(crate) at: Option<Place>,
    /// Makes a row from `at` to here.
    pub(crate) to: Option<Place>,
    /// The spacing of a row. Default: to suit the object.
    #[schemars(range(min = 0.5, max = 5000))]
    pub(crate) every: Option<f32>,
    /// The side of the road. Default `right`, or `centre` for what spans the road.
    pub(crate) side: Option<Side>,
    /// Clear space behind the barrier (default 1) or, for `centre`, metres to the right.
    #[schemars(range(min = -60, max = 1000))]
    pub(crate) offset: Option<f32>,
}

/// A side of the road, as the driver sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Side {
    Left,
    Right,
    Both,
    Centre,
}

macro_rules! prop_kinds {
    ($($(#[$about:meta])* $kind:ident [$width:expr, $height:expr, $depth:expr],)*) => {
        /// A kind of object.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum PropKind {
            $($(#[$about])* $kind,)*
            /// Made from a file. It is a cube of one metre, so its scale is its size.
            #[serde(skip)]
            Model,
        }

        impl PropKind {
            /// Those that are built in.
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            /// Width (X), height and depth (Z) at scale 1, in metres. The origin is the middle of
            /// the base, and the front faces -Z.
            pub fn size(self) -> Vec3 {
                match self {
                    $(Self::$kind => Vec3::new($width, $height, $depth),)*
                    Self::Model => Vec3::ONE,
                }
            }
        }
    };
}

prop_kinds! {
    /// A broad, round tree.
    Oak [9.0, 11.0, 9.0],
    /// A slim tree with a pale trunk.
    Birch [5.0, 10.0, 5.0],
    /// A tall, narrow tree: a poplar or cypress.
    Poplar [3.5, 15.0, 3.5],
    /// A fir tree, white with snow in the snow theme.
    Pine [6.0, 14.0, 6.0],
    /// A palm tree.
    Palm [7.0, 10.0, 7.0],
    /// A branching cactus.
    Cactus [2.5, 5.0, 1.0],
    /// A low shrub.
    Bush [3.0, 1.8, 3.0],
    /// A boulder.
    Rock [4.0, 2.5, 3.5],
    /// A flat-topped tower of rock.
    Mesa [60.0, 45.0, 50.0],
    /// A house, villa or chalet, to suit the theme.
    House [11.0, 8.0, 9.0],
    /// A city building of five storeys.
    Block [24.0, 20.0, 18.0],
    /// A high-rise building.
    Tower [22.0, 65.0, 22.0],
    /// A row of garages.
    Pits [40.0, 8.0, 12.0],
    /// A roofed stand with a crowd.
    Grandstand [36.0, 12.0, 14.0],
    /// A marshal's hut.
    Hut [3.0, 3.2, 3.0],
    /// A pointed marquee.
    Tent [6.0, 4.5, 6.0],
    /// A few people, standing and cheering.
    Spectators [4.5, 2.0, 1.6],
    /// An advertising board on legs.
    Billboard [10.0, 5.5, 0.5],
    /// A flag on a pole.
    Flag [2.0, 8.0, 0.3],
    /// The start gantry with its lights. It stretches to span the road.
    Gantry [20.0, 8.0, 1.2],
    /// A footbridge with a banner. It stretches to span the road.
    Footbridge [20.0, 9.0, 3.0],
    /// A natural arch of rock. It stretches to span the road.
    RockArch [20.0, 20.0, 9.0],
    /// A braking board, 50 m before a corner.
    #[serde(rename = "board_50")]
    Board50 [1.8, 2.6, 0.2],
    /// A braking board, 100 m before a corner.
    #[serde(rename = "board_100")]
    Board100 [1.8, 2.6, 0.2],
    /// A braking board, 150 m before a corner.
    #[serde(rename = "board_150")]
    Board150 [1.8, 2.6, 0.2],
    /// Arrows that point to the left of someone looking at them.
    ChevronLeft [2.4, 2.4, 0.2],
    /// Arrows that point to the right of someone looking at them.
    ChevronRight [2.4, 2.4, 0.2],
    /// A street lamp whose arm reaches 2 m to the front.
    LampPost [0.4, 9.0, 0.4],
    /// A stadium light on a mast.
    Floodlight [4.0, 24.0, 1.0],
    /// A traffic cone.
    Cone [0.45, 0.7, 0.45],
    /// An oil drum.
    Barrel [0.6, 0.9, 0.6],
    /// A straw bale.
    Bale [1.2, 0.6, 0.7],
    /// A wooden crate.
    Crate [1.0, 1.0, 1.0],
    /// A stack of tyres.
    TyreStack [0.7, 1.0, 0.7],
    /// A windmill.
    Windmill [18.0, 26.0, 9.0],
    /// A big wheel.
    FerrisWheel [50.0, 55.0, 12.0],
    /// A water tank on legs.
    WaterTower [12.0, 32.0, 12.0],
    /// A striped lighthouse.
    Lighthouse [8.0, 32.0, 8.0],
    /// A keep with corner towers.
    Castle [30.0, 28.0, 30.0],
    /// A television tower.
    Spire [18.0, 150.0, 18.0],
    /// A wooden church with a steeple.
    Church [10.0, 24.0, 18.0],
    /// A sailing boat. It floats where there is water.
    Boat [3.0, 11.0, 9.0],
}

impl PropKind {
    /// Whether it stands astride the road. Its legs are within the outer tenth of its width.
    pub fn spans_road(self) -> bool {
        matches!(self, Self::Gantry | Self::Footbridge | Self::RockArch)
    }

    /// How far its walls must be drawn below its base, in metres at scale 1.
    pub fn footings(self) -> f32 {
        use PropKind::{Block, Grandstand, House, Hut, Pits, Tower};
        if matches!(self, House | Block | Tower | Pits | Grandstand | Hut) { 3.0 } else { 0.0 }
    }

    /// Whether it is there to be seen from afar.
    pub(crate) fn is_landmark(self) -> bool {
        use PropKind::{Castle, Church, FerrisWheel, Lighthouse, Spire, WaterTower, Windmill};
        matches!(self, Windmill | FerrisWheel | WaterTower | Lighthouse | Castle | Spire | Church)
    }

    /// The mass in kilograms of what is light enough to be knocked over by default.
    pub(crate) fn loose_mass(self) -> Option<f32> {
        match self {
            Self::Cone => Some(4.0),
            Self::Barrel | Self::Bale | Self::Crate => Some(20.0),
            Self::TyreStack => Some(40.0),
            _ => None,
        }
    }

    /// The box that stands on the ground and that cars hit: for a tree, its trunk.
    pub(crate) fn solid_size(self) -> Vec3 {
        match self {
            Self::Oak | Self::Birch | Self::Poplar | Self::Pine | Self::Palm | Self::Cactus => {
                Vec3::new(0.7, self.size().y, 0.7)
            }
            Self::Flag | Self::Floodlight => Vec3::new(0.4, self.size().y, 0.4),
            _ => self.size(),
        }
    }

    /// Whether its front is for approaching drivers to read, and not turned to the roadside.
    pub(crate) fn faces_traffic(self) -> bool {
        use PropKind::{Board50, Board100, Board150, ChevronLeft, ChevronRight};
        self.spans_road()
            || matches!(self, Board50 | Board100 | Board150 | ChevronLeft | ChevronRight)
    }
}
