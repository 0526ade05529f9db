//! One word from each lane's job.

use crate::bytes::word_at;
use crate::partial::shift_down;
use crate::{Cpu, Vector, Word, unroll};

/// The last 1 to 16 bytes of each lane's message, from a multiple of 16 on, padded with zeros.
#[cfg_attr(optimised, inline(always))]
pub fn gather_last_words<'a, C: Cpu, V: Vector<Lane = C::X1>>(
    message: impl Fn(usize) -> &'a [u8],
) -> V {
    let mut has_whole_words = !C::TUNING.software;
    unroll!(V::LANES, |lane| has_whole_words &=
        message(lane).len() >= 16);
    if has_whole_words {
        let ends = V::gather(
            #[inline(always)]
            |lane| message(lane).last_chunk().unwrap_or(&[0; 16]),
        );
        return ends.shuffle_by(V::gather(
            #[inline(always)]
            |lane| shift_down(message(lane).len().wrapping_sub(1) % 16 + 1),
        ));
    }
    V::from_lanes(
        #[inline(always)]
        |lane| {
            word_at::<C>(
                message(lane),
                message(lane).len().saturating_sub(1) / 16 * 16,
            )
        },
    )
}

/// [`Vector::gather`] of words that were just stored one by one. A wider load would wait for them.
#[cfg_attr(optimised, inline(always))]
pub fn gather_fresh<'a, V: Vector>(word: impl Fn(usize) -> &'a Word) -> V {
    V::from_lanes(
        #[inline(always)]
        |lane| V::Lane::splat(word(lane)).pin(),
    )
}
