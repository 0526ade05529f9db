//! What is timed. Keys are made beforehand, and every result is kept.

use hmac::{Hmac, KeyInit, Mac};
use smac::AeadInOut;
use std::hint::black_box;

/// Tags or seals one message.
pub type Call = Box<dyn Fn(&mut [u8])>;

pub const HMAC: &str = "HMAC-SHA256";
pub const BLAKE3: &str = "Keyed BLAKE3";

fn call<T>(run: impl Fn(&mut [u8]) -> T + 'static) -> Call {
    Box::new(move |message| drop(black_box(run(message))))
}

fn opaque<T: Default>() -> T {
    black_box(T::default())
}

fn seal<A: AeadInOut + KeyInit + 'static>() -> Call {
    let cipher = A::new(&opaque());
    call(move |message| {
        let tag = cipher.encrypt_inout_detached(&opaque(), &[], message.into());
        tag.expect("the message is short enough")
    })
}

/// Our MACs, and then all other implementations, each with its name.
pub fn list_implementations() -> [Vec<(String, Call)>; 2] {
    let hmac = Hmac::<sha2::Sha256>::new(&opaque());
    let key: [u8; 32] = opaque();
    let mut our_macs = Vec::new();
    let mut others = vec![
        (
            HMAC.into(),
            call(move |m| hmac.clone().chain_update(m).finalize()),
        ),
        (BLAKE3.into(), call(move |m| blake3::keyed_hash(&key, m))),
    ];
    macro_rules! add {
        (mac $family:ident [$key:ty, $($others:ty),*] $spec:expr) => {
            let key = <$key>::new(&opaque());
            our_macs.push((
                $spec.label,
                call(move |message| key.mac(&opaque(), message)),
            ))
        };
        (aead $family:ident [$key:ty] $spec:expr) => {
            others.push(($spec.label, seal::<$key>()))
        };
    }
    scheme_list::for_each_scheme!(wasm, add);
    others.push(("`aes-gcm`, AES-128".into(), seal::<aes_gcm::Aes128Gcm>()));
    others.push(("`aes-gcm`, AES-256".into(), seal::<aes_gcm::Aes256Gcm>()));
    [our_macs, others]
}
