//! One message in several slices, as parts and as fields.

use crate::data::{Bytes, Choice};
use arbitrary::Arbitrary;
use conformance::input::{Input, Spec};
use lemac::MacKey;
use std::sync::LazyLock;

#[derive(Arbitrary, Debug)]
pub struct Call {
    scheme: Choice,
    nonce: u8,
    slices: Vec<Bytes>,
    bad_bit: Choice,
}

type Check = fn(&Call, &Spec, &[u8]);

/// One key type for each driver.
static SCHEMES: LazyLock<Vec<(Spec, Check)>> = LazyLock::new(|| {
    let mut schemes: Vec<(Spec, Check)> = Vec::new();
    macro_rules! add {
        (mac $family:ident [$key:ty, $($others:ty),*] $spec:expr) => {
            schemes.push(($spec, check::<$key>))
        };
        (aead $($rest:tt)*) => {};
    }
    scheme_list::for_each_scheme!(parts, add);
    schemes
});

impl Call {
    pub fn run(&self, key: &[u8]) {
        let (spec, check) = self.scheme.of(&SCHEMES);
        check(self, spec, key);
    }
}

fn check<K: MacKey>(call: &Call, spec: &Spec, key: &[u8]) {
    let key = &key[..spec.key_len];
    let nonce: &K::Nonce = &aes_round::Array::filled(call.nonce);
    let expected = |message: &[u8]| {
        let input = Input {
            key,
            nonce: nonce.as_ref(),
            ad: &[],
            message,
        };
        spec.expect(input).tag
    };
    let expanded = K::new_from_slice(key).unwrap();
    let slices = Vec::from_iter(call.slices.iter().take(30).map(Bytes::to_vec));
    let slices = &Vec::from_iter(slices.iter().map(Vec::as_slice));

    let mut tag = expected(&slices.concat());
    assert_eq!(expanded.mac_parts(nonce, slices).as_ref(), tag);
    assert!(expanded.verify_parts(nonce, slices, &tag).is_ok());
    call.bad_bit.flip(&mut tag);
    assert!(expanded.verify_parts(nonce, slices, &tag).is_err());

    let framed = |field: &&[u8]| [&(field.len() as u64).to_le_bytes(), *field].concat();
    let mut tag = expected(&Vec::from_iter(slices.iter().flat_map(framed)));
    assert_eq!(expanded.mac_fields(nonce, slices).as_ref(), tag);
    assert!(expanded.verify_fields(nonce, slices, &tag).is_ok());
    call.bad_bit.flip(&mut tag);
    assert!(expanded.verify_fields(nonce, slices, &tag).is_err());
}
