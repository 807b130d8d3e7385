//! One car on a turntable.

use chicane_engine::Frame;
use chicane_engine::gfx::{
    Actor, Beam, Camera, Environment, Id, Light, Material, Mesh, Projection, Renderer, Role, Scene,
    Shading, Sky, Vertex, Viewport, rgb, uvn,
};
use chicane_physics::CarSpec;
use glam::{Affine3A, Vec3, vec3};

use super::{Livery, Quality, cars, finishes};

const WALL: u32 = 0x1a2238;
/// Rings of the floor from the middle outwards: each radius in metres, and the colour there.
const FLOOR: [(f32, u32); 7] = [
    (0.0, 0x6a7590),
    (3.3, 0x56607a),
    (3.32, 0xffc21a),
    (3.42, 0xffc21a),
    (3.44, 0x333d58),
    (9.0, 0x1d2640),
    (40.0, 0x171e32),
];
const SIDES: u32 = 64;
/// In rad/s.
const TURN: f32 = 0.55;

/// A car on a turntable, for the menus.
pub struct Showroom {
    scene: Scene,
    renderer: Renderer,
    actor: Id<Actor>,
    shown: Option<(CarSpec, Livery)>,
    angle: f32,
}

impl Showroom {
    /// With no car yet.
    pub fn new(quality: Quality) -> Self {
        let mut scene = Scene::default();
        finishes::register(&mut scene.registry, &Default::default());
        let sky = Sky { zenith: rgb(0x8fa6d0), ..Sky::plain(rgb(WALL)) };
        scene.environment = Environment {
            sky,
            sky_light: Vec3::splat(0.58),
            ground_light: Vec3::splat(0.34),
            ..Environment::default()
        };
        let lamp = Role::Light(Light { colour: vec3(0.62, 0.58, 0.5), beam: Beam::Directional });
        scene.add(scene.root(), Actor::new(lamp, uvn(vec3(-4.0, 7.0, 5.0), Vec3::ZERO, Vec3::Y)));
        scene.registry.add("floor", Material { shading: Shading::Ground, ..Material::default() });
        let floor = Role::Model(scene.registry.add("floor", floor().into()));
        scene.add(scene.root(), Actor::new(floor, Affine3A::IDENTITY));
        let actor = scene.add(scene.root(), Actor::default());
        Self { scene, renderer: Renderer::new(quality.settings()), actor, shown: None, angle: 2.4 }
    }

    /// The car stands right of the middle, clear of a menu. `elapsed` is in seconds.
    pub fn draw(&mut self, car: Option<(&CarSpec, Livery)>, elapsed: f32, frame: &mut Frame) {
        if self.shown.as_ref().map(|(car, livery)| (car, *livery)) != car {
            let registry = &mut self.scene.registry;
            let actor = car.map(|(car, livery)| cars::whole(car, livery, registry, "car"));
            self.scene[self.actor] = actor.unwrap_or_default();
            self.shown = car.map(|(car, livery)| (car.clone(), livery));
        }
        self.angle = (self.angle + TURN * elapsed) % std::f32::consts::TAU;
        self.scene[self.actor].transform = Affine3A::from_rotation_y(self.angle);
        let aspect = frame.width() as f32 / frame.height() as f32;
        let camera = Camera {
            projection: Projection::Perspective { fov_y: 0.56 * (1.67 / aspect).clamp(1.0, 3.0) },
            ..Camera::default()
        };
        let placement = uvn(vec3(-2.3, 2.7, 11.0), vec3(-2.3, 0.45, 0.0), Vec3::Y);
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
