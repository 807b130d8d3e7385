//! Little-endian records, with every offset and count held against the file's length.

use std::io;

use byteorder::{LE, ReadBytesExt};
use chicane_data::decode_text;
use glam::{Mat3, Vec2, Vec3};

use crate::error::{Result, ensure, fault};

/// What is still to be read of one part of a file.
#[derive(Clone, Copy)]
pub(crate) struct Bytes<'a> {
    rest: &'a [u8],
    /// Of `rest`, in the file.
    offset: usize,
    /// The part's name in a message.
    what: &'static str,
}

/// Records of one size, which all lie within the file.
#[derive(Clone)]
pub(crate) struct Table<'a> {
    rest: Bytes<'a>,
    size: usize,
}

impl<'a> Iterator for Table<'a> {
    type Item = Bytes<'a>;

    fn next(&mut self) -> Option<Bytes<'a>> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Bytes<'a>> {
        self.rest.take(skipped.saturating_mul(self.size).min(self.rest.len())).ok()?;
        (self.rest.len() > 0).then(|| self.rest.split(self.size).ok())?
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.rest.len() / self.size;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Table<'_> {}

/// Declares a reader for each type of number.
macro_rules! numbers {
    ($($name:ident: $type:ty = $read:expr;)*) => {
        $(pub(crate) fn $name(&mut self) -> Result<$type> {
            let read: fn(&mut &[u8]) -> io::Result<$type> = $read;
            read(&mut self.take(size_of::<$type>())?).map_err(fault)
        })*
    };
}

impl<'a> Bytes<'a> {
    pub(crate) fn of(file: &'a [u8]) -> Self {
        Self { rest: file, offset: 0, what: "header" }
    }

    pub(crate) fn len(&self) -> usize {
        self.rest.len()
    }

    /// The `length` bytes that begin `offset` further on.
    pub(crate) fn part(&self, what: &'static str, offset: usize, length: usize) -> Result<Self> {
        let (start, end) = (self.offset.saturating_add(offset), self.offset + self.len());
        let rest =
            self.rest.get(offset..).and_then(|rest| rest.get(..length)).ok_or_else(|| {
                fault(format_args!(
                    "it is cut short or damaged: its {what} would take {length} bytes from byte \
                 {start}, past the end at {end}"
                ))
            })?;
        Ok(Self { rest, offset: start, what })
    }

    /// All that is `offset` further on.
    pub(crate) fn from(&self, what: &'static str, offset: usize) -> Result<Self> {
        self.part(what, offset, self.len().saturating_sub(offset).max(1))
    }

    /// Each of `count` records of `size` bytes. An empty table's offset means nothing.
    pub(crate) fn table(
        &self,
        what: &'static str,
        offset: usize,
        count: usize,
        size: usize,
    ) -> Result<Table<'a>> {
        let (offset, size) = (if count == 0 { 0 } else { offset }, size.max(1));
        Ok(Table { rest: self.part(what, offset, count.saturating_mul(size))?, size })
    }

    /// The next `length` bytes, as a part of their own.
    pub(crate) fn split(&mut self, length: usize) -> Result<Self> {
        let part = self.part(self.what, 0, length)?;
        (self.rest, self.offset) = (&self.rest[length..], self.offset + length);
        Ok(part)
    }

    pub(crate) fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        Ok(self.split(length)?.rest)
    }

    numbers! {
        u8: u8 = |it| it.read_u8();
        u16: u16 = |it| it.read_u16::<LE>();
        i16: i16 = |it| it.read_i16::<LE>();
        u32: u32 = |it| it.read_u32::<LE>();
        i32: i32 = |it| it.read_i32::<LE>();
        any_f32: f32 = |it| it.read_f32::<LE>();
        any_f64: f64 = |it| it.read_f64::<LE>();
    }

    /// A count, an offset or an index. A negative one comes out too large to pass any check.
    pub(crate) fn count(&mut self) -> Result<usize> {
        Ok(self.u32()? as usize)
    }

    pub(crate) fn counts<const N: usize>(&mut self) -> Result<[usize; N]> {
        self.several(Self::count)
    }

    /// An index, where a negative number means none.
    pub(crate) fn optional(&mut self) -> Result<Option<usize>> {
        Ok(usize::try_from(self.i32()?).ok())
    }

    pub(crate) fn several<T: Copy + Default, const N: usize>(
        &mut self,
        read: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<[T; N]> {
        let mut all = [T::default(); N];
        for one in &mut all {
            *one = read(self)?;
        }
        Ok(all)
    }

    pub(crate) fn float(&mut self) -> Result<f32> {
        let (offset, number) = (self.offset, self.any_f32()?);
        ensure!(number.is_finite(), "byte {offset}, in its {}, holds {number}", self.what);
        Ok(number)
    }

    pub(crate) fn vec2(&mut self) -> Result<Vec2> {
        self.several(Self::float).map(Vec2::from_array)
    }

    pub(crate) fn vec3(&mut self) -> Result<Vec3> {
        self.several(Self::float).map(Vec3::from_array)
    }

    /// Three axes, one after another.
    pub(crate) fn axes(&mut self) -> Result<Mat3> {
        Ok(Mat3::from_cols_array(&self.several(Self::float)?))
    }

    /// A name in a field of so many bytes, which ends at the first zero.
    pub(crate) fn name(&mut self, field: usize) -> Result<String> {
        Ok(decode_text(self.take(field)?.split(|&byte| byte == 0).next().unwrap_or_default()))
    }

    /// A name that takes as many bytes as it needs, and a zero.
    pub(crate) fn text(&mut self) -> Result<String> {
        const LONGEST: usize = 1024;
        let end = self.rest.iter().take(LONGEST).position(|&byte| byte == 0);
        let Self { offset, what, .. } = *self;
        let unended =
            || fault(format_args!("the name at byte {offset}, in its {what}, has no end"));
        self.name(end.ok_or_else(unended)? + 1)
    }

    /// Reads a version number, and refuses any but those `known`.
    pub(crate) fn version(&mut self, format: &str, known: &[u32]) -> Result<u32> {
        let version = self.u32()?;
        ensure!(
            known.contains(&version),
            "it is {format} version {version}, and only {known:?} is read"
        );
        Ok(version)
    }

    /// Holds the whole file to the length that its header states.
    pub(crate) fn expect_length(&self, stated: usize) -> Result<()> {
        let length = self.len();
        ensure!(
            stated <= length,
            "it is cut short: it has {length} bytes, and its header says {stated}"
        );
        Ok(())
    }
}
