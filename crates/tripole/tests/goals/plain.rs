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
    (list, metric): (&str, Metric),
    slack: usize,
    is_goal: impl Fn(&Cube) -> bool,
) -> Vec<(u32, String)> {
    let turns = turns(list);
    let mut levels: Vec<Vec<(Cube, Vec<&Turn>)>> =
        vec![starts.iter().map(|&start| (start, Vec::new())).collect()];
    let mut found: Vec<(u32, String)> = Vec::new();
    for length in 0usize.. {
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
