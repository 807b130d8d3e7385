//! A model's nodes as plain triangles in one space: to measure, to hit, or to draw as one piece.

use std::collections::{BTreeMap, HashMap};

use glam::{Affine2, Affine3A, Vec3, Vec3Swizzles, Vec4};

use super::builder::{bits, corner_tangents};
use super::lod::LOD_ERRORS;
use super::pose::moved;
use super::{Asset, Pose};
use crate::gfx::{Bounds, Lod, Mesh, Model};

/// A corner beyond this is taken to be damage. Lengths this long can still be squared.
const FARTHEST: Vec3 = Vec3::splat(1e12);
const MOST_CONVEX_PARTS: usize = 5;

/// Triangles that share their corners, counter-clockwise from outside.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Solid {
    /// In the model's space. No two are equal.
    pub positions: Vec<Vec3>,
    /// Indices into `positions`.
    pub triangles: Vec<[u32; 3]>,
    /// Whether they were made for hitting, apart from what is seen.
    pub is_collider: bool,
}

impl Asset {
    /// Round what is drawn, at rest.
    pub fn bounds(&self) -> Bounds {
        self.bounds_in(&self.rest_pose(), Affine3A::IDENTITY)
    }

    /// The same in a pose, and after a transform.
    pub fn bounds_in(&self, pose: &Pose, transform: Affine3A) -> Bounds {
        let each = self.parts().map(|(node, _)| self.node_bounds(pose, node, transform));
        each.fold(Bounds::EMPTY, Bounds::union)
    }

    /// Round a node's own mesh if that is drawn, in the model's space and then after `transform`.
    pub fn node_bounds(&self, pose: &Pose, node: usize, transform: Affine3A) -> Bounds {
        let mut bounds = Bounds::EMPTY;
        if !self.nodes[node].is_collider {
            self.each_triangle(pose, node, |_, corners| {
                bounds =
                    bounds.union(Bounds::around(corners.map(|at| transform.transform_point3(at))));
            });
        }
        bounds
    }

    /// What there is to hit at rest: the meshes that are named as colliders, or else all of them.
    /// It is the same to the bit on every platform. There is none with over `most` triangles.
    pub fn solid(&self, most: usize) -> Option<Solid> {
        let has_colliders = self.nodes.iter().any(|node| node.is_collider && node.shape.is_some());
        let nodes = (0..self.nodes.len()).filter(|&n| self.nodes[n].is_collider == has_colliders);
        let shapes = nodes.clone().filter_map(|node| self.nodes[node].shape);
        if shapes.map(|shape| self.shapes[shape].triangles()).sum::<usize>() > most {
            return None;
        }
        let (pose, mut solid, mut known) = (self.rest_pose(), Solid::default(), HashMap::new());
        solid.is_collider = has_colliders;
        for node in nodes {
            self.each_triangle(&pose, node, |_, corners| {
                solid.triangles.push(corners.map(|corner| {
                    *known.entry(bits(corner.extend(0.0))).or_insert_with(|| {
                        solid.positions.push(corner);
                        solid.positions.len() as u32 - 1
                    })
                }));
            });
        }
        Some(solid)
    }

    /// How much of each of the [materials](Self::materials) is drawn, in the model's square units.
    pub fn material_areas(&self) -> Vec<f32> {
        let (pose, mut areas) = (self.rest_pose(), vec![0.0; self.materials.len()]);
        for (node, _) in self.parts() {
            self.each_triangle(&pose, node, |material, [a, b, c]| {
                if let Some(material) = material {
                    areas[material] += (b - a).cross(c - a).length() / 2.0;
                }
            });
        }
        areas
    }

    /// A few convex hulls that cover most of it after a transform, each as points: enough for a
    /// shadow. Each is one material of one node, so a tree's trunk is apart from its crown.
    pub fn convex_parts(&self, transform: Affine3A) -> Vec<Vec<Vec3>> {
        let step = |number: i32, place: i32| (number / place % 3 - 1) as f32;
        let ways: Vec<_> = (0..27).map(|n| Vec3::new(step(n, 1), step(n, 3), step(n, 9))).collect();
        let (pose, mut hulls) = (self.rest_pose(), BTreeMap::new());
        for (node, _) in self.parts() {
            self.each_triangle(&pose, node, |material, corners| {
                let corners = corners.map(|corner| transform.transform_point3(corner));
                let farthest = hulls.entry((node, material)).or_insert([corners[0]; 27]);
                for (farthest, way) in farthest.iter_mut().zip(&ways) {
                    let farther = |a, b: Vec3| if way.dot(b - a) > 0.0 { b } else { a };
                    *farthest = corners.into_iter().fold(*farthest, farther);
                }
            });
        }
        let mut hulls: Vec<_> =
            hulls.into_values().map(|hull| (Bounds::around(hull), hull.to_vec())).collect();
        let area = |bounds: &Bounds| bounds.size().dot(bounds.size().yzx());
        hulls.sort_by(|(a, _), (b, _)| area(b).total_cmp(&area(a)));
        let mut kept: Vec<(Bounds, Vec<Vec3>)> = Vec::new();
        for (bounds, points) in hulls {
            let is_within =
                |(other, _): &(Bounds, _)| area(&other.union(bounds)) < 1.02 * area(other);
            if kept.len() < MOST_CONVEX_PARTS && !kept.iter().any(is_within) {
                kept.push((bounds, points));
            }
        }
        kept.into_iter().map(|(_, points)| points).collect()
    }

    /// Hands over a node's triangles in the model's space, each with its material's number.
    fn each_triangle(
        &self,
        pose: &Pose,
        node: usize,
        mut take: impl FnMut(Option<usize>, [Vec3; 3]),
    ) {
        let Some(shape) = self.nodes[node].shape else { return };
        let placement = self.mesh_placement(pose, node);
        let order = winding(&placement);
        // Colliders are made of these, and proved laps depend on their being skinned by four joints.
        for (primitive, vertices) in
            self.shapes[shape].primitives.iter().zip(self.skinned(pose, node, 1))
        {
            let place = |vertex: &crate::gfx::Vertex| placement.transform_point3(vertex.position);
            let positions: Vec<_> = vertices.iter().map(place).collect();
            let corners = |face: &[u32; 3]| order.map(|corner| positions[face[corner] as usize]);
            let is_sound =
                |corners: &[Vec3; 3]| corners.iter().all(|at| at.abs().cmplt(FARTHEST).all());
            let unfolded = primitive.triangles.iter().filter(|face| primitive.is_unfolded(face));
            for corners in unfolded.map(corners).filter(is_sound) {
                take(primitive.material, corners);
            }
        }
    }

    /// Hands over each mesh that is drawn, in the model's space and at full detail. Where
    /// `with_tangents`, those that no normal map has needed are worked out too.
    pub fn each_mesh(&self, pose: &Pose, with_tangents: bool, mut take: impl FnMut(&Mesh)) {
        for (node, _) in self.parts() {
            for (_, mut mesh) in self.meshes(pose, node, Affine3A::IDENTITY, 0.0) {
                let corners = mesh.triangles.as_flattened();
                for triangle in &mesh.triangles {
                    let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize].position);
                    for vertex in triangle.map(|index| index as usize) {
                        if mesh.vertices[vertex].normal == Vec3::ZERO {
                            mesh.vertices[vertex].normal = (b - a).cross(c - a).normalize_or_zero();
                        }
                    }
                }
                if with_tangents && mesh.vertices.iter().all(|vertex| vertex.tangent == Vec4::ZERO)
                {
                    let made = corner_tangents(&mesh.vertices, &mesh.triangles, Affine2::IDENTITY);
                    for (&index, tangent) in corners.iter().zip(made) {
                        mesh.vertices[index as usize].tangent = tangent;
                    }
                }
                take(&mesh);
            }
        }
    }

    /// The nodes that are `wanted`, at rest and after `transform`, as one model with levels of
    /// detail. `material` names each of the [materials](Self::materials) by its number.
    pub fn flattened(
        &self,
        wanted: impl Fn(usize) -> bool,
        transform: Affine3A,
        material: impl Fn(usize) -> Option<String>,
    ) -> Model {
        let (pose, mut model) = (self.rest_pose(), Model::default());
        let nodes: Vec<_> =
            self.parts().map(|(node, _)| node).filter(|&node| wanted(node)).collect();
        let each = nodes.iter().map(|&node| self.node_bounds(&pose, node, transform));
        let radius = each.fold(Bounds::EMPTY, Bounds::union).radius();
        let mut fewest = usize::MAX;
        // A level may have strayed as far as all the steps to it together.
        for error in
            [0.0].into_iter().chain(LOD_ERRORS.map(|error_share| 1.5 * error_share * radius))
        {
            let mut merged = BTreeMap::<_, Mesh>::new();
            for (number, mesh) in
                nodes.iter().flat_map(|&node| self.meshes(&pose, node, transform, error))
            {
                let all = merged.entry(number).or_default();
                let first = all.vertices.len() as u32;
                all.material = number.and_then(&material);
                all.triangles
                    .extend(mesh.triangles.iter().map(|face| face.map(|index| first + index)));
                all.vertices.extend(mesh.vertices);
            }
            let count = merged.values().map(|mesh| mesh.triangles.len()).sum::<usize>();
            if count < fewest {
                fewest = count - count / 8;
                model.details.push(Lod { error, meshes: merged.into_values().collect() });
            }
        }
        model
    }

    /// A node's meshes with their materials' numbers, straying up to `error` after `transform`.
    fn meshes(
        &self,
        pose: &Pose,
        node: usize,
        transform: Affine3A,
        error: f32,
    ) -> Vec<(Option<usize>, Mesh)> {
        let Some(shape) = self.nodes[node].shape.map(|shape| &self.shapes[shape]) else {
            return Vec::new();
        };
        let placement = transform * self.mesh_placement(pose, node);
        let error = error / (stretch(&placement) * self.skin_stretch(pose, node));
        let order = winding(&placement);
        let mesh = |(number, vertices): (usize, std::borrow::Cow<[_]>)| {
            let triangles =
                shape.within(error, number).iter().map(|face| order.map(|corner| face[corner]));
            let vertices = vertices.iter().map(|vertex| moved(vertex, &placement)).collect();
            let mesh = Mesh { material: None, vertices, triangles: triangles.collect() };
            (shape.primitives[number].material, mesh)
        };
        self.vertices(pose, node).into_iter().enumerate().map(mesh).collect()
    }

    /// How much a node's skin enlarges its mesh, as one modelled in centimetres shrinks it.
    pub(super) fn skin_stretch(&self, pose: &Pose, node: usize) -> f32 {
        let joint = self.nodes[node].skin.and_then(|skin| self.skins[skin].joints.first());
        joint.map_or(1.0, |&(node, bind)| stretch(&(pose.placements[node] * bind)))
    }
}

/// The order of corners that keeps a triangle's front after a transform.
fn winding(transform: &Affine3A) -> [usize; 3] {
    if transform.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] }
}

fn stretch(transform: &Affine3A) -> f32 {
    let axes = [transform.matrix3.x_axis, transform.matrix3.y_axis, transform.matrix3.z_axis];
    axes.map(|axis| axis.length()).into_iter().fold(0.0, f32::max)
}
