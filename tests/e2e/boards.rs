//! The leaderboards of a real server, over real HTTP on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::sync::{Arc, LazyLock};

use chicane_net::boards::{DriverKey, KEY_HEADER, SIGNATURE_HEADER};
use chicane_physics::{CarSpec, Controls, SetUp};
use chicane_race::{Difficulty, Driver, Entrant, Race, RaceSetup, Recorder, Replay};
use chicane_tracks::Track;
use serde_json::{Value, json};

use crate::forgery::edited;
use crate::http::{Answer, call, piloted_lap};
use crate::online::Server;
use crate::support::*;

pub(crate) static SPRINT: LazyLock<Arc<Track>> = LazyLock::new(|| track(&sprint(160)));

/// A server whose own track is `sprint`.
pub(crate) struct Site {
    pub(crate) server: Server,
    pub(crate) url: String,
}

impl Site {
    pub(crate) fn start(flags: &str) -> Self {
        let home = Home::new();
        home.write("sprint.json", SPRINT.json());
        Self::at(home, flags)
    }

    pub(crate) fn at(home: Home, flags: &str) -> Self {
        let flags = format!("--bind 127.0.0.1:0 --http 127.0.0.1:0 --track sprint.json {flags}");
        let mut server = Server::at(home, &words(flags.trim()));
        Self { url: server.web_address(), server }
    }

    pub(crate) fn get(&self, path: &str) -> Answer {
        call("GET", &format!("{}{path}", self.url), &[], &[]).unwrap()
    }

    pub(crate) fn post_with(&self, body: &[u8], headers: &[(&str, String)]) -> Answer {
        call("POST", &format!("{}/api/laps", self.url), headers, body).unwrap()
    }

    pub(crate) fn post(&self, body: &[u8], key: Option<&DriverKey>) -> Answer {
        let signed = key.map(|key| {
            [(KEY_HEADER, key.public().to_string()), (SIGNATURE_HEADER, key.sign(body))]
        });
        self.post_with(body, signed.as_ref().map_or(&[], |headers| headers))
    }

    #[track_caller]
    pub(crate) fn accept(&self, body: &[u8], key: Option<&DriverKey>) -> Value {
        let answer = self.post(body, key);
        assert_eq!(answer.status, 201, "{}", answer.json());
        answer.json()
    }

    /// Returns the cause.
    #[track_caller]
    pub(crate) fn refuse(&self, body: &[u8], key: Option<&DriverKey>, code: &str) -> String {
        let answer = self.post(body, key);
        let (status, said) = (if code == "too_large" { 413 } else { 422 }, answer.json());
        assert_eq!((answer.status, &said["code"]), (status, &json!(code)), "{said}");
        said["error"].as_str().unwrap().to_owned()
    }

    /// One field of each row of the sprint's board.
    pub(crate) fn column(&self, field: &str) -> Vec<Value> {
        let board = self.get("/api/boards/sprint/hatch").json();
        board["laps"].as_array().unwrap().iter().map(|lap| lap[field].clone()).collect()
    }
}

fn record(track: &Arc<Track>, entrant: Entrant, controls: impl Fn(u64) -> Controls) -> Vec<u8> {
    let mut race = Race::new(track.clone(), RaceSetup::new(vec![entrant], 1));
    let mut recorder = Recorder::new(&race);
    while !race.is_over() {
        let controls = [controls(race.ticks())];
        race.step(&controls);
        recorder.record(&race, &controls);
    }
    recorder.replay(&race).to_bytes()
}

fn sprint_in(car: Arc<CarSpec>, name: &str, delay: u64) -> Vec<u8> {
    let entrant = Entrant::new(name, car, Driver::Player);
    record(&SPRINT, entrant, |tick| Controls::new(0.0, f32::from(tick >= 360 + delay), 0.0))
}

/// A player's run of the sprint, so many ticks late off the line.
pub(crate) fn run_by(name: &str, delay: u64) -> Vec<u8> {
    sprint_in(car("hatch"), name, delay)
}

fn renamed(replay: &[u8], name: &str) -> Vec<u8> {
    edited(replay, |header| header["cars"][0]["name"] = name.into())
}

#[test]
fn laps_are_ranked_with_their_assists_and_each_replay_can_be_fetched_and_proved() {
    let (site, home) = (Site::start(""), Home::new());
    let mut entrant = Entrant::new("Raw", car("hatch"), Driver::Player);
    entrant.assists.abs = false;
    let raw = record(&SPRINT, entrant, |_| Controls::new(0.0, 0.4, 0.0));
    let laps = [run_by("Ada", 40), run_by("Bo", 20), run_by("Ada", 10), run_by("Ada", 30), raw];
    let places = laps.each_ref().map(|lap| site.accept(lap, None)["place"].as_u64());
    assert_eq!(places, [Some(1), Some(1), Some(1), None, Some(3)]);
    assert_eq!(site.column("driver"), ["Ada", "Bo", "Raw"]);
    assert_eq!(site.column("bot"), [false; 3]);
    assert!(
        site.column("assists").iter().map(|it| &it["abs"]).eq([true, true, false].iter().copied())
    );
    let replay = site.get(site.column("replay")[0].as_str().unwrap()).body;
    assert_eq!(replay, laps[2]);
    home.write("top.replay", replay);
    assert_eq!(
        home.json(&["replay", "top.replay", "--verify"])["cars"][0]["laps"][0],
        site.column("time_s")[0]
    );

    assert_eq!(site.post(&laps[1], None).status, 200, "posting again is harmless");
    let part = site.get("/api/boards/SPRINT/hatch?offset=1&limit=1&driver=raw").json();
    assert_eq!([&part["rows"], &part["laps"][0]["place"], &part["own"]["place"]], [3, 2, 3]);
    assert_eq!(site.get("/api/boards/millbrook/kart").json()["laps"], json!([]));
    for (path, status) in [
        ("/api/boards/nowhere/hatch", 404),
        ("/api/boards/sprint/'%20OR%201=1--", 404),
        ("/api/boards/sprint/hatch?limit=-1", 400),
        ("/api/boards/sprint/hatch?offset=4294967295", 200),
        ("/boards/sprint?offset=4294967295", 200),
        ("/api/laps/99/replay", 404),
    ] {
        assert_eq!(site.get(path).status, status, "{path}");
    }
}

#[test]
fn a_changed_car_track_time_or_input_is_refused() {
    let (site, honest) = (Site::start(""), run_by("Ada", 30));
    let mut light = CarSpec::clone(&car("hatch"));
    light.body.mass *= 0.8;
    let cheat = sprint_in(light.into(), "Ada", 0);
    assert_has(&site.refuse(&cheat, None, "unknown_car"), &["Wren GT", "changed"]);
    let disguised = edited(&cheat, |header| header["specs"][0] = json!(*car("hatch")));
    assert_has(&site.refuse(&disguised, None, "unproved"), &["parts from the recording"]);

    let entrant = Entrant::new("Ada", car("hatch"), Driver::Player);
    let short = record(&track(&sprint(150)), entrant, |_| Controls::new(0.0, 1.0, 0.0));
    assert_has(&site.refuse(&short, None, "unknown_track"), &["`Sprint`", "changed"]);
    site.refuse(&edited(&short, |header| header["track"] = SPRINT.json().into()), None, "unproved");

    let quicker = edited(&honest, |header| header["cars"][0]["laps_ms"][0] = 1000.into());
    assert_has(&site.refuse(&quicker, None, "unproved"), &["times"]);
    let unaided =
        edited(&honest, |header| header["cars"][0]["assists"]["automatic_gears"] = false.into());
    site.refuse(&unaided, None, "unproved");

    // The poses and the time of a quick run, over the controls of a slow one.
    let (mut race, quick) =
        (Replay::from_bytes(&honest).unwrap().race().unwrap(), Controls::new(0.0, 1.0, 0.0));
    let mut recorder = Recorder::new(&race);
    while !race.is_over() {
        race.step(&[quick]);
        recorder.record(&race, &[Controls::new(0.0, 0.5, 0.0)]);
    }
    site.refuse(&recorder.replay(&race).to_bytes(), None, "unproved");
    assert!(site.column("driver").is_empty());
    site.accept(&honest, None);
}

#[test]
fn a_set_up_a_borrowed_title_and_a_bot_are_shown_for_what_they_are() {
    let (site, home) = (Site::start(""), Home::new());
    let mut set_up = SetUp::default();
    set_up.gearing = -1;
    let tuned = site.accept(&sprint_in(car("hatch").set_up(set_up).into(), "Tuner", 0), None);
    assert_eq!((&tuned["car"], &tuned["set_up"]["gearing"]), (&json!("hatch"), &json!(-1)));
    let disguised =
        edited(&sprint_in(car("racer"), "Sly", 0), |it| it["specs"][0]["name"] = "Wren GT".into());
    let posted = site.accept(&disguised, None);
    let kept = Replay::from_bytes(&site.get(posted["replay"].as_str().unwrap()).body).unwrap();
    assert_eq!((&posted["car"], &kept.spec(0).name), (&json!("racer"), &car("racer").name));

    home.write("sprint.json", SPRINT.json());
    home.write("gas.csv", "time,steer,throttle,brake\n0,0,0.7,0\n");
    for (flags, track) in
        [("sprint.json --inputs gas.csv", "sprint"), ("millbrook", "millbrook"), ("today", "20")]
    {
        home.expect(0, &words(&format!("sim {flags} --laps 1 --record lap.replay")));
        let posted = home.json(&["submit", "lap.replay", "--to", &site.url]);
        assert!(
            posted["bot"] == true && posted["track"].as_str().unwrap().starts_with(track),
            "{posted}"
        );
        let board =
            site.get(&format!("/api/boards/{}/hatch", posted["track"].as_str().unwrap())).json();
        assert!(board["laps"].as_array().unwrap().iter().any(|lap| lap["id"] == posted["id"]));
    }
    for (flags, cause) in
        [("--cars 2", "alone"), ("--items", "items"), ("--seconds 1", "no whole lap")]
    {
        home.expect(0, &words(&format!("sim sprint.json {flags} --record lap.replay")));
        assert_has(&home.expect(1, &["submit", "lap.replay", "--to", &site.url]).1, &[cause]);
    }
    site.refuse(
        &edited(&run_by("Ada", 5), |header| header["rewound"] = json!([0])),
        None,
        "no_lap",
    );
}

#[test]
fn a_lap_of_the_first_release_counts_if_it_is_the_same_by_todays_rules_and_track() {
    let (site, read) = (Site::start(""), |name| std::fs::read(fixture(name)).unwrap());
    assert_eq!(site.accept(&read("format-1/laps/vinterskog.replay"), None)["time_s"], 65.266);
    let why = site.refuse(&read("format-1/laps/millbrook.replay"), None, "unproved");
    assert_has(&why, &["another edition"]);
}

#[test]
fn a_name_is_the_first_keys_and_a_copy_earns_nothing() {
    let (site, [ada, thief]) = (Site::start(""), [(); 2].map(|()| DriverKey::generate()));
    site.accept(&run_by("Ada", 50), None);
    let lap = run_by("Ada", 40);
    site.accept(&lap, Some(&ada));
    assert_eq!(site.column("key"), [json!(ada.public().to_string()), Value::Null]);
    for (name, key) in [("Ada", Some(&thief)), (" a.D\u{200b}A", Some(&thief)), ("ada", None)] {
        site.refuse(&run_by(name, 0), key, "name_taken");
    }
    let forged = [(KEY_HEADER, ada.public().to_string()), (SIGNATURE_HEADER, ada.sign(&lap))];
    assert_eq!(site.post_with(&run_by("Ada", 0), &forged).json()["code"], "bad_signature");
    assert_has(&site.refuse(&renamed(&lap, "Thief"), Some(&thief), "copy"), &["`Ada`"]);

    // The same drive, with a button that does nothing and a touch of the brake near its end.
    let millbrook = shipped_track("millbrook");
    let original = piloted_lap(&millbrook, &car("hatch"), "Ada", Difficulty::Expert);
    site.accept(&original.to_bytes(), Some(&ada));
    let copy = record(&millbrook, Entrant::new("Thief", car("hatch"), Driver::Player), |tick| {
        let mut controls = original.controls(0, tick).unwrap_or(Controls::new(0.0, 1.0, 0.0));
        controls.use_item = tick % 50 == 0;
        if tick + 100 == original.ticks() { controls.with_levers(0.0, 0.0, 1.0) } else { controls }
    });
    site.refuse(&copy, Some(&thief), "copy");
    site.accept(&piloted_lap(&millbrook, &car("hatch"), "Bo", Difficulty::Hard).to_bytes(), None);
    // The slower lap of another's two.
    let home = Home::new();
    home.expect(0, &words("sim millbrook --car kart --laps 2 --record two.replay"));
    let two = std::fs::read(home.path("two.replay")).unwrap();
    site.accept(&two, None);
    site.refuse(&edited(&renamed(&two, "Thief"), |it| it["rewound"] = json!([1])), None, "copy");
    // A refusal claimed no name.
    site.accept(&run_by("Thief", 1), Some(&ada));

    for name in ["", "...", "A\u{1b}[2J", "\u{202e}adA", &"x".repeat(33)] {
        site.refuse(&renamed(&run_by("Bo", 2), name), None, "bad_name");
    }
    site.accept(&run_by("'); DROP TABLE laps;--", 3), None);
    assert_eq!(site.column("driver")[1], "'); DROP TABLE laps;--");
}

#[test]
fn what_passes_a_limit_is_refused_and_junk_is_named() {
    let (site, lap) = (Site::start(""), run_by("Ada", 0));
    assert_has(&site.refuse(&vec![0; 5 << 20], None, "too_large"), &["4 MiB"]);
    let bomb = edited(&lap, |header| header["version"] = " ".repeat(17 << 20).into());
    assert_has(&site.refuse(&bomb, None, "too_large"), &["16 MiB"]);
    let long = edited(&lap, |header| header["ticks"] = (21 * 60 * 120).into());
    assert_has(&site.refuse(&long, None, "too_large"), &["20 minutes"]);
    for junk in [&b""[..], b"{}", &lap[..lap.len() / 2]] {
        site.refuse(junk, None, "unreadable");
    }
    // The answer comes though none of the body does.
    let mut stream = TcpStream::connect(&site.url["http://".len()..]).unwrap();
    write!(stream, "POST /api/laps HTTP/1.1\r\nHost: x\r\nContent-Length: 9000000000\r\n\r\n")
        .unwrap();
    assert_has(&BufReader::new(stream).lines().next().unwrap().unwrap(), &["413"]);
    site.accept(&lap, None);
}

#[test]
fn an_address_is_held_to_its_rate_and_only_a_named_proxy_speaks_for_others() {
    for (flags, is_believed) in [("--lap-rate 1", false), ("--lap-rate 1 --proxy 127.0.0.1", true)]
    {
        let site = Site::start(flags);
        let from = |hops: &str| site.post_with(b"junk", &[("x-forwarded-for", hops.to_owned())]);
        assert_eq!(from("192.0.2.1").status, 422);
        let again = from("192.0.2.9, 192.0.2.1");
        assert!(again.status == 429 && again.headers.contains_key("retry-after"));
        assert_eq!(from("192.0.2.2").status, if is_believed { 422 } else { 429 });
    }
}

#[test]
fn changed_headers_never_bring_the_server_down() {
    let (site, lap) = (Site::start("--lap-rate 100000"), run_by("Ada", 0));
    let wild = [
        json!(0),
        json!(u32::MAX),
        json!(-1),
        json!([]),
        json!([0, 7, 7]),
        json!(null),
        json!(true),
    ];
    let fields = [
        "/laps",
        "/seed",
        "/simulation",
        "/own_car",
        "/ticks",
        "/specs",
        "/cars/0/spec",
        "/cars/0/laps_ms",
        "/rules/rally",
        "/rules/knockout",
        "/rules/qualifying",
        "/rules/fuel",
        "/grid",
        "/rewound",
    ];
    for (field, value) in
        fields.iter().flat_map(|field| wild.iter().map(move |value| (field, value)))
    {
        let change = |header: &mut Value| match header.pointer_mut(field) {
            Some(slot) => *slot = value.clone(),
            None => header[&field[1..]] = value.clone(),
        };
        let status = site.post(&edited(&lap, change), None).status;
        assert!([200, 201, 413, 422].contains(&status), "{field} = {value} gave {status}");
    }
    assert_eq!(site.column("driver"), ["Ada"]);
}
