//! Rewrites an OBJ file as the strict one that `tobj` reads.
//!
//! Exporters write comments after values, colours on only some vertices, libraries after their
//! first use, and faces with and without normals in one group. `tobj` refuses or misreads each of
//! these, and names no line. It also has no limits, so they are counted here.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use chicane_data::decode_text;

use super::super::limits::{Budget, Limit};
use super::super::{Loaded, fault, sanitised};

/// The most corners of one face.
const MOST_CORNERS: usize = 20_000;

/// What is common to a run of faces. In the strict text, each is an object named by its number.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Run<'a> {
    pub(super) object: &'a str,
    pub(super) group: &'a str,
    pub(super) material: &'a str,
    pub(super) is_smooth: bool,
    /// Whether its corners have texture coordinates, and normals.
    has: [bool; 2],
}

#[derive(Default)]
pub(super) struct NormalisedObj<'a> {
    pub(super) text: String,
    pub(super) runs: Vec<Run<'a>>,
    pub(super) libraries: Vec<&'a str>,
    pub(super) has_lines: bool,
    /// Positions, texture coordinates and normals so far.
    counts: [usize; 3],
    /// Faces wait until the end, since some files give them before their vertices.
    faces: Vec<Face<'a>>,
}

struct Face<'a> {
    line: usize,
    /// Its corners, as written.
    rest: &'a str,
    run: usize,
    /// The counts of the three lists at its line.
    before: [usize; 3],
}

/// Text in any encoding that an exporter or an editor writes, with `\n` after each line. A line
/// that ends in a backslash goes on, and is marked by a form feed, so that lines can be counted.
pub(super) fn text_of(bytes: &[u8]) -> String {
    decode_text(bytes).replace("\r\n", "\n").replace('\r', "\n").replace(" \\\n", " \x0c")
}

/// Each statement's line, its keyword and the rest.
pub(super) fn statements(text: &str) -> impl Iterator<Item = (usize, &str, &str)> {
    let mut next = 1;
    text.split('\n').map(move |line| {
        let (number, line) = (next, line.trim_matches(|it: char| it.is_whitespace() || it == '\0'));
        next += 1 + line.bytes().filter(|&byte| byte == 0x0c).count();
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        (number, keyword, rest.trim_start())
    })
}

/// The words before any comment.
pub(super) fn words(rest: &str) -> std::str::SplitWhitespace<'_> {
    rest.split('#').next().unwrap_or_default().split_whitespace()
}

/// Programs that follow the user's language write a comma for the point.
pub(super) fn number(word: &str) -> Option<f32> {
    word.parse().or_else(|_| word.replace(',', ".").parse()).ok()
}

impl<'a> NormalisedObj<'a> {
    pub(super) fn new(text: &'a str, budget: &mut Budget) -> Loaded<Self> {
        let (mut obj, mut run, mut libraries) = (Self::default(), Run::default(), BTreeSet::new());
        let has_colours =
            statements(text).any(|(_, key, rest)| key == "v" && words(rest).count() >= 6);
        // The three lists each have the limit on vertices to themselves.
        let mut lists: [Budget; 3] = Default::default();
        for (line, keyword, rest) in statements(text) {
            match keyword {
                "v" | "vt" | "vn" => {
                    let list = usize::from(keyword == "vt") + 2 * usize::from(keyword == "vn");
                    lists[list].spend(Limit::Vertices, 1)?;
                    obj.counts[list] += 1;
                    obj.vertex(keyword, rest, has_colours).map_err(|cause| at(line, cause))?;
                }
                "f" => {
                    let corners = words(rest).count();
                    if corners > MOST_CORNERS {
                        let cause =
                            format!("the face has over the limit of {MOST_CORNERS} corners");
                        return Err(at(line, cause));
                    }
                    budget.spend(Limit::Triangles, corners.saturating_sub(2))?;
                    let has = |corner: &str, part| {
                        !matches!(corner.split('/').nth(part), None | Some("" | "0"))
                    };
                    run.has = [1, 2].map(|part| words(rest).all(|corner| has(corner, part)));
                    if corners >= 3 {
                        if obj.runs.last() != Some(&run) {
                            obj.runs.push(run.clone());
                        }
                        let (run, before) = (obj.runs.len() - 1, obj.counts);
                        obj.faces.push(Face { line, rest, run, before });
                    }
                }
                "o" => (run.object, run.group) = (rest, ""),
                "g" => run.group = rest,
                "usemtl" => run.material = rest,
                "s" => run.is_smooth = !matches!(words(rest).next(), None | Some("off" | "0")),
                "mtllib" if libraries.insert(rest) => {
                    budget.spend(Limit::Materials, 1)?;
                    obj.libraries.push(rest);
                }
                "l" | "p" | "curv" | "surf" => obj.has_lines = true,
                _ => {}
            }
        }
        obj.write_faces(budget)?;
        Ok(obj)
    }

    fn vertex(&mut self, keyword: &str, rest: &str, has_colours: bool) -> Result<(), String> {
        let (mut numbers, mut count) = ([0.0, 0.0, 0.0, 1.0, 1.0, 1.0], 0);
        let (least, most) = match keyword {
            "vt" => (1, 2),
            "v" if has_colours && words(rest).count() >= 6 => (6, 6),
            _ => (3, 3),
        };
        for (word, slot) in words(rest).zip(&mut numbers[..most]) {
            *slot = number(word).ok_or_else(|| format!("`{}` is not a number", sanitised(word)))?;
            count += 1;
        }
        // Old exporters write a normal that they could not work out as `-1.#IND`.
        if count < least && !(keyword == "vn" && rest.contains(".#")) {
            return Err(format!("`{keyword}` needs {least} numbers, but has {count}"));
        } else if count < least {
            numbers = [0.0; 6];
        }
        if numbers[3..].iter().any(|&channel| channel > 1.5) {
            numbers[3..].iter_mut().for_each(|channel| *channel /= 255.0);
        }
        self.text.push_str(keyword);
        for number in &numbers[..if keyword == "v" && has_colours { 6 } else { most }] {
            let _ = write!(self.text, " {number:e}");
        }
        self.text.push('\n');
        Ok(())
    }

    /// Writes the runs that are alike as one, since some files switch material at every face.
    fn write_faces(&mut self, budget: &mut Budget) -> Loaded<()> {
        let (mut faces, runs) = (std::mem::take(&mut self.faces), std::mem::take(&mut self.runs));
        let mut firsts = BTreeMap::new();
        let first = |(number, run): (usize, &Run<'a>)| {
            let key = (run.object, run.group, run.material, run.is_smooth, run.has);
            *firsts.entry(key).or_insert(number)
        };
        let firsts: Vec<_> = runs.iter().enumerate().map(first).collect();
        faces.sort_by_key(|face| firsts[face.run]);
        for faces in faces.chunk_by(|a, b| firsts[a.run] == firsts[b.run]) {
            budget.spend(Limit::Meshes, 1)?;
            let (run, _) = (&runs[faces[0].run], writeln!(self.text, "o {}", self.runs.len()));
            for &Face { line, rest, before, .. } in faces {
                self.text.push('f');
                for corner in words(rest) {
                    self.corner(corner, run.has, before).map_err(|cause| at(line, cause))?;
                }
                self.text.push('\n');
            }
            self.runs.push(run.clone());
        }
        Ok(())
    }

    /// A negative index counts back from the face, which had so many of each list `before` it.
    fn corner(&mut self, corner: &str, has: [bool; 2], before: [usize; 3]) -> Result<(), String> {
        let mut parts = corner.split('/');
        for (list, what) in ["vertex", "texture coordinate", "normal"].into_iter().enumerate() {
            let (word, count) = (parts.next().unwrap_or_default(), self.counts[list] as i64);
            self.text.push(if list == 0 { ' ' } else { '/' });
            if list > 0 && (!has[list - 1] || count == 0) {
                continue;
            }
            let unsound = |_| format!("`{}` is not a corner of a face", sanitised(corner));
            let given: i64 = word.parse().map_err(unsound)?;
            let index = if given < 0 { before[list] as i64 + 1 + given } else { given };
            if !(1..=count).contains(&index) {
                return Err(format!("the face uses {what} {given}, but there are {count}"));
            }
            let _ = write!(self.text, "{index}");
        }
        Ok(())
    }
}

fn at(line: usize, cause: String) -> crate::gfx::LoadError {
    fault(format!("line {line}: {cause}"))
}
