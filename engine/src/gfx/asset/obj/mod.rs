//! Reads OBJ with MTL. Each object is a node, and each of its groups a node within it.

mod materials;
mod normalise;

use std::collections::BTreeMap;

use glam::{Affine2, DVec3, Vec2, Vec3};
use normalise::NormalisedObj;

use super::builder::Primitive;
use super::limits::Limit;
use super::{Loaded, Loader, Node, Shape, fault};
use crate::gfx::Vertex;

/// `stem` is the file's name without its ending.
pub(super) fn read(loader: &mut Loader, stem: &str, bytes: &[u8]) -> Loaded<()> {
    let text = normalise::text_of(bytes);
    let obj = NormalisedObj::new(&text, &mut loader.budget)?;
    if obj.has_lines {
        loader.warn("its points, lines and curves are left out".to_owned());
    }
    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let parsed = tobj::load_obj_buf(&mut obj.text.as_bytes(), &options, |_| Ok(Default::default()));
    let (models, _) = parsed.map_err(|cause| fault(format!("it is not a sound OBJ: {cause}")))?;
    let library = materials::library(loader, &obj.libraries, stem)?;
    let (mut materials, mut nodes) = (BTreeMap::new(), BTreeMap::new());
    for (run, model) in obj.runs.iter().zip(models) {
        if !materials.contains_key(run.material) {
            if !library.contains_key(run.material) {
                loader.budget.spend(Limit::Materials, 1)?;
            }
            let transform = materials::add(loader, run.material, &library)?;
            materials.insert(run.material, (materials.len(), transform));
        }
        let (material, transform) = materials[run.material];
        loader.budget.spend(Limit::Vertices, model.mesh.positions.len() / 3)?;
        let vertices = vertices(&model.mesh, transform);
        let triangles = triangles(&model.mesh, &vertices);
        let primitive =
            Primitive { material: Some(material), vertices, triangles, ..Primitive::default() };
        let primitive = primitive.built(Some(&loader.asset.materials[material].1), run.is_smooth);

        let mut node = None;
        for (key, name) in [((run.object, ""), run.object), ((run.object, run.group), run.group)] {
            let is_needed = !name.is_empty() || (node.is_none() && run.group.is_empty());
            if is_needed && !nodes.contains_key(&key) {
                let new = Node { name: name.to_owned(), parent: node, ..Node::default() };
                nodes.insert(key, loader.add_node(new)?);
            }
            node = nodes.get(&key).copied().filter(|_| is_needed).or(node);
        }
        let asset = &mut loader.asset;
        let shape = *asset.nodes[node.unwrap_or(0)].shape.get_or_insert_with(|| {
            asset.shapes.push(Shape::default());
            asset.shapes.len() - 1
        });
        asset.shapes[shape].primitives.push(primitive);
    }
    Ok(())
}

fn vertices(mesh: &tobj::Mesh, transform: Affine2) -> Vec<Vertex> {
    let triple =
        |list: &[f32], index: usize| list.as_chunks().0.get(index).copied().map(Vec3::from_array);
    let vertex = |(index, &position): (usize, &[f32; 3])| {
        let [u, v] = mesh.texcoords.as_chunks().0.get(index).copied().unwrap_or_default();
        Vertex {
            normal: triple(&mesh.normals, index).unwrap_or_default(),
            uv: transform.transform_point2(Vec2::new(u, 1.0 - v)),
            colour: triple(&mesh.vertex_color, index).unwrap_or(Vec3::ONE).extend(1.0),
            ..Vertex::at(position.into())
        }
    };
    mesh.positions.as_chunks().0.iter().enumerate().map(vertex).collect()
}

/// Cuts faces into triangles. A face may be concave, or have a hole that it reaches by a slit.
fn triangles(mesh: &tobj::Mesh, vertices: &[Vertex]) -> Vec<[u32; 3]> {
    if mesh.face_arities.is_empty() {
        return mesh.indices.as_chunks().0.to_vec();
    }
    let (mut cutter, mut cut, mut triangles) =
        (earcut::Earcut::new(), Vec::<u32>::new(), Vec::new());
    let mut rest = &mesh.indices[..];
    for face in mesh.face_arities.iter().filter_map(|&count| rest.split_off(..count as usize)) {
        let at = |corner: usize| vertices[face[corner] as usize].position.as_dvec3();
        let area = |[a, b, c]: [usize; 3]| (at(b) - at(a)).cross(at(c) - at(a));
        let fan = (2..face.len()).map(|last| [0, last - 1, last]);
        let normal: DVec3 = fan.clone().map(area).sum();
        match normal.try_normalize() {
            Some(normal) if fan.clone().any(|ear| area(ear).dot(normal) < 0.0) => {
                let (across, up) = normal.any_orthonormal_pair();
                let flat =
                    (0..face.len()).map(|corner| [across.dot(at(corner)), up.dot(at(corner))]);
                cutter.earcut(flat, &[], &mut cut);
                triangles.extend(cut.as_chunks().0.iter().map(|&[a, b, c]| {
                    let is_turned = area([a, b, c].map(|corner| corner as usize)).dot(normal) < 0.0;
                    if is_turned { [a, c, b] } else { [a, b, c] }
                        .map(|corner| face[corner as usize])
                }));
            }
            _ => triangles.extend(fan.clone().map(|corners| corners.map(|corner| face[corner]))),
        }
    }
    triangles
}
