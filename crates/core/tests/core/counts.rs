//! The number of positions at each distance is the published one.

use hashbrown::HashSet;
use tripole_core::{Cube, Metric, Symmetry};

/// Breadth-first search that keeps one cube for each class under symmetry.
fn assert_counts(metric: Metric, expected: &[usize]) {
    let branches: Vec<_> = metric.branches().filter(|&branch| metric.cost(branch) == 1).collect();
    let mut seen: HashSet<_> = [Cube::SOLVED].into();
    let mut frontier = vec![Cube::SOLVED];
    let mut counts = vec![1];
    while counts.len() < expected.len() {
        let mut count = 0;
        for cube in std::mem::take(&mut frontier) {
            for child in branches.iter().map(|&branch| cube.after([branch])) {
                let images: Vec<Cube> = Symmetry::all().map(|s| s.cube(&child)).collect();
                if seen.insert(*images.iter().min().unwrap()) {
                    count += images.len() / images.iter().filter(|&&image| image == child).count();
                    frontier.push(child);
                }
            }
        }
        counts.push(count);
    }
    assert_eq!(counts, expected, "{metric}");
}

const HTM: [usize; 8] = [1, 18, 243, 3240, 43239, 574908, 7618438, 100803036];
const QTM: [usize; 8] = [1, 12, 114, 1068, 10011, 93840, 878880, 8221632];
const STM: [usize; 6] = [1, 27, 501, 9175, 164900, 2912447];

#[test]
fn shallow_counts_are_the_published_ones() {
    assert_counts(Metric::Htm, &HTM[..=5]);
    assert_counts(Metric::Qtm, &QTM[..=6]);
    assert_counts(Metric::Stm, &STM[..=4]);
    assert_counts(Metric::Axial, &[1, 45, 1347, 39631, 1152290]);
}

#[test]
#[ignore = "takes minutes"]
fn deep_counts_are_the_published_ones() {
    assert_counts(Metric::Htm, &HTM);
    assert_counts(Metric::Qtm, &QTM);
    assert_counts(Metric::Stm, &STM);
}
