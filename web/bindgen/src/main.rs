//! Writes the JavaScript that loads the compiled library, and its types, to `generated/`.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    Bindgen::new()
        .input_path("target/wasm32-unknown-unknown/release/knightsat_wasm.wasm")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate("generated")
}
