//! The props and lamps that the file places.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Placed;
use crate::fault::Finding;
use crate::format::{LampSpec, PropKind, PropSpec, Side, Site, Structure};
use crate::road::Station;
use crate::track::Track;

/// The most objects that a file may place, counting each of a row.
const MOST_PROPS: usize = 100_000;

/// One of the objects that the file itself places, as a map shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OwnProp {
    /// Its index in the file's `props`, which a row shares. A lamp has none.
    pub entry: Option<usize>,
    pub kind: PropKind,
    /// X and Z.
    pub place: Vec2,
    /// The direction in which its front looks.
    pub facing: Vec2,
    pub scale: Vec3,
}

impl Track {
    /// The file's props and lamps, without the theme's. This does not need the geometry.
    pub fn own_props(&self) -> impl Iterator<Item = OwnProp> {
        self.placed.iter().map(|&Placed { entry, kind, place, facing, scale, .. }| OwnProp {
            entry,
            kind,
            place,
            facing,
            scale,
        })
    }
}

pub(crate) fn place_authored(track: &Track, findings: &mut Vec<Finding>) -> Vec<Placed> {
    let props = track.file.props.iter().enumerate();
    let props = props.map(|(index, prop)| (format!("props[{index}]"), prop.clone(), None));
    let lamps = track.file.lamps.iter().enumerate().map(|(index, LampSpec { site, range })| {
        let (kind, site) = (PropKind::LampPost, site.clone());
        let post = PropSpec { kind, site, turn: None, scale: None, knockable: None };
        (format!("lamps[{index}]"), post, *range)
    });
    let mut all = Vec::new();
    for (index, (path, spec, range)) in props.chain(lamps).enumerate() {
        let entry = (index < track.file.props.len()).then_some(index);
        let row = place(track, &spec, &path).map_err(|finding| findings.push(finding));
        let (sin, cos) = libm::sincosf(spec.turn.unwrap_or(0.0).to_radians());
        let mut row = row.unwrap_or_default();
        for placed in &mut row {
            let facing = Vec2::new(cos, sin).rotate(placed.facing);
            *placed = Placed { facing, knockable: spec.knockable, range, entry, ..*placed };
        }
        // A row beside the road leaves out the few that would land on another part of it.
        if spec.site.to.is_some() && spec.site.side != Some(Side::Centre) {
            row.retain(|placed| !blocks_road(track, placed));
        }
        if let Some(placed) = row.iter().find(|placed| blocks_road(track, placed)) {
            let position = track.road().locate_on_map(placed.place);
            let height = track.road().frame_at(position.distance).centre.y;
            findings.push(
                Finding::error(&path, "this stands on the road")
                    .help("move it aside or, if it is a prop for cars to hit, make it `knockable`")
                    .at(Vec3::new(placed.place.x, height, placed.place.y)),
            );
        }
        all.extend(row);
        if all.len() > MOST_PROPS {
            let message = format!("this makes more than the limit of {MOST_PROPS} objects");
            findings.push(Finding::error(path, message).help("space the rows out with `every`"));
            return Vec::new();
        }
    }
    all
}

fn blocks_road(track: &Track, placed: &Placed) -> bool {
    let from_edge =
        |station: &Station, place: Vec2| place.distance(station.plan()) - station.half_width;
    let size = placed.kind.solid_size() * placed.scale;
    let is_astride = placed.kind.spans_road();
    !is_astride
        && !placed.is_knockable()
        && placed.least_gap(track.road(), size, 31.0, from_edge) < 0.0
}

fn place(track: &Track, spec: &PropSpec, path: &str) -> Result<Vec<Placed>, Finding> {
    let Site { x, z, at, to, every, side, offset } = &spec.site;
    let (road, kind, scale) = (track.road(), spec.kind, spec.scale.unwrap_or(1.0));
    let along_road = to.is_some() || every.is_some() || side.is_some() || offset.is_some();
    let at = match (*x, *z, at) {
        (Some(x), Some(z), None) if !along_road => {
            return Ok(vec![on_map(track, kind, Vec2::new(x, z), scale)]);
        }
        (None, None, Some(at)) => at,
        _ => {
            let help =
                "give either `x` and `z`, or `at` with any of `to`, `every`, `side`, `offset`";
            return Err(Finding::error(path, "it is not clear where this goes").help(help));
        }
    };
    let (at_path, to_path) = (format!("{path}.at"), format!("{path}.to"));
    let (start, length) = match to {
        Some(to) => track.places.run((at, &at_path), (to, &to_path))?,
        None if every.is_some() => {
            let finding = Finding::error(format!("{path}.every"), "this row has no end");
            return Err(finding.help("add `to`, or remove `every`"));
        }
        None => (track.places.distance(at, &at_path)?, 0.0),
    };
    let usual = if kind == PropKind::LampPost { 35.0 } else { kind.size().x * scale + 3.0 };
    let spacing = every.unwrap_or(usual);
    // A row right round a loop does not put its last on top of its first.
    let count = (length.min(road.length() - spacing / 2.0) / spacing) as usize + 1;
    let mut row = Vec::new();
    for n in 0..count.min(MOST_PROPS + 1) {
        let station = &road.stations[road.index_at(start + n as f32 * spacing)];
        let sides = match side.unwrap_or(Side::Right) {
            side if side == Side::Centre || kind.spans_road() => {
                row.push(Placed::on_road(kind, station, offset.unwrap_or(0.0), scale));
                continue;
            }
            Side::Left => 0..1,
            Side::Both => 0..2,
            _ => 1..2,
        };
        let gap = offset.unwrap_or(1.0);
        row.extend(sides.filter_map(|side| Placed::beside(kind, station, side, gap, scale)));
    }
    if row.is_empty() {
        let message = "there is nowhere for this to stand beside a tunnel or bridge";
        return Err(Finding::warning(at_path, message).help("place it by `x` and `z`"));
    }
    Ok(row)
}

fn on_map(track: &Track, kind: PropKind, place: Vec2, scale: f32) -> Placed {
    let road = track.road();
    let position = road.locate_on_map(place);
    let station = &road.stations[road.index_at(position.distance)];
    let is_within_rims = station.clearance(place) < 0.0 && station.structure != Structure::Tunnel;
    if is_within_rims && kind.spans_road() {
        return Placed::on_road(kind, station, 0.0, scale);
    }
    let on_plane = station.centre.y - (place - station.plan()).dot(station.up.xz()) / station.up.y;
    let facing = match kind {
        PropKind::LampPost => -station.outward(station.side_of(place)),
        _ => Vec2::NEG_Y,
    };
    Placed { height: is_within_rims.then_some(on_plane), ..Placed::new(kind, place, facing, scale) }
}
