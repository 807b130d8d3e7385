//! Time gained off the road or on a wall is given back, and a slide costs nothing more.

use std::sync::Arc;

use chicane_physics::Controls;
use chicane_race::{Autopilot, Difficulty, Driver, Entrant, Event, Offence, Race, RaceSetup};
use chicane_tracks::Track;

use crate::support::{CARS, Heat, car, lap_time, on_road, run_and_prove, stadium, track};

fn solo(track: &Arc<Track>, name: &str) -> Race {
    Race::new(track.clone(), RaceSetup::new(vec![Entrant::new("", car(name), Driver::Player)], 1))
}

fn offences(race: &Race) -> impl Iterator<Item = Offence> {
    race.events().iter().filter_map(|event| {
        if let Event::Penalty { offence, .. } = event { Some(*offence) } else { None }
    })
}

#[test]
fn driving_straight_across_a_chicane_does_not_beat_the_expert() {
    let points = [
        [0., 0.],
        [100., 0.],
        [200., 0.],
        [225., -2.25],
        [240., -9.],
        [260., -15.],
        [280., -9.],
        [295., -2.25],
        [320., 0.],
        [420., 0.],
        [520., 0.],
    ];
    let points = points.map(|[x, z]| serde_json::json!({ "x": x, "z": z }));
    let road = serde_json::json!({ "loop": false, "width": 8, "barrier": "none", "runoff": 6, "points": points });
    let track = track(&format!(
        r#"{{"format":1,"name":"Cut","landscape":{{"scenery":0,"hills":0}},"road":{road}}}"#
    ));
    for name in CARS {
        let mut seen = Vec::new();
        let race = run_and_prove(solo(&track, name), |race| {
            seen.extend(offences(race));
            Controls::new(0.0, 1.0, 0.0)
        });
        let (time, expert) =
            (race.cars()[0].timing().finish().unwrap(), lap_time(&track, name, Difficulty::Expert));
        println!("{name}: {time:?} with {:?}, against {expert}", race.cars()[0].penalty());
        assert!(
            seen == [Offence::Cut] && (expert..expert + 2.5).contains(&time.as_secs_f32()),
            "{name} {seen:?}"
        );
    }
}

#[test]
fn riding_a_wall_does_not_beat_the_expert() {
    for radius in [30.0_f32, 60.0, 120.0] {
        let bend = (0..=6_u8)
            .map(|step| (f32::from(step) * 0.15).sin_cos())
            .map(|(sin, cos)| [400.0 + radius * sin, radius * (1.0 - cos)]);
        let [x, z] = bend.clone().next_back().unwrap();
        let exit = [0.3 * radius, radius, 260.0]
            .map(|on| [x + on * 0.9_f32.cos(), z + on * 0.9_f32.sin()]);
        let entry = [0.0, 200.0, 400.0 - radius, 400.0 - 0.3 * radius].map(|x| [x, 0.0]);
        let points: Vec<_> = entry
            .into_iter()
            .chain(bend)
            .chain(exit)
            .map(|[x, z]| serde_json::json!({ "x": x, "z": z }))
            .collect();
        let road = serde_json::json!({ "loop": false, "width": 8, "barrier": "concrete", "runoff": 0.5, "points": points });
        let track = track(&format!(
            r#"{{"format":1,"name":"Wall","landscape":{{"scenery":0}},"road":{road}}}"#
        ));
        let (mut heat, expert) =
            (Heat::solo(&track, "coupe"), lap_time(&track, "coupe", Difficulty::Expert));
        let mut pilot = Autopilot::new(&heat.race, 0, Difficulty::Expert);
        while !heat.race.is_over() {
            heat.tick(Controls::new(pilot.controls(&heat.race).steer(), 1.0, 0.0));
            assert!(heat.race.clock() < 90.0);
        }
        let time = heat.first().timing().finish().unwrap().as_secs_f32();
        println!("{radius} m: {time} with {:?}, against {expert}", heat.first().penalty());
        assert!(heat.first().wall_hits() > 0 && time > expert, "{radius} m");
    }
}

#[test]
fn a_slide_over_the_grass_costs_no_penalty() {
    let track = stadium(600.0, r#""runoff":14,"#, "");
    for (name, late) in CARS.into_iter().flat_map(|name| [60, 120, 180].map(|ticks| (name, ticks)))
    {
        let mut heat = Heat::solo(&track, name);
        let (mut pilot, mut missed, mut widest) =
            (Autopilot::new(&heat.race, 0, Difficulty::Expert), 0, 0.0_f32);
        while heat.distance() < 700.0 {
            let controls = pilot.controls(&heat.race);
            let is_late = controls.brake() > 0.2 && missed < late;
            missed += u32::from(is_late);
            heat.tick(if is_late { Controls::new(controls.steer(), 0.5, 0.0) } else { controls });
            widest = widest.max(heat.first().progress().position().lateral.abs());
        }
        println!("{name} {late}: {widest} m out, {:?}", heat.first().penalty());
        assert!(heat.first().penalty().is_zero() && (late < 180 || widest > 8.0), "{name} {late}");
    }
}

#[test]
fn speeding_into_the_pit_lane_is_slowed_by_the_limiter_and_given_back() {
    let track = stadium(900.0, "", r#""branches":[{"kind":"pit","from":60,"to":400}],"#);
    let (lane, mut heat, mut seen) =
        (&track.road().branches()[0], Heat::solo(&track, "hatch"), Vec::new());
    for metres in (0..60_u8).step_by(5) {
        heat.launch(0, on_road(&track, metres.into(), 2.0), 0.0);
        heat.tick(Controls::default());
    }
    for metres in (0..90_u8).step_by(3) {
        let frame = lane.road().frame_at(metres.into());
        heat.launch(0, chicane_physics::Pose::facing(frame.centre, frame.forward, frame.up), 40.0);
        heat.tick(Controls::default());
    }
    for _ in 0..600 {
        heat.tick(Controls::new(0.0, 1.0, 0.0));
        seen.extend(offences(&heat.race));
    }
    assert!(
        seen == [Offence::Speeding] && (15.5..17.0).contains(&heat.state().speed),
        "{seen:?} {}",
        heat.state().speed
    );
}

#[test]
fn water_stops_a_car_and_a_reset_ends_a_boost() {
    let lake = r#""landscape":{"water":-1,"scenery":0,"hills":0,"mounds":[{"x":200,"z":80,"radius":70,"height":-20}]},"#;
    let track =
        stadium(800.0, r#""barrier":"none","#, &format!(r#"{lake}"boost_pads":[{{"at":30}}],"#));
    let mut setup = RaceSetup::new(vec![Entrant::new("", car("rally"), Driver::Player)], 1);
    setup.rules.items = true;
    let mut heat = Heat::of(&track, setup);
    heat.launch(0, on_road(&track, 30.0, 0.0), 10.0);
    heat.tick(Controls::default());
    assert!(heat.first().kit().boost > 1.0);
    heat.tick_with_reset();
    assert_eq!(heat.first().kit().boost, 0.0);

    let shore =
        chicane_physics::Pose::facing(glam::vec3(200.0, 0.5, 4.0), glam::Vec3::Z, glam::Vec3::Y);
    heat.launch(0, shore, 30.0);
    heat.run(3.5, Controls::new(0.0, 1.0, 0.0));
    assert!(
        heat.position().y < -1.0 && heat.state().velocity.length() < 4.0,
        "{:?}",
        heat.state().velocity
    );
}
