//! Quake III's MD3, and the TAG files that hold tags alone.

use std::f32::consts::TAU;

use chicane_data::quoted;
use glam::Vec3;

use super::sequences;
use super::skin::{Skin, without_level};
use crate::binary::Bytes;
use crate::error::{Result, at, ensure, index};
use crate::limits::Limit;
use crate::model::{Frame, Mesh, Model, Shape, Vertex, reversed};
use crate::skeleton::{Node, Transform};
use crate::source::Source;

/// Frames a second, where no list gives them.
const RATE: f32 = 15.0;
/// In bytes.
const TAG_SIZE: usize = 112;
const SURFACE_HEADER: usize = 108;
/// Positions are whole numbers of these.
const STEP: f32 = 1.0 / 64.0;

pub(super) fn read(source: &mut Source, file: Bytes) -> Result<Model> {
    let mut header = file.from("header", 4)?;
    header.version("MD3", &[15])?;
    header.take(68)?;
    let [frames, tags, surfaces, _, frames_at, tags_at, mut surface_at, end] = header.counts()?;
    file.expect_length(end)?;
    ensure!(frames > 0, "it has no frames");
    let frame_table = file.table("frames", frames_at, frames, 56)?;
    let tag_table = file.table("tags", tags_at, frames.saturating_mul(tags), TAG_SIZE)?;
    source.budget.spend(Limit::Nodes, tags)?;
    source.budget.spend(Limit::Meshes, surfaces)?;
    source.budget.clone().spend_frames(Limit::Poses, frames, tags)?;

    let stem = without_level(source.stem());
    let (mut model, skin) = (Model::default(), Skin::find(source, stem)?);
    model.nodes = tag_table.clone().take(tags).map(tag).collect::<Result<_>>()?;
    for number in 0..surfaces {
        let surface = file.from("surfaces", surface_at)?;
        let (mesh, shader, size) =
            read_surface(source, surface, frames).map_err(at(format_args!("surface {number}")))?;
        skin.dress(source, &mut model, mesh, &shader)?;
        surface_at = surface_at.saturating_add(size);
    }

    let is_player = ["upper", "lower"].iter().any(|part| stem.eq_ignore_ascii_case(part));
    let names =
        frame_table.map(|frame| frame.from("frames", 40)?.name(16)).collect::<Result<Vec<_>>>()?;
    let listed = sequences::from_list(source, stem, is_player.then_some("animation.cfg"), frames);
    let sequences = listed.unwrap_or_else(|| sequences::by_names(&names, RATE));
    model.clips = sequences::clips(source, sequences, tags, |number| {
        let poses = tag_table.clone().skip(number * tags).take(tags).map(|it| Ok(tag(it)?.rest));
        Ok(Frame { shape: Some(number), poses: poses.collect::<Result<_>>()? })
    })?;

    let name = format!("{}.tag", source.stem());
    if source.peek(&name).is_ok() {
        let mut more =
            source.companion(&name, |source, bytes| read_tags(source, Bytes::of(bytes)))?.nodes;
        more.retain(|node| model.nodes.iter().all(|own| own.name != node.name));
        model.nodes.extend(more);
    }
    Ok(model)
}

pub(super) fn read_tags(source: &mut Source, file: Bytes) -> Result<Model> {
    let mut header = file;
    ensure!(header.take(4)? == b"TAG1", "it does not begin as a TAG file does");
    header.version("TAG", &[1])?;
    let [count, end] = header.counts()?;
    file.expect_length(end)?;
    let table = header.table("tags", 0, count, TAG_SIZE)?;
    source.budget.spend(Limit::Nodes, count)?;
    Ok(Model { nodes: table.map(tag).collect::<Result<_>>()?, ..Model::default() })
}

fn tag(mut record: Bytes) -> Result<Node> {
    let name = record.name(64)?;
    Ok(Node { name, rest: Transform::from_axes(record.vec3()?, record.axes()?), ..Node::default() })
}

/// Its mesh, its first shader, and its size in bytes.
fn read_surface(
    source: &mut Source,
    surface: Bytes,
    model_frames: usize,
) -> Result<(Mesh, String, usize)> {
    let mut header = surface.from("surfaces", 4)?;
    let mut mesh = Mesh { name: header.name(64)?, ..Mesh::default() };
    let [_, frames, shaders, points, triangles] = header.counts()?;
    let [triangles_at, shaders_at, uvs_at, points_at, size] = header.counts()?;
    ensure!(
        size >= SURFACE_HEADER,
        "it says that it is {size} bytes long, which is less than its header"
    );
    ensure!(
        frames == model_frames,
        "{} has {frames} frames, and the model {model_frames}",
        quoted(&mesh.name)
    );
    let shader =
        surface.table("shaders", shaders_at, shaders, 68)?.next().map(|mut it| it.name(64));

    let triangles = surface.table("triangles", triangles_at, triangles, 12)?;
    let uvs = surface.table("texture coordinates", uvs_at, points, 8)?;
    let mut packed = surface.table("vertices", points_at, frames.saturating_mul(points), 8)?;
    source.budget.spend(Limit::Triangles, triangles.len())?;
    source.budget.spend(Limit::Vertices, points)?;
    source.budget.spend_frames(Limit::FramePoints, frames, points)?;
    for mut triangle in triangles {
        mesh.triangles.push(reversed(triangle.several(|it| index(it.count()?, points, "vertex"))?));
    }
    for _ in 0..frames {
        let mut shape = Shape::default();
        for mut vertex in packed.by_ref().take(points) {
            shape.points.push(Vec3::from(vertex.several(Bytes::i16)?.map(f32::from)) * STEP);
            let [from_up, round] =
                vertex.several(Bytes::u8)?.map(|it| (f32::from(it) * TAU / 255.0).sin_cos());
            shape.normals.push(Vec3::new(round.1 * from_up.0, round.0 * from_up.0, from_up.1));
        }
        mesh.shapes.push(shape);
    }
    mesh.points = mesh.shapes[0].points.clone();
    for (point, mut uv) in uvs.enumerate() {
        let normal = mesh.shapes[0].normals[point];
        mesh.vertices.push(Vertex { point, normal, uv: uv.vec2()?, ..Vertex::default() });
    }
    Ok((mesh, shader.transpose()?.unwrap_or_default(), size))
}
