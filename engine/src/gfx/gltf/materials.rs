//! glTF's physically based materials, as near as ours come.

use std::collections::BTreeMap;

use glam::{Vec3, Vec4};
use gltf::material::AlphaMode;
use gltf::texture::WrappingMode;

use super::files::{File, fault};
use super::for_display;
use crate::gfx::{LoadError, Material, Shading, Texture, Transparency, Wrap};

type Named<T> = BTreeMap<String, T>;

pub(super) fn name_of(model: &str, index: usize) -> String {
    format!("{model}/material {index}")
}

/// The materials, and the textures that they use.
pub(super) fn read(
    file: &File,
    model: &str,
) -> Result<(Named<Texture>, Named<Material>), LoadError> {
    let (mut textures, mut materials) = (Named::new(), Named::new());
    for (index, source) in file.document.materials().enumerate() {
        let mut material = material(&source);
        if let Some(used) = source.pbr_metallic_roughness().base_color_texture() {
            let name = format!("{model}/texture {}", used.texture().index());
            if !textures.contains_key(&name) {
                textures.insert(name.clone(), texture(file, &used.texture())?);
            }
            material.texture = Some(name);
        }
        materials.insert(name_of(model, index), material);
    }
    Ok((textures, materials))
}

fn material(source: &gltf::Material) -> Material {
    let base = source.pbr_metallic_roughness();
    let (colour, gloss) =
        (Vec4::from(base.base_color_factor()), 1.0 - base.roughness_factor().clamp(0.0, 1.0));
    // A glow that a texture confines to some parts must not cover them all.
    let glows = !source.unlit() && source.emissive_texture().is_none();
    Material {
        shading: if source.unlit() { Shading::Unlit } else { Shading::Gouraud },
        colour: for_display(colour.truncate()),
        opacity: colour.w,
        transparency: match source.alpha_mode() {
            AlphaMode::Opaque => Transparency::Opaque,
            AlphaMode::Mask => Transparency::CutOut(source.alpha_cutoff().unwrap_or(0.5)),
            AlphaMode::Blend => Transparency::Blended,
        },
        specular: 0.4 * gloss,
        shininess: 4.0 + 60.0 * gloss * gloss,
        reflection: gloss * (0.2 + 0.6 * base.metallic_factor().clamp(0.0, 1.0)),
        emissive: if glows { for_display(source.emissive_factor().into()) } else { Vec3::ZERO },
        two_sided: source.double_sided(),
        ..Material::default()
    }
}

fn texture(file: &File, source: &gltf::Texture) -> Result<Texture, LoadError> {
    let image = source.source();
    let decoded = Texture::decode(&file.image(&image)?);
    let mut texture =
        decoded.map_err(|cause| fault(format!("image {}: {cause}", image.index())))?;
    texture.wrap = [source.sampler().wrap_s(), source.sampler().wrap_t()].map(|mode| match mode {
        WrappingMode::Repeat => Wrap::Repeat,
        WrappingMode::MirroredRepeat => Wrap::Mirror,
        WrappingMode::ClampToEdge => Wrap::Clamp,
    });
    Ok(texture)
}
