//! Addresses as people type them and pass them on.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

use chicane_tracks::printable;

pub(crate) const USUAL_PORT: u16 = 24420;

/// `IP:PORT`, a port for every IPv4 interface, or an IP for the usual port.
pub(crate) fn parse_bind(text: &str) -> Result<SocketAddr, String> {
    let text = text.trim();
    let on_all = text.parse().map(|port: u16| (Ipv4Addr::UNSPECIFIED, port).into());
    on_all.ok().or_else(|| literal(text)).ok_or_else(|| {
        format!("`{}` is not a port, nor an address such as 0.0.0.0:{USUAL_PORT}", printable(text))
    })
}

fn literal(text: &str) -> Option<SocketAddr> {
    let bare = text.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(text);
    text.parse().ok().or_else(|| Some((bare.parse::<IpAddr>().ok()?, USUAL_PORT).into()))
}

/// Looks up `HOST:PORT` or `HOST`, which may take seconds.
pub(super) fn resolve(text: &str) -> Result<SocketAddr, String> {
    let (text, shown) = (text.trim(), printable(text.trim()));
    let found = match (literal(text), text.rsplit_once(':')) {
        (Some(address), _) => Ok(vec![address].into_iter()),
        _ if text.is_empty() => return Err("No address was given".to_owned()),
        (None, None) => (text, USUAL_PORT).to_socket_addrs(),
        (None, Some((host, port))) => match port.parse() {
            Ok(port) => (host, port).to_socket_addrs(),
            Err(_) => return Err(format!("The port in `{shown}` is not a number up to 65535")),
        },
    };
    // A server listens on IPv4 unless it is told otherwise.
    let address = found.ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    let mut address = address.ok_or_else(|| format!("There is no machine called `{shown}`"))?;
    if address.ip().is_unspecified() {
        address.set_ip(loopback_like(address.ip()));
    }
    Ok(address)
}

pub(super) fn loopback_like(ip: IpAddr) -> IpAddr {
    if ip.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { std::net::Ipv6Addr::LOCALHOST.into() }
}

/// Where other machines can reach a socket, or else where this one can.
pub(crate) fn addresses_of(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let outward =
        interfaces.filter(|it| !it.is_loopback() && !it.is_link_local()).map(|it| it.ip());
    let mut ips: Vec<_> = outward.filter(|ip| ip.is_ipv4() || bound.is_ipv6()).collect();
    if ips.is_empty() {
        ips.push(loopback_like(bound.ip()));
    }
    ips.into_iter().map(|ip| (ip, bound.port()).into()).collect()
}
