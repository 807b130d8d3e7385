//! What cars leave behind: skid marks, smoke, dust, spray and sparks.

use chicane_engine::gfx::{
    BakedLight, Decals, Material, Particle, Scene, Transparency, Vertex, rgb,
};
use chicane_physics::{Contact, Obstacle, TICK};
use chicane_race::{Car, Event, Race, surface_of};
use chicane_tracks::Surface;
use glam::{Vec3, Vec4};

use super::Quality;
use super::baking::Baker;
use super::daylight::Daylight;
use super::noise::{mix, smooth_step};
use super::palette::Palette;

const MARKS: usize = 6144;
/// The shortest piece of a skid mark, and a gap that breaks one, in metres.
const MARK_LENGTH: f32 = 0.7;
const MARK_BREAK: f32 = 4.0;

/// A particle over its life.
#[derive(Clone, Copy)]
struct ParticleStyle {
    look: Particle,
    velocity: Vec3,
    light: BakedLight,
    /// In seconds.
    age: f32,
    life: f32,
    /// Its radius at the end, in metres.
    final_radius: f32,
    /// It has faded away at this many radii from the camera.
    shyness: f32,
    /// Upwards, in m/s².
    lift: f32,
    /// The share of its speed that it loses in a second.
    drag: f32,
}

pub(super) struct Effects {
    pub(super) has_sparks: bool,
    puffs: Vec<ParticleStyle>,
    most_puffs: usize,
    /// For each wheel of each car, the two corners at which its mark ends.
    mark_ends: Vec<[Option<[Vertex; 2]>; 4]>,
    /// Each car's place and velocity.
    motions: Vec<[Vec3; 2]>,
    random: fastrand::Rng,
}

impl Effects {
    pub(super) fn new(race: &Race, scene: &mut Scene, quality: Quality) -> Self {
        let marks =
            Material { transparency: Transparency::Blended, layer: 2, ..Material::default() };
        scene.decals.push(Decals::new(scene.registry.add("skid marks", marks), MARKS));
        Self {
            has_sparks: true,
            puffs: Vec::with_capacity(quality.puffs()),
            most_puffs: quality.puffs(),
            mark_ends: vec![[None; 4]; race.cars().len()],
            motions: vec![[Vec3::ZERO; 2]; race.cars().len()],
            random: fastrand::Rng::with_seed(1),
        }
    }

    pub(super) fn clear(&mut self, scene: &mut Scene) {
        self.puffs.clear();
        self.mark_ends.fill([None; 4]);
        scene.decals.iter_mut().for_each(Decals::clear);
    }

    pub(super) fn tick(&mut self, race: &Race, baker: &Baker, scene: &mut Scene) {
        self.puffs.retain_mut(|puff| {
            puff.velocity += (Vec3::Y * puff.lift - puff.velocity * puff.drag) * TICK;
            puff.look.position += puff.velocity * TICK;
            puff.age += TICK;
            puff.age < puff.life
        });
        for (number, car) in race.cars().iter().enumerate() {
            self.motions[number] = [car.state().pose.body.position, car.state().velocity];
            for (wheel, state) in car.state().wheels.iter().enumerate() {
                let end = self.mark_ends[number][wheel].take();
                if let Some(contact) = &state.contact {
                    self.mark_ends[number][wheel] =
                        mark(end, race, car, wheel, contact, baker, &mut scene.decals[0]);
                    self.emit_from_wheel(race, car, wheel, contact, baker);
                }
            }
        }
        for event in race.events() {
            if let Event::Impact(impact) = event
                && impact.obstacle != Obstacle::Prop
                && self.has_sparks
            {
                let velocity = race.cars()[impact.car].state().velocity;
                self.strike_sparks(impact.point, velocity, impact.severity);
            }
        }
    }

    /// The velocity of a camera here, taken to be that of the car which it is close enough to follow.
    pub(super) fn travel(&self, eye: Vec3) -> Vec3 {
        let away = |[place, _]: &[Vec3; 2]| place.distance(eye);
        let nearest = self.motions.iter().min_by(|a, b| away(a).total_cmp(&away(b)));
        nearest.map_or(Vec3::ZERO, |motion| motion[1] * smooth_step(16.0, 11.0, away(motion)))
    }

    fn scatter(&mut self) -> Vec3 {
        Vec3::new(self.random.f32(), self.random.f32(), self.random.f32()) * 2.0 - 1.0
    }

    /// Whether something that happens so many times a second does in this tick. As the air fills,
    /// less happens, so that no car goes without.
    fn happens(&mut self, rate: f32) -> bool {
        let room = 1.0 - self.puffs.len() as f32 / self.most_puffs as f32;
        self.random.f32() < rate * TICK * (2.0 * room).min(1.0)
    }

    fn emit_from_wheel(
        &mut self,
        race: &Race,
        car: &Car,
        wheel: usize,
        contact: &Contact,
        baker: &Baker,
    ) {
        let (track, state, surface) = (race.track(), car.state(), surface_of(&contact.ground));
        let (slide, pace) = (state.wheels[wheel].slide, smooth_step(4.0, 32.0, state.speed.abs()));
        let (ground, is_rear) =
            (Palette::of(track.theme_spec()).surface(surface), f32::from(wheel >= 2));
        let is_sealed = matches!(surface, Surface::Tarmac | Surface::Kerb);
        let is_dry = || race.wetness() <= 0.5 || baker.cover(state.pose.body.position) > 0.9;
        let is_smoke = is_sealed && is_dry();
        let (rate, colour, opacity, life, final_radius) = match surface {
            _ if is_sealed && !is_smoke => (11.0 * pace * is_rear, rgb(0xdde6f0), 0.48, 1.15, 1.45),
            _ if is_sealed => (34.0 * smooth_step(0.45, 1.0, slide), rgb(0xf0f0f2), 0.42, 1.1, 1.3),
            Surface::Grass => (
                14.0 * pace * is_rear + 10.0 * slide,
                ground.lerp(rgb(0xc9b98a), 0.6),
                0.3,
                0.6,
                0.9,
            ),
            _ => {
                // Rain lays the dust, and snow soon settles.
                let hang = if surface == Surface::Snow { 0.6 } else { 1.0 - 0.7 * race.wetness() };
                let colour = ground.lerp(Vec3::ONE, 0.4 * hang);
                (11.0 * pace * is_rear + 6.0 * slide, colour, 0.62, 2.6 * hang, 3.0 * hang.sqrt())
            }
        };
        if self.happens(rate) {
            // Those that are thrown highest catch the most light, which gives a plume its form.
            let height = self.random.f32();
            let colour = colour * mix(0.86, 1.06, height);
            let puff = ParticleStyle {
                look: Particle {
                    opacity,
                    // It is drawn out along the car's path, so that a row of them joins up.
                    stretch: state.velocity * 0.03,
                    ..Particle::at(contact.point + contact.normal * 0.2, 0.3, colour)
                },
                velocity: state.velocity * 0.6
                    + self.scatter() * 1.3
                    + contact.normal * mix(0.6, 3.0, height),
                light: baker.light(contact.point, Vec3::Y),
                age: 0.0,
                life: life * mix(0.7, 1.2, self.random.f32()),
                final_radius,
                // Dust and spray are always in the air, so they must thin out sooner than smoke.
                shyness: mix(2.5, if is_smoke { 4.5 } else { 9.0 }, self.random.f32()),
                lift: 0.7,
                drag: 2.2,
            };
            self.puffs.push(puff);
            if !is_sealed && self.happens(0.9 / TICK) {
                let look = Particle {
                    hardness: 0.8,
                    ..Particle::at(puff.look.position, 0.02, ground * 0.68)
                };
                let velocity = state.velocity * 0.6 + self.scatter() * 2.0 + contact.normal * 3.5;
                self.puffs.push(ParticleStyle {
                    look,
                    velocity,
                    life: 0.6,
                    final_radius: 0.02,
                    shyness: 100.0,
                    lift: -9.8,
                    drag: 0.4,
                    ..puff
                });
            }
        }
    }

    fn strike_sparks(&mut self, point: Vec3, velocity: Vec3, severity: f32) {
        let scrape = 70.0 * smooth_step(4.0, 25.0, velocity.length());
        for _ in 0..(1.0 + 3.0 * severity).min(14.0) as usize {
            if self.happens(scrape + 100.0 * severity) {
                let look = Particle {
                    glowing: true,
                    hardness: 0.5,
                    ..Particle::at(point, 0.028, rgb(0xffb347) * 1.6)
                };
                let velocity = velocity * 0.7 + self.scatter() * 4.0 + Vec3::Y * 2.5;
                let life = mix(0.2, 0.55, self.random.f32());
                let light = BakedLight::default();
                self.puffs.push(ParticleStyle {
                    look,
                    velocity,
                    light,
                    age: 0.0,
                    life,
                    final_radius: 0.015,
                    shyness: 3.0,
                    lift: -9.8,
                    drag: 1.2,
                });
            }
        }
    }

    /// Adds the particles as they were `alpha` of the way through the last tick.
    pub(super) fn show(&self, scene: &mut Scene, daylight: &Daylight, alpha: f32, eye: Vec3) {
        scene.particles.extend(self.puffs.iter().map(|puff| {
            let (look, spent) = (puff.look, puff.age / puff.life);
            let position = look.position + puff.velocity * (alpha - 1.0) * TICK;
            let radius = mix(look.radius, puff.final_radius, spent.sqrt());
            // Smoke round the camera would hide the road, and cost a screenful of work.
            let radii_away = position.distance_squared(eye).sqrt() / radius;
            let clear_of_lens = smooth_step(puff.shyness, 1.7 * puff.shyness, radii_away);
            let look = Particle {
                position,
                radius,
                opacity: look.opacity * (1.0 - spent) * clear_of_lens,
                ..look
            };
            match look.glowing {
                true => Particle { stretch: puff.velocity * 0.012, ..look },
                false => {
                    Particle { colour: look.colour * daylight.on_particles(puff.light), ..look }
                }
            }
        }));
    }
}

/// Carries a wheel's mark on from `end`, and returns where it now ends.
fn mark(
    end: Option<[Vertex; 2]>,
    race: &Race,
    car: &Car,
    wheel: usize,
    contact: &Contact,
    baker: &Baker,
    decals: &mut Decals,
) -> Option<[Vertex; 2]> {
    let (slide, surface) = (car.state().wheels[wheel].slide, surface_of(&contact.ground));
    let colour: Vec4 = match surface {
        Surface::Tarmac | Surface::Kerb => {
            rgb(0x17181c).extend(0.6 * smooth_step(0.25, 0.9, slide) * (1.0 - 0.6 * race.wetness()))
        }
        Surface::Snow => rgb(0x8fa3c7).extend(0.5 * smooth_step(0.15, 0.7, slide)),
        Surface::Grass => rgb(0x55522a).extend(0.25 + 0.35 * slide),
        Surface::Gravel | Surface::Dirt => {
            rgb(0x6b4a2c).extend(0.45 * smooth_step(0.15, 0.7, slide))
        }
    };
    let travelled = end.map(|[left, right]| contact.point - left.position.midpoint(right.position));
    match travelled.map(Vec3::length) {
        None if colour.w < 0.02 => return None,
        Some(..MARK_LENGTH) => return end,
        Some(MARK_BREAK..) => return None,
        _ => {}
    }
    let heading = travelled.unwrap_or(car.state().velocity);
    let across =
        heading.cross(contact.normal).normalize_or_zero() * car.spec().wheel(wheel).width * 0.7;
    let light = baker.light(contact.point, contact.normal);
    let colour = if end.is_some() { colour } else { colour.with_w(0.0) };
    let corner = |offset: Vec3| Vertex {
        normal: contact.normal,
        colour,
        light,
        ..Vertex::at(contact.point + contact.normal * 0.012 + offset)
    };
    let [left, right] = [corner(-across), corner(across)];
    if let Some([old_left, old_right]) = end {
        // Blended edges are not smoothed, so a mark fades from its middle to its sides.
        let ridge = |a: Vertex, b: Vertex| {
            let clear = |it: Vertex| Vertex { colour: it.colour.with_w(0.0), ..it };
            let colour = a.colour.with_w((1.4 * a.colour.w).min(1.0));
            [clear(a), Vertex { position: a.position.midpoint(b.position), colour, ..a }, clear(b)]
        };
        let ([a, b, c], [d, e, f]) = (ridge(old_left, old_right), ridge(left, right));
        decals.add([a, b, e, d]);
        decals.add([b, c, f, e]);
    }
    (end.is_none() || colour.w >= 0.02).then_some([left, right])
}
