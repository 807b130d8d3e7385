//! The decoders, and a server's guards against clients that misbehave. Sockets are real and on
//! loopback, where a datagram has arrived by the time that it is sent; the clock is made up.

mod lobby;
mod transport;

use std::net::{SocketAddr, UdpSocket};
use std::thread::sleep;
use std::time::Duration;

use chicane_content::car_library;
use chicane_physics::{CarSnapshot, Controls};
use chicane_race::Race;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::address::Destination;
use super::bundle::AssetBundle;
use super::channels::Channel;
use super::client::{ClientTransport, RaceClock};
use super::handshake::{Greeting, probe};
use super::limits::*;
use super::message::*;
use super::server::InputBuffer;
use super::*;

const STEP: Duration = Duration::from_millis(10);
const GAS: fn() -> Controls = || Controls::new(0.0, 1.0, 0.0);

fn sprint(name: &str) -> chicane_tracks::Track {
    let json = r#"{"format":1,"name":"NAME","road":{"loop":false,"points":[{"x":0,"z":0},{"x":70,"z":0},{"x":140,"z":0}]}}"#;
    chicane_tracks::Track::from_json("sprint", json.replace("NAME", name).as_bytes()).unwrap()
}

fn rotation(players: usize) -> Rotation {
    let options = ServerOptions {
        laps: None,
        rules: RaceRules::default(),
        cast: chicane_race::Cast::shipped(),
        voting: true,
        players: Some(players),
        races: None,
    };
    let cars = [("hatch".to_owned(), car_library::load(None).unwrap())];
    Rotation::new(options, ("sprint", &sprint("Sprint")), &cars).unwrap()
}

fn server(players: usize, password: &str) -> Server {
    Server::open("127.0.0.1:0".parse().unwrap(), password, rotation(players)).unwrap()
}

fn socket() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}

fn inputs(first_tick: u32, run: &[Controls]) -> FromClient {
    let mut bytes = Vec::new();
    delta::write(&mut bytes, Controls::default(), run.iter().copied());
    FromClient::Inputs(Inputs { race: 0, stamp: 0, first_tick, ticks: run.len() as u8, run: bytes })
}

/// A server, and clients that say only what a test has them say.
struct Bench {
    server: Server,
    now: Duration,
    transports: Vec<ClientTransport>,
    /// What each has been told.
    heard: Vec<Vec<FromServer>>,
    /// What each says over and over.
    requests: Vec<LobbyRequest>,
    ended: Option<Race>,
}

impl Bench {
    fn new(server: Server) -> Self {
        let (now, transports, heard, requests, ended) = Default::default();
        Self { server, now, transports, heard, requests, ended }
    }

    fn connect(&mut self, address: SocketAddr, password: &str) {
        self.transports.push(ClientTransport::open(&Destination::Udp(address), password).unwrap());
        self.requests.push(LobbyRequest {
            ticket: [self.transports.len() as u8; 16],
            name: format!("No. {}", self.requests.len()),
            ready_for: Some(0),
            following: Some((0, 0)),
            ..LobbyRequest::default()
        });
        self.heard.push(Vec::new());
    }

    /// With so many players, at the first tick of a race.
    fn racing(players: usize) -> Self {
        let mut bench = Self::new(server(players, ""));
        (0..players).for_each(|_| bench.connect(bench.server.address(), ""));
        while bench.ticks() == 0 {
            assert!(bench.now < Duration::from_secs(600), "the race never began");
            bench.turn();
            // The race is built on another thread.
            sleep(Duration::from_millis(1));
        }
        bench
    }

    fn turn(&mut self) {
        self.now += STEP;
        let clients = self.transports.iter_mut().zip(&mut self.heard).zip(&mut self.requests);
        for ((transport, heard), request) in clients {
            let _ = transport.receive(STEP);
            heard.extend(
                std::iter::from_fn(|| transport.link.receive())
                    .map(|it| FromServer::decode(&it).unwrap()),
            );
            request.serial += 1;
            transport.link.send(Channel::Flash, &FromClient::LobbyRequest(request.clone()));
            transport.send();
        }
        self.ended = self.ended.take().or(self.server.turn(self.now).map(|it| it.0));
    }

    /// As far as the first client has been told.
    fn ticks(&self) -> u32 {
        let batches = self.heard[0].iter().filter_map(|it| {
            if let FromServer::Batch(it) = it { Some(it.number + 1) } else { None }
        });
        batches.max().unwrap_or(0) * BATCH_TICKS as u32
    }

    fn members(&self) -> usize {
        self.lobby().map_or(0, |it| it.members.len())
    }

    fn lobby(&self) -> Option<&Lobby> {
        let mut lobbies = self.heard[0]
            .iter()
            .filter_map(|it| if let FromServer::Lobby(it) = it { Some(it) } else { None });
        lobbies.next_back()
    }
}

#[test]
fn a_fast_clock_a_flood_and_wild_controls_gain_nothing_and_move_no_other_car() {
    let time_of = |cheats: bool| {
        let mut bench = Bench::racing(1);
        bench.connect(bench.server.address(), "");
        let mut fast_tick = 0;
        while bench.ended.is_none() {
            let tick = bench.ticks();
            bench.transports[0].link.send(Channel::Flash, &inputs(tick, &[GAS(); 60]));
            if cheats {
                // The throttle goes up by 32,767, and every button bit beyond the real ones is set.
                let run = vec![1, 0b10010, 0xfe, 0xff, 0x03, 0xc0, 0x3f];
                let wild = Inputs {
                    race: 0,
                    stamp: u32::MAX - tick,
                    first_tick: tick + 70,
                    ticks: 8,
                    run,
                };
                let all = [
                    inputs(fast_tick, &[GAS(); 255]),
                    inputs(u32::MAX - 3, &[GAS(); 9]),
                    FromClient::Inputs(wild),
                ];
                (0..20)
                    .flat_map(|_| &all)
                    .for_each(|it| bench.transports[0].link.send(Channel::Flash, it));
                bench.transports[1]
                    .link
                    .send(Channel::Flash, &inputs(tick + 100, &[Controls::new(1.0, 0.0, 1.0); 60]));
                fast_tick += 12;
            }
            bench.turn();
        }
        let race = bench.ended.unwrap();
        assert!(
            race.clock() < bench.now.as_secs_f64() - 3.0,
            "the race ran ahead of the server's clock"
        );
        race.cars()[0].timing().finish().unwrap()
    };
    assert_eq!(time_of(true), time_of(false));
}

#[test]
fn junk_is_ignored_and_one_who_forges_packets_is_turned_away_alone() {
    let (mut bench, stranger, mut dice) = (Bench::racing(3), socket(), fastrand::Rng::with_seed(1));
    // A slice far beyond its message's end, and no packet at all.
    bench.transports[1].send_packet(&[3, 9, 0, 0, 60, 2, 1, 0]);
    bench.transports[2].send_packet(&[200, 1, 2]);
    for round in 0..250 {
        for _ in 0..20 {
            let length = [0, 1, 17, 18, 25, 1078, 1400, 9000][dice.usize(..8)];
            let junk: Vec<_> = std::iter::repeat_with(|| dice.u8(..)).take(length).collect();
            let junk = if round % 9 == 0 { probe()[..20].to_vec() } else { junk };
            stranger.send_to(&junk, bench.server.address()).unwrap();
        }
        bench.turn();
    }
    assert_eq!(bench.members(), 1);
    assert!(bench.ticks() > 280, "the race stopped");
    assert!(stranger.recv(&mut [0; 2048]).is_err(), "junk was answered");
}

#[test]
fn a_password_never_crosses_the_wire_and_a_recording_of_it_lets_nobody_in() {
    const PASSWORD: &str = "correct horse";
    let (mut bench, front, back) = (Bench::new(server(2, PASSWORD)), socket(), socket());
    bench.connect(bench.server.address(), PASSWORD);
    bench.connect(front.local_addr().unwrap(), PASSWORD);
    let (mut overheard, mut buffer, mut client) = (Vec::new(), [0; 2048], None);
    while bench.members() < 2 {
        assert!(bench.now < SILENCE);
        bench.turn();
        while let Ok((length, sender)) = front.recv_from(&mut buffer) {
            back.send_to(&buffer[..length], bench.server.address()).unwrap();
            overheard.push(buffer[..length].to_vec());
            client = Some(sender);
        }
        while let Ok(length) = back.recv(&mut buffer) {
            front.send_to(&buffer[..length], client.unwrap()).unwrap();
        }
    }
    for secret in [PASSWORD, "No. 1"] {
        assert!(
            overheard
                .iter()
                .all(|it| it.windows(secret.len()).all(|part| part != secret.as_bytes()))
        );
    }
    // From the same address and from another, whole and with each first byte that there is.
    let thief = socket();
    for turn in 0..900_usize {
        let mut datagram = overheard[turn % overheard.len()].clone();
        [&back, &thief].iter().for_each(|it| _ = it.send_to(&datagram, bench.server.address()));
        datagram[0] = turn as u8;
        back.send_to(&datagram[..datagram.len().min(18 + turn / 256 * 4)], bench.server.address())
            .unwrap();
        bench.turn();
    }
    assert_eq!(bench.members(), 1, "a replay kept a connection alive, or made one");
}

#[test]
fn another_version_is_told_so_in_plain_text() {
    let mock = socket();
    let client = Client::join(&mock.local_addr().unwrap().to_string(), "", Player::default());
    let greeting = [b"\xffChicane!", &encode(&("9.\u{1b}[31m", 7_u64, "and more"))[..]].concat();
    let why = loop {
        if let Ok((_, sender)) = mock.recv_from(&mut [0; 2048]) {
            mock.send_to(&greeting, sender).unwrap();
        }
        if let ConnectionStatus::Ended(why) = client.state().status {
            break why;
        }
        sleep(POLL);
    };
    assert!(why.contains("runs Chicane 9.\u{fffd}[31m (protocol 7), and this is 0."), "{why}");
    let own = Greeting { has_password: true, salt: [255; 16], clock: u32::MAX };
    assert!(own.to_bytes().len() < probe().len());
}

#[test]
fn a_players_controls_show_in_the_next_frame_before_the_server_has_them() {
    let hosting = Hosting::new(server(1, ""));
    let mut client = Client::join(&hosting.address.to_string(), "", Player::default());
    let heat = loop {
        client.set_ready(true);
        match client.state() {
            ClientState { heat: Some(heat), .. } => break heat,
            ClientState { status: ConnectionStatus::Ended(why), .. } => panic!("{why}"),
            _ => sleep(POLL),
        }
    };
    let mut race = heat.race().unwrap();
    let mut sync = client.follow(&heat, &race, None);
    loop {
        let (due, is_turning) = (sync.catch_up(&mut race), race.ticks() > 60);
        let steer = if is_turning { 1.0 } else { 0.0 };
        assert_eq!(CarSnapshot::from(race.cars()[0].state()).steer_angle, 0.0);
        (0..due).for_each(|_| sync.tick(&mut race, |_| Controls::new(steer, 0.0, 0.0)));
        if is_turning && due > 0 {
            break assert_ne!(CarSnapshot::from(race.cars()[0].state()).steer_angle, 0.0);
        }
        sync.send(&race);
        sleep(POLL);
    }
}

#[test]
fn controls_that_stop_coming_hold_for_a_moment_then_coast_then_haunt() {
    let mut inbox = InputBuffer::new();
    let mut claim = GAS();
    claim.absent = true;
    inbox.put(0, &[claim; 2]);
    inbox.put(0, &[Controls::new(1.0, 0.0, 0.0); 2]);
    inbox.put(240, &[Controls::new(-1.0, 0.0, 0.0); 200]);
    let taken: Vec<_> = (0..400).map(|_| inbox.take()).collect();
    assert!(taken[..32].iter().all(|it| *it == GAS()));
    assert!(taken[32..122].iter().all(|it| *it == Controls::default()));
    assert!(taken[122..].iter().all(|it| it.absent && it.steer() == 0.0));
    inbox.put(390, &[GAS(); 11]);
    assert_eq!(inbox.take(), GAS());
}

#[test]
fn the_clock_follows_a_changing_lag_and_never_runs_back_or_lurches() {
    let (mut clock, frame) = (RaceClock::default(), Duration::from_micros(16_667));
    for count in 1..=1200 {
        let (before, lag) = (clock.ticks(), [400, 480, 420][(count as usize - 1) / 400]);
        clock.advance(frame * count, frame, lag);
        assert!(count == 1 || (1.9..2.2).contains(&(clock.ticks() - before)));
        if count % 400 == 0 {
            let ahead =
                clock.ticks() / 120.0 - (frame * count).as_secs_f64() - f64::from(lag) / 1000.0;
            assert!((0.02..0.03).contains(&ahead), "{ahead}");
        }
    }
}

#[test]
fn addresses_are_read_as_people_write_them() {
    for (typed, meant) in [
        (" 9000 ", "0.0.0.0:9000"),
        ("127.0.0.1", "127.0.0.1:24420"),
        ("[::1]", "[::1]:24420"),
        ("[::]:1", "[::]:1"),
    ] {
        assert_eq!(parse_bind(typed).unwrap().to_string(), meant);
    }
    assert!(["", "65536", "127.0.0.1:"].iter().all(|it| parse_bind(it).is_err()));
    assert_eq!(address::resolve("0.0.0.0:5").unwrap().to_string(), "127.0.0.1:5");
    for typed in ["HTTPS://example.org/", "wss://example.org/ws"] {
        assert_eq!(Destination::find(typed).unwrap().to_string(), "wss://example.org/ws");
    }
    assert!(Destination::find("ftp://example.org").is_err());
    assert_eq!(address::resolve("::1").unwrap().to_string(), "[::1]:24420");
}

#[test]
fn a_batch_that_no_race_could_make_is_refused() {
    let batch = |bytes| {
        FromServer::Batch(Batch {
            race: 0,
            number: 0,
            is_last: false,
            hash: [0; 4],
            runs: vec![0; bytes],
        })
    };
    assert!(FromServer::decode(&encode(&batch(976))).is_some());
    assert_eq!(FromServer::decode(&encode(&batch(60_000))), None);
}

/// One of each kind, from a real race, and the bundles that it lists.
fn specimens() -> &'static (Vec<Vec<u8>>, Vec<AssetBundle>) {
    static SPECIMENS: std::sync::OnceLock<(Vec<Vec<u8>>, Vec<AssetBundle>)> =
        std::sync::OnceLock::new();
    SPECIMENS.get_or_init(|| {
        let mut bench = Bench::racing(2);
        bench.requests[1].chat = Some((1, "Good luck".to_owned()));
        (0..30).for_each(|_| bench.turn());
        let mut heard = bench.heard.remove(0);
        heard.dedup_by_key(|it| std::mem::discriminant(it));
        let upward = [
            inputs(7, &[GAS(); 9]),
            FromClient::LobbyRequest(LobbyRequest {
                name: "Ada".to_owned(),
                ..LobbyRequest::default()
            }),
        ];
        let greeting = Greeting { has_password: false, salt: [1; 16], clock: 9 }.to_bytes();
        let messages = heard.iter().map(encode).chain(upward.iter().map(encode)).chain([greeting]);
        (messages.collect(), rotation(1).bundles(0).cloned().collect())
    })
}

fn is_plain(text: &str) -> bool {
    text.chars().count() <= LONGEST_TITLE && !text.contains(char::is_control)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn runs_come_back_as_they_were(steps in prop::collection::vec((any::<[i16; 5]>(), 1..12_usize), 0..12)) {
        let held = |(steps, ticks): ([i16; 5], usize)| vec![Controls::from_steps(steps.map(|it| i32::from(it) / 8)); ticks];
        let (run, mut bytes): (Vec<_>, _) = (steps.into_iter().flat_map(held).collect(), Vec::new());
        delta::write(&mut bytes, GAS(), run.iter().copied());
        let rest = &mut &bytes[..];
        prop_assert_eq!(delta::read(rest, GAS(), run.len()), Some(run));
        prop_assert!(rest.is_empty());
    }

    #[test]
    fn whatever_decodes_is_plain_and_within_its_limits(
        specimen: prop::sample::Index,
        edits in prop::collection::vec(any::<(prop::sample::Index, u8, bool)>(), 0..6),
        tail in prop::collection::vec(any::<u8>(), 0..40),
    ) {
        let mut bytes = specimen.get(&specimens().0).clone();
        for (place, byte, is_added) in edits {
            let place = place.index(bytes.len());
            if is_added { bytes.insert(place, byte) } else { bytes[place] = byte }
        }
        bytes.extend(tail);
        match FromClient::decode(&bytes) {
            Some(FromClient::LobbyRequest(request)) => prop_assert!(is_plain(&request.name) && is_plain(&request.car)),
            Some(FromClient::Inputs(it)) => {
                let run = delta::read(&mut &it.run[..], GAS(), it.ticks.into()).unwrap_or_default();
                prop_assert!(run.iter().all(|it| it.steer().abs() <= 1.0));
                InputBuffer::new().put(it.first_tick, &run);
            }
            None => {}
        }
        match FromServer::decode(&bytes) {
            Some(FromServer::Lobby(it)) => prop_assert!(it.members.get(usize::from(it.own)).is_some() && it.members.iter().all(|it| is_plain(&it.name))),
            Some(FromServer::Offer(it)) => prop_assert!(!it.cars.is_empty() && it.cars.iter().chain([&it.track]).all(|it| is_plain(&it.title))),
            Some(FromServer::Chat(line)) => prop_assert!(is_plain(&line.name) && !line.text.contains(char::is_control)),
            Some(FromServer::Start(grid)) => {
                prop_assert!(grid.entries.iter().all(|it| is_plain(&it.name)));
                grid.race(&specimens().1).iter_mut().for_each(|race| race.step(&[]));
            }
            _ => {}
        }
        prop_assert!(Greeting::from_bytes(&bytes).and_then(Result::err).is_none_or(|why| !why.contains(char::is_control)));
    }
}
