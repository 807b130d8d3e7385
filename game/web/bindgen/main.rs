//! `chicane-bindgen WASM FOLDER` writes `game_bg.wasm` there, with its JavaScript, its types and its fonts.

use std::fs;
use std::path::PathBuf;

use damascene_fonts_inter::{INTER_VARIABLE, INTER_VARIABLE_ITALIC};

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [wasm, folder] = &arguments[..] else {
        anyhow::bail!("usage: chicane-bindgen WASM FOLDER")
    };
    fs::create_dir_all(folder.join("fonts"))?;
    for (name, font) in [
        ("inter.ttf", INTER_VARIABLE),
        ("inter-italic.ttf", INTER_VARIABLE_ITALIC),
        ("dejavu-mono.ttf", dejavu::sans_mono::regular()),
    ] {
        fs::write(folder.join("fonts").join(name), font)?;
    }
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name("game").web(true)?.typescript(true);
    // Functions keep their names for a profiler only if asked, since they are a tenth of the download.
    bindgen.remove_name_section(std::env::var_os("CHICANE_NAMES").is_none()).generate(folder)
}
