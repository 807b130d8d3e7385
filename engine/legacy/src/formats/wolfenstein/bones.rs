//! The skeleton and the frames that MDS and MDX share. A bone has a fixed length, and a frame gives its
//! direction from its parent and its own turn, both in the model's space.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::binary::Bytes;
use crate::bind_pose::Point;
use crate::error::{Result, ensure};
use crate::limits::{Budget, Limit};
use crate::skeleton::{Node, Transform, from_euler, parents_first};

/// In bytes.
const FRAME_HEADER: usize = 52;
const PACKED_BONE: usize = 12;
/// How much of a model is looked at to tell which way its bones turn.
const SAMPLED_FRAMES: usize = 8;
const SAMPLED_POINTS: usize = 4096;

pub(super) struct Bones {
    pub(super) nodes: Vec<Node>,
    /// Parents first.
    pub(super) order: Vec<usize>,
    /// Each one's distance from its parent.
    lengths: Vec<f32>,
    is_tag: Vec<bool>,
    frames: Vec<PackedFrame>,
}

struct PackedFrame {
    /// The least and the greatest corner of a box round the mesh.
    bounds: [Vec3; 2],
    origin: Vec3,
    /// For each bone: pitch, yaw and roll, a gap, and the pitch and yaw of the way to it.
    angles: Vec<[i16; 6]>,
}

fn rotation(pitch: i16, yaw: i16, roll: i16) -> Quat {
    from_euler(Vec3::from([roll, pitch, yaw].map(f32::from)) * (TAU / 65536.0))
}

impl Bones {
    /// Each table is given by its count and its offset.
    pub(super) fn read(
        budget: &Budget,
        file: Bytes,
        [count, bones_at]: [usize; 2],
        [frames, frames_at]: [usize; 2],
    ) -> Result<Self> {
        ensure!(
            count > 0 && frames > 0,
            "it has {count} bones and {frames} frames, and needs one of each"
        );
        let bone_table = file.table("bones", bones_at, count, 80)?;
        let frame_table =
            file.table("frames", frames_at, frames, FRAME_HEADER + PACKED_BONE * count)?;
        budget.clone().spend(Limit::Nodes, count)?;
        budget.clone().spend_frames(Limit::Poses, frames, count)?;
        let (mut nodes, mut lengths, mut is_tag) = (Vec::new(), Vec::new(), Vec::new());
        for mut bone in bone_table {
            nodes.push(Node { name: bone.name(64)?, parent: bone.optional()?, ..Node::default() });
            bone.take(4)?;
            lengths.push(bone.float()?);
            is_tag.push(bone.u32()? & 1 == 1);
        }
        let frame = |mut frame: Bytes| {
            let bounds = frame.several(|it| it.several(Bytes::any_f32).map(Vec3::from_array))?;
            let origin = frame.take(16).and_then(|_| frame.vec3())?;
            let angles = (0..count).map(|_| frame.several(Bytes::i16)).collect::<Result<_>>()?;
            Ok(PackedFrame { bounds, origin, angles })
        };
        let frames = frame_table.map(frame).collect::<Result<_>>()?;
        Ok(Self { order: parents_first(&nodes)?, nodes, lengths, is_tag, frames })
    }

    pub(super) fn frames(&self) -> usize {
        self.frames.len()
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|it| it.nodes.iter().map(|node| (&node.name, node.parent)));
        own.eq(others)
    }

    /// Each bone in the model's space.
    pub(super) fn pose(&self, frame: usize, is_transposed: bool) -> Vec<Transform> {
        let (frame, mut pose) = (&self.frames[frame], vec![Transform::default(); self.nodes.len()]);
        for &bone in &self.order {
            let [pitch, yaw, roll, _, way_pitch, way_yaw] = frame.angles[bone];
            let start =
                self.nodes[bone].parent.map_or(frame.origin, |parent| pose[parent].translation);
            let place = start + rotation(way_pitch, way_yaw, 0) * Vec3::X * self.lengths[bone];
            let turn = rotation(pitch, yaw, roll);
            let is_inverse = is_transposed && !self.is_tag[bone];
            pose[bone] = Transform::rigid(place, if is_inverse { turn.conjugate() } else { turn });
        }
        pose
    }

    /// The formats' descriptions turn a bone by its angles. The games' source turns all but a tag by
    /// the transposed matrix, which is the opposite turn. A file shows which it was made for: the
    /// wrong one pulls a vertex's weights apart, and takes it out of its frame's box.
    pub(super) fn is_transposed(&self, meshes: &[Vec<Point>]) -> bool {
        let misfit = |is_transposed| {
            let in_frame = |frame: usize| {
                let pose: Vec<_> =
                    self.pose(frame, is_transposed).iter().map(Transform::matrix).collect();
                let [least, greatest] = self.frames[frame].bounds;
                let outside = |at: Vec3| {
                    if least.cmplt(greatest).any() {
                        at.distance(at.max(least).min(greatest))
                    } else {
                        0.0
                    }
                };
                let points = meshes.iter().flatten().take(SAMPLED_POINTS);
                points
                    .map(|point| point.spread(&pose) + outside(point.position(&pose)))
                    .sum::<f32>()
            };
            (0..self.frames())
                .step_by(self.frames().div_ceil(SAMPLED_FRAMES))
                .map(in_frame)
                .sum::<f32>()
        };
        misfit(true) < 0.5 * misfit(false) - 1e-3
    }
}
