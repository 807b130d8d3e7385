//! glTF's primitives: their triangles, vertices, joints and morph targets.

use glam::{Vec2, Vec3, Vec4};
use gltf::json;
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::validation::Checked::Valid;

use super::super::builder::{Influences, Primitive};
use super::super::limits::Limit;
use super::super::{ColourSpace, Loaded, Loader, fault};
use super::accessors::Elements;
use super::files::File;
use super::materials::Mapping;
use crate::gfx::Vertex;

/// Each has four joints for each vertex.
const JOINT_SETS: u32 = 4;

struct Attributes<'a> {
    file: &'a File,
    source: &'a json::mesh::Primitive,
}

impl<'a> Attributes<'a> {
    fn column(&self, name: Semantic, widths: &[usize]) -> Loaded<Option<Elements<'a>>> {
        self.source
            .attributes
            .get(&Valid(name))
            .map(|&index| self.file.column(index, widths))
            .transpose()
    }
}

/// An element of a column that may not be there.
fn get<const N: usize>(column: &Option<Elements>, element: u32, usual: [f32; N]) -> [f32; N] {
    column.as_ref().map_or(usual, |column| column.get(element as usize, usual))
}

/// `material` is its number in the model, and how it is mapped. Points and lines give nothing.
/// `coarser` are its levels of detail.
pub(super) fn read(
    loader: &mut Loader,
    file: &File,
    source: &json::mesh::Primitive,
    material: Option<(usize, Mapping)>,
    coarser: &[&json::mesh::Primitive],
) -> Loaded<Option<Primitive>> {
    let attributes = Attributes { file, source };
    let Some(positions) = attributes.column(Semantic::Positions, &[3])? else { return Ok(None) };
    let Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) = source.mode
    else {
        loader.warn("its points and lines are left out".to_owned());
        return Ok(None);
    };
    let indices = source.indices.map(|index| file.column(index, &[1])).transpose()?;
    let mut triangles = triangles(loader, mode, indices, positions.count)?;

    // Primitives may share one long list of vertices, so each takes only those that it uses.
    let mut used = triangles.as_flattened().to_vec();
    used.sort_unstable();
    used.dedup();
    if let Some(last) = used.last().filter(|&&last| last as usize >= positions.count) {
        return Err(fault(format!("a triangle uses vertex {last}, which is not there")));
    }
    for index in triangles.as_flattened_mut() {
        *index = used.partition_point(|other| other < index) as u32;
    }
    loader.budget.spend(Limit::Vertices, used.len())?;
    let mapping = material.map(|(_, mapping)| mapping).unwrap_or_default();
    let primitive = Primitive {
        material: material.map(|(number, _)| number),
        vertices: vertices(&attributes, &positions, mapping, &used)?,
        influences: influences(loader, &attributes, &used)?,
        coarser: levels(loader, file, coarser, &used)?,
        morphs: morphs(loader, &attributes, &used)?,
        triangles,
    };
    let material = primitive.material.map(|number| &loader.asset.materials[number].1);
    Ok(Some(primitive.built(material, false)))
}

fn triangles(
    loader: &mut Loader,
    mode: Mode,
    indices: Option<Elements>,
    vertices: usize,
) -> Loaded<Vec<[u32; 3]>> {
    let corners = indices.as_ref().map_or(vertices, |indices| indices.count);
    let count = if mode == Mode::Triangles { corners / 3 } else { corners.saturating_sub(2) };
    loader.budget.spend(Limit::Triangles, count)?;
    let triangle = |n: usize| match mode {
        Mode::TriangleStrip => [n, n + 1 + n % 2, n + 2 - n % 2],
        Mode::TriangleFan => [0, n + 1, n + 2],
        _ => [3 * n, 3 * n + 1, 3 * n + 2],
    };
    let index = |corner: usize| indices.as_ref().map_or(corner as u32, |list| list.whole(corner));
    Ok((0..count).map(|n| triangle(n).map(index)).collect())
}

/// The triangles of each level among the `used` vertices, or none if a level needs others.
fn levels(
    loader: &mut Loader,
    file: &File,
    sources: &[&json::mesh::Primitive],
    used: &[u32],
) -> Loaded<Vec<Vec<[u32; 3]>>> {
    let mut levels = Vec::new();
    for source in sources {
        let indices = source.indices.map(|index| file.column(index, &[1])).transpose()?;
        let count = indices.as_ref().map_or(0, |indices| indices.count);
        loader.budget.spend(Limit::LevelTriangles, count / 3)?;
        let Some(indices) = indices else { return Ok(Vec::new()) };
        let place = |corner| used.binary_search(&indices.whole(corner)).ok().map(|it| it as u32);
        let Some(corners) = (0..count).map(place).collect::<Option<Vec<_>>>() else {
            return Ok(Vec::new());
        };
        levels.push(corners.as_chunks().0.to_vec());
    }
    Ok(levels)
}

fn vertices(
    attributes: &Attributes,
    positions: &Elements,
    mapping: Mapping,
    used: &[u32],
) -> Loaded<Vec<Vertex>> {
    let normals = attributes.column(Semantic::Normals, &[3])?;
    let tangents = attributes.column(Semantic::Tangents, &[3, 4])?;
    let uvs = attributes.column(Semantic::TexCoords(mapping.set), &[2, 3])?;
    let colours = attributes.column(Semantic::Colors(0), &[3, 4])?.map(Elements::of_fractions);
    let for_display = |rgba: Vec4| ColourSpace::Linear.for_display(rgba.truncate()).extend(rgba.w);
    let vertex = |&index: &u32| {
        let colour = Vec4::from(get(&colours, index, [1.0; 4]));
        Vertex {
            normal: get(&normals, index, [0.0; 3]).into(),
            tangent: get(&tangents, index, [0.0; 4]).into(),
            uv: mapping.transform.transform_point2(Vec2::from(get(&uvs, index, [0.0; 2]))),
            colour: if colours.is_some() { for_display(colour) } else { colour },
            ..Vertex::at(positions.get(index as usize, [0.0; 3]).into())
        }
    };
    Ok(used.iter().map(vertex).collect())
}

/// The joints of each vertex in sets of four, from those that weigh most.
fn influences(
    loader: &mut Loader,
    attributes: &Attributes,
    used: &[u32],
) -> Loaded<Vec<Vec<Influences>>> {
    let mut sets = Vec::new();
    for set in 0..JOINT_SETS {
        let joints = attributes.column(Semantic::Joints(set), &[4])?;
        let weights = attributes.column(Semantic::Weights(set), &[4])?;
        sets.extend(joints.zip(weights.map(Elements::of_fractions)));
    }
    loader.budget.spend(Limit::FurtherWeights, 4 * sets.len().saturating_sub(1) * used.len())?;
    let (mut all, mut sorted) = (Vec::new(), vec![Vec::new(); sets.len()]);
    for &index in used {
        all.clear();
        for (joints, weights) in &sets {
            let [joints, weights] = [joints, weights].map(|set| set.get(index as usize, [0.0; 4]));
            all.extend(joints.map(|joint| joint as u16).into_iter().zip(weights));
        }
        all.sort_by(|a, b| b.1.total_cmp(&a.1));
        sorted.iter_mut().zip(all.as_chunks().0).for_each(|(set, &four)| set.push(four));
    }
    Ok(sorted)
}

fn morphs(
    loader: &mut Loader,
    Attributes { file, source }: &Attributes,
    used: &[u32],
) -> Loaded<Vec<Vec<[Vec3; 2]>>> {
    let targets = source.targets.as_deref().unwrap_or_default();
    loader.budget.spend(Limit::MorphedVertices, targets.len().saturating_mul(used.len()))?;
    let morph = |target: &json::mesh::MorphTarget| {
        let column = |index: Option<_>| index.map(|index| file.column(index, &[3])).transpose();
        let columns = [column(target.positions)?, column(target.normals)?];
        let change =
            |&index: &u32| columns.each_ref().map(|deltas| get(deltas, index, [0.0; 3]).into());
        Ok(used.iter().map(change).collect())
    };
    targets.iter().map(morph).collect()
}
