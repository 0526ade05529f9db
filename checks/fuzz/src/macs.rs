//! Streams and batches of one MAC.

use crate::data::{Bytes, Choice};
use arbitrary::Arbitrary;
use conformance::input::Input;
use conformance::mac::{AnyJob, AnyKey, MacScheme};
use conformance::stream::{Restartable, Stream, Verify};

#[derive(Arbitrary, Debug)]
pub enum Call {
    Start {
        key: Choice,
        nonce: [u8; 16],
        ad: Vec<Bytes>,
    },
    StartOwning {
        key: Choice,
        nonce: [u8; 16],
    },
    StartZeroNonce {
        key: Choice,
    },
    Update(Choice, Bytes),
    Clone(Choice),
    Chain(Choice, Bytes),
    Reset(Choice),
    FinalizeAndReset(Choice),
    Verify {
        stream: Choice,
        bit: Option<Choice>,
    },
    Batch {
        jobs: Vec<Job>,
        /// The associated data that the jobs choose among, if the scheme takes any.
        headers: [Bytes; 2],
        bad_bit: Choice,
    },
}

/// A key, the byte that fills the nonce, a header and a message.
pub type Job = (Choice, u8, Choice, Bytes);

/// A few keys, each as bytes and expanded.
pub struct Keys<'a> {
    scheme: &'a MacScheme,
    keys: Vec<(&'a [u8], Box<dyn AnyKey>)>,
}

impl<'a> Keys<'a> {
    pub fn new(scheme: &'a MacScheme, keys: &'a [[u8; 32]]) -> Self {
        let keys = keys.iter().map(|key| &key[..scheme.spec.key_len]);
        let keys = keys.map(|key| (key, scheme.key(key))).collect();
        Self { scheme, keys }
    }

    fn batch(&self, jobs: &[Job], headers: &[Bytes], bad_bit: Choice) {
        let (spec, caller) = (&self.scheme.spec, &self.keys[0].1);
        let owned = |(key, nonce, header, message): &Job| {
            (
                key.of(&self.keys),
                vec![*nonce; spec.nonce_len],
                if spec.takes_ad {
                    header.of(headers).to_vec()
                } else {
                    Vec::new()
                },
                message.to_vec(),
            )
        };
        let owned: Vec<_> = jobs.iter().take(140).map(owned).collect();
        let (mut jobs, mut expected) = (Vec::new(), Vec::new());
        for ((key, expanded), nonce, ad, message) in &owned {
            jobs.push(AnyJob {
                key: &**expanded,
                nonce,
                ad,
                message,
            });
            expected.extend(
                spec.expect(Input {
                    key,
                    nonce,
                    ad,
                    message,
                })
                .tag,
            );
        }

        let mut tags = vec![0; expected.len()];
        caller.mac_batch(&jobs, &mut tags).unwrap();
        assert_eq!(tags, expected);

        bad_bit.flip(&mut tags);
        let mut valid = vec![true; jobs.len()];
        assert_eq!(
            caller.verify_batch(&jobs, &tags, &mut valid).is_ok(),
            jobs.is_empty()
        );
        let pairs = tags.chunks(spec.tag_len).zip(expected.chunks(spec.tag_len));
        assert_eq!(
            valid,
            Vec::from_iter(pairs.map(|(tag, right)| tag == right))
        );
    }
}

enum State<'a> {
    Nonced(Box<dyn Stream + 'a>),
    ZeroNonce(Box<dyn Restartable>),
}

impl<'a> State<'a> {
    fn stream(&mut self) -> &mut (dyn Stream + 'a) {
        match self {
            Self::Nonced(stream) => &mut **stream,
            Self::ZeroNonce(stream) => &mut **stream,
        }
    }

    fn into_stream(self) -> Box<dyn Stream + 'a> {
        match self {
            Self::Nonced(stream) => stream,
            Self::ZeroNonce(stream) => stream,
        }
    }
}

/// Everything that a stream has been given.
#[derive(Clone)]
struct History<'a> {
    key: &'a [u8],
    nonce: Vec<u8>,
    ad: Vec<u8>,
    message: Vec<u8>,
}

impl History<'_> {
    fn tag(&self, scheme: &MacScheme) -> Vec<u8> {
        let Self {
            key,
            nonce,
            ad,
            message,
        } = self;
        scheme
            .spec
            .expect(Input {
                key,
                nonce,
                ad,
                message,
            })
            .tag
    }
}

/// The streams in progress.
pub struct Streams<'a> {
    keys: &'a Keys<'a>,
    live: Vec<(State<'a>, History<'a>)>,
}

impl<'a> Streams<'a> {
    pub fn new(keys: &'a Keys<'a>) -> Self {
        let live = Vec::new();
        Self { keys, live }
    }

    fn add(&mut self, state: State<'a>, key: &'a [u8], nonce: &[u8], ad: Vec<u8>) {
        let (nonce, message) = (nonce.to_vec(), Vec::new());
        self.live.push((
            state,
            History {
                key,
                nonce,
                ad,
                message,
            },
        ));
    }

    fn pick(&mut self, choice: Choice) -> &mut (State<'a>, History<'a>) {
        let index = choice.below(self.live.len());
        &mut self.live[index]
    }

    pub fn run(&mut self, call: Call) {
        let Keys { scheme, keys } = self.keys;
        if self.live.is_empty() {
            let ((key, expanded), nonce) = (&keys[0], &[0; 16][..scheme.spec.nonce_len]);
            self.add(State::Nonced(expanded.start(nonce)), key, nonce, Vec::new());
        }
        match call {
            Call::Start { key, nonce, ad } => {
                let ((key, expanded), nonce) = (key.of(keys), &nonce[..scheme.spec.nonce_len]);
                let Some(expanded) = expanded.with_ad() else {
                    return self.add(State::Nonced(expanded.start(nonce)), key, nonce, Vec::new());
                };
                let pieces: Vec<_> = ad.iter().take(4).map(Bytes::to_vec).collect();
                let mut stream = expanded.start_with_ad(nonce);
                pieces.iter().for_each(|piece| stream.absorb(piece));
                self.add(State::Nonced(stream.message()), key, nonce, pieces.concat());
            }
            Call::StartOwning { key, nonce } => {
                let (key, nonce) = (key.of(keys).0, &nonce[..scheme.spec.nonce_len]);
                let stream = (scheme.new_nonced)(key, nonce).unwrap();
                self.add(State::Nonced(stream), key, nonce, Vec::new());
            }
            Call::StartZeroNonce { key } => {
                if let (Some(new), &(key, _)) = (scheme.new_zero_nonce, key.of(keys)) {
                    self.add(
                        State::ZeroNonce(new(key).unwrap()),
                        key,
                        &[0; 16],
                        Vec::new(),
                    );
                }
            }
            Call::Update(stream, data) => {
                let ((state, history), data) = (self.pick(stream), data.to_vec());
                state.stream().absorb(&data);
                history.message.extend(data);
            }
            Call::Clone(stream) => {
                if let (State::ZeroNonce(stream), history) = self.pick(stream) {
                    let clone = (State::ZeroNonce(stream.fork()), history.clone());
                    self.live.push(clone);
                }
            }
            Call::Chain(stream, data) => {
                let (state, mut history) = self.live.swap_remove(stream.below(self.live.len()));
                history.message.extend(data.to_vec());
                let moved = state.into_stream().chain(&data.to_vec());
                self.live.push((State::Nonced(moved), history));
            }
            Call::Reset(stream) => {
                if let (State::ZeroNonce(stream), history) = self.pick(stream) {
                    stream.restart();
                    history.message.clear();
                }
            }
            Call::FinalizeAndReset(stream) => {
                if let (State::ZeroNonce(stream), history) = self.pick(stream) {
                    assert_eq!(stream.tag_and_restart(), history.tag(scheme));
                    history.message.clear();
                }
            }
            Call::Verify { stream, bit } => {
                let (state, history) = self.live.swap_remove(stream.below(self.live.len()));
                let mut tag = history.tag(scheme);
                if let Some(bit) = bit {
                    bit.flip(&mut tag);
                }
                assert_eq!(
                    state.into_stream().accepts(Verify::Slice, &tag),
                    bit.is_none()
                );
            }
            Call::Batch {
                jobs,
                headers,
                bad_bit,
            } => self.keys.batch(&jobs, &headers, bad_bit),
        }
    }

    pub fn check_all(self) {
        for (state, history) in self.live {
            assert_eq!(state.into_stream().tag(), history.tag(self.keys.scheme));
        }
    }
}
