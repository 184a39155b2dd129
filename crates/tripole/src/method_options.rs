//! The options that solve in steps, as people do.

use std::path::Path;

use crate::SolverBuilder;

impl SolverBuilder {
    /// Solves in steps: `cfop`, `roux`, `zz`, `fmc`, or a chain such as `eo[niss=always] > dr`.
    ///
    /// ```
    /// # use tripole::Solver;
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = Solver::builder().tables(tables);
    /// let solver = builder.method("eo[fb] > dr[ud]").build()?;
    /// let steps = solver.solve(&"U R F'".parse()?)?.steps.unwrap();
    /// assert_eq!((&*steps[0].name, &*steps[0].moves), ("eo fb", "F"));
    /// assert_eq!((&*steps[1].moves, steps[1].total), ("R", 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn method(mut self, chain: impl Into<String>) -> Self {
        self.options.method = Some(chain.into());
        self
    }

    /// How many partial solutions of a [method](Self::method) go on from each step.
    ///
    /// ```
    /// # use tripole::Solver;
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = Solver::builder().tables(tables);
    /// let solver = builder.method("eo > dr").width(100).build()?;
    /// assert_eq!(solver.solve(&"R F".parse()?)?.length, Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn width(mut self, width: usize) -> Self {
        self.options.width = Some(width);
        self
    }

    /// Takes a [method](Self::method)'s algorithms for the last layer from this sheet or list, or takes
    /// this one algorithm. Call it again to add more.
    ///
    /// ```
    /// # use tripole::Solver;
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = Solver::builder().tables(tables);
    /// let solver = builder.method("oll").algs("L U L' U L U2 L'").build()?;
    /// let steps = solver.solve(&"L U2 L' U' L U' L'".parse()?)?.steps.unwrap();
    /// assert_eq!((&*steps[0].name, &*steps[0].moves), ("OLL 27", "L U L' U L U2 L'"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn algs(mut self, sheet: impl AsRef<Path>) -> Self {
        self.options.algs.push(sheet.as_ref().to_string_lossy().into_owned());
        self
    }
}
