//! `shot` and `bench` on tracks.

use std::collections::BTreeSet;

use crate::support::Home;

/// A PNG that the binary wrote.
#[derive(PartialEq)]
pub(crate) struct Picture {
    pub(crate) size: (u32, u32),
    pub(crate) pixels: Vec<[u8; 3]>,
}

pub(crate) fn shot(home: &Home, args: &[&str]) -> Picture {
    home.expect(0, &[&["shot", "-o", "shot.png"], args].concat());
    let file = std::io::BufReader::new(std::fs::File::open(home.path("shot.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    Picture { size: reader.info().size(), pixels: bytes.as_chunks().0.to_vec() }
}

#[test]
#[ignore = "draws every track"]
fn every_shipped_track_is_colourful_and_neither_murky_nor_glaring() {
    let home = Home::new();
    for track in chicane_tracks::shipped() {
        let picture = shot(&home, &[track.name, "--size", "320x180", "--time", "3", "--no-hud"]);
        let colours: BTreeSet<_> =
            picture.pixels.iter().map(|pixel| pixel.map(|channel| channel / 16)).collect();
        let mean = picture.pixels.as_flattened().iter().map(|&it| f64::from(it)).sum::<f64>()
            / (320.0 * 180.0 * 3.0);
        assert!(colours.len() > 200, "{}: {} colours", track.name, colours.len());
        assert!((60.0..210.0).contains(&mean), "{}: mean {mean}", track.name);
    }
}

#[test]
fn each_camera_has_its_own_view_and_a_shot_repeats_exactly() {
    let (home, cameras) =
        (Home::new(), ["chase", "trail", "bonnet", "front", "side", "aerial", "top"]);
    let take = |more: &[&str]| {
        shot(&home, &[&["--size", "200x120", "--time", "2", "--cars", "2"], more].concat())
    };
    let pictures = cameras.map(|camera| take(&["--camera", camera]));
    assert_eq!(pictures.iter().map(|it| &it.pixels).collect::<BTreeSet<_>>().len(), cameras.len());
    assert!(pictures[0].size == (200, 120) && take(&["--portable"]) == pictures[0]);
    assert!(take(&["--no-hud"]) != pictures[0]);
}

#[test]
fn a_shot_can_be_one_pixel_or_a_sliver() {
    let home = Home::new();
    for (size, expected) in [("1x1", (1, 1)), ("3x900", (3, 900)), ("4000x2", (4000, 2))] {
        for camera in ["chase", "top"] {
            let picture = shot(&home, &["--size", size, "--cars", "1", "--camera", camera]);
            assert_eq!(picture.size, expected);
        }
    }
}

#[test]
fn a_wrong_shot_says_why_and_writes_nothing() {
    let home = Home::new();
    let cases = [
        (2, ["--camera", "helmet", "-o", "a.png"], "bonnet"),
        (2, ["--size", "0x9", "-o", "a.png"], "1280x720"),
        (1, ["gone.json", "--no-hud", "-o", "a.png"], "gone.json"),
        (1, ["--size", "8x8", "-o", "nowhere/a.png"], "cannot write nowhere/a.png"),
    ];
    for (status, args, cause) in cases {
        let (_, said) = home.expect(status, &[&["shot"], &args[..]].concat());
        assert!(said.contains(cause) && !home.path("a.png").exists(), "{said}");
    }
}

#[test]
fn bench_reports_its_frames_and_a_higher_quality_draws_more() {
    let home = Home::new();
    let [low, ultra] = ["low", "ultra"].map(|quality| {
        home.json(&["bench", "--frames", "4", "--size", "320x180", "--quality", quality])
    });
    assert_eq!(low["frames"], 4);
    let number = |report: &serde_json::Value, name: &str| report[name].as_f64().unwrap();
    assert!(
        0.0 < number(&low, "frame_ms") && number(&low, "frame_ms") <= number(&low, "frame_p99_ms")
    );
    assert!(number(&ultra, "triangles") > 1.5 * number(&low, "triangles"), "{low} and {ultra}");
}
