//! From a key to its subkeys, `Z[i] = AES(K, i || domain || zeros)`.
//! The last two are the keys of the final encryptions.

use crate::Scheme;
use crate::scheme::Sizes;
use crate::tasks::Core;
use aes_round::internal::KeySchedule;
use aes_round::{Cpu, Group, Kernel, Vector, Word, dispatch};

/// One kernel serves every scheme. It writes straight into the key.
pub(crate) struct Expand<'a> {
    key: &'a Word,
    domain: u8,
    subkeys: &'a mut [Word],
    nonce_cipher: &'a mut KeySchedule<11>,
    tag_cipher: &'a mut KeySchedule<11>,
}

impl<'a> Expand<'a> {
    #[inline(always)]
    pub fn new<S: Scheme>(
        key: &'a Word,
        core: &'a mut Core<S>,
        nonce_cipher: &'a mut KeySchedule<11>,
    ) -> Self {
        Self {
            key,
            domain: S::DOMAIN,
            subkeys: &mut core.subkeys.flat_mut()[..S::SUBKEYS],
            nonce_cipher,
            tag_cipher: &mut core.tag_cipher,
        }
    }
}

#[inline(never)]
pub(crate) fn expand(task: &mut Expand<'_>) {
    dispatch(task);
}

impl Kernel for &mut Expand<'_> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) {
        // The key's own schedule borrows the memory of one that is not needed yet.
        KeySchedule::set_keys([&mut *self.tag_cipher], C::X1::splat(self.key));
        if const { C::TUNING.compact } {
            self.subkeys::<C::X2>();
        } else {
            self.subkeys::<Group<C::Wide, 3>>();
        }
        let keys = C::X2::load(&self.subkeys[self.subkeys.len() - 2..]);
        KeySchedule::set_keys([&mut *self.nonce_cipher, &mut *self.tag_cipher], keys);
    }
}

impl Expand<'_> {
    #[cfg_attr(optimised, inline(always))]
    fn subkeys<V: Vector>(&mut self) {
        let counter = |i: usize| V::Lane::splat_halves(i as u64, 0);
        // Backwards, so that the two further key schedules can begin early.
        let mut first = self.subkeys.len();
        while first > 0 {
            first = first.saturating_sub(V::LANES);
            let base = counter(first + 256 * usize::from(self.domain));
            let blocks = V::from_lanes(|_| base).add_columns(V::from_lanes(counter));
            self.tag_cipher
                .encrypt(blocks)
                .store(&mut self.subkeys[first..]);
        }
    }
}
