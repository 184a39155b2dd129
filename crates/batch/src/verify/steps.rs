//! Checking a method's steps on the plain sticker model.
//!
//! Each step's name makes some *claims*: a goal, and the ways to hold the cube that fit its colour, slot and
//! axis. A claim must hold after its step and after every later one, with the cube held in one such way.

use tripole_core::{Colour, Sides};
use tripole_formats::record::{MethodStep, Record};
use tripole_model::{Cube, Metric, Placing, Sequence, judge};
use tripole_solve::goals_of_method;

use super::{Modelled, replay::cube_of, require};

/// The places of the sides among a cube's centres.
const SIDES: &str = "URFDLB";
/// The goals that may lie on any axis, whichever colour is down.
const ON_AN_AXIS: [&str; 6] = ["eo", "dr", "htr", "fr", "frls", "leave-slice"];

/// The steps of a 3x3x3's record, which have been found to hold.
pub(super) struct Steps<'a> {
    record: &'a Record,
    goals: Vec<String>,
    metric: Metric,
    start: Cube,
    sides: Sides,
    /// The cube after them all.
    end: Cube,
}

/// A rotation of the upright cube, and the centres that it brings to each side.
type Holding = (String, [char; 6]);

struct Claim<'a> {
    goal: Option<&'a str>,
    holdings: Vec<Holding>,
}

fn holding(rotation: &str) -> Result<Holding, String> {
    Ok((rotation.to_owned(), Cube::solved().after(&rotation.parse()?).centres()))
}

fn centre(centres: &[char; 6], side: char) -> Option<char> {
    SIDES.find(side).map(|place| centres[place])
}

/// The cube after `moves`, of which those in round brackets are made on its inverse, and their length.
fn play(cube: &Cube, moves: &str, metric: Metric) -> Result<(Cube, u32), String> {
    let (normal, inverse) = moves.split_once('(').unwrap_or((moves, ")"));
    let inverse =
        inverse.strip_suffix(')').ok_or("its moves on the inverse are not one last bracket")?;
    let [normal, inverse]: [Sequence; 2] = [normal.parse()?, inverse.parse()?];
    let end = cube
        .after(&normal)
        .after_on_inverse(&inverse)
        .ok_or("its moves on the inverse shift the centres")?;
    Ok((end, normal.length(metric) + inverse.length(metric)))
}

impl<'a> Steps<'a> {
    /// Checks the steps of `record`. Only those of a 3x3x3 are returned, since its solutions need them.
    pub fn check(record: &'a Record, method: &str) -> Result<Option<Steps<'a>>, String> {
        let (goals, steps) = (goals_of_method(method), record.steps.as_deref().unwrap_or_default());
        require(
            !steps.is_empty() && steps.len() == goals.len(),
            "`steps` are not those of `method`",
        )?;
        let mut earlier = 0;
        for (MethodStep { name, length, total, .. }, goal) in steps.iter().zip(&goals) {
            let is_its_goal =
                name.get(..goal.len()).is_some_and(|it| it.eq_ignore_ascii_case(goal));
            let is_whole_word =
                is_its_goal && name[goal.len()..].chars().next().is_none_or(|it| it == ' ');
            require(is_whole_word, format_args!("the step {name:?} is not the method's {goal}"))?;
            require(
                *total <= length.saturating_add(earlier),
                format_args!("step {name}: `total` is too great"),
            )?;
            earlier = *total;
        }
        require(record.length == Some(earlier), "`length` is not the `total` of the last step")?;
        if record.puzzle.as_deref().is_none_or(|it| it == "333") && record.facelets.is_some() {
            return Steps::of_cube(record, steps, goals).map(Some);
        }
        // A definition's record lacks the patterns of its steps.
        Modelled::of(record)?
            .map_or(Ok(()), |start| check_other(record, &start, steps, &goals))
            .map(|()| None)
    }

    fn of_cube(
        record: &'a Record,
        steps: &[MethodStep],
        goals: Vec<String>,
    ) -> Result<Steps<'a>, String> {
        let (start, metric) =
            (cube_of(record)?, record.metric.as_deref().unwrap_or("htm").parse()?);
        let mut all = Steps {
            record,
            goals,
            metric,
            start,
            sides: record.sides().unwrap_or(Sides::HOME),
            end: start,
        };
        let (mut claims, mut end, bottom) = (Vec::new(), start, all.bottoms()?[0]);
        for (step, goal) in steps.iter().zip(&all.goals) {
            let mut check = || {
                let length;
                (end, length) = play(&end, &step.moves, metric)?;
                require(
                    length == step.length,
                    format_args!("`length` is {}, but its moves count {length}", step.length),
                )?;
                let turns_a_side = step.moves.contains(|it| "RFDLBMESrfdlbuw".contains(it));
                require(!(step.name.ends_with(" skip") && turns_a_side), "it is no skip")?;
                let own = all.claims(goal, &step.name, &end, bottom)?;
                let is_new = |it: &Claim<'_>| {
                    claims
                        .iter()
                        .all(|old: &Claim<'_>| (old.goal, &old.holdings) != (it.goal, &it.holdings))
                };
                require(goal != "pair" || own.iter().all(is_new), "that pair was solved before")?;
                claims.extend(own);
                claims.iter_mut().rev().try_for_each(|claim| claim.check(&end))
            };
            check().map_err(|cause| format!("step {}: {cause}", step.name))?;
        }
        drop(claims);
        all.end = end;
        Ok(all)
    }

    /// The centre that is down in each of the record's orientations.
    fn bottoms(&self) -> Result<Vec<char>, String> {
        let rotations = self.record.orientation.as_deref().unwrap_or_default().split('|');
        rotations.map(|rotation| Ok(holding(rotation)?.1[3])).collect()
    }

    /// What a step of `goal` says by its `name`, for one who holds the cube as `held` is.
    fn claims<'g>(
        &self,
        goal: &'g str,
        name: &str,
        held: &Cube,
        bottom: char,
    ) -> Result<Vec<Claim<'g>>, String> {
        let tops = ["", "x", "x2", "x'", "z", "z'"];
        let rotations =
            tops.iter().flat_map(|top| ["", "y", "y2", "y'"].map(|y| format!("{top} {y}")));
        let mut holdings = rotations.map(|it| holding(&it)).collect::<Result<Vec<_>, _>>()?;
        holdings.retain(|it| ON_AN_AXIS.contains(&goal) || it.1[3] == bottom);
        let (words, centres) = (Vec::from_iter(name.split(' ')), held.centres());
        let (has_slots, mut claims) = (goal == "pair" || goal.contains("xxcross"), Vec::new());
        for [before, word] in words.array_windows() {
            let colours = word
                .split('-')
                .map(|it| Colour::ALL.into_iter().find(|colour| colour.name() == it));
            let colours =
                colours.map(|it| Some(self.sides.of(it?).letter())).collect::<Option<Vec<_>>>();
            let are_on = |centres: &[char; 6], sides: &str, colours: &[char]| {
                sides.len() == colours.len()
                    && sides
                        .chars()
                        .all(|side| centre(centres, side).is_some_and(|it| colours.contains(&it)))
            };
            match colours.as_deref() {
                None if ["ud", "fb", "lr"].contains(word) => {
                    let pictured =
                        if goal.split('+').any(|it| it.starts_with("eo")) { 2 } else { 0 };
                    holdings.retain(|it| {
                        word.to_uppercase()
                            .chars()
                            .any(|side| centre(&centres, side) == Some(it.1[pictured]))
                    });
                }
                None => {}
                Some(&[colour]) => holdings.retain(|it| it.1[3] == colour),
                Some(block) if block.contains(&bottom) => {
                    holdings.retain(|it| are_on(&it.1, &"DLB"[..block.len().min(3)], block))
                }
                Some(slot) => {
                    require(
                        are_on(&centres, before, slot),
                        format_args!("the slot {word} is not at {before}"),
                    )?;
                    let fitting = Vec::from_iter(
                        holdings.iter().filter(|it| are_on(&it.1, "FR", slot)).cloned(),
                    );
                    match has_slots {
                        true => claims.push(Claim { goal: Some("xcross"), holdings: fitting }),
                        false => holdings = fitting,
                    }
                }
            }
        }
        match goal {
            "pair" => require(claims.len() == 1, "it names no slot")?,
            "rzp" => {}
            "finish" | "pll" | "zbll" | "lse" => claims.push(Claim { goal: None, holdings }),
            goal => claims.push(Claim { goal: Some(goal), holdings }),
        }
        Ok(claims)
    }

    /// The length of `moves`, if they do what the steps do; or, at some `place` of the list, if they meet
    /// all that their variant names, with the colour that is to be `down`.
    pub fn length(
        &self,
        moves: &str,
        place: Option<usize>,
        down: Option<&str>,
    ) -> Result<u32, String> {
        let (end, length) = play(&self.start, moves, self.metric)?;
        let (end, mut bottoms) =
            (end.upright().ok_or("the centres are those of no real cube")?, self.bottoms()?);
        bottoms.truncate(place.map_or(1, |_| usize::MAX));
        let down = down.map(str::parse::<Colour>).transpose()?;
        bottoms.retain(|&it| down.is_none_or(|colour| self.sides.of(colour).letter() == it));
        require(!bottoms.is_empty(), "`orientation` does not bring `color` down")?;
        let Some(place) = place else {
            return require(
                Some(end) == self.end.upright(),
                "`solution` does not do what the steps do",
            )
            .map(|()| length);
        };
        let names = self
            .record
            .variants
            .iter()
            .flatten()
            .nth(place)
            .ok_or("it is missing from `variants`")?;
        require(
            names.split(" > ").count() == self.goals.len(),
            "its variant has other steps than `method`",
        )?;
        let meets_all = |&bottom: &char| {
            let mut steps = self.goals.iter().zip(names.split(" > "));
            steps.try_for_each(|(goal, name)| {
                self.claims(goal, name, &end, bottom)?.iter_mut().try_for_each(|it| it.check(&end))
            })
        };
        bottoms.iter().map(meets_all).reduce(Result::or).unwrap_or(Ok(())).map(|()| length)
    }
}

impl Claim<'_> {
    /// Keeps the ways to hold `cube` in which it meets the goal, and fails if there is none.
    fn check(&mut self, cube: &Cube) -> Result<(), String> {
        self.holdings.retain(|it| judge(cube, self.goal, Some(&it.0)).is_ok());
        let goal = self.goal.unwrap_or("the solved cube");
        require(
            !self.holdings.is_empty(),
            format_args!("the moves do not reach or keep {goal} as it is named: {cube}"),
        )
    }
}

fn check_other(
    record: &Record,
    start: &Modelled<'_>,
    steps: &[MethodStep],
    goals: &[String],
) -> Result<(), String> {
    let colour = steps[0].name.split_once(' ').map(|it| it.1);
    let placing = if colour.is_some() || record.orientation.is_some() {
        Placing::Anywhere
    } else {
        Placing::AsGiven
    };
    let (mut moves, mut earlier) = (String::new(), 0);
    for (count, step) in (1..).zip(steps) {
        moves += &format!(" {}", step.moves);
        let goal = Some(goals[..count].join("+")).filter(|_| goals[count - 1] != "finish");
        let checked = start.after(&moves).and_then(|(end, length)| {
            require(
                length - std::mem::replace(&mut earlier, length) == step.length,
                "`length` is not that of its moves",
            )?;
            start.locate(&end, goal.as_deref(), placing, colour)
        });
        checked.map_err(|cause| format!("step {}: {cause}", step.name))?;
    }
    let [steps, solution] =
        [&*moves, record.solution.as_deref().unwrap_or_default()].map(|it| start.after(it));
    require(steps?.0.origins() == solution?.0.origins(), "`solution` does not do what the steps do")
}
