//! Skins whose points are given once for each joint, in that joint's space: MD5's and Wolfenstein's.
//!
//! Such a point is at Σ shareᵢ · jointᵢ · offsetᵢ. glTF has one position p for it, and puts it at
//! Σ shareᵢ · jointᵢ · bindᵢ⁻¹ · p. The two are equal when bindᵢ · offsetᵢ = p for every weight, so we
//! need a bind pose in which a point's weights agree. MD5 gives one, and Wolfenstein's is found by
//! fitting. A weight that still disagrees gets a joint of its own, whose bind matrix makes up the gap.

use glam::{Affine3A, Mat3, Quat, Vec3};

use crate::model::Model;
use crate::skeleton::Node;
use crate::source::Source;

/// As a share of the model's size: a weight that moves its point by less than this is left as it is.
const TOLERANCE: f32 = 1e-4;
const MOST_ADDED_JOINTS: usize = 1024;
const FITTING_SWEEPS: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Weight {
    pub(crate) joint: usize,
    pub(crate) share: f32,
    pub(crate) offset: Vec3,
}

/// A point's weights, without the idle ones, and with shares that sum to 1.
pub(crate) struct Point(Vec<Weight>);

impl Point {
    pub(crate) fn new(mut weights: Vec<Weight>) -> Self {
        weights.retain(|weight| weight.share > 0.0);
        let total: f32 = weights.iter().map(|weight| weight.share).sum();
        weights.iter_mut().for_each(|weight| weight.share /= total);
        Self(weights)
    }

    pub(crate) fn position(&self, pose: &[Affine3A]) -> Vec3 {
        self.0.iter().map(|weight| weight.position(pose) * weight.share).sum()
    }

    /// How far its weights are from agreeing.
    pub(crate) fn spread(&self, pose: &[Affine3A]) -> f32 {
        let position = self.position(pose);
        self.0.iter().map(|weight| weight.position(pose).distance(position) * weight.share).sum()
    }
}

impl Weight {
    fn position(&self, pose: &[Affine3A]) -> Vec3 {
        pose[self.joint].transform_point3(self.offset)
    }
}

/// Moves the joints of a `pose` until the weights agree: each in `order` is fitted to the points that
/// it shares with those before it, and then all are refitted a few times.
pub(crate) fn fit(pose: &mut [Affine3A], order: &[usize], meshes: &[Vec<Point>]) {
    let mut shared = vec![Vec::new(); pose.len()];
    for point in meshes.iter().flatten().filter(|point| point.0.len() > 1) {
        point.0.iter().for_each(|weight| shared[weight.joint].push((weight.offset, point)));
    }
    let mut is_placed = vec![false; pose.len()];
    for &joint in order.iter().cycle().take(FITTING_SWEEPS * order.len()) {
        let target = |&(offset, point): &(Vec3, &Point)| {
            let mut others = point.0.iter();
            let other = others.find(|other| other.joint != joint && is_placed[other.joint])?;
            Some((offset, other.position(pose)))
        };
        let pairs: Vec<_> = shared[joint].iter().filter_map(target).collect();
        if !pairs.is_empty() {
            pose[joint] = best_fit(&pairs, Quat::from_affine3a(&pose[joint]));
        }
        is_placed[joint] = true;
    }
}

/// The rigid motion that best takes the first of each pair to the second. The rotation follows the
/// torque of their covariance from `start`, so a turn that the pairs leave open stays as it is.
fn best_fit(pairs: &[(Vec3, Vec3)], start: Quat) -> Affine3A {
    let count = pairs.len() as f32;
    let from = pairs.iter().map(|pair| pair.0).sum::<Vec3>() / count;
    let to = pairs.iter().map(|pair| pair.1).sum::<Vec3>() / count;
    let outer = |a: Vec3, b: Vec3| Mat3::from_cols(a * b.x, a * b.y, a * b.z);
    let covariance: Mat3 = pairs.iter().map(|pair| outer(pair.1 - to, pair.0 - from)).sum();
    let mut rotation = start.normalize();
    for _ in 0..256 {
        let axes = Mat3::from_quat(rotation);
        let columns = [0, 1, 2].map(|axis| (axes.col(axis), covariance.col(axis)));
        let torque: Vec3 = columns.iter().map(|(axis, pull)| axis.cross(*pull)).sum();
        let stiffness: f32 = columns.iter().map(|(axis, pull)| axis.dot(*pull)).sum();
        let step = torque / stiffness.abs().max(torque.length());
        if !step.is_finite() || step.length() < 1e-7 {
            break;
        }
        rotation = (Quat::from_scaled_axis(step) * rotation).normalize();
    }
    Affine3A::from_rotation_translation(rotation, to - rotation * from)
}

/// Gives the model's meshes their points and weights, and makes joints of the nodes in the `pose`.
pub(crate) fn bind(
    source: &mut Source,
    model: &mut Model,
    pose: &[Affine3A],
    meshes: &[Vec<Point>],
) {
    for (node, placement) in model.nodes.iter_mut().zip(pose) {
        node.inverse_bind = Some(placement.inverse());
    }
    let points = || meshes.iter().flatten();
    let positions = || points().map(|point| point.position(pose));
    let size =
        positions().fold(Vec3::MIN, Vec3::max).distance(positions().fold(Vec3::MAX, Vec3::min));
    let stray = |weight: &Weight, position| weight.position(pose).distance(position) * weight.share;
    let mut strays: Vec<f32> = points()
        .zip(positions())
        .flat_map(|(point, position)| point.0.iter().map(move |weight| stray(weight, position)))
        .filter(|&stray| stray > TOLERANCE * size)
        .collect();
    strays.sort_by(|a, b| b.total_cmp(a));
    let tolerance = strays.get(MOST_ADDED_JOINTS).copied().unwrap_or(TOLERANCE * size);
    if strays.len() > MOST_ADDED_JOINTS {
        source.note(format!("its weights agree in no one pose, so each may move its vertex up to {tolerance:.3} units astray"));
    }
    for (mesh, points) in model.meshes.iter_mut().zip(meshes) {
        for point in points {
            let position = point.position(pose);
            let mut joint = |weight: &Weight| {
                let is_astray = stray(weight, position) > tolerance;
                if !is_astray {
                    return weight.joint;
                }
                let mut inverse = pose[weight.joint].inverse();
                inverse.translation = (weight.offset - inverse.transform_vector3(position)).into();
                let (parent, inverse_bind) = (Some(weight.joint), Some(inverse));
                model.nodes.push(Node { parent, inverse_bind, ..Node::default() });
                model.nodes.len() - 1
            };
            mesh.weights.push(point.0.iter().map(|weight| (joint(weight), weight.share)).collect());
            mesh.points.push(position);
        }
    }
}
