use chicane_data::json::Document;
use chicane_data::{Files, Folder};
use chicane_engine::Frame;
use chicane_engine::gfx::Bounds;
use chicane_physics::{Controls, Livery, Paint, Pattern};
use chicane_race::{Difficulty, Driver, Entrant, RaceSetup, shipped_cars, with_rivals};
use glam::vec2;

use super::bodywork::Bodywork;
use super::*;
use crate::{Quality, Showroom};

fn own(car: &CarSpec) -> Paintwork {
    Paintwork::own(car, Livery::default())
}

fn body(car: &CarSpec, wear: &Wear) -> Model {
    Bodywork::new(car).model(&own(car), wear, "")
}

fn bounds(model: &Model, level: usize) -> Bounds {
    let vertices = model.details[level].meshes.iter().flat_map(|mesh| &mesh.vertices);
    Bounds::around(vertices.map(|vertex| vertex.position))
}

fn picture(car: &CarSpec, paintwork: Paintwork, angles: [f32; 2]) -> Frame {
    let (mut showroom, mut frame) = (Showroom::new(Quality::Medium), Frame::new(240, 150));
    showroom.show(Some((car, paintwork)));
    showroom.draw_from(&showroom.orbit(angles.into(), 1.6), &mut frame);
    frame
}

fn differing(one: &Frame, other: &Frame) -> usize {
    one.pixels().iter().zip(other.pixels()).filter(|(one, other)| one != other).count()
}

fn race_on(track: &str, entrants: Vec<Entrant>) -> Race {
    let track = chicane_content::track_library::load(Some(track)).unwrap();
    Race::new(track.into(), RaceSetup::new(entrants, 1))
}

#[test]
fn every_body_fills_its_cars_size_at_every_level_and_has_lamps_at_both_ends() {
    for shipped in shipped_cars() {
        let mut stretched = CarSpec::clone(&shipped.spec);
        (stretched.body.length, stretched.body.width) = (5.9, 2.5);
        for car in [&*shipped.spec, &stretched] {
            let (model, wanted) =
                (body(car, &Wear::default()), vec2(car.body.width, car.body.length));
            let triangles =
                |it: &chicane_engine::gfx::Lod| it.meshes.iter().map(|it| it.triangles.len()).sum();
            let counts: Vec<usize> = model.details.iter().map(triangles).collect();
            assert!(
                counts.is_sorted_by(|a, b| a > b) && counts[3] < 900,
                "{}: {counts:?}",
                shipped.name
            );
            for (level, error) in ERRORS.into_iter().enumerate() {
                let size = bounds(&model, level).size();
                let shares = vec2(size.x, size.z) / wanted;
                // A coarse level may fall short by its error.
                let fits =
                    (shares + error / wanted).min_element() > 0.88 && shares.max_element() < 1.17;
                assert!(fits, "{} at level {level}: {shares}", shipped.name);
            }
            let [head, tail] = Bodywork::new(car).lamps();
            assert!(
                head[0].z < -0.35 * wanted.y && tail[0].z > 0.35 * wanted.y,
                "{}",
                shipped.name
            );
        }
    }
}

#[test]
fn each_part_of_a_livery_shows_on_every_car() {
    use Pattern::*;
    for car in shipped_cars().iter().map(|it| &*it.spec) {
        let wearing = |change: &dyn Fn(&mut Livery)| {
            let mut livery = Livery::default();
            (livery.pattern, livery.markings) = (Some(Plain), Some(Paint([255, 0, 255])));
            change(&mut livery);
            picture(car, Paintwork::own(car, livery), [115.0, 28.0])
        };
        let plain = wearing(&|_| {});
        for pattern in [Stripes, Roof, Band, Ends, Slashes, Wedge, Chequers] {
            let marked = wearing(&|it| it.pattern = Some(pattern));
            assert!(differing(&plain, &marked) > 15, "{pattern:?} on {}", car.name);
        }
        assert!(differing(&plain, &wearing(&|it| it.number = Some(88))) > 5, "{}", car.name);
        assert!(differing(&plain, &wearing(&|it| it.rims = Some(Paint([0, 255, 0])))) > 30);
    }
}

#[test]
fn a_player_wears_their_own_livery_and_no_other_car_of_a_full_grid_looks_like_it() {
    for paint in [[0xe8, 0x41, 0x2c], [0x1f, 0x7a, 0xe0], [0xf5, 0xb8, 0x1c], [0x16, 0xb8, 0x9a]] {
        let mut player = Entrant::new("You", shipped_cars()[0].spec.clone(), Driver::Player);
        (player.livery.paint, player.livery.number) = (Some(Paint(paint)), Some(42));
        let fields =
            [vec![player.clone(); 20], with_rivals(vec![player], 19, Difficulty::Easy, vec![])];
        for mut field in fields {
            field[1..].iter_mut().for_each(|entrant| entrant.livery = Livery::default());
            let race = race_on("millbrook", field);
            let grid: Vec<_> = (0..20).map(|car| Paintwork::of(&race, car)).collect();
            assert_eq!(
                (grid[0].paint, grid[0].number),
                (Vec3::from(paint.map(f32::from)) / 255.0, 42)
            );
            for (number, car) in grid.iter().enumerate().skip(1) {
                assert!(car.paint.distance(grid[0].paint) > 0.25, "{car:?}");
                let look = |it: &Paintwork| (it.paint, it.markings, it.pattern);
                assert!(grid[..number].iter().all(|it| look(it) != look(car)), "{car:?}");
            }
        }
    }
}

#[test]
fn a_blow_on_the_nose_crushes_it_and_takes_its_parts_and_their_shadows() {
    let formula = &shipped_cars()[7].spec;
    let mut wear = Wear::default();
    wear.nose = 1.0;
    let [sound, wrecked] = [Wear::default(), wear].map(|wear| body(formula, &wear));
    assert!(bounds(&wrecked, 0).min.z > bounds(&sound, 0).min.z + 0.15);
    assert_eq!(bounds(&wrecked, 0).max.z, bounds(&sound, 0).max.z);
    assert_eq!(wrecked.shadows.len(), sound.shadows.len() - 1);
}

#[test]
fn a_car_gathers_dirt_on_a_dirt_road_and_none_on_a_dry_one_and_starts_again_clean() {
    for (track, is_dirty) in [("coyote-crossing", true), ("kingsfield", false)] {
        let mut race =
            race_on(track, vec![Entrant::new("", shipped_cars()[2].spec.clone(), Driver::Player)]);
        let mut scene = Scene::default();
        let mut actors = CarActors::for_race(&race, None, &mut scene).remove(0);
        while race.clock() < 5.0 {
            race.step(&[Controls::new(0.0, 1.0, 0.0)]);
            actors.gather_wear(&race, &race.cars()[0], false);
        }
        assert_eq!(actors.show_wear(&mut scene), is_dirty, "{:?}", actors.wear);
        assert!(!actors.show_wear(&mut scene));
        actors.gather_wear(&race, &race.cars()[0], true);
        assert_eq!(actors.show_wear(&mut scene), is_dirty);
    }
}

#[test]
fn a_models_wheels_stand_on_the_road_spin_about_their_hubs_and_steer_in_front() {
    // Each wheel is a square plate, a unit high, and the car faces +X.
    let wheel = |(name, x, z): (&str, f32, f32)| {
        let [near, far] = [x - 0.5, x + 0.5];
        format!(
            "g {name}\nv {near} 0 {z}\nv {far} 0 {z}\nv {far} 1 {z}\nv {near} 1 {z}\nf -4 -3 -2 -1\n"
        )
    };
    let hubs = [
        ("tyre_fl", 2.0, -1.0),
        ("tyre_fr", 2.0, 1.0),
        ("tyre_rl", -2.0, -1.0),
        ("tyre_rr", -2.0, 1.0),
    ];
    let model = format!("v -3 1 0\nv 3 1 0\nv 0 2 0\nf 1 2 3\n{}", hubs.map(wheel).concat());
    let folder = Folder::in_memory(Files::from([("cart.obj".into(), model.as_bytes().into())]));
    let file = Document::parse("", br#"{ "format": 1, "name": "Cart", "model": "cart.obj" }"#);
    let cart = chicane_content::car_library::decode(&file.unwrap(), &folder).unwrap();
    let setup = RaceSetup::new(vec![Entrant::new("You", cart, Driver::Player)], 1);
    let mut race = Race::new(chicane_content::track_library::load(None).unwrap().into(), setup);
    let mut scene = Scene::default();
    let actors = CarActors::for_race(&race, None, &mut scene).remove(0);

    let mut run = |ticks: u32, controls: Controls| {
        (0..ticks).for_each(|_| race.step(&[controls]));
        actors.place(&mut scene, &race.cars()[0].pose_at(1.0));
        let to_car = scene[actors.body].transform.inverse();
        actors.wheels.iter().map(|&it| to_car * scene[it].transform).collect::<Vec<_>>()
    };
    let before = run(400, Controls::default());
    let after = run(60, Controls::new(1.0, 0.5, 0.0));
    for (number, (before, after)) in before.iter().zip(after).enumerate() {
        let hub = Vec3::new([-0.65, 0.65][number % 2], 0.325, [-1.3, 1.3][number / 2]);
        assert!(hub.abs_diff_eq(before.translation.into(), 0.02), "{before}");
        assert!(hub.abs_diff_eq(after.translation.into(), 0.08), "{after}");
        assert!((after.y_axis.y - before.y_axis.y).abs() > 0.05, "wheel {number} has not rolled");
        assert_eq!(after.x_axis.z > 0.2, number < 2, "wheel {number}: {after}");
    }
}
