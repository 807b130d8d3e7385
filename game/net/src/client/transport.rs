//! A client's socket, from the probe to the goodbye.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::time::Duration;

use chicane_content::tr;
use chicane_data::printable;
use chicane_system::{Socket, network};
use renetcode2::{
    ClientAuthentication, ConnectToken, DisconnectReason, NETCODE_MAX_PACKET_BYTES, NetcodeClient,
    generate_random_bytes,
};

use crate::address::{Destination, loopback_like};
use crate::channels::{Link, is_well_formed};
use crate::handshake::{ANY_SERVER, Carrier, Greeting, PROTOCOL, TOKEN_LIFE, probe};
use crate::limits::{MOST_AT_ONCE, SILENCE};

const PROBE_INTERVAL: Duration = Duration::from_millis(250);
/// A server that answers probes for this long, and no request, has been given the wrong key.
const HANDSHAKE_TIME: Duration = Duration::from_secs(4);
/// In bytes: of IP and UDP; and of IP, TCP with its timestamps and a WebSocket frame.
const HEADERS: [usize; 2] = [28, 56];
const GOODBYES: usize = 4;

/// Why a transport is of no more use.
#[derive(Debug)]
pub(crate) enum Disconnect {
    /// Another try may do better.
    Lost(String),
    Refused(String),
    /// This machine stood still for so long.
    Asleep(Duration),
}

pub(crate) struct ClientTransport {
    pub(crate) link: Link,
    pub(super) greeting: Option<Greeting>,
    /// Since they were last taken.
    pub(super) bytes_received: u64,
    server: Destination,
    socket: Box<dyn Socket>,
    netcode: Option<Box<NetcodeClient>>,
    password: String,
    /// Since the transport was opened.
    clock: Duration,
    heard_at: Duration,
    greeted_at: Duration,
    next_probe: Duration,
    has_answer: bool,
    /// Whether its WebSocket has closed.
    is_closed: bool,
}

impl ClientTransport {
    pub(crate) fn open(server: &Destination, password: &str) -> Result<Self, Disconnect> {
        let socket = match server {
            Destination::WebSocket(url) => network().open_web_socket(url),
            Destination::Udp(address) => {
                let own: IpAddr = match address.ip() {
                    ip if ip.is_loopback() => loopback_like(ip),
                    IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
                    IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
                };
                network().open((own, 0).into(), Some(*address))
            }
        };
        let unreachable = |error: std::io::Error| {
            let why = printable(&error.to_string());
            Disconnect::Lost(tr!("net-unreachable", address = server.to_string(), why = why))
        };
        Ok(Self {
            socket: socket.map_err(unreachable)?,
            link: Link::to_server(),
            greeting: None,
            bytes_received: 0,
            server: server.clone(),
            netcode: None,
            password: password.to_owned(),
            clock: Duration::ZERO,
            heard_at: Duration::ZERO,
            greeted_at: Duration::ZERO,
            next_probe: Duration::ZERO,
            has_answer: false,
            is_closed: false,
        })
    }

    fn carrier(&self) -> Carrier {
        match self.server {
            Destination::Udp(_) => Carrier::Udp,
            Destination::WebSocket(_) => Carrier::WebSocket,
        }
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.netcode.as_ref().is_some_and(|it| it.is_connected())
    }

    pub(super) fn silence(&self) -> Duration {
        self.clock - self.heard_at
    }

    /// Takes in what has come, for the link to give out, and goes on with the handshake.
    pub(crate) fn receive(&mut self, elapsed: Duration) -> Result<(), Disconnect> {
        // Only now, so that the server's last words have been read.
        if self.is_closed {
            return Err(Disconnect::Lost(tr!("net-lost")));
        }
        self.clock += elapsed;
        self.link.advance(elapsed);
        if let Some(netcode) = &mut self.netcode {
            netcode.update(elapsed);
            netcode.generate_ping().map(|(packet, _)| self.socket.send(packet, None));
        }
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        for _ in 0..MOST_AT_ONCE {
            match self.socket.receive(&mut buffer) {
                Ok((length, _)) => self.take(&mut buffer[..length])?,
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(_) if self.carrier() == Carrier::WebSocket => {
                    self.is_closed = true;
                    break;
                }
                // An error proves nothing: anyone can forge one, and a server may be just starting.
                Err(_) => {}
            }
        }
        if !self.is_connected() && self.clock >= self.next_probe {
            self.next_probe = self.clock + PROBE_INTERVAL;
            let _ = self.socket.send(&probe(), None);
        }
        self.check()
    }

    fn take(&mut self, datagram: &mut [u8]) -> Result<(), Disconnect> {
        self.bytes_received += (datagram.len() + HEADERS[self.carrier() as usize]) as u64;
        let is_connected = self.is_connected();
        match (Greeting::from_bytes(datagram), &mut self.netcode) {
            (Some(greeting), None) => {
                self.request_connection(greeting.map_err(Disconnect::Refused)?)?
            }
            (Some(_), _) if !is_connected => self.heard_at = self.clock,
            (None, Some(netcode)) if is_well_formed(datagram) => {
                self.has_answer = true;
                if let Some(payload) = netcode.process_packet(datagram) {
                    self.link.take_packet(payload);
                }
                self.heard_at = self
                    .heard_at
                    .max(self.clock.saturating_sub(netcode.time_since_last_received_packet()));
            }
            _ => {}
        }
        Ok(())
    }

    /// The client seals its own token, which proves that it has the password without showing it.
    fn request_connection(&mut self, greeting: Greeting) -> Result<(), Disconnect> {
        if greeting.has_password && self.password.is_empty() {
            return Err(Disconnect::Refused(tr!("net-needs-password")));
        }
        let now = Duration::from_secs(greeting.clock.into());
        let id = u64::from_le_bytes(generate_random_bytes());
        // Both ends judge silence for themselves, sooner than netcode would.
        let (patience, key) = (4 * SILENCE.as_secs() as i32, greeting.key(&self.password));
        let (socket, servers) = (self.carrier() as u8, vec![ANY_SERVER]);
        let token = ConnectToken::generate(
            now, PROTOCOL, TOKEN_LIFE, id, patience, socket, servers, None, &key,
        );
        let netcode = token.ok().and_then(|connect_token| {
            NetcodeClient::new(now, ClientAuthentication::Secure { connect_token }).ok()
        });
        self.netcode =
            Some(Box::new(netcode.ok_or_else(|| Disconnect::Refused(tr!("net-no-token")))?));
        (self.greeting, self.greeted_at, self.heard_at) = (Some(greeting), self.clock, self.clock);
        Ok(())
    }

    fn check(&self) -> Result<(), Disconnect> {
        let (lost, refused) =
            (|why| Err(Disconnect::Lost(why)), |why| Err(Disconnect::Refused(why)));
        let is_ignored = !self.has_answer
            && self.clock > self.greeted_at + HANDSHAKE_TIME
            && self.silence() < HANDSHAKE_TIME / 2;
        match (self.greeting, self.netcode.as_ref().and_then(|it| it.disconnect_reason())) {
            (_, Some(DisconnectReason::ConnectionDenied)) => lost(tr!("net-full")),
            (_, Some(DisconnectReason::DisconnectedByServer)) => refused(tr!("net-ended")),
            (_, Some(_)) => lost(tr!("net-not-let-in")),
            _ if self.link.is_broken() => refused(tr!("net-bad-protocol")),
            (Some(Greeting { has_password: true, .. }), _) if is_ignored => {
                lost(tr!("net-wrong-password"))
            }
            _ if self.silence() <= SILENCE => Ok(()),
            (Some(_), _) => lost(tr!("net-stopped-answering")),
            (None, _) => lost(tr!("net-no-answer", address = self.server.to_string())),
        }
    }

    pub(crate) fn send(&mut self) {
        let packets = self.link.packets_to_send();
        packets.iter().for_each(|packet| self.send_packet(packet));
    }

    pub(crate) fn send_packet(&mut self, packet: &[u8]) {
        if let Some(Ok((_, sealed))) =
            self.netcode.as_mut().map(|it| it.generate_payload_packet(packet))
        {
            let _ = self.socket.send(sealed, None);
        }
    }

    pub(super) fn say_goodbye(&mut self) {
        if let Some(Ok((_, goodbye))) = self.netcode.as_mut().map(|it| it.disconnect()) {
            (0..GOODBYES).for_each(|_| _ = self.socket.send(goodbye, None));
        }
    }
}
