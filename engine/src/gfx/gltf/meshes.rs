//! glTF's primitives, as meshes.

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::Semantic;
use gltf::accessor::DataType::{F32, U8, U16, U32};
use gltf::accessor::Dimensions as Shape;
use gltf::mesh::Mode;

use super::files::{File, fault};
use super::{for_display, materials};
use crate::gfx::{LoadError, Mesh, Model, Vertex};

/// Points and lines are left out.
pub(super) fn read(file: &File, mesh: &gltf::Mesh, model: &str) -> Result<Model, LoadError> {
    let faces = mesh.primitives().filter(|it| {
        matches!(it.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)
    });
    let meshes = faces.map(|primitive| {
        let material = primitive.material().index().map(|index| materials::name_of(model, index));
        let vertices = vertices(file, &primitive)?;
        let triangles = triangles(file, &primitive, vertices.len() as u32)?;
        if triangles.as_flattened().iter().any(|&index| index as usize >= vertices.len()) {
            return Err(fault(format!("mesh {} names a vertex that is not there", mesh.index())));
        }
        Ok(Mesh { material, vertices, triangles })
    });
    Ok(meshes.collect::<Result<Vec<_>, _>>()?.into())
}

fn vertices(file: &File, primitive: &gltf::Primitive) -> Result<Vec<Vertex>, LoadError> {
    let texture = primitive.material().pbr_metallic_roughness().base_color_texture();
    let transform = texture.as_ref().and_then(|texture| texture.texture_transform());
    let set = transform
        .as_ref()
        .and_then(|it| it.tex_coord())
        .or(texture.as_ref().map(|it| it.tex_coord()))
        .unwrap_or(0);
    let transform = transform.map_or(Affine2::IDENTITY, |it| {
        Affine2::from_scale_angle_translation(it.scale().into(), -it.rotation(), it.offset().into())
    });
    for (semantic, accessor) in primitive.attributes() {
        match semantic {
            Semantic::Positions | Semantic::Normals => {
                file.check(&accessor, &[Shape::Vec3], &[F32])?
            }
            Semantic::TexCoords(n) if n == set => {
                file.check(&accessor, &[Shape::Vec2], &[F32, U8, U16])?
            }
            Semantic::Colors(0) => {
                file.check(&accessor, &[Shape::Vec3, Shape::Vec4], &[F32, U8, U16])?
            }
            _ => {}
        }
    }
    let reader = primitive.reader(|buffer| Some(&file.buffers[buffer.index()][..]));
    let positions = reader.read_positions().into_iter().flatten();
    let mut vertices: Vec<Vertex> = positions.map(|position| Vertex::at(position.into())).collect();
    for (vertex, normal) in vertices.iter_mut().zip(reader.read_normals().into_iter().flatten()) {
        vertex.normal = Vec3::from(normal);
    }
    for (vertex, uv) in vertices
        .iter_mut()
        .zip(reader.read_tex_coords(set).into_iter().flat_map(|it| it.into_f32()))
    {
        vertex.uv = transform.transform_point2(Vec2::from(uv));
    }
    for (vertex, colour) in
        vertices.iter_mut().zip(reader.read_colors(0).into_iter().flat_map(|it| it.into_rgba_f32()))
    {
        vertex.colour = for_display(Vec4::from(colour).truncate()).extend(colour[3]);
    }
    Ok(vertices)
}

fn triangles(
    file: &File,
    primitive: &gltf::Primitive,
    vertices: u32,
) -> Result<Vec<[u32; 3]>, LoadError> {
    if let Some(accessor) = primitive.indices() {
        file.check(&accessor, &[Shape::Scalar], &[U8, U16, U32])?;
    }
    let reader = primitive.reader(|buffer| Some(&file.buffers[buffer.index()][..]));
    let indices: Vec<u32> =
        reader.read_indices().map_or_else(|| (0..vertices).collect(), |it| it.into_u32().collect());
    let threes = indices.windows(3);
    Ok(match primitive.mode() {
        Mode::TriangleStrip => {
            threes.enumerate().map(|(n, it)| [it[0], it[1 + n % 2], it[2 - n % 2]]).collect()
        }
        Mode::TriangleFan => threes.map(|it| [indices[0], it[1], it[2]]).collect(),
        _ => indices.as_chunks().0.to_vec(),
    })
}
