//! The key type of a MAC that has no struct of its own.

use crate::keyed::Keyed;

/// The expanded key of any MAC, such as a scheme of your own in `ewcdm`. Make it once, and share it
/// between threads.
#[derive(Clone)]
pub struct Key<A>(A);

crate::forward!(keyed [A: Keyed] Key<A>(A));
crate::forward!(mac_key [A: Algorithm<TagBytes = [u8; N]>, const N: usize] Key<A>, nonce: A::Nonce, tag_len: N);
