//! The valid sizes nearest to those that `const_assertions/` rejects.

use areion::{Kwf, Opp256};
use smac::{KeyInit, Rate1, Smac1xKey, SmacKey};

fn main() {
    SmacKey::<Rate1, 4>::from_128_bit_key(&[9; 16]);
    SmacKey::<Rate1, 16>::from_128_bit_key(&[9; 16]);
    Smac1xKey::<1>::new(&[7; 32].into());
    Smac1xKey::<16>::new(&[7; 32].into());
    Opp256::<16, 16>::new(&[7; 16].into());
    Kwf::<16>::new(&[7; 16].into());
}
