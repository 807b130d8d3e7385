//! The road's height along the lap, with its points to drag up and down.

use chicane_content::tr;
use chicane_content::words::figure;
use chicane_data::json::Edit;
use chicane_engine::overlay::{Area, Canvas, Rgba, TextStyle};
use chicane_engine::platform::MouseButton;
use chicane_tracks::Track;
use glam::{Vec2, vec2};

use super::drag::Grip;
use super::item::{Item, Kind};
use super::sites::level_at;
use super::widgets::{ACCENT, INK, PALE};
use super::{Editor, anchoring, tools};

const SAMPLES: usize = 500;
/// How far to one side of a point a press may be, in units.
const REACH: f32 = 4.0;
const SKY: Rgba = Rgba::rgb(0x7fc4ff);
/// The fewest metres from the chart's foot to its top, which leaves a level road room to rise.
const LEAST_RISE: f32 = 30.0;

/// The chart's scale.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chart {
    area: Area,
    /// The heights at its foot and its top, in metres.
    low: f32,
    high: f32,
}

/// The share of the way along the lap, and the height, of each sample.
fn samples(track: &Track) -> impl Iterator<Item = (f32, f32)> {
    let shares = (0..=SAMPLES).map(|step| step as f32 / SAMPLES as f32);
    shares.map(|it| (it, level_at(track.road(), track.start + it * track.lap_length())))
}

fn share_at(track: &Track, distance: f32) -> f32 {
    (track.road().wrap(distance) - track.start) / track.lap_length()
}

impl Chart {
    fn fitting(track: &Track, area: Area) -> Self {
        let heights = || samples(track).map(|(_, height)| height);
        let (low, high) = (heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max));
        let low = ((low - 2.0) / 5.0).floor() * 5.0;
        Self { area, low, high: ((high + 2.0).max(low + LEAST_RISE) / 5.0).ceil() * 5.0 }
    }

    fn pixel(&self, (share, height): (f32, f32)) -> Vec2 {
        let up = (height - self.low) / (self.high - self.low);
        self.area.min + self.area.size() * vec2(share, 1.0 - up).clamp(Vec2::ZERO, Vec2::ONE)
    }
}

impl Editor {
    fn chart(&self, track: &Track) -> Chart {
        let (whole, unit) = (self.layout.profile, self.layout.unit);
        let area =
            Area { min: whole.min + vec2(8.0, 1.8) * unit, max: whole.max - vec2(2.5, 2.8) * unit };
        Chart::fitting(track, area)
    }

    /// Each point of the main road, and its pixel.
    pub(super) fn profile_points(&self) -> Vec<(Item, Vec2)> {
        let Some(track) = &self.document.track else { return Vec::new() };
        let chart = self.shown_chart(track);
        let points = track.points().iter().zip(self.document.positions(Kind::Point)).enumerate();
        let pixel = |distance, height| chart.pixel((share_at(track, distance), height));
        points.map(|(index, (it, at))| (Kind::Point.at(index), pixel(it.distance, at.y))).collect()
    }

    /// The scale holds still under a point that is being dragged, until the road outgrows it.
    fn shown_chart(&self, track: &Track) -> Chart {
        let fitted = self.chart(track);
        let Some(Grip::Height { chart: Some(held), .. }) = self.grip() else { return fitted };
        Chart { low: held.low.min(fitted.low), high: held.high.max(fitted.high), ..fitted }
    }

    /// Anywhere above or below a point will do.
    fn hovered_in_profile(&self, points: &[(Item, Vec2)]) -> Option<Item> {
        let near = points.iter().map(|&(item, pixel)| ((pixel.x - self.pointer.x).abs(), item));
        let near = near.filter(|&(apart, _)| apart < REACH * self.layout.unit);
        let nearest = near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item);
        nearest.filter(|_| self.layout.profile.contains(self.pointer) && self.drag.is_none())
    }

    /// The left button takes a point, and the right takes its own height away.
    pub(super) fn press_on_profile(&mut self, button: MouseButton) -> Option<Grip> {
        let chart = self.chart(self.document.track.as_ref()?);
        let item = self.hovered_in_profile(&self.profile_points())?;
        if button == MouseButton::Right {
            self.document.reshape(&self.document.version(), &[Edit::Remove(item.path("y"))], &Some);
            self.end_step();
            return None;
        }
        let metres = (chart.high - chart.low) / chart.area.size().y.max(1.0);
        self.pick(item).then_some(Grip::Height { metres, chart: Some(chart) })
    }
}

pub(super) fn draw(editor: &Editor, canvas: &mut Canvas) {
    canvas.fill(editor.layout.profile, INK);
    let Some(track) = &editor.document.track else { return };
    let (chart, unit) = (editor.shown_chart(track), editor.layout.unit);
    axes(canvas, track, &chart, unit);
    for site in &editor.document.sites {
        let is_shown =
            matches!(site.item.kind, Kind::Stretch | Kind::Jump | Kind::Stunt | Kind::Branch);
        let Some(run) = site.run.filter(|_| is_shown) else { continue };
        let (from, width) = (share_at(track, run.from), run.length / track.lap_length());
        let colour = if editor.selection.contains(site.item) {
            ACCENT
        } else {
            tools::colour(site.item.kind)
        };
        // A run across the start line shows at both ends.
        for from in [from, from - 1.0].into_iter().filter(|from| from + width >= 0.0) {
            let [left, right] = [from, from + width].map(|share| chart.pixel((share, chart.low)));
            canvas.fill(
                Area { min: left - vec2(0.2, 0.7) * unit, max: right + vec2(0.2, 0.0) * unit },
                colour,
            );
        }
    }
    let mut skyline: Vec<_> = samples(track).map(|sample| chart.pixel(sample)).collect();
    canvas.line(&skyline, 0.25 * unit, SKY);
    skyline.extend([chart.area.max, vec2(chart.area.min.x, chart.area.max.y)]);
    canvas.polygon(&skyline, SKY.faded(0.16));

    let (points, mut last) = (editor.profile_points(), Vec2::MAX);
    let hovered = editor.hovered_in_profile(&points);
    for (item, at) in points {
        let (is_selected, is_primary) =
            (editor.selection.contains(item), editor.selection.primary() == item);
        let stands_out = is_primary || hovered == Some(item);
        if !stands_out && at.distance(last) < 1.4 * unit {
            continue;
        }
        let radius = if stands_out { 0.9 } else { 0.65 } * unit;
        canvas.disc(at, radius, if is_selected { ACCENT } else { Rgba::WHITE });
        // A point with no height of its own is hollow.
        if editor.document.blends_heights() && editor.document.value_of(item)["y"].is_null() {
            canvas.disc(at, radius - 0.25 * unit, INK);
        }
        if let Some(site) = editor.document.site(item).filter(|_| stands_out) {
            let text = tr!("unit-metres", value = figure(site.position.y + 0.0, 1));
            let way = (chart.area.centre() - at).signum();
            canvas.text(
                &text,
                at + way * vec2(3.6, 2.0) * unit,
                TextStyle::new(2.0 * unit, ACCENT).centred(),
            );
        }
        last = at;
    }
}

fn axes(canvas: &mut Canvas, track: &Track, chart: &Chart, unit: f32) {
    let (style, area) = (TextStyle::new(1.9 * unit, PALE), chart.area);
    for (metres, y) in [(chart.low, area.max.y), (chart.high, area.min.y)] {
        let text = tr!("unit-metres", value = (metres + 0.0).to_string());
        canvas.text(&text, vec2(area.min.x - 1.4 * unit, y), style.right());
    }
    for (metres, share) in ruler(track) {
        let top = chart.pixel((share, chart.high));
        canvas.fill(Area::new(top, vec2(1.0, area.size().y)), PALE.faded(0.12));
        canvas.text(&metres.to_string(), vec2(top.x, area.max.y + 1.6 * unit), style.centred());
    }
}

/// Round numbers of metres as the side panel gives places, each with its share of the lap. They
/// count from the first point and leave out the road that stunts add.
pub(super) fn ruler(track: &Track) -> impl Iterator<Item = (f32, f32)> {
    let power = 10_f32.powf((track.lap_length() / 5.0).log10().floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|step| step * power);
    let every = steps.find(|step| track.lap_length() / step <= 10.0).unwrap_or(power);
    // On a circuit, a number just short of the lap would run into the 0.
    let last = match anchoring::lap_of(track) {
        Some(lap) => lap - every / 3.0,
        None => track.place_at(track.road().length()),
    };
    let mark = move |metres: f32| {
        let share = share_at(track, track.distance_of_place(&metres.into())?);
        (0.0..=1.0).contains(&share).then_some((metres, share))
    };
    (0..=(last / every) as usize).filter_map(move |n| mark(n as f32 * every))
}
