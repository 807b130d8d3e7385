//! A race with wear: three kinds of tyre, their grip, and how fast it goes.

use chicane_physics::{CarSpec, CarState, GRAVITY, TICK};
use chicane_tracks::Track;
use glam::Vec3;

/// Soft tyres last this share of a race, and at least this many laps.
const LIFE_SHARE: f32 = 0.42;
const LEAST_LIFE: f32 = 3.0;
/// The share of its grip that a tyre loses evenly over its life, and the share that it loses besides
/// from this much wear on.
const FADE: f32 = 0.08;
const COLLAPSE: f32 = 0.22;
pub(crate) const CLIFF: f32 = 0.75;
/// The share of its grip that a slick loses on a soaked road, beyond what any tyre does.
const AQUAPLANING: f32 = 0.34;
/// From this wetness on, wet tyres have more grip than any other.
pub(crate) const CROSSOVER: f32 = 0.3;
/// Wear for each metre, as multiples of the usual: rolling, at the limit of grip, and in a full skid.
const WEAR: [f32; 3] = [0.65, 1.0, 3.0];
/// Wet tyres wear this many times as fast on a dry road.
const DRY_WEAR: f32 = 2.5;

/// A kind of tyre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compound {
    /// The most grip on a dry road, as in a race with no wear.
    #[default]
    Soft,
    /// A little less grip, for two thirds as long again.
    Hard,
    /// Keeps its grip in the rain, and soon wears out without it.
    Wet,
}

pub(crate) const COMPOUNDS: [Compound; 3] = [Compound::Soft, Compound::Hard, Compound::Wet];

impl Compound {
    /// What multiplies the ground's grip. `wear` and `wetness` run from 0 to 1.
    pub(crate) fn grip(self, wear: f32, wetness: f32) -> f32 {
        let new = match self {
            Self::Soft => 1.0 - AQUAPLANING * wetness,
            Self::Hard => 0.965 * (1.0 - AQUAPLANING * wetness),
            Self::Wet => 0.87 + 0.13 * wetness,
        };
        let collapse = ((wear - CLIFF) / (1.0 - CLIFF)).clamp(0.0, 1.0);
        new * (1.0 - FADE * wear.min(1.0) - COLLAPSE * collapse * collapse)
    }

    /// About how far a set goes until it is worn out, in metres.
    pub(crate) fn life(self, track: &Track, laps: u32, wetness: f32) -> f32 {
        let soft = track.lap_length() * (LIFE_SHARE * laps as f32).max(LEAST_LIFE);
        match self {
            Self::Soft => soft,
            Self::Hard => soft * 5.0 / 3.0,
            Self::Wet => 2.0 * soft / (DRY_WEAR + (1.0 - DRY_WEAR) * wetness),
        }
    }
}

/// A car's set of tyres, in a race with wear.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tyres {
    /// Their kind.
    pub compound: Compound,
    /// From 0 for new to 1 for worn out.
    pub wear: f32,
    /// What the crew will fit at the next stop: its own advice, unless the driver has chosen.
    pub next: Compound,
    is_chosen: bool,
    button_held: bool,
}

impl Tyres {
    /// Whether their grip has begun to collapse.
    pub fn are_worn(&self) -> bool {
        self.wear > CLIFF
    }

    /// Whether another kind would have more grip on a road this wet.
    pub fn are_wrong_for(&self, wetness: f32) -> bool {
        (self.compound == Compound::Wet) != (wetness > CROSSOVER)
    }

    pub(crate) fn recorded(compound: Compound, wear: f32) -> Self {
        Self { compound, wear, next: compound, ..Self::default() }
    }

    pub(crate) fn choose(&mut self, advice: Compound, button: bool) {
        if !self.is_chosen {
            self.next = advice;
        }
        if button && !self.button_held {
            (self.next, self.is_chosen) =
                (COMPOUNDS[(self.next as usize + 1) % COMPOUNDS.len()], true);
        }
        self.button_held = button;
    }

    pub(crate) fn change(&mut self) {
        (self.compound, self.wear, self.is_chosen) = (self.next, 0.0, false);
    }
}

/// The kind for so many metres from now.
pub(crate) fn advice(track: &Track, laps: u32, wetness: f32, metres: f32) -> Compound {
    match wetness > CROSSOVER {
        true => Compound::Wet,
        false if metres < 0.85 * Compound::Soft.life(track, laps, wetness) => Compound::Soft,
        false => Compound::Hard,
    }
}

/// What a tick takes out of a car's tyres, in metres of their [life](Compound::life).
pub(crate) fn wear(spec: &CarSpec, state: &CarState, acceleration: Vec3) -> f32 {
    let contacts = state.wheels.iter().filter_map(|wheel| wheel.contact);
    let load: f32 = contacts.map(|contact| contact.load * contact.ground.grip).sum();
    let grip = (load / spec.body.mass).max(0.3 * GRAVITY);
    let work = (acceleration.with_y(0.0).length_squared() / (grip * grip)).min(1.0);
    let slide = state.wheels.iter().map(|wheel| wheel.slide).sum::<f32>() / 4.0;
    state.velocity.length() * TICK * (WEAR[0] + WEAR[1] * work + WEAR[2] * slide)
}
