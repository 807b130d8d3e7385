//! Measured heights shape the road and the land.

use std::f64::consts::PI;

use chicane_tracks::{Elevation, Track};
use glam::{DVec2, dvec2, vec2};
use tiff::encoder::{TiffEncoder, colortype::Gray32Float};
use tiff::tags::Tag;

use crate::map_files::*;

/// A slope that rises 5 m in each 100 to the east, and 2 m to the north.
fn hillside(degrees: DVec2) -> f64 {
    let metres = (degrees - dvec2(9.5, 46.5)) * dvec2(76_763.0, 111_161.0);
    800.0 + metres.clamp_length_max(6000.0).dot(dvec2(0.05, 0.02))
}

fn hgt(height: impl Fn(DVec2) -> f64) -> Vec<u8> {
    let at = |cell: i32| {
        dvec2(9.0 + f64::from(cell % 1201) / 1200.0, 47.0 - f64::from(cell / 1201) / 1200.0)
    };
    (0..1201 * 1201).flat_map(|cell| (height(at(cell)).round() as i16).to_be_bytes()).collect()
}

/// Its name, and the tile at zoom 10 that has the map.
fn terrarium() -> (String, Vec<u8>) {
    let tile = Elevation::tile_at([9.5, 46.5], 10);
    assert_eq!(tile, [539, 362]);
    let pixel = |at: u32| {
        let share = (dvec2(539.0, 362.0)
            + (dvec2((at % 256).into(), (at / 256).into()) + 0.5) / 256.0)
            / 1024.0;
        let degrees =
            dvec2(360.0 * share.x - 180.0, (PI * (1.0 - 2.0 * share.y)).sinh().atan().to_degrees());
        (((hillside(degrees) + 32768.0) * 256.0) as u32).to_be_bytes().into_iter().skip(1)
    };
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 256, 256);
    encoder.set_color(png::ColorType::Rgb);
    let pixels: Vec<_> = (0..256 * 256).flat_map(pixel).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    ("tiles/10/539/362.png".to_owned(), bytes)
}

/// A square of 200 cells about `middle`. `height` takes a place from there, in the system's units.
fn geotiff(system: [u16; 2], middle: DVec2, cell: f64, height: impl Fn(DVec2) -> f64) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = encoder.new_image::<Gray32Float>(200, 200).unwrap();
    let (tags, corner) = (image.encoder(), middle + dvec2(-100.0, 100.0) * cell);
    tags.write_tag(Tag::ModelPixelScaleTag, &[cell, cell, 0.0][..]).unwrap();
    tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, corner.x, corner.y, 0.0][..]).unwrap();
    let keys = [1, 1, 0, 2, 1024, 0, 1, system[0], 3072, 0, 1, system[1]];
    tags.write_tag(Tag::GeoKeyDirectoryTag, &keys[..]).unwrap();
    let at = |n: i32| dvec2(f64::from(n % 200) - 99.5, 99.5 - f64::from(n / 200)) * cell;
    image.write_data(&(0..200 * 200).map(|n| height(at(n)) as f32).collect::<Vec<_>>()).unwrap();
    bytes.into_inner()
}

fn lap() -> Sketch {
    let mut map = Sketch::default();
    map.way(&stadium(), RACEWAY);
    map
}

fn over(map: &Sketch, name: &str, bytes: &[u8]) -> (Track, String) {
    map.import(&request(|it| it.elevation.push(Elevation::read(name, bytes).unwrap())))
}

#[track_caller]
fn assert_on_hillside(track: &Track, slack: f32) {
    for point in track.points() {
        assert_near(point.position.y, 0.05 * point.position.x - 0.02 * point.position.z, slack);
    }
    assert_near(track.geometry().ground_height(vec2(1200.0, -500.0)), 70.0, 2.0);
}

#[test]
fn every_format_gives_the_road_and_the_land_the_same_slope() {
    let (middle, (tile_name, tile)) = (dvec2(9.5, 46.5), terrarium());
    // The middle in zone 32, whose north is 0.363° east of true north there.
    let utm = |from: DVec2| 800.0 + DVec2::from_angle(-0.00633).rotate(from).dot(dvec2(0.05, 0.02));
    for (name, bytes) in [
        ("n46e009.hgt", hgt(hillside)),
        ("download.zip", zip("N46E009.hgt", &hgt(hillside))),
        (&tile_name, tile),
        ("degrees.tif", geotiff([2, 0], middle, 3e-4, |from| hillside(middle + from))),
        ("utm.tif", geotiff([1, 32632], dvec2(538_366.0, 5_149_724.0), 25.0, utm)),
    ] {
        let (track, notes) = over(&lap(), name, &bytes);
        assert_on_hillside(&track, 1.2);
        assert!(!notes.contains("flat") && notes.contains("the road rises"), "{notes}");
    }
}

#[test]
fn holes_are_filled() {
    let holed = |at: DVec2| {
        if at.distance(degrees(dvec2(100.0, 0.0))) < 0.0016 { -32768.0 } else { hillside(at) }
    };
    let (track, notes) = over(&lap(), "N46E009.hgt", &hgt(holed));
    assert_on_hillside(&track, 2.5);
    assert_near(track.geometry().ground_height(vec2(100.0, 70.0)), 3.6, 3.5);
    assert!(notes.contains("filled holes") && track.credits.contains("SRTM"), "{notes}");
}

#[test]
fn a_tunnel_goes_through_its_hill() {
    let (mut map, lap) = (Sketch::default(), stadium());
    map.way(&lap[..16], RACEWAY);
    map.way(&lap[15..22], &[("highway", "raceway"), ("tunnel", "yes")]);
    map.way(&lap[21..], RACEWAY);
    let hill =
        |at: DVec2| if at.distance(degrees(dvec2(0.0, 260.0))) < 0.0015 { 860.0 } else { 800.0 };
    let (track, _) = over(&map, "N46E009.hgt", &hgt(hill));
    assert!(track.points().iter().all(|point| point.position.y.abs() < 1.0));
    assert!(track.geometry().ground_height(vec2(0.0, -240.0)) > 40.0);
}

#[test]
fn heights_that_cannot_be_used_say_what_is_needed() {
    let (flat, map) = (hgt(|_| 5.0), lap().xml());
    let elsewhere = request(|it| it.elevation.push(Elevation::read("N43E007.hgt", &flat).unwrap()));
    assert_refused(
        map.as_bytes(),
        &elsewhere,
        "the SRTM tile N46E009.hgt or the Terrarium tile 12/2156/",
    );
    assert_refused(b"x,y\n0,0\n200,0\n200,200\n", &elsewhere, "in metres");
    for (name, bytes, cause) in [
        ("tile.hgt", &flat[..], "as in N43E007.hgt"),
        ("N46E009.hgt", &flat[..1001], "cut short"),
        ("tile.png", &terrarium().1, "zoom, x and y"),
        ("notes.txt", b"hello", "not a file of heights"),
        ("grid.tif", &geotiff([1, 27700], DVec2::ZERO, 5.0, |_| 1.0), "EPSG:27700"),
    ] {
        let report = Elevation::read(name, bytes).unwrap_err().to_string();
        assert!(report.contains(cause), "{report}");
    }
}

#[test]
fn damaged_heights_are_read_or_refused_and_never_panic() {
    let tiff = geotiff([2, 0], dvec2(9.5, 46.5), 3e-4, |_| 1.0);
    // A TIFF's tags are at its end.
    let (body, tags) = tiff.split_at(tiff.len() - 200);
    let copies = damaged(&terrarium().1, 60)
        .chain(damaged(tags, 300).map(|it| [body, &it].concat()))
        .collect::<Vec<_>>();
    let refused = copies.iter().filter(|bytes| Elevation::read("10-539-362", bytes).is_err());
    assert!((100..360).contains(&refused.count()));
}
