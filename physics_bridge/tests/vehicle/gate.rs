//! The lap machine against the manual, and against a real car in the real sensors.

use chicane_physics::GateState::{self, *};
use chicane_physics::{Assists, Controls, Crossing, Gate, Ground, Pose, Scenery, Touch, World};
use glam::Vec3;

use crate::support::car;

#[test]
fn the_manuals_table_has_every_transition() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/rules.md");
    let manual = std::fs::read_to_string(page).unwrap();
    for state in [Clear, Entering, Across, Leaving, Backing, BackAcross, BackedOut] {
        let mut row = format!("| `{state:?}` |");
        for (a, b) in [(false, false), (true, false), (true, true), (false, true)] {
            for past in [false, true] {
                row += &match state.next(Touch::new(a, b, past)) {
                    (next, None) => format!(" {next:?} |"),
                    (next, Some(crossing)) => format!(" {next:?}, **{crossing:?}** |"),
                };
            }
        }
        assert!(manual.lines().any(|line| line == row), "docs/rules.md has no row {row}");
    }
}

#[test]
fn a_car_passes_each_state_in_turn_and_crosses_once_either_way() {
    let journeys = [
        (10.0, [Clear, Entering, Across, Leaving, Clear], Crossing::Forward),
        (-10.0, [Clear, Backing, BackAcross, BackedOut, Clear], Crossing::Backward),
    ];
    for (from, states, crossing) in journeys {
        let mut scenery = Scenery::plain(Ground::TARMAC);
        scenery.set_gate(Gate { line: Pose::default(), half_width: 8.0 });
        let mut world = World::new(scenery);
        let start = Pose::facing(Vec3::Z * from, Vec3::NEG_Z * from, Vec3::Y);
        world.add_car(car("hatch"), Assists::default(), start);
        let (mut state, mut passed, mut crossings) = (GateState::default(), vec![], vec![]);
        for _ in 0..600 {
            world.step(&[Controls::new(0.0, 1.0, 0.0)]);
            let (next, crossed) = state.next(world.gate_touch(0).unwrap());
            state = next;
            passed.push(state);
            crossings.extend(crossed);
        }
        passed.dedup();
        assert_eq!((passed, crossings), (states.to_vec(), vec![crossing]));
    }
}
