//! Reads static glTF and GLB scenes: meshes, materials, cameras and lights.

mod files;
mod materials;
mod meshes;

use std::path::Path;

use glam::{Affine3A, Mat4, Vec3};
use gltf::khr_lights_punctual::Kind;

use super::{Actor, Beam, Camera, Id, Light, LoadError, Model, Projection, Role, Scene};
use files::File;

/// The tree is walked by recursion.
const DEEPEST: usize = 200;
/// In metres, for a camera that sets no limit.
const FAR: f32 = 1e9;
/// glTF's lights are in lux and candela. This many lux show a surface in its own colour.
const FULL_LIGHT: f32 = 683.0 * std::f32::consts::PI;

impl Scene {
    /// Adds a glTF or GLB file's scene under `parent`, and returns the actor that holds it.
    ///
    /// Actors take their nodes' names. Resources are registered as `NAME/mesh 0` and so on.
    /// Animations, skins and morph targets are ignored. After an error the scene is unchanged.
    pub fn load_gltf(
        &mut self,
        parent: Id<Actor>,
        name: &str,
        path: &Path,
    ) -> Result<Id<Actor>, LoadError> {
        let file = File::open(path)?;
        let (textures, materials) = materials::read(&file, name)?;
        let models = file.document.meshes().map(|mesh| meshes::read(&file, &mesh, name));
        let models = models.collect::<Result<Vec<Model>, _>>()?;
        let nodes = nodes_in_order(&file.document)?;

        for (name, texture) in textures {
            self.registry.add(&name, texture);
        }
        for (name, material) in materials {
            self.registry.add(&name, material);
        }
        let add = |(index, model)| self.registry.add(&format!("{name}/mesh {index}"), model);
        let models: Vec<Id<Model>> = models.into_iter().enumerate().map(add).collect();
        let top = self.add(parent, Actor { name: name.to_owned(), ..Actor::default() });
        let mut actors = vec![top; file.document.nodes().len()];
        for (node, parent) in nodes {
            let model = node.mesh().map(|mesh| Role::Model(models[mesh.index()]));
            let camera = node.camera().map(|camera| Role::Camera(camera_of(&camera)));
            let light = node.light().map(|light| Role::Light(light_of(&light)));
            let mut roles = [camera, model, light].into_iter().flatten();
            let transform =
                Affine3A::from_mat4(Mat4::from_cols_array_2d(&node.transform().matrix()));
            let name = node.name().unwrap_or_default().to_owned();
            let actor = Actor { name, ..Actor::new(roles.next().unwrap_or_default(), transform) };
            let actor = self.add(parent.map_or(top, |parent| actors[parent]), actor);
            actors[node.index()] = actor;
            for role in roles {
                self.add(actor, Actor::new(role, Affine3A::IDENTITY));
            }
        }
        Ok(top)
    }
}

/// The nodes of the file's scene, each after its parent and with its parent's index.
fn nodes_in_order(
    document: &gltf::Document,
) -> Result<Vec<(gltf::Node<'_>, Option<usize>)>, LoadError> {
    let scene = document.default_scene().or_else(|| document.scenes().next());
    let scene = scene.ok_or_else(|| LoadError::Model("it has no scene".into()))?;
    let mut nodes: Vec<_> = scene.nodes().map(|node| (node, None)).collect();
    let mut depths = vec![None; document.nodes().len()];
    let mut next = 0;
    while let Some((node, parent)) = nodes.get(next).cloned() {
        let (index, depth) =
            (node.index(), parent.and_then(|it: usize| depths[it]).unwrap_or(0) + 1);
        if depths[index].replace(depth).is_some() {
            return Err(LoadError::Model(format!("node {index} is in the scene twice")));
        } else if depth > DEEPEST {
            return Err(LoadError::Model(format!("node {index} is nested over {DEEPEST} deep")));
        }
        nodes.extend(node.children().map(|child| (child, Some(index))));
        next += 1;
    }
    Ok(nodes)
}

fn camera_of(camera: &gltf::Camera) -> Camera {
    match camera.projection() {
        gltf::camera::Projection::Perspective(lens) => Camera {
            projection: Projection::Perspective { fov_y: lens.yfov() },
            near: lens.znear(),
            far: lens.zfar().unwrap_or(FAR),
        },
        gltf::camera::Projection::Orthographic(lens) => Camera {
            projection: Projection::Parallel { height: 2.0 * lens.ymag() },
            near: lens.znear(),
            far: lens.zfar(),
        },
    }
}

/// Our lights fade to nothing over a range, so each matches glTF's at a quarter of that range.
fn light_of(light: &gltf::khr_lights_punctual::Light) -> Light {
    let strength = light.intensity() / FULL_LIGHT;
    let range = light.range().unwrap_or(4.0 * strength.sqrt());
    let nearby = strength / (range / 4.0).powi(2);
    let (beam, strength) = match light.kind() {
        Kind::Directional => (Beam::Directional, strength),
        Kind::Point => (Beam::Point { range }, nearby),
        Kind::Spot { inner_cone_angle: inner, outer_cone_angle: outer } => {
            (Beam::Spot { range, inner, outer }, nearby)
        }
    };
    Light { colour: Vec3::from(light.color()) * strength.min(4.0), beam }
}

/// glTF's colours are linear, and ours are as a screen shows them.
fn for_display(linear: Vec3) -> Vec3 {
    linear.max(Vec3::ZERO).map(|channel| channel.powf(1.0 / 2.2))
}
