//! One race on the server, from its grid to its last batch.

use std::net::IpAddr;
use std::time::Duration;

use chicane_physics::{Controls, TICK_RATE};
use chicane_race::{Drivers, Race, Recorder, Replay};
use chicane_system::{Task, keep_on_crash};
use log::{error, info};

use super::connection::Connection;
use super::input_buffer::InputBuffer;
use crate::bundle::AssetBundle;
use crate::delta;
use crate::limits::{BATCH_TICKS, CHANGES_A_BATCH, GRACE, MOST_BATCHES};
use crate::message::{Batch, Grid, Inputs};

/// The countdown begins after this long, whoever has yet to load the track.
const LOADING_TIME: Duration = Duration::from_secs(20);
/// A longer stall is not made up for.
const LONGEST_STALL: Duration = Duration::from_millis(500);
/// The most by which one packet is taken to overtake another, in ms.
const REORDERED: u32 = 1000;
/// After the last player's finish, in seconds: how long rivals have to finish, and how long the
/// race runs on whether they have or not.
const RIVALS_TIME: f64 = 20.0;
const RUN_OUT: f64 = 2.0;
/// Others have this multiple of the winner's time to finish, and so many seconds more.
const TIME_ALLOWED: (f64, f64) = (1.5, 60.0);
/// A race that nobody finishes at this speed is given up, in m/s.
const SLOWEST: f64 = 4.0;

/// A player's car.
struct Seat {
    /// The connection that drives it.
    connection: Option<u64>,
    ticket: [u8; 16],
    /// How a player is known who has had to start the game again. One who was here before the
    /// player was last heard is only a namesake.
    known_as: (IpAddr, String),
    heard_at: Duration,
    /// Its player said goodbye, so the race does not wait.
    is_given_up: bool,
    inbox: InputBuffer,
    /// The controls before this batch, and in it.
    before: Controls,
    run: Vec<Controls>,
}

impl Seat {
    /// Its controls for the next tick.
    fn take(&mut self) -> Controls {
        let (given, last) = (self.inbox.take(), self.run.last().copied().unwrap_or(self.before));
        let earlier = [&self.before].into_iter().chain(&self.run);
        let changes = earlier.zip(&self.run).filter(|(was, is)| was != is).count();
        let controls = if changes < CHANGES_A_BATCH { given } else { last };
        self.run.push(controls);
        controls
    }

    fn is_kept(&self) -> bool {
        u64::from(self.inbox.missed()) < GRACE.as_secs() * u64::from(TICK_RATE)
    }
}

struct Simulation {
    race: Race,
    drivers: Drivers,
    recorder: Recorder,
}

enum State {
    Building(Task<Result<Box<Simulation>, String>>),
    /// With the server's time at the first tick.
    Running(Box<Simulation>, Duration),
    /// Since when.
    Over(Duration),
}

pub(super) struct Heat {
    pub(super) grid: Grid,
    pub(super) bundles: Vec<AssetBundle>,
    /// From the start, for those who come late.
    pub(super) batches: Vec<Batch>,
    /// For the first of the grid's entries.
    seats: Vec<Seat>,
    state: State,
    called_at: Duration,
}

impl Heat {
    pub(super) fn new(
        grid: Grid,
        bundles: Vec<AssetBundle>,
        players: &[&Connection],
        now: Duration,
    ) -> Self {
        let seat = |connection: &&Connection| Seat {
            connection: Some(connection.id),
            ticket: connection.request.ticket,
            known_as: (connection.address.ip(), connection.request.name.clone()),
            heard_at: now,
            is_given_up: false,
            inbox: InputBuffer::new(),
            before: Controls::default(),
            run: Vec::new(),
        };
        let (plan, parts) = (grid.clone(), bundles.clone());
        let building = Task::spawn("race builder", move || {
            let race = plan.race(&parts)?;
            Ok(Box::new(Simulation {
                drivers: Drivers::new(&race),
                recorder: Recorder::new(&race),
                race,
            }))
        });
        let (seats, state) = (players.iter().map(seat).collect(), State::Building(building));
        Self { grid, bundles, batches: Vec::new(), seats, state, called_at: now }
    }

    pub(super) fn ended_at(&self) -> Option<Duration> {
        if let State::Over(at) = self.state { Some(at) } else { None }
    }

    pub(super) fn seat_of(&self, connection: u64) -> Option<usize> {
        self.seats.iter().position(|it| it.connection == Some(connection))
    }

    pub(super) fn vacate(&mut self, connection: u64, is_given_up: bool) {
        for seat in self.seats.iter_mut().filter(|it| it.connection == Some(connection)) {
            (seat.connection, seat.is_given_up) = (None, is_given_up);
        }
    }

    /// Gives a connection who has no car the one that they dropped out of, if it is still kept.
    pub(super) fn offer_seat(&mut self, connection: &Connection) {
        let is_theirs = |seat: &&mut Seat| {
            let is_alike = seat.known_as.0 == connection.address.ip()
                && seat.known_as.1 == connection.request.name
                && connection.came_at >= seat.heard_at;
            seat.is_kept()
                && (seat.ticket == connection.request.ticket
                    || seat.connection.is_none() && is_alike)
        };
        if self.seat_of(connection.id).is_none()
            && let Some(seat) = self.seats.iter_mut().find(is_theirs)
        {
            (seat.connection, seat.is_given_up) = (Some(connection.id), false);
            seat.inbox.reset_grace();
            info!("{} is back in the race", connection.name);
        }
    }

    pub(super) fn handle_inputs(
        &mut self,
        connection: &mut Connection,
        inputs: &Inputs,
        now: Duration,
    ) {
        let State::Running(_, began) = self.state else { return };
        if inputs.race != self.grid.race {
            return;
        }
        // A stamp that is far older than the last is from a clock that has started again.
        if connection.stamp.is_none_or(|last| last.wrapping_sub(inputs.stamp) > REORDERED) {
            let lag = (now - began).as_millis() as i64 - i64::from(inputs.stamp);
            (connection.stamp, connection.lag) =
                (Some(inputs.stamp), connection.lag.max(lag.try_into().ok()));
        }
        let run = delta::read(&mut &inputs.run[..], Controls::default(), inputs.ticks.into());
        if let Some((seat, run)) = self.seat_of(connection.id).zip(run) {
            self.seats[seat].heard_at = now;
            self.seats[seat].inbox.put(inputs.first_tick, &run);
        }
    }

    /// Runs the ticks that are due. Returns the race if it has just ended.
    pub(super) fn advance(
        &mut self,
        connections: &[Connection],
        now: Duration,
    ) -> Option<(Race, Replay)> {
        self.begin_if_loaded(connections, now);
        loop {
            let State::Running(simulation, began) = &mut self.state else { return None };
            let Simulation { race, drivers, recorder } = &mut **simulation;
            let late = (now - *began).checked_sub(Duration::from_secs(race.ticks()) / TICK_RATE)?;
            *began += late.saturating_sub(LONGEST_STALL);
            let players: Vec<_> = self.seats.iter_mut().map(Seat::take).collect();
            let controls = drivers.controls(race, &players);
            race.step(controls);
            recorder.record(race, controls);
            if race.ticks().is_multiple_of(BATCH_TICKS as u64) {
                let number = self.batches.len();
                let is_last = number + 1 == MOST_BATCHES || is_decided(race, &self.seats);
                let id = (self.grid.race, number as u32);
                self.batches.push(close_batch(id, is_last, race, &mut self.seats));
                if is_last {
                    return self.end(now);
                }
            }
        }
    }

    fn begin_if_loaded(&mut self, connections: &[Connection], now: Duration) {
        let is_loading = |it: &Connection| {
            self.seat_of(it.id).is_some() && it.batches_of(self.grid.race).is_none()
        };
        let may_begin = now >= self.called_at + LOADING_TIME || !connections.iter().any(is_loading);
        if matches!(&self.state, State::Building(thread) if may_begin && thread.is_finished())
            && let State::Building(thread) = std::mem::replace(&mut self.state, State::Over(now))
        {
            match thread.join().unwrap_or_else(|| Err("It could not be built".to_owned())) {
                Ok(simulation) => {
                    info!("Race {} has begun", self.grid.race + 1);
                    self.state = State::Running(simulation, now);
                }
                Err(why) => error!("Race {} is called off. {why}", self.grid.race + 1),
            }
        }
    }

    /// Returns the race, if it had begun.
    pub(super) fn end(&mut self, now: Duration) -> Option<(Race, Replay)> {
        let ended_at = self.ended_at().unwrap_or(now);
        let State::Running(simulation, _) =
            std::mem::replace(&mut self.state, State::Over(ended_at))
        else {
            return None;
        };
        let replay = simulation.recorder.replay(&simulation.race);
        Some((simulation.race, replay))
    }
}

impl Drop for Heat {
    fn drop(&mut self) {
        keep_on_crash(|| Some(self.end(Duration::ZERO)?.1.to_bytes()));
    }
}

fn close_batch(
    (race_number, number): (u32, u32),
    is_last: bool,
    race: &Race,
    seats: &mut [Seat],
) -> Batch {
    let mut bytes = Vec::new();
    for Seat { before, run, .. } in seats {
        let last = run.last().copied().unwrap_or(*before);
        delta::write(&mut bytes, std::mem::replace(before, last), run.drain(..));
    }
    Batch { race: race_number, number, is_last, hash: Batch::hash_of(race), runs: bytes }
}

/// Whether there is nobody left to wait for.
fn is_decided(race: &Race, seats: &[Seat]) -> bool {
    let (clock, cars) = (race.clock(), race.cars());
    let last_start = cars.iter().map(|car| race.start_of(car)).fold(0.0, f64::max);
    let finish = |car: &chicane_race::Car| {
        Some(car.timing().finish()?.as_secs_f64() + clock - race.clock_of(car))
    };
    let limit = match finish(&cars[race.standings()[0]]) {
        Some(winner) => winner * TIME_ALLOWED.0,
        None => f64::from(race.laps()) * f64::from(race.track().lap_length()) / SLOWEST,
    };
    let is_awaited = seats
        .iter()
        .zip(cars)
        .any(|(seat, car)| !car.has_finished() && seat.is_kept() && !seat.is_given_up);
    let (players, rivals) = cars.split_at(seats.len());
    let wait =
        if rivals.iter().all(|it| it.has_finished()) { RUN_OUT } else { RIVALS_TIME + last_start };
    let last_player = players.iter().filter_map(finish).reduce(f64::max);
    clock > last_start + limit + TIME_ALLOWED.1
        || !is_awaited && last_player.is_none_or(|last| clock > last + wait)
}
