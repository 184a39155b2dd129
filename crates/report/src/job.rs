//! What the run file beside the results says of their job.

use serde::Serialize;
use tripole_batch::run::Run;

use super::rows::{clip, file_name};

/// The flags under which a proved length is still the distance of the cube from the solved one.
const NEUTRAL: [&str; 14] = [
    "all",
    "column",
    "engine",
    "event",
    "face-order",
    "input-format",
    "keep",
    "max-solutions",
    "memory",
    "metric",
    "niss",
    "optimal",
    "puzzle",
    "slack",
];

#[derive(Serialize)]
pub struct JobFacts {
    /// As they would be typed.
    flags: Vec<String>,
    /// Those that narrow what "optimal" means.
    restrictions: Vec<String>,
    /// The shard, unless it is the whole job.
    shard: Option<String>,
    /// How many records the finished file has, or has at least.
    due: u64,
    /// Whether `due` is only a least number, since the input was not read to its end.
    is_open: bool,
    /// Whether lengths mean what they do for the published random cubes.
    #[serde(skip)]
    pub is_plain: bool,
}

impl JobFacts {
    pub fn new(run: &Run) -> JobFacts {
        let typed = |(name, value): (&String, &String)| {
            clip(format!("--{name} {}", file_name(value)).trim_end())
        };
        let narrows = |name: &str| matches!(name, "moves" | "auf");
        JobFacts {
            flags: run.flags.iter().map(typed).collect(),
            restrictions: run.flags.iter().filter(|(name, _)| narrows(name)).map(typed).collect(),
            shard: (run.shard.parts() > 1).then(|| run.shard.to_string()),
            due: run.shard.share_of(run.total.unwrap_or(run.cubes_read)),
            is_open: run.total.is_none(),
            is_plain: run.flags.keys().all(|name| NEUTRAL.contains(&name.as_str())),
        }
    }
}
