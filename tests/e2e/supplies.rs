//! Fuel and items.

use std::sync::Arc;

use chicane_physics::Controls;
use chicane_race::{Driver, Entrant, Event, Item, Race, RaceSetup};
use chicane_tracks::{Track, shipped};
use glam::Vec3;
use rayon::prelude::*;

use crate::support::{EXPERT, Heat, Home, car, on_road, stadium, stadium_json};

fn heat(
    track: &Arc<Track>,
    drivers: &[Driver],
    laps: u32,
    [fuel, items]: [bool; 2],
    seed: u64,
) -> Heat {
    let mut setup = RaceSetup::new(
        drivers.iter().map(|&it| Entrant::new("", car("hatch"), it)).collect(),
        laps,
    );
    (setup.rules.fuel, setup.rules.items, setup.seed) = (fuel, items, seed);
    Heat::of(track, setup)
}

#[test]
fn rivals_stop_for_fuel_use_their_items_and_finish_every_track() {
    shipped().par_iter().for_each(|source| {
        let track = Arc::new(source.load().unwrap());
        for items in [false, true] {
            let mut heat = heat(&track, &[EXPERT; 4], 3, [true, items], 1);
            let (mut has_stopped, mut used) = ([false; 4], 0);
            heat.run_until(600.0, |race| {
                for (stopped, car) in has_stopped.iter_mut().zip(race.cars()) {
                    *stopped |= car.kit().is_refuelling
                        && car.progress().distance() > 100.0
                        && !car.has_finished();
                    let left = f64::from(race.laps() as f32 * track.lap_length())
                        - car.progress().distance();
                    assert!(
                        car.state().fuel > 0.0 || left < 200.0,
                        "dry on {} with {left} m to go",
                        track.name
                    );
                }
                used +=
                    race.events().iter().filter(|it| matches!(it, Event::ItemUsed { .. })).count();
                race.is_over()
            });
            assert!(
                items || has_stopped == [track.road().is_loop(); 4],
                "{}: {has_stopped:?}",
                track.name
            );
            assert_eq!(used >= 2, items, "{}: {used} items were used", track.name);
            assert!(crate::rivals::resets(&heat.race) <= 1, "on {}", track.name);
        }
    });
}

#[test]
fn fuel_flows_only_in_the_zone_on_its_side_and_under_the_limit() {
    let track = stadium(1600.0, "", r#""pit":{"from":300,"to":500,"side":"left"},"#);
    let gain = |lateral: f32, speed: f32| {
        let mut heat = heat(&track, &[Driver::Player], 3, [true, false], 0);
        while heat.first().progress().distance() < 305.0 {
            heat.tick(Controls::new(0.0, 1.0, 0.0));
        }
        let (before, pose) = (heat.first().state().fuel, on_road(&track, 306.0, lateral));
        heat.race.place_car(0, pose, pose.forward() * speed);
        heat.run(0.1, Controls::default());
        heat.first().state().fuel - before
    };
    assert!(gain(-3.0, 15.0) > 1.0 && gain(3.0, 15.0) < 0.0 && gain(-3.0, 19.0) < 0.0);
}

#[test]
fn a_car_beside_the_zone_is_short_only_if_it_cannot_come_round_again() {
    let track = stadium(1600.0, "", r#""pit":{"from":300,"to":500,"side":"left"},"#);
    let mut heat = heat(&track, &[EXPERT], 3, [true, false], 0);
    let verdicts = [290.0, 310.0, 490.0, 290.0 + f64::from(track.lap_length())].map(|metres| {
        while heat.first().progress().distance() < metres {
            heat.tick(Controls::default());
        }
        heat.race.is_short_of_fuel(heat.first())
    });
    assert_eq!(verdicts, [false, false, false, true]);
}

/// The first car has just picked `item` up, and the second waits on the grid.
fn holding(item: Item) -> Heat {
    let track = stadium(1600.0, "", r#""pickups":[150],"#);
    let mut heats = (0..).map(|seed| {
        let mut heat = heat(&track, &[Driver::Player; 2], 3, [true, true], seed);
        while heat.first().kit().item.is_none() {
            heat.tick(flat_out(false));
        }
        heat.run(0.5, flat_out(false));
        heat
    });
    heats.find(|heat| heat.first().kit().item == Some(item)).unwrap()
}

fn flat_out(uses_item: bool) -> Controls {
    let mut controls = Controls::new(0.0, 1.0, 0.0);
    controls.use_item = uses_item;
    controls
}

#[test]
fn each_item_does_what_it_says() {
    let after = |item, uses_item| {
        let mut heat = holding(item);
        heat.run(3.0, flat_out(uses_item));
        assert_eq!(heat.first().kit().item.is_none(), uses_item);
        heat
    };
    let [plain, boosted] = [false, true].map(|it| after(Item::Boost, it).first().state().speed);
    assert!(boosted > plain + 5.0, "{boosted} against {plain}");
    let [plain, filled] = [false, true].map(|it| after(Item::Fuel, it).first().state().fuel);
    assert!(filled > plain + 1.0, "{filled} against {plain}");

    let mut shielded = after(Item::Shield, true);
    let body = shielded.first().state().pose.body;
    shielded.race.place_car(
        1,
        chicane_physics::Pose { position: body.point(Vec3::NEG_Z * 10.0), ..body },
        Vec3::ZERO,
    );
    shielded.run(1.0, flat_out(false));
    assert!(
        shielded.race.cars()[1].state().speed.abs() < 0.1 && shielded.first().state().speed > 30.0
    );

    let slowed = |lateral: f32| {
        let mut heat = after(Item::Oil, true);
        let slick = heat.race.items().slicks[0].pose;
        let pose = chicane_physics::Pose { position: slick.point(Vec3::X * lateral), ..slick };
        heat.race.place_car(0, pose, pose.forward() * 20.0);
        heat.run(0.6, Controls::new(0.0, 0.0, 1.0));
        20.0 - heat.first().state().speed
    };
    assert!(slowed(0.0) < 0.5 * slowed(-3.0), "{} against {}", slowed(0.0), slowed(-3.0));
}

#[test]
fn a_boost_pad_only_works_in_a_race_with_items() {
    let track = stadium(1600.0, "", r#""pickups":[],"boost_pads":[{"at":200,"offset":-2.5}],"#);
    let times = [false, true].map(|items| {
        let mut heat = heat(&track, &[Driver::Player], 1, [false, items], 0);
        while heat.first().progress().distance() < 600.0 {
            heat.tick(flat_out(false));
        }
        Race::clock(&heat.race)
    });
    assert!(times[1] < times[0] - 0.1, "{times:?}");
}

#[test]
fn a_pit_or_a_pad_that_cannot_work_is_refused() {
    let home = Home::new();
    home.write(
        "bad.json",
        stadium_json(
            300.0,
            "",
            r#""pit":{"from":10,"to":15},"boost_pads":[{"at":50,"offset":20}],"#,
        ),
    );
    let (printed, said) = home.expect(1, &["check", "bad.json"]);
    assert!(
        ["only 5 m long", "beside the road"]
            .iter()
            .all(|it| (printed.clone() + &said).contains(it)),
        "{printed}{said}"
    );
}
