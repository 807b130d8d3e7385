//! Every track's medal in every car, on one page.

use chicane_content::words::Words;
use chicane_race::Medal;
use chicane_view::hud::Pen;
use glam::{Vec2, vec2};

use super::card::Card;
use super::gallery::Strip;
use super::{Context, board, track_card, upright};

const CORNER: Vec2 = vec2(-70.0, -300.0);
const NAMES: f32 = 216.0;
const CELL: Vec2 = vec2(51.0, 31.0);
const ROWS: usize = 16;
const COLUMNS: usize = 8;

/// The chosen track's figures go under the rows, which end at `below`.
pub(super) fn draw(pen: &mut Pen, below: Vec2, words: &Words, cx: &Context) {
    let (library, choices, records) = (cx.library, &cx.store.settings.race, cx.store.records());
    let ((track, entry), (car, own)) =
        (library.track(&choices.track), library.car(&choices.cars[0]));
    let rows = Strip::around(track, library.tracks().len(), ROWS);
    let columns = Strip::around(car, library.cars().len(), COLUMNS);
    let size = CELL * vec2(columns.len() as f32, rows.len() as f32) + vec2(NAMES + 14.0, 62.0);
    pen.panel(CORNER, size, 8.0, pen.palette.panel.faded(0.93));
    let middle = |column: usize, row: usize| {
        CORNER + vec2(NAMES, 52.0) + CELL * (vec2(column as f32, row as f32) + 0.5)
    };
    let ink = |pen: &Pen, is_chosen| if is_chosen { pen.palette.accent } else { pen.palette.text };

    for (column, index) in columns.clone().enumerate() {
        let entry = &library.cars()[index];
        let name = entry.spec().as_ref().map_or(&entry.name, |spec| &spec.name);
        // Every other one is higher, so that each has room.
        let (at, style) = (middle(column, 0) - Vec2::Y * [30.0, 48.0][column % 2], pen.words(15.0));
        pen.text_within(
            name.split(' ').next().unwrap_or(name),
            at,
            1.8 * CELL.x,
            style.coloured(ink(pen, index == car)).centred(),
        );
    }
    let mut counts = [0; 3];
    for (row, index) in rows.enumerate() {
        let (entry, line) = (&library.tracks()[index], middle(0, row).with_x(CORNER.x + 8.0));
        let shade = if index == track { 0.16 } else { [0.05, 0.0][row % 2] };
        pen.panel(
            line - Vec2::Y * CELL.y / 2.0,
            CELL.with_x(size.x - 16.0),
            3.0,
            pen.palette.text.faded(shade),
        );
        let name = entry.loaded().as_ref().map_or(&entry.name, |it| &it.0.name);
        pen.text_within(
            name,
            line + Vec2::X * 8.0,
            NAMES - 16.0,
            pen.figures(19.0).coloured(ink(pen, index == track)),
        );
        for (column, of_car) in columns.clone().enumerate() {
            let spec = library.cars()[of_car].spec().as_ref().ok();
            let medal = spec.and_then(|spec| library.medal_won(records, entry, spec));
            if (index, of_car) == (track, car) {
                pen.canvas.arc(
                    pen.pixel(middle(column, row)),
                    15.0 * pen.unit,
                    0.0..7.0,
                    2.5 * pen.unit,
                    pen.palette.accent,
                );
            }
            pen.medal(middle(column, row), 13.0, medal);
            medal.into_iter().for_each(|medal| counts[medal as usize] += 1);
        }
    }

    upright::below(pen, upright::ROWS);
    let mut card = Card::new(pen, below + vec2(0.0, 6.0), vec2(470.0, 196.0));
    own.spec().iter().for_each(|spec| _ = track_card::figures(&mut card, entry, spec, words, cx));
    for (place, &medal) in Medal::ALL.iter().rev().enumerate() {
        let at = card.at + vec2(40.0 + 150.0 * place as f32, 26.0);
        card.pen.medal(at, 26.0, Some(medal));
        card.pen.text(
            &counts[medal as usize].to_string(),
            at + Vec2::X * 36.0,
            card.pen.figures(36.0),
        );
    }
    if let Ok(spec) = own.spec() {
        board::draw_summary(pen, (entry, spec), (below + Vec2::Y * 206.0, 0.0), (470.0, 2), cx);
    }
}
