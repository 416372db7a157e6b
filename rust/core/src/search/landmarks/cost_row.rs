//! One cell's costs for all the landmarks, laid out so that SIMD compares two rows at once.

use std::array::from_fn;

use wide::{f32x4, u16x8};

pub(in crate::search) const MAX_LANDMARKS: usize = 32;

/// The two layouts of a row. A search is compiled for each, so that neither pays for the choice.
pub(in crate::search) trait CostRow: Copy + Send + Sync + 'static {
    /// For a cell that is out of reach, or too far to count. A capped bound is still a bound.
    const FAR: u32;
    const UNREACHED: Self;

    fn column(&self, column: usize) -> u32;

    fn set_column(&mut self, column: usize, cost: u32);

    /// The greater cost in each column of two rows.
    fn highest(&self, other: &Self) -> Self;

    /// The smaller cost in each column of two rows.
    fn lowest(&self, other: &Self) -> Self;

    /// The most by which a column of this row exceeds the same column of `other`.
    fn excess_over(&self, other: &Self) -> u32;

    /// The greater of the excesses within two pairs of rows. For the second pair, the first of
    /// `amounts` is added and then the second is subtracted.
    fn greater_excess(first: [&Self; 2], second: [&Self; 2], amounts: Option<[u32; 2]>) -> u32;
}

/// A row in a single cache line. On a large map the costs have to be rounded.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(in crate::search) struct NarrowRow([u16; MAX_LANDMARKS]);

impl NarrowRow {
    #[inline(always)]
    fn excesses([ours, theirs]: [&Self; 2]) -> u16x8 {
        let pairs = ours.0.as_chunks().0.iter().zip(theirs.0.as_chunks().0);
        pairs.fold(u16x8::splat(0), |most, (&ours, &theirs)| {
            most.max(u16x8::from_array(ours).saturating_sub(u16x8::from_array(theirs)))
        })
    }
}

impl CostRow for NarrowRow {
    const FAR: u32 = u16::MAX as u32;
    const UNREACHED: Self = Self([u16::MAX; MAX_LANDMARKS]);

    fn column(&self, column: usize) -> u32 {
        self.0[column].into()
    }

    fn set_column(&mut self, column: usize, cost: u32) {
        self.0[column] = cost as u16;
    }

    #[inline]
    fn highest(&self, other: &Self) -> Self {
        Self(from_fn(|column| self.0[column].max(other.0[column])))
    }

    #[inline]
    fn lowest(&self, other: &Self) -> Self {
        Self(from_fn(|column| self.0[column].min(other.0[column])))
    }

    #[inline]
    fn excess_over(&self, other: &Self) -> u32 {
        Self::excesses([self, other]).reduce_max().into()
    }

    #[inline(always)]
    fn greater_excess(first: [&Self; 2], second: [&Self; 2], amounts: Option<[u32; 2]>) -> u32 {
        let mut second = Self::excesses(second);
        if let Some([more, less]) = amounts {
            second = second
                .saturating_add(u16x8::splat(more as u16))
                .saturating_sub(u16x8::splat(less as u16));
        }
        Self::excesses(first).max(second).reduce_max().into()
    }
}

/// Two cache lines of exact costs. They are whole numbers held as floats, which every processor can
/// compare four at a time.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(in crate::search) struct WideRow([f32; MAX_LANDMARKS]);

impl WideRow {
    #[inline(always)]
    fn excesses([ours, theirs]: [&Self; 2]) -> f32x4 {
        let pairs = ours.0.as_chunks().0.iter().zip(theirs.0.as_chunks().0);
        pairs.fold(f32x4::ZERO, |most, (&ours, &theirs)| {
            most.fast_max(f32x4::from_array(ours) - f32x4::from_array(theirs))
        })
    }

    #[inline]
    fn greatest(costs: f32x4) -> u32 {
        let [a, b, c, d] = costs.fast_trunc_int().to_array();
        a.max(b).max(c.max(d)) as u32
    }
}

impl CostRow for WideRow {
    /// The sum of two is still exact.
    const FAR: u32 = 1 << (f32::MANTISSA_DIGITS - 1);
    const UNREACHED: Self = Self([Self::FAR as f32; MAX_LANDMARKS]);

    fn column(&self, column: usize) -> u32 {
        self.0[column] as u32
    }

    fn set_column(&mut self, column: usize, cost: u32) {
        self.0[column] = cost as f32;
    }

    #[inline]
    fn highest(&self, other: &Self) -> Self {
        Self(from_fn(|column| self.0[column].max(other.0[column])))
    }

    #[inline]
    fn lowest(&self, other: &Self) -> Self {
        Self(from_fn(|column| self.0[column].min(other.0[column])))
    }

    #[inline]
    fn excess_over(&self, other: &Self) -> u32 {
        Self::greatest(Self::excesses([self, other]))
    }

    #[inline(always)]
    fn greater_excess(first: [&Self; 2], second: [&Self; 2], amounts: Option<[u32; 2]>) -> u32 {
        let [more, less] = amounts.unwrap_or_default();
        let second = Self::excesses(second) + f32x4::splat((more as i32 - less as i32) as f32);
        Self::greatest(Self::excesses(first).fast_max(second))
    }
}
