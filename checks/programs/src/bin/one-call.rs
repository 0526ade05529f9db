//! Makes one call to each library whose feature is on. With none, it is the empty program.

use std::hint::black_box;

#[allow(unused_macros, reason = "only some features use it")]
macro_rules! tag {
    ($library:ident::$key:ident, $message:expr) => {{
        let key = <$library::$key as $library::KeyInit>::new(&black_box(Default::default()));
        black_box(key.mac(black_box(&[1; 16]), $message));
    }};
}

fn main() {
    let mut bytes = [0u8; 100];
    let message = black_box(&mut bytes[..]);

    #[cfg(feature = "lemac")]
    tag!(lemac::LeMacKey, message);
    #[cfg(feature = "petitmac")]
    tag!(petitmac::PetitMacKey, message);
    #[cfg(feature = "jean-nikolic")]
    tag!(jean_nikolic::JeanNikolicKey, message);
    #[cfg(feature = "aes-smac")]
    tag!(smac::Smac1Key, message);

    #[cfg(feature = "aes-areion")]
    {
        use areion::{AeadInOut, Areion256Opp, KeyInit};
        let (key, nonce) = black_box(([7; 16].into(), [1; 16].into()));
        let tag = Areion256Opp::new(&key).encrypt_inout_detached(&nonce, b"", message.into());
        black_box(tag.unwrap());
    }

    #[cfg(feature = "aes-aegis")]
    {
        use aes_aegis::{AeadInOut, Aegis128L, KeyInit};
        let (key, nonce) = black_box(([7; 16].into(), [1; 16].into()));
        let tag = Aegis128L::new(&key).encrypt_inout_detached(&nonce, b"", message.into());
        black_box(tag.unwrap());
    }

    // A name that is known only at run time keeps every algorithm in the binary.
    #[cfg(feature = "dyn-mac")]
    {
        let key = dyn_mac::by_name(black_box("lemac"), black_box(&[7; 16])).unwrap();
        key.mac(&[1; 16], message, black_box(&mut [0; 16])).unwrap();
    }

    #[cfg(feature = "aes-round")]
    {
        let names = Vec::from_iter(aes_round::Backend::available().map(|b| b.to_string()));
        println!("back ends: {}", names.join(", "));
    }

    black_box(message);
}
