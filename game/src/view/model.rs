//! A glTF model on its own, seen through its cameras or from an orbit round it.

use std::path::Path;

use anyhow::{Context, bail};
use chicane_engine::Frame;
use chicane_engine::gfx::{
    Actor, Beam, Bounds, Camera, Id, Light, Material, Projection, Renderer, Role, Scene, Settings,
    Shading, Sky, Stats, Viewport, rgb, uvn,
};
use chicane_tracks::printable;
use glam::{Affine3A, Quat, Vec2, Vec3};

const FOV_Y: f32 = 0.7;

/// A camera that circles a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Orbit {
    target: Vec3,
    /// Round from +Z, and up from level, in radians.
    angles: Vec2,
    distance: f32,
    /// Of the model.
    radius: f32,
}

impl Orbit {
    fn around(bounds: Bounds) -> Self {
        let radius = bounds.radius().max(1e-6);
        let distance = radius / (FOV_Y / 2.0).sin();
        Self { target: bounds.centre(), angles: Vec2::new(0.55, 0.35), distance, radius }
    }

    /// `drag` is in heights of the window, rightwards and down.
    pub(crate) fn turn(&mut self, drag: Vec2) {
        self.angles += Vec2::new(-drag.x, drag.y) * 4.0;
        self.angles.y = self.angles.y.clamp(-1.55, 1.55);
    }

    /// Slides the model along with a drag.
    pub(crate) fn pan(&mut self, drag: Vec2) {
        let height = 2.0 * self.distance * (FOV_Y / 2.0).tan();
        self.target += self.rotation() * Vec3::new(-drag.x, drag.y, 0.0) * height;
    }

    pub(crate) fn zoom(&mut self, notches: f32) {
        self.distance =
            (self.distance * 0.87_f32.powf(notches)).clamp(0.01 * self.radius, 50.0 * self.radius);
    }

    fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.angles.x) * Quat::from_rotation_x(-self.angles.y)
    }

    fn viewport(&self, frame: &Frame) -> Viewport {
        // A tall window shows as much across as a wide one does down.
        let tallness = (frame.height() as f32 / frame.width() as f32).max(1.0);
        let fov_y = 2.0 * ((FOV_Y / 2.0).tan() * tallness).atan();
        let (near, far) = (self.distance / 100.0, 200.0 * self.radius);
        let eye = Vec3::new(0.0, 0.0, self.distance);
        let placement = Affine3A::from_rotation_translation(
            self.rotation(),
            self.target + self.rotation() * eye,
        );
        Viewport::new(
            Camera { projection: Projection::Perspective { fov_y }, near, far },
            placement,
            frame.rect(),
        )
    }
}

pub(crate) struct ModelView {
    scene: Scene,
    renderer: Renderer,
    cameras: Vec<Id<Actor>>,
    /// Follows the camera, where the model has no lights of its own.
    key_light: Option<Id<Actor>>,
    /// Shows the whole model.
    pub(crate) home: Orbit,
    pub(crate) orbit: Orbit,
}

impl ModelView {
    /// Whether a TRACK or MODEL argument is a model.
    pub(crate) fn is_model(argument: &str) -> bool {
        let ending = Path::new(argument).extension().unwrap_or_default();
        ending.eq_ignore_ascii_case("glb") || ending.eq_ignore_ascii_case("gltf")
    }

    pub(crate) fn open(path: &Path, settings: Settings) -> anyhow::Result<Self> {
        let (mut scene, name) = (Scene::default(), printable(&path.display().to_string()));
        let model = scene.load_gltf(scene.root(), "model", path).with_context(|| name.clone())?;
        let bounds = scene.model_bounds(model);
        if bounds.is_empty() {
            bail!("{name}: the model has no triangles to show");
        }
        let cameras =
            scene.subtree(model).filter(|&id| matches!(scene[id].role, Role::Camera(_))).collect();
        let has_lights = scene.subtree(model).any(|id| matches!(scene[id].role, Role::Light(_)));
        let key_light = (!has_lights).then(|| {
            let light = Light { colour: Vec3::new(0.8, 0.78, 0.72), beam: Beam::Directional };
            scene.add(scene.root(), Actor::new(Role::Light(light), Affine3A::IDENTITY))
        });
        scene.environment.sky = Sky { zenith: rgb(0x8fa3bd), ..Sky::plain(rgb(0x4a5262)) };
        (scene.environment.sky_light, scene.environment.ground_light) =
            (Vec3::splat(0.42), Vec3::splat(0.18));
        // An unlit model is drawn exactly as its file says.
        let mut materials =
            scene.registry.list::<Material>().filter_map(|(_, id)| scene.registry.material(id));
        let smooth_edges =
            settings.smooth_edges && materials.all(|it| it.shading != Shading::Unlit);
        drop(materials);
        let (renderer, home) =
            (Renderer::new(Settings { smooth_edges, ..settings }), Orbit::around(bounds));
        Ok(Self { scene, renderer, cameras, key_light, home, orbit: home })
    }

    pub(crate) fn camera_count(&self) -> usize {
        self.cameras.len()
    }

    /// The number of the model's own camera of that name, or none for `orbit`.
    pub(crate) fn find_camera(&self, name: &str) -> anyhow::Result<Option<usize>> {
        let names = || self.cameras.iter().map(|&id| self.scene[id].name.as_str()).chain(["orbit"]);
        let Some(number) = names().position(|known| known == name) else {
            bail!("the model has no camera {name:?}; it has {:?}", names().collect::<Vec<_>>());
        };
        Ok(Some(number).filter(|&number| number < self.cameras.len()))
    }

    /// Draws through one of the model's cameras, or from the orbit.
    pub(crate) fn draw(&mut self, camera: Option<usize>, frame: &mut Frame) -> Stats {
        let own =
            camera.and_then(|number| self.scene.viewport(*self.cameras.get(number)?, frame.rect()));
        let viewport = own.unwrap_or_else(|| self.orbit.viewport(frame));
        if let Some(light) = self.key_light {
            self.scene[light].transform =
                viewport.placement * uvn(Vec3::new(-0.6, 0.7, 1.0), Vec3::ZERO, Vec3::Y);
        }
        self.renderer.draw(&mut self.scene, &viewport, frame)
    }
}
