//! WebSocket players. Each binary message is one datagram, so the race server treats them as any other.

use std::collections::hash_map::{Entry, HashMap};
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Extension;
use axum::body::Bytes;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use chicane_system::Socket;
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout, timeout_at};

use super::limits::{Places, lock};
use super::site::{Sender, Site};
use crate::rejection::Rejection;

/// In all, and from one address, which a whole LAN party may share.
const MOST_SOCKETS: [usize; 2] = [160, 48];
/// netcode's largest packet, in bytes.
const LARGEST_MESSAGE: usize = 1400;
/// Datagrams that may wait for the race server, and for one player. More are lost, as on UDP.
const INBOX: usize = 4096;
const OUTBOX: usize = 256;
/// Messages beyond so many in a second wait for the next. An honest client sends under 100.
const MESSAGE_RATE: u32 = 600;
/// A socket that sends nothing or takes nothing for this long is closed.
const SILENCE: Duration = Duration::from_secs(20);

/// Each player is known by their address, with a number of the gateway's for the port.
type Outboxes = Arc<Mutex<HashMap<SocketAddr, mpsc::Sender<Bytes>>>>;

pub(super) struct Gateway {
    inbox: SyncSender<(SocketAddr, Bytes)>,
    outboxes: Outboxes,
    places: Places,
    last_number: Mutex<u16>,
}

/// The race server's end.
struct GatewaySocket {
    address: SocketAddr,
    inbox: Receiver<(SocketAddr, Bytes)>,
    outboxes: Outboxes,
}

pub(super) fn open(address: SocketAddr) -> (Gateway, Box<dyn Socket>) {
    let ((inbox, arrivals), outboxes) = (sync_channel(INBOX), Outboxes::default());
    let socket = GatewaySocket { address, inbox: arrivals, outboxes: outboxes.clone() };
    let places = Places::new(MOST_SOCKETS[0], MOST_SOCKETS[1]);
    (Gateway { inbox, outboxes, places, last_number: Mutex::new(0) }, Box::new(socket))
}

impl Socket for GatewaySocket {
    fn send(&self, datagram: &[u8], to: Option<SocketAddr>) -> io::Result<usize> {
        let outboxes = lock(&self.outboxes);
        let outbox = to.and_then(|to| outboxes.get(&to)).ok_or(ErrorKind::NotConnected)?;
        outbox.try_send(Bytes::copy_from_slice(datagram)).map_err(|_| ErrorKind::WouldBlock)?;
        Ok(datagram.len())
    }

    fn receive(&self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        let (sender, datagram) = self.inbox.try_recv().map_err(|_| ErrorKind::WouldBlock)?;
        let room = buffer.get_mut(..datagram.len()).ok_or(ErrorKind::InvalidData)?;
        room.copy_from_slice(&datagram);
        Ok((datagram.len(), sender))
    }

    fn address(&self) -> io::Result<SocketAddr> {
        Ok(self.address)
    }
}

pub(super) async fn upgrade(
    State(site): State<Arc<Site>>,
    Extension(Sender(sender)): Extension<Sender>,
    request: WebSocketUpgrade,
) -> Result<Response, Rejection> {
    let place = site.gateway.places.take(Some(sender)).ok_or_else(Rejection::busy)?;
    let request = request.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE);
    // The whole of this buffer is cleared for each read.
    Ok(request.read_buffer_size(2 * LARGEST_MESSAGE).on_upgrade(async move |socket| {
        let (gateway, (outbox, departures)) = (&site.gateway, mpsc::channel(OUTBOX));
        let player = loop {
            let mut number = lock(&gateway.last_number);
            *number = number.wrapping_add(1);
            let (player, mut outboxes) = ((sender, *number).into(), lock(&gateway.outboxes));
            if let Entry::Vacant(free) = outboxes.entry(player) {
                free.insert(outbox);
                break player;
            }
        };
        carry(socket, (player, &gateway.inbox), departures).await;
        lock(&gateway.outboxes).remove(&player);
        drop(place);
    }))
}

/// Returns when the socket is of no more use.
async fn carry(
    mut socket: WebSocket,
    (player, inbox): (SocketAddr, &SyncSender<(SocketAddr, Bytes)>),
    mut departures: mpsc::Receiver<Bytes>,
) -> Option<()> {
    let (mut heard_at, mut counted_from, mut count) = (Instant::now(), Instant::now(), 0);
    loop {
        tokio::select! {
            datagram = departures.recv() => {
                timeout(SILENCE, socket.send(Message::Binary(datagram?))).await.ok()?.ok()?;
            }
            message = timeout_at(heard_at + SILENCE, socket.recv()) => {
                if let Message::Binary(datagram) = message.ok()??.ok()? {
                    heard_at = Instant::now();
                    _ = inbox.try_send((player, datagram));
                }
                count += 1;
            }
        }
        if count == MESSAGE_RATE {
            tokio::time::sleep_until(counted_from + Duration::from_secs(1)).await;
            (counted_from, count) = (Instant::now(), 0);
        }
    }
}
