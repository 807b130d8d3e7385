//! These listen to kira's real mix.

use std::f32::consts::TAU;

use chicane_engine::platform::Capture;
use chicane_physics::{CarSpec, Controls, EngineSample, Pose, TICK, TICK_RATE};
use chicane_race::{Difficulty, Driver, Drivers, Race};
use glam::Vec3;

use super::*;
use crate::test_races::{race_of, solo_race};

pub(super) const RATE: u32 = 24_000;

struct Audience {
    race: Race,
    drivers: Drivers,
    sound: RaceSound,
    /// Outlives the race's sound, as the game's does.
    _speaker: Mixer,
    capture: Capture,
    /// Where it stands, facing north, if it does not ride in the first car.
    post: Option<Vec3>,
}

impl Audience {
    /// Just after the green light's tone.
    fn new() -> Self {
        Self::of(solo_race())
    }

    fn of(race: Race) -> Self {
        let (audio, capture) = Audio::captured(RATE);
        let _speaker = Mixer::new(audio);
        let (sound, drivers) = (RaceSound::new(_speaker.clone(), &race), Drivers::new(&race));
        let mut listener = Self { sound, _speaker, drivers, race, capture, post: None };
        listener.hear(4.0, Controls::default());
        listener
    }

    fn hear(&mut self, seconds: f32, controls: Controls) -> Vec<f32> {
        self.hear_both(seconds, controls)
            .into_iter()
            .map(|[left, right]| left.midpoint(right))
            .collect()
    }

    fn hear_both(&mut self, seconds: f32, controls: Controls) -> Vec<[f32; 2]> {
        let tick = |_| {
            self.race.step(self.drivers.controls(&self.race, &[controls]));
            let car = self.race.cars()[0].state();
            let (position, velocity, right, riding) = match self.post {
                Some(post) => (post, Vec3::ZERO, Vec3::X, 0..0),
                None => (car.pose.body.position, car.velocity, car.pose.body.right(), 0..1),
            };
            self.sound
                .after_tick(&self.race, &Listener { position, velocity, right, riding, pace: 1.0 });
            self.capture.take((RATE / TICK_RATE) as usize)
        };
        (0..(seconds / TICK) as u32).flat_map(tick).collect()
    }

    fn throw(&mut self, velocity: impl Fn(Pose) -> Vec3) {
        let body = self.race.cars()[0].state().pose.body;
        self.race.place_car(0, body, velocity(body));
    }
}

pub(super) fn strength(samples: &[f32], hertz: f32) -> f32 {
    let terms = samples.iter().zip(0..).map(|(sample, index)| {
        let window = 1.0 - (TAU * index as f32 / samples.len() as f32).cos();
        glam::Vec2::from_angle(TAU * hertz * index as f32 / RATE as f32) * sample * window
    });
    terms.sum::<glam::Vec2>().length() / samples.len() as f32
}

/// The note whose first three harmonics are strongest together.
fn pitch(samples: &[f32]) -> f32 {
    let score = |hertz: f32| {
        [1.0, 2.0, 3.0].map(|n| strength(samples, n * hertz) / f32::sqrt(n)).iter().sum()
    };
    let scores = (40..400_u16).map(|hertz| (f32::from(hertz), score(hertz.into())));
    scores.max_by(|a: &(f32, f32), b| a.1.total_cmp(&b.1)).unwrap().0
}

fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|it| it * it).sum::<f32>() / samples.len() as f32).sqrt()
}

#[test]
fn the_pitch_rises_with_the_revs() {
    let (mut listener, mut heard) = (Audience::new(), Vec::new());
    listener.hear(1.2, Controls::new(0.0, 0.45, 0.0));
    while listener.race.cars()[0].state().rpm < 5500.0 {
        let before = listener.race.cars()[0].state().rpm;
        let samples = listener.hear(0.25, Controls::new(0.0, 0.45, 0.0));
        let rpm = before.midpoint(listener.race.cars()[0].state().rpm);
        heard.push((rpm, pitch(&samples)));
    }
    // Four cylinders fire twice a turn.
    assert!(
        heard.iter().all(|&(rpm, pitch)| (pitch / (rpm / 30.0) - 1.0).abs() < 0.05),
        "{heard:?}"
    );
    assert!(heard.len() > 3 && heard[heard.len() - 1].1 > 1.4 * heard[0].1, "{heard:?}");
}

#[test]
fn an_engine_under_load_is_louder_and_a_paused_one_is_silent() {
    let mut listener = Audience::new();
    listener.throw(|body| body.forward() * 20.0);
    let [coasting, pulling] =
        [0.0, 1.0].map(|throttle| listener.hear(0.5, Controls::new(0.0, throttle, 0.0)));
    assert!(loudness(&pulling) > 1.5 * loudness(&coasting));
    assert!(pulling.iter().all(|it| it.abs() < 1.0));
    listener.sound.mute();
    listener.capture.take(RATE as usize);
    assert!(loudness(listener.capture.take(1000).as_flattened()) < 1e-4);
}

#[test]
fn sliding_tyres_squeal() {
    let squeal = |handbrake: f32| {
        let mut listener = Audience::new();
        listener.throw(|body| body.forward() * 20.0);
        let samples = listener.hear(0.6, Controls::default().with_handbrake(handbrake));
        (850..1050_u16).step_by(2).map(|hertz| strength(&samples, hertz.into())).sum::<f32>()
    };
    assert!(squeal(1.0) > 4.0 * squeal(0.0), "{} against {}", squeal(1.0), squeal(0.0));
}

#[test]
fn hitting_a_wall_is_heard() {
    let mut listener = Audience::new();
    let body = listener.race.cars()[0].state().pose.body;
    let sideways = Pose::facing(body.position, body.right(), Vec3::Y);
    listener.race.place_car(0, sideways, body.right() * 18.0);
    let mut before = 0.0;
    for _ in 0..100 {
        let level = loudness(&listener.hear(0.05, Controls::default()));
        if listener.race.cars()[0].wall_hits() > 0 {
            let level = level.max(loudness(&listener.hear(0.05, Controls::default())));
            return assert!(level > 1.8 * before, "{level} after {before}");
        }
        before = level;
    }
    panic!("the car never reached the wall");
}

#[test]
fn a_passing_car_pans_across_and_falls_in_pitch() {
    let mut listener = Audience::new();
    listener.throw(|body| body.forward() * 40.0);
    listener.post =
        Some(listener.race.cars()[0].state().pose.body.position + Vec3::new(60.0, 0.0, 6.0));
    let [coming, going] = [0.4, 1.6].map(|wait| {
        let pedal = Controls::new(0.0, 0.3, 0.0);
        listener.hear(wait, pedal);
        let samples = listener.hear_both(0.3, pedal);
        let [left, right] = [0, 1].map(|ear| samples.iter().map(|it| it[ear]).collect::<Vec<_>>());
        let firing = listener.race.cars()[0].state().rpm / 30.0;
        (loudness(&right) / loudness(&left), pitch(&left) / firing)
    });
    assert!(coming.0 < 0.5 && going.0 > 2.0, "{coming:?} {going:?}");
    let expected = [340.0 / 300.0, 340.0 / 380.0];
    assert!(
        (coming.1 - expected[0]).abs() < 0.03 && (going.1 - expected[1]).abs() < 0.03,
        "{coming:?} {going:?}"
    );
}

/// With `TRACES` naming a folder, the mix is saved there as raw 32-bit floats, for a spectrogram.
#[test]
fn a_lap_among_twenty_cars_neither_clips_nor_clicks() {
    let mut listener = Audience::of(race_of(20, Driver::Rival(Difficulty::Expert)));
    let mut mix = listener.hear_both(42.0, Controls::default());
    // The loudest thing that can happen: every car in one heap.
    let heap = listener.race.cars()[0].state().pose.body;
    (1..20).for_each(|car| listener.race.place_car(car, heap, Vec3::X * car as f32));
    mix.extend(listener.hear_both(1.0, Controls::default()));
    if let Some(folder) = std::env::var_os("TRACES") {
        let bytes: Vec<u8> = mix.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
        std::fs::write(std::path::Path::new(&folder).join("lap.f32"), bytes).unwrap();
    }
    assert!(
        mix.as_flattened().iter().all(|it| it.abs() < 0.99) && loudness(mix.as_flattened()) > 0.05
    );

    // A race that is left fades out: no sample after the cut leaps further than those before it.
    let leap = |samples: &[[f32; 2]]| {
        samples.windows(2).map(|it| (it[1][0] - it[0][0]).abs()).fold(0.0, f32::max)
    };
    let mut quiet = Audience::new();
    let before = quiet.hear_both(0.5, Controls::default());
    drop(quiet.sound);
    let after = [&before[before.len() - 1..], &quiet.capture.take(RATE as usize)].concat();
    assert!(leap(&after) <= leap(&before) && after[after.len() - 1] == [0.0; 2]);
}

#[test]
fn each_car_has_its_own_voice() {
    let spectra = chicane_content::car_library::shipped().map(|car| {
        let ((mut audio, mut capture), parameters) =
            (Audio::captured(RATE), motor::MotorParameters::new());
        parameters.set([4800.0, 1.0, 0.0, 0.3, 0.3]);
        audio.play(Bus::World, motor::Motor::new(parameters.clone(), &car.load().unwrap(), 0));
        let samples: Vec<_> = capture.take(RATE as usize).iter().map(|it| it[0]).collect();
        let orders: Vec<_> =
            (1..=30_u8).map(|order| strength(&samples, 40.0 * f32::from(order))).collect();
        let total = loudness(&orders);
        assert!(
            orders.iter().filter(|&&it| it > 0.1 * total).count() >= 5,
            "a bare tone: {orders:?}"
        );
        orders.into_iter().map(|it| it / total).collect::<Vec<_>>()
    });
    let spectra: Vec<_> = spectra.collect();
    for (a, b) in (0..4).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let gaps: Vec<_> = spectra[a].iter().zip(&spectra[b]).map(|(a, b)| a - b).collect();
        assert!(loudness(&gaps) > 0.15, "cars {a} and {b} differ by only {}", loudness(&gaps));
    }
}

#[test]
fn the_tune_plays_only_when_asked_and_follows_its_volume() {
    let (audio, mut capture) = Audio::captured(RATE);
    let mixer = Mixer::new(audio);
    let mut level = |is_playing, music_volume| {
        mixer.set_tune(is_playing);
        mixer.set_volumes(&Settings { music_volume, ..Settings::default() });
        capture.take(2 * RATE as usize);
        loudness(capture.take(2 * RATE as usize).as_flattened())
    };
    let [full, half, off] = [level(true, 100), level(true, 50), level(false, 100)];
    assert!(
        full > 0.04 && (0.2..0.3).contains(&(half / full)) && off < 1e-4,
        "{full} {half} {off}"
    );
}

#[test]
fn a_tunnel_echoes() {
    let tail = |stretches: &str| {
        let race = solo_race();
        let json =
            race.track().json().replacen('{', &format!(r#"{{"stretches":[{stretches}],"#), 1);
        let track = chicane_tracks::Track::from_json("", json.as_bytes()).unwrap();
        let mut listener = Audience::of(Race::new(track.into(), race.setup().clone()));
        listener.sound.mute();
        listener.capture.take(RATE as usize / 4);
        loudness(listener.capture.take(RATE as usize / 10).as_flattened())
    };
    let [open, tunnel] = ["", r#"{"from":-40,"to":60,"structure":"tunnel"}"#].map(tail);
    assert!(tunnel > 1e-3 && tunnel > 20.0 * open, "{tunnel} against {open}");
}

#[test]
fn a_cars_own_samples_follow_the_revs_and_the_throttle() {
    let mut car = CarSpec::clone(&chicane_content::car_library::load(None).unwrap());
    // Each hums at another multiple of its revs, which tells them apart in the mix.
    for (file, rpm, coasting, hertz) in [
        ("low", 2000.0, false, 100.0),
        ("high", 6000.0, false, 420.0),
        ("off", 4000.0, true, 360.0),
    ] {
        car.engine.samples.push(EngineSample { file: file.to_owned(), rpm, coasting });
        car.files.insert(file.to_owned(), wav::tone(hertz, 0.237, &[]).into());
    }
    let recordings = recordings::Recordings::of(&car).unwrap();
    let hear = |rpm: f32, load| {
        let ((mut audio, mut capture), parameters) =
            (Audio::captured(RATE), motor::MotorParameters::new());
        parameters.set([rpm, load, 0.0, 0.3, 0.3]);
        audio.play(Bus::World, recordings.play(parameters.clone(), 0));
        capture.take(RATE as usize / 2);
        let samples: Vec<_> = capture.take(RATE as usize).iter().map(|it| it[0]).collect();
        let leap = samples.windows(2).map(|it| (it[1] - it[0]).abs()).fold(0.0, f32::max);
        assert!(leap < 0.05, "the loop clicks by {leap}");
        [0.05, 0.07, 0.09].map(|multiple| strength(&samples, multiple * rpm) > 0.02)
    };
    assert_eq!(hear(1500.0, 1.0), [true, false, false]);
    assert_eq!(hear(4000.0, 1.0), [true, true, false]);
    assert_eq!(hear(7000.0, 1.0), [false, true, false]);
    assert_eq!(hear(3000.0, 0.0), [false, false, true]);
}
