//! Each way to a stream's tag must end the stream, or a second tag would repeat its nonce.

use lemac::{KeyInit, LeMacKey};

fn main() {
    let key = LeMacKey::new(&[7; 16].into());
    let mut stream = key.start(&[1; 16]);
    stream.write_tag(&mut [0; 16]);
    let rest = aes_round::internal::Message::new(b"");
    mac_common::internal::Absorb::finalize(&mut stream.state, 0, rest, &mut [0; 16]);
}
