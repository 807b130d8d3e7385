//! What a race sounds like from its first car. Every sound is synthesised.

mod motor;
mod one_shot;
mod road;
mod synth;
#[cfg(test)]
mod tests;

use chicane_engine::platform::Audio;
use chicane_physics::{CarState, Impact, Obstacle, TICK};
use chicane_race::{Event, Race, surface_of};
use chicane_tracks::Surface;

use motor::{Motor, MotorKnobs};
use one_shot::{Beep, Crash};
use road::{RoadKnobs, RoadNoise};
use synth::panned;

const ENGINE_GAIN: f32 = 0.3;
/// A rival is half as loud as the player at the first distance, and silent at the second. In metres.
const EARSHOT: [f32; 2] = [7.0, 70.0];
/// In m/s.
const SPEED_OF_SOUND: f32 = 340.0;
/// A blow that changes the car's speed by less than the first, in m/s, is a scrape, and one of the
/// second is as loud as a crash gets.
const CRASH: [f32; 2] = [0.35, 12.0];
/// The least time between crashes, in seconds.
const CRASH_REST: f32 = 0.15;

pub(crate) struct RaceSound {
    audio: Audio,
    /// One for each car.
    motors: Vec<MotorKnobs>,
    road: RoadKnobs,
    scrape: f32,
    since_crash: f32,
}

impl RaceSound {
    pub(crate) fn new(mut audio: Audio, race: &Race) -> Self {
        let motors = race.cars().iter().zip(0..).map(|(car, seed)| {
            let knobs = MotorKnobs::new();
            audio.play(Motor::new(knobs.clone(), car.spec().engine.cylinders.into(), seed));
            knobs
        });
        let (motors, road) = (motors.collect(), RoadKnobs::new());
        audio.play(RoadNoise::new(road.clone()));
        Self { audio, motors, road, scrape: 0.0, since_crash: CRASH_REST }
    }

    pub(crate) fn after_tick(&mut self, race: &Race) {
        let player = race.cars()[0].state();
        (self.scrape, self.since_crash) =
            ((self.scrape - 8.0 * TICK).max(0.0), self.since_crash + TICK);
        for event in race.events() {
            match event {
                Event::Countdown(_) => self.audio.play(Beep::new(523.0, 0.18)),
                Event::GreenLight => self.audio.play(Beep::new(1047.0, 0.5)),
                Event::Lap { car: 0, .. } => self.audio.play(Beep::new(1319.0, 0.14)),
                Event::Impact(impact) if impact.car == 0 => self.hit(impact, race),
                _ => {}
            }
        }
        for (index, (knobs, car)) in self.motors.iter().zip(race.cars()).enumerate() {
            let (pitch, [left, right]) =
                if index == 0 { (1.0, [1.0; 2]) } else { heard_from(player, car.state()) };
            knobs.set([
                car.state().rpm * pitch,
                car.state().engine_load,
                ENGINE_GAIN * left,
                ENGINE_GAIN * right,
            ]);
        }
        let [squeal, loose, kerb] = tyres(player);
        self.road.set([player.velocity.length(), squeal, loose, kerb, self.scrape]);
    }

    /// Silences all but what is dying away, until the next tick.
    pub(crate) fn hush(&self) {
        for knobs in &self.motors {
            let [rpm, load, ..] = knobs.get();
            knobs.set([rpm, load, 0.0, 0.0]);
        }
        self.road.set([0.0; 5]);
    }

    fn hit(&mut self, impact: &Impact, race: &Race) {
        // A cone barely slows a car, but is heard all the same.
        let is_prop = impact.obstacle == Obstacle::Prop;
        if (impact.severity > CRASH[0] || is_prop && impact.severity > 0.01)
            && self.since_crash >= CRASH_REST
        {
            let force = (impact.severity / CRASH[1]).sqrt().min(1.0);
            self.audio.play(Crash::new(force, race.clock().to_bits()));
            self.since_crash = 0.0;
        }
        if !is_prop {
            self.scrape = (race.cars()[0].state().velocity.length() / 30.0).min(1.0);
        }
    }
}

/// The Doppler shift of a rival's engine, and its left and right gains.
fn heard_from(listener: &CarState, rival: &CarState) -> (f32, [f32; 2]) {
    let (way, distance) =
        (rival.pose.body.position - listener.pose.body.position).normalize_and_length();
    let receding = (rival.velocity - listener.velocity).dot(way).clamp(-100.0, 100.0);
    let gain = 0.8 * (1.0 - distance / EARSHOT[1]).max(0.0) / (1.0 + distance / EARSHOT[0]);
    (
        SPEED_OF_SOUND / (SPEED_OF_SOUND + receding),
        panned(gain, 0.8 * way.dot(listener.pose.body.right())),
    )
}

/// How loud the squeal, loose ground and kerbs are.
fn tyres(car: &CarState) -> [f32; 3] {
    let (mut levels, rolling) = ([0.0_f32; 3], (car.velocity.length() / 20.0).min(1.0));
    for wheel in &car.wheels {
        match wheel.contact.map(|contact| surface_of(&contact.ground)) {
            Some(Surface::Tarmac) => levels[0] += 0.4 * wheel.slide.sqrt(),
            Some(Surface::Kerb) => levels[2] += 0.5 * rolling,
            Some(_) => levels[1] += 0.12 * rolling + 0.2 * wheel.slide,
            None => {}
        }
    }
    levels.map(|level| level.min(1.0))
}
