//! The props and lamps that the file places.

use std::collections::BTreeSet;

use chicane_data::Finding;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Placed;
use super::limits::{MOST_PROPS, Totals, heap_fault};
use crate::format::{Anchor, Collider, LampSpec, PropKind, PropSpec, Side, Site, Structure};
use crate::layout::Layout;
use crate::models::{ModelCache, ModelReader, PropModel};
use crate::road::Station;

/// The range of a built-in prop's scale.
const SCALES: [f32; 2] = [0.1, 10.0];

/// One entry of the file's `props` or `lamps`.
#[derive(Clone, Copy)]
struct Entry<'a> {
    layout: &'a Layout<'a>,
    spec: &'a PropSpec,
    path: &'a str,
}

/// Fails where the file places more than it may; lesser faults are added to `findings`.
pub(crate) fn place_authored(
    layout: &Layout,
    read_model: ModelReader,
    findings: &mut Vec<Finding>,
) -> Result<(Vec<Placed>, Vec<PropModel>), Finding> {
    let props = layout.file.props.iter().enumerate();
    let props = props.map(|(index, prop)| (format!("props[{index}]"), prop.clone(), None));
    let lamps = layout.file.lamps.iter().enumerate().map(|(index, LampSpec { site, range })| {
        let post =
            PropSpec { kind: Some(PropKind::LampPost), site: site.clone(), ..PropSpec::default() };
        (format!("lamps[{index}]"), post, *range)
    });
    let (mut all, mut models, mut cache) = (Vec::new(), Vec::new(), ModelCache::new(read_model));
    let mut totals = Totals::default();
    // The reader has guessed at, or left out, a value in each of these entries.
    let entries = findings.iter().filter_map(|fault| fault.path.split('.').find(|s| !s.is_empty()));
    let repaired: BTreeSet<_> = entries.map(str::to_owned).collect();
    for (index, (path, spec, range)) in props.chain(lamps).enumerate() {
        let (entry, mut faults) = ((index < layout.file.props.len()).then_some(index), Vec::new());
        let source = Entry { layout, spec: &spec, path: &path };
        let placed = model_of(source, &mut cache, &mut faults)
            .and_then(|model| Ok((row_of(source, model.as_ref(), &mut totals)?, model)));
        let (mut row, mut model) =
            placed.map_err(|finding| faults.push(finding)).unwrap_or_default();
        model.iter().for_each(|model| totals.add_ground(model, row.len()));
        totals.check(&path)?;

        faults.extend(keep_off_the_road(source, &mut row));
        faults.extend(road_fault(source, &row, model.as_mut()));
        model.iter().for_each(|model| totals.add_meshes(model, row.len()));
        // What is wrong with such an entry as a whole may only follow from the guess.
        faults.retain(|fault| fault.path != path || !repaired.contains(&path));
        findings.extend(faults);
        totals.check(&path)?;

        let number = model.as_ref().map(|_| models.len());
        models.extend(model);
        all.extend(row.into_iter().map(|placed| Placed { range, entry, model: number, ..placed }));
    }
    findings.extend(heap_fault(&all));
    Ok((all, models))
}

/// The model that a prop is made from, or none for one that is built in.
fn model_of(
    Entry { spec, path, .. }: Entry,
    cache: &mut ModelCache,
    findings: &mut Vec<Finding>,
) -> Result<Option<PropModel>, Finding> {
    let fault = |key: &str, message: String| Finding::error(format!("{path}.{key}"), message);
    let ([least, most], scale) = (SCALES, spec.scale.unwrap_or(1.0));
    let can_move = matches!(spec.collider, None | Some(Collider::Box | Collider::Hull));
    match (spec.kind, &spec.model, spec.model_key()) {
        (None, Some(_), _) if spec.knockable == Some(true) && !can_move => {
            Err(fault("collider", "what is `knockable` must be a `box` or a `hull`".to_owned()))
        }
        (None, Some(file), _) => cache.prop(spec, file, path, findings).map(Some),
        (Some(_), None, Some(key)) => {
            Err(fault(key, format!("`{key}` is only for a `model`")).help("remove it"))
        }
        (Some(_), None, None) if !(least..=most).contains(&scale) => {
            let help = format!("the nearest that will do is {}", scale.clamp(least, most));
            Err(fault("scale", format!("`scale` is {scale}, but must be from {least} to {most}"))
                .help(help))
        }
        (Some(_), None, None) => Ok(None),
        _ => Err(Finding::error(path, "it is not clear what this is")
            .help("give either `kind` or `model`")),
    }
}

/// Each object of an entry, turned and sized.
fn row_of(
    entry: Entry,
    model: Option<&PropModel>,
    totals: &mut Totals,
) -> Result<Vec<Placed>, Finding> {
    let spec = entry.spec;
    let scale = model.map_or(Vec3::splat(spec.scale.unwrap_or(1.0)), |model| model.size);
    let kind = spec.kind.unwrap_or(PropKind::Model);
    let mut row = place(entry, kind, scale, totals)?;
    let (sin, cos) = libm::sincosf(spec.turn.unwrap_or(0.0).to_radians());
    for placed in &mut row {
        (placed.facing, placed.knockable) =
            (Vec2::new(cos, sin).rotate(placed.facing), spec.knockable);
        let Some(model) = model else { continue };
        placed.scale = scale;
        if model.anchor == Anchor::Origin {
            placed.place -= placed.offset(model.to_prop.translation.into());
        }
    }
    Ok(row)
}

/// A row beside the road leaves out the few that would land on another part of it.
fn keep_off_the_road(
    Entry { layout, spec, path }: Entry,
    row: &mut Vec<Placed>,
) -> Option<Finding> {
    if spec.site.to.is_none() || spec.site.side == Some(Side::Centre) || row.is_empty() {
        return None;
    }
    row.retain(|placed| !blocks_road(layout, placed));
    row.is_empty().then(|| {
        Finding::warning(path, "all of this row would stand on the road, so it is left out")
            .help("give it a greater `offset`")
    })
}

/// A model on the road is taken to be for driving over or under, unless its file says otherwise.
fn road_fault(
    Entry { layout, spec, path }: Entry,
    row: &[Placed],
    model: Option<&mut PropModel>,
) -> Option<Finding> {
    let placed = row.iter().find(|placed| blocks_road(layout, placed))?;
    let finding = match (model, spec.collider) {
        (None, _) => Finding::error(path, "this stands on the road")
            .help("move it aside or, if it is a prop for cars to hit, make it `knockable`"),
        (Some(_), Some(Collider::Box | Collider::Hull)) => {
            let help = "rivals do not steer round it; to drive over or under it, make its \
                        `collider` a `mesh`";
            Finding::warning(path, "this blocks the road").help(help)
        }
        (Some(model), collider) => {
            model.collider = collider.unwrap_or(Collider::Mesh);
            return None;
        }
    };
    let position = layout.road.locate_on_map(placed.place);
    let height = layout.road.frame_at(position.distance).centre.y;
    Some(finding.at(Vec3::new(placed.place.x, height, placed.place.y)))
}

fn blocks_road(layout: &Layout, placed: &Placed) -> bool {
    let from_edge =
        |station: &Station, place: Vec2| place.distance(station.plan()) - station.half_width;
    let size = placed.kind.solid_size() * placed.scale;
    let is_astride = placed.kind.spans_road();
    !is_astride
        && !placed.is_knockable()
        && placed.least_gap(layout.road, size, 31.0, from_edge) < 0.0
}

/// Only a model's `scales` differ from each other. It is their depth that says where it stands.
fn place(
    entry: Entry,
    kind: PropKind,
    scales: Vec3,
    totals: &mut Totals,
) -> Result<Vec<Placed>, Finding> {
    let Entry { layout, spec, path } = entry;
    let Site { x, z, at, to, every, side, offset } = &spec.site;
    let (road, scale) = (layout.road, scales.z);
    let along_road = to.is_some() || every.is_some() || side.is_some() || offset.is_some();
    let at = match (*x, *z, at) {
        (Some(x), Some(z), None) if !along_road => {
            totals.objects += 1;
            return Ok(vec![on_map(layout, kind, Vec2::new(x, z), scale)]);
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
        Some(to) => layout.places.run((at, &at_path), (to, &to_path))?,
        None if every.is_some() => {
            let finding = Finding::error(format!("{path}.every"), "this row has no end");
            return Err(finding.help("add `to`, or remove `every`"));
        }
        None => (layout.places.distance(at, &at_path)?, 0.0),
    };
    let usual = if kind == PropKind::LampPost { 35.0 } else { kind.size().x * scales.x + 3.0 };
    let spacing = every.unwrap_or(usual);
    // A row right round a loop does not put its last on top of its first.
    let count = (length.min(road.length() - spacing / 2.0) / spacing) as usize + 1;
    let mut row = Vec::new();
    for n in 0..count.min(MOST_PROPS + 1) {
        let station = &road.stations[road.index_at(start + n as f32 * spacing)];
        let sides = match side.unwrap_or(Side::Right) {
            side if side == Side::Centre || kind.spans_road() => {
                totals.objects += 1;
                row.push(Placed::on_road(kind, station, offset.unwrap_or(0.0), scale));
                continue;
            }
            Side::Left => 0..1,
            Side::Both => 0..2,
            _ => 1..2,
        };
        totals.objects += sides.len();
        let gap = offset.unwrap_or(1.0);
        row.extend(sides.filter_map(|side| Placed::beside(kind, station, side, gap, scale)));
    }
    if row.is_empty() {
        let message = "there is nowhere for this to stand beside a tunnel or bridge";
        return Err(Finding::warning(at_path, message).help("place it by `x` and `z`"));
    }
    Ok(row)
}

fn on_map(layout: &Layout, kind: PropKind, place: Vec2, scale: f32) -> Placed {
    let road = layout.road;
    let position = road.locate_on_map(place);
    let station = &road.stations[road.index_at(position.distance)];
    let is_within_rims = station.clearance(place) < 0.0 && station.structure != Structure::Tunnel;
    if is_within_rims && kind.spans_road() {
        return Placed::on_road(kind, station, 0.0, scale);
    }
    let on_plane = station.centre.y - (place - station.plan()).dot(station.up.xz()) / station.up.y;
    let facing = match kind {
        PropKind::LampPost => -station.outward(station.side_of(place)),
        // So that its axes are the map's.
        PropKind::Model => Vec2::Y,
        _ => Vec2::NEG_Y,
    };
    Placed { height: is_within_rims.then_some(on_plane), ..Placed::new(kind, place, facing, scale) }
}
