//! The built-in design files compute what the crates compute.

use crate::built_in;
use aes::hazmat;
use aes_round::{Array, Cpu, Kernel, Vector, dispatch};
use ewcdm::Scheme;
use fastrand::Rng;
use hex_literal::hex;
use itertools::Itertools;
use sbox_bounds::{Design, Layer, Operation};
use smac::{KeyInit, Smac1Key, Smac12Key, Smac34Key};
use std::array::from_fn;
use std::marker::PhantomData;

pub type Word = [u8; 16];

const ONE: Word = 1u128.to_le_bytes();
const AREION_CONSTANTS: [Word; 15] = [
    hex!("447370032e8a1913d308a385886a3f24"),
    hex!("896c4eec98fa2e08d0319f29223809a4"),
    hex!("6c0ce934cf6654be7713d038e6212845"),
    hex!("170947b5b5d5843fdd507cc9b729acc0"),
    hex!("acb5df98a60b31d11bfb7989d9d51692"),
    hex!("967e266aedafe1b8b7df1ad0db72fd2f"),
    hex!("f76c91b34799a124997f2cf145907cba"),
    hex!("90e67415870d923666c1ef58282e1f80"),
    hex!("58b68e728f74950d7e3d93f4a3fe58a4"),
    hex!("b5595ac21da4547bee4a158258cd8b71"),
    hex!("f085602823b0d1c51360f22a39d5309c"),
    hex!("0e183a60b0dc798eef38dbb8187941ca"),
    hex!("274b31bdc17715d73e8a1eb08b0e9e6c"),
    hex!("94ab55aaf32555e6605c6055da2faf78"),
    hex!("b610ab2a6a39ca554014e86362984857"),
];

fn xor(a: Word, b: Word) -> Word {
    from_fn(|i| a[i] ^ b[i])
}

pub fn mix_columns(word: Word) -> Word {
    let mut block = word.into();
    hazmat::mix_columns(&mut block);
    block.into()
}

fn apply(layer: Layer, word: Word) -> Word {
    let mut block = word.into();
    hazmat::cipher_round(&mut block, &[0; 16].into());
    match layer {
        Layer::Round => {}
        Layer::LastRound => hazmat::inv_mix_columns(&mut block),
        Layer::MixColumns => return mix_columns(word),
        Layer::Shuffle(order) => return order.map(|i| word[usize::from(i)]),
    }
    block.into()
}

/// The value of each of the design's operations.
pub fn words_of_step(
    design: &Design,
    state: &[Word],
    message: &[Word],
    constant: Word,
) -> Vec<Word> {
    assert_eq!(state.len(), design.state_names().len());
    assert_eq!(message.len(), design.message_words());
    let mut words: Vec<Word> = Vec::new();
    for operation in design.operations() {
        words.push(match *operation {
            Operation::State(index) => state[index],
            Operation::Message(index) => message[index],
            Operation::Constant(_) => constant,
            Operation::Sum(ref terms) => terms.iter().map(|&t| words[t]).fold([0; 16], xor),
            Operation::Apply(layer, input) => apply(layer, words[input]),
        });
    }
    words
}

fn step(design: &Design, state: &[Word], message: &[Word], constant: Word) -> Vec<Word> {
    let words = words_of_step(design, state, message, constant);
    design
        .next_state()
        .iter()
        .map(|&word| words[word])
        .collect()
}

fn random_words(rng: &mut Rng, count: usize) -> Vec<Word> {
    (0..count).map(|_| rng.u128(..).to_le_bytes()).collect()
}

/// Compares one step of the design file with `shipped`, which takes a state and a block.
fn compare(name: &str, shipped: impl Fn(&[Word], &[Word]) -> Vec<Word>) {
    let (design, rng) = (built_in(name), &mut Rng::with_seed(0));
    for _ in 0..20 {
        let state = random_words(rng, design.state_names().len());
        let block = random_words(rng, design.message_words());
        assert_eq!(
            step(&design, &state, &block, ONE),
            shipped(&state, &block),
            "{name}"
        );
    }
}

struct Step<'a, S>(&'a [Word], &'a [Word], PhantomData<S>);

impl<S: Scheme> Kernel for Step<'_, S> {
    type Output = Vec<Word>;

    fn run<C: Cpu>(self) -> Vec<Word> {
        fn load<V: Vector, A: Array<V>>(words: &[Word]) -> A {
            let mut array = A::filled(V::zero());
            array
                .as_mut()
                .copy_from_slice(&words.iter().map(V::splat).collect_vec());
            array
        }
        let next = S::step::<C::X1>(load(self.0), load(self.1));
        next.as_ref().iter().map(|vector| vector.word(0)).collect()
    }
}

fn compare_scheme<S: Scheme>() {
    compare(S::NAME, |state, block| {
        dispatch(Step::<S>(state, block, PhantomData))
    });
}

#[test]
fn the_frames_schemes() {
    compare_scheme::<lemac::LeMacStep>();
    compare_scheme::<lemac::LeMacX2Step>();
    compare_scheme::<lemac::hazmat::LeMac0Step>();
    compare_scheme::<petitmac::PetitMacStep>();
    compare_scheme::<jean_nikolic::JeanNikolicStep>();
}

#[test]
fn the_research_designs() {
    compare_scheme::<research_macs::CandidateC1>();
    compare_scheme::<research_macs::CandidateC2>();
    compare_scheme::<research_macs::CandidateC3>();
    compare_scheme::<research_macs::CandidateC4>();
    compare_scheme::<research_macs::RingS6A6>();
    compare_scheme::<research_macs::RingS7A6>();
    compare_scheme::<research_macs::RingS8A6>();
    compare_scheme::<research_macs::RingS9A9>();
    compare_scheme::<research_macs::RingS7A5>();
    compare_scheme::<research_macs::RingS8A5>();
}

/// A round of the library's, with a key.
struct Round(Word, Word);

impl Kernel for Round {
    type Output = Word;

    fn run<C: Cpu>(self) -> Word {
        C::X1::splat(&self.0).round(C::X1::splat(&self.1)).word(0)
    }
}

#[test]
fn aes_and_aegis() {
    compare("aes", |state, _| vec![dispatch(Round(state[0], ONE))]);
    // No crate here ships AEGIS, so this is its update as its specification gives it.
    compare("aegis-128l", |state, block| {
        let key = |i: usize| {
            if i.is_multiple_of(4) {
                xor(state[i], block[i / 4])
            } else {
                state[i]
            }
        };
        (0..8)
            .map(|i| dispatch(Round(state[(i + 7) % 8], key(i))))
            .collect()
    });
}

fn compare_areion<const BYTES: usize>(name: &str, rounds: usize, permute: fn(&mut [u8; BYTES])) {
    let design = built_in(name);
    let start = random_words(&mut Rng::with_seed(0), BYTES / 16);
    let mut bytes = start.concat().try_into().unwrap();
    permute(&mut bytes);
    let constants = AREION_CONSTANTS[..rounds].iter();
    let end = constants.fold(start, |state, &constant| {
        step(&design, &state, &[], constant)
    });
    assert_eq!(end.concat(), bytes, "{name}");
}

#[test]
fn areion() {
    compare_areion("areion-256", 10, areion::permute256);
    compare_areion("areion-512", 15, areion::permute512);
}

/// A whole tag from the design files of the step and of the mix.
fn compare_smac(name: &str, shipped: impl Fn([u8; 32], &Word, &[u8]) -> Vec<u8>) {
    let (design, rng) = (built_in(name), &mut Rng::with_seed(0));
    let one_clock = built_in(&format!("{name}-mix"));
    let mix = |start: Vec<Word>| {
        let state = (0..9).fold(start.clone(), |s, _| step(&one_clock, &s, &[], ONE));
        state
            .into_iter()
            .zip(start)
            .map(|(a, b)| xor(a, b))
            .collect_vec()
    };

    let [k0, k1, nonce] = random_words(rng, 3).try_into().unwrap();
    let message = random_words(rng, 11);
    let length = ((128 * message.len() as u128) << 64).to_le_bytes();
    let words = [&message[..], &[length]].concat();
    let blocks = words.chunks(design.message_words());
    let end = mix(blocks.fold(mix(vec![k1, k0, nonce]), |s, block| {
        step(&design, &s, block, ONE)
    }));
    let tag = shipped(
        [k0, k1].concat().try_into().unwrap(),
        &nonce,
        &message.concat(),
    );
    assert_eq!(tag, end[1..].concat()[..tag.len()], "{name}");
}

#[test]
fn smac() {
    macro_rules! tags_of {
        ($Key:ty) => {
            |key, nonce, message| {
                <$Key>::new(&key.into())
                    .mac(nonce, message)
                    .into_bytes()
                    .to_vec()
            }
        };
    }
    compare_smac("smac-1", tags_of!(Smac1Key));
    compare_smac("smac-3/4", tags_of!(Smac34Key));
    compare_smac("smac-1/2", tags_of!(Smac12Key));
}
