//! Keyrings from JSON and TOML.

use dyn_mac::{Algorithm, KeyConfig, Keyring, Signature, Tag};

const DIGITS: &str = "c0ffee00c0ffee00c0ffee00c0ffee00";

fn load_json(secret: &str) -> Result<Keyring, String> {
    let keys = format!(r#"[{{"id": 2, "algorithm": "HMAC-SHA256", "secret": {secret}}}]"#);
    let json = format!(r#"{{"context": "tokens", "primary_id": 2, "keys": {keys}}}"#);
    serde_json::from_str(&json).map_err(|error| error.to_string())
}

#[test]
fn json_and_toml_give_the_keyring_that_new_gives() {
    let config = KeyConfig::new(2, Algorithm::HmacSha256, &hex::decode(DIGITS).unwrap());
    let expected = Keyring::new(b"tokens", 2, [config]).unwrap().sign(&[b"a"]);
    for digits in [
        DIGITS.into(),
        DIGITS.to_uppercase(),
        format!("0x{DIGITS}"),
        format!(" {DIGITS}\\r\\n"),
    ] {
        assert_eq!(
            load_json(&format!("\"{digits}\"")).unwrap().sign(&[b"a"]),
            expected
        );
        let toml = format!(
            "context = 'tokens'\r\nprimary-id = 2\r\n[[keys]]\r\nid = 2\r\nalgorithm = 'hmac_sha256'\r\nsecret = \"{digits}\""
        );
        assert_eq!(
            toml::from_str::<Keyring>(&toml).unwrap().sign(&[b"a"]),
            expected
        );
    }
}

#[test]
fn an_error_gives_the_cause_and_not_the_secret() {
    for (secret, cause) in [
        (format!("\"{}\"", &DIGITS[2..]), "key 2 has 15 bytes"),
        (format!("\"{DIGITS}0\""), "not an even number of hex digits"),
        (
            format!("\"{DIGITS}zz\""),
            "not an even number of hex digits",
        ),
        (format!("\"{}\"", DIGITS.repeat(65)), "over 2048 hex digits"),
        (
            "77777777777777777777777777777777".into(),
            "a string of hex digits",
        ),
        (
            format!("\"{DIGITS}\"}}, \"{DIGITS}\", {{\"id\": 3"),
            "expected a map of id",
        ),
        (
            format!("\"{DIGITS}\", \"primary\": true"),
            "unknown field `primary`",
        ),
    ] {
        let error = load_json(&secret).unwrap_err();
        assert!(
            error.contains(cause) && !error.contains("ffee") && !error.contains("777"),
            "{error}"
        );
    }
}

#[test]
fn a_misplaced_secret_is_not_quoted() {
    for toml in [
        format!("keys = '{DIGITS}'"),
        format!("keys = [{{ id = '{DIGITS}' }}]"),
        format!("{DIGITS} = 1"),
    ] {
        let error = toml::from_str::<Keyring>(&toml).unwrap_err();
        assert!(
            error.message().contains("expected") && !error.message().contains("ffee"),
            "{error}"
        );
    }
}

#[test]
fn signatures_and_tags_are_strings() {
    let signature = load_json(&format!("\"{DIGITS}\"")).unwrap().sign(&[]);
    let json = serde_json::to_string(&signature).unwrap();
    assert_eq!(json, format!("\"{signature}\""));
    assert_eq!(serde_json::from_str::<Signature>(&json).unwrap(), signature);
    assert!(serde_json::from_str::<Signature>("\"AAAA\"").is_err());

    let tag: Tag = serde_json::from_str("\"C0FFEE\"").unwrap();
    assert_eq!(serde_json::to_string(&tag).unwrap(), "\"c0ffee\"");
}

#[test]
fn a_toml_message_shows_no_part_of_a_mistyped_secret() {
    for secret in [
        "5a6b7c8d9e0x000102030405060708090a0b0c0d",
        "5a6b7c 000102030405060708090a0b",
    ] {
        let key = format!("{{ id = 1, algorithm = 'lemac', secret = '{secret}' }}");
        let text = format!("context = ''\nprimary_id = 1\nkeys = [{key}]");
        let error = toml::from_str::<Keyring>(&text).unwrap_err();
        let message = error.message();
        assert!(
            message.contains("line 3") && message.contains("hex digits"),
            "{message}"
        );
        assert!(!message.contains("5a6b"), "{message}");
    }
}
