//! Goals, move sets and lists of solutions, judged on the plain sticker model.

mod agreement;
mod known;
mod next_moves;
mod plain;
mod requests;

use tripole::{Outcome, Solver, SolverBuilder};
use tripole_model::judge;

fn builder() -> SolverBuilder {
    Solver::builder().tables(concat!(env!("CARGO_TARGET_TMPDIR"), "/tables")).threads(2)
}

/// Solves `cube`, and replays the solution on the model.
#[track_caller]
fn solve(solver: &Solver, cube: &str) -> Outcome {
    let cube: tripole::Cube = cube.parse().unwrap();
    let outcome = solver.solve(&cube).unwrap();
    if let Some(solution) = &outcome.solution {
        let (start, moves) =
            (cube.facelets().parse::<tripole_model::Cube>(), solution.parse().unwrap());
        let [goal, orientation] = [&outcome.goal, &outcome.orientation]
            .map(|field| field.as_deref().and_then(|list| list.split('|').next()));
        assert_eq!(judge(&start.unwrap().after(&moves), goal, orientation), Ok(()), "{solution}");
        assert_eq!(Some(moves.length(outcome.metric.name().parse().unwrap())), outcome.length);
    }
    outcome
}
