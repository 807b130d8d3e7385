//! Animations, with a key for every frame.
//!
//! Each one sets all that any of them moves, so that a player takes them for alternatives, and
//! nothing is left over from the one before.

use std::collections::BTreeSet;

use glam::Vec4;
use serde_json::json;

use super::document::{Document, Usage};
use crate::error::Result;
use crate::limits::Limit;
use crate::model::{Clip, Frame, Model};
use crate::skeleton::{Transform, unit};

/// Frames a second, for a file whose own rate makes no sense.
const USUAL_RATE: f32 = 20.0;
/// Each with the numbers in its value.
const PATHS: [(&str, usize); 3] = [("translation", 3), ("rotation", 4), ("scale", 3)];

fn value(pose: &Transform, path: usize) -> Vec4 {
    match path {
        0 => pose.translation.extend(0.0),
        1 => unit(pose.rotation.into()).into(),
        _ => pose.scale.extend(0.0),
    }
}

/// `morphed` are the nodes of the meshes that have morph targets.
pub(super) fn write(document: &mut Document, model: &Model, morphed: &[usize]) -> Result<()> {
    let clips = || model.clips.iter().filter(|clip| !clip.frames.is_empty());
    let mut moved = BTreeSet::new();
    for frame in clips().flat_map(|clip| &clip.frames) {
        for (number, (pose, node)) in frame.poses.iter().zip(&model.nodes).enumerate() {
            let differs = |&path: &usize| value(pose, path) != value(&node.rest, path);
            moved.extend((0..PATHS.len()).filter(differs).map(|path| (number, path)));
        }
    }
    // An animation in which nothing moves still has a name and a length, and glTF wants a channel.
    if moved.is_empty() && morphed.is_empty() {
        moved.insert((0, 0));
    }
    let mut names = BTreeSet::new();
    for clip in clips() {
        let base = if clip.name.is_empty() { "animation" } else { &clip.name };
        let numbered = (2..).map(|number| format!("{base} {number}"));
        let name = [base.to_owned()].into_iter().chain(numbered).find(|name| !names.contains(name));
        write_clip(document, model, clip, name.as_deref(), &moved, morphed)?;
        names.extend(name);
    }
    Ok(())
}

fn write_clip(
    document: &mut Document,
    model: &Model,
    clip: &Clip,
    name: Option<&str>,
    moved: &BTreeSet<(usize, usize)>,
    morphed: &[usize],
) -> Result<()> {
    // The last frame lasts as long as the others: it blends into the first, or holds.
    let closing = if clip.loops { clip.frames.first() } else { clip.frames.last() };
    let frames: Vec<&Frame> = clip.frames.iter().chain(closing).collect();
    let rate = if (0.01..=1000.0).contains(&clip.rate) { clip.rate } else { USUAL_RATE };
    let times =
        document.floats(Usage::Times, 1, (0..frames.len()).map(|frame| frame as f32 / rate))?;
    let ends = document.floats(Usage::Times, 1, [0.0, clip.frames.len() as f32 / rate])?;

    let (mut samplers, mut channels) = (Vec::new(), Vec::new());
    for &(node, path) in moved {
        let rest = model.nodes.get(node).map(|node| node.rest).unwrap_or_default();
        let mut values: Vec<_> =
            frames.iter().map(|it| value(it.poses.get(node).unwrap_or(&rest), path)).collect();
        let (property, width) = PATHS[path];
        for key in (1..values.len()).filter(|_| property == "rotation") {
            // Of a rotation's two quaternions, the nearer one makes the short way round.
            if values[key].dot(values[key - 1]) < 0.0 {
                values[key] = -values[key];
            }
        }
        let is_still = values.iter().all(|value| *value == values[0]);
        let (input, values) = if is_still { (ends, &values[..2]) } else { (times, &values[..]) };
        let numbers = values.iter().flat_map(|value| value.to_array().into_iter().take(width));
        let output = document.floats(Usage::Other, width, numbers)?;
        channels.push(
            json!({ "sampler": samplers.len(), "target": { "node": node, "path": property } }),
        );
        samplers.push(json!({ "input": input, "output": output }));
    }
    if !morphed.is_empty() {
        let targets = model.meshes.iter().map(|mesh| mesh.shapes.len()).max().unwrap_or(0);
        document.budget.spend_frames(Limit::MorphKeys, frames.len(), targets * morphed.len())?;
        let weights = frames
            .iter()
            .flat_map(|frame| (0..targets).map(|target| f32::from(frame.shape == Some(target))));
        let (output, sampler) = (document.floats(Usage::Other, 1, weights)?, samplers.len());
        let channel =
            |node| json!({ "sampler": sampler, "target": { "node": node, "path": "weights" } });
        document.budget.spend(Limit::Accessors, morphed.len())?;
        channels.extend(morphed.iter().map(channel));
        samplers.push(json!({ "input": times, "output": output }));
    }
    document
        .push("animations", json!({ "name": name, "samplers": samplers, "channels": channels }));
    Ok(())
}
