//! The flags of `solve` that say what to reach, with which moves, and how many solutions to give.

use clap::Args;
use tripole::{Cube, SolverBuilder};
use tripole_core::{MoveSet, NamedGoal};

/// Each of these affects results, so each is in both `apply` and `fingerprint`.
#[derive(Args)]
#[command(next_help_heading = "Goal")]
pub struct GoalFlags {
    /// A named goal (see `tripole goals`), or 54 stickers in URFDLB order in which gray ones don't
    /// matter. Repeat it to accept any of several
    #[arg(long, value_name = "GOAL", allow_hyphen_values = true)]
    goal: Vec<String>,
    /// Reach this cube instead of the solved one
    #[arg(long, value_name = "CUBE", allow_hyphen_values = true, conflicts_with = "goal")]
    to: Option<Cube>,
    /// Only these moves: R,U or R2,U2,L2,D2 or M,U. A quarter turn brings its powers
    #[arg(long, value_name = "LIST")]
    moves: Option<String>,
    /// The goal may be met on any side of the cube
    #[arg(long)]
    any_orientation: bool,
    /// One free turn of U before and one after, written in parentheses and not counted
    #[arg(long)]
    auf: bool,
    /// List every shortest solution
    #[arg(long)]
    all: bool,
    /// List also the solutions that are up to K moves longer
    #[arg(long, value_name = "K")]
    slack: Option<u32>,
    /// List at most N solutions of each cube, shortest first
    #[arg(long, value_name = "N")]
    max_solutions: Option<usize>,
}

impl GoalFlags {
    /// Sets a solver's options.
    pub fn apply(&self, builder: SolverBuilder) -> SolverBuilder {
        let builder = builder.any_orientation(self.any_orientation).auf(self.auf).all(self.all);
        let builder = self.goal.iter().fold(builder, SolverBuilder::goal);
        let builder = self.to.into_iter().fold(builder, SolverBuilder::to);
        let builder = self.moves.iter().fold(builder, SolverBuilder::moves);
        let builder = self.slack.into_iter().fold(builder, SolverBuilder::slack);
        self.max_solutions.into_iter().fold(builder, SolverBuilder::max_solutions)
    }

    /// Whether each cube gets a list of solutions.
    pub fn lists(&self) -> bool {
        self.all || self.slack.is_some() || self.max_solutions.is_some()
    }

    /// Each flag's name and, unless it is left out, its value in a spelling that must never change.
    pub fn fingerprint(&self) -> Vec<(&'static str, Option<String>)> {
        let Self { goal, to, moves, any_orientation, auf, all: _, slack, max_solutions } = self;
        let goals: Vec<String> = goal.iter().map(|goal| usual_goal(goal)).collect();
        vec![
            ("goal", (!goals.is_empty()).then(|| goals.join(","))),
            ("to", to.map(|cube| cube.facelets())),
            ("moves", moves.as_deref().map(usual_moves)),
            ("any-orientation", any_orientation.then(String::new)),
            ("auf", auf.then(String::new)),
            ("all", self.lists().then(String::new)),
            ("slack", slack.filter(|&moves| moves > 0).map(|moves| moves.to_string())),
            ("max-solutions", max_solutions.map(|count| count.to_string())),
        ]
    }
}

fn usual_goal(text: &str) -> String {
    match NamedGoal::find(text.trim()) {
        Some(named) => named.name.to_owned(),
        None => text.parse().map_or_else(|_| text.to_owned(), |cube: Cube| cube.facelets()),
    }
}

fn usual_moves(list: &str) -> String {
    let mut letters = MoveSet::turns_in(list).unwrap_or_default();
    letters.dedup_by_key(|turn| (turn.layers(), turn.face()));
    letters.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
}
