use std::sync::Arc;

use chicane_engine::Frame;
use chicane_physics::Controls;
use chicane_race::{
    Difficulty, Driver, Drivers, Entrant, Race, RaceSetup, shipped_cars, with_rivals,
};
use chicane_tracks::Track;
use glam::Vec3;

use super::{RaceView, TrackView};
use crate::Quality;
use crate::camera_pose::CameraPose;

/// A straight of 800 m, northwards. `rest` is more JSON members, each followed by a comma.
fn straight(rest: &str) -> Track {
    let json = format!(
        r#"{{"format":1,"name":"Test",{rest}"road":{{"loop":false,"points":[{{"x":0,"z":0}},{{"x":0,"z":-400}},{{"x":0,"z":-800}}]}}}}"#
    );
    Track::from_json("test", json.as_bytes()).unwrap_or_else(|report| panic!("{report}"))
}

struct Set {
    race: Race,
    drivers: Drivers,
    view: RaceView,
    frame: Frame,
}

impl Set {
    fn new(track: Track, cars: usize) -> Self {
        let first =
            Entrant::new("", shipped_cars()[0].spec.clone(), Driver::Rival(Difficulty::Hard));
        let entrants = with_rivals(vec![first], cars - 1, Difficulty::Hard, Vec::new());
        let setup = RaceSetup::new(entrants, track.laps);
        let race = Race::new(track.into(), setup);
        Self {
            drivers: Drivers::new(&race),
            view: RaceView::new(&race, Quality::Medium),
            frame: Frame::new(320, 180),
            race,
        }
    }

    fn run_until(&mut self, is_done: impl Fn(&Race) -> bool) {
        while !is_done(&self.race) {
            assert!(self.race.clock() < 60.0);
            self.race.step(self.drivers.controls(&self.race, &[Controls::default()]));
            self.view.after_tick(&self.race);
        }
    }

    fn drive_to(&mut self, metres: f32) {
        self.run_until(|race| race.cars()[0].state().pose.body.position.z < -metres);
    }

    /// Draws from and to places in the first car's space.
    fn look(&mut self, eye: [f32; 3], target: [f32; 3]) {
        let body = self.race.cars()[0].state().pose.body;
        self.view.update(&self.race, 1.0, 1.0);
        let camera = CameraPose {
            up: Vec3::Y,
            eye: body.point(eye.into()),
            target: body.point(target.into()),
            fov_y: 0.9,
        };
        self.view.draw(&camera, &mut self.frame);
    }

    /// The mean colour in the middle of such a view, from 0 to 255.
    fn colour(&mut self, eye: [f32; 3], target: [f32; 3]) -> Vec3 {
        self.look(eye, target);
        (0..64)
            .map(|n| Vec3::from(self.frame.rgb(156 + n % 8, 86 + n / 8).map(f32::from)))
            .sum::<Vec3>()
            / 64.0
    }

    fn road_brightness(&mut self, ahead: f32) -> f32 {
        self.colour([1.5, 4.0, 4.0 - ahead], [1.5, 0.0, -ahead]).element_sum()
    }
}

#[test]
fn a_car_and_the_road_darken_in_a_tunnel() {
    let mut set =
        Set::new(straight(r#""stretches":[{"from":300,"to":500,"structure":"tunnel"}],"#), 1);
    let brightness =
        |set: &mut Set| [set.colour([0.0, 4.0, 0.6], [0.0, 0.0, 0.5]).z, set.road_brightness(-8.0)];
    let outside = brightness(&mut set);
    set.drive_to(400.0);
    let inside = brightness(&mut set);
    assert!(
        (0..2).all(|it| inside[it] < 0.93 * outside[it] && inside[it] > 0.3 * outside[it]),
        "{inside:?} against {outside:?}"
    );
}

#[test]
fn headlamps_light_the_road_ahead_only_after_dark() {
    for (time, least, most) in [("23:00", 1.5, 9.0), ("13:00", 0.9, 1.1)] {
        let unpatched = r#""theme":{"details":{"road_wear":0}},"landscape":{"scenery":0},"#;
        let mut set = Set::new(straight(&format!(r#""time":"{time}",{unpatched}"#)), 1);
        set.drive_to(250.0);
        let ratio = set.road_brightness(14.0) / set.road_brightness(-14.0);
        assert!((least..most).contains(&ratio), "{ratio} at {time}");
    }
}

#[test]
fn a_street_lamp_lights_the_road_under_it() {
    let brightness = |lamps: &str| {
        let mut set = Set::new(
            straight(&format!(r#""time":"23:00","landscape":{{"scenery":0}},"lamps":[{lamps}],"#)),
            1,
        );
        set.drive_to(250.0);
        set.road_brightness(-10.0)
    };
    let [lit, unlit] = [r#"{"at":240,"side":"right"}"#, ""].map(brightness);
    assert!(lit > 1.25 * unlit, "{lit} against {unlit}");
}

#[test]
fn a_car_casts_its_shadow_away_from_the_sun() {
    // The sun is as high at both times. Each place is set against itself, since tarmac is patchy.
    let [morning, afternoon] = ["08:30", "16:30"].map(|time| {
        let mut set =
            Set::new(straight(&format!(r#""time":"{time}","landscape":{{"scenery":0}},"#)), 1);
        [-1.7, 1.7].map(|x| set.colour([x, 5.0, 0.1], [x, 0.0, 0.0]).element_sum())
    });
    assert!(
        morning[0] < 0.88 * afternoon[0] && afternoon[1] < 0.88 * morning[1],
        "{morning:?} against {afternoon:?}"
    );
}

#[test]
fn day_turns_to_night_during_a_race() {
    let mut set = Set::new(straight(r#""time":"17:00","time_rate":1000,"#), 1);
    let sky = |set: &mut Set| set.colour([0.0, 30.0, 0.0], [0.0, 60.0, -10.0]).element_sum();
    let day = sky(&mut set);
    set.run_until(|race| race.clock() > 16.0);
    assert!(sky(&mut set) < 0.3 * day);
}

#[test]
fn a_new_track_leaves_nothing_of_the_old() {
    let mut set = Set::new(straight(r#""theme":"city","time":"22:00","weather":"rain","#), 2);
    set.race.change_track(Arc::new(straight("")));
    set.view.set_track(set.race.track());
    set.look([0.0, 2.5, 6.0], [0.0, 1.0, 0.0]);
    let changed = set.frame.clone();
    set.view = RaceView::new(&set.race, Quality::Medium);
    set.look([0.0, 2.5, 6.0], [0.0, 1.0, 0.0]);
    assert!(set.frame == changed);
}

#[test]
fn a_steady_frame_of_a_race_allocates_nothing() {
    let mut set = Set::new(straight(r#""theme":"city","time":"22:00","weather":"rain","#), 8);
    let mut allocations = 0;
    for frame in 0..240 {
        for _ in 0..8 {
            set.race.step(set.drivers.controls(&set.race, &[Controls::default()]));
            allocations +=
                allocation_counter::measure(|| set.view.after_tick(&set.race)).count_total;
        }
        let drawing = allocation_counter::measure(|| set.look([0.0, 2.5, 6.0], [0.0, 1.0, 0.0]));
        allocations += if frame == 0 { 0 } else { drawing.count_total };
    }
    assert_eq!(allocations, 0);
}

/// With the sun low in the west, and no scenery.
fn evening(landscape: &str, rest: &str) -> Set {
    let mut set = Set::new(
        straight(&format!(r#""time":"17:30","landscape":{{{landscape}"scenery":0}},{rest}"#)),
        1,
    );
    set.drive_to(300.0);
    set
}

fn roof_brightness(set: &mut Set) -> f32 {
    set.colour([-3.0, 4.0, 0.6], [-0.5, 1.2, 0.5]).element_sum()
}

#[test]
fn a_hill_and_a_building_shade_the_road_and_the_car() {
    let mut open = evening("", "");
    let hill = evening(r#""mounds":[{"x":-130,"z":-270,"radius":160,"height":150}],"#, "");
    let tower = evening("", r#""props":[{"kind":"tower","x":-40,"z":-292}],"#);
    for mut shaded in [hill, tower] {
        let [road, car] = [
            (shaded.road_brightness(5.0), open.road_brightness(5.0)),
            (roof_brightness(&mut shaded), roof_brightness(&mut open)),
        ];
        assert!(road.0 < 0.88 * road.1 && car.0 < 0.92 * car.1, "{road:?} {car:?}");
    }
}

#[test]
fn a_barrier_casts_its_shadow_away_from_the_sun() {
    let mut set = evening("", "");
    let (frame, car) =
        (set.race.track().road().frame_at(300.0), set.race.cars()[0].state().pose.body);
    let [west, east] = [0.8 - frame.left_limit, frame.right_limit - 0.8].map(|x| {
        let x = x - car.position.x;
        set.colour([x, 5.0, 0.1], [x, 0.0, 0.0]).y
    });
    assert!(west < 0.85 * east, "{west} against {east}");
}

#[test]
fn no_shadow_falls_towards_the_sun() {
    let wall = |props: &str| {
        let mut set = evening("", props);
        let x = set.race.track().road().frame_at(300.0).right_limit
            - set.race.cars()[0].state().pose.body.position.x;
        set.look([x - 5.0, 0.6, 0.0], [x, 0.6, 0.0]);
        (0..320).map(|x| set.frame.rgb(x, 90)).collect::<Vec<_>>()
    };
    assert!(
        wall("")
            == wall(
                r#""props":[{"kind":"flag","at":280,"to":320,"every":2,"side":"right","offset":0.2}],"#
            )
    );
}

#[test]
fn a_model_prop_plays_its_animation_and_is_a_grey_shape_where_its_file_is_not_kept() {
    use chicane_data::{Files, Folder};
    // A magenta triangle, 8 m high, that is scaled to nothing from 1 s to 2 s.
    let numbers = [
        -4.0_f32, 0.0, 0.0, 4.0, 0.0, 0.0, 0.0, 8.0, 0.0, 0.0, 1.0, 2.0, 1.0, 1.0, 1.0, 0.0, 0.0,
        0.0, 0.0, 0.0, 0.0,
    ];
    let accessor = |offset: usize, shape: &str| serde_json::json!({ "bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 3, "type": shape });
    let model = serde_json::json!({
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1] }, "emissiveFactor": [1, 0, 1] }],
        "animations": [{ "channels": [{ "sampler": 0, "target": { "node": 0, "path": "scale" } }], "samplers": [{ "input": 1, "output": 2, "interpolation": "STEP" }] }],
        "accessors": [accessor(0, "VEC3"), accessor(36, "SCALAR"), accessor(48, "VEC3")],
        "bufferViews": [{ "buffer": 0, "byteLength": 84 }],
        "buffers": [{ "byteLength": 84, "uri": "sign.bin" }]
    });
    let files = [
        ("sign.gltf", model.to_string().into_bytes()),
        ("sign.bin", numbers.map(f32::to_le_bytes).concat()),
    ];
    let folder =
        Folder::in_memory(Files::from(files.map(|(name, bytes)| (name.to_owned(), bytes.into()))));
    let json = r#"{ "format": 1, "name": "Ring", "road": { "points": [{"x":0,"z":0},{"x":180,"z":0},{"x":90,"z":160}] },
        "props": [{ "model": "sign.gltf", "x": 90, "z": 60, "y": 100 }] }"#;
    let document = chicane_data::json::Document::parse("", json.as_bytes()).unwrap();
    let mut track = chicane_content::track_library::draft(&document, &folder).finish().unwrap();
    let middle = |track: &Track, clock: f32| {
        let (mut view, mut frame) =
            (super::TrackView::new(track, Quality::Low), Frame::new(64, 64));
        view.set_time(12.0, clock);
        let target = Vec3::new(90.0, 103.0, 60.0);
        view.draw(&CameraPose::level(target + Vec3::new(0.0, -8.0, 12.0), target, 1.0), &mut frame);
        frame.rgb(32, 32)
    };
    let [shown, gone, again] = [0.5, 1.5, 2.5].map(|clock| middle(&track, clock));
    assert!(
        shown == [255, 0, 255] && gone[1] > 50 && again == shown,
        "{shown:?} {gone:?} {again:?}"
    );
    track.files.clear();
    let stand_in = middle(&track, 1.5);
    assert!(stand_in != gone && stand_in[0].abs_diff(stand_in[2]) < 60, "{stand_in:?}");
}

#[test]
fn a_view_that_has_changed_track_draws_what_a_new_one_does() {
    let own =
        r##""theme":{"base":"city","colours":{"tarmac":"#803020"},"hoardings":[{"text":"A"}]},"##;
    let [day, night, own, dull] =
        ["", r#""theme":"city","time":23,"#, own, r#""weather":"overcast","#].map(straight);
    let picture = |view: &mut TrackView| {
        let (eye, target) = (glam::vec3(-30.0, 12.0, 30.0), glam::Vec3::ZERO);
        let mut frame = Frame::new(320, 180);
        view.draw(&CameraPose::level(eye, target, 1.0), &mut frame);
        frame
    };
    let mut view = TrackView::new(&day, Quality::Low);
    for track in [&night, &own, &day, &dull, &day] {
        view.set_track(track);
        assert!(picture(&mut view) == picture(&mut TrackView::new(track, Quality::Low)));
    }
}

/// How much brighter each channel is at a place on the road than it is 1.8 m to the right.
fn mirror_image(set: &mut Set, eye: [f32; 3], on_road: [f32; 3]) -> Vec3 {
    let beside = [on_road[0] + 1.8, on_road[1], on_road[2]];
    set.colour(eye, on_road) - set.colour(eye, beside)
}

#[test]
fn the_road_deep_in_a_tunnel_stays_dry() {
    let [wet, dry] = ["rain", "overcast"].map(|weather| {
        let tunnel = r#""stretches":[{"from":300,"to":500,"structure":"tunnel"}],"#;
        let mut set = Set::new(straight(&format!(r#""weather":"{weather}",{tunnel}"#)), 1);
        set.drive_to(400.0);
        set.road_brightness(-8.0)
    });
    assert!((0.9..1.1).contains(&(wet / dry)), "{wet} against {dry}");
}

#[test]
fn only_a_wet_road_mirrors_tail_lamps() {
    let [wet, dry] = ["rain", "overcast"].map(|weather| {
        let rest = format!(r#""time":"23:00","weather":"{weather}","landscape":{{"scenery":0}},"#);
        mirror_image(&mut Set::new(straight(&rest), 1), [0.6, 1.5, 9.0], [0.6, 0.0, 4.6]).x
    });
    assert!(wet > dry + 25.0, "{wet} against {dry}");
}

#[test]
fn each_shipped_theme_has_its_own_sky() {
    let themes =
        ["parkland", "grand_prix", "speedway", "coast", "mountain", "city", "desert", "snow"];
    let skies =
        themes.map(|theme| straight(&format!(r#""theme":"{theme}","#)).theme_spec().sky.clouds);
    for (number, sky) in skies.iter().enumerate() {
        assert!(!skies[..number].contains(sky), "{}", themes[number]);
    }
}

#[test]
fn a_themes_aurora_shows_only_at_night() {
    let sky = |time: &str, aurora: &str| {
        let rest = format!(r#""time":"{time}","theme":{{"sky":{{"aurora":{aurora}}}}},"#);
        let mut frame = Frame::new(160, 90);
        let camera = CameraPose::level(Vec3::Y * 400.0, Vec3::new(0.0, 430.0, -100.0), 0.9);
        TrackView::new(&straight(&rest), Quality::Low).draw(&camera, &mut frame);
        frame
    };
    let green = r##"["#00ff00","#00ff00"]"##;
    assert!(sky("23:00", green) != sky("23:00", "null"));
    assert!(sky("12:00", green) == sky("12:00", "null"));
}

#[test]
fn saving_a_track_again_builds_no_more_textures_or_models() {
    use chicane_engine::gfx::{Model, Texture};
    let track = straight(r#""theme":"coast","weather":"rain","#);
    let mut view = TrackView::new(&track, Quality::Low);
    let kept = |view: &TrackView| {
        let registry = &view.scene.registry;
        let themed = registry.list::<Model>().filter(|it| it.0.starts_with(super::kept::THEMED));
        let textures = registry.list::<Texture>().map(|it| it.1).collect::<Vec<_>>();
        (themed.map(|it| it.1).collect::<Vec<_>>(), textures, registry.count::<Model>())
    };
    let before = kept(&view);
    view.set_track(&track);
    assert!(kept(&view) == before);
}

#[test]
fn a_tyre_wall_has_its_stacks_on_both_sides_of_the_road() {
    let json =
        br#"{"format":1,"name":"Test","time":12.5,"landscape":{"scenery":0},"road":{"loop":false,
        "barrier":"tyres","points":[{"x":0,"z":0},{"x":0,"z":-400},{"x":0,"z":-800}]}}"#;
    let track = Track::from_json("test", json).unwrap_or_else(|report| panic!("{report}"));
    let (mut view, road) = (TrackView::new(&track, Quality::Medium), track.road().frame_at(300.0));
    for lateral in [-road.left_limit, road.right_limit] {
        // Seen from above, the stacks' fronts are scalloped, where a flat wall's would be straight.
        let (foot, mut frame) = (road.centre + road.right * lateral, Frame::new(200, 200));
        let camera =
            CameraPose { eye: foot + Vec3::Y * 5.0, target: foot, up: road.forward, fov_y: 0.5 };
        view.draw(&camera, &mut frame);
        let is_grass = |[red, green, blue]: [u8; 3]| green > red.max(blue).saturating_add(15);
        let grass = |y| (80..120).filter(|&x| is_grass(frame.rgb(x, y))).count();
        let widths: Vec<_> = (0..200).map(grass).collect();
        let range = widths.iter().max().unwrap() - widths.iter().min().unwrap();
        assert!(range >= 5, "{widths:?} at {lateral}");
    }
}
