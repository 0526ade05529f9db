//! The state of a stream.

use crate::Scheme;
use crate::key::{Expanded, Masking, NonceCipher};
use crate::scheme::{SavedState, Sizes};
use crate::tasks::{Finish, Update};
use aes_round::internal::{Message, StackMark, Words, copy_nonce};
use aes_round::{Array, Word};
use digest::consts::U16;
use mac_common::internal::{Absorb, Holder, InitWithIv, KeyHolder, Keyed, Restart, Wrapper};
use mac_common::{Key, Stream};

/// The rows so far, the nonce, and the key behind `H`.
#[repr(C)]
pub struct State<S: Scheme, M: Masking, H> {
    progress: Progress<S>,
    nonce: M::Nonce,
    key: H,
}

/// Absent until the buffer first overflows, which makes starting and resetting nearly free.
struct Progress<S: Scheme>(Option<SavedState<S>>);

impl<S: Scheme> Progress<S> {
    #[inline(always)]
    fn wipe(&mut self) {
        self.0.insert(Words::ZEROS).wipe();
    }
}

impl<S: Scheme> Drop for Progress<S> {
    #[inline(always)]
    fn drop(&mut self) {
        // Even an absent state may hold bytes that a move copied from the stack.
        self.wipe();
    }
}

impl<S: Scheme, M: Masking, H> State<S, M, H> {
    #[inline(always)]
    pub(crate) fn new(key: H, nonce: &M::Nonce) -> Self {
        let mut copy = M::Nonce::filled(0);
        if let (Some(to), Some(from)) = (copy.as_mut().as_mut_array(), nonce.as_ref().as_array()) {
            *to = copy_nonce(from);
        }
        Self {
            progress: Progress(None),
            nonce: copy,
            key,
        }
    }

    /// A new state under the same key, unless that would repeat a nonce.
    #[inline(always)]
    pub(crate) fn try_restart(&self) -> Option<Self>
    where
        H: Clone,
    {
        (M::Nonce::LEN == 0).then(|| Self::new(self.key.clone(), &self.nonce))
    }
}

impl<S: Scheme, M: Masking, H: Holder<Algorithm = Expanded<S, M>>> Absorb for State<S, M, H> {
    type Key = Expanded<S, M>;
    type TagBytes = Word;
    type TagSize = U16;
    type Block = S::Block<Word>;
    type Lanes = S::Lanes<Self::Block>;
    type Spare = [Word; 4];

    // The state's first value is subkeys, and more of them than LeMac has do not stay in registers.
    const SPILLS_KEY: bool = S::LANES * S::KEYED > 9;

    #[inline(always)]
    fn absorb(&mut self, runs: [&[Word]; 2]) {
        let (core, saved) = (self.key.get_key().core(), &mut self.progress.0);
        let is_first = saved.is_none();
        let mark = S::run_update(&mut Update { core, saved, runs });
        if Self::SPILLS_KEY && is_first {
            mark.wipe();
        }
    }

    #[inline(always)]
    fn finalize(&mut self, _: u64, message: Message<'_>, tag: &mut [u8]) -> StackMark {
        let (key, resume) = (self.key.get_key(), self.progress.0.as_ref());
        let (mask, tag) = (key.get_mask(&self.nonce), &mut tag.as_chunks_mut().0[0]);
        S::run_finish(&mut Finish {
            core: key.core(),
            mask,
            resume,
            message,
            tag,
        })
    }

    #[inline(always)]
    fn copy_progress(&mut self, source: &Self) {
        if let Some(saved) = &source.progress.0 {
            self.progress.0.insert(Words::ZEROS).copy_from(saved);
        }
    }
}

impl<S: Scheme, K> InitWithIv for State<S, NonceCipher, KeyHolder<K, K>>
where
    K: Wrapper<Inner = Expanded<S, NonceCipher>> + Send + Sync,
{
    type IvSize = U16;

    #[inline(always)]
    fn start(
        key: &digest::Key<Stream<Self>>,
        nonce: &digest::array::Array<u8, U16>,
    ) -> Stream<Self> {
        Stream::from_state_in_place(
            || Self::new(KeyHolder::new(K::wrap(Keyed::zeroed())), &nonce.0),
            |state| K::get_inner_mut(&mut state.key.0).set_key(key),
        )
    }
}

/// A state without a nonce, which owns its key.
pub type Restartable<S, M> = State<S, M, KeyHolder<Key<Expanded<S, M>>, Key<Expanded<S, M>>>>;

#[diagnostic::do_not_recommend]
impl<S: Scheme, M: Masking<Nonce = [u8; 0]>> Restart for Restartable<S, M> {
    #[inline(always)]
    fn from_key(key: Key<Self::Key>) -> Self {
        Self::new(KeyHolder::new(key), &[])
    }

    #[inline(always)]
    fn get_key(&self) -> &Key<Self::Key> {
        &self.key.0
    }

    #[inline(always)]
    fn get_key_mut(&mut self) -> &mut Key<Self::Key> {
        &mut self.key.0
    }

    #[inline(always)]
    fn copy_key(&mut self, source: &Self) {
        Key::get_inner_mut(&mut self.key.0).copy_from(source.key.get_key());
    }

    #[inline(always)]
    fn reset(&mut self) {
        if self.progress.0.is_some() {
            self.progress.wipe();
            self.progress.0 = None;
        }
    }
}
