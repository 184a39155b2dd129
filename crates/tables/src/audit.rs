//! Checks of what a table says, beyond its checksum.

use tripole_core::{
    Axis, Cube, Depth, Metric, Path, Scrambler, Step, Steps,
    simd::{Plain, Simd},
};

use crate::{
    Table,
    catalog::{Role, Spec},
    compass::{Chart, Compass},
    lens::Lens,
    near::{Near, NearPlan},
    poles::Poles,
    sieve::{Sieve, Slack},
};

const SAMPLES: usize = 2000;

/// Compares sampled entries of the table called `name` with a direct search.
///
/// Yields how many were compared, which is none for a table that is not in the catalog.
pub fn audit(name: &str, table: Table, simd: Simd) -> Result<usize, String> {
    if let Some(spec) = Spec::named(name) {
        let blueprint = spec.blueprint(simd);
        let steps = spec.role.steps(spec.metric);
        match spec.role {
            Role::Compass => audit_compass(&Compass::new(Chart(blueprint), table), &steps),
            Role::Poles => {
                audit_poles(&Poles::new(&spec.plot(simd), table), &*blueprint.lens, spec.metric)
            }
            _ => audit_sieve(&Sieve::new(blueprint.lens, table), &steps, blueprint.slack),
        }
    } else if let Some(plan) = NearPlan::named(name) {
        audit_near(&Near::new(plan, table))
    } else {
        Ok(0)
    }
}

/// A random walk that costs `length`, unless it gets stuck short of that.
fn walk(steps: &Steps, length: Depth, random: &mut Scrambler) -> Path {
    let mut path = Path::default();
    loop {
        let mut choices = steps.next(&path) & steps.within(length - steps.length(&path));
        match choices.count() {
            0 => return path,
            count => path.push(choices.nth(random.below(count)).expect("it is under the count")),
        }
    }
}

/// The distance from `cube` to looking solved, if at most `most`, by trying every path.
fn search(lens: &impl Lens, steps: &Steps, cube: &Cube, most: Depth) -> Option<Depth> {
    let home = lens.key_of(&Cube::SOLVED);
    (0..=most).find(|&depth| {
        let mut paths = steps.prefixes(depth).into_iter();
        paths
            .any(|p| steps.length(&p) == depth && lens.key_of(&(*cube * steps.cube_of(&p))) == home)
    })
}

/// A walk proves that its end is within its length, so the layer of that length must admit it.
/// Near the goal the exact distance is found too, and the layer below must mostly refuse.
fn audit_sieve(sieve: &Sieve<impl Lens>, steps: &Steps, slack: Slack) -> Result<usize, String> {
    let mut random = Scrambler::new(1);
    let mut compared = 0;
    for length in 0..=sieve.top() {
        let (samples, exact) = if length <= 3 { (SAMPLES / 50, true) } else { (SAMPLES, false) };
        for _ in 0..samples {
            let path = walk(steps, length, &mut random);
            let (cube, mut bound) = (steps.cube_of(&path), steps.length(&path));
            if exact && slack != Slack::Even {
                bound = search(sieve.lens(), steps, &cube, bound).unwrap_or(bound);
            }
            // A first phase leaves some short walks that idle in the group out on purpose.
            let promised = exact || slack != Slack::Detour || bound >= 5;
            if promised && !sieve.admits(&cube, bound) {
                return Err(format!("it says that `{}` needs over {bound} moves", path.alg()));
            }
        }
        compared += samples;
    }
    let far = (0..SAMPLES).map(|_| steps.cube_of(&walk(steps, 25, &mut random)));
    if far.filter(|cube| sieve.admits(cube, 0)).count() > SAMPLES / 4 {
        return Err("it takes scrambled cubes for solved ones".to_owned());
    }
    Ok(compared + SAMPLES)
}

/// A walk proves that undoing its last turn leads home in its length, so the table must name that turn.
/// Near the goal, a direct search finds which other turns do.
fn audit_poles(poles: &Poles, lens: &impl Lens, metric: Metric) -> Result<usize, String> {
    let (turns, mut random) = (Steps::poles(metric, |_, _| false), Scrambler::new(1));
    let home = lens.key_of(&Cube::SOLVED);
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
                        .filter(|it| lens.key_of(&cube.after(it.moves())) == home),
                );
            }
            for turn in ways.iter().filter_map(|way| way.moves().next()) {
                if !poles.turns(&cube, turn.axis(), turns.length(&path)).contains(Step::of(turn)) {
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

/// Where a direct search knows the distance, the compass must point along every shortest way.
fn audit_compass(compass: &Compass, steps: &Steps) -> Result<usize, String> {
    let mut random = Scrambler::new(1);
    let distance = |cube: &Cube, most| search(compass.lens(), steps, cube, most);
    for _ in 0..SAMPLES / 50 {
        let path = walk(steps, 2, &mut random);
        let cube = steps.cube_of(&path);
        let left = distance(&cube, 2).unwrap_or(0);
        let (ring, glance) = (compass.ring(left.max(1)), compass.lens().glance_at(Plain, &cube));
        let pointed: Vec<_> = ring.steps(ring.sight(Plain, &glance)).collect();
        for step in steps.within(left).filter(|step| !pointed.contains(step)) {
            if distance(&(cube * *steps.cube(step)), left - steps.cost(step)).is_some() {
                return Err(format!("it misses the turn {} after `{}`", step.turn(), path.alg()));
            }
        }
    }
    Ok(SAMPLES / 50)
}

fn audit_near(near: &Near) -> Result<usize, String> {
    let (steps, NearPlan { depth, lens, .. }) = (Steps::of(Metric::Axial), near.plan());
    let mut random = Scrambler::new(1);
    for sample in 0..SAMPLES {
        let path = walk(&steps, sample as Depth % (depth + 1), &mut random);
        let (cube, length) = (steps.cube_of(&path), steps.length(&path));
        let found = near.way_home(&cube, lens.key_of(&cube)).map(|way| way.count() as Depth);
        let agrees = match found {
            Some(found) if sample < SAMPLES / 20 && found <= 2 => {
                search(lens, &steps, &cube, found) == Some(found)
            }
            _ => found.is_some_and(|found| found <= length),
        };
        if !agrees {
            return Err(format!("it has no shortest way home for `{}`", path.alg()));
        }
    }
    Ok(SAMPLES)
}
