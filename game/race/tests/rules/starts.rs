//! Grids, qualifying, rally starts, pace notes and the flag.

use chicane_physics::Controls;
use chicane_race::{Call, Car, Difficulty, Driver, Entrant, Race, RaceSetup, pace_notes};

use crate::support::{EXPERT, Heat, car, equal_cars, run_and_prove, shipped_track, stadium};

fn grid(race: &Race) -> Vec<usize> {
    race.cars().iter().map(Car::grid_place).collect()
}

#[test]
fn players_start_last_or_where_they_choose() {
    let (track, mut setup) =
        (stadium(400.0, "", ""), equal_cars("hatch", 4, Difficulty::Easy, 1, 0));
    for (players, place, expected) in [
        (1, None, [4, 3, 2, 1]),
        (1, Some(1), [1, 4, 3, 2]),
        (2, Some(2), [2, 3, 4, 1]),
        (1, Some(20), [4, 3, 2, 1]),
    ] {
        setup.start_at(players, place);
        assert_eq!(grid(&Race::new(track.clone(), setup.clone())), expected);
    }
    setup.grid = vec![9, 1, 1];
    assert_eq!(grid(&Race::new(track, setup)), [4, 1, 3, 2]);
}

/// A quick car between two slow ones.
fn mixed(laps: u32) -> RaceSetup {
    let slow = Entrant::new("", car("hatch"), Driver::Rival(Difficulty::Easy));
    let quick = Entrant::new("", car("racer"), EXPERT);
    RaceSetup::new(vec![Entrant::new("", car("hatch"), EXPERT), quick, slow], laps)
}

#[test]
fn qualifying_is_one_lap_with_no_other_rules_and_sets_the_grid() {
    let mut setup = mixed(3);
    (setup.rules.qualifying, setup.rules.items) = (true, true);
    let mut race = run_and_prove(Race::new(stadium(400.0, "", ""), setup), |race| {
        assert!(race.items().pickups.is_empty() && race.laps() == 1);
        Controls::default()
    });
    race.start_race();
    assert_eq!((grid(&race), race.laps(), race.ticks()), (vec![2, 1, 3], 3, 0));
    assert!(!race.items().pickups.is_empty());
    race.restart();
    assert_eq!(grid(&race), [2, 1, 3]);
}

#[test]
fn in_a_rally_each_car_is_timed_from_its_own_start() {
    let track = shipped_track("vinterskog");
    let mut setup = RaceSetup::new(vec![Entrant::new("", car("rally"), EXPERT); 2], 1);
    setup.rules.rally = true;
    let race = run_and_prove(Race::new(track.clone(), setup), |race| {
        assert!(race.clock() > 8.0 || race.cars()[0].state().velocity.length() < 1.0);
        Controls::default()
    });
    let mut alone = Heat::new(&track, &[("rally", EXPERT)], 1);
    alone.run_until(300.0, Race::is_over);
    let (second, alone) = (race.cars()[0].timing(), alone.first().timing());
    assert_eq!(second.splits().len(), track.sectors.len());
    assert!(
        (second.finish().unwrap().as_secs_f32() / alone.finish().unwrap().as_secs_f32() - 1.0)
            .abs()
            < 0.02
    );
}

#[test]
fn a_lapped_car_gives_way_and_finishes_at_the_flag() {
    let race = run_and_prove(Race::new(stadium(200.0, "", ""), mixed(6)), |_| Controls::default());
    let results: Vec<_> = race
        .cars()
        .iter()
        .map(|car| (car.place(), car.timing().laps().len() as u32 + race.laps_down(car)))
        .collect();
    assert_eq!(results, [(2, 6), (1, 6), (3, 6)]);
    assert!(race.laps_down(&race.cars()[1]) == 0 && race.laps_down(&race.cars()[2]) >= 1);
}

#[test]
fn pace_notes_follow_the_road() {
    let calls = |name| {
        pace_notes(&shipped_track(name)).into_iter().map(|note| note.call).collect::<Vec<_>>()
    };
    let hairpins = calls("adler-pass").into_iter().filter_map(|call| match call {
        Call::Corner { grade: 0, is_right, .. } => Some(is_right),
        _ => None,
    });
    assert_eq!(hairpins.take(3).collect::<Vec<_>>(), [false, true, false]);
    assert_eq!(calls("coyote-crossing").iter().filter(|&&call| call == Call::Jump).count(), 3);
    assert!(
        calls("thunder-basin")
            .iter()
            .all(|call| matches!(call, Call::Corner { grade: 5.., is_right: false, .. }))
    );
}

#[test]
fn the_largest_field_of_the_longest_cars_stands_clear_on_every_shipped_grid() {
    use chicane_race::{Driver, Entrant, Race, RaceSetup, Recorder, Replay, shipped_cars};
    let longest =
        shipped_cars().iter().max_by(|a, b| a.spec.body.length.total_cmp(&b.spec.body.length));
    let entrant = Entrant::new("Player", longest.unwrap().spec.clone(), Driver::Player);
    for shipped in chicane_tracks::shipped() {
        let setup = RaceSetup::new(vec![entrant.clone(); chicane_tracks::LARGEST_FIELD], 1);
        let mut race = Race::new(shipped.load().unwrap().into(), setup);
        let mut recorder = Recorder::new(&race);
        for _ in 0..120 {
            race.step(&[]);
            recorder.record(&race, &[]);
            let is_hit =
                race.events().iter().any(|it| matches!(it, chicane_race::Event::Impact(_)));
            assert!(!is_hit, "{}", shipped.name);
        }
        assert!(race.cars().iter().all(|car| car.state().speed.abs() < 0.5), "{}", shipped.name);
        let replay = Replay::from_bytes(&recorder.replay(&race).to_bytes()).unwrap();
        replay.show(&mut race, 60);
    }
}
