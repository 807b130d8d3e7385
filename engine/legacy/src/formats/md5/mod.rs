//! Doom 3's MD5, and version 11 from Quake Wars: a mesh, and a file for each animation.

mod animation;
mod mesh;

use animation::Animation;
use chicane_data::quoted;
use glam::Vec3;
use mesh::{MeshFile, Skeleton};

use crate::bind_pose;
use crate::builder::smooth_across_seams;
use crate::error::{Result, at, ensure, fault};
use crate::model::{Mesh, Model};
use crate::skeleton::{Transform, relative, with_negative_w};
use crate::source::{Source, stem_of};
use crate::tokens::{Tokens, text_of};

/// Reads a file's header and then the rest, and puts the line on any fault.
fn parse<T>(text: &str, read: impl FnOnce(&mut Tokens) -> Result<T>) -> Result<T> {
    let mut tokens = Tokens::of_file(text);
    let content = header(&mut tokens).and_then(|()| read(&mut tokens));
    content.map_err(at(tokens.place()))
}

fn header(tokens: &mut Tokens) -> Result<()> {
    tokens.expect("MD5Version")?;
    let version = tokens.count()?;
    ensure!(matches!(version, 10 | 11), "it is MD5 version {version}, and only 10 and 11 are read");
    // Exporters leave quotes within the command line, so it is passed over up to the first count.
    while tokens.peek().is_some_and(|word| {
        !["numJoints", "numMeshes", "numFrames"].iter().any(|it| word.eq_ignore_ascii_case(it))
    }) {
        tokens.next();
    }
    Ok(())
}

/// A number after its keyword.
fn field(tokens: &mut Tokens, keyword: &str) -> Result<usize> {
    tokens.expect(keyword).and_then(|()| tokens.count())
}

/// A position, and the vector part of a rotation.
fn transform(numbers: [f32; 6]) -> Transform {
    Transform::rigid(Vec3::from_slice(&numbers), with_negative_w(Vec3::from_slice(&numbers[3..])))
}

fn two_vectors(tokens: &mut Tokens) -> Result<[f32; 6]> {
    let ([a, b, c], [d, e, f]) = (tokens.bracketed()?, tokens.bracketed()?);
    Ok([a, b, c, d, e, f])
}

pub(super) fn read(source: &mut Source, text: &str) -> Result<Model> {
    if parse(text, |tokens| Ok(tokens.skip("numFrames")))? {
        return read_with_its_mesh(source, text);
    }
    let mut file = parse(text, |tokens| MeshFile::read(&mut source.budget, tokens))?;
    let mut stem = source.stem();
    if file.skeleton.nodes.is_empty() {
        (stem, file.skeleton) = borrow_joints(source)?;
    }
    let mut model = assemble(source, file)?;
    for name in source.beside(stem, "md5anim") {
        let is_own = stem_of(&name).eq_ignore_ascii_case(stem);
        let clip = source.neighbour(&name, is_own, |source, bytes| {
            parse(&text_of(bytes), |tokens| {
                let animation = Animation::read_head(tokens)?;
                match animation.check_fit(&model.nodes) {
                    Ok(()) => {
                        animation.read_frames(&mut source.budget, tokens, stem_of(&name)).map(Some)
                    }
                    Err(misfit) => {
                        if is_own {
                            Err(misfit)
                        } else {
                            Ok(None)
                        }
                    }
                }
            })
        })?;
        model.clips.extend(clip);
    }
    if model.clips.is_empty() {
        source.note(
            "it has no animation: no .md5anim file with the same joints is beside it".to_owned(),
        );
    }
    Ok(model)
}

/// One animation, on the first mesh beside it that has the same joints.
fn read_with_its_mesh(source: &mut Source, text: &str) -> Result<Model> {
    let stem = source.stem();
    let (animation, clip) = parse(text, |tokens| {
        let animation = Animation::read_head(tokens)?;
        let clip = animation.read_frames(&mut source.budget, tokens, stem)?;
        Ok((animation, clip))
    })?;
    for name in source.beside(stem, "md5mesh") {
        let file = source.neighbour(
            &name,
            stem_of(&name).eq_ignore_ascii_case(stem),
            |source, bytes| {
                let file =
                    parse(&text_of(bytes), |tokens| MeshFile::read(&mut source.budget, tokens))?;
                Ok(animation.check_fit(&file.skeleton.nodes).is_ok().then_some(file))
            },
        )?;
        if let Some(file) = file {
            return Ok(Model { clips: vec![clip], ..assemble(source, file)? });
        }
    }
    Err(fault("it is an animation, and no .md5mesh file with the same joints is beside it"))
}

/// The name and the joints of the base mesh, for a level of detail such as `tank_lod1.md5mesh`.
fn borrow_joints<'a>(source: &mut Source<'a>) -> Result<(&'a str, Skeleton)> {
    let stem = source.stem();
    let base = stem
        .to_ascii_lowercase()
        .rfind("lod")
        .map(|end| stem[..end].trim_end_matches(['_', '-', '.']));
    let base = base.ok_or_else(|| {
        fault("it has no joints, and is not named as a level of detail is: `NAME_lod1.md5mesh`")
    })?;
    let name = format!("{base}.md5mesh");
    let skeleton = source.companion(&name, |source, bytes| {
        parse(&text_of(bytes), |tokens| Ok(Skeleton::read(&mut source.budget, tokens)?.0))
    });
    let skeleton = skeleton.map_err(at("it takes its joints from its base mesh"))?;
    ensure!(!skeleton.nodes.is_empty(), "neither it nor {} has joints", quoted(&name));
    Ok((base, skeleton))
}

fn assemble(source: &mut Source, MeshFile { skeleton, surfaces }: MeshFile) -> Result<Model> {
    let mut model = Model { nodes: skeleton.nodes, ..Model::default() };
    let rests = relative(&model.nodes, &skeleton.bind_pose);
    model.nodes.iter_mut().zip(rests).for_each(|(node, rest)| node.rest = rest);
    let mut points = Vec::new();
    for (number, surface) in surfaces.into_iter().enumerate() {
        points.push(
            surface
                .points(&mut source.budget, model.nodes.len())
                .map_err(at(format_args!("mesh {number}")))?,
        );
        let material = model.material(&mut source.budget, &surface.shader)?;
        model.meshes.push(Mesh { material, ..surface.mesh });
    }
    let pose: Vec<_> = skeleton.bind_pose.iter().map(Transform::matrix).collect();
    bind_pose::bind(source, &mut model, &pose, &points);
    // MD5 has no normals. Vertices at one place share theirs, as they do in the game.
    model.meshes.iter_mut().for_each(|mesh| smooth_across_seams(mesh, &[]));
    Ok(model)
}
