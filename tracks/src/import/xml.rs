//! Reads the lines of GPX, KML and TCX files.
//!
//! Loggers bend these in many ways, so only what is needed is read, and the rest may be anything.

use std::borrow::Cow;
use std::ops::Range;

use chicane_data::{Fault, Finding, quoted};
use glam::DVec2;
use roxmltree::{Document, Error, Node};

use super::trace::{Point, Trace};

/// The most prefixes that a file may use without declaring them.
const MOST_UNDECLARED: usize = 8;

pub(super) fn read(whole: &str) -> Result<Vec<Trace>, Fault> {
    let mut text = Cow::Borrowed(whole.trim_start());
    let reader = Reader { whole, skipped: whole.len() - text.len() };
    let mut undeclared = 0;
    loop {
        let prefix = match Document::parse(&text) {
            Ok(document) => return reader.lines(document.root_element()),
            Err(Error::UnknownNamespace(prefix, _)) if undeclared < MOST_UNDECLARED => prefix,
            Err(error) => return Err(reader.invalid(&text, &error)),
        };
        // It becomes part of the name, which keeps every place in the file.
        for before in ["<", "</", " ", "\n", "\t"] {
            text =
                text.replace(&format!("{before}{prefix}:"), &format!("{before}{prefix}_")).into();
        }
        undeclared += 1;
    }
}

struct Reader<'t> {
    whole: &'t str,
    /// The bytes of blank space before the XML.
    skipped: usize,
}

impl Reader<'_> {
    fn fault(&self, span: Range<usize>, message: String, help: &str) -> Fault {
        let span = span.start + self.skipped..span.end + self.skipped;
        Fault::in_text(self.whole, span, Finding::error("", message).help(help))
    }

    fn invalid(&self, text: &str, error: &Error) -> Fault {
        let line: usize =
            text.split_inclusive('\n').take(error.pos().row as usize - 1).map(str::len).sum();
        let column = text[line..].char_indices().nth(error.pos().col as usize - 1);
        let at = line + column.map_or(0, |(byte, _)| byte);
        let help = "the file may be cut short; export it again";
        self.fault(at..at + 1, format!("not valid XML: {error}"), help)
    }

    fn lines(&self, root: Node) -> Result<Vec<Trace>, Fault> {
        if is(root, &["gpx"]) {
            self.gpx(root)
        } else if is(root, &["kml"]) {
            self.kml(root)
        } else if is(root, &["TrainingCenterDatabase"]) {
            self.tcx(root)
        } else {
            let name = quoted(root.tag_name().name());
            let message = format!("this is {name} XML, not GPX, KML, TCX or OpenStreetMap");
            Err(self.fault(root.range(), message, "export it as GPX, GeoJSON or CSV"))
        }
    }

    /// `words` are the longitude, the latitude and any height, and `names` what the file calls them.
    fn point(
        &self,
        node: Node,
        names: [&str; 3],
        words: [Option<&str>; 3],
    ) -> Result<Point, Fault> {
        let number = |index: usize, limit: f64| {
            let (name, word) = (names[index], words[index].unwrap_or("").trim());
            let value = word.replace(',', ".").parse().ok().filter(|it: &f64| it.abs() <= limit);
            value.ok_or_else(|| {
                let word = quoted(word);
                let message = format!("`{name}` is {word}, and must be a number within ±{limit}");
                self.fault(node.range(), message, "mend or remove this point")
            })
        };
        let place = DVec2::new(number(0, 180.0)?, number(1, 90.0)?);
        Ok(Point { place, height: words[2].map(|_| number(2, 1e5)).transpose()?, sides: None })
    }

    fn gpx(&self, root: Node) -> Result<Vec<Trace>, Fault> {
        // GPX 1.0 has no `metadata`, and gives the name by itself.
        let title = child_text(child(root, "metadata").unwrap_or(root), "name");
        let point = |node: Node| {
            let words = [node.attribute("lon"), node.attribute("lat"), child_text(node, "ele")];
            self.point(node, ["lon", "lat", "ele"], words)
        };
        let trace = |line: Node| {
            let points = line.descendants().filter(|&node| is(node, &["trkpt", "rtept"]));
            let mut names = [child_text(line, "name"), title].into_iter().flatten();
            let name = names.find(|name| !name.eq_ignore_ascii_case("untitled"));
            Ok(Trace::new(name, points.map(point).collect::<Result<_, _>>()?, true))
        };
        root.children().filter(|&node| is(node, &["trk", "rte"])).map(trace).collect()
    }

    fn kml(&self, root: Node) -> Result<Vec<Trace>, Fault> {
        let mut traces = Vec::new();
        for line in root.descendants().filter(|&it| is(it, &["LineString", "LinearRing", "Track"]))
        {
            let point = |node: Node, tuple: &str, between: char| {
                let mut words = tuple.split(between).filter(|word| !word.is_empty());
                let words = [words.next(), words.next(), words.next()];
                self.point(node, ["longitude", "latitude", "altitude"], words)
            };
            let mut points = Vec::new();
            for node in line.children() {
                let text = node.text().unwrap_or("").trim();
                if is(node, &["coordinates"]) {
                    for tuple in text.replace(", ", ",").split_whitespace() {
                        points.push(point(node, tuple, ',')?);
                    }
                } else if is(node, &["coord"]) && !text.is_empty() {
                    points.push(point(node, text, ' ')?);
                }
            }
            let placemark = line.ancestors().take(6).find(|&it| is(it, &["Placemark"]));
            let name =
                placemark.and_then(|it| it.children().take(20).find(|&it| is(it, &["name"])));
            traces.push(Trace::new(name.and_then(|it| it.text()), points, true));
        }
        Ok(traces)
    }

    /// An activity's laps are one recording, so all of the file's points make one line.
    fn tcx(&self, root: Node) -> Result<Vec<Trace>, Fault> {
        let names = ["LongitudeDegrees", "LatitudeDegrees", "AltitudeMeters"];
        let points = root.descendants().filter(|&it| is(it, &["Trackpoint"])).filter_map(|node| {
            let position = child(node, "Position")?;
            let [longitude, latitude] = [0, 1].map(|index| child_text(position, names[index]));
            Some(self.point(node, names, [longitude, latitude, child_text(node, names[2])]))
        });
        let course = root.descendants().find(|&node| is(node, &["Course"]));
        let name = course.and_then(|course| child_text(course, "Name"));
        Ok(vec![Trace::new(name, points.collect::<Result<_, _>>()?, true)])
    }
}

fn is(node: Node, names: &[&str]) -> bool {
    let own = node.tag_name().name().rsplit('_').next().unwrap_or("");
    names.iter().any(|name| own.eq_ignore_ascii_case(name))
}

fn child<'a, 'i>(node: Node<'a, 'i>, name: &str) -> Option<Node<'a, 'i>> {
    node.children().find(|&child| is(child, &[name]))
}

fn child_text<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    child(node, name)?.text().map(str::trim).filter(|text| !text.is_empty())
}
