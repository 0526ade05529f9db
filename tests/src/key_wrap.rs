//! Areion512-KWF, at each wrapped length, as a trait object.

use crate::allocations::unallocating;
use crate::input::{Input, Output, Spec, array};
use crate::mac::Checked;
use crate::reference;
use crate::subject::{Scratch, Shape, Subject};
use areion::aead::{Aead, Payload};
use areion::{Areion512Kwf, KeyInit, Kwf, Packet};
use std::fmt::Debug;

/// The key wrap for one length of message.
pub struct WrapScheme {
    /// Its sizes and its reference.
    pub spec: Spec,
    /// How many bytes it wraps.
    pub message_len: usize,
    /// Takes a key.
    pub new_key: fn(&[u8]) -> Checked<dyn WrapKey>,
}

/// A [`Kwf`] that takes slices.
pub trait WrapKey: Debug + Send + Sync {
    /// [`Kwf::wrap_key`].
    fn wrap(&self, ad: &[u8], message: &[u8]) -> Vec<u8>;
    /// [`Kwf::unwrap_key`].
    fn unwrap(&self, ad: &[u8], wrapped: &[u8]) -> Option<Vec<u8>>;
}

impl<const N: usize> WrapKey for Kwf<N>
where
    Self: zeroize::ZeroizeOnDrop,
{
    fn wrap(&self, ad: &[u8], message: &[u8]) -> Vec<u8> {
        unallocating(|| self.wrap_key(ad, array(message))).to_vec()
    }

    fn unwrap(&self, ad: &[u8], wrapped: &[u8]) -> Option<Vec<u8>> {
        let message = unallocating(|| self.unwrap_key(ad, array(wrapped)));
        Some(message.ok()?.to_vec())
    }
}

impl WrapScheme {
    /// The scheme that wraps `N` bytes.
    pub fn new<const N: usize>() -> Self {
        Self {
            spec: Spec {
                name: format!("areion512-kwf of {N} bytes"),
                has_groups: false,
                ..Spec::new("areion512-kwf", [16, 0, 64], 32, |i| {
                    reference::areion::wrap(i.key, i.ad, i.message).into()
                })
            },
            message_len: N,
            new_key: |key| {
                Some(Box::new(
                    unallocating(|| Kwf::<N>::new_from_slice(key)).ok()?,
                ))
            },
        }
    }

    /// Takes a key of the right length.
    pub fn key(&self, key: &[u8]) -> Box<dyn WrapKey> {
        (self.new_key)(key).unwrap()
    }
}

impl Subject for WrapScheme {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    /// Only the associated data can vary in length, so that is what a sweep varies.
    fn fit(&self, (ad_len, len): Shape) -> Shape {
        (ad_len.max(len), self.message_len)
    }

    fn check(&self, input: Input<'_>, Output { tag, .. }: &Output, _: Scratch<'_>) {
        let key = self.key(input.key);
        assert_eq!(&key.wrap(input.ad, input.message), tag, "wrap");
        assert_eq!(key.unwrap(input.ad, tag).as_deref(), Some(input.message));
    }

    /// The `aead` traits, which only the wrap of 16 bytes has.
    fn check_wrappers(&self, input: Input<'_>, Output { tag: wrapped, .. }: &Output) {
        if !self.has_batches() {
            return;
        }
        let (key, nonce, aad) = (Areion512Kwf::new(array(input.key)), &[].into(), input.ad);
        let payload = |msg| Payload { msg, aad };
        assert_eq!(
            key.encrypt(nonce, payload(input.message)).as_ref(),
            Ok(wrapped)
        );
        assert_eq!(
            key.decrypt(nonce, payload(wrapped)).as_deref(),
            Ok(input.message)
        );
        assert!(key.encrypt(nonce, payload(&input.message[1..])).is_err());
        assert!(key.decrypt(nonce, payload(&wrapped[1..])).is_err());
        let mut forged = wrapped.clone();
        forged[63] ^= 1;
        assert!(key.decrypt(nonce, Payload { msg: &forged, aad }).is_err());
    }

    fn has_batches(&self) -> bool {
        self.message_len == 16
    }

    fn check_batch(&self, input: Input<'_>, Output { tag: wrapped, .. }: &Output, copies: usize) {
        let (key, ad) = (&Areion512Kwf::new(array(input.key)), input.ad);
        let (mut buffers, mut tags) = (input.message.repeat(copies), vec![[0; 48]; copies]);
        let to_packet = |buffer| Packet {
            key,
            nonce: &[],
            ad,
            buffer,
        };
        let mut packets = Vec::from_iter(buffers.chunks_mut(16).map(to_packet));
        Areion512Kwf::seal_batch(&mut packets, &mut tags).unwrap();
        for (packet, tag) in packets.iter().zip(&tags) {
            assert_eq!(&[&packet.buffer[..], tag].concat(), wrapped, "seal_batch");
        }
        Areion512Kwf::open_batch(&mut packets, &tags, &mut vec![false; copies]).unwrap();
        assert_eq!(buffers, input.message.repeat(copies), "open_batch");
    }
}
