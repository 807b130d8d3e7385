//! The textures of a town's walls. They are white, so that each building can tint them.

use chicane_engine::gfx::{Material, Registry, Texture, rgb};
use glam::{Vec2, Vec3};

use crate::scene::finishes::Finish;
use crate::scene::kept::{self, change_material, kept};
use crate::scene::noise::{hash, mix};

/// Bays across, and storeys down, one repeat of a texture.
pub(super) const BAYS: f32 = 8.0;
const STYLES: [Finish; 2] = [Finish::Shutters, Finish::Balconies];

fn name(style: Finish, is_lit: bool) -> String {
    format!("{} {}", style.name(), if is_lit { "at night" } else { "by day" })
}

pub(super) fn register(registry: &mut Registry) {
    for style in STYLES {
        for is_lit in [false, true] {
            let paint = |at: Vec2| bay(style, at * BAYS, is_lit).extend(1.0);
            kept(registry, &name(style, is_lit), |_| Texture::painted(512, 512, paint));
        }
        let texture = Some(kept::name(&name(style, false)));
        registry.add(
            style.name(),
            Material { ambient: 1.25, diffuse: 0.85, texture, ..Material::default() },
        );
    }
}

/// `level` runs from 0 by day to 1 at night.
pub(in crate::scene) fn switch_lamps(registry: &mut Registry, level: f32) {
    let is_lit = level > 0.5;
    for style in STYLES {
        change_material(registry, style.name(), |material| {
            material.emissive = Vec3::splat(if is_lit { 0.8 } else { 0.0 });
            material.texture = Some(kept::name(&name(style, is_lit)));
        });
    }
}

/// `at` counts bays and storeys.
fn bay(style: Finish, at: Vec2, is_lit: bool) -> Vec3 {
    let (cell, within) = (at.as_ivec2(), at.fract());
    let (chance, aside, down) = (hash(cell.x, cell.y + 40), (within.x - 0.5).abs(), within.y);
    let glass = match is_lit {
        false => rgb(0x2c4463).lerp(rgb(0x7ea6cc), 0.3 * chance + 0.35 * (0.8 - down)),
        true if chance > 0.55 => rgb(0xffd48a) * mix(0.7, 1.0, hash(cell.y, cell.x)),
        true => rgb(0x0b1020),
    };
    let wall = match style {
        Finish::Shutters => match () {
            () if aside < 0.16 && (0.22..0.78).contains(&down) && aside > 0.02 => return glass,
            () if aside < 0.29 && (0.22..0.78).contains(&down) && aside > 0.18 => rgb(0x7f9c94),
            () if aside < 0.24 && (0.78..0.84).contains(&down) => Vec3::splat(0.62),
            () if aside < 0.22 && (0.14..0.78).contains(&down) || down > 0.94 => Vec3::ONE,
            () => Vec3::splat(0.92),
        },
        _ => match () {
            () if down > 0.66 => Vec3::splat(if down > 0.94 { 0.8 } else { 1.0 }),
            () if down < 0.1 => Vec3::splat(0.55),
            () if aside > 0.41 => Vec3::splat(0.8),
            () if down < 0.32 && chance < 0.3 => rgb([0xe08a3c, 0x4f86b8][cell.y as usize % 2]),
            () if aside > 0.02 => return glass,
            () => Vec3::splat(0.8),
        },
    };
    wall * if is_lit { 0.26 } else { 1.0 }
}
