//! What a scheme supplies to the EWCDM construction.

use crate::tasks::{Batch, Finish, Storage, Update};
use aes_round::internal::{BatchKernel, Dispatcher, Grouped, StackMark, Words};
use aes_round::{Array, Cpu, Vector, Word, dispatch};

/// A step function and its sizes. The [crate's front page](crate) has an example.
///
/// Sizes that do not fit together are a compile-time error where the scheme's key is first made.
pub trait Scheme: Copy + Send + Sync + 'static {
    /// The name that `Debug` and `AlgorithmName` show.
    const NAME: &'static str;
    /// The name to which `derive` binds its keys. Changing it changes them.
    const DERIVATION_NAME: &'static str = Self::NAME;
    /// The second byte of each subkey's counter block.
    const DOMAIN: u8 = 0;
    /// How many words of each lane's state start as subkeys. The rest start at zero.
    const KEYED: usize;
    /// How many words of each lane's state are folded into the hash.
    const FOLDED: usize;
    /// How many all-zero blocks follow the padded message.
    const BLANK_STEPS: usize;

    /// One lane's state.
    type State<T: Copy>: Array<T>;
    /// What one lane absorbs in one step.
    type Block<T: Copy>: Array<T>;
    /// `[T; 1]`, or `[T; 2]` for two states that take the message's words in turn.
    type Lanes<T: Copy>: Array<T>;
    /// One item for each of the keyed and the folded words of all lanes, and 11 more.
    type Subkeys<T: Copy>: Array<T>;
    /// The vector in which a batch runs, one message per lane.
    type Batch<C: Cpu>: Vector;

    /// One step. Mark it `#[inline(always)]`.
    fn step<V: Vector>(state: Self::State<V>, block: Self::Block<V>) -> Self::State<V>;

    #[doc(hidden)]
    fn run_update(task: &mut Update<'_, Self>) -> StackMark {
        dispatch(task)
    }

    #[doc(hidden)]
    fn run_finish(task: &mut Finish<'_, Self>) -> StackMark {
        dispatch(task)
    }

    #[doc(hidden)]
    fn run_batch(dispatcher: Dispatcher, task: &mut Batch<'_, Self>) -> Grouped {
        task.plan_and_run(dispatcher)
    }
}

/// Goes inside an `impl` of [`Scheme`], and compiles that scheme's kernels once, in its own crate.
///
/// Without it they are compiled in every crate that uses the scheme, at every edit.
#[macro_export]
macro_rules! compile_kernels {
    () => {
        #[inline(never)]
        fn run_update(
            task: &mut $crate::internal::Update<'_, Self>,
        ) -> $crate::internal::StackMark {
            $crate::internal::dispatch(task)
        }

        #[inline(never)]
        fn run_finish(
            task: &mut $crate::internal::Finish<'_, Self>,
        ) -> $crate::internal::StackMark {
            $crate::internal::dispatch(task)
        }

        #[inline(never)]
        fn run_batch(
            dispatcher: $crate::internal::Dispatcher,
            task: &mut $crate::internal::Batch<'_, Self>,
        ) -> $crate::internal::Grouped {
            $crate::internal::BatchKernel::plan_and_run(task, dispatcher)
        }
    };
}

/// Sizes that follow from a scheme's own.
pub(crate) trait Sizes: Scheme {
    const LANES: usize = Self::Lanes::<()>::LEN;
    const STATE_WORDS: usize = Self::State::<()>::LEN;
    const BLOCK_WORDS: usize = Self::Block::<()>::LEN;
    /// A row is one block for every lane.
    const ROW_WORDS: usize = Self::LANES * Self::BLOCK_WORDS;
    const ALL_KEYED: usize = Self::LANES * Self::KEYED;
    const ALL_FOLDED: usize = Self::LANES * Self::FOLDED;
    const SUBKEYS: usize = {
        assert!(matches!(Self::LANES, 1 | 2) && matches!(Self::ROW_WORDS, 1..=16));
        assert!(Self::KEYED <= Self::STATE_WORDS && Self::FOLDED <= Self::STATE_WORDS);
        let subkeys = Self::Subkeys::<()>::LEN;
        assert!(subkeys == Self::ALL_KEYED + Self::ALL_FOLDED + 11 && matches!(subkeys, 12..=256));
        subkeys
    };
}

impl<S: Scheme> Sizes for S {}

impl<S: Scheme> Storage for S {
    type SubkeyWords = Words<S::Subkeys<Word>>;
    type SavedState = Words<S::State<Word>, S::Lanes<S::State<Word>>>;
}

pub(crate) type SavedState<S> = <S as Storage>::SavedState;
