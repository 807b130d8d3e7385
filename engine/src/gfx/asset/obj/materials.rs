//! MTL libraries.

use std::collections::BTreeMap;
use std::fmt::Write;

use glam::{Affine2, Vec2, Vec3};

use super::super::limits::Limit;
use super::super::pictures::Sampling;
use super::super::{ColourSpace, Loaded, Loader, directory_of, from_pbr, sanitised};
use super::normalise::{number, statements, text_of, words};
use crate::gfx::{Map, Material, Transparency, Wrap};

/// The colour of what has no material.
const PLAIN: [f32; 3] = [0.8; 3];
/// Of the libraries that one statement names, only so many are looked for.
const MOST_IN_A_STATEMENT: usize = 16;

/// By name, each with the place of its library, where its textures are, and how that means colours.
pub(super) type Library = BTreeMap<String, (tobj::Material, String, ColourSpace)>;

/// Reads the libraries that are named or, failing those, the one named after the model.
pub(super) fn library(loader: &mut Loader, names: &[&str], stem: &str) -> Loaded<Library> {
    let (mut files, own) = (Vec::new(), format!("{stem}.mtl"));
    for &name in names {
        // One statement may name a file with spaces, or several files.
        let choices = match loader.companion(name.trim_matches('"')) {
            Ok(_) => vec![name.trim_matches('"')],
            Err(_) => name.split_whitespace().take(MOST_IN_A_STATEMENT).collect(),
        };
        let before = files.len();
        files.extend(
            choices.into_iter().filter_map(|file| Some((file, loader.companion(file).ok()?))),
        );
        if files.len() == before
            && let (Err(cause), Err(_)) = (loader.companion(name), loader.companion(&own))
        {
            loader.warn(format!("the material library `{}` {cause}", sanitised(name)));
        }
    }
    if files.len() < names.len().max(1) {
        files.extend(loader.companion(&own).ok().map(|bytes| (own.as_str(), bytes)));
    }
    let (mut library, mut read) = (Library::new(), Vec::new());
    for (name, bytes) in files {
        if read.iter().any(|other| std::sync::Arc::ptr_eq(other, &bytes)) {
            continue;
        }
        let text = text_of(&bytes);
        // The format is older than linear colour, but Blender writes that, and signs its files.
        let colours =
            if text.starts_with("# Blender") { ColourSpace::Linear } else { ColourSpace::Srgb };
        let text = strict(loader, name, &text)?;
        let (materials, _) = tobj::load_mtl_buf(&mut text.as_bytes()).unwrap_or_default();
        if !materials.is_empty() {
            loader.mark_used(&bytes);
        }
        for material in materials {
            let place = directory_of(name).to_owned();
            library.entry(material.name.clone()).or_insert((material, place, colours));
        }
        read.push(bytes);
    }
    Ok(library)
}

/// The statements that we use, as `tobj` takes them. It panics on a colour of one number.
fn strict(loader: &mut Loader, file: &str, text: &str) -> Loaded<String> {
    let mut out = String::new();
    for (line, keyword, rest) in statements(text) {
        let numbers: Option<Vec<f32>> = words(rest).take(3).map(number).collect();
        let _ = match (keyword.to_ascii_lowercase().as_str(), numbers.as_deref()) {
            ("newmtl", _) if !rest.is_empty() => {
                loader.budget.spend(Limit::Materials, 1)?;
                writeln!(out, "newmtl {rest}")
            }
            (key @ ("kd" | "ks" | "ke"), Some(&[red, green, blue] | &[red @ green @ blue])) => {
                writeln!(out, "K{} {red} {green} {blue}", &key[1..])
            }
            ("ns", Some([power, ..])) => writeln!(out, "Ns {power}"),
            ("d", Some([opacity, ..])) => writeln!(out, "d {opacity}"),
            ("tr", Some([clarity, ..])) => writeln!(out, "Tr {clarity}"),
            ("kd" | "ks" | "ke" | "ns" | "d" | "tr", _) => {
                let file = sanitised(file);
                loader
                    .warn(format!("line {line} of `{file}` is left out: its numbers are unsound"));
                Ok(())
            }
            _ if rest.is_empty() => Ok(()),
            ("map_kd", _) => writeln!(out, "map_Kd {rest}"),
            ("map_d", _) => writeln!(out, "map_d {rest}"),
            ("map_ke", _) => writeln!(out, "map_Ke {rest}"),
            ("map_bump" | "bump" | "norm" | "map_kn", _) => writeln!(out, "bump {rest}"),
            _ => Ok(()),
        };
    }
    Ok(out)
}

/// A statement that names a texture, with the options that come before the name.
struct TextureRef<'a> {
    file: &'a str,
    /// Of our coordinates, which run down a picture where OBJ's run up.
    transform: Affine2,
    sampling: Sampling,
    bumpiness: f32,
}

impl<'a> TextureRef<'a> {
    fn new(mut rest: &'a str) -> Self {
        let first_word = |text: &'a str| {
            text.split_once(char::is_whitespace).map(|(word, rest)| (word, rest.trim_start()))
        };
        let (mut scale, mut offset, mut sampling, mut bumpiness) =
            (Vec2::ONE, Vec2::ZERO, Sampling::default(), 1.0);
        while let Some((option, after)) = first_word(rest).filter(|(word, _)| word.starts_with('-'))
        {
            let (first, mut values) = (first_word(after), Vec::new());
            rest = after;
            while let Some((value, after)) =
                first_word(rest).and_then(|(word, rest)| Some((number(word)?, rest)))
            {
                values.push(value);
                rest = after;
            }
            match (option, &values[..]) {
                ("-s", &[u, ..]) => scale = Vec2::new(u, values.get(1).copied().unwrap_or(1.0)),
                ("-o", &[u, ..]) => offset = Vec2::new(u, values.get(1).copied().unwrap_or(0.0)),
                ("-bm", &[strength, ..]) => bumpiness = strength,
                ("-clamp", _) if first.is_some_and(|(word, _)| word == "on") => {
                    sampling.wrap = [Wrap::Clamp; 2]
                }
                _ => {}
            }
            rest = first.filter(|_| values.is_empty()).map_or(rest, |(_, after)| after);
        }
        let shift = Vec2::new(offset.x, 1.0 - scale.y - offset.y);
        let transform = Affine2::from_scale_angle_translation(scale, 0.0, shift);
        Self { file: rest.trim_matches('"'), transform, sampling, bumpiness }
    }

    fn load(&self, loader: &mut Loader, place: &str) -> Loaded<Option<usize>> {
        let name = format!("{place}{}", self.file);
        loader.texture(&name, self.sampling, |loader| {
            loader.companion(&name).or_else(|_| loader.companion(self.file))
        })
    }
}

/// Adds a material to the model, and returns what is to be done to its meshes' coordinates.
pub(super) fn add(loader: &mut Loader, name: &str, library: &Library) -> Loaded<Affine2> {
    let none = Default::default();
    let (source, place, colours) = library.get(name).unwrap_or(&none);
    if !library.is_empty() && !name.is_empty() && !library.contains_key(name) {
        loader.warn(format!("the material `{}` is in no library", sanitised(name)));
    }
    // Blender writes roughness as 1000 times the square of what is left of 1.
    let shine =
        (2.0 * Vec3::from(source.specular.unwrap_or_default()).max_element()).clamp(0.0, 1.0);
    let gloss = shine * (source.shininess.unwrap_or(0.0) / 1000.0).max(0.0).sqrt();
    let clarity = source.unknown_param.get("Tr").and_then(|it| number(it));
    // Some exporters mean the opposite by these, and nobody means a surface to be invisible.
    let opacity = source.dissolve.or(clarity.map(|d| 1.0 - d)).filter(|d| *d > 0.0 && *d < 1.0);
    let glow = colours.for_display(source.emissive.unwrap_or_default().into());
    let diffuse = source.diffuse.unwrap_or(if name.is_empty() { [1.0; 3] } else { PLAIN });
    let mut material = Material {
        colour: colours.for_display(diffuse.into()),
        opacity: opacity.unwrap_or(1.0),
        transparency: opacity.map_or(Transparency::Opaque, |_| Transparency::Blended),
        emissive: glow,
        // The format does not say which side is the front, and its users seldom mind.
        two_sided: true,
        ..from_pbr(if gloss.is_finite() { 1.0 - gloss } else { 1.0 }, 0.0)
    };
    let (diffuse, normals) = (source.diffuse_texture.as_ref(), source.normal_texture.as_ref());
    let statements = [diffuse, normals, source.unknown_param.get("map_Ke")];
    let [texture, bumps, glows] = statements.map(|statement| Some(TextureRef::new(statement?)));
    let mask = source.dissolve_texture.as_deref().map(TextureRef::new);
    let transform = texture.as_ref().or(mask.as_ref()).map(|it| it.transform).unwrap_or_default();
    let map = |used: &TextureRef, number: usize, strength| {
        let transform = Some(used.transform * transform.inverse()).filter(Affine2::is_finite);
        Map { texture: number.to_string(), strength, transform: transform.unwrap_or_default() }
    };
    let mut number = None;
    if let Some(texture) = texture {
        number =
            Some(texture.load(loader, place)?.unwrap_or_else(|| loader.pictures.placeholder()));
        // As in Blender, a texture takes the colour's place.
        material.colour = Vec3::ONE;
    }
    // Blender names the colours' own picture here, to say that its alpha counts.
    if let Some(mask) = mask
        && let Some(mask) = mask.load(loader, place)?.filter(|&mask| Some(mask) != number)
    {
        number = Some(loader.masked(number, mask)?);
    }
    if let Some(number) = number {
        if opacity.is_none() && loader.pictures.contents(number).has_holes {
            material.transparency = Transparency::CutOut(0.5);
        }
        material.texture = Some(number.to_string());
    }
    if let Some(bumps) = bumps
        && let Some(number) = bumps.load(loader, place)?
    {
        if loader.pictures.contents(number).is_grey {
            let file = sanitised(bumps.file);
            loader.warn(format!("`{file}` is left out: it is a height map, not a normal map"));
        } else {
            let strength = Vec2::splat(bumps.bumpiness).extend(1.0);
            material.normal_map = Some(map(&bumps, number, strength));
        }
    }
    if let Some(glows) = glows
        && let Some(number) = glows.load(loader, place)?
    {
        let strength = if glow == Vec3::ZERO { Vec3::ONE } else { glow };
        (material.glow_map, material.emissive) = (Some(map(&glows, number, strength)), Vec3::ZERO);
    }
    loader.asset.materials.push((sanitised(name), material));
    Ok(transform)
}
