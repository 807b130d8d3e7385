//! What a race sounds like.

use std::ops::Range;

use chicane_engine::platform::Bus;
use chicane_physics::{CarSpec, CarState, Impact, Obstacle, TICK};
use chicane_race::{Event, Item, Race, surface_of};
use chicane_tracks::{Structure, Surface};
use glam::Vec3;

use super::motor::{Motor, MotorParameters};
use super::recordings::Recordings;
use super::road::{RoadNoise, RoadParameters};
use super::synth::panned;
use super::{Clip, Mixer};

const ENGINE_GAIN: f32 = 0.3;
/// A rival is half as loud as the player at the first distance, and silent at the second. In metres.
const EARSHOT: [f32; 2] = [9.0, 110.0];
/// In m/s.
const SPEED_OF_SOUND: f32 = 340.0;
/// A blow that changes the car's speed by less than the first, in m/s, is a scrape, and one of the
/// second is as loud as a crash gets.
const CRASH: [f32; 2] = [0.35, 12.0];
/// The least time between crashes, in seconds.
const CRASH_REST: f32 = 0.15;
/// The limiter is heard above this share of its revs.
const LIMITER: f32 = 0.99;
const TUNNEL_ECHO: f32 = 0.3;

/// Who is listening.
pub(crate) struct Listener {
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) right: Vec3,
    /// The cars that it rides in, which are heard in full and from nowhere.
    pub(crate) riding: Range<usize>,
    /// Multiplies every pitch, for slow motion.
    pub(crate) pace: f32,
}

impl Listener {
    /// The Doppler shift of a car's sounds, and their left and right gains.
    fn doppler_and_gains(&self, index: usize, car: &CarState) -> (f32, [f32; 2]) {
        if self.riding.contains(&index) {
            return (self.pace, [(self.riding.len() as f32).sqrt().recip(); 2]);
        }
        let (way, distance) = (car.pose.body.position - self.position).normalize_and_length();
        let [nearing, fleeing] =
            [self.velocity, car.velocity].map(|it| it.dot(way).clamp(-100.0, 100.0));
        let gain = 0.8 * (1.0 - distance / EARSHOT[1]).max(0.0) / (1.0 + distance / EARSHOT[0]);
        let shift = (SPEED_OF_SOUND + nearing) / (SPEED_OF_SOUND + fleeing);
        (self.pace * shift, panned(gain, 0.8 * way.dot(self.right)))
    }
}

pub(crate) struct RaceSound {
    mixer: Mixer,
    /// One for each car, with the gear that it was in.
    motors: Vec<(MotorParameters, i8)>,
    road: RoadParameters,
    scrape: f32,
    since_crash: f32,
    is_echoing: bool,
}

impl RaceSound {
    pub(crate) fn new(mixer: Mixer, race: &Race) -> Self {
        let mut recordings: Vec<(&CarSpec, Option<Recordings>)> = Vec::new();
        let motors = race.cars().iter().zip(0..).map(|(car, seed)| {
            let parameters = MotorParameters::new();
            let spec: &CarSpec = car.spec();
            let known =
                recordings.iter().position(|it| std::ptr::eq(it.0, spec)).unwrap_or_else(|| {
                    recordings.push((spec, Recordings::of(spec)));
                    recordings.len() - 1
                });
            match &recordings[known].1 {
                Some(own) => mixer.audio().play(Bus::World, own.play(parameters.clone(), seed)),
                None => mixer.audio().play(Bus::World, Motor::new(parameters.clone(), spec, seed)),
            }
            (parameters, 1)
        });
        let (motors, road) = (motors.collect(), RoadParameters::new());
        mixer.audio().play(Bus::World, RoadNoise::new(road.clone()));
        mixer.audio().set_echo(0.0);
        Self { mixer, motors, road, scrape: 0.0, since_crash: CRASH_REST, is_echoing: false }
    }

    pub(crate) fn after_tick(&mut self, race: &Race, ear: &Listener) {
        (self.scrape, self.since_crash) =
            ((self.scrape - 8.0 * TICK).max(0.0), self.since_crash + TICK);
        race.events().iter().for_each(|event| self.sound_out(event, race, ear));
        for (index, ((parameters, gear), car)) in
            self.motors.iter_mut().zip(race.cars()).enumerate()
        {
            let (state, (pitch, gains)) = (car.state(), ear.doppler_and_gains(index, car.state()));
            let is_limited = state.rpm > LIMITER * car.spec().engine.limit_rpm;
            // The limiter takes the load off, but the engine still sounds flat out between its cuts.
            let load = if is_limited { 0.9 } else { state.engine_load };
            let [left, right] = gains.map(|gain| ENGINE_GAIN * gain);
            parameters.set([state.rpm * pitch, load, is_limited.into(), left, right]);
            if std::mem::replace(gear, state.gear) != state.gear && gains[0] + gains[1] > 0.3 {
                self.mixer.play_at(Clip::Shift, gains.map(|gain| 0.16 * gain), pitch);
            }
        }

        let (mut levels, mut is_echoing) = ([0.0_f32; 7], false);
        for car in &race.cars()[ear.riding.clone()] {
            let own = road_levels(car.state(), race.wetness(), self.scrape);
            levels.iter_mut().zip(own).for_each(|(level, own)| *level = level.max(own));
            is_echoing |= car.progress().frame().structure == Structure::Tunnel;
        }
        levels[0] *= ear.pace;
        self.road.set(levels);
        if std::mem::replace(&mut self.is_echoing, is_echoing) != is_echoing {
            self.mixer.audio().set_echo(if is_echoing { TUNNEL_ECHO } else { 0.0 });
        }
    }

    /// Silences all but what is dying away, until the next tick.
    pub(crate) fn mute(&self) {
        for (parameters, _) in &self.motors {
            let [rpm, load, ..] = parameters.get();
            parameters.set([rpm, load, 0.0, 0.0, 0.0]);
        }
        self.road.set([0.0; 7]);
    }

    fn sound_out(&mut self, event: &Event, race: &Race, ear: &Listener) {
        let is_own = |car| ear.riding.contains(car);
        match event {
            Event::Countdown(_) => self.mixer.play(Clip::Countdown),
            Event::GreenLight => self.mixer.play(Clip::Go),
            Event::Lap { car, .. } if is_own(car) => {
                self.mixer.play(if race.cars()[*car].has_finished() {
                    Clip::Finish
                } else {
                    Clip::Lap
                });
            }
            Event::ItemFound { car, .. } if is_own(car) => self.mixer.play(Clip::Pickup),
            &Event::ItemUsed { car, item } => {
                let (pitch, gains) = ear.doppler_and_gains(car, race.cars()[car].state());
                let clip =
                    if matches!(item, Item::Oil | Item::Fuel) { Clip::Splat } else { Clip::Boost };
                self.mixer.play_at(clip, gains, pitch);
            }
            Event::Impact(impact) => self.hit(impact, race.cars()[impact.car].state(), ear),
            _ => {}
        }
    }

    fn hit(&mut self, impact: &Impact, car: &CarState, ear: &Listener) {
        // A cone barely slows a car, but is heard all the same.
        let (is_prop, (pitch, gains)) =
            (impact.obstacle == Obstacle::Prop, ear.doppler_and_gains(impact.car, car));
        let is_blow = impact.severity > if is_prop { 0.01 } else { CRASH[0] };
        if is_blow && self.since_crash >= CRASH_REST && gains[0] + gains[1] > 0.2 {
            let force = (impact.severity / CRASH[1]).sqrt().min(1.0);
            let clip = if force > 0.5 { Clip::Crash } else { Clip::Bump };
            let gains = gains.map(|gain| gain * (0.25 + 0.55 * force));
            self.mixer.play_at(clip, gains, pitch * (1.2 - 0.3 * force));
            self.since_crash = 0.0;
        }
        if !is_prop && ear.riding.contains(&impact.car) {
            self.scrape = (car.velocity.length() / 30.0).min(1.0);
        }
    }
}

/// As [`RoadParameters`] takes them.
fn road_levels(car: &CarState, wetness: f32, scrape: f32) -> [f32; 7] {
    let (speed, [mut squeal, mut stones, mut swish, mut crunch, mut kerb]) =
        (car.velocity.length(), [0.0_f32; 5]);
    let rolling = (speed / 20.0).min(1.0);
    for wheel in &car.wheels {
        let loose = 0.12 * rolling + 0.2 * wheel.slide;
        match wheel.contact.map(|contact| surface_of(&contact.ground)) {
            Some(Surface::Tarmac) => {
                squeal += 0.4 * wheel.slide.sqrt() * (1.0 - 0.7 * wetness);
                swish += 0.7 * loose * wetness;
            }
            Some(Surface::Kerb) => kerb += 0.5 * rolling,
            Some(Surface::Grass) => swish += loose,
            Some(Surface::Snow) => crunch += loose,
            Some(Surface::Gravel) => stones += loose,
            Some(Surface::Dirt) => (stones, crunch) = (stones + 0.5 * loose, crunch + 0.4 * loose),
            None => {}
        }
    }
    let [squeal, stones, swish, crunch, kerb] =
        [squeal, stones, swish, crunch, kerb].map(|it| it.min(1.0));
    [speed, squeal, stones, swish, crunch, kerb, scrape]
}
