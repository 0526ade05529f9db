//! Checks every known answer, with or without an operating system. An argument names the back end.
#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

mod answers;
#[cfg(target_os = "none")]
mod bare_metal;

#[cfg(not(target_os = "none"))]
fn main() {
    std::panic::set_hook(Box::new(|panic| print(&panic.to_string())));
    if let Some(name) = std::env::args().nth(1) {
        name.parse::<aes_round::Backend>()
            .unwrap()
            .select()
            .unwrap();
    }
    print(&answers::check());
}

/// Lets this program share the release build of the constant-time check.
#[unsafe(no_mangle)]
extern "C" fn aes_round_declassify(_verdict: &mut u8) {}

#[cfg(not(any(target_os = "none", target_family = "wasm")))]
fn print(line: &str) {
    println!("{line}");
}

#[cfg(target_family = "wasm")]
fn print(line: &str) {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn print_line(start: *const u8, len: usize);
    }
    print_line(line.as_ptr(), line.len());
}
