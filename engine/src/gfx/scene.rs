//! The actor tree, and everything else that a frame is drawn from.

use std::ops::{Index, IndexMut};

use glam::{Affine3A, Vec3};
use slotmap::{DefaultKey, SlotMap};

use super::{Actor, Beam, Bounds, Decals, Environment, Id, Particle, Registry, Role, Viewport};
use crate::Rect;

/// What culling first asks of an actor. Its parent keeps it, so that most are never looked up.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    pub(crate) id: Id<Actor>,
    /// Of a sphere round it and all below it, in its parent's space. There is none if nothing can show.
    pub(crate) sphere: Option<(Vec3, f32)>,
    pub(crate) draw_distance: f32,
}

impl Child {
    fn of(id: Id<Actor>, Node { actor, bounds, .. }: &Node) -> Self {
        let shows = actor.visible && !bounds.is_empty();
        let sphere = shows.then(|| (bounds.centre(), bounds.radius()));
        Self { id, sphere, draw_distance: actor.draw_distance }
    }
}

pub(crate) struct Node {
    pub(crate) actor: Actor,
    parent: Option<Id<Actor>>,
    pub(crate) children: Vec<Child>,
    /// Round its models, lights and descendants, in its parent's space.
    bounds: Bounds,
    /// The bounds are out of date, as are those of every ancestor.
    stale: bool,
}

/// A tree of actors, with the resources that they use.
///
/// Indexing with an actor's [`Id`] reads or changes it, and panics if it has been removed.
pub struct Scene {
    /// The textures, materials and models that its actors use.
    pub registry: Registry,
    /// Its sky, fog and ambient light.
    pub environment: Environment,
    /// Drawn in every frame until the caller removes them.
    pub particles: Vec<Particle>,
    /// Drawn in every frame, in world space.
    pub decals: Vec<Decals>,
    pub(crate) nodes: SlotMap<DefaultKey, Node>,
    root: Id<Actor>,
}

impl Default for Scene {
    fn default() -> Self {
        let mut nodes = SlotMap::new();
        let root = Id::new(nodes.insert(Node::new(Actor::default(), None)));
        let (registry, environment, particles, decals) = Default::default();
        Self { registry, environment, particles, decals, nodes, root }
    }
}

impl Node {
    fn new(actor: Actor, parent: Option<Id<Actor>>) -> Self {
        Self { actor, parent, children: Vec::new(), bounds: Bounds::EMPTY, stale: true }
    }
}

impl Scene {
    /// The actor from which all others descend. It cannot be removed.
    pub fn root(&self) -> Id<Actor> {
        self.root
    }

    /// Adds an actor as the last child of `parent`.
    ///
    /// # Panics
    /// If `parent` has been removed.
    pub fn add(&mut self, parent: Id<Actor>, actor: Actor) -> Id<Actor> {
        self.mark_stale(parent);
        let id = Id::new(self.nodes.insert(Node::new(actor, Some(parent))));
        let child = Child::of(id, &self.nodes[id.key]);
        self.nodes.get_mut(parent.key).expect("the parent has been removed").children.push(child);
        id
    }

    /// Removes an actor and its descendants. The root stays.
    pub fn remove(&mut self, id: Id<Actor>) {
        let Some(parent) = self.nodes.get(id.key).and_then(|node| node.parent) else { return };
        self.mark_stale(parent);
        if let Some(parent) = self.nodes.get_mut(parent.key) {
            parent.children.retain(|child| child.id != id);
        }
        let mut removing = vec![id];
        while let Some(id) = removing.pop() {
            let children = self.nodes.remove(id.key).into_iter().flat_map(|node| node.children);
            removing.extend(children.map(|child| child.id));
        }
    }

    /// None once it has been removed.
    pub fn get(&self, id: Id<Actor>) -> Option<&Actor> {
        self.nodes.get(id.key).map(|node| &node.actor)
    }

    /// An actor and its descendants, each before its children.
    pub fn subtree(&self, top: Id<Actor>) -> impl Iterator<Item = Id<Actor>> {
        let mut waiting = vec![top];
        std::iter::from_fn(move || {
            let id = waiting.pop()?;
            waiting.extend(self.nodes.get(id.key)?.children.iter().rev().map(|child| child.id));
            Some(id)
        })
    }

    /// The first actor of that name.
    pub fn find(&self, name: &str) -> Option<Id<Actor>> {
        self.subtree(self.root).find(|&id| self[id].name == name)
    }

    /// From an actor's own space to the world's.
    pub fn world_transform(&self, id: Id<Actor>) -> Affine3A {
        let ancestors =
            std::iter::successors(self.nodes.get(id.key), |node| self.nodes.get(node.parent?.key));
        ancestors.fold(Affine3A::IDENTITY, |below, node| node.actor.transform * below)
    }

    /// What a camera actor sees, or nothing if the actor is no camera.
    pub fn viewport(&self, id: Id<Actor>, rect: Rect) -> Option<Viewport> {
        let Role::Camera(camera) = self.get(id)?.role else { return None };
        Some(Viewport::new(camera, self.world_transform(id), rect))
    }

    /// Brings names and bounds up to date, before a frame.
    pub(crate) fn refresh(&mut self) {
        if self.registry.bind() {
            self.nodes.values_mut().for_each(|node| node.stale = true);
        }
        self.refresh_bounds(self.root);
    }

    fn refresh_bounds(&mut self, id: Id<Actor>) {
        let node = &mut self.nodes[id.key];
        if !std::mem::take(&mut node.stale) {
            return;
        }
        let own = match node.actor.role {
            Role::Model(model) => self.registry.model_bounds(model),
            Role::Light(light) => match light.beam {
                Beam::Directional => Bounds::EVERYWHERE,
                Beam::Point { range } | Beam::Spot { range, .. } => {
                    Bounds { min: Vec3::splat(-range), max: Vec3::splat(range) }
                }
            },
            Role::Group | Role::Camera(_) => Bounds::EMPTY,
        };
        let (mut children, mut all) = (std::mem::take(&mut node.children), own);
        for child in &mut children {
            if self.nodes[child.id.key].stale {
                self.refresh_bounds(child.id);
                *child = Child::of(child.id, &self.nodes[child.id.key]);
            }
            all = all.union(self.nodes[child.id.key].bounds);
        }
        let node = &mut self.nodes[id.key];
        node.children = children;
        // A transform that is not finite must not spoil the bounds of its siblings.
        let bounds = all.transformed(&node.actor.transform);
        node.bounds = if bounds.is_empty() { Bounds::EMPTY } else { bounds };
    }

    /// The root, as of the last [`Self::refresh`].
    pub(crate) fn top(&self) -> Child {
        Child::of(self.root, &self.nodes[self.root.key])
    }

    fn mark_stale(&mut self, id: Id<Actor>) {
        let mut next = Some(id);
        while let Some(node) = next.and_then(|id| self.nodes.get_mut(id.key))
            && !node.stale
        {
            node.stale = true;
            next = node.parent;
        }
    }
}

impl Index<Id<Actor>> for Scene {
    type Output = Actor;

    fn index(&self, id: Id<Actor>) -> &Actor {
        self.get(id).expect("the actor has been removed")
    }
}

impl IndexMut<Id<Actor>> for Scene {
    fn index_mut(&mut self, id: Id<Actor>) -> &mut Actor {
        self.mark_stale(id);
        &mut self.nodes.get_mut(id.key).expect("the actor has been removed").actor
    }
}
