//! Times the building of tracks: `cargo run --release --example load_time -- FILE...`

use std::path::Path;
use std::time::Instant;

use chicane_tracks::Track;

fn main() -> Result<(), chicane_tracks::Report> {
    println!("length_m\troad_ms\tgeometry_ms\ttriangles\tprops\tfile");
    for file in std::env::args().skip(1) {
        let began = Instant::now();
        let track = Track::load(Path::new(&file))?;
        let road = began.elapsed();
        let geometry = track.geometry();
        let [road, rest] = [road, began.elapsed() - road].map(|time| time.as_millis());
        let triangles: usize = geometry.pieces.iter().map(|piece| piece.indices.len()).sum();
        let (length, props) = (track.road().length(), geometry.props.len());
        println!("{length:.0}\t{road}\t{rest}\t{triangles}\t{props}\t{file}");
    }
    Ok(())
}
