//! The SMAC family: the three rates, a spread of lane counts, and the AEADs.

use super::aead_batches::{self, Aead};
use super::calls::{new_key, our_aead};
use super::macs::{OurMac, nonce};
use crate::case::Call;
use crate::implementation::{Implementation, Work};
use crate::input::{Input, JOBS, KEYS, first};
use crate::loops::inlined;
use scheme_list::input::Spec;
use smac::{AdJob, AesCtrSmac, Aggregated, KeyIvInit, Mac, Mode, Rate, SmacKey, TagSize};
use smac::{MacKey, Rate12, Smac256};
use std::marker::PhantomData;

/// The clocks for each word of input.
fn count_clocks<R: Rate>() -> f64 {
    match R::NAME {
        "SMAC-1" => 1.0,
        "SMAC-3/4" => 4.0 / 3.0,
        "SMAC-1/2" => 2.0,
        name => panic!("unknown rate {name}"),
    }
}

/// The work of `lanes` streams that take so many clocks per word, each of two rounds.
fn work(lanes: usize, clocks: f64, fixed_clocks: usize) -> Work {
    Work {
        block: 16 * lanes,
        lanes,
        narrow: 2.0 * clocks * lanes as f64,
        wide: 0.0,
        chain: clocks,
        fixed: 2.0 * fixed_clocks as f64,
    }
}

fn scheme<M: Mode, const T: usize>(spec: Spec, work: Work) -> OurMac<SmacKey<M, T>>
where
    [u8; T]: TagSize,
{
    let mut mac = OurMac::<SmacKey<M, T>>::new(spec, work);
    let key = &mac.keys[0];
    let one_shot = inlined!(|i| <[u8; T]>::from(match i.ad {
        [] => key.mac(nonce::<SmacKey<M, T>>(i), i.message),
        ad => key.mac_with_ad(nonce::<SmacKey<M, T>>(i), ad, i.message),
    }));
    mac.implementation.each(Call::OneShot, mac.oracle, one_shot);
    mac
}

pub fn one_lane<R: Rate, const T: usize, Nonced: KeyIvInit + Mac>(
    _: PhantomData<SmacKey<R, T>>,
    spec: Spec,
) -> Implementation
where
    [u8; T]: TagSize,
{
    let mut mac = scheme::<R, T>(spec, work(1, count_clocks::<R>(), 9 + 1 + 9));
    let keys = mac.keys;
    mac.implementation
        .batch(Call::AdBatch, JOBS, mac.oracle, move |inputs| {
            let jobs = Vec::from_iter(inputs.iter().map(
                |&Input {
                     key,
                     nonce,
                     ad,
                     message,
                 }| {
                    AdJob {
                        key: &keys[usize::from(key[0])],
                        nonce: first(nonce),
                        ad,
                        message,
                    }
                },
            ));
            move |tags: &mut [[u8; T]]| {
                SmacKey::mac_batch_with_ad(&jobs, tags).expect("a tag per job")
            }
        });
    // The other interfaces are the same code at every rate.
    if const { T == 16 } {
        mac = mac.with_every_interface::<Nonced>();
    }
    mac.implementation
}

pub fn zero_iv<K: MacKey<TagBytes = [u8; 32]>>(spec: Spec) -> Implementation {
    let OurMac {
        implementation: mut c,
        oracle,
        ..
    } = OurMac::<K>::new(spec, work(1, count_clocks::<Rate12>(), 2 + 9));
    let key: &Smac256 = Box::leak(Box::new(new_key(&KEYS[0])));
    c.each(Call::OneShot, oracle, inlined!(|i| key.mac(i.message)));
    c.add_drop_in(oracle, key);
    c.add_keyring(dyn_mac::Algorithm::Smac12ZeroNonce);
    c
}

pub fn aggregated<R: Rate, const N: usize, const T: usize, Nonced: KeyIvInit + Mac>(
    _: PhantomData<SmacKey<Aggregated<R, N>, T>>,
    spec: Spec,
) -> Implementation
where
    [u8; T]: TagSize,
{
    let work = work(N, count_clocks::<R>(), (9 + 6) * N + 9);
    let mut mac = scheme::<Aggregated<R, N>, T>(spec, work);
    if const { N == 16 && T == 16 } {
        mac = mac.with_every_interface::<Nonced>();
    }
    mac.implementation
}

pub fn ctr_smac<const KEYS: usize, R: Rate, const T: usize>(
    _: PhantomData<AesCtrSmac<KEYS, R, T>>,
    spec: Spec,
) -> Implementation
where
    AesCtrSmac<KEYS, R, T>: Aead,
{
    // So many rounds for each word of key stream, three of which become the state.
    let rounds = (KEYS - 1) as f64;
    let work = Work {
        wide: rounds,
        fixed: 3.0 * rounds + 2.0 * 10.0,
        ..work(1, count_clocks::<R>(), 0)
    };
    let single_calls = our_aead::<AesCtrSmac<KEYS, R, T>>(spec, work);
    // Batches are timed for SMAC-1 only.
    if const { T == 16 } {
        return aead_batches::add::<AesCtrSmac<KEYS, R, T>>(single_calls);
    }
    single_calls
}
