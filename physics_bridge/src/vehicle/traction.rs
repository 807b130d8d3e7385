//! One tick of tyres, brakes, differentials and clutch, solved together as impulses.
//!
//! A wheel is light, and sits between a heavy engine and a heavy car, so solving each joint in turn
//! would barely converge. Each pass therefore folds the tyre into its wheel. A tyre that answers
//! slip with `K` N·s for each m/s makes the wheel act as if its inertia were `I + r²K`. The clutch,
//! differentials and brakes are solved against that, and the tyre's impulse follows from the spin.

use super::chassis::Chassis;
use super::driveline::Driveline;
use super::hub::Hubs;
use super::{Vehicle, WheelState};
use crate::Assists;
use crate::lanes::Lanes;

const PASSES: usize = 3;

/// One car's part in the solve.
#[derive(Clone, Default)]
pub(super) struct Traction {
    pub(super) chassis: Chassis,
    pub(super) hubs: Hubs,
    pub(super) driveline: Driveline,
}

impl Traction {
    fn arm_assists(&mut self, assists: &Assists) {
        let Self { chassis, hubs, driveline } = self;
        if assists.abs {
            hubs.arm_abs();
        }
        if assists.traction_control {
            let caps = hubs.traction_cap(driveline.shaft.ratio.signum(), chassis.forward_speed());
            driveline.spin_cap = Some((hubs.drive_share * caps).total());
        }
    }

    /// Writes the result to the wheels and the shaft.
    pub(super) fn finish(&mut self, wheels: &mut [WheelState; 4]) {
        let shaft = &mut self.driveline.shaft;
        shaft.input_speed = shaft.ratio * self.hubs.carrier_spin();
        self.hubs.finish(wheels, self.driveline.axle_torque());
    }
}

/// No car affects another here. But each stage of a car's solve waits on the last one's divisions,
/// so the cars take a stage in turn, and the processor overlaps them.
pub(crate) fn solve<Car: AsMut<Vehicle>>(cars: &mut [Car]) {
    each(cars, |it, _| it.hubs.warm_start(&mut it.chassis));
    for pass in 0..PASSES {
        each(cars, |it, _| it.hubs.fold_in_tyres(&it.chassis));
        if pass == 0 {
            each(cars, Traction::arm_assists);
        }
        for _ in 0..2 {
            each(cars, |it, _| it.driveline.solve_clutch(&mut it.hubs));
            each(cars, |it, _| it.driveline.solve_differentials(&mut it.hubs));
            each(cars, |it, _| it.hubs.solve_brakes());
        }
        each(cars, |it, _| it.hubs.apply_tyres(&mut it.chassis));
    }
}

fn each<Car: AsMut<Vehicle>>(cars: &mut [Car], stage: impl Fn(&mut Traction, &Assists)) {
    for vehicle in cars.iter_mut().map(Car::as_mut) {
        stage(&mut vehicle.traction, &vehicle.assists);
    }
}
