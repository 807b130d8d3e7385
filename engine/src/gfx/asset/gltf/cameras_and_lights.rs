//! glTF's cameras and lights. One that is incomplete is left out.

use glam::Vec3;
use gltf::json::extensions::scene::khr_lights_punctual::Type;
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, camera};

use super::files::File;
use crate::gfx::{Beam, Camera, Light, Projection};

/// In metres, for a camera that sets no limit.
const FAR: f32 = 1e9;
/// glTF's lights are in lux and candela. This many lux show a surface in its own colour.
const FULL_LIGHT: f32 = 683.0 * std::f32::consts::PI;

pub(super) fn camera(file: &File, node: &json::Node) -> Option<Camera> {
    let camera = file.root.get(node.camera?)?;
    if camera.type_ == Valid(camera::Type::Orthographic) {
        let source = camera.orthographic.as_ref()?;
        let projection = Projection::Parallel { height: 2.0 * source.ymag };
        return Some(Camera { projection, near: source.znear, far: source.zfar });
    }
    let source = camera.perspective.as_ref()?;
    let projection = Projection::Perspective { fov_y: source.yfov };
    Some(Camera { projection, near: source.znear, far: source.zfar.unwrap_or(FAR) })
}

/// Our lights fade to nothing over a range, so each matches glTF's at a quarter of that range.
pub(super) fn light(file: &File, node: &json::Node) -> Option<Light> {
    let number = node.extensions.as_ref()?.khr_lights_punctual.as_ref()?.light.value();
    let light = file.root.extensions.as_ref()?.khr_lights_punctual.as_ref()?.lights.get(number)?;
    let strength = light.intensity / FULL_LIGHT;
    let range = light.range.unwrap_or(4.0 * strength.sqrt());
    let nearby = strength / (range / 4.0).powi(2);
    let (beam, strength) = match light.type_ {
        Valid(Type::Directional) => (Beam::Directional, strength),
        Valid(Type::Spot) => {
            let cone = light.spot.as_ref()?;
            let (inner, outer) = (cone.inner_cone_angle, cone.outer_cone_angle);
            (Beam::Spot { range, inner, outer }, nearby)
        }
        _ => (Beam::Point { range }, nearby),
    };
    (strength > 0.0).then(|| Light { colour: Vec3::from(light.color) * strength.min(4.0), beam })
}
