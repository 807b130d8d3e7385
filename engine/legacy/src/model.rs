//! A model as every reader gives it. All of its indices are in range.

use std::collections::HashMap;

use glam::{Affine3A, Mat3, Quat, Vec2, Vec3, Vec4};

use crate::error::Result;
use crate::limits::{Budget, Limit};
use crate::skeleton::{Node, Transform};

#[derive(Default)]
pub(crate) struct Model {
    /// Joints and tags, with no cycle among them.
    pub(crate) nodes: Vec<Node>,
    pub(crate) meshes: Vec<Mesh>,
    pub(crate) materials: Vec<Material>,
    pub(crate) clips: Vec<Clip>,
    /// Its axes are glTF's. Otherwise they are Quake's: X ahead, Y to the left and Z up.
    pub(crate) is_y_up: bool,
}

/// The nodes that move a point, each with its share. The shares need not sum to 1.
pub(crate) type Weights = Vec<(usize, f32)>;

/// Triangles of one material. Vertices that differ only in their looks share a point.
#[derive(Default)]
pub(crate) struct Mesh {
    pub(crate) name: String,
    pub(crate) material: Option<usize>,
    /// A node that it hangs on, in place of having weights.
    pub(crate) parent: Option<usize>,
    pub(crate) points: Vec<Vec3>,
    /// For each point, or none.
    pub(crate) weights: Vec<Weights>,
    /// Every mesh of a model that has any has the same number.
    pub(crate) shapes: Vec<Shape>,
    pub(crate) vertices: Vec<Vertex>,
    /// Counter-clockwise from the front.
    pub(crate) triangles: Vec<[usize; 3]>,
    /// Coarser levels of detail, from fine to coarse.
    pub(crate) levels: Vec<Level>,
}

/// A mesh in one frame of vertex animation.
#[derive(Default)]
pub(crate) struct Shape {
    pub(crate) points: Vec<Vec3>,
    /// For each point, or none.
    pub(crate) normals: Vec<Vec3>,
}

#[derive(Clone)]
pub(crate) struct Level {
    /// How far it strays from the finest.
    pub(crate) error: f32,
    pub(crate) triangles: Vec<[usize; 3]>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Vertex {
    pub(crate) point: usize,
    /// Zero where the file has none, as the tangent is.
    pub(crate) normal: Vec3,
    pub(crate) tangent: Vec4,
    /// From the picture's top left.
    pub(crate) uv: Vec2,
    /// As a screen shows it.
    pub(crate) colour: Option<Vec4>,
}

#[derive(Default)]
pub(crate) struct Material {
    pub(crate) name: String,
    pub(crate) texture: Option<String>,
    /// As a screen shows it, as the glow is. A texture takes its place.
    pub(crate) colour: Option<Vec4>,
    pub(crate) glow: Vec3,
    /// Along U and V, the texture does not repeat.
    pub(crate) clamps: [bool; 2],
}

pub(crate) struct Clip {
    pub(crate) name: String,
    /// Frames a second.
    pub(crate) rate: f32,
    /// The last frame blends into the first.
    pub(crate) loops: bool,
    pub(crate) frames: Vec<Frame>,
}

#[derive(Clone, Default)]
pub(crate) struct Frame {
    /// Among each mesh's shapes, or none for its own points.
    pub(crate) shape: Option<usize>,
    /// Of the first nodes, each within its parent. The others are at rest.
    pub(crate) poses: Vec<Transform>,
}

impl Model {
    /// The number of the material for a shader or a picture, which is added if it is new.
    pub(crate) fn material(&mut self, budget: &mut Budget, texture: &str) -> Result<Option<usize>> {
        let known = self.materials.iter().position(|material| material.name == texture);
        if known.is_none() {
            budget.spend(Limit::Materials, 1)?;
            let (name, texture) = (texture.to_owned(), Some(texture.to_owned()));
            self.materials.push(Material { name, texture, ..Material::default() });
        }
        Ok(known.or(Some(self.materials.len() - 1)))
    }

    /// Brings it into glTF's axes, and then turns and scales it. Each node's own axes change in the
    /// same way, so that a model converted alike sits rightly on a tag.
    pub(crate) fn transform(&mut self, turn: Quat, scale: f32) {
        let from_quake = Mat3::from_cols(Vec3::Z, Vec3::X, Vec3::Y);
        // Rounding keeps quarter turns exact.
        let turn = Mat3::from_cols_array(&Mat3::from_quat(turn).to_cols_array().map(f32::round));
        let turn = if self.is_y_up { turn } else { turn * from_quake };
        let whole = Affine3A::from_mat3(turn * scale);
        let undone = Affine3A::from_mat3(turn.transpose() * scale.recip());
        let change = |pose: &mut Transform| {
            pose.translation = turn * pose.translation * scale;
            pose.rotation = Quat::from_vec4((turn * pose.rotation.xyz()).extend(pose.rotation.w));
            pose.scale = turn.abs() * pose.scale;
        };
        for node in &mut self.nodes {
            change(&mut node.rest);
            node.inverse_bind = node.inverse_bind.map(|inverse| whole * inverse * undone);
        }
        let frames = self.clips.iter_mut().flat_map(|clip| &mut clip.frames);
        frames.flat_map(|frame| &mut frame.poses).for_each(change);
        for mesh in &mut self.meshes {
            let moved = mesh.shapes.iter_mut().flat_map(|shape| &mut shape.points);
            mesh.points.iter_mut().chain(moved).for_each(|point| *point = turn * *point * scale);
            let normals = mesh.shapes.iter_mut().flat_map(|shape| &mut shape.normals);
            normals.for_each(|normal| *normal = turn * *normal);
            for vertex in &mut mesh.vertices {
                vertex.normal = turn * vertex.normal;
                vertex.tangent = (turn * vertex.tangent.truncate()).extend(vertex.tangent.w);
            }
            mesh.levels.iter_mut().for_each(|level| level.error *= scale);
        }
        self.is_y_up = true;
    }
}

impl Mesh {
    /// A mesh of these triangles alone, for a format whose meshes share one list of vertices.
    pub(crate) fn part(&self, budget: &mut Budget, triangles: &[[usize; 3]]) -> Result<Self> {
        budget.spend(Limit::Meshes, 1)?;
        budget.spend(Limit::Triangles, triangles.len())?;
        let (mut part, mut sources) = (Self::default(), Vec::new());
        let (mut vertex_of, mut point_of) = (HashMap::new(), HashMap::new());
        let mut add = |index: usize| {
            let vertex = self.vertices[index];
            let point = *point_of.entry(vertex.point).or_insert_with(|| {
                sources.push(vertex.point);
                sources.len() - 1
            });
            part.vertices.push(Vertex { point, ..vertex });
            part.vertices.len() - 1
        };
        let mut renumber = |index| *vertex_of.entry(index).or_insert_with(|| add(index));
        part.triangles = triangles.iter().map(|triangle| triangle.map(&mut renumber)).collect();
        budget.spend_frames(Limit::FramePoints, self.shapes.len(), sources.len())?;
        fn pick<T: Clone>(all: &[T], sources: &[usize]) -> Vec<T> {
            sources.iter().filter_map(|&source| all.get(source).cloned()).collect()
        }
        let shape = |shape: &Shape| Shape {
            points: pick(&shape.points, &sources),
            normals: pick(&shape.normals, &sources),
        };
        part.shapes = self.shapes.iter().map(shape).collect();
        (part.points, part.weights) = (pick(&self.points, &sources), pick(&self.weights, &sources));
        Ok(part)
    }

    /// Gives each corner of each triangle a vertex of its own.
    pub(crate) fn split_corners(&mut self) {
        let corners = self.triangles.as_flattened_mut();
        self.vertices = corners.iter().map(|&index| self.vertices[index]).collect();
        corners.iter_mut().enumerate().for_each(|(corner, index)| *index = corner);
    }
}

/// The Quake family's triangles run clockwise.
pub(crate) fn reversed([a, b, c]: [usize; 3]) -> [usize; 3] {
    [a, c, b]
}
