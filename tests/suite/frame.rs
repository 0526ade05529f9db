//! The interfaces that only the schemes in LeMac's frame have.

use crate::support::{noise, on_each_backend, subsampled, vectors};
use conformance::allocations::unallocating;
use conformance::reference::ewcdm::{self as reference, Frame};
use digest::array::Array;
use digest::common::{AlgorithmName, BlockSizeUser};
use digest::consts::U16;
use digest::dev::{MacTestVector, MacTruncSide, mac_test, reset_mac_test};
use digest::{FixedOutputReset, KeyInit, Mac, Reset};
use std::fmt::{self, Debug};
use universal_hash::{Block, UhfBackend, UhfClosure, UniversalHash};

/// `digest`'s own tests of a keyed MAC, on the type with the zero nonce.
fn zero_nonce<M: Mac + KeyInit + FixedOutputReset + Clone>(file: &str, frame: Frame) {
    let key = &*noise(7, 16).leak();
    for len in subsampled([frame.block + 5, 0, 1, frame.block, 3 * frame.block - 1]) {
        let input = &*noise(8, len).leak();
        let tag = frame.tag(key, &[0; 16], input).leak();
        let vector = MacTestVector { key, input, tag };
        on_each_backend(file, || {
            mac_test::<M>(&vector, MacTruncSide::None).unwrap();
            reset_mac_test::<M>(&vector, MacTruncSide::None).unwrap();

            let mut mac = M::new_from_slice(key).unwrap().chain_update(input);
            Mac::reset(&mut mac);
            for _ in 0..2 {
                let mut written = Default::default();
                Mac::update(&mut mac, input);
                mac.finalize_into_reset(&mut written);
                assert_eq!(written[..], *vector.tag);
            }
        });
    }
}

/// Constructions that take any `Mac`.
#[test]
fn aes_siv_and_pbkdf2_take_a_zero_nonce_type() {
    use ::lemac::LeMac;

    let mut siv = aes_siv::siv::Siv::<aes::Aes128, LeMac>::new(&[7; 32].into());
    let sealed = siv.encrypt([b"header"], b"hello").unwrap();
    assert_eq!(siv.decrypt([b"header"], &sealed).unwrap(), b"hello");
    assert!(siv.decrypt([b"other!"], &sealed).is_err());

    let mut derived = [0; 16];
    pbkdf2::pbkdf2::<LeMac>(&[7; 16], b"salt", 1, &mut derived).unwrap();
    assert_eq!(
        derived[..],
        reference::LEMAC.tag(&[7; 16], &[0; 16], b"salt\0\0\0\x01")
    );
}

/// Feeds blocks the way that AEADs built on `UniversalHash` do.
struct ThroughBackend<'a>(&'a [Array<u8, U16>]);

impl BlockSizeUser for ThroughBackend<'_> {
    type BlockSize = U16;
}

impl UhfClosure for ThroughBackend<'_> {
    fn call<B: UhfBackend<BlockSize = U16>>(self, backend: &mut B) {
        let (groups, rest) = Array::slice_as_chunks(self.0);
        groups
            .iter()
            .for_each(|group| backend.proc_par_blocks(group));
        rest.iter().for_each(|block| backend.proc_block(block));
    }
}

fn universal_hash<H>(file: &str, frame: Frame)
where
    H: UniversalHash<BlockSize = U16> + KeyInit + Reset + Clone,
{
    // The trait takes whole words only.
    let cases = vectors::load(file)
        .into_iter()
        .filter(|case| case.message.len() % 16 == 0);
    let mut answers: Vec<_> = cases
        .filter_map(|case| Some((case.hash?, case.key, case.message)))
        .collect();
    assert!(!answers.is_empty());
    for words in subsampled((0..=26).chain([47, 48, 49, 100])) {
        let (key, message) = (noise(9, 16), noise(10, 16 * words));
        answers.push((frame.hash(&key, &message), key, message));
    }

    on_each_backend(file, || {
        for (expected, key, message) in &answers {
            let expected = Block::<H>::try_from(&expected[..]).unwrap();
            let blocks = Array::slice_as_chunks(message).0;
            unallocating(|| {
                let mut hash = H::new_from_slice(key).unwrap();
                for at in thinned_splits(blocks.len()) {
                    hash.update(&blocks[..at]);
                    hash.update_with_backend(ThroughBackend(&blocks[at..]));
                    assert_eq!(hash.finalize_reset(), expected, "split at {at}");
                }
                hash.update(blocks);
                hash.reset();
                hash.update_padded(message);
                assert!(hash.clone().verify(&expected).is_ok());
                assert!(hash.verify(&Block::<H>::default()).is_err());
            });
        }
    });
}

/// Every place to split, or twenty of them.
fn thinned_splits(len: usize) -> impl Iterator<Item = usize> {
    (0..=len).step_by(len / 20 + 1)
}

/// Checks that a type's two descriptions start with the scheme's name.
fn named<T: AlgorithmName + Debug + KeyInit>(name: &str) {
    struct Name<T>(T);

    impl<T: AlgorithmName> fmt::Display for Name<T> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            T::write_alg_name(f)
        }
    }

    let value = T::new(&Default::default());
    let debug = format!("{value:?}");
    assert!(
        debug.starts_with(name) && debug.ends_with("{ .. }"),
        "{debug}"
    );
    assert!(Name(value).to_string().starts_with(name));
}

macro_rules! schemes {
    ($($module:ident: $name:literal, $file:literal, $frame:ident, $mac:ty, $hash:ty;)*) => {$(
        mod $module {
            use super::reference::$frame;

            #[test]
            fn zero_nonce_passes_digests_own_tests() {
                super::zero_nonce::<$mac>($file, $frame);
            }

            #[test]
            fn universal_hash_is_the_frames_h() {
                super::universal_hash::<$hash>($file, $frame);
            }

            #[test]
            fn says_its_name() {
                super::named::<$mac>($name);
                super::named::<$hash>($name);
            }
        }
    )*};
}

schemes! {
    lemac: "LeMac", "lemac", LEMAC, lemac::LeMac, lemac::hazmat::LeMacHash;
    lemac_x2: "LeMac-x2", "lemac-x2", LEMAC_X2, lemac::LeMacX2, lemac::hazmat::LeMacX2Hash;
    lemac_0: "LeMac-0", "lemac-0", LEMAC_0, lemac::hazmat::LeMac0, lemac::hazmat::LeMac0Hash;
    petitmac: "PetitMac", "petitmac", PETITMAC, petitmac::PetitMac, petitmac::hazmat::PetitMacHash;
    jean_nikolic: "Jean-Nikoli", "jean-nikolic", JEAN_NIKOLIC, jean_nikolic::JeanNikolic, jean_nikolic::hazmat::JeanNikolicHash;
}
