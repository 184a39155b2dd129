//! Each thread's buffers, kept between searches so that a short search allocates nothing.

use std::cell::RefCell;

use tripole_tables::{poles::PoleProbes, pruning::Probes};

use crate::{
    frontier::Frontier,
    node::{Node, TwoSidedNode},
};

/// The buffers of one search.
pub(crate) struct Scratch {
    pub one_sided: Frontier<Node>,
    pub two_sided: Frontier<TwoSidedNode>,
    pub rounds: RoundBuffers,
    pub probes: Box<PoleProbes>,
}

/// The buffers for a round of probes, its survivors, and those of the round before.
pub(crate) struct RoundBuffers {
    pub probes: Box<Probes>,
    pub kept: Box<[[u32; Probes::CAPACITY]; 2]>,
}

thread_local! {
    /// A stack, because one search may start another: the second phase runs inside the first.
    #[allow(clippy::vec_box, reason = "lending moves a pointer, not the frontiers")]
    static SPARE: RefCell<Vec<Box<Scratch>>> = const { RefCell::new(Vec::new()) };
}

/// Lends `work` buffers with empty frontiers. It must leave them empty.
pub(crate) fn with<T>(work: impl FnOnce(&mut Scratch) -> T) -> T {
    let mut scratch = SPARE.with_borrow_mut(Vec::pop).unwrap_or_else(|| {
        Box::new(Scratch {
            one_sided: Frontier::default(),
            two_sided: Frontier::default(),
            probes: PoleProbes::new(),
            rounds: RoundBuffers {
                probes: Probes::new(),
                kept: Box::new([[0; Probes::CAPACITY]; 2]),
            },
        })
    });
    let result = work(&mut scratch);
    SPARE.with_borrow_mut(|spare| spare.push(scratch));
    result
}
