//! `--place`: Nominatim finds a name, Overpass gives its map, and Terrarium tiles its heights.

use anyhow::{Context, bail};
use chicane_data::{printable, quoted};
use chicane_system::console;
use chicane_tracks::{Elevation, ImportRequest, Imported, import_with};
use serde::Deserialize;

use super::client::{Client, Request};
use crate::cli::progress::Progress;

/// In metres: how far from a town its circuit is looked for, how far from a circuit's middle its
/// raceways, and how far from a town's middle a route may go.
const NEAR_TOWN: f64 = 10_000.0;
const NEAR_CIRCUIT: f64 = 5000.0;
const TOWN: f64 = 2500.0;
/// The reach of the surroundings beyond the road, in metres.
const SURROUNDINGS: f64 = 1000.0;
/// Each set of tiles: its finest zoom, and its reach beyond the road in metres.
const TILES: [(u8, f64); 2] = [(13, 500.0), (11, 3000.0)];
const MOST_TILES: usize = 16;
const RACEWAYS: [&str; 3] = ["way[highway=raceway]", "relation[type=circuit]", "node[raceway]"];
const SCENERY: [&str; 9] = [
    "way[highway]",
    "wr[building]",
    "wr[natural~\"^(wood|water|beach|sand|coastline)$\"]",
    "wr[landuse~\"^(forest|grass|meadow|reservoir|basin|cemetery)$\"]",
    "wr[leisure]",
    "way[man_made~\"^(pier|breakwater)$\"]",
    "way[amenity=parking]",
    "node[natural=tree]",
    "node[name]",
];

#[derive(clap::Args)]
pub(super) struct Addresses {
    /// The Nominatim search that --place asks
    #[arg(
        long,
        value_name = "URL",
        env = "CHICANE_NOMINATIM",
        default_value = "https://nominatim.openstreetmap.org/search"
    )]
    nominatim: String,
    /// The Overpass interpreter that --place asks
    #[arg(
        long,
        value_name = "URL",
        env = "CHICANE_OVERPASS",
        default_value = "https://overpass-api.de/api/interpreter"
    )]
    overpass: String,
    /// The Terrarium tiles that --place fetches, with {z}, {x} and {y}
    #[arg(
        long,
        value_name = "URL",
        env = "CHICANE_TERRARIUM",
        default_value = "https://s3.amazonaws.com/elevation-tiles-prod/terrarium/{z}/{x}/{y}.png"
    )]
    terrarium: String,
}

/// One of Nominatim's results.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Found {
    place_id: u64,
    lat: String,
    lon: String,
    #[serde(rename = "type")]
    kind: String,
    name: String,
    display_name: String,
    extratags: serde_json::Value,
}

impl Found {
    fn is_circuit(&self) -> bool {
        matches!(self.kind.as_str(), "raceway" | "circuit")
            || self.extratags["sport"].as_str().is_some_and(|sport| sport.contains("motor"))
    }
}

/// The least longitude and latitude, and the greatest.
type Bounds = [[f64; 2]; 2];

fn grown([[west, south], [east, north]]: Bounds, metres: f64) -> Bounds {
    let up = metres / 111_200.0;
    let across = up / south.to_radians().cos().max(0.1);
    let corner = |lon: f64, lat: f64| [lon.clamp(-180.0, 179.99999), lat.clamp(-85.0, 85.0)];
    [corner(west - across, south - up), corner(east + across, north + up)]
}

pub(super) fn import(
    place: &str,
    addresses: &Addresses,
    mut request: ImportRequest,
) -> anyhow::Result<Imported> {
    let (mut client, is_route) = (Client::new(), !request.via.is_empty());
    let found = search(&mut client, &addresses.nominatim, place, !is_route)?;
    console::note(format_args!("found {}", printable(&found.display_name)));
    let middle =
        found.lon.parse::<f64>().ok().zip(found.lat.parse::<f64>().ok()).map(<[f64; 2]>::from);
    let middle = middle.filter(|it| it[0].abs() <= 180.0 && it[1].abs() <= 90.0);
    let middle = middle.context("Nominatim's answer has no position")?;

    let (wanted, reach): (&[_], _) = match (is_route, found.is_circuit()) {
        (true, _) => (&SCENERY, TOWN),
        (false, true) => (&RACEWAYS, NEAR_CIRCUIT),
        (false, false) => (&RACEWAYS, NEAR_TOWN),
    };
    console::note("fetching its map");
    let map = overpass(&mut client, &addresses.overpass, wanted, grown([middle; 2], reach))?;
    // The track takes this for its name if the map has none.
    let file = format!(
        "{}.json",
        if found.name.is_empty() { place } else { &found.name }.replace(['/', '\\'], " ")
    );
    let bounds = import_with(&file, &map, &request)?.bounds.context("the map is not in degrees")?;
    if !is_route {
        console::note("fetching its surroundings");
        let around =
            overpass(&mut client, &addresses.overpass, &SCENERY[..8], grown(bounds, SURROUNDINGS))?;
        request.map = Some(("Overpass's answer".to_owned(), around));
    }
    if request.elevation.is_empty() {
        console::note("fetching its heights");
        request.elevation =
            heights(&mut client, &addresses.terrarium, bounds).unwrap_or_else(|error| {
                console::warn(format_args!("{error:#}; going on without heights"));
                Vec::new()
            });
    }
    Ok(import_with(&file, &map, &request)?)
}

/// With `wants_circuit`, a circuit on either of the first two pages wins over the first result.
fn search(
    client: &mut Client,
    url: &str,
    place: &str,
    wants_circuit: bool,
) -> anyhow::Result<Found> {
    const PAGE: usize = 10;
    let mut results = Vec::<Found>::new();
    for _ in 0..2 {
        let seen: Vec<_> = results.iter().map(|found| found.place_id.to_string()).collect();
        let (seen, limit) = (seen.join(","), PAGE.to_string());
        let mut query =
            vec![("q", place), ("format", "jsonv2"), ("limit", &limit), ("extratags", "1")];
        query.extend((!seen.is_empty()).then_some(("exclude_place_ids", seen.as_str())));
        let request = Request { service: "Nominatim", url, query: &query, is_rationed: true };
        let read = |bytes: &[u8]| {
            serde_json::from_slice(bytes).context("Nominatim's answer is not a list of places")
        };
        let page: Vec<Found> = client.get(&request, read)?;
        let is_last = page.len() < PAGE || !wants_circuit || page.iter().any(Found::is_circuit);
        results.extend(page);
        if is_last {
            break;
        }
    }
    if results.is_empty() {
        bail!("Nominatim knows no place named {}; try its local name, or its town", quoted(place));
    }
    let circuit = results.iter().position(|found| wants_circuit && found.is_circuit());
    Ok(results.swap_remove(circuit.unwrap_or(0)))
}

fn overpass(
    client: &mut Client,
    url: &str,
    wanted: &[&str],
    bounds: Bounds,
) -> anyhow::Result<Vec<u8>> {
    #[derive(Deserialize)]
    struct Answer {
        #[serde(rename = "elements")]
        _elements: serde::de::IgnoredAny,
        remark: Option<String>,
    }
    let [[west, south], [east, north]] = bounds;
    let area = format!("({south:.4},{west:.4},{north:.4},{east:.4});");
    let query = format!("[out:json][timeout:90];({}{area});out geom;", wanted.join(&area));
    let request =
        Request { service: "Overpass", url, query: &[("data", &query)], is_rationed: true };
    client.get(&request, |bytes| {
        let answer: Answer =
            serde_json::from_slice(bytes).context("Overpass's answer is not a map")?;
        // A query that runs out of time or memory still succeeds, with a part of its answer.
        match answer.remark.filter(|remark| remark.contains("error")) {
            Some(remark) => bail!(
                "Overpass gave up: {}; try again later, or another with --overpass",
                printable(&remark)
            ),
            None => Ok(bytes.to_vec()),
        }
    })
}

fn heights(client: &mut Client, pattern: &str, bounds: Bounds) -> anyhow::Result<Vec<Elevation>> {
    let covering = |(finest, reach): (u8, f64)| {
        let at_zoom = |zoom: u8| {
            let [[west, south], [east, north]] =
                grown(bounds, reach).map(|it| Elevation::tile_at(it, zoom));
            let tiles = (west..=east).flat_map(|x| (north..=south).map(move |y| (zoom, x, y)));
            tiles.take(MOST_TILES + 1).collect::<Vec<_>>()
        };
        (0..=finest).rev().map(at_zoom).find(|tiles| tiles.len() <= MOST_TILES).unwrap_or_default()
    };
    let (tiles, progress) =
        (Vec::from_iter(TILES.into_iter().flat_map(covering)), Progress::new("Fetching"));
    let fetch = |&(zoom, x, y): &(u8, u32, u32)| {
        let parts = [("{z}", zoom.into()), ("{x}", x), ("{y}", y)];
        let url = parts
            .iter()
            .fold(pattern.to_owned(), |url, (mark, it)| url.replace(mark, &it.to_string()));
        progress.add(1.0 / tiles.len() as f64);
        let request =
            Request { service: "the Terrarium tiles", url: &url, query: &[], is_rationed: false };
        client.get(&request, |bytes| Ok(Elevation::read(&format!("{zoom}/{x}/{y}.png"), bytes)?))
    };
    tiles.iter().map(fetch).collect()
}
