//! A cockpit's rev counter and speedometer.

use std::f32::consts::TAU;

use chicane_engine::gfx::{Actor, Id, Role, Scene};
use chicane_physics::{CarSpec, CarState};
use glam::{Affine3A, Vec2, Vec3, vec2};

use super::design::Seat;
use super::digits;
use super::facet::stroke;
use crate::gauge::Gauge;
use crate::hud::Units;
use crate::scene::finishes::Finish;
use crate::scene::shape::{Shape, moved};

/// Of a dial, and from the middle of the two to that of each, in metres.
const RADIUS: f32 = 0.058;
const APART: f32 = 0.066;
/// Between things that lie on a dial, in metres.
const LIFT: f32 = 0.001;
const INK: u32 = 0xe9edf2;
const RED: u32 = 0xff3b2f;

pub(super) struct Dials {
    pub(super) panel: Id<Actor>,
    pub(super) units: Units,
    /// The rev counter's, and then the speedometer's.
    needles: [(Id<Actor>, Gauge); 2],
}

impl Dials {
    /// `seat_actor` has the driver's eye as its origin.
    pub(super) fn new(
        scene: &mut Scene,
        (seat_actor, seat): (Id<Actor>, &Seat),
        car: &CarSpec,
        units: Units,
        name: &str,
    ) -> Self {
        let gauges = [Gauge::of_revs(car), Gauge::of_speed(car, units)];
        let mut add = |parent, part: &str, shape: Shape, transform| {
            let model = Shape::into_model(vec![(0.0, shape)]);
            let model = scene.registry.add(&format!("{name} {part}"), model);
            scene.add(parent, Actor::new(Role::Model(model), transform))
        };
        // They are turned up to face the eye.
        let [_, down, ahead] = seat.dials;
        let place = moved(seat.dials) * Affine3A::from_rotation_x(-(down / ahead).atan());
        let panel = add(seat_actor, "dials", panel(&gauges), place);
        let needles = [0, 1].map(|dial| {
            (add(panel, &format!("needle {dial}"), needle(), Affine3A::IDENTITY), gauges[dial])
        });
        Self { panel, units, needles }
    }

    pub(super) fn show(&self, scene: &mut Scene, state: &CarState) {
        let readings = [state.rpm, state.velocity.length()];
        for (((needle, gauge), reading), side) in self.needles.iter().zip(readings).zip([-1.0, 1.0])
        {
            scene[*needle].transform = moved([side * APART, 0.0, 4.0 * LIFT])
                * Affine3A::from_rotation_z(-gauge.angle(reading));
        }
    }
}

fn flat(shape: &mut Shape, outline: impl IntoIterator<Item = Vec2>, lift: f32) {
    shape.face(&outline.into_iter().map(|it| it.extend(lift * LIFT)).collect::<Vec<_>>());
}

fn circle(radius: f32) -> impl Iterator<Item = Vec2> {
    (0..28_u8).map(move |side| Vec2::from_angle(TAU * f32::from(side) / 28.0) * radius)
}

fn panel(gauges: &[Gauge; 2]) -> Shape {
    let mut shape = Shape::new(0);
    // The binnacle, whose hood shades both dials.
    let outline = |z: f32, grown: f32| {
        let end = move |side: f32| {
            (0..=8_u8).map(move |step| {
                let way = Vec2::from_angle(TAU * (f32::from(step) / 16.0 - 0.25));
                (side * (way * (RADIUS + grown) + Vec2::X * APART)).extend(z)
            })
        };
        end(1.0).chain(end(-1.0)).collect::<Vec<Vec3>>()
    };
    shape.paint(0x23262e).band(&outline(-0.14, 0.0), &outline(0.025, 0.018));
    shape.paint(0x32353f).band(&outline(0.025, 0.018), &outline(0.025, 0.012));
    shape
        .paint(0x15171d)
        .band(&outline(0.025, 0.012), &outline(0.0, 0.008))
        .face(&outline(0.0, 0.008));
    shape.finish(Finish::Glow);
    for (gauge, side) in gauges.iter().zip([-1.0, 1.0]) {
        shape.place = moved([side * APART, 0.0, 0.0]);
        flat(shape.paint(0x6d7480), circle(RADIUS + 0.003), 1.0);
        flat(shape.paint(0x0b0d12), circle(RADIUS), 2.0);
        for mark in gauge.marks() {
            let way = vec2(mark.angle.sin(), mark.angle.cos()) * RADIUS;
            let (inner, width) =
                if mark.number.is_some() { (0.83, 0.0026) } else { (0.89, 0.0014) };
            shape.paint(if mark.is_red { RED } else { INK });
            flat(&mut shape, stroke(way * inner, way * 0.95, width), 3.0);
            let height = if gauge.top() < 100.0 { 0.0115 } else { 0.0078 };
            for outline in mark.number.into_iter().flat_map(digits::strokes) {
                flat(&mut shape, outline.map(|it| way * 0.63 + it * height), 3.0);
            }
        }
    }
    shape
}

fn needle() -> Shape {
    let mut shape = Shape::new(0);
    let outline = [(-0.05, -0.2), (0.05, -0.2), (0.016, 0.92), (-0.016, 0.92)];
    flat(
        shape.finish(Finish::Glow).paint(0xff6a1f),
        outline.map(|it| Vec2::from(it) * RADIUS),
        0.0,
    );
    flat(shape.paint(0x3a3e49), circle(0.14 * RADIUS), 1.0);
    shape
}
