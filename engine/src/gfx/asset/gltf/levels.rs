//! A file's own levels of detail (LODs), as `MSFT_lod` lists them.

use gltf::json::mesh::Mode;
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Value};

use super::files::File;

const MOST_LEVELS: usize = 8;

/// The meshes of the `nodes`, from fine to coarse, each with how far it strays from `finest`. Only
/// those that use the finest's own vertices, and give that distance as `error` in their extras, can
/// take the place of the levels that we would make.
pub(super) fn find<'a>(
    file: &'a File,
    finest: &json::Mesh,
    nodes: &Value,
) -> Vec<(f32, &'a json::Mesh)> {
    let level = |node: &Value| {
        let node = file.root.nodes.get(usize::try_from(node.as_u64()?).ok()?)?;
        let mesh = file.root.get(node.mesh?)?;
        let is_alike = |(own, finest): (&json::mesh::Primitive, &json::mesh::Primitive)| {
            own.mode == Valid(Mode::Triangles) && own.attributes == finest.attributes
        };
        let shares_vertices = mesh.primitives.len() == finest.primitives.len()
            && mesh.primitives.iter().zip(&finest.primitives).all(is_alike);
        let extras = mesh.extras.as_ref().filter(|_| shares_vertices)?;
        let extras: Value = json::deserialize::from_str(extras.get()).ok()?;
        let error = extras["error"].as_f64()? as f32;
        (error.is_normal() && error > 0.0).then_some((error, mesh))
    };
    let listed = nodes.as_array().into_iter().flatten().take(MOST_LEVELS);
    let levels: Vec<_> = listed.map_while(level).collect();
    if levels.is_sorted_by(|finer, coarser| finer.0 < coarser.0) { levels } else { Vec::new() }
}
