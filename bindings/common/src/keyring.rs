//! A keyring from the text of its configuration.

use crate::Error;
use dyn_mac::Keyring;

/// The most bytes of a configuration. The largest keyring needs about half.
pub const MAX_CONFIG_LEN: usize = 4 << 20;

/// Loads a keyring from JSON.
pub fn load_json(text: &str) -> Result<Keyring, Error> {
    serde_json::from_str(check_text(text)?).map_err(Error::argument)
}

/// Loads a keyring from TOML.
pub fn load_toml(text: &str) -> Result<Keyring, Error> {
    let text = check_text(text)?;
    // The whole error would quote its line, which may hold a secret.
    toml::from_str(text).map_err(|error| match error.span() {
        Some(span) if span.start > 0 => {
            let preceding = text.bytes().take(span.start);
            let line = 1 + preceding.filter(|&byte| byte == b'\n').count();
            Error::Argument(format!("{} at line {line}", error.message()))
        }
        _ => Error::argument(error.message()),
    })
}

/// Checks the length, and removes a byte order mark.
fn check_text(text: &str) -> Result<&str, Error> {
    if text.len() > MAX_CONFIG_LEN {
        return Err(Error::Argument(format!(
            "the configuration has over {MAX_CONFIG_LEN} bytes"
        )));
    }
    Ok(text.strip_prefix('\u{feff}').unwrap_or(text))
}
