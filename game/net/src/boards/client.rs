//! Asking a server for its boards, and sending it laps. Each call may take seconds. The server is
//! a stranger, so all that it says is made plain text.

use std::fmt;

use chicane_content::tr;
use chicane_data::printable;
use chicane_race::{Fingerprint, Replay, ReplayLimits};
use chicane_system::{HttpRequest, network};
use serde::de::DeserializeOwned;

use super::answers::{Board, BoardLap, Catalogue, Posted, Refusal};
use super::key::{DriverKey, KEY_HEADER, SIGNATURE_HEADER};
use super::{LARGEST_POST, LARGEST_UNPACKED, MOST_TICKS};
use crate::message::{LONGEST_TITLE, sanitise};

/// In bytes.
const LARGEST_JSON: usize = 1 << 20;
/// Of a server's reason, in characters.
const LONGEST_CAUSE: usize = 300;
const MOST_ROWS: usize = 100;

/// Why a server did not do as it was asked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum BoardError {
    /// It cannot be reached, is busy, or is not a Chicane server. Another try may do better.
    Away(String),
    /// It has no such board or lap.
    NotFound(String),
    /// The lap is refused until it has another driver's name.
    NameTaken(String),
    /// The lap is refused for good.
    Refused(String),
}

impl fmt::Display for BoardError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Away(why) | Self::NotFound(why) | Self::NameTaken(why) | Self::Refused(why)) =
            self;
        why.fmt(out)
    }
}

impl std::error::Error for BoardError {}

/// One server's leaderboards.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardClient {
    /// With its scheme, and no slash at its end.
    site: String,
}

impl BoardClient {
    /// With no scheme, an address with a port is taken for HTTP, and one without for HTTPS.
    pub fn new(url: &str) -> Result<Self, String> {
        let url = url.trim();
        let (scheme, rest) = match url.split_once("://") {
            Some((scheme, rest)) => (scheme.to_ascii_lowercase(), rest),
            None if url.contains(':') => ("http".to_owned(), url),
            None => ("https".to_owned(), url),
        };
        // The address of a page or of the route for laps will do as well.
        let rest = rest.trim_end_matches('/');
        let rest = rest.strip_suffix("/api/laps").or(rest.strip_suffix("/boards")).unwrap_or(rest);
        let is_plain = rest.chars().all(|it| it.is_ascii_graphic() && !"?#".contains(it));
        if !matches!(&*scheme, "http" | "https") || rest.is_empty() || !is_plain {
            return Err(tr!("board-bad-url", address = printable(url)));
        }
        Ok(Self { site: format!("{scheme}://{rest}") })
    }

    /// Its URL.
    pub fn site(&self) -> &str {
        &self.site
    }

    /// What it has boards for.
    pub fn catalogue(&self) -> Result<Catalogue, BoardError> {
        self.json(self.request("/api/boards", LARGEST_JSON))
    }

    /// The top of a board, and the row of `driver`.
    pub fn board(
        &self,
        track: &Fingerprint,
        car: &Fingerprint,
        driver: &str,
    ) -> Result<Board, BoardError> {
        let driver: String = driver.bytes().map(|byte| format!("%{byte:02X}")).collect();
        let path = format!("/api/boards/{track}/{car}?limit={MOST_ROWS}&driver={driver}");
        let mut board: Board = self.json(self.request(&path, LARGEST_JSON))?;
        board.laps.truncate(MOST_ROWS);
        board.laps.iter_mut().chain(&mut board.own).for_each(make_plain);
        Ok(board)
    }

    /// A row's replay. It is asked for by its number, so a server cannot send the player elsewhere.
    pub fn replay(&self, lap: &BoardLap) -> Result<Replay, BoardError> {
        let bytes =
            self.ask(self.request(&format!("/api/laps/{}/replay", lap.id), LARGEST_POST))?;
        let mut limits = ReplayLimits::default();
        (limits.unpacked, limits.ticks) = (LARGEST_UNPACKED, MOST_TICKS);
        Replay::from_bytes_within(&bytes, limits)
            .map_err(|why| BoardError::Refused(tr!("notice-bad-replay", why = why.to_string())))
    }

    /// Sends a replay, without its models and sounds, for its best lap to be proved.
    pub fn submit(&self, mut replay: Replay, key: &DriverKey) -> Result<Posted, BoardError> {
        replay.drop_files();
        let (body, mut request) = (replay.to_bytes(), self.request("/api/laps", LARGEST_JSON));
        if body.len() > LARGEST_POST {
            return Err(BoardError::Refused(tr!("board-too-large", most = LARGEST_POST >> 20)));
        }
        request.headers = vec![
            ("content-type", "application/octet-stream".to_owned()),
            (KEY_HEADER, key.public().to_string()),
            (SIGNATURE_HEADER, key.sign(&body)),
        ];
        request.body = Some(body);
        let mut posted: Posted = self.json(request)?;
        if posted.lap.id == 0 {
            return Err(self.not_a_server());
        }
        make_plain(&mut posted.lap);
        for name in [&mut posted.track, &mut posted.car] {
            *name = sanitise(name, LONGEST_TITLE);
        }
        Ok(posted)
    }

    fn request(&self, path: &str, largest_answer: usize) -> HttpRequest {
        let mut request = HttpRequest::default();
        (request.url, request.largest_answer) = (format!("{}{path}", self.site), largest_answer);
        request
    }

    fn not_a_server(&self) -> BoardError {
        BoardError::Away(tr!("board-not-a-server", address = &self.site))
    }

    fn json<T: DeserializeOwned>(&self, request: HttpRequest) -> Result<T, BoardError> {
        serde_json::from_slice(&self.ask(request)?).map_err(|_| self.not_a_server())
    }

    fn ask(&self, request: HttpRequest) -> Result<Vec<u8>, BoardError> {
        let (status, body) = network().fetch(&request).map_err(|error| {
            let why = sanitise(&error.to_string(), LONGEST_CAUSE);
            BoardError::Away(tr!("net-unreachable", address = &self.site, why = why))
        })?;
        if (200..300).contains(&status) {
            return Ok(body);
        }
        let refusal: Refusal = serde_json::from_slice(&body).unwrap_or_default();
        let why = sanitise(&refusal.error, LONGEST_CAUSE);
        Err(match status {
            _ if why.is_empty() => {
                BoardError::Away(tr!("board-bad-status", address = &self.site, status = status))
            }
            404 => BoardError::NotFound(why),
            422 if refusal.code == Refusal::NAME_TAKEN => BoardError::NameTaken(why),
            413 | 422 => BoardError::Refused(why),
            _ => BoardError::Away(why),
        })
    }
}

fn make_plain(lap: &mut BoardLap) {
    for text in [&mut lap.driver, &mut lap.posted, &mut lap.replay].into_iter().chain(&mut lap.key)
    {
        *text = sanitise(text, 64);
    }
}
