//! A stable sort for code that seldom runs.
//!
//! The standard sort is compiled afresh for every call, and some thirty copies of it took a twentieth of
//! the build. These all sort indices through one copy.

use std::cmp::Ordering;

/// Stable sorts that are quick to compile and slower to run.
pub trait ColdSort<T> {
    /// As [`slice::sort`].
    fn cold_sort(&mut self)
    where
        T: Ord;

    /// As [`slice::sort_by_cached_key`].
    fn cold_sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> ColdSort<T> for [T] {
    fn cold_sort(&mut self)
    where
        T: Ord,
    {
        let swaps = swaps(self.len(), &|a, b| self[a].cmp(&self[b]));
        swaps.into_iter().enumerate().for_each(|(place, other)| self.swap(place, other));
    }

    fn cold_sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys = Vec::from_iter(self.iter().map(key));
        let swaps = swaps(self.len(), &|a, b| keys[a].cmp(&keys[b]));
        swaps.into_iter().enumerate().for_each(|(place, other)| self.swap(place, other));
    }
}

/// For each place in turn, the place to swap it with.
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = Vec::from_iter(0..len);
    order.sort_by(|&a, &b| compare(a, b));
    for place in 0..len {
        // An item that began at an earlier place has been swapped away from it.
        while order[place] < place {
            order[place] = order[order[place]];
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scrambler;

    #[test]
    fn it_agrees_with_the_standard_sort_on_ties_too() {
        let mut random = Scrambler::new(1);
        for len in 0..60 {
            let mut cold = Vec::from_iter((0..len).map(|_| (random.below(7), random.below(99))));
            let mut standard = cold.clone();
            cold.cold_sort_by_key(|it| it.0);
            standard.sort_by_key(|it| it.0);
            assert_eq!(cold, standard);
            cold.cold_sort();
            standard.sort();
            assert_eq!(cold, standard);
        }
    }
}
