//! What a race does to a car's looks: dirt, dents and lost parts.

use chicane_engine::gfx::{Vertex, rgb};
use chicane_physics::{Body, TICK};
use chicane_race::{Car, surface_of};
use chicane_tracks::Surface;
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::coats::Coat;
use super::design::Zone;
use super::facet::{Corner, Facet};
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
/// How far in a wrecked side and a wrecked end are pushed, as shares of the width and the length.
const CRUSH: Vec2 = vec2(0.07, 0.075);

/// Each amount runs from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Wear {
    dirt: f32,
    colour: Vec3,
    pub(super) nose: f32,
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
        Self {
            dirt,
            colour,
            nose: step(self.nose),
            tail: step(self.tail),
            sides: self.sides.map(step),
        }
    }

    /// `way` is -1 for the left side, and 1 for the right.
    pub(super) fn has_lost(&self, part: Option<Zone>, way: f32) -> bool {
        let damage = part.map_or(0.0, |zone| match zone {
            Zone::Nose => self.nose,
            Zone::Tail => self.tail,
            Zone::Side => self.sides[usize::from(way > 0.0)],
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

    /// How hard a point is pushed in from the side, and from the tail or, if negative, the nose.
    /// `size` is the body's.
    fn crush(&self, at: Vec3, size: Vec3) -> Vec2 {
        let Vec3 { x: across, z: along, .. } = at / size * 2.0;
        let side = smooth_step(0.6, 1.0, across.abs()) * smooth_step(0.9, 0.4, along.abs());
        vec2(
            self.sides[usize::from(across > 0.0)] * side,
            self.tail * smooth_step(0.6, 1.0, along) - self.nose * smooth_step(-0.5, -1.0, along),
        )
    }

    /// A right half, with the dents and the losses of that side.
    pub(super) fn damaged(&self, half: &[Facet], way: f32, size: [f32; 3]) -> Vec<Facet> {
        let (size, mut facets) = (Vec3::from(size), Vec::with_capacity(half.len()));
        let crush = |at: Vec3| self.crush(at.with_x(way * at.x), size);
        let dent = |Corner { position, normal }: Corner| {
            let (push, folds) =
                (crush(position), |salt| folds(position.with_x(way * position.x), salt));
            let (harm, depth) = (push.abs().max_element(), push * CRUSH * (0.7 + 0.5 * folds(0.0)));
            Corner {
                position: position - vec3(depth.x, harm * 0.035 * folds(9.0), depth.y) * size,
                normal: normal + vec3(folds(3.0), folds(5.0), folds(7.0)) * harm * 0.9,
            }
        };
        for facet in half.iter().filter(|facet| !self.has_lost(facet.lost, way)) {
            if facet.points().all(|at| crush(at) == Vec2::ZERO) {
                facets.push(facet.clone());
            } else if facet.coat != Coat::Shut {
                // Only a triangle stays flat.
                let fan = facet.corners[1..].windows(2).map(|it| [facet.corners[0], it[0], it[1]]);
                facets.extend(fan.map(|it| Facet { corners: it.map(dent).into(), ..*facet }));
            }
        }
        facets
    }

    /// Scuffs and dirties one corner of the bodywork.
    pub(super) fn stain(&self, vertex: &mut Vertex, coat: Coat, body: &Body) {
        let is_spared = matches!(coat, Coat::Headlamp | Coat::TailLamp | Coat::Lining | Coat::Seat);
        if is_spared || *self == Self::default() {
            return;
        }
        let at = vertex.position;
        let harm = self.crush(at, vec3(body.width, 1.0, body.length)).abs().max_element();
        let scuffed =
            vertex.colour.truncate().lerp(rgb(0x4a4c52), harm * (0.3 + 0.3 * folds(at, 11.0)));
        // It is thrown up from below, and the wake draws it on to the tail.
        let reach = body.height * (0.62 + 0.45 * smooth_step(0.1, 0.5, at.z / body.length));
        let thrown =
            0.14 + 1.15 * smooth_step(reach, body.clearance, at.y) + 0.16 * folds(at, 13.0);
        let share = if coat == Coat::Black { 0.25 * thrown } else { thrown };
        vertex.colour = self.soiled(scuffed, share).extend(1.0);
    }
}

/// From -1 to 1, and about a hand's breadth across.
fn folds(at: Vec3, salt: f32) -> f32 {
    rolling(at.xz() + vec2(salt, 1.7 * at.y), 0.3)
}
