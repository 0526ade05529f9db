//! SMAC-1 with other shuffles, of which two fast filters reject nearly all.

mod four_clocks;
mod shuffle;
mod three_clocks;

use fastrand::Rng;
use shuffle::Shuffle;

pub(super) fn draw_order(rng: &mut Rng) -> [u8; 16] {
    let mut order = std::array::from_fn(|i| i as u8);
    rng.shuffle(&mut order);
    order
}

/// The design, unless a filter finds a collision within `clocks` that has under `least` active S-boxes.
pub(super) fn filter_shuffle(order: [u8; 16], least: u32, clocks: usize) -> Option<String> {
    let shuffle = Shuffle::new(order);
    let is_weak = three_clocks::has_collision(&shuffle, least)
        || clocks >= 4 && four_clocks::finds_collision(&shuffle, least);
    (!is_weak).then(|| shuffle.format_design())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Model, Options, bound};
    use itertools::Itertools;

    const SMAC_1: [u8; 16] = [0, 7, 14, 11, 4, 13, 10, 1, 8, 15, 6, 3, 12, 5, 2, 9];

    fn prove_count(order: [u8; 16], clocks: usize) -> u32 {
        let options = Options {
            rounds: Some(clocks),
            model: Some(Model::Exact),
            ..Options::default()
        };
        let design = Shuffle::new(order).format_design().parse().unwrap();
        bound(&design, &options, &|_| ()).unwrap().proved
    }

    #[test]
    fn the_filter_on_three_clocks_agrees_with_the_exact_model() {
        let (mut rng, mut order) = (Rng::with_seed(0), SMAC_1);
        let counts = (0..30).map(|_| {
            let count = prove_count(order, 3);
            assert!(
                filter_shuffle(order, count, 3).is_some()
                    && filter_shuffle(order, count + 1, 3).is_none(),
                "{order:?}"
            );
            order = draw_order(&mut rng);
            count
        });
        assert!(counts.unique().count() >= 4);
    }

    #[test]
    fn the_filter_on_four_clocks_rejects_no_strong_shuffle_and_most_weak_ones() {
        assert!(filter_shuffle(SMAC_1, 20, 4).is_some() && filter_shuffle(SMAC_1, 21, 4).is_none());
        let mut rng = Rng::with_seed(0);
        let orders = std::iter::repeat_with(|| draw_order(&mut rng))
            .filter(|&order| filter_shuffle(order, 20, 3).is_some());
        let tight = orders.take(6).filter(|&order| {
            let count = prove_count(order, 4);
            assert!(filter_shuffle(order, count, 4).is_some(), "{order:?}");
            filter_shuffle(order, count + 1, 4).is_none()
        });
        assert!(tight.count() >= 5);
    }
}
