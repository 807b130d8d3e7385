//! What the file says of each sample of the road, and the stations that are made from that.

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::centre_line::CentreLine;
use super::curve::turn;
use super::grid::Grid;
use super::{Road, Roadside, Station};
use crate::format::{PointSpec, SideStyle, Structure, Style, Surface};

/// The side of a cell of the road's grid, in metres.
pub(super) const CELL: f32 = 32.0;

#[derive(Clone, Copy)]
pub(super) struct Section {
    pub(super) surface: Surface,
    pub(super) structure: Structure,
    pub(super) gap: bool,
    pub(super) stunt: bool,
    /// The road's normal, where no angle of bank could say it.
    pub(super) up: Option<Vec3>,
    pub(super) sides: [SideStyle; 2],
}

impl Section {
    pub(super) fn plain(style: &Style) -> Self {
        Self {
            surface: style.surface.unwrap_or(Surface::Tarmac),
            structure: Structure::Ground,
            gap: false,
            stunt: false,
            up: None,
            sides: style.sides(),
        }
    }
}

/// Gives each point's surface and structure to the road from there to the next.
pub(super) fn apply_points(sections: &mut [Section], points: &[PointSpec], line: &CentreLine) {
    let steps = |metres: f32| (metres / line.step as f32).round() as usize;
    for (index, point) in points.iter().enumerate() {
        let from = if index == 0 { 0 } else { steps(line.point_distances[index]) };
        let to = line.point_distances.get(index + 1).map_or(line.ring.count, |&next| steps(next));
        for section in sections.iter_mut().take(to).skip(from) {
            section.surface = point.surface.unwrap_or(section.surface);
            section.structure = point.structure.unwrap_or(section.structure);
        }
    }
}

/// A road with nothing yet at its sides.
pub(super) fn bare_road(line: &CentreLine, sections: &[Section]) -> Road {
    let stations = (0..line.ring.count).map(|i| station(line, i, sections[i])).collect();
    let mut road = Road::of(stations, line.ring.is_loop, line.step as f32, line.length as f32);
    let curvatures: Vec<_> = road.stations.iter().map(|station| station.curvature).collect();
    for (station, curvature) in road.stations.iter_mut().zip(line.ring.blur(&curvatures, 1)) {
        station.curvature = curvature;
    }
    road
}

impl Road {
    pub(super) fn of(stations: Vec<Station>, is_loop: bool, step: f32, length: f32) -> Self {
        let filed = stations.iter().map(Station::plan).enumerate().step_by(Self::GRID_STRIDE);
        let (grid, ring) = (Grid::new(CELL, filed), super::Ring { count: stations.len(), is_loop });
        Self { stations, step, ring, grid, length, stunts: Vec::new(), branches: Vec::new() }
    }
}

fn station(line: &CentreLine, index: usize, section: Section) -> Station {
    let [before, here, after] = [-1, 0, 1].map(|by| line.centres[line.ring.step(index, by)]);
    let forward = (after - before).normalize_or(DVec3::X).as_vec3();
    let level_right = forward.cross(Vec3::Y).normalize_or(Vec3::Z);
    let (sin, cos) = libm::sincosf(line.banks[index].to_radians());
    let banked = level_right * cos + level_right.cross(forward) * sin;
    let right = section.up.map_or(banked, |up| forward.cross(up).normalize_or(banked));
    let (arriving, leaving) = (here - before, after - here);
    let turn = if section.stunt {
        (leaving.normalize_or_zero() - arriving.normalize_or_zero()).dot(right.as_dvec3())
    } else if arriving.xz().length().min(leaving.xz().length()) == 0.0 {
        0.0
    } else {
        turn(arriving.xz(), leaving.xz())
    };
    let half_width = line.widths[index] / 2.0;
    Station {
        centre: here.as_vec3(),
        forward,
        right,
        up: right.cross(forward),
        half_width,
        curvature: (turn / line.step) as f32,
        surface: section.surface,
        structure: section.structure,
        gap: section.gap,
        stunt: section.stunt,
        in_junction: false,
        sides: [Roadside::bare(half_width); 2],
    }
}
