//! Both ends of the protocol with no socket or encryption between them, for a fuzzer.
//!
//! An input is a run of records: a kind, two bytes of length, and that many bytes. A record of
//! kind 0 is a message. Any other is a raw packet, and is also given to the readers of datagrams.

use std::sync::LazyLock;
use std::time::Duration;

use chicane_physics::Controls;
use chicane_race::{Cast, shipped_cars};
use chicane_tracks::Track;

use crate::boards::{Board, Catalogue, DriverKey, Posted, PublicKey};
use crate::bundle::AssetBundle;
use crate::channels::{Channel, Link, is_well_formed, token_expiry};
use crate::discovery::Beacon;
use crate::handshake::{Carrier, Greeting};
use crate::limits::LONGEST_MESSAGE;
use crate::message::{FromClient, FromServer, Inputs, LobbyRequest, encode};
use crate::server::Room;
use crate::{RaceRules, Rotation, ServerOptions, client, delta, parse_bind};

/// The server's clock moves on by so much for each record.
const STEP: Duration = Duration::from_millis(200);
const MOST_RECORDS: usize = 200;

fn rotation() -> Rotation {
    static TRACK: LazyLock<Track> = LazyLock::new(|| {
        let json = r#"{"format":1,"name":"Sprint","road":{"loop":false,"points":[{"x":0,"z":0},{"x":140,"z":0}]}}"#;
        Track::from_json("", json.as_bytes()).unwrap()
    });
    let (rules, cast) = (RaceRules::default(), Cast::shipped());
    let options =
        ServerOptions { laps: None, rules, cast, voting: true, players: Some(2), races: None };
    let cars = [("hatch".to_owned(), shipped_cars()[0].spec.clone())];
    Rotation::new(options, ("sprint", &TRACK), &cars).unwrap()
}

fn record(message: &[u8]) -> Vec<u8> {
    [&[0][..], &(message.len() as u16).to_le_bytes(), message].concat()
}

/// Each record's bytes, and whether they are a message.
fn records(mut input: &[u8]) -> impl Iterator<Item = (&[u8], bool)> {
    let next = move || {
        let [kind, low, high] = *input.split_off(..3)?.first_chunk()?;
        let bytes =
            input.split_off(..usize::from(u16::from_le_bytes([low, high])).min(input.len()))?;
        if kind != 0 {
            read_as_datagram(bytes);
        }
        Some((bytes, kind == 0))
    };
    std::iter::from_fn(next).take(MOST_RECORDS)
}

fn read_as_datagram(bytes: &[u8]) {
    _ = (is_well_formed(bytes), token_expiry(bytes), Beacon::from_bytes(bytes));
    let refusal = Greeting::from_bytes(bytes).and_then(Result::err).unwrap_or_default();
    assert!(!refusal.contains(char::is_control));
    _ = serde_json::from_slice::<Board>(bytes)
        .map(|board| board.laps.iter().map(|lap| lap.time()).max());
    _ = (serde_json::from_slice::<Catalogue>(bytes), serde_json::from_slice::<Posted>(bytes));
    let text = String::from_utf8_lossy(bytes);
    _ = (parse_bind(&text), DriverKey::from_secret(&text));
    _ = PublicKey::from_hex(&text).map(|key| key.has_signed(bytes, &text));
}

/// Two clients send the records in turn. Returns whether all decoded, and what the first was told.
fn converse(input: &[u8], pause: Duration) -> (bool, Vec<Vec<u8>>) {
    let (mut room, mut links) = (Room::new(rotation()), [Link::to_server(), Link::to_server()]);
    let (mut now, mut is_sound, mut heard) = (Duration::ZERO, true, Vec::new());
    (0..2).for_each(|id| room.admit(id, (Carrier::Udp, ([10, 0, 0, id as u8], 1).into()), now));
    for ((bytes, is_message), id) in records(input).zip([0, 1].into_iter().cycle()) {
        let (link, message) = (&mut links[id], FromClient::decode(bytes));
        is_sound &= is_message && message.is_some();
        message
            .filter(|_| is_message && bytes.len() < LONGEST_MESSAGE)
            .inspect(|it| link.send(Channel::Flash, it));
        let packets = if is_message { link.packets_to_send() } else { vec![bytes.to_vec()] };
        packets.iter().for_each(|packet| room.handle_message(id as u64, packet, now));
        now += STEP;
        room.connections.iter_mut().for_each(|connection| connection.advance(STEP));
        room.drop_lost(now);
        room.moderate(now);
        room.advance(now);
        room.queue_updates(now);
        for (connection, link) in room.connections.iter_mut().zip(&mut links) {
            link.advance(STEP);
            connection.link.packets_to_send().iter().for_each(|packet| link.take_packet(packet));
        }
        heard.extend(std::iter::from_fn(|| links[0].receive()));
        chicane_system::sleep(pause);
    }
    (is_sound, heard)
}

/// Inputs for [`serve`]: two players join, chat, vote and race.
pub fn from_clients() -> Vec<Vec<u8>> {
    let (mut input, mut run) = (Vec::new(), Vec::new());
    delta::write(&mut run, Controls::default(), [Controls::new(0.1, 1.0, 0.0); 48]);
    for turn in 0..60_u32 {
        let request = LobbyRequest {
            serial: turn + 1,
            ticket: [turn as u8 % 2; 16],
            name: format!("No. {}", turn % 2),
            vote: Some((0, 0)),
            chat: Some((1, "Hello".to_owned())),
            ready_for: Some(0),
            following: Some((0, 0)),
            ..LobbyRequest::default()
        };
        let inputs = Inputs {
            race: 0,
            stamp: turn,
            first_tick: 24 * turn.saturating_sub(30),
            ticks: 48,
            run: run.clone(),
        };
        let is_request = turn % 4 < 2;
        input.extend(record(&encode(&if is_request {
            FromClient::LobbyRequest(request)
        } else {
            FromClient::Inputs(inputs)
        })));
    }
    vec![input]
}

/// Gives a server what its clients send. Returns whether all of it was the protocol.
pub fn serve(input: &[u8]) -> bool {
    converse(input, Duration::ZERO).0
}

/// Inputs for [`hear`]: what one of those players is told.
pub fn from_server() -> Vec<Vec<u8>> {
    // The race is built on another thread.
    let (_, heard) = converse(&from_clients()[0], Duration::from_millis(20));
    vec![heard.iter().take(40).flat_map(|message| record(message)).collect()]
}

/// Gives a client what its server sends. Returns whether it took all of it.
pub fn receive(input: &[u8]) -> bool {
    static BUNDLES: LazyLock<Vec<AssetBundle>> =
        LazyLock::new(|| rotation().bundles(0).cloned().collect());
    let (mut link, mut messages) = (Link::to_server(), Vec::new());
    for (bytes, is_message) in records(input) {
        match is_message {
            true => messages.push(FromServer::decode(bytes)),
            false => link.take_packet(bytes),
        }
        messages.extend(std::iter::from_fn(|| link.receive()).map(|it| FromServer::decode(&it)));
    }
    messages.into_iter().collect::<Option<_>>().is_some_and(|all| client::receive(all, &BUNDLES))
}
