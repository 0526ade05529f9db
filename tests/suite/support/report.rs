//! What a reader of the test output gets to see.

use std::fmt::Display;
use std::io::Write;

/// Prints a line even when the test passes. Only the printing macros are captured.
pub fn announce(line: impl Display) {
    let line = format!("note: {line}\n");
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

/// Runs `body`, and names `subject` in the output if it panics.
pub fn during<T>(subject: impl Display, body: impl FnOnce() -> T) -> T {
    struct Context<D: Display>(D);

    impl<D: Display> Drop for Context<D> {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("  in {}", self.0);
            }
        }
    }

    let _context = Context(subject);
    body()
}
