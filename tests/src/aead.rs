//! The AEADs as trait objects.

use crate::allocations::unallocating;
use crate::input::{Input, Output, Spec, array};
use crate::mac::Checked;
use crate::subject::{Scratch, Subject};
use aead::array::ArraySize;
use aead::consts::U5;
use aead::inout::InOutBuf;
use aead::{AeadInOut, KeyInit, Result};
use aead_stream::{DecryptorBE32, EncryptorBE32};
use aes_round::Array;
use mac_common::{BatchError, Packet};
use std::any::Any;
use std::fmt::Debug;
use std::ops::Sub;
use zeroize::ZeroizeOnDrop;

/// One AEAD and its constructor.
pub struct AeadScheme {
    /// Its sizes and its reference.
    pub spec: Spec,
    /// Expands a key.
    pub new_key: fn(&[u8]) -> Checked<dyn AeadKey>,
    /// The batch calls.
    pub batches: Batches,
}

/// One packet of a batch.
pub struct AnyPacket<'a> {
    /// A key of the batch's scheme.
    pub key: &'a dyn AeadKey,
    /// The nonce.
    pub nonce: &'a [u8],
    /// The associated data.
    pub ad: &'a [u8],
    /// What is changed in place.
    pub buffer: Vec<u8>,
}

type BatchResult = core::result::Result<(), BatchError>;

/// `seal_batch` and `open_batch`, with the tags end to end.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each stands for the method of that name")]
pub struct Batches {
    pub seal: fn(&mut [AnyPacket<'_>], &mut [u8]) -> BatchResult,
    pub open: fn(&mut [AnyPacket<'_>], &[u8], &mut [bool]) -> BatchResult,
}

fn to_typed_packets<'p, A>(packets: &'p mut [AnyPacket<'_>]) -> Vec<Packet<'p, A>>
where
    A: mac_common::AeadKey<Nonce: Array<u8>> + Any,
{
    Vec::from_iter(packets.iter_mut().map(|packet| Packet {
        key: (packet.key as &dyn Any).downcast_ref().unwrap(),
        nonce: &Array::whole(packet.nonce)[0],
        ad: packet.ad,
        buffer: &mut packet.buffer,
    }))
}

/// An [`AeadInOut`] that takes slices.
pub trait AeadKey: Any + Debug + Send + Sync {
    /// Encrypts, and returns the tag.
    fn seal(&self, nonce: &[u8], ad: &[u8], buffer: InOutBuf<'_, '_, u8>) -> Result<Vec<u8>>;
    /// Decrypts.
    fn open(&self, nonce: &[u8], ad: &[u8], buffer: InOutBuf<'_, '_, u8>, tag: &[u8])
    -> Result<()>;
    /// Decrypts a ciphertext that ends with its tag.
    fn open_attached(&self, nonce: &[u8], ad: &[u8], sealed: &[u8]) -> Result<Vec<u8>>;
    /// Encrypts segments with `aead-stream`, whose nonce is five bytes shorter.
    fn seal_stream(&self, nonce: &[u8], ad: &[u8], segments: &mut [Vec<u8>]) -> Result<()>;
    /// Undoes [`seal_stream`](Self::seal_stream).
    fn open_stream(&self, nonce: &[u8], ad: &[u8], segments: &mut [Vec<u8>]) -> Result<()>;
}

impl<A: AeadInOut + Any + Clone + Debug + Send + Sync> AeadKey for A
where
    A::NonceSize: Sub<U5, Output: ArraySize>,
{
    fn seal(&self, nonce: &[u8], ad: &[u8], buffer: InOutBuf<'_, '_, u8>) -> Result<Vec<u8>> {
        Ok(unallocating(|| self.encrypt_inout_detached(array(nonce), ad, buffer))?.to_vec())
    }

    fn open(
        &self,
        nonce: &[u8],
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> Result<()> {
        unallocating(|| self.decrypt_inout_detached(array(nonce), ad, buffer, array(tag)))
    }

    fn open_attached(&self, nonce: &[u8], ad: &[u8], sealed: &[u8]) -> Result<Vec<u8>> {
        let mut buffer = sealed.to_vec();
        unallocating(|| self.decrypt_in_place(array(nonce), ad, &mut buffer))?;
        Ok(buffer)
    }

    fn seal_stream(&self, nonce: &[u8], ad: &[u8], segments: &mut [Vec<u8>]) -> Result<()> {
        let mut stream = EncryptorBE32::from_aead(self.clone(), array(nonce));
        let (last, others) = segments.split_last_mut().unwrap();
        for segment in others {
            stream.encrypt_next_in_place(ad, segment)?;
        }
        stream.encrypt_last_in_place(ad, last)
    }

    fn open_stream(&self, nonce: &[u8], ad: &[u8], segments: &mut [Vec<u8>]) -> Result<()> {
        let mut stream = DecryptorBE32::from_aead(self.clone(), array(nonce));
        let (last, others) = segments.split_last_mut().unwrap();
        for segment in others {
            stream.decrypt_next_in_place(ad, segment)?;
        }
        stream.decrypt_last_in_place(ad, last)
    }
}

impl AeadScheme {
    /// The scheme that `A` implements.
    pub fn new<A>(spec: Spec) -> Self
    where
        A: AeadKey + mac_common::AeadKey<Nonce: Array<u8>> + KeyInit + ZeroizeOnDrop,
    {
        Self {
            spec,
            new_key: |key| Some(Box::new(unallocating(|| A::new_from_slice(key)).ok()?)),
            batches: Batches {
                seal: |packets, tags| {
                    let packets = &mut to_typed_packets::<A>(packets);
                    unallocating(|| A::seal_batch(packets, Array::whole_mut(tags)))
                },
                open: |packets, tags, valid| {
                    let packets = &mut to_typed_packets::<A>(packets);
                    unallocating(|| A::open_batch(packets, Array::whole(tags), valid))
                },
            },
        }
    }

    /// Expands a key of a valid length.
    pub fn key(&self, key: &[u8]) -> Box<dyn AeadKey> {
        (self.new_key)(key).unwrap()
    }
}

impl Subject for AeadScheme {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn check(&self, input: Input<'_>, expected: &Output, [sealed, opened]: Scratch<'_>) {
        let Input {
            nonce, ad, message, ..
        } = input;
        let Output { ciphertext, tag } = expected;
        let key = self.key(input.key);

        let buffer = InOutBuf::new(message, sealed).unwrap();
        assert_eq!(
            key.seal(nonce, ad, buffer).as_ref(),
            Ok(tag),
            "seal between buffers"
        );
        assert_eq!(sealed, ciphertext, "seal between buffers");

        let buffer = InOutBuf::new(sealed, opened).unwrap();
        assert_eq!(
            key.open(nonce, ad, buffer, tag),
            Ok(()),
            "open between buffers"
        );
        assert_eq!(opened, message, "open between buffers");

        assert_eq!(
            key.seal(nonce, ad, opened.into()).as_ref(),
            Ok(tag),
            "seal in place"
        );
        assert_eq!(opened, ciphertext, "seal in place");

        assert_eq!(
            key.open(nonce, ad, sealed.into(), tag),
            Ok(()),
            "open in place"
        );
        assert_eq!(sealed, message, "open in place");
    }

    fn check_batch(&self, input: Input<'_>, Output { ciphertext, tag }: &Output, copies: usize) {
        let Batches { seal, open } = self.batches;
        let (
            key,
            Input {
                nonce, ad, message, ..
            },
        ) = (&*self.key(input.key), input);
        let mut packets = Vec::from_iter((0..copies).map(|_| AnyPacket {
            key,
            nonce,
            ad,
            buffer: message.to_vec(),
        }));
        let mut tags = vec![0; copies * tag.len()];
        seal(&mut packets, &mut tags).unwrap();
        assert_eq!(tags, tag.repeat(copies), "seal_batch");
        assert!(
            packets.iter().all(|packet| packet.buffer == *ciphertext),
            "seal_batch"
        );
        open(&mut packets, &tags, &mut vec![false; copies]).unwrap();
        assert!(
            packets.iter().all(|packet| packet.buffer == message),
            "open_batch"
        );
    }
}
