//! Medals, stars and pointers.

use std::f32::consts::TAU;

use chicane_content::tr;
use chicane_content::words::Words;
use chicane_engine::overlay::Rgba;
use chicane_race::Medal;
use glam::{Vec2, vec2};

use super::pen::Pen;

const GOLD: u32 = 0xffcf3f;

/// As a word.
pub fn medal_name(medal: Medal, words: &Words) -> String {
    match medal {
        Medal::Bronze => tr!(words, "word-bronze"),
        Medal::Silver => tr!(words, "word-silver"),
        _ => tr!(words, "word-gold"),
    }
}

impl Pen<'_, '_> {
    /// With none, the empty place of one. Each has its own number of pips, so that colour is not all
    /// that tells them apart.
    pub fn medal(&mut self, at: Vec2, radius: f32, medal: Option<Medal>) {
        let (middle, pixels) = (self.pixel(at), radius * self.unit);
        let Some(medal) = medal else {
            return self.canvas.disc(middle, 0.45 * pixels, self.palette.text.faded(0.14));
        };
        let [rim, face] =
            [[0x8f4f24, 0xd98a4a], [0x8d97a8, 0xdfe5ee], [0xc48a12, GOLD]][medal as usize];
        self.canvas.disc(middle, pixels, Rgba::rgb(rim));
        self.canvas.disc(middle, 0.82 * pixels, Rgba::rgb(face));
        let pips: &[(f32, f32)] = match medal {
            Medal::Bronze => &[(0.0, 0.0)],
            Medal::Silver => &[(-0.33, 0.0), (0.33, 0.0)],
            _ => &[(0.0, -0.36), (-0.35, 0.25), (0.35, 0.25)],
        };
        for &pip in pips {
            let size = if pips.len() == 1 { 0.5 } else { 0.35 };
            self.star(at + Vec2::from(pip) * radius, size * radius, Rgba::rgb(rim));
        }
    }

    /// A small arrowhead, which points to the right at the player's own row.
    pub fn pointer(&mut self, at: Vec2) {
        let corners = [vec2(-4.0, -6.0), vec2(4.0, 0.0), vec2(-4.0, 6.0)];
        self.canvas.polygon(&corners.map(|it| self.pixel(at + it)), self.palette.accent);
    }

    /// One with five points.
    pub fn star(&mut self, at: Vec2, radius: f32, colour: Rgba) {
        let corners: [Vec2; 10] = std::array::from_fn(|corner| {
            let reach = if corner % 2 == 0 { radius } else { 0.46 * radius };
            self.pixel(at + Vec2::from_angle(TAU * (corner as f32 / 10.0 - 0.25)) * reach)
        });
        self.canvas.polygon(&corners, colour);
    }

    /// Three in a row round `at`, of which so many are `won`.
    pub fn stars(&mut self, at: Vec2, radius: f32, won: u8) {
        for star in 0..3 {
            let colour = if star < won { Rgba::rgb(GOLD) } else { self.palette.text.faded(0.2) };
            self.star(at + vec2(2.15 * radius * (f32::from(star) - 1.0), 0.0), radius, colour);
        }
    }
}
