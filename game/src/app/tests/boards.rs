//! The game and a real leaderboard server, on loopback.

use std::net::{SocketAddr, TcpListener};

use chicane_net::boards::{BoardClient, DriverKey};
use chicane_race::{Drivers, Entrant, Fingerprint, Race, RaceSetup, Recorder, shipped_cars};
use chicane_server::{Catalogue, WebOptions, WebServer};

use super::*;

fn serve(home: &TempDir, bind: SocketAddr) -> WebServer {
    let mut catalogue = Catalogue::shipped().unwrap();
    let json = solo_race().track().json().to_owned();
    catalogue.add_track("stadium", chicane_tracks::Track::from_json("", json.as_bytes()).unwrap());
    WebServer::start(WebOptions::new(bind, home.path().join("boards.sqlite")), catalogue).unwrap().0
}

impl Window {
    fn draw_until(&mut self, has_come: impl Fn(&mut Self) -> bool) {
        let poll = |_| {
            std::thread::sleep(Duration::from_millis(5));
            self.draw();
            has_come(self)
        };
        assert!((0..20_000).any(poll), "it never came");
    }

    fn wait_for_notice(&mut self, part: &str) {
        self.draw_until(|window| window.game.notices.shown().is_some_and(|it| it.contains(part)));
    }
}

#[test]
fn a_best_waits_for_a_server_and_for_a_name_and_is_sent_once() {
    crate::web_client::enter();
    let (home, servers_home) = (home(), home());
    let absent = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = absent.local_addr().unwrap();
    let mut window = Window::in_race(home.path(), solo_race(), Mode::TimeTrial);
    window.drive_to_the_results(5.0);
    let lap = window.race().cars()[0].timing().laps()[0];
    assert!(!home.path().join("driver.key").exists(), "no server has been chosen");
    window.game.store.settings.online.boards = address.to_string();
    let hanging_up = std::thread::spawn(move || absent.accept().map(drop));
    window.wait_for_notice("is away");
    hanging_up.join().unwrap().unwrap();
    window.game.close();

    let server = serve(&servers_home, address);
    let mut window = Window::at_title(home.path());
    window.wait_for_notice("Choose a name");
    window.game.store.settings.name = "Ada".to_owned();
    window.wait_for_notice("Stadium: your lap is number 1");
    window.game.close();
    let (client, race) = (BoardClient::new(&address.to_string()).unwrap(), solo_race());
    let car = Fingerprint::of_car(race.cars()[0].spec());
    let own = client.board(&Fingerprint::of_track(race.track()), &car, "Ada").unwrap().own.unwrap();
    let key = store::driver_key(home.path()).unwrap().public().to_string();
    assert_eq!((own.time(), own.bot, own.key), (lap, false, Some(key)));

    // With nothing left to send, the next start makes no call.
    drop(server);
    let listener = TcpListener::bind(address).unwrap();
    listener.set_nonblocking(true).unwrap();
    let mut window = Window::at_title(home.path());
    (0..200).for_each(|_| _ = window.draw());
    assert!(listener.accept().is_err() && window.game.notices.shown().is_none());
}

#[test]
fn any_rows_lap_can_be_watched_and_its_ghost_raced() {
    crate::web_client::enter();
    let (home, track) = (home(), std::sync::Arc::new(chicane_tracks::shipped()[0].load().unwrap()));
    let server = serve(&home, "127.0.0.1:0".parse().unwrap());
    let client = BoardClient::new(&server.address().to_string()).unwrap();
    let mut set_up = chicane_physics::SetUp::default();
    set_up.gearing = 1;
    let laps = [("Ada", Difficulty::Expert), ("Bo", Difficulty::Easy)].map(|(name, level)| {
        let entrant =
            Entrant::new(name, shipped_cars()[0].spec.set_up(set_up).into(), Driver::Rival(level));
        let mut race = Race::new(track.clone(), RaceSetup::new(vec![entrant], 1));
        let (mut drivers, mut recorder) = (Drivers::new(&race), Recorder::new(&race));
        while !race.is_over() {
            let controls = drivers.controls(&race, &[]);
            race.step(controls);
            recorder.record(&race, controls);
        }
        client.submit(recorder.replay(&race), &DriverKey::generate()).unwrap().lap
    });

    let mut window = Window::at_title(home.path());
    (window.game.store.settings.online.boards, window.game.store.settings.has_seen_controls) =
        (client.site().to_owned(), true);
    // The default name changes with the language, which would fetch the board afresh.
    window.game.store.settings.name = "Cy".to_owned();
    window.choose(&["Time trial", "Leaderboards"]);
    let print = Fingerprint::of_track(&track);
    window.draw_until(|window| window.game.boards.board(&print, &shipped_cars()[0].spec).is_some());
    let mut survey = screens::Survey::default();
    survey.screen(&mut window, "board");
    survey.finish();
    window.button(PadButton::Right);
    window.choose(&["Watch this lap"]);
    window.draw_until(|window| window.game.viewer.is_some());
    assert_eq!(window.game.viewer.as_ref().unwrap().session.race().cars()[0].entrant().name, "Bo");
    window.button(PadButton::East);
    window.choose(&["Race this ghost"]);
    window.draw_until(|window| {
        window.game.scene.race().is_some_and(|it| it.session.view.ghost().is_some())
    });
    assert_eq!(
        window.game.scene.race().unwrap().session.view.ghost().unwrap().time(),
        laps[1].time()
    );
    assert_eq!(
        *window.race().cars()[0].spec(),
        shipped_cars()[0].spec,
        "the ghost's set-up is not the player's"
    );
}
