//! glTF's skins and animations.

use glam::{Affine3A, Mat4};
use gltf::json::animation::{self, Interpolation};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};

use super::super::animation::{Blend, Channel, Clip, Property};
use super::super::limits::Limit;
use super::super::{Loaded, Loader, Skin, fault, sanitised};
use super::files::File;

/// `numbers` has the model's number for each of the file's nodes that is in it.
pub(super) fn skin(
    loader: &mut Loader,
    file: &File,
    index: Index<json::Skin>,
    numbers: &[Option<usize>],
) -> Loaded<Skin> {
    let source = file.get(index, "skin")?;
    loader.budget.spend(Limit::Joints, source.joints.len())?;
    let binds = source.inverse_bind_matrices.map(|index| file.column(index, &[16])).transpose()?;
    let joint = |(place, node): (usize, &Index<json::Node>)| {
        let number = numbers.get(node.value()).copied().flatten();
        let number = number.ok_or_else(|| {
            fault(format!("skin {index} has a joint, node {node}, that is not there"))
        })?;
        let none = Mat4::IDENTITY.to_cols_array();
        let bind = binds.as_ref().map_or(none, |binds| binds.get(place, none));
        Ok((number, affine(&bind)))
    };
    let joints = source.joints.iter().enumerate().map(joint).collect::<Loaded<_>>()?;
    Ok(Skin { joints })
}

pub(super) fn affine(columns: &[f32; 16]) -> Affine3A {
    Affine3A::from_mat4(Mat4::from_cols_array(columns))
}

/// An animation that moves nothing in the model gives no clip.
pub(super) fn clip(
    loader: &mut Loader,
    file: &File,
    (number, source): (usize, &json::Animation),
    numbers: &[Option<usize>],
) -> Loaded<Option<Clip>> {
    let name = source.name.as_deref().filter(|name| !name.is_empty());
    let name = name.map_or_else(|| format!("animation {}", number + 1), sanitised);
    let mut channels = Vec::new();
    for channel in &source.channels {
        let Some(&Some(node)) = numbers.get(channel.target.node.value()) else { continue };
        let Valid(property) = channel.target.path else { continue };
        let sampler = source.samplers.get(channel.sampler.value());
        let keys =
            sampler.map(|sampler| keys(loader, file, sampler, node, property)).transpose()?;
        match keys.flatten() {
            Some(channel) => channels.push(channel),
            None => loader
                .warn(format!("part of the animation `{name}` is left out: its keys are unsound")),
        }
    }
    let length = channels.iter().filter_map(|keys| keys.times.last().copied()).fold(0.0, f32::max);
    Ok((!channels.is_empty()).then_some(Clip { name, length, channels }))
}

fn keys(
    loader: &mut Loader,
    file: &File,
    sampler: &animation::Sampler,
    node: usize,
    property: animation::Property,
) -> Loaded<Option<Channel>> {
    let (property, element) = match property {
        animation::Property::Translation => (Property::Translation, 3),
        animation::Property::Rotation => (Property::Rotation, 4),
        animation::Property::Scale => (Property::Scale, 3),
        animation::Property::MorphTargetWeights => (Property::Weights, 1),
    };
    let (blend, values_a_key) = match sampler.interpolation {
        Valid(Interpolation::Step) => (Blend::Step, 1),
        Valid(Interpolation::CubicSpline) => (Blend::Cubic, 3),
        _ => (Blend::Linear, 1),
    };
    let (times, values) =
        (file.column(sampler.input, &[1])?, file.column(sampler.output, &[element])?);
    let numbers = values.count.saturating_mul(element).saturating_add(times.count);
    loader.budget.spend(Limit::Keys, numbers)?;
    let (times, values) = (times.numbers(), values.numbers());
    let count = times.len() * values_a_key;
    let width = if property == Property::Weights { values.len() / count.max(1) } else { element };
    let is_sound = (1..=values.len()).contains(&(count * width))
        && times.is_sorted()
        && times.iter().chain(&values).all(|number| number.is_finite());
    Ok(is_sound.then_some(Channel { node, property, blend, times, width, values }))
}
