//! The ciphers that `SmacAead` takes.

use cipher::{Iv, Key, KeyIvInit, StreamCipher};
use core::fmt;

/// Marks a stream cipher in which two nonces never share any key stream.
///
/// A bare counter mode, whose IV includes the counter, is not one: the key stream of one nonce
/// is then the MAC state of a nearby nonce. So `SmacAead<Ctr32BE<Aes256>>` does not compile; use
/// [`Ctr96`](super::Ctr96).
pub trait DisjointKeyStreams: StreamCipher + KeyIvInit {
    /// What is worth keeping from one message to the next, if the key has a schedule.
    #[doc(hidden)]
    fn schedule(_key: &Key<Self>) -> Option<Self> {
        None
    }

    /// Runs `task` on the key stream of one nonce.
    #[doc(hidden)]
    #[inline(always)]
    fn with_stream<T: StreamTask>(
        _schedule: Option<&Self>,
        key: &Key<Self>,
        nonce: &Iv<Self>,
        task: T,
    ) -> T::Output {
        task.run(&mut Self::new(key, nonce))
    }
}

/// A closure that takes any stream cipher.
pub trait StreamTask {
    type Output;

    fn run(self, cipher: &mut impl StreamCipher) -> Self::Output;
}

/// A cipher with a name, to which `SmacAead`'s `derive` binds its keys.
pub trait NamedCipher {
    /// Writes the name, in lower case. Changing it changes the derived keys.
    fn write_cipher_name(f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

#[cfg(feature = "chacha20")]
macro_rules! chacha {
    ($cipher:ty, $name:literal) => {
        impl DisjointKeyStreams for $cipher {}

        impl NamedCipher for $cipher {
            fn write_cipher_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str($name)
            }
        }
    };
}

#[cfg(feature = "chacha20")]
chacha!(chacha20::ChaCha20, "chacha20");
#[cfg(feature = "chacha20")]
chacha!(chacha20::XChaCha20, "xchacha20");
