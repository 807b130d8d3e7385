//! The cars on on/off keys, with the default assists.

use chicane_physics::{Assists, Controls};

use crate::handling::{Proving, most, slide};
use crate::support::CARS;

fn keys(steer: f32, throttle: bool, brake: bool) -> Controls {
    let mut controls = Controls::new(steer, throttle.into(), brake.into());
    controls.keyed = true;
    controls
}

#[test]
fn full_lock_at_150_kmh_neither_rolls_nor_spins() {
    let pedals = |name| [(name, true, false), (name, false, false), (name, false, true)];
    for (name, throttle, brake) in CARS.into_iter().flat_map(pedals) {
        let mut test = Proving::level(name, Assists::default(), 150.0 / 3.6);
        let run =
            [1.0, -1.0, 1.0].map(|way| test.drive(1.0, |_| keys(way, throttle, brake))).concat();
        let moving: Vec<_> = run.into_iter().take_while(|car| car.speed > 12.0).collect();
        let slide = most(&moving, slide).to_degrees();
        assert!(slide < 14.0, "{name} slid {slide}° with throttle {throttle} and brake {brake}");
        assert!(most(&moving, |car| -car.pose.body.up().y) < -0.98, "{name} heeled over");
        assert!(most(&moving, |car| car.yaw_rate()) > 0.2, "{name} did not turn");
    }
}

#[test]
fn a_100_ms_tap_is_a_small_correction() {
    for name in CARS {
        let mut test = Proving::level(name, Assists::default(), 150.0 / 3.6);
        test.drive(0.1, |_| keys(1.0, true, false));
        let after = test.drive(1.5, |_| keys(0.0, true, false)).pop().unwrap();
        let turned = after.pose.body.forward().x.asin().to_degrees();
        assert!((0.3..3.0).contains(&turned), "{name} turned {turned}°");
        assert!(after.yaw_rate().abs() < 0.01, "{name} is still turning");
    }
}
