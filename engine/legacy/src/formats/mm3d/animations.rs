//! MM3D's two kinds of animation: keys on joints, and whole frames of vertices.

use glam::{Affine3A, Mat4, Quat, Vec3};

use super::sections::{FRAME_CLIPS, FRAME_POINTS, SKELETAL_CLIPS, Sections};
use super::{Tag, placement, rigid, within_joint};
use crate::binary::Bytes;
use crate::error::{Result, ensure, index};
use crate::limits::{Budget, Limit};
use crate::model::{Clip, Frame, Mesh, Shape};
use crate::skeleton::{Node, Transform, from_euler, parents_first, placements};

/// One joint's keys in one animation, each with its frame, in order.
#[derive(Clone, Default)]
struct Keys {
    translations: Vec<(usize, Vec3)>,
    rotations: Vec<(usize, Quat)>,
}

/// Reads what both kinds begin with: an empty clip, and how many frames follow.
fn head(budget: &mut Budget, record: &mut Bytes, nodes: usize) -> Result<(Clip, usize)> {
    let (loops, name, rate) = (record.u16()? & 1 == 1, record.text()?, record.any_f32()?);
    let count = record.count()?;
    budget.spend(Limit::Clips, 1)?;
    budget.spend_frames(Limit::Poses, count, nodes)?;
    Ok((Clip { name, rate, loops, frames: Vec::new() }, count))
}

/// The keys on either side of a frame, and how far it is from the one to the other. In a loop of
/// `period` frames, the last key leads to the first.
fn around<T: Copy>(
    keys: &[(usize, T)],
    frame: usize,
    period: Option<usize>,
) -> Option<(T, T, f32)> {
    let (&first, &last) = (keys.first()?, keys.last()?);
    let reached = keys.partition_point(|key| key.0 <= frame);
    let (from, to, passed, span) =
        match (reached.checked_sub(1).map(|it| keys[it]), keys.get(reached), period) {
            (Some(from), Some(to), _) => (from.1, to.1, frame - from.0, to.0 - from.0),
            (_, _, Some(period)) => {
                (last.1, first.1, (frame + period - last.0) % period, first.0 + period - last.0)
            }
            (Some(_), None, None) => (last.1, last.1, 0, 1),
            (None, _, None) => (first.1, first.1, 0, 1),
        };
    Some((from, to, passed as f32 / span as f32))
}

/// The `nodes` are the joints and then the `tags`.
pub(super) fn skeletal(
    sections: &Sections,
    budget: &mut Budget,
    nodes: &[Node],
    tags: &[Tag],
) -> Result<Vec<Clip>> {
    let (joints, order, mut clips) = (nodes.len() - tags.len(), parents_first(nodes)?, Vec::new());
    sections.each(SKELETAL_CLIPS, |record| {
        let (mut clip, count) = head(budget, record, nodes.len())?;
        let mut keys = vec![Keys::default(); joints];
        for frame in 0..count {
            let keyed = record.count()?;
            ensure!(
                keyed <= 2 * joints,
                "frame {frame} of `{}` has {keyed} keys for {joints} joints",
                clip.name
            );
            for _ in 0..keyed {
                let keys = &mut keys[index(record.count()?, joints, "joint")?];
                match (record.u8()?, record.vec3()?) {
                    (0, angles) => keys.rotations.push((frame, from_euler(angles))),
                    (_, shift) => keys.translations.push((frame, shift)),
                }
            }
        }
        let period = clip.loops.then_some(count);
        for frame in 0..count {
            let mut poses: Vec<_> = nodes.iter().map(|node| node.rest).collect();
            for (pose, keys) in poses.iter_mut().zip(&keys) {
                // A key moves its joint from rest, in the joint's own space.
                let shift = around(&keys.translations, frame, period).map(|(a, b, t)| a.lerp(b, t));
                let turn = around(&keys.rotations, frame, period).map(|(a, b, t)| a.lerp(b, t));
                pose.translation += pose.rotation * shift.unwrap_or_default();
                pose.rotation *= turn.unwrap_or_default();
            }
            let placed = placements(nodes, &order, |node| poses[node]);
            for (pose, tag) in
                poses[joints..].iter_mut().zip(tags).filter(|it| it.1.weights.len() > 1)
            {
                *pose = skinned(tag, nodes, &placed);
            }
            clip.frames.push(Frame { shape: None, poses });
        }
        clips.push(clip);
        Ok(())
    })?;
    Ok(clips)
}

/// A tag in the model's space, moved by its joints as a vertex would be.
fn skinned(tag: &Tag, nodes: &[Node], placed: &[Affine3A]) -> Transform {
    let total: f32 = tag.weights.iter().map(|weight| weight.1).sum();
    let motion = |&(joint, share): &(usize, f32)| {
        Mat4::from(placed[joint] * nodes[joint].inverse_bind.unwrap_or_default()) * (share / total)
    };
    rigid(Affine3A::from_mat4(tag.weights.iter().map(motion).sum()) * tag.rest.matrix())
}

/// Gives the mesh a shape for every frame. The nodes after the `joints` are tags.
pub(super) fn by_frames(
    sections: &Sections,
    budget: &mut Budget,
    nodes: &[Node],
    joints: usize,
    mesh: &mut Mesh,
) -> Result<Vec<Clip>> {
    // Each group's share of the frames is counted in earnest when it is taken out.
    let (mut clips, mut room) = (Vec::new(), budget.clone());
    sections.each(FRAME_CLIPS, |record| {
        let (mut clip, count) = head(budget, record, nodes.len())?;
        room.spend_frames(Limit::FramePoints, count, mesh.points.len())?;
        for _ in 0..count {
            let points = mesh.points.iter().map(|_| record.vec3()).collect::<Result<_>>()?;
            clip.frames.push(Frame { shape: Some(mesh.shapes.len()), poses: Vec::new() });
            mesh.shapes.push(Shape { points, normals: Vec::new() });
        }
        clips.push(clip);
        Ok(())
    })?;
    sections.each(FRAME_POINTS, |record| {
        let (_, [number, count]) = (record.u16()?, record.counts()?);
        let number = index(number, clips.len(), "frame animation")?;
        room.spend_frames(Limit::Poses, count, nodes.len())?;
        let frames = &mut clips[number].frames;
        ensure!(
            count <= frames.len(),
            "its points have {count} frames in an animation of {}",
            frames.len()
        );
        for frame in frames.iter_mut().take(count).filter(|_| nodes.len() > joints) {
            frame.poses = nodes[..joints].iter().map(|joint| joint.rest).collect();
            for tag in &nodes[joints..] {
                frame.poses.push(within_joint(nodes, tag.parent, placement(record)?));
            }
        }
        Ok(())
    })?;
    Ok(clips)
}
