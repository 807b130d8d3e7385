//! Reads the tracks and routes of a GPX file.
//!
//! Loggers bend GPX in many ways, so only what is needed is read, and the rest may be anything.

use chicane_data::{Fault, Finding, quoted};
use glam::DVec2;
use roxmltree::Node;

use super::trace::{Point, Trace};

pub(super) fn read(whole: &str) -> Result<Vec<Trace>, Fault> {
    let text = whole.trim_start();
    let fault = |span: std::ops::Range<usize>, message: String, help: &str| {
        let skipped = whole.len() - text.len();
        let finding = Finding::error("", message).help(help);
        Fault::in_text(whole, span.start + skipped..span.end + skipped, finding)
    };
    let document = roxmltree::Document::parse(text).map_err(|error| {
        let line: usize =
            text.split_inclusive('\n').take(error.pos().row as usize - 1).map(str::len).sum();
        let column = text[line..].char_indices().nth(error.pos().col as usize - 1);
        let at = line + column.map_or(0, |(byte, _)| byte);
        let help = "the file may be cut short; export it again";
        fault(at..at + 1, format!("not valid XML: {error}"), help)
    })?;
    let root = document.root_element();
    if !is(root, &["gpx"]) {
        let message = format!("this is {} XML, not GPX", quoted(root.tag_name().name()));
        return Err(fault(root.range(), message, "export it as GPX, GeoJSON or CSV"));
    }
    let number = |node: Node, name: &str, word: Option<&str>, limit: f64| {
        let word = word.unwrap_or("").trim();
        let value = word.replace(',', ".").parse().ok().filter(|value: &f64| value.abs() <= limit);
        value.ok_or_else(|| {
            let word = quoted(word);
            let message = format!("`{name}` is {word}, and must be a number within ±{limit}");
            fault(node.range(), message, "mend or remove this point")
        })
    };
    let metadata = root.children().find(|&node| is(node, &["metadata"]));
    let title = metadata.and_then(|it| child_text(it, "name"));
    let mut traces = Vec::new();
    for line in root.children().filter(|&node| is(node, &["trk", "rte"])) {
        let mut points = Vec::new();
        for node in line.descendants().filter(|&node| is(node, &["trkpt", "rtept"])) {
            let longitude = number(node, "lon", node.attribute("lon"), 180.0)?;
            let latitude = number(node, "lat", node.attribute("lat"), 90.0)?;
            let height = child_text(node, "ele").map(|word| number(node, "ele", Some(word), 1e5));
            let place = DVec2::new(longitude, latitude);
            points.push(Point { place, height: height.transpose()?, sides: None });
        }
        let mut names = [child_text(line, "name"), title].into_iter().flatten();
        let name = names.find(|name| !name.eq_ignore_ascii_case("untitled"));
        traces.push(Trace::new(name, points, true));
    }
    Ok(traces)
}

fn is(node: Node, names: &[&str]) -> bool {
    names.iter().any(|name| node.tag_name().name().eq_ignore_ascii_case(name))
}

fn child_text<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let child = node.children().find(|&child| is(child, &[name]))?;
    child.text().map(str::trim).filter(|text| !text.is_empty())
}
