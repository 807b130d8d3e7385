//! Packs that are dropped on the window, and tracks that are kept.

use std::fs;

use chicane_content::track_library::{self, TrackSource};
use chicane_content::{install, pack};
use chicane_race::Fingerprint;

use super::home::{enter_home, released_home};
use super::*;

/// Packs what a name stands for into a file of the home folder.
fn packed(home: &TempDir, name: &str, file: &str) -> PathBuf {
    let path = home.path().join(file);
    fs::write(&path, pack::of(&pack::open(name).unwrap()).unwrap().bytes).unwrap();
    path
}

/// Drops a file, and returns what the game says.
fn dropped(window: &mut Window, path: &Path) -> String {
    window.game.notices = Notices::default();
    window.game.file_dropped(path, &mut window.host);
    window.game.notices.shown().unwrap().to_owned()
}

#[test]
fn a_dropped_pack_is_installed_once_and_chosen_and_replaces_nothing() {
    let home = released_home();
    let mut window = Window::at_title(home.path());
    let track = packed(&home, "airfield", "airfield.chicane");
    assert!(dropped(&mut window, &track).ends_with("is now among your tracks"));
    assert!(dropped(&mut window, &track).starts_with("You already have"));
    let car = packed(&home, "light", "hatch.chicane");
    assert!(dropped(&mut window, &car).ends_with("is now among your cars"));
    let choices = &window.game.store.settings.race;
    assert_eq!([&choices.track, &choices.cars[0]], ["airfield-2", "hatch-2"]);
    (0..3).for_each(|_| window.key(Key::Enter));
    assert!(window.race().track().files.contains_key("ramp.obj"));
    assert_eq!(window.race().cars()[0].spec().name, "Marlin Light");

    fs::write(&track, "broken").unwrap();
    assert!(dropped(&mut window, &track).starts_with("Not installed: airfield.chicane: this is"));
    assert!(dropped(&mut window, &home.path().join("hud.json")).contains("this is a HUD layout"));
    assert_eq!(home.path().join("tracks").read_dir().unwrap().count(), 3);
}

#[test]
fn a_kept_track_and_an_unpacked_one_are_the_track_that_was_raced() {
    let _home = released_home();
    let mut raced = track_library::load(Some("airfield")).unwrap();
    raced.name = "../Old: Airfield".to_owned();
    let kept = install::track(&raced).unwrap();
    assert!(kept.is_new && kept.name == "old-airfield" && !install::track(&raced).unwrap().is_new);
    let source = TrackSource::find(Some("old-airfield")).unwrap();
    let copy = install::unpacked(source.clone()).unwrap();
    assert!(copy.name() == "old-airfield-2" && copy.path().is_some());
    for source in [source, copy] {
        assert_eq!(Fingerprint::of_track(&source.load().unwrap()), Fingerprint::of_track(&raced));
    }
}

#[test]
fn a_guest_keeps_the_servers_track_with_its_theme() {
    let homes = [released_home(), home()];
    let track = homes[0].path().join("tracks/airfield.json");
    let json = fs::read_to_string(&track).unwrap().replace("desert", "dusk.json");
    fs::write(&track, json).unwrap();
    fs::write(track.with_file_name("dusk.json"), r#"{ "sky": { "balloons": 2 } }"#).unwrap();
    fs::remove_file(homes[0].path().join("menus.json")).unwrap();
    let mut windows = homes.each_ref().map(|home| Window::at_title(home.path()));
    let [host, guest] = &mut windows;
    host.game.store.settings.race.track = "airfield".to_owned();
    host.game.store.settings.online.port = "127.0.0.1:0".to_owned();
    host.choose(&["Online", "Host a race", "Open the lobby"]);
    // From here on the user's folder is the guest's, which lacks the track.
    enter_home(&homes[1]);
    guest.game.store.settings.online.address =
        host.game.online.as_ref().unwrap().addresses[0].clone();
    guest.choose(&["Online", "Join a race", "Join"]);
    wait_until(&mut windows, |game| {
        game.online.iter().flat_map(|it| &it.state.lobby).any(|lobby| lobby.members.len() == 2)
    });
    windows.iter_mut().for_each(|window| window.choose(&["Ready"]));
    wait_until(&mut windows, |game| game.scene.race().is_some());

    let [host, guest] = &mut windows;
    guest.key(Key::Escape);
    guest.choose(&["Keep this track"]);
    let kept = &guest.game.library.tracks().last().unwrap().loaded().as_ref().unwrap();
    assert_eq!(kept.1, Fingerprint::of_track(host.race().track()));
    assert_eq!(kept.0.theme_spec().sky.balloons, 2);
}
