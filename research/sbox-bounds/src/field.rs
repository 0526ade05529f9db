//! Bytes as linear forms over AES's field.

use crate::design::Layer;
use std::array::from_fn;

/// The first row of MixColumns.
const MIX: [u8; 4] = [2, 3, 1, 1];
/// The first row of its inverse.
const UNMIX: [u8; 4] = [14, 11, 13, 9];

/// The powers of 3, twice over, and their logarithms.
static TABLES: ([u8; 510], [u8; 256]) = {
    let (mut powers, mut logarithms) = ([0; 510], [0; 256]);
    let (mut exponent, mut power) = (0, 1u8);
    while exponent < 255 {
        (powers[exponent], powers[exponent + 255]) = (power, power);
        logarithms[power as usize] = exponent as u8;
        power ^= (power << 1) ^ ((power >> 7) * 0x1b);
        exponent += 1;
    }
    (powers, logarithms)
};

fn get_logarithm(nonzero: u8) -> usize {
    TABLES.1[usize::from(nonzero)].into()
}

fn multiply_nonzero(a: u8, b: u8) -> u8 {
    TABLES.0[get_logarithm(a) + get_logarithm(b)]
}

fn divide_nonzero(a: u8, b: u8) -> u8 {
    TABLES.0[get_logarithm(a) + 255 - get_logarithm(b)]
}

/// A byte's difference: unknown bytes in rising order, each with a non-zero coefficient.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Form(Vec<(u32, u8)>);

/// The forms of a word's bytes.
pub(crate) type WordForms = [Form; 16];

impl Form {
    pub fn unknown(index: usize) -> Self {
        Self(vec![(index as u32, 1)])
    }

    /// The sum of the forms, each times its non-zero factor.
    pub fn sum<'a>(terms: impl IntoIterator<Item = (u8, &'a Self)>) -> Self {
        let add = |sum: Self, (factor, form)| sum.add_multiple(factor, form);
        terms.into_iter().fold(Self::default(), add)
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn unknowns(&self) -> impl ExactSizeIterator<Item = usize> {
        self.0.iter().map(|&(unknown, _)| unknown as usize)
    }

    pub fn last_unknown(&self) -> Option<usize> {
        self.unknowns().last()
    }

    /// `self + factor * other`, for a non-zero `factor`.
    pub fn add_multiple(&self, factor: u8, other: &Self) -> Self {
        let mut sum = Vec::with_capacity(self.0.len() + other.0.len());
        let mut own = self.0.iter().copied().peekable();
        for &(unknown, coefficient) in &other.0 {
            sum.extend(std::iter::from_fn(|| own.next_if(|term| term.0 < unknown)));
            let addend = own
                .next_if(|term| term.0 == unknown)
                .map_or(0, |term| term.1);
            let coefficient = multiply_nonzero(factor, coefficient) ^ addend;
            if coefficient != 0 {
                sum.push((unknown, coefficient));
            }
        }
        sum.extend(own);
        Self(sum)
    }

    /// `self` plus a multiple of `other`, if that has fewer terms.
    pub fn cancel_with(&self, other: &Self) -> Option<Self> {
        let get_factor = |&(unknown, coefficient): &(u32, u8)| {
            let index = self.0.binary_search_by_key(&unknown, |term| term.0).ok()?;
            Some(divide_nonzero(self.0[index].1, coefficient))
        };
        let factors = other.0.iter().filter_map(get_factor);
        let added_count = other.0.len() - factors.clone().count();
        let factor = factors
            .clone()
            .find(|&factor| factors.clone().filter(|&f| f == factor).count() > added_count)?;
        Some(self.add_multiple(factor, other))
    }
}

/// What `layer` does after its S-boxes, if it has any.
pub(crate) fn apply_linear_part(layer: Layer, word: &WordForms) -> WordForms {
    let order = layer.get_byte_order();
    let get_moved = |i: usize| &word[usize::from(order[i])];
    from_fn(|i| match layer.mixes() {
        true => multiply_column(MIX, i, get_moved),
        false => get_moved(i).clone(),
    })
}

/// Undoes MixColumns and ShiftRows.
pub(crate) fn unmix(word: &WordForms) -> WordForms {
    from_fn(|i| multiply_column(UNMIX, 13 * i % 16, |i| &word[i]))
}

fn multiply_column<'a>(row: [u8; 4], index: usize, get_byte: impl Fn(usize) -> &'a Form) -> Form {
    Form::sum((0..4).map(|k| (row[k], get_byte(index / 4 * 4 + (index + k) % 4))))
}

/// Forms that are zero, in echelon form.
#[derive(Clone, Default)]
pub(crate) struct Equations {
    /// By their last unknown.
    rows: Vec<Form>,
}

impl Equations {
    /// What remains of `form` once its last unknown is in no equation. Zero if they imply that.
    pub fn reduce(&self, form: &Form) -> Form {
        let mut form = form.clone();
        while let Some(&(last, coefficient)) = form.0.last()
            && let Some(row) = self.rows.get(last as usize)
            && let Some(&(_, pivot)) = row.0.last()
        {
            form = form.add_multiple(divide_nonzero(coefficient, pivot), row);
        }
        form
    }

    pub fn set_to_zero(&mut self, form: &Form) {
        self.insert_reduced(self.reduce(form));
    }

    /// [`set_to_zero`](Self::set_to_zero) for a result of [`reduce`](Self::reduce).
    pub fn insert_reduced(&mut self, form: Form) {
        if let Some(&(last, _)) = form.0.last() {
            let last = last as usize;
            self.rows
                .resize(self.rows.len().max(last + 1), Form::default());
            self.rows[last] = form;
        }
    }
}
