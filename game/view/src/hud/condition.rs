//! The state of the tyres, and a plan of the car with its damage.

use chicane_content::tr;
use chicane_engine::overlay::Rgba;
use chicane_race::{Car, Compound, Race};
use glam::{Vec2, vec2};

use super::pen::Pen;

pub(super) const SIZE: Vec2 = vec2(200.0, 74.0);
/// Of the plan's plate, at the right.
const PLAN_WIDTH: f32 = 66.0;

pub(super) fn name_of(compound: Compound) -> String {
    match compound {
        Compound::Soft => tr!("hud-soft"),
        Compound::Hard => tr!("hud-hard"),
        _ => tr!("hud-wet"),
    }
}

pub(super) fn draw(pen: &mut Pen, race: &Race, car: &Car) {
    let (rules, mut right) = (race.rules(), SIZE.x);
    if rules.damage {
        right -= PLAN_WIDTH + 4.0;
        pen.plate(vec2(right + 4.0, 0.0), vec2(PLAN_WIDTH, SIZE.y), pen.shade());
        damage(pen, car, vec2(SIZE.x - PLAN_WIDTH / 2.0, SIZE.y / 2.0));
    }
    if rules.wear {
        let (tyres, left) = (car.tyres(), right - (SIZE.x - PLAN_WIDTH - 4.0));
        pen.plate(vec2(left, 0.0), vec2(right - left, SIZE.y), pen.shade());
        let is_poor = tyres.are_worn() || tyres.are_wrong_for(race.wetness());
        let ink = if is_poor { pen.palette.slower } else { pen.palette.text };
        pen.text_within(
            &(name_of(tyres.compound) + if is_poor { " !" } else { "" }),
            vec2(left + 18.0, 19.0),
            100.0,
            pen.figures(26.0).coloured(ink),
        );
        pen.plate(vec2(left + 15.0, 37.0), vec2(100.0, 9.0), pen.palette.text.faded(0.25));
        pen.plate(vec2(left + 15.0, 37.0), vec2(100.0 * (1.0 - tyres.wear), 9.0), ink);
        if race.track().supplies.pit.is_some() {
            let next = tr!("hud-next-tyres", tyres = name_of(tyres.next));
            pen.text_within(&next, vec2(left + 11.0, 60.0), 105.0, pen.label(15.0));
        }
    }
}

/// The nose is at the top.
fn damage(pen: &mut Pen, car: &Car, middle: Vec2) {
    let damage = car.damage();
    let parts = [
        (vec2(0.0, -19.0), vec2(22.0, 20.0), damage.engine),
        (vec2(0.0, 2.0), vec2(22.0, 18.0), 0.0),
        (vec2(0.0, 21.0), vec2(26.0, 16.0), damage.bodywork),
        (vec2(-17.0, -15.0), vec2(8.0, 16.0), damage.steering[0]),
        (vec2(17.0, -15.0), vec2(8.0, 16.0), damage.steering[1]),
    ];
    for (at, size, harm) in parts {
        let (colour, cracks) = match harm {
            ..0.05 => (pen.palette.text.faded(0.45), 0),
            ..0.35 => (pen.palette.accent, 1),
            ..0.7 => (pen.palette.slower, 2),
            _ => (Rgba::rgb(0xf0403a), 3_u8),
        };
        let corner = middle + at - size / 2.0;
        pen.panel(corner, size, 3.0, colour);
        // Cracks tell how bad it is to one who cannot tell by the colour.
        for down in (1..=cracks).map(|crack| f32::from(crack) / f32::from(cracks + 1)) {
            let crack = [(0.0, 0.08), (0.5, -0.08), (1.0, 0.08)];
            let crack = crack.map(|(x, y)| pen.pixel(corner + size * vec2(x, down + y)));
            pen.canvas.line(&crack, 1.8 * pen.unit, pen.palette.panel);
        }
    }
}
