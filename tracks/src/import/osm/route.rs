//! Makes a course along a map's roads, through places that a person has chosen.

use chicane_data::{Finding, close_name, quoted};
use glam::DVec2;
use pathfinding::prelude::{bfs_reach, dijkstra};

use super::course::Course;
use super::graph::{Graph, Link};
use super::map::Map;
use super::tags::Tags;
use crate::import::projection::{Projection, on_earth};

const MOST_PLACES: usize = 50;
/// A place may be this many metres from a road.
const FURTHEST: f64 = 500.0;
/// In metres of detour: a turn, for each square radian; a U-turn; and passing a node again.
const TURN_COST: f64 = 12.0;
const U_TURN_COST: f64 = 5000.0;
const REVISIT_COST: f64 = 3000.0;

/// The roads are closed for the race, so one-way streets are driven either way.
pub(in crate::import) fn find(map: &Map, via: &[String], is_loop: bool) -> Result<Course, Finding> {
    if !(2..=MOST_PLACES).contains(&via.len()) {
        let message =
            format!("a route needs from 2 to {MOST_PLACES} places, and has {}", via.len());
        return Err(Finding::error("", message).help("give --via once for each, in racing order"));
    }
    let roads =
        map.ways.iter().filter(|it| it.tags.street_width().is_some() || it.tags.is_raceway());
    let graph = Graph::of(roads);
    let network = largest_network(&graph, is_loop);
    let stops = via.iter().map(|word| nearest_node(&graph, &network, locate(map, word)?, word));
    let mut stops = stops.collect::<Result<Vec<_>, _>>()?;
    let first = stops[0];
    stops.extend(is_loop.then_some(first));

    let (mut links, mut is_used) = (Vec::<usize>::new(), vec![false; graph.places.len()]);
    is_used[first] = true;
    for &[from, to] in stops.array_windows() {
        // A state is the link that was last driven, so that turns can be priced.
        let onwards = |&last: &Option<usize>| {
            let (graph, is_used) = (&graph, &is_used);
            let exits = &graph.exits[last.map_or(from, |link| graph.links[link].to)];
            exits.iter().map(move |&next| {
                let (link, turn) =
                    (&graph.links[next], last.map_or(0.0, |last| graph.turn(last, next)));
                let is_again = is_used[link.to] && link.to != to;
                let detours = [(turn > 2.6, U_TURN_COST), (is_again, REVISIT_COST)];
                let detours: f64 = detours.iter().filter(|it| it.0).map(|it| it.1).sum();
                (Some(next), (100.0 * (cost(link) + TURN_COST * turn * turn + detours)) as u64)
            })
        };
        let arrives = |last: &Option<usize>| last.map_or(from, |link| graph.links[link].to) == to;
        let (leg, _) = dijkstra(&links.last().copied(), onwards, arrives).unwrap_or_default();
        for link in leg.into_iter().skip(1).flatten() {
            is_used[graph.links[link].to] = true;
            // A place up a side street is passed by, and not driven to and back from.
            if links.pop_if(|last| *last == link ^ 1).is_none() {
                links.push(link);
            }
        }
    }
    while is_loop && links.len() > 1 && links[0] == links[links.len() - 1] ^ 1 {
        links = links[1..links.len() - 1].to_vec();
    }
    check(&graph, &links)?;
    let names = [&via[0], &via[via.len() - 1]];
    let name = format!("{} {} {}", names[0], if is_loop { "and" } else { "to" }, names[1]);
    let is_named = names.iter().all(|word| coordinates(word).is_none());
    Ok(Course::along(&graph, &links, is_loop, is_named.then_some(&name)))
}

/// Its length, and more for a lesser road or a tunnel.
fn cost(link: &Link) -> f64 {
    let tags = &link.way.tags;
    let narrowness = (8.0 / tags.street_width().unwrap_or(8.0)).max(1.0);
    link.step.length() * narrowness * if tags.is_tunnel() { 2.0 } else { 1.0 }
}

fn check(graph: &Graph, links: &[usize]) -> Result<(), Finding> {
    let help = "choose places further apart, or add one between them on the road that you mean";
    if links.is_empty() {
        return Err(Finding::error(
            "",
            "no route through these places goes anywhere without turning back",
        )
        .help(help));
    }
    let mut is_driven = vec![false; graph.links.len() / 2];
    let again = links.iter().find(|&link| std::mem::replace(&mut is_driven[link / 2], true));
    again.map_or(Ok(()), |&link| {
        let (link, place) = (&graph.links[link], graph.places[graph.links[link].from]);
        let road = link.way.tags.name().map_or("the road".to_owned(), quoted);
        let message = format!("the route must use {road} twice, at {:.5},{:.5}", place.y, place.x);
        Err(Finding::error("", message).help(help))
    })
}

/// The nodes of the largest set of roads that join up; for a loop, without its dead ends.
fn largest_network(graph: &Graph, is_loop: bool) -> Vec<usize> {
    let neighbours = |&node: &usize| graph.exits[node].iter().map(|&link| graph.links[link].to);
    let (mut is_seen, mut largest) = (vec![false; graph.places.len()], Vec::new());
    for node in 0..graph.places.len() {
        if !is_seen[node] {
            let network: Vec<_> =
                bfs_reach(node, neighbours).inspect(|&it| is_seen[it] = true).collect();
            largest = std::cmp::max_by_key(largest, network, Vec::len);
        }
    }
    let mut degrees: Vec<_> = graph.exits.iter().map(Vec::len).collect();
    let mut ends: Vec<_> =
        largest.iter().copied().filter(|&it| is_loop && degrees[it] == 1).collect();
    while let Some(end) = ends.pop() {
        degrees[end] = 0;
        for next in neighbours(&end) {
            degrees[next] = degrees[next].saturating_sub(1);
            ends.extend((degrees[next] == 1).then_some(next));
        }
    }
    largest.retain(|&node| degrees[node] > 0);
    largest
}

fn nearest_node(
    graph: &Graph,
    network: &[usize],
    place: DVec2,
    word: &str,
) -> Result<usize, Finding> {
    let plane = Projection::at(place);
    let distances = network.iter().map(|&node| (plane.place(graph.places[node]).length(), node));
    let (message, help) = match distances.min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((distance, node)) if distance <= FURTHEST => return Ok(node),
        Some((distance, _)) => (
            format!("{} is {:.1} km from the map's nearest road", quoted(word), distance / 1e3),
            "give the latitude first, as in 43.7347,7.4206, or use a larger map",
        ),
        None => ("the map has no roads that could make this route".to_owned(), "use a larger map"),
    };
    Err(Finding::error("", message).help(help))
}

fn coordinates(word: &str) -> Option<DVec2> {
    let (latitude, longitude) = word.split_once(',')?;
    on_earth(longitude.trim().parse().ok()?, latitude.trim().parse().ok()?)
}

/// A latitude and a longitude, or the name of something on the map.
fn locate(map: &Map, word: &str) -> Result<DVec2, Finding> {
    let ways =
        map.ways.iter().filter_map(|way| Some((*way.places.get(way.places.len() / 2)?, &way.tags)));
    let relations = map.relations.iter().filter_map(|relation| {
        Some((*map.ways[relation.ways.first()?.0].places.first()?, &relation.tags))
    });
    let things = ways.chain(map.nodes.iter().map(|(place, tags)| (*place, tags))).chain(relations);
    let wanted = word.trim().to_lowercase();
    let named = |matches: fn(&str, &str) -> bool| {
        let fits = |tags: &Tags| {
            ["name", "name:en"]
                .iter()
                .any(|key| tags.has(key) && matches(&tags.get(key).to_lowercase(), &wanted))
        };
        things.clone().find(|(_, tags)| fits(tags)).map(|(place, _)| place)
    };
    let partly = || named(|name, part| !part.is_empty() && name.contains(part));
    coordinates(word).or_else(|| named(|a, b| a == b)).or_else(partly).ok_or_else(|| {
        let help = match close_name(word, things.clone().filter_map(|it| it.1.name()).take(20_000))
        {
            Some(name) => format!("the nearest name is {}", quoted(name)),
            None => "give the name of a street or a building, or LATITUDE,LONGITUDE".to_owned(),
        };
        Finding::error("", format!("nothing on the map is named {}", quoted(word))).help(help)
    })
}
