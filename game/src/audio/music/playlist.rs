//! The order of the songs.

use std::path::PathBuf;

/// Plays every song once, in a new order each time round, and never one twice running.
pub(super) struct Playlist {
    songs: Vec<PathBuf>,
    played: usize,
    rng: fastrand::Rng,
}

impl Playlist {
    pub(super) fn new(mut songs: Vec<PathBuf>, mut rng: fastrand::Rng) -> Self {
        rng.shuffle(&mut songs);
        Self { songs, played: 0, rng }
    }

    pub(super) fn next(&mut self) -> Option<PathBuf> {
        let count = self.songs.len();
        if self.played == count {
            self.played = 0;
            if count > 1 {
                self.songs.swap(0, self.rng.usize(..count - 1));
                self.rng.shuffle(&mut self.songs[1..]);
            }
        }
        let song = self.songs.get(self.played)?.clone();
        self.played += 1;
        Some(song)
    }

    /// Leaves the song that `next` last gave out of all later rounds.
    pub(super) fn strike_last(&mut self) {
        self.played -= 1;
        self.songs.remove(self.played);
    }
}
