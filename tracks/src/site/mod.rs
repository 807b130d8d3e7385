//! A track's surroundings, filed so that what is at any place is quickly found.

pub(crate) mod coast;
pub(crate) mod outline;

use chicane_data::Finding;
use glam::Vec2;

use crate::format::{BuildingKind, Cover, HeightGrid, MapPoint, Surroundings};
use crate::road::grid::Grid;
use coast::Coast;
use outline::{bounds, contains, distance_to_segment, is_within, signed_area, subdivided};

/// The furthest that a building may reach from corner to corner, in metres.
pub(crate) const LARGEST_BUILDING: f32 = 800.0;
/// Buildings within this many metres make a neighbourhood, and this share of them a town.
const NEIGHBOURHOOD: f32 = 130.0;
const TOWN: f32 = 0.04;
/// Round a marina, in metres.
const QUAYSIDE: f32 = 60.0;
/// The most pieces of other roads that are filed, each of up to 20 m.
const MOST_SPANS: usize = 200_000;
/// A heap of things in one place must still load, so only so many are looked at.
const MOST_TRIED: usize = 600;
const MOST_OVERLAPPING: usize = 24;

#[derive(Debug)]
pub(crate) struct Area {
    pub(crate) kind: Cover,
    pub(crate) outline: Vec<Vec2>,
    pub(crate) bounds: [Vec2; 2],
}

#[derive(Debug)]
pub(crate) struct Footprint {
    pub(crate) kind: BuildingKind,
    pub(crate) height: Option<f32>,
    /// Anticlockwise on a map with north up.
    pub(crate) outline: Vec<Vec2>,
    pub(crate) middle: Vec2,
    pub(crate) area: f32,
}

#[derive(Debug)]
pub(crate) struct Site {
    /// The smallest first.
    pub(crate) areas: Vec<Area>,
    pub(crate) footprints: Vec<Footprint>,
    /// Each line with its width.
    pub(crate) roads: Vec<(Vec<Vec2>, f32)>,
    pub(crate) coast: Coast,
    pub(crate) trees: Vec<Vec2>,
    heights: Vec<HeightGrid>,
    /// The bounds of each marina with its quays.
    quays: Vec<[Vec2; 2]>,
    /// The ends and the half width of each short piece of road.
    spans: Vec<([Vec2; 2], f32)>,
    span_grid: Grid,
    /// Footprints by their middles, and by all that they cover.
    middles: Grid,
    extents: Grid,
}

fn places(points: &[MapPoint]) -> Vec<Vec2> {
    let mut places: Vec<_> = points.iter().map(MapPoint::place).collect();
    places.dedup();
    places
}

fn span(outline: &[Vec2]) -> f32 {
    let [low, high] = bounds(outline.iter().copied());
    low.distance(high)
}

fn is_even(grid: &HeightGrid) -> bool {
    grid.rows.len() > 1 && grid.rows.iter().all(|row| row.0.len() == grid.rows[0].0.len().max(2))
}

/// The faults that the schema cannot see.
pub(crate) fn check(spec: &Surroundings, findings: &mut Vec<Finding>) {
    for (index, _) in spec.heights.iter().enumerate().filter(|(_, grid)| !is_even(grid)) {
        let path = format!("surroundings.heights[{index}].rows");
        let finding = Finding::error(path, "these rows are not all of one length");
        findings.push(finding.help("give each as many heights as the first"));
    }
    for (index, building) in spec.buildings.iter().enumerate() {
        if span(&places(&building.outline)) > LARGEST_BUILDING {
            let message = format!("this building is over the limit of {LARGEST_BUILDING} m across");
            let finding = Finding::error(format!("surroundings.buildings[{index}]"), message);
            findings.push(finding.help("look for a corner far from the rest, or part it in two"));
        }
    }
}

impl Site {
    pub(crate) fn new(spec: &Surroundings) -> Self {
        let areas = spec.areas.iter().map(|area| (area.kind, places(&area.outline)));
        let mut areas: Vec<_> = areas
            .map(|(kind, outline)| Area { kind, bounds: bounds(outline.iter().copied()), outline })
            .collect();
        areas.sort_by_cached_key(|area| signed_area(&area.outline).abs() as u64);

        let (mut footprints, mut extents) = (Vec::new(), Grid::new(48.0, []));
        for building in &spec.buildings {
            let mut outline = places(&building.outline);
            let (area, span) = (signed_area(&outline), span(&outline));
            if area.abs() < 1.0 || span > LARGEST_BUILDING {
                continue;
            }
            if outline.first() == outline.last() {
                outline.pop();
            }
            if area > 0.0 {
                outline.reverse();
            }
            let [low, high] = bounds(outline.iter().copied());
            let (kind, height, middle) = (building.kind, building.height, low.midpoint(high));
            extents.insert(footprints.len(), middle, span / 2.0);
            footprints.push(Footprint { kind, height, outline, middle, area: area.abs() });
        }

        let roads = spec.roads.iter().map(|road| (places(&road.line), road.width.unwrap_or(6.0)));
        let roads: Vec<_> = roads.collect();
        let (mut spans, mut span_grid) = (Vec::new(), Grid::new(24.0, []));
        for (line, width) in &roads {
            let points: Vec<_> = subdivided(line, 20.0).take(MOST_SPANS - spans.len()).collect();
            for &[from, to] in points.array_windows() {
                span_grid.insert(spans.len(), from.midpoint(to), (from.distance(to) + width) / 2.0);
                spans.push(([from, to], width / 2.0));
            }
        }
        let marinas = areas.iter().filter(|area| area.kind == Cover::Marina).take(MOST_OVERLAPPING);
        Self {
            quays: marinas
                .map(|area| [area.bounds[0] - QUAYSIDE, area.bounds[1] + QUAYSIDE])
                .collect(),
            coast: Coast::new(spec.coast.iter().map(|coast| places(&coast.line)).collect()),
            trees: places(&spec.trees),
            heights: spec.heights.iter().filter(|grid| is_even(grid)).cloned().collect(),
            middles: Grid::new(64.0, footprints.iter().map(|it| it.middle).enumerate()),
            areas,
            footprints,
            roads,
            spans,
            span_grid,
            extents,
        }
    }

    /// The measured height of the land, if there is any. The last grid's edges go on outwards.
    pub(crate) fn height(&self, place: Vec2) -> Option<f32> {
        let cell = |grid: &HeightGrid| (place - Vec2::new(grid.x, grid.z)) / grid.step;
        let last = |grid: &HeightGrid| {
            Vec2::new(grid.rows[0].0.len() as f32, grid.rows.len() as f32) - 1.0
        };
        let covering = self.heights.iter().find(|it| is_within([Vec2::ZERO, last(it)], cell(it)));
        let grid = covering.or(self.heights.last())?;
        let cell = cell(grid).clamp(Vec2::ZERO, last(grid) - 1e-3);
        let ([column, row], share) = (cell.as_usizevec2().to_array(), cell - cell.floor());
        let [north, south] = [row, row + 1].map(|row| {
            let heights = &grid.rows[row].0;
            heights[column] + (heights[column + 1] - heights[column]) * share.x
        });
        Some(north + (south - north) * share.y)
    }

    /// The share of the neighbourhood that is under roofs.
    pub(crate) fn built_share(&self, place: Vec2) -> f32 {
        let near = self.middles.near(place, NEIGHBOURHOOD).take(MOST_TRIED);
        let near = near.map(|index| &self.footprints[index]);
        // Weights that fall as 1 − (r/R)² add up to half the circle's area.
        let weighted = near.map(|it| {
            it.area * (1.0 - it.middle.distance_squared(place) / NEIGHBOURHOOD.powi(2)).max(0.0)
        });
        (weighted.sum::<f32>() / (std::f32::consts::FRAC_PI_2 * NEIGHBOURHOOD.powi(2))).min(1.0)
    }

    /// The areas that a place is in, with their numbers, the smallest first.
    pub(crate) fn areas_at(&self, place: Vec2) -> impl Iterator<Item = (usize, &Area)> {
        let near = self.areas.iter().enumerate().filter(move |it| is_within(it.1.bounds, place));
        near.take(MOST_OVERLAPPING).filter(move |(_, area)| contains(&area.outline, place))
    }

    /// The number of the area that puts a place under water.
    pub(crate) fn lake_at(&self, place: Vec2) -> Option<usize> {
        let (number, area) = self.areas_at(place).next()?;
        (area.kind == Cover::Water).then_some(number)
    }

    /// Between a town's buildings and round a marina, whatever the map leaves blank is paved.
    pub(crate) fn cover(&self, place: Vec2) -> Option<Cover> {
        let mut spans = self.span_grid.near(place, 0.0).take(MOST_TRIED).map(|it| self.spans[it]);
        if spans.any(|([from, to], half)| distance_to_segment(place, from, to) < half) {
            return Some(Cover::Tarmac);
        }
        let quay = |kind| if kind == Cover::Marina { Cover::Paving } else { kind };
        let mapped = self.areas_at(place).next().map(|(_, area)| quay(area.kind));
        let is_quay = || self.quays.iter().any(|&quay| is_within(quay, place));
        mapped.or_else(|| (self.built_share(place) > TOWN || is_quay()).then_some(Cover::Paving))
    }

    /// Whether a place is indoors. A grandstand's footprint is left free for its seats.
    pub(crate) fn is_built_on(&self, place: Vec2) -> bool {
        let mut near =
            self.extents.near(place, 0.0).take(MOST_TRIED).map(|it| &self.footprints[it]);
        near.any(|it| it.kind != BuildingKind::Grandstand && contains(&it.outline, place))
    }
}
