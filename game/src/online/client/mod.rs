//! A player's end. A thread of its own does all that can wait on the network, and the game only
//! ever looks at what that thread has gathered.

mod clock;
mod downloads;
mod feed;
mod follower;
mod session;
mod wire;

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use chicane_physics::Assists;
use chicane_race::{Difficulty, Race};

use super::Parcel;
use super::message::{Grid, Inputs, Lobby, Offer, RaceNumber};
#[cfg(test)]
pub(super) use clock::RaceClock;
use feed::Feed;
pub(crate) use follower::{Follower, Reception};
use session::Session;
#[cfg(test)]
pub(super) use wire::Wire;

/// How long leaving waits for its goodbye to be sent.
const GOODBYE_TIME: Duration = Duration::from_millis(200);

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Player {
    pub(crate) name: String,
    /// As CAR takes it.
    pub(crate) car: String,
    pub(crate) assists: Assists,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Progress {
    #[default]
    Connecting,
    Connected,
    /// With the share that is done.
    Downloading(f32),
    /// With the time that is left to do it.
    Reconnecting(Duration),
    /// With the reason.
    Ended(String),
}

/// What is known of the server. It is cheap to copy in every frame.
#[derive(Clone, Default)]
pub(crate) struct View {
    pub(crate) progress: Progress,
    pub(crate) offer: Option<Arc<Offer>>,
    pub(crate) lobby: Option<Arc<Lobby>>,
    /// The latest race that has been called, once all that it needs is here.
    pub(crate) heat: Option<Heat>,
}

/// A race to drive in or to watch.
#[derive(Clone)]
pub(crate) struct Heat {
    grid: Arc<Grid>,
    stock: Arc<[Parcel]>,
    feed: Arc<Mutex<Feed>>,
}

impl PartialEq for Heat {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.grid, &other.grid)
    }
}

impl Heat {
    pub(crate) fn has_own_car(&self) -> bool {
        self.grid.own.is_some()
    }

    pub(crate) fn is_over(&self) -> bool {
        lock(&self.feed).has_all()
    }

    /// On its grid. This takes as long as loading any race.
    pub(crate) fn race(&self) -> Result<Race, String> {
        self.grid.race(&self.stock)
    }
}

enum Order {
    Be(Player),
    ReadyFor(Option<RaceNumber>),
    Send(Inputs),
    Leave,
}

pub(crate) struct Client {
    view: Arc<Mutex<View>>,
    orders: Sender<Order>,
    /// It closes when the thread ends.
    ended: Receiver<()>,
    player: Player,
    ready_for: Option<RaceNumber>,
}

impl Client {
    /// Returns at once. `address` is `HOST:PORT` or `HOST`.
    pub(crate) fn join(address: &str, password: &str, player: Player) -> Self {
        let (view, (orders, ordered), (ending, ended)) =
            (Arc::default(), mpsc::channel(), mpsc::channel());
        let session = Session::new(Arc::clone(&view), ordered, &player);
        let (address, password) = (address.to_owned(), password.to_owned());
        std::thread::spawn(move || {
            session.run(&address, &password);
            drop(ending);
        });
        Self { view, orders, ended, player, ready_for: None }
    }

    pub(crate) fn view(&self) -> View {
        lock(&self.view).clone()
    }

    pub(crate) fn player(&self) -> &Player {
        &self.player
    }

    pub(crate) fn set_player(&mut self, player: Player) {
        if self.player != player {
            self.player = player.clone();
            let _ = self.orders.send(Order::Be(player));
        }
    }

    /// For the next race. It lapses when that race is called.
    pub(crate) fn is_ready(&self) -> bool {
        self.ready_for.is_some() && self.ready_for == self.next_race()
    }

    pub(crate) fn set_ready(&mut self, is_ready: bool) {
        let ready_for = self.next_race().filter(|_| is_ready);
        if std::mem::replace(&mut self.ready_for, ready_for) != ready_for {
            let _ = self.orders.send(Order::ReadyFor(ready_for));
        }
    }

    fn next_race(&self) -> Option<RaceNumber> {
        lock(&self.view).lobby.as_ref().map(|it| it.next_race)
    }

    /// `race` is the heat's, on its grid. With an `autopilot`, a rival drives the player's car.
    pub(crate) fn follow(
        &self,
        heat: &Heat,
        race: &Race,
        autopilot: Option<Difficulty>,
    ) -> Follower {
        Follower::new(heat, race, autopilot, self.orders.clone())
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.orders.send(Order::Leave);
        let _ = self.ended.recv_timeout(GOODBYE_TIME);
    }
}

/// What these guard is whole after every statement, so a panic elsewhere spoils nothing.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
