//! The menus' tune: eight bars in A minor, played by four small instruments.

use std::f32::consts::TAU;

use chicane_engine::platform::Voice;

use super::synth::{Filter, Parameters, glide, white};

/// A sixteenth note at 116 beats a minute, in seconds.
const STEP: f32 = 15.0 / 116.0;
/// Each bar's chord, as MIDI notes: Am, F, C, G, Am, F, Dm, E.
const CHORDS: [[u8; 3]; 8] = [
    [57, 60, 64],
    [53, 57, 60],
    [55, 60, 64],
    [55, 59, 62],
    [57, 60, 64],
    [53, 57, 60],
    [53, 57, 62],
    [52, 56, 59],
];
const ROOTS: [u8; 8] = [33, 29, 36, 31, 33, 29, 38, 28];
/// Eighth notes. 0 lets the last one ring on.
const MELODY: [[u8; 8]; 8] = [
    [76, 0, 0, 72, 74, 76, 0, 79],
    [77, 0, 76, 72, 0, 0, 69, 72],
    [76, 0, 0, 79, 76, 74, 72, 0],
    [74, 0, 0, 71, 67, 0, 71, 74],
    [76, 0, 0, 72, 74, 76, 0, 81],
    [84, 0, 81, 77, 0, 0, 79, 81],
    [77, 0, 0, 74, 77, 76, 74, 72],
    [71, 0, 0, 68, 71, 0, 0, 0],
];
const ARPEGGIO: [usize; 8] = [0, 2, 1, 2, 0, 2, 1, 0];

/// A plucked note. A new one takes over the wave where it is, so that nothing clicks.
#[derive(Clone, Copy, Default)]
struct Pluck {
    hertz: f32,
    phase: f32,
    force: f32,
    level: f32,
}

impl Pluck {
    fn strike(&mut self, note: u8) {
        (self.hertz, self.force) = (440.0 * ((f32::from(note) - 69.0) / 12.0).exp2(), 1.0);
    }

    /// `fade` is in 1/s. The wave is bent by its own octave, more so the harder it rings.
    fn sample(&mut self, fade: f32, brightness: f32, step: f32) -> f32 {
        self.force = (self.force * (1.0 - fade * step)).max(1e-6);
        self.level += (self.force - self.level) * 400.0 * step;
        self.phase = (self.phase + self.hertz * step).fract();
        let angle = TAU * self.phase;
        self.level * (angle + brightness * self.level * (2.0 * angle).sin()).sin()
    }
}

pub(super) struct Tune {
    /// How loud it is, from 0 to 1. It rests at 0.
    parameters: Parameters<1>,
    goal: [f32; 1],
    level: [f32; 1],
    sixteenth: usize,
    into_step: f32,
    bass: Pluck,
    chord: Pluck,
    lead: Pluck,
    cymbal: Filter,
    rng: fastrand::Rng,
}

impl Tune {
    pub(super) fn new(parameters: Parameters<1>) -> Self {
        let (bass, chord, lead, cymbal, goal, level) = Default::default();
        let (sixteenth, rng) = (16 * CHORDS.len() - 1, fastrand::Rng::with_seed(4));
        Self { parameters, goal, level, sixteenth, into_step: STEP, bass, chord, lead, cymbal, rng }
    }

    fn next_step(&mut self) {
        self.sixteenth = (self.sixteenth + 1) % (16 * CHORDS.len());
        let (bar, step) = (self.sixteenth / 16, self.sixteenth % 16);
        self.chord.strike(CHORDS[bar][ARPEGGIO[step % 8]]);
        if step % 2 == 0 {
            self.bass.strike(ROOTS[bar] + if step % 4 == 2 { 24 } else { 12 });
            if MELODY[bar][step / 2] > 0 {
                self.lead.strike(MELODY[bar][step / 2]);
            }
        }
    }

    /// A kick on each beat, a snare on every other one, and a cymbal between.
    fn drums(&mut self, step: f32) -> f32 {
        let (beat, noise) =
            ((self.sixteenth % 4) as f32 * STEP + self.into_step, white(&mut self.rng));
        let kick =
            (TAU * (48.0 * beat + 3.0 * (1.0 - (-35.0 * beat).exp()))).sin() * (-16.0 * beat).exp();
        let struck = |since: f32, fade: f32| {
            (since * 900.0).clamp(0.0, 1.0) * (-fade * since.max(0.0)).exp()
        };
        let low = self.cymbal.feed(noise, 3200.0, 1.2, step).low;
        let snare = if self.sixteenth % 8 >= 4 { low * struck(beat, 24.0) } else { 0.0 };
        kick + 0.6 * snare + 0.14 * (noise - low) * struck(beat - 2.0 * STEP, 60.0)
    }
}

impl Voice for Tune {
    fn refresh(&mut self) {
        self.goal = self.parameters.get();
    }

    fn sample(&mut self, step: f32) -> [f32; 2] {
        glide(&mut self.level, &self.goal, 0.15, step);
        if self.level[0] < 1e-4 {
            return [0.0; 2];
        }
        self.into_step += step;
        if self.into_step >= STEP {
            self.into_step -= STEP;
            self.next_step();
        }
        let middle = 0.2 * self.drums(step) + 0.14 * self.bass.sample(7.0, 1.2, step);
        let (chord, lead) =
            (0.07 * self.chord.sample(14.0, 1.5, step), 0.12 * self.lead.sample(2.6, 1.1, step));
        [middle + 1.3 * chord + 0.85 * lead, middle + 0.6 * chord + 1.1 * lead]
            .map(|it| it * self.level[0])
    }

    fn is_finished(&self) -> bool {
        self.parameters.is_abandoned()
    }
}
