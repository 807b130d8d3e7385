//! An `.md5mesh` file.

use glam::Vec4;

use super::{field, transform, two_vectors};
use crate::bind_pose::{Point, Weight};
use crate::error::{Result, at, ensure, index};
use crate::limits::{Budget, Limit, check_weights};
use crate::model::{Mesh, Vertex, reversed};
use crate::skeleton::{Node, Transform, parents_first};
use crate::tokens::Tokens;

pub(super) struct MeshFile {
    /// Empty in a level of detail.
    pub(super) skeleton: Skeleton,
    pub(super) surfaces: Vec<Surface>,
}

#[derive(Default)]
pub(super) struct Skeleton {
    pub(super) nodes: Vec<Node>,
    /// In the model's space.
    pub(super) bind_pose: Vec<Transform>,
}

/// A mesh that has no points until its joints are known.
#[derive(Default)]
pub(super) struct Surface {
    pub(super) mesh: Mesh,
    pub(super) shader: String,
    /// For each vertex, its first weight and how many it has.
    spans: Vec<[usize; 2]>,
    weights: Vec<Weight>,
}

impl Skeleton {
    /// The skeleton, and how many meshes follow it.
    pub(super) fn read(budget: &mut Budget, tokens: &mut Tokens) -> Result<(Self, usize)> {
        let joints = if tokens.skip("numJoints") { tokens.count()? } else { 0 };
        let (meshes, mut skeleton) = (field(tokens, "numMeshes")?, Self::default());
        if tokens.skip("joints") {
            tokens.expect("{")?;
            while !tokens.skip("}") {
                budget.spend(Limit::Nodes, 1)?;
                skeleton.nodes.push(Node {
                    name: tokens.name()?,
                    parent: tokens.optional()?,
                    ..Node::default()
                });
                skeleton.bind_pose.push(transform(two_vectors(tokens)?));
            }
        }
        let listed = skeleton.nodes.len();
        ensure!(
            listed == joints || listed == 0,
            "it lists {listed} joints, but `numJoints` is {joints}"
        );
        parents_first(&skeleton.nodes)?;
        Ok((skeleton, meshes))
    }
}

impl MeshFile {
    pub(super) fn read(budget: &mut Budget, tokens: &mut Tokens) -> Result<Self> {
        let (skeleton, meshes) = Skeleton::read(budget, tokens)?;
        budget.spend(Limit::Meshes, meshes)?;
        let surfaces = (0..meshes).map(|_| Surface::read(budget, tokens)).collect::<Result<_>>()?;
        Ok(Self { skeleton, surfaces })
    }
}

/// Reads a count after its keyword, and then so many entries, each after `word` and its own number.
/// They may come in any order.
fn list<T>(
    tokens: &mut Tokens,
    [keyword, word]: [&str; 2],
    (budget, limit): (&mut Budget, Limit),
    read: impl Fn(&mut Tokens) -> Result<T>,
) -> Result<Vec<T>> {
    let (count, mut entries) = (field(tokens, keyword)?, Vec::new());
    budget.spend(limit, count)?;
    for _ in 0..count {
        tokens.expect(word).map_err(at(format_args!("`{keyword}` is {count}")))?;
        entries.push((index(tokens.count()?, count, word)?, read(tokens)?));
    }
    entries.sort_by_key(|entry| entry.0);
    ensure!(
        entries.is_sorted_by(|a, b| a.0 < b.0),
        "two `{word}` lines above have the same number"
    );
    Ok(entries.into_iter().map(|entry| entry.1).collect())
}

impl Surface {
    fn read(budget: &mut Budget, tokens: &mut Tokens) -> Result<Self> {
        tokens.expect("mesh").and_then(|()| tokens.expect("{"))?;
        let mut surface = Self::default();
        loop {
            if tokens.skip("name") {
                surface.mesh.name = tokens.name()?;
            } else if tokens.skip("shader") {
                surface.shader = tokens.name()?;
            } else if tokens.skip("flags") {
                // A vertex shows by itself whether it has a colour, and the other flags are hints.
                while tokens.name()? != "}" {}
            } else {
                break;
            }
        }
        let vertices = list(tokens, ["numverts", "vert"], (budget, Limit::Vertices), |tokens| {
            let (uv, span) = (tokens.bracketed()?.into(), [tokens.count()?, tokens.count()?]);
            let colour = (tokens.peek() == Some("(")).then(|| tokens.bracketed().map(Vec4::from));
            Ok((Vertex { uv, colour: colour.transpose()?, ..Vertex::default() }, span))
        })?;
        let count = vertices.len();
        surface.mesh.triangles =
            list(tokens, ["numtris", "tri"], (budget, Limit::Triangles), |tokens| {
                let mut corner = || index(tokens.count()?, count, "vertex");
                Ok(reversed([corner()?, corner()?, corner()?]))
            })?;
        surface.weights =
            list(tokens, ["numweights", "weight"], (budget, Limit::Weights), |tokens| {
                Ok(Weight {
                    joint: tokens.count()?,
                    share: tokens.float()?,
                    offset: tokens.bracketed()?.into(),
                })
            })?;
        for (point, (vertex, span)) in vertices.into_iter().enumerate() {
            surface.mesh.vertices.push(Vertex { point, ..vertex });
            surface.spans.push(span);
        }
        tokens.expect("}").map(|()| surface)
    }

    pub(super) fn points(&self, budget: &mut Budget, joints: usize) -> Result<Vec<Point>> {
        let mut point = |[first, count]: [usize; 2]| {
            check_weights(count)?;
            budget.spend(Limit::Weights, count)?;
            ensure!(count > 0, "it has no weights");
            index(first.saturating_add(count - 1), self.weights.len(), "weight")?;
            let weights = &self.weights[first..first + count];
            weights.iter().try_for_each(|weight| index(weight.joint, joints, "joint").map(drop))?;
            Ok(Point::new(weights.to_vec()))
        };
        let spans = self.spans.iter().enumerate();
        spans
            .map(|(number, &span)| point(span).map_err(at(format_args!("vertex {number}"))))
            .collect()
    }
}
