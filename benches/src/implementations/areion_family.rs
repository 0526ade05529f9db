//! The Areion family.

use super::calls::{ODD_PIECE, new_key, our_aead, update_all};
use crate::case::Call;
use crate::implementation::{Implementation, Kind, Work};
use crate::input::{Input, JOBS, Oracle, REFERENCE_LIMIT, first};
use crate::loops::inlined;
use areion::{Areion512Kwf, Areion512Md, Digest, LengthMismatch};
use scheme_list::input::Spec;
use scheme_list::reference::areion as reference;

/// How many blocks a bulk call takes. With their outputs they fit the first cache.
const BULK: usize = 256;

/// Ten rounds of three AES rounds, two of them in sequence.
const P256: Work = Work {
    block: 32,
    lanes: 1,
    narrow: 30.0,
    wide: 0.0,
    chain: 20.0,
    fixed: 0.0,
};

/// Fifteen rounds of five. The longest path takes five AES rounds in every four.
const P512: Work = Work {
    block: 64,
    narrow: 75.0,
    chain: 15.0 * 5.0 / 4.0,
    ..P256
};

const MD: Work = Work {
    block: 32,
    fixed: P512.narrow,
    ..P512
};

/// The functions that are neither MACs nor AEADs.
pub fn all() -> Vec<Implementation> {
    use areion::*;
    use reference::{p256, p256_inverse, p512, p512_inverse};

    vec![
        md(),
        dm("Areion256-DM", P256, reference::dm256, dm256, dm256_batch),
        dm("Areion512-DM", P512, reference::dm512, dm512, dm512_batch),
        permutation("Areion-256", P256, p256, permute256, permute256_batch),
        permutation(
            "Areion-256 inverse",
            P256,
            p256_inverse,
            inverse256,
            inverse256_batch,
        ),
        permutation("Areion-512", P512, p512, permute512, permute512_batch),
        permutation(
            "Areion-512 inverse",
            P512,
            p512_inverse,
            inverse512,
            inverse512_batch,
        ),
        kwf(),
    ]
}

pub fn aead<A: aead::AeadInOut + aead::KeyInit + 'static>(spec: Spec) -> Implementation {
    let is_wide = spec.label.starts_with("Areion512");
    let permutation = if is_wide { P512 } else { P256 };
    // The blocks are independent. The first mask and the tag take a permutation each.
    let work = Work {
        narrow: 0.0,
        wide: permutation.narrow,
        chain: 0.0,
        fixed: 2.0 * permutation.narrow,
        ..permutation
    };
    our_aead::<A>(spec, work)
}

fn md() -> Implementation {
    let mut c = Implementation::ours("Areion512-MD", Kind::Hash, MD);
    let in_pieces = |i: Input, piece| update_all(Areion512Md::new(), i.message, piece).finalize();
    let oracle = Oracle::new(move |i| match i.message.len() {
        0..=REFERENCE_LIMIT => reference::md(i.message),
        _ => in_pieces(i, ODD_PIECE).to_vec(),
    });
    c.each(
        Call::OneShot,
        oracle,
        inlined!(|i| Areion512Md::digest(i.message)),
    );
    c.each(Call::Pieces, oracle, inlined!(|i| in_pieces(i, 1500)));
    c.batch(Call::Batch, JOBS, oracle, |inputs| {
        let messages = Vec::from_iter(inputs.iter().map(|i| i.message));
        move |out: &mut [[u8; 32]]| Areion512Md::digest_batch(&messages, out).expect("equal counts")
    });
    c.batch(Call::Singles, JOBS, oracle, |inputs| {
        let messages = Vec::from_iter(inputs.iter().map(|i| i.message));
        move |digests: &mut [[u8; 32]]| {
            for (message, digest) in messages.iter().zip(digests) {
                *digest = Areion512Md::digest(message).into();
            }
        }
    });
    c
}

fn blocks<const N: usize>(inputs: &[Input]) -> Vec<[u8; N]> {
    inputs.iter().map(|i| *first(i.message)).collect()
}

fn dm<const N: usize>(
    name: &'static str,
    work: Work,
    reference: fn(&[u8]) -> Vec<u8>,
    one: impl Fn(&[u8; N]) -> [u8; 32] + Copy + 'static,
    many: impl Fn(&[[u8; N]], &mut [[u8; 32]]) -> Result<(), LengthMismatch> + Copy + 'static,
) -> Implementation {
    let mut c = Implementation::ours(name, Kind::Fixed(N), work);
    let oracle = Oracle::new(move |i| reference(i.message));
    c.each(Call::OneShot, oracle, inlined!(|i| one(first(i.message))));
    c.batch(Call::Batch, BULK, oracle, move |inputs| {
        let blocks = blocks(inputs);
        move |out: &mut [[u8; 32]]| many(&blocks, out).expect("equal counts")
    });
    c
}

fn permutation<const N: usize>(
    name: &'static str,
    work: Work,
    reference: fn(&[u8]) -> Vec<u8>,
    one: impl Fn(&mut [u8; N]) + Copy + 'static,
    many: fn(&mut [[u8; N]]),
) -> Implementation {
    let mut c = Implementation::ours(name, Kind::Fixed(N), work);
    let oracle = Oracle::new(move |i| reference(i.message));
    c.each(
        Call::OneShot,
        oracle,
        inlined!(|i| {
            let mut block = *first(i.message);
            one(&mut block);
            block
        }),
    );
    c.batch(Call::Batch, BULK, oracle, move |inputs| {
        // Only the first call, which is checked, starts from the inputs.
        let mut start = Some(blocks(inputs));
        move |blocks: &mut [[u8; N]]| {
            if let Some(start) = start.take() {
                blocks.copy_from_slice(&start);
            }
            many(blocks);
        }
    });
    c
}

fn kwf() -> Implementation {
    let work = Work {
        fixed: P512.narrow,
        ..MD
    };
    let mut c = Implementation::ours("Areion512-KWF", Kind::Fixed(16), work);
    let key = c.key(new_key::<Areion512Kwf>);
    let wrapped = Oracle::new(|i| reference::wrap(&i.key[..16], i.ad, i.message));
    c.each(
        Call::OneShot,
        wrapped,
        inlined!(|i| { key.wrap_key(i.ad, first(i.message)) }),
    );
    c.each_with(Call::Open, Oracle::new(|i| i.message), move |case| {
        let wrapped = *first(&wrapped.answer(Input::of(case)));
        inlined!(|i| key.unwrap_key(i.ad, &wrapped).expect("an authentic key"))
    });
    c
}
