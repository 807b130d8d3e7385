//! Finds the course between cones: blue on the left and yellow on the right, as in Formula Student.

use chicane_data::Finding;
use glam::DVec2;

use super::trace::Point;

const MOST_CONES: usize = 4000;
/// In metres: the narrowest road that is made, and how near two gates must be to count as one.
const NARROWEST: f64 = 6.0;
const SAME_GATE: f64 = 1.5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cone {
    Left,
    Right,
    /// Orange, which marks the start.
    Start,
}

impl Cone {
    pub(super) fn named(word: &str) -> Option<Self> {
        match word.to_lowercase().trim_end_matches("cone").trim_end_matches([' ', '_']) {
            "blue" => Some(Self::Left),
            "yellow" => Some(Self::Right),
            other => other.contains("orange").then_some(Self::Start),
        }
    }
}

/// A cone and the nearest of the other colour.
#[derive(Clone, Copy)]
struct Gate {
    middle: DVec2,
    forward: DVec2,
    width: f64,
}

/// The cones may be in any order.
pub(super) fn centre_line(cones: &[(Cone, DVec2)]) -> Result<Vec<Point>, Finding> {
    let of = |kind: Cone| cones.iter().filter(move |cone| cone.0 == kind).map(|cone| cone.1);
    if cones.len() > MOST_CONES {
        return Err(Finding::error(
            "",
            format!("there are more than the limit of {MOST_CONES} cones"),
        ));
    } else if of(Cone::Left).count().min(of(Cone::Right).count()) < 2 {
        let finding = Finding::error("", "these cones mark only one side of a course");
        return Err(finding.help("it needs blue cones on the left, and yellow on the right"));
    }
    let nearest = |kind, to: DVec2| {
        of(kind)
            .min_by(|a, b| a.distance_squared(to).total_cmp(&b.distance_squared(to)))
            .unwrap_or(to)
    };
    let pairs = of(Cone::Left).map(|left| (left, nearest(Cone::Right, left)));
    let pairs = pairs.chain(of(Cone::Right).map(|right| (nearest(Cone::Left, right), right)));
    let gate = |(left, right): (DVec2, DVec2)| Gate {
        middle: left.midpoint(right),
        forward: (left - right).perp().normalize_or_zero(),
        width: left.distance(right),
    };
    let mut gates: Vec<_> = pairs.map(gate).collect();
    let mut widths: Vec<_> = gates.iter().map(|gate| gate.width).collect();
    let width = *widths.select_nth_unstable_by(gates.len() / 2, f64::total_cmp).1;

    let start = of(Cone::Start).next().unwrap_or(gates[0].middle);
    let from = |place: DVec2| {
        move |a: &Gate, b: &Gate| a.middle.distance(place).total_cmp(&b.middle.distance(place))
    };
    let first = gates.iter().copied().min_by(from(start));
    // On from the start, and then back from it for what is left of a course that is no loop.
    let mut course = Vec::from_iter(first);
    for way in [1.0, -1.0] {
        while let Some(&here) = course.last() {
            gates.retain(|gate| gate.middle.distance(here.middle) > SAME_GATE);
            let follows = |gate: &&Gate| {
                let step = gate.middle - here.middle;
                way * step.dot(here.forward) > 0.5 * step.length()
                    && gate.forward.dot(here.forward) > 0.0
                    && step.length() < 6.0 * width
            };
            let Some(next) = gates.iter().filter(follows).copied().min_by(from(here.middle)) else {
                break;
            };
            course.push(next);
        }
        course.reverse();
    }
    let sides = Some([width.max(NARROWEST) / 2.0; 2]);
    Ok(course.iter().map(|gate| Point { place: gate.middle, height: None, sides }).collect())
}
