//! A model's actors in a scene, and the playing of its animations.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Asset, Posture};
use crate::gfx::prepared::{PreparedDetail, PreparedMesh, PreparedModel};
use crate::gfx::{Actor, Id, Model, Role, Scene};

/// Copies of an [`Asset`] in a scene, which all hold one posture. However many there are, a mesh
/// is bent once.
pub struct Figure {
    asset: Arc<Asset>,
    /// What its materials are registered under.
    name: String,
    /// For each node that is drawn.
    models: Vec<(usize, Id<Model>)>,
    /// Those of meshes, and the others, each with its node.
    actors: Vec<(usize, Id<Actor>)>,
    attached: Vec<(usize, Id<Actor>)>,
    posture: Posture,
}

impl Figure {
    /// Registers the model's resources, under names that begin with `name`.
    pub fn new(scene: &mut Scene, name: &str, asset: Arc<Asset>) -> Self {
        asset.register_materials(&mut scene.registry, name);
        let (posture, mut firsts) = (asset.rest(), vec![None; asset.shapes.len()]);
        // A mesh that does not bend is prepared for the first node to use it.
        let owner = |(node, _): (usize, _)| match asset.nodes[node].shape {
            Some(shape) if !asset.is_pliant(node) => (node, *firsts[shape].get_or_insert(node)),
            _ => (node, node),
        };
        let owners: Vec<(usize, usize)> = asset.parts().map(owner).collect();
        let own = owners.par_iter().filter(|(node, owner)| node == owner);
        let own: Vec<_> =
            own.map(|&(node, _)| (node, prepare(&asset, name, &posture, node))).collect();
        let mut ids = vec![None; asset.nodes.len()];
        for (node, model) in own {
            ids[node] = Some(scene.registry.add_prepared(&format!("{name}/node {node}"), model));
        }
        let models = owners.iter().filter_map(|&(node, owner)| Some((node, ids[owner]?))).collect();
        Self {
            asset,
            name: name.to_owned(),
            models,
            actors: Vec::new(),
            attached: Vec::new(),
            posture,
        }
    }

    /// Another figure of the model, to hold another posture. It shares all that does not bend.
    pub fn twin(&self, scene: &mut Scene, name: &str) -> Self {
        let (asset, posture) = (self.asset.clone(), self.asset.rest());
        let model = |&(node, shared)| match asset.is_pliant(node) {
            true => {
                let model = prepare(&asset, &self.name, &posture, node);
                (node, scene.registry.add_prepared(&format!("{name}/node {node}"), model))
            }
            false => (node, shared),
        };
        let models = self.models.iter().map(model).collect();
        Self {
            asset,
            name: self.name.clone(),
            models,
            actors: Vec::new(),
            attached: Vec::new(),
            posture,
        }
    }

    pub fn posture(&self) -> &Posture {
        &self.posture
    }

    /// Adds a copy of the meshes, whose space is that of `parent`, and returns how many actors that took.
    pub fn place(&mut self, scene: &mut Scene, parent: Id<Actor>) -> usize {
        for &(node, model) in &self.models {
            let placement = self.asset.mesh_placement(&self.posture, node);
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
            scene.add(parent, Actor { name, ..Actor::new(role, self.posture.placements[node]) });
        self.attached.push((node, actor));
        actor
    }

    /// Shows the animations of these numbers, so many seconds in.
    pub fn pose(&mut self, scene: &mut Scene, clips: &[usize], seconds: f32) {
        let (asset, posture) = (&*self.asset, self.asset.posture(clips, seconds));
        if posture == self.posture {
            return;
        }
        for &(node, model) in self.models.iter().filter(|it| asset.is_pliant(it.0)) {
            scene.registry.reshape(model, &asset.vertices(&posture, node));
        }
        // Setting a transform also has the scene measure the actor again.
        for &(node, actor) in &self.actors {
            scene[actor].transform = asset.mesh_placement(&posture, node);
        }
        for &(node, actor) in &self.attached {
            scene[actor].transform = posture.placements[node];
        }
        self.posture = posture;
    }
}

fn prepare(asset: &Asset, name: &str, posture: &Posture, node: usize) -> PreparedModel {
    let (vertices, is_pliant) = (asset.vertices(posture, node), asset.is_pliant(node));
    let stretch = asset.skin_stretch(posture, node);
    let details = asset.nodes[node].shape.iter().map(|&it| &asset.shapes[it]).flat_map(|shape| {
        let errors = [0.0].into_iter().chain(shape.levels().iter().map(|level| level.error));
        errors.map(|error| {
            let meshes = shape.primitives.iter().enumerate().map(|(number, primitive)| {
                let material = primitive.material.map(|it| Asset::material_name(name, it));
                PreparedMesh::of(
                    material,
                    &vertices[number],
                    shape.within(error, number),
                    is_pliant,
                )
            });
            PreparedDetail { error: error * stretch, meshes: meshes.collect() }
        })
    });
    PreparedModel::of(details.collect(), Vec::new())
}
