//! LeMac, PetitMac and Jean-Nikolić.

use super::calls::new_key;
use super::macs::OurMac;
use crate::case::Call;
use crate::implementation::{Implementation, Work};
use crate::input::{Input, KEYS, Oracle, first};
use crate::loops::inlined;
use digest::common::KeyIvInit;
use digest::{FixedOutputReset, KeyInit, Mac, Reset};
use mac_common::{MacKey, Tag};
use scheme_list::input::Spec;
use universal_hash::UniversalHash;

/// A key in the EWCDM construction.
pub trait EwcdmKey: MacKey<Nonce = [u8; 16], TagBytes = [u8; 16], Tag = Tag<16>> {}

impl<K: MacKey<Nonce = [u8; 16], TagBytes = [u8; 16], Tag = Tag<16>>> EwcdmKey for K {}

fn count_work(label: &str) -> Work {
    // The last steps, ten rounds for each folded word, and two encryptions.
    let work = |block, lanes, narrow: f64, chain, last_steps: f64, folded: f64| Work {
        block,
        lanes,
        narrow,
        wide: 0.0,
        chain,
        fixed: last_steps * narrow + 10.0 * folded + 20.0,
    };
    match label {
        // LeMac's eight rounds form one ring, which a word takes nine steps to go round.
        "LeMac" => work(64, 1, 8.0, 8.0 / 9.0, 4.0, 9.0),
        "LeMac-0" => work(64, 1, 8.0, 8.0 / 9.0, 3.0, 9.0),
        "LeMac-x2" => work(128, 2, 16.0, 8.0 / 9.0, 4.0, 18.0),
        "PetitMac" => work(16, 1, 2.0, 2.0, 0.0, 6.0),
        "Jean-Nikolić" => work(48, 1, 6.0, 0.5, 0.0, 12.0),
        _ => Work::ELSEWHERE,
    }
}

pub(super) fn plain<K: EwcdmKey>(spec: Spec, work: Work) -> OurMac<K> {
    let mut mac = OurMac::<K>::new(spec, work);
    let key = &mac.keys[0];
    mac.implementation.each(
        Call::OneShot,
        mac.oracle,
        inlined!(|i| key.mac(first(i.nonce), i.message).into_bytes()),
    );
    mac
}

/// Also adds the two types that serve message after message without a nonce.
pub fn with_every_interface<K: EwcdmKey, Nonced, ZeroNonce, Hash>(spec: Spec) -> Implementation
where
    Nonced: KeyIvInit + Mac,
    ZeroNonce: KeyInit + Mac + FixedOutputReset + Clone + 'static,
    Hash: KeyInit + UniversalHash + Reset + Clone + 'static,
{
    let frame = spec.ewcdm.expect("the parameters of the construction");
    let work = count_work(&spec.label);
    let mac = plain::<K>(spec, work);
    // It is superseded, and timed only for the papers' tables.
    if mac.implementation.name == "LeMac-0" {
        return mac.implementation;
    }
    let OurMac {
        implementation: mut c,
        oracle: nonced,
        ..
    } = mac.with_every_interface::<Nonced>();
    let nonce = &[0; 32];
    let oracle = Oracle::new(move |i| nonced.answer(Input { nonce, ..i }));
    c.each_with(Call::Reset, oracle, |_| {
        let mut mac: ZeroNonce = new_key(&KEYS[0]);
        inlined!(|i| {
            Mac::update(&mut mac, i.message);
            mac.finalize_reset().into_bytes()
        })
    });
    c.add_drop_in(oracle, Box::leak(Box::new(new_key::<ZeroNonce>(&KEYS[0]))));

    let oracle = Oracle::new(move |i| {
        let mut padded = i.message.to_vec();
        padded.resize(padded.len().next_multiple_of(16), 0);
        frame.hash(&i.key[..16], &padded)
    });
    c.with_universal_hash::<Hash>(Call::UniversalHash, oracle)
}
