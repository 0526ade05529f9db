//! Names as people type them.

/// Drops what people vary when they type a name: letter case, white space, separators and accents.
pub fn normalize_name(text: &str) -> impl Iterator<Item = char> + '_ {
    let (mut last_two, mut is_after_separator) = ([' '; 2], false);
    text.chars().filter_map(move |typed| {
        let normalized = match typed {
            '×' => 'x',
            'ć' | 'Ć' => 'c',
            // The accent of a decomposed `ć`.
            '\u{301}' if last_two[1] == 'c' => return None,
            _ if is_separator(typed) => {
                is_after_separator = true;
                return None;
            }
            // A separator may split a rate, as in `3/4`, but `x1 6` is not sixteen lanes.
            '0'..='9' if is_after_separator && last_two == ['x', '1'] => {
                char::REPLACEMENT_CHARACTER
            }
            _ => typed.to_ascii_lowercase(),
        };
        (last_two, is_after_separator) = ([last_two[1], normalized], false);
        Some(normalized)
    })
}

/// Includes what editors insert: dashes, zero-width spaces and byte order marks.
fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '-' | '_' | '/' | '(' | ')' | '‐'..='―' | '\u{200b}' | '\u{feff}'
        )
}
