//! Owned streams, parts and fields.

use crate::{bytes, every_key, tag_of};
use dyn_mac::{DynMac, DynMacKey, Error, by_name};
use std::{sync::Arc, thread};

/// Another crate's key, which has only the methods that it must have.
struct Minimal(Arc<dyn DynMacKey>);

impl DynMacKey for Minimal {
    fn nonce_len(&self) -> usize {
        self.0.nonce_len()
    }

    fn tag_len(&self) -> usize {
        self.0.tag_len()
    }

    fn mac(&self, nonce: &[u8], message: &[u8], tag: &mut [u8]) -> Result<(), Error> {
        self.0.mac(nonce, message, tag)
    }

    fn verify(&self, nonce: &[u8], message: &[u8], tag: &[u8]) -> Result<(), Error> {
        self.0.verify(nonce, message, tag)
    }

    fn start(&self, nonce: &[u8]) -> Result<Box<dyn DynMac + '_>, Error> {
        self.0.start(nonce)
    }

    fn start_owned(self: Arc<Self>, nonce: &[u8]) -> Result<Box<dyn DynMac>, Error> {
        self.0.clone().start_owned(nonce)
    }
}

fn shared_keys() -> impl Iterator<Item = Arc<dyn DynMacKey>> {
    let mut keys = every_key();
    keys.push(Box::new(Minimal(
        by_name("lemac", &[7; 16]).unwrap().into(),
    )));
    keys.into_iter().map(Arc::from)
}

#[test]
fn an_owned_stream_outlives_the_callers_key_and_changes_threads() {
    for key in shared_keys() {
        let (nonce, message) = (bytes(key.nonce_len(), 1), bytes(700, 2));
        let expected = tag_of(&*key, &nonce, &message);
        let streams = [(); 3].map(|()| key.clone().start_owned(&nonce).unwrap());
        let watcher = Arc::downgrade(&key);
        drop(key);

        let finish = move || {
            let [tagging, right, wrong] = streams.map(|mut mac| {
                message.chunks(77).for_each(|piece| mac.update(piece));
                mac
            });
            let mut tag = vec![0; tagging.tag_len()];
            tagging.finish(&mut tag).unwrap();
            assert_eq!(tag, expected);
            assert_eq!(right.check(&tag), Ok(()));
            tag[0] ^= 1;
            assert_eq!(wrong.check(&tag), Err(Error::WrongTag));
        };
        thread::spawn(finish).join().unwrap();
        assert_eq!(watcher.strong_count(), 0);
    }
}

#[test]
fn an_owned_stream_shares_the_key_and_keeps_no_message() {
    let key: Arc<dyn DynMacKey> = by_name("lemac", &[7; 16]).unwrap().into();
    let heap = allocation_counter::measure(|| {
        let mut mac = key.clone().start_owned(&[1; 16]).unwrap();
        mac.update(&[0; 5000]);
        assert_eq!(Arc::strong_count(&key), 2);
    });
    assert_eq!(heap.count_total, 1);
    assert!(heap.bytes_total < size_of::<lemac::LeMacKey>() as u64);
}

#[test]
fn only_a_stream_without_a_nonce_is_cloned_and_the_copies_are_independent() {
    for key in shared_keys() {
        let (nonce, message) = (bytes(key.nonce_len(), 1), bytes(700, 2));
        for prefix_len in [0, 1, 16, 63, 64, 129, 400] {
            let (prefix, suffix) = message.split_at(prefix_len);
            for mut mac in [key.start(&nonce), key.clone().start_owned(&nonce)].map(Result::unwrap)
            {
                mac.update(prefix);
                let copy = mac.try_clone();
                assert_eq!(copy.is_some(), nonce.is_empty());
                let Some(mut copy) = copy else { continue };
                copy.update(suffix);
                assert_eq!(mac.check(&tag_of(&*key, &[], prefix)), Ok(()));
                assert_eq!(copy.check(&tag_of(&*key, &[], &message)), Ok(()));
            }
        }
    }
}

#[test]
fn parts_are_joined_and_fields_follow_their_lengths() {
    let long = bytes(300, 3);
    let lists: [&[&[u8]]; 4] = [&[], &[b""], &[b"al", b"", b"ice"], &[b"x", &long, b"y"]];
    for key in shared_keys() {
        let (nonce, mut tag) = (bytes(key.nonce_len(), 1), vec![0; key.tag_len()]);
        for list in lists {
            key.mac_parts(&nonce, list, &mut tag).unwrap();
            assert_eq!(tag, tag_of(&*key, &nonce, &list.concat()));
            assert_eq!(key.verify_parts(&nonce, list, &tag), Ok(()));
            tag[0] ^= 1;
            assert_eq!(key.verify_parts(&nonce, list, &tag), Err(Error::WrongTag));

            let frame = |field: &&[u8]| [&(field.len() as u64).to_le_bytes(), *field].concat();
            let framed = Vec::from_iter(list.iter().flat_map(frame));
            key.mac_fields(&nonce, list, &mut tag).unwrap();
            assert_eq!(tag, tag_of(&*key, &nonce, &framed));
            assert_eq!(key.verify_fields(&nonce, list, &tag), Ok(()));

            let mut mac = key.start(&nonce).unwrap();
            list.iter().for_each(|field| mac.update_field(field));
            assert_eq!(mac.check(&tag), Ok(()));

            let longer = [list, &[b""]].concat();
            let result = key.verify_fields(&nonce, &longer, &tag);
            assert_eq!(result, Err(Error::WrongTag));
        }
    }
}

#[test]
fn wrong_lengths_are_errors() {
    for key in shared_keys() {
        let (nonce, tag) = (vec![0; key.nonce_len()], vec![0; key.tag_len()]);
        let all_give = |error, nonce: &[u8], tag: &[u8]| {
            let (error, mut room) = (Err(error), tag.to_vec());
            assert_eq!(key.mac_parts(nonce, &[b"a"], &mut room), error);
            assert_eq!(key.mac_fields(nonce, &[b"a"], &mut room), error);
            assert_eq!(key.verify_parts(nonce, &[b"a"], tag), error);
            assert_eq!(key.verify_fields(nonce, &[b"a"], tag), error);
            let owned = || key.clone().start_owned(nonce);
            assert_eq!(owned().and_then(|mac| mac.finish(&mut room)), error);
            assert_eq!(owned().and_then(|mac| mac.check(tag)), error);
            assert_eq!(room, tag);
        };
        let (expected, actual) = (nonce.len(), 3);
        all_give(Error::NonceLength { expected, actual }, b"odd", &tag);
        let (expected, actual) = (tag.len(), 3);
        all_give(Error::TagLength { expected, actual }, &nonce, b"odd");
    }
}
