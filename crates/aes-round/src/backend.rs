//! The list of back ends.

use crate::names::normalize_name;
use core::{fmt, str::FromStr};

/// Declares the back ends, slowest first.
macro_rules! backends {
    ($(#[$about:meta])* pub enum Backend { $($(#[$doc:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$about])*
        pub enum Backend { $($(#[$doc])* $variant,)+ }

        impl Backend {
            /// Every back end, whether or not this processor supports it.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            #[inline(always)]
            pub(crate) fn from_number(number: u8) -> Option<Self> {
                $(if number == Self::$variant as u8 {
                    return Some(Self::$variant);
                })+
                None
            }

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ }
            }
        }
    };
}

backends! {
    /// An implementation of the AES round. All of them give the same results.
    ///
    /// The best one is detected on first use, so most programs never name this type.
    ///
    /// ```
    /// use aes_round::Backend;
    ///
    /// println!("running on {}", Backend::current());
    ///
    /// // Stay out of the 512-bit registers.
    /// let narrow = Backend::available().filter(|&b| b != Backend::Vaes512).last();
    /// narrow.unwrap_or(Backend::Portable).select()?;
    ///
    /// assert_eq!(" VAES_256".parse(), Ok(Backend::Vaes256));
    /// # Ok::<(), aes_round::Unavailable>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Backend {
        /// Bitsliced software, without tables. Every build has it, but for WebAssembly with simd128.
        Portable = "portable",
        /// Software from 16-byte shuffles: SSSE3, NEON, or WebAssembly's simd128.
        Shuffle = "shuffle",
        /// x86 AES-NI with SSE4.1.
        AesNi = "aes-ni",
        /// x86 AES-NI with AVX, whose three-operand encoding saves register copies.
        AesNiAvx = "aes-ni-avx",
        /// x86 VAES with AVX2: two words per register.
        Vaes256 = "vaes-256",
        /// x86 VAES with AVX-512: four words per register.
        Vaes512 = "vaes-512",
        /// The AES instructions of 64-bit ARM.
        Armv8 = "armv8",
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Ignores letter case, white space and separators.
impl FromStr for Backend {
    type Err = UnknownBackend;

    fn from_str(text: &str) -> Result<Self, UnknownBackend> {
        let mut all = Self::ALL.iter().copied();
        all.find(|backend| normalize_name(backend.name()).eq(normalize_name(text)))
            .ok_or(UnknownBackend)
    }
}

/// The error of parsing a [`Backend`]. Its message lists the known names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownBackend;

impl fmt::Display for UnknownBackend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_list(f, "unknown back end; known: ", Backend::ALL.iter().copied())
    }
}

impl core::error::Error for UnknownBackend {}

pub(crate) fn write_list(
    f: &mut fmt::Formatter<'_>,
    intro: &str,
    backends: impl Iterator<Item = Backend>,
) -> fmt::Result {
    for (i, backend) in backends.enumerate() {
        write!(f, "{}{backend}", if i == 0 { intro } else { ", " })?;
    }
    Ok(())
}
