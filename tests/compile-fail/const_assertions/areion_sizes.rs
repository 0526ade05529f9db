use areion::{KeyInit, Kwf, Opp256};

fn main() {
    Opp256::<16, 8>::new(&[7; 16].into());
    Kwf::<17>::new(&[7; 16].into());
    // This length needs the feature `hazmat`.
    Kwf::<0>::new(&[7; 16].into());
}
