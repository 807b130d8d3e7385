//! Tracks from seeds.

use chicane_tracks::{Recipe, StuntKind, Theme, TrackKind};

const KINDS: [TrackKind; 3] = [TrackKind::Circuit, TrackKind::Stage, TrackKind::Stunt];

#[test]
fn each_kind_is_what_it_says_and_its_file_is_faultless() {
    for (kind, seed) in
        KINDS.into_iter().flat_map(|kind| [0, 1, 2, u64::MAX].map(|seed| (kind, seed)))
    {
        let track = Recipe::new(seed, kind).generate();
        assert!(crate::draft(track.json()).report.faults.is_empty());
        let (road, corners) = (track.road(), track.road().corners());
        assert_eq!(road.is_loop(), kind != TrackKind::Stage);
        assert!((2000.0..5600.0).contains(&track.lap_length()), "{kind:?} {seed}");
        assert!(
            [-1.0, 1.0].iter().all(|way| corners.iter().any(|corner| corner.angle * way > 0.0))
        );
        let has_loop = road.stunts().iter().any(|stunt| stunt.kind == StuntKind::Loop);
        assert_eq!(has_loop, kind == TrackKind::Stunt);
        let is_for_passing = |it: &chicane_tracks::Corner| it.approach > 200.0 && it.radius < 45.0;
        assert!(kind != TrackKind::Circuit || corners.iter().any(is_for_passing), "{seed}");
    }
}

#[test]
fn a_seed_gives_one_file_and_the_theme_that_is_asked_for() {
    let mut recipe = Recipe::new(7, TrackKind::Circuit);
    assert_eq!(recipe.generate().json(), recipe.generate().json());
    assert_ne!(recipe.generate().json(), Recipe::new(8, TrackKind::Circuit).generate().json());
    recipe.theme = Some(Theme::Snow);
    assert_eq!(recipe.generate().theme, Theme::Snow);
}
