//! What the Python and JavaScript packages share: `dyn-mac` for callers without moves and lifetimes.
//! Each package adds only the conversion of its language's values and exceptions.

mod error;
mod key;
mod keyring;
mod stream;

pub use error::Error;
pub use key::Key;
pub use keyring::{MAX_CONFIG_LEN, load_json, load_toml};
pub use stream::Stream;
