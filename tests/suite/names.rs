//! What the types and the errors say about themselves.

use aes_round::LengthMismatch;
use digest::KeyInit;
use digest::common::AlgorithmName;
use std::fmt::{self, Debug, Display};
use std::marker::PhantomData;

struct Name<T>(PhantomData<T>);

impl<T: AlgorithmName> Display for Name<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::write_alg_name(f)
    }
}

fn is_named<T: AlgorithmName + Debug + KeyInit>(name: &str) {
    assert_eq!(Name::<T>(PhantomData).to_string(), name);
    let debug = format!("{:?}", T::new(&Default::default()));
    assert!(
        debug.starts_with(name) && debug.ends_with("{ .. }"),
        "{debug}"
    );
}

#[test]
fn keyed_types_show_their_scheme() {
    is_named::<lemac::LeMacKey>("LeMac");
    is_named::<lemac::LeMacX2>("LeMac-x2");
    is_named::<lemac::hazmat::LeMac0Key>("LeMac-0");
    is_named::<petitmac::hazmat::PetitMacHash>("PetitMac");
    is_named::<jean_nikolic::JeanNikolicKey>("Jean-Nikolić");
    is_named::<smac::Smac1Key>("SMAC-1");
    is_named::<smac::Smac256>("Smac256");
    is_named::<smac::Smac12Key>("SMAC-1/2");
    is_named::<smac::Smac34xKey<7>>("SMAC-3/4×7");
    is_named::<smac::Aes256CtrSmac1>("AES-256-CTR-SMAC-1");
    is_named::<smac::Aes128CtrSmac1>("AES-128-CTR-SMAC-1");
    is_named::<smac::SmacAead<chacha20::ChaCha20>>("SMAC-1 AEAD");
    is_named::<aes_aegis::Aegis128L>("AEGIS-128L");
    is_named::<aes_aegis::Aegis256WithTag<32>>("AEGIS-256");
    is_named::<areion::Areion256Otr>("Areion256-OTR");
    is_named::<areion::Areion512Opp>("Areion512-OPP");
    is_named::<areion::Areion512Kwf>("Areion512-KWF");
}

#[test]
fn the_hash_shows_its_name() {
    let name = Name::<areion::Areion512Md>(PhantomData);
    assert_eq!(name.to_string(), "Areion512-MD");
    let core = areion::Areion512MdCore::default();
    assert_eq!(format!("{core:?}"), "Areion512MdCore { .. }");
}

#[test]
fn errors_give_their_cause() {
    let mismatch = LengthMismatch::check(&[(); 3], &[(); 2]).unwrap_err();
    assert!(mismatch.to_string().contains("3 inputs but 2 outputs"));
    assert!(areion::UnwrapError.to_string().contains("damaged"));
}
