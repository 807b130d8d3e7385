//! Where a model's nodes and vertices are at one moment: animation, morph targets and linear
//! blend skinning.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Mat3A, Vec3, Vec3A};

use super::animation::{Property, rotation};
use super::builder::Primitive;
use super::{Asset, Clip, Trs};
use crate::gfx::Vertex;
use crate::gfx::bounds::length;

/// A model at rest, or at a moment of its animations.
#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    /// For each node, from its own space to the model's.
    pub placements: Vec<Affine3A>,
    /// Those of morph targets, for the nodes where they are animated.
    weights: BTreeMap<usize, Vec<f32>>,
}

impl Asset {
    /// The first animation, and each later one that moves only what those before leave alone.
    /// Blender exports one for each object, to be played together, and one for each of a character's
    /// actions, to be played apart.
    pub fn default_clips(&self) -> Vec<usize> {
        let mut moved = BTreeSet::new();
        let mut is_apart = |clip: &Clip| {
            let targets = clip.channels.iter().map(|channel| (channel.node, channel.property));
            let is_apart = targets.clone().all(|target| !moved.contains(&target));
            moved.extend(targets.filter(|_| is_apart));
            is_apart
        };
        (0..self.clips.len()).filter(|&number| is_apart(&self.clips[number])).collect()
    }

    /// The pose with no animation playing.
    pub fn rest_pose(&self) -> Pose {
        self.pose(&[], 0.0)
    }

    /// With the animations of these numbers playing for so long.
    pub fn pose(&self, clips: &[usize], seconds: f32) -> Pose {
        let mut placements: Vec<_> = self.nodes.iter().map(|node| node.transform).collect();
        let (mut moved, mut weights) = (BTreeMap::new(), BTreeMap::new());
        for clip in clips.iter().filter_map(|&number| self.clips.get(number)) {
            let time = if clip.length > 0.0 { seconds.rem_euclid(clip.length) } else { 0.0 };
            for channel in &clip.channels {
                let (node, mut value) = (channel.node, [0.0; 4]);
                if channel.property == Property::Weights {
                    let all = weights.entry(node).or_insert_with(|| vec![0.0; channel.width]);
                    channel.sample(time, all);
                    continue;
                }
                channel.sample(time, &mut value);
                let parts = moved.entry(node).or_insert_with(|| self.nodes[node].parts);
                match channel.property {
                    Property::Scale => parts.scale = Vec3::from_slice(&value),
                    Property::Rotation => parts.rotation = rotation(&value),
                    _ => parts.translation = Vec3::from_slice(&value),
                }
            }
        }
        for (node, Trs { translation, rotation, scale }) in moved {
            placements[node] =
                Affine3A::from_scale_rotation_translation(scale, rotation, translation);
        }
        for (number, node) in self.nodes.iter().enumerate() {
            if let Some(parent) = node.parent {
                placements[number] = placements[parent] * placements[number];
            }
        }
        Pose { placements, weights }
    }

    /// From the space of a node's [vertices](Self::vertices) to the model's. Skinning ignores
    /// the transform of the mesh's own node.
    pub(super) fn mesh_placement(&self, pose: &Pose, node: usize) -> Affine3A {
        if self.nodes[node].skin.is_some() { Affine3A::IDENTITY } else { pose.placements[node] }
    }

    /// The vertices of each primitive of a node, morphed and skinned.
    pub(super) fn vertices(&self, pose: &Pose, number: usize) -> Vec<Cow<'_, [Vertex]>> {
        self.skinned(pose, number, usize::MAX)
    }

    /// Likewise, by no more than so many sets of four joints.
    pub(super) fn skinned(
        &self,
        pose: &Pose,
        number: usize,
        sets: usize,
    ) -> Vec<Cow<'_, [Vertex]>> {
        let node = &self.nodes[number];
        let weights = pose.weights.get(&number).unwrap_or(&node.weights);
        let joints = node.skin.iter().flat_map(|&skin| &self.skins[skin].joints);
        let joints: Vec<_> = joints.map(|&(node, bind)| pose.placements[node] * bind).collect();
        let primitives = node.shape.iter().flat_map(|&shape| &self.shapes[shape].primitives);
        primitives.map(|primitive| primitive.deformed(weights, &joints, sets)).collect()
    }
}

impl Primitive {
    /// Applies the morph targets, and then skinning.
    fn deformed(&self, weights: &[f32], joints: &[Affine3A], sets: usize) -> Cow<'_, [Vertex]> {
        let mut vertices = Cow::from(&self.vertices);
        for (morph, &weight) in
            self.morphs.iter().zip(weights).filter(|&(_, &weight)| weight != 0.0)
        {
            for (vertex, &[shift, turn]) in vertices.to_mut().iter_mut().zip(morph) {
                vertex.position += shift * weight;
                vertex.normal += turn * weight;
            }
        }
        if joints.is_empty() || self.influences.is_empty() {
            return vertices;
        }
        for (number, vertex) in vertices.to_mut().iter_mut().enumerate() {
            let influences = self.influences.iter().take(sets).flat_map(|set| &set[number]);
            let (mut matrix3, mut translation, mut total) = (Mat3A::ZERO, Vec3A::ZERO, 0.0);
            for &(joint, share) in influences.filter(|&&(_, share)| share > 0.0) {
                let Some(joint) = joints.get(usize::from(joint)) else { continue };
                matrix3 += joint.matrix3 * share;
                translation += joint.translation * share;
                total += share;
            }
            if total > 0.0 {
                let mean =
                    Affine3A { matrix3: matrix3 * total.recip(), translation: translation / total };
                *vertex = moved(vertex, &mean);
            }
        }
        vertices
    }
}

/// A vertex after a transform, which may stretch and mirror.
pub(super) fn moved(vertex: &Vertex, transform: &Affine3A) -> Vertex {
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = transform.matrix3;
    let cofactors = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y));
    let side = x.dot(cofactors.x_axis).signum();
    let unit = |it: Vec3| Some(it / length(it)).filter(|it| it.is_finite()).unwrap_or_default();
    let tangent = match vertex.tangent.w {
        0.0 => vertex.tangent,
        w => unit(transform.matrix3 * vertex.tangent.truncate()).extend(w * side),
    };
    let normal = unit(cofactors * vertex.normal * side);
    Vertex { position: transform.transform_point3(vertex.position), normal, tangent, ..*vertex }
}
