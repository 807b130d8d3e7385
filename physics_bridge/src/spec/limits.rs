//! The range of every figure in a car file.

use std::f32::consts::TAU;
use std::fmt;

use super::{Axle, CarSpec, TyreCurve, wheel_share};

const FORMAT: u32 = 1;
const MOST_GEARS: usize = 12;
const MOST_TORQUE_POINTS: usize = 200;
const LONGEST_NAME: usize = 40;
/// The ride frequencies that a spring may give, in Hz. Stiffer cannot be stepped at 120 Hz.
const RIDE: [f32; 2] = [0.6, 5.0];
/// As a share of critical damping.
const DAMPING: [f32; 2] = [0.05, 1.5];

/// An impossible value in a car.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpecFault {
    /// The way to the value, such as `engine.torque[2]`.
    pub field: String,
    /// What is wrong, and what would do. It reads on from the field's name.
    pub(crate) problem: String,
}

impl fmt::Display for SpecFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` {}", self.field, self.problem)
    }
}

impl std::error::Error for SpecFault {}

impl CarSpec {
    /// Every impossible value. Only a car with none may be driven.
    pub fn faults(&self) -> Vec<SpecFault> {
        let mut check = Check::default();
        if self.format != FORMAT {
            check.fault("format", format!("is {}, but this version reads {FORMAT}", self.format));
        }
        let letters = self.name.trim().chars().count();
        if !(1..=LONGEST_NAME).contains(&letters) || self.name.contains(char::is_control) {
            check.fault("name", format!("must be 1 to {LONGEST_NAME} printable characters"));
        }
        check.body(self);
        // Other ranges follow from the body's, and mean nothing while it is wrong.
        let sound_body = check.faults.is_empty();
        check.range("aero.drag_area", self.aero.drag_area, 0.1, 5.0, "m²");
        check.range("aero.downforce_area", self.aero.downforce_area, 0.0, 6.0, "m²");
        check.range("aero.front_share", self.aero.front_share, 0.0, 1.0, "");
        check.engine(self);
        check.gearbox(self);
        for (name, wheel) in [("front", 0), ("rear", 2)] {
            check.axle(name, self.axle(wheel));
            if sound_body {
                check.fit(name, self, wheel);
            }
        }
        check.faults
    }
}

#[derive(Default)]
struct Check {
    faults: Vec<SpecFault>,
}

impl Check {
    fn fault(&mut self, field: &str, problem: String) {
        self.faults.push(SpecFault { field: field.to_owned(), problem });
    }

    fn range(&mut self, field: &str, value: f32, low: f32, high: f32, unit: &str) -> bool {
        let inside = (low..=high).contains(&value);
        if !inside {
            let problem = format!("is {value}, but must be from {low} to {high} {unit}");
            self.fault(field, problem.trim_end().to_owned());
        }
        inside
    }

    fn body(&mut self, CarSpec { body, .. }: &CarSpec) {
        self.range("body.mass", body.mass, 100.0, 10_000.0, "kg");
        self.range("body.width", body.width, 1.0, 2.6, "m");
        self.range("body.front_weight", body.front_weight, 0.25, 0.75, "");
        self.range("body.clearance", body.clearance, 0.04, 0.5, "m");
        if self.range("body.length", body.length, 1.6, 6.0, "m") {
            self.range("body.wheelbase", body.wheelbase, 1.0, body.length, "m (the length)");
        }
        if self.range("body.height", body.height, 0.7, 3.0, "m") {
            self.range("body.centre_height", body.centre_height, 0.15, body.height, "m (the roof)");
        }
    }

    fn engine(&mut self, CarSpec { engine, .. }: &CarSpec) {
        if self.range("engine.idle_rpm", engine.idle_rpm, 400.0, 5000.0, "rpm") {
            let least = 3.0 * engine.idle_rpm;
            self.range("engine.limit_rpm", engine.limit_rpm, least, 20_000.0, "rpm");
        }
        self.range("engine.inertia", engine.inertia, 0.004, 3.0, "kg·m²");
        self.range("engine.braking", engine.braking, 0.0, 500.0, "N·m");
        self.range("engine.cylinders", engine.cylinders.into(), 1.0, 16.0, "");
        self.range("engine.tank", engine.tank, 1.0, 200.0, "litres");
        self.count("engine.torque", engine.torque.len(), 2, MOST_TORQUE_POINTS, "points");
        for (i, &[rpm, torque]) in engine.torque.iter().enumerate().take(MOST_TORQUE_POINTS) {
            self.range(&format!("engine.torque[{i}][0]"), rpm, 0.0, 25_000.0, "rpm");
            self.range(&format!("engine.torque[{i}][1]"), torque, 1.0, 5000.0, "N·m");
            if let Some(before) = i.checked_sub(1).map(|i| engine.torque[i][0])
                && rpm <= before
            {
                let problem = format!("is at {rpm} rpm, but must be above the {before} before it");
                self.fault(&format!("engine.torque[{i}]"), problem);
            }
        }
    }

    fn gearbox(&mut self, CarSpec { gearbox, .. }: &CarSpec) {
        self.count("gearbox.ratios", gearbox.ratios.len(), 1, MOST_GEARS, "gears");
        for (i, &ratio) in gearbox.ratios.iter().enumerate().take(MOST_GEARS) {
            let field = format!("gearbox.ratios[{i}]");
            if self.range(&field, ratio, 0.3, 8.0, "") && i > 0 && ratio >= gearbox.ratios[i - 1] {
                let before = gearbox.ratios[i - 1];
                self.fault(&field, format!("is {ratio}, but must be below the {before} before it"));
            }
        }
        self.range("gearbox.reverse", gearbox.reverse, 0.3, 8.0, "");
        self.range("gearbox.final_drive", gearbox.final_drive, 1.0, 10.0, "");
        self.range("gearbox.shift_time", gearbox.shift_time, 0.01, 1.5, "s");
        self.range("gearbox.efficiency", gearbox.efficiency, 0.5, 1.0, "");
        self.range("gearbox.front_drive", gearbox.front_drive, 0.0, 1.0, "");
        self.range("gearbox.centre_lock", gearbox.centre_lock, 0.0, 1.0, "");
    }

    fn count(&mut self, field: &str, count: usize, least: usize, most: usize, what: &str) {
        if !(least..=most).contains(&count) {
            self.fault(field, format!("has {count} {what}, but must have from {least} to {most}"));
        }
    }

    fn axle(&mut self, name: &str, axle: &Axle) {
        let (least_steer, most_steer) = if name == "front" { (5.0, 60.0) } else { (0.0, 4.0) };
        for (field, value, low, high, unit) in [
            ("radius", axle.radius, 0.12, 0.8, "m"),
            ("width", axle.width, 0.08, 0.6, "m"),
            ("inertia", axle.inertia, 0.05, 30.0, "kg·m²"),
            ("travel", axle.travel, 0.03, 0.6, "m"),
            ("lock", axle.lock, 0.0, 1.0, ""),
            ("brake", axle.brake, 10.0, 30_000.0, "N·m"),
            ("handbrake", axle.handbrake, 0.0, 30_000.0, "N·m"),
            ("steer", axle.steer, least_steer, most_steer, "degrees"),
            ("tyre.load_sensitivity", axle.tyre.load_sensitivity, 0.0, 0.4, ""),
            ("tyre.loose_grip", axle.tyre.loose_grip, 0.4, 1.5, ""),
        ] {
            self.range(&format!("{name}.{field}"), value, low, high, unit);
        }
        self.curve(&format!("{name}.tyre.longitudinal"), &axle.tyre.longitudinal, "per cent");
        self.curve(&format!("{name}.tyre.lateral"), &axle.tyre.lateral, "degrees");
    }

    fn curve(&mut self, name: &str, curve: &TyreCurve, slip_unit: &str) {
        self.range(&format!("{name}.peak_slip"), curve.peak_slip, 2.0, 25.0, slip_unit);
        if self.range(&format!("{name}.peak_grip"), curve.peak_grip, 0.3, 2.5, "") {
            let field = format!("{name}.sliding_grip");
            self.range(&field, curve.sliding_grip, 0.2, curve.peak_grip, "(the peak)");
        }
    }

    /// The figures of an axle that have to suit the body.
    fn fit(&mut self, name: &str, car: &CarSpec, wheel: usize) {
        let axle = car.axle(wheel);
        self.range(&format!("{name}.track"), axle.track, 0.8, car.body.width, "m (the width)");
        let mass = car.body.mass * wheel_share(car.body.front_weight, wheel);
        let [soft, stiff] = RIDE.map(|hertz| (mass * (TAU * hertz) * (TAU * hertz)).round());
        self.range(&format!("{name}.anti_roll"), axle.anti_roll, 0.0, stiff, "N/m for this mass");
        if self.range(&format!("{name}.spring"), axle.spring, soft, stiff, "N/m for this mass") {
            let [low, high] = DAMPING.map(|z| (2.0 * z * (axle.spring * mass).sqrt()).round());
            self.range(&format!("{name}.damper"), axle.damper, low, high, "N·s/m for this spring");
        }
    }
}
