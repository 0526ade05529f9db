use crate::{Example, bytes};

const PREFIX: usize = 19;
const CHUNK: usize = 1 << 16;
const SEALED: usize = CHUNK + 16;

fn encrypted(len: usize) -> Example {
    let example = Example::new(env!("CARGO_BIN_EXE_file-crypt"));
    example.write("key", [7; 32]);
    example.write("plain", bytes(len));
    example.succeeds("encrypt plain sealed --key key");
    example
}

#[test]
fn round_trips_on_both_sides_of_a_chunk() {
    for len in [0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 3 * CHUNK] {
        let example = encrypted(len);
        assert_eq!(
            example.read("sealed").len(),
            PREFIX + len + 16 * (len / CHUNK + 1)
        );
        example.succeeds("decrypt - opened --key key < sealed");
        assert!(example.read("opened") == bytes(len));
    }
}

#[test]
fn each_run_has_its_own_key_stream() {
    let example = encrypted(32);
    example.succeeds("encrypt plain again --key key");
    let body = |name| example.read(name)[PREFIX..][..32].to_vec();
    assert_ne!(body("sealed"), body("again"));
    assert_ne!(body("sealed"), bytes(32));
}

#[test]
fn a_damaged_file_is_refused_and_leaves_nothing() {
    let example = encrypted(2 * CHUNK + 100);
    let sealed = example.read("sealed");
    let (prefix, chunks) = sealed.split_at(PREFIX);
    let [a, b, last] = Vec::from_iter(chunks.chunks(SEALED))[..] else {
        panic!("expected three chunks");
    };
    let mut flipped = sealed.clone();
    flipped[PREFIX + 2 * SEALED] ^= 1;
    let cut = [
        0,
        5,
        PREFIX,
        PREFIX + SEALED,
        PREFIX + 2 * SEALED,
        sealed.len() - 1,
    ];
    let altered = [
        flipped,
        [prefix, b, a, last].concat(),
        [prefix, a, last].concat(),
        [prefix, a, a, b, last].concat(),
        [&sealed, &[0][..]].concat(),
    ];
    for damaged in cut
        .map(|len| sealed[..len].to_vec())
        .into_iter()
        .chain(altered)
    {
        example.write("damaged", damaged);
        example.fails("decrypt damaged opened --key key", "cut short");
        assert_eq!(example.file_count(), 4);
    }
    example.write("key", [8; 32]);
    example.fails("decrypt sealed opened --key key", "the key is wrong");
    assert_eq!(example.file_count(), 4);
}

#[test]
fn no_file_is_replaced() {
    let example = encrypted(10);
    example.fails("encrypt plain plain --key key", "exists already");
    example.fails("decrypt sealed key --key key", "exists already");
    assert_eq!(
        (example.read("plain"), example.read("key")),
        (bytes(10), vec![7; 32])
    );
}

#[test]
fn only_ciphertext_goes_to_standard_output() {
    let example = encrypted(2 * CHUNK + 1);
    let decryption = example
        .command("decrypt sealed - --key key")
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&decryption.stderr);
    assert!(
        message.contains("cannot decrypt to standard output"),
        "{message}"
    );
    assert_eq!(
        (decryption.status.code(), decryption.stdout),
        (Some(1), vec![])
    );

    let encryption = example
        .command("encrypt plain - --key key")
        .output()
        .unwrap();
    assert!(encryption.status.success());
    assert_eq!(example.file_count(), 3);
    example.write("piped", encryption.stdout);
    example.succeeds("decrypt piped ./- --key key");
    assert!(example.read("-") == example.read("plain"));
}
