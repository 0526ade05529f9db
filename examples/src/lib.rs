//! What the example programs share: arguments, key files, input and output.

#![forbid(unsafe_code)]

mod key_file;
mod streams;
mod text;

pub use key_file::KeyFile;
pub use streams::{is_standard_stream, log_line, open, print, read_chunk, write_output};
pub use text::read_text;

use anyhow::Result;

/// Parses the command line. Unlike `Parser::parse`, it fails if the help cannot be printed.
pub fn arguments<A: clap::Parser>() -> Result<A> {
    A::try_parse().or_else(|exit| {
        if !exit.use_stderr() {
            print(exit.render().to_string())?;
            std::process::exit(0);
        }
        exit.exit()
    })
}

/// Runs the Rust snippets of the manual.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    mod readme {}
    #[doc = include_str!("../../docs/migrating.md")]
    mod migrating {}
    #[doc = include_str!("../../docs/nonces.md")]
    mod nonces {}
    #[doc = include_str!("../../docs/storage.md")]
    mod storage {}
}
