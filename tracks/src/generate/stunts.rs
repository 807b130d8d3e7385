//! Stunt tracks: circuits with long straights, on which the stunts stand.

use glam::DVec2;
use serde_json::json;

use super::Dice;
use super::circuit::{self, Brief};
use super::course::{Bend, Course, Sketch};

/// The straights that a loop or a corkscrew, and a jump, need: with a run-up, and room to brake.
const STUNT_STRAIGHT: f64 = 560.0;
const JUMP_STRAIGHT: f64 = 300.0;
/// A stunt's middle is this many metres before the end of its straight.
const RUN_OUT: f64 = 210.0;

pub(super) fn sketch(dice: &mut Dice) -> Option<Sketch> {
    let size = DVec2::new(dice.between(1000.0, 1300.0), dice.between(520.0, 720.0));
    let course =
        circuit::best(dice, &Brief { size, corners: [8, 12], is_technical: false }, merit)?;
    let (mut stunts, mut jumps, mut named) = (Vec::new(), Vec::new(), Vec::new());
    let mut kinds = ["loop", "corkscrew"].into_iter().cycle();
    let mut walls = 0;
    for (index, bend) in course.bends.iter().enumerate() {
        if suits_a_wall(&course, index) && walls < 2 {
            walls += 1;
            named.push(course.bend_name(index));
            stunts.push(json!({ "kind": "wall_ride", "at": course.bend_name(index), "bank": dice.pick(&[60, 65, 70]) }));
        }
        let name = Course::straight_name(index);
        if has_room(index, bend) {
            let at = format!("{name}+{:.0}", bend.straight / 2.0 - RUN_OUT);
            stunts.push(
                json!({ "kind": kinds.next(), "at": at, "side": dice.pick(&["left", "right"]) }),
            );
            named.push(name);
        } else if index > 0 && bend.straight > JUMP_STRAIGHT && jumps.len() < 2 {
            jumps.push(
                json!({ "at": format!("{name}-20"), "height": 1.2, "gap": dice.pick(&[0, 6]) }),
            );
            named.push(name);
        }
    }
    let road = circuit::road(dice, &course, 4.0, &named);
    let mut more = vec![("stunts", json!(stunts))];
    more.extend((!jumps.is_empty()).then(|| ("jumps", json!(jumps))));
    Some(Sketch { course, road, more, mounds: Vec::new() })
}

/// Whether the straight after a bend can take a loop. The first also holds the grid.
fn has_room(index: usize, bend: &Bend) -> bool {
    bend.straight > STUNT_STRAIGHT + if index == 0 { circuit::START + 60.0 } else { 0.0 }
}

/// Not the bend before the grid, and only one that a car comes to at speed.
fn suits_a_wall(course: &Course, index: usize) -> bool {
    let Bend { radius, straight, .. } = course.bends[index];
    index > 0
        && (50.0..110.0).contains(&radius)
        && course.bends[index].arc() > 125.0
        && straight > 60.0
        && course.bends[index - 1].straight > 140.0
}

fn merit(course: &Course) -> Option<f64> {
    let (bends, count) = (&course.bends, course.bends.len());
    let straights = |least: f64| bends[1..].iter().filter(|bend| bend.straight > least).count();
    let walls = (0..count).filter(|&index| suits_a_wall(course, index)).count();
    let turning = |way: f64| bends.iter().map(|bend| (bend.angle * way).max(0.0)).sum::<f64>();
    let (length, rooms) = (course.length(), (0..count).filter(|&i| has_room(i, &bends[i])).count());
    (length < 4400.0 && rooms > 0).then(|| {
        let features = 3 * rooms.min(2) + 2 * walls.min(2) + straights(JUMP_STRAIGHT).min(4);
        features as f64 + 0.6 * turning(1.0).min(turning(-1.0)).min(4.0) - length / 900.0
    })
}
