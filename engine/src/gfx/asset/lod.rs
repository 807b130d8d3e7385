//! Levels of detail (LODs): coarser versions of a mesh, for when it is far away.

use std::collections::HashMap;

use optimesh::simplifier::{
    Attributes, SIMPLIFY_ERROR_ABSOLUTE, SIMPLIFY_LOCK_BORDER, SIMPLIFY_PERMISSIVE, SIMPLIFY_PRUNE,
    SIMPLIFY_VERTEX_PROTECT, SimplifyTarget, VertexData, simplify_with_attributes,
};

use super::Shape;
use super::builder::{Primitive, bits};
use crate::gfx::{Bounds, Vertex};

/// How far each level may stray from the one before, as a share of the mesh's radius.
pub(super) const LOD_ERRORS: [f32; 4] = [0.003, 0.01, 0.03, 0.09];
/// A level with more than this share of the last one's triangles is not worth its memory.
const WORTHWHILE: f32 = 0.7;
/// Fewer triangles than this are not worth simplifying.
const FEWEST: usize = 48;
/// How much a change of normal, and of colour, counts against a change of shape.
const WEIGHTS: [f32; 7] = [0.6, 0.6, 0.6, 1.0, 1.0, 1.0, 1.0];

pub(super) struct Level {
    /// How far it strays from the finest, in the mesh's units.
    pub(super) error: f32,
    /// For each primitive, among its own vertices.
    pub(super) triangles: Vec<Vec<[u32; 3]>>,
}

impl Shape {
    /// From fine to coarse, without the finest.
    pub(super) fn levels(&self) -> &[Level] {
        self.levels.get_or_init(|| simplify(&self.primitives))
    }

    /// Takes the primitives' own levels, which stray by `errors`, if every one has them all.
    pub(super) fn adopt_levels(&mut self, errors: &[f32]) {
        let own = self.primitives.iter_mut().map(|it| std::mem::take(&mut it.coarser).into_iter());
        let mut own: Vec<_> = own.collect();
        let level = |&error: &f32| {
            let triangles = own.iter_mut().map(Iterator::next).collect::<Option<_>>()?;
            Some(Level { error, triangles })
        };
        let levels: Option<Vec<_>> = errors.iter().map(level).collect();
        if let Some(levels) = levels.filter(|levels| !levels.is_empty()) {
            self.levels = levels.into();
        }
    }

    /// One primitive's triangles at the coarsest level that strays no more than `error`.
    pub(super) fn within(&self, error: f32, primitive: usize) -> &[[u32; 3]] {
        let level = (error > 0.0).then(|| self.levels().iter().rfind(|lod| lod.error <= error));
        level
            .flatten()
            .map_or(&self.primitives[primitive].triangles, |lod| &lod.triangles[primitive])
    }
}

fn simplify(primitives: &[Primitive]) -> Vec<Level> {
    let vertices = primitives.iter().flat_map(|primitive| &primitive.vertices);
    let radius =
        Bounds::around(vertices.map(|vertex| vertex.position).filter(|at| at.is_finite())).radius();
    let count = |lists: &[Vec<[u32; 3]>]| lists.iter().map(Vec::len).sum::<usize>();
    let finest = primitives.iter().map(|primitive| primitive.triangles.clone()).collect();
    let mut levels = vec![Level { error: 0.0, triangles: finest }];
    let simplifiers: Vec<_> = primitives.iter().map(Simplifier::new).collect();
    for error_share in LOD_ERRORS {
        let last = &levels[levels.len() - 1];
        if count(&last.triangles) < FEWEST || !(1e-9..1e9).contains(&radius) {
            break;
        }
        let coarser = simplifiers.iter().zip(&last.triangles);
        let (triangles, errors): (Vec<_>, Vec<_>) = coarser
            .map(|(simplifier, finer)| simplifier.coarser(finer, error_share * radius))
            .unzip();
        let most = (WORTHWHILE * count(&last.triangles) as f32) as usize;
        if (1..=most).contains(&count(&triangles)) {
            // An error of zero would stand for the finest level.
            let error = last.error + errors.into_iter().fold(1e-4 * radius, f32::max);
            levels.push(Level { error, triangles });
        }
    }
    levels.split_off(1)
}

struct Simplifier {
    positions: Vec<[f32; 3]>,
    attributes: Vec<[f32; WEIGHTS.len()]>,
    flags: Vec<u8>,
}

impl Simplifier {
    fn new(Primitive { vertices, .. }: &Primitive) -> Self {
        // Sharp edges may be lost, or nothing with flat faces could be simplified. A seam in the
        // texture may not.
        let (mut first_at, mut flags) = (HashMap::new(), vec![0; vertices.len()]);
        for (number, vertex) in vertices.iter().enumerate() {
            let first = *first_at.entry(bits(vertex.position.extend(0.0))).or_insert(number);
            if vertices[first].uv != vertex.uv {
                (flags[first], flags[number]) = (SIMPLIFY_VERTEX_PROTECT, SIMPLIFY_VERTEX_PROTECT);
            }
        }
        // No triangle uses a vertex that is not finite, but it would spoil the mesh's size.
        let sound = vertices.iter().map(|vertex| vertex.position).find(|at| at.is_finite());
        let place = |vertex: &Vertex| Some(vertex.position).filter(|at| at.is_finite()).or(sound);
        let attributes = vertices.iter().map(|vertex| {
            let ([x, y, z], [red, green, blue, alpha]) =
                (vertex.normal.into(), vertex.colour.into());
            [x, y, z, red, green, blue, alpha]
        });
        let positions =
            vertices.iter().map(|vertex| place(vertex).unwrap_or_default().into()).collect();
        Self { positions, attributes: attributes.collect(), flags }
    }

    /// The fewest triangles that stray no more than `target_error`, and how far they do.
    fn coarser(&self, triangles: &[[u32; 3]], target_error: f32) -> (Vec<[u32; 3]>, f32) {
        let mut kept = vec![[0; 3]; triangles.len()];
        if triangles.is_empty() {
            return (kept, 0.0);
        }
        let (positions, count) = (self.positions.as_flattened(), self.positions.len());
        let (data, weights) = (self.attributes.as_flattened(), &WEIGHTS);
        // Borders stay, so that no crack opens where two materials meet.
        let options =
            SIMPLIFY_ERROR_ABSOLUTE | SIMPLIFY_LOCK_BORDER | SIMPLIFY_PERMISSIVE | SIMPLIFY_PRUNE;
        let (indices, error) = simplify_with_attributes(
            kept.as_flattened_mut(),
            triangles.as_flattened(),
            &VertexData { positions, count, stride: size_of::<[f32; 3]>() },
            &Attributes { data, stride: size_of_val(weights), weights, count: weights.len() },
            Some(&self.flags),
            &SimplifyTarget { target_index_count: 0, target_error, options },
        );
        kept.truncate(indices / 3);
        kept.shrink_to_fit();
        (kept, error)
    }
}
