//! Real servers and clients, over real UDP and WebSockets on loopback.

use std::io::{BufRead, BufReader, Lines};
use std::process::{ChildStderr, ChildStdin, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use chicane_race::Replay;
use serde_json::Value;

use crate::relay::{Relay, Weather};
use crate::support::{Home, Process, assert_has, car_json, sprint, stadium_json, words};

pub(crate) struct Server {
    pub(crate) home: Home,
    process: Process,
    log: Lines<BufReader<ChildStderr>>,
    pub(crate) address: String,
}

impl Server {
    fn start(track: &str, flags: &str) -> Self {
        let home = Home::new();
        home.write("track.json", track);
        Self::at(home, &words(&format!("--bind 127.0.0.1:0 --track track.json {flags}")))
    }

    pub(crate) fn at(home: Home, args: &[&str]) -> Self {
        let mut command = home.command(&[&["serve", "--json"], args].concat());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = Process::of(command.spawn().unwrap());
        let log = BufReader::new(process.child().stderr.take().unwrap()).lines();
        let mut server = Self { home, process, log, address: String::new() };
        server.address = server.wait_for("Listening on").rsplit(' ').next().unwrap().to_owned();
        server
    }

    /// Call this once, as soon as a server with `--http` has started.
    pub(crate) fn web_address(&mut self) -> String {
        self.wait_for("leaderboards are at").rsplit(' ').next().unwrap().to_owned()
    }

    pub(crate) fn console(&mut self) -> ChildStdin {
        self.process.child().stdin.take().unwrap()
    }

    /// The next line of the log that has `part` in it.
    pub(crate) fn wait_for(&mut self, part: &str) -> String {
        let line = self.log.by_ref().map(Result::unwrap).find(|line| line.contains(part));
        line.unwrap_or_else(|| panic!("the server ended before it said `{part}`"))
    }

    fn signal(&mut self, name: &str) {
        signal(&mut self.process, name);
    }

    /// Waits for it to stop, and returns each result that it printed.
    pub(crate) fn results(self) -> Vec<Value> {
        let printed = self.process.finish(0).0;
        serde_json::Deserializer::from_str(&printed).into_iter().map(Result::unwrap).collect()
    }

    /// Waits for it to stop. Returns its one race's result, which its replay must prove, and the replay.
    pub(crate) fn finish(self) -> (Value, Replay) {
        let result = serde_json::from_str(&self.process.finish(0).0).unwrap();
        let file = self.home.path("replays").read_dir().unwrap().map(|it| it.unwrap().path());
        let file = file.filter(|it| it.extension().is_some()).last().unwrap();
        assert_same_race(&self.home.json(&["replay", file.to_str().unwrap(), "--verify"]), &result);
        (result, Replay::from_bytes(&std::fs::read(file).unwrap()).unwrap())
    }
}

fn signal(process: &mut Process, name: &str) {
    let id = process.child().id().to_string();
    assert!(Command::new("kill").args([name, &id]).output().unwrap().status.success());
}

pub(crate) fn join(home: &Home, address: &str, args: &[&str]) -> Process {
    home.spawn(&[&["join", address, "--headless", "--json"], args].concat())
}

pub(crate) fn result_of(client: Process) -> Value {
    serde_json::from_str(&client.finish(0).0).unwrap()
}

fn own_car(result: &Value) -> &Value {
    &result["cars"][result["own_car"].as_u64().expect("it only watched") as usize]
}

pub(crate) fn assert_same_race(one: &Value, other: &Value) {
    // Only `sim` works out medals.
    let [one, other] = [one, other].map(|result| {
        let mut result = result.clone();
        for car in result["cars"].as_array_mut().unwrap() {
            car.as_object_mut().unwrap().shift_remove("medal");
        }
        result
    });
    for field in ["track", "simulated_s", "state_hash", "cars"] {
        assert_eq!(one[field], other[field], "{field}");
    }
}

/// Every fourth is on a WebSocket, and the others on UDP at 150 ms with 5% loss. Returns the result.
fn race_on_both_transports(track: &str, players: usize) -> Value {
    let flags = format!("--http 127.0.0.1:0 --laps 1 --players {players} --races 1");
    let (mut server, home) = (Server::start(track, &flags), Home::new());
    let (url, relay) = (server.web_address(), Relay::to(&server.address, Weather::rough(150), 1));
    let join =
        |player| join(&home, if player % 4 == 0 { &url } else { &relay.address }, &["--autopilot"]);
    let clients: Vec<_> = (0..players).map(join).collect();
    let (results, (official, _)): (Vec<_>, _) =
        (clients.into_iter().map(result_of).collect(), server.finish());
    let mut names: Vec<_> = results.iter().map(|it| own_car(it)["name"].to_string()).collect();
    names.sort();
    names.dedup();
    assert_eq!(names.len(), players, "each has a car and a name of its own");
    results.iter().for_each(|result| assert_same_race(result, &official));
    official
}

#[test]
#[ignore = "races online in real time"]
fn sixteen_players_finish_with_the_servers_result_at_150_ms_and_5_per_cent_loss() {
    let result = race_on_both_transports(&stadium_json(160.0, r#""width":16,"#, ""), 16);
    assert!(result["cars"].as_array().unwrap().iter().all(|car| car["finished"] == true));
}

#[test]
#[ignore = "runs 33 processes"]
fn thirty_two_players_on_both_transports_agree_on_their_race() {
    // On two busy cores, not all of so many autopilots get the time to drive. They still agree.
    let result = race_on_both_transports(&sprint(100), 32);
    assert_eq!(result["cars"].as_array().unwrap().len(), 32);
}

#[test]
#[ignore = "races online in real time"]
fn a_player_whose_machine_slept_comes_back_and_never_blames_the_server() {
    let (mut server, home) =
        (Server::start(&sprint(120), "--players 2 --cars 2 --races 1"), Home::new());
    let [mut waking, mut late] = [(); 2].map(|()| {
        let mut client = join(&home, &server.address, &["--autopilot"]);
        server.wait_for("joined");
        signal(&mut client, "-STOP");
        server.wait_for("was lost");
        client
    });
    signal(&mut waking, "-CONT");
    let other = join(&home, &server.address, &["--autopilot"]);
    let (results, official) = ([waking, other].map(result_of), server.finish().0);
    results.iter().for_each(|result| assert_same_race(result, &official));
    signal(&mut late, "-CONT");
    assert_has(&late.finish(1).1, &["This machine was asleep"]);
}

/// Nothing gets through for over half of each 0.8 s, and the two players let go of the
/// brakes 0.4 s apart, so at least one release is lost. A car whose brakes stuck would never finish.
#[test]
#[ignore = "races online in real time"]
fn a_lost_key_release_clears_and_all_have_one_result_at_any_round_trip() {
    let races = [20, 100, 300].map(|round_trip| {
        let server = Server::start(&sprint(160), "--players 2 --cars 3 --races 1");
        let mut weather = Weather::rough(round_trip);
        weather.outages = Some((Duration::from_millis(450), Duration::from_millis(800)));
        let (relay, home) = (Relay::to(&server.address, weather, round_trip), Home::new());
        let clients = ["2.0", "2.4"].map(|release| {
            home.write(
                release,
                format!("time,steer,throttle,brake,handbrake\n0,0,0,0,1\n{release},0,1,0,0\n"),
            );
            join(&home, &relay.address, &["--inputs", release])
        });
        (server, relay, home, clients)
    });
    for (server, _relay, _home, clients) in races {
        let (results, (official, _)) = (clients.map(result_of), server.finish());
        for result in &results {
            assert_same_race(result, &official);
            assert!(own_car(result)["time_s"].as_f64().expect("it did not finish") > 6.0);
        }
    }
}

#[test]
#[ignore = "races online in real time"]
fn a_dropped_player_is_a_ghost_until_they_are_back_and_a_late_one_watches() {
    let mut server =
        Server::start(&stadium_json(300.0, "", ""), "--laps 1 --players 2 --cars 2 --races 1");
    let (relay, home) = (Relay::to(&server.address, Weather::rough(60), 2), Home::new());
    let cut_off = join(&home, &relay.address, &["--autopilot", "--name", "Cut off"]);
    let crashed = join(&home, &server.address, &["--autopilot", "--name", "Crashed"]);
    server.wait_for("has begun");
    let namesake = join(&home, &server.address, &["--autopilot", "--name", "Crashed"]);
    server.wait_for("joined");
    sleep(Duration::from_secs(5));
    drop(crashed);
    relay.weather().loss = 1.0;
    (0..2).for_each(|_| _ = server.wait_for("was lost"));
    let late = join(&home, &server.address, &["--autopilot", "--name", "Late"]);
    let restarted = join(&home, &server.address, &["--autopilot", "--name", "Crashed"]);
    relay.weather().loss = 0.05;

    let ([cut_off, restarted, late], (official, replay)) =
        ([cut_off, restarted, late].map(result_of), server.finish());
    assert_same_race(&late, &official);
    assert_eq!([&late["own_car"], &result_of(namesake)["own_car"]], [&Value::Null; 2]);
    for (result, name) in [(cut_off, "Cut off"), (restarted, "Crashed")] {
        assert_same_race(&result, &official);
        assert!(own_car(&result)["name"] == name && own_car(&result)["finished"] == true);
    }
    let mut race = replay.race().unwrap();
    replay.show(&mut race, 9 * 120);
    assert!(race.cars().iter().all(|car| car.is_ghost() && car.state().engine_load < 0.2));
    replay.show(&mut race, replay.ticks());
    assert!(race.cars().iter().any(|car| !car.is_ghost()));
}

#[test]
fn a_stopped_server_keeps_its_replay_and_tells_its_players() {
    let (mut server, home) = (Server::start(&sprint(2000), "--log server.log"), Home::new());
    let client = join(&home, &server.address, &["--autopilot", "--name", "A\u{1b}[2J\nB"]);
    server.wait_for("has begun");
    server.signal("-TERM");
    assert!(client.finish(1).1.contains("The server has closed"));
    server.wait_for("has stopped");
    assert!(server.home.read("server.log").contains("INFO  A\u{fffd}[2J B joined from 127.0.0.1"));
    assert_eq!(server.finish().0["cars"].as_array().unwrap().len(), 8, "rivals fill the grid");
}

#[test]
fn a_password_is_asked_for_and_a_server_that_vanishes_is_a_reason() {
    let (mut server, home) =
        (Server::start(&sprint(160), "--password sesame --players 2"), Home::new());
    let tries = [&[][..], &["--password", "Sesame"], &["--password", "sesame"]];
    let [none, wrong, right] = tries.map(|args| join(&home, &server.address, args));
    assert!(none.finish(1).1.contains("needs a password"));
    assert!(wrong.finish(1).1.contains("password is wrong"));
    server.wait_for("joined");
    // The socket stays the test's own, but nothing answers on it.
    server.signal("-STOP");
    let too_late = join(&home, &server.address, &[]);
    assert!(right.finish(1).1.contains("stopped answering"));
    assert!(too_late.finish(1).1.contains("No server answers"));
}

#[test]
#[ignore = "races online in real time"]
fn a_settings_file_rotates_tracks_and_sends_its_own_cars_to_players_who_keep_none_of_it() {
    let home = Home::new();
    home.write("club/one.json", sprint(120));
    // Long enough to take many pieces, and to be looked for among the player's own first.
    home.write("club/two.json", sprint(130).replace("Sprint", "Second") + &" ".repeat(300_000));
    home.write(
        "club/special.json",
        car_json("coupe").replacen(r#""name": ""#, r#""name": "Special "#, 1),
    );
    let settings = r#"{ "bind": "127.0.0.1:0", "tracks": ["one.json", "two.json"], "cars": 5,
        "offered_cars": ["hatch", "special.json"], "races": 2, "replays": "kept" }"#;
    home.write("club/server.json", settings);
    let server = Server::at(home, &["--config", "club/server.json", "--cars", "1"]);
    let (relay, player) = (Relay::to(&server.address, Weather::rough(40), 3), Home::new());
    for track in ["Sprint", "Second"] {
        let result = result_of(join(&player, &relay.address, &["--autopilot", "--car", "special"]));
        assert_eq!(result["track"], track);
        assert_eq!(result["cars"].as_array().unwrap().len(), 1);
        assert!(own_car(&result)["car"].as_str().unwrap().starts_with("Special"));
    }
    server.process.finish(0);
    assert!(server.home.path("club/kept/0002-second.replay").exists());
    let written = player.path("").read_dir().unwrap().map(|it| it.unwrap().file_name());
    assert_eq!(written.filter(|name| name != "chicane.log").count(), 0);
}

#[test]
fn bad_settings_and_addresses_are_named() {
    let home = Home::new();
    for (settings, complaint) in [
        (r#"{ "bind": "everywhere" }"#, "`everywhere` is not a port"),
        (r#"{ "bind": "127.0.0.1:0", "player": 4 }"#, "`players`"),
        (r#"{ "bind": "127.0.0.1:0", "players": 33 }"#, "32"),
        (r#"{ "bind": "127.0.0.1:0", "tracks": ["milbrook"] }"#, "`millbrook`"),
    ] {
        home.write("server.json", settings);
        let said = home.expect(1, &["serve", "--config", "server.json"]).1;
        assert!(said.contains(complaint), "{said}");
    }
    let taken = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let said = home.expect(1, &["serve", "--bind", &taken.local_addr().unwrap().to_string()]).1;
    assert!(said.contains("cannot listen on 127.0.0.1"), "{said}");
    assert!(home.expect(1, &["join", "127.0.0.1:99999", "--headless"]).1.contains("up to 65535"));
    home.expect(2, &["serve", "--bind", "127.0.0.1:0", "--players", "33"]);
}
