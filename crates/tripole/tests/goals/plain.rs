//! The search that the engines are compared with: breadth first, on stickers, with no table or cut.

use tripole_model::{Cube, Metric, Sequence};

/// A turn as it is written, and the axis that it is about.
struct Turn {
    text: String,
    sequence: Sequence,
    axis: usize,
    layer: usize,
}

fn turns(list: &str) -> Vec<Turn> {
    let mut turns = Vec::new();
    for (layer, word) in list.split(',').enumerate() {
        let axis = ["UDE", "RLM", "FBS"].iter().position(|it| it.contains(&word[..1])).unwrap();
        for suffix in if word.ends_with('2') { &[""][..] } else { &["", "2", "'"] } {
            let text = format!("{word}{suffix}");
            turns.push(Turn { sequence: text.parse().unwrap(), text, axis, layer });
        }
    }
    turns
}

/// A sequence of `length` turns from `list`.
pub fn scramble(list: &str, length: usize, mut below: impl FnMut(usize) -> usize) -> String {
    let (turns, mut words) = (turns(list), Vec::<&Turn>::new());
    while words.len() < length {
        let turn = &turns[below(turns.len())];
        words.extend(words.last().is_none_or(|last| last.layer != turn.layer).then_some(turn));
    }
    words.iter().map(|turn| &turn.text[..]).collect::<Vec<_>>().join(" ")
}

/// The shortest solutions and those up to `slack` longer, each with its length, shortest first.
///
/// Parallel turns come in the order of `list`. One of `starts` must have a solution.
pub fn solutions(
    starts: &[Cube],
    rules: (&str, Metric),
    slack: usize,
    is_goal: impl Fn(&Cube) -> bool,
) -> Vec<(u32, String)> {
    search(starts, rules, (slack, usize::MAX), is_goal)
}

/// The same for every solution of at most `longest` moves.
pub fn within(
    starts: &[Cube],
    rules: (&str, Metric),
    longest: usize,
    is_goal: impl Fn(&Cube) -> bool,
) -> Vec<(u32, String)> {
    search(starts, rules, (longest, longest), is_goal)
}

fn search(
    starts: &[Cube],
    (list, metric): (&str, Metric),
    (slack, longest): (usize, usize),
    is_goal: impl Fn(&Cube) -> bool,
) -> Vec<(u32, String)> {
    let turns = turns(list);
    let mut levels: Vec<Vec<(Cube, Vec<&Turn>)>> =
        vec![starts.iter().map(|&start| (start, Vec::new())).collect()];
    let mut found: Vec<(u32, String)> = Vec::new();
    for length in 0..=longest {
        if found.first().is_some_and(|(shortest, _)| length > *shortest as usize + slack) {
            break;
        }
        // A level is made only when it is needed, from those before it and from itself.
        levels.resize(length + 1, Vec::new());
        for from in length.saturating_sub(4)..=length {
            let mut parent = 0;
            while let Some((cube, path)) = levels[from].get(parent).cloned() {
                for turn in &turns {
                    let parallel = path.last().filter(|last| last.axis == turn.axis);
                    let is_free = metric == Metric::Axial && parallel.is_some();
                    let cost = if is_free { 0 } else { turn.sequence.length(metric) as usize };
                    if from + cost == length && parallel.is_none_or(|last| last.layer < turn.layer)
                    {
                        levels[length]
                            .push((cube.after(&turn.sequence), [&path[..], &[turn]].concat()));
                    }
                }
                parent += 1;
            }
        }
        for (_, path) in levels[length].iter().filter(|(cube, _)| is_goal(cube)) {
            let words: Vec<&str> = path.iter().map(|turn| &turn.text[..]).collect();
            found.push((length as u32, words.join(" ")));
        }
    }
    found
}

/// Whether `is_goal` holds of `start` after some but not all of the turns of `solution`, where a turn may be
/// left out only if all the later ones that are made are parallel to it, and to every turn between.
pub fn is_padded(
    start: &Cube,
    (solution, metric): (&str, Metric),
    is_goal: impl Fn(&Cube) -> bool,
) -> bool {
    let words = Vec::from_iter(solution.split_whitespace());
    let axis = |word: &str| ["UDE", "RLM", "FBS"].iter().position(|it| it.contains(&word[..1]));
    (0..(1usize << words.len()) - 1).any(|made| {
        let is_made = |at: &usize| made >> at & 1 == 1;
        let first_out = (0..).find(|at| !is_made(at)).unwrap();
        let is_parallel = |at: usize| axis(words[at]) == axis(words[first_out]);
        let is_first = match (0..words.len()).rfind(is_made) {
            None => true,
            Some(last) if metric == Metric::Axial => last < first_out && !is_parallel(last),
            Some(last) => (first_out..=last).all(is_parallel),
        };
        let turns = || Vec::from_iter((0..words.len()).filter(is_made).map(|at| words[at]));
        is_first && is_goal(&start.after(&turns().join(" ").parse().unwrap()))
    })
}
