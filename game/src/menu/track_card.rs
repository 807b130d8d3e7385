//! The card of a track: its picture and map, its record, and the next medal.

use std::sync::Arc;

use chicane_content::tr;
use chicane_content::track_library::TrackSource;
use chicane_content::words::figure;
use chicane_content::words::{Words, prose};
use chicane_physics::{CarSpec, SetUp};
use chicane_race::Medal;
use chicane_view::LapTime;
use chicane_view::hud::{Minimap, Pen, medal_name};
use glam::{Vec2, vec2};

use super::Context;
use super::card::{Card, WIDTH, error_card};
use super::gallery::{Gallery, Strip};
use super::settings::{BALANCES, GEARINGS, SPRINGS};
use crate::store::TrackEntry;

/// How many times the size of the HUD's map a track's is.
const MAP_SCALE: f32 = 0.72;
const CORNER: Vec2 = vec2(20.0, -296.0);
const HEIGHT: f32 = 564.0;
/// The corner and the size of its picture.
pub(super) const PICTURE: [Vec2; 2] = [vec2(32.0, -240.0), vec2(516.0, 258.0)];
/// The pictures of its neighbours.
pub(super) const TRACKS: Strip =
    Strip { corner: vec2(32.0, 200.0), size: vec2(98.4, 56.0), room: 5 };

/// Draws the heading, the picture and two lines of `text`, and returns the rest to be filled in.
/// With no text, it has the track's description.
pub(super) fn begin<'a, 'p, 'c>(
    pen: &'a mut Pen<'p, 'c>,
    (entry, gallery): (&TrackEntry, &mut Gallery),
    text: Option<&str>,
    cx: &Context,
) -> Option<Card<'a, 'p, 'c>> {
    let (track, _) =
        entry.loaded().as_ref().map_err(|why| error_card(pen, &entry.name, why)).ok()?;
    let mut card = Card::new(pen, CORNER, vec2(WIDTH, HEIGHT));
    card.heading(&track.name);
    cx.library.take_picture(entry);
    gallery.draw(card.pen, (entry.id, entry.picture()), PICTURE[0], PICTURE[1]);

    let corner = card.pen.pixel(PICTURE[0] + vec2(PICTURE[1].x - 4.0, 4.0));
    let (palette, unit) = (card.pen.palette, MAP_SCALE * card.pen.unit);
    let own = &mut Pen { canvas: &mut *card.pen.canvas, palette, origin: Vec2::ZERO, unit };
    gallery.map.take_if(|map| map.0 != entry.id);
    let (_, map) = gallery.map.get_or_insert_with(|| (entry.id, Minimap::new(own, track)));
    own.origin = corner - Vec2::X * map.size.x * unit;
    map.draw_road(own);

    card.at.y += PICTURE[1].y + 10.0;
    card.paragraph(&prose(text.unwrap_or(&track.description)), 2);
    Some(card)
}

/// The length, and the player's standing on it in one car. Returns their medal.
pub(super) fn figures(
    card: &mut Card,
    entry: &TrackEntry,
    car: &Arc<CarSpec>,
    words: &Words,
    cx: &Context,
) -> Option<Medal> {
    let ((track, print), records) = (entry.loaded().as_ref().ok()?, cx.store.records());
    let length = tr!("unit-km", value = figure(track.lap_length() / 1000.0, 2));
    card.figure(&tr!(words, "word-length"), &length);
    let won = cx.library.medal_won(records, entry, car);
    let best = records.of(print, car).map_or("–".to_owned(), |record| {
        let time = LapTime(record.lap()).to_string();
        set_up_in_words(record.set_up, words).map_or(time.clone(), |it| format!("{it}   {time}"))
    });
    card.figure(&format!("{}, {}", tr!(words, "word-best_lap"), car.name), &best);

    let (medal, times) = (Medal::after(won), cx.library.medal_times(entry, car));
    let shown = times.map_or("…".to_owned(), |times| {
        // Two times must fit one line, and medals are in tenths unless a track gives its own.
        let [start, flying] = [0, 1].map(|lap| {
            let time = LapTime(times.time(medal, lap)).to_string();
            time.strip_suffix("00").unwrap_or(&time).to_owned()
        });
        if start == flying {
            start
        } else {
            tr!(words, "menu-medal-times", start = start, flying = flying)
        }
    });
    let tick = if won == Some(medal) { "  ✓" } else { "" };
    card.figure(&format!("{}{tick}", medal_name(medal, words)), &shown);
    won
}

/// The whole card, for one car.
pub(super) fn draw(
    pen: &mut Pen,
    shown: (&TrackEntry, &mut Gallery),
    car: Option<&Arc<CarSpec>>,
    words: &Words,
    cx: &Context,
) {
    let entry = shown.0;
    // The generator describes its tracks only in English.
    let text = matches!(entry.source, TrackSource::Daily(_)).then(|| tr!(words, "row-today-help"));
    let Some((mut card, car)) = begin(pen, shown, text.as_deref(), cx).zip(car) else { return };
    if let Some(medal) = figures(&mut card, entry, car, words, cx) {
        card.pen.medal(PICTURE[0] + 44.0, 34.0, Some(medal));
    }
}

/// None for the standard one.
fn set_up_in_words(set_up: SetUp, words: &Words) -> Option<String> {
    let choices =
        [(set_up.gearing, GEARINGS), (set_up.balance, BALANCES), (set_up.springs, SPRINGS)];
    let names = choices
        .into_iter()
        .filter_map(|(own, all)| all.into_iter().find(|it| it.0 == own && own != 0));
    let names = names.map(|it| it.1).chain(set_up.drift.then_some("word-drift"));
    let names: Vec<_> = names.map(|id| words.format(id, [])).collect();
    (!names.is_empty()).then(|| format!("({})", names.join(", ")))
}
