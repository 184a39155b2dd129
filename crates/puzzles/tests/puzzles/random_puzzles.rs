//! Puzzles made at random, against a plain search over their patterns that has no cuts.
//!
//! They have identical pieces, orientations that are ignored in whole or in part, orbits that fill
//! one lane, two or more, moves that commute or stand apart, and moves of many costs.

use std::collections::{BTreeMap, HashMap, hash_map::Entry};

use serde_json::{Map, Value, json};
use tripole_core::{Metric, Scrambler, simd::Simd};
use tripole_puzzles::{Moves, Pattern, Problem, Puzzle, Space};

use crate::support::{Table, census};

const MAX_PATTERNS: usize = 4000;
const NAMES: [&str; 4] = ["a", "b", "c", "d"];

fn pick<T: Copy>(random: &mut Scrambler, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

fn definition(random: &mut Scrambler) -> Value {
    let (mut orbits, mut solved) = (Vec::new(), Map::new());
    let mut moves = vec![Map::new(); 2 + random.below(3)];
    for name in ["A", "B", "C"].map(String::from).into_iter().take(1 + random.below(3)) {
        let (len, sides) =
            (pick(random, &[1, 2, 3, 4, 5, 6, 12, 20, 40]), pick(random, &[1, 2, 3, 4]));
        orbits.push(json!({"orbitName": name, "numPieces": len, "numOrientations": sides}));
        let shown = if len > 6 { 1 + random.below(2) } else { len };
        let moduli = [0, 0, 0, 1, if sides == 4 { 2 } else { 0 }];
        let (mut pieces, mut twists, mut mods) = (vec![len - 1; len], vec![0; len], vec![1; len]);
        for at in 0..shown {
            let double = random.below(len);
            pieces[at] = pick(random, &[at, at, at, double]);
            (twists[at], mods[at]) = (random.below(sides), pick(random, &moduli));
        }
        solved.insert(
            name.clone(),
            json!({"pieces": pieces, "orientation": twists, "orientationMod": mods}),
        );
        for effects in &mut moves {
            let (mut from, mut deltas): (Vec<usize>, _) = ((0..len).collect(), vec![0; len]);
            let mut places = from.clone();
            random.shuffle(&mut places);
            let (cycle, moved) =
                (pick(random, &[2, 2, 3, 4]), pick(random, &[0, len / 2, len, len]));
            for places in places[..moved].chunks_exact(cycle) {
                (0..cycle).for_each(|at| from[places[at]] = places[(at + 1) % cycle]);
                deltas[places[0]] = random.below(sides);
                deltas[places[1]] = (sides - deltas[places[0]]) % sides;
            }
            if random.below(4) == 0 {
                deltas[places[0]] = random.below(sides);
            }
            effects.insert(name.clone(), json!({"permutation": from, "orientationDelta": deltas}));
        }
    }
    let moves: Map<_, _> =
        NAMES.map(String::from).into_iter().zip(moves.into_iter().map(Value::from)).collect();
    json!({"orbits": orbits, "defaultPattern": solved, "moves": moves})
}

/// Every pattern's distance by Dijkstra's algorithm, unless there are too many.
fn distances(puzzle: &Puzzle, branches: &[(String, usize)]) -> Option<HashMap<Pattern, usize>> {
    let mut waiting = BTreeMap::from([(0, vec![puzzle.solved().clone()])]);
    let mut distances = HashMap::new();
    while let Some((distance, patterns)) = waiting.pop_first() {
        for pattern in patterns {
            if distances.len() > MAX_PATTERNS {
                return None;
            } else if let Entry::Vacant(entry) = distances.entry(pattern) {
                for (branch, cost) in branches {
                    waiting
                        .entry(distance + cost)
                        .or_default()
                        .push(puzzle.after(entry.key(), branch).unwrap());
                }
                entry.insert(distance);
            }
        }
    }
    Some(distances)
}

/// The list of a puzzle's moves without its last one, and their powers, each with its cost.
fn branches(
    puzzle: &Puzzle,
    metric: Metric,
    random: &mut Scrambler,
) -> (String, Vec<(String, usize)>) {
    let (names, mut list, mut branches) = (puzzle.move_names(), Vec::new(), Vec::new());
    for name in &names[..(names.len() - 1).max(2)] {
        let stride = pick(random, &[1, 1, 1, 2]);
        list.push(format!("{name}{stride}"));
        // Every order divides 144. Only the least amount for each effect can be cheapest.
        let order = (1..=144).find(|times| {
            let moved = Moves::new(puzzle, Some(&format!("{name}{times}")), Metric::Htm);
            moved.is_err()
        });
        let order = order.unwrap();
        for times in (1..order).filter(|times| order % stride != 0 || times % stride == 0) {
            let cost = if metric == Metric::Qtm { times.min(order - times) } else { 1 };
            branches.push((format!("{name}{times}"), cost));
        }
    }
    (list.join(","), branches)
}

#[test]
fn every_table_and_kernel_agrees_with_a_plain_search() {
    let (mut random, mut tried, mut refused) = (Scrambler::new(1), 0, 0);
    while tried < 80 {
        let definition = definition(&mut random);
        let (puzzle, metric) = (
            Puzzle::from_json(&definition.to_string()).unwrap(),
            pick(&mut random, &[Metric::Htm, Metric::Qtm]),
        );
        let (list, branches) = branches(&puzzle, metric, &mut random);
        let Some(distances) =
            Some(&branches).filter(|it| it.len() < 24).and_then(|it| distances(&puzzle, it))
        else {
            continue;
        };
        let Ok(moves) = Moves::new(&puzzle, Some(&list), metric) else { continue };
        tried += 1;
        let case = format!("{list} in {metric} on {definition}");

        let (mut counts, solved) = (BTreeMap::new(), puzzle.solved());
        distances.values().for_each(|&distance| *counts.entry(distance).or_insert(0) += 1);
        let space = Space::new(&moves, vec![solved.clone()]);
        assert_eq!(census(&space, None, 1 << 30), Vec::from_iter(counts.into_values()), "{case}");

        let problem =
            Problem::new(&moves, vec![solved.clone()], pick(&mut random, &Simd::available()));
        let pruning = [
            Table::plain(&problem),
            Table::pruning(&problem, 3, 200),
            Table::pruning(&problem, 7, 1 << 20),
        ];
        let tables: Vec<Table> = pruning.into_iter().chain(Table::exact(&problem)).collect();
        for _ in 0..6 {
            let scramble: Vec<&str> = (0..random.below(8))
                .map(|_| &*puzzle.move_names()[random.below(puzzle.move_names().len())])
                .collect();
            let position = puzzle.after(solved, &scramble.join(" ")).unwrap();
            let may_solve =
                problem.start(position.clone()).is_some_and(|start| problem.may_solve(&start));
            let Some(distance) = distances.get(&position).map(|&it| it as u8) else {
                refused += usize::from(!may_solve);
                assert!(
                    tables.iter().all(|it| it.shortest(&problem, &position, 4).is_none()),
                    "{case}"
                );
                continue;
            };
            assert!(may_solve, "{scramble:?} with {case}");
            if distance > 7 {
                continue;
            }
            let lists = |table: &Table| {
                let longer =
                    [0, 1].map(|slack| table.solutions(&problem, &position, distance + slack, 50));
                (table.shortest(&problem, &position, distance), longer)
            };
            let (shortest, longer) = lists(&tables[0]);
            assert_eq!(
                shortest.as_ref().map(|it| it.0),
                Some(distance),
                "{scramble:?} with {case}"
            );
            for path in longer.iter().flatten() {
                assert_eq!(
                    puzzle.after(&position, &puzzle.text(&problem.turns(path))).as_ref(),
                    Ok(solved),
                    "{case}"
                );
            }
            let first = (shortest, longer);
            assert!(
                tables[1..].iter().all(|table| lists(table) == first),
                "{scramble:?} with {case}"
            );
        }
    }
    assert!(refused > 10, "{refused}");
}
