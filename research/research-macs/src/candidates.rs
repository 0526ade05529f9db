// Written by `sbox-bounds emit`. It needs the crates `aes-round` and `ewcdm`.

/// Our reading of Appendix C.1 of the LeMac paper: seven rounds for four words of message.
///
/// The injections into X4 to X7 are the likeliest of four readings.
#[derive(Clone, Copy, Debug)]
pub enum CandidateC1 {}

impl ewcdm::Scheme for CandidateC1 {
    const NAME: &str = "Candidate-C1";
    const KEYED: usize = 10;
    const FOLDED: usize = 10;
    const BLANK_STEPS: usize = 5;

    type State<T: Copy> = [T; 15];
    type Block<T: Copy> = [T; 4];
    type Lanes<T: Copy> = [T; 1];
    type Subkeys<T: Copy> = [T; 10 + 10 + 11];
    type Batch<C: aes_round::Cpu> = C::Wide;

    #[inline(always)]
    fn step<V: aes_round::Vector>(state: [V; 15], block: [V; 4]) -> [V; 15] {
        let [x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, r0, r1, r2, r3, r4] = state;
        let [m0, m1, m2, m3] = block;
        let [t0, t1, t2, t3, t4, t5, t6] = V::rounds([
            (x2, m0),
            (x8, m1),
            (x0, m0),
            (x7, m3),
            (x4, r4),
            (x3, m1),
            (x5, r1 ^ m0),
        ]);
        [t0, t1, x2 ^ x9 ^ m2, x1 ^ m3, t2, t3, t4, t5, t6, x6, m2, r0, r1 ^ m3, r2, r3]
    }
}

/// Our reading of Appendix C.2 of the LeMac paper: six rounds for three words of message.
///
/// It adds no R0 to X1, which would be against the paper's normal form.
#[derive(Clone, Copy, Debug)]
pub enum CandidateC2 {}

impl ewcdm::Scheme for CandidateC2 {
    const NAME: &str = "Candidate-C2";
    const KEYED: usize = 7;
    const FOLDED: usize = 7;
    const BLANK_STEPS: usize = 2;

    type State<T: Copy> = [T; 11];
    type Block<T: Copy> = [T; 3];
    type Lanes<T: Copy> = [T; 1];
    type Subkeys<T: Copy> = [T; 7 + 7 + 11];
    type Batch<C: aes_round::Cpu> = C::Wide;

    #[inline(always)]
    fn step<V: aes_round::Vector>(state: [V; 11], block: [V; 3]) -> [V; 11] {
        let [x0, x1, x2, x3, x4, x5, x6, r0, r1, r2, r3] = state;
        let [m0, m1, m2] = block;
        let [t0, t1, t2, t3, t4, t5] = V::rounds([
            (x1, m0),
            (x0, m2),
            (x4, V::zero()),
            (x5, r3),
            (x6, m0 ^ m2),
            (x2, r1),
        ]);
        [t0, x1 ^ x3 ^ m1, t1, t2, t3, t4, t5, m1 ^ m2, r0, m1, r2]
    }
}

/// Our reading of Appendix C.3 of the LeMac paper: four rounds for two words of message.
#[derive(Clone, Copy, Debug)]
pub enum CandidateC3 {}

impl ewcdm::Scheme for CandidateC3 {
    const NAME: &str = "Candidate-C3";
    const KEYED: usize = 6;
    const FOLDED: usize = 10;
    const BLANK_STEPS: usize = 0;

    type State<T: Copy> = [T; 10];
    type Block<T: Copy> = [T; 2];
    type Lanes<T: Copy> = [T; 1];
    type Subkeys<T: Copy> = [T; 6 + 10 + 11];
    type Batch<C: aes_round::Cpu> = C::Wide;

    #[inline(always)]
    fn step<V: aes_round::Vector>(state: [V; 10], block: [V; 2]) -> [V; 10] {
        let [x0, x1, x2, x3, x4, x5, r0, r1, r2, r3] = state;
        let [m0, m1] = block;
        let [t0, t1, t2, t3] = V::rounds([
            (x4, m1),
            (x5, m1),
            (x0, m0),
            (x2, r0),
        ]);
        [x0 ^ x1 ^ m0, t0, t1, t2, t3, x3, r3 ^ m0, r0, r1, r2]
    }
}

/// Our reading of Appendix C.4 of the LeMac paper: two rounds for one word of message.
///
/// The paper's text never reads the memory, so the R2 in X1 is a repair.
#[derive(Clone, Copy, Debug)]
pub enum CandidateC4 {}

impl ewcdm::Scheme for CandidateC4 {
    const NAME: &str = "Candidate-C4";
    const KEYED: usize = 4;
    const FOLDED: usize = 7;
    const BLANK_STEPS: usize = 0;

    type State<T: Copy> = [T; 7];
    type Block<T: Copy> = [T; 1];
    type Lanes<T: Copy> = [T; 1];
    type Subkeys<T: Copy> = [T; 4 + 7 + 11];
    type Batch<C: aes_round::Cpu> = C::Wide;

    #[inline(always)]
    fn step<V: aes_round::Vector>(state: [V; 7], block: [V; 1]) -> [V; 7] {
        let [x0, x1, x2, x3, r0, r1, r2] = state;
        let [m0] = block;
        let [t0, t1] = V::rounds([
            (x2, m0),
            (x0, r2),
        ]);
        [t0, t1, x2 ^ x3 ^ m0, x1 ^ m0, r2 ^ m0, r0, r1]
    }
}

#[cfg(test)]
mod tests {
    use aes_round::{Array, Cpu, Kernel, Vector};
    use core::marker::PhantomData;

    /// Hashes a scheme's next states, from pseudorandom states and blocks.
    struct Checksum<S>(PhantomData<S>);

    impl<S: ewcdm::Scheme> Kernel for Checksum<S> {
        type Output = u128;

        fn run<C: Cpu>(self) -> u128 {
            const MULTIPLIER: u128 = 0x2360ed051fc65da44385df649fccf645;
            let (mut seed, mut checksum) = (0u128, 0u128);
            let (mut state, mut block) = (S::State::filled(C::X1::zero()), S::Block::filled(C::X1::zero()));
            for _ in 0..64 {
                for word in state.as_mut().iter_mut().chain(block.as_mut()) {
                    seed = seed.wrapping_mul(MULTIPLIER).wrapping_add(1);
                    *word = C::X1::splat(&(seed ^ (seed >> 64)).to_le_bytes());
                }
                for word in S::step(state, block).as_ref() {
                    checksum = checksum.rotate_left(61).wrapping_mul(MULTIPLIER) ^ u128::from_le_bytes(word.word(0));
                }
            }
            checksum
        }
    }

    /// `expected` comes from interpreting the design file on the same words.
    fn assert_checksum<S: ewcdm::Scheme>(expected: u128) {
        assert_eq!(aes_round::dispatch(Checksum::<S>(PhantomData)), expected, "{}", S::NAME);
    }

    #[test]
    fn each_step_agrees_with_its_design_on_random_words() {
        assert_checksum::<super::CandidateC1>(0x7fc9de460564553a051560c5a8db90cb);
        assert_checksum::<super::CandidateC2>(0x9b7116d7c77e755f9e997daea6e888d4);
        assert_checksum::<super::CandidateC3>(0x25ef2893f923e1916ff46e04e010ab9d);
        assert_checksum::<super::CandidateC4>(0x45f38efd71b4d3fb6352e57f3bad89de);
    }
}
