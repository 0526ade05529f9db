//! The calls that each kind of scheme gets. Those of `use_*` must agree, and give one output.

use aes_round::Array;
use areion::{AeadInOut, AeadKey, Areion512Kwf, Areion512Md, Digest, Packet};
use lemac::{Job, KeyInit, Mac, MacKey};
use std::hint::black_box;

/// One call under a key that is already expanded.
pub type Timed = Box<dyn FnMut(&mut [u8])>;

// Each scheme takes as much of these as it needs.
pub const KEY: [u8; 32] = *b"a key of thirty-two bytes, whole";
pub const NONCE: [u8; 16] = [1; 16];
pub const AD: &[u8] = &[2; 70];

/// More than the widest vector of a batch holds.
const JOBS: usize = 17;

fn new<K: KeyInit>() -> K {
    K::new_from_slice(&KEY[..K::key_size()]).unwrap()
}

pub fn use_mac<K: MacKey>(message: &[u8]) -> Vec<u8> {
    let (key, nonce) = (&new::<K>(), &Array::filled(NONCE[0]));
    let tag = key.mac(nonce, message).as_ref().to_vec();
    assert!(key.verify_slice(nonce, message, &tag).is_ok());

    let (head, tail) = message.split_at(message.len() / 3);
    let stream = key.start(nonce).chain_update(head).chain_update(tail);
    assert!(stream.verify_slice(&tag).is_ok());
    assert!(key.verify_parts(nonce, &[head, tail], &tag).is_ok());

    let jobs = Vec::from_iter((0..JOBS).map(|i| Job {
        key,
        nonce,
        message: if i % 8 == 0 { message } else { &head[..7] },
    }));
    let mut tags = vec![Array::filled(0); JOBS];
    K::mac_batch(&jobs, &mut tags).unwrap();
    assert_eq!(tags[JOBS - 1].as_ref(), tag);
    assert!(K::verify_batch(&jobs, &tags, &mut [false; JOBS]).is_ok());
    tag
}

pub fn time_mac<K: MacKey + 'static>() -> Timed {
    let (key, nonce) = (new::<K>(), Array::filled(NONCE[0]));
    Box::new(move |message| _ = black_box(key.mac(&nonce, message)))
}

pub fn use_drop_in<M: KeyInit + Mac + Clone>(message: &[u8]) -> Vec<u8> {
    new::<M>()
        .clone()
        .chain_update(message)
        .finalize()
        .into_bytes()
        .to_vec()
}

pub fn time_drop_in<M: KeyInit + Mac + Clone + 'static>() -> Timed {
    let mac = new::<M>();
    Box::new(move |message| _ = black_box(mac.clone().chain_update(message).finalize()))
}

fn nonce<A: AeadInOut>() -> areion::aead::Nonce<A> {
    areion::aead::Nonce::<A>::from_fn(|_| NONCE[0])
}

fn seal_and_open<A: AeadInOut + KeyInit>(message: &[u8]) -> Vec<u8> {
    let (key, nonce, mut buffer) = (new::<A>(), &nonce::<A>(), message.to_vec());
    let tag = key.encrypt_inout_detached(nonce, AD, buffer.as_mut_slice().into());
    let tag = tag.unwrap();
    let sealed = [&buffer[..], &tag].concat();
    let mut open = |ad| key.decrypt_inout_detached(nonce, ad, buffer.as_mut_slice().into(), &tag);
    assert!(open(&AD[1..]).is_err() && open(AD).is_ok());
    assert_eq!(buffer, message);
    sealed
}

pub fn time_aead<A: AeadInOut + KeyInit + 'static>() -> Timed {
    let (key, nonce) = (new::<A>(), nonce::<A>());
    Box::new(move |buffer| _ = black_box(key.encrypt_inout_detached(&nonce, &[], buffer.into())))
}

/// Gives the ciphertext and then the tag.
pub fn use_aead<A: AeadKey<Nonce: Array<u8>> + AeadInOut + KeyInit>(message: &[u8]) -> Vec<u8> {
    let sealed = seal_and_open::<A>(message);
    let (key, nonce) = (&new::<A>(), &Array::filled(NONCE[0]));
    let mut buffers = vec![message[..7].to_vec(); JOBS];
    buffers[0] = message.to_vec();
    let mut packets = Vec::from_iter(buffers.iter_mut().map(|buffer| Packet {
        key,
        nonce,
        ad: AD,
        buffer,
    }));
    let mut tags = [A::TagBytes::filled(0); JOBS];
    A::seal_batch(&mut packets, &mut tags).unwrap();
    assert_eq!([&packets[0].buffer[..], tags[0].as_ref()].concat(), sealed);
    A::open_batch(&mut packets, &tags, &mut [false; JOBS]).unwrap();
    assert_eq!(buffers[0], message);
    sealed
}

pub fn use_md(message: &[u8]) -> Vec<u8> {
    let digest = Areion512Md::digest(message);
    let (mut messages, mut digests) = ([&message[..7]; JOBS], [[0; 32]; JOBS]);
    messages[0] = message;
    Areion512Md::digest_batch(&messages, &mut digests).unwrap();
    assert_eq!(digests[0], digest[..]);
    digest.to_vec()
}

pub fn time_md() -> Timed {
    Box::new(|message| _ = black_box(Areion512Md::digest(message)))
}

/// Gives the permuted whole blocks, and then their hashes.
pub fn use_blocks(message: &[u8]) -> Vec<u8> {
    let blocks = message.as_chunks().0;
    let (mut permuted, mut hashes) = (blocks.to_vec(), vec![[0; 32]; blocks.len()]);
    areion::permute512_batch(&mut permuted);
    areion::dm512_batch(blocks, &mut hashes).unwrap();
    let output = [permuted.as_flattened(), hashes.as_flattened()].concat();
    areion::inverse512_batch(&mut permuted);
    assert_eq!(permuted, blocks);
    output
}

pub fn time_blocks() -> Timed {
    Box::new(|message| areion::permute512_batch(message.as_chunks_mut().0))
}

/// Takes the message as associated data.
pub fn use_wrap(message: &[u8]) -> Vec<u8> {
    let key = new::<Areion512Kwf>();
    let wrapped = key.wrap_key(message, &NONCE);
    assert_eq!(key.unwrap_key(message, &wrapped), Ok(NONCE));
    wrapped.to_vec()
}

pub fn time_wrap() -> Timed {
    let key = new::<Areion512Kwf>();
    Box::new(move |message| _ = black_box(key.wrap_key(message, &NONCE)))
}
