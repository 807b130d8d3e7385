use std::collections::HashSet;
use std::fs;

use chicane_engine::platform::{Audio, Capture};

use super::*;
use crate::audio::tests::{RATE, strength};
use crate::audio::wav::tone;

struct Room {
    folder: tempfile::TempDir,
    sources: Sources,
    jukebox: MusicPlayer,
    mixer: Mixer,
    capture: Capture,
}

impl Room {
    fn with(files: &[(&str, Vec<u8>)], sources: &[&str]) -> Self {
        let (folder, (audio, capture)) = (tempfile::tempdir().unwrap(), Audio::captured(RATE));
        for (name, bytes) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap())
                .and_then(|()| fs::write(path, bytes))
                .unwrap();
        }
        let sources = sources.iter().map(|name| vec![folder.path().join(name)]).collect();
        Self { folder, sources, jukebox: MusicPlayer::default(), mixer: Mixer::new(audio), capture }
    }

    /// Listens a tenth of a second at a time, since the decoder's thread takes its own time.
    fn until(&mut self, mut is_done: impl FnMut(&MusicPlayer, &[f32]) -> bool) {
        for _ in 0..10_000 {
            self.jukebox.play(self.sources.clone(), &self.mixer, Duration::ZERO);
            let heard: Vec<_> =
                self.capture.take(RATE as usize / 10).iter().map(|it| it[0]).collect();
            if is_done(&self.jukebox, &heard) {
                return;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        panic!("it never happened");
    }

    fn until_playing(&mut self, title: &str, hertz: f32) {
        self.until(|jukebox, heard| {
            jukebox.announcement().is_some_and(|it| it.title == title)
                && strength(heard, hertz) > 0.2
        });
    }
}

#[test]
fn songs_follow_each_other_at_their_own_pitch_past_broken_ones() {
    let files = [
        ("music/album/one.txt", tone(300.0, 1.0, &[("INAM", "One\u{1b}[2J")])),
        ("music/two.mp3", tone(500.0, 1.0, &[])),
        ("music/broken.flac", b"fLaC and no more".to_vec()),
        ("music/empty.wav", tone(100.0, 0.0, &[])),
        ("music/cover.jpg", b"\xff\xd8\xff\xe0 a picture".to_vec()),
    ];
    let mut room = Room::with(&files, &["music"]);
    assert_eq!(search::songs(&room.sources[0]).len(), 4);
    for _ in 0..2 {
        room.until_playing("One\u{fffd}[2J", 300.0);
        room.until_playing("two", 500.0);
    }
}

#[test]
fn a_skip_ends_the_song_at_once() {
    let mut room =
        Room::with(&[("a.wav", tone(300.0, 60.0, &[])), ("b.wav", tone(500.0, 60.0, &[]))], &[""]);
    room.until(|_, heard| strength(heard, 300.0).max(strength(heard, 500.0)) > 0.2);
    let [old, new] = if room.jukebox.announcement().unwrap().title == "a" {
        [300.0, 500.0]
    } else {
        [500.0, 300.0]
    };
    room.jukebox.skip();
    room.until(|_, _| true);
    room.until(|_, heard| {
        assert!(strength(heard, old) < 0.02);
        strength(heard, new) > 0.2
    });
}

#[test]
fn a_shelf_with_nothing_that_plays_gives_way_to_the_next() {
    let files = [("track/a.ogg", b"OggS".to_vec()), ("own/b.wav", tone(400.0, 1.0, &[]))];
    let mut room = Room::with(&files, &["track", "own"]);
    room.until_playing("b", 400.0);
    fs::remove_file(room.folder.path().join("own/b.wav")).unwrap();
    room.until(|jukebox, _| !jukebox.has_songs());
}

#[cfg(unix)]
#[test]
fn a_ring_of_links_is_searched_once() {
    let room = Room::with(&[("in/a.wav", tone(400.0, 0.1, &[]))], &[""]);
    std::os::unix::fs::symlink(room.folder.path(), room.folder.path().join("in/ring")).unwrap();
    assert_eq!(search::songs(&room.sources[0]).len(), 1);
}

#[test]
fn each_round_has_every_song_in_a_new_order_and_none_twice_running() {
    let songs: Vec<PathBuf> = ["a", "b", "c", "d"].map(Into::into).to_vec();
    let mut playlist = Playlist::new(songs.clone(), fastrand::Rng::with_seed(1));
    let played: Vec<_> = (0..200).flat_map(|_| playlist.next()).collect();
    assert!(played.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(played.chunks(4).all(|round| songs.iter().all(|song| round.contains(song))));
    assert!(played.chunks(4).collect::<HashSet<_>>().len() > 12);
}

#[test]
fn an_eight_hour_song_is_streamed() {
    // As RF64, whose lengths say "to the end", and with a hole for its sound.
    let mut header = tone(0.0, 0.0, &[])[..44].to_vec();
    for (at, word) in [(0, *b"RF64"), (4, [0xff; 4]), (40, [0xff; 4])] {
        header[at..at + 4].copy_from_slice(&word);
    }
    let room = Room::with(&[("long", header)], &[]);
    let (path, frames) = (room.folder.path().join("long"), 8 * 3600 * crate::audio::wav::RATE);
    fs::File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_len(44 + 2 * u64::from(frames))
        .unwrap();
    let memory = allocation_counter::measure(|| {
        let mut song = open_song(&path).unwrap();
        assert!((0..10_000).all(|_| song.next_block().unwrap().is_some()));
    });
    assert!(is_song(&path) && memory.bytes_max < 1 << 20, "{memory:?}");
}
