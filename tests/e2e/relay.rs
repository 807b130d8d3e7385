//! A UDP relay on loopback that delays, drops and reorders datagrams, by a seed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::net::{SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// It ends by itself after this long, and holds at most so many clients and datagrams.
const LIFE: Duration = Duration::from_secs(900);
const MOST_CLIENTS: usize = 64;
const MOST_HELD: usize = 16_384;
/// Of IP and UDP, in bytes.
const HEADERS: usize = 28;

/// It may be changed while the relay runs.
#[derive(Clone, Default)]
pub(crate) struct Weather {
    pub(crate) round_trip: Duration,
    /// Each datagram takes up to this much more or less, so they overtake each other.
    pub(crate) jitter: Duration,
    /// Each way, from 0 to 1.
    pub(crate) loss: f64,
    /// Nothing reaches the server for the first of these times in each of the second.
    pub(crate) outages: Option<(Duration, Duration)>,
    /// For each client in the order of arrival: the bytes that the server has sent it.
    pub(crate) bytes_down: Vec<usize>,
    is_over: bool,
}

impl Weather {
    /// With 5% loss, and jitter of a fifth of the way.
    pub(crate) fn rough(round_trip_ms: u64) -> Self {
        let round_trip = Duration::from_millis(round_trip_ms);
        Self { round_trip, jitter: round_trip / 10, loss: 0.05, ..Self::default() }
    }
}

pub(crate) struct Relay {
    pub(crate) address: String,
    weather: Arc<Mutex<Weather>>,
    thread: Option<JoinHandle<()>>,
}

fn socket() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}

impl Relay {
    pub(crate) fn to(server: &str, weather: Weather, seed: u64) -> Self {
        let (server, front): (SocketAddr, _) = (server.parse().unwrap(), socket());
        assert!(server.ip().is_loopback());
        let (address, weather) =
            (front.local_addr().unwrap().to_string(), Arc::new(Mutex::new(weather)));
        let shared = weather.clone();
        Self {
            address,
            weather,
            thread: Some(thread::spawn(move || pass(&front, server, &shared, seed))),
        }
    }

    pub(crate) fn weather(&self) -> MutexGuard<'_, Weather> {
        self.weather.lock().unwrap()
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.weather().is_over = true;
        self.thread.take().map(JoinHandle::join);
    }
}

fn pass(front: &UdpSocket, server: SocketAddr, weather: &Mutex<Weather>, seed: u64) {
    let (began, mut dice, mut buffer) = (Instant::now(), fastrand::Rng::with_seed(seed), [0; 2048]);
    let (mut clients, mut held) = (Vec::<(SocketAddr, UdpSocket)>::new(), BinaryHeap::new());
    while began.elapsed() < LIFE {
        thread::sleep(Duration::from_millis(2));
        let (now, mut weather, mut arrived) =
            (began.elapsed(), weather.lock().unwrap(), Vec::new());
        if weather.is_over {
            return;
        }
        while let Ok((length, sender)) = front.recv_from(&mut buffer) {
            if clients.len() < MOST_CLIENTS && clients.iter().all(|it| it.0 != sender) {
                clients.push((sender, socket()));
                weather.bytes_down.push(0);
            }
            let client = clients.iter().position(|it| it.0 == sender);
            arrived.extend(client.map(|client| (client, true, buffer[..length].to_vec())));
        }
        for (client, (_, back)) in clients.iter().enumerate() {
            while let Ok(length) = back.recv(&mut buffer) {
                weather.bytes_down[client] += length + HEADERS;
                arrived.push((client, false, buffer[..length].to_vec()));
            }
        }
        let is_out = weather
            .outages
            .is_some_and(|(out, period)| now.as_millis() % period.as_millis() < out.as_millis());
        for (client, is_upward, datagram) in arrived {
            if dice.f64() >= weather.loss && !(is_upward && is_out) && held.len() < MOST_HELD {
                let due = now + weather.round_trip / 2 + weather.jitter.mul_f64(2.0 * dice.f64())
                    - weather.jitter;
                held.push(Reverse((due, client, is_upward, datagram)));
            }
        }
        while let Some(Reverse((_, client, is_upward, datagram))) =
            held.peek().filter(|it| it.0.0 <= now)
        {
            let (address, back) = &clients[*client];
            let _ = if *is_upward {
                back.send_to(datagram, server)
            } else {
                front.send_to(datagram, address)
            };
            held.pop();
        }
    }
}
