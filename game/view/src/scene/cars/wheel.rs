//! A right wheel, centred on its hub with its axle along X.

use std::f32::consts::FRAC_PI_2;

use chicane_engine::gfx::rgb;
use chicane_physics::WheelPlace;
use glam::{Affine3A, Vec3};

use super::bodywork::Bodywork;
use crate::scene::shape::{Shape, moved};

/// The spokes of one that `is_blurred` have run together, as they would in a photograph.
pub(super) fn build(shape: &mut Shape, wheel: WheelPlace, car: &Bodywork, is_blurred: bool) {
    let (radius, half, rim) = (wheel.radius, wheel.width / 2.0, car.design.rim * wheel.radius);
    let (sides, hub) = ([18, 10, 6][shape.level], [0.0; 3]);
    // Drawn wider, out to the lip of its arch, so that it shows from behind.
    let lip =
        car.half_width(0.5 + wheel.centre.z / car.spec.body.length) + car.design.flare + 0.015;
    let wider = (lip - wheel.centre.x.abs() - half).clamp(0.0, 0.1) / 2.0;
    let half = half + wider;
    shape.place *= moved([wider, 0.0, 0.0]) * Affine3A::from_rotation_z(-FRAC_PI_2);
    shape.paint(0x26272d);
    if shape.level > 0 {
        shape.lathe(hub, sides, &[(0.0, -half), (radius, -half), (radius, half), (rim, half)]);
        shape.tint(car.livery.rims * 0.62).lathe(hub, sides, &[(rim, half), (0.0, half)]);
        return;
    }
    let shoulder = 0.1 * radius;
    let tyre = [
        (0.0, -half),
        (radius - shoulder, -half),
        (radius, shoulder - half),
        (radius, half - shoulder),
        (radius - shoulder, half),
        (rim, half),
    ];
    shape.lathe(hub, sides, &tyre);
    let well = rgb(0x202229).lerp(car.livery.rims, if is_blurred { 0.5 } else { 0.0 });
    shape.tint(well).lathe(hub, sides, &[(0.9 * rim, half), (0.0, half - 0.06)]);
    // A thin bright lip would glitter as it turned.
    let lip = car.livery.rims.lerp(well, if is_blurred { 0.6 } else { 0.0 });
    shape.tint(lip).lathe(hub, sides, &[(rim, half), (0.88 * rim, half + 0.006)]);
    shape.lathe(hub, 6, &[(0.24 * rim, half), (0.0, half + 0.015)]);
    let (spokes, root, reach) =
        if is_blurred { (2, 0.1, 0.8) } else { (car.design.spokes, 0.7, 0.92) };
    let width = 0.8 * rim / spokes as f32;
    shape.tint(if is_blurred { well * 1.18 } else { car.livery.rims });
    shape.around(spokes, |shape, _| {
        let corner = |out: f32, side: f32| Vec3::new(out * rim, half + 0.002, side * width);
        shape.face(&[
            corner(0.1, root),
            corner(reach, 1.0),
            corner(reach, -1.0),
            corner(0.1, -root),
        ]);
    });
}
