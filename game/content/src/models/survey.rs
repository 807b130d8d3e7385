//! Finds a car's parts among a model's nodes and materials.

use chicane_data::{Finding, nearest_name, printable};
use chicane_engine::gfx::{Asset, Bounds, Pose};
use chicane_physics::Tags;
use glam::{Affine3A, Vec3};

use super::tags::{self, End, Tag};

/// Of each kind of tag, only so many are used.
const MOST_TAGS: usize = 16;
/// A wheel seen from the side is at most this many times as long as it is high.
const ROUND: f32 = 1.35;

/// A model's nodes at rest.
pub(super) struct Survey<'a> {
    pub(super) asset: &'a Asset,
    pub(super) pose: Pose,
}

impl Survey<'_> {
    /// For each node, the box round it and its descendants after a transform.
    pub(super) fn extents(&self, transform: Affine3A) -> Vec<Bounds> {
        let nodes = self.asset.nodes();
        let own = (0..nodes.len()).map(|node| self.asset.node_bounds(&self.pose, node, transform));
        let mut extents: Vec<_> = own.collect();
        for (number, node) in nodes.iter().enumerate().rev() {
            node.parent.into_iter().for_each(|it| extents[it] = extents[it].union(extents[number]));
        }
        // A node with no mesh marks a point.
        for (extent, placement) in extents.iter_mut().zip(&self.pose.placements) {
            if extent.is_empty() {
                *extent =
                    Bounds::around([transform.transform_point3(placement.translation.into())]);
            }
        }
        extents
    }

    fn named(&self, names: &[String], key: &str) -> Result<Vec<usize>, Finding> {
        let known = || self.asset.nodes().iter().map(|node| node.name.as_str());
        let find = |(index, name): (usize, &String)| {
            find(known(), name, "node", &format!("tags.{key}[{index}]"))
        };
        names.iter().enumerate().map(find).collect()
    }

    /// The nodes that `is_wanted` takes, without those within them.
    fn outermost(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        let (mut is_taken, mut found) = (Vec::<bool>::new(), Vec::new());
        for (number, node) in self.asset.nodes().iter().enumerate() {
            let is_within = node.parent.is_some_and(|parent| is_taken[parent]);
            found.extend((!is_within && is_wanted(number)).then_some(number));
            is_taken.push(is_within || found.last() == Some(&number));
        }
        found
    }

    pub(super) fn tagged(
        &self,
        names: Option<&[String]>,
        key: &str,
        tag: Tag,
    ) -> Result<Vec<usize>, Finding> {
        let nodes = self.asset.nodes();
        let is_tagged = |it: usize| tags::tag_of(&nodes[it].name) == Some(tag);
        let usual = || self.outermost(is_tagged).into_iter().take(MOST_TAGS).collect();
        names.map_or_else(|| Ok(usual()), |names| self.named(names, key))
    }

    /// Each wheel's node, and its end of the car if that is said.
    pub(super) fn wheels(
        &self,
        given: &Tags,
        extents: &[Bounds],
        whole: Bounds,
    ) -> Result<Vec<(usize, Option<End>)>, Finding> {
        let nodes = self.asset.nodes();
        let could_roll = |node: usize| {
            let (size, low) = (extents[node].size(), extents[node].min.y);
            let is_round =
                [size.x, size.z].iter().any(|&it| it <= ROUND * size.y && size.y <= ROUND * it);
            let is_low =
                low < whole.min.y + if size.y > 0.0 { 0.5 * size.y } else { whole.size().y };
            // A group of all four is round in neither direction, and a spare is off the ground.
            is_round && is_low && size.y < whole.size().y
        };
        let usual = self
            .outermost(|it| tags::tag_of(&nodes[it].name) == Some(Tag::Wheel) && could_roll(it));
        let end = |node: usize| {
            let line = std::iter::successors(Some(node), |&it| nodes[it].parent);
            (node, line.take(2).find_map(|it| tags::end_of(&nodes[it].name)))
        };
        let mut wheels: Vec<_> = usual.into_iter().take(2 * MOST_TAGS).map(end).collect();
        let lists = [
            (&given.front_wheels, "front_wheels", End::Front),
            (&given.rear_wheels, "rear_wheels", End::Rear),
        ];
        for (names, key, end) in lists {
            let Some(names) = names else { continue };
            let named = self.named(names, key)?;
            wheels.retain(|wheel| wheel.1 != Some(end) && !named.contains(&wheel.0));
            wheels.extend(named.into_iter().map(|node| (node, Some(end))));
        }
        if given.front_wheels.is_some() && given.rear_wheels.is_some() {
            wheels.retain(|wheel| wheel.1.is_some());
        }
        Ok(wheels)
    }

    /// The textureless material named as paint that has the most triangles' area.
    pub(super) fn paint(&self, given: Option<&String>) -> Result<Option<usize>, Finding> {
        let materials = self.asset.materials();
        if let Some(name) = given {
            return find(materials.iter().map(|it| it.0.as_str()), name, "material", "tags.paint")
                .map(Some);
        }
        let areas = self.asset.material_areas();
        let is_paint =
            |&it: &usize| tags::is_paint(&materials[it].0) && materials[it].1.texture.is_none();
        Ok((0..materials.len()).filter(is_paint).max_by(|&a, &b| areas[a].total_cmp(&areas[b])))
    }

    /// A place for the bonnet camera, clear of all that is ahead of it.
    pub(super) fn over_the_nose(&self, to_car: Affine3A, bounds: Bounds) -> Vec3 {
        let (z, mut top) = (bounds.min.z + 0.25 * bounds.size().z, 0.5_f32);
        self.asset.each_mesh(&self.pose, false, |mesh| {
            for triangle in &mesh.triangles {
                let corners =
                    triangle.map(|it| to_car.transform_point3(mesh.vertices[it as usize].position));
                for (from, to) in [0, 1, 2].map(|side| (corners[side], corners[(side + 1) % 3])) {
                    if from.z <= z {
                        let cut = if to.z > z {
                            from.lerp(to, (z - from.z) / (to.z - from.z))
                        } else {
                            to
                        };
                        top = top.max(from.y).max(cut.y);
                    }
                }
            }
        });
        Vec3::new(0.0, top + 0.3, z)
    }
}

fn find<'a>(
    known: impl Iterator<Item = &'a str> + Clone,
    name: &str,
    what: &str,
    field: &str,
) -> Result<usize, Finding> {
    known.clone().position(|it| it == name).ok_or_else(|| {
        let nearest = nearest_name(name, known.filter(|it| !it.is_empty()));
        let help = nearest.map_or(format!("none of its {what}s has a name"), |it| {
            format!("the nearest is `{}`", it.0)
        });
        Finding::error(field, format!("the model has no {what} `{}`", printable(name))).help(help)
    })
}
