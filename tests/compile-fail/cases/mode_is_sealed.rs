//! Complete but for the seal, so it compiles if the seal is removed.

#[derive(Clone, Copy)]
struct Custom;

impl smac::Mode for Custom {
    type Rate = smac::Rate1;
    type Nonce = [u8; 16];
}

fn main() {}
