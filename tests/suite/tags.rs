//! Tags as values, as text and in `serde`.

use crate::support::flip;
use lemac::{Generate, Key, KeyInit, LeMac, LeMacKey, Mac, Tag, TagError};

const BYTES: [u8; 4] = [0x0a, 0xbc, 0xde, 0xf0];

#[test]
fn equality_sees_every_bit_and_the_length() {
    let tag = Tag::from(BYTES);
    assert!(tag == tag.clone() && tag == BYTES && tag == BYTES[..]);
    assert!(BYTES == tag && BYTES.to_vec() == tag);
    for wrong in (0..32).map(|bit| flip(&BYTES, bit)) {
        assert!(tag != wrong && tag != Tag::try_from(&wrong[..]).unwrap());
    }
    assert!(tag != BYTES[..3] && tag != [&BYTES[..], &[0]].concat() && tag != BYTES[..0]);
    assert_eq!(format!("{tag:?}"), "Tag { .. }");
}

#[test]
fn hex_as_people_write_it() {
    let tag = Tag::from(BYTES);
    assert_eq!(
        format!("{tag} {tag:x} {tag:X}"),
        "0abcdef0 0abcdef0 0ABCDEF0"
    );
    for text in [
        "0abcdef0",
        "0ABCDEF0",
        "0aBcDeF0",
        " 0abcdef0\r\n",
        "\t0abcdef0\u{a0}",
    ] {
        assert_eq!(text.parse(), Ok(tag.clone()), "{text:?}");
    }
    for (text, actual) in [
        ("", 0),
        ("0abcdef", 7),
        ("0abcdef00", 9),
        ("0a bc de f0", 11),
        ("0x0abcdef0", 10),
    ] {
        assert_eq!(
            text.parse::<Tag<4>>(),
            Err(TagError::Digits {
                expected: 8,
                actual
            })
        );
    }
    for text in ["0abcdefg", "0abc ef0", "+abcdef0", "0abcdeé", "0abcdefé"] {
        assert_eq!(text.parse::<Tag<4>>(), Err(TagError::NotHex), "{text:?}");
    }
    let error = Tag::<4>::try_from(&[0; 5][..]).unwrap_err();
    assert_eq!(error.to_string(), "the tag has 5 bytes, but must have 4");
}

#[test]
fn format_options_act_as_on_a_string() {
    let (tag, text) = (Tag::from(BYTES), "0abcdef0");
    macro_rules! check {
        ($($format:literal),+) => {$(assert_eq!(format!($format, tag), format!($format, text));)+};
    }
    check!(
        "{:.3}",
        "{:.0}",
        "{:.20}",
        "{:12}",
        "{:>12}",
        "{:*^13.4}",
        "{:4}",
        "{:#}"
    );
    assert_eq!(
        format!("{tag:#x} {tag:#X} {tag:.4X} {tag:>#12x} {tag:#.6x}"),
        "0x0abcdef0 0x0ABCDEF0 0ABC   0x0abcdef0 0x0abc"
    );
    assert_eq!(format!("{0}|{0:#x}", Tag::from([])), "|0x");
    assert_eq!(format!("{:#x}", Tag::from([0xab])), "0xab");
}

#[test]
fn serde_writes_hex_for_people_and_bytes_for_machines() {
    let tag = Tag::from(BYTES);
    assert_eq!(serde_json::to_string(&tag).unwrap(), "\"0abcdef0\"");
    assert_eq!(
        serde_json::from_str::<Tag<4>>("\" 0ABCDEF0\\n\"").unwrap(),
        tag
    );
    let error = serde_json::from_str::<Tag<4>>("\"0abc\"").unwrap_err();
    assert!(error.to_string().contains("must have 8 hex digits"));

    let mut room = [0; 8];
    let bytes = postcard::to_slice(&tag, &mut room).unwrap();
    assert_eq!(bytes[1..], BYTES);
    assert_eq!(postcard::from_bytes(bytes), Ok(tag));
    assert!(postcard::from_bytes::<Tag<5>>(bytes).is_err());
}

#[test]
fn generated_keys_differ_and_a_streams_result_becomes_a_tag() {
    let keys = [(); 2].map(|()| Key::<LeMacKey>::generate());
    assert_ne!(keys[0], keys[1]);
    let tag = Tag::from(LeMac::new(&keys[0]).chain_update(b"hello").finalize());
    assert_eq!(tag, LeMacKey::new(&keys[0]).mac(&[0; 16], b"hello"));
}

#[test]
fn verification_takes_a_tag_an_array_or_a_slice() {
    let (key, nonce) = (
        &<smac::Smac1Key as smac::KeyInit>::new(&[7; 32].into()),
        &[1; 16],
    );
    for (tag, is_valid) in [(key.mac(nonce, b"a"), true), (key.mac(nonce, b"b"), false)] {
        let array: [u8; 16] = *tag;
        let results = [
            key.verify(nonce, b"a", &tag),
            key.verify(nonce, b"a", &array),
            key.verify_slice(nonce, b"a", &tag),
            key.verify_slice(nonce, b"a", &array),
            key.verify_slice(nonce, b"a", &array[..]),
            key.verify_parts(nonce, &[b"", b"a"], &tag),
            key.verify_with_ad(nonce, b"", b"a", &tag),
            key.verify_slice_with_ad(nonce, b"", b"a", &array[..]),
        ];
        assert_eq!(results.map(|result| result.is_ok()), [is_valid; 8]);
        assert!(
            key.verify_slice_with_ad(nonce, b"", b"a", &array[..15])
                .is_err()
        );
    }
}
