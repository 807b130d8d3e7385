//! Chooses a lap from a map, and finds its name, its pit lane and its start line.

use chicane_data::{Finding, quoted};
use glam::DVec2;

use super::course::Course;
use super::graph::{Graph, Link};
use super::layouts::{Layout, Layouts};
use super::map::{Map, Relation, Way, joined};
use super::tags::Tags;
use crate::import::projection::Projection;
use crate::import::{ImportRequest, counted};
use crate::site::outline::contains;

const MOST_LISTED: usize = 9;
const MOST_RELATIONS: usize = 40;
/// A layout that is this share longer or shorter than the nearest to a length is as good.
const LENGTH_SLACK: f64 = 0.004;
/// Words in the names of bypasses, and in those of whole circuits.
const BYPASS: [&str; 17] = [
    "penalty",
    "moto",
    "motogp",
    "motorcycle",
    "bike",
    "short",
    "shortcut",
    "cutting",
    "junior",
    "rallycross",
    "runoff",
    "escape",
    "link",
    "ex",
    "old",
    "former",
    "school",
];
const CIRCUIT: [&str; 13] = [
    "circuit",
    "circuito",
    "raceway",
    "speedway",
    "autodromo",
    "autódromo",
    "autodrom",
    "autodrome",
    "motodrom",
    "motorsport",
    "motorsports",
    "ring",
    "rennstrecke",
];

/// The laps of one relation, or of all the raceways.
struct Group<'m> {
    layouts: Layouts<'m>,
    relation: Option<&'m Relation>,
}

#[derive(Clone, Copy)]
struct Choice<'g, 'm> {
    group: &'g Group<'m>,
    layout: &'g Layout,
}

impl Choice<'_, '_> {
    /// A lap that a mapper has spelt out is likelier than one that is only possible.
    fn score(&self) -> f64 {
        self.layout.score * if self.group.relation.is_some() { 1.2 } else { 1.0 }
    }

    fn is_like(&self, other: &Self, share: f64) -> bool {
        let difference = match std::ptr::eq(self.group, other.group) {
            true => self.group.layouts.difference(self.layout, other.layout),
            false => 50.0 * (self.layout.length - other.layout.length).abs(),
        };
        difference < share * self.layout.length
    }
}

/// The score of a metre of raceway: the most for a one-way, named and paved road for cars.
fn raceway_worth(link: &Link) -> Option<f64> {
    let tags = &link.way.tags;
    let sport = tags.get("sport");
    let factors = [
        (tags.direction() == 0.0, if link.sense > 0.0 { 0.5 } else { 0.45 }),
        (tags.name().is_some(), 1.1),
        (tags.is_named_with(&BYPASS) || tags.has("disused") || tags.has("service"), 0.2),
        (!matches!(tags.get("surface"), "" | "asphalt" | "paved"), 0.4),
        (!sport.is_empty() && !sport.split(';').any(|it| it.trim() == "motor"), 0.3),
    ];
    let worth = factors.into_iter().filter(|it| it.0).map(|it| it.1).product();
    (tags.direction() * link.sense >= 0.0).then_some(worth)
}

fn is_pit(way: &Way, role: &str) -> bool {
    role.starts_with("pit") || way.tags.is_raceway() && way.tags.is_pit_lane()
}

fn groups<'m>(map: &'m Map) -> Vec<Group<'m>> {
    let graph = |ways: Vec<_>| {
        let mut graph = Graph::of(ways);
        graph.close_gaps();
        graph
    };
    let circuits = map.relations.iter().filter(|it| it.tags.get("type") != "multipolygon");
    let of_relation = |relation: &'m Relation| {
        let members = relation.ways.iter().filter(|(way, role)| !is_pit(&map.ways[*way], role));
        // A race may run against a street's traffic, so one-way streets only vote on its direction.
        let worth = |link: &Link| {
            let tags = &link.way.tags;
            let vote = if tags.is_raceway() { 0.3 } else { 0.1 } * tags.direction();
            Some(1.0 + link.sense * (vote + 0.01))
        };
        let ways = members.map(|it| &map.ways[it.0]).collect();
        Group { layouts: Layouts::find(graph(ways), worth), relation: Some(relation) }
    };
    let mut raceways: Vec<_> =
        map.ways.iter().filter(|it| it.tags.is_raceway() && !is_pit(it, "")).collect();
    // A short course may be drawn over the main one.
    raceways.sort_by_cached_key(|way| way.tags.is_named_with(&BYPASS));
    let loose = Group { layouts: Layouts::find(graph(raceways), raceway_worth), relation: None };
    circuits.take(MOST_RELATIONS).map(of_relation).chain([loose]).collect()
}

pub(in crate::import) fn find(
    map: &Map,
    request: &ImportRequest,
    notes: &mut Vec<String>,
) -> Result<Course, Finding> {
    let groups = groups(map);
    let all = groups
        .iter()
        .flat_map(|group| group.layouts.all.iter().map(move |layout| Choice { group, layout }));
    let mut all: Vec<_> = all.collect();
    all.sort_by(|a, b| b.score().total_cmp(&a.score()));
    // Layouts that go other ways come first, and then those that differ by a chicane.
    let mut listed = Vec::<Choice>::new();
    for (share, most) in [(0.3, MOST_LISTED - 3), (0.04, MOST_LISTED)] {
        for choice in all.iter().filter(|choice| choice.layout.score > 0.0) {
            if listed.len() < most && listed.iter().all(|other| !choice.is_like(other, share)) {
                listed.push(*choice);
            }
        }
    }
    let describe = |(number, choice): (usize, &Choice)| {
        let name = choice.group.relation.and_then(|it| it.tags.name());
        let name = name.map(|name| format!(" {}", quoted(name))).unwrap_or_default();
        format!("{number}{name} ({:.0} m)", choice.layout.length)
    };
    let list = (1..).zip(&listed).map(describe).collect::<Vec<_>>().join(", ");
    let likeliest = *listed.first().ok_or_else(|| no_lap(map))?;
    let chosen = match (request.layout, request.length) {
        (Some(number), _) => *listed.get(number.wrapping_sub(1)).ok_or_else(|| {
            Finding::error("", format!("the map has no layout {number}"))
                .help(format!("it has {list}"))
        })?,
        (None, Some(length)) => {
            let error = |choice: &Choice| (choice.layout.length / length - 1.0).abs();
            let least = all.iter().map(error).fold(f64::MAX, f64::min);
            if least > 0.02 {
                notes.push(format!("no layout is within 2% of {length} m, so this is the nearest"));
            }
            all.iter().copied().find(|it| error(it) <= least + LENGTH_SLACK).unwrap_or(likeliest)
        }
        (None, None) => likeliest,
    };
    if listed.len() > 1 {
        let length = chosen.layout.length;
        notes.push(format!(
            "took a layout of {length:.0} m; --layout or --length chooses among {list}"
        ));
    }
    Ok(course(map, chosen))
}

fn course(map: &Map, Choice { group, layout }: Choice) -> Course {
    let (graph, links) = (&group.layouts.graph, group.layouts.links(layout));
    let name = group.relation.and_then(|it| it.tags.name()).or_else(|| name(map, graph, &links));
    let mut course = Course::along(graph, &links, true, name);
    let members = group.relation.iter().flat_map(|relation| &relation.ways);
    let members = members.filter(|(_, role)| role.starts_with("pit")).map(|it| &map.ways[it.0]);
    let mut pits: Vec<_> = members.collect();
    if pits.is_empty() {
        pits.extend(
            map.ways.iter().filter(|it| is_pit(it, "") && it.tags.get("sport") != "karting"),
        );
    }
    // A lane for a support race, or for a shorter layout, says so in its name.
    let is_plain = |way: &&Way| way.tags.name().is_none_or(|it| it.split(' ').count() <= 2);
    let plain = pits.iter().copied().filter(is_plain).map(|way| &way.places[..]);
    let main = joined(plain, true);
    let mut lanes = joined(pits.iter().map(|way| &way.places[..]), true);
    lanes.sort_by_key(|lane| !main.iter().take(50).any(|it| lane.contains(&it[it.len() / 2])));
    course.pit_lanes = lanes;

    let roles =
        group.relation.iter().flat_map(|it| &it.nodes).map(|(place, role)| (*place, role.as_str()));
    let marked = roles.chain(map.nodes.iter().map(|(place, tags)| (*place, tags.get("raceway"))));
    let (starts, finishes): (Vec<_>, Vec<_>) = marked
        .filter(|(_, role)| role.contains("start") || role.contains("finish"))
        .partition(|(_, role)| role.contains("start"));
    course.start_lines = starts.into_iter().chain(finishes).map(|it| it.0).collect();
    course
}

/// The name of the grounds that the lap is in, or of a way that is no mere corner.
fn name<'m>(map: &'m Map, graph: &Graph<'m>, links: &[usize]) -> Option<&'m str> {
    let plane = Projection::at(graph.places[graph.links[links[0]].from]);
    let surrounds = |places: &[DVec2]| {
        contains(
            &places.iter().map(|&it| plane.place(it).as_vec2()).collect::<Vec<_>>(),
            glam::Vec2::ZERO,
        )
    };
    let is_venue = |tags: &Tags| {
        tags.has("leisure") && !tags.has("highway") && tags.get("sport").contains("motor")
    };
    let mut venues = map.ways.iter().filter(|way| is_venue(&way.tags) && surrounds(&way.places));
    let on_lap = || links.iter().map(|&link| &graph.links[link].way.tags);
    let whole = on_lap().next().and_then(Tags::name).filter(|&name| {
        10 * on_lap().filter(|tags| tags.name() == Some(name)).count() >= 9 * links.len()
    });
    let titled =
        on_lap().filter(|tags| tags.is_named_with(&CIRCUIT) && !tags.is_named_with(&BYPASS));
    whole
        .or_else(|| venues.find_map(|way| way.tags.name()))
        .or_else(|| titled.filter_map(Tags::name).find(|name| name.contains(' ')))
}

fn no_lap(map: &Map) -> Finding {
    let count =
        |is_wanted: fn(&Tags) -> bool| map.ways.iter().filter(|it| is_wanted(&it.tags)).count();
    let raceways: f64 = map.ways.iter().filter(|it| it.tags.is_raceway()).map(Way::length).sum();
    let streets = count(|tags| tags.street_width().is_some());
    let has = [
        format!("{} ({:.0} m)", counted(count(Tags::is_raceway), "raceway"), raceways.abs()),
        counted(streets, "other road"),
        counted(count(|tags| tags.has("building")), "building"),
    ];
    let help = match streets > 0 || raceways > 0.0 {
        true => "race along its roads by giving two or more places with --via",
        false => "fetch the ways tagged highway=raceway, with their nodes or their geometry",
    };
    let message =
        format!("the map has no closed lap: it has {}, {} and {}", has[0], has[1], has[2]);
    Finding::error("", message).help(help)
}
