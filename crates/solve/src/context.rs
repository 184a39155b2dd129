//! What one position's engines know of their solver and their batch.

use crate::{Attempt, Caller, settings::Settings, tables::Tables};

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub settings: &'a Settings,
    pub tables: &'a Tables,
    /// How many positions come before this one in its batch.
    pub earlier: u64,
    pub caller: Caller<'a>,
    /// Through which a whole cube may put its search aside.
    pub attempt: Option<&'a Attempt<'a>>,
}
