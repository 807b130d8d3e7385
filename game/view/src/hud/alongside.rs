//! Arrows that warn of a car alongside.

use chicane_race::Race;
use glam::{Vec2, vec2};

use super::pen::Pen;

/// A car counts while the gap between the two is under these, across and along, in metres.
const GAPS: Vec2 = vec2(4.0, 2.5);
/// One on another level does not. In metres.
const HEIGHT: f32 = 2.5;
/// Of the right arrow's point, for a car that is level, and how far down it slides for each metre back.
const PLACE: Vec2 = vec2(235.0, 135.0);
const SLIDE: f32 = 9.0;

/// For the left and the right: how near the nearest car is, from 0 to 1, and how many metres back.
fn nearness(race: &Race, own: usize) -> [(f32, f32); 2] {
    let (car, mut sides) = (&race.cars()[own], [(0.0, 0.0); 2]);
    let body = car.state().pose.body;
    let others = race.cars().iter().enumerate().filter(|it| it.0 != own && !it.1.is_ghost());
    for (_, other) in others.filter(|_| !car.is_ghost()) {
        let at = body.rotation.inverse() * (other.state().pose.body.position - body.position);
        let [one, two] = [car, other].map(|it| vec2(it.spec().body.width, it.spec().body.length));
        let touching = (one + two) / 2.0;
        // One that is ahead can be seen, and one that is straight behind is in no danger.
        if at.y.abs() > HEIGHT || at.z < -0.7 * touching.y || at.x.abs() < 0.7 * touching.x {
            continue;
        }
        let near = 1.0 - ((vec2(at.x, at.z).abs() - touching) / GAPS).max_element().max(0.0);
        let side = &mut sides[usize::from(at.x > 0.0)];
        if near > side.0 {
            *side = (near, at.z);
        }
    }
    sides
}

/// The pen's origin is the middle of the picture.
pub(super) fn draw(pen: &mut Pen, race: &Race, own: usize) {
    if race.clock() < 0.0 {
        return;
    }
    for ((near, back), way) in nearness(race, own).into_iter().zip([-1.0, 1.0]) {
        let colour = if near > 0.75 { pen.palette.slower } else { pen.palette.text };
        let point = PLACE + Vec2::Y * SLIDE * back;
        // One arrowhead for a car that is about, and two for one that is close.
        for (behind, least) in [(0.0, 0.0), (17.0, 0.55)].into_iter().filter(|it| near > it.1) {
            let outline = [
                (0.0, 0.0),
                (-17.0, 22.0),
                (-27.0, 22.0),
                (-10.0, 0.0),
                (-27.0, -22.0),
                (-17.0, -22.0),
                (0.0, 0.0),
            ];
            let outline =
                outline.map(|(x, y)| pen.pixel((point + vec2(x - behind, y)) * vec2(way, 1.0)));
            let fade = (5.0 * (near - least)).min(0.9);
            pen.canvas.line(&outline, 3.0 * pen.unit, pen.palette.panel.faded(0.6 * fade));
            pen.canvas.polygon(&outline, colour.faded(fade));
        }
    }
}

#[cfg(test)]
mod tests {
    use chicane_physics::Controls;
    use chicane_race::{Driver, Entrant, RaceSetup, shipped_cars};

    use super::*;

    #[test]
    fn a_car_that_draws_level_is_shown_on_its_side_and_on_no_other() {
        let entrants = vec![Entrant::new("", shipped_cars()[0].spec.clone(), Driver::Player); 2];
        let track = chicane_content::track_library::load(None).unwrap();
        let mut race = Race::new(track.into(), RaceSetup::new(entrants, 1));
        let apart = |race: &Race| {
            let [own, other] = [0, 1].map(|car| race.cars()[car].state().pose.body);
            own.rotation.inverse() * (other.position - own.position)
        };
        assert_eq!(nearness(&race, 0).map(|it| it.0), [0.0; 2], "{}", apart(&race));
        while apart(&race).z < 0.0 {
            race.step(&[Controls::new(0.0, 0.6, 0.0), Controls::default()]);
        }
        let is_right = apart(&race).x > 0.0;
        assert_eq!(
            nearness(&race, 0).map(|it| it.0 > 0.0),
            [!is_right, is_right],
            "{}",
            apart(&race)
        );
    }
}
