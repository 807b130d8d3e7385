//! One car on a turntable.

use chicane_engine::Frame;
use chicane_engine::gfx::{
    Actor, Beam, Bounds, Camera, Environment, Id, Light, Material, Mesh, Projection, Renderer,
    Role, Scene, Settings, Shading, Sky, Stats, Vertex, Viewport, rgb, uvn,
};
use chicane_physics::CarSpec;
use glam::{Affine3A, Vec2, Vec3, vec3};

use super::shape::Shape;
use super::{Paintwork, Quality, cars, finishes};
use crate::Orbit;

const WALL: u32 = 0x1a2238;
/// Rings of the floor from the middle outwards: each radius in metres, and the colour there.
const FLOOR: [(f32, u32); 7] = [
    (0.0, 0x6a7590),
    (3.3, 0x56607a),
    (3.35, 0xffc21a),
    (3.42, 0xffc21a),
    (3.47, 0x333d58),
    (9.0, 0x1d2640),
    (40.0, 0x171e32),
];
const SIDES: u32 = 96;
/// Of a car, in metres.
const USUAL_LENGTH: f32 = 4.3;
/// In rad/s.
const TURN: f32 = 0.55;

/// A car on a turntable.
pub struct Showroom {
    scene: Scene,
    renderer: Renderer,
    actor: Id<Actor>,
    shown: Option<(CarSpec, Paintwork)>,
    angle: f32,
}

impl Showroom {
    /// With no car yet.
    pub fn new(quality: Quality) -> Self {
        let mut scene = Scene::default();
        finishes::register(&mut scene.registry, &Default::default());
        let sky = Sky { zenith: rgb(0xb4c6e6), ..Sky::plain(rgb(WALL)) };
        scene.environment = Environment {
            sky,
            sky_light: Vec3::splat(0.55),
            ground_light: Vec3::splat(0.42),
            ..Environment::default()
        };
        let lamp = Role::Light(Light { colour: vec3(0.72, 0.68, 0.6), beam: Beam::Directional });
        scene.add(scene.root(), Actor::new(lamp, uvn(vec3(-2.0, 9.0, 3.5), Vec3::ZERO, Vec3::Y)));
        scene.registry.add("floor", Material { shading: Shading::Ground, ..Material::default() });
        let floor = Role::Model(scene.registry.add("floor", floor().into()));
        scene.add(scene.root(), Actor::new(floor, Affine3A::IDENTITY));
        let actor = scene.add(scene.root(), Actor::default());
        // A car is looked at more closely here than in a race.
        let renderer = Renderer::new(Settings { detail_error: 0.25, ..quality.settings() });
        Self { scene, renderer, actor, shown: None, angle: 2.4 }
    }

    /// Puts a car on the turntable, or none.
    pub fn show(&mut self, car: Option<(&CarSpec, Paintwork)>) {
        if self.shown.as_ref().map(|(car, paintwork)| (car, *paintwork)) != car {
            let registry = &mut self.scene.registry;
            let actor = car.map(|(car, paintwork)| cars::whole(car, &paintwork, registry, "car"));
            self.scene[self.actor] = actor.unwrap_or_default();
            self.shown = car.map(|(car, paintwork)| (car.clone(), paintwork));
        }
    }

    /// The orbit that shows the whole car. `angles` are degrees round from its front and up from
    /// level, and `aspect` is a picture's width over its height.
    pub fn orbit(&self, angles: Vec2, aspect: f32) -> Orbit {
        let half = self.size() / 2.0;
        let bounds = Bounds::around([(-half).with_y(0.0), half.with_y(2.0 * half.y)]);
        let mut orbit = Orbit::around(bounds, angles, aspect);
        // No car reaches the corners of its box.
        orbit.zoom(0.3);
        orbit
    }

    fn size(&self) -> Vec3 {
        let body = self.shown.as_ref().map(|(car, _)| &car.body);
        body.map_or(Vec3::splat(USUAL_LENGTH), |body| vec3(body.width, body.height, body.length))
    }

    /// The car stands still, and faces +Z as a model does.
    pub fn draw_from(&mut self, orbit: &Orbit, frame: &mut Frame) -> Stats {
        self.scene[self.actor].transform = Affine3A::from_rotation_y(std::f32::consts::PI);
        self.renderer.draw(&mut self.scene, &orbit.viewport(frame), frame)
    }

    /// The first three cars of a race on their steps, under confetti. The winner is in the middle,
    /// and the second on its left.
    pub fn draw_podium(quality: Quality, first: &[(&CarSpec, Paintwork)], frame: &mut Frame) {
        let Self { mut scene, mut renderer, .. } = Self::new(quality);
        let longest = first.iter().map(|(car, _)| car.body.length).fold(2.0, f32::max);
        let (root, mut steps) = (scene.root(), Shape::new(0));
        let places = [(0.0, 0.3, 0xffcf3f), (-1.0, 0.18, 0xdfe5ee), (1.0, 0.08, 0xd98a4a)];
        for (place, ((across, height, colour), (car, paintwork))) in
            places.into_iter().zip(first).enumerate()
        {
            let (foot, size) =
                (vec3(0.72 * across, 0.0, 0.0) * longest, vec3(0.7, height, 1.1) * longest);
            steps.paint(0x39445f).block(foot.into(), size.into());
            steps.paint(colour).block(
                (foot + Vec3::Y * (size.y - 0.12)).into(),
                (size.with_y(0.13) + vec3(0.04, 0.0, 0.04)).into(),
            );
            let facing = Affine3A::from_rotation_y(std::f32::consts::PI - 0.14 * across + 0.1);
            let actor = cars::whole(car, paintwork, &mut scene.registry, &format!("car {place}"));
            let transform = Affine3A::from_translation(foot + Vec3::Y * (size.y + 0.01)) * facing;
            scene.add(root, Actor { transform, ..actor });
        }
        let mut rng = fastrand::Rng::with_seed(1);
        for piece in 0..170 {
            let mut spread = || vec3(rng.f32() - 0.5, rng.f32() - 0.5, rng.f32() - 0.5);
            let (at, sides) = (
                spread() * vec3(2.7, 0.9, 0.9) + Vec3::Y * 0.62,
                [(); 2].map(|()| spread() * 0.05),
            );
            let corners = [at, at + sides[0], at + sides[0] + sides[1], at + sides[1]];
            let colour = finishes::SHIRTS[piece % finishes::SHIRTS.len()];
            steps
                .finish(finishes::Finish::Cloth)
                .paint(colour)
                .face(&corners.map(|it| it * longest));
        }
        let steps = scene.registry.add("steps", Shape::into_model(vec![(0.0, steps)]));
        scene.add(root, Actor::new(Role::Model(steps), Affine3A::IDENTITY));
        let camera =
            Camera { projection: Projection::Perspective { fov_y: 0.38 }, ..Camera::default() };
        let placement = uvn(vec3(0.0, 0.8, 3.55) * longest, Vec3::Y * 0.27 * longest, Vec3::Y);
        renderer.draw(&mut scene, &Viewport::new(camera, placement, frame.rect()), frame);
    }

    /// The car turns, right of the middle and clear of a menu. `elapsed` is in seconds.
    pub fn draw(&mut self, elapsed: f32, frame: &mut Frame) {
        self.angle = (self.angle + TURN * elapsed) % std::f32::consts::TAU;
        self.scene[self.actor].transform = Affine3A::from_rotation_y(self.angle);
        let aspect = frame.width() as f32 / frame.height() as f32;
        let camera = Camera {
            projection: Projection::Perspective { fov_y: 0.56 * (1.67 / aspect).clamp(1.0, 2.0) },
            ..Camera::default()
        };
        // A small car is seen from nearer, though not so near that it looks large.
        let scale = (self.size().z / USUAL_LENGTH).powf(0.7);
        // It stands beside the menu's rows or, in an upright picture, above them.
        let (aside, aim) = if aspect < 1.0 { (0.0, -2.2) } else { (-2.1, 0.3) };
        let [eye, target] = [vec3(aside, 2.3, 9.8), vec3(aside, aim, 0.0)].map(|it| it * scale);
        let placement = uvn(eye, target, Vec3::Y);
        let view = Viewport::new(camera, placement, frame.rect());
        self.renderer.draw(&mut self.scene, &view, frame);
    }
}

fn floor() -> Mesh {
    let ring = |(radius, colour): (f32, u32)| {
        (0..SIDES).map(move |side| {
            let (sin, cos) = (std::f32::consts::TAU * side as f32 / SIDES as f32).sin_cos();
            Vertex {
                normal: Vec3::Y,
                colour: rgb(colour).extend(1.0),
                ..Vertex::at(vec3(cos, 0.0, -sin) * radius)
            }
        })
    };
    let quad = |inner: u32| {
        let next = inner - inner % SIDES + (inner + 1) % SIDES;
        [[inner, inner + SIDES, next + SIDES], [inner, next + SIDES, next]]
    };
    Mesh {
        material: Some("floor".into()),
        vertices: FLOOR.into_iter().flat_map(ring).collect(),
        triangles: (0..SIDES * (FLOOR.len() as u32 - 1)).flat_map(quad).collect(),
    }
}
