//! All that a server and a client say to each other, as postcard encodes it. Neither trusts the
//! other: decoding makes every name plain text and refuses what no honest peer sends.

use chicane_data::printable;
use chicane_physics::{Assists, Livery};
use chicane_race::{Character, Difficulty, Race, Rules};
use chicane_tracks::{Conditions, LARGEST_FIELD};
use serde::{Deserialize, Serialize};

use crate::limits::{
    LARGEST_BUNDLE, LONGEST_BALLOT, LONGEST_CHAT, LONGEST_MESSAGE, LONGEST_NAME, MOST_BATCHES,
    MOST_CARS, MOST_MEMBERS, MOST_PLAYERS,
};

/// Of a track or a car, in characters.
pub(super) const LONGEST_TITLE: usize = 60;
/// A name may gain a number, to tell it from another.
pub(super) const LONGEST_NUMBERED: usize = LONGEST_NAME + 3;
/// Of all the bundles of a race or an offer, in bytes.
pub(super) const LARGEST_TOTAL: u64 = 256 << 20;

/// A server's races count from 0.
pub(super) type RaceNumber = u32;
/// BLAKE2s, of a bundle's bytes.
pub(super) type Digest = [u8; 32];

/// Each is said over and over, and any may be lost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum FromClient {
    LobbyRequest(LobbyRequest),
    Inputs(Inputs),
}

/// All that a client wants, so that only the newest counts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct LobbyRequest {
    pub(super) serial: u32,
    /// A secret that the client keeps from one connection to the next.
    pub(super) ticket: [u8; 16],
    pub(super) name: String,
    /// By its name in the offer.
    pub(super) car: String,
    pub(super) assists: Assists,
    pub(super) livery: Livery,
    pub(super) is_bot: bool,
    /// For the track of a round, by its place in the ballot.
    pub(super) vote: Option<(u32, u8)>,
    /// The name of a member whom it votes to remove.
    pub(super) removes: Option<String>,
    /// The oldest line that the server has yet to take, and its number.
    pub(super) chat: Option<(u32, String)>,
    pub(super) ready_for: Option<RaceNumber>,
    /// The race that it has loaded, and how many of its batches it has.
    pub(super) following: Option<(RaceNumber, u32)>,
    /// A bundle to send from its start, and the number to put on its pieces.
    pub(super) download: Option<(Digest, u32)>,
}

/// The sender's own latest controls. They name no car: the server knows whose they are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Inputs {
    pub(super) race: RaceNumber,
    /// The client's clock when the oldest controls that are new here fell due, in ms.
    pub(super) stamp: u32,
    pub(super) first_tick: u32,
    pub(super) ticks: u8,
    pub(super) run: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum FromServer {
    Batch(Batch),
    /// Of the batch of this number and the next.
    Parity(RaceNumber, u32, Vec<u8>),
    /// The most by which the race's clock was ahead of the stamp on recent inputs, in ms.
    Lag(RaceNumber, i32),
    Offer(Offer),
    Lobby(Lobby),
    Start(Grid),
    Piece {
        download: u32,
        offset: u32,
        bytes: Vec<u8>,
    },
    Chat(ChatLine),
    /// The client's line of this number has been passed on.
    ChatTaken(u32),
    Removed,
    Closing,
}

/// Something that was said in the lobby.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChatLine {
    /// Who said it. It is empty for the server and the game.
    pub name: String,
    /// Plain text.
    pub text: String,
}

/// How many rivals join the players.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Rivals {
    /// As many as make a grid of so many cars.
    FillTo(usize),
    /// So many, as far as the grid has room.
    Exactly(usize),
}

/// All that a host has chosen about a race, beyond its track, its laps and its cars.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RaceRules {
    /// How many there are.
    pub rivals: Rivals,
    /// The rivals'.
    pub difficulty: Difficulty,
    /// With `qualifying`, a lap against the clock comes before each race.
    pub options: Rules,
    /// Where the players start, if not behind the rivals: 1 is pole.
    pub grid_place: Option<usize>,
    /// Those that the tracks have been put in.
    pub conditions: Conditions,
}

impl Default for RaceRules {
    fn default() -> Self {
        let (difficulty, options, grid_place, conditions) = Default::default();
        Self { rivals: Rivals::Exactly(0), difficulty, options, grid_place, conditions }
    }
}

/// The server's word on some ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Batch {
    pub(super) race: RaceNumber,
    pub(super) number: u32,
    pub(super) is_last: bool,
    /// The low bytes of the race's state hash after them.
    pub(super) hash: [u8; 4],
    /// A run of controls for each player.
    pub(super) runs: Vec<u8>,
}

/// A track or a car that can be downloaded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// As `chicane list` has it. It is only ever compared, and never used as a path.
    pub name: String,
    pub title: String,
    pub(super) digest: Digest,
    pub(super) bytes: u32,
}

/// The next race.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    /// Its track.
    pub track: Listing,
    /// How many it is over.
    pub laps: u32,
    /// Those that players choose from.
    pub cars: Vec<Listing>,
    /// How it is run.
    pub rules: RaceRules,
    /// The titles of the tracks that can be voted for, if any.
    pub ballot: Vec<String>,
    /// How many races have come before, without their qualifying.
    pub(super) round: u32,
}

/// Who is on the server, and what they wait for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    /// The one to be ready for.
    pub(super) next_race: RaceNumber,
    /// What the server is doing.
    pub phase: Phase,
    /// Each player and watcher.
    pub members: Vec<Member>,
    /// In `members`.
    pub own: u8,
    /// Whether the server is a player's, who alone can remove others.
    pub has_host: bool,
}

/// What a server is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// For so many more players to be ready.
    Waiting(u8),
    /// In so many seconds, whoever is ready by then.
    Starting(u8),
    /// A race is under way.
    Racing,
}

/// A player or a watcher.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// No other member has it.
    pub name: String,
    /// In the offer's cars.
    pub car: u8,
    /// What they are doing.
    pub status: MemberStatus,
    /// Their round trip.
    pub ping_ms: u16,
    /// From the races so far.
    pub points: u32,
    /// In the offer's ballot.
    pub vote: Option<u8>,
}

/// What a member of the lobby is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MemberStatus {
    /// Not yet ready.
    Idle,
    /// Ready for the next race.
    Ready,
    /// Driving in this one.
    Racing,
}

/// All that a race is a function of, but the controls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Grid {
    pub(super) race: RaceNumber,
    pub(super) track: Listing,
    pub(super) cars: Vec<Listing>,
    pub(super) entries: Vec<Entry>,
    pub(super) laps: u32,
    pub(super) seed: u64,
    pub(super) rules: Rules,
    /// The numbers in `entries`, from pole.
    pub(super) order: Vec<u8>,
    /// In `entries`. None for one who watches.
    pub(super) own: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) name: String,
    /// In the grid's cars.
    pub(super) car: u8,
    /// None for a player.
    pub(super) level: Option<Difficulty>,
    pub(super) assists: Assists,
    pub(super) livery: Livery,
    pub(super) is_bot: bool,
    pub(super) character: Option<Character>,
}

pub(super) fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("messages are plain data")
}

/// Plain text of at most so many characters, with no space at either end.
pub(super) fn sanitise(text: &str, longest: usize) -> String {
    let start: String = text.trim().chars().take(longest).collect();
    printable(&start).trim().to_owned()
}

impl FromClient {
    pub(super) fn decode(bytes: &[u8]) -> Option<Self> {
        let mut message = postcard::from_bytes(bytes).ok()?;
        if let Self::LobbyRequest(LobbyRequest { name, car, chat, .. }) = &mut message {
            chat.iter_mut().for_each(|(_, text)| *text = sanitise(text, LONGEST_CHAT));
            (*name, *car) = (sanitise(name, LONGEST_NAME), sanitise(car, LONGEST_TITLE));
        }
        Some(message)
    }
}

impl FromServer {
    pub(super) fn decode(bytes: &[u8]) -> Option<Self> {
        let mut message = postcard::from_bytes(bytes).ok()?;
        let is_sound = match &mut message {
            Self::Batch(batch) => {
                (batch.number as usize) < MOST_BATCHES && batch.runs.len() < LONGEST_MESSAGE
            }
            Self::Parity(_, _, bytes) => bytes.len() < LONGEST_MESSAGE,
            Self::Offer(Offer { track, cars, ballot, .. }) => {
                ballot.iter_mut().for_each(|title| *title = sanitise(title, LONGEST_TITLE));
                sanitise_listings(track, cars) && ballot.len() <= LONGEST_BALLOT
            }
            Self::Chat(ChatLine { name, text }) => {
                (*name, *text) = (sanitise(name, LONGEST_NUMBERED), sanitise(text, LONGEST_CHAT));
                true
            }
            Self::Lobby(Lobby { members, own, .. }) => {
                members.iter_mut().for_each(|it| it.name = sanitise(&it.name, LONGEST_NUMBERED));
                (usize::from(*own) + 1..=MOST_MEMBERS).contains(&members.len())
            }
            Self::Start(grid) => {
                grid.entries
                    .iter_mut()
                    .for_each(|it| it.name = sanitise(&it.name, LONGEST_NUMBERED));
                sanitise_listings(&mut grid.track, &mut grid.cars) && grid.is_sound()
            }
            Self::Lag(..) | Self::Piece { .. } | Self::ChatTaken(_) => true,
            Self::Removed | Self::Closing => true,
        };
        is_sound.then_some(message)
    }
}

/// Returns whether they are within the limits.
fn sanitise_listings(track: &mut Listing, cars: &mut [Listing]) -> bool {
    let (has_cars, mut total, mut largest) = ((1..=MOST_CARS).contains(&cars.len()), 0, 0);
    for Listing { name, title, bytes, .. } in cars.iter_mut().chain([track]) {
        (*name, *title) = (sanitise(name, LONGEST_TITLE), sanitise(title, LONGEST_TITLE));
        (total, largest) = (total + u64::from(*bytes), largest.max(*bytes as usize));
    }
    has_cars && total <= LARGEST_TOTAL && largest <= LARGEST_BUNDLE
}

impl Batch {
    pub(super) fn hash_of(race: &Race) -> [u8; 4] {
        (race.state_hash() as u32).to_le_bytes()
    }
}

impl Grid {
    pub(super) fn players(&self) -> usize {
        self.entries.iter().filter(|it| it.level.is_none()).count()
    }

    pub(super) fn listings(&self) -> impl Iterator<Item = &Listing> {
        [&self.track].into_iter().chain(&self.cars)
    }

    fn is_sound(&self) -> bool {
        let is_players =
            |own: u8| self.entries.get(usize::from(own)).is_some_and(|it| it.level.is_none());
        self.entries.len() <= LARGEST_FIELD
            && (1..=MOST_PLAYERS).contains(&self.players())
            && (1..=999).contains(&self.laps)
            && self.entries.iter().all(|it| usize::from(it.car) < self.cars.len())
            && self.own.is_none_or(is_players)
    }
}
