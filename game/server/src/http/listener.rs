//! Accepting connections. axum's own loop limits neither how many there are nor how slow.

use std::net::IpAddr;
use std::time::Duration;

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};

use super::limits::Places;

/// In all, and from one address. With the WebSockets, they fit the usual limit of 1,024 open files.
const MOST_CONNECTIONS: [usize; 2] = [384, 64];
/// For a request's headers to arrive.
const HEADER_TIME: Duration = Duration::from_secs(10);
/// Of a connection that is not a WebSocket: time for the browser build to reach a slow phone.
const LONGEST_LIFE: Duration = Duration::from_secs(600);
/// Of a request's headers, in bytes.
const LARGEST_HEAD: usize = 32 << 10;

/// The other end of a request's connection.
#[derive(Clone, Copy)]
pub(super) struct Peer(pub(super) IpAddr);

pub(super) async fn serve(listener: TcpListener, routes: Router, proxies: Vec<IpAddr>) {
    let places = Places::new(MOST_CONNECTIONS[0], MOST_CONNECTIONS[1]);
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // No more files can be opened, until some connection closes.
            sleep(Duration::from_millis(50)).await;
            continue;
        };
        let peer = peer.ip().to_canonical();
        let Some(place) = places.take(Some(peer).filter(|it| !proxies.contains(it))) else {
            continue;
        };
        _ = stream.set_nodelay(true);
        let service = Router::new().fallback_service(routes.clone()).layer(Extension(Peer(peer)));
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEADER_TIME)
            .max_buf_size(LARGEST_HEAD)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(service))
            .with_upgrades();
        tokio::spawn(async move {
            _ = timeout(LONGEST_LIFE, connection).await;
            drop(place);
        });
    }
}
