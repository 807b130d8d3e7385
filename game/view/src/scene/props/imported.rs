//! The looks of props that are made from model files.

use std::collections::BTreeMap;
use std::sync::Arc;

use chicane_content::models;
use chicane_data::Folder;
use chicane_engine::gfx::{
    Actor, Asset, AssetInstance, Id, Mesh, Model, Registry, Role, Scene, Shading, ShadowHull,
    Transparency, Vertex, rgb,
};
use chicane_tracks::{Collider, Prop, PropModel, Track};
use glam::{Affine3A, Vec3};

use crate::scene::finishes::Finish;
use crate::scene::shape::Shape;

/// Of a model whose file a replay has not kept.
const STAND_IN: u32 = 0xb9bcc4;

/// A model is copied for each further animation that it plays. Past this many triangles of copies,
/// its props play the first one's.
const MOST_TWINNED: usize = 2_000_000;
/// Of all the props together. Only a replay can have more.
const MOST_ACTORS: usize = 300_000;

#[derive(Default)]
pub(in crate::scene) struct Imported {
    groups: Vec<InstanceGroup>,
    actors: usize,
    /// For each of the track's models: its shadow or its stand-in, and its group if it has one.
    looks: Vec<(Own, Option<usize>, Affine3A)>,
}

/// The model of a prop's own actor, and the shadows in it.
type Own = (Id<Model>, Arc<[ShadowHull]>);

/// The props that show one file playing the same animations.
struct InstanceGroup {
    figure: AssetInstance,
    clips: Vec<usize>,
    /// Where each stands, and from how far it is seen.
    members: Vec<(Vec3, f32)>,
}

impl Imported {
    pub(super) fn new(track: &Track, scene: &mut Scene) -> Self {
        let (folder, mut imported) = (Folder::in_memory(track.files.clone()), Self::default());
        // A replay's files have not been held to a track's limits yet.
        let (mut read, mut twinned) = (models::reader(&folder), 0);
        let (mut files, mut groups, mut own_models) =
            (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        for (number, prop) in track.prop_models().iter().enumerate() {
            let (file, name) = (prop.file.as_str(), format!("imported {number}"));
            let (model, first) = files.entry(file).or_insert_with(|| {
                (read(file).and_then(|_| models::load(&folder, file)).ok(), None)
            });
            let materials = format!("imported {file}");
            let group = model.as_ref().map(|model| {
                let clips = model.clips(prop.animation.as_deref()).unwrap_or_default();
                *groups.entry((file, clips.clone())).or_insert_with(|| {
                    model.warn();
                    let groups = &mut imported.groups;
                    let (first, counts) =
                        (*first.get_or_insert(groups.len()), model.asset.counts());
                    twinned += if first < groups.len() {
                        counts.stored_triangles + counts.parts
                    } else {
                        0
                    };
                    let figure = match groups.get(first) {
                        Some(_) if twinned > MOST_TWINNED => return first,
                        Some(first) => first.figure.duplicate(scene, &name),
                        None => AssetInstance::new(scene, &materials, model.asset.clone()),
                    };
                    groups.push(InstanceGroup { figure, clips, members: Vec::new() });
                    groups.len() - 1
                })
            });
            if let Some(model) = model.as_ref().filter(|_| prop.collider == Collider::Mesh) {
                catch_shadows(&model.asset, &mut scene.registry, &materials);
            }
            let is_roughly_convex = prop.is_roughly_convex();
            let own = own_models.entry((file, is_roughly_convex)).or_insert_with(|| {
                let own = match model {
                    Some(_) if !is_roughly_convex => Model::default(),
                    Some(model) => {
                        let hull = |points| ShadowHull {
                            points,
                            softness: 0.2,
                            density: 0.85,
                            contact: false,
                        };
                        let shadows =
                            model.asset.convex_parts(prop.to_prop).into_iter().map(hull).collect();
                        Model { shadows, ..Model::default() }
                    }
                    None => stand_in(prop),
                };
                let hulls = own.shadows.as_slice().into();
                (scene.registry.add(&name, own), hulls)
            });
            imported.looks.push((own.clone(), group, prop.to_prop));
        }
        imported
    }

    /// None for a prop that is built in.
    pub(super) fn model(&self, prop: &Prop) -> Option<&Own> {
        Some(&self.looks[prop.model?].0)
    }

    /// Hangs the file's meshes on the prop's actor.
    pub(super) fn attach_model(&mut self, scene: &mut Scene, actor: Id<Actor>, prop: &Prop) {
        let Some(&(_, Some(group), to_prop)) = prop.model.map(|it| &self.looks[it]) else {
            return;
        };
        let (group, holder) =
            (&mut self.groups[group], scene.add(actor, Actor::new(Role::Group, to_prop)));
        if self.actors < MOST_ACTORS {
            self.actors += group.figure.place(scene, holder);
        }
        group.members.push((prop.position, scene[actor].draw_distance));
        // Its colours are its author's.
        scene[actor].tint = Vec3::ONE;
    }

    /// Plays the animations that may be seen. `sight` multiplies every draw distance.
    pub(in crate::scene) fn animate(
        &mut self,
        scene: &mut Scene,
        eye: Vec3,
        sight: f32,
        clock: f32,
    ) {
        for InstanceGroup { figure, clips, members } in &mut self.groups {
            let is_seen = |&(place, reach): &(Vec3, f32)| place.distance(eye) < 1.1 * sight * reach;
            if !clips.is_empty() && members.iter().any(is_seen) {
                figure.pose(scene, clips, clock);
            }
        }
    }
}

/// Lights a model as the road is lit, so that cars on it have shadows and their lamps shine on it.
fn catch_shadows(asset: &Asset, registry: &mut Registry, name: &str) {
    for (number, (_, own)) in asset.materials().iter().enumerate() {
        let is_plain = own.normal_map.is_none()
            && own.glow_map.is_none()
            && own.transparency == Transparency::Opaque;
        let material = registry
            .find(&Asset::material_name(name, number))
            .and_then(|it| registry.material_mut(it));
        if let Some(material) = material.filter(|it| is_plain && it.shading == Shading::Gouraud) {
            material.shading = Shading::Ground;
        }
    }
}

/// Its exact mesh if that is known, and otherwise its box.
fn stand_in(prop: &PropModel) -> Model {
    if prop.shape.triangles.is_empty() {
        let mut shape = Shape::new(0);
        shape.paint(STAND_IN).block([0.0; 3], [1.0; 3]);
        return Shape::into_model(vec![(0.0, shape)]);
    }
    let vertex = |&point: &[f32; 3]| Vertex {
        colour: rgb(STAND_IN).extend(1.0),
        ..Vertex::at(prop.to_prop.transform_point3(point.into()))
    };
    let (vertices, triangles) =
        (prop.shape.positions.iter().map(vertex).collect(), prop.shape.triangles.clone());
    Mesh { material: Some(Finish::Cloth.name().into()), vertices, triangles }.into()
}
