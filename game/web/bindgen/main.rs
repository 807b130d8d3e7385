//! `chicane-bindgen WASM FOLDER` writes `game_bg.wasm` and `game_strict.wasm` there, with their
//! JavaScript, their types, their fonts, and the messages that the page needs before the game has loaded.

mod simd;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use damascene_fonts_inter::{INTER_VARIABLE, INTER_VARIABLE_ITALIC};
use wasmparser::{Validator, WasmFeatures};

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
    let languages = chicane_assets::LANGUAGES.iter().map(|&(tag, source)| {
        let lines = source.lines().filter(|line| line.starts_with("site-"));
        (tag, BTreeMap::from_iter(lines.filter_map(|line| line.split_once(" = "))))
    });
    let catalogues = serde_json::to_string(&BTreeMap::from_iter(languages))?;
    fs::create_dir_all(folder.join("page"))?;
    fs::write(folder.join("page/catalogues.ts"), format!("export default {catalogues};"))?;
    let mut module = walrus::Module::from_file(wasm)?;
    simd::fill_placeholders(&mut module)?;
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_bytes("game", module.emit_wasm()).out_name("game").web(true)?.typescript(true);
    // Functions keep their names for a profiler only if asked, since they are a tenth of the download.
    bindgen.remove_name_section(std::env::var_os("CHICANE_NAMES").is_none());
    let mut output = bindgen.generate_output()?;
    output.emit(folder)?;
    simd::make_strict(output.wasm_mut());
    let strict = output.wasm_mut().emit_wasm();
    let features = WasmFeatures::default() - WasmFeatures::RELAXED_SIMD;
    Validator::new_with_features(features).validate_all(&strict)?;
    Ok(fs::write(folder.join("game_strict.wasm"), strict)?)
}
