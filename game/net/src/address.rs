//! Addresses as people type them and pass them on.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use chicane_content::tr;
use chicane_data::printable;
use chicane_system::network;

/// The UDP port that a server listens on, unless it is told another.
pub const DEFAULT_PORT: u16 = 24420;

/// `IP:PORT`, a port for every IPv4 interface, or an IP for the usual port.
pub fn parse_bind(text: &str) -> Result<SocketAddr, String> {
    let text = text.trim();
    let on_all = text.parse().map(|port: u16| (Ipv4Addr::UNSPECIFIED, port).into());
    on_all
        .ok()
        .or_else(|| literal(text))
        .ok_or_else(|| tr!("net-bad-bind", text = printable(text), port = DEFAULT_PORT))
}

fn literal(text: &str) -> Option<SocketAddr> {
    let bare = text.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(text);
    text.parse().ok().or_else(|| Some((bare.parse::<IpAddr>().ok()?, DEFAULT_PORT).into()))
}

/// Where a server is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Destination {
    Udp(SocketAddr),
    /// A `ws://` or `wss://` URL.
    WebSocket(String),
}

impl Destination {
    /// The URL of a server's web pages stands for its WebSocket. Anything else is for UDP.
    pub(super) fn find(text: &str) -> Result<Self, String> {
        // A web page has no UDP.
        let as_web = (cfg!(target_family = "wasm") && !text.trim().is_empty())
            .then_some(("ws", text.trim()));
        let Some((scheme, rest)) = text.trim().split_once("://").or(as_web) else {
            return resolve(text).map(Self::Udp);
        };
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "ws" | "http" => "ws",
            "wss" | "https" => "wss",
            _ => return Err(tr!("net-bad-url", address = printable(text.trim()))),
        };
        let rest = rest.trim_end_matches('/');
        let site = rest.strip_suffix("/ws").unwrap_or(rest);
        Ok(Self::WebSocket(format!("{scheme}://{site}/ws")))
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Udp(address) => address.fmt(out),
            Self::WebSocket(url) => printable(url).fmt(out),
        }
    }
}

/// Looks up `HOST:PORT` or `HOST`, which may take seconds.
pub(super) fn resolve(text: &str) -> Result<SocketAddr, String> {
    let (text, shown) = (text.trim(), printable(text.trim()));
    let found = match (literal(text), text.rsplit_once(':')) {
        (Some(address), _) => vec![address],
        _ if text.is_empty() => return Err(tr!("net-no-address")),
        (None, None) => network().resolve(text, DEFAULT_PORT),
        (None, Some((host, port))) => match port.parse() {
            Ok(port) => network().resolve(host, port),
            Err(_) => return Err(tr!("net-bad-port", address = shown)),
        },
    };
    // A server listens on IPv4 unless it is told otherwise.
    let address = found.into_iter().min_by_key(SocketAddr::is_ipv6);
    let mut address = address.ok_or_else(|| tr!("net-unknown-host", address = shown))?;
    if address.ip().is_unspecified() {
        address.set_ip(loopback_like(address.ip()));
    }
    Ok(address)
}

pub(super) fn loopback_like(ip: IpAddr) -> IpAddr {
    if ip.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { std::net::Ipv6Addr::LOCALHOST.into() }
}

/// Where other machines can reach a socket, or else where this one can.
pub fn addresses_of(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let mut ips = network().own_addresses();
    ips.retain(|ip| ip.is_ipv4() || bound.is_ipv6());
    if ips.is_empty() {
        ips.push(loopback_like(bound.ip()));
    }
    ips.into_iter().map(|ip| (ip, bound.port()).into()).collect()
}
