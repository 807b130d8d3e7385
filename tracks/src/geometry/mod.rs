//! Triangles, props and lamps. The same pieces become the colliders and the meshes.

mod barriers;
mod buildings;
mod markings;
mod roadway;
mod rows;
mod structures;

use glam::Vec2;

use crate::format::Cover;
use crate::layout::Layout;
use crate::mesh::{Mesher, Piece};
use crate::models::PropModel;
use crate::prop::{Lamp, Prop};
use crate::scenery::{self, Placed};
use crate::terrain::Terrain;
pub use buildings::Building;

/// About how much road goes into one piece, in metres.
const CHUNK: f32 = 120.0;

/// All that there is to see and to hit on a track, in world space and metres.
#[derive(Debug)]
pub struct Geometry {
    /// The road, barriers, structures, land and water, in chunks that can be culled.
    pub pieces: Vec<Piece>,
    /// The file's own first, and then the theme's.
    pub props: Vec<Prop>,
    /// Those of lamp posts and floodlights, and then those of tunnels.
    pub lamps: Vec<Lamp>,
    /// Those of its surroundings that the road leaves room for.
    pub buildings: Vec<Building>,
    ground: Terrain,
}

impl Geometry {
    pub(crate) fn new(layout: &Layout, placed: &[Placed], models: &[PropModel]) -> Self {
        let road = layout.road;
        let rows: Vec<_> = road.network().map(rows::choose).collect();
        let ground = Terrain::new(layout, &rows);
        let mut mesher = Mesher::default();
        for (number, (part, rows)) in road.network().zip(&rows).enumerate() {
            mesher.branch = number.checked_sub(1);
            let mut first = 0;
            while first + 1 < rows.len() {
                let within =
                    rows[first..].partition_point(|&row| (row - rows[first]) as f32 <= CHUNK);
                let chunk = &rows[first..first + within];
                roadway::build(&mut mesher, part, chunk);
                barriers::build(&mut mesher, part, chunk);
                structures::build(&mut mesher, (road, part), chunk, &ground);
                mesher.end_chunk();
                first += within - 1;
            }
        }
        mesher.branch = None;
        markings::build(&mut mesher, layout);
        ground.build_pieces(&mut mesher);
        let (props, mut lamps) = scenery::populate(layout, placed, models, &ground);
        lamps.extend(road.network().flat_map(structures::tunnel_lamps));
        let buildings = ground.site.as_ref().map(|site| buildings::raise(site, road, &ground));
        let buildings = buildings.unwrap_or_default();
        Self { pieces: mesher.into_pieces(), props, lamps, buildings, ground }
    }

    /// What the track's surroundings say is on the ground at a place on the map (X and Z).
    pub fn cover(&self, place: Vec2) -> Option<Cover> {
        self.ground.site.as_ref()?.cover(place)
    }

    /// The height of the land at a place on the map (X and Z); over a tunnel, of the hill.
    pub fn ground_height(&self, place: Vec2) -> f32 {
        self.ground.height(place)
    }

    /// The height of lakes and the sea, if the track has any.
    pub fn water_level(&self) -> Option<f32> {
        self.ground.water
    }
}
