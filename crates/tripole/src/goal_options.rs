//! The options that say what to reach, with which moves, and how many solutions to give.

use crate::{Cube, SolverBuilder};

impl SolverBuilder {
    /// Solves only a goal: a name such as `cross`, or 54 stickers in which gray ones don't matter.
    ///
    /// Call it again to accept any of several.
    ///
    /// ```
    /// # use tripole::Solver;
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = Solver::builder().tables(tables);
    /// let solver = builder.goal("cross").goal("2x2x2").build()?;
    /// let outcome = solver.solve(&"R U F".parse()?)?;
    /// assert_eq!((outcome.length, outcome.goal.as_deref()), (Some(0), Some("2x2x2")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn goal(mut self, goal: impl Into<String>) -> Self {
        self.options.goal.push(goal.into());
        self
    }

    /// Reaches this cube instead of the solved one.
    ///
    /// ```
    /// # use tripole::Solver;
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = Solver::builder().tables(tables);
    /// let solver = builder.to("R U F".parse()?).engine(tripole::Engine::Near).build()?;
    /// assert_eq!(solver.solve(&"R".parse()?)?.solution.as_deref(), Some("U F"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to(mut self, cube: Cube) -> Self {
        self.options.to = Some(cube.facelets());
        self
    }

    /// Uses only these moves, such as `R,U` or `M,U2`. A quarter turn brings its powers.
    ///
    /// ```
    /// # use tripole::Solver;
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = Solver::builder().tables(tables);
    /// let solver = builder.moves("R,U").build()?;
    /// assert_eq!(solver.solve(&"R U2".parse()?)?.solution.as_deref(), Some("U2 R'"));
    /// assert_eq!(solver.solve(&"F".parse()?)?.status, tripole::Status::None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves(mut self, list: impl Into<String>) -> Self {
        self.options.moves = Some(list.into());
        self
    }

    /// Whether the goal may be met on any side of the cube.
    ///
    /// ```
    /// # use tripole::Solver;
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = Solver::builder().tables(tables);
    /// let solver = builder.goal("cross").any_orientation(true).build()?;
    /// let outcome = solver.solve(&"D".parse()?)?;
    /// assert_eq!((outcome.length, outcome.orientation.as_deref()), (Some(0), Some("x2")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn any_orientation(mut self, any: bool) -> Self {
        self.options.any_orientation = any;
        self
    }

    /// Whether one turn of U before the solution and one after it are free.
    ///
    /// ```
    /// # use tripole::Solver;
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = Solver::builder().tables(tables);
    /// let solver = builder.moves("R,U").auf(true).build()?;
    /// let outcome = solver.solve(&"U R U2".parse()?)?;
    /// assert_eq!((outcome.solution.as_deref(), outcome.length), (Some("(U2) R' (U')"), Some(1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn auf(mut self, auf: bool) -> Self {
        self.options.auf = auf;
        self
    }

    /// Whether to list every shortest solution, in [`Outcome::solutions`](crate::Outcome::solutions).
    ///
    /// ```
    /// # use tripole::Solver;
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = Solver::builder().tables(tables);
    /// let solver = builder.moves("R2,U2").all(true).build()?;
    /// let solutions = solver.solve(&"(R2 U2)3".parse()?)?.solutions.unwrap();
    /// assert_eq!(solutions, ["U2 R2 U2 R2 U2 R2", "R2 U2 R2 U2 R2 U2"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn all(mut self, all: bool) -> Self {
        self.options.all = all;
        self
    }

    /// Whether to give every move that starts a shortest solution, in
    /// [`Outcome::next_moves`](crate::Outcome::next_moves).
    ///
    /// ```
    /// # use tripole::Solver;
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = Solver::builder().tables(tables);
    /// let solver = builder.next_moves(true).build()?;
    /// assert_eq!(solver.solve(&"U D".parse()?)?.next_moves.unwrap(), ["U'", "D'"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn next_moves(mut self, next_moves: bool) -> Self {
        self.options.next_moves = next_moves;
        self
    }

    /// Lists every solution that is at most this many moves longer than the shortest.
    ///
    /// ```
    /// # use tripole::Solver;
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = Solver::builder().tables(tables);
    /// let solver = builder.goal("cross").moves("R,U2").slack(1).build()?;
    /// assert_eq!(solver.solve(&"R".parse()?)?.solutions.unwrap(), ["R'", "U2 R'"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn slack(mut self, moves: u32) -> Self {
        self.options.slack = Some(moves);
        self
    }

    /// Lists solutions, shortest first, and stops after this many.
    ///
    /// ```
    /// # use tripole::Solver;
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = Solver::builder().tables(tables);
    /// let solver = builder.goal("eo").slack(3).max_solutions(5).build()?;
    /// assert_eq!(solver.solve(&"F R B".parse()?)?.solutions.unwrap().len(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn max_solutions(mut self, count: usize) -> Self {
        self.options.max_solutions = Some(count);
        self
    }

    /// Orders solutions by cost: `hands`, the name of a cost file, or such a file's JSON.
    ///
    /// ```
    /// # use tripole::Solver;
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = Solver::builder().tables(tables);
    /// let solver = builder.moves("R,L").cost(r#"{"moves": {"R2": 5}}"#).optimal(true).build()?;
    /// let outcome = solver.solve(&"R2 L".parse()?)?;
    /// assert_eq!((outcome.solution.as_deref(), outcome.cost), (Some("R L' R"), Some(3.0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cost(mut self, cost: impl Into<String>) -> Self {
        self.options.cost = Some(cost.into());
        self
    }

    /// Lists only this many solutions: the cheapest, or without a cost the shortest.
    ///
    /// ```
    /// # use tripole::Solver;
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = Solver::builder().tables(tables);
    /// let solver = builder.goal("cross").slack(2).cost("hands").best(3).build()?;
    /// assert_eq!(solver.solve(&"R".parse()?)?.costs.unwrap().len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best(mut self, count: usize) -> Self {
        self.options.best = Some(count);
        self
    }
}
