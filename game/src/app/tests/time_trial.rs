//! Flying laps, medals and their ghosts, rewinding, set-ups, today's track and photo mode.

use chicane_race::{ENDLESS, Fingerprint, Medal};

use super::*;

fn endless(home: &Path) -> Window {
    let mut race = solo_race();
    race.set_laps(ENDLESS);
    Window::in_race(home, race, Mode::TimeTrial)
}

impl Window {
    fn drive_laps(&mut self, laps: usize, boldness: f32) {
        self.drive_until(boldness, |race| race.cars()[0].timing().laps().len() >= laps);
        self.draw();
    }

    fn record(&self) -> Option<store::Record> {
        let (track, car) =
            (Fingerprint::of_track(self.race().track()), self.race().cars()[0].spec());
        self.game.store.records().of(&track, car).cloned()
    }

    fn hold(&mut self, key: Key, frames: u32) {
        self.send(down(key));
        (0..frames).for_each(|_| _ = self.game.draw(&mut self.frame, LONG_FRAME, &mut self.host));
        self.send(Event::KeyUp(key));
    }
}

#[test]
fn laps_go_on_without_end_and_a_medal_moves_the_target_and_the_ghost_on() {
    let home = home();
    let mut window = endless(home.path());
    window.drive_laps(1, 2.0);
    let aim = |window: &Window| {
        let view = &window.game.scene.race().unwrap().session.view;
        let (ghost, target) = (view.ghost().unwrap(), view.panes[0].hud.target.unwrap());
        assert_eq!((ghost.medal(), ghost.time()), (Some(target.0), target.1));
        target
    };
    assert_eq!((aim(&window).0, window.record().unwrap().medal), (Medal::Bronze, None));
    window.drive_laps(3, 8.5);
    let (won, (medal, time)) = (window.record().unwrap().medal, aim(&window));
    assert!(won.is_some() && medal == Medal::after(won) && window.game.menu.page().is_none());
    // The menus have theirs from the same place.
    let times = chicane_content::medals::of(window.race().track(), window.race().cars()[0].spec());
    assert_eq!(times.unwrap().time(medal, 1), time);
    window.key(Key::Escape);
    window.choose(&["See the results"]);
    assert_eq!(window.game.scene.race().unwrap().scoring.awards.medal, won);
}

#[test]
fn a_rewind_goes_back_ten_seconds_at_most_and_its_lap_sets_no_record() {
    let home = home();
    let mut window = endless(home.path());
    window.drive_until(5.0, |race| race.clock() > 15.0);
    let clock = window.race().clock();
    window.hold(Key::KeyZ, 20);
    assert!((clock - window.race().clock() - 2.0).abs() < 0.02, "{}", window.race().clock());
    window.hold(Key::KeyZ, 200);
    assert!((clock - window.race().clock() - 10.0).abs() < 0.02, "{}", window.race().clock());
    window.drive_laps(1, 7.0);
    assert_eq!(window.record(), None);
    window.drive_laps(2, 2.5);
    let laps = window.race().cars()[0].timing().laps().to_vec();
    assert!(laps[0] < laps[1] && window.record().unwrap().lap() == laps[1], "{laps:?}");

    let replay = window.game.scene.race().unwrap().session.simulation.recording().unwrap();
    let replay = chicane_race::Replay::from_bytes(&replay.to_bytes()).unwrap();
    assert_eq!(replay.verify().unwrap().state_hash(), window.race().state_hash());
    assert_eq!(replay.fair_laps(0).collect::<Vec<_>>(), [(1, laps[1])]);
}

#[test]
fn a_race_among_rivals_that_was_wound_back_is_still_proved() {
    let home = home();
    let mut window = Window::in_race(home.path(), race_of(4, Driver::Player), Mode::QuickRace);
    window.drive_until(5.0, |race| race.clock() > 9.0);
    window.hold(Key::KeyZ, 33);
    window.drive_to_the_results(5.0);
    let screen = window.game.scene.race().unwrap();
    assert!(!screen.scoring.awards.has_record);
    screen.session.simulation.recording().unwrap().verify().unwrap();
}

#[test]
fn a_record_says_what_its_set_up_was_and_a_replay_is_raced_as_a_ghost() {
    let home = home();
    let mut window = Window::at_title(home.path());
    window.game.store.settings.race.track = "pinwheel".into();
    window.choose(&["Time trial", "Choose a car", "Garage"]);
    window.go_to("Gearing");
    [PadButton::Left, PadButton::East].into_iter().for_each(|it| window.button(it));
    window.choose(&["Race", "Start"]);
    let standard = &chicane_race::shipped_cars()[0].spec;
    assert!(
        window.race().cars()[0].spec().gearbox.final_drive > 1.1 * standard.gearbox.final_drive
    );
    window.drive_laps(1, 5.0);
    let lap = window.race().cars()[0].timing().laps()[0];
    let record =
        window.game.store.records().of(&Fingerprint::of_track(window.race().track()), standard);
    assert_eq!(record.map(|it| (it.set_up.gearing, it.lap())), Some((-1, lap)));
    window.game.close();

    let mut window = Window::at_title(home.path());
    window.choose(&["Replays", "Race its ghost"]);
    window.draw();
    let ghost = window.game.scene.race().unwrap().session.view.ghost().unwrap();
    assert_eq!((ghost.medal(), ghost.time(), window.race().laps()), (None, lap, ENDLESS));
}

#[test]
fn todays_track_follows_the_date_in_utc_and_its_lap_goes_on_the_calendar() {
    struct LateOnMonday;
    impl chicane_system::Clock for LateOnMonday {
        fn unix_time(&self) -> Duration {
            Duration::from_secs(1_799_107_199)
        }
    }
    let mut platform = chicane_system::Platform::NATIVE;
    platform.clock = &LateOnMonday;
    platform.enter();
    let (home, day) = (home(), jiff::civil::date(2027, 1, 4));
    let mut window = Window::at_title(home.path());
    window.choose(&["Today's track", "Drive", "Start"]);
    let named = chicane_content::track_library::load(Some("2027-01-04")).unwrap();
    assert_eq!(window.race().track().json(), named.json());
    window.drive_laps(1, 5.0);
    window.game.close();
    let store = Store::open(home.path(), home.path());
    assert!(
        store.career().day(day).is_some() && store.career().day(day.tomorrow().unwrap()).is_none()
    );
}

#[test]
fn photo_mode_saves_a_large_picture_and_leaves_the_race_as_it_was() {
    let home = home();
    let mut window = endless(home.path());
    window.drive_until(5.0, |race| race.clock() > 2.0);
    window.key(Key::Escape);
    let ticks = window.race().ticks();
    window.choose(&["Photo mode"]);
    let before = window.frame.clone();
    window.hold(Key::ArrowLeft, 10);
    assert_ne!(before.pixels(), window.frame.pixels());
    [PadButton::South, PadButton::East].into_iter().for_each(|it| window.button(it));
    let png = std::fs::read(home.path().join("photos/0001-stadium.png")).unwrap();
    assert_eq!(
        png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap().info().size(),
        (3840, 2160)
    );
    assert_eq!((window.game.menu.page(), window.race().ticks()), (Some(Page::Paused), ticks));
}

#[test]
fn a_name_that_is_typed_replaces_the_usual_one() {
    let home = home();
    let mut window = Window::at_title(home.path());
    window.choose(&["Settings", "Name"]);
    window.button(PadButton::Right);
    assert_eq!(window.game.store.settings.name, "A");
}

#[test]
fn the_results_lead_to_a_chart_of_the_best_lap_against_the_ghost() {
    let home = home();
    let mut window = endless(home.path());
    window.drive_laps(2, 5.0);
    window.key(Key::Escape);
    window.choose(&["See the results"]);
    window.choose(&["Compare laps"]);
    assert_eq!(window.game.menu.page(), Some(Page::LapChart));
    window.frame = Frame::new(640, 360);
    window.draw();
    // The player's speed is drawn in the accent colour.
    let is_warm =
        |&(x, y): &(u32, u32)| matches!(window.frame.rgb(x, y), [150..=255, 100..=255, 0..90]);
    let plot = (50..380).flat_map(|x| (60..130).map(move |y| (x, y)));
    assert!(plot.filter(is_warm).count() > 50);
    window.key(Key::Escape);
    assert_eq!(window.game.menu.page(), Some(Page::Results));
}
