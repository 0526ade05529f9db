//! No secret may outlive its owner, or show in `Debug`.

use crate::support::{Sample, during, noise, on_each_backend};
use aes_round::{Aes128, Aes256};
use conformance::input::array;
use conformance::schemes::{AEADS, KEY_WRAPS, MACS};
use digest::{Digest, KeyInit};
use std::alloc::{Layout, dealloc};
use std::arch::asm;
use std::fmt::Debug;
use universal_hash::UniversalHash;

/// What can be seen of one value.
struct Traces {
    debug: String,
    alive: Vec<u8>,
    dropped: Vec<u8>,
}

/// Copies `len` bytes as they are in memory, although padding among them is uninitialized.
///
/// # Safety
///
/// `source` must be valid for reads of `len` bytes.
unsafe fn copy_with_padding(source: *const u8, len: usize) -> Vec<u8> {
    let mut bytes = Vec::<u8>::with_capacity(len);
    let destination = bytes.as_mut_ptr();
    // SAFETY: `destination` is a new allocation of `len` bytes, and an untyped copy may include
    // uninitialized ones. The assembly may write through its operand, so the compiler must take
    // every byte as initialized afterwards, with the value that the memory holds.
    unsafe {
        destination.copy_from_nonoverlapping(source, len);
        asm!("/* {} */", in(reg) destination, options(nostack, preserves_flags));
        bytes.set_len(len);
    }
    bytes
}

fn traces<T: Debug + ?Sized>(value: Box<T>) -> Traces {
    let debug = format!("{value:?} {value:#?}");
    let layout = Layout::for_value(&*value);
    assert!(layout.size() > 0);
    let pointer = Box::into_raw(value);
    // SAFETY: the box allocated `layout.size()` bytes, and only `pointer` refers to them.
    let storage = || unsafe { copy_with_padding(pointer.cast(), layout.size()) };
    let alive = storage();
    // SAFETY: the pointer came from a box, and the value is not used again.
    unsafe { pointer.drop_in_place() };
    let dropped = storage();
    // SAFETY: the box allocated this memory with this layout.
    unsafe { dealloc(pointer.cast(), layout) };
    Traces {
        debug,
        alive,
        dropped,
    }
}

/// Whether some 16 bytes in a row all depend on the secrets. Fewer might be padding between
/// fields, which holds whatever was on the stack, and which safe code cannot wipe.
fn holds_a_secret(images: Vec<&[u8]>) -> bool {
    let varies = |i: usize| images.iter().any(|image| image[i] != images[0][i]);
    let varying: Vec<_> = (0..images[0].len()).map(varies).collect();
    varying.windows(16).any(|run| !run.contains(&false))
}

/// Compares values that `make` builds from different secrets.
fn keeps_secrets(name: &str, make: impl Fn(u64) -> Traces) {
    on_each_backend(name, || {
        let all: Vec<_> = (0..6).map(&make).collect();
        during(&all[0].debug, || {
            let images = |image: fn(&Traces) -> &[u8]| all.iter().map(image).collect();
            assert!(
                holds_a_secret(images(|t| &t.alive)),
                "the test sees nothing"
            );
            assert!(
                !holds_a_secret(images(|t| &t.dropped)),
                "a secret outlived the drop"
            );
            let opaque = all.iter().all(|t| t.debug == all[0].debug);
            assert!(opaque, "the Debug text depends on a secret");
        });
    });
}

#[test]
#[should_panic = "a secret outlived the drop"]
fn a_missing_wipe_would_be_noticed() {
    keeps_secrets("an array", |seed| {
        traces(Box::new(*array::<[u8; 16]>(&noise(seed, 16))))
    });
}

#[test]
fn mac_keys_and_states() {
    for scheme in MACS.iter() {
        let (name, row) = (&scheme.spec.name, scheme.spec.row);
        let nonce = &vec![9; scheme.spec.nonce_len];
        let key = |seed| noise(seed, scheme.spec.key_len);
        keeps_secrets(name, |seed| traces(scheme.key(&key(seed))));

        // With a row in the state, and most of another in the buffer.
        let fed = |mut stream: Box<dyn conformance::stream::Stream + '_>, seed: u64| {
            noise(!seed, 2 * row - 1)
                .chunks(7)
                .for_each(|piece| stream.absorb(piece));
            traces(stream)
        };
        keeps_secrets(name, |seed| fed(scheme.key(&key(seed)).start(nonce), seed));
        keeps_secrets(name, |seed| {
            fed((scheme.new_nonced)(&key(seed), nonce).unwrap(), seed)
        });
        keeps_secrets(name, |seed| {
            traces((scheme.new_nonced)(&key(seed), nonce).unwrap())
        });
        if let Some(new) = scheme.new_zero_nonce {
            keeps_secrets(name, |seed| fed(new(&key(seed)).unwrap(), seed));
        }
        if scheme.spec.takes_ad {
            keeps_secrets(name, |seed| {
                let mut stream = scheme
                    .key(&key(seed))
                    .with_ad()
                    .unwrap()
                    .start_with_ad(nonce);
                stream.absorb(&noise(!seed, 2 * row - 1));
                traces(stream)
            });
        }
    }
}

#[test]
fn universal_hashes() {
    fn check<H: UniversalHash + KeyInit + Debug + zeroize::ZeroizeOnDrop>() {
        keeps_secrets(std::any::type_name::<H>(), |seed| {
            let mut hash = Box::new(H::new_from_slice(&noise(seed, 16)).unwrap());
            hash.update_padded(&noise(!seed, 368));
            traces(hash)
        });
    }
    check::<lemac::hazmat::LeMacHash>();
    check::<lemac::hazmat::LeMacX2Hash>();
    check::<lemac::hazmat::LeMac0Hash>();
    check::<petitmac::hazmat::PetitMacHash>();
    check::<jean_nikolic::hazmat::JeanNikolicHash>();
}

#[test]
fn aead_and_wrapping_keys() {
    for scheme in AEADS.iter() {
        let key = |seed| Sample::new(scheme, seed, (0, 0)).key;
        keeps_secrets(&scheme.spec.name, |seed| traces(scheme.key(&key(seed))));
    }
    for scheme in KEY_WRAPS.iter() {
        keeps_secrets(&scheme.spec.name, |seed| {
            traces(scheme.key(&noise(seed, 16)))
        });
    }
}

#[test]
fn aes_keys() {
    keeps_secrets("Aes128", |seed| {
        traces(Box::new(Aes128::new(array(&noise(seed, 16)))))
    });
    keeps_secrets("Aes256", |seed| {
        traces(Box::new(Aes256::new(array(&noise(seed, 32)))))
    });
}

/// It has no key of its own, but under `Hmac` its state is one.
#[test]
fn the_state_of_areion512_md() {
    keeps_secrets("Areion512Md", |seed| {
        traces(Box::new(areion::Areion512Md::new_with_prefix(noise(
            seed, 63,
        ))))
    });
}

#[test]
fn a_job_shows_neither_key_nor_message() {
    let debug = |byte| {
        let (key, nonce, message) = (&[byte; 16], &[byte; 16], &[byte; 3]);
        format!(
            "{:?}",
            aes_round::Job {
                key,
                nonce,
                message
            }
        )
    };
    assert_eq!(debug(1), debug(2));
}
