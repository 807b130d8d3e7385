//! Roads that fork from the main one and rejoin it.
//!
//! A branch begins and ends inside the main road, with its outer edge on the main road's, as a
//! slip road does. Each of its places stands for one of the main road's, by which a race is ranked.

mod course;
mod detour;
mod junction;

use std::ops::Range;

use chicane_data::{Finding, printable};

use super::Road;
use super::profile::Profile;
use crate::format::{BranchKind, BranchSpec, Places, TrackFile};
pub use detour::Detour;

/// The most metres of the main road that a metre of a branch may stand for.
const MOST_GAIN: f32 = 8.0;
/// A branch crosses the start line within so many metres of the main road, across and in height.
const GATE: [f32; 2] = [80.0, 4.0];
/// For this many metres each side of the start line, a branch keeps pace with the main road.
const NEAR_LINE: f32 = 12.0;
/// The longest row of pit boxes, in metres.
const MOST_BOXES: f32 = 200.0;

/// A road that forks from the main one, and rejoins it. Distances are in metres.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Branch {
    /// What it is for.
    pub kind: BranchKind,
    /// It may be empty, and is safe to print.
    pub name: String,
    /// Where it forks, along the main road.
    pub from: f32,
    /// Where it rejoins, along the main road.
    pub to: f32,
    /// Its own distances between its junctions, where barriers part it from the main road.
    pub apart: Range<f32>,
    /// Its own distance at which it crosses the start line, if it does.
    pub line: Option<f32>,
    /// The sides of the main road on which it forks and rejoins.
    pub(crate) sides: [usize; 2],
    /// Its index in the file's `branches`.
    pub entry: usize,
    road: Road,
    /// For each station, the metres of main road since the fork. They never fall.
    gains: Vec<f32>,
}

impl Branch {
    /// Its own centre line, from the fork to the join.
    pub fn road(&self) -> &Road {
        &self.road
    }

    /// The metres of main road since the fork that one of its own distances stands for.
    pub fn gain_at(&self, distance: f32) -> f32 {
        let steps = (distance / self.road.step).clamp(0.0, self.gains.len() as f32 - 1.0);
        let index = (steps as usize).min(self.gains.len() - 2);
        self.gains[index] + (self.gains[index + 1] - self.gains[index]) * (steps - index as f32)
    }

    /// Its own distance that stands for so many metres of main road since the fork.
    pub fn distance_for(&self, gain: f32) -> f32 {
        self.road.wrap(self.road.distance_of(self.gains.partition_point(|&it| it < gain)))
    }

    /// Its own distances along which, as a pit lane, it has boxes.
    pub(crate) fn boxes(&self) -> Range<f32> {
        let length = self.apart.end - self.apart.start;
        let inset = (0.2 * length).min(30.0).max((length - MOST_BOXES) / 2.0);
        self.apart.start + inset..self.apart.end - inset
    }

    /// Whether it forks to the right.
    pub fn forks_right(&self) -> bool {
        self.sides[0] == 1
    }

    /// The length of the main road that it takes the place of.
    pub fn span(&self) -> f32 {
        self.gains[self.gains.len() - 1]
    }
}

/// Adds the file's branches to a road that is otherwise complete.
pub(super) fn build(
    file: &TrackFile,
    main: &mut Road,
    places: &Places,
    findings: &mut Vec<Finding>,
) {
    let mut branches = Vec::<Branch>::new();
    for (entry, spec) in file.branches.iter().enumerate() {
        let kind = spec.kind.unwrap_or_default();
        if kind != BranchKind::Shortcut && branches.iter().any(|other| other.kind == kind) {
            let finding = Finding::error(
                format!("branches[{entry}].kind"),
                "a track has only one branch of this kind",
            );
            findings.push(finding.help("make this one a `shortcut`"));
            continue;
        }
        match branch(file, main, places, (entry, spec)) {
            Ok(branch) => branches.push(branch),
            Err(finding) => findings.push(finding),
        }
    }
    junction::fit(main, &mut branches, findings);
    main.branches = branches;
}

fn branch(
    file: &TrackFile,
    main: &Road,
    places: &Places,
    (entry, spec): (usize, &BranchSpec),
) -> Result<Branch, Finding> {
    let [path, from_path, to_path] =
        ["", ".from", ".to"].map(|key| format!("branches[{entry}]{key}"));
    let (from, span) = places.run((&spec.from, &from_path), (&spec.to, &to_path))?;
    if main.is_loop() && span > main.length() / 2.0 {
        let message = format!("this is {span:.0} m after the fork, which is over half a lap");
        return Err(
            Finding::error(to_path, message).help("check that `from` and `to` are in racing order")
        );
    }
    let (from, span) =
        (main.distance_of(main.index_at(from)), (span / main.step).round() * main.step);
    let course::Course { road, sides, apart, beside } =
        course::lay(file, spec, main, [from, span], &path)?;
    let crosses_line = main.is_loop() && from + span > main.length();
    let line = crosses_line.then(|| line_crossing(main, &road, spec, &path)).transpose()?;

    let to_line = main.length() - from;
    let near_line =
        line.iter().flat_map(|line| [-NEAR_LINE, NEAR_LINE].map(|by| (line + by, to_line + by)));
    let gains = gains(&road, &beside, near_line);
    if gains.windows(2).any(|pair| pair[1] - pair[0] > MOST_GAIN * road.step) {
        let message =
            format!("this branch is under 1/{MOST_GAIN} as long as the road that it cuts out");
        return Err(Finding::error(path, message).help("have it rejoin sooner"));
    }
    Ok(Branch {
        kind: spec.kind.unwrap_or_default(),
        name: spec.name.as_deref().map(printable).unwrap_or_default(),
        from,
        to: main.wrap(from + span),
        apart: road.distance_of(apart.start)..road.distance_of(apart.end),
        line,
        sides,
        entry,
        road,
        gains,
    })
}

/// Where a branch passes through the plane of the start line.
fn line_crossing(main: &Road, road: &Road, spec: &BranchSpec, path: &str) -> Result<f32, Finding> {
    let fault = |message| Finding::error(path, message).help("move it, or move `road.start`");
    if spec.kind == Some(BranchKind::Joker) {
        return Err(fault("a joker lap must not cross the start line"));
    }
    let line = &main.stations[0];
    let crossing = road.stations.windows(2).position(|pair| {
        let [here, next] = [0, 1].map(|i| pair[i].centre - line.centre);
        here.dot(line.forward) <= 0.0
            && next.dot(line.forward) > 0.0
            && pair[0].forward.dot(line.forward) > 0.8
            && here.dot(line.right).abs() < GATE[0]
            && here.dot(line.up).abs() < GATE[1]
    });
    let missing =
        || fault("this branch goes round the start line, and must cross it beside the main road");
    crossing.map(|index| road.distance_of(index)).ok_or_else(missing)
}

/// Where a branch is `beside` the main road its gain is known. Between, it rises evenly, by way of
/// any `knots`: each its own distance, and the gain there.
fn gains(road: &Road, beside: &[Option<f32>], knots: impl Iterator<Item = (f32, f32)>) -> Vec<f32> {
    let known = |index: usize| Some((road.distance_of(index), beside[index]?));
    let first = beside.iter().position(Option::is_none).and_then(|index| known(index - 1));
    let last = beside.iter().rposition(Option::is_none).and_then(|index| known(index + 1));
    let between = first.zip(last).map(|(first, last)| {
        let fits = |knot: &(f32, f32)| {
            first.0 < knot.0 && knot.0 < last.0 && first.1 < knot.1 && knot.1 < last.1
        };
        let knots = [first].into_iter().chain(knots.filter(fits)).chain([last]);
        let (distances, gains): (Vec<f64>, Vec<f64>) =
            knots.map(|(a, b)| (f64::from(a), f64::from(b))).unzip();
        Profile::new(&distances, gains)
    });
    let mut most = 0.0_f32;
    let gain = |(index, known): (usize, &Option<f32>)| {
        let even = || Some(between.as_ref()?.at(road.distance_of(index).into()) as f32);
        most = most.max(known.or_else(even).unwrap_or(0.0));
        most
    };
    beside.iter().enumerate().map(gain).collect()
}
