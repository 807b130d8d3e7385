//! These listen to kira's real mix.

use std::f32::consts::TAU;

use chicane_engine::platform::Capture;
use chicane_physics::{Controls, Pose, TICK_RATE};
use glam::Vec3;

use super::*;
use crate::play::tests::solo_race;

const RATE: u32 = 24_000;

struct Listener {
    race: Race,
    sound: RaceSound,
    capture: Capture,
}

impl Listener {
    /// Just after the green light's tone.
    fn new() -> Self {
        let (race, (audio, capture)) = (solo_race(), Audio::captured(RATE));
        let mut listener = Self { sound: RaceSound::new(audio, &race), race, capture };
        listener.hear(4.0, Controls::default());
        listener
    }

    fn hear(&mut self, seconds: f32, controls: Controls) -> Vec<f32> {
        let tick = |_| {
            self.race.step(&[controls]);
            self.sound.after_tick(&self.race);
            self.capture.take((RATE / TICK_RATE) as usize)
        };
        (0..(seconds / TICK) as u32)
            .flat_map(tick)
            .map(|[left, right]| left.midpoint(right))
            .collect()
    }

    fn throw(&mut self, velocity: impl Fn(Pose) -> Vec3) {
        let body = self.race.cars()[0].state().pose.body;
        self.race.place_car(0, body, velocity(body));
    }
}

fn strength(samples: &[f32], hertz: f32) -> f32 {
    let terms = samples.iter().zip(0..).map(|(sample, index)| {
        let window = 1.0 - (TAU * index as f32 / samples.len() as f32).cos();
        glam::Vec2::from_angle(TAU * hertz * index as f32 / RATE as f32) * sample * window
    });
    terms.sum::<glam::Vec2>().length() / samples.len() as f32
}

fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|it| it * it).sum::<f32>() / samples.len() as f32).sqrt()
}

#[test]
fn the_pitch_rises_with_the_revs() {
    let (mut listener, mut heard) = (Listener::new(), Vec::new());
    listener.hear(1.2, Controls::new(0.0, 0.45, 0.0));
    while listener.race.cars()[0].state().rpm < 5500.0 {
        let before = listener.race.cars()[0].state().rpm;
        let samples = listener.hear(0.25, Controls::new(0.0, 0.45, 0.0));
        let rpm = before.midpoint(listener.race.cars()[0].state().rpm);
        let pitch = (40..600_u16)
            .map(f32::from)
            .max_by(|&a, &b| strength(&samples, a).total_cmp(&strength(&samples, b)));
        heard.push((rpm, pitch.unwrap()));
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
    let mut listener = Listener::new();
    listener.throw(|body| body.forward() * 20.0);
    let [coasting, pulling] =
        [0.0, 1.0].map(|throttle| listener.hear(0.5, Controls::new(0.0, throttle, 0.0)));
    assert!(loudness(&pulling) > 1.5 * loudness(&coasting));
    assert!(pulling.iter().all(|it| it.abs() < 1.0));
    listener.sound.hush();
    listener.capture.take(RATE as usize);
    assert!(loudness(listener.capture.take(1000).as_flattened()) < 1e-4);
}

#[test]
fn sliding_tyres_squeal() {
    let squeal = |handbrake: f32| {
        let mut listener = Listener::new();
        listener.throw(|body| body.forward() * 20.0);
        let samples = listener.hear(0.6, Controls::default().with_handbrake(handbrake));
        (850..1050_u16).step_by(2).map(|hertz| strength(&samples, hertz.into())).sum::<f32>()
    };
    assert!(squeal(1.0) > 4.0 * squeal(0.0), "{} against {}", squeal(1.0), squeal(0.0));
}

#[test]
fn hitting_a_wall_is_heard() {
    let mut listener = Listener::new();
    let body = listener.race.cars()[0].state().pose.body;
    listener.race.place_car(
        0,
        Pose::facing(body.position, body.right(), Vec3::Y),
        body.right() * 18.0,
    );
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
