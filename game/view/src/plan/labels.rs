//! The map's lettering: its title, the corners' numbers, names, a scale and the height profile.

use chicane_content::tr;
use chicane_content::words::figure;
use chicane_engine::overlay::{Area, Canvas, Rgba, TextStyle};
use chicane_tracks::{BranchKind, RoadFrame, Structure, StuntKind, Track};
use glam::{Vec2, Vec3Swizzles, vec2};

use super::{MapView, outline};

const INK: Rgba = Rgba::rgb(0x1c2230);
const PALE: Rgba = Rgba::rgb(0xaab4c8);

/// Sets labels beside the road, where they hide neither it nor each other.
struct Lettering<'c, 'f> {
    canvas: &'c mut Canvas<'f>,
    track: &'c Track,
    view: &'c MapView,
    unit: f32,
    road: Vec<Vec2>,
    taken: Vec<Area>,
}

impl Lettering<'_, '_> {
    /// `side` is the side to try first: 1 for the right and -1 for the left.
    fn label(&mut self, text: &str, distance: f32, side: f32, ink: Rgba, ground: Rgba) {
        self.label_at(text, &self.track.road().frame_at(distance), side, [ink, ground]);
    }

    fn label_at(&mut self, text: &str, frame: &RoadFrame, side: f32, [ink, ground]: [Rgba; 2]) {
        let unit = self.unit;
        let style = TextStyle::new(2.1 * unit, ink).centred();
        let text = self.canvas.shorten(text, 30.0 * unit, style);
        let size = vec2((self.canvas.text_width(&text, style) + unit).max(2.6 * unit), 2.6 * unit);
        let (anchor, edge) =
            (self.view.pixel(frame.centre.xz()), frame.half_width * self.view.zoom);
        // Square to the road if there is room, and otherwise at a slant, in radians.
        let tries = [0.0, 0.7, -0.7, 1.2, -1.2].into_iter().flat_map(|slant| {
            [0.9, 3.6, 7.0, 11.0].map(|gap| [(side, gap, slant), (-side, gap, slant)])
        });
        let mut tries = tries.flatten().map(|(side, gap, slant)| {
            let square = frame.forward.xz().perp().normalize_or_zero() * side;
            let way = square.rotate(Vec2::from_angle(slant));
            Area::around(anchor + way * (edge + gap * unit + way.abs().dot(size) / 2.0), size)
        });
        let is_free = |area: &Area| {
            let meets =
                |other: &Area| area.min.cmplt(other.max).all() && other.min.cmplt(area.max).all();
            [area.min, area.max].iter().all(|&corner| self.view.area.contains(corner))
                && !self.taken.iter().any(meets)
                && !self.road.iter().any(|&it| area.grown(edge).contains(it))
        };
        let Some(area) = tries.find(is_free) else { return };
        let path = [anchor.move_towards(area.centre(), edge), area.centre()];
        self.canvas.line(&path, 1.0, INK.faded(0.6));
        self.canvas.panel(area, 1.3 * unit, ground);
        self.canvas.text(&text, area.centre(), style);
        self.taken.push(area);
    }
}

pub(super) fn draw(canvas: &mut Canvas, track: &Track, view: &MapView, unit: f32) {
    let (road, size) = (track.road(), canvas.size());
    let pixels = outline(track).map(|place| view.pixel(place)).collect();
    let mut lettering = Lettering { canvas, track, view, unit, road: pixels, taken: Vec::new() };
    let red = Rgba::rgb(0xd02c2c);
    lettering.label(&tr!("plan-start"), track.start, -1.0, Rgba::WHITE, red);
    if !road.is_loop() {
        lettering.label(&tr!("plan-finish"), track.finish, -1.0, Rgba::WHITE, red);
    }
    let corners = road.corners();
    for (number, corner) in (1..).zip(&corners) {
        let text = format!("{number}");
        lettering.label(&text, corner.apex, -corner.angle.signum(), Rgba::WHITE, INK);
    }
    for (number, &end) in (2..).zip(&track.sectors[..track.sectors.len() - 1]) {
        let text = tr!("plan-sector", number = number);
        lettering.label(&text, end, -1.0, Rgba::WHITE, Rgba::rgb(0x2a6dc9));
    }
    let paper = Rgba::WHITE.faded(0.85);
    for point in track.points() {
        point.name.iter().for_each(|name| lettering.label(name, point.distance, -1.0, INK, paper));
    }
    let yellow = Rgba::rgb(0xf5cf6a);
    track.jumps.iter().for_each(|&lip| lettering.label(&tr!("plan-jump"), lip, 1.0, INK, yellow));
    for stunt in road.stunts() {
        let name = match stunt.kind {
            StuntKind::Loop => tr!("plan-loop"),
            StuntKind::Corkscrew => tr!("plan-corkscrew"),
            _ => tr!("plan-wall-ride"),
        };
        lettering.label(&name, stunt.at, 1.0, INK, yellow);
    }
    for branch in road.branches() {
        let name = match branch.kind {
            _ if !branch.name.is_empty() => branch.name.clone(),
            BranchKind::Pit => tr!("plan-pit-lane"),
            BranchKind::Joker => tr!("plan-joker"),
            _ => tr!("plan-shortcut"),
        };
        let middle = branch.road().frame_at(branch.road().length() / 2.0);
        lettering.label_at(
            &name,
            &middle,
            if branch.forks_right() { 1.0 } else { -1.0 },
            [INK, yellow],
        );
    }
    let feature = |metre: &usize| match road.frame_at(*metre as f32).structure {
        _ if road.frame_at(*metre as f32).stunt => None,
        Structure::Tunnel => Some(tr!("plan-tunnel")),
        Structure::Bridge => Some(tr!("plan-bridge")),
        Structure::Ground | Structure::Crossing => None,
    };
    let metres: Vec<_> = (0..road.length() as usize).collect();
    for run in metres.chunk_by(|a, b| feature(a) == feature(b)) {
        if let Some(name) = feature(&run[0]) {
            lettering.label(&name, run[run.len() * 3 / 4] as f32, 1.0, INK, yellow);
        }
    }

    canvas.fill(Area::new(Vec2::ZERO, vec2(size.x, 7.0 * unit)), INK);
    let kind = if road.is_loop() { tr!("plan-circuit") } else { tr!("plan-stage") };
    let length = figure(track.lap_length() / 1e3, 3);
    let facts = tr!("plan-facts", length = length, kind = kind, corners = corners.len());
    let (small, large) =
        (TextStyle::new(2.8 * unit, PALE), TextStyle::new(4.4 * unit, Rgba::WHITE));
    let used = canvas.text(&facts, vec2(size.x - 2.5 * unit, 3.5 * unit), small.right());
    let name = canvas.shorten(&track.name, size.x - used - 8.0 * unit, large);
    canvas.text(&name, vec2(2.5, 3.5) * unit, large);
    draw_scale_bar(canvas, view, unit, INK);
    let north = vec2(size.x - 4.0 * unit, 13.0 * unit);
    let needle = [vec2(0.0, 0.0), vec2(1.1, 3.6), vec2(0.0, 2.8), vec2(-1.1, 3.6)];
    canvas.polygon(&needle.map(|corner| north + corner * unit), INK);
    let text = tr!("plan-north");
    canvas.text(&text, north - vec2(0.0, 1.8 * unit), TextStyle::new(2.6 * unit, INK).centred());
    draw_profile(canvas, track, Area { min: vec2(0.0, view.area.max.y), max: size }, unit);
}

/// The greatest of 1, 2, 5, 10, 20… that is no more than `value`.
pub(super) fn round_below(value: f32) -> f32 {
    let power = 10_f32.powf(value.log10().floor());
    power * [5.0, 2.0].into_iter().find(|step| power * step <= value).unwrap_or(1.0)
}

/// A bar of a round length, in the lower left corner. Returns that length in metres.
pub fn draw_scale_bar(canvas: &mut Canvas, view: &MapView, unit: f32, ink: Rgba) -> f32 {
    let metres = round_below(20.0 * unit / view.zoom);
    let left = vec2(view.area.min.x + 2.5 * unit, view.area.max.y - 2.2 * unit);
    let (right, tick) = (left + vec2(metres * view.zoom, 0.0), vec2(0.0, 0.8 * unit));
    canvas.line(&[left - tick, left, right, right - tick], 0.25 * unit, ink);
    let text = tr!("unit-metres", value = metres.to_string());
    canvas.text(&text, right + vec2(unit, -0.4 * unit), TextStyle::new(2.2 * unit, ink));
    metres
}

/// The road's height along the lap.
fn draw_profile(canvas: &mut Canvas, track: &Track, area: Area, unit: f32) {
    const STEPS: usize = 400;
    canvas.fill(area, INK);
    let distance = |step: usize| track.start + track.lap_length() * step as f32 / STEPS as f32;
    let height = |distance: f32| track.road().frame_at(distance).centre.y;
    let heights = || (0..=STEPS).map(distance).map(height);
    let (low, high) = (heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max));
    let chart =
        Area { min: area.min + vec2(10.0, 1.8) * unit, max: area.max - vec2(2.5, 3.4) * unit };
    let pixel = |distance: f32| {
        let along = (distance - track.start) / track.lap_length();
        let up = 0.1 + 0.9 * (height(distance) - low) / (high - low).max(10.0);
        chart.min + chart.size() * vec2(along, 1.0 - up)
    };
    let mut skyline: Vec<_> = (0..=STEPS).map(distance).map(pixel).collect();
    canvas.line(&skyline, 0.25 * unit, Rgba::rgb(0x7fc4ff));
    skyline.extend([chart.max, vec2(chart.min.x, chart.max.y)]);
    canvas.polygon(&skyline, Rgba::rgb(0x7fc4ff).faded(0.22));
    let style = TextStyle::new(1.9 * unit, PALE);
    for (metres, y) in [(low, chart.max.y - 0.5 * unit), (high.max(low + 10.0), chart.min.y)] {
        let text = tr!("unit-metres", value = (metres.round() + 0.0).to_string());
        canvas.text(&text, vec2(chart.min.x - unit, y), style.right());
    }
    let every = round_below(track.lap_length() / 5.0);
    for metres in (0..=(track.lap_length() / every) as usize).map(|n| n as f32 * every) {
        let x = pixel(track.start + metres).x;
        canvas.text(&format!("{metres}"), vec2(x, chart.max.y + 1.7 * unit), style.centred());
    }
}
