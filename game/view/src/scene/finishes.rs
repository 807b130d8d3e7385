//! The materials of props and cars. Their colours are in their vertices.

use chicane_engine::gfx::{Material, Registry, Shading, Texture, Transparency, rgb};
use chicane_tracks::ThemeSpec;
use glam::{Vec2, Vec3};

use super::noise::{hash, mix};
use super::signs;
use super::windows::windows;

const DARK_WINDOWS: &str = "windows by day";
const LIT_WINDOWS: &str = "windows at dusk";
/// Seats across, and rows down, one repeat of the crowd.
pub(super) const SEATS: Vec2 = Vec2::new(32.0, 4.0);

pub(super) const SHIRTS: [u32; 8] =
    [0xd8483a, 0xe8e4da, 0x3a6cb8, 0xe8bc48, 0x34405e, 0x8fb4d0, 0xdd7a3c, 0xa8323e];
pub(super) const SKINS: [u32; 4] = [0xf2c9a5, 0xd9a277, 0xa86f48, 0x70472e];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Finish {
    Matte,
    /// Light passes through, so its shaded side stays bright.
    Leaves,
    /// Seen from both sides.
    Cloth,
    /// A thin roof or thin plastic, bright on its shaded side.
    Canopy,
    Paint,
    /// Always alight.
    Glow,
    /// Alight after dusk.
    Lamp,
    Sign,
    Windows,
    Crowd,
    /// Blended, for what is too thin to be solid.
    Wire,
    Ghost,
    /// Lit from within. Only a city has it.
    Shop,
    /// Bedded rock.
    Crag,
    /// The walls of an old building from a map, and of a modern one.
    Shutters,
    Balconies,
}

impl Finish {
    pub(super) fn name(self) -> &'static str {
        [
            "matte",
            "leaves",
            "cloth",
            "canopy",
            "paint",
            "glow",
            "lamp",
            "sign",
            "windows",
            "crowd",
            "wire",
            "ghost",
            "shop",
            "crag",
            "shutters",
            "balconies",
        ][self as usize]
    }
}

pub(super) fn register(registry: &mut Registry, theme: &ThemeSpec) {
    let plain = Material::default;
    let textured = |name: &str| Material { texture: Some(name.into()), ..plain() };
    let mut add = |finish: Finish, material| registry.add(finish.name(), material);
    // More of the sky and less of the sun, or a warm wall in the shade would look muddy.
    add(Finish::Matte, Material { ambient: 1.25, diffuse: 0.85, ..plain() });
    add(Finish::Leaves, Material { ambient: 1.15, ..plain() });
    add(Finish::Cloth, Material { two_sided: true, ambient: 1.3, diffuse: 0.8, ..plain() });
    add(Finish::Canopy, Material { ambient: 1.6, diffuse: 0.4, ..plain() });
    add(
        Finish::Paint,
        Material { specular: 0.35, shininess: 16.0, reflection: 0.3, ambient: 1.4, ..plain() },
    );
    add(Finish::Glow, Material { shading: Shading::Unlit, fog: 0.6, layer: 1, ..plain() });
    add(Finish::Lamp, Material { shading: Shading::Unlit, fog: 0.6, layer: 1, ..plain() });
    add(Finish::Sign, Material { layer: 1, ambient: 1.4, diffuse: 0.7, ..textured(signs::ATLAS) });
    add(Finish::Windows, Material { layer: 1, ..textured(DARK_WINDOWS) });
    add(Finish::Crowd, Material { ambient: 1.5, diffuse: 0.6, ..textured("crowd") });
    add(
        Finish::Wire,
        Material {
            transparency: Transparency::Blended,
            two_sided: true,
            diffuse: 0.3,
            ambient: 1.5,
            ..plain()
        },
    );
    add(Finish::Crag, Material { ambient: 1.4, diffuse: 0.95, ..textured(super::surfaces::CLIFF) });
    add(Finish::Ghost, Material { transparency: Transparency::Blended, opacity: 0.4, ..plain() });
    registry.add(signs::ATLAS, signs::atlas(&theme.hoardings));
    registry.add("crowd", crowd());
    registry.add(DARK_WINDOWS, windows(false));
    registry.add(LIT_WINDOWS, windows(true));
}

/// `level` runs from 0 by day to 1 at night.
pub(super) fn switch_lamps(registry: &mut Registry, level: f32) {
    let mut change = |finish: Finish, change: &dyn Fn(&mut Material)| {
        registry
            .find(finish.name())
            .and_then(|id| registry.material_mut(id))
            .into_iter()
            .for_each(change);
    };
    change(Finish::Lamp, &|lamp| lamp.colour = Vec3::splat(mix(0.88, 1.1, level)));
    change(Finish::Sign, &|sign| sign.emissive = Vec3::splat(0.3 * level));
    change(Finish::Crowd, &|crowd| crowd.emissive = Vec3::splat(0.25 * level));
    change(Finish::Windows, &|windows| {
        let is_lit = level > 0.5;
        windows.shading = if is_lit { Shading::Unlit } else { Shading::Gouraud };
        if let Some(texture) = &mut windows.texture {
            texture.replace_range(.., if is_lit { LIT_WINDOWS } else { DARK_WINDOWS });
        }
    });
}

fn crowd() -> Texture {
    Texture::painted(512, 128, |at| {
        let (seat, within) = ((at * SEATS).as_ivec2(), (at * SEATS).fract());
        let chance = |salt| hash(seat.x + 64 * salt, seat.y);
        let from_neck = within - Vec2::new(mix(0.42, 0.58, chance(1)), mix(0.32, 0.5, chance(2)));
        let is_head = ((from_neck + Vec2::Y * 0.14) / Vec2::new(0.22, 0.15)).length_squared() < 1.0;
        let is_body = from_neck.y > 0.0 && from_neck.x.abs() < (0.25 + 2.0 * from_neck.y).min(0.42);
        let colour = match chance(3) > 0.1 {
            true if is_head => SKINS[(4.0 * chance(4)) as usize],
            true if is_body => SHIRTS[(8.0 * chance(5)) as usize],
            _ => 0x414a6a,
        };
        rgb(colour).extend(1.0)
    })
}
