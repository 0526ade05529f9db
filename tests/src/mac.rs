//! The MAC key types as trait objects.

use crate::allocations::unallocating;
use crate::input::{Input, Output, Spec, array};
use crate::stream::{AdStream, Restartable, Stream, Verify};
use crate::subject::{Scratch, Subject};
use aes_round::{Array, Job, LengthMismatch};
use digest::common::KeyIvInit;
use digest::{KeyInit, Update};
use mac_common::{BatchError, MacKey};
use smac::{AdJob, Mode, SmacAd, SmacKey, TagSize};
use std::any::Any;
use std::fmt::Debug;
use zeroize::ZeroizeOnDrop;

/// A value behind a trait object, unless a slice had the wrong length.
pub type Checked<T> = Option<Box<T>>;

type NewNonced = fn(&[u8], &[u8]) -> Checked<dyn Stream>;
type NewZeroNonce = fn(&[u8]) -> Checked<dyn Restartable>;

/// One MAC and its constructors.
pub struct MacScheme {
    /// Its sizes and its reference.
    pub spec: Spec,
    /// Expands a key.
    pub new_key: fn(&[u8]) -> Checked<dyn AnyKey>,
    /// Makes the type that owns a key and a nonce.
    pub new_nonced: NewNonced,
    /// Makes the type that owns a key and has no nonce, where there is one.
    pub new_zero_nonce: Option<NewZeroNonce>,
}

/// One job of a batch.
#[derive(Clone, Copy)]
pub struct AnyJob<'a> {
    /// A key of the batch's scheme.
    pub key: &'a dyn AnyKey,
    /// The nonce.
    pub nonce: &'a [u8],
    /// The associated data. If any job has some, the batch goes to the calls that take it.
    pub ad: &'a [u8],
    /// The message.
    pub message: &'a [u8],
}

/// [`MacKey`] on slices. In batches the tags lie end to end, and `self` only names the scheme.
#[allow(missing_docs, reason = "each stands for the method of the same name")]
pub trait AnyKey: MayTakeAd + Any + Debug + Send + Sync {
    fn mac(&self, nonce: &[u8], message: &[u8]) -> Vec<u8>;
    fn verify(&self, nonce: &[u8], message: &[u8], tag: &[u8]) -> bool;
    fn start(&self, nonce: &[u8]) -> Box<dyn Stream + '_>;
    fn mac_batch(&self, jobs: &[AnyJob<'_>], tags: &mut [u8]) -> Result<(), LengthMismatch>;
    fn verify_batch(
        &self,
        jobs: &[AnyJob<'_>],
        tags: &[u8],
        valid: &mut [bool],
    ) -> Result<(), BatchError>;
    /// A clone.
    fn fork(&self) -> Box<dyn AnyKey>;
}

/// Tells the keys that take associated data from the others.
pub trait MayTakeAd {
    /// The methods for associated data, where there are any.
    fn with_ad(&self) -> Option<&dyn AdKey> {
        None
    }
}

/// The methods that only SMAC keys have.
#[allow(missing_docs, reason = "each stands for the method of the same name")]
pub trait AdKey {
    fn mac_with_ad(&self, nonce: &[u8], ad: &[u8], message: &[u8]) -> Vec<u8>;
    fn verify_with_ad(&self, nonce: &[u8], ad: &[u8], message: &[u8], tag: &[u8]) -> bool;
    fn start_with_ad(&self, nonce: &[u8]) -> Box<dyn AdStream>;
    fn mac_batch_with_ad(&self, jobs: &[AnyJob<'_>], tags: &mut [u8])
    -> Result<(), LengthMismatch>;
    fn verify_batch_with_ad(
        &self,
        jobs: &[AnyJob<'_>],
        tags: &[u8],
        valid: &mut [bool],
    ) -> Result<(), BatchError>;
}

impl dyn AnyKey {
    /// The one-shot tag of `input`, whose key is ignored.
    pub fn tag_of(&self, input: Input<'_>) -> Vec<u8> {
        match input.ad {
            [] => self.mac(input.nonce, input.message),
            ad => self
                .with_ad()
                .unwrap()
                .mac_with_ad(input.nonce, ad, input.message),
        }
    }

    /// A stream that has taken in `ad`, and waits for the message.
    pub fn start_after(&self, nonce: &[u8], ad: &[u8]) -> Box<dyn Stream + '_> {
        if ad.is_empty() {
            return self.start(nonce);
        }
        let mut stream = self.with_ad().unwrap().start_with_ad(nonce);
        stream.absorb(ad);
        stream.message()
    }
}

fn typed_jobs<'a, K: MacKey>(jobs: &[AnyJob<'a>]) -> Vec<Job<'a, K, K::Nonce>> {
    let typed = |job: &AnyJob<'a>| Job {
        key: (job.key as &dyn Any).downcast_ref().unwrap(),
        nonce: exactly(job.nonce),
        message: job.message,
    };
    jobs.iter().map(typed).collect()
}

fn ad_jobs<'a, K: MacKey>(jobs: &[AnyJob<'a>]) -> Vec<AdJob<'a, K, K::Nonce>> {
    let typed = |job: &AnyJob<'a>| AdJob {
        key: (job.key as &dyn Any).downcast_ref().unwrap(),
        nonce: exactly(job.nonce),
        ad: job.ad,
        message: job.message,
    };
    jobs.iter().map(typed).collect()
}

#[inline(never)]
fn exactly<A: Array<u8>>(bytes: &[u8]) -> &A {
    assert_eq!(bytes.len(), A::LEN);
    A::from_slice(bytes)
}

fn ad_key<'k>(key: &'k dyn AnyKey, jobs: &[AnyJob<'_>]) -> Option<&'k dyn AdKey> {
    jobs.iter()
        .any(|job| !job.ad.is_empty())
        .then(|| key.with_ad().unwrap())
}

impl<K: MacKey + MayTakeAd + Clone + Debug> AnyKey for K
where
    for<'k> K::State<&'k K>: Stream,
{
    fn mac(&self, nonce: &[u8], message: &[u8]) -> Vec<u8> {
        unallocating(|| MacKey::mac(self, exactly(nonce), message))
            .as_ref()
            .to_vec()
    }

    fn verify(&self, nonce: &[u8], message: &[u8], tag: &[u8]) -> bool {
        unallocating(|| self.verify_slice(exactly(nonce), message, tag)).is_ok()
    }

    fn start(&self, nonce: &[u8]) -> Box<dyn Stream + '_> {
        Box::new(unallocating(|| MacKey::start(self, exactly(nonce))))
    }

    fn mac_batch(&self, jobs: &[AnyJob<'_>], tags: &mut [u8]) -> Result<(), LengthMismatch> {
        if let Some(key) = ad_key(self, jobs) {
            return key.mac_batch_with_ad(jobs, tags);
        }
        let jobs = typed_jobs::<K>(jobs);
        unallocating(|| MacKey::mac_batch(&jobs, Array::whole_mut(tags)))
    }

    fn verify_batch(
        &self,
        jobs: &[AnyJob<'_>],
        tags: &[u8],
        valid: &mut [bool],
    ) -> Result<(), BatchError> {
        if let Some(key) = ad_key(self, jobs) {
            return key.verify_batch_with_ad(jobs, tags, valid);
        }
        let jobs = typed_jobs::<K>(jobs);
        unallocating(|| MacKey::verify_batch(&jobs, Array::whole(tags), valid))
    }

    fn fork(&self) -> Box<dyn AnyKey> {
        Box::new(unallocating(|| self.clone()))
    }
}

impl<M: Mode, const T: usize> MayTakeAd for SmacKey<M, T>
where
    [u8; T]: TagSize,
{
    fn with_ad(&self) -> Option<&dyn AdKey> {
        Some(self)
    }
}

impl<M: Mode, const T: usize> AdKey for SmacKey<M, T>
where
    [u8; T]: TagSize,
{
    fn mac_with_ad(&self, nonce: &[u8], ad: &[u8], message: &[u8]) -> Vec<u8> {
        unallocating(|| self.mac_with_ad(exactly(nonce), ad, message))
            .as_ref()
            .to_vec()
    }

    fn verify_with_ad(&self, nonce: &[u8], ad: &[u8], message: &[u8], tag: &[u8]) -> bool {
        unallocating(|| self.verify_with_ad(exactly(nonce), ad, message, array(tag))).is_ok()
    }

    fn start_with_ad(&self, nonce: &[u8]) -> Box<dyn AdStream> {
        Box::new(unallocating(|| self.start_with_ad(exactly(nonce))))
    }

    fn mac_batch_with_ad(
        &self,
        jobs: &[AnyJob<'_>],
        tags: &mut [u8],
    ) -> Result<(), LengthMismatch> {
        let jobs = ad_jobs(jobs);
        unallocating(|| Self::mac_batch_with_ad(&jobs, tags.as_chunks_mut().0))
    }

    fn verify_batch_with_ad(
        &self,
        jobs: &[AnyJob<'_>],
        tags: &[u8],
        valid: &mut [bool],
    ) -> Result<(), BatchError> {
        let jobs = ad_jobs(jobs);
        unallocating(|| Self::verify_batch_with_ad(&jobs, tags.as_chunks().0, valid))
    }
}

impl<M: Mode, const T: usize> AdStream for SmacAd<M, T>
where
    [u8; T]: TagSize,
{
    fn absorb(&mut self, data: &[u8]) {
        unallocating(|| self.update(data));
    }

    fn message(self: Box<Self>) -> Box<dyn Stream> {
        Box::new(unallocating(|| self.into_message()))
    }
}

fn new_key<K: AnyKey + KeyInit>(key: &[u8]) -> Checked<dyn AnyKey> {
    Some(Box::new(unallocating(|| K::new_from_slice(key)).ok()?))
}

fn new_zero_nonce<M: Restartable + KeyInit + 'static>(key: &[u8]) -> Checked<dyn Restartable> {
    Some(Box::new(unallocating(|| M::new_from_slice(key)).ok()?))
}

impl MacScheme {
    /// A scheme with the key type `K` and the owning type `Nonced`.
    pub fn new<K, Nonced>(spec: Spec) -> Self
    where
        K: AnyKey + KeyInit + ZeroizeOnDrop,
        Nonced: Stream + KeyIvInit + ZeroizeOnDrop + 'static,
    {
        Self {
            spec,
            new_key: new_key::<K>,
            new_nonced: |key, nonce| {
                let mac = unallocating(|| Nonced::new_from_slices(key, nonce));
                Some(Box::new(mac.ok()?))
            },
            new_zero_nonce: None,
        }
    }

    /// A scheme that also has the type `ZeroNonce`.
    pub fn with_zero_nonce<K, Nonced, ZeroNonce>(spec: Spec) -> Self
    where
        K: AnyKey + KeyInit + ZeroizeOnDrop,
        Nonced: Stream + KeyIvInit + ZeroizeOnDrop + 'static,
        ZeroNonce: Restartable + KeyInit + ZeroizeOnDrop + 'static,
    {
        Self {
            new_zero_nonce: Some(new_zero_nonce::<ZeroNonce>),
            ..Self::new::<K, Nonced>(spec)
        }
    }

    /// A scheme that has only the type `ZeroNonce`, which takes the place of the nonced one too.
    pub fn without_nonce<K, ZeroNonce>(spec: Spec) -> Self
    where
        K: AnyKey + KeyInit + ZeroizeOnDrop,
        ZeroNonce: Restartable + KeyInit + ZeroizeOnDrop + 'static,
    {
        Self {
            spec,
            new_key: new_key::<K>,
            new_nonced: |key, nonce| {
                Some(new_zero_nonce::<ZeroNonce>(key).filter(|_| nonce.is_empty())?)
            },
            new_zero_nonce: Some(new_zero_nonce::<ZeroNonce>),
        }
    }

    /// A nonce under which the key gives the tags of the zero-nonce type.
    pub fn get_zero_nonce(&self) -> &'static [u8] {
        &[0; 16][..self.spec.nonce_len]
    }

    /// Expands a key of a valid length.
    pub fn key(&self, key: &[u8]) -> Box<dyn AnyKey> {
        (self.new_key)(key).unwrap()
    }
}

impl Subject for MacScheme {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn check(&self, input: Input<'_>, Output { tag, .. }: &Output, _: Scratch<'_>) {
        let key = self.key(input.key);
        assert_eq!(&key.tag_of(input), tag, "in one call");
        let mut stream = key.start_after(input.nonce, input.ad);
        stream.absorb(input.message);
        assert_eq!(&stream.tag(), tag, "as a stream");
    }

    fn check_wrappers(&self, input: Input<'_>, Output { tag, .. }: &Output) {
        let Input {
            nonce, ad, message, ..
        } = input;
        let key = &*self.key(input.key);
        if let Some(key) = key.with_ad() {
            assert_eq!(&key.mac_with_ad(nonce, ad, message), tag);
            assert!(key.verify_with_ad(nonce, ad, message, tag));
        }
        if !ad.is_empty() {
            return;
        }
        assert!(key.verify(nonce, message, tag));
        let jobs = [AnyJob {
            key,
            nonce,
            ad,
            message,
        }; 2];
        assert_eq!(
            key.verify_batch(&jobs, &tag.repeat(2), &mut [false; 2]),
            Ok(())
        );

        let mut owners = vec![(self.new_nonced)(input.key, nonce).unwrap()];
        if let Some(new) = self
            .new_zero_nonce
            .filter(|_| nonce == self.get_zero_nonce())
        {
            owners.push(new(input.key).unwrap());
        }
        for mut owner in owners {
            owner.absorb(message);
            assert!(owner.accepts(Verify::Slice, tag));
        }
    }

    fn check_batch(&self, input: Input<'_>, Output { tag, .. }: &Output, copies: usize) {
        let key = &*self.key(input.key);
        let Input {
            nonce, ad, message, ..
        } = input;
        let jobs = vec![
            AnyJob {
                key,
                nonce,
                ad,
                message
            };
            copies
        ];
        let mut tags = vec![0; copies * tag.len()];
        key.mac_batch(&jobs, &mut tags).unwrap();
        assert_eq!(tags, tag.repeat(copies), "mac_batch");
    }
}
