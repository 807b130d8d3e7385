//! What every request shares, and the check that each passes first.

use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use axum::Extension;
use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use chicane_content::tr;
use chicane_data::quoted;
use chicane_net::boards::Content;
use tokio::sync::Semaphore;

use super::WebOptions;
use super::gateway::Gateway;
use super::limits::{RateLimit, lock};
use super::listener::Peer;
use super::monitoring::Metrics;
use super::prover::Prover;
use crate::catalogue::TrackInfo;
use crate::rejection::Rejection;
use crate::{Catalogue, Database};

/// From one address, in a minute.
const REQUEST_RATE: u32 = 1200;
/// Of all the bodies that are arriving or waiting, in bytes.
const UPLOAD_ROOM: usize = 128 << 20;

pub(super) struct Site {
    pub(super) options: WebOptions,
    pub(super) catalogue: Catalogue,
    pub(super) prover: Prover,
    pub(super) gateway: Gateway,
    pub(super) metrics: Metrics,
    pub(super) posts: RateLimit,
    /// A permit is a byte.
    pub(super) upload_room: Semaphore,
    requests: RateLimit,
    /// The prover has a connection of its own, to write with.
    reader: Mutex<Database>,
}

/// Whom a request is from, through any proxy.
#[derive(Clone, Copy)]
pub(super) struct Sender(pub(super) IpAddr);

impl Site {
    pub(super) fn open(
        options: WebOptions,
        catalogue: Catalogue,
        gateway: Gateway,
    ) -> anyhow::Result<Self> {
        Ok(Self {
            prover: Prover::start(Database::create_or_open(&options.database)?)?,
            reader: Mutex::new(Database::open(&options.database)?),
            posts: RateLimit::per_minute(options.lap_rate),
            requests: RateLimit::per_minute(REQUEST_RATE.max(options.lap_rate)),
            upload_room: Semaphore::new(UPLOAD_ROOM),
            metrics: Metrics::default(),
            options,
            catalogue,
            gateway,
        })
    }

    /// Runs `work` off the thread that carries the WebSocket players' datagrams.
    pub(super) async fn work<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T, Rejection> + Send + 'static,
    ) -> Result<T, Rejection> {
        let site = self.clone();
        tokio::task::spawn_blocking(move || work(&site)).await.map_err(Rejection::fault)?
    }

    pub(super) fn database(&self) -> std::sync::MutexGuard<'_, Database> {
        lock(&self.reader)
    }

    /// One that takes laps, or that of an earlier day.
    pub(super) fn track(&self, name: &str) -> Result<TrackInfo, Rejection> {
        let found = match self.catalogue.track(name) {
            Some(track) => Some(track.info.clone()),
            None => self.database().day(name)?,
        };
        found.ok_or_else(|| Rejection::not_found(tr!("refusal-no-track", name = quoted(name))))
    }

    pub(super) fn car(&self, name: &str) -> Result<&Content, Rejection> {
        let found = self.catalogue.car(name).map(|car| &car.content);
        found.ok_or_else(|| Rejection::not_found(tr!("refusal-no-car", name = quoted(name))))
    }
}

/// Finds out whom a request is from, and holds them to their rate.
pub(super) async fn admit(
    State(site): State<Arc<Site>>,
    Extension(Peer(mut sender)): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    // Each proxy adds the address that it heard from. All before those is the sender's own word.
    let lists = request.headers().get_all("x-forwarded-for").iter().rev();
    for hop in lists.flat_map(|list| list.to_str().unwrap_or_default().rsplit(',')) {
        match hop.trim().parse::<IpAddr>() {
            Ok(hop) if site.options.proxies.contains(&sender) => sender = hop.to_canonical(),
            _ => break,
        }
    }
    request.extensions_mut().insert(Sender(sender));
    let response = match site.requests.take(sender) {
        Ok(()) => next.run(request).await,
        Err(rejection) => rejection.into_response(),
    };
    site.metrics.note_response(response.status());
    response
}
