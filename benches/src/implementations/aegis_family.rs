//! Our AEGIS.

use super::aead_batches::{self, Aead};
use super::calls::our_aead;
use crate::implementation::{Implementation, Work};
use scheme_list::input::Spec;

pub fn with_batches<A: Aead>(spec: Spec) -> Implementation {
    // The rounds of an update, and the updates of the start and the finish.
    let (rounds, fixed_updates) = if spec.key_len == 16 {
        (8.0, 17.0)
    } else {
        (6.0, 23.0)
    };
    let work = Work {
        block: spec.row,
        lanes: 1,
        narrow: rounds,
        wide: 0.0,
        chain: 1.0,
        fixed: rounds * fixed_updates,
    };
    aead_batches::add::<A>(our_aead::<A>(spec, work))
}
