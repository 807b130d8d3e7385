//! RF64, the form that WAV takes past 4 GB.

use std::io::{self, Read, Seek, SeekFrom};

use symphonia::core::io::MediaSource;

const MARK: &[u8; 4] = b"RF64";

/// Reads RF64 as RIFF. But for its first word, it is a WAV file whose lengths say "to the end".
pub(super) struct AsRiff<S>(pub(super) S);

impl<S: MediaSource> Read for AsRiff<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (is_first, count) = (self.0.stream_position()? == 0, self.0.read(buffer)?);
        if is_first && buffer[..count].starts_with(MARK) {
            buffer[..4].copy_from_slice(b"RIFF");
        }
        Ok(count)
    }
}

impl<S: MediaSource> Seek for AsRiff<S> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

impl<S: MediaSource> MediaSource for AsRiff<S> {
    fn is_seekable(&self) -> bool {
        self.0.is_seekable()
    }

    fn byte_len(&self) -> Option<u64> {
        self.0.byte_len()
    }
}
