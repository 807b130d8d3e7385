//! Fuel and items.

use std::collections::HashSet;

use chicane_physics::{Controls, Pose};
use chicane_race::{Driver, Item, Race};
use glam::Vec3;

use crate::support::{EXPERT, Heat, on_road, stadium, with_supplies};

#[test]
fn fuel_flows_only_in_the_zone_on_its_side_and_under_the_limit() {
    let track = stadium(1600.0, "", r#""pit":{"from":300,"to":500,"side":"left"},"#);
    let gain = |lateral: f32, speed: f32| {
        let mut heat = with_supplies(&track, &[Driver::Player], 3, [true, false], 0);
        heat.run_to(305.0, Controls::new(0.0, 1.0, 0.0));
        let (before, pose) = (heat.state().fuel, on_road(&track, 306.0, lateral));
        heat.launch(0, pose, speed);
        heat.run(0.1, Controls::default());
        heat.state().fuel - before
    };
    assert!(gain(-3.0, 15.0) > 1.0 && gain(3.0, 15.0) < 0.0 && gain(-3.0, 19.0) < 0.0);
}

#[test]
fn a_car_beside_the_zone_is_short_only_if_it_cannot_come_round_again() {
    let track = stadium(1600.0, "", r#""pit":{"from":300,"to":500,"side":"left"},"#);
    let mut heat = with_supplies(&track, &[EXPERT], 3, [true, false], 0);
    let verdicts = [290.0, 310.0, 490.0, 290.0 + f64::from(track.lap_length())].map(|metres| {
        heat.run_to(metres, Controls::default());
        heat.race.is_short_of_fuel(heat.first())
    });
    assert_eq!(verdicts, [false, false, false, true]);
}

/// For each item, a race whose first car has just picked it up, while the second waits on the grid.
fn holding_each_item() -> Vec<Heat> {
    let track = stadium(1600.0, "", r#""pickups":[150],"#);
    let heats = (0..).map(|seed| {
        let mut heat = with_supplies(&track, &[Driver::Player; 2], 3, [true, true], seed);
        while heat.first().kit().item.is_none() {
            heat.tick(flat_out(false));
        }
        heat.run(0.5, flat_out(false));
        heat
    });
    let mut found = HashSet::new();
    heats
        .filter(|heat| found.insert(heat.first().kit().item.map(|item| item as u8)))
        .take(4)
        .collect()
}

fn flat_out(uses_item: bool) -> Controls {
    let mut controls = Controls::new(0.0, 1.0, 0.0);
    controls.use_item = uses_item;
    controls
}

#[test]
fn each_item_does_what_it_says() {
    let heats = holding_each_item();
    let after = |item, uses_item| {
        let mut heat =
            heats.iter().find(|heat| heat.first().kit().item == Some(item)).unwrap().clone();
        heat.run(3.0, flat_out(uses_item));
        assert_eq!(heat.first().kit().item.is_none(), uses_item);
        heat
    };
    let [plain, boosted] = [false, true].map(|used| after(Item::Boost, used).state().speed);
    assert!(boosted > plain + 5.0, "{boosted} against {plain}");
    let [plain, filled] = [false, true].map(|used| after(Item::Fuel, used).state().fuel);
    assert!(filled > plain + 1.0, "{filled} against {plain}");

    let mut shielded = after(Item::Shield, true);
    let body = shielded.body();
    shielded.launch(1, Pose { position: body.point(Vec3::NEG_Z * 10.0), ..body }, 0.0);
    shielded.run(1.0, flat_out(false));
    assert!(shielded.race.cars()[1].state().speed.abs() < 0.1 && shielded.state().speed > 30.0);

    let slowed = |lateral: f32| {
        let mut heat = after(Item::Oil, true);
        let slick = heat.race.items().slicks[0].pose;
        let pose = Pose { position: slick.point(Vec3::X * lateral), ..slick };
        heat.launch(0, pose, 20.0);
        heat.run(0.6, Controls::new(0.0, 0.0, 1.0));
        20.0 - heat.state().speed
    };
    assert!(slowed(0.0) < 0.5 * slowed(-3.0), "{} against {}", slowed(0.0), slowed(-3.0));
}

#[test]
fn a_boost_pad_only_works_in_a_race_with_items() {
    let track = stadium(1600.0, "", r#""pickups":[],"boost_pads":[{"at":200,"offset":-2.5}],"#);
    let times = [false, true].map(|items| {
        let mut heat = with_supplies(&track, &[Driver::Player], 1, [false, items], 0);
        heat.run_to(600.0, flat_out(false));
        Race::clock(&heat.race)
    });
    assert!(times[1] < times[0] - 0.1, "{times:?}");
}
