//! Why some moves cannot take a cube to a goal, in words.

use super::{Constraint, Goal, bits};
use crate::{
    Cube, Group,
    group::brought,
    piece::{Piece, PieceKind},
};

impl Goal {
    /// The plainest reason why no member of `group` takes `cube` to it, given that none does.
    pub fn obstacle(&self, group: &Group, cube: &Cube) -> String {
        let blocked = Piece::all().filter_map(|place| self.obstacle_at(place, group, cube));
        if let Some((_, reason)) = blocked.min_by_key(|(rank, _)| *rank) {
            return reason;
        }
        // The group's chain fixes the corners first, so only they are quick to try alone.
        let corners = |is_oriented| Goal::any_of(self.0.iter().map(|it| it.corners(is_oriented)));
        match [false, true].map(|is_oriented| group.reaches(cube, &corners(is_oriented))) {
            [false, _] => "these moves cannot put the corners in the right order",
            [_, false] => "these moves cannot both place and orient the corners",
            _ => "these moves cannot put the edges right, with the corners as the goal has them",
        }
        .to_owned()
    }

    /// Why nothing that the goal allows can come to `place`, with a rank: the plainest is least.
    fn obstacle_at(&self, place: Piece, group: &Group, cube: &Cube) -> Option<(u8, String)> {
        let (byte, kind) = (place.byte(), place.kind);
        let allowed = self.0.iter().fold(0, |all, constraint| all | constraint.row(byte));
        let coming =
            bits(group.orbit(byte)).fold(0, |all, it| all | 1_u64 << brought(cube, byte, it));
        let pieces = |values: u64| (values | values >> 16 | values >> 32) as u16;
        if allowed & coming != 0 {
            None
        } else if coming.count_ones() == 1 {
            Some((0, format!("these moves never disturb the {kind} at {place}, which is wrong")))
        } else if pieces(allowed) & pieces(coming) == 0 {
            Some((1, format!("these moves cannot bring the right {kind} to {place}")))
        } else {
            Some((2, format!("these moves cannot orient the {kind} that belongs at {place}")))
        }
    }
}

impl Constraint {
    /// What it asks of the corners alone, with or without their orientations.
    fn corners(&self, is_oriented: bool) -> Constraint {
        self.with_rows(|place, piece, twist| match place.kind == PieceKind::Corner {
            false => true,
            true if is_oriented => self.allows_piece(place, piece, twist),
            true => (0..3).any(|twist| self.allows_piece(place, piece, twist)),
        })
    }
}
