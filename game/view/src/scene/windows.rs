//! The texture of buildings' windows.

use chicane_engine::gfx::{Texture, rgb};

use super::noise::{hash, mix, smooth_step};

/// Windows across and down one repeat of their texture.
pub(super) const WINDOWS: f32 = 8.0;
/// The row of panes in which every room is lit.
pub(super) const LIT_ROW: usize = 0;

/// Rows of panes. After dark, some rooms are lit, and some of those have their blinds half down.
pub(super) fn windows(lit: bool) -> Texture {
    Texture::painted(512, 256, |at| {
        let (pane, within) = ((at * WINDOWS).as_ivec2(), (at * WINDOWS).fract());
        let chance = hash(pane.x, pane.y);
        let is_frame = within.x < 0.13 || (0.31..0.38).contains(&within.y);
        let colour = match (lit, is_frame) {
            (false, true) => rgb(0xc4cad3),
            (false, false) => {
                rgb(0x34557f).lerp(rgb(0x8fbbe0), 0.35 * chance + 0.3 * (1.0 - within.y))
            }
            (true, true) => rgb(0x090b14),
            (true, false) if pane.y == LIT_ROW as i32 => {
                rgb(0xffdc90).lerp(rgb(0xffa848), 0.6 * within.y + 0.4 * chance)
            }
            (true, false) if chance + 0.3 * hash(pane.y, 99) < 0.84 => {
                rgb(0x0b1020).lerp(rgb(0x18203c), chance * (1.0 - within.y))
            }
            (true, false) => {
                let tone = [0xffc470, 0xffdfa0, 0xffa850, 0x9fd4ff]
                    [(4.0 * hash(pane.y, pane.x / 3)) as usize];
                let is_blind = within.y < 0.9 * hash(pane.x + 17, pane.y) - 0.1;
                let room = mix(0.6, 1.0, smooth_step(0.9, 0.2, within.y));
                rgb(tone)
                    * mix(0.6, 1.0, hash(pane.y, pane.x + 9))
                    * if is_blind { 0.6 } else { room }
            }
        };
        colour.extend(1.0)
    })
}
