//! Telling a car's set-up from its figures.

use chicane_physics::{CarSpec, SetUp};
use chicane_race::Fingerprint;

/// The garage's set-up that makes `raced` of a `standard` car, if there is one.
pub fn set_up_of(raced: &CarSpec, standard: &CarSpec) -> Option<SetUp> {
    let numbered = |number: i8| {
        let (mut set_up, choice) = (SetUp::default(), |digit: i8| [0, -1, 1][(digit % 3) as usize]);
        (set_up.gearing, set_up.balance) = (choice(number), choice(number / 3));
        (set_up.springs, set_up.drift) = (choice(number / 9), number >= 27);
        set_up
    };
    let wanted = Fingerprint::of_car(raced);
    // No set-up changes the mass, which spares most cars the search.
    let set_ups = (0..54).map(numbered).take_while(|_| raced.body.mass == standard.body.mass);
    set_ups.into_iter().find(|&set_up| Fingerprint::of_car(&standard.set_up(set_up)) == wanted)
}
