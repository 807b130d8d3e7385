//! An `.md5anim` file.

use chicane_data::quoted;

use super::{field, transform, two_vectors};
use crate::error::{Result, ensure};
use crate::limits::{Budget, Limit};
use crate::model::{Clip, Frame};
use crate::skeleton::{Node, parents_first};
use crate::tokens::Tokens;

/// All that comes before the frames.
pub(super) struct Animation {
    frames: usize,
    rate: f32,
    /// The numbers in a frame.
    components: usize,
    nodes: Vec<Node>,
    channels: Vec<Channels>,
}

/// Which of a joint's six numbers a frame holds, and where the first of them is.
struct Channels {
    mask: usize,
    first: usize,
}

impl Animation {
    pub(super) fn read_head(tokens: &mut Tokens) -> Result<Self> {
        let (frames, joints) = (field(tokens, "numFrames")?, field(tokens, "numJoints")?);
        let rate = tokens.expect("frameRate").and_then(|()| tokens.float())?;
        let components = field(tokens, "numAnimatedComponents")?;
        Budget::default().spend(Limit::Nodes, joints)?;
        ensure!(
            components <= 6 * joints,
            "{joints} joints cannot have {components} animated components"
        );
        tokens.expect("hierarchy").and_then(|()| tokens.expect("{"))?;
        let (mut nodes, mut channels) = (Vec::new(), Vec::new());
        for _ in 0..joints {
            let (name, parent) = (tokens.name()?, tokens.optional()?);
            let (mask, first) = (tokens.count()? % 64, tokens.count()?);
            let fits = mask == 0 || first.saturating_add(mask.count_ones() as usize) <= components;
            ensure!(
                fits,
                "the joint {} reads past the {components} numbers of a frame",
                quoted(&name)
            );
            nodes.push(Node { name, parent, ..Node::default() });
            channels.push(Channels { mask, first });
        }
        tokens.expect("}")?;
        parents_first(&nodes)?;
        Ok(Self { frames, rate, components, nodes, channels })
    }

    /// Says how its joints differ from those of a mesh, if they do.
    pub(super) fn check_fit(&self, joints: &[Node]) -> Result<()> {
        let (own, theirs) = (self.nodes.len(), joints.len());
        ensure!(own == theirs, "it has {own} joints, and the mesh has {theirs}");
        for (own, theirs) in self.nodes.iter().zip(joints) {
            let is_same =
                own.name.eq_ignore_ascii_case(&theirs.name) && own.parent == theirs.parent;
            ensure!(
                is_same,
                "its joint {} is not the mesh's {}, or has another parent",
                quoted(&own.name),
                quoted(&theirs.name)
            );
        }
        Ok(())
    }

    pub(super) fn read_frames(
        &self,
        budget: &mut Budget,
        tokens: &mut Tokens,
        name: &str,
    ) -> Result<Clip> {
        budget.spend(Limit::Clips, 1)?;
        budget.spend_frames(Limit::Poses, self.frames, self.nodes.len())?;
        if tokens.skip("bounds") {
            while tokens.name()? != "}" {}
        }
        tokens.expect("baseframe").and_then(|()| tokens.expect("{"))?;
        let base = self.nodes.iter().map(|_| two_vectors(tokens)).collect::<Result<Vec<_>>>()?;
        tokens.expect("}")?;
        let mut frames = Vec::new();
        for _ in 0..self.frames {
            field(tokens, "frame").and_then(|_| tokens.expect("{"))?;
            let numbers =
                (0..self.components).map(|_| tokens.float()).collect::<Result<Vec<_>>>()?;
            tokens.expect("}")?;
            let poses = base.iter().zip(&self.channels).map(|(&base, Channels { mask, first })| {
                let (mut pose, given) = (base, (0..6).filter(|channel| mask >> channel & 1 == 1));
                given.enumerate().for_each(|(step, channel)| pose[channel] = numbers[first + step]);
                transform(pose)
            });
            frames.push(Frame { shape: None, poses: poses.collect() });
        }
        Ok(Clip { name: name.to_owned(), rate: self.rate, loops: false, frames })
    }
}
