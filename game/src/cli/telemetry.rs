//! A CSV row a tick for one car, for `sim --telemetry`.

use std::io::{self, Write};

use chicane_physics::Controls;
use chicane_race::Race;

const CAR: &str = "time,x,y,z,speed,distance,lateral,lap,steer,throttle,brake,handbrake,gear,rpm,\
                   heading,pitch,roll,drift,yaw_rate,vertical_speed,fuel";
const WHEEL: [&str; 6] = ["load", "compression", "spin", "slide", "motor", "brake"];

pub(crate) fn write_header(out: &mut impl Write) -> io::Result<()> {
    write!(out, "{CAR}")?;
    for wheel in ["fl", "fr", "rl", "rr"] {
        WHEEL.iter().try_for_each(|figure| write!(out, ",{figure}_{wheel}"))?;
    }
    writeln!(out, ",up_y,wear,wetness")
}

/// The first car, after a tick in which it was given `controls`.
pub(crate) fn write_row(out: &mut impl Write, race: &Race, controls: Controls) -> io::Result<()> {
    let car = &race.cars()[0];
    let (state, body) = (car.state(), car.state().pose.body);
    let [x, y, z] = body.position.to_array();
    write!(out, "{:.5},{x:.4},{y:.4},{z:.4},{:.4}", race.clock(), state.velocity.length())?;
    let (progress, lap) =
        (car.progress(), (car.timing().laps().len() + 1).min(race.laps() as usize));
    write!(out, ",{:.3},{:.3},{lap}", progress.distance(), progress.position().lateral)?;
    let levers = [controls.steer(), controls.throttle(), controls.brake(), controls.handbrake()];
    levers.iter().try_for_each(|lever| write!(out, ",{lever:.4}"))?;
    write!(out, ",{},{:.0}", state.gear, state.rpm)?;
    let [pitch, roll] =
        [body.forward().y, -body.right().y].map(|rise| rise.clamp(-1.0, 1.0).asin());
    let heading = body.forward().x.atan2(-body.forward().z);
    let angles = [heading, pitch, roll, state.drift_angle(), state.yaw_rate()];
    angles.iter().try_for_each(|angle| write!(out, ",{:.3}", angle.to_degrees()))?;
    write!(out, ",{:.4},{:.4}", state.velocity.y, state.fuel)?;
    for wheel in &state.wheels {
        let load = wheel.contact.map_or(0.0, |contact| contact.load);
        write!(out, ",{load:.0},{:.4},{:.2},{:.2}", wheel.compression, wheel.spin, wheel.slide)?;
        write!(out, ",{:.0},{:.0}", wheel.motor_torque, wheel.brake_torque)?;
    }
    writeln!(out, ",{:.4},{:.4},{:.3}", body.up().y, car.tyres().wear, race.wetness())
}
