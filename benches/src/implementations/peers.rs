//! The libraries that ours are measured against, each by its fastest call.

use super::calls::{ODD_PIECE, new_key, prefix, update_all};
use crate::case::Call;
use crate::implementation::{Implementation, Kind};
use crate::input::{Input, KEYS, Oracle, first};
use crate::loops::inlined;
use aead::AeadInOut;
use aws_lc_rs::aead::{AES_128_GCM, AES_256_GCM, Aad, Algorithm, LessSafeKey, Nonce, UnboundKey};
use digest::{Digest, FixedOutput, KeyInit, Update};
use std::hint::black_box;
use universal_hash::UniversalHash;

/// The peers that a build may lack, by the name of one implementation, with the way to get each.
pub const OPTIONAL: [(&str, &str); 3] = [
    (
        "GMAC (ipsec-mb)",
        "intel-ipsec-mb (needs `--features ipsec-mb`)",
    ),
    ("GMAC (graviola)", "graviola (needs AES and AVX2, or ARMv8)"),
    ("HiAE (with a copy)", "hiae (needs `-Ctarget-feature=+aes`)"),
];

macro_rules! aegis_mac {
    ($name:literal, $Mac:ty) => {{
        let mut c = Implementation::peer($name, Kind::Mac);
        let oracle = Oracle::new(|i| {
            let mut mac = <$Mac>::new_with_nonce(first(i.key), first(i.nonce));
            i.message.chunks(ODD_PIECE).for_each(|p| mac.update(p));
            mac.finalize()
        });
        c.each(
            Call::OneShot,
            oracle,
            inlined!(|i| {
                let mut mac = <$Mac>::new_with_nonce(first(i.key), first(i.nonce));
                mac.update(i.message);
                mac.finalize()
            }),
        );
        let nonce = &[0; 32];
        let oracle = Oracle::new(move |i| oracle.answer(Input { nonce, ..i }));
        c.each_with(Call::Reset, oracle, |_| {
            let mut mac = <$Mac>::new(first(&KEYS[0]));
            inlined!(|i| {
                mac.update(i.message);
                mac.finalize_and_reset()
            })
        });
        c
    }};
}

macro_rules! aegis_aead {
    ($name:literal, $Aead:ty) => {{
        let mut c = Implementation::peer($name, Kind::Aead);
        let new = |nonce: &[u8; 32]| <$Aead>::new(first(&KEYS[0]), first(nonce));
        c.aead(
            None,
            #[inline(always)]
            move |nonce, ad, buffer| new(nonce).encrypt_in_place(buffer, ad),
            #[inline(always)]
            move |nonce, ad, buffer, tag| new(nonce).decrypt_in_place(buffer, tag, ad).is_ok(),
        );
        c
    }};
}

pub fn all() -> Vec<Implementation> {
    use aegis::{aegis128l::*, aegis128x2::*, aegis128x4::*};

    let gmac = Oracle::new(|i| {
        let key: aes_gcm::Aes128Gcm = new_key(i.key);
        let tag = key.encrypt_inout_detached(prefix(i.nonce), i.message, (&mut [][..]).into());
        tag.expect("a length within the limits")
    });
    let mut all = vec![
        aegis_mac!("AEGIS-128L MAC", Aegis128LMac<16>),
        aegis_mac!("AEGIS-128X2 MAC", Aegis128X2Mac<16>),
        aegis_mac!("AEGIS-128X4 MAC", Aegis128X4Mac<16>),
        aws_lc_gmac(gmac),
    ];
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    all.extend(graviola_gmac(gmac));
    #[cfg(feature = "ipsec-mb")]
    all.extend(super::ipsec_mb::list_peers(gmac));
    all.extend([
        polyval(),
        poly1305(),
        keyed_blake3(),
        cloned_mac::<hmac::Hmac<sha2::Sha256>>("HMAC-SHA256", 32),
        cloned_mac::<cmac::Cmac<aes::Aes128>>("AES-CMAC", 16),
        aegis_aead!("AEGIS-128L (aegis)", Aegis128L<16>),
        aegis_aead!("AEGIS-128X2 (aegis)", Aegis128X2<16>),
        aegis_aead!("AEGIS-128X4 (aegis)", Aegis128X4<16>),
        aegis_aead!("AEGIS-256 (aegis)", aegis::aegis256::Aegis256<16>),
        aws_lc_gcm("AES-128-GCM (aws-lc)", &AES_128_GCM),
        aws_lc_gcm("AES-256-GCM (aws-lc)", &AES_256_GCM),
        ring_aead("AES-128-GCM (ring)", &ring::aead::AES_128_GCM),
        ring_aead("AES-256-GCM (ring)", &ring::aead::AES_256_GCM),
        ring_aead("ChaCha20-Poly1305 (ring)", &ring::aead::CHACHA20_POLY1305),
        rust_crypto_aead::<aes_gcm::Aes128Gcm>("AES-128-GCM (aes-gcm)"),
        rust_crypto_aead::<aes_gcm::Aes256Gcm>("AES-256-GCM (aes-gcm)"),
        rust_crypto_aead::<chacha20poly1305::ChaCha20Poly1305>(
            "ChaCha20-Poly1305 (chacha20poly1305)",
        ),
        sha256(),
        blake3(),
    ]);
    #[cfg(target_feature = "aes")]
    all.push(hiae());
    all
}

fn aws_lc_key(c: &mut Implementation, algorithm: &'static Algorithm) -> &'static LessSafeKey {
    c.key(move |key| {
        let key = UnboundKey::new(algorithm, &key[..algorithm.key_len()]);
        LessSafeKey::new(key.expect("the right length"))
    })
}

#[inline(always)]
fn aws_lc_seal(
    key: &LessSafeKey,
    nonce: &[u8],
    ad: &[u8],
    buffer: &mut [u8],
) -> impl AsRef<[u8]> + use<> {
    let nonce = Nonce::assume_unique_for_key(*first(nonce));
    let tag = key.seal_in_place_separate_tag(nonce, Aad::from(ad), buffer);
    tag.expect("a length within the limits")
}

fn aws_lc_gmac(oracle: &'static Oracle) -> Implementation {
    let mut c = Implementation::peer("GMAC (aws-lc)", Kind::Mac);
    let key = aws_lc_key(&mut c, &AES_128_GCM);
    c.each(
        Call::OneShot,
        oracle,
        inlined!(|i| { aws_lc_seal(key, i.nonce, i.message, &mut []) }),
    );
    c
}

fn aws_lc_gcm(name: &'static str, algorithm: &'static Algorithm) -> Implementation {
    let mut c = Implementation::peer(name, Kind::Aead);
    let key = aws_lc_key(&mut c, algorithm);
    c.aead(
        None,
        #[inline(always)]
        move |nonce, ad, buffer| aws_lc_seal(key, nonce, ad, buffer),
        #[inline(always)]
        move |nonce, ad, buffer, tag| {
            let nonce = Nonce::assume_unique_for_key(*first(nonce));
            let result = key.open_in_place_separate_tag(nonce, Aad::from(ad), tag.as_ref(), buffer);
            result.is_ok()
        },
    );
    c
}

fn ring_aead(name: &'static str, algorithm: &'static ring::aead::Algorithm) -> Implementation {
    use ring::aead::{Aad, LessSafeKey, Nonce, Tag, UnboundKey};

    let mut c = Implementation::peer(name, Kind::Aead);
    let key = c.key(move |key| {
        LessSafeKey::new(
            UnboundKey::new(algorithm, &key[..algorithm.key_len()]).expect("the right length"),
        )
    });
    let nonce = |bytes: &[u8; 32]| Nonce::assume_unique_for_key(*first(bytes));
    c.aead(
        None,
        #[inline(always)]
        move |bytes, ad, buffer| {
            let tag = key.seal_in_place_separate_tag(nonce(bytes), Aad::from(ad), buffer);
            tag.expect("a length within the limits")
        },
        #[inline(always)]
        move |bytes, ad, buffer, tag: &Tag| {
            key.open_in_place_separate_tag(nonce(bytes), Aad::from(ad), *tag, buffer, 0..)
                .is_ok()
        },
    );
    c
}

/// The crate has no call that works in place, so its input is a copy, which is timed too.
#[cfg(target_feature = "aes")]
fn hiae() -> Implementation {
    use std::cell::RefCell;
    thread_local!(static COPY: RefCell<Vec<u8>> = RefCell::default());
    fn from_copy<T>(buffer: &mut [u8], call: impl FnOnce(&[u8], &mut [u8]) -> T) -> T {
        COPY.with_borrow_mut(|copy| {
            buffer.clone_into(copy);
            call(copy, buffer)
        })
    }
    let mut c = Implementation::peer("HiAE (with a copy)", Kind::Aead);
    c.aead(
        None,
        |nonce, ad, buffer| {
            let tag = from_copy(buffer, |input, output| {
                hiae::encrypt_into(input, ad, &KEYS[0], &nonce[..16], output)
            });
            tag.expect("a length within the limits")
        },
        |nonce, ad, buffer, tag| {
            from_copy(buffer, |input, output| {
                hiae::decrypt_into(input, tag, ad, &KEYS[0], &nonce[..16], output).is_ok()
            })
        },
    );
    c
}

/// `None` on the processors where graviola would panic.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn graviola_gmac(oracle: &'static Oracle) -> Option<Implementation> {
    #[cfg(target_arch = "x86_64")]
    let supported = is_x86_feature_detected!("aes")
        && is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("adx");
    #[cfg(target_arch = "aarch64")]
    let supported = std::arch::is_aarch64_feature_detected!("aes")
        && std::arch::is_aarch64_feature_detected!("sha2");

    supported.then(|| {
        let mut c = Implementation::peer("GMAC (graviola)", Kind::Mac);
        let key = c.key(|key| graviola::aead::AesGcm::new(&key[..16]));
        c.each(
            Call::OneShot,
            oracle,
            inlined!(|i| {
                let mut tag = [0; 16];
                key.encrypt(first(i.nonce), i.message, &mut [], &mut tag);
                tag
            }),
        );
        c
    })
}

/// A universal hash fed one block at a time, which bypasses its parallel code.
fn blockwise<H: UniversalHash + KeyInit>() -> &'static Oracle {
    Oracle::new(|i| {
        let mut hash: H = new_key(i.key);
        i.message.chunks(16).for_each(|b| hash.update_padded(b));
        hash.finalize().to_vec()
    })
}

/// The bare hash: a MAC would have to encrypt it as well.
fn polyval() -> Implementation {
    let mut c = Implementation::peer("POLYVAL (bare hash)", Kind::Mac);
    c.key(new_key::<polyval::Polyval>);
    c.with_universal_hash::<polyval::Polyval>(Call::OneShot, blockwise::<polyval::Polyval>())
}

/// Its key serves one message, so set-up is timed. Deriving that key is not.
fn poly1305() -> Implementation {
    let mut c = Implementation::peer("Poly1305 (bare hash)", Kind::Mac);
    c.each(
        Call::OneShot,
        blockwise::<poly1305::Poly1305>(),
        inlined!(|i| {
            let mut hash: poly1305::Poly1305 = new_key(black_box(i.key));
            hash.update_padded(i.message);
            hash.finalize()
        }),
    );
    c
}

fn blake3_in_pieces(mut hasher: blake3::Hasher, message: &[u8]) -> [u8; 32] {
    for piece in message.chunks(ODD_PIECE) {
        hasher.update(piece);
    }
    hasher.finalize().into()
}

fn keyed_blake3() -> Implementation {
    let mut c = Implementation::peer("keyed BLAKE3", Kind::Mac);
    let oracle = Oracle::new(|i| blake3_in_pieces(blake3::Hasher::new_keyed(i.key), i.message));
    c.each(
        Call::OneShot,
        oracle,
        inlined!(|i| { <[u8; 32]>::from(blake3::keyed_hash(i.key, i.message)) }),
    );
    c
}

fn blake3() -> Implementation {
    let mut c = Implementation::peer("BLAKE3", Kind::Hash);
    let oracle = Oracle::new(|i| blake3_in_pieces(blake3::Hasher::new(), i.message));
    c.each(
        Call::OneShot,
        oracle,
        inlined!(|i| { <[u8; 32]>::from(blake3::hash(i.message)) }),
    );
    c
}

/// A MAC without nonces, whose keyed state is cloned for each message.
fn cloned_mac<M>(name: &'static str, key_len: usize) -> Implementation
where
    M: KeyInit + Update + FixedOutput + digest::MacMarker + Clone + 'static,
{
    let mut c = Implementation::peer(name, Kind::Mac);
    let new = move |key: &[u8; 32]| M::new_from_slice(&key[..key_len]).expect("the right length");
    let key = c.key(new);
    let oracle =
        Oracle::new(move |i| update_all(new(i.key), i.message, ODD_PIECE).finalize_fixed());
    c.each(
        Call::OneShot,
        oracle,
        inlined!(|i| {
            let mut mac = key.clone();
            mac.update(i.message);
            mac.finalize_fixed()
        }),
    );
    c.add_drop_in(oracle, key);
    if name == "HMAC-SHA256" {
        c.add_keyring(dyn_mac::Algorithm::HmacSha256);
    }
    c
}

fn rust_crypto_aead<A: AeadInOut + KeyInit + 'static>(name: &'static str) -> Implementation {
    Implementation::peer(name, Kind::Aead).with_aead::<A>(None)
}

fn sha256() -> Implementation {
    let mut c = Implementation::peer("SHA-256", Kind::Hash);
    let oracle = Oracle::new(|i| aws_lc_rs::digest::digest(&aws_lc_rs::digest::SHA256, i.message));
    c.each(
        Call::OneShot,
        oracle,
        inlined!(|i| sha2::Sha256::digest(i.message)),
    );
    c
}
