//! The noises of going fast: tyres that squeal or scrabble, kerbs, a wall scraped, and the wind.

use std::f32::consts::TAU;

use chicane_engine::platform::Voice;

use super::synth::{Filter, Parameters, glide, white};

/// The length of a kerb's rib, in metres.
const RIB: f32 = 0.6;

/// Speed in m/s, and then from 0 to 1: squeal, stones, the swish of grass or water, the crunch of
/// snow, a kerb and a scrape.
pub(super) type RoadParameters = Parameters<7>;

pub(super) struct RoadNoise {
    parameters: RoadParameters,
    goals: [f32; 7],
    now: [f32; 7],
    squeals: [Filter; 2],
    waver: Filter,
    stones: Filter,
    swish: Filter,
    crunch: Filter,
    scrape: Filter,
    winds: [Filter; 2],
    rib_phase: f32,
    rng: fastrand::Rng,
}

impl RoadNoise {
    pub(super) fn new(parameters: RoadParameters) -> Self {
        let filter = Filter::default();
        Self {
            parameters,
            goals: [0.0; 7],
            now: [0.0; 7],
            squeals: [filter; 2],
            waver: filter,
            stones: filter,
            swish: filter,
            crunch: filter,
            scrape: filter,
            winds: [filter; 2],
            rib_phase: 0.0,
            rng: fastrand::Rng::with_seed(1),
        }
    }
}

impl Voice for RoadNoise {
    fn refresh(&mut self) {
        self.goals = if self.parameters.is_abandoned() { [0.0; 7] } else { self.parameters.get() };
    }

    fn sample(&mut self, step: f32) -> [f32; 2] {
        glide(&mut self.now, &self.goals, 0.04, step);
        let [speed, squeal, stones, swish, crunch, kerb, scrape] = self.now;
        let noise = [(); 2].map(|()| white(&mut self.rng));

        // Rubber rings at two pitches, which sag as the slide deepens and never hold still.
        let pitch =
            1050.0 - 170.0 * squeal + 900.0 * self.waver.feed(noise[1], 14.0, 1.4, step).low;
        let ringing = self.squeals[0].feed(noise[0], pitch, 0.012, step).band
            + 0.5 * self.squeals[1].feed(noise[1], 1.48 * pitch, 0.02, step).band;
        let pebbles = noise[0].powi(9) * 2.5;
        let scrabble = self.stones.feed(pebbles, 500.0 + 12.0 * speed, 1.2, step).low;
        self.rib_phase = (self.rib_phase + speed / RIB * step).fract();
        let ribs = (TAU * self.rib_phase).sin().powi(5);
        let grinding = self.scrape.feed(noise[1], 2300.0, 0.35, step).band;
        let middle = 0.09 * squeal * ringing
            + 0.55 * stones * scrabble
            + 0.16 * swish * self.swish.feed(noise[0], 2600.0 + 20.0 * speed, 1.3, step).band
            + 0.8
                * crunch
                * self.crunch.feed(noise[1].powi(5), 260.0 + 5.0 * speed, 0.6, step).band
            + 0.25 * kerb * ribs
            + 0.3 * scrape * grinding;

        let wind = (speed / 80.0).powi(2).min(1.5) * 0.55;
        [0, 1].map(|ear| {
            middle + wind * self.winds[ear].feed(noise[ear], 250.0 + 9.0 * speed, 1.4, step).low
        })
    }

    fn is_finished(&self) -> bool {
        self.parameters.is_abandoned() && self.now == [0.0; 7]
    }
}
