//! Tags and verifies with LeMac. Without the `lemac` feature it is the empty program to compare with.

fn main() {
    #[cfg(feature = "lemac")]
    {
        use lemac::{KeyInit, LeMacKey, Mac};
        use std::hint::black_box;

        let (nonce, message) = black_box((&[1; 16], &b"message"[..]));
        let key = LeMacKey::new(black_box(&[7; 16].into()));
        let tag = key.start(nonce).chain_update(message).finalize();
        assert!(key.verify(nonce, message, &tag.into_bytes().0).is_ok());
    }
}
