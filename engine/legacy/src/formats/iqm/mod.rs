//! The Inter-Quake Model, versions 1 and 2.

mod vertices;

use glam::{Vec3, Vec4};

use super::sequences::{self, Sequence};
use crate::binary::Bytes;
use crate::error::{Result, at, ensure, index};
use crate::limits::Limit;
use crate::model::{Frame, Mesh, Model, reversed};
use crate::skeleton::{Node, Transform, bind_at_rest, unit, with_negative_w};
use crate::source::Source;

/// A joint's translation, rotation and scale. Version 1 leaves out the rotation's W.
type Channels = [f32; 10];

/// How a joint's channels are packed in a frame.
struct Packing {
    parent: Option<usize>,
    /// A bit for each channel that is in the frames.
    mask: u32,
    offsets: Channels,
    scales: Channels,
}

pub(super) fn read(source: &mut Source, file: Bytes) -> Result<Model> {
    let mut header = file.from("header", 16)?;
    let width = if header.version("IQM", &[1, 2])? == 1 { 9 } else { 10 };
    let [end, _, text_size, text_at, meshes, meshes_at, arrays, vertices, arrays_at] =
        header.counts()?;
    let [triangles, triangles_at, _, joints, joints_at, poses, poses_at] = header.counts()?;
    let [clips, clips_at, frames, frame_channels, frames_at] = header.counts()?;
    file.expect_length(end)?;
    let text = file.part("names", if text_size > 0 { text_at } else { 0 }, text_size)?;
    let name = |record: &mut Bytes| match record.count()? {
        0 => Ok(String::new()),
        offset => text.from("names", offset)?.text(),
    };

    let mut model = Model::default();
    let joint_table = file.table("joints", joints_at, joints, 8 + 4 * width)?;
    let pose_table = file.table("poses", poses_at, poses, 8 + 8 * width)?;
    source.budget.spend(Limit::Nodes, joints.max(poses))?;
    for mut joint in joint_table {
        let (name, parent) = (name(&mut joint)?, joint.optional()?);
        let rest = transform(channels(&mut joint, width)?, width);
        model.nodes.push(Node { name, parent, rest, inverse_bind: None });
    }
    let packing = |mut pose: Bytes| {
        let (parent, mask) = (pose.optional()?, pose.u32()? % (1 << width));
        Ok(Packing {
            parent,
            mask,
            offsets: channels(&mut pose, width)?,
            scales: channels(&mut pose, width)?,
        })
    };
    let packings = pose_table.map(packing).collect::<Result<Vec<_>>>()?;
    ensure!(
        poses == joints || poses == 0 || joints == 0,
        "it has {joints} joints, but poses for {poses}"
    );
    let packed: usize = packings.iter().map(|it| it.mask.count_ones() as usize).sum();
    ensure!(
        packed == frame_channels,
        "its poses have {packed} channels, and its header says {frame_channels}"
    );
    let all_frames = file.part(
        "frames",
        if packed * frames > 0 { frames_at } else { 0 },
        frames.saturating_mul(2 * packed),
    )?;
    let frame = |number: usize| {
        unpack(all_frames.part("frames", number * 2 * packed, 2 * packed)?, &packings, width)
    };
    if joints == 0 && frames > 0 {
        // A file of animations alone has only its poses to make a skeleton from.
        let node = |(it, rest): (&Packing, _)| Node { parent: it.parent, rest, ..Node::default() };
        model.nodes = packings.iter().zip(frame(0)?.poses).map(node).collect();
    }
    bind_at_rest(&mut model.nodes)?;

    let (clip_table, mut listed) = (file.table("animations", clips_at, clips, 20)?, Vec::new());
    source.budget.clone().spend(Limit::Clips, clips)?;
    for mut clip in clip_table {
        let (name, [first, count]) = (name(&mut clip)?, clip.counts()?);
        let end = first.saturating_add(count);
        ensure!(
            end <= frames,
            "the animation `{name}` runs to frame {end}, but there are only {frames}"
        );
        listed.push(Sequence {
            name,
            frames: first..end,
            rate: clip.any_f32()?,
            loops: clip.u32()? & 1 != 0,
        });
    }
    model.clips = sequences::clips(source, listed, poses, frame)?;

    let triangle_table = file.table("triangles", triangles_at, triangles, 12)?;
    let mesh_table = file.table("meshes", meshes_at, meshes, 24)?;
    let arrays = file.table("vertex arrays", arrays_at, arrays, 20)?;
    let whole = vertices::read(source, file, arrays, vertices, joints)?;
    for (number, mut record) in mesh_table.enumerate() {
        let (name, material, [_, _, first, count]) =
            (name(&mut record)?, name(&mut record)?, record.counts()?);
        let end = first.saturating_add(count);
        ensure!(
            end <= triangles,
            "mesh {number} runs to triangle {end}, but there are only {triangles}"
        );
        source.budget.clone().spend(Limit::Triangles, count)?;
        let triangle =
            |mut it: Bytes| it.several(|it| index(it.count()?, vertices, "vertex")).map(reversed);
        let own = triangle_table
            .clone()
            .skip(first)
            .take(count)
            .map(triangle)
            .collect::<Result<Vec<_>>>();
        let part =
            whole.part(&mut source.budget, &own.map_err(at(format_args!("mesh {number}")))?)?;
        let material = model.material(&mut source.budget, &material)?;
        model.meshes.push(Mesh { name, material, ..part });
    }
    Ok(model)
}

fn channels(record: &mut Bytes, width: usize) -> Result<Channels> {
    let mut all = Channels::default();
    for channel in &mut all[..width] {
        *channel = record.float()?;
    }
    Ok(all)
}

fn transform(all: Channels, width: usize) -> Transform {
    let rotation = match width {
        9 => with_negative_w(Vec3::from_slice(&all[3..])),
        _ => unit(Vec4::from_slice(&all[3..])),
    };
    Transform {
        translation: Vec3::from_slice(&all),
        rotation,
        scale: Vec3::from_slice(&all[width - 3..]),
    }
}

fn unpack(mut frame: Bytes, packings: &[Packing], width: usize) -> Result<Frame> {
    let mut poses = Vec::new();
    for Packing { mask, offsets, scales, .. } in packings {
        let mut all = *offsets;
        for channel in (0..width).filter(|channel| mask >> channel & 1 == 1) {
            all[channel] += f32::from(frame.u16()?) * scales[channel];
        }
        poses.push(transform(all, width));
    }
    Ok(Frame { shape: None, poses })
}
