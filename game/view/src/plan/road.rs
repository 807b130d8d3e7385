//! The road on the map, with its run-off, lines and direction.

use chicane_engine::overlay::{Canvas, Rgba};
use chicane_tracks::{Road, RoadFrame, Structure, Surface, Track};
use glam::{Vec2, Vec3Swizzles};

use super::MapView;

/// Samples in one polygon, which keeps each small enough to be culled.
const BATCH: usize = 48;

fn paving(frame: &RoadFrame) -> Rgba {
    Rgba::rgb(match (frame.structure, frame.surface) {
        _ if frame.gap => 0xf0a020,
        _ if frame.stunt && frame.up.y < 0.0 => 0xe8703a,
        _ if frame.stunt => 0xb8502c,
        (Structure::Tunnel, _) => 0x8d86a8,
        (_, Surface::Tarmac) => 0x3a3f4a,
        (_, Surface::Kerb) => 0xc04a44,
        (_, Surface::Grass) => 0x5a9a48,
        (_, Surface::Gravel) => 0x9c9280,
        (_, Surface::Dirt) => 0x94643c,
        (_, Surface::Snow) => 0x8fb0cc,
    })
}

/// Short runs that are each of one colour and level.
fn runs(frames: &[RoadFrame]) -> Vec<&[RoadFrame]> {
    let (mut runs, mut first) = (Vec::new(), 0);
    for end in 1..frames.len() {
        let style = |index: usize| (paving(&frames[index]), frames[index].structure);
        if end + 1 == frames.len() || end - first == BATCH || style(end) != style(first) {
            // Runs overlap by a sample, so that no hairline shows between them.
            runs.push(&frames[first..(end + 2).min(frames.len())]);
            first = end;
        }
    }
    runs
}

/// `unit` is the size of markings, in pixels.
pub fn draw_road(canvas: &mut Canvas, track: &Track, view: &MapView, unit: f32) {
    let road = track.road();
    let sampled = |road: &Road| {
        let count = (road.length() / (2.5 / view.zoom).max(1.0)).ceil().max(8.0);
        Vec::from_iter(
            (0..=count as usize).map(|n| road.frame_at(road.length() * n as f32 / count)),
        )
    };
    let roads: Vec<_> = road.network().map(sampled).collect();
    // The main road comes last, and so lies over its branches.
    let mut runs: Vec<_> = roads.iter().rev().flat_map(|frames| runs(frames)).collect();
    let reach = view.area.grown(100.0 * view.zoom + view.area.size().y / 4.0);
    runs.retain(|run| run.iter().any(|frame| reach.contains(view.pixel(frame.centre.xz()))));
    let least = 0.32 * unit / view.zoom;
    let half = |frame: &RoadFrame| frame.half_width.max(least);
    for level in [Structure::Tunnel, Structure::Ground, Structure::Crossing, Structure::Bridge] {
        let on_level = || runs.iter().filter(|run| run[0].structure == level);
        for run in on_level() {
            let border = |frame: &RoadFrame| half(frame) + 1.2 / view.zoom;
            let limits =
                |it: &RoadFrame| [it.left_limit, it.right_limit].map(|limit| limit.max(border(it)));
            if level != Structure::Tunnel {
                ribbon(canvas, view, run, limits, Rgba::rgb(0xf4f1e6));
            }
        }
        for run in on_level() {
            ribbon(canvas, view, run, |frame| [half(frame); 2], paving(&run[0]));
        }
    }
    let spacing = (16.0 * unit / view.zoom).max(30.0);
    for n in 0..(track.lap_length() / spacing) as usize {
        let frame = road.frame_at(track.start + (n as f32 + 0.4) * spacing);
        let size = (half(&frame) * view.zoom * 0.6).min(unit);
        let (at, forward) = (view.pixel(frame.centre.xz()), frame.forward.xz() * size);
        let arrow = [at - forward + forward.perp(), at + forward, at - forward - forward.perp()];
        canvas.polygon(&arrow, Rgba::WHITE.faded(0.85));
    }
    let marks = track.sectors.iter().map(|&end| (end, 0x2a7de1));
    for (distance, colour) in marks.chain([(track.start, 0xe03030), (track.finish, 0xe03030)]) {
        let frame = road.frame_at(distance);
        let across = frame.forward.xz().perp() * (half(&frame) * view.zoom + 0.7 * unit);
        let at = view.pixel(frame.centre.xz());
        canvas.line(&[at - across, at + across], 0.45 * unit, Rgba::rgb(colour));
    }
}

/// Fills the band that reaches so many metres to the left and right of the centre line.
fn ribbon(
    canvas: &mut Canvas,
    view: &MapView,
    run: &[RoadFrame],
    reach: impl Fn(&RoadFrame) -> [f32; 2],
    colour: Rgba,
) {
    let edge = |frame: &RoadFrame, metres: f32| {
        // A road that stands on its side is still given its width.
        let is_rolled =
            frame.stunt && frame.forward.y.abs() < 0.6 && frame.forward.xz() != Vec2::ZERO;
        let right =
            if is_rolled { frame.forward.xz().perp().normalize() } else { frame.right.xz() };
        view.pixel(frame.centre.xz() + right * metres)
    };
    let left = run.iter().map(|frame| edge(frame, -reach(frame)[0]));
    let right = run.iter().rev().map(|frame| edge(frame, reach(frame)[1]));
    canvas.polygon(&left.chain(right).collect::<Vec<Vec2>>(), colour);
}
