//! Does what `wasm-bindgen --target web` does, and builds much sooner.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let [_, module, output_directory] = &Vec::from_iter(std::env::args_os())[..] else {
        anyhow::bail!("usage: bindgen MODULE OUTPUT_DIRECTORY");
    };
    Bindgen::new()
        .input_path(module)
        .out_name("bindings")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .generate(output_directory)
}
