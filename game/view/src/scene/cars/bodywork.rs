//! A car's skin: cross-sections of its design, stretched to its size and cut round its wheels.

use std::f32::consts::PI;

use chicane_engine::gfx::{Mesh, Model, ShadowHull, Vertex, rgb};
use chicane_physics::{BodyShape, CarSpec};
use glam::Vec3;

use super::designs::{self, Design, along};
use super::livery::{Livery, Pattern};
use crate::scene::finishes::Finish;
use crate::scene::shape::{Shape, corners};

pub(super) const TRIM: u32 = 0x1d1f26;
pub(super) const CARBON: u32 = 0x30343f;
const GLASS: u32 = 0x3f6394;
/// Between a tyre and its arch, in metres.
const ARCH_GAP: f32 = 0.055;
/// The racer's engine breathes through its deck between these lengths.
const VENTS: std::ops::Range<f32> = 0.8..0.92;

/// A strip of skin from nose to tail.
#[derive(Clone, Copy, PartialEq)]
enum Strip {
    Sill,
    Flank,
    Waist,
    Shoulder,
    Wing,
    Top,
    Stripe,
    Spine,
    Window,
    Pillar,
}

pub(super) struct Bodywork<'a> {
    pub(super) spec: &'a CarSpec,
    pub(super) design: &'static Design,
    pub(super) livery: Livery,
}

impl<'a> Bodywork<'a> {
    pub(super) fn new(spec: &'a CarSpec, livery: Livery) -> Self {
        Self { spec, design: designs::of(spec.body.shape), livery }
    }

    pub(super) fn z(&self, length: f32) -> f32 {
        (length - 0.5) * self.spec.body.length
    }

    pub(super) fn half_width(&self, length: f32) -> f32 {
        along(&self.design.width, length) * self.spec.body.width / 2.0
    }

    pub(super) fn shoulder(&self, length: f32) -> f32 {
        (along(&self.design.shoulder, length) * self.spec.body.height)
            .max(self.floor(length) + 0.06)
    }

    pub(super) fn deck(&self, length: f32) -> f32 {
        along(&self.design.deck, length) * self.spec.body.height
    }

    /// For the front and rear wheels: the middle of the arch, and its radius.
    pub(super) fn arches(&self) -> [(Vec3, f32); 2] {
        [1, 3]
            .map(|wheel| self.spec.wheel(wheel))
            .map(|wheel| (wheel.centre, wheel.radius + ARCH_GAP))
    }

    /// The lower edge of the flank, which rises over the wheels and at both ends.
    pub(super) fn floor(&self, length: f32) -> f32 {
        let over = |(centre, radius): (Vec3, f32)| {
            let squared = radius.powi(2) - (self.z(length) - centre.z).powi(2);
            if squared > 0.0 { centre.y + squared.sqrt() } else { 0.0 }
        };
        let overhang = along(&[(0.0, 0.03), (0.1, 0.0), (0.88, 0.0), (1.0, 0.24)], length);
        self.arches().map(over).into_iter().fold(self.spec.body.clearance + overhang, f32::max)
    }

    /// The right half of a cross-section, from the sill to the middle of the deck.
    fn section(&self, length: f32) -> [Vec3; 9] {
        let (half, floor) = (self.half_width(length), self.floor(length));
        let (shoulder, deck) = (self.shoulder(length), self.deck(length));
        let sill = (self.spec.body.clearance + 0.13).min(shoulder - 0.1).max(floor + 0.005);
        let [outer, inner] = self.design.stripe.map(|share| share * self.spec.body.width / 2.0);
        let wing = shoulder + 0.012 + 0.45 * (deck - shoulder).max(0.0);
        [
            (half - 0.07, floor),
            (half, sill),
            (half, (shoulder - 0.19).max(sill + 0.005)),
            (half - 0.005, (shoulder - 0.08).max(sill + 0.01)),
            (half * 0.93, shoulder),
            (half * 0.72, wing),
            (outer, deck - 0.006),
            (inner, deck),
            (0.0, deck),
        ]
        .map(|(x, y)| Vec3::new(x, y, self.z(length)))
    }

    /// Likewise for the cabin, at one of its design's five places or between them.
    pub(super) fn cabin_section(&self, length: f32) -> [Vec3; 6] {
        let (cabin, body) = (&self.design.cabin, &self.spec.body);
        let roof = along(cabin, length) * body.height;
        let foot = (self.shoulder(length).min(self.deck(length)) - 0.01).min(roof - 0.02);
        let risen = ((roof - foot) / (body.height - foot)).clamp(0.0, 1.0);
        // The racer's cabin is a teardrop.
        let narrowing = if body.shape == BodyShape::Racer {
            along(&[(0.24, 0.8), (0.4, 1.0), (0.6, 1.0), (0.95, 0.55)], length)
        } else {
            1.0
        };
        let [wide, narrow] =
            self.design.cabin_width.map(|share| share * narrowing * body.width / 2.0);
        let side = wide + (narrow - wide) * risen;
        let [outer, inner] =
            self.design.stripe.map(|share| (share * body.width / 2.0).min(side - 0.08));
        // The glass bows out towards the nose and the tail.
        let bow = along(
            &[(cabin[0].0, -0.16), (cabin[1].0, -0.06), (cabin[3].0, 0.03), (cabin[4].0, 0.04)],
            length,
        );
        let points = [
            (wide, foot, 0.0),
            (side, roof - 0.075 * risen - 0.015, 0.0),
            (side - 0.06, roof - 0.022, 0.25),
            (outer, roof - 0.004, 0.9),
            (inner, roof, 1.0),
            (0.0, roof, 1.0),
        ];
        points.map(|(x, y, bowed)| Vec3::new(x, y, self.z(length) + bow * bowed))
    }

    /// With a point where the glass begins. Glass that ran on into the body would have a ragged edge.
    fn belted_section(&self, length: f32) -> [Vec3; 7] {
        let ([foot, eaves, a, b, c, d], body) = (self.cabin_section(length), self.section(length));
        let skin = body[4].y
            + (body[5].y - body[4].y) * ((body[4].x - foot.x) / (body[4].x - body[5].x)).max(0.0);
        let share = (skin.min(self.deck(length).max(body[5].y)) + 0.02 - foot.y)
            / (eaves.y - foot.y).max(1e-3);
        [foot, foot.lerp(eaves, share.clamp(0.0, 1.0)), eaves, a, b, c, d]
    }

    pub(super) fn build(&self, shape: &mut Shape) {
        use Strip::*;
        let is_racer = self.spec.body.shape == BodyShape::Racer;
        let (design, steps) = (self.design, [8, 4, 2][shape.level]);
        let mut lengths: Vec<f32> = design.shoulder.iter().map(|point| point.0).collect();
        if shape.level < 2 {
            lengths.extend(design.width.iter().map(|point| point.0));
        }
        for (centre, radius) in self.arches() {
            let at = |z: f32| (0.5 + (centre.z + z) / self.spec.body.length).clamp(0.0, 1.0);
            lengths.extend(
                (0..=steps)
                    .map(|step| at(-0.99 * radius * (PI * step as f32 / steps as f32).cos())),
            );
            lengths.extend([at(-1.02 * radius), at(1.02 * radius)]);
        }
        lengths.sort_by(f32::total_cmp);
        lengths.dedup_by(|a, b| *a - *b < 0.001);
        let sections: Vec<_> = lengths.iter().map(|&length| self.section(length)).collect();
        let cabin = design.cabin.map(|point| point.0);
        let cabin = [
            cabin[0],
            cabin[1],
            cabin[2] - 0.009,
            cabin[2] + 0.009,
            cabin[3] - 0.03,
            cabin[3],
            cabin[4],
        ];
        let cabin_sections = cabin.map(|length| self.belted_section(length));

        let (on_paint, on_glass) =
            ([0.6, 0.1, 0.78], [self.spec.body.height, self.deck(0.5) + 0.06, 0.25]);
        shape.both_sides(|shape| {
            shape.shading = on_paint;
            skin(shape, &sections, |shape, row, strip| {
                let strip = [Sill, Flank, Waist, Shoulder, Wing, Top, Stripe, Spine][strip];
                let length = lengths[row].midpoint(lengths[row + 1]);
                self.paint(shape, strip, length, false);
                if is_racer && strip == Top && VENTS.contains(&length) {
                    shape.paint(CARBON);
                }
            });
            skin(shape, &cabin_sections, |shape, row, strip| {
                shape.shading = on_glass;
                match ([Wing, Window, Pillar, Top, Stripe, Spine][strip], row) {
                    (Window, 2) => _ = shape.finish(Finish::Matte).paint(TRIM),
                    (Window, 0..=3) | (Top | Stripe | Spine, 0) => {
                        _ = shape.finish(Finish::Glass).paint(GLASS)
                    }
                    (Top | Stripe | Spine, 5) if !is_racer => {
                        _ = shape.finish(Finish::Glass).paint(GLASS)
                    }
                    (strip, _) => {
                        shape.shading = on_paint;
                        let is_inner = !matches!(strip, Wing | Window) && (1..5).contains(&row);
                        self.paint(shape, strip, 0.5, is_inner);
                    }
                }
            });
            shape.shading = on_paint;
            for (length, flip) in [(0.0, false), (1.0, true)] {
                let mut outline = self.section(length).to_vec();
                outline.insert(0, outline[0].with_x(0.0));
                if !flip {
                    outline[1..].reverse();
                }
                self.paint(shape, Flank, length, false);
                shape.face(&outline);
            }
        });
        shape.shading = [1.0, 0.0, 1.0];
        self.add_shadows(shape);
    }

    fn paint(&self, shape: &mut Shape, strip: Strip, length: f32, is_roof: bool) {
        let is_marked = match self.livery.pattern {
            Pattern::Stripes => strip == Strip::Stripe,
            Pattern::Roof => is_roof || strip == Strip::Waist,
            Pattern::Band => matches!(strip, Strip::Stripe | Strip::Spine | Strip::Sill),
            Pattern::Ends => {
                is_roof
                    || !(0.1..0.9).contains(&length) && !matches!(strip, Strip::Sill | Strip::Flank)
            }
        };
        let colour = match strip {
            _ if is_marked => self.livery.markings,
            Strip::Sill => rgb(TRIM),
            _ => self.livery.paint,
        };
        shape.finish(Finish::Paint).tint(colour);
    }

    fn add_shadows(&self, shape: &mut Shape) {
        let both = |point: Vec3| [point, point.with_x(-point.x)];
        let flank = |length| {
            [self.spec.body.clearance * 0.3, self.shoulder(length)]
                .map(|y| Vec3::new(self.half_width(length), y, self.z(length)))
        };
        shape.cast([0.0, 0.1, 0.9, 1.0].into_iter().flat_map(flank).flat_map(both).collect(), 0.1);
        let cabin = [0, 1, 3, 4].map(|place| self.cabin_section(self.design.cabin[place].0)[1]);
        shape.cast(cabin.into_iter().flat_map(both).collect(), 0.1);
        let floor =
            corners([0.0; 3], [0.98 * self.spec.body.width, 0.0, 0.94 * self.spec.body.length]);
        shape.hull(ShadowHull { points: floor, softness: 0.5, density: 0.62, contact: true });
    }
}

/// Joins sections with smooth quads. `choose` sets the look of each, by its row and strip.
fn skin<const N: usize>(
    shape: &mut Shape,
    sections: &[[Vec3; N]],
    choose: impl Fn(&mut Shape, usize, usize),
) {
    for (row, strip) in
        (0..sections.len() - 1).flat_map(|row| (0..N - 1).map(move |strip| (row, strip)))
    {
        let places = [(row, strip), (row, strip + 1), (row + 1, strip + 1), (row + 1, strip)];
        let [a, b, c, d] = places.map(|(row, point)| sections[row][point]);
        let face = (c - a).cross(d - b).normalize_or(Vec3::Y);
        let vertex = |(row, point): (usize, usize)| {
            let unit = |from: Vec3, to: Vec3| (to - from).normalize_or_zero();
            let here = sections[row][point];
            let around = unit(sections[row][point.saturating_sub(1)], here)
                + unit(here, sections[row][(point + 1).min(N - 1)]);
            let lengthwise = sections[(row + 1).min(sections.len() - 1)][point]
                - sections[row.saturating_sub(1)][point];
            let smooth = around.cross(lengthwise).normalize_or(face);
            // Part of the face's own normal keeps the panels' creases.
            Vertex { normal: smooth.lerp(face, 0.25), ..Vertex::at(here) }
        };
        choose(shape, row, strip);
        shape.polygon(places.map(vertex));
    }
}

/// The car as others can drive through it.
pub(super) fn see_through(solid: &Model) -> Model {
    let meshes =
        solid.details.iter().take(2).next_back().into_iter().flat_map(|it| it.meshes.clone());
    meshes
        .map(|mesh| Mesh { material: Some(Finish::Ghost.name().into()), ..mesh })
        .collect::<Vec<_>>()
        .into()
}
