//! Return to Castle Wolfenstein's MDS, and Enemy Territory's MDM, whose skeleton is in an MDX.

mod bones;
mod collapse;
mod surfaces;

use bones::Bones;
use surfaces::{Layout, Surfaces};

use super::sequences::{self, Sequence};
use crate::binary::Bytes;
use crate::bind_pose;
use crate::builder::smooth_across_seams;
use crate::error::{Result, at, ensure, fault, index};
use crate::limits::{Budget, Limit};
use crate::model::{Clip, Frame, Model};
use crate::skeleton::{Node, Transform, relative};
use crate::source::{Source, stem_of};

/// Frames a second, where no list gives them.
const RATE: f32 = 20.0;
/// In bytes, without its list of bones.
const MDM_TAG_SIZE: usize = 128;

pub(super) fn read_mds(source: &mut Source, file: Bytes) -> Result<Model> {
    let mut header = file.from("header", 4)?;
    header.version("MDS", &[4])?;
    header.take(72)?;
    let [frames, bones, frames_at, bones_at, _, surfaces, surfaces_at, tags, tags_at, end] =
        header.counts()?;
    file.expect_length(end)?;
    let bones = Bones::read(&source.budget, file, [bones, bones_at], [frames, frames_at])?;
    let stem = source.stem();
    let mut body = Surfaces::read(source, stem, file, [surfaces, surfaces_at], Layout::Mds)?;
    let tag_table = file.table("tags", tags_at, tags, 72)?;
    source.budget.spend(Limit::Nodes, tags)?;
    for mut tag in tag_table {
        let (name, [_, bone]) = (tag.name(64)?, tag.counts()?);
        // Usually a tag is a bone of the same name.
        if bones.nodes[index(bone, bones.nodes.len(), "bone")?].name != name {
            body.tags.push(Node { name, parent: Some(bone), ..Node::default() });
        }
    }
    assemble(source, body, vec![(stem.to_owned(), bones)], Some("wolfanim.cfg"))
}

/// A mesh, with every MDX beside it that has the same bones as the first to fit.
pub(super) fn read_mdm(source: &mut Source, file: Bytes) -> Result<Model> {
    let stem = source.stem();
    let (body, mut skeletons) = (mdm(source, stem, file)?, Vec::<(String, Bones)>::new());
    let mut room = source.budget.clone();
    for name in source.beside(stem, "mdx") {
        let is_own = stem_of(&name).eq_ignore_ascii_case(stem);
        let bones = source.neighbour(&name, is_own, |_, bytes| {
            // Kingpin's models have the same ending.
            if !is_own && !bytes.starts_with(b"MDXW") {
                return Ok(None);
            }
            let bones = mdx(&room, Bytes::of(bytes))?;
            let fits = match skeletons.first() {
                Some((_, first)) => first.is_same_as(&bones),
                None => is_own || body.bones_needed() <= bones.nodes.len(),
            };
            Ok(fits.then_some(bones))
        })?;
        if let Some(bones) = bones {
            room.spend_frames(Limit::Poses, bones.frames(), bones.nodes.len())?;
            skeletons.push((stem_of(&name).to_owned(), bones));
        }
    }
    let needed = body.bones_needed();
    ensure!(
        !skeletons.is_empty(),
        "its skeleton is missing: put `{stem}.mdx`, or another MDX with at least {needed} bones, beside it"
    );
    assemble(source, body, skeletons, None)
}

/// A skeleton and its frames, on the first MDM beside it that it has the bones for.
pub(super) fn read_mdx(source: &mut Source, file: Bytes) -> Result<Model> {
    let (stem, bones) = (source.stem(), mdx(&source.budget, file)?);
    for name in source.beside(stem, "mdm") {
        let (is_own, skin) = (stem_of(&name).eq_ignore_ascii_case(stem), source.skin);
        let body = source.neighbour(&name, is_own, |source, bytes| {
            let body = mdm(source, stem_of(&name), Bytes::of(bytes))?;
            Ok((is_own || body.bones_needed() <= bones.nodes.len()).then_some(body))
        })?;
        match body {
            Some(body) => return assemble(source, body, vec![(stem.to_owned(), bones)], None),
            None => source.skin = skin,
        }
    }
    Err(fault("it is a Wolfenstein skeleton, and no .mdm file with a mesh for it is beside it"))
}

fn mdx(budget: &Budget, file: Bytes) -> Result<Bones> {
    let mut header = file;
    ensure!(header.take(4)? == b"MDXW", "it is not Wolfenstein's MDX");
    header.version("Wolfenstein's MDX", &[2])?;
    header.take(64)?;
    let [frames, bones, frames_at, bones_at, _, end] = header.counts()?;
    file.expect_length(end)?;
    Bones::read(budget, file, [bones, bones_at], [frames, frames_at])
}

fn mdm(source: &mut Source, stem: &str, file: Bytes) -> Result<Surfaces> {
    let mut header = file;
    ensure!(header.take(4)? == b"MDMW", "it does not begin as an MDM file does");
    header.version("MDM", &[3])?;
    header.take(72)?;
    let [surfaces, surfaces_at, tags, mut tag_at, end] = header.counts()?;
    file.expect_length(end)?;
    let mut body = Surfaces::read(source, stem, file, [surfaces, surfaces_at], Layout::Mdm)?;
    source.budget.spend(Limit::Nodes, tags)?;
    for number in 0..tags {
        let mut tag = file.part("tags", tag_at, MDM_TAG_SIZE)?;
        let (name, axes, bone, offset) = (tag.name(64)?, tag.axes()?, tag.count()?, tag.vec3()?);
        let [_, _, size] = tag.counts()?;
        ensure!(
            size >= MDM_TAG_SIZE,
            "tag {number} says that it is {size} bytes long, which is less than its header"
        );
        body.tags.push(Node {
            name,
            parent: Some(bone),
            rest: Transform::from_axes(offset, axes),
            inverse_bind: None,
        });
        tag_at = tag_at.saturating_add(size);
    }
    Ok(body)
}

/// The first of the `skeletons` gives the rest pose, and each gives animations, named after it
/// unless a list names them.
fn assemble(
    source: &mut Source,
    body: Surfaces,
    skeletons: Vec<(String, Bones)>,
    list: Option<&str>,
) -> Result<Model> {
    let (bones, needed) = (&skeletons[0].1, body.bones_needed());
    index(needed.max(1) - 1, bones.nodes.len(), "bone").map_err(at("its skeleton is too small"))?;
    source.budget.spend(Limit::Nodes, bones.nodes.len())?;
    let Surfaces { mut model, points, tags, collapse_maps, stored_normals, .. } = body;
    let is_transposed = bones.is_transposed(&points);
    let rest = bones.pose(0, is_transposed);
    model.nodes = bones.nodes.clone();
    model
        .nodes
        .iter_mut()
        .zip(relative(&bones.nodes, &rest))
        .for_each(|(node, rest)| node.rest = rest);
    model.nodes.extend(tags);

    let mut pose: Vec<_> = rest.iter().map(Transform::matrix).collect();
    bind_pose::fit(&mut pose, &bones.order, &points);
    bind_pose::bind(source, &mut model, &pose, &points);
    for ((mesh, map), stored) in model.meshes.iter_mut().zip(collapse_maps).zip(stored_normals) {
        smooth_across_seams(mesh, &stored);
        mesh.levels = map.levels(mesh);
    }
    for (name, bones) in &skeletons {
        model.clips.extend(clips(source, name, bones, list, is_transposed)?);
    }
    Ok(model)
}

fn clips(
    source: &mut Source,
    name: &str,
    bones: &Bones,
    list: Option<&str>,
    is_transposed: bool,
) -> Result<Vec<Clip>> {
    let whole =
        Sequence { name: name.to_owned(), frames: 0..bones.frames(), rate: RATE, loops: true };
    let listed = sequences::from_list(source, name, list, bones.frames());
    sequences::clips(source, listed.unwrap_or_else(|| vec![whole]), bones.nodes.len(), |number| {
        Ok(Frame { shape: None, poses: relative(&bones.nodes, &bones.pose(number, is_transposed)) })
    })
}
