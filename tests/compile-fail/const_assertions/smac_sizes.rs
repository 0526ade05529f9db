use smac::{KeyInit, Rate1, Smac1xKey, SmacKey};

fn main() {
    SmacKey::<Rate1, 3>::from_128_bit_key(&[9; 16]);
    SmacKey::<Rate1, 17>::from_128_bit_key(&[9; 16]);
    Smac1xKey::<0>::new(&[7; 32].into());
    Smac1xKey::<17>::new(&[7; 32].into());
}
