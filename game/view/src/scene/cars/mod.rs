//! The cars' actors: one for each body and each wheel, and their lamps.

mod bodywork;
mod coats;
mod cockpit;
mod cutting;
mod design;
mod dials;
mod digits;
mod driver;
mod facet;
mod imported;
mod looks;
mod markings;
mod paintwork;
mod solids;
#[cfg(test)]
mod tests;
mod wear;
mod wheel;
mod whole;

use chicane_engine::gfx::{
    Actor, Beam, Id, Light, Model, Particle, Role, Scene, ShadowBand, Sunlight, rgb, uvn,
};
use chicane_physics::{CarPose, CarSpec, Pose};
use chicane_race::{Car, Race};
use cockpit::Cockpit;
pub(crate) use cockpit::eyes;
use glam::{Affine3A, Vec3, vec3};
use looks::Looks;
pub use paintwork::Paintwork;
use wear::Wear;
pub(super) use whole::{ghost_model, whole};

use super::baking::Baker;
use super::casters::Casters;
use super::daylight::Daylight;
use super::noise::{mix, smooth_step};
use super::shape::Shape;
use crate::camera::CameraPose;
use crate::hud::Units;

/// How far each level of detail strays from the finest, in metres.
const ERRORS: [f32; 4] = [0.0, 0.025, 0.08, 0.25];
const HEADLAMP: Vec3 = Vec3::new(7.0, 6.6, 5.6);
const BEAM: Beam = Beam::Spot { range: 62.0, inner: 0.12, outer: 0.5 };
/// How quickly a car brightens and darkens as it passes through shadows, in 1/s.
const SHADE_RATE: f32 = 45.0;
/// Where a car asks whether it is in shadow, in metres from its middle: left, right, front and back.
const SIDES: [Vec3; 4] =
    [vec3(-0.7, 0.0, 0.0), vec3(0.7, 0.0, 0.0), vec3(0.0, 0.0, -1.3), vec3(0.0, 0.0, 1.3)];
/// Faster than this, in rad/s, spokes would strobe.
const BLURS_AT: f32 = 30.0;

pub(super) struct CarActors {
    /// Holds the others, and the light that they stand in.
    pub(super) group: Id<Actor>,
    body: Id<Actor>,
    /// One for each of those of its looks.
    wheels: Vec<Id<Actor>>,
    cockpit: Option<Cockpit>,
    beam: Id<Actor>,
    looks: Looks,
    /// That of the headlamps and of the tail lamps, from 0 to 1.
    brightness: [f32; 2],
    /// The share of the sun at each of its [`SIDES`].
    sunlit: [f32; 4],
    /// As it is, and as the models have it.
    wear: Wear,
    shown_wear: Wear,
}

pub(super) fn transform_of(pose: &Pose) -> Affine3A {
    Affine3A::from_rotation_translation(pose.rotation, pose.position)
}

fn detailed(build: impl Fn(&mut Shape)) -> Model {
    let level = |(level, error)| {
        let mut shape = Shape::new(level);
        build(&mut shape);
        (error, shape)
    };
    Shape::into_model(ERRORS.into_iter().enumerate().map(level).collect())
}

impl CarActors {
    /// `saved` is one of the race's cars, with newer files.
    pub(super) fn for_race(race: &Race, saved: Option<&CarSpec>, scene: &mut Scene) -> Vec<Self> {
        let looks = Looks::for_race(race, saved, &mut scene.registry);
        race.cars().iter().zip(looks).map(|(car, looks)| Self::new(scene, car, looks)).collect()
    }

    fn new(scene: &mut Scene, car: &Car, looks: Looks) -> Self {
        let part = |model| Actor { role: Role::Model(model), ..Actor::default() };
        let group = Actor { material: looks.paint, supersampled: true, ..Actor::default() };
        let group = scene.add(scene.root(), group);
        let shadow_band = ShadowBand { above: 1.1, below: 1.6 };
        let body = scene.add(group, Actor { shadow_band, ..part(looks.bodies[0]) });
        let nose = Vec3::new(0.0, 1.1, -0.3 * car.spec().body.length);
        Self {
            group,
            body,
            wheels: looks
                .wheels
                .iter()
                .map(|wheel| scene.add(group, part(wheel.models[0])))
                .collect(),
            cockpit: looks.stock.as_ref().map(|stock| Cockpit::new(scene, body, stock)),
            beam: scene.add(
                body,
                Actor::new(Role::Group, uvn(nose, nose + Vec3::new(0.0, -0.04, -1.0), Vec3::Y)),
            ),
            looks,
            brightness: [0.0; 2],
            sunlit: [1.0; 4],
            wear: Wear::default(),
            shown_wear: Wear::default(),
        }
    }

    /// In the car's own space.
    pub(super) fn exhausts(&self) -> &[Vec3] {
        &self.looks.exhausts
    }

    /// Call this after every tick. A car that `is_fresh` is back at its start.
    pub(super) fn gather_wear(&mut self, race: &Race, car: &Car, is_fresh: bool) {
        if is_fresh {
            self.wear = Wear::default();
        }
        self.wear.gather(car, race.wetness());
    }

    /// Builds its models again if they no longer show its wear, and returns whether it did.
    pub(super) fn show_wear(&mut self, scene: &mut Scene) -> bool {
        let wear = self.wear.stepped(&self.shown_wear);
        let is_new = std::mem::replace(&mut self.shown_wear, wear) != wear;
        if is_new {
            self.looks.show_wear(&wear, &mut scene.registry);
        }
        is_new
    }

    /// With `units`, the camera is in its cockpit, whose dials read in those.
    pub(super) fn show_cockpit(&mut self, scene: &mut Scene, car: &Car, units: Option<Units>) {
        // From inside, the car fills too much of the picture for that to be worth its cost.
        scene[self.group].supersampled = units.is_none();
        if let Some((cockpit, stock)) = self.cockpit.as_mut().zip(self.looks.stock.as_ref()) {
            cockpit.show(scene, stock, car.state(), units);
        }
    }

    /// The headlamps and then the tail lamps: their places in the car's space, and their brightness.
    pub(super) fn lamps(&self) -> impl Iterator<Item = (&Vec<Vec3>, f32)> {
        self.looks.lamps.iter().zip(self.brightness)
    }

    pub(super) fn place(&self, scene: &mut Scene, pose: &CarPose) {
        scene[self.body].transform = transform_of(&pose.body);
        for (&wheel, look) in self.wheels.iter().zip(&self.looks.wheels) {
            let hub = pose.wheels[look.follows].position + pose.body.rotation * look.offset;
            let rotation = pose.wheels[look.turns_with].rotation;
            scene[wheel].transform =
                Affine3A::from_scale_rotation_translation(look.scale, rotation, hub);
        }
    }

    /// Lights the car by where it stands, and works its lamps and wheels. `elapsed` is in seconds.
    pub(super) fn light(
        &mut self,
        scene: &mut Scene,
        car: &Car,
        (baker, casters): (&Baker, &Casters),
        daylight: &Daylight,
        elapsed: f32,
    ) {
        let body = scene[self.body].transform;
        let middle = body.transform_point3(Vec3::Y * 0.7);
        let mut light = baker.light(middle, Vec3::ZERO);
        let darkness = daylight.environment.outdoor_lamps.max(smooth_step(0.45, 0.15, light.sky));
        // A little spill from all the lamps about keeps a car's colours readable at night.
        light.lamp = light.lamp.max(0.15 * darkness);
        let sides = SIDES.map(|side| body.transform_vector3(side));
        for (sunlit, side) in self.sunlit.iter_mut().zip(sides) {
            let now = match daylight.casts_shadows() {
                true => casters.sunlight(middle + side, 0.9, daylight.towards_light, None),
                false => 1.0,
            };
            *sunlit = mix(*sunlit, now, (SHADE_RATE * elapsed).min(1.0));
        }
        // The plane that fits the four best.
        let pull = |(side, sunlit): (&Vec3, f32)| *side * sunlit / (2.0 * side.length_squared());
        let slope = sides.iter().zip(self.sunlit).map(pull).sum();
        let share = self.sunlit.iter().sum::<f32>() / 4.0;
        let group = &mut scene[self.group];
        (group.light, group.sunlight) = (light, Some(Sunlight { share, at: middle, slope }));

        for (&wheel, look) in self.wheels.iter().zip(&self.looks.wheels) {
            let is_blurred = car.state().wheels[look.follows].spin.abs() > BLURS_AT;
            scene[wheel].role = Role::Model(look.models[usize::from(is_blurred)]);
        }
        let braking = smooth_step(0.02, 0.2, car.state().brake);
        let head = if self.shown_wear.has_headlamps() { darkness } else { 0.35 * darkness };
        self.brightness = [head, (0.4 * darkness + braking * mix(0.5, 0.6, darkness)).min(1.0)];
        let colours = coats::lamp_colours([darkness, (0.3 * darkness).max(braking)]);
        for (lens, colour) in self.looks.stock.iter().flat_map(|it| it.lenses).zip(colours) {
            scene.registry.material_mut(lens).into_iter().for_each(|it| it.colour = colour);
        }
    }

    /// A ghost is see-through. One that stays a ghost for long, in qualifying, in a pit lane or before
    /// its start, is only so while it is inside another car.
    pub(super) fn show_ghost(&self, scene: &mut Scene, race: &Race, car: &Car) {
        let is_lasting = race.rules().qualifying
            || race.is_in_pit_lane(car)
            || race.clock() < race.start_of(car);
        let place = |car: &Car| car.state().pose.body.position;
        let is_inside = |other: &Car| {
            !std::ptr::eq(other, car) && place(other).distance(place(car)) < car.spec().body.length
        };
        let is_faint = car.is_ghost()
            && !car.has_finished()
            && (!is_lasting || race.cars().iter().any(is_inside));
        scene[self.body].role = Role::Model(self.looks.bodies[usize::from(is_faint)]);
    }
}

/// Adds the glare of each lamp that faces the camera, and lets the nearest cars light the road.
pub(super) fn shine(cars: &[CarActors], scene: &mut Scene, camera: &CameraPose, beams: usize) {
    let distance = |scene: &Scene, car: &CarActors| {
        Vec3::from(scene[car.body].transform.translation).distance(camera.eye)
    };
    for car in cars {
        let (body, own) = (scene[car.body].transform, distance(scene, car));
        // Each beam fades as the first car to go without comes as near, so that none switches on.
        let nearer = cars
            .iter()
            .map(|other| smooth_step(-3.0, 3.0, own - distance(scene, other)))
            .sum::<f32>()
            - 0.5;
        let strength = car.brightness[0]
            * (beams as f32 - nearer).clamp(0.0, 1.0)
            * smooth_step(160.0, 100.0, own);
        scene[car.beam].role = Role::Light(Light { colour: HEADLAMP * strength, beam: BEAM });

        let behind = body
            .transform_vector3(Vec3::Z)
            .dot((camera.eye - Vec3::from(body.translation)) / own.max(0.1));
        let looks = [(rgb(0xfff2d0), 0.55, -behind), (rgb(0xff2a1a), 0.36, behind)];
        for ((colour, radius, facing), (lamps, brightness)) in
            looks.into_iter().zip(car.looks.lamps.iter().zip(car.brightness))
        {
            let opacity =
                0.75 * brightness * smooth_step(0.0, 0.6, facing) * smooth_step(2.0, 3.5, own);
            for &lamp in lamps {
                let position = body.transform_point3(lamp);
                scene.particles.push(Particle {
                    opacity,
                    glowing: true,
                    ..Particle::at(position, radius + 0.004 * own, colour)
                });
            }
        }
    }
}
