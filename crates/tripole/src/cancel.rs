//! Stopping a search from another thread.

/// A switch that stops searches and table builds. Its clones are the same switch.
///
/// ```
/// # let tables = std::env::temp_dir().join("tripole-examples");
/// use tripole::{Cancel, Error, Solver};
///
/// let solver = Solver::builder().optimal(true).tables(tables).build()?;
/// let hard = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2".parse()?;
/// let cancel = Cancel::new();
/// let switch = cancel.clone();
/// std::thread::spawn(move || switch.cancel());
/// assert_eq!(solver.solve_until(&hard, &cancel), Err(Error::Cancelled));
/// # Ok::<(), tripole::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(pub(crate) tripole_solve::Cancel);

impl Cancel {
    /// A switch that has not been thrown.
    ///
    /// ```
    /// assert!(!tripole::Cancel::new().is_cancelled());
    /// ```
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// Stops, within a fraction of a second and for good, all work that was given this switch.
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// use tripole::{Cancel, Error, Solver};
    ///
    /// let solver = Solver::builder().tables(tables).build()?;
    /// let cancel = Cancel::new();
    /// cancel.cancel();
    /// assert_eq!(solver.solve_until(&"R".parse()?, &cancel), Err(Error::Cancelled));
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn cancel(&self) {
        self.0.cancel();
    }

    /// Whether the switch has been thrown.
    ///
    /// ```
    /// let cancel = tripole::Cancel::new();
    /// cancel.clone().cancel();
    /// assert!(cancel.is_cancelled());
    /// ```
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}
