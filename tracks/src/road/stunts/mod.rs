//! Builds the file's stunts into the centre line, before any station is made.

mod shapes;

use chicane_data::Finding;
use glam::Vec3Swizzles;

use super::Road;
use super::centre_line::CentreLine;
use super::curve::turn;
use super::profile::smoothstep;
use super::sections::Section;
use crate::format::{Half, Places, Structure, StuntKind, StuntSpec};
use crate::remap::Insertion;
use shapes::{Piece, Sample};

/// Banking past the first angle makes a wall ride, which goes on down to the second. In degrees.
const WALL: [f32; 2] = [45.0, 15.0];
/// A wall ride rises from so far before its bend to so far into it, in metres.
const WALL_RAMP: [f32; 2] = [-25.0, 45.0];
/// A wall ride's bend is tighter than this radius, in metres.
const WIDEST_BEND: f64 = 300.0;
/// The run-off in a loop or a corkscrew, in metres.
const RUNOFF: f32 = 0.8;

/// A piece of road that only speed holds a car on. Distances are along the built road, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stunt {
    /// What it is.
    pub kind: StuntKind,
    /// Where it leaves the ground.
    pub from: f32,
    /// From there until it is on the ground again.
    pub length: f32,
    /// Its middle.
    pub at: f32,
    /// Its index in the file's `stunts`. A wall ride that is made by `bank` has none.
    pub entry: Option<usize>,
}

/// Returns the file's stunts that could be built, each with its index.
pub(super) fn build<'s>(
    specs: &'s [StuntSpec],
    (line, sections): (&mut CentreLine, &mut Vec<Section>),
    places: &mut Places,
    findings: &mut Vec<Finding>,
) -> Vec<(usize, &'s StuntSpec)> {
    let (mut pieces, mut built) = (Vec::<(usize, Piece)>::new(), Vec::new());
    for (index, spec) in specs.iter().enumerate() {
        let path = format!("stunts[{index}]");
        let piece = misplaced_key(spec, &path).map_or(Ok(()), Err).and_then(|()| {
            let at = places.distance(&spec.at, &format!("{path}.at"))?;
            let middle = line.ring.step(0, (f64::from(at) / line.step).round() as isize);
            if spec.kind == StuntKind::WallRide {
                return bank_bend(spec, middle, line, &path).map(|()| None);
            }
            let piece = shape(spec, middle, line, &path)?;
            clash(&piece, &pieces, sections, &path).map_or(Ok(Some(piece)), Err)
        });
        match piece {
            Ok(piece) => {
                pieces.extend(piece.map(|piece| (index, piece)));
                built.push((index, spec));
            }
            Err(finding) => findings.push(finding),
        }
    }
    // From the last, so that the others' samples keep their numbers.
    pieces.sort_by_key(|(_, piece)| std::cmp::Reverse(*piece.replaces.start()));
    for (_, piece) in &pieces {
        places.remap.insertions.insert(0, splice(piece, line, sections));
    }
    let steeper = |i: usize, angle: f32| line.banks[i].abs() > angle;
    for (first, count) in line.ring.runs(|i| steeper(i, WALL[1])) {
        let run = || line.ring.around(first, 0, count - 1);
        if run().any(|i| steeper(i, WALL[0] + 0.01)) {
            run().for_each(|i| sections[i].make_stunt());
        }
    }
    built
}

/// Each run of stunt stations, with the file's stunt that lies in it.
pub(super) fn list(road: &Road, built: &[(usize, &StuntSpec)], places: &Places) -> Vec<Stunt> {
    let stunt = |(first, count)| {
        let (from, length) = (road.distance_of(first), road.distance_of(count));
        let spec = built.iter().find(|(_, spec)| {
            places
                .distance(&spec.at, "")
                .is_ok_and(|at| road.ahead(from, at).is_some_and(|on| on < length))
        });
        let kind = spec.map_or(StuntKind::WallRide, |(_, spec)| spec.kind);
        let (at, entry) = (road.wrap(from + length / 2.0), spec.map(|&(index, _)| index));
        Stunt { kind, from, length, at, entry }
    };
    road.ring.runs(|i| road.stations[i].stunt).into_iter().map(stunt).collect()
}

impl Section {
    fn make_stunt(&mut self) {
        (self.stunt, self.structure) = (true, Structure::Bridge);
    }
}

fn misplaced_key(spec: &StuntSpec, path: &str) -> Option<Finding> {
    let is_wall = spec.kind == StuntKind::WallRide;
    let keys = [
        ("height", is_wall && spec.height.is_some()),
        ("side", is_wall && spec.side.is_some()),
        ("bank", !is_wall && spec.bank.is_some()),
        ("length", spec.kind == StuntKind::Loop && spec.length.is_some()),
    ];
    let (key, _) = keys.into_iter().find(|&(_, is_misplaced)| is_misplaced)?;
    let message = format!("this kind of stunt takes no `{key}`");
    Some(Finding::error(format!("{path}.{key}"), message).help("remove it"))
}

fn shape(spec: &StuntSpec, middle: usize, line: &CentreLine, path: &str) -> Result<Piece, Finding> {
    let within = |key: &str, value: f32, [least, most]: [f32; 2]| {
        let message = || format!("`{key}` is {value}, but must be from {least} to {most} here");
        match (least..=most).contains(&value) {
            true => Ok(f64::from(value)),
            false => Err(Finding::error(format!("{path}.{key}"), message())),
        }
    };
    let side = if spec.side == Some(Half::Left) { -1.0 } else { 1.0 };
    let piece = if spec.kind == StuntKind::Loop {
        let height = within("height", spec.height.unwrap_or(40.0), [24.0, 80.0])?;
        shapes::vertical_loop(line, middle, height, side)
    } else {
        let height = within("height", spec.height.unwrap_or(20.0), [12.0, 40.0])?;
        let usual = (11.0 * height as f32).clamp(140.0, 400.0);
        let length = within("length", spec.length.unwrap_or(usual), [140.0, 400.0])?;
        shapes::corkscrew(line, middle, [height, length], side)
    };
    piece.map_err(|reach| {
        let limit = if line.ring.is_loop { "the start line" } else { "an end of the road" };
        Finding::error(format!("{path}.at"), format!("this stunt is too near {limit}"))
            .help(format!("it takes {reach:.0} m of road before its middle, and as much after"))
    })
}

fn clash(
    piece: &Piece,
    others: &[(usize, Piece)],
    sections: &[Section],
    path: &str,
) -> Option<Finding> {
    let (first, last) = (*piece.replaces.start(), *piece.replaces.end());
    let overlaps =
        |other: &Piece| *other.replaces.start() <= last && first <= *other.replaces.end();
    let taken = &sections[first..=last];
    let what = match others.iter().find(|(_, other)| overlaps(other)) {
        Some((index, _)) => format!("`stunts[{index}]`"),
        None if taken.iter().any(|section| section.gap) => "a jump's gap".to_owned(),
        None if taken.iter().any(|it| it.structure == Structure::Tunnel) => "a tunnel".to_owned(),
        None => return None,
    };
    let help =
        format!("it takes {} m of road before its middle, and as much after", taken.len() / 2);
    Some(Finding::error(format!("{path}.at"), format!("this stunt runs into {what}")).help(help))
}

/// Banks the bend round a sample, or the length that the file gives.
fn bank_bend(
    spec: &StuntSpec,
    middle: usize,
    line: &mut CentreLine,
    path: &str,
) -> Result<(), Finding> {
    let ring = line.ring;
    let curvature = |by: isize| {
        let [a, b, c] = [-3, 0, 3].map(|on| line.centres[ring.step(middle, by + on)].xz());
        turn(b - a, c - b) / (3.0 * line.step)
    };
    let way = curvature(0).signum();
    let bends = |by: isize| way * curvature(by) > 1.0 / WIDEST_BEND;
    if !bends(0) {
        return Err(Finding::error(
            format!("{path}.at"),
            "a wall ride needs a bend, and this is straight",
        )
        .help(format!("put it where the radius is under {WIDEST_BEND} m")));
    }
    let reach = |sign: isize| {
        let bend = || (1..ring.count as isize / 2).take_while(|n| bends(n * sign)).count() as f32;
        spec.length.map_or_else(bend, |length| length / 2.0)
    };
    let (back, ahead, [before, into]) = (reach(-1), reach(1), WALL_RAMP);
    let bank = -way as f32 * spec.bank.unwrap_or(70.0);
    // A short bend still reaches its full angle, in its middle.
    let into = into.min((back + ahead) / 2.0);
    for by in (before - back) as isize..=(ahead - before) as isize {
        let depth = (by as f32 + back).min(ahead - by as f32);
        let old = &mut line.banks[ring.step(middle, by)];
        *old += (bank - *old) * smoothstep(before, into, depth);
    }
    Ok(())
}

/// Puts a piece into the line, with its samples evenly spaced again.
fn splice(piece: &Piece, line: &mut CentreLine, sections: &mut Vec<Section>) -> Insertion {
    let samples = piece.resampled(line.step);
    let (first, range) = (*piece.replaces.start(), piece.replaces.clone());
    let (old, added) = (range.end() - first, samples.len() as f64 - range.clone().count() as f64);
    let width = |it: &Sample| it.narrowed(line.widths[it.source()]);
    let bank = |it: &Sample| line.banks[it.source()] * (1.0 - it.share as f32);
    let section = |sample: &Sample| {
        let mut section = sections[sample.source()];
        if let Some(up) = sample.up {
            section.make_stunt();
            section.up = Some(up.as_vec3());
            section.sides.iter_mut().for_each(|side| side.runoff = Some(RUNOFF));
        }
        section
    };
    let new: (Vec<_>, Vec<_>, Vec<_>) =
        samples.iter().map(|it| (width(it), bank(it), section(it))).collect();
    line.centres.splice(range.clone(), samples.iter().map(|sample| sample.centre));
    line.widths.splice(range.clone(), new.0);
    line.banks.splice(range.clone(), new.1);
    sections.splice(range, new.2);
    line.ring.count = line.centres.len();
    line.length += added * line.step;
    let [from, length, added] = [first as f64, old as f64, added].map(|it| (it * line.step) as f32);
    // A loop stands on a few metres of road, and the places before and after it stay where they are.
    let inset = length * (1.0 - piece.lengthened as f32) / 2.0;
    Insertion { from: from + inset, length: length - 2.0 * inset, added }
}
