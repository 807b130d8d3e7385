//! Sound files, decoded a block at a time: WAV, MP3, Ogg Vorbis, FLAC and Opus.

mod codec;
mod downmix;
mod opus;
mod rf64;
mod tags;

use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use chicane_system::{Reader, files};
use codec::Codec;
use symphonia::core::errors::Error;
use symphonia::core::formats::FormatReader;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::{MediaSource, MediaSourceStream};
pub use tags::Tags;

/// So many bad packets in a row end a song. Fewer are passed over.
const MOST_BAD_PACKETS: u32 = 64;
const ID3_HEADER: usize = 10;

/// Why a song cannot be played. Its message calls the file "it".
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SongError {
    /// The system refused.
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    /// It is in none of the formats.
    #[error("it is not WAV, MP3, Ogg Vorbis, FLAC or Opus")]
    Unknown,
    /// The format is known, but not this feature of it.
    #[error("it is stored in a way that cannot be played ({0})")]
    Unsupported(String),
    /// The decoder gave up, for this reason.
    #[error("it is damaged ({0})")]
    Damaged(String),
    /// It ends before its first sample.
    #[error("it holds no sound")]
    Empty,
}

impl From<Error> for SongError {
    fn from(error: Error) -> Self {
        match error {
            Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
                Self::Damaged("it ends too soon".to_owned())
            }
            Error::IoError(error) => Self::Unreadable(error),
            Error::Unsupported(why) if why.contains("probe") => Self::Unknown,
            Error::Unsupported(why) => Self::Unsupported(why.to_owned()),
            Error::DecodeError(why) => Self::Damaged(why.to_owned()),
            other => Self::Damaged(other.to_string()),
        }
    }
}

/// A run of left and right samples.
#[non_exhaustive]
pub struct Block<'s> {
    /// Left and right, with full scale at ±1 and held within ±2.
    pub frames: &'s [[f32; 2]],
    /// In frames a second. It can change between the parts of a chained Ogg file.
    pub rate: u32,
}

/// An open sound file, known by its content. Only a packet of it is in memory at a time.
pub struct Song {
    tags: Tags,
    reader: Box<dyn FormatReader>,
    codec: Codec,
    /// Whether the codec's block has yet to be handed out.
    has_block: bool,
    bad_packets: u32,
}

struct FileSource {
    file: Box<dyn Reader>,
    length: u64,
}

impl Read for FileSource {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer)
    }
}

impl Seek for FileSource {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

impl MediaSource for FileSource {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.length)
    }
}

impl Song {
    /// Reads the tags and decodes the first block, so that a bad file fails here.
    pub fn open(path: &Path) -> Result<Self, SongError> {
        // Opening a pipe would wait for a writer.
        let info = files().info(path)?;
        if !info.is_file {
            return Err(io::Error::other("it is not a file").into());
        }
        Self::new(FileSource { file: files().open(path)?, length: info.length })
    }

    /// The same as [`Self::open`], for a file in memory.
    pub fn from_bytes(bytes: Arc<[u8]>) -> Result<Self, SongError> {
        Self::new(Cursor::new(bytes))
    }

    /// Whether a file begins as one of the formats does.
    pub fn recognises(path: &Path) -> bool {
        let mut start = [0; 12];
        let is_read = files().is_file(path)
            && files().open(path).and_then(|mut it| it.read_exact(&mut start)).is_ok();
        is_read
            && match start {
                [b'R', _, _, _, _, _, _, _, form @ ..] => form == *b"WAVE",
                // An MPEG frame of layer 3. The byte-order mark of UTF-16 would be layer 1.
                [0xff, second, ..] => second & 0xe6 == 0xe2,
                _ => [&b"ID3"[..], b"OggS", b"fLaC"].iter().any(|mark| start.starts_with(mark)),
            }
    }

    fn new(source: impl MediaSource + 'static) -> Result<Self, SongError> {
        let mut source = rf64::AsRiff(source);
        let tags = Tags::read(&mut source);
        let sound_start = skip_id3(&mut source)?;
        let mut stream = MediaSourceStream::new(Box::new(source), Default::default());
        stream.seek(SeekFrom::Start(sound_start))?;
        let probe = symphonia::default::get_probe();
        let mut reader =
            probe.probe(&Hint::new(), stream, Default::default(), Default::default())?;
        let tags = tags.or_of_stream(reader.as_mut());
        let codec = Codec::of(reader.as_ref())?;
        let mut song = Self { tags, reader, codec, has_block: false, bad_packets: 0 };
        song.has_block = song.decode()?;
        if song.has_block { Ok(song) } else { Err(SongError::Empty) }
    }

    /// Its title and artist.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// The encoding's name, such as "Opus".
    pub fn format(&self) -> &'static str {
        self.codec.name
    }

    /// As the file has them. Blocks always have two.
    pub fn channels(&self) -> usize {
        self.codec.channels
    }

    /// The length that the file claims, in seconds, where that is more than a guess.
    pub fn stated_seconds(&self) -> Option<f64> {
        self.codec.stated_seconds
    }

    /// How many packets so far could not be decoded, and were passed over.
    pub fn bad_packets(&self) -> u32 {
        self.bad_packets
    }

    /// None at the end. A file that was cut short just ends.
    pub fn next_block(&mut self) -> Result<Option<Block<'_>>, SongError> {
        let has_block = std::mem::take(&mut self.has_block) || self.decode()?;
        Ok(has_block.then(|| self.codec.block()))
    }

    /// Returns whether there was any more.
    fn decode(&mut self) -> Result<bool, SongError> {
        let most_bad = self.bad_packets.saturating_add(MOST_BAD_PACKETS);
        loop {
            let decoded = match self.reader.next_packet() {
                Ok(Some(packet)) => self.codec.decode(&packet),
                Ok(None) => return Ok(false),
                Err(Error::IoError(it)) if it.kind() == ErrorKind::UnexpectedEof => {
                    return Ok(false);
                }
                Err(Error::ResetRequired) => {
                    self.codec = Codec::of(self.reader.as_ref())?;
                    continue;
                }
                Err(error @ Error::DecodeError(_)) => Err(error),
                Err(error) => return Err(error.into()),
            };
            match decoded {
                Ok(()) if self.codec.block().frames.is_empty() => {}
                Ok(()) => return Ok(true),
                Err(error) if self.bad_packets >= most_bad => return Err(error.into()),
                Err(_) => self.bad_packets += 1,
            }
        }
    }
}

/// Where the ID3v2 tags at the start of a file end. A fault in one then costs only its title, and
/// its pictures take no memory.
fn skip_id3(source: &mut (impl Read + Seek)) -> io::Result<u64> {
    let (mut end, mut header) = (0, [0; ID3_HEADER]);
    loop {
        source.seek(SeekFrom::Start(end))?;
        if source.read_exact(&mut header).is_err() || !header.starts_with(b"ID3") {
            return source.rewind().map(|()| end);
        }
        let size = header[6..].iter().fold(0, |size, &byte| size << 7 | u64::from(byte & 0x7f));
        end += ID3_HEADER as u64 + size;
    }
}
