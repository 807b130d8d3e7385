//! The next pace notes, as symbols.

use chicane_content::tr;
use chicane_engine::overlay::Rgba;
use chicane_race::{Call, Car, PaceNote, Race};
use glam::{Vec2, vec2};

use super::pen::Pen;

const TILE: f32 = 84.0;
const SHOWN: usize = 3;
pub(super) const SIZE: Vec2 = vec2(SHOWN as f32 * (TILE + 6.0), TILE);
/// A note shows this many seconds before its place, and at least this many metres. It stays for this
/// many metres after.
const LEAD: [f32; 2] = [4.5, 70.0];
const LINGER: f32 = 8.0;
/// For a hairpin and each grade: how far its arrow bends, in degrees, and its plate's colour.
const GRADES: [(f32, u32); 7] = [
    (180.0, 0xe0342b),
    (120.0, 0xf0582b),
    (95.0, 0xff8a2b),
    (72.0, 0xffc21a),
    (54.0, 0xd4dc3a),
    (38.0, 0x7ad454),
    (24.0, 0x3cc878),
];

pub(super) fn draw(pen: &mut Pen, race: &Race, car: &Car, notes: &[PaceNote]) {
    if car.has_finished() || car.progress().branch().is_some() {
        return;
    }
    let (road, here) = (race.track().road(), car.progress().position().distance);
    let (reach, first) = (
        (LEAD[0] * car.state().speed).max(LEAD[1]),
        notes.partition_point(|it| it.distance < here - LINGER),
    );
    let coming = notes[first..].iter().chain(if road.is_loop() { &notes[..first] } else { &[] });
    let coming = coming
        .take_while(|note| (-LINGER..reach).contains(&road.offset(here, note.distance)))
        .take(SHOWN);
    let left = (SIZE.x - coming.clone().count() as f32 * (TILE + 6.0)) / 2.0;
    for (index, note) in coming.enumerate() {
        symbol(pen, note.call, vec2(left + index as f32 * (TILE + 6.0), 0.0));
    }
}

fn symbol(pen: &mut Pen, call: Call, corner: Vec2) {
    let (ink, middle) = (pen.palette.panel, corner + TILE / 2.0);
    let (plate, path, word) = match call {
        Call::Corner { grade, is_right, is_long, tightens, .. } => {
            let (degrees, colour) = GRADES[usize::from(grade).min(GRADES.len() - 1)];
            let word = if tightens {
                Some(tr!("hud-note-tightens"))
            } else {
                is_long.then(|| tr!("hud-note-long"))
            };
            (Rgba::rgb(colour), bend(if is_right { degrees } else { -degrees }), word)
        }
        Call::Jump => (
            pen.palette.faster,
            vec![vec2(-26.0, 12.0), vec2(-10.0, 12.0), vec2(18.0, -12.0)],
            Some(tr!("hud-note-jump")),
        ),
        _ => {
            let brow =
                (-5..=5_i8).map(f32::from).map(|step| vec2(4.4 * step, 0.75 * step * step - 12.0));
            (pen.palette.text, brow.collect(), Some(tr!("hud-note-crest")))
        }
    };
    pen.panel(corner, Vec2::splat(TILE), 10.0, plate);
    arrow(pen, &path, middle - Vec2::Y * if word.is_some() { 7.0 } else { 0.0 }, ink);
    if let Call::Corner { grade: grade @ 1.., is_right, .. } = call {
        let at = middle + vec2(if is_right { -27.0 } else { 27.0 }, -24.0);
        pen.text(&grade.to_string(), at, pen.figures(30.0).coloured(ink).centred());
    }
    if let Some(word) = word {
        pen.text_within(
            &word,
            middle + Vec2::Y * 31.0,
            TILE - 4.0,
            pen.figures(14.0).coloured(ink).centred(),
        );
    }
}

/// A path that goes up, and turns by so many degrees to the right. Its middle is at the origin.
fn bend(degrees: f32) -> Vec<Vec2> {
    const STEPS: u8 = 10;
    let (mut path, mut way) =
        (vec![Vec2::ZERO, vec2(0.0, -12.0 - degrees.abs() / 10.0)], Vec2::NEG_Y);
    for _ in 0..STEPS {
        way = Vec2::from_angle(degrees.to_radians() / f32::from(STEPS)).rotate(way);
        path.push(path[path.len() - 1] + way * 3.9);
    }
    let (low, high) =
        path.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &at| (low.min(at), high.max(at)));
    path.into_iter().map(|at| at - low.midpoint(high) + Vec2::Y * 3.0).collect()
}

fn arrow(pen: &mut Pen, path: &[Vec2], origin: Vec2, ink: Rgba) {
    let [.., before, end] = *path else { return };
    let way = (end - before).normalize_or_zero();
    let head = [way * 12.0, way.perp() * 10.0 - way * 2.0, -way.perp() * 10.0 - way * 2.0];
    let shaft: Vec<_> = path.iter().map(|&at| pen.pixel(origin + at)).collect();
    let head = head.map(|at| pen.pixel(origin + end + at));
    pen.canvas.line(&shaft, 8.0 * pen.unit, ink);
    pen.canvas.polygon(&head, ink);
}
