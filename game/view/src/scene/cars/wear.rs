//! What a race does to a car's looks: dirt, dents and lost parts.

use chicane_engine::gfx::{Vertex, rgb};
use chicane_physics::{Body, TICK};
use chicane_race::{Car, surface_of};
use chicane_tracks::Surface;
use glam::{Vec3, Vec3Swizzles, vec2, vec3};

use super::coats::Coat;
use super::design::Zone;
use super::facet::Facet;
use crate::scene::noise::{rolling, smooth_step};

/// Wear is drawn in so many steps, since each means building the model again.
const STEPS: f32 = 6.0;
/// The metres of loose ground that leave a car nearly two thirds as dirty as it gets.
const SOILED_IN: f32 = 420.0;
/// The share of that which a soaked road throws up.
const SPRAY: f32 = 0.05;
/// The damage at which a part comes off, and at which lamps break.
const TORN_OFF: f32 = 0.45;
const SHATTERED: f32 = 0.8;
/// How far in a wrecked end and a wrecked side are pushed, as shares of the length and the width.
const CRUSH: [f32; 2] = [0.075, 0.07];

/// Each amount runs from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Wear {
    dirt: f32,
    colour: Vec3,
    nose: f32,
    tail: f32,
    sides: [f32; 2],
}

impl Wear {
    /// Call this after every tick. `wetness` is the road's.
    pub(super) fn gather(&mut self, car: &Car, wetness: f32) {
        let (state, damage) = (car.state(), car.damage());
        for contact in state.wheels.iter().filter_map(|wheel| wheel.contact) {
            let (colour, share) = match surface_of(&contact.ground) {
                Surface::Tarmac | Surface::Kerb => (0x6f6a62, SPRAY * wetness),
                Surface::Snow => (0xe9eef6, 0.6),
                Surface::Grass => (0x675c38, 1.5),
                _ if wetness > 0.3 => (0x5d452e, 1.5),
                _ => (0xb8956a, 1.0),
            };
            let fresh = share * state.speed.abs() * TICK / (4.0 * SOILED_IN);
            self.colour = self.colour.lerp(rgb(colour), fresh / (fresh + self.dirt).max(1e-9));
            self.dirt += fresh * (1.0 - self.dirt);
        }
        // A blow on the nose costs half as much bodywork as engine.
        (self.nose, self.tail) = (damage.engine, (damage.bodywork - damage.engine / 2.0).max(0.0));
        self.sides = damage.steering;
    }

    /// As it is to be drawn, given what is drawn now.
    pub(super) fn stepped(&self, shown: &Self) -> Self {
        let step = |amount: f32| (amount * STEPS).round() / STEPS;
        let dirt = step(self.dirt);
        let colour = if dirt == shown.dirt { shown.colour } else { self.colour };
        Self { dirt, colour, nose: step(self.nose), tail: step(self.tail), sides: self.sides.map(step) }
    }

    pub(super) fn has_lost(&self, facet: &Facet) -> bool {
        let damage = facet.lost.map_or(0.0, |zone| match zone {
            Zone::Nose => self.nose,
            Zone::Tail => self.tail,
            Zone::Side => self.sides[usize::from(facet.middle().x > 0.0)],
        });
        damage > TORN_OFF
    }

    pub(super) fn has_headlamps(&self) -> bool {
        self.nose < SHATTERED
    }

    /// What is left of a coat.
    pub(super) fn broken(&self, coat: Coat) -> Coat {
        if coat == Coat::Headlamp && !self.has_headlamps() { Coat::Metal } else { coat }
    }

    /// A colour with a `share` of the dirt on it.
    pub(super) fn soiled(&self, colour: Vec3, share: f32) -> Vec3 {
        colour.lerp(self.colour, (self.dirt * share).clamp(0.0, 0.88))
    }

    /// Dents and dirties one corner of the bodywork.
    pub(super) fn mark(&self, vertex: &mut Vertex, coat: Coat, body: &Body) {
        if *self == Self::default() {
            return;
        }
        let at = vertex.position;
        let [across, _, along] = (at / vec3(body.width, 1.0, body.length) * 2.0).to_array();
        let folds = |salt: f32| rolling(at.xz() + vec2(salt, 1.7 * at.y), 0.07 * body.length);
        let ends = self.tail * smooth_step(0.6, 1.0, along) - self.nose * smooth_step(-0.5, -1.0, along);
        let side = self.sides[usize::from(across > 0.0)]
            * smooth_step(0.6, 1.0, across.abs())
            * smooth_step(0.9, 0.4, along.abs());
        let (harm, buckle) = (ends.abs().max(side), 0.7 + 0.5 * folds(0.0));
        vertex.position -= vec3(
            side.copysign(across) * CRUSH[1] * body.width * buckle,
            harm * 0.012 * body.length * folds(9.0),
            ends * CRUSH[0] * body.length * buckle,
        );
        vertex.normal += vec3(folds(3.0), folds(5.0), folds(7.0)) * harm * 0.9;
        if matches!(coat, Coat::Headlamp | Coat::TailLamp | Coat::Lining | Coat::Seat) {
            return;
        }
        let scuffed = vertex.colour.truncate().lerp(rgb(0x4a4c52), harm * (0.3 + 0.35 * folds(11.0)));
        // It is thrown up from below, and the wake draws it on to the tail.
        let reach = body.height * (0.62 + 0.45 * smooth_step(0.2, 1.0, along));
        let thrown = 0.14 + 1.15 * smooth_step(reach, body.clearance, at.y) + 0.16 * folds(13.0);
        let share = if coat == Coat::Black { 0.25 * thrown } else { thrown };
        vertex.colour = self.soiled(scuffed, share).extend(1.0);
    }
}
