//! Runs under valgrind with keys, associated data and messages marked secret. So is all that
//! derives from them, the tags included, but for the result of `aes_round::tags_match`.

use aes_round::Backend;
use smoke_test::Scheme;
use std::hint::black_box;

unsafe extern "C" {
    fn mark_secret(bytes: *mut u8, len: usize);
    safe fn is_secret(byte: &u8) -> bool;
}

fn secret_tag(scheme: &Scheme, ad_len: usize, len: usize) -> Vec<u8> {
    let mut secrets = vec![7; 96 + ad_len + len];
    // SAFETY: changes only what valgrind knows about these bytes.
    unsafe { mark_secret(secrets.as_mut_ptr(), secrets.len()) };
    let tag = scheme.run_on_secrets(&secrets, ad_len, len).tag;
    let followed = tag.iter().all(|byte| is_secret(byte));
    assert!(followed, "valgrind is absent, or lost the secrets");
    tag
}

pub fn every_scheme() {
    // Each way to load a last word, whole blocks and rows, and the unrolled loops.
    let lens = [1, 3, 7, 13, 16, 47, 64, 200, 1101];
    let schemes = smoke_test::list_schemes();
    for backend in [
        Backend::Portable,
        Backend::Shuffle,
        Backend::AesNi,
        Backend::AesNiAvx,
    ] {
        backend.select().unwrap();
        for scheme in &schemes {
            for (&ad_len, len) in lens.iter().rev().zip(lens) {
                secret_tag(scheme, ad_len, len);
            }
            if scheme.key_len > 0 {
                secret_tag(scheme, 0, 0);
            }
        }
        println!("{backend}: ran {} schemes", schemes.len());
    }
}

fn secret_byte() -> u8 {
    secret_tag(&smoke_test::list_schemes()[0], 0, 1)[0]
}

pub fn injected_branch() {
    if secret_byte() < 128 {
        println!("low");
    }
}

pub fn injected_look_up() {
    black_box(black_box([1_u8; 256])[usize::from(secret_byte())]);
}
