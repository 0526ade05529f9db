//! SMAC as an [`Algorithm`].

use crate::drivers::batch::{LaneInput, MacWindow};
use crate::drivers::short;
use crate::drivers::tasks::{Finish, Origin, Start};
use crate::key_words::KeyWords;
use crate::member::Member;
use crate::mode::{Layout, write_name_with_lanes};
use crate::state::Registers;
use crate::{Mode, Rate, TagSize};
use aes_round::internal::{Dispatcher, Grouped, Grouping, Message, StackMark, Window};
use core::fmt;
use mac_common::Stream;
use mac_common::internal::{Algorithm, Holder, JobRef};

impl<P: Member, const T: usize> Algorithm for KeyWords<P, T>
where
    [u8; T]: TagSize,
{
    type Nonce = <P::Mode as Mode>::Nonce;
    type TagBytes = [u8; T];
    type State<H: Holder<Algorithm = Self>> = Registers<P, T>;

    // The aggregated modes fill the registers by themselves.
    const GROUPING: Grouping = if P::Mode::LANES.is_none() {
        Grouping::Early
    } else {
        Grouping::Never
    };

    fn write_own_name(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_name_with_lanes::<P::Mode>(f, self.member.get_parameters().lanes, T)
    }

    #[inline(always)]
    fn write_tag(
        &self,
        nonce: &Self::Nonce,
        ad: &[u8],
        message: Message<'_>,
        tag: &mut [u8],
    ) -> StackMark {
        if const { P::Mode::LANES.is_none() && T == <P::Mode as Mode>::Rate::MAX_TAG }
            && ad.is_empty()
        {
            let nonce = &nonce.as_ref().as_chunks().0[0];
            return short::write_tag::<<P::Mode as Mode>::Rate>(&self.words, nonce, message, tag);
        }
        let origin = Origin::Key(Start {
            key: &self.words,
            nonce: nonce.as_ref(),
        });
        Finish::whole(self.member.get_parameters(), origin, ad, message, tag).run()
    }

    #[inline(always)]
    fn start<H: Holder<Algorithm = Self>>(key: H, nonce: &Self::Nonce) -> Stream<Registers<P, T>> {
        let key = key.get_key();
        Registers::start(
            key.member,
            Start {
                key: &key.words,
                nonce: nonce.as_ref(),
            },
        )
    }

    #[inline(always)]
    fn write_grouped_tags<'a>(
        dispatcher: Dispatcher,
        jobs: impl Iterator<Item = JobRef<'a, Self>>,
        tags: &mut [[u8; T]],
    ) -> Grouped {
        let mut inputs = Window::default();
        let inputs = inputs.fill_from(jobs.map(
            |JobRef {
                 key,
                 nonce,
                 ad,
                 message,
             }| LaneInput {
                pair: &key.words,
                third: &nonce.as_ref().as_chunks().0[0],
                parts: [ad, message],
            },
        ));
        let (member, tags) = (P::DEFAULT, tags.as_flattened_mut());
        MacWindow {
            parameters: member.get_parameters(),
            is_keyed: true,
            jobs: inputs,
            tags,
            tag_len: T,
        }
        .run(dispatcher)
    }
}
