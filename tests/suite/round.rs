//! The vector operations at every width, and the round and the cipher against the `aes` crate.

use crate::support::{during, flip, noise, on_each_backend, subsampled};
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use aes::hazmat;
use aes_round::internal::{Message, Padded, first_bytes};
use aes_round::{Aes128, Aes256, Cpu, Group, Kernel, Vector, Word, dispatch, tags_match};
use conformance::input::array;
use conformance::reference::{self, aes as reference_aes};
use std::array::from_fn;

fn words(seed: u64, count: usize) -> Vec<Word> {
    noise(seed, 16 * count).as_chunks().0.to_vec()
}

fn xor(a: Word, b: Word) -> Word {
    from_fn(|i| a[i] ^ b[i])
}

/// Applies one of the `aes` crate's operations to a copy.
fn oracle(word: Word, operation: impl FnOnce(&mut aes::Block)) -> Word {
    let mut block = word.into();
    operation(&mut block);
    block.into()
}

fn round(word: Word, key: Word) -> Word {
    oracle(word, |block| hazmat::cipher_round(block, &key.into()))
}

fn inverse_round(word: Word, key: Word) -> Word {
    oracle(word, |block| {
        hazmat::equiv_inv_cipher_round(block, &key.into())
    })
}

fn last_round(word: Word, key: Word) -> Word {
    xor(oracle(round(word, [0; 16]), hazmat::inv_mix_columns), key)
}

fn inverse_last_round(word: Word, key: Word) -> Word {
    xor(
        oracle(inverse_round(word, [0; 16]), hazmat::mix_columns),
        key,
    )
}

fn encrypt(key: &[u8], word: Word) -> Word {
    oracle(word, |block| match key.len() {
        16 => aes::Aes128::new(array(key)).encrypt_block(block),
        _ => aes::Aes256::new(array(key)).encrypt_block(block),
    })
}

/// Checks each lane of `vector`, and that storing it writes no further.
#[track_caller]
fn lanes_are<V: Vector>(vector: V, expected: impl Fn(usize) -> Word) {
    words_are(&stored(vector), &expected);
}

// Apart from `lanes_are`, which is compiled anew for every closure.
fn stored<V: Vector>(vector: V) -> Vec<Word> {
    let mut words = vec![[0xa5; 16]; V::LANES + 1];
    vector.store(&mut words);
    assert_eq!(words.pop(), Some([0xa5; 16]));
    words
}

#[track_caller]
fn words_are(words: &[Word], expected: &dyn Fn(usize) -> Word) {
    assert_eq!(words, Vec::from_iter((0..words.len()).map(expected)));
}

fn check_moves<V: Vector>(a: &[Word], b: &[Word]) {
    let (x, y) = (V::load(a), V::load(b));
    lanes_are(x, |i| a[i]);
    lanes_are(V::zero(), |_| [0; 16]);
    lanes_are(V::splat(&a[0]), |_| a[0]);
    let halves = u128::from_le_bytes(b[0]);
    lanes_are(
        V::splat_halves(halves as u64, (halves >> 64) as u64),
        |_| b[0],
    );
    lanes_are(V::gather(|i| &a[V::LANES - 1 - i]), |i| a[V::LANES - 1 - i]);
    lanes_are(V::from_lanes(|i| V::Lane::splat(&b[i])), |i| b[i]);
    for i in 0..V::LANES {
        lanes_are(x.lane(i), |_| a[i]);
        assert_eq!(x.word(i), a[i]);
    }
    let halves = |i: usize, start: usize| from_fn(|j| [a, b][j / 8][i][start + j % 8]);
    lanes_are(x.low_halves(y), |i| halves(i, 0));
    lanes_are(x.high_halves(y), |i| halves(i, 8));

    let pattern = b[0].map(|byte| if byte < 0x30 { 0x80 } else { byte % 16 });
    let pick = |i: usize, index: u8| a[i].get(usize::from(index)).copied().unwrap_or(0);
    lanes_are(x.shuffle(&pattern), |i| pattern.map(|index| pick(i, index)));
}

fn check_pairs<V: Vector>(a: &[Word], b: &[Word]) {
    let both = [&a[..V::LANES], &b[..V::LANES], &a[..2]].concat();
    let start = |lane: usize| 2 * (V::LANES - 1 - lane);
    let mut runs = [V::zero(); 3];
    V::gather_runs(&mut runs, |lane| &both[start(lane)..]);
    for (w, run) in runs.into_iter().enumerate() {
        words_are(&stored(run), &|lane| both[start(lane) + w]);
    }

    // Side by side, apart, and with the later lanes all in one place.
    for (stride, last) in [(2, V::LANES), (3, V::LANES), (2, V::LANES / 2), (2, 0)] {
        let start = |lane: usize| stride * lane.min(last);
        let mut expected = vec![[0xa5; 16]; 3 * V::LANES];
        let mut words = expected.clone();
        for lane in (0..V::LANES).rev() {
            expected[start(lane)..][..2].copy_from_slice(&[a[lane], b[lane]]);
        }
        V::scatter_pairs([V::load(a), V::load(b)], &mut words, start);
        assert_eq!(words, expected);
    }
}

fn check_rests<V: Vector>(a: &[Word]) {
    let bytes = a.as_flattened();
    for len in 0..=16 * V::LANES + 17 {
        for at in [0, 16] {
            let padded = [&bytes[at.min(len)..len], &[0; 256]].concat();
            words_are(&stored(V::load_rest(&bytes[..len], at)), &|i| {
                padded.as_chunks().0[i]
            });
        }
        let (mut out, stored) = (vec![0xa5; len + 1], len.min(16 * V::LANES));
        V::load(a).store_rest(&mut out[..len]);
        assert_eq!(
            out,
            [&bytes[..stored], &vec![0xa5; len + 1 - stored]].concat()
        );
    }
}

fn check_arithmetic<V: Vector>(a: &[Word], b: &[Word]) {
    let (x, y) = (V::load(a), V::load(b));
    let mut sum = x;
    sum ^= y;
    lanes_are(sum, |i| xor(a[i], b[i]));
    lanes_are(x ^ y, |i| xor(a[i], b[i]));
    lanes_are(x & y, |i| from_fn(|j| a[i][j] & b[i][j]));
    lanes_are(x.fold(), |_| {
        a[..V::LANES].iter().copied().fold([0; 16], xor)
    });

    let mask = b[V::LANES];
    let selected = |i: usize| from_fn(|j| (a[i][j] & mask[j]) | (b[i][j] & !mask[j]));
    lanes_are(x.select(V::splat(&mask), y), selected);
    let chosen = |i: usize| b[i][0] & 1 == 1;
    let bits = (0..V::LANES).map(|i| u32::from(chosen(i)) << i).sum();
    lanes_are(V::lane_mask(bits), |i| [u8::from(chosen(i)) * 0xff; 16]);
    for len in 0..=17 {
        lanes_are(first_bytes::<V>(len), |_| {
            from_fn(|j| u8::from(j < len) * 0xff)
        });
    }

    let column = |word: Word, c: usize| u32::from_le_bytes(word.as_chunks().0[c]);
    let added = |i: usize, c| column(a[i], c).wrapping_add(column(b[i], c)).to_le_bytes();
    lanes_are(x.add_columns(y), |i| from_fn(|j| added(i, j / 4)[j % 4]));
}

fn check_rounds<V: Vector>(a: &[Word], b: &[Word]) {
    let (x, y) = (V::load(a), V::load(b));
    lanes_are(x.round(y), |i| round(a[i], b[i]));
    lanes_are(x.last_round(y), |i| last_round(a[i], b[i]));
    lanes_are(x.inverse_round(y), |i| inverse_round(a[i], b[i]));
    lanes_are(x.inverse_last_round(y), |i| inverse_last_round(a[i], b[i]));
    // A back end may hold an XOR back for the next round.
    let chained = |i: usize| round(xor(round(a[i], b[i]), a[i]), last_round(b[i], a[i]));
    lanes_are((x.round(y) ^ x).round(y.last_round(x)), chained);

    let [first, second] = V::rounds([(x, y), (y, x)]);
    lanes_are(first, |i| round(a[i], b[i]));
    lanes_are(second, |i| round(b[i], a[i]));
    // The portable back end packs these into bit slices, which fill up at eight words.
    for count in 0..=9 {
        let load = |words: &[Word]| Vec::from_iter((0..count).map(|k| V::load(&words[k..])));
        let mut states = load(a);
        V::round_each(&mut states, &load(b));
        for (k, state) in states.into_iter().enumerate() {
            lanes_are(state, |i| round(a[k + i], b[k + i]));
        }
    }

    lanes_are(Aes128::new(&b[0]).encrypt(x), |i| encrypt(&b[0], a[i]));
    let mut keys = vec![aes_round::internal::KeySchedule::<11>::ZEROS; V::LANES];
    keys.iter_mut()
        .zip(b)
        .for_each(|(schedule, key)| schedule.set_key(key));
    lanes_are(
        aes_round::internal::KeySchedule::encrypt_lanes(|i| &keys[i], x),
        |i| encrypt(&b[i], a[i]),
    );
}

struct AtEveryWidth<'a>(&'a [Word], &'a [Word]);

impl AtEveryWidth<'_> {
    fn check<V: Vector>(&self, lanes: usize) {
        assert_eq!(V::LANES, lanes);
        during(std::any::type_name::<V>(), || {
            check_moves::<V>(self.0, self.1);
            check_pairs::<V>(self.0, self.1);
            check_rests::<V>(self.0);
            check_arithmetic::<V>(self.0, self.1);
            check_rounds::<V>(self.0, self.1);
        });
    }
}

impl Kernel for AtEveryWidth<'_> {
    type Output = ();

    fn run<C: Cpu>(self) {
        self.check::<C::X1>(1);
        self.check::<C::X2>(2);
        self.check::<C::X4>(4);
        self.check::<Group<C::X1, 3>>(3);
        self.check::<Group<C::Wide, 4>>(4 * C::Wide::LANES);
    }
}

#[test]
fn every_vector_operation_at_every_width() {
    on_each_backend("vectors", || {
        for seed in subsampled(0..26) {
            dispatch(AtEveryWidth(&words(seed, 32), &words(!seed, 32)));
        }
        dispatch(AtEveryWidth(&[[0xff; 16]; 32], &[[0x01; 16]; 32]));
    });
}

#[test]
fn every_byte_goes_through_both_s_boxes_in_every_place() {
    struct Rounds<'a>(&'a [Word]);

    impl Kernel for Rounds<'_> {
        type Output = ();

        fn run<C: Cpu>(self) {
            let (x, zero) = (C::X4::load(self.0), C::X4::zero());
            lanes_are(x.round(zero), |i| round(self.0[i], [0; 16]));
            lanes_are(x.inverse_round(zero), |i| inverse_round(self.0[i], [0; 16]));
        }
    }

    let words: Vec<Word> = (0..259).map(|i| from_fn(|j| (i + 17 * j) as u8)).collect();
    on_each_backend("S-boxes", || {
        words.windows(4).for_each(|four| dispatch(Rounds(four)))
    });
}

#[test]
fn the_cipher_agrees_with_the_aes_crate() {
    on_each_backend("AES", || {
        for count in subsampled(0..=70) {
            let (key, plain) = (noise(count as u64, 32), words(11, count));
            let expected = |key| Vec::from_iter(plain.iter().map(|&word| encrypt(key, word)));
            let (mut short, mut long) = (plain.clone(), plain.clone());
            Aes128::new(array(&key[..16])).encrypt_words(&mut short);
            Aes256::new(array(&key)).encrypt_words(&mut long);
            assert_eq!(short, expected(&key[..16]));
            assert_eq!(long, expected(&key));
        }
    });
}

#[test]
fn the_reference_agrees_with_the_aes_crate() {
    for (word, seed) in words(12, 50).into_iter().zip(0..) {
        assert_eq!(
            reference_aes::r(reference::Word(word)).0,
            round(word, [0; 16])
        );
        for key in [noise(seed, 16), noise(seed, 32)] {
            assert_eq!(
                reference_aes::aes(&key)(reference::Word(word)).0,
                encrypt(&key, word)
            );
        }
    }
}

#[test]
fn padding_in_registers_equals_padding_in_memory() {
    struct Pad<'a>(&'a [u8]);

    impl Kernel for Pad<'_> {
        type Output = ();

        fn run<C: Cpu>(self) {
            for block_words in 1..=4 {
                let padded = Padded::<C::X1>::new::<0x80>(Message::new(self.0), block_words);
                let rest = self.0.chunks_exact(16 * block_words).remainder();
                let bytes = [rest, &[0x80], &[0; 96]].concat();
                for (i, &word) in bytes.as_chunks().0.iter().enumerate() {
                    lanes_are(padded.word(i), |_| word);
                }
            }
        }
    }

    let message = noise(13, 130);
    on_each_backend("Padded", || {
        (0..=130).for_each(|len| dispatch(Pad(&message[..len])))
    });
}

#[test]
fn the_comparison_sees_every_bit() {
    fn check<const N: usize>() {
        let tag = noise(14, N);
        assert!(tags_match::<N>(array(&tag), array(&tag)));
        for bit in 0..8 * N {
            let wrong = flip(&tag, bit);
            assert!(
                !tags_match::<N>(array(&tag), array(&wrong)),
                "bit {bit} of {N} bytes"
            );
            // Two differences must not cancel.
            let twice = flip(&wrong, (bit + 128) % (8 * N));
            assert_eq!(tags_match::<N>(array(&tag), array(&twice)), twice == tag);
        }
    }
    check::<4>();
    check::<16>();
    check::<20>();
    check::<32>();
    check::<64>();
}
