//! A model's actors in a scene, and the playing of its animations.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Asset, Pose};
use crate::gfx::prepared::{PreparedLod, PreparedMesh, PreparedModel};
use crate::gfx::{Actor, Id, Model, Role, Scene};

/// Handles, each with the number of its node.
type ByNode<T> = Vec<(usize, Id<T>)>;

/// Copies of an [`Asset`] in a scene, which all hold one pose. However many there are, a mesh
/// is skinned once.
pub struct AssetInstance {
    asset: Arc<Asset>,
    /// What its materials are registered under.
    name: String,
    /// For each node that is drawn.
    models: ByNode<Model>,
    /// Those of meshes, and those that only follow a node.
    actors: ByNode<Actor>,
    attached: ByNode<Actor>,
    pose: Pose,
}

impl AssetInstance {
    /// Registers the model's resources, under names that begin with `name`.
    pub fn new(scene: &mut Scene, name: &str, asset: Arc<Asset>) -> Self {
        asset.register_materials(&mut scene.registry, name);
        let (pose, mut firsts) = (asset.rest_pose(), vec![None; asset.shapes.len()]);
        // A rigid mesh is prepared for the first node to use it.
        let owner = |(node, _): (usize, _)| match asset.nodes[node].shape {
            Some(shape) if !asset.is_deformable(node) => (node, *firsts[shape].get_or_insert(node)),
            _ => (node, node),
        };
        let owners: Vec<(usize, usize)> = asset.parts().map(owner).collect();
        let own = owners.par_iter().filter(|(node, owner)| node == owner);
        let own: Vec<_> =
            own.map(|&(node, _)| (node, prepare(&asset, name, &pose, node))).collect();
        let mut ids = vec![None; asset.nodes.len()];
        for (node, model) in own {
            ids[node] = Some(scene.registry.add_prepared(&format!("{name}/node {node}"), model));
        }
        let models = owners.iter().filter_map(|&(node, owner)| Some((node, ids[owner]?))).collect();
        Self::unplaced(asset, name, models, pose)
    }

    /// Another instance, to hold another pose. It shares every mesh that is not skinned or morphed.
    pub fn duplicate(&self, scene: &mut Scene, name: &str) -> Self {
        let (asset, pose) = (self.asset.clone(), self.asset.rest_pose());
        let model = |&(node, shared)| match asset.is_deformable(node) {
            true => {
                let model = prepare(&asset, &self.name, &pose, node);
                (node, scene.registry.add_prepared(&format!("{name}/node {node}"), model))
            }
            false => (node, shared),
        };
        let models = self.models.iter().map(model).collect();
        Self::unplaced(asset, &self.name, models, pose)
    }

    fn unplaced(asset: Arc<Asset>, name: &str, models: ByNode<Model>, pose: Pose) -> Self {
        let (actors, attached) = Default::default();
        Self { asset, name: name.to_owned(), models, actors, attached, pose }
    }

    /// The pose that [`Self::pose`] last set, or else the rest pose.
    pub fn current_pose(&self) -> &Pose {
        &self.pose
    }

    /// Adds a copy of the meshes, whose space is that of `parent`, and returns how many actors that took.
    pub fn place(&mut self, scene: &mut Scene, parent: Id<Actor>) -> usize {
        for &(node, model) in &self.models {
            let placement = self.asset.mesh_placement(&self.pose, node);
            self.actors.push((node, scene.add(parent, Actor::new(Role::Model(model), placement))));
        }
        self.models.len()
    }

    /// Adds an actor that follows a node: one of the model's cameras or lights, or anything else.
    pub fn attach(
        &mut self,
        scene: &mut Scene,
        parent: Id<Actor>,
        node: usize,
        role: Role,
    ) -> Id<Actor> {
        let name = self.asset.nodes[node].name.clone();
        let actor =
            scene.add(parent, Actor { name, ..Actor::new(role, self.pose.placements[node]) });
        self.attached.push((node, actor));
        actor
    }

    /// Shows the animations of these numbers, so many seconds in.
    pub fn pose(&mut self, scene: &mut Scene, clips: &[usize], seconds: f32) {
        let (asset, pose) = (&*self.asset, self.asset.pose(clips, seconds));
        if pose == self.pose {
            return;
        }
        for &(node, model) in self.models.iter().filter(|&&(node, _)| asset.is_deformable(node)) {
            scene.registry.reshape(model, &asset.vertices(&pose, node));
        }
        // Setting a transform also has the scene measure the actor again.
        for &(node, actor) in &self.actors {
            scene[actor].transform = asset.mesh_placement(&pose, node);
        }
        for &(node, actor) in &self.attached {
            scene[actor].transform = pose.placements[node];
        }
        self.pose = pose;
    }
}

fn prepare(asset: &Asset, name: &str, pose: &Pose, node: usize) -> PreparedModel {
    let (vertices, is_deformable) = (asset.vertices(pose, node), asset.is_deformable(node));
    let stretch = asset.skin_stretch(pose, node);
    let details = asset.nodes[node].shape.iter().map(|&n| &asset.shapes[n]).flat_map(|shape| {
        let errors = [0.0].into_iter().chain(shape.levels().iter().map(|level| level.error));
        errors.map(|error| {
            let meshes = shape.primitives.iter().enumerate().map(|(number, primitive)| {
                let material = primitive.material.map(|number| Asset::material_name(name, number));
                let triangles = shape.within(error, number);
                PreparedMesh::of(material, &vertices[number], triangles, is_deformable)
            });
            PreparedLod { error: error * stretch, meshes: meshes.collect() }
        })
    });
    PreparedModel::of(details.collect(), Vec::new())
}
