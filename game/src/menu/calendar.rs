//! A month of the tracks of the day, with the medal of each.

use chicane_content::tr;
use chicane_content::words::Words;
use chicane_view::hud::Pen;
use glam::{Vec2, vec2};
use jiff::ToSpan;
use jiff::civil::Date;

use crate::store::Career;

const CELL: Vec2 = vec2(72.0, 46.0);

/// The first day of the month that is so many before today's.
pub(super) fn month(today: Date, back: i32) -> Date {
    today.first_of_month().saturating_sub(back.months())
}

pub(super) fn name_of(month: Date, words: &Words) -> String {
    tr!(words, "calendar-month", month = month.month(), year = month.year().to_string())
}

pub(super) fn draw(
    pen: &mut Pen,
    corner: Vec2,
    [month, today]: [Date; 2],
    career: &Career,
    words: &Words,
) {
    let lead = month.weekday().to_monday_zero_offset();
    let weeks = (lead + month.days_in_month() + 6) / 7;
    pen.panel(
        corner,
        CELL * vec2(7.0, weeks.into()) + vec2(26.0, 46.0),
        8.0,
        pen.palette.panel.faded(0.93),
    );
    let first = corner + vec2(13.0, 36.0) + CELL / 2.0;
    for (column, name) in tr!(words, "calendar-weekdays").split_whitespace().enumerate() {
        pen.text_within(
            name,
            first + vec2(CELL.x * column as f32, -40.0),
            CELL.x - 4.0,
            pen.label(16.0).centred(),
        );
    }
    for day in month.series(1.day()).take_while(|day| day.month() == month.month()) {
        let cell = lead + day.day() - 1;
        let middle = first + CELL * vec2((cell % 7).into(), (cell / 7).into());
        let (plate, ink) = match day == today {
            true => (pen.palette.text, pen.palette.panel),
            false => (
                pen.palette.text.faded(0.07),
                pen.palette.text.faded(if day < today { 0.85 } else { 0.3 }),
            ),
        };
        pen.panel(middle - CELL / 2.0 + 2.0, CELL - 4.0, 4.0, plate);
        pen.text(
            &day.day().to_string(),
            middle - vec2(17.0, 0.0),
            pen.words(17.0).coloured(ink).centred(),
        );
        match career.day(day) {
            Some(None) => {
                _ = pen.text("✓", middle + vec2(15.0, 0.0), pen.words(19.0).coloured(ink).centred())
            }
            Some(medal) => pen.medal(middle + vec2(14.0, 0.0), 16.0, medal),
            None => {}
        }
    }
}
