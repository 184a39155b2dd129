//! The moves of the WCA's and SiGN's notation that a definition implies but does not list.
//!
//! cubing.js works these out from a puzzle's geometry, so its definitions leave them out: they have
//! `R` and `2R`, but no `Rw`. Each is added after the definition's own moves, whose names always win.

use crate::{
    Puzzle,
    official::{Official, block},
    puzzle::Move,
};

impl Puzzle {
    pub(crate) fn with_aliases(mut self) -> Puzzle {
        self.add_wide_moves();
        // cubing.js's Pyraminx counts its layers from the tips.
        for tip in ["u", "l", "r", "b"] {
            if self.order(tip) == Some(3) {
                self.add_block(&tip.to_uppercase(), tip, &format!("2{tip}"));
            }
        }
        match self.official() {
            Some(Official::Cube(size)) => self.add_cube_moves(size),
            Some(Official::Pyraminx) => {
                self.add_all(&[("Uv", "uv"), ("Lv", "lv"), ("Rv", "rv"), ("Bv", "bv"), ("y", "Uv")])
            }
            Some(Official::Megaminx) => {
                self.add_all(&[("R_PLUSPLUS_", "Lv2' L2"), ("D_PLUSPLUS_", "Uv2' U2"), ("y", "Uv")])
            }
            _ => {}
        }
        self
    }

    /// `Rw` and `r` from `R` and `2R`, `3Rw` and `3r` from those and `3R`, and so on.
    fn add_wide_moves(&mut self) {
        let mut faces = self.names.all().to_vec();
        faces.retain(|name| name.bytes().all(|it| it.is_ascii_uppercase()));
        for face in faces {
            let lowercase = face.to_lowercase();
            for depth in 2.. {
                let wide = block(&face, depth);
                if !self.add_block(&wide, &block(&face, depth - 1), &format!("{depth}{face}")) {
                    break;
                }
                self.add(&format!("{depth}{face}w"), &wide);
                self.add(&format!("{depth}{lowercase}"), &wide);
                self.add(&lowercase, &wide);
            }
        }
    }

    fn add_cube_moves(&mut self, size: usize) {
        for (rotation, near, far) in [("x", "R", "L"), ("y", "U", "D"), ("z", "F", "B")] {
            for (face, opposite, prime) in [(near, far, ""), (far, near, "'")] {
                for depth in 2..size {
                    self.add(
                        &format!("{depth}{face}"),
                        &format!("{}{opposite}'", size + 1 - depth),
                    );
                }
                for depth in 1..size {
                    let whole = format!("{} {}'", block(near, depth), block(far, size - depth));
                    self.add(rotation, &whole);
                }
                self.add(&format!("{face}v"), &format!("{rotation}{prime}"));
            }
        }
        if size % 2 == 1 {
            for (slice, face) in [("M", "L"), ("E", "D"), ("S", "F")] {
                self.add(slice, &format!("{}{face}", size.div_ceil(2)));
            }
        }
        self.add_wide_moves();
    }

    /// Adds `name` for `outer` and `layer` at once. Returns whether those are two separate moves.
    fn add_block(&mut self, name: &str, outer: &str, layer: &str) -> bool {
        let (Some(first), Some(second)) = (self.named(outer), self.named(layer)) else {
            return false;
        };
        let are_apart = (0..first.0.len()).all(|at| !(first.touches(at) && second.touches(at)));
        if are_apart {
            self.add(name, &format!("{outer} {layer}"));
        }
        are_apart
    }

    fn add_all(&mut self, aliases: &[(&str, &str)]) {
        aliases.iter().for_each(|(name, moves)| self.add(name, moves));
    }

    /// Adds `name` for `moves`, unless it means something already or one of those is missing.
    fn add(&mut self, name: &str, moves: &str) {
        if self.names.parse(name).is_err()
            && let Some(effect) = self.effect(moves)
        {
            self.names.push(name);
            self.moves.push(Move::new(effect));
        }
    }
}
