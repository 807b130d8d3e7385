//! Stages: a road that is found one leg at a time, along the land's contours and up its slope.

use chicane_data::json::number;
use glam::DVec2;
use serde_json::json;

use super::Dice;
use super::course::{Course, Sketch, Vertex, heading};
use crate::Theme;
use crate::terrain::noise::rolling;

/// How many legs are tried for each that is taken.
const TRIES: usize = 40;
/// The least room between two parts of the road, and the least radius of a corner, in metres.
const ROOM: f64 = 34.0;
const TIGHTEST: f64 = 15.0;
/// The first and last legs, which hold the start and the finish, in metres.
const END_LEG: f64 = 170.0;
/// The breadth of the land's hills, in metres.
const BREADTH: f32 = 420.0;

/// A hillside that rises towards +X.
struct Land {
    seed: u32,
    slope: f64,
    /// The height of the hills on it, in metres.
    hills: f64,
}

impl Land {
    fn height(&self, place: DVec2) -> f64 {
        self.slope * place.x + self.hill(place)
    }

    fn hill(&self, place: DVec2) -> f64 {
        self.hills * f64::from(rolling(place.as_vec2() / BREADTH, self.seed))
    }
}

pub(super) fn sketch(dice: &mut Dice, theme: Theme) -> Option<Sketch> {
    let (slope, hills, grade, surface) = match theme {
        Theme::Mountain => (0.13, 50.0, 0.075, "tarmac"),
        Theme::Snow => (0.04, 30.0, 0.04, "snow"),
        Theme::Desert => (0.04, 40.0, 0.055, "dirt"),
        Theme::Coast => (0.06, 45.0, 0.07, "tarmac"),
        Theme::City | Theme::Speedway => (0.01, 14.0, 0.025, "tarmac"),
        Theme::Parkland | Theme::GrandPrix => (0.04, 40.0, 0.055, dice.pick(&["gravel", "tarmac"])),
    };
    let land = Land {
        seed: dice.below(1 << 20) as u32,
        slope: slope * dice.pick(&[1.0, 1.0, -1.0]),
        hills,
    };
    let (length, mut vertices) = (dice.between(3000.0, 3900.0), Vec::new());
    vertices.extend([0.0, END_LEG].map(|z| Vertex { place: DVec2::new(0.4 * z, z), radius: 60.0 }));
    while Course::round(&vertices, false).length() < length {
        extend(dice, &land, grade, &mut vertices)?;
    }
    let [.., before, last] = &mut vertices[..] else { return None };
    last.place = before.place + (last.place - before.place).normalize() * END_LEG;
    let course = Course::round(&vertices, false);
    let inner = &course.bends[1..course.bends.len() - 1];
    if inner.iter().any(|bend| bend.radius < TIGHTEST) || !course.keeps_apart(ROOM) {
        return None;
    }
    let (heights, named) =
        (course.heights(|place| land.height(place), grade), super::circuit::named_bends(&course));
    let points = course.points(0.0, &heights, &named);
    let road = json!({ "loop": false, "width": dice.pick(&[10, 11]), "surface": surface, "points": points });
    Some(Sketch { mounds: summits(&land, &vertices), course, road, more: Vec::new() })
}

/// Adds the best of some legs, and chooses the corner that leads to it. None at a dead end.
fn extend(dice: &mut Dice, land: &Land, grade: f64, vertices: &mut Vec<Vertex>) -> Option<()> {
    let [.., before, last] = vertices[..] else { return None };
    let (way, room) = (last.place - before.place).normalize_and_length();
    // Quick and slow parts take turns, every five corners or so.
    let is_quick = (vertices.len() / 5).is_multiple_of(2);
    let mut best: Option<(f64, f64, DVec2)> = None;
    for _ in 0..TRIES {
        let angle = dice.between(0.35, if is_quick { 1.3 } else { 2.6 }) * dice.pick(&[-1.0, 1.0]);
        let length = if is_quick { dice.between(90.0, 260.0) } else { dice.between(70.0, 170.0) };
        let (next, luck) = (heading(angle).rotate(way), dice.between(0.0, 1.0));
        let place = last.place + next * length;
        let climb = |from: f64| {
            let [a, b] = [from, from + 0.5].map(|share| land.height(last.place.lerp(place, share)));
            ((b - a).abs() / (length / 2.0) / grade - 0.7).max(0.0)
        };
        let fits = (TIGHTEST + 4.0) * libm::tan(angle.abs() / 2.0) < 0.45 * room.min(length);
        let cost =
            2.0 * (climb(0.0) + climb(0.5)) - 1.1 * next.x + 0.0012 * place.y.abs() + 1.3 * luck
                - if is_quick { 0.0 } else { 0.45 * angle.abs() };
        if fits
            && best.is_none_or(|(least, ..)| cost < least)
            && is_clear(vertices, last.place, place)
        {
            best = Some((cost, angle.abs(), place));
        }
    }
    let (_, angle, place) = best?;
    let widest = 0.45 * room.min(place.distance(last.place)) / libm::tan(angle / 2.0);
    let radius = if angle > 1.5 { dice.between(19.0, 34.0) } else { dice.between(40.0, 150.0) };
    vertices.last_mut()?.radius = radius.min(widest);
    vertices.push(Vertex { place, radius: 0.0 });
    Some(())
}

/// Whether a new leg keeps away from all but the one before it.
fn is_clear(vertices: &[Vertex], from: DVec2, to: DVec2) -> bool {
    vertices[..vertices.len() - 1].windows(2).all(|leg| {
        let (start, along) = (leg[0].place, leg[1].place - leg[0].place);
        (1..=8).map(|step| from.lerp(to, f64::from(step) / 8.0)).all(|place| {
            let share = ((place - start).dot(along) / along.length_squared()).clamp(0.0, 1.0);
            place.distance(start + along * share) > 1.5 * ROOM
        })
    })
}

/// A mound for each hill that the road goes round, so that the player sees why it does.
fn summits(land: &Land, vertices: &[Vertex]) -> Vec<serde_json::Value> {
    const CELL: f64 = 60.0;
    let corners = |pick: fn(DVec2, DVec2) -> DVec2| {
        vertices.iter().fold(DVec2::ZERO, |sum, it| pick(sum, it.place))
    };
    let [low, high] =
        [corners(DVec2::min) - 300.0, corners(DVec2::max) + 300.0].map(|it| (it / CELL).as_ivec2());
    let cells = (low.y..=high.y)
        .flat_map(|z| (low.x..=high.x).map(move |x| DVec2::new(x.into(), z.into()) * CELL));
    let mound = |place: DVec2| {
        let is_top = (0..8).all(|step| {
            land.hill(place + heading(f64::from(step) * 0.785) * CELL * 1.2) < land.hill(place)
        });
        let nearest = vertices
            .iter()
            .min_by(|a, b| a.place.distance(place).total_cmp(&b.place.distance(place)))?
            .place;
        let (apart, height) = (nearest.distance(place), land.hill(place) - land.hill(nearest));
        let [x, z, radius, height] = [place.x, place.y, apart.min(260.0), height.min(0.3 * apart)]
            .map(|it| (it, number(it, 0)));
        (is_top && (80.0..420.0).contains(&apart) && height.0 > 5.0)
            .then(|| json!({ "x": x.1, "z": z.1, "radius": radius.1, "height": height.1 }))
    };
    cells.filter_map(mound).take(30).collect()
}
