//! A rev counter with the gear in it, and a speedometer with the fuel.

use chicane_content::tr;
use chicane_engine::overlay::{Rgba, Sprite};
use chicane_race::Car;
use glam::{Vec2, vec2};

use super::layout::Units;
use super::pen::Pen;
use crate::gauge::{Gauge, SWEEP};

pub(super) const SIZE: Vec2 = vec2(324.0, 188.0);
const REVS: Face = Face { middle: vec2(68.0, 120.0), radius: 68.0 };
const SPEED: Face = Face { middle: vec2(230.0, 94.0), radius: 94.0 };
const FUEL_ARC: [f32; 2] = [3.72, 2.56];
const RED: Rgba = Rgba::rgb(0xff4538);

/// The parts that do not move.
pub(super) struct Dial {
    faces: Sprite,
    revs: Gauge,
    speed: Gauge,
}

/// Where one of the two dials is.
struct Face {
    middle: Vec2,
    radius: f32,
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
        let (revs, speed) = (Gauge::of_revs(car.spec()), Gauge::of_speed(car.spec(), units));
        let (palette, unit) = (pen.palette, pen.unit);
        let faces = pen.canvas.sprite(SIZE * unit, |canvas| {
            let pen = &mut Pen { canvas, palette, origin: Vec2::ZERO, unit };
            REVS.draw(pen, revs, 21.0);
            REVS.ring(pen, 2.0, [revs.angle(revs.red), SWEEP], 4.0, RED);
            pen.text(&tr!("hud-revs"), REVS.middle + vec2(0.0, 49.0), pen.label(12.0).centred());
            SPEED.draw(pen, speed, 30.0);
            SPEED.ring(pen, 5.0, FUEL_ARC, 4.0, palette.text.faded(0.16));
            for (end, angle) in [tr!("hud-empty"), tr!("hud-full")].into_iter().zip(FUEL_ARC) {
                pen.text(&end, SPEED.point(angle, 15.0), pen.label(11.0).centred());
            }
            pen.text(&units.scale().1, SPEED.middle + vec2(0.0, 74.0), pen.label(13.0).centred());
        });
        Self { faces, revs, speed }
    }

    pub(super) fn draw(&self, pen: &mut Pen, car: &Car, units: Units) {
        let (state, palette) = (car.state(), pen.palette);
        pen.canvas.blit(&self.faces, pen.origin);
        let fuel = state.fuel / car.spec().engine.tank;
        let level = FUEL_ARC[0] + (FUEL_ARC[1] - FUEL_ARC[0]) * fuel;
        let colour = if fuel < 0.1 { palette.slower } else { palette.faster };
        SPEED.ring(pen, 5.0, [FUEL_ARC[0], level], 4.0, colour);

        let speed = state.velocity.length();
        SPEED.needle(pen, self.speed.angle(speed), 9.0, palette.accent);
        let reading = format!("{:.0}", speed * units.scale().0);
        pen.text(&reading, SPEED.middle + vec2(0.0, 53.0), pen.figures(36.0).centred());

        // The hub lights up when it is time for the next gear.
        let (hub, ink) = match state.rpm > self.revs.red {
            true => (palette.accent, palette.panel),
            false => (palette.panel, palette.text),
        };
        REVS.needle(pen, self.revs.angle(state.rpm), 23.0, RED);
        pen.canvas.disc(pen.pixel(REVS.middle), 21.0 * pen.unit, hub);
        let gear = match state.gear {
            ..0 => tr!("hud-reverse"),
            0 => tr!("hud-neutral"),
            gear => gear.to_string(),
        };
        pen.text(&gear, REVS.middle, pen.figures(36.0).coloured(ink).centred());
    }
}

impl Face {
    /// So far in from the rim.
    fn point(&self, angle: f32, inset: f32) -> Vec2 {
        self.middle + vec2(angle.sin(), -angle.cos()) * (self.radius - inset)
    }

    /// Its numbers are so far in from the rim.
    fn draw(&self, pen: &mut Pen, gauge: Gauge, inset: f32) {
        pen.canvas.disc(pen.pixel(self.middle), self.radius * pen.unit, pen.shade());
        for mark in gauge.marks() {
            let (length, width, strength) =
                mark.number.map_or((7.0, 1.2, 0.55), |_| (11.0, 2.4, 1.0));
            let colour = if mark.is_red { RED } else { pen.palette.text };
            let ends = [3.0, length].map(|inset| pen.pixel(self.point(mark.angle, inset)));
            pen.canvas.line(&ends, width * pen.unit, colour.faded(strength));
            if let Some(number) = mark.number {
                let style = pen.words(14.0).coloured(colour).centred();
                pen.text(&number.to_string(), self.point(mark.angle, inset), style);
            }
        }
    }

    fn ring(&self, pen: &mut Pen, inset: f32, [from, to]: [f32; 2], width: f32, colour: Rgba) {
        let radius = (self.radius - inset) * pen.unit;
        pen.canvas.arc(pen.pixel(self.middle), radius, from..to, width * pen.unit, colour);
    }

    /// With a hub of that radius.
    fn needle(&self, pen: &mut Pen, angle: f32, hub: f32, colour: Rgba) {
        let (tip, aside) = (self.point(angle, 6.0), Vec2::from_angle(angle));
        let outline =
            [self.middle - aside * 4.5, tip - aside, tip + aside, self.middle + aside * 4.5];
        pen.canvas.polygon(&outline.map(|it| pen.pixel(it)), colour);
        pen.canvas.disc(pen.pixel(self.middle), hub * pen.unit, colour);
    }
}
