//! The HTTP server. It has threads of its own, so nothing that it does can hold up a race.

mod api;
mod gateway;
mod limits;
mod listener;
mod monitoring;
mod pages;
mod prover;
mod site;

use std::net::{IpAddr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, ensure};
use axum::http::{HeaderName, HeaderValue};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Router, middleware};
use chicane_content::{paths, tr};
use chicane_net::ServerStats;
use chicane_system::Socket;
use site::Site;
use tokio::sync::oneshot;
use tower_http::services::ServeDir;

use crate::Catalogue;
use crate::rejection::Rejection;

/// That read the database, unpack replays and draw pages. Proofs have one more to themselves.
const WORKERS: usize = 2;
/// For the race server's last words to reach its WebSocket players.
const FAREWELL_TIME: Duration = Duration::from_millis(150);

/// A browser asks before a page on another host may post a signed lap.
const ALLOWED_FROM_PAGES: [(&str, &str); 1] = [("access-control-allow-headers", "*")];

/// How a web server is run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WebOptions {
    /// Where it listens.
    pub bind: SocketAddr,
    /// The leaderboards' file, which is made if there is none.
    pub database: PathBuf,
    /// Static files to serve at the root, such as the browser build.
    pub folder: Option<PathBuf>,
    /// Reverse proxies, whose `X-Forwarded-For` is believed.
    pub proxies: Vec<IpAddr>,
    /// How many laps an address may post in a minute.
    pub lap_rate: u32,
    /// Whether a lap with no key is refused.
    pub is_signed_only: bool,
}

impl WebOptions {
    /// With no folder and no proxy, and a lap a second.
    pub fn new(bind: SocketAddr, database: PathBuf) -> Self {
        let (folder, proxies) = Default::default();
        Self { bind, database, folder, proxies, lap_rate: 60, is_signed_only: false }
    }
}

/// A running web server, which stops when this is dropped.
pub struct WebServer {
    address: SocketAddr,
    site: Arc<Site>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl WebServer {
    /// Returns it with the socket that its WebSocket players' datagrams come through.
    pub fn start(
        options: WebOptions,
        catalogue: Catalogue,
    ) -> anyhow::Result<(Self, Box<dyn Socket>)> {
        if let Some(folder) = &options.folder {
            ensure!(folder.is_dir(), "{} is not a folder", paths::shown(folder));
        }
        let listener = TcpListener::bind(options.bind)
            .with_context(|| format!("cannot listen on {} for HTTP", options.bind))?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let (gateway, socket) = gateway::open(address);
        let site = Arc::new(Site::open(options, catalogue, gateway)?);
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(WORKERS)
            .thread_name("http worker")
            .build()?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let serving = listener::serve(listener, routes(&site), site.options.proxies.clone());
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::Builder::new().name("http".to_owned()).spawn(move || {
            runtime.spawn(serving);
            runtime.block_on(async {
                _ = stopped.await;
                tokio::time::sleep(FAREWELL_TIME).await;
            });
        })?;
        Ok((Self { address, site, running: Some((stop, thread)) }, socket))
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Call this at each turn of the race server. The health route fails once the calls stop.
    pub fn report(&self, stats: ServerStats) {
        self.site.metrics.note_turn(stats);
    }
}

impl Drop for WebServer {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}

fn routes(site: &Arc<Site>) -> Router {
    let routes = Router::new()
        .route("/api/laps", post(api::post_lap).options(async || ALLOWED_FROM_PAGES))
        .route("/api/laps/{lap}/replay", get(api::replay))
        .route("/api/boards", get(api::catalogue))
        .route("/api/boards/{track}/{car}", get(api::board))
        .route("/boards", get(pages::index))
        .route("/boards.css", get(pages::style))
        .route("/boards/{track}", get(pages::track))
        .route("/boards/{track}/{car}", get(pages::board))
        .route("/ws", get(gateway::upgrade));
    let routes = match &site.options.folder {
        Some(folder) => routes.fallback_service(ServeDir::new(folder).precompressed_gzip()),
        None => routes
            .route("/", get(pages::index))
            .fallback(async || Rejection::not_found(tr!("refusal-no-route"))),
    };
    routes
        .layer(middleware::from_fn_with_state(site.clone(), site::admit))
        .route("/health", get(monitoring::health))
        .route("/metrics", get(monitoring::metrics))
        .layer(middleware::map_response(with_common_headers))
        .with_state(site.clone())
}

async fn with_common_headers(mut response: Response) -> Response {
    let headers = [
        ("x-content-type-options", "nosniff"),
        // Nothing here needs a login, so any site may show the boards.
        ("access-control-allow-origin", "*"),
        // A browser gives threads only to a page with these two.
        ("cross-origin-opener-policy", "same-origin"),
        ("cross-origin-embedder-policy", "require-corp"),
    ];
    let header = |(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value));
    response.headers_mut().extend(headers.map(header));
    response
}
