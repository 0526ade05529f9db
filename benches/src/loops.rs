//! The timed loops. Each is compiled around one call, and checks it before the clock starts.

use crate::case::{Call, Case, Traffic};
use crate::implementation::{Implementation, Interface, Timed};
use crate::input::{self, Cursor, Input, JOBS, KEYS, NONCES, Oracle, REFERENCE_LIMIT};
use std::cell::RefCell;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// A closure on one [`Input`] that becomes part of each loop. Left to itself it would stay out of
/// line and take its argument through memory, which costs a short message a tenth of its speed.
macro_rules! inlined {
    (|$input:ident| $body:expr) => {
        std::convert::identity(
            #[inline(always)]
            move |$input: $crate::input::Input| $body,
        )
    };
}
pub(crate) use inlined;

#[inline(always)]
pub fn time(calls: u64, mut call: impl FnMut()) -> Duration {
    let start = Instant::now();
    for _ in 0..calls {
        call();
    }
    start.elapsed()
}

/// The lengths that a loop cycles through: a power of two of them, and where they vary,
/// more than a branch predictor learns.
fn cycle(case: Case) -> Vec<usize> {
    match case.traffic {
        Traffic::Steady | Traffic::Chained | Traffic::Uncached => vec![case.len],
        Traffic::Varying | Traffic::Mixed => input::lengths(case, input::LENGTH_COUNT),
    }
}

impl Implementation {
    pub fn add(&mut self, call: Call, messages: usize, prepare: impl Fn(Case) -> Timed + 'static) {
        let prepare = Box::new(prepare);
        self.interfaces.push(Interface {
            call,
            messages,
            prepare,
        });
    }

    /// Adds key set-up, and returns the key for the other calls, which thereby check it.
    pub fn key<K>(&mut self, new: impl Fn(&[u8; 32]) -> K + Copy + 'static) -> &'static K {
        self.add(Call::KeySetup, 1, move |_| {
            Box::new(move |calls| time(calls, || _ = black_box(&new(black_box(&KEYS[0])))))
        });
        Box::leak(Box::new(new(&KEYS[0])))
    }

    /// Adds a call that turns one message into a tag or a digest.
    pub fn each<T: AsRef<[u8]>>(
        &mut self,
        call: Call,
        oracle: &'static Oracle,
        f: impl Fn(Input) -> T + Copy + 'static,
    ) {
        self.each_with(call, oracle, move |_| f);
    }

    /// Likewise, for a call that keeps something from one message to the next.
    pub fn each_with<T: AsRef<[u8]>, F: FnMut(Input) -> T + 'static>(
        &mut self,
        call: Call,
        oracle: &'static Oracle,
        new: impl Fn(Case) -> F + 'static,
    ) {
        self.add(call, 1, move |case| {
            let (mut f, lengths) = (new(case), cycle(case));
            let whole = Input::of(case.at(input::longest(&lengths)));
            let checks = if case.len > REFERENCE_LIMIT { 1 } else { 2 };
            for (nonce, &len) in NONCES.iter().zip(lengths.iter().cycle()).take(checks) {
                let message = &whole.message[..len];
                let input = Input {
                    nonce,
                    message,
                    ..whole
                };
                oracle.check(case, input, f(input).as_ref());
            }

            // The plain loop is apart, since a few instructions show on a short message.
            if case.traffic == Traffic::Steady {
                return Box::new(move |calls| {
                    let (whole, mut i) = (whole, 0);
                    time(calls, || {
                        let nonce = &NONCES[i % NONCES.len()];
                        black_box(&f(Input { nonce, ..whole }));
                        i += 1;
                    })
                });
            }
            if case.traffic == Traffic::Uncached {
                let (bytes, stride) = (
                    input::random_bytes(input::UNCACHED_LEN),
                    input::get_stride(case.len),
                );
                let mut cursor = Cursor::new(case, input::UNCACHED_LEN / stride);
                return Box::new(move |calls| {
                    time(1, || {
                        for i in cursor.take(calls as usize) {
                            let (nonce, message) =
                                (&NONCES[i % NONCES.len()], &bytes[i * stride..][..case.len]);
                            black_box(&f(Input {
                                nonce,
                                message,
                                ..whole
                            }));
                        }
                    })
                });
            }
            let (chained, mut i) = (case.traffic == Traffic::Chained, 0);
            Box::new(move |calls| {
                let (mut wait, zero) = (0, black_box(0));
                time(calls, || {
                    let nonce = &NONCES[(i + wait) % NONCES.len()];
                    let message = &whole.message[wait..][..lengths[i & (lengths.len() - 1)]];
                    let output = f(Input {
                        nonce,
                        message,
                        ..whole
                    });
                    let output = black_box(&output).as_ref();
                    if chained {
                        // Always zero, but the next addresses are unknown until the output is.
                        wait = black_box(usize::from(output[0]) & zero);
                    }
                    i += 1;
                })
            })
        });
    }

    /// Adds a call that takes `count` messages. `new` sets one such call up.
    pub fn batch<const T: usize, F: FnMut(&mut [[u8; T]]) + 'static>(
        &mut self,
        call: Call,
        count: usize,
        oracle: &'static Oracle,
        new: impl Fn(&[Input]) -> F + 'static,
    ) {
        self.add(call, count, move |case| {
            let count = case.jobs.unwrap_or(count);
            let inputs = Input::list_batches(case, count);
            let mut outputs = vec![[0; T]; count];
            let mut batches: Vec<F> = inputs.chunks(count).map(&new).collect();
            batches[0](&mut outputs);
            for (&input, output) in inputs.iter().zip(&outputs) {
                oracle.check(case, input, output);
            }
            let mut cursor = Cursor::new(case, batches.len());
            Box::new(move |calls| {
                time(1, || {
                    for index in cursor.take(calls as usize) {
                        batches[index](black_box(&mut outputs));
                    }
                })
            })
        });
    }

    /// Adds sealing and opening in place. The oracle gives the ciphertext, then the tag.
    pub fn aead<T: AsRef<[u8]> + 'static>(
        &mut self,
        oracle: Option<&'static Oracle>,
        seal: impl Fn(&[u8; 32], &[u8], &mut [u8]) -> T + Copy + 'static,
        open: impl Fn(&[u8; 32], &[u8], &mut [u8], &T) -> bool + Copy + 'static,
    ) {
        let check = move |case: Case| {
            let input = Input::of(case);
            with_scratch(case, case.len, |buffer| {
                buffer.copy_from_slice(input.message);
                let tag = seal(input.nonce, input.ad, buffer);
                if let Some(oracle) = oracle.filter(|_| case.len <= REFERENCE_LIMIT) {
                    oracle.check(case, input, &[buffer, tag.as_ref()].concat());
                }
                let opened = open(input.nonce, input.ad, buffer, &tag);
                assert!(opened && buffer == input.message, "{case} does not open");
            });
            (input.ad, cycle(case))
        };

        self.add(Call::OneShot, 1, move |case| {
            let ((ad, lengths), mut i) = (check(case), 0);
            let (chained, longest) = (case.traffic == Traffic::Chained, input::longest(&lengths));
            // Sealing one buffer over and over would make each message wait for the last.
            let (stride, slot_count) = count_slots(longest);
            Box::new(move |calls| {
                let (mut wait, zero) = (0, black_box(0));
                with_scratch(case, stride * slot_count, |buffer| {
                    time(calls, || {
                        let message = &mut buffer[(i & (slot_count - 1)) * stride + wait..];
                        let message = &mut message[..lengths[i & (lengths.len() - 1)]];
                        let tag = seal(&NONCES[(i + wait) % NONCES.len()], ad, message);
                        let tag = black_box(&tag).as_ref();
                        if chained {
                            wait = black_box(usize::from(tag[0]) & zero);
                        }
                        i += 1;
                    })
                })
            })
        });

        self.add(Call::Reject, 1, move |case| {
            let ((ad, lengths), mut i) = (check(case), 0);
            let (stride, slot_count) = count_slots(input::longest(&lengths));
            let forged = seal(&NONCES[0], b"other associated data", &mut []);
            Box::new(move |calls| {
                with_scratch(case, stride * slot_count, |buffer| {
                    time(calls, || {
                        let message = &mut buffer[(i & (slot_count - 1)) * stride..];
                        let message = &mut message[..lengths[i & (lengths.len() - 1)]];
                        assert!(!open(&NONCES[i % NONCES.len()], ad, message, &forged));
                        i += 1;
                    })
                })
            })
        });

        // Opening destroys the ciphertext. So seal in layers off the clock, and peel them on it.
        self.add(Call::Open, 1, move |case| {
            let ((ad, lengths), mut i) = (check(case), 0);
            let (stride, slot_count) = count_slots(input::longest(&lengths));
            let mut layers = Vec::with_capacity(8 * JOBS);
            Box::new(move |mut calls| {
                let mut elapsed = Duration::ZERO;
                with_scratch(case, stride * slot_count, |buffer| {
                    while calls > 0 {
                        let depth = calls.min(layers.capacity() as u64);
                        for _ in 0..depth {
                            let start = (i & (slot_count - 1)) * stride;
                            let range = start..start + lengths[i & (lengths.len() - 1)];
                            let nonce = &NONCES[i % NONCES.len()];
                            layers.push((
                                seal(nonce, ad, &mut buffer[range.clone()]),
                                nonce,
                                range,
                            ));
                            i += 1;
                        }
                        elapsed += time(1, || {
                            for (tag, nonce, range) in layers.iter().rev() {
                                assert!(open(nonce, ad, &mut buffer[range.clone()], tag));
                            }
                        });
                        layers.clear();
                        calls -= depth;
                    }
                });
                elapsed
            })
        });
    }
}

/// The distance between messages that are changed in place, and how many take turns:
/// a power of two that stays well inside the first cache.
fn count_slots(len: usize) -> (usize, usize) {
    let stride = input::get_stride(len);
    (stride, 1 << (8192 / stride).clamp(1, 16).ilog2())
}

/// Lends `len` writable bytes at the case's offset. All cases share them.
pub fn with_scratch<T>(case: Case, len: usize, f: impl FnOnce(&mut [u8]) -> T) -> T {
    thread_local!(static SCRATCH: RefCell<Vec<u8>> = RefCell::default());
    SCRATCH.with_borrow_mut(|scratch| {
        // With spare bytes to align, and for `count_slots` to round up.
        scratch.resize(scratch.len().max(len + 32768), 1);
        f(&mut input::page_aligned(scratch)[case.offset..][..len])
    })
}
