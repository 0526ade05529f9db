//! Signatures from a stranger: any text, any bytes, and genuine ones that have been changed.

use crate::data::{Bytes, Choice};
use arbitrary::Arbitrary;
use dyn_mac::{Algorithm, KeyConfig, Keyring, Signature};
use std::sync::LazyLock;

#[derive(Arbitrary, Debug)]
pub struct Call {
    primary: Choice,
    fields: Vec<Bytes>,
    text: String,
    bytes: Vec<u8>,
    index: Choice,
}

/// Without a nonce, and with each length of one. Their IDs are their indices.
const ALGORITHMS: [Algorithm; 4] = [
    Algorithm::Smac12ZeroNonce,
    Algorithm::HmacSha256,
    Algorithm::LeMac,
    Algorithm::Smac34x3,
];

/// The same keys, with each as the primary one.
static KEYRINGS: LazyLock<[Keyring; 4]> = LazyLock::new(|| {
    let configs = || {
        (0..)
            .zip(ALGORITHMS)
            .map(|(id, algorithm)| KeyConfig::new(id, algorithm, &[7; 32]))
    };
    [0, 1, 2, 3].map(|primary_id| Keyring::new(b"fuzz", primary_id, configs()).unwrap())
});

impl Call {
    pub fn run(&self) {
        let keyring = self.primary.of(&*KEYRINGS);
        let fields = Vec::from_iter(self.fields.iter().take(30).map(Bytes::to_vec));
        let fields = &Vec::from_iter(fields.iter().map(Vec::as_slice));
        let genuine = keyring.sign(fields);
        let genuine_text = genuine.to_string();
        assert_eq!(
            KEYRINGS[0].verify(fields, &genuine),
            Ok(keyring.primary_id())
        );

        let check_bytes =
            |bytes: &[u8]| assert_eq!(keyring.verify(fields, bytes).is_ok(), *bytes == *genuine);
        let index = self.index.below(genuine.len() + 1);
        check_bytes(&self.bytes);
        check_bytes(&[&genuine[..index], &self.bytes].concat());

        let (head, tail) = genuine_text.split_at(self.index.below(genuine_text.len()));
        for text in [
            &self.text,
            &genuine_text,
            &[head, &self.text, &tail[1..]].concat(),
        ] {
            match text.parse::<Signature>() {
                Ok(signature) => {
                    assert_eq!(&signature.to_string(), text);
                    check_bytes(&signature);
                }
                Err(_) => assert_ne!(text, &genuine_text),
            }
        }
    }
}
