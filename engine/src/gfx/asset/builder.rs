//! The mesh builder behind every reader: it drops what cannot be drawn, and works out the normals
//! and tangents that a file leaves out.

use std::collections::HashMap;

use glam::{Affine2, Vec2, Vec3, Vec4};

use crate::gfx::{Material, Vertex};

/// The cosine of the sharpest edge that smoothing rounds off: 60°.
const CREASE: f32 = 0.5;
/// Where more triangles than this meet, each is smoothed with only so many of the others.
const MOST_NEIGHBOURS: usize = 256;
/// A triangle that is folded away at rest is looked for in so many morph targets.
const MOST_UNFOLDINGS: usize = 1024;

/// Four of the joints that move a vertex, each with its share.
pub(super) type Influences = [(u16, f32); 4];

/// Triangles of one material.
#[derive(Default)]
pub(super) struct Primitive {
    pub(super) material: Option<usize>,
    pub(super) vertices: Vec<Vertex>,
    /// Every index is in range.
    pub(super) triangles: Vec<[u32; 3]>,
    /// Sets that each have an entry for every vertex. The strongest joints are in the first.
    pub(super) influences: Vec<Vec<Influences>>,
    /// The triangles of the file's own levels of detail, among the same vertices.
    pub(super) coarser: Vec<Vec<[u32; 3]>>,
    /// For each morph target, how it moves each vertex's position and normal.
    pub(super) morphs: Vec<Vec<[Vec3; 2]>>,
}

impl Primitive {
    /// Without `smooths`, a vertex that has no normal takes each triangle's own.
    pub(super) fn built(mut self, material: Option<&Material>, smooths: bool) -> Self {
        self.repair();
        let normal_map = material.and_then(|material| material.normal_map.as_ref());
        let lacks_normals = self.vertices.iter().any(|vertex| vertex.normal == Vec3::ZERO);
        if lacks_normals && (smooths || normal_map.is_some()) {
            let normals = self.corner_normals(smooths);
            self.set_corners(&normals, |vertex, normal| vertex.normal = normal.truncate());
        }
        let lacks_tangents = self.vertices.iter().any(|vertex| vertex.tangent == Vec4::ZERO);
        if let Some(map) = normal_map.filter(|_| lacks_normals || lacks_tangents) {
            let tangents = corner_tangents(&self.vertices, &self.triangles, map.transform);
            self.set_corners(&tangents, |vertex, tangent| vertex.tangent = tangent);
        }
        self
    }

    fn repair(&mut self) {
        for vertex in &mut self.vertices {
            let tangent = vertex.tangent.truncate().try_normalize();
            let side = if vertex.tangent.w < 0.0 { -1.0 } else { 1.0 };
            vertex.tangent = tangent.map_or(Vec4::ZERO, |tangent| tangent.extend(side));
            vertex.normal = vertex.normal.normalize_or_zero();
            vertex.uv = if vertex.uv.is_finite() { vertex.uv } else { Vec2::ZERO };
            vertex.colour = if vertex.colour.is_finite() { vertex.colour } else { Vec4::ONE };
        }
        let mut triangles = std::mem::take(&mut self.triangles);
        triangles.retain(|triangle| {
            // A muzzle flash is folded away in most frames, and the first may be one of them.
            let unfolds =
                |morph: &Vec<[Vec3; 2]>| {
                    differ(triangle.map(|index| {
                        self.vertices[index as usize].position + morph[index as usize][0]
                    }))
                };
            triangle.iter().all(|&index| self.vertices[index as usize].position.is_finite())
                && (self.is_unfolded(triangle)
                    || self.morphs.iter().take(MOST_UNFOLDINGS).any(unfolds))
        });
        self.triangles = triangles;
    }

    /// Whether a triangle's corners are at three places before any morph target moves them.
    pub(super) fn is_unfolded(&self, triangle: &[u32; 3]) -> bool {
        differ(triangle.map(|index| self.vertices[index as usize].position))
    }

    /// For each corner of each triangle: the file's normal, or else the mean of the faces that
    /// meet there gently, weighted by their angles.
    fn corner_normals(&self, smooths: bool) -> Vec<Vec4> {
        let corners = self.triangles.as_flattened();
        let at = |corner: usize| self.vertices[corners[corner] as usize].position;
        let sides = |corner: usize| {
            [1, 2].map(|step| at(corner - corner % 3 + (corner + step) % 3) - at(corner))
        };
        let face = |triangle| sides(3 * triangle).map(Vec3::normalize_or_zero);
        let faces =
            (0..self.triangles.len()).map(face).map(|[a, b]| a.cross(b).normalize_or_zero());
        let faces: Vec<_> = faces.collect();
        let angle = |corner| {
            let [a, b] = sides(corner).map(Vec3::normalize_or_zero);
            a.dot(b).clamp(-1.0, 1.0).acos()
        };
        let angles: Vec<_> = (0..corners.len()).map(angle).collect();
        let mut meeting = HashMap::<_, Vec<usize>>::new();
        for corner in (0..corners.len()).filter(|_| smooths) {
            meeting.entry(bits(at(corner).extend(0.0))).or_default().push(corner);
        }
        let normal = |corner: usize| {
            let (given, own) = (self.vertices[corners[corner] as usize].normal, faces[corner / 3]);
            let others = meeting.get(&bits(at(corner).extend(0.0))).into_iter().flatten();
            let within_crease =
                others.take(MOST_NEIGHBOURS).filter(|&other| faces[other / 3].dot(own) > CREASE);
            let sum: Vec3 = within_crease.map(|&other| faces[other / 3] * angles[other]).sum();
            let choices = [given, sum, own].into_iter();
            choices.filter_map(Vec3::try_normalize).next().unwrap_or(Vec3::Y).extend(0.0)
        };
        (0..corners.len()).map(normal).collect()
    }

    /// Gives each corner its value, and splits the vertices whose corners disagree.
    fn set_corners(&mut self, values: &[Vec4], set: impl Fn(&mut Vertex, Vec4)) {
        let (mut sources, mut vertices, mut made) = (Vec::new(), Vec::new(), HashMap::new());
        for (index, &value) in self.triangles.as_flattened_mut().iter_mut().zip(values) {
            let source = *index as usize;
            *index = *made.entry((source, bits(value))).or_insert_with(|| {
                let mut vertex = self.vertices[source];
                set(&mut vertex, value);
                vertices.push(vertex);
                sources.push(source);
                vertices.len() as u32 - 1
            });
        }
        fn follow<T: Copy>(list: &mut Vec<T>, sources: &[usize]) {
            *list = sources.iter().filter_map(|&source| list.get(source).copied()).collect();
        }
        self.vertices = vertices;
        self.coarser.clear();
        self.influences.iter_mut().for_each(|set| follow(set, &sources));
        self.morphs.iter_mut().for_each(|morph| follow(morph, &sources));
    }
}

fn differ([a, b, c]: [Vec3; 3]) -> bool {
    a != b && b != c && c != a
}

/// Adding zero makes the two zeros one.
pub(super) fn bits(vector: Vec4) -> [u32; 4] {
    (vector + 0.0).to_array().map(f32::to_bits)
}

/// MikkTSpace's tangent at each corner of each triangle, which is what normal maps are baked for.
pub(super) fn corner_tangents(
    vertices: &[Vertex],
    triangles: &[[u32; 3]],
    to_map: Affine2,
) -> Vec<Vec4> {
    let mut job =
        Tangents { vertices, triangles, to_map, made: vec![Vec4::ZERO; 3 * triangles.len()] };
    // Its error type has no cases.
    let _ = bevy_mikktspace::generate_tangents(&mut job);
    for (tangent, &index) in job.made.iter_mut().zip(triangles.as_flattened()) {
        if !tangent.is_finite() || tangent.truncate() == Vec3::ZERO {
            let normal = vertices[index as usize].normal.normalize_or(Vec3::Y);
            *tangent = normal.any_orthonormal_vector().extend(1.0);
        }
    }
    job.made
}

struct Tangents<'a> {
    vertices: &'a [Vertex],
    triangles: &'a [[u32; 3]],
    to_map: Affine2,
    made: Vec<Vec4>,
}

impl Tangents<'_> {
    fn vertex(&self, face: usize, corner: usize) -> &Vertex {
        &self.vertices[self.triangles[face][corner] as usize]
    }
}

impl bevy_mikktspace::Geometry for Tangents<'_> {
    fn num_faces(&self) -> usize {
        self.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.vertex(face, corner).position.into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.vertex(face, corner).normal.into()
    }

    /// A map's green points up its picture, and our coordinates run down it.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let uv = self.to_map.transform_point2(self.vertex(face, corner).uv);
        if uv.is_finite() { [uv.x, -uv.y] } else { [0.0; 2] }
    }

    fn set_tangent(
        &mut self,
        made: Option<bevy_mikktspace::TangentSpace>,
        face: usize,
        corner: usize,
    ) {
        self.made[3 * face + corner] = made.map_or(Vec4::ZERO, |it| it.tangent_encoded().into());
    }
}
