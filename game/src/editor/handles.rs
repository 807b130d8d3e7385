//! What can be taken hold of on the plan, in pixels. Drawing and picking both go by this.

use chicane_content::tr;
use chicane_content::words::Words;
use chicane_data::printable;
use chicane_engine::overlay::Area;
use glam::{Vec2, Vec3Swizzles, vec2};

use super::Editor;
use super::item::{Item, Kind};
use super::sites::Site;
use super::tools::Tool;
use super::version::metres;

/// How near a click must be to a thing, in pixels.
pub(super) const REACH: f32 = 10.0;
/// With more in view than this, things along the road are dots and not labels.
const MOST_LABELS: usize = 80;
/// In characters.
const LONGEST_LABEL: usize = 18;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    Body,
    /// One end of a run, by its key.
    End(&'static str),
    /// The edge of a mound, or a corner of the picture.
    Rim,
}

#[derive(Clone, Debug)]
pub(super) struct Handle {
    pub(super) item: Item,
    pub(super) part: Part,
    /// The spot that it stands for.
    pub(super) at: Vec2,
    /// Whatever is along the road is held by a label beside it, which leaves the road's points clear.
    pub(super) label: Option<(Area, String)>,
}

/// Whether an area meets none of those that are `taken`, and is `margin` from every pixel of `road`.
pub(super) fn hides_nothing(area: Area, taken: &[Area], road: &[Vec2], margin: f32) -> bool {
    let meets = |it: &Area| area.min.cmplt(it.max).all() && it.min.cmplt(area.max).all();
    !taken.iter().any(meets) && !road.iter().any(|&pixel| area.grown(margin).contains(pixel))
}

impl Editor {
    /// What a thing is called: a branch's own name, or that of its tool.
    pub(super) fn name_of(&self, item: Item) -> String {
        let value = self.value_of(item);
        let tool = Words::current().format(Tool::behind(item.kind, value).words()[0], []);
        let own = match item.kind {
            Kind::Branch => value["name"].as_str().map(printable),
            Kind::Sector => Some(tr!("plan-sector", number = item.index + 2)),
            _ => None,
        };
        own.filter(|name| !name.trim().is_empty()).unwrap_or(tool)
    }

    /// Later ones lie on top.
    pub(super) fn handles(&self) -> Vec<Handle> {
        let map = &self.map;
        let is_in_view = |site: &&Site| map.area.contains(map.pixel(site.position.xz()));
        let sites: Vec<_> = self.document.sites.iter().filter(is_in_view).collect();
        let is_labelled =
            |site: &Site| site.run.is_some() && !matches!(site.item.kind, Kind::Prop | Kind::Lamp);
        let has_room = sites.iter().filter(|site| is_labelled(site)).count() <= MOST_LABELS;
        let mut handles: Vec<Handle> = Vec::new();
        let (mut taken, road) = (Vec::new(), self.road_pixels());
        for site in sites.iter().rev() {
            let label = (is_labelled(site) && has_room).then(|| self.label(site, &road, &taken));
            taken.extend(label.iter().map(|(area, _)| *area));
            let at = map.pixel(site.position.xz());
            handles.push(Handle { item: site.item, part: Part::Body, at, label });
        }
        if self.selection.len() == 1 {
            handles.extend(self.grips(self.selection.primary()));
        }
        handles
    }

    pub(super) fn road_pixels(&self) -> Vec<Vec2> {
        let road = self.document.track.iter().flat_map(|track| chicane_view::plan::outline(track));
        road.step_by(3)
            .map(|it| self.map.pixel(it))
            .filter(|&it| self.map.area.contains(it))
            .collect()
    }

    /// Beside the road, where it hides neither that nor another label if it can help it.
    fn label(&self, site: &Site, road: &[Vec2], taken: &[Area]) -> (Area, String) {
        let text: String = self.name_of(site.item).chars().take(LONGEST_LABEL).collect();
        let (unit, at) = (self.layout.unit, self.map.pixel(site.position.xz()));
        let size = vec2(0.95 * text.chars().count() as f32 + 2.2, 2.8) * unit;
        let built = self.document.last_built.as_ref().zip(site.run);
        let frame = built.map(|(track, run)| track.road().frame_at(run.at(0.5)));
        let across = frame.map_or(Vec2::Y, |it| it.forward.xz().perp().normalize_or(Vec2::Y));
        let edge = frame.map_or(0.0, |it| it.half_width * self.map.zoom).min(12.0 * unit);
        let beside = |(gap, side): (f32, f32)| {
            let way = across * side;
            Area::around(at + way * (edge + gap * unit + way.abs().dot(size) / 2.0), size)
        };
        let view = self.clear_of_palette();
        let is_in_view = |area: &Area| view.contains(area.min) && view.contains(area.max);
        let is_free = |&area: &Area| hides_nothing(area, taken, road, edge);
        let tries = [1.8, 5.2, 8.6, 12.0].into_iter().flat_map(|gap| [(gap, 1.0), (gap, -1.0)]);
        let tries: Vec<_> = tries.map(beside).filter(is_in_view).collect();
        let area = tries.iter().copied().find(is_free).or(tries.first().copied());
        (area.unwrap_or(beside((1.8, 1.0))), text)
    }

    /// The ends or the rim of the one selected thing.
    fn grips(&self, item: Item) -> Vec<Handle> {
        let grip = |part, place| Handle { item, part, at: self.map.pixel(place), label: None };
        let (site, value) = (self.document.site(item), self.value_of(item));
        let run = site.and_then(|site| site.run).zip(self.document.last_built.as_ref());
        match (item.kind, run, item.kind.place_keys()) {
            (Kind::Picture, ..) => {
                self.tracing.corners().into_iter().flatten().map(|it| grip(Part::Rim, it)).collect()
            }
            (Kind::Mound, ..) => {
                let rim = site.zip(metres(&value["radius"]));
                Vec::from_iter(
                    rim.map(|(it, radius)| grip(Part::Rim, it.position.xz() + Vec2::X * radius)),
                )
            }
            (_, Some((run, track)), &[from, to]) if run.length > 0.0 => {
                let end = |share| track.road().frame_at(run.at(share)).centre.xz();
                vec![grip(Part::End(from), end(0.0)), grip(Part::End(to), end(1.0))]
            }
            _ => Vec::new(),
        }
    }

    /// What a press would take hold of. A tool that works along the road reaches past the road's
    /// points and the props.
    pub(super) fn handle_under_pointer(&self, handles: &[Handle]) -> Option<Handle> {
        let takes_all = matches!(self.tool, Tool::Select | Tool::Road | Tool::Prop);
        let can_take = |item: Item| {
            let is_of_a_branch = matches!(item.kind, Kind::BranchPoint(_));
            takes_all || item.kind == self.tool.kind() || is_of_a_branch
        };
        let apart = |handle: &Handle| match &handle.label {
            Some((area, _)) => area.contains(self.pointer).then_some(REACH / 2.0),
            None if handle.part != Part::Body => {
                Some(handle.at.distance(self.pointer) - REACH).filter(|&apart| apart < 0.0)
            }
            None => Some(handle.at.distance(self.pointer))
                .filter(|&it| it < REACH && can_take(handle.item)),
        };
        let near = handles.iter().rev().filter_map(|handle| Some((apart(handle)?, handle)));
        let nearest = near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, handle)| handle.clone());
        let prop = || self.prop_under_pointer().filter(|handle| can_take(handle.item));
        nearest.or_else(prop).filter(|_| self.map.area.contains(self.pointer))
    }

    /// Any of a row will do, and anywhere on a large prop.
    fn prop_under_pointer(&self) -> Option<Handle> {
        let near = self.document.track.as_ref()?.authored_props().filter_map(|prop| {
            let radius = (prop.kind.size() * prop.scale).z / 2.0 * self.map.zoom;
            let apart = self.map.pixel(prop.place).distance(self.pointer);
            // A model as large as the land would leave nowhere to click.
            (apart < radius.clamp(REACH, 6.0 * REACH)).then_some((apart, prop.entry?, prop.place))
        });
        let (_, entry, place) = near.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let (item, at) = (Kind::Prop.at(entry), self.map.pixel(place));
        Some(Handle { item, part: Part::Body, at, label: None })
    }
}
