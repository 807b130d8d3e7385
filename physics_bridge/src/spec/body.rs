//! A car's body: its size, its weight and the bodywork that is drawn.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Paint;

/// The body's size, weight and look.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
#[schemars(rename = "Body")]
pub struct Body {
    /// The nearest to its [`style`](Self::style) of the first four bodies. Changing it changes that.
    #[serde(skip, default = "any_shape")]
    pub shape: BodyShape,
    /// The bodywork that is drawn.
    #[serde(rename = "shape")]
    style: BodyStyle,
    /// The colour of the bodywork.
    pub paint: Paint,
    /// Bumper to bumper, in metres.
    pub length: f32,
    /// In metres.
    pub width: f32,
    /// From the ground to the roof, in metres.
    pub height: f32,
    /// From the ground to the floor at rest, in metres.
    pub clearance: f32,
    /// Between the axles, in metres.
    pub wheelbase: f32,
    /// With the driver and no fuel, in kg.
    pub mass: f32,
    /// The share of the weight that rests on the front axle.
    pub(crate) front_weight: f32,
    /// The height of the centre of mass, in metres.
    pub centre_height: f32,
}

/// The first four of the [`BodyStyle`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BodyShape {
    /// A hatchback.
    Hatch,
    /// A coupé.
    Coupe,
    /// A rally car.
    Rally,
    /// A low racing car.
    Racer,
}

/// The bodywork that is drawn. It is stretched to the car's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum BodyStyle {
    /// A hatchback.
    Hatch,
    /// A coupé.
    Coupe,
    /// A rally car.
    Rally,
    /// A low racing car.
    Racer,
    /// A kart.
    Kart,
    /// A long fastback of the 1970s.
    Muscle,
    /// A desert truck.
    Truck,
    /// An open-wheeler.
    Formula,
}

impl From<BodyShape> for BodyStyle {
    fn from(shape: BodyShape) -> Self {
        [Self::Hatch, Self::Coupe, Self::Rally, Self::Racer][shape as usize]
    }
}

impl BodyStyle {
    fn nearest_shape(self) -> BodyShape {
        match self {
            Self::Hatch => BodyShape::Hatch,
            Self::Coupe | Self::Muscle => BodyShape::Coupe,
            Self::Rally | Self::Truck => BodyShape::Rally,
            Self::Racer | Self::Kart | Self::Formula => BodyShape::Racer,
        }
    }
}

impl Body {
    /// The bodywork that is drawn.
    pub fn style(&self) -> BodyStyle {
        if self.style.nearest_shape() == self.shape { self.style } else { self.shape.into() }
    }
}

fn any_shape() -> BodyShape {
    BodyShape::Hatch
}

impl Serialize for Body {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(&Self { style: self.style(), ..*self }, serializer)
    }
}

impl<'de> Deserialize<'de> for Body {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let body = Self::deserialize(deserializer)?;
        Ok(Self { shape: body.style.nearest_shape(), ..body })
    }
}
