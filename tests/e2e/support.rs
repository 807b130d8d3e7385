//! What the tests share: the binary, the shipped cars, and small tracks.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use chicane_physics::{CarSpec, Controls, Pose, TICK};
use chicane_race::{Difficulty, Driver, Drivers, Entrant, Race, RaceSetup};
use chicane_tracks::Track;
use serde_json::Value;
use tempfile::TempDir;

pub(crate) const CARS: [&str; 4] = ["hatch", "coupe", "rally", "racer"];
pub(crate) const EXPERT: Driver = Driver::Rival(Difficulty::Expert);

/// Generous, since the machine may be busy. Nothing is timed.
pub(crate) const PATIENCE: Duration = Duration::from_secs(300);

/// Kills its process when it is dropped, so that a failed test leaves nothing behind.
pub(crate) struct Process(Option<Child>);

impl Process {
    pub(crate) fn of(child: Child) -> Self {
        Self(Some(child))
    }

    pub(crate) fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    pub(crate) fn has_quit(&mut self) -> bool {
        self.child().try_wait().unwrap().is_some()
    }

    /// Waits for it to quit with `status`, and returns what it printed and what it said.
    pub(crate) fn finish(mut self, status: i32) -> (String, String) {
        let began = Instant::now();
        while !self.has_quit() {
            assert!(began.elapsed() < PATIENCE, "it did not quit");
            std::thread::sleep(Duration::from_millis(40));
        }
        texts(self.0.take().unwrap().wait_with_output().unwrap(), status)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

/// An empty folder, which is the binary's working folder and its user's data folder.
pub(crate) struct Home(TempDir);

impl Home {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary, with no display.
    pub(crate) fn command(&self, args: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chicane"));
        command.args(args).current_dir(self.0.path()).env("CHICANE_HOME", self.0.path());
        for display in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(display);
        }
        command
    }

    pub(crate) fn spawn(&self, args: &[&str]) -> Process {
        Process::of(
            self.command(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap(),
        )
    }

    /// Runs the binary, expects `status`, and returns what it printed and what it said.
    pub(crate) fn expect(&self, status: i32, args: &[&str]) -> (String, String) {
        texts(self.command(args).output().unwrap(), status)
    }

    pub(crate) fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.expect(0, &[args, &["--json"]].concat()).0).unwrap()
    }
}

pub(crate) fn texts(output: Output, status: i32) -> (String, String) {
    let [printed, said] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert_eq!(output.status.code(), Some(status), "{printed}{said}");
    (printed, said)
}

/// A path in the public test data, which must be there.
pub(crate) fn shared(path: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(path);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

pub(crate) fn car_json(name: &str) -> String {
    std::fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/cars/{name}.json")),
    )
    .unwrap()
}

pub(crate) fn car(name: &str) -> Arc<CarSpec> {
    Arc::new(serde_json::from_str(&car_json(name)).unwrap())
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

/// Straight, so that holding the throttle finishes it.
pub(crate) fn sprint(metres: u32) -> String {
    let points = [0, metres / 2, metres].map(|x| format!(r#"{{"x":{x},"z":0}}"#)).join(",");
    format!(
        r#"{{"format":1,"name":"Sprint","road":{{"loop":false,"width":20,"points":[{points}]}}}}"#
    )
}

/// On the road, facing the way of the race.
pub(crate) fn on_road(track: &Track, distance: f32, lateral: f32) -> Pose {
    let frame = track.road().frame_at(distance);
    Pose::facing(frame.centre + frame.right * lateral, frame.forward, frame.up)
}

/// A race with its rivals, from the green light.
pub(crate) struct Heat {
    pub(crate) race: Race,
    drivers: Drivers,
}

impl Heat {
    pub(crate) fn new(track: &Arc<Track>, field: &[(&str, Driver)], laps: u32) -> Self {
        let entrants = field.iter().map(|&(name, driver)| Entrant::new(name, car(name), driver));
        Self::of(track, RaceSetup::new(entrants.collect(), laps))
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

    /// Runs until `is_done`, which must come within `limit` seconds of the green light.
    pub(crate) fn run_until(&mut self, limit: f64, mut is_done: impl FnMut(&Race) -> bool) {
        while !is_done(&self.race) {
            assert!(
                self.race.clock() < limit,
                "{} was not done in {limit} s",
                self.race.track().name
            );
            self.tick(Controls::default());
        }
    }
}
