//! Analyses against searches and published means, and direct draws against published counts.

use std::collections::BTreeMap;

use tripole_core::{Cube, Scrambler};
use tripole_solve::{
    Cancel, Resources,
    analysis::{AnalysisOptions, Analyzer, Conditions, Finding},
};

fn resources(expected_cubes: u64) -> Resources {
    let tables = Some(concat!(env!("CARGO_TARGET_TMPDIR"), "/tables").into());
    Resources {
        tables,
        threads: Some(1),
        expected_cubes: Some(expected_cubes),
        ..Resources::default()
    }
}

fn analyzer(steps: &str, solutions: bool, cubes: u64) -> Analyzer {
    let options =
        AnalysisOptions { steps: vec![steps.to_owned()], solutions, ..AnalysisOptions::default() };
    Analyzer::new(options, resources(cubes)).unwrap()
}

fn lengths(analyzer: &Analyzer, cube: Cube) -> Vec<u8> {
    let findings = analyzer.analyze(&cube.into(), 0, &Cancel::new());
    findings.unwrap().iter().map(|finding: &Finding| finding.length.unwrap()).collect()
}

#[test]
fn a_lookup_gives_the_lengths_that_a_search_does() {
    // Asking for solutions rules the lookup out, and a long list earns the dense tables at once.
    let steps = "cross,pseudo-cross,2x2x2";
    let (looked_up, searched) = (analyzer(steps, false, 1_000_000), analyzer(steps, true, 1));
    let mut random = Scrambler::new(1);
    for cube in (0..40).map(|_| random.cube()) {
        assert_eq!(lengths(&looked_up, cube), lengths(&searched, cube));
    }
}

/// Asserts the means on one colour, two opposite ones and all six, to four standard errors.
fn assert_means(step: &str, cubes: u32, published: [f64; 3]) {
    let (analyzer, mut random, mut sums) =
        (analyzer(step, false, cubes.into()), Scrambler::new(2), [0.0; 3]);
    for _ in 0..cubes {
        let lengths = lengths(&analyzer, random.cube());
        for (sum, colours) in sums.iter_mut().zip([1, 2, 6]) {
            *sum += f64::from(*lengths[..colours].iter().min().unwrap());
        }
    }
    for (sum, published) in sums.into_iter().zip(published) {
        let (mean, error) = (sum / f64::from(cubes), 0.85 / f64::from(cubes).sqrt());
        assert!(
            (mean - published).abs() < 4.0 * error + 0.005,
            "{step}: {mean} against {published}"
        );
    }
}

/// The means are cuberoot.me's.
#[test]
fn the_cross_has_its_published_means() {
    assert_means("cross", 4000, [5.812, 5.387, 4.810]);
}

#[test]
#[ignore = "builds large tables"]
fn the_deeper_steps_have_their_published_means() {
    assert_means("xcross", 100_000, [7.355, 6.987, 6.53]);
    assert_means("xxcross", 3000, [9.23, 8.88, 8.49]);
    assert_means("xxxcross", 500, [11.31, 10.98, 10.57]);
}

fn conditions(text: &str) -> Conditions {
    Conditions::new(&[text.parse().unwrap()], AnalysisOptions::default(), resources(1_000_000))
        .unwrap()
}

/// How many of `count` directly drawn cubes that meet `condition` there are of each `kind`.
fn drawn<K: Ord>(condition: &str, count: usize, kind: impl Fn(Cube) -> K) -> BTreeMap<K, f64> {
    let (conditions, cancel, mut random) =
        (conditions(condition), Cancel::new(), Scrambler::new(3));
    let draw = conditions.direct_draw(&cancel).unwrap().expect("it is rare enough");
    let cubes = std::iter::repeat_with(|| draw.attempt(&mut random)).flatten();
    let mut counts = BTreeMap::new();
    for cube in cubes.filter(|&cube| conditions.hold(&cube.into(), &cancel).unwrap()).take(count) {
        *counts.entry(kind(cube)).or_default() += 1.0;
    }
    counts
}

/// Asserts that `counts` are in proportion to `weights`, each to four standard deviations.
fn assert_fit(counts: &[f64], weights: &[f64]) {
    assert_eq!(counts.len(), weights.len());
    let scale = counts.iter().sum::<f64>() / weights.iter().sum::<f64>();
    for (count, weight) in counts.iter().zip(weights) {
        assert!(
            (count - scale * weight).abs() < 4.0 * (scale * weight).sqrt(),
            "{counts:?} against {weights:?}"
        );
    }
}

#[test]
fn drawn_crosses_have_each_length_as_often_as_the_published_counts_say() {
    let analyzer = analyzer("cross", false, 1_000_000);
    let counts = drawn("cross_white<=3", 4000, |cube| lengths(&analyzer, cube)[0].max(1));
    assert_fit(&Vec::from_iter(counts.into_values()), &[1.0 + 15.0, 158.0, 1394.0]);
    let counts = drawn("cross_red=8", 50, |cube| lengths(&analyzer, cube)[4]);
    assert_eq!(Vec::from_iter(counts), [(8, 50.0)]);
}

/// The fourth pair lies in one of 150 ways, and the solved one is common to all four slots.
#[test]
fn a_cube_that_meets_a_step_in_several_ways_is_drawn_no_more_often() {
    let f2l = tripole_core::NamedGoal::find("f2l").unwrap().goal();
    let counts = drawn("xxxcross_yellow=0", 9000, |cube| f2l.contains(&cube));
    assert_fit(&Vec::from_iter(counts.into_values()), &[4.0 * 149.0, 1.0]);
}

#[test]
fn a_length_that_no_position_has_is_refused() {
    let refusal = conditions("cross_white=9").direct_draw(&Cancel::new()).err().unwrap();
    assert_eq!(refusal.to_string(), "no cube has cross_white=9");
}
