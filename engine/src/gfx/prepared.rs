//! Models as the pipeline reads them: triangles in packets of eight, one to a SIMD lane, and
//! packets in small clusters that are culled as a whole.

use std::borrow::Cow;
use std::ops::Range;

use glam::{Vec3, Vec4};

use super::bounds::length;
use super::clustering::{self, BoundedTriangle};
use super::colour::to_bytes;
use super::simd::{Lanes, Simd, prefetch};
use super::{BakedLight, Bounds, Id, Material, Mesh, Model, ShadowHull, Vertex};

/// Positions by corner, then axis. Unused lanes hold a point, which covers no pixel.
pub(crate) type Corners = [[Lanes<f32>; 3]; 3];

/// What shading needs of one corner of eight triangles. Kept apart from the positions because
/// most triangles are never shaded.
#[derive(Clone, Copy, Default)]
pub(crate) struct VertexAttributes {
    pub(crate) uv: [Lanes<f32>; 2],
    /// Bytes: red, green, blue, alpha.
    pub(crate) colour: Lanes<i32>,
    /// Bytes: x, y, z, each from -1 to 1.
    pub(crate) normal: Lanes<i32>,
    /// Bytes: the square roots of sky and lamp light, which spends the precision on the dark,
    /// and how much of the sun is hidden.
    pub(crate) light: Lanes<i32>,
}

pub(crate) struct Cluster {
    pub(crate) bounds: Bounds,
    pub(crate) radius: f32,
    pub(crate) packets: Range<u32>,
    pub(crate) triangles: u32,
}

#[derive(Default)]
pub(crate) struct PreparedMesh {
    pub(crate) material_name: Option<String>,
    pub(crate) material: Option<Id<Material>>,
    pub(crate) clusters: Vec<Cluster>,
    pub(crate) corners: Vec<Corners>,
    pub(crate) attributes: Vec<[VertexAttributes; 3]>,
    /// Empty unless the vertices have them. Bytes: x, y, z and the side, as for a normal.
    pub(crate) tangents: Vec<[Lanes<i32>; 3]>,
    /// Kept only to be reshaped: each triangle's vertices, cluster by cluster.
    pub(crate) order: Vec<[u32; 3]>,
}

pub(crate) struct PreparedLod {
    pub(crate) error: f32,
    pub(crate) meshes: Vec<PreparedMesh>,
}

pub(crate) struct PreparedModel {
    pub(crate) bounds: Bounds,
    pub(crate) details: Vec<PreparedLod>,
    pub(crate) shadows: Vec<ShadowHull>,
}

fn unit(vector: Vec3) -> Option<Vec3> {
    Some(length(vector).recip()).filter(|scale| scale.is_normal()).map(|scale| vector * scale)
}

/// A direction's parts as bytes, with 128 for zero, and a fourth that is 0 or 255.
fn direction_bytes(direction: Vec3, fourth: f32) -> i32 {
    i32::from_le_bytes(to_bytes(((direction * 127.0 + 128.0) / 255.0).extend(fourth)))
}

impl PreparedModel {
    pub(crate) fn new(model: Model) -> Self {
        let mesh =
            |mesh: Mesh| PreparedMesh::of(mesh.material, &mesh.vertices, &mesh.triangles, false);
        let prepare = |detail: super::Lod| PreparedLod {
            error: detail.error,
            meshes: detail.meshes.into_iter().map(mesh).collect(),
        };
        Self::of(model.details.into_iter().map(prepare).collect(), model.shadows)
    }

    pub(crate) fn of(details: Vec<PreparedLod>, shadows: Vec<ShadowHull>) -> Self {
        let mut model = Self { bounds: Bounds::EMPTY, details, shadows };
        model.measure();
        model
    }

    /// Moves the vertices of each mesh, at every level of detail. Triangles keep their clusters.
    pub(crate) fn reshape(&mut self, vertices: &[Cow<[Vertex]>]) {
        for detail in &mut self.details {
            for (mesh, vertices) in detail.meshes.iter_mut().zip(vertices) {
                mesh.reshape(vertices);
            }
        }
        self.measure();
    }

    fn measure(&mut self) {
        let clusters =
            self.details.iter().flat_map(|detail| &detail.meshes).flat_map(|mesh| &mesh.clusters);
        let hulls = self.shadows.iter().flat_map(|hull| &hull.points);
        let hulls = Bounds::around(hulls.copied().filter(|point| point.is_finite()));
        self.bounds = clusters.fold(hulls, |all, cluster| all.union(cluster.bounds));
    }
}

impl PreparedMesh {
    /// One that `is_deformable` can be reshaped.
    pub(crate) fn of(
        material_name: Option<String>,
        vertices: &[Vertex],
        triangles: &[[u32; 3]],
        is_deformable: bool,
    ) -> Self {
        let vertex = |index: u32| vertices.get(index as usize).filter(|v| v.position.is_finite());
        let place = |&indices: &[u32; 3]| {
            let corners = [vertex(indices[0])?, vertex(indices[1])?, vertex(indices[2])?];
            let bounds = Bounds::around(corners.map(|corner| corner.position));
            Some(BoundedTriangle { indices, bounds, order: 0 })
        };
        let mut triangles: Vec<BoundedTriangle> = triangles.iter().filter_map(place).collect();
        let has_tangents = vertices.iter().any(|vertex| vertex.tangent.w != 0.0);
        let mut prepared = Self::default();
        clustering::split(&mut triangles, &mut |cluster| {
            let first = prepared.add_cluster(cluster.len().div_ceil(8));
            if has_tangents {
                prepared.tangents.resize(prepared.corners.len(), Default::default());
            }
            for (index, triangle) in cluster.iter().enumerate() {
                let corners = triangle.indices.map(|index| vertices[index as usize]);
                prepared.set_triangle(first, index, &corners);
                prepared.order.extend(is_deformable.then_some(triangle.indices));
            }
        });
        prepared.corners.shrink_to_fit();
        prepared.attributes.shrink_to_fit();
        Self { material_name, ..prepared }
    }

    /// `vertices` are those that it was made from, moved.
    fn reshape(&mut self, vertices: &[Vertex]) {
        let (order, mut next) = (std::mem::take(&mut self.order), 0);
        for cluster in (0..self.clusters.len()).filter(|_| !order.is_empty()) {
            let count = self.clusters[cluster].triangles as usize;
            for (index, triangle) in order[next..next + count].iter().enumerate() {
                let mut corners = triangle.map(|index| &vertices[index as usize]);
                let nowhere = Vertex::at(Vec3::ZERO);
                if corners.iter().any(|corner| !corner.position.is_finite()) {
                    corners = [&nowhere; 3];
                }
                self.set_shape(cluster, index, corners);
            }
            next += count;
        }
        self.order = order;
    }

    /// Readies a packet to be projected.
    #[inline(always)]
    pub(crate) fn prefetch_corners<S: Simd>(&self, packet: u32) {
        prefetch::<S, _>(self.corners[packet as usize].as_flattened());
    }

    /// Adds an empty cluster with room for so many packets, and returns its number.
    pub(crate) fn add_cluster(&mut self, packets: usize) -> usize {
        let start = self.corners.len();
        self.corners.resize(start + packets, Corners::default());
        self.attributes.resize(start + packets, Default::default());
        let packets = start as u32..start as u32;
        self.clusters.push(Cluster { bounds: Bounds::EMPTY, radius: 0.0, packets, triangles: 0 });
        self.clusters.len() - 1
    }

    /// Makes `vertices` the cluster's triangle number `index`, and its last.
    pub(crate) fn set_triangle(&mut self, cluster: usize, index: usize, vertices: &[Vertex; 3]) {
        let [packet, lane] = self.set_shape(cluster, index, vertices.each_ref());
        for (attributes, vertex) in self.attributes[packet].iter_mut().zip(vertices) {
            let pack = |fractions| i32::from_le_bytes(to_bytes(fractions));
            attributes.uv[0].0[lane] = vertex.uv.x;
            attributes.uv[1].0[lane] = vertex.uv.y;
            attributes.colour.0[lane] = pack(vertex.colour);
            let BakedLight { sky, lamp, sun } = vertex.light;
            attributes.light.0[lane] = pack(Vec4::new(sky.sqrt(), lamp.sqrt(), 1.0 - sun, 0.0));
        }
    }

    /// The same for its positions, normals and tangents alone. Returns its packet and its lane.
    fn set_shape(&mut self, cluster: usize, index: usize, vertices: [&Vertex; 3]) -> [usize; 2] {
        let positions = vertices.map(|vertex| vertex.position);
        let cluster = &mut self.clusters[cluster];
        let earlier = if index == 0 { Bounds::EMPTY } else { cluster.bounds };
        cluster.bounds = earlier.union(Bounds::around(positions));
        cluster.radius = cluster.bounds.radius();
        cluster.triangles = index as u32 + 1;
        cluster.packets.end = cluster.packets.start + cluster.triangles.div_ceil(8);
        let (packet, lane) = (cluster.packets.end as usize - 1, index % 8);
        if lane == 0 {
            let point = positions[0].to_array().map(|coordinate| Lanes([coordinate; 8]));
            self.corners[packet] = [point; 3];
        }
        let face = || (positions[1] - positions[0]).cross(positions[2] - positions[0]);
        for (corner, vertex) in vertices.into_iter().enumerate() {
            for axis in 0..3 {
                self.corners[packet][corner][axis].0[lane] = vertex.position[axis];
            }
            let normal = unit(vertex.normal).or_else(|| unit(face())).unwrap_or(Vec3::Y);
            self.attributes[packet][corner].normal.0[lane] = direction_bytes(normal, 0.0);
            if let Some(tangents) = self.tangents.get_mut(packet) {
                let tangent = unit(vertex.tangent.truncate()).unwrap_or_default();
                tangents[corner].0[lane] = direction_bytes(tangent, vertex.tangent.w);
            }
        }
        [packet, lane]
    }
}
