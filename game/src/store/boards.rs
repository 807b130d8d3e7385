//! The leaderboards of the server that the player has chosen. All waiting is on other threads, and
//! with no server nothing is sent or fetched.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use chicane_content::tr;
use chicane_net::boards::{Board, BoardClient, BoardError, BoardLap};
use chicane_physics::CarSpec;
use chicane_race::{Fingerprint, Replay};
use chicane_system::{Task, now};

use super::Store;
use super::outbox::{Delivery, Outbox};

/// A board is fetched again after this long, and so many are kept.
const FRESH_FOR: Duration = Duration::from_secs(30);
const KEPT: usize = 32;
/// Between tries to send, while the server is away.
const RETRY: Duration = Duration::from_secs(30);

/// A track's and a car's.
type Pairing = [Fingerprint; 2];
/// Or why there is none.
type Fetched = Result<Arc<Board>, String>;

#[derive(Default)]
pub(crate) struct Boards {
    /// The server and the name, as the settings had them.
    chosen: (String, String),
    client: Option<BoardClient>,
    /// Newest first, each with the time that it goes stale.
    boards: RefCell<Vec<(Pairing, Fetched, Duration)>>,
    fetching: RefCell<Option<Task<(Pairing, Fetched)>>>,
    replay: Option<Task<Result<Replay, BoardError>>>,
    delivery: Option<Task<Delivery>>,
    /// The store's count of ghosts when the last delivery began.
    delivered: Option<usize>,
    /// Only while the server is away.
    retry_at: Option<Duration>,
}

fn finished<T: Send + 'static>(task: &mut Option<Task<T>>) -> Option<T> {
    task.take_if(|task| task.is_finished())?.join()
}

impl Boards {
    pub(crate) fn has_server(&self) -> bool {
        self.client.is_some()
    }

    /// Call this once a frame, unless a setting is being typed. Returns what to tell the player.
    pub(crate) fn update(&mut self, store: &Store) -> Vec<String> {
        let chosen = (store.settings.online.boards.trim().to_owned(), store.settings.player_name());
        if self.chosen != chosen {
            let client = (!chosen.0.is_empty()).then(|| BoardClient::new(&chosen.0)).transpose();
            *self = Self { chosen, client: client.clone().unwrap_or_default(), ..Self::default() };
            return client.err().into_iter().collect();
        }
        let Some(client) = &self.client else { return Vec::new() };
        let boards = self.boards.get_mut();
        if let Some((pairing, board)) = finished(self.fetching.get_mut()) {
            boards.retain(|known| known.0 != pairing);
            boards.insert(0, (pairing, board, now() + FRESH_FOR));
            boards.truncate(KEPT);
        }
        let mut notices = Vec::new();
        if let Some(delivery) = finished(&mut self.delivery) {
            notices = delivery.notices;
            if delivery.is_away && self.retry_at.is_none() {
                notices.push(tr!("board-queued"));
            }
            self.retry_at = delivery.is_away.then(|| now() + RETRY);
            if delivery.has_changed_boards {
                *self.fetching.get_mut() = None;
                boards.iter_mut().for_each(|known| known.2 = Duration::ZERO);
            }
        }
        let written = Some(store.ghosts_written.load(Ordering::Acquire));
        let is_due = self.delivered != written || self.retry_at.is_some_and(|at| now() >= at);
        if is_due && self.delivery.is_none() {
            let (client, driver) = (client.clone(), self.chosen.1.clone());
            let outbox = Outbox { client, driver, data_folder: store.data_folder.clone() };
            self.delivery = Some(Task::spawn("outbox", move || outbox.deliver()));
            self.delivered = written;
        }
        notices
    }

    /// None until it has come, which the first call begins.
    pub(crate) fn board(&self, track: &Fingerprint, car: &CarSpec) -> Option<Fetched> {
        let (client, pairing) = (self.client.as_ref()?, [track.clone(), Fingerprint::of_car(car)]);
        let known = self.boards.borrow().iter().find(|known| known.0 == pairing).cloned();
        let mut fetching = self.fetching.borrow_mut();
        if fetching.is_none() && known.as_ref().is_none_or(|known| now() >= known.2) {
            let (client, driver) = (client.clone(), self.chosen.1.clone());
            *fetching = Some(Task::spawn("board", move || {
                let board = client.board(&pairing[0], &pairing[1], &driver).map(Arc::new);
                let why = |error| match error {
                    BoardError::NotFound(_) => tr!("board-none"),
                    other => other.to_string(),
                };
                (pairing, board.map_err(why))
            }));
        }
        known.map(|known| known.1)
    }

    /// Begins to fetch a row's replay, in place of any other.
    pub(crate) fn fetch_replay(&mut self, lap: BoardLap) {
        let fetch = |client: BoardClient| Task::spawn("replay", move || client.replay(&lap));
        self.replay = self.client.clone().map(fetch);
    }

    /// Once it has come.
    pub(crate) fn take_replay(&mut self) -> Option<Result<Replay, BoardError>> {
        finished(&mut self.replay)
    }
}
