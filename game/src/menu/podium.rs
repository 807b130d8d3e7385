//! The picture beside the results: the first three on their steps, or a lone driver's prize.

use chicane_engine::Frame;
use chicane_engine::overlay::Sprite;
use chicane_race::Race;
use chicane_view::hud::Pen;
use chicane_view::{Paintwork, Quality, Showroom};
use glam::{Vec2, vec2};

pub(super) const CORNER: Vec2 = vec2(-560.0, -262.0);
pub(super) const SIZE: Vec2 = vec2(400.0, 250.0);

/// Its picture, with the cars and the width in pixels that it is of.
#[derive(Default)]
pub(super) struct Podium(Option<(Vec<usize>, u32, Sprite)>);

impl Podium {
    pub(super) fn draw(&mut self, pen: &mut Pen, race: &Race) {
        let (first, pixels) =
            (&race.standings()[..race.cars().len().min(3)], (SIZE * pen.unit).round());
        self.0.take_if(|(cars, width, _)| cars != first || *width != pixels.x as u32);
        let (.., picture) = self.0.get_or_insert_with(|| {
            let cars: Vec<_> = first
                .iter()
                .map(|&it| (&**race.cars()[it].spec(), Paintwork::of(race, it)))
                .collect();
            let mut frame = Frame::new(pixels.x.max(1.0) as u32, pixels.y.max(1.0) as u32);
            Showroom::draw_podium(Quality::High, &cars, &mut frame);
            (first.to_vec(), pixels.x as u32, Sprite::of_frame(&frame, pixels))
        });
        pen.panel(CORNER - 4.0, SIZE + vec2(8.0, 38.0), 8.0, pen.palette.panel);
        pen.canvas.blit(picture, pen.pixel(CORNER));
        for (place, (&car, across)) in first.iter().zip([0.0, -1.0, 1.0]).enumerate() {
            let at = CORNER + vec2(SIZE.x / 2.0 + 132.0 * across, SIZE.y + 17.0);
            let ink = if place == 0 { pen.palette.accent } else { pen.palette.text };
            let name = format!("{}  {}", place + 1, race.cars()[car].entrant().name);
            pen.text_within(&name, at, 128.0, pen.figures(20.0).coloured(ink).centred());
        }
    }
}
