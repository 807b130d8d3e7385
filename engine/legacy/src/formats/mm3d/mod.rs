//! MM3D, the format of Maverick (once Misfit) Model 3D.

mod animations;
mod geometry;
mod sections;

use glam::{Affine3A, Vec3};
use sections::{INFLUENCES, JOINT_VERTICES, JOINTS, POINTS, Sections};

use crate::binary::Bytes;
use crate::error::{Result, at, index};
use crate::limits::{Budget, Limit, check_weights};
use crate::model::{Model, Weights};
use crate::skeleton::{Node, Transform, bind_at_rest, from_euler};
use crate::source::Source;

/// What an influence can act on.
const ON_VERTEX: u8 = 0;
const ON_POINT: u8 = 2;

/// One of MM3D's points, which we call tags.
struct Tag {
    /// In the model's space.
    rest: Transform,
    weights: Weights,
}

pub(super) fn read(source: &mut Source, file: Bytes) -> Result<Model> {
    let (sections, budget) = (Sections::read(file)?, &mut source.budget);
    let mut model = Model { is_y_up: true, ..Model::default() };
    sections.each(JOINTS, |joint| {
        budget.spend(Limit::Nodes, 1)?;
        let (_, name, parent) = (joint.u16()?, joint.name(40)?, joint.optional()?);
        model.nodes.push(Node { name, parent, rest: placement(joint)?, inverse_bind: None });
        Ok(())
    })?;
    bind_at_rest(&mut model.nodes)?;
    let (joints, mut tags) = (model.nodes.len(), Vec::new());
    sections.each(POINTS, |point| {
        budget.spend(Limit::Nodes, 1)?;
        let (_, name, _, joint) = (point.u16()?, point.name(40)?, point.u32()?, point.optional()?);
        let joint = joint.map(|joint| index(joint, joints, "joint")).transpose()?;
        tags.push(Tag {
            rest: placement(point)?,
            weights: Vec::from_iter(joint.map(|it| (it, 1.0))),
        });
        model.nodes.push(Node { name, ..Node::default() });
        Ok(())
    })?;

    let mut whole = geometry::read(&sections, budget)?;
    whole.weights = read_weights(&sections, budget, joints, whole.points.len(), &mut tags)
        .map_err(at("in its influences"))?;
    for (number, tag) in tags.iter().enumerate() {
        // One with several joints hangs on none, and each frame places it.
        let parent = if let [(joint, _)] = tag.weights[..] { Some(joint) } else { None };
        model.nodes[joints + number].parent = parent;
        model.nodes[joints + number].rest = within_joint(&model.nodes, parent, tag.rest);
    }
    model.clips = animations::skeletal(&sections, budget, &model.nodes, &tags)?;
    model.clips.extend(animations::by_frames(&sections, budget, &model.nodes, joints, &mut whole)?);
    geometry::add_groups(&sections, budget, &mut model, whole)?;
    Ok(model)
}

/// Euler angles, and then a position.
fn placement(record: &mut Bytes) -> Result<Transform> {
    let rotation = from_euler(record.vec3()?);
    Ok(Transform::rigid(record.vec3()?, rotation))
}

/// The rigid transform that is nearest to a matrix.
fn rigid(matrix: Affine3A) -> Transform {
    Transform {
        scale: Vec3::ONE,
        ..Transform::from_axes(matrix.translation.into(), matrix.matrix3.into())
    }
}

/// A pose in the model's space, as it is within a joint at rest.
fn within_joint(nodes: &[Node], joint: Option<usize>, pose: Transform) -> Transform {
    joint
        .and_then(|joint| nodes[joint].inverse_bind)
        .map_or(pose, |inverse| rigid(inverse * pose.matrix()))
}

/// Gives the vertices' weights, and sets those of the tags. Weighted influences take the place of the
/// single joint that older files give.
fn read_weights(
    sections: &Sections,
    budget: &mut Budget,
    joints: usize,
    vertices: usize,
    tags: &mut [Tag],
) -> Result<Vec<Weights>> {
    let (mut of_vertices, mut of_tags) =
        (vec![Weights::new(); vertices], vec![Weights::new(); tags.len()]);
    let mut has_influences = false;
    sections.each(INFLUENCES, |record| {
        let (kind, [target, joint], _, weight) =
            (record.u8()?, record.counts()?, record.u8()?, record.u8()?);
        let weights = match kind {
            ON_VERTEX => &mut of_vertices[index(target, vertices, "vertex")?],
            ON_POINT => &mut of_tags[index(target, tags.len(), "point")?],
            _ => return Ok(()),
        };
        has_influences = true;
        let (joint, share) = (index(joint, joints, "joint")?, f32::from(weight.cast_signed()));
        weights.extend((share > 0.0).then_some((joint, share)));
        budget.spend(Limit::Weights, 1).and(check_weights(weights.len()))
    })?;
    for (tag, weights) in tags.iter_mut().zip(of_tags).filter(|it| !it.1.is_empty()) {
        tag.weights = weights;
    }
    if !has_influences {
        sections.each(JOINT_VERTICES, |record| {
            let (vertex, joint) = (index(record.count()?, vertices, "vertex")?, record.optional()?);
            let joint = joint.map(|joint| index(joint, joints, "joint")).transpose()?;
            of_vertices[vertex] = Vec::from_iter(joint.map(|joint| (joint, 1.0)));
            Ok(())
        })?;
    }
    Ok(of_vertices)
}
