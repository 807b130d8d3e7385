//! Discovery and a host with several addresses, between network namespaces that end with the test.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::*;

/// The host has two addresses on the near guest's network. The far guest is behind the near one.
const NETWORK: &str = r#"
    set -e
    mount -t tmpfs none /run
    for name in host near far; do ip netns add $name; ip -n $name link set lo up; done
    ip -n host link add lan type veth peer name lan netns near
    ip -n near link add wan type veth peer name wan netns far
    up() { ip -n $1 address add $3 dev $2 $4; ip -n $1 link set $2 up; }
    up host lan 10.23.0.1/24
    up host lan 10.23.0.2/24
    up host lan fd23::1/64 nodad
    up host lan fd23::2/64 nodad
    up near lan 10.23.0.9/24
    up near lan fd23::9/64 nodad
    up near wan 10.24.0.1/24
    up far wan 10.24.0.9/24
    # Starts a server on the host, and waits until it listens.
    serve() {
        log=$(mktemp -p .)
        ip netns exec host "$CHICANE" serve --track sprint.json --cars 1 "$@" >/dev/null 2>$log &
        until grep -q Listening $log; do kill -0 $!; sleep 0.05; done
    }
    on() { name=$1; shift; ip netns exec $name "$CHICANE" "$@" --json; }
"#;

/// Returns each JSON value that the script prints. Its processes end with it.
fn run(script: &str) -> Vec<Value> {
    let home = Home::new();
    home.write("sprint.json", sprint(120));
    let mut command = Command::new("unshare");
    command.args(words("--map-root-user --net --mount --pid --fork --kill-child bash -c"));
    command.arg(format!("{NETWORK}{script}")).current_dir(home.path(""));
    command.env("CHICANE", env!("CARGO_BIN_EXE_chicane")).env("CHICANE_HOME", home.path(""));
    let process =
        Process::of(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    serde_json::Deserializer::from_str(&process.finish(0).0)
        .into_iter()
        .map(Result::unwrap)
        .collect()
}

#[test]
#[ignore = "needs network namespaces and iproute2"]
fn games_are_listed_on_their_own_network_alone_and_can_be_joined_as_listed() {
    let printed = run(r#"
        serve --name $'Club \e[2J' --bind 24420
        serve --name Locked --bind 10.23.0.2:24421 --password sesame
        serve --name Both --bind '[::]:24422'
        serve --name Hidden --bind 24423 --unlisted
        serve --name Loopback --bind 127.0.0.1:24424
        on far nearby --seconds 4 >far.json & far=$!
        on near nearby --seconds 4
        wait $far; cat far.json
        on near join 10.23.0.1:24420 --headless --autopilot
    "#);
    let describe = |game: &Value| {
        format!("{} {} {} {}", game["address"], game["name"], game["track"], game["has_password"])
    };
    let mut games: Vec<_> = printed[0].as_array().unwrap().iter().map(describe).collect();
    games.sort();
    let expected = [
        "\"10.23.0.1:24420\" \"Club \u{fffd}[2J\" \"Sprint\" false",
        r#""10.23.0.1:24422" "Both" "Sprint" false"#,
        r#""10.23.0.2:24421" "Locked" "Sprint" true"#,
    ];
    assert_eq!(games, expected);
    assert_eq!(printed[1], serde_json::json!([]));
    assert_eq!(printed[2]["cars"][0]["finished"], true);
}

#[test]
#[ignore = "needs network namespaces and iproute2"]
fn a_host_answers_from_whichever_of_its_addresses_was_called() {
    let printed = run(r#"
        # As on Windows, where a socket on [::] takes only IPv6 unless it is told otherwise.
        ip netns exec host sh -c 'echo 1 >/proc/sys/net/ipv6/bindv6only' 2>/dev/null || true
        serve --bind 24420 --players 2
        serve --bind '[::]:24421' --players 4
        for address in 10.23.0.{1,2}:2442{0,1} '[fd23::1]:24421' '[fd23::2]:24421'; do
            on near join $address --headless --autopilot >"$address.result" & guests="$guests $!"
        done
        for guest in $guests; do wait $guest; done
        cat ./*.result
    "#);
    let mut fields: Vec<_> =
        printed.iter().map(|result| result["cars"].as_array().unwrap().len()).collect();
    fields.sort_unstable();
    assert_eq!(fields, [2, 2, 4, 4, 4, 4]);
}
