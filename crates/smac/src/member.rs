//! A member of the family, known at compile time or at run time.

use crate::drivers::tasks::Parameters;
use crate::{Aggregated, Mode, Rate};
use core::marker::PhantomData;

/// Where a key and its streams get their [`Parameters`].
pub trait Member: Copy + Send + Sync + 'static {
    /// The mode, or with a lane count at run time the widest one.
    type Mode: Mode;

    /// The member that `KeyInit` makes.
    const DEFAULT: Self;

    /// The rate and the lane count, as values.
    fn get_parameters(&self) -> &Parameters;
}

/// One word for each lane of a member.
pub(crate) type Row<P> = <<P as Member>::Mode as crate::mode::Layout>::Row;

/// The mode `M`.
#[derive(Clone, Copy)]
pub struct Fixed<M>(PhantomData<M>);

impl<M: Mode> Member for Fixed<M> {
    type Mode = M;

    const DEFAULT: Self = Self(PhantomData);

    #[inline(always)]
    fn get_parameters(&self) -> &Parameters {
        const { &Parameters::of::<M>() }
    }
}

/// The aggregated modes of the rate `R`, so that 48 names in `dyn-mac` need only three types.
#[derive(Clone, Copy)]
pub struct AnyLanes<R>(Parameters, PhantomData<R>);

impl<R> AnyLanes<R> {
    /// Changes the lane count.
    ///
    /// # Panics
    ///
    /// Unless it is from 1 to 16.
    pub fn set_lanes(&mut self, lanes: u8) {
        assert!(matches!(lanes, 1..=16));
        self.0.lanes = Some(lanes);
    }
}

impl<R: Rate> Member for AnyLanes<R> {
    type Mode = Aggregated<R, 16>;

    const DEFAULT: Self = Self(Parameters::of::<Self::Mode>(), PhantomData);

    #[inline(always)]
    fn get_parameters(&self) -> &Parameters {
        &self.0
    }
}
