//! `Ctr96` by itself, as a stream cipher.

use aes::cipher::BlockCipherEncrypt;
use smac::cipher::StreamCipher;
use smac::{Ctr96, KeyInit, KeyIvInit};

fn cipher() -> Ctr96<aes::Aes128> {
    Ctr96::new(&[7; 16].into(), &[9; 12].into())
}

#[test]
fn the_key_stream_encrypts_the_nonce_and_a_counter() {
    let mut stream = [[0xff; 16]; 3];
    cipher().write_keystream(stream.as_flattened_mut());
    for (i, word) in (0u32..).zip(stream) {
        let mut block = [9; 16];
        block[12..].copy_from_slice(&i.to_be_bytes());
        aes::Aes128::new(&[7; 16].into()).encrypt_block((&mut block).into());
        assert_eq!(word, block);
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn the_key_stream_has_exactly_the_counters_range() {
    let mut cipher = cipher();
    cipher.apply_keystream(&mut [0; 48]);
    let longest_message = 16 * ((1 << 32) - 3);
    assert!(cipher.check_remaining(longest_message).is_ok());
    assert!(cipher.check_remaining(longest_message + 1).is_err());
}

#[test]
fn debug_shows_no_state() {
    assert_eq!(format!("{:?}", cipher()), "Ctr96 { .. }");
}
