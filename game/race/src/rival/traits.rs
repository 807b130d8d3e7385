//! What makes one rival differ from another: its level, its character, and its form on the day.

use crate::character::share;
use crate::{Character, Difficulty};

/// The most of its pace, and of its throttle, that a rival loses to poor form.
const POOR_FORM: [f32; 2] = [0.1, 0.24];
/// How much of an attack's margins it uses all the time at its best, and for a gift for late braking.
const PUSH: [f32; 2] = [0.5, 0.2];
/// The share of its form that comes and goes during a race, and the least and the most seconds that takes.
const SWING: f32 = 0.3;
const SWING_TIME: [f32; 2] = [120.0, 260.0];
/// The most of its pace that it loses to having no gift for the wet, or for loose ground.
const UNGIFTED: f32 = 0.05;
/// The most of its pace that it gives up to spare its tyres.
const SPARING: f32 = 0.015;

/// A rival's form in one race. It owes nothing to how the race is going.
#[derive(Clone, Copy)]
pub(super) struct Form {
    /// From 0, the best, to 1.
    lasting: f32,
    /// Of its good and bad spells, in seconds and as a share.
    period: f32,
    phase: f32,
}

impl Form {
    pub(super) fn draw(rng: &mut fastrand::Rng) -> Self {
        let period = SWING_TIME[0] + (SWING_TIME[1] - SWING_TIME[0]) * rng.f32();
        // Good days and bad are more common than middling ones.
        let day = rng.f32();
        Self { lasting: day * day * (3.0 - 2.0 * day), period, phase: rng.f32() }
    }

    /// From 0, the best, to 1, at so many seconds into the race.
    fn at(self, clock: f32) -> f32 {
        let spell = (2.0 * (clock.max(0.0) / self.period + self.phase).fract() - 1.0).abs();
        (1.0 - SWING) * self.lasting + SWING * spell
    }
}

/// Strengths run from 0 to 1.
#[derive(Clone)]
pub(super) struct Traits {
    /// None for one that is always at its best.
    form: Option<Form>,
    throttle: f32,
    /// To the green light, in seconds.
    pub(super) reaction: f32,
    braking: f32,
    pub(super) defending: f32,
    wet: f32,
    loose: f32,
    /// How boldly it slides. One with no character sets the medals' times, and tidy is quicker.
    pub(super) flair: f32,
    pub(super) tyre_care: f32,
    /// About how many mistakes it makes in each second that it spends in company.
    pub(super) fallibility: f32,
}

impl Traits {
    /// `alertness` runs from 0, the best, to 1.
    pub(super) fn new(
        level: Difficulty,
        character: Option<&Character>,
        form: Option<Form>,
        alertness: f32,
    ) -> Self {
        let (throttle, reaction, between_mistakes) = match level {
            Difficulty::Easy => (0.75, 0.45, 220.0),
            Difficulty::Medium => (0.86, 0.3, 250.0),
            Difficulty::Hard => (0.96, 0.2, 280.0),
            Difficulty::Expert => (1.0, 0.12, 600.0),
        };
        let strength =
            |of: fn(&Character) -> u8, otherwise| character.map_or(otherwise, |it| share(of(it)));
        Self {
            form,
            throttle,
            reaction: reaction * (1.0 + alertness),
            braking: strength(|it| it.braking, 0.5),
            defending: strength(|it| it.defending, 0.5),
            wet: strength(|it| it.wet, 1.0),
            loose: strength(|it| it.loose, 1.0),
            flair: strength(|it| it.loose, 0.0),
            tyre_care: strength(|it| it.tyre_care, 0.5),
            fallibility: (1.7 - 1.4 * strength(|it| it.nerve, 1.0)) / between_mistakes,
        }
    }

    /// The share of the plan's speed that it aims for. `wetness` and `looseness` run from 0 to 1.
    pub(super) fn pace(&self, clock: f32, wetness: f32, looseness: f32, tyres_wear: bool) -> f32 {
        let unease = wetness * (1.0 - self.wet) + looseness * (1.0 - self.loose);
        self.sharpness(clock, POOR_FORM[0])
            - UNGIFTED * unease
            - if tyres_wear { SPARING * self.tyre_care } else { 0.0 }
    }

    /// How much of an attack's margins it uses, as `aggression` runs from 0 to 1.
    pub(super) fn push(&self, clock: f32, aggression: f32) -> f32 {
        let usual = PUSH[0] * self.sharpness(clock, 1.0) + PUSH[1] * self.braking;
        usual + (1.0 - usual) * aggression * (0.6 + 0.4 * self.braking)
    }

    /// The most throttle that it uses.
    pub(super) fn throttle(&self, clock: f32) -> f32 {
        self.throttle * self.sharpness(clock, POOR_FORM[1])
    }

    fn sharpness(&self, clock: f32, most_lost: f32) -> f32 {
        1.0 - most_lost * self.form.map_or(0.0, |form| form.at(clock))
    }
}
