//! What the tests share: a small scene before a camera, and shapes to put in it.

use std::f32::consts::{PI, TAU};

use chicane_engine::Frame;
use chicane_engine::gfx::{
    Actor, Beam, Camera, Fog, Id, Instructions, Light, Material, Mesh, Model, Particle, Projection,
    Renderer, Role, Scene, Settings, Shading, ShadowHull, Sky, Stats, Texture, Transparency,
    Vertex, Viewport, rgb, uvn,
};
use glam::{Affine3A, Vec2, Vec3, vec3};

pub(crate) const SIZE: [u32; 2] = [200, 150];
pub(crate) const BACKENDS: [Instructions; 3] =
    [Instructions::Fastest, Instructions::Avx2, Instructions::Portable];
pub(crate) const BLACK: [u8; 3] = [0; 3];
pub(crate) const WHITE: [u8; 3] = [255; 3];

pub(crate) struct Studio {
    pub(crate) scene: Scene,
    pub(crate) settings: Settings,
    pub(crate) camera: Camera,
    pub(crate) placement: Affine3A,
    pub(crate) size: [u32; 2],
}

impl Studio {
    /// Dark, and seen from 5 m along +Z, with no edge smoothing.
    pub(crate) fn new() -> Self {
        let mut scene = Scene::default();
        (scene.environment.sky_light, scene.environment.ground_light) = (Vec3::ZERO, Vec3::ZERO);
        let settings = Settings { smooth_edges: false, ..Settings::default() };
        let placement = Affine3A::from_translation(Vec3::Z * 5.0);
        Self { scene, settings, camera: Camera::default(), placement, size: SIZE }
    }

    pub(crate) fn look(&mut self, eye: [f32; 3], target: [f32; 3]) {
        self.placement = uvn(eye.into(), target.into(), Vec3::Y);
    }

    pub(crate) fn add(&mut self, model: impl Into<Model>, material: Material) -> Id<Actor> {
        let registry = &mut self.scene.registry;
        let name = registry.count::<Model>().to_string();
        let (model, material) = (registry.add(&name, model.into()), registry.add(&name, material));
        self.scene.add(
            self.scene.root(),
            Actor { role: Role::Model(model), material: Some(material), ..Actor::default() },
        )
    }

    pub(crate) fn textured(&mut self, mesh: Mesh, texture: Texture, material: Material) {
        let name = self.scene.registry.count::<Texture>().to_string();
        self.scene.registry.add(&name, texture);
        self.add(mesh, Material { texture: Some(name), ..material });
    }

    /// A light at `from`, which shines towards the origin.
    pub(crate) fn light(&mut self, beam: Beam, colour: Vec3, from: [f32; 3]) -> Id<Actor> {
        let actor =
            Actor::new(Role::Light(Light { colour, beam }), uvn(from.into(), Vec3::ZERO, Vec3::Y));
        self.scene.add(self.scene.root(), actor)
    }

    pub(crate) fn draw_with(&mut self, renderer: &mut Renderer) -> (Frame, Stats) {
        let mut frame = Frame::new(self.size[0], self.size[1]);
        let viewport = Viewport::new(self.camera, self.placement, frame.rect());
        let stats = renderer.draw(&mut self.scene, &viewport, &mut frame);
        (frame, stats)
    }

    pub(crate) fn draw(&mut self) -> Frame {
        self.draw_with(&mut Renderer::with_threads(self.settings, 1)).0
    }

    pub(crate) fn triangles_in_view(&mut self) -> usize {
        self.draw_with(&mut Renderer::with_threads(self.settings, 1)).1.triangles
    }

    /// Draws, and saves the picture if that is asked for.
    pub(crate) fn picture(&mut self, name: &str) -> Frame {
        let frame = self.draw();
        if let Some(folder) = std::env::var_os("TEST_PICTURES") {
            let path = std::path::Path::new(&folder).join(format!("{name}.png"));
            frame.write_png(std::fs::File::create(path).unwrap()).unwrap();
        }
        frame
    }

    /// The colour of the pixel that a point lands on.
    pub(crate) fn at(&self, frame: &Frame, point: [f32; 3]) -> [u8; 3] {
        let seen = self.placement.inverse().transform_point3(point.into());
        let height = match self.camera.projection {
            Projection::Perspective { fov_y } => -2.0 * seen.z * (fov_y / 2.0).tan(),
            Projection::Parallel { height } => height,
        };
        let [across, down] = self.size.map(|side| side as f32);
        frame.rgb(
            (across / 2.0 + seen.x / height * down) as u32,
            (down / 2.0 - seen.y / height * down) as u32,
        )
    }

    /// Every feature at once.
    pub(crate) fn showcase() -> Self {
        let mut studio = Self::new();
        studio.settings.smooth_edges = true;
        studio.look([0.5, 1.6, 5.0], [0.0, 0.6, 0.0]);
        let around = &mut studio.scene.environment;
        around.sky = Sky {
            zenith: rgb(0x2060d0),
            horizon: rgb(0xd0e0f0),
            glow: rgb(0x403010),
            glow_direction: Vec3::NEG_Z,
        };
        (around.fog, around.sky_light) = (Some(Fog { start: 2.0, half: 60.0 }), Vec3::splat(0.3));
        studio.light(Beam::Directional, Vec3::splat(0.7), [2.0, 3.0, 1.0]);
        studio.light(
            Beam::Spot { range: 9.0, inner: 0.2, outer: 0.5 },
            vec3(2.0, 1.0, 0.2),
            [-3.0, 2.0, 2.0],
        );
        let ground = Material { shading: Shading::Ground, ..Material::default() };
        let mut squares = chequers(64, 2);
        squares.anisotropic = true;
        studio.textured(floor(40.0, 20), squares, ground);
        let paint = Material {
            colour: rgb(0xd03020),
            specular: 0.6,
            reflection: 0.5,
            ..Material::default()
        };
        let ball = studio.add(casting_ball(false), paint);
        studio.scene[ball].transform = Affine3A::from_translation(Vec3::Y);
        let fine = studio.add(self::ball(12), Material::default());
        studio.scene[fine].transform = Affine3A::from_translation(vec3(1.5, 2.0, -2.0));
        studio.scene[fine].supersampled = true;
        let glass =
            Material { transparency: Transparency::Blended, opacity: 0.5, ..unlit(0x40ff80) };
        studio.add(wall([1.5, 0.8, 1.0], 0.7), glass);
        let holes = Texture::painted(8, 8, |at| Vec3::ONE.extend(at.x));
        studio.textured(
            wall([-1.8, 0.8, 0.0], 0.7),
            holes,
            Material { transparency: Transparency::CutOut(0.5), ..Material::default() },
        );
        studio.scene.particles.push(Particle::at(vec3(-1.0, 0.2, 1.5), 0.5, Vec3::ONE));
        studio
    }
}

pub(crate) fn unlit(colour: u32) -> Material {
    Material { shading: Shading::Unlit, colour: rgb(colour), ..Material::default() }
}

/// Black and white squares, so many a side.
pub(crate) fn chequers(side: u32, squares: u32) -> Texture {
    Texture::painted(side, side, |at| {
        Vec3::splat(((at * squares as f32).as_uvec2().element_sum() % 2) as f32).extend(1.0)
    })
}

/// A sheet of quads. `vertex` takes a place on it, from 0 to 1 rightwards and down.
pub(crate) fn sheet(cells: u32, mut vertex: impl FnMut(Vec2) -> Vertex) -> Mesh {
    let side = cells + 1;
    let vertices = (0..side * side)
        .map(|n| vertex(Vec2::new((n % side) as f32, (n / side) as f32) / cells as f32));
    let corners = (0..cells * cells).map(|n| n / cells * side + n % cells);
    let triangles = corners.flat_map(|a| [[a, a + side, a + 1], [a + 1, a + side, a + side + 1]]);
    Mesh { material: None, vertices: vertices.collect(), triangles: triangles.collect() }
}

/// A square that faces +Z, with one repeat of a texture.
pub(crate) fn wall(centre: [f32; 3], half: f32) -> Mesh {
    sheet(1, |uv| Vertex {
        uv,
        ..Vertex::at(Vec3::from(centre) + vec3(uv.x - 0.5, 0.5 - uv.y, 0.0) * 2.0 * half)
    })
}

/// A level square round the origin, with a repeat of a texture every two metres.
pub(crate) fn floor(half: f32, cells: u32) -> Mesh {
    sheet(cells, |at| Vertex {
        uv: at * half,
        ..Vertex::at(vec3(at.x - 0.5, 0.0, at.y - 0.5) * 2.0 * half)
    })
}

/// Of radius 1, round the origin.
pub(crate) fn ball(cells: u32) -> Mesh {
    sheet(cells, |at| {
        let ((sine, cosine), (out, up)) = ((at.x * TAU).sin_cos(), (at.y * PI).sin_cos());
        let normal = vec3(sine * out, up, cosine * out);
        Vertex { normal, ..Vertex::at(normal) }
    })
}

pub(crate) fn casting_ball(contact: bool) -> Model {
    let points = ball(6).vertices[7..38].iter().map(|vertex| vertex.position).collect();
    Model {
        shadows: vec![ShadowHull { points, softness: 0.1, density: 0.9, contact }],
        ..ball(16).into()
    }
}

pub(crate) fn triangle(corners: [Vec3; 3]) -> Mesh {
    Mesh { material: None, vertices: corners.map(Vertex::at).to_vec(), triangles: vec![[0, 1, 2]] }
}

pub(crate) fn difference(a: [u8; 3], b: [u8; 3]) -> u8 {
    (0..3).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap()
}

#[track_caller]
pub(crate) fn assert_near(actual: [u8; 3], expected: [u8; 3], within: u8) {
    assert!(
        difference(actual, expected) <= within,
        "{actual:?} is not within {within} of {expected:?}"
    );
}

pub(crate) fn pixels(frame: &Frame) -> impl Iterator<Item = [u8; 3]> {
    (0..frame.height()).flat_map(move |y| (0..frame.width()).map(move |x| frame.rgb(x, y)))
}

pub(crate) fn count(frame: &Frame, wanted: impl Fn([u8; 3]) -> bool) -> usize {
    pixels(frame).filter(|&pixel| wanted(pixel)).count()
}

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(4);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
