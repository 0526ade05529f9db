//! Frames must follow their format, open once, and be left as they were if they do not.

use crate::support::{flip, noise, on_each_backend, quick};
use aead_session::{
    Cipher, DeriveError, Frame, OpenError, Opener, SealError, Sealer, StartError, WINDOW_LEN,
};
use aes_aegis::{Aegis128L, Aegis256WithTag};
use conformance::allocations::unallocating;
use conformance::input::{Input, Spec};
use hex_literal::hex;
use scheme_list::specs;
use smac::Aes256CtrSmac1;

const SECRET: &[u8] = &[7; 32];
const HEADER: &[u8] = b"header";

fn start_session<A: Cipher>() -> (Sealer<A>, Opener<A>) {
    let sealer = Sealer::new(SECRET, b"context").unwrap();
    let opener = Opener::new(SECRET, b"context", &sealer.session_id()).unwrap();
    (sealer, opener)
}

/// The bytes for the counter and the tag start as garbage.
fn build_frame<A: Cipher>(header: &[u8], payload: &[u8]) -> Vec<u8> {
    let tag = vec![0xa5; Sealer::<A>::OVERHEAD - 8];
    [header, &[0xa5; 8], payload, &tag].concat()
}

fn seal<A: Cipher>(sealer: &Sealer<A>, payload: &[u8]) -> Vec<u8> {
    let mut frame = build_frame::<A>(HEADER, payload);
    unallocating(|| sealer.seal(&mut frame, HEADER.len())).unwrap();
    frame
}

/// Opens a copy, which an error must leave unchanged.
fn open<A: Cipher>(opener: &Opener<A>, frame: &[u8]) -> Result<Vec<u8>, OpenError> {
    let mut copy = frame.to_vec();
    let result =
        unallocating(|| opener.open(&mut copy, HEADER.len())).map(|payload| payload.to_vec());
    assert!(result.is_ok() || copy == frame);
    result
}

/// This frame was made with Python's `hmac` and the `aegis` crate, and is a stored format.
#[test]
fn the_documented_frame_opens() {
    let (secret, session_id) = (
        Vec::from_iter(0..32),
        std::array::from_fn(|i| 0xa0 + i as u8),
    );
    let opener = Opener::<Aegis128L>::new(&secret, b"example.com link v1", &session_id).unwrap();
    let frame = hex!("6865616465720000000000000102d41a7f5b3e292c79bd9e8de00156e159cc951f5e41");
    assert_eq!(open(&opener, &frame).unwrap(), b"hello");
}

#[test]
fn frames_follow_the_format_under_each_kind_of_cipher() {
    fn check<A: Cipher>(name: &str, spec: Spec) {
        let (sealer, opener) = start_session::<A>();
        let info = [
            name.as_bytes(),
            b"\0aead-session\0",
            &sealer.session_id(),
            b"context",
        ];
        let mut key = vec![0; spec.key_len];
        hkdf::Hkdf::<sha2::Sha256>::new(None, SECRET)
            .expand_multi_info(&info, &mut key)
            .unwrap();
        for (counter, len) in (0_u64..).zip([0, 5, 100]) {
            let (counter, message) = (&counter.to_be_bytes(), &noise(1, len));
            let nonce = &[&vec![0; spec.nonce_len - 8][..], counter].concat();
            let expected = spec.expect(Input {
                key: &key,
                nonce,
                ad: HEADER,
                message,
            });
            let frame = seal(&sealer, message);
            assert_eq!(
                frame,
                [HEADER, counter, &expected.ciphertext, &expected.tag].concat(),
                "{name}"
            );
            assert_eq!(open(&opener, &frame).as_ref(), Ok(message));
        }
    }
    type XChaCha20 = smac::chacha20::XChaCha20;
    check::<Aegis128L>("aegis-128l", specs::aegis(16, 16));
    check::<Aegis256WithTag<32>>("aegis-256-tag32", specs::aegis(32, 32));
    check::<Aes256CtrSmac1>(
        "aes256-ctr-smac-1",
        specs::fused_ctr_smac(256, specs::SMAC_1, 16),
    );
    check::<smac::SmacAead<XChaCha20>>(
        "xchacha20-smac-1",
        specs::cipher_smac::<XChaCha20>("XChaCha20", 24),
    );
    check::<areion::Areion256Opp>("areion256-opp", specs::areion256_opp(16, 16));
}

#[test]
fn each_session_and_context_has_its_own_key() {
    let ((sealer, _), (other_sealer, other_opener)) =
        (start_session::<Aegis128L>(), start_session::<Aegis128L>());
    let frame = seal(&sealer, &[0; 32]);
    assert_ne!(frame[14..46], seal(&other_sealer, &[0; 32])[14..46]);
    let other_context = Opener::<Aegis128L>::new(SECRET, b"other", &sealer.session_id()).unwrap();
    for opener in [&other_opener, &other_context] {
        assert_eq!(open(opener, &frame), Err(OpenError::InvalidTag));
    }
    assert_eq!(
        format!("{sealer:?} {other_opener:?}"),
        "Sealer { .. } Opener { .. }"
    );
}

#[test]
fn short_secrets_and_frames_are_errors() {
    let error = DeriveError::ShortSecret(15);
    assert_eq!(
        Sealer::<Aegis128L>::new(&[7; 15], b"").err(),
        Some(StartError::Derive(error))
    );
    assert_eq!(
        Opener::<Aegis128L>::new(&[7; 15], b"", &[0; 16]).err(),
        Some(error)
    );
    let (sealer, opener) = start_session::<Aegis128L>();
    for (len, header_len) in [
        (0, 0),
        (23, 0),
        (29, 6),
        (30, 31),
        (30, usize::MAX - 23),
        (30, usize::MAX),
    ] {
        let mut frame = vec![1; len];
        assert_eq!(
            sealer.seal(&mut frame, header_len),
            Err(SealError::ShortFrame)
        );
        assert_eq!(
            opener.open(&mut frame, header_len),
            Err(OpenError::ShortFrame)
        );
        assert_eq!(frame, vec![1; len]);
    }
    assert_eq!(seal(&sealer, b"")[6..14], [0; 8]);
}

/// A forged counter may be far ahead.
#[test]
fn a_forgery_does_not_move_the_window() {
    let (sealer, opener) = start_session::<Aegis128L>();
    let frame = seal(&sealer, b"hello");
    for bit in 0..8 * frame.len() {
        assert_eq!(
            open(&opener, &flip(&frame, bit)),
            Err(OpenError::InvalidTag)
        );
    }
    assert_eq!(open(&opener, &frame).unwrap(), b"hello");
    assert_eq!(open(&opener, &frame), Err(OpenError::Replay));
}

/// Opens `(session, frame)` pairs as one batch, which must leave each rejected frame unchanged.
fn open_batch<A: Cipher>(
    openers: &[Opener<A>],
    frames: &[(usize, Vec<u8>)],
) -> Vec<Result<Vec<u8>, OpenError>> {
    let (mut copies, mut results) = (frames.to_vec(), Vec::with_capacity(frames.len()));
    let batch = copies.iter_mut().map(|(session, bytes)| Frame {
        session: &openers[*session],
        bytes,
        header_len: HEADER.len(),
    });
    unallocating(|| Opener::open_batch(batch, |index, result| results.push((index, result))));
    assert!(results.iter().map(|&(index, _)| index).eq(0..frames.len()));
    let results = Vec::from_iter(
        results
            .into_iter()
            .map(|(_, result)| result.map(|payload| payload.to_vec())),
    );
    for ((result, copy), frame) in results.iter().zip(&copies).zip(frames) {
        assert!(result.is_ok() || copy == frame);
    }
    results
}

#[test]
fn a_batch_sees_the_window_as_its_earlier_frames_left_it() {
    let (sealer, opener) = start_session::<Aegis128L>();
    let sealed = Vec::from_iter((0..=WINDOW_LEN + 1).map(|_| seal(&sealer, b"x")));
    let last = sealed.len() - 1;
    let frames = [0, 0, last, 1, 2, last, 3, 4].map(|index| (0, sealed[index].clone()));
    let errors = Vec::from_iter(open_batch(&[opener], &frames).into_iter().map(Result::err));
    let (replay, too_old) = (Some(OpenError::Replay), Some(OpenError::TooOld));
    assert_eq!(
        errors,
        [None, replay, None, too_old, None, replay, None, None]
    );
    const { assert!(WINDOW_LEN >= 2048) };
}

#[test]
fn batches_of_several_sessions_equal_single_calls() {
    fn check<A: Cipher>(count: usize) {
        let mut random = fastrand::Rng::with_seed(count as u64);
        let (sealers, openers): (Vec<_>, Vec<_>) = (0..3).map(|_| start_session::<A>()).unzip();
        let new_opener = |sealer: &Sealer<A>| {
            Opener::<A>::new(SECRET, b"context", &sealer.session_id()).unwrap()
        };
        let single_openers = Vec::from_iter(sealers.iter().map(new_opener));

        // All frames lie in one buffer, and some are too short to seal.
        let sent = Vec::from_iter((0..count as u64).map(|seed| {
            let payload = noise(seed, random.usize(..300));
            let mut frame = build_frame::<A>(HEADER, &payload);
            frame.truncate(if random.u8(..10) == 0 {
                29
            } else {
                frame.len()
            });
            (random.usize(..3), payload, frame)
        }));
        let mut buffer = bytes::BytesMut::from_iter(sent.iter().flat_map(|(.., frame)| frame));
        let (mut rest, mut results) = (&mut buffer[..], Vec::with_capacity(count));
        let batch = sent.iter().map(|(session, _, frame)| Frame {
            session: &sealers[*session],
            bytes: rest.split_off_mut(..frame.len()).unwrap(),
            header_len: HEADER.len(),
        });
        unallocating(|| Sealer::seal_batch(batch, |_, result| results.push(result)));
        assert_eq!(results.len(), count);

        let (mut frames, mut counters) = (Vec::new(), [0_u64; 3]);
        for ((session, payload, frame), result) in sent.iter().zip(results) {
            let Ok(sealed) = result else {
                assert_eq!((frame.len(), result), (29, Err(SealError::ShortFrame)));
                frames.push((*session, frame.clone()));
                continue;
            };
            assert_eq!(sealed[6..14], counters[*session].to_be_bytes());
            counters[*session] += 1;
            assert_eq!(
                open(&new_opener(&sealers[*session]), sealed).as_ref(),
                Ok(payload)
            );
            frames.push((*session, sealed.to_vec()));
            match random.u8(..6) {
                0 => frames.push((*session, sealed.to_vec())),
                1 => frames.push((*session, flip(sealed, random.usize(..8 * sealed.len())))),
                _ => {}
            }
        }
        random.shuffle(&mut frames);
        let expected = Vec::from_iter(
            frames
                .iter()
                .map(|(session, frame)| open(&single_openers[*session], frame)),
        );
        assert_eq!(
            expected.iter().flatten().count() as u64,
            counters.iter().sum::<u64>()
        );
        assert_eq!(open_batch(&openers, &frames), expected);
    }
    let counts: &[usize] = if quick() {
        &[70]
    } else {
        &[0, 1, 9, 64, 65, 128, 200]
    };
    on_each_backend("sessions", || {
        for &count in counts {
            check::<Aegis128L>(count);
            check::<Aes256CtrSmac1>(count);
        }
    });
}

/// A sealer computes start states ahead, and a batch may take some of their counters.
#[test]
fn single_seals_between_batches_use_their_own_counters() {
    fn check<A: Cipher>() {
        let (sealer, opener) = start_session::<A>();
        for batch_len in [0, 1, 0, 3, 8, 0, 5, 16, 7] {
            for len in 0..11 {
                let payload = noise(2, 7 * len);
                assert_eq!(open(&opener, &seal(&sealer, &payload)), Ok(payload));
            }
            let mut frames = vec![build_frame::<A>(HEADER, b"payload"); batch_len];
            let batch = frames.iter_mut().map(|bytes| Frame {
                session: &sealer,
                bytes,
                header_len: HEADER.len(),
            });
            Sealer::seal_batch(batch, |_, result| {
                assert_eq!(open(&opener, result.unwrap()).unwrap(), b"payload");
            });
        }
    }
    on_each_backend("start states", || {
        check::<Aegis128L>();
        check::<Aegis256WithTag<32>>();
    });
}
