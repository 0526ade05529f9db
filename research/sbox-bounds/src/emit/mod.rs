//! Writes designs as Rust source for the crate `ewcdm`.

mod sizes;
mod step;

use crate::design::Design;
use aes_round::Word;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use sizes::Sizes;

/// The module that tests the schemes. [`compute_checksum`] repeats its arithmetic on the design.
const TESTS: &str = include_str!("tests.rs.in");
const TRIAL_COUNT: usize = 64;
const MULTIPLIER: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;

/// Returns a Rust module with an `ewcdm::Scheme` for each `(name, design file)`, and with a test that
/// compares each step with its design on random words.
///
/// The name `my-step` gives the type `MyStep`, whose doc comment is the comment at the top of the file.
///
/// ```
/// let source = sbox_bounds::emit(&[("toy", "X0' = R(X1) + M0 \n X1' = R(X0)")])?;
/// assert!(source.contains("impl ewcdm::Scheme for Toy"));
/// # Ok::<(), anyhow::Error>(())
/// ```
pub fn emit(designs: &[(&str, &str)]) -> Result<String> {
    let mut source =
        "// Written by `sbox-bounds emit`. It needs the crates `aes-round` and `ewcdm`.\n"
            .to_owned();
    let (mut assertions, mut types) = (String::new(), Vec::new());
    for &(name, text) in designs {
        let type_name = to_type_name(name);
        ensure!(
            !types.contains(&type_name),
            "two designs would both be the type {type_name}; rename a file"
        );
        let (scheme, checksum) = emit_scheme(name, text).with_context(|| name.to_owned())?;
        source += &scheme;
        assertions +=
            &format!("        assert_checksum::<super::{type_name}>({checksum:#034x});\n");
        types.push(type_name);
    }
    let tests = TESTS
        .replace("@TRIAL_COUNT@", &TRIAL_COUNT.to_string())
        .replace("@MULTIPLIER@", &format!("{MULTIPLIER:#x}"))
        .replace("@ASSERTIONS@\n", &assertions);
    Ok(source + "\n" + &tests)
}

/// The capitalised runs of ASCII letters and digits, of which the first starts with a letter.
fn split_name(name: &str) -> Vec<String> {
    let words = name
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let mut words = words
        .map(|word| word[..1].to_ascii_uppercase() + &word[1..])
        .collect_vec();
    // `V` and `C` are the parameters of the trait's items.
    if !words.concat().starts_with(char::is_alphabetic)
        || ["Self", "V", "C", "T"].contains(&&*words.concat())
    {
        words.insert(0, "Design".into());
    }
    words
}

pub(crate) fn to_type_name(name: &str) -> String {
    split_name(name).concat()
}

/// The file's first comment, as text that can neither end its line nor become a doc test.
fn format_doc_comment(text: &str) -> String {
    let lines = text
        .trim_start_matches(['\u{feff}', '\r', '\n'])
        .split(['\r', '\n'])
        .filter(|line| !line.is_empty());
    let comments = lines.map_while(|line| line.trim().strip_prefix('#'));
    let is_printable = |c: &char| c.escape_debug().len() <= 2 && !c.is_control();
    let comments = comments.map(|line| line.chars().filter(is_printable).collect::<String>());
    let mut lines = comments
        .map(|line| line.replace("```", "`").replace("~~~", "~"))
        .collect_vec();
    if lines.is_empty() {
        lines.push("A step function for the types of `ewcdm`.".into());
    }
    lines
        .iter()
        .map(|line| format!("/// {}", line.trim()).trim_end().to_owned())
        .join("\n")
}

fn emit_scheme(name: &str, text: &str) -> Result<(String, u128)> {
    let design: Design = text.parse()?;
    let constants = design.constants().iter().map(|(name, value)| {
        value
            .with_context(|| format!("the constant {name} has no value; add `=` and 32 hex digits"))
    });
    let constants: Vec<Word> = constants.try_collect()?;
    let sizes = Sizes::new(&design)?;
    let Sizes {
        keyed,
        folded,
        blank_steps,
        ..
    } = sizes;
    let (state_words, block_words) = (sizes.order.len(), design.message_words());
    let (type_name, name) = (to_type_name(name), split_name(name).join("-"));
    let (doc_comment, body) = (
        format_doc_comment(text),
        step::format_body(&design, &sizes, &constants),
    );
    let source = format!(
        r#"
{doc_comment}
#[derive(Clone, Copy, Debug)]
pub enum {type_name} {{}}

impl ewcdm::Scheme for {type_name} {{
    const NAME: &str = "{name}";
    const KEYED: usize = {keyed};
    const FOLDED: usize = {folded};
    const BLANK_STEPS: usize = {blank_steps};

    type State<T: Copy> = [T; {state_words}];
    type Block<T: Copy> = [T; {block_words}];
    type Lanes<T: Copy> = [T; 1];
    type Subkeys<T: Copy> = [T; {keyed} + {folded} + 11];
    type Batch<C: aes_round::Cpu> = C::Wide;

    #[inline(always)]
    fn step<V: aes_round::Vector>(state: [V; {state_words}], block: [V; {block_words}]) -> [V; {state_words}] {{
{body}
    }}
}}
"#
    );
    Ok((source, compute_checksum(&design, &sizes.order, &constants)))
}

/// A hash of the design's next states, from pseudorandom states and blocks.
fn compute_checksum(design: &Design, order: &[usize], constants: &[Word]) -> u128 {
    let (mut seed, mut checksum) = (0u128, 0u128);
    let mut draw_word = || {
        seed = seed.wrapping_mul(MULTIPLIER).wrapping_add(1);
        (seed ^ (seed >> 64)).to_le_bytes()
    };
    for _ in 0..TRIAL_COUNT {
        let mut state = vec![Word::default(); order.len()];
        order.iter().for_each(|&index| state[index] = draw_word());
        let block = (0..design.message_words())
            .map(|_| draw_word())
            .collect_vec();
        let next = design.select_next_state(&design.evaluate_step(&state, &block, constants));
        for &index in order {
            checksum = checksum.rotate_left(61).wrapping_mul(MULTIPLIER)
                ^ u128::from_le_bytes(next[index]);
        }
    }
    checksum
}
