//! The shipped cars, small tracks, and a race that is under way. The end-to-end tests share these.

use std::sync::Arc;

use chicane_physics::{CarSpec, CarState, Controls, Pose, TICK};
use chicane_race::{
    Car, Difficulty, Driver, Drivers, Entrant, Race, RaceSetup, Recorder, Replay, shipped_cars,
    with_rivals,
};
use chicane_tracks::Track;
use glam::Vec3;

pub(crate) const CARS: [&str; 4] = ["hatch", "coupe", "rally", "racer"];
pub(crate) const LATER_CARS: [&str; 4] = ["kart", "muscle", "truck", "formula"];
pub(crate) const EXPERT: Driver = Driver::Rival(Difficulty::Expert);
pub(crate) const LEVELS: [Difficulty; 4] =
    [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Expert];

pub(crate) fn car(name: &str) -> Arc<CarSpec> {
    shipped_cars().iter().find(|car| car.name == name).unwrap().spec.clone()
}

pub(crate) fn track(json: &str) -> Arc<Track> {
    Arc::new(Track::from_json("test", json.as_bytes()).unwrap_or_else(|report| panic!("{report}")))
}

/// A level loop that starts eastwards in the middle of one of two straights, and turns left.
/// `road` and `rest` are more JSON members, each followed by a comma.
pub(crate) fn stadium_json(straight: f32, road: &str, rest: &str) -> String {
    let (half, far) = (straight / 2.0, straight / 2.0 + 50.0);
    let points = [(0.0, 0), (half / 2.0, 0), (half, 0), (far, -50), (half, -100), (0.0, -100)];
    let back = [(-half, -100), (-far, -50), (-half, 0), (-half / 2.0, 0)];
    let points: Vec<_> =
        points.iter().chain(&back).map(|(x, z)| format!(r#"{{"x":{x},"z":{z}}}"#)).collect();
    format!(
        r#"{{"format":1,"name":"Stadium",{rest}"road":{{{road}"points":[{}]}}}}"#,
        points.join(",")
    )
}

pub(crate) fn stadium(straight: f32, road: &str, rest: &str) -> Arc<Track> {
    track(&stadium_json(straight, road, rest))
}

/// On the road, facing the way of the race.
pub(crate) fn on_road(track: &Track, distance: f32, lateral: f32) -> Pose {
    let frame = track.road().frame_at(distance);
    Pose::facing(frame.centre + frame.right * lateral, frame.forward, frame.up)
}

/// A race with its rivals, from the green light. A copy costs far less than a new one.
#[derive(Clone)]
pub(crate) struct Heat {
    pub(crate) race: Race,
    pub(crate) drivers: Drivers,
}

impl Heat {
    pub(crate) fn new(track: &Arc<Track>, field: &[(&str, Driver)], laps: u32) -> Self {
        let entrants = field.iter().map(|&(name, driver)| Entrant::new(name, car(name), driver));
        Self::of(track, RaceSetup::new(entrants.collect(), laps))
    }

    /// A lap for a player alone.
    pub(crate) fn solo(track: &Arc<Track>, name: &str) -> Self {
        Self::new(track, &[(name, Driver::Player)], 1)
    }

    pub(crate) fn of(track: &Arc<Track>, setup: RaceSetup) -> Self {
        let race = Race::new(track.clone(), setup);
        let mut heat = Self { drivers: Drivers::new(&race), race };
        while heat.race.clock() < 0.0 {
            heat.tick(Controls::default());
        }
        heat
    }

    pub(crate) fn first(&self) -> &chicane_race::Car {
        &self.race.cars()[0]
    }

    /// Of the first car, as are the next three.
    pub(crate) fn state(&self) -> &CarState {
        self.first().state()
    }

    pub(crate) fn body(&self) -> Pose {
        self.state().pose.body
    }

    pub(crate) fn position(&self) -> Vec3 {
        self.body().position
    }

    pub(crate) fn distance(&self) -> f64 {
        self.first().progress().distance()
    }

    /// Puts a car down, going forwards at `speed`.
    pub(crate) fn launch(&mut self, car: usize, pose: Pose, speed: f32) {
        self.race.place_car(car, pose, pose.forward() * speed);
    }

    pub(crate) fn tick(&mut self, player: Controls) {
        self.race.step(self.drivers.controls(&self.race, &[player]));
    }

    /// A tick in which the first car's reset is pressed, whoever drives it.
    pub(crate) fn tick_with_reset(&mut self) {
        let mut controls = self.drivers.controls(&self.race, &[]).to_vec();
        controls[0].reset = true;
        self.race.step(&controls);
    }

    pub(crate) fn run(&mut self, seconds: f32, player: Controls) {
        (0..(seconds / TICK).round() as u32).for_each(|_| self.tick(player));
    }

    /// Runs until the first car has raced so many metres.
    pub(crate) fn run_to(&mut self, metres: f64, player: Controls) {
        while self.distance() < metres {
            self.tick(player);
        }
    }

    /// Runs until `is_done`, which must come within `limit` seconds of the green light.
    pub(crate) fn run_until(&mut self, limit: f64, mut is_done: impl FnMut(&Race) -> bool) {
        while !is_done(&self.race) {
            assert!(self.race.clock() < limit, "not done on {}", self.race.track().name);
            self.tick(Controls::default());
        }
    }
}

/// A rival's lap from the grid, alone, in seconds.
pub(crate) fn lap_time(track: &Arc<Track>, name: &str, level: Difficulty) -> f32 {
    let mut heat = Heat::new(track, &[(name, Driver::Rival(level))], 1);
    heat.run_until(300.0, Race::is_over);
    heat.first().timing().laps()[0].as_secs_f32()
}

pub(crate) fn resets(race: &Race) -> u32 {
    race.cars().iter().map(|car| car.resets()).sum()
}

/// A race of hatches, with fuel and items as given.
pub(crate) fn with_supplies(
    track: &Arc<Track>,
    drivers: &[Driver],
    laps: u32,
    [fuel, items]: [bool; 2],
    seed: u64,
) -> Heat {
    let entrants = drivers.iter().map(|&driver| Entrant::new("", car("hatch"), driver));
    let mut setup = RaceSetup::new(entrants.collect(), laps);
    (setup.rules.fuel, setup.rules.items, setup.seed) = (fuel, items, seed);
    Heat::of(track, setup)
}

pub(crate) fn shipped_track(name: &str) -> Arc<Track> {
    Arc::new(chicane_tracks::shipped().iter().find(|it| it.name == name).unwrap().load().unwrap())
}

/// So many equal cars, as `sim` lines them up: the first has no character, and starts last.
pub(crate) fn equal_cars(
    name: &str,
    cars: usize,
    level: Difficulty,
    laps: u32,
    seed: u64,
) -> RaceSetup {
    let first = Entrant::new("", car(name), Driver::Rival(level));
    let mut setup =
        RaceSetup::new(with_rivals(vec![first], cars - 1, level, vec![car(name)]), laps);
    setup.seed = seed;
    setup
}

/// Runs a race to its end, proves its replay, and holds the replay's last picture to its result.
pub(crate) fn run_and_prove(mut race: Race, mut player: impl FnMut(&Race) -> Controls) -> Race {
    let (mut drivers, mut recorder) = (Drivers::new(&race), Recorder::new(&race));
    while !race.is_over() {
        let controls = drivers.controls(&race, &[player(&race)]);
        race.step(controls);
        recorder.record(&race, controls);
        assert!(race.clock() < 900.0);
    }
    let replay = Replay::from_bytes(&recorder.replay(&race).to_bytes()).unwrap();
    let mut shown = replay.race().unwrap();
    replay.show(&mut shown, replay.ticks());
    let result = |race: &Race| {
        let row = |car: &Car| {
            let counts = [car.pit_stops(), car.mistakes(), race.laps_down(car)];
            (
                car.place(),
                car.grid_place(),
                car.timing().finish(),
                car.penalty(),
                counts,
                car.tyres().compound,
            )
        };
        race.cars().iter().map(row).collect::<Vec<_>>()
    };
    assert_eq!(result(&replay.verify().unwrap()), result(&race));
    assert_eq!(result(&shown), result(&race));
    race
}
