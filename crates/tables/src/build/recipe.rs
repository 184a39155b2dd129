//! What a build starts from.

use std::sync::Arc;

use tripole_core::{Branches, Cube, Depth};

/// Everything that decides a pruning table's contents. The move masks are built along the same
/// paths, so their recipe contains one.
pub struct PruningRecipe<L> {
    /// Its name in the store, which must tell it from any other recipe.
    pub name: String,
    /// Its size.
    pub bytes: u64,
    /// The coordinate that makes its keys.
    pub coord: Arc<L>,
    /// The cubes at distance 0.
    pub goals: Vec<Cube>,
    /// The branches that it measures distance in. Each one's inverse is among them, at the same
    /// cost.
    pub branches: Branches,
    /// Which layers hold a key.
    pub rule: LayerRule,
    /// The highest layer that is of any use; at most
    /// [`Path::CAPACITY`](tripole_core::Path::CAPACITY).
    pub highest: Depth,
}

/// Which layers hold a key, besides that of its distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerRule {
    /// Every higher one.
    Cumulative,
    /// Every second higher one, for cubes whose solutions all have one parity. A key that both
    /// parities reach has a distance for each.
    SameParity,
    /// Every higher one that leaves enough moves to leave the domino group and come back.
    /// This is not a lower bound: it leaves out first phases that reach the group early and stay in
    /// it, since the second phase tries those moves.
    Phase1,
}

impl LayerRule {
    /// The fewest face turns that leave the domino group and return to it by another way.
    const SHORTEST_DETOUR: Depth = 5;

    /// Whether `layer` holds the keys at `distance`.
    pub(crate) fn holds(self, distance: Depth, layer: Depth) -> bool {
        distance == layer
            || distance < layer
                && match self {
                    LayerRule::Cumulative => true,
                    LayerRule::SameParity => (layer - distance).is_multiple_of(2),
                    LayerRule::Phase1 => distance + layer >= LayerRule::SHORTEST_DETOUR,
                }
    }
}
