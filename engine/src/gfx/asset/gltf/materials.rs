//! glTF's physically based materials, as near as ours come.

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::extensions::texture::TextureTransform;
use gltf::json::material::{AlphaMode, PbrMetallicRoughness};
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};

use super::super::pictures::Sampling;
use super::super::{Loaded, Loader, from_pbr, sanitised};
use super::files::File;
use crate::gfx::{Map, Material, Shading, Transparency, Wrap};

/// How opaque the clearest glass is drawn.
const GLASS: f32 = 0.25;

/// Which of a mesh's texture coordinates a material uses, and what is done to them.
#[derive(Clone, Copy, Default)]
pub(super) struct Mapping {
    pub(super) set: u32,
    pub(super) transform: Affine2,
}

/// A material's use of a texture.
#[derive(Clone, Copy)]
struct TextureRef {
    texture: Index<json::Texture>,
    mapping: Mapping,
}

impl TextureRef {
    fn new(texture: Index<json::Texture>, set: u32, transform: Option<&TextureTransform>) -> Self {
        let set = transform.and_then(|it| it.tex_coord).unwrap_or(set);
        let transform = transform.map_or(Affine2::IDENTITY, |it| {
            let (scale, offset) = (Vec2::from(it.scale.0), Vec2::from(it.offset.0));
            Affine2::from_scale_angle_translation(scale, -it.rotation.0, offset)
        });
        Self { texture, mapping: Mapping { set, transform } }
    }

    fn of(info: &Info) -> Self {
        let transform = info.extensions.as_ref().and_then(|it| it.texture_transform.as_ref());
        Self::new(info.index, info.tex_coord, transform)
    }

    fn of_normals(info: &json::material::NormalTexture) -> Self {
        let transform =
            info.extensions.as_ref().and_then(|it| it.others.get("KHR_texture_transform"));
        let transform = transform.and_then(|it| json::deserialize::from_value(it.clone()).ok());
        Self::new(info.index, info.tex_coord, transform.as_ref())
    }

    fn load(self, loader: &mut Loader, file: &File) -> Loaded<Option<usize>> {
        let texture = file.get(self.texture, "texture")?;
        let sampler = texture.sampler.and_then(|sampler| file.root.get(sampler));
        let sampling = sampler.map_or_else(Sampling::default, |sampler| Sampling {
            wrap: [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
                Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
                Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
                _ => Wrap::Repeat,
            }),
            is_pixel_art: sampler.mag_filter == Some(Valid(MagFilter::Nearest)),
        });
        let image = texture.source.value();
        loader.texture(&file.image_name(image), sampling, |loader| file.image(loader, image))
    }
}

/// Adds a material to the model, and returns how its meshes are to be mapped.
pub(super) fn read(loader: &mut Loader, file: &File, source: &json::Material) -> Loaded<Mapping> {
    let (base, more) =
        (&source.pbr_metallic_roughness, source.extensions.clone().unwrap_or_default());
    let name = sanitised(source.name.as_deref().unwrap_or_default());
    let (is_lit, older) = (more.unlit.is_none(), more.pbr_specular_glossiness.as_ref());
    let (colour, texture) = match older {
        Some(older) => (older.diffuse_factor.0, &older.diffuse_texture),
        None => (base.base_color_factor.0, &base.base_color_texture),
    };
    let clarity =
        more.transmission.as_ref().map_or(0.0, |it| it.transmission_factor.0.clamp(0.0, 1.0));
    let strength = more.emissive_strength.as_ref().map_or(1.0, |it| it.emissive_strength.0);
    let glow = Vec3::from(source.emissive_factor.0) * strength;
    // A bright glow keeps its hue.
    let glow = file.colours.for_display(glow / glow.max_element().max(1.0));
    let glow = if is_lit { glow } else { Vec3::ZERO };
    let mut material = Material {
        shading: if is_lit { Shading::Gouraud } else { Shading::Unlit },
        colour: file.colours.for_display(Vec3::from_slice(&colour)),
        opacity: colour[3].clamp(0.0, 1.0) * (1.0 - clarity * (1.0 - GLASS)),
        transparency: match source.alpha_mode {
            Valid(AlphaMode::Mask) => {
                Transparency::CutOut(source.alpha_cutoff.map_or(0.5, |it| it.0.clamp(0.0, 2.0)))
            }
            Valid(AlphaMode::Blend) => Transparency::Blended,
            _ if clarity > 0.0 => Transparency::Blended,
            _ => Transparency::Opaque,
        },
        emissive: if source.emissive_texture.is_none() { glow } else { Vec3::ZERO },
        two_sided: source.double_sided,
        ..match older {
            Some(older) => {
                let mean = older.specular_glossiness_texture.as_ref().map_or(1.0, |_| 0.5);
                from_pbr(1.0 - older.glossiness_factor.0 * mean, 0.0)
            }
            None => metallic_roughness(loader, file, base)?,
        }
    };

    let texture = texture.as_ref().map(TextureRef::of);
    let normals = source.normal_texture.as_ref().filter(|_| is_lit);
    let normals =
        normals.map(|it| (TextureRef::of_normals(it), Vec3::new(it.scale, it.scale, 1.0)));
    let glows = source.emissive_texture.as_ref().filter(|_| glow != Vec3::ZERO);
    let maps = [normals, glows.map(|it| (TextureRef::of(it), glow))];
    // A vertex has one pair of coordinates: those of the first texture.
    let first = texture.or(maps.iter().flatten().map(|&(map, _)| map).next());
    let mapping = first.map(|it| it.mapping).unwrap_or_default();
    if let Some(texture) = texture {
        let number = texture.load(loader, file)?.unwrap_or_else(|| loader.pictures.placeholder());
        material.texture = Some(number.to_string());
    }
    for (map, slot) in maps.into_iter().zip([&mut material.normal_map, &mut material.glow_map]) {
        let Some((map, strength)) = map else { continue };
        if map.mapping.set != mapping.set {
            loader
                .warn(format!("a map of the material `{name}` is left out: it has UVs of its own"));
        } else if let Some(number) = map.load(loader, file)? {
            let transform = Some(map.mapping.transform * mapping.transform.inverse());
            let transform = transform.filter(Affine2::is_finite).unwrap_or_default();
            *slot = Some(Map { texture: number.to_string(), strength, transform });
        }
    }
    loader.asset.materials.push((name, material));
    Ok(mapping)
}

/// Ours have one gloss all over, so a texture of roughness and metal counts by its mean.
fn metallic_roughness(
    loader: &mut Loader,
    file: &File,
    base: &PbrMetallicRoughness,
) -> Loaded<Material> {
    let mut mean = None;
    if let Some(info) = &base.metallic_roughness_texture {
        let image = file.get(info.index, "texture")?.source.value();
        mean = loader.mean(&file.image_name(image), |loader| file.image(loader, image))?;
    }
    let mean = mean.unwrap_or(Vec4::ONE);
    Ok(from_pbr(base.roughness_factor.0 * mean.y, base.metallic_factor.0 * mean.z))
}
