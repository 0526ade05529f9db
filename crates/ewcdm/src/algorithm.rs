//! The EWCDM construction as an [`Algorithm`].

use crate::Scheme;
use crate::key::{Expanded, Masking};
use crate::scheme::Sizes;
use crate::state::State;
use crate::tasks::{Batch, BatchJob, Finish, Mask};
use aes_round::Word;
use aes_round::internal::{Dispatcher, Grouped, Grouping, Message, StackMark, Window};
use mac_common::Stream;
use mac_common::internal::{Algorithm, Holder, JobRef, get_state};

impl<S: Scheme, M: Masking> Algorithm for Expanded<S, M> {
    type Nonce = M::Nonce;
    type TagBytes = Word;
    type State<H: Holder<Algorithm = Self>> = State<S, M, H>;

    const GROUPING: Grouping = match (S::LANES, S::BLOCK_WORDS) {
        (1, 1) => Grouping::Early,
        (1, _) => Grouping::Marginal,
        _ => Grouping::Never,
    };

    #[inline(always)]
    fn write_tag(
        &self,
        nonce: &M::Nonce,
        _: &[u8],
        message: Message<'_>,
        tag: &mut [u8],
    ) -> StackMark {
        let (core, mask, tag) = (
            self.core(),
            self.get_mask(nonce),
            &mut tag.as_chunks_mut().0[0],
        );
        S::run_finish(&mut Finish {
            core,
            mask,
            resume: None,
            message,
            tag,
        })
    }

    #[inline(always)]
    fn start<H: Holder<Algorithm = Self>>(key: H, nonce: &M::Nonce) -> Stream<State<S, M, H>> {
        Stream::from_state(State::new(key, nonce))
    }

    #[inline(always)]
    fn start_copy<H: Holder<Algorithm = Self> + Clone>(
        source: &Stream<Self::State<H>>,
    ) -> Option<Stream<Self::State<H>>> {
        get_state(source).try_restart().map(Stream::from_state)
    }

    #[inline(always)]
    fn write_grouped_tags<'a>(
        dispatcher: Dispatcher,
        jobs: impl Iterator<Item = JobRef<'a, Self>>,
        tags: &mut [Word],
    ) -> Grouped {
        let mut window = Window::default();
        let jobs = window.fill_from(jobs.map(
            |JobRef {
                 key,
                 nonce,
                 message,
                 ..
             }| {
                let (nonce_cipher, word) = match key.get_mask(nonce) {
                    Mask::Nonce(cipher, nonce) => (Some(cipher), nonce),
                    Mask::Ready(mask) => (None, mask),
                    #[cfg(feature = "hazmat")]
                    Mask::None => unreachable!("the bare hash has no batches"),
                };
                BatchJob {
                    core: key.core(),
                    nonce_cipher,
                    word,
                    message,
                }
            },
        ));
        S::run_batch(dispatcher, &mut Batch { jobs, tags })
    }
}
