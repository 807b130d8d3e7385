//! What a dashboard on loopback receives.

use std::net::UdpSocket;

use super::*;

fn packets(socket: &UdpSocket) -> Vec<Vec<f32>> {
    let mut bytes = [0; 1024];
    let next = || {
        let length = socket.recv(&mut bytes).ok()?;
        Some(bytes[..length].as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn a_packet_goes_out_for_each_frame_in_which_the_race_moves_once_an_address_is_given() {
    let (home, socket) = (home(), UdpSocket::bind("127.0.0.1:0").unwrap());
    socket.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
    let mut window = Window::in_race(home.path(), solo_race(), Mode::QuickRace);
    window.send(down(Key::KeyW));
    (0..130).for_each(|_| _ = window.game.draw(&mut window.frame, LONG_FRAME, &mut window.host));
    window.game.store.settings.dashboard = format!(" {} ", socket.local_addr().unwrap());
    window.send(down(Key::KeyD));
    (0..19).for_each(|_| _ = window.draw());
    (0..3).for_each(|_| window.key(Key::F3));
    window.key(Key::Escape);
    (0..5).for_each(|_| _ = window.draw());

    let (packets, car) = (packets(&socket), window.race().cars()[0].state());
    assert!(packets.len() == 26 && packets.iter().all(|it| it.len() == 66), "{}", packets.len());
    let last = &packets[25];
    assert_eq!(last[4..7], car.pose.body.position.to_array());
    assert_eq!(
        [last[7], last[33], last[37]],
        [car.velocity.length(), car.gear.into(), car.rpm / 10.0]
    );
    assert!((last[25] / last[7] - 1.0).abs() < 0.15, "a rear wheel rolls at the car's speed");
    assert!(last[30] > 0.5 && (0.3..1.3).contains(&last[34]), "steering and g, to the right");
    assert_eq!([last[39], last[60], last[61]], [1.0, 1.0, window.race().track().lap_length()]);
    assert!(last[64] < last[37] && last[37] < last[63] && last[65] >= 5.0);
}

#[test]
fn a_bad_address_is_named_once() {
    let home = home();
    let mut window = Window::in_race(home.path(), solo_race(), Mode::QuickRace);
    window.game.store.settings.dashboard = "rig:99999".to_owned();
    window.draw();
    assert!(window.game.notices.shown().unwrap().contains("`rig:99999` is not an address"));
    window.game.draw(&mut window.frame, Duration::from_secs(6), &mut window.host);
    assert_eq!(window.game.notices.shown(), None);
}
