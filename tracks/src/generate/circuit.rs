//! Circuits: a tour of scattered points, judged as a driver would judge it.

use glam::DVec2;
use serde_json::json;

use super::Dice;
use super::course::{Bend, Course, Sketch, Vertex};
use crate::Theme;
use crate::road::curve::turn;
use crate::terrain::noise::rolling;

/// How many courses are drawn for each that is kept.
const TRIES: usize = 400;
/// The least radius of a corner, and the least room between two parts of the road, in metres.
const TIGHTEST: f64 = 17.0;
const ROOM: f64 = 52.0;
/// The start line is this many metres along the longest straight, which leaves room for the grid.
pub(super) const START: f64 = 190.0;
/// Corners under the first radius are slow, and those over the second are fast. In metres.
const SLOW: f64 = 38.0;
const FAST: f64 = 85.0;

/// What sort of tour to draw.
pub(super) struct Brief {
    /// Of the ground that it may cover, in metres.
    pub(super) size: DVec2,
    /// The least and the most corners, before any chicane.
    pub(super) corners: [usize; 2],
    /// Whether it has chicanes and slow corners, or keeps its speed up.
    pub(super) is_technical: bool,
}

pub(super) fn sketch(dice: &mut Dice, theme: Theme) -> Option<Sketch> {
    let size = DVec2::new(dice.between(800.0, 1150.0), dice.between(480.0, 680.0));
    let course = best(dice, &Brief { size, corners: [10, 16], is_technical: true }, merit)?;
    let relief = match theme {
        Theme::City | Theme::Speedway => 3.0,
        Theme::Mountain | Theme::Coast => 26.0,
        _ => 14.0,
    };
    let mut road = road(dice, &course, relief, &named_bends(&course));
    let surface = match theme {
        Theme::Snow => Some("snow"),
        Theme::Desert if dice.chance(0.5) => Some("dirt"),
        _ => None,
    };
    surface.into_iter().for_each(|surface| road["surface"] = json!(surface));
    // The pits are in the infield.
    let side = if course.bends.iter().map(|bend| bend.angle).sum::<f64>() > 0.0 {
        "right"
    } else {
        "left"
    };
    let to = (course.bends[0].straight - START - 60.0).min(170.0).round() as i32;
    let pit = json!([{ "kind": "pit", "from": -170, "to": to, "side": side }]);
    Some(Sketch { course, road, more: vec![("branches", pit)], mounds: Vec::new() })
}

/// The slow corners, which a designer will want to refer to.
pub(super) fn named_bends(course: &Course) -> Vec<String> {
    let slow = course.bends.iter().enumerate().filter(|(_, bend)| is_slow(bend));
    slow.map(|(index, _)| course.bend_name(index)).collect()
}

/// The file's `road`, over land that rises and falls by `relief` metres.
pub(super) fn road(
    dice: &mut Dice,
    course: &Course,
    relief: f64,
    named: &[String],
) -> serde_json::Value {
    let seed = dice.below(1 << 20) as u32;
    let heights =
        course.heights(|place| relief * f64::from(rolling(place.as_vec2() / 330.0, seed)), 0.05);
    json!({ "width": dice.pick(&[12, 13, 14]), "points": course.points(START, &heights, named) })
}

/// The course with the most `merit` among many. Its first bend is the one before its longest straight.
pub(super) fn best(
    dice: &mut Dice,
    brief: &Brief,
    merit: fn(&Course) -> Option<f64>,
) -> Option<Course> {
    let mut best: Option<(f64, Course)> = None;
    for _ in 0..TRIES {
        let mut course = Course::round(&vertices(dice, brief), true);
        let longer = |a: &(usize, &Bend), b: &(usize, &Bend)| a.1.straight.total_cmp(&b.1.straight);
        let first = course.bends.iter().enumerate().max_by(longer)?.0;
        course.bends.rotate_left(first);
        let Some(merit) =
            merit(&course).filter(|_| course.bends.iter().all(|it| it.radius > TIGHTEST))
        else {
            continue;
        };
        if best.as_ref().is_none_or(|(most, _)| merit > *most) && course.keeps_apart(ROOM) {
            best = Some((merit, course));
        }
    }
    best.map(|(_, course)| course)
}

fn is_slow(bend: &Bend) -> bool {
    bend.radius < SLOW && bend.angle.abs() > 1.1
}

/// None for a course that will not do.
fn merit(course: &Course) -> Option<f64> {
    let (bends, count) = (&course.bends, course.bends.len());
    let pairs = || (0..count).map(|i| (&bends[i], &bends[(i + 1) % count]));
    let tally = |test: &dyn Fn(&Bend, &Bend) -> bool, most: usize| {
        pairs().filter(|(bend, next)| test(bend, next)).count().min(most) as f64
    };
    // A long straight into a slow corner is where cars pass.
    let passes = tally(&|bend, next| bend.straight > 230.0 && is_slow(next), 3);
    let sweepers = tally(&|bend, _| bend.radius > FAST && bend.angle.abs() > 0.8, 3);
    let esses = tally(&|bend, next| bend.straight < 60.0 && bend.angle * next.angle < -0.3, 4);
    let hairpins = tally(&|bend, _| bend.angle.abs() > 2.2, 2);
    // A driver should never meet the same corner twice running.
    let repeats = tally(
        &|bend, next| {
            (0.75..1.33).contains(&(bend.radius / next.radius)) && bend.angle * next.angle > 0.0
        },
        9,
    );
    let turning = |way: f64| bends.iter().map(|bend| (bend.angle * way).max(0.0)).sum::<f64>();
    let balance = turning(1.0).min(turning(-1.0)).min(6.0);
    let is_fit =
        (2000.0..4000.0).contains(&course.length()) && bends[0].straight > 400.0 && passes > 0.0;
    let merit = 2.0 * passes + 1.3 * sweepers + 0.8 * esses + hairpins + 0.6 * balance;
    is_fit.then_some(merit - 0.7 * repeats)
}

fn vertices(dice: &mut Dice, brief: &Brief) -> Vec<Vertex> {
    let count = brief.corners[0] + dice.below(brief.corners[1] - brief.corners[0] + 1);
    let mut places = tour(scatter(dice, brief.size, count));
    if dice.chance(0.5) {
        places.reverse();
    }
    let count = places.len();
    let (mut vertices, way) = (Vec::new(), super::course::heading(dice.between(-0.5, 0.5)));
    for (index, &place) in places.iter().enumerate() {
        let (arriving, leaving) =
            (place - places[(index + count - 1) % count], places[(index + 1) % count] - place);
        let radius = match turn(arriving, leaving).abs() {
            // A kink that is nearly straight is left out, which makes a longer straight.
            ..0.22 => continue,
            ..0.8 => dice.between(90.0, 220.0),
            _ if !brief.is_technical => dice.between(52.0, 95.0),
            angle if angle > 2.3 || dice.chance(0.35) => dice.between(20.0, 36.0),
            _ if dice.chance(0.5) => dice.between(42.0, 75.0),
            _ => dice.between(90.0, 150.0),
        };
        vertices.push(Vertex { place, radius });
        if brief.is_technical && leaving.length() > 280.0 && dice.chance(0.3) {
            vertices.extend(chicane(dice, place, leaving));
        }
    }
    vertices.iter_mut().for_each(|vertex| vertex.place = way.rotate(vertex.place));
    vertices
}

/// Three corners that step aside from a leg and come back: tight for a chicane, or open for esses.
fn chicane(dice: &mut Dice, from: DVec2, leg: DVec2) -> [Vertex; 3] {
    let (middle, way) = (from + leg * dice.between(0.45, 0.6), leg.normalize());
    let (half, radius) = dice.pick(&[(36.0, 26.0), (75.0, 70.0)]);
    let aside = way.perp() * (half * dice.pick(&[-0.62, 0.62]));
    [-way * half, aside, way * half].map(|offset| Vertex { place: middle + offset, radius })
}

/// Points that keep apart. The first two are the ends of a long straight, along one edge.
fn scatter(dice: &mut Dice, size: DVec2, count: usize) -> Vec<DVec2> {
    let half = size / 2.0;
    let mut places = [-1.0, 1.0]
        .map(|end| DVec2::new(end * dice.between(0.55, 0.9) * half.x, half.y + 60.0))
        .to_vec();
    for _ in 0..20 * count {
        let place = DVec2::new(dice.between(-half.x, half.x), dice.between(-half.y, half.y));
        if places.len() < count && places.iter().all(|other| other.distance(place) > 120.0) {
            places.push(place);
        }
    }
    places
}

/// Untangles a tour by reversing any part whose ends cross, and keeps its first leg.
fn tour(mut places: Vec<DVec2>) -> Vec<DVec2> {
    let count = places.len();
    let crosses = |[a, b, c, d]: [DVec2; 4]| {
        let parts = |p: DVec2, q: DVec2, r: DVec2, s: DVec2| {
            (q - p).perp_dot(r - p) * (q - p).perp_dot(s - p) < 0.0
        };
        parts(a, b, c, d) && parts(c, d, a, b)
    };
    // Each reversal shortens the tour, so this ends.
    loop {
        let legs = (1..count).flat_map(|i| (i + 2..count).map(move |j| (i, j)));
        let ends = |(i, j): (usize, usize)| [i, i + 1, j, (j + 1) % count].map(|at| places[at]);
        let is_needle = |[a, b, c, d]: [DVec2; 4]| {
            a.distance(c) + b.distance(d) < 0.72 * (a.distance(b) + c.distance(d))
        };
        let Some((i, j)) =
            legs.into_iter().find(|&pair| crosses(ends(pair)) || is_needle(ends(pair)))
        else {
            return places;
        };
        places[i + 1..=j].reverse();
    }
}
