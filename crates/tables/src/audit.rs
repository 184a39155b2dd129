//! Checks of what a table says, beyond its checksum.

use tripole_core::{
    Axis, Branch, Branches, Cube, Depth, Metric, Path, Scrambler,
    simd::{Plain, Simd},
};

use crate::{
    Table,
    catalog::{Role, Spec},
    coordinate::Coordinate,
    move_masks::{MoveMaskRecipe, MoveMasks},
    near::{NearRecipe, NearTable},
    poles::PoleTable,
    pruning::{LayerRule, PruningTable},
};

const SAMPLES: usize = 2000;

/// Compares sampled entries of the table called `name` with a direct search.
///
/// Yields how many were compared, which is none for a table that is not in the catalog.
pub fn audit(name: &str, table: Table, simd: Simd) -> Result<usize, String> {
    if let Some(spec) = Spec::named(name) {
        let recipe = spec.pruning_recipe(simd);
        let branches = spec.branches();
        match spec.role {
            Role::Phase1Moves => {
                audit_move_masks(&MoveMasks::new(MoveMaskRecipe(recipe), table), &branches)
            }
            Role::Poles => audit_poles(
                &PoleTable::new(&spec.pole_recipe(), table, simd),
                &*recipe.coord,
                spec.metric,
            ),
            _ => audit_pruning(&PruningTable::new(recipe.coord, table), &branches, recipe.rule),
        }
    } else if let Some(plan) = NearRecipe::named(name) {
        audit_near(&NearTable::new(plan, table))
    } else {
        Ok(0)
    }
}

/// A random walk that costs `length`, unless it gets stuck short of that.
fn walk(branches: &Branches, length: Depth, random: &mut Scrambler) -> Path {
    let mut path = Path::default();
    loop {
        let mut choices = branches.next(&path) & branches.within(length - branches.length(&path));
        match choices.count() {
            0 => return path,
            count => path.push(choices.nth(random.below(count)).expect("it is under the count")),
        }
    }
}

/// The distance from `cube` to the solved cube's key, if at most `most`, by trying every path.
fn search(coord: &impl Coordinate, branches: &Branches, cube: &Cube, most: Depth) -> Option<Depth> {
    let goal = coord.key_of(&Cube::SOLVED);
    (0..=most).find(|&depth| {
        let mut paths = branches.prefixes(depth).into_iter();
        paths.any(|p| {
            branches.length(&p) == depth && coord.key_of(&(*cube * branches.cube_of(&p))) == goal
        })
    })
}

/// A walk proves that its end is within its length, so the layer of that length must admit it. Near
/// the goal the exact distance is found too, and its layer must admit it.
fn audit_pruning(
    pruning: &PruningTable<impl Coordinate>,
    branches: &Branches,
    rule: LayerRule,
) -> Result<usize, String> {
    let mut random = Scrambler::new(1);
    let mut compared = 0;
    for length in 0..=pruning.top() {
        let (samples, exact) = if length <= 3 { (SAMPLES / 50, true) } else { (SAMPLES, false) };
        for _ in 0..samples {
            let path = walk(branches, length, &mut random);
            let (cube, mut bound) = (branches.cube_of(&path), branches.length(&path));
            if exact && rule != LayerRule::SameParity {
                bound = search(pruning.coord(), branches, &cube, bound).unwrap_or(bound);
            }
            // A first phase leaves some short walks that stay in the group out on purpose.
            let promised = exact || rule != LayerRule::Phase1 || bound >= 5;
            if promised && !pruning.admits(&cube, bound) {
                return Err(format!("it says that `{}` needs over {bound} moves", path.alg()));
            }
        }
        compared += samples;
    }
    let far = (0..SAMPLES).map(|_| branches.cube_of(&walk(branches, 25, &mut random)));
    if far.filter(|cube| pruning.admits(cube, 0)).count() > SAMPLES / 4 {
        return Err("it takes scrambled cubes for solved ones".to_owned());
    }
    Ok(compared + SAMPLES)
}

/// A walk proves that undoing its last turn begins a path of its length to the goal, so the table
/// must name that turn. Near the goal, a direct search finds which other turns do.
fn audit_poles(
    poles: &PoleTable,
    coord: &impl Coordinate,
    metric: Metric,
) -> Result<usize, String> {
    let (turns, mut random) = (Branches::axis_moves(metric, |_, _| false), Scrambler::new(1));
    let goal = coord.key_of(&Cube::SOLVED);
    let mut compared = 0;
    for length in 1..=poles.top() + 1 {
        let (samples, exact) = if length <= 2 { (SAMPLES / 100, true) } else { (SAMPLES, false) };
        for _ in 0..samples {
            let path = walk(&turns, length, &mut random);
            let (cube, mut ways) = (turns.cube_of(&path), vec![path.alg().inverse()]);
            if exact {
                let all =
                    turns.prefixes(length).into_iter().filter(|it| turns.length(it) == length);
                ways.extend(
                    all.map(|it| it.alg())
                        .filter(|it| coord.key_of(&cube.after(it.moves())) == goal),
                );
            }
            for turn in ways.iter().filter_map(|way| way.moves().next()) {
                if !poles.turns(&cube, turn.axis(), turns.length(&path)).contains(Branch::of(turn))
                {
                    return Err(format!("it misses the turn {turn} after `{}`", path.alg()));
                }
            }
        }
        compared += samples;
    }
    let named = |_| poles.turns(&random.cube(), Axis::UD, poles.top()).count();
    if (0..SAMPLES).map(named).sum::<usize>() > 4 * SAMPLES {
        return Err("it takes scrambled cubes for nearly solved ones".to_owned());
    }
    Ok(compared + SAMPLES)
}

/// Where a direct search knows the distance, the masks must name the first branch of every shortest
/// path.
fn audit_move_masks(move_masks: &MoveMasks, branches: &Branches) -> Result<usize, String> {
    let mut random = Scrambler::new(1);
    let distance = |cube: &Cube, most| search(move_masks.coord(), branches, cube, most);
    for _ in 0..SAMPLES / 50 {
        let path = walk(branches, 2, &mut random);
        let cube = branches.cube_of(&path);
        let left = distance(&cube, 2).unwrap_or(0);
        let (layer, partial) =
            (move_masks.layer(left.max(1)), move_masks.coord().partial_key_of(Plain, &cube));
        let named: Vec<_> = layer.branches(layer.locate(Plain, &partial)).collect();
        for branch in branches.within(left).filter(|branch| !named.contains(branch)) {
            if distance(&(cube * *branches.cube(branch)), left - branches.cost(branch)).is_some() {
                return Err(format!("it misses the turn {} after `{}`", branch.turn(), path.alg()));
            }
        }
    }
    Ok(SAMPLES / 50)
}

fn audit_near(near: &NearTable) -> Result<usize, String> {
    let (branches, NearRecipe { depth, coord, .. }) = (Branches::of(Metric::Axial), near.recipe());
    let mut random = Scrambler::new(1);
    for sample in 0..SAMPLES {
        let path = walk(&branches, sample as Depth % (depth + 1), &mut random);
        let (cube, length) = (branches.cube_of(&path), branches.length(&path));
        let found = near.path_to_goal(&cube, coord.key_of(&cube)).map(|way| way.count() as Depth);
        let agrees = match found {
            Some(found) if sample < SAMPLES / 20 && found <= 2 => {
                search(coord, &branches, &cube, found) == Some(found)
            }
            _ => found.is_some_and(|found| found <= length),
        };
        if !agrees {
            return Err(format!("it has no shortest solution for `{}`", path.alg()));
        }
    }
    Ok(SAMPLES)
}
