//! Openings as long as a real solve's, which are too many to try them all, on sampled sequences.

use tripole_core::{Branch, BranchSet, Depth, Metric, Move, Path, Scrambler};

use super::{differ_by_half_turns, is_half_turn, sequence};
use crate::optimal::openings::{AxisMoves, Extent, GroupKind, Heads};

fn cost(metric: Metric, moves: &[Move]) -> Depth {
    moves.iter().map(|&turn| metric.cost(turn)).sum()
}

/// The cost of the half turns that `moves` end with, including any that are part of the move
/// before.
fn last_run(metric: Metric, moves: &[Move]) -> Depth {
    let Some(head) = moves.iter().rposition(|&turn| !is_half_turn(turn)) else {
        return cost(metric, moves);
    };
    let family = Move::all().filter(|&turn| differ_by_half_turns(turn, moves[head]));
    cost(metric, &moves[head..]) - family.map(|turn| metric.cost(turn)).min().unwrap()
}

/// Whether the groups of `kind` have an opening with which `moves` begin.
fn is_in_a_group(all: &AxisMoves, kind: GroupKind, extent: Extent, moves: &[Move]) -> bool {
    let AxisMoves { metric, turns, openings, .. } = all;
    let mut prefix = openings.start(kind);
    for (at, &turn) in moves.iter().enumerate() {
        let halves = moves[at + 1..].iter().take_while(|&&it| is_half_turn(it)).count();
        let wanted = if is_half_turn(turn) { kind.run.max(2 * openings.half) } else { kind.run };
        let [with_run, without] = openings.groups(turns, &prefix, kind, extent);
        let has = |mut heads: BranchSet| heads.any(|head| differ_by_half_turns(head.turn(), turn));
        if has(without) || has(with_run) && last_run(*metric, &moves[at..=at + halves]) >= wanted {
            return true;
        }
        match openings.grow(turns, prefix, kind, extent.refined).find(|it| it.0 == Branch::of(turn))
        {
            Some((_, longer)) => prefix = longer,
            None => break,
        }
    }
    false
}

#[test]
fn long_openings_hold_every_sequence_and_every_run_that_ends_within_them() {
    let mut random = Scrambler::new(1);
    for metric in Metric::ALL {
        let all = &AxisMoves::new(metric);
        let half = all.openings.half;
        for (sample, longest) in (0..8000).zip((6..=14).cycle()) {
            let alg = sequence(metric, 20, sample % 5, &mut random);
            let moves: Vec<_> = alg.moves().collect();
            let is_in = |run, leftover| {
                let kinds =
                    [Heads::Wide, Heads::Narrow].map(|heads| GroupKind { run, leftover, heads });
                kinds.into_iter().any(|kind| {
                    let is_last = leftover && kind.heads == Heads::Narrow;
                    let (tried, longest) =
                        (longest, longest - if leftover { (sample / 9 % 3) as Depth } else { 0 });
                    let refined = longest + if is_last { (sample / 27 % 5) as Depth } else { 0 };
                    is_in_a_group(all, kind, Extent { longest, tried, refined }, &moves)
                })
            };
            assert!(is_in(half, false) || is_in(half, true), "{metric} {longest}: {alg}");

            let starts = (1..=moves.len()).map(|count| &moves[..count]);
            let within = starts.take_while(|start| cost(metric, start) <= longest);
            let greatest = within.map(|start| last_run(metric, start)).max().unwrap();
            for run in [2 * half, 3 * half] {
                assert!(greatest < run || is_in(run, false), "{metric} {longest} {run}: {alg}");
            }
        }
    }
}

#[test]
fn the_moves_that_may_be_skipped_are_the_half_turns_that_complete_a_run_of_two() {
    for metric in Metric::ALL {
        let AxisMoves { turns, turns_without_runs, openings, .. } = AxisMoves::new(metric);
        for last in Move::all() {
            let path = Path::default().then(Branch::of(last));
            for next in turns.next(&path) {
                let completes = is_half_turn(next.turn())
                    && last_run(metric, &[last, next.turn()]) >= 2 * openings.half;
                assert_eq!(!turns_without_runs.next(&path).contains(next), completes);
            }
        }
    }
}

#[test]
fn every_metric_has_what_the_passes_take_for_granted() {
    for metric in Metric::ALL {
        let AxisMoves { openings, .. } = AxisMoves::new(metric);
        assert_eq!(openings.half, metric.stride());
        for turn in Move::all() {
            let run = last_run(metric, &[turn]);
            assert_eq!(run % openings.half, 0, "{metric} {turn}");
            if is_half_turn(turn) {
                assert!(run <= 2 * openings.half, "{metric} {turn}");
            } else if !openings.wide.contains(Branch::of(turn)) {
                assert_eq!(metric.cost(turn) - run, 1, "{metric} {turn}");
            }
        }
    }
}
