//! Signatures are a stored format, and come from strangers.

use crate::bytes;
use dyn_mac::{Algorithm, KeyConfig, Keyring, KeyringError, Signature, SignatureError};
use serde_json::Value;

const FIELDS: &[&[u8]] = &[b"alice", b"read"];

fn config(id: u32, algorithm: Algorithm) -> KeyConfig {
    KeyConfig::new(id, algorithm, &[7; 32])
}

fn with_one_key(algorithm: Algorithm) -> Keyring {
    Keyring::new(b"tokens", 5, [config(5, algorithm)]).unwrap()
}

#[test]
fn known_signatures_verify() {
    let file: Value =
        serde_json::from_str(include_str!("../../../../tests/signatures.json")).unwrap();
    let get_text = |value: &Value| value.as_str().unwrap().to_owned();
    let (secret, context) = (
        hex::decode(get_text(&file["secret"])).unwrap(),
        get_text(&file["context"]),
    );
    let cases = file["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 18);
    for case in cases {
        let (id, text) = (
            case["id"].as_u64().unwrap() as u32,
            get_text(&case["signature"]),
        );
        let algorithm: Algorithm = get_text(&case["algorithm"]).parse().unwrap();
        let keyring = Keyring::new(
            context.as_bytes(),
            id,
            [KeyConfig::new(id, algorithm, &secret)],
        )
        .unwrap();
        let fields = case["fields"].as_array().unwrap().iter();
        let fields = &Vec::from_iter(fields.map(|field| field.as_str().unwrap().as_bytes()));
        assert_eq!(
            keyring.verify(fields, &text.parse::<Signature>().unwrap()),
            Ok(id),
            "{case}"
        );
        // Only a nonce makes two signatures differ.
        assert_eq!(
            keyring.sign(fields).to_string() == text,
            algorithm.nonce_len() == 0,
            "{case}"
        );
    }
}

#[test]
fn a_rotation_keeps_old_signatures_until_their_key_is_removed() {
    let (old, new) = (
        config(1, Algorithm::HmacSha256),
        config(2, Algorithm::Smac12ZeroNonce),
    );
    let before = Keyring::new(b"tokens", 1, [old.clone()]).unwrap();
    let during = Keyring::new(b"tokens", 2, [new.clone(), old]).unwrap();
    let after = Keyring::new(b"tokens", 2, [new.clone()]).unwrap();
    let signatures = [before.sign(FIELDS), during.sign(FIELDS)];
    let verify_both = |keyring: &Keyring| {
        signatures
            .each_ref()
            .map(|signature| keyring.verify(FIELDS, signature))
    };
    assert_eq!(
        verify_both(&before),
        [Ok(1), Err(SignatureError::UnknownKey(2))]
    );
    assert_eq!(verify_both(&during), [Ok(1), Ok(2)]);
    assert_eq!(
        verify_both(&after),
        [Err(SignatureError::UnknownKey(1)), Ok(2)]
    );
    let other_context = Keyring::new(b"webhooks", 2, [new]).unwrap();
    assert_eq!(
        verify_both(&other_context)[1],
        Err(SignatureError::InvalidTag)
    );
}

#[test]
fn any_change_is_rejected_with_its_cause_and_without_an_allocation() {
    let long = bytes(1000, 0);
    for &algorithm in Algorithm::ALL {
        let keyring = with_one_key(algorithm);
        for fields in [FIELDS, &[&long[..30]; 40], &[&long]] {
            let signature = keyring.sign(fields);
            let (mut changed, extended) = (signature.to_vec(), [&signature[..], &long].concat());
            let allocations = allocation_counter::measure(|| {
                assert_eq!(keyring.verify(fields, &signature), Ok(5));
                assert_eq!(
                    keyring.verify(&fields[1..], &signature),
                    Err(SignatureError::InvalidTag)
                );
                for index in 0..changed.len() {
                    changed[index] ^= 1;
                    let expected = match index {
                        0..4 => SignatureError::UnknownKey(5 ^ 1 << (24 - 8 * index)),
                        _ => SignatureError::InvalidTag,
                    };
                    assert_eq!(keyring.verify(fields, &changed), Err(expected));
                    changed[index] ^= 1;
                }
                for len in (0..100).filter(|&len| len != signature.len()) {
                    assert_eq!(
                        keyring.verify(fields, &extended[..len]),
                        Err(SignatureError::Malformed)
                    );
                }
            });
            assert_eq!(allocations.count_total, 0, "{algorithm}");
        }
    }
}

#[test]
fn the_tag_binds_the_id_and_the_boundaries_of_fields() {
    let keyring = Keyring::new(
        b"",
        1,
        [1, 2].map(|id| config(id, Algorithm::Smac12ZeroNonce)),
    )
    .unwrap();
    let mut signature = keyring.sign(FIELDS).to_vec();
    assert_eq!(
        keyring.verify(&[b"alic", b"eread"], &signature),
        Err(SignatureError::InvalidTag)
    );
    signature[3] = 2;
    assert_eq!(
        keyring.verify(FIELDS, &signature),
        Err(SignatureError::InvalidTag)
    );
}

#[test]
fn nonces_do_not_repeat() {
    let keyring = with_one_key(Algorithm::Smac1);
    let nonces = std::collections::HashSet::<_>::from_iter(
        (0..1000).map(|_| keyring.sign(FIELDS)[4..20].to_vec()),
    );
    assert_eq!(nonces.len(), 1000);
}

#[test]
fn a_signature_has_one_text() {
    // 20 bytes leave two bits of the last character unused.
    let signature = with_one_key(Algorithm::LeMacZeroNonce).sign(FIELDS);
    let text = signature.to_string();
    assert_eq!(text.parse(), Ok(signature));
    let (head, last) = text.split_at(text.len() - 1);
    let other_bits = format!("{head}{}", char::from(last.as_bytes()[0] + 1));
    for changed in [
        other_bits,
        format!("{text}="),
        format!(" {text}"),
        format!("+{}", &text[1..]),
        format!("é{text}"),
        "".into(),
        text[..24].into(),
        "A".repeat(72),
        "A".repeat(1 << 20),
    ] {
        assert_eq!(changed.parse::<Signature>(), Err(SignatureError::Malformed));
    }
}

#[test]
fn an_invalid_configuration_is_an_error() {
    let algorithm = Algorithm::HmacSha256;
    let get_error = |primary_id, keys: Vec<_>| Keyring::new(b"", primary_id, keys).unwrap_err();
    let with_ids = |ids: &[u32]| Vec::from_iter(ids.iter().map(|&id| config(id, algorithm)));
    let with_secret = |len| vec![KeyConfig::new(1, algorithm, &bytes(len, 0))];
    assert_eq!(
        get_error(1, with_ids(&[3, 1, 3])),
        KeyringError::DuplicateId(3)
    );
    assert_eq!(
        get_error(2, with_ids(&[1, 3])),
        KeyringError::MissingPrimary(2)
    );
    assert_eq!(get_error(0, vec![]), KeyringError::MissingPrimary(0));
    assert_eq!(
        get_error(1, with_secret(15)),
        KeyringError::ShortSecret { id: 1, len: 15 }
    );
    assert_eq!(
        get_error(1, with_secret(1025)),
        KeyringError::LongSecret { id: 1, len: 1025 }
    );
    let endless = (0..).map(|id| config(id, algorithm));
    assert_eq!(
        Keyring::new(b"", 0, endless).unwrap_err(),
        KeyringError::TooManyKeys
    );
    assert!(
        [16, 1024]
            .iter()
            .all(|&len| Keyring::new(b"", 1, with_secret(len)).is_ok())
    );
}

#[test]
fn debug_shows_no_secret_and_no_tag() {
    let keyring = with_one_key(Algorithm::Smac12ZeroNonce);
    assert_eq!(
        format!("{keyring:?}"),
        r#"Keyring { primary_id: 5, keys: {5: "smac-1/2-zero-nonce"} }"#
    );
    let signature = std::thread::spawn(move || keyring.sign(FIELDS))
        .join()
        .unwrap();
    assert_eq!(format!("{signature:?}"), "Signature { key_id: 5, .. }");
}
