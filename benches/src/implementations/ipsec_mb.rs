//! GMAC and AES-GCM from intel-ipsec-mb, by direct calls of its assembly.

use super::calls::{new_key, prefix};
use crate::case::Call;
use crate::implementation::{Implementation, Kind};
use crate::input::{KEYS, Oracle};
use crate::loops::inlined;
use aead::{AeadInOut, KeyInit};
use std::mem::MaybeUninit;

#[repr(C, align(64))]
struct KeyData([u8; 2048]);

#[repr(C, align(64))]
struct Context([u8; 256]);

type Crypt = unsafe extern "C" fn(
    key: &KeyData,
    context: *mut Context,
    output: *mut u8,
    input: *const u8,
    len: u64,
    nonce: *const u8,
    ad: *const u8,
    ad_len: u64,
    tag: *mut u8,
    tag_len: u64,
);

#[repr(C)]
struct GcmFunctions {
    expand_key: Option<unsafe extern "C" fn(key: &[u8; 32], key_data: &mut KeyData)>,
    encrypt: Option<Crypt>,
    decrypt: Option<Crypt>,
}

unsafe extern "C" {
    safe fn get_gcm_functions(key_len: usize) -> GcmFunctions;
}

/// One direction of AES-GCM under the first key.
#[derive(Clone, Copy)]
struct Gcm(Crypt, &'static KeyData);

impl Gcm {
    /// Encryption, and decryption.
    fn new_pair(key_len: usize) -> [Self; 2] {
        let functions = get_gcm_functions(key_len);
        let key_data = Box::leak(Box::new(KeyData([0; _])));
        // SAFETY: no key has more than 32 bytes, and the C file asserts that the key data fits.
        unsafe { functions.expand_key.expect("a manager")(&KEYS[0], key_data) };
        [functions.encrypt, functions.decrypt].map(|f| Self(f.expect("a manager"), key_data))
    }

    /// Works in place, and returns the tag of the ciphertext.
    #[inline(always)]
    fn crypt(self, nonce: &[u8; 32], ad: &[u8], buffer: &mut [u8]) -> [u8; 16] {
        let (mut context, mut tag) = (MaybeUninit::uninit(), [0; 16]);
        let bytes = buffer.as_mut_ptr();
        // SAFETY: each pointer has the length that follows it, and the nonce at least 12 bytes. The
        // library allows equal input and output, and initialises the context.
        unsafe {
            self.0(
                self.1,
                context.as_mut_ptr(),
                bytes,
                bytes,
                buffer.len() as u64,
                nonce.as_ptr(),
                ad.as_ptr(),
                ad.len() as u64,
                tag.as_mut_ptr(),
                16,
            );
        }
        tag
    }
}

pub fn list_peers(gmac_oracle: &'static Oracle) -> [Implementation; 3] {
    let mut gmac = Implementation::peer("GMAC (ipsec-mb)", Kind::Mac);
    let [encrypt, _] = Gcm::new_pair(16);
    gmac.each(
        Call::OneShot,
        gmac_oracle,
        inlined!(|i| encrypt.crypt(i.nonce, i.message, &mut [])),
    );
    [
        gmac,
        build_gcm::<aes_gcm::Aes128Gcm>("AES-128-GCM (ipsec-mb)"),
        build_gcm::<aes_gcm::Aes256Gcm>("AES-256-GCM (ipsec-mb)"),
    ]
}

fn build_gcm<Reference: AeadInOut + KeyInit>(name: &'static str) -> Implementation {
    let oracle = Oracle::new(|i| {
        let (key, mut buffer) = (new_key::<Reference>(i.key), i.message.to_vec());
        let tag = key.encrypt_inout_detached(prefix(i.nonce), i.ad, buffer.as_mut_slice().into());
        buffer.extend(tag.expect("a length within the limits"));
        buffer
    });
    let [encrypt, decrypt] = Gcm::new_pair(Reference::key_size());
    let mut gcm = Implementation::peer(name, Kind::Aead);
    gcm.aead(
        Some(oracle),
        #[inline(always)]
        move |nonce, ad, buffer| encrypt.crypt(nonce, ad, buffer),
        // The library leaves the comparison to its caller, and wipes no plaintext.
        #[inline(always)]
        move |nonce, ad, buffer, tag| aes_round::tags_match(&decrypt.crypt(nonce, ad, buffer), tag),
    );
    gcm
}
