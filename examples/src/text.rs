//! Small text files, in UTF-8 or in the encoding that their byte-order mark (BOM) names.

use crate::read_chunk;
use anyhow::{Result, ensure};
use std::io::Read;
use zeroize::Zeroizing;

const MAX_TEXT_LEN: usize = 1024;

/// Reads at most 1024 bytes as text. Malformed sequences become U+FFFD.
pub fn read_text(input: impl Read) -> Result<Zeroizing<String>> {
    let mut bytes = Vec::new();
    let len = read_chunk(input, MAX_TEXT_LEN + 1, &mut bytes)?;
    ensure!(
        len <= MAX_TEXT_LEN,
        "the file has more than {MAX_TEXT_LEN} bytes"
    );
    Ok(decode_text(&bytes).0)
}

/// Returns the text without its BOM, and whether `bytes` has malformed sequences.
pub(crate) fn decode_text(bytes: &[u8]) -> (Zeroizing<String>, bool) {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    // The worst case, since a reallocation would leave a copy of a key behind.
    let capacity = decoder.max_utf8_buffer_length(bytes.len());
    let mut text = Zeroizing::new(String::with_capacity(capacity.expect("the input is small")));
    let (_, _, is_malformed) = decoder.decode_to_string(bytes, &mut text, true);
    (text, is_malformed)
}
