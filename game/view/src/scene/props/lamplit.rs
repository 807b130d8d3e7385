//! Trees and houses by a lamp, which lights their lower parts and leaves their tops dark.
//!
//! An actor's lamp light is the same all over it, so these have models with it in their vertices.

use chicane_engine::gfx::Model;
use chicane_tracks::PropKind;

use crate::scene::noise::smooth_step;

/// The lamp light at the foot of each such model. The eye sees these as about evenly spaced.
const STEPS: [f32; 3] = [0.04, 0.12, 0.3];
/// The light begins to fade at the first height and is gone at the second, in metres.
const FADE: [f32; 2] = [2.0, 9.0];

/// The step for a prop that stands in so much lamp light, or none if it is lit as a whole.
pub(super) fn step(kind: PropKind, lamp: f32) -> Option<usize> {
    use PropKind::*;
    let is_tall = matches!(kind, Oak | Birch | Poplar | Pine | Palm | House | Church);
    STEPS.iter().rposition(|&step| is_tall && lamp > 0.55 * step)
}

pub(super) fn light(model: &mut Model, step: usize) {
    let meshes = model.details.iter_mut().flat_map(|detail| &mut detail.meshes);
    for vertex in meshes.flat_map(|mesh| &mut mesh.vertices) {
        vertex.light.lamp = STEPS[step] * smooth_step(FADE[1], FADE[0], vertex.position.y).powi(2);
    }
}
