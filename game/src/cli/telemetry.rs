//! A CSV row a tick for one car. `--inputs` reads it back.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::Context;
use chicane_content::paths;
use chicane_physics::{Controls, TICK};
use chicane_race::{Driver, Race, Replay};

use super::output;

const CAR: &str = "time,x,y,z,speed,distance,lateral,lap,steer,throttle,brake,handbrake,gear,rpm,\
                   heading,pitch,roll,drift,yaw_rate,vertical_speed,fuel";
const WHEEL: [&str; 6] = ["load", "compression", "spin", "slide", "motor", "brake"];
const LAST: &str = "up_y,wear,wetness,race_time,lap_began,lap_length,car,player,buttons,\
                    grid_time,grid_steer,grid_throttle,grid_brake,grid_handbrake,grid_buttons";

/// Writes one car's telemetry. The first error ends the writing, and [`Self::finish`] reports it.
pub(super) struct Telemetry {
    out: io::Result<BufWriter<Box<dyn Write>>>,
    name: String,
    car: usize,
    /// Each change of the controls before the green light, with the clock as its tick began. Rows
    /// begin at the green light, so the first rows carry these too.
    on_grid: Vec<(f64, Controls)>,
    rows: usize,
}

impl Telemetry {
    pub(super) fn create(path: &Path, car: usize) -> anyhow::Result<Self> {
        let name = paths::shown(path);
        let out: Box<dyn Write> = match output::is_standard(path) {
            true => Box::new(io::stdout()),
            false => Box::new(File::create(path).with_context(|| format!("cannot write {name}"))?),
        };
        let mut out = BufWriter::new(out);
        let out = write_header(&mut out).map(|()| out);
        Ok(Self { out, name, car, on_grid: Vec::new(), rows: 0 })
    }

    /// Call this after every tick, with every car's controls.
    pub(super) fn record(&mut self, race: &Race, controls: &[Controls]) {
        let own = controls[self.car];
        if race.clock() <= 0.0 {
            if self.on_grid.last().is_none_or(|last| last.1 != own) {
                self.on_grid.push((race.clock() - f64::from(TICK), own));
            }
        } else if let Ok(out) = &mut self.out {
            let on_grid = self.on_grid.get(self.rows).or(self.on_grid.last());
            self.rows += 1;
            let written = write_state(out, race, self.car, own).and_then(|()| {
                write_rest(out, race, self.car, own, on_grid.copied().unwrap_or_default())
            });
            written.unwrap_or_else(|error| self.out = Err(error));
        }
    }

    pub(super) fn finish(self) -> anyhow::Result<()> {
        match self.out.and_then(|mut out| out.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.with_context(|| format!("cannot write {}", self.name)),
        }
    }

    /// Runs a replay again, and returns its race at the end. `progress` is told the share that is done.
    pub(super) fn write_all(
        mut self,
        replay: &Replay,
        progress: impl Fn(f64),
    ) -> anyhow::Result<Race> {
        let race = replay.verify_each_tick(|race, controls| {
            self.record(race, controls);
            progress(race.ticks() as f64 / replay.ticks() as f64);
        });
        let race = race.context("telemetry comes from running the race again, and that failed")?;
        self.finish().map(|()| race)
    }
}

fn write_header(out: &mut impl Write) -> io::Result<()> {
    write!(out, "{CAR}")?;
    for wheel in ["fl", "fr", "rl", "rr"] {
        WHEEL.iter().try_for_each(|figure| write!(out, ",{figure}_{wheel}"))?;
    }
    writeln!(out, ",{LAST}")
}

/// Four decimals tell every step of each control apart.
fn write_levers(out: &mut impl Write, controls: Controls) -> io::Result<()> {
    let levers = [controls.steer(), controls.throttle(), controls.brake(), controls.handbrake()];
    levers.iter().try_for_each(|lever| write!(out, ",{lever:.4}"))
}

/// A car, after a tick in which it was given `controls`.
fn write_state(
    out: &mut impl Write,
    race: &Race,
    car: usize,
    controls: Controls,
) -> io::Result<()> {
    let car = &race.cars()[car];
    let (state, body) = (car.state(), car.state().pose.body);
    let [x, y, z] = body.position.to_array();
    write!(out, "{:.5},{x:.4},{y:.4},{z:.4},{:.4}", race.clock(), state.velocity.length())?;
    let (progress, lap) =
        (car.progress(), (car.timing().laps().len() + 1).min(race.laps() as usize));
    write!(out, ",{:.3},{:.3},{lap}", progress.distance(), progress.position().lateral)?;
    write_levers(out, controls)?;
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
    write!(out, ",{:.4},{:.4},{:.3}", body.up().y, car.tyres().wear, race.wetness())
}

/// What `compare` and `--inputs` need besides.
fn write_rest(
    out: &mut impl Write,
    race: &Race,
    index: usize,
    controls: Controls,
    (grid_time, on_grid): (f64, Controls),
) -> io::Result<()> {
    let (car, buttons) = (&race.cars()[index], |controls: Controls| controls.to_steps()[4]);
    let began: std::time::Duration = car.timing().laps().iter().sum();
    let (clock, length) = (race.clock_of(car), race.track().lap_length());
    write!(out, ",{clock:.5},{:.3},{length:.3}", began.as_secs_f64())?;
    let is_player = u8::from(car.entrant().driver == Driver::Player);
    write!(out, ",{},{is_player},{},{grid_time:.5}", index + 1, buttons(controls))?;
    write_levers(out, on_grid)?;
    writeln!(out, ",{}", buttons(on_grid))
}
