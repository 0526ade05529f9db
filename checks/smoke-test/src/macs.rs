//! Every interface of the MACs.

use crate::bytes::{assert_same, forged, prefixes};
use crate::scheme::Scheme;
use aes_round::Array;
use alloc::{vec, vec::Vec};
use core::marker::PhantomData;
use lemac::UniversalHash;
use lemac::digest::{FixedOutputReset, Update};
use scheme_list::input::{Input, Output, Spec, array};
use smac::*;

/// The methods that all keys share. Gives the tag.
fn use_key<K: MacKey>(input: Input<'_>, batch: usize) -> Vec<u8> {
    let (key, nonce) = (&K::new(array(input.key)), K::Nonce::from_slice(input.nonce));
    let message = input.message;
    let tag = key.mac(nonce, message).as_ref().to_vec();
    assert!(key.verify_slice(nonce, message, &tag).is_ok());
    assert!(key.verify_slice(nonce, message, &forged(&tag)).is_err());
    use_stream(|| key.start(nonce), message, &tag);

    let job = |message| Job {
        key,
        nonce,
        message,
    };
    let jobs = Vec::from_iter(prefixes(message, batch).into_iter().map(job));
    use_batch(&jobs, &tag, K::mac_batch, K::verify_batch);
    tag
}

/// The calls that are the same code for every lane count.
fn use_parts<K: MacKey>(input: Input<'_>, tag: &[u8]) {
    let (key, nonce) = (&K::new(array(input.key)), K::Nonce::from_slice(input.nonce));
    let parts: [_; 2] = input.message.split_at(input.message.len() / 3).into();
    assert!(key.verify_parts(nonce, &parts, tag).is_ok());
    let tag = key.mac_fields(nonce, &parts);
    assert!(tag == key.mac_fields(nonce, &parts));
    assert!(
        key.verify_fields(nonce, &parts, &forged(tag.as_ref()))
            .is_err()
    );
}

fn use_batch<J, T: Array<u8>>(
    jobs: &[J],
    first_tag: &[u8],
    mac: fn(&[J], &mut [T]) -> Result<(), LengthMismatch>,
    verify: impl Fn(&[J], &[T], &mut [bool]) -> Result<(), BatchError>,
) {
    let (mut tags, mut valid) = (vec![T::filled(0); jobs.len()], vec![false; jobs.len()]);
    mac(jobs, &mut tags).unwrap();
    assert_same(tags[0].as_ref(), first_tag);
    tags[0][0] ^= 1;
    assert!(verify(jobs, &tags, &mut valid).is_err());
    assert!(!valid[0] && !valid[1..].contains(&false));
}

fn use_stream<M: Mac>(start: impl Fn() -> M, message: &[u8], tag: &[u8]) {
    let (head, tail) = message.split_at(message.len() / 3);
    let updated = || [head, tail].into_iter().fold(start(), M::chain_update);
    let updated: &dyn Fn() -> M = core::hint::black_box(&updated);
    assert_same(&updated().finalize().into_bytes(), tag);
    let len = (tag.len() / 2).max(10);
    let right = tag.len() - len;
    for (tag, valid) in [(tag, true), (&forged(tag), false)] {
        assert_eq!(updated().verify_slice(tag).is_ok(), valid);
        assert_eq!(updated().verify_truncated_left(&tag[..len]).is_ok(), valid);
        assert_eq!(
            updated().verify_truncated_right(&tag[right..]).is_ok(),
            valid
        );
    }
}

fn use_reset<M: Mac + FixedOutputReset>(mut mac: M, message: &[u8], tag: &[u8]) {
    for (tag, valid) in [(&forged(tag)[..], false), (tag, true)] {
        Mac::update(&mut mac, message);
        assert_eq!(mac.verify_slice_reset(tag).is_ok(), valid);
    }
    Mac::update(&mut mac, message);
    assert_same(&mac.finalize_reset().into_bytes(), tag);
}

fn use_by_name(name: &str, input: Input<'_>, tag: &[u8]) {
    let Input { nonce, message, .. } = input;
    let key = dyn_mac::by_name(name, input.key).unwrap();
    let updated = || {
        let mut state = key.start(nonce).unwrap();
        state.update(message);
        state
    };
    let mut computed = vec![0; tag.len()];
    key.mac_batch(&[(nonce, message)], &mut computed).unwrap();
    assert_same(&computed, tag);
    for (tag, is_valid) in [(tag, true), (&forged(tag), false)] {
        assert_eq!(key.verify(nonce, message, tag).is_ok(), is_valid);
        let result = key.verify_batch(&[(nonce, message)], tag, &mut [false]);
        assert_eq!(result.is_ok(), is_valid);
        assert_eq!(updated().check(tag).is_ok(), is_valid);
    }
    computed.fill(0);
    updated().finish(&mut computed).unwrap();
    assert_same(&computed, tag);
}

pub fn ewcdm<K, Nonced, ZeroNonce, Hash>(spec: Spec) -> Scheme
where
    K: MacKey,
    Nonced: KeyIvInit + Mac,
    ZeroNonce: KeyInit + Mac + FixedOutputReset,
    Hash: KeyInit + UniversalHash,
{
    let name = spec.label.clone();
    Scheme::from_spec(spec, move |input| {
        let Input {
            key,
            nonce,
            message,
            ..
        } = input;
        let tag = use_key::<K>(input, 17);
        use_parts::<K>(input, &tag);
        use_stream(|| Nonced::new(array(key), array(nonce)), message, &tag);
        let zero_nonce_tag = K::new(array(key)).mac(&Array::filled(0), message);
        use_stream(
            || ZeroNonce::new(array(key)),
            message,
            zero_nonce_tag.as_ref(),
        );
        use_reset(ZeroNonce::new(array(key)), message, zero_nonce_tag.as_ref());
        let mut hash = Hash::new(array(key));
        hash.update_padded(message);
        core::hint::black_box(hash.finalize());
        // `dyn-mac` has no name for the superseded scheme.
        if name != "LeMac-0" {
            use_by_name(&name, input, &tag);
        }
        tag.into()
    })
}

pub fn zero_nonce<K: MacKey, ZeroNonce: KeyInit + Mac + FixedOutputReset>(spec: Spec) -> Scheme {
    let name = spec.label.clone();
    Scheme::from_spec(spec, move |input| {
        let (tag, new) = (use_key::<K>(input, 17), || ZeroNonce::new(array(input.key)));
        use_parts::<K>(input, &tag);
        use_stream(new, input.message, &tag);
        use_reset(new(), input.message, &tag);
        use_by_name(&name, input, &tag);
        tag.into()
    })
}

fn use_smac<M: Mode, const T: usize>(name: &str, input: Input<'_>, lanes: usize) -> Output
where
    [u8; T]: TagSize,
{
    let (key, nonce) = (
        &SmacKey::<M, T>::new(array(input.key)),
        &M::Nonce::whole(input.nonce)[0],
    );
    let (ad, message, batch) = (input.ad, input.message, 16 / lanes + 1);
    let tag = use_key::<SmacKey<M, T>>(input, batch);
    use_by_name(name, input, &tag);

    let with_ad = key.mac_with_ad(nonce, ad, message);
    assert!(
        key.verify_with_ad(nonce, ad, message, with_ad.as_array())
            .is_ok()
    );
    use_stream(
        || key.start_with_ad(nonce).chain(ad).into_message(),
        message,
        with_ad.as_ref(),
    );
    with_ad.as_ref().to_vec().into()
}

pub fn smac<R: Rate, const T: usize>(_: PhantomData<SmacKey<R, T>>, spec: Spec) -> Scheme
where
    [u8; T]: TagSize,
{
    let name = spec.label.clone();
    Scheme::from_spec(spec, move |input| {
        let output = use_smac::<R, T>(&name, input, 1);
        let (key, nonce, ad) = (
            &SmacKey::<R, T>::new(array(input.key)),
            array(input.nonce),
            input.ad,
        );
        let plain = key.mac(nonce, input.message);
        use_parts::<SmacKey<R, T>>(input, plain.as_ref());
        use_stream(
            || Smac::<R, T>::new(array(input.key), array(input.nonce)),
            input.message,
            plain.as_ref(),
        );
        let job = |message| AdJob {
            key,
            nonce,
            ad,
            message,
        };
        let jobs = Vec::from_iter(prefixes(input.message, 17).into_iter().map(job));
        use_batch(
            &jobs,
            &output.tag,
            SmacKey::mac_batch_with_ad,
            SmacKey::verify_batch_with_ad,
        );
        output
    })
}

pub fn smac_lanes<R: Rate, const N: usize, const T: usize>(
    _: PhantomData<SmacKey<Aggregated<R, N>, T>>,
    spec: Spec,
) -> Scheme
where
    [u8; T]: TagSize,
{
    let name = spec.label.clone();
    Scheme::from_spec(spec, move |input| {
        if const { matches!(N, 2 | 3 | 16) } {
            return use_smac::<Aggregated<R, N>, T>(&name, input, N);
        }
        // The lane count is a value to the kernels, so `dyn-mac` reaches them with far less to compile.
        let key = SmacKey::<Aggregated<R, N>, T>::new(array(input.key));
        let tag = |ad| key.mac_with_ad(array(input.nonce), ad, input.message);
        use_by_name(&name, input, tag(&[]).as_ref());
        tag(input.ad).as_ref().to_vec().into()
    })
}
