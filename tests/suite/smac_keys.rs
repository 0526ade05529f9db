//! SMAC's short keys.

use crate::support::{noise, on_each_backend};
use conformance::input::array;
use conformance::mac::AnyKey;
use conformance::reference::smac::{RATE_1, RATE_1_2, RATE_3_4};
use smac::{Smac1Key, Smac1xKey, Smac12Key, Smac34Key};

#[test]
fn a_128_bit_key_is_k0_with_k1_zero() {
    let (short, iv, message) = (noise(15, 16), noise(16, 16), noise(17, 40));
    let long = [&short[..], &[0; 16]].concat();
    let short = array(&short);
    on_each_backend("from_128_bit_key", || {
        let keys: [(&dyn AnyKey, _); 3] = [
            (&Smac1Key::from_128_bit_key(short), RATE_1),
            (&Smac34Key::from_128_bit_key(short), RATE_3_4),
            (&Smac12Key::from_128_bit_key(short), RATE_1_2),
        ];
        for (key, rate) in keys {
            assert_eq!(key.mac(&iv, &message), rate.tag(&long, &iv, &[], &message));
        }
        let tag = AnyKey::mac(
            &Smac1xKey::<16>::from_128_bit_key(short),
            &iv[..15],
            &message,
        );
        assert_eq!(
            tag,
            RATE_1.aggregated_tag(16, &long, &iv[..15], &[], &message)
        );
    });
}
