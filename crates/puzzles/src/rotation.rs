//! The ways to turn a whole puzzle over.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{Puzzle, Turn, definition, transformation::Transformation};

/// No solid has more rotations than a Megaminx's 60.
const MAX_ROTATIONS: usize = 60;

/// One way to turn the puzzle over.
pub(crate) struct Rotation {
    /// The fewest turns that make it, such as `x y2`.
    pub name: String,
    pub effect: Transformation,
}

impl Puzzle {
    /// Every rotation, no turn first, unless the moves that are named as rotations make too many.
    pub(crate) fn rotations(&self) -> Option<&[Rotation]> {
        self.rotations.get_or_init(|| generated(self, self.rotation_moves())).as_deref()
    }

    /// Whether it always ends as it was held at the start, as a Pyraminx's corners stay at their vertices.
    pub(crate) fn is_held_fast(&self) -> bool {
        self.stickers().is_some_and(|it| it.places.iter().any(|place| place.is_fixed))
    }

    fn rotation_moves(&self) -> Vec<(String, Transformation)> {
        let numbers = (0..self.moves.len()).filter(|&number| self.is_rotation(number));
        let named = |number| {
            (self.spell(Turn { number, amount: 1 }).into(), self.moves[number].effect.clone())
        };
        numbers.map(named).collect()
    }
}

/// The rotations of a built-in puzzle. Where the WCA's notation has none, its `definition` lists them
/// under a key of their own.
pub(crate) fn of_built_in(puzzle: &Puzzle, definition: &str) -> Vec<Rotation> {
    #[derive(Deserialize)]
    struct Keys {
        #[serde(default)]
        rotations: Map<String, Value>,
    }
    let Keys { rotations } = serde_json::from_str(definition).expect("it has been read once");
    let listed = rotations.into_iter().map(|(name, effect)| {
        (name, definition::transformation(&puzzle.orbits, &effect).expect("it is sound"))
    });
    generated(puzzle, listed.chain(puzzle.rotation_moves()).collect()).expect("it is a solid")
}

fn generated(puzzle: &Puzzle, generators: Vec<(String, Transformation)>) -> Option<Vec<Rotation>> {
    let powers = generators.iter().flat_map(|(name, effect)| {
        [("", 1), ("'", -1), ("2", 2), ("2'", -2)]
            .map(|(suffix, times)| (format!("{name}{suffix}"), effect.power(times)))
    });
    let powers = Vec::from_iter(powers);
    let mut all = vec![Rotation { name: String::new(), effect: puzzle.moves[0].effect.identity() }];
    for known in 0..MAX_ROTATIONS {
        for (name, power) in &powers {
            let Some(first) = all.get(known) else { return Some(all) };
            let effect = first.effect.then(power);
            if all.iter().all(|other| other.effect != effect) {
                let name = format!("{} {name}", first.name).trim_start().to_owned();
                all.push(Rotation { name, effect });
            }
        }
    }
    (all.len() <= MAX_ROTATIONS).then_some(all)
}
