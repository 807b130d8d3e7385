//! Cumulus and thunderheads: pictures painted billow over billow, on cards round the sky.

use std::f32::consts::TAU;

use chicane_engine::gfx::{Mesh, Texture, Vertex};
use glam::{Vec2, Vec3, Vec4, vec2};

use super::noise::{hash, mix, smooth_step};
use super::shape::direction;

/// In metres: beyond the land.
const DISTANCE: f32 = 8000.0;
/// The texture's side, and the width of one cloud in it, in texels.
const SIDE: usize = 512;
const WIDTH: f32 = 256.0;
/// The looks before these are cumulus, which are half as high as they are wide.
const THUNDERHEADS: [i32; 2] = [4, 5];
/// Of a cloud's flat base above the foot of its card, in texels.
const BASE: f32 = 8.0;
const SHADE: Vec3 = Vec3::new(0.66, 0.73, 0.87);

/// In texels from the bottom left of its card.
#[derive(Clone, Copy)]
struct Billow {
    centre: Vec2,
    radius: f32,
}

/// The bottom left of a look's card in the texture, and its height.
fn card(look: i32) -> (Vec2, f32) {
    let left = (look % 2) as f32 * WIDTH;
    match THUNDERHEADS.contains(&look) {
        true => (vec2(left, SIDE as f32), WIDTH),
        false => (vec2(left, (look / 2 + 1) as f32 * WIDTH / 2.0), WIDTH / 2.0),
    }
}

/// From the back, which is the top, to the front.
fn billows(look: i32) -> Vec<Billow> {
    let (height, peak) = (card(look).1, mix(0.38, 0.62, hash(look, 1)));
    let tallest = height
        * if THUNDERHEADS.contains(&look) { 0.66 } else { [0.66, 0.5, 0.6, 0.36][look as usize] };
    let mut billows = Vec::new();
    for number in 0..height as i32 / 3 {
        let chance = |salt: i32| hash(number + 1000 * look, salt);
        let across = mix(0.12, 0.88, (0.618 * number as f32 + hash(look, 2)).fract());
        // Towers of unequal height stand side by side.
        let towers = 0.82 + 0.18 * (17.0 * across + look as f32).sin();
        let room = smooth_step(0.5, 0.1, (across - peak).abs()) * towers;
        let radius = mix(8.0, 12.0 + 0.11 * tallest, room) * mix(0.7, 1.1, chance(0));
        let rise = (tallest * room - radius).max(0.0) * chance(1).powf(1.3);
        let centre = vec2(across * WIDTH, BASE + 0.35 * radius + rise);
        // Smaller ones sprout from its upper side.
        let sprout = |sprout: i32| Billow {
            centre: centre
                + Vec2::from_angle(0.8 * (sprout as f32 + chance(2 + sprout))) * 0.8 * radius,
            radius: radius * mix(0.22, 0.48, chance(8 + sprout)),
        };
        billows.push((
            centre.y,
            (0..4).map(sprout).chain([Billow { centre, radius }]).collect::<Vec<_>>(),
        ));
    }
    billows.sort_by(|a, b| b.0.total_cmp(&a.0));
    billows.into_iter().flat_map(|(_, family)| family).collect()
}

pub(super) fn texture() -> Texture {
    // Each texel's share of the light, and its opacity.
    let mut texels = vec![vec2(1.0, 0.0); SIDE * SIDE];
    for look in 0..=THUNDERHEADS[1] {
        let ((corner, height), billows) = (card(look), billows(look));
        let top = billows[0].centre.y + 20.0;
        for Billow { centre, radius } in billows {
            let [first, last] = [centre - radius, centre + radius + 1.0]
                .map(|at| at.clamp(Vec2::splat(2.0), vec2(WIDTH, height) - 2.0).as_usizevec2());
            for (x, y) in (first.y..last.y).flat_map(|y| (first.x..last.x).map(move |x| (x, y))) {
                let at = vec2(x as f32, y as f32);
                let offset = (at - centre) / radius;
                // Its top is crisp, and its underside melts into those behind.
                let softness = mix(2.6 / radius, 0.6, smooth_step(0.3, -0.7, offset.y));
                let cover = smooth_step(1.0, 1.0 - softness, offset.length())
                    * smooth_step(BASE - 5.0, BASE + 4.0, at.y);
                let sunward = 0.45 * (0.5 - at.x / WIDTH) + offset.dot(vec2(-0.2, 0.28));
                let light = 0.1 + 0.8 * ((at.y - BASE) / top).max(0.0).sqrt() + sunward;
                let texel = &mut texels[(corner.y as usize - 1 - y) * SIDE + corner.x as usize + x];
                let opacity = mix(texel.y, 1.0, cover);
                *texel = vec2(mix(texel.x, light, cover / opacity.max(1e-6)), opacity);
            }
        }
    }
    Texture::painted(SIDE as u32, SIDE as u32, |at| {
        let texel = (at * SIDE as f32).as_usizevec2();
        let Vec2 { x: light, y: opacity } = texels[texel.y * SIDE + texel.x];
        SHADE.lerp(Vec3::ONE, light.clamp(0.0, 1.0)).extend(opacity)
    })
}

/// Each argument is a cover, from 0 to 1.
pub(super) fn mesh(cumulus: f32, cumulonimbus: f32) -> Mesh {
    let mut mesh = Mesh::default();
    let count = (7.0 * cumulonimbus).ceil() as i32;
    for cloud in 0..count {
        let turn = (cloud as f32 + 0.6 * hash(cloud, 17)) / count as f32 * TAU;
        let width = mix(0.36, 0.5, hash(cloud, 18));
        add_card(&mut mesh, THUNDERHEADS[cloud as usize % 2], vec2(turn, 0.02), width, 1.1);
    }
    let count = (36.0 * cumulus) as i32;
    for cloud in 0..count {
        let turn = (cloud as f32 + 0.9 * hash(cloud, 11)) / count as f32 * TAU;
        // Every third is part of a bank on the horizon.
        let (rise, width) = match cloud % 3 {
            0 => (0.045, 0.34),
            1 => (mix(0.13, 0.2, hash(cloud, 12)), 0.27),
            _ => (mix(0.1, 0.36, hash(cloud, 12)), 0.15),
        };
        let width = width * mix(0.7, 1.2, hash(cloud, 13));
        add_card(&mut mesh, cloud % 4, vec2(turn, rise), width, 1.0 - rise);
    }
    mesh
}

/// The card is cut to the cloud's outline, since a clear pixel costs as much as any other. Its
/// `place` and `width` are in radians, and `depth` is a share of [`DISTANCE`].
fn add_card(mesh: &mut Mesh, look: i32, place: Vec2, width: f32, depth: f32) {
    const COLUMNS: u32 = 10;
    let ((corner, height), billows) = (card(look), billows(look));
    let step = (WIDTH - 24.0) / COLUMNS as f32;
    let first = mesh.vertices.len() as u32;
    for column in 0..=COLUMNS {
        let x = 12.0 + step * column as f32;
        let near = billows.iter().filter(|it| (it.centre.x - x).abs() < step + 0.6 * it.radius);
        let top =
            near.map(|it| it.centre.y + it.radius + 1.0).fold(BASE, f32::max).min(height - 1.0);
        mesh.vertices.extend([2.0, top].map(|y| {
            let angles = place + vec2(x - WIDTH / 2.0, y) * width / WIDTH;
            let towards = direction(angles.x, angles.y.sin());
            Vertex {
                normal: towards,
                uv: (corner + vec2(x, -y)) / SIDE as f32,
                // The haze swallows what is low.
                colour: Vec4::ONE.with_w(mix(0.45, 1.0, smooth_step(0.0, 0.14, angles.y))),
                ..Vertex::at(towards * DISTANCE * depth)
            }
        }));
        if column < COLUMNS {
            let low = first + 2 * column;
            mesh.triangles.extend([[low, low + 2, low + 3], [low, low + 3, low + 1]]);
        }
    }
}
