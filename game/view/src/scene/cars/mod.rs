//! The cars' actors: one for each body and each wheel, and their lamps.

mod bodywork;
mod designs;
mod fittings;
mod imported;
mod livery;
mod looks;
mod wheel;
mod whole;

use chicane_engine::gfx::{
    Actor, Beam, Id, Light, Model, Particle, Role, Scene, ShadowBand, Sunlight, rgb, uvn,
};
use chicane_physics::{CarPose, CarSpec, Pose};
use chicane_race::{Car, Race};
use glam::{Affine3A, Vec3, vec3};
pub use livery::Livery;
use looks::Looks;
pub(super) use whole::{ghost_model, whole};

use super::baking::Baker;
use super::casters::Casters;
use super::daylight::Daylight;
use super::noise::{mix, smooth_step};
use super::shape::Shape;
use crate::camera::CameraPose;

/// How far each level of detail strays from the finest, in metres.
const ERRORS: [f32; 3] = [0.0, 0.06, 0.18];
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
    tail_lamps: Id<Actor>,
    beam: Id<Actor>,
    looks: Looks,
    /// That of the headlamps and of the tail lamps, from 0 to 1.
    brightness: [f32; 2],
    /// The share of the sun at each of its [`SIDES`].
    sunlit: [f32; 4],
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

fn livery_of(race: &Race, number: usize) -> Livery {
    let first_paint = race.cars().first().map_or([0; 3], |car| car.spec().body.paint.0);
    match race.cars().get(number).and_then(|car| car.entrant().character.as_deref()) {
        Some(character) => Livery::of_character(number, character, first_paint),
        None => Livery::new(number, first_paint),
    }
}

/// The main colour of a race's car.
pub fn paint_of(race: &Race, number: usize) -> Vec3 {
    livery_of(race, number).paint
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
            tail_lamps: scene.add(body, looks.tail_lamps.map(part).unwrap_or_default()),
            beam: scene.add(
                body,
                Actor::new(Role::Group, uvn(nose, nose + Vec3::new(0.0, -0.04, -1.0), Vec3::Y)),
            ),
            looks,
            brightness: [0.0; 2],
            sunlit: [1.0; 4],
        }
    }

    /// In the car's own space.
    pub(super) fn exhausts(&self) -> &[Vec3] {
        &self.looks.exhausts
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
        self.brightness = [darkness, (0.4 * darkness + braking * mix(0.5, 0.6, darkness)).min(1.0)];
        scene[self.tail_lamps].tint =
            rgb(0xa3161c).lerp(Vec3::new(1.6, 0.5, 0.4), (0.3 * darkness).max(braking));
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

#[cfg(test)]
mod tests {
    use chicane_data::json::Document;
    use chicane_data::{Files, Folder};
    use chicane_physics::Controls;
    use chicane_race::{Driver, Entrant, RaceSetup};

    use super::*;

    #[test]
    fn a_models_wheels_stand_on_the_road_spin_about_their_hubs_and_steer_in_front() {
        // Each wheel is a square plate, a unit high, and the car faces +X.
        let wheel = |(name, x, z): (&str, f32, f32)| {
            let [near, far] = [x - 0.5, x + 0.5];
            format!(
                "g {name}\nv {near} 0 {z}\nv {far} 0 {z}\nv {far} 1 {z}\nv {near} 1 {z}\nf -4 -3 -2 -1\n"
            )
        };
        let hubs = [
            ("tyre_fl", 2.0, -1.0),
            ("tyre_fr", 2.0, 1.0),
            ("tyre_rl", -2.0, -1.0),
            ("tyre_rr", -2.0, 1.0),
        ];
        let model = format!("v -3 1 0\nv 3 1 0\nv 0 2 0\nf 1 2 3\n{}", hubs.map(wheel).concat());
        let folder = Folder::in_memory(Files::from([("cart.obj".into(), model.as_bytes().into())]));
        let file = Document::parse("", br#"{ "format": 1, "name": "Cart", "model": "cart.obj" }"#);
        let cart = chicane_content::car_library::decode(&file.unwrap(), &folder).unwrap();
        let setup = RaceSetup::new(vec![Entrant::new("You", cart, Driver::Player)], 1);
        let mut race = Race::new(chicane_content::track_library::load(None).unwrap().into(), setup);
        let mut scene = Scene::default();
        let actors = CarActors::for_race(&race, None, &mut scene).remove(0);

        let mut run = |ticks: u32, controls: Controls| {
            (0..ticks).for_each(|_| race.step(&[controls]));
            actors.place(&mut scene, &race.cars()[0].pose_at(1.0));
            let to_car = scene[actors.body].transform.inverse();
            actors.wheels.iter().map(|&it| to_car * scene[it].transform).collect::<Vec<_>>()
        };
        let before = run(400, Controls::default());
        let after = run(60, Controls::new(1.0, 0.5, 0.0));
        for (number, (before, after)) in before.iter().zip(after).enumerate() {
            let hub = Vec3::new([-0.65, 0.65][number % 2], 0.325, [-1.3, 1.3][number / 2]);
            assert!(hub.abs_diff_eq(before.translation.into(), 0.02), "{before}");
            assert!(hub.abs_diff_eq(after.translation.into(), 0.08), "{after}");
            assert!(
                (after.y_axis.y - before.y_axis.y).abs() > 0.05,
                "wheel {number} has not rolled"
            );
            assert_eq!(after.x_axis.z > 0.2, number < 2, "wheel {number}: {after}");
        }
    }
}
