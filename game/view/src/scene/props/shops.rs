//! The shops on the ground floor of a city's buildings.

use chicane_engine::gfx::rgb;
use chicane_tracks::PropKind;
use glam::{Vec2, Vec3, vec2, vec3};

use super::ModelKey;
use super::buildings::{DARK, WHITE, each_wall};
use crate::scene::facades::{BLADES, Front, SHOPS};
use crate::scene::finishes::Finish;
use crate::scene::glows::Glow;
use crate::scene::shape::{Shape, moved, turned};

/// Along each wall.
const IN_A_ROW: usize = 3;
/// Of the middle of a neon sign, in metres.
const BLADE_HEIGHT: f32 = 7.8;

fn plan(key: &ModelKey) -> [f32; 2] {
    [key.size.x - 0.4, key.size.z - 0.4]
}

/// Each shop of a wall so wide: its number, and its middle from that of the wall, in metres.
fn row(wall: usize, across: f32) -> impl Iterator<Item = (usize, f32)> {
    (0..IN_A_ROW).map(move |shop| {
        ((IN_A_ROW * wall + shop) % SHOPS.len(), (shop as f32 - 1.0) * across / IN_A_ROW as f32)
    })
}

fn blade_place(wall: usize, across: f32) -> Vec3 {
    vec3(across * if wall.is_multiple_of(2) { 0.42 } else { -0.42 }, BLADE_HEIGHT, -0.95)
}

pub(super) fn build(shape: &mut Shape, key: &ModelKey) {
    each_wall(shape, plan(key), |shape, across, side| {
        let (wall, width) = (key.variant + side, across / IN_A_ROW as f32);
        shape.finish(Finish::Matte).paint(DARK).panel([0.0, 2.05, 0.0], [across, 4.1]);
        for (shop, x) in row(wall, across) {
            shape.finish(Finish::Shop).paint(0xffffff);
            let window = Front::Window(shop).corners();
            shape.picture(vec3(x, 1.55, -0.04), vec2(width - 0.7, 2.9), window);
            let fascia = Front::Fascia(shop).corners();
            shape.picture(vec3(x, 3.62, -0.37), vec2(width - 0.9, 0.85), fascia);
            if shape.level == 0 {
                shape
                    .finish(Finish::Matte)
                    .paint(DARK)
                    .block([x, 3.15, -0.1], [width - 0.7, 0.95, 0.5]);
                shape.paint(key.pick(key.palette.walls));
                shape.block([x + width / 2.0 - 0.2, 0.0, -0.1], [0.6, 4.2, 0.6]);
                if shop.is_multiple_of(2) {
                    awning(shape, x, width - 1.0, SHOPS[shop].1);
                }
            }
        }
        shape.within(moved(blade_place(wall, across).into()) * turned(1.0), |shape| {
            shape.finish(Finish::Matte).paint(DARK).block([0.0, -3.2, 0.0], [1.7, 6.4, 0.3]);
            shape.finish(Finish::Shop).paint(0xffffff).around(2, |shape, _| {
                shape.picture(Vec3::Z * -0.16, Vec2::new(1.6, 6.3), Front::Blade(wall).corners());
            });
        });
    });
}

/// Striped, and lit from below by its shop.
fn awning(shape: &mut Shape, middle: f32, width: f32, colour: u32) {
    const STRIPES: usize = 7;
    shape.finish(Finish::Lamp);
    for stripe in 0..STRIPES {
        let x = |edge: usize| middle + width * (edge as f32 / STRIPES as f32 - 0.5);
        let colour = rgb([colour, WHITE][stripe % 2]);
        for (shade, [(top, back), (foot, front)]) in
            [(0.45, [(3.15, -0.3), (2.65, -1.4)]), (0.7, [(2.65, -1.4), (2.4, -1.4)])]
        {
            shape.tint(colour * shade).face(&[
                vec3(x(stripe + 1), foot, front),
                vec3(x(stripe), foot, front),
                vec3(x(stripe), top, back),
                vec3(x(stripe + 1), top, back),
            ]);
        }
    }
}

pub(super) fn has_shops(key: &ModelKey) -> bool {
    key.palette.has_streets && matches!(key.kind, PropKind::Block | PropKind::Tower)
}

/// The windows and the neon of a building that [`has_shops`], in its own space.
pub(super) fn glows(key: &ModelKey) -> impl Iterator<Item = Glow> {
    let ([width, depth], variant) = (plan(key), key.variant);
    (0..4).flat_map(move |side| {
        let (across, out) = if side % 2 == 0 { (width, depth) } else { (depth, width) };
        let wall = variant + side;
        let windows = row(wall, across).map(|(shop, x)| Glow {
            position: vec3(x, 2.4, 0.0),
            facing: Vec3::NEG_Z,
            colour: rgb(SHOPS[shop].2),
            half_width: 2.4,
            mirrored_for: 60.0,
            brightness: 0.36,
            ..Glow::default()
        });
        let blade = Glow {
            position: blade_place(wall, across),
            colour: rgb(BLADES[wall % BLADES.len()].1),
            half_width: 0.9,
            halo: 3.6,
            mirrored_for: 130.0,
            brightness: 0.8,
            ..Glow::default()
        };
        let to_prop = turned(side as f32) * moved([0.0, 0.0, -out / 2.0]);
        windows.chain([blade]).map(move |glow| glow.placed(to_prop))
    })
}
