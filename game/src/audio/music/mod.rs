//! The user's and the tracks' music. A thread finds, shuffles and decodes it; a frame only asks for news.

mod playlist;
mod search;
mod song_info;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::time::Duration;

use chicane_content::paths;
use chicane_content::sounds::{catch_decoder_panic, open_song};
use chicane_data::printable;
use chicane_engine::platform::{Bus, Stream, StreamHandle};
use chicane_engine::song::{SongError, Tags};
use chicane_system::{Stopwatch, Task, console};
use playlist::Playlist;
pub(crate) use search::{is_song, song_sources};
pub(crate) use song_info::SongInfo;

use super::Mixer;

const ANNOUNCED_FOR: Duration = Duration::from_secs(6);

/// Lists of files and folders. The first list that has a song which plays is the one that is heard.
type Sources = Vec<Vec<PathBuf>>;

/// What a song is called. It is safe to print.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Label {
    pub(crate) title: String,
    pub(crate) artist: String,
}

/// A song that is ready for the mixer.
struct Cue(Label, Stream, StreamHandle);

#[derive(Default)]
pub(crate) struct MusicPlayer {
    sources: Sources,
    /// None once the thread has run out of songs.
    cues: Option<Receiver<Cue>>,
    playing: Option<StreamHandle>,
    /// The latest song's, and how much longer it is shown.
    label: Option<Label>,
    announced_for: Duration,
}

impl MusicPlayer {
    /// Call this every frame. The song changes only if `sources` do.
    pub(crate) fn play(&mut self, mut sources: Sources, mixer: &Mixer, elapsed: Duration) {
        // Decoding waits for the mixer, which takes a thread.
        sources.retain(|source| !source.is_empty() && chicane_system::has_threads());
        if sources != self.sources {
            let (sender, cues) = mpsc::sync_channel(0);
            *self = Self { sources: sources.clone(), cues: Some(cues), ..Self::default() };
            Task::spawn("music", move || play_sources(&sources, &sender));
        }
        self.announced_for = self.announced_for.saturating_sub(elapsed);
        match self.cues.as_ref().map(Receiver::try_recv) {
            Some(Ok(Cue(label, stream, handle))) => {
                mixer.audio().play(Bus::Music, stream);
                let was_skipped = self.playing.replace(handle).is_none();
                // A lone song that goes round and round is named once.
                if was_skipped || self.label.as_ref() != Some(&label) {
                    (self.label, self.announced_for) = (Some(label), ANNOUNCED_FOR);
                }
            }
            Some(Err(TryRecvError::Disconnected)) => (self.cues, self.playing) = (None, None),
            _ => {}
        }
    }

    pub(crate) fn skip(&mut self) {
        self.playing = None;
    }

    /// Whether a song is playing, or one may be on its way.
    pub(crate) fn has_songs(&self) -> bool {
        self.cues.is_some()
    }

    /// The song that has lately begun.
    pub(crate) fn announcement(&self) -> Option<&Label> {
        self.label.as_ref().filter(|_| !self.announced_for.is_zero())
    }
}

impl Label {
    /// A song with no title goes by its file's name.
    fn of(tags: &Tags, path: &Path) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let title = printable(if tags.title.is_empty() { &stem } else { &tags.title });
        Self { title, artist: printable(&tags.artist) }
    }
}

/// Returns when nobody is listening, or no song is left that plays.
fn play_sources(sources: &Sources, cues: &SyncSender<Cue>) {
    for source in sources {
        let mut playlist = Playlist::new(search::songs(source), fastrand::Rng::new());
        while let Some(path) = playlist.next() {
            match catch_decoder_panic(|| play_song(&path, cues)) {
                Ok(true) => {}
                Ok(false) => return,
                Err(error) => {
                    let file = paths::shown(&path);
                    console::warn(format_args!("{file} is skipped: {error}"));
                    playlist.strike_last();
                }
            }
        }
    }
}

/// Returns whether anyone was listening.
fn play_song(path: &Path, cues: &SyncSender<Cue>) -> Result<bool, SongError> {
    let began = Stopwatch::start();
    let mut song = open_song(path)?;
    log::info!("{} is {}, and was ready in {:.1?}", path.display(), song.format(), began.elapsed());
    let ((stream, mut feed, handle), label) = (Stream::new(), Label::of(song.tags(), path));
    if cues.send(Cue(label, stream, handle)).is_err() {
        return Ok(false);
    }
    while song.next_block()?.is_some_and(|block| feed.push(&block)) {}
    feed.finish();
    Ok(true)
}
