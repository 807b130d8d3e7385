//! The career, played through the menus with a pad and stand-in drivers.

use chicane_content::cups::{Extra, Kind};
use chicane_physics::Controls;
use chicane_race::{Autopilot, Race};

use super::key_driver::KeyDriver;
use super::*;
use crate::store::EventResult;

#[derive(Clone, Copy)]
enum StandIn {
    Expert,
    /// It sees the road 150 ms late.
    Keyboard,
}

impl Window {
    fn at_career(home: &Path) -> Self {
        let mut window = Self::at_title(home);
        // Each race draws its seed from this thread's generator.
        fastrand::seed(1);
        window.game.store.settings.has_seen_controls = true;
        window.choose(&["Career"]);
        window
    }

    /// Starts a cup's first event from the career's page.
    fn enter_cup(&mut self, cup: usize) {
        self.go_to("Cup");
        self.button(PadButton::Right);
        while self.game.menu.event.0 != cup {
            self.button(PadButton::Right);
        }
        self.choose(&["Drive"]);
    }

    /// Returns the stars.
    fn drive_event(&mut self, stand_in: StandIn) -> u8 {
        let screen = self.game.scene.race().unwrap();
        let (race, event) =
            (screen.race(), screen.scoring.stakes.event.as_ref().unwrap().event.clone());
        let (mut pilot, mut keys) = (
            Autopilot::new(race, 0, Difficulty::Expert),
            KeyDriver::new(race.track(), race.cars()[0].spec()),
        );
        keys.stop_at = event.stop_box(race.track()).map(|[from, to]| from.midpoint(to));
        let mut stuck_for = 0;
        let mut drive = |race: &Race| {
            let (car, pit) = (&race.cars()[0], race.track().supplies.pit);
            if let Some(pit) = pit.filter(|_| event.with.contains(&Extra::PitStop)) {
                let is_due = car.pit_stops() == 0 && car.progress().distance() > 500.0;
                keys.branch = pit.branch.filter(|_| is_due || car.progress().branch().is_some());
                keys.stop_at =
                    is_due.then_some(race.track().road().wrap(pit.from + pit.length / 2.0));
            }
            let is_moving =
                car.state().velocity.length() > 1.0 && car.progress().warning().is_none();
            stuck_for = if is_moving || race.clock_of(car) < 0.0 || car.stop_left().is_some() {
                0
            } else {
                stuck_for + 1
            };
            let mut controls = match stand_in {
                StandIn::Expert if event.kind != Kind::Stop => return pilot.controls(race),
                _ => keys.drive(race),
            };
            controls.reset = stuck_for % 480 == 479;
            controls
        };
        while self.game.menu.page().is_none() {
            let session = &mut self.game.scene.race_mut().unwrap().session;
            assert!(session.race().clock() < 2400.0, "{} never ends", event.name);
            for _ in 0..if event.kind == Kind::Stop { 1 } else { 20 } {
                session.advance(LONG_FRAME, |race| {
                    [drive(race), Controls::default(), Controls::default(), Controls::default()]
                });
            }
            self.game.draw(&mut self.frame, Duration::ZERO, &mut self.host);
        }
        assert_eq!(self.game.menu.page(), Some(Page::Results));
        let screen = self.game.scene.race().unwrap();
        let (stars, figure) = (
            screen.scoring.awards.stars.unwrap(),
            screen.scoring.stakes.event.as_ref().unwrap().figure(screen.race()),
        );
        let car = &screen.race().cars()[0];
        println!("{}: {stars} stars, place {}, {figure:?}", event.name, car.place());
        stars
    }

    /// From the career's page, and back to it. Returns each event's stars.
    fn drive_cup(&mut self, cup: usize, stand_in: StandIn) -> Vec<u8> {
        self.enter_cup(cup);
        let mut stars = Vec::new();
        while self.game.menu.page() != Some(Page::Career) {
            stars.push(self.drive_event(stand_in));
            assert!(self.labels().contains(&"Next".to_owned()), "cup {cup}: {stars:?}");
            self.choose(&["Next"]);
        }
        stars
    }

    fn has_won(&self, cup: usize) -> bool {
        self.game.store.career().has_won(&self.game.library.cups()[cup])
    }
}

#[test]
#[ignore = "drives two cups"]
fn a_late_driver_on_keys_passes_the_lessons_and_wins_the_first_cup() {
    let home = home();
    let mut window = Window::at_career(home.path());
    window.enter_cup(1);
    assert_eq!(window.game.menu.page(), Some(Page::Career));
    assert_eq!(window.game.notices.shown(), Some("3 more stars open it"));

    assert!(window.drive_cup(0, StandIn::Keyboard).iter().all(|&stars| stars > 0));
    window.game.close();
    let mut window = Window::at_career(home.path());
    assert_eq!(window.game.menu.event, (1, 0));
    window.drive_cup(1, StandIn::Keyboard);
    assert!(window.has_won(0) && window.has_won(1));

    window.choose(&["Garage"]);
    window.button(PadButton::Left);
    assert_eq!(
        window.game.store.settings.livery,
        window.game.library.cups()[1].reward.as_ref().unwrap().livery
    );
}

#[test]
#[ignore = "it takes a minute"]
fn a_late_driver_on_keys_does_not_win_the_last_cup() {
    let home = home();
    let mut window = Window::at_career(home.path());
    let cups = window.game.library.cups().to_vec();
    let (last, earlier) = cups.split_last().unwrap();
    for key in earlier.iter().flat_map(|cup| cup.events.iter().map(|event| cup.key(event))) {
        window
            .game
            .store
            .change_career(move |it| it.offer(&key, EventResult { stars: 3, places: None }));
    }
    assert_eq!(window.drive_cup(earlier.len(), StandIn::Keyboard).len(), last.events.len());
    assert!(!window.has_won(earlier.len()));
}

#[test]
#[ignore = "it takes minutes"]
fn the_whole_career_is_played_through_the_menus_across_restarts() {
    let home = home();
    let mut stars = 0;
    for number in 0..chicane_assets::CUPS.len() {
        let mut window = Window::at_career(home.path());
        let cups = window.game.library.cups().to_vec();
        assert_eq!(window.game.store.career().stars(&cups), stars);
        let won = window.drive_cup(number, StandIn::Expert);
        assert_eq!(won.len(), cups[number].events.len(), "{} is not open", cups[number].name);
        stars += won.into_iter().map(u32::from).sum::<u32>();
        window.game.close();
    }
}

#[test]
fn running_past_the_box_fails_the_lesson_and_offers_it_again() {
    let home = home();
    let mut window = Window::at_career(home.path());
    window.choose(&["Drive"]);
    window.send(down(Key::ArrowUp));
    while window.game.menu.page().is_none() {
        window.game.draw(&mut window.frame, LONG_FRAME, &mut window.host);
    }
    window.send(Event::KeyUp(Key::ArrowUp));
    assert_eq!(window.game.scene.race().unwrap().scoring.awards.stars, Some(0));
    window.choose(&["Race again"]);
    assert!(window.drive_event(StandIn::Keyboard) > 0);
}
