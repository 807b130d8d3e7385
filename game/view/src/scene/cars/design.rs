//! The bodywork of each style, as the files in `bodies/` give it. A file draws the right half of a
//! car, in metres: X is to the right, Y is up from the road, and Z is backwards from midway between
//! the axles.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use chicane_physics::{BodyStyle, CarSpec};
use glam::{Vec2, Vec3, vec2, vec3};
use serde::Deserialize;

use super::coats::Coat;

/// In the order of [`BodyStyle`].
const FILES: [&str; 8] = [
    include_str!("../../../bodies/hatch.json"),
    include_str!("../../../bodies/coupe.json"),
    include_str!("../../../bodies/rally.json"),
    include_str!("../../../bodies/racer.json"),
    include_str!("../../../bodies/kart.json"),
    include_str!("../../../bodies/muscle.json"),
    include_str!("../../../bodies/truck.json"),
    include_str!("../../../bodies/formula.json"),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Design {
    /// The width, height and length that it is drawn at.
    pub(super) size: [f32; 3],
    wheelbase: f32,
    pub(super) wheels: WheelDesign,
    pub(super) seat: Seat,
    /// The bonnet camera's eye.
    pub(super) bonnet: [f32; 3],
    /// The heights between which a pattern runs along the side, and the one where the roof begins.
    pub(super) flank: [f32; 2],
    pub(super) roof: f32,
    pub(super) numbers: Vec<NumberPlace>,
    pub(super) exhaust: [f32; 3],
    pub(super) parts: Vec<Part>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WheelDesign {
    /// The rim's share of the radius.
    pub(super) rim: f32,
    pub(super) spokes: usize,
    /// Half a spoke's width, and how deep the spokes lie, as shares of the rim's radius.
    pub(super) spoke: f32,
    pub(super) dish: f32,
    /// It is drawn so much wider on its outer side, so that it shows from behind.
    #[serde(default)]
    pub(super) proud: f32,
    #[serde(default)]
    pub(super) tyre: Tyre,
    /// No bodywork covers them, so they cast their own shadows.
    #[serde(default)]
    pub(super) open: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Tyre {
    #[default]
    Plain,
    Lettered,
    Knobbly,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Seat {
    pub(super) eye: [f32; 3],
    /// From the eye: the steering wheel's hub, and the point between the dials.
    pub(super) wheel: [f32; 3],
    pub(super) dials: [f32; 3],
    /// The wheel's radius, and its lean from upright in radians.
    pub(super) radius: f32,
    pub(super) rake: f32,
    /// Whether the driver's legs are in the open.
    #[serde(default)]
    pub(super) legs: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NumberPlace {
    pub(super) from: View,
    pub(super) at: [f32; 3],
    pub(super) height: f32,
}

/// One solid, and what is cut into it.
#[derive(Deserialize)]
pub(super) struct Part {
    #[serde(flatten)]
    pub(super) solid: Solid,
    pub(super) coat: Coat,
    /// The coarsest level of detail that has it.
    #[serde(default = "near")]
    pub(super) lod: usize,
    /// It comes off once that end or side is badly damaged.
    pub(super) lost: Option<Zone>,
    #[serde(default)]
    pub(super) casts: bool,
    /// Whether it has an inside, which shows through its glass.
    #[serde(default)]
    pub(super) lined: bool,
    pub(super) arches: Option<Arches>,
    #[serde(default)]
    pub(super) cuts: Vec<Cut>,
    /// Shut lines.
    #[serde(default)]
    pub(super) lines: Vec<Line>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Solid {
    /// A skin over cross-sections. Each point of `section` is a share of the width, and a height
    /// that is 0 at the bottom, 1 at the shoulder and 2 at the top. Each station is its Z, the half
    /// widths at the bottom and at the shoulder, those three heights, and how far its sides are swept
    /// back. With an `x`, it is a whole pod that far from the middle.
    Loft { section: Vec<[f32; 2]>, stations: Vec<[f32; 7]>, x: Option<f32> },
    /// An outline, drawn out between two places along its view's axis. The second end shrinks by
    /// `taper`.
    Prism {
        from: View,
        at: Outline,
        span: [f32; 2],
        #[serde(default)]
        taper: f32,
    },
    /// Bars along each of the paths.
    Tubes { radius: f32, paths: Vec<Vec<[f32; 3]>> },
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Zone {
    Nose,
    Tail,
    Side,
}

/// The holes for the wheels.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Arches {
    /// Round the tyre.
    pub(super) gap: f32,
    /// The width of the lip round the hole, and how far it stands out.
    pub(super) lip: [f32; 2],
    pub(super) coat: Coat,
}

/// Gives what lies within an outline another coat, and may sink or raise it.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Cut {
    pub(super) from: View,
    pub(super) at: Outline,
    pub(super) coat: Coat,
    /// Inwards. A negative depth stands out.
    #[serde(default)]
    pub(super) depth: f32,
    /// In place of a depth: a flat floor at this place along the view's axis.
    pub(super) to: Option<f32>,
    /// The share by which the floor is smaller than the outline.
    #[serde(default)]
    pub(super) taper: f32,
    /// The coat of its walls, if not the floor's.
    pub(super) walls: Option<Coat>,
    /// It reaches no farther in than this place along the view's axis.
    #[serde(default)]
    pub(super) beyond: f32,
    /// It takes only what is turned this far towards its view, as a cosine.
    #[serde(default = "slightly")]
    pub(super) facing: f32,
    #[serde(default = "near")]
    pub(super) lod: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Line {
    pub(super) from: View,
    pub(super) through: Vec<[f32; 2]>,
}

fn slightly() -> f32 {
    0.2
}

fn near() -> usize {
    1
}

/// Where an outline is seen from. Its points are (Z, Y) from the side, (Z, X) from the top, and
/// (X, Y) from either end.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum View {
    Side,
    Top,
    Front,
    Rear,
}

impl View {
    /// An outline's two axes, and the way to the viewer.
    pub(super) fn axes(self) -> [Vec3; 3] {
        match self {
            Self::Side => [Vec3::Z, Vec3::Y, Vec3::X],
            Self::Top => [Vec3::Z, Vec3::X, Vec3::Y],
            Self::Front => [Vec3::X, Vec3::Y, Vec3::NEG_Z],
            Self::Rear => [Vec3::X, Vec3::Y, Vec3::Z],
        }
    }
}

/// A convex shape.
#[derive(Clone, Deserialize)]
#[serde(untagged)]
pub(super) enum Outline {
    /// Its middle and its radius.
    Disc([f32; 3]),
    /// Two opposite corners, the lesser first.
    Box([f32; 4]),
    /// The same, and how much is cut off each corner.
    Rounded([f32; 5]),
    Corners(Vec<[f32; 2]>),
}

impl Outline {
    pub(super) fn corners(&self, level: usize) -> Vec<Vec2> {
        match *self {
            Self::Disc([u, v, radius]) => {
                let sides = [if radius > 0.07 { 12 } else { 8 }, 6, 4, 4][level];
                let turns = (0..sides).map(|side| TAU * (side as f32 + 0.5) / sides as f32);
                turns.map(|turn| vec2(u, v) + Vec2::from_angle(turn) * radius).collect()
            }
            Self::Rounded([left, low, right, high, cut]) if level == 0 => vec![
                vec2(left + cut, low),
                vec2(right - cut, low),
                vec2(right, low + cut),
                vec2(right, high - cut),
                vec2(right - cut, high),
                vec2(left + cut, high),
                vec2(left, high - cut),
                vec2(left, low + cut),
            ],
            Self::Box([left, low, right, high]) | Self::Rounded([left, low, right, high, _]) => {
                vec![vec2(left, low), vec2(right, low), vec2(right, high), vec2(left, high)]
            }
            Self::Corners(ref corners) => corners.iter().copied().map(Vec2::from).collect(),
        }
    }
}

impl Design {
    pub(super) fn of(style: BodyStyle) -> &'static Self {
        static ALL: LazyLock<[Design; FILES.len()]> = LazyLock::new(|| {
            FILES.map(|file| serde_json::from_str(file).expect("the shipped bodies are tested"))
        });
        &ALL[style as usize]
    }
}

/// Stretches a design to a car's size, so that its axles fall on the car's.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    /// Between the axles.
    pub(super) scale: Vec3,
    /// The design's rear axle, and the scale of what overhangs either.
    pub(super) axle: f32,
    overhang: f32,
}

impl Fit {
    pub(super) fn new(design: &Design, CarSpec { body, .. }: &CarSpec) -> Self {
        let [width, height, length] = design.size;
        Self {
            scale: vec3(
                body.width / width,
                body.height / height,
                body.wheelbase / design.wheelbase,
            ),
            axle: design.wheelbase / 2.0,
            overhang: (body.length - body.wheelbase) / (length - design.wheelbase),
        }
    }

    pub(super) fn point(&self, point: impl Into<Vec3>) -> Vec3 {
        let point = point.into();
        let between = point.z.clamp(-self.axle, self.axle);
        point.with_z(between) * self.scale + Vec3::Z * (point.z - between) * self.overhang
    }
}
