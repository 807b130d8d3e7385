//! A client's socket, from the knock to the goodbye.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use renetcode::{
    ClientAuthentication, ConnectToken, DisconnectReason, NETCODE_MAX_PACKET_BYTES, NetcodeClient,
    generate_random_bytes,
};

use crate::online::greeting::{ANY_SERVER, Greeting, PROTOCOL, TOKEN_LIFE, knock};
use crate::online::link::{Link, is_well_formed};
use crate::online::{MOST_AT_ONCE, SILENCE};

const KNOCK_INTERVAL: Duration = Duration::from_millis(250);
/// A server that answers knocks for this long, and no request, has been given the wrong key.
const HANDSHAKE_TIME: Duration = Duration::from_secs(4);
/// Of IP and UDP, in bytes.
const HEADERS: usize = 28;
const GOODBYES: usize = 4;

/// Why a wire is of no more use.
#[derive(Debug)]
pub(in crate::online) enum Cut {
    /// Another try may do better.
    Lost(String),
    Refused(String),
}

pub(in crate::online) struct Wire {
    pub(in crate::online) link: Link,
    pub(super) greeting: Option<Greeting>,
    /// Since they were last taken.
    pub(super) bytes_received: u64,
    server: SocketAddr,
    socket: UdpSocket,
    netcode: Option<Box<NetcodeClient>>,
    password: String,
    /// Since the wire was opened.
    clock: Duration,
    heard_at: Duration,
    greeted_at: Duration,
    next_knock: Duration,
    has_answer: bool,
}

impl Wire {
    pub(in crate::online) fn open(server: SocketAddr, password: &str) -> Result<Self, Cut> {
        let own: IpAddr = match server.ip() {
            ip if ip.is_loopback() => crate::online::address::loopback_like(ip),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let open = || -> io::Result<_> {
            let socket = UdpSocket::bind((own, 0))?;
            socket.connect(server)?;
            socket.set_nonblocking(true).map(|()| socket)
        };
        Ok(Self {
            socket: open()
                .map_err(|error| Cut::Lost(format!("{server} cannot be reached: {error}")))?,
            link: Link::to_server(),
            greeting: None,
            bytes_received: 0,
            server,
            netcode: None,
            password: password.to_owned(),
            clock: Duration::ZERO,
            heard_at: Duration::ZERO,
            greeted_at: Duration::ZERO,
            next_knock: Duration::ZERO,
            has_answer: false,
        })
    }

    pub(in crate::online) fn is_connected(&self) -> bool {
        self.netcode.as_ref().is_some_and(|it| it.is_connected())
    }

    pub(super) fn silence(&self) -> Duration {
        self.clock - self.heard_at
    }

    /// Takes in what has come, for the link to give out, and goes on with the handshake.
    pub(in crate::online) fn receive(&mut self, elapsed: Duration) -> Result<(), Cut> {
        self.clock += elapsed;
        self.link.pass_time(elapsed);
        if let Some((packet, _)) = self.netcode.as_mut().and_then(|it| it.update(elapsed)) {
            let _ = self.socket.send(packet);
        }
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        for _ in 0..MOST_AT_ONCE {
            match self.socket.recv(&mut buffer) {
                Ok(length) => self.take(&mut buffer[..length])?,
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // An error proves nothing: anyone can forge one, and a server may be just starting.
                Err(_) => {}
            }
        }
        if !self.is_connected() && self.clock >= self.next_knock {
            self.next_knock = self.clock + KNOCK_INTERVAL;
            let _ = self.socket.send(&knock());
        }
        self.check()
    }

    fn take(&mut self, datagram: &mut [u8]) -> Result<(), Cut> {
        self.bytes_received += (datagram.len() + HEADERS) as u64;
        let is_connected = self.is_connected();
        match (Greeting::from_bytes(datagram), &mut self.netcode) {
            (Some(greeting), None) => self.ask_in(greeting.map_err(Cut::Refused)?)?,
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
    fn ask_in(&mut self, greeting: Greeting) -> Result<(), Cut> {
        if greeting.has_password && self.password.is_empty() {
            return Err(Cut::Refused("The server needs a password".to_owned()));
        }
        let (now, id) = (
            Duration::from_secs(greeting.clock.into()),
            u64::from_le_bytes(generate_random_bytes()),
        );
        // Both ends judge silence for themselves, sooner than netcode would.
        let (patience, key) = (4 * SILENCE.as_secs() as i32, greeting.key(&self.password));
        let token = ConnectToken::generate(
            now,
            PROTOCOL,
            TOKEN_LIFE,
            id,
            patience,
            vec![ANY_SERVER],
            None,
            &key,
        );
        let netcode = token.ok().and_then(|connect_token| {
            NetcodeClient::new(now, ClientAuthentication::Secure { connect_token }).ok()
        });
        self.netcode = Some(Box::new(
            netcode.ok_or(Cut::Refused("No connect token could be made".to_owned()))?,
        ));
        (self.greeting, self.greeted_at, self.heard_at) = (Some(greeting), self.clock, self.clock);
        Ok(())
    }

    fn check(&self) -> Result<(), Cut> {
        let (lost, refused) = (
            |why: &str| Err(Cut::Lost(why.to_owned())),
            |why: &str| Err(Cut::Refused(why.to_owned())),
        );
        let is_ignored = !self.has_answer
            && self.clock > self.greeted_at + HANDSHAKE_TIME
            && self.silence() < HANDSHAKE_TIME / 2;
        match (self.greeting, self.netcode.as_ref().and_then(|it| it.disconnect_reason())) {
            (_, Some(DisconnectReason::ConnectionDenied)) => lost("The server is full"),
            (_, Some(DisconnectReason::DisconnectedByServer)) => {
                refused("The server ended the connection")
            }
            (_, Some(_)) => lost("The server did not let this player in"),
            _ if self.link.is_broken() => {
                refused("The server sent something that is not Chicane's protocol")
            }
            (Some(Greeting { has_password: true, .. }), _) if is_ignored => {
                lost("The password is wrong")
            }
            _ if self.silence() <= SILENCE => Ok(()),
            (Some(_), _) => lost("The server has stopped answering"),
            (None, _) => lost(&format!(
                "No server answers at {}. Is it running, and is its UDP port open?",
                self.server
            )),
        }
    }

    pub(in crate::online) fn send(&mut self) {
        let packets = self.link.packets_to_send();
        packets.iter().for_each(|packet| self.send_packet(packet));
    }

    pub(in crate::online) fn send_packet(&mut self, packet: &[u8]) {
        if let Some(Ok((_, sealed))) =
            self.netcode.as_mut().map(|it| it.generate_payload_packet(packet))
        {
            let _ = self.socket.send(sealed);
        }
    }

    pub(super) fn say_goodbye(&mut self) {
        if let Some(Ok((_, goodbye))) = self.netcode.as_mut().map(|it| it.disconnect()) {
            (0..GOODBYES).for_each(|_| _ = self.socket.send(goodbye));
        }
    }
}
