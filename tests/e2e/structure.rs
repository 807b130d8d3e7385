//! The shape of the source: which modules use which, and which words the code asks for.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use chicane_content::words::Words;
use proc_macro2::{TokenStream, TokenTree};

/// Each top-level module of a crate, with those that it uses.
type Graph = BTreeMap<String, BTreeSet<String>>;

/// The program's modules. One may use only those after it.
const LAYERS: [&str; 9] =
    ["cli", "page", "app", "menu", "play", "editor", "audio", "input", "store"];

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// The `src` folder of every crate but the one that is a single file.
fn sources() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manifest = fs::read_to_string(root.join("Cargo.toml")).unwrap();
    let members = manifest.split("\nmembers = [").nth(1).unwrap().split(']').next().unwrap();
    members
        .split('"')
        .skip(1)
        .step_by(2)
        .chain(["game"])
        .map(|it| root.join(it).join("src"))
        .filter(|source| source.exists())
        .collect()
}

/// The first name of each path that follows `::`, which is several in a `{a, b::c}`.
fn heads(tree: &TokenTree) -> Vec<String> {
    let TokenTree::Group(group) = tree else { return vec![tree.to_string()] };
    let items = Vec::from_iter(group.stream());
    items
        .split(|it| it.to_string() == ",")
        .filter_map(|path| path.first())
        .flat_map(heads)
        .collect()
}

/// The names at the crate's root that code reaches for, from `depth` modules below that root.
fn root_names(code: TokenStream, depth: usize, names: &mut Vec<String>) {
    let trees = Vec::from_iter(code);
    let is = |index: usize, word: &str| matches!(trees.get(index), Some(TokenTree::Ident(it)) if it == word);
    for (index, tree) in trees.iter().enumerate() {
        let supers = (0..).take_while(|step| is(index + 3 * step, "super")).count();
        let steps = if is(index, "crate") { 1 } else { supers * usize::from(supers == depth) };
        match tree {
            TokenTree::Group(group) => root_names(
                group.stream(),
                depth + usize::from(is(index.wrapping_sub(2), "mod")),
                names,
            ),
            _ if steps > 0 => {
                names.extend(trees.get(index + 3 * steps).into_iter().flat_map(heads))
            }
            _ => {}
        }
    }
}

fn graph_of(source: &Path) -> Graph {
    // A name that the root takes from a module stands for that module.
    let root = fs::read_to_string(source.join("lib.rs")).unwrap();
    let root = root.lines().filter(|line| !line.starts_with("//")).collect::<String>();
    let mut owners = BTreeMap::new();
    for import in root.split(';').filter_map(|item| item.split_once("use ")) {
        let mut words = import.1.split(|it: char| !it.is_alphanumeric() && it != '_');
        let module = words.next().unwrap();
        owners.extend(words.map(|name| (name, module)));
    }
    let mut graph = Graph::new();
    for file in files_under(source) {
        let path = file.strip_prefix(source).unwrap().with_extension("");
        let parts: Vec<_> =
            path.iter().map(|it| it.to_str().unwrap()).filter(|it| *it != "mod").collect();
        let mut names = Vec::new();
        root_names(fs::read_to_string(&file).unwrap().parse().unwrap(), parts.len(), &mut names);
        let used = names.iter().map(|name| owners.get(&**name).copied().unwrap_or(name));
        graph
            .entry(parts[0].into())
            .or_default()
            .extend(used.filter(|it| *it != parts[0]).map(Into::into));
    }
    graph
}

/// What is left once every module that leads to no cycle is taken away.
fn cycles(mut graph: Graph) -> Graph {
    while let Some(leaf) =
        graph.iter().find(|(_, used)| !used.iter().any(|it| graph.contains_key(it)))
    {
        graph.remove(&leaf.0.clone());
    }
    graph
}

#[test]
fn no_crate_has_a_cycle_among_its_modules() {
    for source in sources() {
        assert_eq!(cycles(graph_of(&source)), Graph::new(), "in {}", source.display());
    }
}

#[test]
fn a_cycle_is_found_through_re_exports_and_relative_paths() {
    let home = crate::support::Home::new();
    home.write("lib.rs", "mod a; mod b; mod c; pub use a::Thing;");
    home.write("a.rs", "use crate::{c, b::deep::Other};");
    home.write("c.rs", "// crate::a\nmod tests { use super::a; }");
    home.write("b/deep.rs", "fn make() -> super::super::Thing {}");
    assert!(cycles(graph_of(&home.path(""))).keys().eq(["a", "b"]));
}

#[test]
fn the_programs_layers_use_only_those_after_them() {
    let graph = graph_of(&sources().pop().unwrap());
    for (index, layer) in LAYERS.into_iter().enumerate() {
        let above = LAYERS[..index].iter().find(|above| graph[layer].contains(**above));
        assert_eq!(above, None, "is used by {layer}");
    }
}

#[test]
fn the_catalogue_has_every_message_that_the_code_names_and_no_other() {
    // The names of these are put together as the program runs. The web page's are held by its types.
    let built = ["row-", "page-", "key-", "field-", "site-"];
    let is_named = |id: &&str| !built.iter().any(|kind| id.starts_with(kind));
    let listed: BTreeSet<_> = Words::identifiers().filter(is_named).collect();
    let kinds: BTreeSet<_> = listed.iter().filter_map(|id| id.split('-').next()).collect();
    let files = sources().into_iter().filter(|it| it.iter().any(|part| part == "game"));
    let code: String = files
        .flat_map(|it| files_under(&it))
        .filter(|it| !it.ends_with("words/tests.rs"))
        .map(|it| fs::read_to_string(it).unwrap())
        .collect();
    let is_message = |text: &&str| {
        text.split_once('-').is_some_and(|(kind, rest)| kinds.contains(kind) && !rest.is_empty())
            && text.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it))
    };
    let within = chicane_assets::WORDS.split("{ ").filter_map(|rest| rest.split(' ').next());
    let named: BTreeSet<_> = code.split('"').chain(within).filter(is_message).collect();
    assert_eq!(named.symmetric_difference(&listed).collect::<Vec<_>>(), [&""; 0]);
    assert!(listed.iter().all(|id| Words::current().find(id).is_some()), "one does not parse");
}
