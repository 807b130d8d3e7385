//! The routes under `/api`.

use std::future::poll_fn;
use std::net::IpAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use chicane_content::tr;
use chicane_data::quoted;
use chicane_net::boards::{
    self, Board, KEY_HEADER, LARGEST_POST, Posted, PublicKey, SIGNATURE_HEADER,
};
use log::{debug, info};
use serde::Deserialize;
use tokio::time::timeout;

use super::site::{Sender, Site};
use crate::judge::Claim;
use crate::rejection::Rejection;

/// For a body to arrive.
const BODY_TIME: Duration = Duration::from_secs(20);
/// The rest of a refused body is thrown away for this long, since many clients read no answer
/// until they have sent it all.
const LINGER: Duration = Duration::from_secs(3);
/// Each so much of a recording counts as one more lap against its sender's rate.
const LAPS_WORTH: Duration = Duration::from_secs(120);
/// Of a board, in one answer: unless more are asked for, and at most.
const ROWS: [u32; 2] = [100, 1000];

#[derive(Deserialize)]
pub(super) struct Slice {
    #[serde(default)]
    pub(super) offset: u32,
    limit: Option<u32>,
    driver: Option<String>,
}

pub(super) type MaybeSlice = Result<Query<Slice>, QueryRejection>;

impl Slice {
    pub(super) fn of(query: MaybeSlice) -> Result<Self, Rejection> {
        let unsound =
            |_| Rejection::new(StatusCode::BAD_REQUEST, "bad_query", tr!("refusal-bad-query"));
        query.map(|query| query.0).map_err(unsound)
    }
}

pub(super) async fn post_lap(
    State(site): State<Arc<Site>>,
    Extension(Sender(sender)): Extension<Sender>,
    headers: HeaderMap,
    mut body: Body,
) -> Result<(StatusCode, Json<Posted>), Rejection> {
    let taken = take_lap(&site, sender, headers, &mut body).await;
    tokio::spawn(timeout(LINGER, async move { while next_part(&mut body).await.is_some() {} }));
    site.metrics.note_post(match &taken {
        Ok((_, true)) => "stored",
        Ok((_, false)) => "known",
        Err(rejection) => rejection.code,
    });
    let (posted, is_new) =
        taken.inspect_err(|it| debug!("A lap from {sender} is refused: {}", it.why))?;
    if is_new {
        let Posted { track, car, lap, .. } = &posted;
        info!(
            "Lap {} from {sender}: {}, {:.3} s at {track} in {car}",
            lap.id, lap.driver, lap.time_s
        );
    }
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, Json(posted)))
}

async fn take_lap(
    site: &Arc<Site>,
    sender: IpAddr,
    headers: HeaderMap,
    body: &mut Body,
) -> Result<(Posted, bool), Rejection> {
    let too_large = || Rejection::too_large(tr!("board-too-large", most = LARGEST_POST >> 20));
    let length = body.size_hint().exact().unwrap_or(LARGEST_POST as u64);
    if length > LARGEST_POST as u64 {
        return Err(too_large());
    }
    site.posts.take(sender)?;
    let _room = site.upload_room.try_acquire_many(length as u32).map_err(|_| Rejection::busy())?;
    let too_slow =
        |_| Rejection::new(StatusCode::REQUEST_TIMEOUT, "too_slow", tr!("refusal-too-slow"));
    let read = async {
        let mut bytes = Vec::new();
        while let Some(part) = next_part(body).await {
            if bytes.len() + part.len() > LARGEST_POST {
                return Err(too_large());
            }
            bytes.extend(part);
        }
        Ok(bytes)
    };
    let body = timeout(BODY_TIME, read).await.map_err(too_slow)??;
    let check = move |site: &Site| {
        let key = signer(&headers, &body)?;
        if key.is_none() && site.options.is_signed_only {
            return Err(Rejection::refused("unsigned", tr!("refusal-unsigned")));
        }
        let claim = Claim::of(&body, key, &site.catalogue)?;
        site.database().check_driver(&claim.driver).map(|()| claim)
    };
    let claim = site.work(check).await?;
    site.posts.charge(sender, claim.duration().div_duration_f32(LAPS_WORTH) as u32);
    let (verdict, time) = site.prover.judge(claim).await?;
    site.metrics.note_proof(time);
    verdict
}

/// None at the end of the body, or where it breaks off.
async fn next_part(body: &mut Body) -> Option<Bytes> {
    poll_fn(|context| Pin::new(&mut *body).poll_frame(context)).await?.ok()?.into_data().ok()
}

fn signer(headers: &HeaderMap, body: &[u8]) -> Result<Option<PublicKey>, Rejection> {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let (key, signature) = match [KEY_HEADER, SIGNATURE_HEADER].map(text) {
        [None, None] => return Ok(None),
        [key, signature] => (key.and_then(PublicKey::from_hex), signature.unwrap_or_default()),
    };
    let key = key.filter(|key| key.has_signed(body, signature));
    key.map(Some).ok_or_else(|| Rejection::refused("bad_signature", tr!("refusal-bad-signature")))
}

pub(super) async fn catalogue(
    State(site): State<Arc<Site>>,
) -> Result<Json<boards::Catalogue>, Rejection> {
    let list = |site: &Site| {
        let (mut listed, own) = (boards::Catalogue::default(), &site.catalogue);
        listed.tracks = own.tracks().iter().map(|track| track.info.content.clone()).collect();
        listed.cars = own.cars.iter().map(|car| car.content.clone()).collect();
        Ok(Json(listed))
    };
    site.work(list).await
}

pub(super) async fn board(
    State(site): State<Arc<Site>>,
    Path((track, car)): Path<(String, String)>,
    query: MaybeSlice,
) -> Result<Json<Board>, Rejection> {
    let Slice { offset, limit, driver } = Slice::of(query)?;
    let read = move |site: &Site| {
        let (track, car) = (site.track(&track)?.content, site.car(&car)?);
        let rows = (offset, limit.unwrap_or(ROWS[0]).min(ROWS[1]));
        Ok(Json(site.database().board([&track, car], rows, driver.as_deref())?))
    };
    site.work(read).await
}

pub(super) async fn replay(
    State(site): State<Arc<Site>>,
    Path(lap): Path<String>,
) -> Result<impl IntoResponse, Rejection> {
    let missing = || Rejection::not_found(tr!("refusal-no-replay", lap = quoted(&lap)));
    let id: i64 = lap.parse().map_err(|_| missing())?;
    let bytes =
        site.work(move |site| Ok(site.database().replay(id)?)).await?.ok_or_else(missing)?;
    let name = format!("attachment; filename=lap-{id}.replay");
    Ok(([(header::CONTENT_DISPOSITION, name)], bytes))
}
