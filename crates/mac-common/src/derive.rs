//! Keys from a secret: HKDF-SHA-256 without salt, with `info = name || 00 || context`.

use crate::keyed::{Derivable, Keyed, Wrapper};
use aes_round::internal::{StackMark, Wiped, in_place, wipe_after};
use core::fmt::{self, Write};
use digest::array::Array;

/// The shortest secret, in bytes.
const MIN_SECRET: usize = 16;

/// Why no key was derived.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeriveError {
    /// The secret has only this many bytes, and needs 16.
    ShortSecret(usize),
    /// A scheme or cipher from another crate has an empty name, one of over 128 bytes, one with a
    /// zero byte, or a key longer than HKDF can make.
    Unsupported,
}

impl fmt::Display for DeriveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ShortSecret(len) => {
                write!(
                    f,
                    "the secret has {len} bytes, but needs at least {MIN_SECRET}"
                )
            }
            Self::Unsupported => f.write_str("this scheme's name or key size allows no derivation"),
        }
    }
}

impl core::error::Error for DeriveError {}

/// Derives a key, and expands it where the caller will keep the result.
#[inline(always)]
pub fn derive_key<W: Wrapper<Inner: Derivable>>(
    secret: &[u8],
    context: &[u8],
) -> Result<W, DeriveError> {
    in_place(
        || Ok(W::wrap(Keyed::zeroed())),
        |result| {
            if let Ok(wrapper) = result
                && let Err(error) = derive_into(wrapper, secret, [&[], context])
            {
                *result = Err(error);
            }
        },
    )
}

/// Expands a derived key into a zeroed one. The context is the two parts joined.
#[inline(always)]
pub fn derive_into<W: Wrapper<Inner: Derivable>>(
    wrapper: &mut W,
    secret: &[u8],
    context: [&[u8]; 2],
) -> Result<(), DeriveError> {
    let name = fmt::from_fn(W::Inner::write_derivation_name);
    let mut key = Wiped::new(Array::default());
    derive_with_parts(&name, secret, context, &mut key)?;
    W::set_key(wrapper, &key);
    Ok(())
}

/// Fills `key`.
#[inline]
pub fn derive_bytes(
    name: &dyn fmt::Display,
    secret: &[u8],
    context: &[u8],
    key: &mut [u8],
) -> Result<(), DeriveError> {
    derive_with_parts(name, secret, [&[], context], key)
}

fn derive_with_parts(
    name: &dyn fmt::Display,
    secret: &[u8],
    [prefix, context]: [&[u8]; 2],
    key: &mut [u8],
) -> Result<(), DeriveError> {
    if secret.len() < MIN_SECRET {
        return Err(DeriveError::ShortSecret(secret.len()));
    }
    let mut text = Name([0; 128], 0);
    write!(text, "{name}").map_err(|_| DeriveError::Unsupported)?;
    let name = &text.0[..text.1];
    if name.is_empty() || name.contains(&0) {
        return Err(DeriveError::Unsupported);
    }
    // HKDF's states give every key of this secret.
    wipe_after(|mark| run_hkdf(secret, &[name, &[0], prefix, context], key, mark))
}

/// An upper bound on the bytes of stack below `run_hkdf`, where other crates return no mark.
const HKDF_STACK: usize = 1280;

#[inline(never)]
fn run_hkdf(
    secret: &[u8],
    info: &[&[u8]],
    key: &mut [u8],
    mark: &mut StackMark,
) -> Result<(), DeriveError> {
    *mark = StackMark::here().extend(HKDF_STACK);
    let hkdf = hkdf::Hkdf::<sha2::Sha256>::new(None, secret);
    hkdf.expand_multi_info(info, key)
        .map_err(|_| DeriveError::Unsupported)
}

/// Text without a heap: a buffer, and the length in use.
struct Name([u8; 128], usize);

impl Write for Name {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let target = self.0[self.1..].get_mut(..text.len()).ok_or(fmt::Error)?;
        target.copy_from_slice(text.as_bytes());
        self.1 += text.len();
        Ok(())
    }
}
