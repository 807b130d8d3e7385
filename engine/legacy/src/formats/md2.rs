//! Quake II's MD2 and Kingpin's MDX, which share their frames.
//!
//! A frame's normals are one of 162 directions. Finer ones are worked out from its faces.

use glam::{Vec2, Vec3, vec2};

use super::sequences;
use crate::binary::Bytes;
use crate::error::{Result, ensure, index};
use crate::limits::Limit;
use crate::model::{Frame, Mesh, Model, Shape, Vertex, reversed};
use crate::source::Source;

/// Frames a second, in both games.
const RATE: f32 = 10.0;
/// A frame's scale, offset and name, in bytes.
const FRAME_HEADER: usize = 40;

/// What the two headers share.
struct Layout {
    skins: usize,
    skins_at: usize,
    points: usize,
    frames: usize,
    frames_at: usize,
    frame_size: usize,
}

pub(super) fn read(source: &mut Source, file: Bytes) -> Result<Model> {
    let mut header = file.from("header", 4)?;
    header.version("MD2", &[8])?;
    let [width, height, frame_size, skins, points, uvs, triangles, words, frames] =
        header.counts()?;
    let [skins_at, uvs_at, triangles_at, frames_at, commands_at, end] = header.counts()?;
    file.expect_length(end)?;
    let mut mesh = Mesh::default();
    if uvs == 0 && words > 1 {
        let commands = file.part("strips and fans", commands_at, words.saturating_mul(4))?;
        read_commands(source, &mut mesh, commands, points, 0)?;
    } else {
        let size = vec2(width.max(1) as f32, height.max(1) as f32);
        let uv_table = file.table("texture coordinates", uvs_at, uvs, 4)?;
        let triangles = file.table("triangles", triangles_at, triangles, 12)?;
        source.budget.spend(Limit::Triangles, triangles.len())?;
        for mut triangle in triangles {
            let indices = triangle.several::<_, 6>(Bytes::u16)?.map(usize::from);
            for corner in reversed([0, 1, 2]) {
                let wanted = if uvs > 0 {
                    index(indices[3 + corner], uvs, "texture coordinate")?
                } else {
                    0
                };
                let texel = uv_table
                    .clone()
                    .nth(wanted)
                    .map_or(Ok([0; 2]), |mut it| it.several(Bytes::i16))?;
                let (point, uv) = (
                    index(indices[corner], points, "vertex")?,
                    Vec2::from(texel.map(f32::from)) / size,
                );
                mesh.vertices.push(Vertex { point, uv, ..Vertex::default() });
            }
            mesh.triangles.push([3, 2, 1].map(|back| mesh.vertices.len() - back));
        }
    }
    finish(source, file, mesh, Layout { skins, skins_at, points, frames, frames_at, frame_size })
}

pub(super) fn read_kingpin(source: &mut Source, file: Bytes) -> Result<Model> {
    let mut header = file.from("header", 4)?;
    header.version("Kingpin's MDX", &[4])?;
    let [_, _, frame_size, skins, points, _, words, frames, effects, _, _] = header.counts()?;
    let [skins_at, _, frames_at, commands_at, _, _, _, _, _, end] = header.counts()?;
    file.expect_length(end)?;
    if effects > 0 {
        source.note(format!("lost: sprite effects ({effects})"));
    }
    let mut mesh = Mesh::default();
    let commands = file.part("strips and fans", commands_at, words.saturating_mul(4))?;
    // After its count, each has the number of the part of the body that it belongs to.
    read_commands(source, &mut mesh, commands, points, 4)?;
    finish(source, file, mesh, Layout { skins, skins_at, points, frames, frames_at, frame_size })
}

/// Strips and fans, whose vertices carry their texture coordinates. `gap` bytes follow each count.
fn read_commands(
    source: &mut Source,
    mesh: &mut Mesh,
    mut commands: Bytes,
    points: usize,
    gap: usize,
) -> Result<()> {
    while commands.len() > 0 {
        let signed = commands.i32()?;
        let (first, count) = (mesh.vertices.len(), signed.unsigned_abs() as usize);
        if count == 0 {
            break;
        }
        commands.take(gap)?;
        let mut corners = commands.split(count.saturating_mul(12))?;
        source.budget.spend(Limit::Triangles, count.max(3) - 2)?;
        for _ in 0..count {
            let (uv, point) = (corners.vec2()?, index(corners.count()?, points, "vertex")?);
            mesh.vertices.push(Vertex { point, uv, ..Vertex::default() });
        }
        mesh.triangles.extend((2..count).map(|last| {
            let corners = match (signed < 0, last % 2) {
                (true, _) => [0, last - 1, last],
                (false, 0) => [last - 2, last - 1, last],
                (false, _) => [last - 1, last - 2, last],
            };
            reversed(corners.map(|corner| first + corner))
        }));
    }
    Ok(())
}

/// Adds the frames and the skin.
fn finish(source: &mut Source, file: Bytes, mut mesh: Mesh, layout: Layout) -> Result<Model> {
    let Layout { skins, skins_at, points, frames, frames_at, frame_size } = layout;
    ensure!(frames > 0, "it has no frames");
    let is_roomy = points <= frame_size.saturating_sub(FRAME_HEADER) / 4;
    ensure!(is_roomy, "a frame of {frame_size} bytes cannot hold its {points} vertices");
    let table = file.table("frames", frames_at, frames, frame_size)?;
    source.budget.spend_frames(Limit::FramePoints, frames, points)?;
    source.budget.spend(Limit::Poses, frames)?;
    let mut names = Vec::new();
    for mut frame in table {
        let (scale, offset) = (frame.vec3()?, frame.vec3()?);
        names.push(frame.name(16)?);
        let packed = frame.take(4 * points)?.chunks(4);
        let points =
            packed.map(|it| Vec3::from([it[0], it[1], it[2]].map(f32::from)) * scale + offset);
        mesh.shapes.push(Shape { points: points.collect(), normals: Vec::new() });
    }
    mesh.points = mesh.shapes[0].points.clone();

    let mut model = Model::default();
    let skin = file.table("skins", skins_at, skins, 64)?.next().map(|mut skin| skin.name(64));
    mesh.material = model.material(&mut source.budget, &skin.transpose()?.unwrap_or_default())?;
    let frame = |number| Ok(Frame { shape: Some(number), poses: Vec::new() });
    model.clips = sequences::clips(source, sequences::by_names(&names, RATE), 0, frame)?;
    model.meshes.push(mesh);
    Ok(model)
}
