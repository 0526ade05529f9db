use crate::{Example, bytes, encode_utf16};
use ct_codecs::{Decoder, Hex};
use lemac::{KeyInit, LeMacKey};

fn tagged(data: &[u8]) -> Example {
    let example = Example::new(env!("CARGO_BIN_EXE_file-tag"));
    example.write("key", [7; 16]);
    example.write("data", data);
    example.succeeds("tag data tag --key key");
    example
}

#[test]
fn verifies_files_and_pipes_until_they_change() {
    for len in [0, 1, 200_000] {
        let example = tagged(&bytes(len));
        example.succeeds("verify data tag --key key");
        example.succeeds("verify - tag --key key < data");
        example.write("data", bytes(len + 1));
        example.fails("verify data tag --key key", "the tag is invalid");
    }
}

#[test]
fn stores_a_fresh_nonce_and_the_lemac_tag_of_the_whole_file() {
    let data = bytes(200_000);
    let example = tagged(&data);
    example.succeeds("tag data again --key key");
    assert_ne!(example.read("tag")[..32], example.read("again")[..32]);

    let line = example.read("tag");
    let field = |offset: usize| {
        let bytes = Hex::decode_to_vec(&line[offset..][..32], None).unwrap();
        *bytes.as_array().unwrap()
    };
    assert!(
        LeMacKey::new(&[7; 16].into())
            .verify(&field(0), &data, &field(33))
            .is_ok()
    );
}

#[test]
fn bad_input_is_named_and_harms_no_file() {
    let example = tagged(b"hello");
    let tag = example.read("tag");
    example.write("long-key", [7; 17]);
    example.write("short-tag", &tag[..35]);
    example.fails("tag data tag --key key", "exists already");
    example.fails("tag missing new --key key", "cannot open missing");
    example.fails("tag . new --key key", "is a directory");
    example.fails("tag data new --key missing", "cannot read the key file");
    example.fails("tag data new --key raw:data", "has 5 bytes");
    example.fails(
        "tag data new --key long-key",
        "has 17 bytes, but the key must be 16",
    );
    example.fails(
        "verify data short-tag --key key",
        "cannot read a nonce and a tag in hex from short-tag",
    );
    assert_eq!((example.read("tag"), example.file_count()), (tag, 5));
}

#[test]
fn a_tag_file_may_be_utf_16_and_has_a_size_limit() {
    let example = tagged(b"hello");
    let line = String::from_utf8(example.read("tag")).unwrap();
    for file in encode_utf16(&format!("\u{feff}{line}")) {
        example.write("tag", file);
        example.succeeds("verify data tag --key key");
    }
    example.write("tag", format!("{line:1024}trailing data"));
    example.fails("verify data tag --key key", "more than 1024 bytes");
}

#[test]
fn the_tag_file_may_be_a_standard_stream() {
    let example = tagged(b"hello");
    example.write("tag", example.succeeds("tag data - --key key"));
    assert_eq!(example.file_count(), 3);
    example.succeeds("verify data - --key key < tag");

    // The tag of an empty file would match whatever is left of standard input.
    let example = tagged(b"");
    example.fails(
        "verify - - --key key < tag",
        "cannot both be standard input",
    );
}
