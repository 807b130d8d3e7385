//! One connection's lanes, on renet, and the guards that keep bad packets from it and from netcode.

use std::time::Duration;

use renet::{ChannelConfig, ConnectionConfig, RenetClient, SendType};
use serde::Serialize;

use super::message::encode;
use crate::limits::LONGEST_MESSAGE;

/// The first bytes of renet's packets that hold a slice.
const SLICE_KINDS: [u8; 2] = [2, 3];
const LONGEST_NEWS: usize = 64 << 10;
const RESEND: Duration = Duration::from_millis(400);
/// Of netcode's seal, in bytes.
const SEAL: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Channel {
    /// May be lost. A client has no other, so it can make a server keep nothing.
    Flash,
    /// In order, and of any length.
    News,
    /// In any order, so that a lost one holds up no other.
    Batches,
    Pieces,
}

const LANES: [Channel; 4] = [Channel::Flash, Channel::News, Channel::Batches, Channel::Pieces];

impl Channel {
    fn config(self) -> ChannelConfig {
        let (send_type, kibibytes) = match self {
            Self::Flash => (SendType::Unreliable, 64),
            Self::News => (SendType::ReliableOrdered { resend_time: RESEND }, 256),
            Self::Batches => (SendType::ReliableUnordered { resend_time: RESEND }, 256),
            Self::Pieces => (SendType::ReliableOrdered { resend_time: RESEND }, 2048),
        };
        ChannelConfig { channel_id: self as u8, max_memory_usage_bytes: kibibytes << 10, send_type }
    }
}

pub(super) struct Link {
    renet: RenetClient,
    inward: &'static [Channel],
    unfinished_news: Vec<u8>,
}

impl Link {
    pub(super) fn to_client() -> Self {
        Self::new(&LANES, &LANES[..1])
    }

    pub(super) fn to_server() -> Self {
        Self::new(&LANES[..1], &LANES)
    }

    fn new(outward: &[Channel], inward: &'static [Channel]) -> Self {
        let configs = |lanes: &[Channel]| lanes.iter().map(|lane| lane.config()).collect();
        let mut renet = RenetClient::new(ConnectionConfig {
            // At twenty sends a second, this is 0.7 MB/s.
            available_bytes_per_tick: 36_000,
            client_channels_config: configs(outward),
            server_channels_config: configs(inward),
        });
        renet.set_connected();
        Self { renet, inward, unfinished_news: Vec::new() }
    }

    pub(super) fn send(&mut self, lane: Channel, message: &impl Serialize) {
        let bytes = encode(message);
        if lane != Channel::News {
            return self.renet.send_message(lane as u8, bytes);
        }
        let mut parts = bytes.chunks(LONGEST_MESSAGE - 1).peekable();
        while let Some(part) = parts.next() {
            let has_more = u8::from(parts.peek().is_some());
            self.renet.send_message(lane as u8, [&[has_more], part].concat());
        }
    }

    /// Whether little enough on a lane awaits its acknowledgement, which paces a long transfer.
    pub(super) fn has_room(&self, lane: Channel) -> bool {
        const WINDOW: usize = 96 << 10;
        lane.config().max_memory_usage_bytes - self.renet.channel_available_memory(lane as u8)
            < WINDOW
    }

    pub(super) fn take_packet(&mut self, payload: &[u8]) {
        match payload.first() {
            Some(kind) if SLICE_KINDS.contains(kind) => self.renet.disconnect(),
            _ => self.renet.process_packet(payload),
        }
    }

    pub(super) fn receive(&mut self) -> Option<Vec<u8>> {
        for &lane in self.inward {
            while let Some(message) = self.renet.receive_message(lane as u8) {
                if lane != Channel::News {
                    return Some(message.into());
                }
                self.unfinished_news.extend(message.iter().skip(1));
                if self.unfinished_news.len() > LONGEST_NEWS {
                    self.renet.disconnect();
                } else if message.first() == Some(&0) {
                    return Some(std::mem::take(&mut self.unfinished_news));
                }
            }
        }
        None
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        self.renet.update(elapsed);
    }

    pub(super) fn packets_to_send(&mut self) -> Vec<Vec<u8>> {
        self.renet.get_packets_to_send()
    }

    /// Whether the other end has sent nonsense, or has stopped acknowledging.
    pub(super) fn is_broken(&self) -> bool {
        self.renet.is_disconnected()
    }

    pub(super) fn round_trip(&self) -> Duration {
        Duration::from_secs_f64(self.renet.rtt())
    }
}

/// Whether a datagram has room for what its first byte says that it holds. renetcode2 slices by
/// that byte, and adds to the sequence number after it, unchecked.
pub(super) fn is_well_formed(datagram: &[u8]) -> bool {
    let sequence_bytes = datagram.first().map_or(usize::MAX, |first| usize::from(first >> 4));
    // The handshake counts from 2^63, so that it shares no nonce with the connection.
    sequence_bytes <= 8
        && datagram.len() > sequence_bytes + SEAL
        && (sequence_bytes < 8 || datagram[8] <= 0x80)
}

/// When a datagram's connect token runs out by the server's clock, in seconds, if it holds one.
pub(super) fn token_expiry(datagram: &[u8]) -> Option<u64> {
    // After the first byte, netcode's version and the protocol.
    const AT: usize = 1 + 13 + 8;
    let bytes = datagram.get(AT..)?.first_chunk().filter(|_| datagram[0] & 0xf == 0)?;
    Some(u64::from_le_bytes(*bytes))
}
