//! A model on its own, seen through its cameras or from an orbit round it.

mod aids;
mod orbit;

use std::sync::Arc;

pub use aids::Aid;
use anyhow::bail;
use chicane_content::models::Loaded;
use chicane_engine::Frame;
use chicane_engine::gfx::{
    Actor, AssetInstance, Beam, Bounds, Id, Light, Renderer, Role, Scene, Settings, Shading, Sky,
    Stats, rgb, uvn,
};
use chicane_engine::overlay::Overlay;
use glam::{Affine3A, Vec2, Vec3};
pub use orbit::Orbit;

/// A model is looked at more closely here than in a race, so its detail may stray less.
const CLOSE_LOOK: f32 = 0.25;
/// The moments of an animation that the orbit keeps in view.
const FRAMED_MOMENTS: u8 = 8;

/// A model with its scene, its orbit camera and its aids.
pub struct ModelView {
    /// What is shown.
    pub model: Arc<Loaded>,
    scene: Scene,
    renderer: Renderer,
    overlay: Overlay,
    figure: AssetInstance,
    cameras: Vec<Id<Actor>>,
    /// Follows the camera, where the model has no lights of its own.
    key_light: Option<Id<Actor>>,
    /// The angles and the picture's shape that `home` is for.
    framing: (Vec2, f32),
    /// Shows the whole model.
    pub home: Orbit,
    /// Where the orbit camera is now.
    pub orbit: Orbit,
    /// The numbers of the animations that are playing, and the seconds for which they have.
    pub clips: Vec<usize>,
    /// Into the animations.
    pub seconds: f32,
    /// Those that are drawn.
    pub aids: Vec<Aid>,
}

impl ModelView {
    /// Plays `clips`. `framing` is the angles that it is first seen from, in degrees, and the
    /// width of the picture over its height.
    pub fn new(
        model: Arc<Loaded>,
        clips: Vec<usize>,
        framing: (Vec2, f32),
        mut settings: Settings,
    ) -> Self {
        model.warn();
        let (mut scene, asset) = (Scene::default(), &model.asset);
        let (root, mut figure) =
            (scene.root(), AssetInstance::new(&mut scene, "model", asset.clone()));
        figure.place(&mut scene, root);
        let mut cameras = Vec::new();
        for (number, node) in asset.nodes().iter().enumerate() {
            cameras.extend(
                node.camera.map(|it| figure.attach(&mut scene, root, number, Role::Camera(it))),
            );
            node.light.map(|it| figure.attach(&mut scene, root, number, Role::Light(it)));
        }
        let key_light = asset.nodes().iter().all(|node| node.light.is_none()).then(|| {
            let light = Light { colour: Vec3::new(0.8, 0.78, 0.72), beam: Beam::Directional };
            scene.add(root, Actor::new(Role::Light(light), Affine3A::IDENTITY))
        });
        scene.environment.sky = Sky { zenith: rgb(0x8fa3bd), ..Sky::plain(rgb(0x4a5262)) };
        (scene.environment.sky_light, scene.environment.ground_light) =
            (Vec3::splat(0.42), Vec3::splat(0.18));
        settings.detail_error *= CLOSE_LOOK;
        // An unlit model is drawn exactly as its file says.
        if asset.materials().iter().any(|it| it.1.shading == Shading::Unlit) {
            (settings.smooth_edges, settings.detail_error) = (false, 0.0);
        }
        let length = clips.iter().map(|&clip| asset.clips()[clip].length).fold(0.0, f32::max);
        let moments = (0..if length > 0.0 { FRAMED_MOMENTS } else { 1 }).map(|moment| {
            asset.pose(&clips, length * f32::from(moment) / f32::from(FRAMED_MOMENTS))
        });
        let bounds = moments
            .fold(Bounds::EMPTY, |all, it| all.union(asset.bounds_in(&it, Affine3A::IDENTITY)));

        let bounds = if bounds.is_empty() { asset.bounds() } else { bounds };
        let home = Orbit::around(bounds, framing.0, framing.1);
        let (renderer, overlay, aids) = (Renderer::new(settings), Overlay::default(), Vec::new());
        Self {
            model,
            scene,
            renderer,
            overlay,
            figure,
            cameras,
            key_light,
            framing,
            home,
            orbit: home,
            clips,
            seconds: 0.0,
            aids,
        }
    }

    /// Shows another model, or the same one saved again, from where the orbit is.
    pub fn replace(&mut self, model: Arc<Loaded>, settings: Settings) {
        let playing = match self.clips[..] {
            [clip] if self.clips != self.model.asset.default_clips() => {
                Some(self.model.asset.clips()[clip].name.as_str())
            }
            [] if !self.model.asset.clips().is_empty() => Some("none"),
            _ => None,
        };
        let clips = model.clips(playing).unwrap_or_else(|| model.asset.default_clips());
        let old = std::mem::replace(self, Self::new(model, clips, self.framing, settings));
        if old.orbit != old.home {
            self.orbit = old.orbit;
        }
        (self.seconds, self.aids) = (old.seconds, old.aids);
    }

    /// Steps from the usual animations through each one alone to none, and round again.
    pub fn next_animation(&mut self) {
        let asset = &self.model.asset;
        let together = Some(asset.default_clips()).filter(|clips| clips.len() > 1);
        let alone = (0..asset.clips().len()).map(|clip| vec![clip]);
        let choices: Vec<_> = together.into_iter().chain(alone).chain([Vec::new()]).collect();
        let next = choices.iter().position(|it| *it == self.clips).map_or(0, |it| it + 1);
        (self.clips, self.seconds) = (choices[next % choices.len()].clone(), 0.0);
    }

    /// How many cameras the model has of its own.
    pub fn camera_count(&self) -> usize {
        self.cameras.len()
    }

    /// The number of the model's own camera of that name, or none for `orbit`.
    pub fn find_camera(&self, name: &str) -> anyhow::Result<Option<usize>> {
        let names = || self.cameras.iter().map(|&id| self.scene[id].name.as_str()).chain(["orbit"]);
        let Some(number) = names().position(|known| known == name) else {
            bail!("the model has no camera {name:?}; it has {:?}", names().collect::<Vec<_>>());
        };
        Ok(Some(number).filter(|&number| number < self.cameras.len()))
    }

    /// Draws through one of the model's cameras, or from the orbit.
    pub fn draw(&mut self, camera: Option<usize>, frame: &mut Frame) -> Stats {
        if !self.model.asset.clips().is_empty() {
            self.figure.pose(&mut self.scene, &self.clips, self.seconds);
        }
        let own =
            camera.and_then(|number| self.scene.viewport(*self.cameras.get(number)?, frame.rect()));
        let viewport = own.unwrap_or_else(|| self.orbit.viewport(frame));
        if let Some(light) = self.key_light {
            self.scene[light].transform =
                viewport.placement * uvn(Vec3::new(-0.6, 0.7, 1.0), Vec3::ZERO, Vec3::Y);
        }
        let stats = self.renderer.draw(&mut self.scene, &viewport, frame);
        if !self.aids.is_empty() {
            aids::draw(self, &viewport, &stats, frame);
        }
        stats
    }
}
