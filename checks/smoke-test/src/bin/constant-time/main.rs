//! Three ways to look for a dependence on secrets. See `scripts/parts/5-secrets.sh`.

mod hex;
mod taint;
mod timing;
mod trace;

use std::process::ExitCode;

fn main() -> ExitCode {
    match std::env::args().nth(1).as_deref() {
        Some("taint") => taint::every_scheme(),
        Some("hex") => trace::compare_calls(hex::parse_and_format_tags),
        Some("injected-hex-branch") => trace::compare_calls(hex::parse_with_branches),
        Some("injected-hex-look-up") => trace::compare_calls(hex::format_with_table),
        Some("injected-branch") => taint::injected_branch(),
        Some("injected-look-up") => taint::injected_look_up(),
        Some("timing") => timing::every_scheme(),
        _ => {
            eprintln!("usage: constant-time taint|injected-branch|injected-look-up|timing");
            eprintln!("       constant-time hex|injected-hex-branch|injected-hex-look-up");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
