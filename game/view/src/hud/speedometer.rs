//! An analogue speedometer, with the gear, the revs and the fuel.

use chicane_content::tr;
use chicane_engine::overlay::{Rgba, Sprite};
use chicane_physics::{Envelope, Ground};
use chicane_race::Car;
use glam::{Vec2, vec2};

use super::layout::Units;
use super::pen::Pen;

pub(super) const SIZE: Vec2 = Vec2::splat(204.0);
const MIDDLE: Vec2 = Vec2::splat(102.0);
/// The needle's travel each way from straight up, in radians.
const SWEEP: f32 = 2.2;
const REV_RADIUS: f32 = 96.0;
/// The share of the limiter's revs at which the rev arc calls for the next gear.
const SHIFT: f32 = 0.92;
const FUEL_ARC: [f32; 2] = [3.72, 2.56];

/// The parts that do not move.
pub(super) struct Dial {
    face: Sprite,
    /// The reading at the end of the scale.
    top: f32,
}

impl Units {
    /// How many of this unit make 1 m/s, its name, and the step between numbers on a dial.
    pub fn scale(self) -> (f32, String, f32) {
        match self {
            Self::Kmh => (3.6, tr!("unit-kmh"), 40.0),
            Self::Mph => (2.236_936, tr!("unit-mph"), 20.0),
        }
    }
}

impl Dial {
    pub(super) fn new(pen: &mut Pen, car: &Car, units: Units) -> Self {
        let (factor, name, step) = units.scale();
        let envelope = Envelope::new(car.spec());
        let gains =
            |&speed: &f32| envelope.pull(speed) > envelope.resistance(speed, &Ground::TARMAC);
        let fastest = (1..160_u8).map(f32::from).rfind(gains).unwrap_or(20.0) * factor;
        let step = step * (fastest / step / 9.0).ceil();
        let numbers = (fastest / step).ceil().max(3.0);
        let (palette, unit) = (pen.palette, pen.unit);
        let face = pen.canvas.sprite(SIZE * unit, |canvas| {
            let pen = &mut Pen { canvas, palette, origin: Vec2::ZERO, unit };
            pen.canvas.disc(MIDDLE * unit, 101.0 * unit, pen.shade());
            ring(pen, REV_RADIUS, [-SWEEP, angle_of(SHIFT)], 6.0, palette.text.faded(0.16));
            ring(pen, REV_RADIUS, [angle_of(SHIFT), SWEEP], 6.0, palette.slower.faded(0.45));
            ring(pen, REV_RADIUS, FUEL_ARC, 4.0, palette.text.faded(0.16));
            for mark in 0..=4 * numbers as u32 {
                let angle = angle_of(mark as f32 / (4.0 * numbers));
                let (inner, width, strength) =
                    [(78.0, 2.4, 1.0), (84.0, 1.2, 0.5), (81.0, 1.4, 0.75), (84.0, 1.2, 0.5)]
                        [mark as usize % 4];
                let ends = [inner, 88.0].map(|radius| pen.pixel(on_dial(angle, radius)));
                pen.canvas.line(&ends, width * unit, palette.text.faded(strength));
                if mark % 4 == 0 {
                    let number = format!("{}", (mark / 4) as f32 * step);
                    pen.text(&number, on_dial(angle, 63.0), pen.words(14.0).centred());
                }
            }
            for (end, angle) in [tr!("hud-empty"), tr!("hud-full")].into_iter().zip(FUEL_ARC) {
                pen.text(&end, on_dial(angle, 85.0), pen.label(11.0).centred());
            }
            pen.text(&name, MIDDLE + vec2(0.0, 79.0), pen.label(13.0).centred());
        });
        Self { face, top: numbers * step }
    }

    pub(super) fn draw(&self, pen: &mut Pen, car: &Car, units: Units) {
        let (state, engine, palette) = (car.state(), &car.spec().engine, pen.palette);
        pen.canvas.blit(&self.face, pen.origin);
        let revs = state.rpm / engine.limit_rpm;
        let urge = if revs > SHIFT { palette.accent } else { palette.text };
        ring(pen, REV_RADIUS, [-SWEEP, angle_of(revs.min(1.0))], 6.0, urge);
        let fuel = state.fuel / engine.tank;
        let level = FUEL_ARC[0] + (FUEL_ARC[1] - FUEL_ARC[0]) * fuel;
        let colour = if fuel < 0.1 { palette.slower } else { palette.faster };
        ring(pen, REV_RADIUS, [FUEL_ARC[0], level], 4.0, colour);

        let reading = state.velocity.length() * units.scale().0;
        let angle = angle_of((reading / self.top).min(1.02));
        let needle = [(0.16, 24.0), (0.011, 87.0), (-0.011, 87.0), (-0.16, 24.0)];
        let needle = needle.map(|(aside, radius)| pen.pixel(on_dial(angle + aside, radius)));
        pen.canvas.polygon(&needle, palette.accent);
        pen.canvas.disc(pen.pixel(MIDDLE), 27.0 * pen.unit, urge);
        pen.canvas.disc(pen.pixel(MIDDLE), 24.5 * pen.unit, palette.panel);
        let gear = match state.gear {
            ..0 => tr!("hud-reverse"),
            0 => tr!("hud-neutral"),
            gear => gear.to_string(),
        };
        pen.text(&gear, MIDDLE, pen.figures(38.0).coloured(urge).centred());
        pen.text(&format!("{reading:.0}"), MIDDLE + vec2(0.0, 55.0), pen.figures(38.0).centred());
    }
}

fn angle_of(share: f32) -> f32 {
    SWEEP * (2.0 * share - 1.0)
}

fn on_dial(angle: f32, radius: f32) -> Vec2 {
    MIDDLE + vec2(angle.sin(), -angle.cos()) * radius
}

fn ring(pen: &mut Pen, radius: f32, [from, to]: [f32; 2], width: f32, colour: Rgba) {
    pen.canvas.arc(pen.pixel(MIDDLE), radius * pen.unit, from..to, width * pen.unit, colour);
}
