//! The surfaces that MDS and MDM share.

use glam::Vec3;

use super::super::skin::Skin;
use super::collapse::CollapseMap;
use crate::binary::Bytes;
use crate::bind_pose::{Point, Weight};
use crate::error::{Result, at, ensure, index};
use crate::limits::{Limit, check_weights};
use crate::model::{Mesh, Model, Vertex, reversed};
use crate::skeleton::Node;
use crate::source::Source;

/// In bytes.
const HEADER: usize = 176;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// A vertex has two more numbers, which the game does not use.
    Mds,
    Mdm,
}

/// Meshes that have no points until their bones are known. The lists have an entry for each.
#[derive(Default)]
pub(super) struct Surfaces {
    pub(super) model: Model,
    pub(super) points: Vec<Vec<Point>>,
    pub(super) collapse_maps: Vec<CollapseMap>,
    /// These are in a bone's space or in the model's, as the tool saw fit, so they only say which
    /// vertices at one place are smoothed together.
    pub(super) stored_normals: Vec<Vec<Vec3>>,
    /// Each hangs on a bone.
    pub(super) tags: Vec<Node>,
    /// One more than the last bone that a weight names.
    weighted_bones: usize,
}

impl Surfaces {
    pub(super) fn read(
        source: &mut Source,
        stem: &str,
        file: Bytes,
        [count, mut offset]: [usize; 2],
        layout: Layout,
    ) -> Result<Self> {
        source.budget.spend(Limit::Meshes, count)?;
        let (mut all, skin) = (Self::default(), Skin::find(source, stem)?);
        for number in 0..count {
            let size = all.add(source, &skin, file.from("surfaces", offset)?, layout);
            offset = offset.saturating_add(size.map_err(at(format_args!("surface {number}")))?);
        }
        Ok(all)
    }

    pub(super) fn bones_needed(&self) -> usize {
        let holders = self.tags.iter().filter_map(|tag| tag.parent);
        holders.map(|bone| bone.saturating_add(1)).fold(self.weighted_bones, usize::max)
    }

    /// Returns its size in bytes.
    fn add(
        &mut self,
        source: &mut Source,
        skin: &Skin,
        surface: Bytes,
        layout: Layout,
    ) -> Result<usize> {
        let mut header = surface.from("surfaces", 4)?;
        let (mut mesh, shader) =
            (Mesh { name: header.name(64)?, ..Mesh::default() }, header.name(64)?);
        let [_, fewest, _, vertices, vertices_at, triangles, triangles_at, map_at, _, _, size] =
            header.counts()?;
        ensure!(
            size >= HEADER,
            "it says that it is {size} bytes long, which is less than its header"
        );
        let triangles = surface.table("triangles", triangles_at, triangles, 12)?;
        let map =
            surface.table("collapse map", map_at, if map_at > 0 { vertices } else { 0 }, 4)?;
        source.budget.spend(Limit::Triangles, triangles.len())?;
        source.budget.spend(Limit::Vertices, vertices)?;
        let vertex = |record: &mut Bytes| index(record.count()?, vertices, "vertex");
        for mut triangle in triangles {
            mesh.triangles.push(reversed(triangle.several(vertex)?));
        }
        // The first vertex has nowhere to go, and some tools mark it with -1.
        let targets =
            map.map(|mut it| it.optional()?.map_or(Ok(0), |to| index(to, vertices, "vertex")));
        let targets = targets.collect::<Result<_>>().map_err(at("in its collapse map"))?;
        self.collapse_maps.push(CollapseMap { targets, fewest });

        let mut record = surface.from("vertices", if vertices > 0 { vertices_at } else { 0 })?;
        let (mut points, mut normals) = (Vec::new(), Vec::new());
        for point in 0..vertices {
            normals.push(Vec3::from_array(record.several(Bytes::any_f32)?));
            mesh.vertices.push(Vertex { point, uv: record.vec2()?, ..Vertex::default() });
            let count = record.count()?;
            ensure!(count > 0, "vertex {point} has no weights");
            check_weights(count).map_err(at(format_args!("vertex {point}")))?;
            source.budget.spend(Limit::Weights, count)?;
            record.take(if layout == Layout::Mds { 8 } else { 0 })?;
            let mut weights = Vec::new();
            for _ in 0..count {
                let weight = Weight {
                    joint: record.count()?,
                    share: record.float()?,
                    offset: record.vec3()?,
                };
                self.weighted_bones = self.weighted_bones.max(weight.joint.saturating_add(1));
                weights.push(weight);
            }
            points.push(Point::new(weights));
        }
        self.points.push(points);
        self.stored_normals.push(normals);
        skin.dress(source, &mut self.model, mesh, &shader).map(|()| size)
    }
}
