//! What bodywork is coated with: each coat's colour and material.

use chicane_engine::gfx::{Id, Material, Registry, Shading, Transparency, rgb};
use glam::Vec3;
use serde::Deserialize;

use super::paintwork::Paintwork;

/// The highest that a facet's layer goes.
pub(super) const TOP_LAYER: u8 = 4;
/// From this level of detail on, nothing is seen through glass.
pub(super) const SHUTTERED: usize = 2;
pub(super) const GLASS: &str = "car glass";
const DARK_GLASS: &str = "car dark glass";
const CHROME: &str = "car chrome";

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Coat {
    /// The livery's three colours. Only the first takes its pattern.
    Paint,
    Markings,
    Rims,
    /// Dark plastic.
    Trim,
    /// A hole.
    Black,
    /// The gap between two panels.
    Shut,
    Carbon,
    Chrome,
    Metal,
    Glass,
    /// Glass that nothing is seen through.
    Smoked,
    /// The inside of a cabin.
    Lining,
    Seat,
    White,
    Amber,
    Red,
    Headlamp,
    TailLamp,
}

impl Coat {
    pub(super) fn colour(self, paintwork: &Paintwork) -> Vec3 {
        rgb(match self {
            Self::Paint => return paintwork.paint,
            Self::Markings => return paintwork.markings,
            Self::Rims => return paintwork.rims,
            Self::Shut => return paintwork.paint * 0.3,
            Self::Trim => 0x272a32,
            Self::Black => 0x0e0f14,
            Self::Carbon => 0x30343e,
            Self::Chrome => 0xe6eaf0,
            Self::Metal => 0x8b919c,
            Self::Glass | Self::Smoked => 0x16222f,
            Self::Lining => 0x484d5a,
            Self::Seat => 0x565b69,
            Self::White => 0xf7f6f1,
            Self::Amber => 0xff9a1f,
            Self::Red => 0xd8262c,
            Self::Headlamp | Self::TailLamp => 0xffffff,
        })
    }

    /// `car` is the name that the car's own lamps are registered under.
    pub(super) fn material(self, layer: u8, level: usize, car: &str) -> String {
        match self {
            Self::Glass if level < SHUTTERED => GLASS.into(),
            Self::Glass | Self::Smoked => DARK_GLASS.into(),
            Self::Chrome if level < SHUTTERED => CHROME.into(),
            Self::Headlamp | Self::TailLamp => format!("{car} {self:?}"),
            Self::Trim | Self::Black | Self::Carbon | Self::Shut | Self::Lining | Self::Seat => {
                format!("car matte {layer}")
            }
            _ => format!("car gloss {layer}"),
        }
    }
}

/// The materials that all cars share.
pub(super) fn register(registry: &mut Registry) {
    let matte = Material { ambient: 1.45, diffuse: 0.8, ..Material::default() };
    let shiny = |specular, shininess, reflection| Material {
        specular,
        shininess,
        reflection,
        diffuse: 1.0,
        ..matte.clone()
    };
    for layer in 0..=TOP_LAYER {
        registry.add(&format!("car matte {layer}"), Material { layer, ..matte.clone() });
        registry.add(&format!("car gloss {layer}"), Material { layer, ..shiny(0.32, 22.0, 0.42) });
    }
    registry.add(CHROME, shiny(0.6, 12.0, 1.0));
    let glass = shiny(0.45, 30.0, 0.85);
    registry.add(DARK_GLASS, glass.clone());
    registry.add(GLASS, Material { transparency: Transparency::Blended, opacity: 0.55, ..glass });
}

/// The colours of the headlamps and the tail lamps, when each is so bright, from 0 to 1.
pub(super) fn lamp_colours([head, tail]: [f32; 2]) -> [Vec3; 2] {
    [
        rgb(0xdfe7ee).lerp(Vec3::new(1.3, 1.25, 1.05), head),
        rgb(0xb3151d).lerp(Vec3::new(1.6, 0.36, 0.28), tail),
    ]
}

/// One car's headlamps and tail lamps, switched off.
pub(super) fn register_lamps(registry: &mut Registry, car: &str) -> [Id<Material>; 2] {
    let [head, tail] = lamp_colours([0.0; 2]);
    [(Coat::Headlamp, head), (Coat::TailLamp, tail)].map(|(coat, colour)| {
        let lamp = Material { shading: Shading::Unlit, colour, fog: 0.6, ..Material::default() };
        registry.add(&coat.material(0, 0, car), lamp)
    })
}
