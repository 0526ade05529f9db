//! The key types of the scheme crates, as [`DynMacKey`]s.

use crate::error::{check_nonce, check_tag};
use crate::parts::{PartsKey, parts_methods};
use crate::traits::{check_batch, reset_results};
use crate::{DynMac, DynMacKey, Error};
use aes_round::Array;
use aes_round::internal::{Message, Parts, StackMark};
use alloc::boxed::Box;
use alloc::string::ToString;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
use core::{borrow::Borrow, fmt};
use digest::Update;
use mac_common::internal::{
    Algorithm, JobRef, KeyHolder, Wrapper, copy_progress, finalize_slot, verify_jobs, verify_slot,
    verify_tag, write_parts_tag, write_tags,
};
use mac_common::{MacKey, Stream};

/// A `(nonce, message)` pair.
type Job<'a> = (&'a [u8], &'a [u8]);

#[inline(always)]
fn to_nonce<K: MacKey>(bytes: &[u8]) -> Result<&K::Nonce, Error> {
    check_nonce(K::NONCE_LEN, bytes)?;
    Ok(Array::from_slice(bytes))
}

/// For jobs whose nonces have the correct length.
#[inline(always)]
fn get_job_converter<'a, K: MacKey>(
    key: &'a K,
) -> impl Fn(&Job<'a>) -> JobRef<'a, K::Inner> + Copy {
    |&(nonce, message)| JobRef {
        key: K::get_inner(key),
        nonce: Array::from_slice(nonce),
        ad: &[],
        message,
    }
}

/// One copy serves both calls below.
#[inline(never)]
fn write_tag<K: MacKey>(key: &K, nonce: &K::Nonce, parts: &Parts<'_>, tag: &mut [u8]) -> StackMark {
    write_parts_tag(
        KeyHolder::<K, _>::new(KeyPointer::Borrowed(key)),
        nonce,
        parts,
        tag,
    )
}

impl<K: MacKey> PartsKey for K {
    fn compute_parts_tag(
        &self,
        nonce: &[u8],
        parts: &Parts<'_>,
        tag: &mut [u8],
    ) -> Result<(), Error> {
        let nonce = to_nonce::<K>(nonce)?;
        check_tag(K::TAG_LEN, tag)?;
        write_tag(self, nonce, parts, tag);
        Ok(())
    }

    fn verify_parts_tag(&self, nonce: &[u8], parts: &Parts<'_>, tag: &[u8]) -> Result<(), Error> {
        let nonce = to_nonce::<K>(nonce)?;
        check_tag(K::TAG_LEN, tag)?;
        verify_tag::<K::TagBytes>(tag, |expected_tag| {
            write_tag(self, nonce, parts, expected_tag)
        })
        .map_err(|_| Error::WrongTag)
    }
}

impl<K: MacKey> DynMacKey for K {
    parts_methods!();

    fn algorithm(&self) -> Option<crate::Algorithm> {
        crate::Algorithm::find(&fmt::from_fn(|f| K::get_inner(self).write_own_name(f)).to_string())
    }

    fn nonce_len(&self) -> usize {
        K::NONCE_LEN
    }

    fn tag_len(&self) -> usize {
        K::TAG_LEN
    }

    fn mac(&self, nonce: &[u8], message: &[u8], tag: &mut [u8]) -> Result<(), Error> {
        let nonce = to_nonce::<K>(nonce)?;
        check_tag(K::TAG_LEN, tag)?;
        K::get_inner(self).write_tag(nonce, &[], Message::passed(message), tag);
        Ok(())
    }

    fn verify(&self, nonce: &[u8], message: &[u8], tag: &[u8]) -> Result<(), Error> {
        let nonce = to_nonce::<K>(nonce)?;
        check_tag(K::TAG_LEN, tag)?;
        self.verify_slice(nonce, message, tag)
            .map_err(|_| Error::WrongTag)
    }

    fn start(&self, nonce: &[u8]) -> Result<Box<dyn DynMac + '_>, Error> {
        Ok(Slot::start(
            KeyPointer::Borrowed(self),
            to_nonce::<K>(nonce)?,
        ))
    }

    #[cfg(target_has_atomic = "ptr")]
    fn start_owned(self: Arc<Self>, nonce: &[u8]) -> Result<Box<dyn DynMac>, Error> {
        Ok(Slot::start(KeyPointer::Shared(self), to_nonce::<K>(nonce)?))
    }

    fn mac_batch(&self, jobs: &[Job<'_>], tags: &mut [u8]) -> Result<(), Error> {
        check_batch(K::NONCE_LEN, K::TAG_LEN, jobs, tags)?;
        write_tags(jobs, Array::whole_mut(tags), get_job_converter(self));
        Ok(())
    }

    fn verify_batch(&self, jobs: &[Job<'_>], tags: &[u8], valid: &mut [bool]) -> Result<(), Error> {
        reset_results(jobs, valid)?;
        check_batch(K::NONCE_LEN, K::TAG_LEN, jobs, tags)?;
        verify_jobs(jobs, Array::whole(tags), valid, get_job_converter(self))
            .map_err(|_| Error::WrongTag)
    }
}

/// One type for both kinds of stream, so that each scheme's is compiled once.
enum KeyPointer<'k, K> {
    Borrowed(&'k K),
    #[cfg(target_has_atomic = "ptr")]
    Shared(Arc<K>),
}

impl<K> Borrow<K> for KeyPointer<'_, K> {
    #[inline(always)]
    fn borrow(&self) -> &K {
        match self {
            Self::Borrowed(key) => key,
            #[cfg(target_has_atomic = "ptr")]
            Self::Shared(key) => key,
        }
    }
}

impl<K> Clone for KeyPointer<'_, K> {
    fn clone(&self) -> Self {
        match self {
            Self::Borrowed(key) => Self::Borrowed(key),
            #[cfg(target_has_atomic = "ptr")]
            Self::Shared(key) => Self::Shared(Arc::clone(key)),
        }
    }
}

type State<'k, K> = <<K as Wrapper>::Inner as Algorithm>::State<KeyHolder<K, KeyPointer<'k, K>>>;

/// Holds a stream until it ends, in its box.
struct Slot<'k, K: MacKey>(Option<Stream<State<'k, K>>>);

impl<'k, K: MacKey> Slot<'k, K> {
    #[inline(never)]
    fn start(key: KeyPointer<'k, K>, nonce: &K::Nonce) -> Box<Self> {
        // The allocation comes first, so that the stream is built in it.
        let allocation = Box::new_uninit();
        Box::write(
            allocation,
            Self(Some(K::Inner::start(KeyHolder::new(key), nonce))),
        )
    }
}

/// So that `finish` and `check` do not each have the code that wipes a stream.
#[inline(never)]
fn drop_out_of_line<T>(_: T) {}

impl<K: MacKey> Update for Slot<'_, K> {
    fn update(&mut self, data: &[u8]) {
        if let Some(stream) = &mut self.0 {
            stream.update(data);
        }
    }
}

impl<K: MacKey> DynMac for Slot<'_, K> {
    fn tag_len(&self) -> usize {
        K::TAG_LEN
    }

    fn finish(mut self: Box<Self>, tag: &mut [u8]) -> Result<(), Error> {
        let result = check_tag(K::TAG_LEN, tag).map(|()| finalize_slot(&mut self.0, tag));
        drop_out_of_line(self);
        result.map(drop)
    }

    fn check(mut self: Box<Self>, tag: &[u8]) -> Result<(), Error> {
        let result = check_tag(K::TAG_LEN, tag)
            .and_then(|()| verify_slot(&mut self.0, tag).map_err(|_| Error::WrongTag));
        drop_out_of_line(self);
        result
    }

    fn try_clone<'a>(&self) -> Option<Box<dyn DynMac + 'a>>
    where
        Self: 'a,
    {
        let (source, allocation) = (self.0.as_ref()?, Box::new_uninit());
        let mut copy = Box::write(allocation, Self(Some(K::Inner::start_copy(source)?)));
        if let Some(stream) = &mut copy.0 {
            copy_progress(stream, source);
        }
        Some(copy)
    }
}
