//! Joints and tags: their tree, and the way between their own spaces and the model's.

use chicane_data::quoted;
use glam::{Affine3A, EulerRot, Mat3, Quat, Vec3, Vec4};

use crate::error::{Result, ensure};
use crate::limits::DEEPEST;

/// A joint or a tag.
#[derive(Clone, Default)]
pub(crate) struct Node {
    pub(crate) name: String,
    pub(crate) parent: Option<usize>,
    pub(crate) rest: Transform,
    /// A joint's, from the meshes' space to its own as they were bound. A tag has none.
    pub(crate) inverse_bind: Option<Affine3A>,
}

/// Scales, then rotates, then translates.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Transform {
    pub(crate) translation: Vec3,
    pub(crate) rotation: Quat,
    pub(crate) scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self::rigid(Vec3::ZERO, Quat::IDENTITY)
    }
}

impl Transform {
    pub(crate) fn rigid(translation: Vec3, rotation: Quat) -> Self {
        Self { translation, rotation, scale: Vec3::ONE }
    }

    /// Axes that span no volume give no turn.
    pub(crate) fn from_axes(translation: Vec3, axes: Mat3) -> Self {
        if !axes.determinant().is_normal() {
            return Self::rigid(translation, Quat::IDENTITY);
        }
        let (scale, rotation, _) = Affine3A::from_mat3(axes).to_scale_rotation_translation();
        // Rounding in a file is not meant as a stretch.
        let scale = if scale.abs_diff_eq(Vec3::ONE, 1e-4) { Vec3::ONE } else { scale };
        Self { translation, rotation: unit(rotation.into()), scale }
    }

    pub(crate) fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// This, as it is seen from a `parent` that does not scale.
    pub(crate) fn within(&self, parent: &Self) -> Self {
        let undo = parent.rotation.conjugate();
        let translation = undo * (self.translation - parent.translation);
        Self { translation, rotation: undo * self.rotation, scale: self.scale }
    }
}

pub(crate) fn unit(numbers: Vec4) -> Quat {
    numbers.try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
}

/// The unit quaternion with this vector part, whose W is not positive.
pub(crate) fn with_negative_w(xyz: Vec3) -> Quat {
    unit(xyz.extend(-(1.0 - xyz.length_squared()).max(0.0).sqrt()))
}

/// Turns about X, then Y, then Z, in radians.
pub(crate) fn from_euler(angles: Vec3) -> Quat {
    Quat::from_euler(EulerRot::ZYX, angles.z, angles.y, angles.x)
}

/// The nodes' numbers, each after its parent's. It refuses a parent that is not there, and a cycle.
pub(crate) fn parents_first(nodes: &[Node]) -> Result<Vec<usize>> {
    let (count, name) = (nodes.len(), |node: usize| quoted(&nodes[node].name));
    for (number, node) in nodes.iter().enumerate() {
        let Some(parent) = node.parent else { continue };
        ensure!(
            parent < count,
            "the parent of the joint {} is joint {parent}, but there are only {count}",
            name(number)
        );
    }
    let mut depths = Vec::new();
    for number in 0..count {
        let line = std::iter::successors(Some(number), |&node| nodes[node].parent);
        // A line of ancestors that is longer than the list has gone round a cycle.
        let (depth, last) = line.take(count + 1).enumerate().last().unwrap_or_default();
        ensure!(depth < count, "its joints form a cycle: {} is its own ancestor", name(last));
        ensure!(
            depth < DEEPEST,
            "the joint {} is nested over the limit of {DEEPEST} deep",
            name(number)
        );
        depths.push(depth);
    }
    let mut order: Vec<_> = (0..nodes.len()).collect();
    order.sort_by_key(|&node| depths[node]);
    Ok(order)
}

/// From each node's space to the model's, with each posed within its parent. `order` has parents first.
pub(crate) fn placements(
    nodes: &[Node],
    order: &[usize],
    pose: impl Fn(usize) -> Transform,
) -> Vec<Affine3A> {
    let mut all = vec![Affine3A::IDENTITY; nodes.len()];
    for &node in order {
        let parent = nodes[node].parent.map_or(Affine3A::IDENTITY, |parent| all[parent]);
        all[node] = parent * pose(node).matrix();
    }
    all
}

/// Rigid poses in the model's space, as each is within its parent.
pub(crate) fn relative(nodes: &[Node], poses: &[Transform]) -> Vec<Transform> {
    let within = |(node, pose): (&Node, &Transform)| {
        node.parent.map_or(*pose, |parent| pose.within(&poses[parent]))
    };
    nodes.iter().zip(poses).map(within).collect()
}

/// Makes joints of the nodes, for meshes that are given in the rest pose.
pub(crate) fn bind_at_rest(nodes: &mut [Node]) -> Result<()> {
    let bound = placements(nodes, &parents_first(nodes)?, |node| nodes[node].rest);
    for (node, placement) in nodes.iter_mut().zip(bound) {
        let inverse = placement.inverse();
        ensure!(
            inverse.is_finite(),
            "the joint {} is scaled to nothing, or lies too far out",
            quoted(&node.name)
        );
        node.inverse_bind = Some(inverse);
    }
    Ok(())
}
