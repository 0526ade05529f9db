// Written by `sbox-bounds emit`. It needs the crates `aes-round` and `ewcdm`.

/// Six words, and six rounds for two words of message.
///
/// Found by `search`, as candidate 22 of seed 0 in the class of Jean and Nikolić's Figure 5.
/// It has that figure's row of their table, and need not be the figure.
#[derive(Clone, Copy, Debug)]
pub enum RingS6A6 {}

impl ewcdm::Scheme for RingS6A6 {
    const NAME: &str = "Ring-S6-A6";
    const KEYED: usize = 6;
    const FOLDED: usize = 6;
    const BLANK_STEPS: usize = 0;

    type State<T: Copy> = [T; 6];
    type Block<T: Copy> = [T; 2];
    type Lanes<T: Copy> = [T; 1];
    type Subkeys<T: Copy> = [T; 6 + 6 + 11];
    type Batch<C: aes_round::Cpu> = C::Wide;

    #[inline(always)]
    fn step<V: aes_round::Vector>(state: [V; 6], block: [V; 2]) -> [V; 6] {
        let [x0, x1, x2, x3, x4, x5] = state;
        let [m0, m1] = block;
        let [t0, t1, t2, t3, t4, t5] = V::rounds([
            (x5, m0),
            (x0, m0),
            (x1, m0),
            (x2, m1),
            (x3, m0),
            (x4, x5),
        ]);
        [t0, t1, t2, t3, t4, t5]
    }
}

/// Seven words, and six rounds for two words of message.
///
/// Found by `search`, as candidate 11 of seed 0 in the class of Jean and Nikolić's Figure 6.
/// It has that figure's row of their table, and need not be the figure.
#[derive(Clone, Copy, Debug)]
pub enum RingS7A6 {}

impl ewcdm::Scheme for RingS7A6 {
    const NAME: &str = "Ring-S7-A6";
    const KEYED: usize = 7;
    const FOLDED: usize = 7;
    const BLANK_STEPS: usize = 0;

    type State<T: Copy> = [T; 7];
    type Block<T: Copy> = [T; 2];
    type Lanes<T: Copy> = [T; 1];
    type Subkeys<T: Copy> = [T; 7 + 7 + 11];
    type Batch<C: aes_round::Cpu> = C::Wide;

    #[inline(always)]
    fn step<V: aes_round::Vector>(state: [V; 7], block: [V; 2]) -> [V; 7] {
        let [x0, x1, x2, x3, x4, x5, x6] = state;
        let [m0, m1] = block;
        let [t0, t1, t2, t3, t4, t5] = V::rounds([
            (x0, m0),
            (x1, x2),
            (x2, m0),
            (x3, x4 ^ m1),
            (x4, x5 ^ m0),
            (x5, m1),
        ]);
        [x0 ^ x6, t0, t1, t2, t3, t4, t5]
    }
}

/// Eight words, and six rounds for two words of message.
///
/// Found by `search`, as candidate 94 of seed 0 in the class of Jean and Nikolić's Figure 7.
/// It has that figure's row of their table, and need not be the figure.
#[derive(Clone, Copy, Debug)]
pub enum RingS8A6 {}

impl ewcdm::Scheme for RingS8A6 {
    const NAME: &str = "Ring-S8-A6";
    const KEYED: usize = 8;
    const FOLDED: usize = 8;
    const BLANK_STEPS: usize = 0;

    type State<T: Copy> = [T; 8];
    type Block<T: Copy> = [T; 2];
    type Lanes<T: Copy> = [T; 1];
    type Subkeys<T: Copy> = [T; 8 + 8 + 11];
    type Batch<C: aes_round::Cpu> = C::Wide;

    #[inline(always)]
    fn step<V: aes_round::Vector>(state: [V; 8], block: [V; 2]) -> [V; 8] {
        let [x0, x1, x2, x3, x4, x5, x6, x7] = state;
        let [m0, m1] = block;
        let [t0, t1, t2, t3, t4, t5] = V::rounds([
            (x0, m1),
            (x1, m0),
            (x2, x3),
            (x3, x4 ^ m0),
            (x4, x5),
            (x5, x6 ^ m1),
        ]);
        [x7 ^ m0, t0, t1, t2, t3, t4, t5, x6 ^ x7]
    }
}

/// Nine words, and nine rounds for three words of message.
///
/// Found by `search`, as candidate 27 of seed 0 in the class of Jean and Nikolić's Figure 8.
/// It has that figure's row of their table, and need not be the figure.
#[derive(Clone, Copy, Debug)]
pub enum RingS9A9 {}

impl ewcdm::Scheme for RingS9A9 {
    const NAME: &str = "Ring-S9-A9";
    const KEYED: usize = 9;
    const FOLDED: usize = 9;
    const BLANK_STEPS: usize = 0;

    type State<T: Copy> = [T; 9];
    type Block<T: Copy> = [T; 3];
    type Lanes<T: Copy> = [T; 1];
    type Subkeys<T: Copy> = [T; 9 + 9 + 11];
    type Batch<C: aes_round::Cpu> = C::Wide;

    #[inline(always)]
    fn step<V: aes_round::Vector>(state: [V; 9], block: [V; 3]) -> [V; 9] {
        let [x0, x1, x2, x3, x4, x5, x6, x7, x8] = state;
        let [m0, m1, m2] = block;
        let [t0, t1, t2, t3, t4, t5, t6, t7, t8] = V::rounds([
            (x8, m0),
            (x0, m0),
            (x1, m1),
            (x2, m2),
            (x3, m1),
            (x4, m2),
            (x5, x6),
            (x6, m0),
            (x7, m2),
        ]);
        [t0, t1, t2, t3, t4, t5, t6, t7, t8]
    }
}

/// Seven words, and five rounds for two words of message.
///
/// Found by `search`, as candidate 166 of seed 0 in the class of Jean and Nikolić's Figure 9.
/// It has that figure's row of their table, and need not be the figure.
#[derive(Clone, Copy, Debug)]
pub enum RingS7A5 {}

impl ewcdm::Scheme for RingS7A5 {
    const NAME: &str = "Ring-S7-A5";
    const KEYED: usize = 7;
    const FOLDED: usize = 7;
    const BLANK_STEPS: usize = 0;

    type State<T: Copy> = [T; 7];
    type Block<T: Copy> = [T; 2];
    type Lanes<T: Copy> = [T; 1];
    type Subkeys<T: Copy> = [T; 7 + 7 + 11];
    type Batch<C: aes_round::Cpu> = C::Wide;

    #[inline(always)]
    fn step<V: aes_round::Vector>(state: [V; 7], block: [V; 2]) -> [V; 7] {
        let [x0, x1, x2, x3, x4, x5, x6] = state;
        let [m0, m1] = block;
        let [t0, t1, t2, t3, t4] = V::rounds([
            (x1, V::zero()),
            (x2, m1),
            (x3, x4),
            (x4, x5 ^ m1),
            (x5, x6 ^ m0),
        ]);
        [x6, x0 ^ x1 ^ m0, t0, t1, t2, t3, t4]
    }
}

/// Eight words, and five rounds for two words of message.
///
/// Found by `search`, as candidate 69 of seed 0 in the class of Jean and Nikolić's Figure 10.
/// It has that figure's row of their table, and need not be the figure.
#[derive(Clone, Copy, Debug)]
pub enum RingS8A5 {}

impl ewcdm::Scheme for RingS8A5 {
    const NAME: &str = "Ring-S8-A5";
    const KEYED: usize = 8;
    const FOLDED: usize = 8;
    const BLANK_STEPS: usize = 0;

    type State<T: Copy> = [T; 8];
    type Block<T: Copy> = [T; 2];
    type Lanes<T: Copy> = [T; 1];
    type Subkeys<T: Copy> = [T; 8 + 8 + 11];
    type Batch<C: aes_round::Cpu> = C::Wide;

    #[inline(always)]
    fn step<V: aes_round::Vector>(state: [V; 8], block: [V; 2]) -> [V; 8] {
        let [x0, x1, x2, x3, x4, x5, x6, x7] = state;
        let [m0, m1] = block;
        let [t0, t1, t2, t3, t4] = V::rounds([
            (x0, x1 ^ m0),
            (x3, m0),
            (x4, m1),
            (x5, x6),
            (x6, x7 ^ m0),
        ]);
        [x7, t0, x1 ^ m1, x2 ^ x3 ^ m1, t1, t2, t3, t4]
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
        assert_checksum::<super::RingS6A6>(0xb97eccb572fdd494816b0f1677c5efb5);
        assert_checksum::<super::RingS7A6>(0xc410313fb4ebc6f0dc599181f541206f);
        assert_checksum::<super::RingS8A6>(0xf76540beed5841ce267060b12ed0130e);
        assert_checksum::<super::RingS9A9>(0x2f35ea9216dc484e1fd20ebebea7800a);
        assert_checksum::<super::RingS7A5>(0x63cad2c0c574069a71b907e8f91b0ffa);
        assert_checksum::<super::RingS8A5>(0x8ff1caa56e154ec6589e8d2b4e0762bd);
    }
}
