//! The Inter-Quake Export, which is IQM as text.

mod geometry;

use geometry::Geometry;
use glam::{Mat3, Vec3, Vec4};

use crate::error::{Result, at, ensure};
use crate::limits::{Budget, Limit};
use crate::model::{Clip, Frame, Model};
use crate::skeleton::{Node, Transform, bind_at_rest, from_euler, unit, with_negative_w};
use crate::source::Source;
use crate::tokens::Tokens;

pub(super) const HEADER: &str = "# Inter-Quake Export";

#[derive(Default)]
struct Reader {
    model: Model,
    geometry: Geometry,
    /// Those that come before any animation.
    rest_poses: Vec<Transform>,
}

pub(super) fn read(source: &mut Source, text: &str) -> Result<Model> {
    let mut reader = Reader::default();
    for mut line in Tokens::of_lines(text) {
        match line.next() {
            Some("comment") => break,
            Some(command) => {
                reader.command(&mut source.budget, command, &mut line).map_err(at(line.place()))?
            }
            None => {}
        }
    }
    let Reader { mut model, geometry, rest_poses } = reader;
    let joints = model.nodes.len();
    for Clip { name, frames, .. } in model.clips.iter().filter(|_| joints > 0) {
        for (number, count) in frames.iter().map(|frame| frame.poses.len()).enumerate() {
            ensure!(
                count == joints,
                "frame {number} of `{name}` has {count} poses, but there are {joints} joints"
            );
        }
    }
    model.nodes.iter_mut().zip(rest_poses).for_each(|(node, rest)| node.rest = rest);
    bind_at_rest(&mut model.nodes)?;
    geometry.add_to(&mut model, &mut source.budget)?;
    Ok(model)
}

/// A name that may be left out.
fn name(line: &mut Tokens) -> String {
    line.name().unwrap_or_default()
}

impl Reader {
    fn command(&mut self, budget: &mut Budget, command: &str, line: &mut Tokens) -> Result<()> {
        match (command, self.model.clips.last_mut()) {
            ("joint", _) => {
                budget.spend(Limit::Nodes, 1)?;
                let name = name(line);
                let parent = if line.peek().is_some() { line.optional()? } else { None };
                self.model.nodes.push(Node { name, parent, ..Node::default() });
            }
            ("animation", _) => {
                budget.spend(Limit::Clips, 1)?;
                self.model.clips.push(Clip {
                    name: name(line),
                    rate: 0.0,
                    loops: false,
                    frames: Vec::new(),
                });
            }
            ("loop", Some(clip)) => clip.loops = true,
            ("framerate", Some(clip)) => clip.rate = line.float()?,
            ("frame", Some(clip)) => {
                budget.spend(Limit::Poses, 1)?;
                clip.frames.push(Frame::default());
            }
            ("pq" | "pm" | "pa", clip) => {
                budget.spend(Limit::Poses, 1)?;
                let frame = clip.map(|clip| clip.frames.last_mut());
                ensure!(
                    !matches!(frame, Some(None)),
                    "a pose comes before its animation's first `frame`"
                );
                let poses = frame.flatten().map_or(&mut self.rest_poses, |frame| &mut frame.poses);
                poses.push(pose(command, line)?);
            }
            _ => self.geometry.command(budget, command, line)?,
        }
        Ok(())
    }
}

fn pose(command: &str, line: &mut Tokens) -> Result<Transform> {
    let translation = Vec3::new(line.float()?, line.float()?, line.float()?);
    let pose = match command {
        "pq" => match line.floats_over([0.0; 4])? {
            (numbers, 4) => Transform::rigid(translation, unit(Vec4::from(numbers))),
            (numbers, _) => {
                Transform::rigid(translation, with_negative_w(Vec3::from_slice(&numbers)))
            }
        },
        "pa" => Transform::rigid(translation, from_euler(line.floats_over([0.0; 3])?.0.into())),
        _ => {
            let rows = line.floats_over(Mat3::IDENTITY.to_cols_array())?.0;
            Transform::from_axes(translation, Mat3::from_cols_array(&rows).transpose())
        }
    };
    Ok(Transform { scale: pose.scale * Vec3::from(line.floats_over([1.0; 3])?.0), ..pose })
}
