//! Complete but for the seal, so it compiles if the seal is removed.

use aes_round::{Backend, Cpu, Kernel, internal::Tuning};

struct Wrapper<C>(C);

impl<C: Cpu> Cpu for Wrapper<C> {
    const BACKEND: Backend = C::BACKEND;
    const TUNING: Tuning = C::TUNING;

    type X1 = C::X1;
    type X2 = C::X2;
    type X4 = C::X4;
    type Wide = C::Wide;
    type Several = C::Several;

    fn call<K: Kernel>(kernel: K) -> K::Output {
        C::call(kernel)
    }
}

fn main() {}
