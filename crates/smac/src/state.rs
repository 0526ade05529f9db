//! The state of a stream.

use crate::drivers::tasks::{Finish, Lengths, Origin, SavedState, Start, Update};
use crate::key_words::KeyWords;
use crate::member::{Fixed, Member, Row};
use crate::mode::check_sizes;
use crate::{Mode, Rate12, TagSize};
use aes_round::internal::{Message, StackMark, Words};
use aes_round::{Array, Word};
use digest::array::AssocArraySize;
use mac_common::Stream;
use mac_common::internal::{Absorb, AssociatedData, InitWithIv};

/// The register A1 of every lane, then A2, then A3.
pub(crate) type RegisterWords<P> = Words<Row<P>, [Row<P>; 3]>;

/// The registers of every lane. They start after the first mix, so that no move of a stream can
/// leave the key behind.
#[repr(C)]
pub struct Registers<P: Member, const T: usize> {
    words: RegisterWords<P>,
    ad_len: u64,
    until_dummy: usize,
    member: P,
}

impl<P: Member, const T: usize> Registers<P, T>
where
    [u8; T]: TagSize,
{
    #[inline(always)]
    pub(crate) fn start(member: P, start: Start<'_>) -> Stream<Self> {
        let new = |words, until_dummy| Self {
            words,
            ad_len: 0,
            until_dummy,
            member,
        };
        let mix = |words: &mut RegisterWords<P>, until_dummy: &mut usize| {
            let saved = SavedState {
                words: words.flat_mut(),
                until_dummy,
            };
            Update {
                parameters: member.get_parameters(),
                start: Some(start),
                saved,
                runs: [&[]; 2],
            }
            .run();
        };
        if const { Row::<P>::LEN > 1 } {
            return Stream::from_state_in_place(
                || new(Words::ZEROS, 0),
                |state| mix(&mut state.words, &mut state.until_dummy),
            );
        }
        // Three words are cheaper to copy than a stream is to build out of line.
        let (mut words, mut until_dummy) = (Words::ZEROS, 0);
        mix(&mut words, &mut until_dummy);
        let mut state = new(Words::ZEROS, until_dummy);
        state.words.copy_from(&words);
        words.wipe();
        Stream::from_state(state)
    }
}

impl Registers<Fixed<Rate12>, 32> {
    /// Begins a stream from the registers after the first mix.
    #[inline(always)]
    pub(crate) fn resume(mixed: &RegisterWords<Fixed<Rate12>>) -> Stream<Self> {
        let mut state = Self {
            words: Words::ZEROS,
            ad_len: 0,
            until_dummy: 1,
            member: Fixed::DEFAULT,
        };
        state.words.copy_from(mixed);
        Stream::from_state(state)
    }
}

impl<P: Member, const T: usize> Absorb for Registers<P, T>
where
    [u8; T]: TagSize,
{
    type Key = KeyWords<P, T>;
    type TagBytes = [u8; T];
    type TagSize = <[u8; T] as TagSize>::Size;
    type Block = Row<P>;
    type Lanes = [Row<P>; 1];
    type Spare = [Word; 3];

    #[inline(always)]
    fn get_row_words(&self) -> usize {
        self.member.get_parameters().lanes.map_or(1, usize::from)
    }

    #[inline(always)]
    fn absorb(&mut self, runs: [&[Word]; 2]) {
        let saved = SavedState {
            words: self.words.flat_mut(),
            until_dummy: &mut self.until_dummy,
        };
        Update {
            parameters: self.member.get_parameters(),
            start: None,
            saved,
            runs,
        }
        .run();
    }

    #[inline(always)]
    fn copy_progress(&mut self, source: &Self) {
        self.words.copy_from(&source.words);
        (self.ad_len, self.until_dummy) = (source.ad_len, source.until_dummy);
    }

    #[inline(always)]
    fn finalize(&mut self, total_len: u64, rest: Message<'_>, tag: &mut [u8]) -> StackMark {
        let saved = SavedState {
            words: self.words.flat_mut(),
            until_dummy: &mut self.until_dummy,
        };
        // Any associated data that is still in the buffer has its padding already.
        let message_len = total_len - self.ad_len.next_multiple_of(16);
        let lengths = Lengths {
            ad: self.ad_len,
            message: message_len,
        };
        let (parameters, origin) = (self.member.get_parameters(), Origin::SavedState(saved));
        Finish {
            parameters,
            origin,
            ad: &[],
            message: rest,
            lengths,
            tag,
        }
        .run()
    }
}

impl<P: Member, const T: usize> AssociatedData for Registers<P, T>
where
    [u8; T]: TagSize,
{
    #[inline(always)]
    fn set_ad_len(&mut self, len: u64) {
        self.ad_len = len;
    }
}

impl<M: Mode, const T: usize> InitWithIv for Registers<Fixed<M>, T>
where
    [u8; T]: TagSize,
{
    type IvSize = <M::Nonce as AssocArraySize>::Size;

    #[inline(always)]
    fn start(
        key: &digest::Key<Stream<Self>>,
        nonce: &digest::array::Array<u8, Self::IvSize>,
    ) -> Stream<Self> {
        const { check_sizes::<M>(T) };
        let Some(key) = key.as_chunks().0.as_array() else {
            unreachable!()
        };
        Self::start(Fixed::DEFAULT, Start { key, nonce })
    }
}

impl<P: Member, const T: usize> Drop for Registers<P, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.words.wipe();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Aggregated, Rate1, Rate34};
    use digest::{Mac, Update as _};
    use mac_common::internal::end_associated_data;

    /// Starts the counter just below a limit and steps over it, in the associated data and then in
    /// the message. The tag must depend on the whole of both lengths.
    fn check_lengths_past<M: Mode>(limit: u64) {
        let (member, key, nonce) = (
            Fixed::<M>::DEFAULT,
            &[[7; 16]; 2],
            &[1; 16][..M::Nonce::LEN],
        );
        let compute_tag = |ad, message| {
            let (origin, mut tag) = (Origin::Key(Start { key, nonce }), [0; 16]);
            let task = Finish::whole(
                member.get_parameters(),
                origin,
                &[2; 240],
                Message::new(&[3; 240]),
                &mut tag,
            );
            Finish {
                lengths: Lengths { ad, message },
                ..task
            }
            .run();
            tag
        };
        let start = |ad_len| {
            let mut state = Registers::<_, 16> {
                words: Words::ZEROS,
                ad_len,
                until_dummy: 0,
                member,
            };
            let saved = SavedState {
                words: state.words.flat_mut(),
                until_dummy: &mut state.until_dummy,
            };
            Update {
                parameters: member.get_parameters(),
                start: Some(Start { key, nonce }),
                saved,
                runs: [&[]; 2],
            }
            .run();
            Stream::from_state_after(state, limit - 16).chain([2; 240])
        };

        let tag = end_associated_data(start(0))
            .chain([3; 240])
            .finalize()
            .into_bytes();
        assert_eq!(tag, compute_tag(limit + 224, 240));
        assert_ne!(tag, compute_tag(224, 240));

        let tag = start(240).chain([3; 240]).finalize().into_bytes();
        assert_eq!(tag, compute_tag(240, limit + 224));
        assert_ne!(tag, compute_tag(240, 224));
    }

    #[test]
    fn counters_do_not_wrap() {
        for limit in [1 << 29, 1 << 32, 1 << 60] {
            check_lengths_past::<Rate1>(limit);
            check_lengths_past::<Aggregated<Rate34, 5>>(limit);
        }
    }
}
