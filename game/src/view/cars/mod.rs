//! The cars' actors: one for each body and each wheel, and their lamps.

mod bodywork;
mod designs;
mod fittings;
mod livery;
mod wheel;
mod whole;

use chicane_engine::gfx::{
    Actor, Beam, Id, Light, Model, Particle, Role, Scene, ShadowBand, rgb, uvn,
};
use chicane_physics::{CarPose, Pose};
use chicane_race::{Car, Race};
use glam::{Affine3A, Vec3};

use super::baking::Baker;
use super::casters::Casters;
use super::daylight::Daylight;
use super::noise::{mix, smooth_step};
use super::shape::Shape;
use crate::camera::CameraPose;
use bodywork::Bodywork;
use livery::Livery;
pub(super) use whole::{phantom, whole};

/// How far each level of detail strays from the finest, in metres.
const ERRORS: [f32; 3] = [0.0, 0.06, 0.18];
const HEADLAMP: Vec3 = Vec3::new(7.0, 6.6, 5.6);
const BEAM: Beam = Beam::Spot { range: 62.0, inner: 0.12, outer: 0.5 };
/// How quickly a car brightens and darkens as it passes through shadows, in 1/s.
const SHADE_RATE: f32 = 30.0;
/// Faster than this, in rad/s, spokes would strobe.
const BLURS_AT: f32 = 30.0;

pub(super) struct CarActors {
    /// Holds the others, and the light that they stand in.
    group: Id<Actor>,
    body: Id<Actor>,
    wheels: [Id<Actor>; 4],
    tail_lamps: Id<Actor>,
    beam: Id<Actor>,
    /// The body, and the same seen through.
    models: [Id<Model>; 2],
    /// The front wheel and the rear, each sharp and then blurred.
    axles: [[Id<Model>; 2]; 2],
    /// The middle of the right headlamp and of the right tail lamp.
    lamps: [Vec3; 2],
    /// How bright those are, from 0 to 1.
    brightness: [f32; 2],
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
    Livery::new(number, race.cars().first().map_or([0; 3], |car| car.spec().body.paint.0))
}

/// The main colour of a race's car.
pub(crate) fn paint_of(race: &Race, number: usize) -> Vec3 {
    livery_of(race, number).paint
}

impl CarActors {
    pub(super) fn for_race(race: &Race, scene: &mut Scene) -> Vec<Self> {
        let build = |(number, car)| Self::new(scene, car, livery_of(race, number));
        race.cars().iter().enumerate().map(build).collect()
    }

    fn new(scene: &mut Scene, car: &Car, livery: Livery) -> Self {
        let bodywork = Bodywork::new(car.spec(), livery);
        let mut register =
            |part: &str, model| scene.registry.add(&format!("car {} {part}", livery.number), model);
        let solid = detailed(|shape| {
            bodywork.build(shape);
            fittings::add(&bodywork, shape);
        });
        let models = [register("ghost", bodywork::see_through(&solid)), register("body", solid)];
        let tail_lamps =
            register("tail lamps", detailed(|shape| fittings::tail_lamps(&bodywork, shape)));
        let axles = [("front wheel", 0), ("rear wheel", 2)].map(|(part, wheel)| {
            [false, true].map(|is_blurred| {
                let model = detailed(|shape| {
                    wheel::build(shape, car.spec().wheel(wheel), &bodywork, is_blurred)
                });
                register(&format!("{part} {is_blurred}"), model)
            })
        });

        let part = |model| Actor { role: Role::Model(model), ..Actor::default() };
        let group = scene.add(scene.root(), Actor::default());
        let shadow_band = ShadowBand { above: 0.5, below: 1.6 };
        let body = scene.add(group, Actor { shadow_band, ..part(models[1]) });
        let nose = Vec3::new(0.0, 1.1, -0.3 * car.spec().body.length);
        Self {
            group,
            body,
            wheels: [0, 0, 1, 1].map(|axle| scene.add(group, part(axles[axle][0]))),
            tail_lamps: scene.add(body, part(tail_lamps)),
            beam: scene.add(
                body,
                Actor::new(Role::Group, uvn(nose, nose + Vec3::new(0.0, -0.04, -1.0), Vec3::Y)),
            ),
            models: [models[1], models[0]],
            axles,
            lamps: fittings::lamps(&bodywork),
            brightness: [0.0; 2],
        }
    }

    pub(super) fn place(&self, scene: &mut Scene, pose: &CarPose) {
        scene[self.body].transform = transform_of(&pose.body);
        for (number, (&wheel, pose)) in self.wheels.iter().zip(&pose.wheels).enumerate() {
            // The model is a right wheel.
            let side = Vec3::new(if number % 2 == 0 { -1.0 } else { 1.0 }, 1.0, 1.0);
            scene[wheel].transform = transform_of(pose) * Affine3A::from_scale(side);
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
        let middle = scene[self.body].transform.transform_point3(Vec3::Y * 0.7);
        let mut light = baker.light(middle, Vec3::ZERO);
        let darkness = daylight.environment.outdoor_lamps.max(smooth_step(0.45, 0.15, light.sky));
        // A little spill from all the lamps about keeps a car's colours readable at night.
        light.lamp = light.lamp.max(0.1 * darkness);
        let sunlight = if daylight.casts_shadows() {
            casters.sunlight(middle, 1.2, daylight.towards_light, None)
        } else {
            1.0
        };
        let group = &mut scene[self.group];
        group.light = light;
        group.sunlight = mix(group.sunlight, sunlight, (SHADE_RATE * elapsed).min(1.0));

        for (number, (&wheel, state)) in self.wheels.iter().zip(&car.state().wheels).enumerate() {
            scene[wheel].role =
                Role::Model(self.axles[number / 2][usize::from(state.spin.abs() > BLURS_AT)]);
        }
        let braking = smooth_step(0.02, 0.2, car.state().brake);
        self.brightness = [darkness, (0.4 * darkness + braking * mix(0.5, 0.6, darkness)).min(1.0)];
        scene[self.tail_lamps].tint =
            rgb(0xa3161c).lerp(Vec3::new(1.6, 0.5, 0.4), (0.3 * darkness).max(braking));
        scene[self.body].role =
            Role::Model(self.models[usize::from(car.is_ghost() && !car.has_finished())]);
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
        for ((colour, radius, facing), (lamp, brightness)) in
            looks.into_iter().zip(car.lamps.into_iter().zip(car.brightness))
        {
            let opacity =
                0.75 * brightness * smooth_step(0.0, 0.6, facing) * smooth_step(2.0, 3.5, own);
            for side in [-1.0, 1.0] {
                let position = body.transform_point3(lamp * Vec3::new(side, 1.0, 1.06));
                scene.particles.push(Particle {
                    opacity,
                    glowing: true,
                    ..Particle::at(position, radius + 0.004 * own, colour)
                });
            }
        }
    }
}
