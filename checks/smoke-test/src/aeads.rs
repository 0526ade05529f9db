//! Every interface of the AEADs and of the key wrap.

use crate::bytes::{assert_same, forged, prefixes};
use crate::scheme::Scheme;
use aes_round::Array;
use alloc::{vec, vec::Vec};
use areion::aead::inout::InOutBuf;
use areion::{AeadInOut, AeadKey, KeyInit, Kwf, Packet};
use scheme_list::input::{Input, Output, Spec, array};

fn seal_and_open<A: AeadInOut + KeyInit>(input: Input<'_>) -> Output {
    let (cipher, nonce, ad) = (A::new(array(input.key)), array(input.nonce), input.ad);
    let mut sealed = input.message.to_vec();
    let tag = cipher.encrypt_inout_detached(nonce, ad, sealed.as_mut_slice().into());
    let tag = tag.unwrap().to_vec();

    let open = |tag: &[u8]| {
        let mut opened = vec![0xa5; sealed.len()];
        let buffer = InOutBuf::new(&sealed, &mut opened).unwrap();
        let result = cipher.decrypt_inout_detached(nonce, ad, buffer, array(tag));
        result.map(|()| opened)
    };
    assert_same(&open(&tag).unwrap(), input.message);
    assert!(open(&forged(&tag)).is_err());

    let mut kept = sealed.clone();
    let result =
        cipher.decrypt_inout_detached(nonce, ad, kept.as_mut_slice().into(), array(&forged(&tag)));
    assert!(result.is_err());
    assert_same(&kept, &sealed);
    (sealed, tag).into()
}

pub fn aead<A: AeadKey<Nonce: Array<u8>> + AeadInOut + KeyInit>(spec: Spec) -> Scheme {
    let count = spec.count_batch_jobs();
    Scheme::from_spec(spec, move |input| {
        let Output { ciphertext, tag } = seal_and_open::<A>(input);
        let (key, nonce, ad) = (
            &A::new(array(input.key)),
            &Array::whole(input.nonce)[0],
            input.ad,
        );
        let mut buffers = Vec::from_iter(prefixes(input.message, count).into_iter().map(Vec::from));
        let mut packets = Vec::from_iter(buffers.iter_mut().map(|buffer| Packet {
            key,
            nonce,
            ad,
            buffer,
        }));
        let (mut tags, mut valid) = (vec![A::TagBytes::filled(0); count], vec![false; count]);
        A::seal_batch(&mut packets, &mut tags).unwrap();
        assert_same(tags[0].as_ref(), &tag);
        tags[0].as_mut()[0] ^= 1;
        assert!(A::open_batch(&mut packets, &tags, &mut valid).is_err());
        assert!(!valid[0] && !valid[1..].contains(&false));
        assert_same(&buffers[0], &ciphertext);
        assert_same(&buffers[1], &input.message[..buffers[1].len()]);
        Output { ciphertext, tag }
    })
}

fn key_wrap<const N: usize>() -> Scheme {
    Scheme::new("areion512-kwf", 16, Some(N), |input| {
        let (key, ad) = (Kwf::<N>::new(array(input.key)), input.ad);
        let wrapped = key.wrap_key(ad, array(input.message));
        assert_same(&key.unwrap_key(ad, &wrapped).unwrap(), input.message);
        assert!(key.unwrap_key(ad, array(&forged(&wrapped))).is_err());
        wrapped.to_vec().into()
    })
}

pub fn list_key_wraps() -> Vec<Scheme> {
    macro_rules! key_wraps {
        ($($n:literal)*) => { vec![$(key_wrap::<$n>()),*] };
    }
    key_wraps!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16)
}
