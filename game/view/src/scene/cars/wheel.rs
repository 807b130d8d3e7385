//! A right wheel, centred on its hub with its axle along X.

use std::f32::consts::{FRAC_PI_2, TAU};

use chicane_engine::gfx::{Model, rgb};
use chicane_physics::WheelPlace;
use glam::{Affine3A, Vec3};

use super::design::{Tyre, WheelDesign};
use super::detailed;
use super::paintwork::Paintwork;
use super::wear::Wear;
use crate::scene::shape::{Shape, moved};

const HUB: [f32; 3] = [0.0; 3];
/// Where the spokes begin and end, as shares of the rim's radius.
const BOSS: f32 = 0.24;
const LIP: f32 = 0.9;

struct Wheel<'a> {
    design: &'a WheelDesign,
    radius: f32,
    /// Half its width, and its rim's radius.
    half: f32,
    rim: f32,
    rubber: Vec3,
    metal: Vec3,
    /// What shows between the spokes.
    well: Vec3,
    lettering: Vec3,
    /// Its spokes have run together, as they would in a photograph.
    is_blurred: bool,
}

pub(super) fn model(
    place: WheelPlace,
    design: &WheelDesign,
    (paintwork, wear): (&Paintwork, &Wear),
    is_blurred: bool,
) -> Model {
    let wheel = Wheel {
        design,
        radius: place.radius,
        half: (place.width + design.proud) / 2.0,
        rim: design.rim * place.radius,
        rubber: wear.soiled(rgb(0x2a2b31), 0.4),
        metal: wear.soiled(paintwork.rims, 0.6),
        well: rgb(0x111217),
        lettering: wear.soiled(rgb(0xe9e6da), 0.7),
        is_blurred,
    };
    detailed(|shape| {
        shape.place = moved([design.proud / 2.0, 0.0, 0.0]) * Affine3A::from_rotation_z(-FRAC_PI_2);
        wheel.add_tyre(shape);
        wheel.add_rim(shape);
    })
}

impl Wheel<'_> {
    fn sides(shape: &Shape) -> usize {
        [20, 12, 7, 5][shape.level]
    }

    fn add_tyre(&self, shape: &mut Shape) {
        let Self { radius, half, rim, .. } = *self;
        let sides = Self::sides(shape);
        shape.tint(self.rubber);
        if shape.level > 0 {
            let radius = radius * (1.0 + 0.03 * shape.level as f32);
            shape.lathe(HUB, sides, &[(0.0, -half), (radius, -half), (radius, half), (rim, half)]);
            return;
        }
        let has_knobs = self.design.tyre == Tyre::Knobbly && !self.is_blurred;
        let (shoulder, tread) = (0.1 * radius, if has_knobs { 0.95 * radius } else { radius });
        let wall = radius - shoulder;
        shape.lathe(HUB, sides, &[(0.0, -half), (wall, -half), (tread, shoulder - half)]);
        shape.lathe(HUB, sides, &[(tread, half - shoulder), (wall, half), (rim, half - 0.01)]);
        shape.tint(self.rubber * 1.25);
        shape.lathe(HUB, sides, &[(tread, shoulder - half), (tread, half - shoulder)]);
        if has_knobs {
            shape.around(sides, |shape, knob| {
                let along = if knob % 2 == 0 { 0.45 } else { -0.45 } * half;
                shape.within(Affine3A::from_rotation_z(-FRAC_PI_2), |shape| {
                    shape.block([along, wall, 0.0], [half, shoulder, 0.26 * radius]);
                });
            });
        }
        if self.design.tyre == Tyre::Lettered {
            let band = [0.35, 0.65].map(|share| rim + share * (wall - rim));
            self.ring(shape, band, half + 0.002, |turn| match self.is_blurred {
                true => self.rubber.lerp(self.lettering, 0.42),
                false if (2.0 * turn).cos() > 0.2 => self.lettering,
                false => self.rubber,
            });
        }
    }

    /// A flat ring between two radii, whose colour changes on the way round.
    fn ring(&self, shape: &mut Shape, radii: [f32; 2], out: f32, colour: impl Fn(f32) -> Vec3) {
        let sides = Self::sides(shape);
        let turn = |side: f32| TAU * (side + 0.5) / sides as f32;
        let point = |side: f32, radius: f32| {
            Vec3::new(turn(side).cos() * radius, out, -turn(side).sin() * radius)
        };
        for side in (0..sides).map(|side| side as f32) {
            let corners = [(side, 0), (side, 1), (side + 1.0, 1), (side + 1.0, 0)];
            shape.tint(colour(turn(side + 0.5))).face(&corners.map(|it| point(it.0, radii[it.1])));
        }
    }

    /// The mean of spokes and gaps at a share of the rim's radius. Spokes fill more near the hub.
    fn smeared(&self, out: f32) -> Vec3 {
        let filled = 2.0 * self.design.spoke * self.design.spokes as f32 / (TAU * out);
        self.well.lerp(self.metal, filled.min(1.0))
    }

    fn add_rim(&self, shape: &mut Shape) {
        let Self { half, rim, design, .. } = *self;
        let (sides, face) = (Self::sides(shape), half - design.dish * rim);
        if shape.level > 1 {
            let mean = self.smeared(0.55).lerp(self.metal, 0.25);
            shape.tint(mean).lathe(HUB, sides, &[(rim, half), (0.0, half)]);
            return;
        }
        shape.tint(self.metal).lathe(HUB, sides, &[(rim, half - 0.01), (LIP * rim, half + 0.004)]);
        shape.lathe(HUB, sides / 2, &[(BOSS * rim, face), (0.0, face + 0.02)]);
        let floor = if self.is_blurred { face } else { face - 0.04 };
        shape.tint(self.metal * 0.6);
        shape.lathe(HUB, sides, &[(LIP * rim, half + 0.004), (LIP * rim, floor)]);
        if self.is_blurred {
            let rings: &[f32] =
                if shape.level == 0 { &[0.15, 0.36, 0.52, 0.7, LIP] } else { &[0.15, 0.48, LIP] };
            for (number, radii) in rings.windows(2).enumerate() {
                // Two soft glints, which are too broad to strobe, trail outwards.
                let glint = |turn: f32| 1.0 + 0.28 * (2.0 * turn + 0.9 * number as f32).cos();
                let mean = self.smeared(radii[0].midpoint(radii[1]));
                self.ring(shape, [radii[0] * rim, radii[1] * rim], floor, |turn| {
                    mean * glint(turn)
                });
            }
            return;
        }
        shape.tint(self.well).lathe(HUB, sides, &[(LIP * rim, floor), (0.0, floor)]);
        if shape.level == 0 {
            shape.paint(0x4d515a).lathe(
                HUB,
                12,
                &[(0.66 * rim, floor + 0.004), (0.0, floor + 0.004)],
            );
        }
        shape.around(design.spokes, |shape, _| {
            let corner =
                |out: f32, side: f32, y| Vec3::new(out * rim, y, side * design.spoke * rim);
            let outline = [(0.12, 1.0), (LIP, 1.0), (LIP, -1.0), (0.12, -1.0)];
            let [top, foot] =
                [face, floor].map(|y| outline.map(|(out, side)| corner(out, side, y)));
            shape.tint(self.metal).face(&top);
            for &edge in if shape.level == 0 { &[0, 2][..] } else { &[] } {
                shape.tint(self.metal * 0.6);
                shape.face(&[foot[edge], foot[edge + 1], top[edge + 1], top[edge]]);
            }
        });
    }
}
