//! Compares `aes-aegis` with the `aegis` crate on random inputs, singly and in batches, on every back end.
//!
//! The argument `injected` gives the two different associated data, which must fail.

use aes_aegis::{AeadInOut, Aegis128LWithTag, Aegis256WithTag, KeyInit, Packet};
use aes_round::Backend;
use fastrand::Rng;

const BATCH_COUNT: usize = 10;
const PACKET_COUNT: usize = 24;

fn draw_bytes(random: &mut Rng, len: usize) -> Vec<u8> {
    (0..len).map(|_| random.u8(..)).collect()
}

macro_rules! compare_batch {
    ($random:expr, $is_injected:expr, $ours:ty, $peer:ty, $key_len:literal, $tag_len:literal) => {{
        let random = $random;
        let ad_len = random.usize(..70);
        let inputs = Vec::from_iter((0..PACKET_COUNT).map(|_| {
            let [key, nonce]: [[u8; $key_len]; 2] =
                [(); 2].map(|()| [(); _].map(|()| random.u8(..)));
            let len = random.usize(..2000) >> random.u8(..6);
            (
                key,
                nonce,
                draw_bytes(random, ad_len),
                draw_bytes(random, len),
            )
        }));
        let keys = Vec::from_iter(inputs.iter().map(|(key, ..)| <$ours>::new(key.into())));
        let mut buffers = Vec::from_iter(inputs.iter().map(|(.., message)| message.clone()));
        let packets = inputs.iter().zip(&keys).zip(&mut buffers);
        let mut packets =
            Vec::from_iter(packets.map(|(((_, nonce, ad, _), key), buffer)| Packet {
                key,
                nonce,
                ad,
                buffer,
            }));
        let mut tags = [[0; $tag_len]; PACKET_COUNT];
        <$ours>::seal_batch(&mut packets, &mut tags).unwrap();

        for (index, (key, nonce, ad, message)) in inputs.iter().enumerate() {
            let peer_ad = if $is_injected { &b"injected"[..] } else { ad };
            let (mut ciphertext, tag) = <$peer>::new(key, nonce).encrypt(message, peer_ad);
            assert!(
                *packets[index].buffer == ciphertext && tags[index] == tag,
                "a batch disagrees"
            );
            let mut sealed = message.clone();
            let single_tag =
                keys[index].encrypt_inout_detached(nonce.into(), ad, sealed.as_mut_slice().into());
            assert!(
                sealed == ciphertext && single_tag == Ok(tag.into()),
                "a single call disagrees"
            );
            keys[index]
                .decrypt_inout_detached(
                    nonce.into(),
                    ad,
                    ciphertext.as_mut_slice().into(),
                    &tag.into(),
                )
                .unwrap();
            assert_eq!(&ciphertext, message);
        }
        <$ours>::open_batch(&mut packets, &tags, &mut [false; PACKET_COUNT]).unwrap();
        assert!(
            buffers
                .iter()
                .eq(inputs.iter().map(|(.., message)| message))
        );
    }};
}

fn main() {
    use aegis::{aegis128l::Aegis128L, aegis256::Aegis256};

    let is_injected = std::env::args().any(|argument| argument == "injected");
    let mut random = Rng::with_seed(1);
    for backend in Backend::available() {
        backend.select().unwrap();
        for _ in 0..BATCH_COUNT {
            compare_batch!(
                &mut random,
                is_injected,
                Aegis128LWithTag<16>,
                Aegis128L<16>,
                16,
                16
            );
            compare_batch!(
                &mut random,
                is_injected,
                Aegis128LWithTag<32>,
                Aegis128L<32>,
                16,
                32
            );
            compare_batch!(
                &mut random,
                is_injected,
                Aegis256WithTag<16>,
                Aegis256<16>,
                32,
                16
            );
            compare_batch!(
                &mut random,
                is_injected,
                Aegis256WithTag<32>,
                Aegis256<32>,
                32,
                32
            );
        }
        println!(
            "{} inputs agree on {backend}",
            4 * BATCH_COUNT * PACKET_COUNT
        );
    }
}
