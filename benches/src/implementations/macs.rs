//! The calls that all our MACs have.

use super::calls::{ODD_PIECE, new_key, prefix, run_reference, split_fields, update_all};
use crate::case::Call;
use crate::implementation::{Implementation, Kind, Work};
use crate::input::{Input, JOBS, KEYS, NONCES, Oracle, REFERENCE_LIMIT};
use crate::loops::inlined;
use aes_round::{Array, Job};
use digest::{Mac, common::KeyIvInit};
use dyn_mac::DynMacKey;
use mac_common::MacKey;
use scheme_list::input::Spec;
use std::hint::black_box;

/// One of our MACs, to which its family adds the one-shot call and any of its own.
pub struct OurMac<K: 'static> {
    pub implementation: Implementation,
    pub oracle: &'static Oracle,
    /// The expanded [`KEYS`].
    pub keys: &'static [K],
}

#[inline(always)]
pub fn nonce<K: MacKey>(input: Input) -> &'static K::Nonce {
    Array::from_slice(&input.nonce[..K::NONCE_LEN])
}

impl<K: MacKey<TagBytes = [u8; T]>, const T: usize> OurMac<K> {
    /// The calls on one message that every recommendation rests on.
    pub fn new(spec: Spec, work: Work) -> Self {
        let mut c = Implementation::ours(spec.label.clone().leak(), Kind::Mac, work);
        let key = c.key(new_key::<K>);
        let in_pieces = move |i: Input, piece| {
            let state = update_all(MacKey::start(key, nonce::<K>(i)), i.message, piece);
            state.finalize().into_bytes()
        };
        let oracle = Oracle::new(move |i| match i.message.len() {
            0..=REFERENCE_LIMIT => run_reference(&spec, i),
            _ => in_pieces(i, ODD_PIECE).to_vec(),
        });
        let piece = if work.lanes == 1 { 1500 } else { 8192 };
        c.each(Call::Pieces, oracle, inlined!(|i| in_pieces(i, piece)));
        let keys = Vec::from_iter(KEYS.iter().map(new_key)).leak();
        let mut mac = Self {
            implementation: c,
            oracle,
            keys,
        };
        mac.add_batch(Call::Batch, |jobs, tags| {
            MacKey::mac_batch(jobs, tags).expect("a tag per job")
        });
        mac.add_batch(Call::Singles, |jobs, tags| {
            for (job, tag) in jobs.iter().zip(tags) {
                *tag = MacKey::mac(job.key, job.nonce, job.message).into();
            }
        });
        mac
    }

    /// Adds the other interfaces, which are the same code for every lane count and rate.
    pub fn with_every_interface<Owning: KeyIvInit + Mac>(mut self) -> Self {
        let (oracle, keys) = (self.oracle, self.keys);
        let (c, key) = (&mut self.implementation, &keys[0]);
        let tag = move |i: Input| -> [u8; T] {
            MacKey::mac(&keys[usize::from(i.key[0])], nonce::<K>(i), i.message).into()
        };
        c.each_with(Call::Verify, oracle, move |case| {
            let input = Input::of(case);
            let tags = NONCES.each_ref().map(|nonce| tag(Input { nonce, ..input }));
            inlined!(|i| {
                let tag = &tags[usize::from(i.nonce[0])];
                assert!(MacKey::verify(key, nonce::<K>(i), i.message, tag).is_ok());
                *tag
            })
        });
        c.each_with(Call::Reject, oracle, move |case| {
            let input = Input::of(case);
            let tags = NONCES.each_ref().map(|nonce| tag(Input { nonce, ..input }));
            inlined!(|i| {
                let index = usize::from(i.nonce[0]);
                assert!(MacKey::verify(key, nonce::<K>(i), i.message, &tags[index ^ 1]).is_err());
                tags[index]
            })
        });
        c.each(
            Call::Start,
            oracle,
            inlined!(|i| MacKey::start(key, nonce::<K>(i))
                .chain_update(i.message)
                .finalize()
                .into_bytes()),
        );
        c.each(
            Call::SmallUpdates,
            oracle,
            inlined!(|i| {
                let (mut state, (pieces, rest)) = (
                    MacKey::start(key, nonce::<K>(i)),
                    i.message.as_chunks::<8>(),
                );
                pieces.iter().for_each(|piece| state.update(piece));
                state.update(rest);
                state.finalize().into_bytes()
            }),
        );
        c.each(
            Call::Owning,
            oracle,
            inlined!(|i| {
                let mut state = Owning::new(prefix(black_box(i.key)), prefix(i.nonce));
                state.update(i.message);
                state.finalize().into_bytes()
            }),
        );
        let framed = Oracle::new(move |i| {
            let framed = split_fields(i.message)
                .map(|field| [&(field.len() as u64).to_le_bytes(), field].concat());
            oracle.answer(Input {
                message: framed.concat().leak(),
                ..i
            })
        });
        c.each(
            Call::Fields,
            framed,
            inlined!(|i| MacKey::mac_fields(key, nonce::<K>(i), &split_fields(i.message))),
        );
        for call in [Call::VerifyBatch, Call::VerifySingles] {
            c.batch(call, JOBS, oracle, move |inputs| {
                let jobs = jobs(keys, inputs);
                let tags = Vec::from_iter(inputs.iter().map(|&i| tag(i)));
                let (mut valid, mut unchecked) = (vec![false; jobs.len()], true);
                move |accepted: &mut [[u8; T]]| {
                    if call == Call::VerifyBatch {
                        assert!(MacKey::verify_batch(&jobs, &tags, &mut valid).is_ok());
                    } else {
                        for (job, tag) in jobs.iter().zip(&tags) {
                            assert!(MacKey::verify(job.key, job.nonce, job.message, tag).is_ok());
                        }
                    }
                    if std::mem::take(&mut unchecked) {
                        accepted.copy_from_slice(&tags);
                    }
                }
            });
        }
        add_dyn::<T>(c, oracle, key);
        self
    }

    #[expect(clippy::type_complexity, reason = "the type is used once")]
    fn add_batch(&mut self, call: Call, run: fn(&[Job<'_, K, K::Nonce>], &mut [[u8; T]])) {
        let keys = self.keys;
        self.implementation
            .batch(call, JOBS, self.oracle, move |inputs| {
                let jobs = jobs(keys, inputs);
                move |tags: &mut [[u8; T]]| run(&jobs, tags)
            });
    }
}

fn jobs<K: MacKey>(keys: &'static [K], inputs: &[Input]) -> Vec<Job<'static, K, K::Nonce>> {
    Vec::from_iter(inputs.iter().map(|&i| Job {
        key: &keys[usize::from(i.key[0])],
        nonce: nonce::<K>(i),
        message: i.message,
    }))
}

/// Adds the calls through a trait object, for a key with tags of `T` bytes.
fn add_dyn<const T: usize>(
    c: &mut Implementation,
    oracle: &'static Oracle,
    key: &'static dyn DynMacKey,
) {
    // Hidden, so that the compiler cannot turn the calls into direct ones.
    let key = black_box(key);
    let nonce_len = key.nonce_len();
    c.each(
        Call::Dyn,
        oracle,
        inlined!(|i| {
            let mut tag = [0; T];
            key.mac(&i.nonce[..nonce_len], i.message, &mut tag)
                .expect("the right lengths");
            tag
        }),
    );
    c.each(
        Call::DynStart,
        oracle,
        inlined!(|i| {
            let mut tag = [0; T];
            let mut state = key.start(&i.nonce[..nonce_len]).expect("the right length");
            state.update(i.message);
            state.finish(&mut tag).expect("the right length");
            tag
        }),
    );
    c.batch(Call::DynBatch, JOBS, oracle, move |inputs| {
        let jobs = Vec::from_iter(inputs.iter().map(|i| (&i.nonce[..nonce_len], i.message)));
        move |tags: &mut [[u8; T]]| {
            key.mac_batch(&jobs, tags.as_flattened_mut())
                .expect("the right lengths")
        }
    });
}
