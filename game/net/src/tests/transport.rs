//! What crosses the wire.

use super::*;

#[test]
fn a_server_never_seals_two_packets_for_one_client_with_the_same_nonce() {
    let (mut bench, front, back) = (Bench::new(server(2, "")), socket(), socket());
    bench.connect(front.local_addr().unwrap(), "");
    let (mut sequences, mut buffer, mut client) = (Vec::new(), [0; 2048], None);
    for _ in 0..300 {
        bench.turn();
        while let Ok((length, sender)) = front.recv_from(&mut buffer) {
            back.send_to(&buffer[..length], bench.server.address()).unwrap();
            client = Some(sender);
        }
        while let Ok(length) = back.recv(&mut buffer) {
            front.send_to(&buffer[..length], client.unwrap()).unwrap();
            // The first byte says how long the sequence number is, which is the nonce.
            if Greeting::from_bytes(&buffer[..length]).is_none() {
                sequences.push(buffer[1..][..usize::from(buffer[0] >> 4)].to_vec());
            }
        }
    }
    let (count, handshakes) =
        (sequences.len(), sequences.iter().filter(|it| it.len() == 8).count());
    sequences.sort();
    sequences.dedup();
    assert!(bench.members() == 1 && handshakes > 0 && count > 10);
    assert_eq!(sequences.len(), count);
}

#[test]
fn a_sequence_number_that_would_overflow_is_dropped() {
    let mut datagram = [0xff; 40];
    datagram[0] = 0x85;
    assert!(!channels::is_well_formed(&datagram));
    datagram[8] = 0x80;
    assert!(channels::is_well_formed(&datagram));
}

#[test]
fn a_full_field_with_the_wildest_controls_still_fits_each_batch_in_a_packet() {
    let mut bench = Bench::racing(MOST_PLAYERS);
    let extremes =
        [[-2047, 0, 0, 0, 0], [2047, 255, 255, 255, 0b1100_0111]].map(Controls::from_steps);
    while bench.ticks() < 240 {
        let tick = bench.ticks();
        let run: Vec<_> = (tick..tick + 30).map(|tick| extremes[tick as usize % 2]).collect();
        bench
            .transports
            .iter_mut()
            .for_each(|it| it.link.send(Channel::Flash, &inputs(tick, &run)));
        bench.turn();
        assert!(bench.transports.iter().all(|it| !it.link.is_broken()));
    }
    let longest = bench.heard[0]
        .iter()
        .filter(|it| matches!(it, FromServer::Batch(_)))
        .map(|it| encode(it).len());
    assert!((1000..LONGEST_MESSAGE).contains(&longest.max().unwrap()));
}

/// The clock is made up, so the figure does not depend on how busy the machine is.
#[test]
fn with_32_players_at_150_ms_and_5_per_cent_loss_each_receives_under_20_kb_a_second() {
    const ONE_WAY: Duration = Duration::from_millis(75);
    const TICKS: [u32; 2] = [480, 2880];
    let (mut bench, mut dice) = (Bench::new(server(MOST_PLAYERS, "")), fastrand::Rng::with_seed(1));
    let relays = [(); MOST_PLAYERS].map(|()| socket());
    relays.iter().for_each(|relay| bench.connect(relay.local_addr().unwrap(), ""));
    // The wheel and a pedal never rest, which is more than a pad or the autopilot gives.
    let mut drive = |_| {
        let step = |_| [Controls::from_steps([dice.i32(-50..50), 0, dice.i32(100..160), 0, 0]); 2];
        (0..TICKS[1] / 2 + 60).flat_map(step).collect::<Vec<_>>()
    };
    let (runs, server) = ([(); MOST_PLAYERS].map(&mut drive), bench.server.address());
    let (mut clients, mut received) = ([server; MOST_PLAYERS], [0; MOST_PLAYERS]);
    let (mut held, mut buffer, mut began) = (std::collections::VecDeque::new(), [0; 2048], None);
    while bench.ticks() < TICKS[1] {
        assert!(bench.now < Duration::from_secs(600), "the race never began");
        let tick = bench.ticks();
        for (transport, run) in bench.transports.iter_mut().zip(&runs) {
            transport.link.send(Channel::Flash, &inputs(tick, &run[tick as usize..][..60]));
        }
        bench.turn();
        sleep(Duration::from_millis((tick == 0).into()));
        began = began.or((tick >= TICKS[0]).then_some(bench.now));
        for (player, relay) in relays.iter().enumerate() {
            while let Ok((length, sender)) = relay.recv_from(&mut buffer) {
                let to = if sender == server { clients[player] } else { server };
                if sender != server {
                    clients[player] = sender;
                } else if began.is_some() {
                    // With the headers of IP and UDP.
                    received[player] += length + 28;
                }
                if dice.f32() >= 0.05 {
                    held.push_back((bench.now + ONE_WAY, relay, to, buffer[..length].to_vec()));
                }
            }
        }
        while let Some((_, relay, to, datagram)) = held.pop_front_if(|it| it.0 <= bench.now) {
            relay.send_to(&datagram, to).unwrap();
        }
    }
    let seconds = (bench.now - began.unwrap()).as_secs_f64();
    let most = received.into_iter().max().unwrap() as f64 / seconds / 1000.0;
    println!("{most:.1} kB/s");
    assert!((12.0..20.0).contains(&most), "{most} kB/s");
}
