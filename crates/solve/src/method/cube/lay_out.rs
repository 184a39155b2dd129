//! What each step of a chain means, and whether it may follow the others: from its words to its stages.

use std::sync::OnceLock;

use tripole_algs::{last_layer::LastLayerSet, subsets::Subset};
use tripole_core::{Axis, Goal, Metric, MoveSet, Slot, Symmetry, notation::Layers};

use super::{
    engine::Views,
    stages::{Action, KEEPING_EO, Link, Reduction, Stage, named, solved},
    triggers::Triggers,
};
use crate::{
    Error,
    cube::is_possible,
    method::chain::{Chain, ChainStep, Niss},
    parse_goal,
};

/// The most stages of a chain.
const MAX_STAGES: usize = 1000;
/// The moves of an `rzp` step unless it says otherwise, and the most that it may have.
const RZP_MOVES: [u8; 2] = [3, 5];

/// The goals that lie on an axis: that of their picture, and the moves that keep them, if any do.
const REDUCTIONS: [(&str, Axis, Option<&str>); 6] = [
    ("eo", Axis::FB, Some(KEEPING_EO)),
    ("dr", Axis::UD, Some("U,D,R2,L2,F2,B2")),
    ("htr", Axis::UD, Some("U2,D2,R2,L2,F2,B2")),
    ("fr", Axis::UD, Some("R2,L2,F2,B2")),
    ("frls", Axis::UD, Some("R2,L2,F2,B2")),
    ("leave-slice", Axis::UD, None),
];

/// Whether `step` favours no side of the cube.
pub(super) fn is_on_any_axis(step: &ChainStep) -> bool {
    REDUCTIONS.iter().any(|it| it.0 == step.goal) || ["finish", "rzp"].contains(&&*step.goal)
}

/// The steps of `chain` with any hidden ones, and their stages. If it `has_bottom`, its goals are as their
/// pictures have them, and else each reduction may take any axis.
pub(super) fn lay_out(
    chain: &Chain,
    has_bottom: bool,
    metric: Metric,
) -> Result<(Vec<ChainStep>, Vec<Stage>), Error> {
    let has_niss = chain.steps.iter().any(|it| it.niss != Niss::None);
    let mut graph =
        Graph { steps: Vec::new(), stages: vec![Stage::default()], has_bottom, has_niss, metric };
    for (place, step) in chain.steps.iter().enumerate() {
        let mut step = step.clone();
        // Moves on the inverse can as well be the last ones of a finish.
        if step.goal == "finish" && step.niss == Niss::Always {
            step.niss = Niss::Before;
        }
        // The subset is that of the reduction which an `htr` starts from.
        if let Some(next) =
            chain.steps.get(place + 1).filter(|it| it.goal == "htr" && step.goal == "dr")
        {
            step.subsets.extend_from_slice(&next.subsets);
        } else if step.goal == "htr" && graph.steps.last().is_some_and(|it| it.goal == "dr") {
            step.subsets.clear();
        }
        for step in graph.lead_up_to(&step).into_iter().chain([step]) {
            graph.add(step.clone()).map_err(|cause| chain.fault(&step, cause))?;
        }
    }
    let Graph { steps, mut stages, .. } = graph;
    if let Some(last) = steps.last().filter(|it| it.goal == "rzp") {
        return Err(chain.fault(last, "`rzp` only leads up to a `dr`"));
    }
    for place in (0..stages.len()).rev() {
        let (earlier, later) = stages.split_at_mut(place + 1);
        let goes_on = |next: &Stage| next.step == steps.len() || !next.links.is_empty();
        earlier[place].links.retain(|link| goes_on(&later[link.next - place - 1]));
    }
    Ok((steps, stages))
}

struct Graph {
    steps: Vec<ChainStep>,
    stages: Vec<Stage>,
    has_bottom: bool,
    has_niss: bool,
    metric: Metric,
}

/// A link, with its stage in place of that stage's number.
struct Draft(Stage, Link);

impl Graph {
    fn ends(&self) -> impl Iterator<Item = &Stage> {
        self.stages.iter().filter(|it| it.step == self.steps.len())
    }

    /// A whole cube is out of reach of a search in the moves that keep its edges oriented, so such a finish
    /// goes by way of the reductions.
    fn lead_up_to(&self, step: &ChainStep) -> Vec<ChainStep> {
        let is_far = |stage: &Stage| {
            stage.reduction.is_some_and(|it| it.moves == KEEPING_EO) && !stage.has_f2l
        };
        let hidden = |goal: &str| {
            let mut hidden = step.clone();
            (hidden.goal, hidden.is_hidden, hidden.min) = (goal.to_owned(), true, 0);
            hidden
        };
        match step.goal == "finish" && step.moves.is_none() && self.ends().any(is_far) {
            true => vec![hidden("dr"), hidden("htr")],
            false => Vec::new(),
        }
    }

    fn add(&mut self, mut step: ChainStep) -> Result<(), String> {
        if step.goal == "lse" {
            step.moves.get_or_insert_with(|| "M,U".to_owned());
        } else if step.goal == "rzp" {
            step.max.get_or_insert(RZP_MOVES[0].max(step.min));
        }
        self.check(&step)?;
        let (ends, known, milestones) =
            (self.ends().count(), self.stages.len(), [named("f2l"), solved()]);
        for place in known - ends..known {
            for Draft(mut next, link) in self.drafts(&self.stages[place], &step)? {
                next.step = self.steps.len() + 1;
                [next.has_f2l, next.is_solved] = milestones
                    .each_ref()
                    .map(|it| next.goal.as_ref().is_some_and(|goal| goal.implies(it)));
                let is_same = |it: &Stage| {
                    (it.step, it.reduction, &it.goal) == (next.step, next.reduction, &next.goal)
                };
                let next = self.stages.iter().position(is_same).unwrap_or_else(|| {
                    self.stages.push(next);
                    self.stages.len() - 1
                });
                self.stages[place].links.push(Link { next, ..link });
            }
        }
        self.steps.push(step);
        match self.stages.len() {
            count if count == known => {
                Err("this step cannot follow those before it: they clash in a piece or an axis"
                    .to_owned())
            }
            MAX_STAGES.. => Err("the steps up to here can be met in too many ways".to_owned()),
            _ => Ok(()),
        }
    }

    fn check(&self, step: &ChainStep) -> Result<(), String> {
        let moves = step
            .moves
            .as_deref()
            .map(|list| MoveSet::parse(list, self.metric).and_then(|_| MoveSet::turns_in(list)));
        let moves =
            moves.transpose().map_err(|cause| format!("cannot use these moves: {cause}"))?;
        let has_wide = moves.iter().flatten().any(|turn| turn.layers() != Layers::Face);
        let unknown = step.subsets.iter().find(|name| !Subset::all().any(|it| it.matches(name)));
        let is_rzp = step.goal == "rzp";
        let refusals = [
            (self.ends().any(|it| it.is_solved), "the cube is solved before this step"),
            (
                !step.axes.is_empty() && !REDUCTIONS.iter().any(|it| it.0 == step.goal),
                "only eo, dr, htr, fr, frls and leave-slice take an axis",
            ),
            (
                step.goal != "dr" && !(step.triggers.is_empty() && step.subsets.is_empty()),
                "only dr takes triggers and subsets",
            ),
            (
                unknown.is_some(),
                "a subset is a number of quarter turns up to 5, or a name such as 4a1 or `2c3 4e`",
            ),
            (
                self.has_niss && (has_wide || self.metric == Metric::Stm),
                "NISS needs face turns alone, and a metric other than stm",
            ),
            (
                is_rzp && (has_wide || !self.ends().all(|it| it.absorbs_half_turns)),
                "`rzp` follows `eo`, in face turns",
            ),
            (
                is_rzp && (step.max > Some(RZP_MOVES[1]) || step.niss == Niss::Always),
                "`rzp` has at most 5 moves, on one side",
            ),
        ];
        refusals.into_iter().find(|it| it.0).map_or(Ok(()), |it| Err(it.1.to_owned()))
    }

    /// The ways to make `step` from `stage`.
    fn drafts(&self, stage: &Stage, step: &ChainStep) -> Result<Vec<Draft>, String> {
        let search = || Action::Search(Views::default());
        let set = LastLayerSet::ALL.into_iter().find(|it| it.name == step.goal);
        let needs =
            |from: Goal, name: &str| match stage.goal.as_ref().is_none_or(|it| it.implies(&from)) {
                true => Ok(()),
                false => Err(format!("`{}` needs {name} before it", step.goal)),
            };
        let mut drafts = match (&*step.goal, set) {
            ("finish", _) => vec![stage.then(solved(), search())],
            ("lse", _) => {
                needs(named("cmll"), "cmll").map(|()| vec![stage.then(solved(), search())])?
            }
            ("rzp", _) => {
                let Draft(next, link) = stage
                    .then(stage.goal.clone().unwrap_or_else(solved), Action::Any(Views::default()));
                vec![Draft(Stage { absorbs_half_turns: true, ..next }, link)]
            }
            ("pair", _) => self.pairs(stage)?,
            (_, Some(set)) => {
                let action = match step.moves {
                    Some(_) => search(),
                    None if self.has_niss => {
                        return Err("a chain with NISS takes no algorithms; give this step moves="
                            .to_owned());
                    }
                    None => needs(set.cases(), set.from).map(|()| Action::Case(set))?,
                };
                vec![stage.then(set.goal.map_or_else(solved, named), action)]
            }
            _ if let Some(&reduction) = REDUCTIONS.iter().find(|it| it.0 == step.goal) => {
                self.reductions(stage, step, reduction)?
            }
            ("ar", _) => {
                return Err(
                    "there is no step `ar`; `dr` alone finds the same reductions".to_owned()
                );
            }
            (text, _) => {
                let steps = "; a step may also be finish, pair, pll, zbll, lse or rzp";
                let parts = parse_goal(text).map_err(|cause| format!("{cause}{steps}"))?.parts();
                if self.has_niss && !parts.iter().all(Goal::is_group) {
                    return Err("NISS needs goals that the inverse meets too, and this is not one"
                        .to_owned());
                }
                parts.into_iter().map(|part| stage.then(part, search())).collect()
            }
        };
        let names = || step.goal.split('+');
        for Draft(next, _) in &mut drafts {
            next.has_block |= names().any(|it| it.starts_with("roux-") || it == "cmll");
            if stage.reduction.is_none()
                && next.reduction.is_none()
                && names().any(|it| it.starts_with("eo"))
            {
                next.reduction =
                    Some(Reduction { moves: KEEPING_EO, to_picture: Symmetry::IDENTITY });
            }
        }
        drafts.retain(|it| it.0.goal.as_ref().is_some_and(is_possible));
        // After an xcross, an xxcross on two other slots would be three pairs.
        let goals = Vec::from_iter(drafts.iter().filter_map(|it| it.0.goal.clone()));
        let is_narrower =
            |goal: &Goal| goals.iter().any(|other| other != goal && goal.implies(other));
        drafts.retain(|it| !it.0.goal.as_ref().is_some_and(is_narrower));
        Ok(drafts)
    }

    fn pairs(&self, stage: &Stage) -> Result<Vec<Draft>, String> {
        let has_triggers = !self.has_niss
            && stage.reduction.is_none_or(|it| {
                it.moves == KEEPING_EO && it.to_picture.axis(Axis::UD) != Axis::FB
            })
            && stage.goal.as_ref().is_some_and(|it| it.implies(&named("cross")) && it.is_group());
        let draft = |slot: Slot| {
            let goal =
                Goal::intersection([named("cross"), Goal::home(&[slot.corner(), slot.edge()])]);
            let action = match has_triggers {
                true => Action::Pair(slot, Box::new([const { OnceLock::new() }; _])),
                false => Action::Search(Views::default()),
            };
            let is_open = stage.goal.as_ref().is_none_or(|it| !it.implies(&goal));
            let Draft(next, link) = stage.then(goal, action);
            is_open.then_some(Draft(next, Link { slot: Some(slot), ..link }))
        };
        let drafts = Vec::from_iter(Slot::ALL.into_iter().filter_map(draft));
        if drafts.is_empty() {
            Err("all four pairs are solved before this step".to_owned())
        } else {
            Ok(drafts)
        }
    }

    fn reductions(
        &self,
        stage: &Stage,
        step: &ChainStep,
        (name, pictured, moves): (&str, Axis, Option<&'static str>),
    ) -> Result<Vec<Draft>, String> {
        let axis_of = |reduction: Reduction, axis| reduction.to_picture.inverse().axis(axis);
        let eo_axis =
            stage.reduction.filter(|it| it.moves == KEEPING_EO).map(|it| axis_of(it, Axis::FB));
        let axes = match &step.axes[..] {
            // Half turns are the same on every axis, so that of `htr` is the one of the reduction before it.
            axes if name == "htr" => {
                let own = stage.reduction.map(|it| axis_of(it, Axis::UD));
                Vec::from_iter(
                    (axes.is_empty() || own.is_none_or(|it| axes.contains(&it)))
                        .then_some(pictured),
                )
            }
            [] if self.has_bottom && !step.is_hidden => vec![pictured],
            [] => Axis::ALL.into(),
            axes => Axis::ALL.into_iter().filter(|it| axes.contains(it)).collect(),
        };
        let (goal, mut drafts) = (named(name), Vec::new());
        for axis in axes.into_iter().filter(|&axis| name != "dr" || Some(axis) != eo_axis) {
            let to_picture = Symmetry::rotations()
                .find(|it| it.axis(axis) == pictured)
                .expect("some rotation does");
            let goal = goal.under(to_picture);
            let is_alone =
                step.is_hidden || stage.goal.as_ref().is_none_or(|kept| goal.implies(kept));
            let Draft(mut next, link) = stage.then(goal.clone(), Action::Search(Views::default()));
            if is_alone {
                (next.goal, next.has_block) = (Some(goal), false);
            }
            next.absorbs_half_turns = is_alone && ["eo", "dr", "htr"].contains(&name);
            // A wider reduction after a narrower one gives no moves back.
            if stage.reduction.is_none() || name != "eo" && next.goal != stage.goal {
                next.reduction =
                    moves.map(|moves| Reduction { moves, to_picture }).or(stage.reduction);
            }
            let free =
                if self.steps.last().is_some_and(|it| it.goal == "rzp") { 0 } else { RZP_MOVES[0] };
            let triggers = (!step.triggers.is_empty())
                .then(|| Triggers::new(&step.triggers, axis, eo_axis, free));
            drafts.push(Draft(next, Link { to_picture, triggers: triggers.transpose()?, ..link }));
        }
        Ok(drafts)
    }
}

impl Stage {
    /// The way to `goal` by `action`, keeping all that this stage has.
    fn then(&self, goal: Goal, action: Action) -> Draft {
        let goal = match &self.goal {
            Some(kept) if !goal.implies(kept) => Goal::intersection([kept.clone(), goal]),
            _ => goal,
        };
        let next = Stage {
            goal: Some(goal),
            reduction: self.reduction,
            has_block: self.has_block,
            ..Stage::default()
        };
        Draft(
            next,
            Link { next: 0, to_picture: Symmetry::IDENTITY, slot: None, triggers: None, action },
        )
    }
}
