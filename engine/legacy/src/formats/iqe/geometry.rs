//! IQE's vertices, faces and meshes, and its rules for smoothing.

use glam::{Vec2, Vec3, Vec4};

use super::name;
use crate::builder::smooth_corners;
use crate::error::{Result, at, ensure, fault, index};
use crate::limits::{Budget, Limit, check_weights};
use crate::model::{Mesh, Model, Vertex, Weights, reversed};
use crate::tokens::Tokens;

/// The arrays may be filled in any order, so each is kept apart until the end.
#[derive(Default)]
pub(super) struct Geometry {
    points: Vec<Vec3>,
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
    /// Each with its bitangent, or with its side as W.
    tangents: Vec<(Vec4, Option<Vec3>)>,
    colours: Vec<Vec4>,
    weights: Vec<Weights>,
    /// Only vertices with the same number are smoothed together.
    smoothing_numbers: Vec<i32>,
    /// Clockwise, as the file has them.
    triangles: Vec<([usize; 3], Smoothing)>,
    /// For the first triangles, whether the edge from each corner to the next is smooth.
    smooth_edges: Vec<[bool; 3]>,
    smoothing: Smoothing,
    parts: Vec<Part>,
}

#[derive(Default)]
struct Part {
    name: String,
    material: String,
    first_vertex: usize,
    first_triangle: usize,
}

#[derive(Clone, Copy)]
struct Smoothing {
    group: i32,
    /// In degrees.
    widest_angle: f32,
    needs_equal_uvs: bool,
}

impl Default for Smoothing {
    fn default() -> Self {
        Self { group: -1, widest_angle: 180.0, needs_equal_uvs: false }
    }
}

/// Adds to an array of vertices, within the limit.
fn push<T>(array: &mut Vec<T>, item: T) -> Result<()> {
    Budget::default().spend(Limit::Vertices, array.len() + 1).map(|()| array.push(item))
}

impl Geometry {
    /// Commands that are not known are passed over, as IQM's own compiler does.
    pub(super) fn command(
        &mut self,
        budget: &mut Budget,
        command: &str,
        line: &mut Tokens,
    ) -> Result<()> {
        match command {
            "vp" => push(&mut self.points, line.floats_over([0.0; 3])?.0.into())?,
            "vt" => push(&mut self.uvs, line.floats_over([0.0; 2])?.0.into())?,
            // Exporters write NaN or infinity where they could not work out a direction.
            "vn" if line.has_non_finite() => push(&mut self.normals, Vec3::ZERO)?,
            "vx" if line.has_non_finite() => push(&mut self.tangents, (Vec4::ZERO, None))?,
            "vn" => push(&mut self.normals, line.floats_over([0.0; 3])?.0.into())?,
            "vc" => push(&mut self.colours, line.floats_over(Vec4::W.into())?.0.into())?,
            "vs" => push(&mut self.smoothing_numbers, line.integer()?)?,
            "vx" => {
                let (numbers, count) = line.floats_over([0.0; 6])?;
                let bitangent = (count > 4).then(|| Vec3::from_slice(&numbers[3..]));
                push(&mut self.tangents, (Vec4::from_slice(&numbers), bitangent))?;
            }
            "vb" => {
                let mut weights = Weights::new();
                while line.peek().is_some() {
                    let (joint, ([share], _)) = (line.optional()?, line.floats_over([0.0])?);
                    weights.extend(joint.filter(|_| share > 0.0).map(|joint| (joint, share)));
                    check_weights(weights.len())?;
                }
                budget.spend(Limit::Weights, weights.len())?;
                push(&mut self.weights, weights)?;
            }
            "mesh" => {
                Budget::default().spend(Limit::Meshes, self.parts.len() + 1)?;
                let (first_vertex, first_triangle) = (self.points.len(), self.triangles.len());
                self.parts.push(Part {
                    name: name(line),
                    material: String::new(),
                    first_vertex,
                    first_triangle,
                });
            }
            "material" => {
                self.parts.last_mut().into_iter().for_each(|part| part.material = name(line))
            }
            "fa" => self.face(line, 0)?,
            "fm" => self.face(line, self.parts.last().map_or(0, |part| part.first_vertex))?,
            "fs" => {
                let mut flag =
                    || line.peek().map(|_| line.integer().map(|flag| flag != 0)).transpose();
                let (mut first, mut second) = (flag()?.unwrap_or(true), flag()?.unwrap_or(true));
                let mut third = flag()?;
                // The edges that a fan adds within its polygon are smooth.
                while let Some(edge) = third {
                    third = flag()?;
                    push(&mut self.smooth_edges, [first, second, edge || third.is_some()])?;
                    (first, second) = (true, edge);
                }
            }
            "smoothgroup" => self.smoothing.group = line.integer()?,
            "smoothangle" => self.smoothing.widest_angle = line.float()?,
            "smoothuv" => self.smoothing.needs_equal_uvs = line.integer()? > 0,
            _ => {}
        }
        Ok(())
    }

    /// A convex polygon, whose indices count from `base` or back from the last vertex.
    fn face(&mut self, line: &mut Tokens, base: usize) -> Result<()> {
        let count = self.points.len();
        let corner = |line: &mut Tokens| {
            let number = line.integer()?;
            let index = (if number < 0 { count } else { base }).checked_add_signed(number as isize);
            index.ok_or_else(|| {
                fault(format_args!("vertex {number} is used, but there are only {count}"))
            })
        };
        let (first, mut last) = (corner(line)?, corner(line)?);
        loop {
            Budget::default().spend(Limit::Triangles, self.triangles.len() + 1)?;
            let next = corner(line)?;
            self.triangles.push(([first, last, next], self.smoothing));
            last = next;
            if line.peek().is_none() {
                return Ok(());
            }
        }
    }

    pub(super) fn add_to(mut self, model: &mut Model, budget: &mut Budget) -> Result<()> {
        let mut whole = self.vertices(model.nodes.len())?;
        if self.parts.first().is_none_or(|part| part.first_triangle > 0) {
            self.parts.insert(0, Part::default());
        }
        if self.triangles.is_empty() {
            // With no faces, each three vertices are a triangle.
            let triangle = |number| ([0, 1, 2].map(|corner| 3 * number + corner), self.smoothing);
            self.triangles = (0..self.points.len() / 3).map(triangle).collect();
            self.parts.iter_mut().for_each(|part| part.first_triangle = part.first_vertex / 3);
        }
        for (number, &(triangle, _)) in self.triangles.iter().enumerate() {
            index(triangle.into_iter().fold(0, usize::max), self.points.len(), "vertex")
                .map_err(at(format_args!("triangle {number}")))?;
            whole.triangles.push(reversed(triangle));
        }
        if self.normals.is_empty() {
            whole.split_corners();
            let points: Vec<_> = whole.vertices.iter().map(|vertex| vertex.point).collect();
            smooth_corners(&mut whole, |a, b, angle| {
                self.is_smooth([a, b].map(|corner| (corner / 3, points[corner])), angle)
            });
        }
        for vertex in &mut whole.vertices {
            let Some(&(tangent, bitangent)) = self.tangents.get(vertex.point) else { break };
            let side =
                bitangent.map_or(tangent.w, |it| vertex.normal.cross(tangent.truncate()).dot(it));
            vertex.tangent = tangent.with_w(side);
        }
        let ends = self
            .parts
            .iter()
            .skip(1)
            .map(|part| part.first_triangle)
            .chain([whole.triangles.len()]);
        for (part, end) in self.parts.iter().zip(ends) {
            let mesh = whole.part(budget, &whole.triangles[part.first_triangle..end])?;
            let material = model.material(budget, &part.material)?;
            model.meshes.push(Mesh { name: part.name.clone(), material, ..mesh });
        }
        Ok(())
    }

    /// The arrays as one mesh with no triangles.
    fn vertices(&mut self, joints: usize) -> Result<Mesh> {
        let count = self.points.len();
        for (command, length) in [
            ("vt", self.uvs.len()),
            ("vn", self.normals.len()),
            ("vx", self.tangents.len()),
            ("vc", self.colours.len()),
            ("vb", self.weights.len()),
            ("vs", self.smoothing_numbers.len()),
        ] {
            ensure!(
                length == 0 || length == count,
                "it has {count} `vp` lines, but {length} `{command}`"
            );
        }
        let weights = if joints > 0 { std::mem::take(&mut self.weights) } else { Vec::new() };
        for (point, weights) in weights.iter().enumerate() {
            let last = weights.iter().map(|weight| weight.0).max().unwrap_or(0);
            index(last, joints, "joint").map_err(at(format_args!("vertex {point}")))?;
        }
        let vertex = |point: usize| Vertex {
            point,
            normal: self.normals.get(point).copied().unwrap_or_default(),
            uv: self.uvs.get(point).copied().unwrap_or_default(),
            colour: self.colours.get(point).copied(),
            ..Vertex::default()
        };
        Ok(Mesh {
            points: self.points.clone(),
            weights,
            vertices: (0..count).map(vertex).collect(),
            ..Mesh::default()
        })
    }

    /// Whether two corners at one place pass every test. Each is given by its triangle and its vertex.
    fn is_smooth(&self, [(own, a), (other, b)]: [(usize, usize); 2], angle: f32) -> bool {
        let (rules, others) = (self.triangles[own].1, self.triangles[other].1);
        let has_sharp_edge = |from: usize, to: usize| {
            let [from_places, to_places] =
                [from, to].map(|it| self.triangles[it].0.map(|vertex| self.points[vertex]));
            let is_shared = |edge: usize| {
                [edge, (edge + 1) % 3].iter().all(|&end| to_places.contains(&from_places[end]))
            };
            self.smooth_edges
                .get(from)
                .is_some_and(|edges| (0..3).any(|edge| !edges[edge] && is_shared(edge)))
        };
        rules.group == others.group
            && angle <= rules.widest_angle
            && (!rules.needs_equal_uvs || self.uvs.get(a) == self.uvs.get(b))
            && self.smoothing_numbers.get(a) == self.smoothing_numbers.get(b)
            && !has_sharp_edge(own, other)
            && !has_sharp_edge(other, own)
    }
}
