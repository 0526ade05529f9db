//! The tag type, and HMAC by name.

use crate::{bytes, every_key, tag_of};
use dyn_mac::{Tag, TagError, by_name};

#[test]
fn hmac_takes_a_key_of_any_length() {
    // Tests 2 and 6 of RFC 4231.
    let compute_tag = |key, message| {
        by_name("hmac-sha256", key)
            .unwrap()
            .compute_tag(&[], message)
            .unwrap()
            .to_string()
    };
    assert_eq!(
        compute_tag(b"Jefe", b"what do ya want for nothing?"),
        "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"
    );
    assert_eq!(
        compute_tag(
            &[0xaa; 131],
            b"Test Using Larger Than Block-Size Key - Hash Key First"
        ),
        "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54"
    );
}

#[test]
fn every_key_returns_the_tag_that_it_writes() {
    for key in every_key() {
        let nonce = &bytes(key.nonce_len(), 1);
        let tag = key.compute_tag(nonce, b"hello").unwrap();
        assert!(tag == tag_of(&*key, nonce, b"hello") && tag != tag[1..]);
        assert!(key.compute_tag(&[0; 17], b"hello").is_err());
        assert_eq!(tag.to_string(), hex::encode(&tag));
        assert_eq!(
            format!(" {}\r\n", hex::encode_upper(&tag))
                .parse::<Tag>()
                .as_ref(),
            Ok(&tag)
        );

        let mut stream = key.start(nonce).unwrap();
        stream.update_field(b"hello");
        assert_eq!(
            stream.into_tag(),
            key.compute_fields_tag(nonce, &[b"hello"])
        );
    }
}

#[test]
fn a_tag_has_1_to_64_bytes() {
    for len in [0, 1, 64, 65, 300] {
        let is_valid = matches!(len, 1..=64);
        assert_eq!(Tag::try_from(&bytes(len, 0)[..]).is_ok(), is_valid);
        assert_eq!("ab".repeat(len).parse::<Tag>().is_ok(), is_valid);
    }
    assert_eq!(
        "abc".parse::<Tag>(),
        Err(TagError::Digits {
            expected: 4,
            actual: 3
        })
    );
    assert_eq!("zz".parse::<Tag>(), Err(TagError::NotHex));
    let tag: Tag = "c0ffee42".parse().unwrap();
    assert_eq!(format!("{tag:>6.4} {tag:?}"), "  c0ff Tag { .. }");
}
