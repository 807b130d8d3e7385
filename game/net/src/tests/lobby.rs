//! Chat, votes, points and removal.

use super::*;

impl Bench {
    /// With so many members, none of whom is ready.
    fn waiting(server: Server, members: usize) -> Self {
        let mut bench = Self::new(server);
        (0..members).for_each(|_| bench.connect(bench.server.address(), ""));
        bench.requests.iter_mut().for_each(|request| request.ready_for = None);
        bench.run_until(|bench| bench.members() == members);
        bench
    }

    fn run_until(&mut self, has_come: impl Fn(&Self) -> bool) {
        let limit = self.now + Duration::from_secs(600);
        while !has_come(self) {
            assert!(self.now < limit, "it never came");
            self.turn();
        }
    }

    fn run_for(&mut self, seconds: u64) {
        let end = self.now + Duration::from_secs(seconds);
        self.run_until(|bench| bench.now >= end);
    }

    fn chat(&self, client: usize) -> Vec<String> {
        let line = |message: &FromServer| match message {
            FromServer::Chat(line) => Some(format!("{}: {}", line.name, line.text)),
            _ => None,
        };
        self.heard[client].iter().filter_map(line).collect()
    }

    fn offer(&self) -> &Offer {
        let mut offers = self.heard[0].iter().rev();
        offers.find_map(|it| if let FromServer::Offer(it) = it { Some(it) } else { None }).unwrap()
    }

    fn is_removed(&self, client: usize) -> bool {
        self.heard[client].contains(&FromServer::Removed)
    }

    /// The first client holds the throttle down, and the others only half way.
    fn race(&mut self, number: RaceNumber) -> Race {
        for request in &mut self.requests {
            (request.ready_for, request.following) = (Some(number), Some((number, 0)));
        }
        self.heard[0].retain(|it| !matches!(it, FromServer::Batch(_)));
        while self.ended.is_none() {
            let tick = self.ticks();
            for (index, transport) in self.transports.iter_mut().enumerate() {
                let run = [Controls::new(0.0, if index == 0 { 1.0 } else { 0.3 }, 0.0); 60];
                let FromClient::Inputs(inputs) = inputs(tick, &run) else { unreachable!() };
                transport
                    .link
                    .send(Channel::Flash, &FromClient::Inputs(Inputs { race: number, ..inputs }));
            }
            self.turn();
            // The race is built on another thread.
            sleep(Duration::from_millis((tick == 0).into()));
        }
        self.run_for(1);
        self.ended.take().unwrap()
    }
}

#[test]
fn chat_reaches_everyone_once_as_plain_text_and_a_flood_is_held_back() {
    let mut bench = Bench::waiting(server(9, ""), 2);
    bench.requests[1].chat = Some((1, format!("\u{1b}[2J<b>\n{}", "x".repeat(200))));
    bench.run_for(2);
    let line = format!("No. 1: \u{fffd}[2J<b> {}", "x".repeat(LONGEST_CHAT - 8));
    assert_eq!([bench.chat(0), bench.chat(1)], [[line.clone()], [line]]);
    assert!(bench.heard[1].contains(&FromServer::ChatTaken(1)));
    for number in 2..400 {
        bench.requests[1].chat = Some((number, "spam".to_owned()));
        bench.turn();
    }
    assert!((4..=6).contains(&bench.chat(0).len()), "{:?}", bench.chat(0));
}

#[test]
fn votes_choose_the_track_and_lapse_with_its_race_and_points_add_up() {
    let mut rotation = rotation(2);
    ["Second", "Third"]
        .into_iter()
        .for_each(|name| rotation.add_track((name, &sprint(name))).unwrap());
    let mut bench =
        Bench::waiting(Server::open("127.0.0.1:0".parse().unwrap(), "", rotation).unwrap(), 2);
    assert_eq!(bench.offer().ballot, ["Sprint", "Second", "Third"]);
    let mut title_after = |votes: [Option<(u32, u8)>; 2]| {
        bench.requests.iter_mut().zip(votes).for_each(|(request, vote)| request.vote = vote);
        bench.run_for(1);
        bench.offer().track.title.clone()
    };
    assert_eq!(title_after([Some((0, 200)), Some((7, 1))]), "Sprint", "neither vote counts");
    assert_eq!(title_after([Some((0, 2)), Some((0, 1))]), "Second", "a tie goes to the sooner");
    assert_eq!(title_after([Some((0, 2)), None]), "Third");
    assert_eq!(bench.race(0).track().name, "Third");
    assert_eq!(bench.race(1).track().name, "Sprint");
    let points =
        |name| bench.lobby().unwrap().members.iter().find(|it| it.name == name).unwrap().points;
    assert_eq!([points("No. 0"), points("No. 1")], [50, 36]);
    assert_eq!(bench.chat(1), [": No. 0 leads with 50 points"]);
}

#[test]
fn it_takes_most_of_the_members_to_vote_one_out_and_their_address_stays_out_for_a_while() {
    let mut bench = Bench::waiting(server(9, ""), 4);
    for voter in 0..3 {
        assert!(!bench.is_removed(3));
        bench.requests[voter].removes = Some("No. 3".to_owned());
        bench.run_for(1);
    }
    assert!(bench.is_removed(3) && bench.members() == 3);
    assert_eq!(bench.chat(0), [": No. 3 was removed"]);
    bench.requests.iter_mut().for_each(|request| request.removes = None);

    // A stranger from the same address, and a member who was there before and has to reconnect.
    (0..2).for_each(|_| bench.connect(bench.server.address(), ""));
    bench.requests[5] = bench.requests[2].clone();
    bench.run_for(2);
    assert!(bench.is_removed(4) && !bench.is_removed(5) && bench.members() == 3);
    bench.run_for(600);
    bench.connect(bench.server.address(), "");
    bench.run_until(|bench| bench.members() == 4);
}

#[test]
fn a_host_removes_a_guest_and_guests_cannot_vote_a_host_out() {
    let hosting = Hosting::new(server(9, ""));
    let join = |name: &str| {
        let player = Player { name: name.to_owned(), ..Player::default() };
        Client::join(&hosting.address.to_string(), "", player)
    };
    let wait_until = |has_come: &dyn Fn() -> bool| {
        assert!((0..30_000).any(|_| {
            sleep(POLL);
            has_come()
        }))
    };
    let [host, guests @ ..] = ["Host", "One", "Two"].map(join);
    wait_until(&|| host.state().lobby.is_some_and(|it| it.has_host && it.members.len() == 3));
    let lobby = host.state().lobby.unwrap();
    for guest in &guests {
        guest.vote_to_remove(lobby.members.iter().find(|it| it.name == "Host").unwrap());
        guest.say("Voted");
    }
    wait_until(&|| host.state().lines_heard == 2);
    hosting.order(Order::Remove("Two".to_owned()));
    let has_ended = |client: &Client| matches!(client.state().status, ConnectionStatus::Ended(_));
    wait_until(&|| host.state().lines_heard == 3 && has_ended(&guests[1]));
    let status = guests[1].state().status;
    assert!(matches!(status, ConnectionStatus::Ended(why) if why.contains("removed")));
    assert!(!has_ended(&host) && !has_ended(&guests[0]));
}
