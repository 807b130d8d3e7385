use chicane_data::json::Document;
use chicane_data::{Files, Folder};
use chicane_physics::Controls;
use chicane_race::{Driver, Entrant, RaceSetup};

use super::*;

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
        assert!(
            (after.y_axis.y - before.y_axis.y).abs() > 0.05,
            "wheel {number} has not rolled"
        );
        assert_eq!(after.x_axis.z > 0.2, number < 2, "wheel {number}: {after}");
    }
}
