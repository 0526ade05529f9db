//! Sealing and opening one message.

use super::algorithm::{AeadAlgorithm, Nonce, Opened};
use aead::array::ArraySize;
use aead::{Error, Result, inout::InOutBuf};
use aes_round::{Array, internal::StackMark, wipe};

/// `AeadInOut::encrypt_inout_detached`.
#[inline(always)]
pub fn seal<A: AeadAlgorithm, TagSize: ArraySize>(
    key: &A,
    nonce: &Nonce<A>,
    ad: &[u8],
    buffer: InOutBuf<'_, '_, u8>,
) -> Result<aead::array::Array<u8, TagSize>> {
    let mut tag = aead::array::Array::default();
    key.seal(nonce, ad, buffer, &mut tag)?;
    Ok(tag)
}

/// `AeadInOut::decrypt_inout_detached`. After an invalid tag, a buffer that was opened in place holds
/// the ciphertext, a separate output holds zeros, and the stack that the call used is wiped.
#[inline(always)]
pub fn open<A: AeadAlgorithm>(
    key: &A,
    nonce: &Nonce<A>,
    ad: &[u8],
    mut buffer: InOutBuf<'_, '_, u8>,
    tag: &[u8],
) -> Result<()> {
    let Opened { is_valid, mut mark } = key.open(nonce, ad, buffer.reborrow(), tag)?;
    if is_valid {
        return Ok(());
    }
    if buffer.get_in().as_ptr() != buffer.get_out().as_ptr() {
        wipe(buffer.get_out());
    } else if A::DECRYPTS_FIRST {
        mark = mark.merge(restore_ciphertext(key, nonce, ad, buffer));
    }
    mark.wipe();
    Err(Error)
}

/// Encrypts a buffer again that was opened in place, and wipes the expected tag that this gives.
#[inline(always)]
pub fn restore_ciphertext<A: AeadAlgorithm>(
    key: &A,
    nonce: &Nonce<A>,
    ad: &[u8],
    buffer: InOutBuf<'_, '_, u8>,
) -> StackMark {
    let mut expected_tag = A::TagBytes::filled(0);
    let result = key.seal(nonce, ad, buffer, expected_tag.as_mut());
    wipe(expected_tag.as_mut());
    result.expect("opening has accepted the length")
}
