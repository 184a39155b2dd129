//! The tests that reach the cuts. `docs/inside/proof.md` says which lemma each one checks.

mod coverage;
mod runs;
mod solution_sets;
mod sweeps;

use tripole_core::{Alg, Axis, Depth, Metric, Move, Scrambler};

fn is_half_turn(turn: Move) -> bool {
    turn.quarters().iter().all(|it| it % 2 == 0)
}

fn differ_by_half_turns(a: Move, b: Move) -> bool {
    let odd = |turn: Move| turn.quarters().map(|quarters| quarters % 2);
    odd(a) == odd(b) && (a.axis() == b.axis() || odd(a) == [0, 0])
}

/// A canonical sequence that costs exactly `depth`, with up to `halves` half turns in eight moves.
fn sequence(metric: Metric, depth: Depth, halves: usize, random: &mut Scrambler) -> Alg {
    let mut alg = Alg::default();
    while alg.length(metric) != depth.into() {
        let mut quarters = |chance| match random.below(8) {
            _ if random.below(4) >= chance => 0,
            draw if draw < halves => 2,
            _ => 1 + 2 * random.below(2) as u8,
        };
        let quarters = [quarters(2), quarters(2)];
        let mut longer = alg.clone();
        longer.extend(Move::on_axis(Axis::ALL[random.below(3)], quarters));
        if longer.moves().len() > alg.moves().len() && longer.length(metric) <= depth.into() {
            alg = longer;
        }
    }
    alg
}
