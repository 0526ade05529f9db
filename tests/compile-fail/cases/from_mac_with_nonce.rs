use lemac::{KeyIvInit, NoncedLeMac};
use smac::{KeyInit, Smac1Key};

fn main() {
    dyn_mac::from_mac(NoncedLeMac::new(&[7; 16].into(), &[1; 16].into()));
    dyn_mac::from_mac(Smac1Key::new(&[7; 32].into()).start(&[1; 16]));
}
