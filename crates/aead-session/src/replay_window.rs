//! Which of a session's latest counters have been accepted.

use crate::OpenError;
use core::cell::Cell;

const WORD_COUNT: u64 = 64;

/// An opener accepts a new counter if it is less than this far below the highest accepted one.
// The ring has one word more, since the highest counter's word is only partly in use.
pub const WINDOW_LEN: u64 = 64 * (WORD_COUNT - 1);

/// A ring of bits, one per counter. Moving it clears whole words, and shifts nothing.
pub(crate) struct ReplayWindow {
    highest: Cell<u64>,
    words: [Cell<u64>; WORD_COUNT as usize],
}

impl ReplayWindow {
    pub const fn new() -> Self {
        Self {
            highest: Cell::new(0),
            words: [const { Cell::new(0) }; _],
        }
    }

    #[inline(always)]
    fn get_word(&self, word_index: u64) -> &Cell<u64> {
        &self.words[(word_index % WORD_COUNT) as usize]
    }

    #[inline(always)]
    pub fn check(&self, counter: u64) -> Result<(), OpenError> {
        match self.highest.get().checked_sub(counter) {
            None => Ok(()),
            Some(WINDOW_LEN..) => Err(OpenError::TooOld),
            Some(_) if self.get_word(counter / 64).get() >> (counter % 64) & 1 == 1 => {
                Err(OpenError::Replay)
            }
            Some(_) => Ok(()),
        }
    }

    /// Takes a counter that has passed [`check`](Self::check), from a frame with a valid tag.
    #[inline(always)]
    pub fn insert(&self, counter: u64) {
        let (word_index, highest) = (counter / 64, self.highest.get());
        if word_index > highest / 64 {
            self.clear_words(highest / 64 + 1, word_index);
        }
        self.highest.set(highest.max(counter));
        self.get_word(word_index)
            .update(|word| word | 1 << (counter % 64));
    }

    #[cold]
    fn clear_words(&self, first: u64, last: u64) {
        for word_index in (first..=last).take(WORD_COUNT as usize) {
            self.get_word(word_index).set(0);
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::{OpenError, ReplayWindow, WINDOW_LEN};
    use proptest::prelude::*;
    use std::collections::BTreeSet;

    const EDGE: i64 = WINDOW_LEN as i64;

    /// From the highest counter so far: near it, near both edges of the ring, and anywhere.
    fn generate_offset() -> impl Strategy<Value = i64> {
        prop_oneof![
            8 => -70..70_i64,
            4 => -EDGE - 70..-EDGE + 70,
            2 => EDGE - 70..EDGE + 140,
            4 => -2 * EDGE..EDGE / 4,
            1 => 0..1_i64 << 40,
        ]
    }

    proptest! {
        #[test]
        fn the_window_agrees_with_a_plain_set(
            start in prop_oneof![Just(0), any::<u64>(), u64::MAX - 20_000..],
            offsets in prop::collection::vec((generate_offset(), any::<bool>()), 0..300),
        ) {
            let (window, mut accepted) = (ReplayWindow::new(), BTreeSet::new());
            let get_expected = |accepted: &BTreeSet<u64>, counter: u64| match accepted.last() {
                Some(highest) if highest.saturating_sub(counter) >= WINDOW_LEN => Err(OpenError::TooOld),
                _ if accepted.contains(&counter) => Err(OpenError::Replay),
                _ => Ok(()),
            };
            for (offset, has_valid_tag) in offsets {
                let counter = accepted.last().unwrap_or(&start).saturating_add_signed(offset);
                prop_assert_eq!(window.check(counter), get_expected(&accepted, counter));
                if has_valid_tag && window.check(counter).is_ok() {
                    window.insert(counter);
                    accepted.insert(counter);
                }
            }
            let highest = accepted.last().copied().unwrap_or(0);
            for counter in highest.saturating_sub(WINDOW_LEN + 130)..=highest.saturating_add(130) {
                prop_assert_eq!(window.check(counter), get_expected(&accepted, counter));
            }
        }
    }
}
