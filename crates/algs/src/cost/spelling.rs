//! The cheapest way to write a solution: a shortest path through frames and a model's states.
//!
//! About fixed centres, `L`, `Rw` and `x2 ... R` can be the same move. They differ in how the cube
//! is held afterwards, and so in what each later move is called. The solution is taken one run of
//! parallel turns at a time, and only the cheapest way to each frame and state is kept.

use std::sync::LazyLock;

use tripole_core::{
    Grip, Metric, Move,
    notation::{Frame, HeldCube, Layers, Turn},
};

use super::{Model, Priced};

/// The frame after each of [`Grip::all`].
static FRAMES: LazyLock<Vec<Frame>> = LazyLock::new(|| {
    Grip::all().iter().map(|grip| HeldCube::after(grip.turns.iter().copied()).frame).collect()
});

fn frame_number(frame: Frame) -> usize {
    FRAMES.iter().position(|&known| known == frame).expect("the grips lead to every frame")
}

/// Some turns about one axis, made from a known frame.
struct Run {
    turns: Vec<Turn>,
    /// What they do about fixed centres.
    effect: Option<Move>,
    length: u32,
    frames: [usize; 2],
}

impl Run {
    fn new(from: usize, turns: &[Turn], metric: Metric) -> Run {
        let mut frame = FRAMES[from];
        let effect = Move::of_run(turns, &mut frame);
        let (length, frames) = (metric.run_length(turns), [from, frame_number(frame)]);
        Run { turns: turns.to_vec(), effect, length, frames }
    }
}

/// Every way to write each move in one or two allowed turns.
pub(super) struct Spellings {
    /// By frame, then by move.
    runs: Vec<[Vec<Run>; Move::COUNT]>,
    metric: Metric,
}

/// The cheapest way found to a frame and a state.
#[derive(Clone, Copy)]
struct Node<'a, S> {
    frame: usize,
    state: S,
    cost: f64,
    parent: Option<usize>,
    turns: &'a [Turn],
}

impl Spellings {
    pub fn new(allowed: &[Turn], metric: Metric) -> Spellings {
        let are_parallel = |[a, b]: &[Turn; 2]| {
            a.face().axis() == b.face().axis() && (a.layers(), a.face()) != (b.layers(), b.face())
        };
        let pairs = allowed.iter().flat_map(|&a| allowed.iter().map(move |&b| [a, b]));
        let pairs: Vec<[Turn; 2]> = pairs.filter(are_parallel).collect();
        let from_frame = |frame| {
            let mut runs = [const { Vec::new() }; Move::COUNT];
            for turns in allowed.chunks(1).chain(pairs.iter().map(|pair| &pair[..])) {
                let run = Run::new(frame, turns, metric);
                if let Some(effect) = run.effect {
                    runs[effect.index()].push(run);
                }
            }
            runs
        };
        Spellings { runs: (0..FRAMES.len()).map(from_frame).collect(), metric }
    }

    /// Of equally cheap spellings, that of `turns` themselves wins.
    pub fn cheapest<M: Model>(&self, model: &M, turns: &[Turn], limit: f64) -> Option<Priced> {
        let mut given: Vec<Run> = Vec::new();
        for turns in turns.chunk_by(|a, b| a.face().axis() == b.face().axis()) {
            given.push(Run::new(given.last().map_or(0, |run| run.frames[1]), turns, self.metric));
        }
        let mut nodes = Vec::new();
        model.begin(|grip, state, cost| {
            let frame = Grip::all().element_offset(grip).expect("a grip is one of the 24");
            nodes.push(Node { frame, state, cost, parent: None, turns: &grip.turns });
        });
        // By frame and state, the place in `nodes` of the last node that had them.
        let mut latest = vec![0u32; FRAMES.len() * M::STATES];
        let mut layer = 0..nodes.len();
        for (run, runs_left) in given.iter().zip((0..given.len()).rev()) {
            let affordable = limit - runs_left as f64 * model.least();
            for parent in layer.clone() {
                let Node { frame, state, cost, .. } = nodes[parent];
                let others = run.effect.map_or(&[][..], |it| &self.runs[frame][it.index()]);
                let others = others.iter().filter(|other| other.length == run.length);
                let own = (frame == run.frames[0]).then_some(run);
                for Run { turns, frames: [_, frame], .. } in own.into_iter().chain(others) {
                    make(model, (state, cost), turns, false, &mut |state, cost| {
                        let node = Node { frame: *frame, state, cost, parent: Some(parent), turns };
                        let place = &mut latest[frame * M::STATES + M::number(state)];
                        match *place as usize {
                            _ if cost > affordable => {}
                            old if old < layer.end => {
                                *place = nodes.len() as u32;
                                nodes.push(node);
                            }
                            rival if is_cheaper(cost, nodes[rival].cost) => nodes[rival] = node,
                            _ => {}
                        }
                    });
                }
            }
            layer = layer.end..nodes.len();
        }
        let ended =
            nodes[layer].iter().map(|node| (node, node.cost + model.end(FRAMES[node.frame])));
        let (last, cost) =
            ended.reduce(|best, it| if is_cheaper(it.1, best.1) { it } else { best })?;
        let path = std::iter::successors(Some(last), |node| Some(&nodes[node.parent?]));
        let mut runs: Vec<&[Turn]> = path.map(|node| node.turns).collect();
        runs.reverse();
        (cost <= limit).then(|| Priced { turns: runs.concat(), cost })
    }
}

fn is_cheaper(cost: f64, other: f64) -> bool {
    cost < other * (1.0 - 1e-13)
}

/// Gives `each` every way to make a run of parallel `turns`, with the cost so far.
fn make<M: Model>(
    model: &M,
    (state, cost): (M::State, f64),
    turns: &[Turn],
    parallel: bool,
    each: &mut dyn FnMut(M::State, f64),
) {
    let [turn, rest @ ..] = turns else { return each(state, cost) };
    model.turn(state, *turn, parallel, |state, price| {
        make(model, (state, cost + price), rest, true, each);
    });
}

/// The cheapest way to make exactly these turns. It is the plain twin of [`Spellings::cheapest`].
pub(super) fn as_written<M: Model>(model: &M, turns: &[Turn]) -> f64 {
    let count = turns.iter().take_while(|turn| turn.layers() == Layers::Rotation).count();
    let start = HeldCube::after(turns[..count].iter().copied()).frame;
    let mut ways = Vec::new();
    model.begin(|grip, state, cost| {
        ways.extend((grip.symmetry == start.rotation()).then_some((state, cost)));
    });
    for run in turns[count..].chunk_by(|a, b| a.face().axis() == b.face().axis()) {
        for way in std::mem::take(&mut ways) {
            make(model, way, run, false, &mut |state, cost| ways.push((state, cost)));
        }
        ways.sort_by(|a, b| M::number(a.0).cmp(&M::number(b.0)).then(a.1.total_cmp(&b.1)));
        ways.dedup_by_key(|way| M::number(way.0));
    }
    let least = ways.iter().map(|way| way.1).fold(f64::INFINITY, f64::min);
    least + model.end(HeldCube::after(turns.iter().copied()).frame)
}
