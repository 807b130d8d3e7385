use std::fs;
use std::process::Command;

use chicane_race::Replay;
use chicane_system::catch_panic;
use chicane_view::Quality;
use chicane_view::hud::Layout;

use super::logger::{LARGEST, RollingFile, line};
use super::*;
use crate::play::{Mode, RaceScreen, RaceSession};
use crate::test_races::solo_race;

/// Tells a copy of the test binary to be the game that crashes.
const AS_VICTIM: &str = "CHICANE_TEST_VICTIM";

#[inline(never)]
fn race_and_crash() {
    init();
    log::info!("on the grid");
    log::debug!("too fine to keep");
    log::error!(target: "stranger", "another crate's worry");
    assert_eq!(catch_panic(|| panic!("a decoder's fault")), None::<()>);
    let session = RaceSession::new(solo_race(), Quality::Low, Layout::shipped());
    let mut racing = RaceScreen::new(session, Mode::QuickRace, None);
    racing.session.run_to(2.0);
    panic!("the wheels came off\u{1b}[2J");
}

#[test]
fn a_panic_leaves_a_report_and_the_race_so_far() {
    if std::env::var_os(AS_VICTIM).is_some() {
        return race_and_crash();
    }
    let home = tempfile::tempdir().unwrap();
    let mut victim = Command::new(std::env::current_exe().unwrap());
    victim.args(["a_panic_leaves_a_report", "--nocapture"]).env_remove("CHICANE_LOG");
    let output = victim.env(AS_VICTIM, "1").env("CHICANE_HOME", home.path()).output().unwrap();
    let folders: Vec<_> = home.path().join("crashes").read_dir().unwrap().flatten().collect();
    assert_eq!(folders.len(), 1);
    let [report, replay] = ["report.txt", "race.replay"].map(|it| folders[0].path().join(it));
    let said = String::from_utf8(output.stderr).unwrap();
    assert!([&report, &replay].iter().all(|it| said.contains(it.to_str().unwrap())), "{said}");

    let report = fs::read_to_string(report).unwrap();
    let version = concat!("chicane ", env!("CARGO_PKG_VERSION"));
    for fact in [version, " cores", "Message: the wheels came off", "race_and_crash", "on the grid"]
    {
        assert!(report.contains(fact), "no `{fact}` in {report}");
    }
    assert!(!report.contains('\u{1b}') && !said.contains('\u{1b}'));
    let replay = Replay::from_bytes(&fs::read(replay).unwrap()).unwrap();
    assert_eq!(replay.ticks(), 5 * u64::from(chicane_physics::TICK_RATE));

    let log = fs::read_to_string(home.path().join("chicane.log")).unwrap();
    assert!(log.contains("INFO  on the grid") && log.contains("a decoder's fault"), "{log}");
    assert!(!log.contains("too fine") && !log.contains("worry"), "{log}");
}

#[test]
fn the_log_rolls_over_and_keeps_one_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = RollingFile::new(folder.path().join("new/chicane.log"));
    let text = line(log::Level::Warn, &"long\n".repeat(2000));
    assert_eq!(text.lines().count(), 1);
    (0..350).for_each(|_| file.add(&text).unwrap());
    let entries = folder.path().join("new").read_dir().unwrap().flatten();
    let sizes: Vec<_> = entries.map(|it| it.metadata().unwrap().len()).collect();
    assert!(
        sizes.len() == 2 && sizes.iter().all(|&it| it < LARGEST + 2 * text.len() as u64),
        "{sizes:?}"
    );
}

#[test]
fn no_password_is_written_down() {
    let arguments = ["join", "--password", "hunter2", "host", "--password=hunter2"];
    let shown = without_passwords(arguments.map(str::to_owned).to_vec());
    assert_eq!(shown.join(" "), "join --password *** host --password=***");
}
