//! Reads a design file.

use super::tokens::{Token, tokens};
use super::{Design, DesignError, Layer, MAX_LAYERS, MAX_WORDS, Operation};
use aes_round::Word;
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap};
use std::str::FromStr;

/// Keeps the parser's recursion within a thread's stack.
const MAX_NESTING: usize = 64;
/// Keeps an unrolled trail small.
const MAX_OPERATIONS: usize = 1024;

type Result<T> = std::result::Result<T, DesignError>;

impl FromStr for Design {
    type Err = DesignError;

    fn from_str(text: &str) -> Result<Self> {
        let tokens = tokens(text)?;
        let state_names = state_names(&tokens)?;
        let message_words = message_words(&tokens)?;
        let mut parser = Parser::new(&tokens);
        for (index, name) in state_names.iter().enumerate() {
            let word = parser.push(Operation::State(index))?;
            parser.define(name.clone(), Meaning::Word(word))?;
        }
        for index in 0..message_words {
            let word = parser.push(Operation::Message(index))?;
            parser.define(format!("M{index}"), Meaning::Word(word))?;
        }
        while !parser.rest.is_empty() {
            parser.statement()?;
        }
        let next_state = state_names
            .iter()
            .map(|name| parser.word(&format!("{name}'")));
        Ok(Design {
            next_state: next_state.try_collect()?,
            state_names,
            message_words,
            constants: parser.constants,
            operations: parser.operations,
            is_open_ended: false,
            uncounted: Vec::new(),
        })
    }
}

fn state_names(tokens: &[(usize, Token)]) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for ((line, token), (_, next)) in tokens.iter().tuple_windows() {
        let Token::Name(name) = token else { continue };
        let Some(name) = name.strip_suffix('\'').map(String::from) else {
            continue;
        };
        let cause = if *next != Token::Equals {
            if names.contains(&name) {
                continue;
            }
            format!("`{name}'` is not yet assigned; an assignment has the form `{name}' = ...`")
        } else if names.contains(&name) {
            format!("`{name}'` is assigned twice")
        } else if is_reserved(&name) {
            format!("`{name}` is reserved, and cannot name a state word")
        } else if names.len() == MAX_WORDS {
            format!("the design is too large: it has over {MAX_WORDS} state words")
        } else {
            names.push(name);
            continue;
        };
        return Err(DesignError::new(*line, cause));
    }
    if names.is_empty() {
        let cause = "no state word is assigned, as in `X0' = A(X0) + M0`";
        return Err(DesignError::new(1, cause));
    }
    Ok(names)
}

fn message_words(tokens: &[(usize, Token)]) -> Result<usize> {
    let used = tokens.iter().filter_map(|(line, token)| match token {
        Token::Name(name) => Some((message_index(name)?, *line)),
        _ => None,
    });
    let used = used.sorted().dedup_by(|a, b| a.0 == b.0).collect_vec();
    for (expected, &(index, line)) in used.iter().enumerate() {
        let cause = if index >= MAX_WORDS {
            format!("the design is too large: it has over {MAX_WORDS} message words")
        } else if index != expected {
            format!("`M{index}` is used but `M{expected}` is not; number them from 0 without gaps")
        } else {
            continue;
        };
        return Err(DesignError::new(line, cause));
    }
    Ok(used.len())
}

fn message_index(name: &str) -> Option<usize> {
    name.strip_prefix('M')?.parse().ok()
}

fn is_reserved(name: &str) -> bool {
    let is_number = name.starts_with(|c: char| c.is_ascii_digit());
    is_number || message_index(name).is_some() || matches!(name, "CONSTANT" | "SHUFFLE")
}

#[derive(Clone, Copy)]
enum Meaning {
    Word(usize),
    Layer(Layer),
}

struct Parser<'a> {
    rest: &'a [(usize, Token)],
    line: usize,
    names: HashMap<String, Meaning>,
    operations: Vec<Operation>,
    constants: Vec<(String, Option<Word>)>,
}

impl<'a> Parser<'a> {
    fn new(tokens: &'a [(usize, Token)]) -> Self {
        Self {
            rest: tokens,
            line: 1,
            names: HashMap::new(),
            operations: Vec::new(),
            constants: Vec::new(),
        }
    }

    fn fail<T>(&self, cause: impl Into<String>) -> Result<T> {
        Err(DesignError::new(self.line, cause))
    }

    fn next(&mut self) -> &'a Token {
        let Some(((line, token), rest)) = self.rest.split_first() else {
            return &Token::LineEnd;
        };
        (self.line, self.rest) = (*line, rest);
        token
    }

    fn skip(&mut self, token: Token) -> bool {
        let is_next = self.rest.first().is_some_and(|(_, next)| *next == token);
        if is_next {
            self.next();
        }
        is_next
    }

    fn expect(&mut self, expected: Token) -> Result<()> {
        match self.next() {
            token if *token == expected => Ok(()),
            token => self.fail(format!("expected {expected}, found {token}")),
        }
    }

    fn new_name(&mut self) -> Result<String> {
        match self.next() {
            Token::Name(name) if !is_reserved(name) && !name.ends_with('\'') => Ok(name.clone()),
            token => self.fail(format!("expected a new name, found {token}")),
        }
    }

    fn define(&mut self, name: String, meaning: Meaning) -> Result<()> {
        if self.names.insert(name.clone(), meaning).is_some() {
            return self.fail(format!(
                "`{name}` already has a value; a state word's next value takes a prime"
            ));
        }
        Ok(())
    }

    fn push(&mut self, operation: Operation) -> Result<usize> {
        self.operations.push(operation);
        let is_unknown = |o: &&Operation| matches!(o, Operation::Apply(..) | Operation::Message(_));
        if self.operations.iter().filter(is_unknown).count() > MAX_LAYERS {
            return self.fail(format!(
                "the design is too large: it has over {MAX_LAYERS} layers and message words"
            ));
        }
        if self.operations.len() > MAX_OPERATIONS {
            return self.fail(format!(
                "the design is too large: it has over {MAX_OPERATIONS} operations"
            ));
        }
        Ok(self.operations.len() - 1)
    }

    fn statement(&mut self) -> Result<()> {
        match self.next() {
            Token::LineEnd | Token::Separator => Ok(()),
            Token::Name(keyword) if keyword == "CONSTANT" => {
                let name = self.new_name()?;
                let word = self.push(Operation::Constant(self.constants.len()))?;
                let value = self
                    .skip(Token::Equals)
                    .then(|| self.read_constant())
                    .transpose()?;
                self.constants.push((name.clone(), value));
                self.define(name, Meaning::Word(word))
            }
            Token::Name(keyword) if keyword == "SHUFFLE" => {
                let name = self.new_name()?;
                self.expect(Token::Equals)?;
                let layer = Layer::Shuffle(self.byte_order()?);
                self.define(name, Meaning::Layer(layer))
            }
            Token::Name(name) => {
                if !self.skip(Token::Equals) {
                    return self.fail(format!("expected `=` after `{name}`, or `+` before it"));
                }
                if is_reserved(name) {
                    return self.fail(format!("`{name}` is reserved, and cannot be assigned"));
                }
                let word = self.sum(0)?;
                self.define(name.clone(), Meaning::Word(word))
            }
            token => self.fail(format!("expected an assignment, found {token}")),
        }
    }

    fn read_constant(&mut self) -> Result<Word> {
        if let Token::Name(text) = self.next()
            && let digits = text.strip_prefix("0X").unwrap_or(text)
            && let (32, Ok(value)) = (digits.len(), u128::from_str_radix(digits, 16))
        {
            return Ok(value.to_be_bytes());
        }
        self.fail("a constant's value is 32 hex digits, from byte 0 to byte 15")
    }

    fn byte_order(&mut self) -> Result<[u8; 16]> {
        let mut order = [u8::MAX; 16];
        for byte in &mut order {
            self.skip(Token::Separator);
            *byte = match self.next() {
                Token::Name(number) => number.parse().unwrap_or(u8::MAX),
                _ => break,
            };
        }
        if !order.into_iter().sorted().eq(0..16) {
            return self.fail("a shuffle lists each of 0 to 15 once");
        }
        Ok(order)
    }

    fn sum(&mut self, depth: usize) -> Result<usize> {
        if depth > MAX_NESTING {
            return self.fail(format!("brackets nest over {MAX_NESTING} deep"));
        }
        let mut terms = BTreeSet::new();
        loop {
            let term = self.term(depth)?;
            // A word that is added twice cancels.
            if !terms.remove(&term) {
                terms.insert(term);
            }
            if !self.skip(Token::Plus) {
                break;
            }
        }
        match Vec::from_iter(terms) {
            terms if terms.len() == 1 => Ok(terms[0]),
            terms => self.push(Operation::Sum(terms)),
        }
    }

    fn term(&mut self, depth: usize) -> Result<usize> {
        match self.next() {
            Token::Open => self.rest_of_bracket(depth),
            Token::Name(name) if self.skip(Token::Open) => {
                let layer = self.layer(name)?;
                let input = self.rest_of_bracket(depth)?;
                self.push(Operation::Apply(layer, input))
            }
            Token::Name(zero) if zero == "0" => self.push(Operation::Sum(Vec::new())),
            Token::Name(name) => self.word(name),
            token => self.fail(format!("expected a word, found {token}")),
        }
    }

    fn rest_of_bracket(&mut self, depth: usize) -> Result<usize> {
        let word = self.sum(depth + 1)?;
        self.expect(Token::Close)?;
        Ok(word)
    }

    fn layer(&self, name: &str) -> Result<Layer> {
        match (self.names.get(name), name) {
            (Some(Meaning::Layer(layer)), _) => Ok(*layer),
            (_, "A" | "R") => Ok(Layer::Round),
            (_, "S") => Ok(Layer::LastRound),
            (_, "MC") => Ok(Layer::MixColumns),
            _ => self.fail(format!(
                "`{name}` is not `A`, `R`, `S`, `MC` or a declared shuffle"
            )),
        }
    }

    fn word(&self, name: &str) -> Result<usize> {
        match self.names.get(name) {
            Some(Meaning::Word(word)) => Ok(*word),
            Some(Meaning::Layer(_)) => self.fail(format!("the shuffle `{name}` needs an operand")),
            None if name.ends_with('\'') => self.fail(format!("`{name}` is not yet assigned")),
            None => self.fail(format!(
                "`{name}` is unknown: assign `{name}'` to make it a state word, or `{name}` above"
            )),
        }
    }
}
