use crate::{Example, encode_utf16};
use sha2::{Digest, Sha256};

const HEX: &str = "00112233445566778899aabbccddeeff";

fn raw() -> Vec<u8> {
    (0..16).map(|i| 0x11 * i).collect()
}

#[test]
fn hex_is_the_same_key_however_it_was_saved() {
    let example = Example::new(env!("CARGO_BIN_EXE_file-tag"));
    example.write("key", raw());
    example.write("data", "hello");
    example.succeeds("tag data tag --key key");
    let padded = format!("\u{feff} {}\r\n\r\n", HEX.to_uppercase());
    let files = [HEX.into(), format!("{HEX}\n").into(), padded.clone().into()];
    for file in files.into_iter().chain(encode_utf16(&padded)) {
        example.write("key", file);
        for key in ["key", "hex:key"] {
            let output = example.succeeds(&format!("verify data tag --key {key}"));
            assert_eq!(output, "the tag is right\n");
        }
    }
    example.fails("verify data tag --key raw:key", "has 76 bytes");
    example.write("key", &HEX[1..]);
    example.fails("verify data tag --key key", "31 hex digits, an odd number");
    example.fails("verify data tag --key hex:data", "data is not hex");
}

#[test]
fn hex_text_is_a_raw_key_only_with_the_prefix() {
    let example = Example::new(env!("CARGO_BIN_EXE_file-crypt"));
    example.write("data", "hello");
    example.write("key", HEX);
    example.succeeds("encrypt data sealed --key raw:key");
    for action in ["encrypt data", "decrypt sealed"] {
        let args = format!("{action} output --key key");
        example.fails(&args, "has 32 hex digits, but the key must be 32 raw bytes");
        example.fails(&args, "raw:key");
    }
    assert_eq!(example.file_count(), 3);
    example.succeeds("decrypt sealed opened --key raw:key");
    assert_eq!(example.read("opened"), b"hello");
}

#[test]
fn a_secret_in_hex_equals_its_raw_bytes_for_every_mac() {
    let http = Example::new(env!("CARGO_BIN_EXE_http-tag"));
    http.write("body", "");
    http.write("raw", raw());
    for mac in ["lemac", "hmac-sha256"] {
        let server = http.serve(&format!("--mac {mac} --key raw serve 0"));
        let [little_endian, big_endian] = encode_utf16(&format!("\u{feff}{HEX}"));
        for file in [big_endian, little_endian, format!("{HEX}\n").into()] {
            http.write("key", file);
            let headers = http.succeeds(&format!("--mac {mac} --key key sign body"));
            let response = crate::http_tag::send(&server, "POST /", &headers, "");
            assert_eq!(response, "200 accepted 0 bytes");
        }
    }
}

#[test]
fn other_text_is_an_error_that_names_the_raw_prefix() {
    let mut files = vec![vec![b'\n'; 16]];
    for text in [
        &format!("0x{HEX}"),
        &format!("0X{HEX}"),
        &format!("{HEX}\u{1a}"),
        "sixteen-letters!",
        "thirty-two letters, no line end.",
        "ABEiM0RVZneImaq7zN3u/w==",
        "größte Überraschung\n",
        "общий секрет службы\n",
    ] {
        for text in [text.to_owned(), format!("\u{feff}{text}")] {
            files.extend(encode_utf16(&text));
            files.push(text.into());
        }
    }
    // Hex in UTF-16 without a BOM, and with a BOM and a line end in another encoding.
    files.extend(encode_utf16(HEX));
    files.extend(encode_utf16(&format!("\u{feff}{HEX}")).map(|file| [file, vec![b'\n']].concat()));

    for (program, args) in [
        (env!("CARGO_BIN_EXE_file-crypt"), "decrypt key output"),
        (env!("CARGO_BIN_EXE_file-tag"), "tag key output"),
        (env!("CARGO_BIN_EXE_http-tag"), "--mac lemac sign key"),
        (env!("CARGO_BIN_EXE_http-tag"), "--mac hmac-sha256 sign key"),
        (env!("CARGO_BIN_EXE_udp"), "receive 0 --count 0"),
    ] {
        let example = Example::new(program);
        for file in &files {
            example.write("key", file);
            example.fails(&format!("--key key {args}"), "write raw:key");
            assert_eq!(example.file_count(), 1);
            if program.contains("udp") {
                example.succeeds(&format!("--key raw:key {args}"));
            }
        }
    }
}

#[test]
fn pseudorandom_bytes_are_raw() {
    let example = Example::new(env!("CARGO_BIN_EXE_file-tag"));
    let key_file = examples::KeyFile::from(example.directory.path().join("key").into_os_string());
    for seed in 0..500u32 {
        let bytes = Sha256::digest(seed.to_le_bytes());
        for key in [&bytes[..16], &bytes[..]] {
            example.write("key", key);
            assert_eq!(*key_file.read_secret().unwrap(), key);
        }
    }
}

#[test]
fn a_secret_has_a_minimum_and_a_maximum_length() {
    let http = Example::new(env!("CARGO_BIN_EXE_http-tag"));
    for (file, cause) in [
        (&HEX.as_bytes()[2..], "has 30 hex digits, but the key must"),
        (&[7; 15], "has 15 bytes, but the key must be at least 16"),
        (&[7; 513], "key has more than 512 bytes"),
        (&[], "key is empty"),
    ] {
        http.write("key", file);
        http.fails("--mac lemac --key key sign key", cause);
    }
}
