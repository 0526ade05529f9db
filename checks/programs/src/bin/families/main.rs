//! Uses every family as a user's crate does, whatever profile it is built with.

mod answers;
mod calls;
mod list;
mod own;
mod speed;

use answers::{MIXED_STACK, STACK, check};

fn main() {
    let families = list::list_families();
    match std::env::args().nth(1).as_deref() {
        Some("answers") => check(&families, STACK),
        Some("mixed-answers") => check(&families, MIXED_STACK),
        Some("injected-answer") => check(&[answers::inject_wrong_answer()], STACK),
        Some("injected-overflow") => check(&[answers::inject_overflow()], STACK),
        Some("speed") => speed::print(&families),
        _ => {
            eprintln!("Usage: families [mixed-]answers | injected-{{answer,overflow}} | speed");
            std::process::exit(2);
        }
    }
}
