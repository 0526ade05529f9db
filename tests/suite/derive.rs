//! Derived keys are a stored format. `derived-keys.json` has one for each kind of name.

use crate::support::vectors::directory;
use areion::{Areion256Opp, Areion512Kwf, Areion512Opp, Kwf, Opp256, Otr256};
use conformance::aead::AeadKey;
use conformance::key_wrap::WrapKey;
use digest::{KeyInit, Mac};
use mac_common::{DeriveError, MacKey};
use smac::chacha20::{ChaCha20, XChaCha20};
use smac::*;

// Keys do not show their bytes, so each is known by an output.

fn mac<K: MacKey>(key: K) -> Vec<u8> {
    key.mac(&aes_round::Array::filled(1), b"hello")
        .as_ref()
        .to_vec()
}

fn drop_in(mac: impl Mac) -> Vec<u8> {
    mac.chain_update(b"hello").finalize().into_bytes().to_vec()
}

fn seal<A: AeadKey + AeadInOut>(key: A) -> Vec<u8> {
    key.seal(
        &aead::Nonce::<A>::default(),
        b"hello",
        (&mut [0; 3][..]).into(),
    )
    .unwrap()
}

fn wrap<const N: usize>(key: Kwf<N>) -> Vec<u8> {
    key.wrap(b"hello", &[1; N])
}

#[test]
fn derived_keys_are_the_known_ones() {
    let file = std::fs::read(directory().with_file_name("derived-keys.json")).unwrap();
    let file: serde_json::Value = serde_json::from_slice(&file).unwrap();
    let bytes = |value: &serde_json::Value| hex::decode(value.as_str().unwrap()).unwrap();
    let (secret, context, mut unused) = (
        bytes(&file["secret"]),
        bytes(&file["context"]),
        file["keys"].clone(),
    );
    let mut known = |name: &str| {
        unused.as_object_mut().unwrap().remove(name);
        bytes(file["keys"].get(name).expect(name))
    };

    macro_rules! check {
        ($($name:literal, $output:ident, $type:ty;)+) => {$(
            let expected = <$type>::new_from_slice(&known($name)).unwrap();
            assert_eq!($output(<$type>::derive(&secret, &context).unwrap()), $output(expected), $name);
            assert_eq!(<$type>::derive(&secret[..15], &context).err(), Some(DeriveError::ShortSecret(15)));
        )+};
    }
    check! {
        "lemac", mac, lemac::LeMacKey;
        "lemac-zero-nonce", drop_in, lemac::LeMac;
        "lemac-x2", mac, lemac::LeMacX2Key;
        "lemac-x2-zero-nonce", drop_in, lemac::LeMacX2;
        "lemac-0", mac, lemac::hazmat::LeMac0Key;
        "petitmac", mac, petitmac::PetitMacKey;
        "petitmac-zero-nonce", drop_in, petitmac::PetitMac;
        "jean-nikolic", mac, jean_nikolic::JeanNikolicKey;
        "jean-nikolic-zero-nonce", drop_in, jean_nikolic::JeanNikolic;
        "smac-1", mac, Smac1Key;
        "smac-3/4", mac, Smac34Key;
        "smac-1/2", mac, Smac12Key;
        "smac-1/2-zero-nonce", drop_in, Smac256;
        "smac-1-tag4", mac, SmacKey<Rate1, 4>;
        "smac-1x1", mac, Smac1xKey<1>;
        "smac-1x16", mac, Smac1xKey<16>;
        "smac-3/4x3-tag15", mac, SmacKey<Aggregated<Rate34, 3>, 15>;
        "aes128-ctr-smac-1", seal, Aes128CtrSmac1;
        "aes128-ctr-smac-1", seal, SmacAead<Ctr96<aes::Aes128>>;
        "aes128enc-ctr-smac-1", seal, SmacAead<Ctr96<aes::Aes128Enc>>;
        "aes256-ctr-smac-1", seal, Aes256CtrSmac1;
        "aes256-ctr-smac-1-tag8", seal, Aes256CtrSmac<Rate1, 8>;
        "aes256-ctr-smac-1/2", seal, Aes256CtrSmac12;
        "aes256-ctr-smac-3/4", seal, SmacAead<Ctr96<aes::Aes256>, Rate34, 20>;
        "chacha20-smac-1", seal, SmacAead<ChaCha20>;
        "xchacha20-smac-1", seal, SmacAead<XChaCha20>;
        "aegis-128l", seal, aes_aegis::Aegis128L;
        "aegis-128l-tag32", seal, aes_aegis::Aegis128LWithTag<32>;
        "aegis-256", seal, aes_aegis::Aegis256;
        "aegis-256-tag32", seal, aes_aegis::Aegis256WithTag<32>;
        "areion256-opp", seal, Areion256Opp;
        "areion256-opp-key32", seal, Opp256<32, 16>;
        "areion256-otr-tag32", seal, Otr256<16, 32>;
        "areion256-otr-key32-tag32", seal, Otr256<32, 32>;
        "areion512-opp", seal, Areion512Opp;
        "areion512-kwf", wrap, Areion512Kwf;
        "areion512-kwf-len12", wrap, Kwf<12>;
    }
    // `dyn-mac` tests this one.
    known("hmac-sha256");
    assert_eq!(unused, serde_json::json!({}));
}
