//! The boards as web pages. They have no script, and the templates escape all that they are given.

use std::cmp::Reverse;
use std::sync::Arc;

use askama::Template;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use chicane_content::tr;
use chicane_net::boards::{BoardLap, Content};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::api::{MaybeSlice, Slice};
use super::site::Site;
use crate::catalogue::TrackInfo;
use crate::database::DEEPEST_PLACE;
use crate::rejection::Rejection;

const ROWS_A_PAGE: u32 = 50;
const POLICY: &str =
    "default-src 'none'; style-src 'self'; img-src data:; base-uri 'none'; form-action 'none'";
const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
const UNBROKEN_HYPHEN: &str = "\u{2011}";
/// So many digits of a key tell apart two drivers whose names look alike.
const KEY_DIGITS: usize = 6;

#[derive(Template)]
#[template(path = "index.html")]
struct IndexPage {
    title: String,
    cards: Vec<Card>,
}

struct Card {
    track: TrackInfo,
    link: String,
    facts: String,
    /// The car, the driver and the time at the top of its fullest board.
    record: Option<[String; 3]>,
}

#[derive(Template)]
#[template(path = "board.html")]
struct BoardPage {
    title: String,
    track: TrackInfo,
    facts: String,
    tabs: Vec<Tab>,
    rows: Vec<Row>,
    /// The offsets of the pages before and after.
    neighbours: [Option<u32>; 2],
}

struct Tab {
    title: String,
    link: String,
    rows: u32,
    is_current: bool,
}

struct Row {
    lap: BoardLap,
    time: String,
    gap: String,
    key: String,
    /// Its assists and its set-up.
    tags: Vec<String>,
}

#[derive(Template)]
#[template(path = "refusal.html")]
struct RefusalPage {
    title: String,
}

/// The fixed words of the pages.
fn word(name: &str) -> String {
    match name {
        "boards" => tr!("web-boards"),
        "about" => tr!("web-about"),
        "cars" => tr!("word-cars"),
        "driver" => tr!("word-driver"),
        "time" => tr!("word-time"),
        "replay" => tr!("web-replay"),
        "bot" => tr!("board-bot"),
        "empty" => tr!("board-empty"),
        "quicker" => tr!("web-quicker"),
        "slower" => tr!("web-slower"),
        _ => tr!("web-how"),
    }
}

fn lap_time(lap: &BoardLap) -> String {
    let (seconds, millis) = (lap.time().as_secs(), lap.time().subsec_millis());
    format!("{}:{:02}.{millis:03}", seconds / 60, seconds % 60)
}

fn link(parts: &[&Content]) -> String {
    let parts =
        parts.iter().map(|part| format!("/{}", utf8_percent_encode(&part.name, NOT_IN_A_PATH)));
    format!("/boards{}", parts.collect::<String>())
}

fn facts(track: &TrackInfo) -> String {
    let length = tr!("unit-km", value = format!("{:.2}", track.length / 1000.0));
    match track.days_car {
        Some(_) => tr!(
            "web-days-track",
            day = track.content.name.replace('-', UNBROKEN_HYPHEN),
            length = length
        ),
        None => length,
    }
}

/// Each car, with how many rows it has on a track.
fn cars<'s>(site: &'s Site, track: &TrackInfo) -> Result<Vec<(&'s Content, u32)>, Rejection> {
    let counts = site.database().row_counts(&track.content)?;
    let rows =
        |car: &Content| counts.iter().find(|it| it.0 == car.fingerprint).map_or(0, |it| it.1);
    Ok(site.catalogue.cars.iter().map(|car| (&car.content, rows(&car.content))).collect())
}

/// The day's car, or else the one with the most rows.
fn main_car<'s>(site: &'s Site, track: &TrackInfo) -> Result<&'s Content, Rejection> {
    let fullest = cars(site, track)?.into_iter().min_by_key(|car| Reverse(car.1));
    site.car(track.days_car.as_deref().or(fullest.map(|car| &*car.0.name)).unwrap_or_default())
}

fn index_page(site: &Site) -> Result<IndexPage, Rejection> {
    let mut cards = Vec::new();
    for (index, own) in site.catalogue.tracks().iter().enumerate() {
        let (track, car) = (own.info.clone(), main_car(site, &own.info)?);
        let top = site.database().board([&track.content, car], (0, 1), None)?.laps.pop();
        let record = top.map(|lap| [car.title.clone(), lap.driver.clone(), lap_time(&lap)]);
        // An earlier day's track is of interest only if somebody drove it.
        if index == 0 || track.days_car.is_none() || record.is_some() {
            cards.push(Card { link: link(&[&track.content]), facts: facts(&track), track, record });
        }
    }
    Ok(IndexPage { title: tr!("web-boards"), cards })
}

fn board_page(
    site: &Site,
    track: &str,
    car: Option<&str>,
    offset: u32,
) -> Result<BoardPage, Rejection> {
    let track = site.track(track)?;
    let car = car.map_or_else(|| main_car(site, &track), |car| site.car(car))?;
    let read = |rows| site.database().board([&track.content, car], rows, None);
    let (board, best) = (read((offset, ROWS_A_PAGE))?, read((0, 1))?.laps.pop());
    let row = |lap: BoardLap| {
        let gap =
            best.as_ref().filter(|best| best.id != lap.id).map(|best| lap.time_s - best.time_s);
        Row {
            time: lap_time(&lap),
            gap: gap.map(|gap| format!("+{gap:.3}")).unwrap_or_default(),
            key: lap
                .key
                .as_ref()
                .map_or(tr!("board-unsigned"), |key| key.chars().take(KEY_DIGITS).collect()),
            tags: lap.tags(),
            lap,
        }
    };
    let tab = |(other, rows): (&Content, u32)| Tab {
        title: other.title.clone(),
        link: link(&[&track.content, other]),
        rows,
        is_current: other == car,
    };
    let next = offset.saturating_add(ROWS_A_PAGE);
    Ok(BoardPage {
        title: format!("{} · {}", track.content.title, car.title),
        facts: facts(&track),
        tabs: cars(site, &track)?.into_iter().map(tab).collect(),
        neighbours: [
            (offset > 0).then(|| offset.saturating_sub(ROWS_A_PAGE)),
            (u64::from(next) < board.rows && next < DEEPEST_PLACE).then_some(next),
        ],
        rows: board.laps.into_iter().map(row).collect(),
        track,
    })
}

async fn respond<Page: Template>(
    site: Arc<Site>,
    make: impl FnOnce(&Site) -> Result<Page, Rejection> + Send + 'static,
) -> Response {
    let drawn = site.work(|site| make(site)?.render().map_err(Rejection::fault)).await;
    let (status, page) = match drawn {
        Ok(page) => (StatusCode::OK, page),
        Err(it) => (it.status, RefusalPage { title: it.why }.render().unwrap_or_default()),
    };
    (status, [(header::CONTENT_SECURITY_POLICY, POLICY)], Html(page)).into_response()
}

pub(super) async fn index(State(site): State<Arc<Site>>) -> Response {
    respond(site, index_page).await
}

pub(super) async fn track(
    State(site): State<Arc<Site>>,
    Path(track): Path<String>,
    query: MaybeSlice,
) -> Response {
    respond(site, move |site| board_page(site, &track, None, Slice::of(query)?.offset)).await
}

pub(super) async fn board(
    State(site): State<Arc<Site>>,
    Path((track, car)): Path<(String, String)>,
    query: MaybeSlice,
) -> Response {
    respond(site, move |site| board_page(site, &track, Some(&car), Slice::of(query)?.offset)).await
}

pub(super) async fn style() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "text/css")], include_str!("../../templates/boards.css"))
}
