//! A host and a guest, each in a window.

use chicane_engine::platform::Modifiers;
use chicane_tracks::Weather;

use super::*;
use crate::menu::rules_in_words;

pub(super) fn host_and_guest(homes: &[TempDir; 2]) -> [Window; 2] {
    let mut windows = homes.each_ref().map(|home| Window::at_title(home.path()));
    let [host, guest] = &mut windows;
    host.game.store.settings.online.port = "127.0.0.1:0".to_owned();
    host.choose(&["Online", "Host a race", "Open the lobby"]);
    guest.game.store.settings.name = "Guest".to_owned();
    guest.game.store.settings.online.address =
        host.game.online.as_ref().unwrap().addresses[0].clone();
    guest.choose(&["Online", "Join a race", "Join"]);
    wait_until(&mut windows, |game| state(game).lobby.iter().any(|lobby| lobby.members.len() == 2));
    windows
}

pub(super) fn state(game: &Game) -> &chicane_net::ClientState {
    &game.online.as_ref().unwrap().state
}

#[test]
fn every_way_of_quitting_warns_a_host_first() {
    let homes = [home(), home()];
    let mut windows = host_and_guest(&homes);
    windows.iter_mut().for_each(|window| window.choose(&["Ready"]));
    wait_until(&mut windows, |game| game.scene.race().is_some());

    let [host, guest] = &mut windows;
    host.key(Key::Escape);
    let q = |repeats| Event::KeyDown { key: Key::KeyQ, character: Some('q'), repeats };
    let control = Event::Modifiers(Modifiers { control: true, ..Modifiers::default() });
    for way in [&[q(false)][..], &[Event::CloseRequested], &[control, q(false), q(true)]] {
        (host.host, host.game.notices) = (Host::detached(), Default::default());
        for has_quit in [false, true] {
            way.iter().for_each(|&event| host.send(event));
            assert_eq!(host.host.is_quitting(), has_quit, "{way:?}");
        }
    }
    guest.send(Event::CloseRequested);
    assert!(guest.host.is_quitting());
}

#[test]
fn a_guest_sees_the_rules_votes_chats_and_races_in_their_own_livery() {
    let homes = [home(), home()];
    let mut windows = host_and_guest(&homes);
    let settings = &mut windows[0].game.store.settings;
    (settings.race.damage, settings.race.rivals, settings.race.grid) = (true, 3, 2);
    (settings.race.conditions.weather, settings.online.voting) = (Some(Weather::Fog), true);
    wait_until(&mut windows, |game| state(game).offer.iter().any(|offer| !offer.ballot.is_empty()));

    let [host, guest] = &mut windows;
    guest.go_to("Your vote");
    (0..2).for_each(|_| guest.button(PadButton::Right));
    guest.choose(&["Livery", "Paint", "Back", "Chat and players"]);
    assert!(!guest.rows().contains(&RowKind::Action(MenuAction::RemovePlayer)));
    [PadButton::Right, PadButton::South, PadButton::East]
        .into_iter()
        .for_each(|it| guest.button(it));
    host.choose(&["Chat and players", "Type a message"]);
    "quiet, please".chars().for_each(|letter| host.send(Event::Typed(letter)));
    [Key::Enter, Key::Escape].into_iter().for_each(|key| host.key(key));
    wait_until(&mut windows, |game| {
        let has_vote =
            |lobby: &chicane_net::Lobby| lobby.members.iter().any(|it| it.vote == Some(1));
        state(game).chat.len() == 2 && state(game).lobby.as_deref().is_some_and(has_vote)
    });
    let seen = state(&windows[1].game);
    let mut lines: Vec<_> =
        seen.chat.iter().map(|line| format!("{}: {}", line.name, line.text)).collect();
    lines.sort();
    assert_eq!(lines, ["Guest: Good luck!", "Player: quiet, please"]);
    let (offer, words) = (seen.offer.clone().unwrap(), &windows[1].game.menu.layout.words);
    assert_eq!(
        rules_in_words(seen.lobby.as_ref().unwrap(), &offer, words),
        "3 medium rivals  ·  Damage  ·  Fog  ·  Players start from place 2  ·  1 of 1 votes"
    );

    windows.iter_mut().for_each(|window| window.choose(&["Ready"]));
    wait_until(&mut windows, |game| game.scene.race().is_some());
    let (race, livery) = (windows[0].race(), windows[1].game.store.settings.livery);
    assert_eq!(race.track().name, offer.ballot[1]);
    let guest = race.cars().iter().find(|car| car.entrant().name == "Guest").unwrap();
    assert!(livery.paint.is_some() && guest.entrant().livery == livery);
}

#[test]
fn a_host_removes_only_a_player_whom_they_have_picked() {
    let homes = [home(), home()];
    let mut windows = host_and_guest(&homes);
    let host = &mut windows[0];
    host.choose(&["Chat and players", "Remove this player", "Say"]);
    wait_until(&mut windows, |game| state(game).lines_heard == 1);
    let host = &mut windows[0];
    host.go_to("Player");
    host.button(PadButton::Right);
    host.choose(&["Remove this player"]);
    wait_until(&mut windows, |game| game.online.as_ref().is_none_or(OnlineSession::is_host));
    assert!(windows[1].game.report.lost_server.as_ref().unwrap().contains("removed"));
}
