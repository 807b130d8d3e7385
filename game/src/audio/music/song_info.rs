//! What `check` learns of a song, by decoding all of it.

use std::fmt;
use std::path::Path;

use chicane_content::rounded;
use chicane_content::sounds::catch_decoder_panic;
use chicane_data::{Finding, printable};
use chicane_engine::song::{Song, SongError};
use serde::Serialize;

/// A song that is this much shorter than it claims, in seconds, was cut short.
const SHORTFALL: f64 = 0.5;

/// Its text is safe to print.
#[derive(Serialize)]
pub(crate) struct SongInfo {
    format: &'static str,
    title: String,
    artist: String,
    seconds: f64,
    rate: u32,
    channels: usize,
}

impl SongInfo {
    /// With none if the song does not play at all.
    pub(crate) fn of(path: &Path) -> (Option<Self>, Vec<Finding>) {
        match catch_decoder_panic(|| Self::decode(Song::open(path)?)) {
            Ok((info, warnings)) => (Some(info), warnings),
            Err(error) => (None, vec![Finding::error("", error.to_string())]),
        }
    }

    fn decode(mut song: Song) -> Result<(Self, Vec<Finding>), SongError> {
        let (mut seconds, mut rate, stated) = (0.0, 0, song.stated_seconds());
        while let Some(block) = song.next_block()? {
            (seconds, rate) =
                (seconds + block.frames.len() as f64 / f64::from(block.rate), block.rate);
        }
        let short = stated.filter(|stated| *stated > seconds + SHORTFALL);
        let short =
            short.map(|stated| format!("only {seconds:.1} s of its {stated:.1} s can be heard"));
        let bad = Some(song.bad_packets()).filter(|&bad| bad > 0);
        let bad = bad.map(|bad| format!("damaged packets are left out: {bad}"));
        let warnings = short.into_iter().chain(bad).map(|it| Finding::warning("", it)).collect();
        let (title, artist) = (printable(&song.tags().title), printable(&song.tags().artist));
        let (format, channels) = (song.format(), song.channels());
        Ok((Self { format, title, artist, seconds: rounded(seconds, 3), rate, channels }, warnings))
    }
}

impl fmt::Display for SongInfo {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { format, title, artist, seconds, rate, channels } = self;
        match title.as_str() {
            "" => write!(out, "a song with no title")?,
            title => write!(out, "\"{title}\"")?,
        }
        if !artist.is_empty() {
            write!(out, " by {artist}")?;
        }
        let layout = match channels {
            1 => "mono".to_owned(),
            2 => "stereo".to_owned(),
            more => format!("{more} channels"),
        };
        write!(out, ", {seconds:.1} s of {format} at {rate} Hz, {layout}")
    }
}
