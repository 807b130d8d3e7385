//! The words and numbers of a text format, with the line that each is on.

use std::fmt::Display;
use std::str::FromStr;

use chicane_data::{decode_text, quoted};

use crate::error::{Error, Result, fault};

/// Text however it was saved, with a line feed for each line's end.
pub(crate) fn text_of(bytes: &[u8]) -> String {
    decode_text(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

#[derive(Clone, Copy)]
pub(crate) struct Tokens<'a> {
    rest: &'a str,
    line: usize,
    /// Begins a comment, which runs to the end of its line.
    comment: &'static str,
    /// Each is a word by itself.
    marks: &'static [char],
    /// What running out of words is called.
    end: &'static str,
}

impl<'a> Tokens<'a> {
    /// A whole file in the manner of C, with brackets and `//` comments.
    pub(crate) fn of_file(text: &'a str) -> Self {
        let (marks, end) = (&['(', ')', '{', '}'], "the file is cut short");
        Self { rest: text, line: 1, comment: "//", marks, end }
    }

    /// Each line by itself, with `#` comments.
    pub(crate) fn of_lines(text: &'a str) -> impl Iterator<Item = Self> {
        let end = "the line ends";
        text.lines().zip(1..).map(move |(rest, line)| Self {
            rest,
            line,
            comment: "#",
            marks: &[],
            end,
        })
    }

    pub(crate) fn place(&self) -> impl Display + use<> {
        let line = self.line;
        std::fmt::from_fn(move |out| write!(out, "line {line}"))
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(length);
        (self.rest, self.line) = (rest, self.line + passed.matches('\n').count());
        passed
    }

    /// The next word, without its quotes if it has any.
    pub(crate) fn next(&mut self) -> Option<&'a str> {
        loop {
            self.advance(self.rest.len() - self.rest.trim_start().len());
            if !self.rest.starts_with(self.comment) {
                break;
            }
            self.advance(self.rest.find('\n').unwrap_or(self.rest.len()));
        }
        let first = self.rest.chars().next()?;
        if first == '"' {
            let length = self.rest[1..].find(['"', '\n']).map_or(self.rest.len(), |end| end + 2);
            return Some(self.advance(length)[1..].trim_end_matches(['"', '\n']));
        }
        let end = self.rest.find(|it: char| it.is_whitespace() || self.marks.contains(&it));
        Some(self.advance(end.unwrap_or(self.rest.len()).max(first.len_utf8())))
    }

    pub(crate) fn peek(&self) -> Option<&'a str> {
        { *self }.next()
    }

    pub(crate) fn has_non_finite(&self) -> bool {
        self.rest
            .split_whitespace()
            .take(6)
            .any(|word| word.parse().is_ok_and(|it: f32| !it.is_finite()))
    }

    /// Passes the next word if it is this one.
    pub(crate) fn skip(&mut self, word: &str) -> bool {
        self.peek().is_some_and(|next| next.eq_ignore_ascii_case(word)) && self.next().is_some()
    }

    pub(crate) fn unexpected(&self, wanted: impl Display, found: Option<&str>) -> Error {
        let found = found.map_or(self.end.to_owned(), |word| format!("found {}", quoted(word)));
        fault(format_args!("expected {wanted}, but {found}"))
    }

    pub(crate) fn expect(&mut self, word: &str) -> Result<()> {
        match self.next() {
            Some(next) if next.eq_ignore_ascii_case(word) => Ok(()),
            other => Err(self.unexpected(format_args!("`{word}`"), other)),
        }
    }

    /// Cut short, so that no name takes much memory however often it is copied.
    pub(crate) fn name(&mut self) -> Result<String> {
        let word = self.next().ok_or_else(|| self.unexpected("a name", None))?;
        Ok(word.chars().take(256).collect())
    }

    fn parse<T: FromStr>(&mut self, wanted: &str, is_sound: fn(&T) -> bool) -> Result<T> {
        let word = self.next();
        let number = word.and_then(|word| word.parse().ok()).filter(is_sound);
        number.ok_or_else(|| self.unexpected(wanted, word))
    }

    pub(crate) fn count(&mut self) -> Result<usize> {
        self.parse("a whole number from 0", |_| true)
    }

    pub(crate) fn integer(&mut self) -> Result<i32> {
        self.parse("a whole number", |_| true)
    }

    /// An index, where a negative number means none.
    pub(crate) fn optional(&mut self) -> Result<Option<usize>> {
        Ok(usize::try_from(self.integer()?).ok())
    }

    pub(crate) fn float(&mut self) -> Result<f32> {
        self.parse("a number", |number: &f32| number.is_finite())
    }

    /// Numbers in round brackets.
    pub(crate) fn bracketed<const N: usize>(&mut self) -> Result<[f32; N]> {
        self.expect("(")?;
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = self.float()?;
        }
        self.expect(")").map(|()| numbers)
    }

    /// The numbers that are left over those of `usual`, and how many there were.
    pub(crate) fn floats_over<const N: usize>(
        &mut self,
        mut usual: [f32; N],
    ) -> Result<([f32; N], usize)> {
        let mut count = 0;
        while count < N && self.peek().is_some() {
            usual[count] = self.float()?;
            count += 1;
        }
        Ok((usual, count))
    }
}
