//! Cuts a design file into tokens.

use super::DesignError;
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// Letters and digits in capitals, with a closing `'` if it is primed.
    Name(String),
    Plus,
    Equals,
    Open,
    Close,
    /// A comma or a semicolon.
    Separator,
    LineEnd,
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "`{name}`"),
            Self::Plus => f.write_str("`+`"),
            Self::Equals => f.write_str("`=`"),
            Self::Open => f.write_str("`(`"),
            Self::Close => f.write_str("`)`"),
            Self::Separator => f.write_str("a separator"),
            Self::LineEnd => f.write_str("the end of the line"),
        }
    }
}

/// The tokens of `text`, each with its line.
pub(super) fn tokens(text: &str) -> Result<Vec<(usize, Token)>, DesignError> {
    let text = text.replace("\r\n", "\n");
    let mut tokens = Vec::new();
    for (line, content) in (1..).zip(text.split(['\n', '\r'])) {
        let mut characters = content.chars().take_while(|&c| c != '#').peekable();
        while let Some(character) = characters.next() {
            let token = match character {
                '+' | '^' | '⊕' => Token::Plus,
                '=' => Token::Equals,
                '(' => Token::Open,
                ')' => Token::Close,
                ',' | ';' => Token::Separator,
                '\'' | '′' | '’' => match tokens.pop() {
                    Some((_, Token::Name(name))) if !name.ends_with('\'') => {
                        Token::Name(name + "'")
                    }
                    _ => return Err(DesignError::new(line, "a prime must follow a name")),
                },
                c if c.is_whitespace() || c == '\u{feff}' => continue,
                c if is_in_name(&c) => {
                    let mut name = String::from(c);
                    name.extend(std::iter::from_fn(|| characters.next_if(is_in_name)));
                    Token::Name(name.to_ascii_uppercase())
                }
                c => return Err(DesignError::new(line, format!("{c:?} has no meaning here"))),
            };
            tokens.push((line, token));
        }
        tokens.push((line, Token::LineEnd));
    }
    Ok(tokens)
}

fn is_in_name(character: &char) -> bool {
    character.is_ascii_alphanumeric() || *character == '_'
}
