//! The games on the local network, beside the page for joining.

use chicane_content::tr;
use chicane_net::{Nearby, NearbyGame};
use chicane_view::hud::Pen;
use glam::{Vec2, vec2};

use super::Menu;
use super::card::{Card, row_colours};
use super::gallery::Strip;

const CORNER: Vec2 = vec2(140.0, -200.0);
const WIDTH: f32 = 430.0;
const ROW: f32 = 60.0;
const MOST_SHOWN: usize = 6;

impl Menu {
    pub(super) fn nearby_games(&self) -> &[NearbyGame] {
        self.nearby.as_ref().map_or(&[], Nearby::games)
    }

    /// The first stands in for one that has gone.
    pub(super) fn nearby_game(&self) -> Option<&NearbyGame> {
        self.nearby_games().get(self.game).or(self.nearby_games().first())
    }

    pub(super) fn draw_nearby(&self, pen: &mut Pen) {
        let games = self.nearby_games();
        let shown = &games
            [Strip::around(self.game.min(games.len().saturating_sub(1)), games.len(), MOST_SHOWN)];
        let mut card = Card::new(pen, CORNER, vec2(WIDTH, 64.0 + ROW * shown.len().max(1) as f32));
        card.heading(&tr!("lobby-nearby"));
        if games.is_empty() {
            card.paragraph(&tr!("lobby-none-nearby"), 2);
        }
        for game in shown {
            let Card { pen, at, width } = &mut card;
            let is_chosen = Some(game) == self.nearby_game();
            let (plate, ink) = row_colours(pen, is_chosen);
            pen.panel(*at - vec2(10.0, 15.0), vec2(*width + 20.0, ROW - 4.0), 4.0, plate);
            let (large, small) =
                (pen.figures(23.0).coloured(ink), pen.words(17.0).coloured(ink.faded(0.8)));
            let (right, below) = (Vec2::X * *width, *at + Vec2::Y * 25.0);
            let players = match game.has_password {
                true => tr!("lobby-players-locked", count = game.players),
                false => tr!("lobby-players", count = game.players),
            };
            pen.text_within(&game.name, *at, 0.52 * *width, large);
            pen.text_within(&players, *at + right, 0.46 * *width, small.right());
            pen.text_within(&game.track, below, 0.5 * *width, small);
            pen.text_within(&game.address.to_string(), below + right, 0.48 * *width, small.right());
            at.y += ROW;
        }
    }
}
