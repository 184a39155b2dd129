//! What a file says of a cube besides its text, for `--keep`.

use std::{borrow::Cow, collections::HashMap};

use super::solve::{SESSIONS, Solve};
use crate::read::{options::Keep, puzzle::PuzzleKind, words::folded};

/// Everything that is known of one cube, before [`Keep`] chooses from it.
#[derive(Clone, Debug, Default)]
pub struct Extra {
    pub solve: Option<Solve>,
    pub fields: Vec<(String, String)>,
    /// The session that the file has it in, which outranks what its own fields say.
    pub session: String,
}

impl Extra {
    pub fn in_session(session: &str) -> Extra {
        Extra { session: session.to_owned(), ..Extra::default() }
    }

    /// The cells of a row or an object, but for those that `is_used`.
    pub fn of_record(
        names: &[Cow<str>],
        cells: &[Cow<str>],
        is_used: impl Fn(usize) -> bool,
    ) -> Extra {
        let name = |i: usize| match names.get(i).filter(|name| !name.is_empty()) {
            Some(name) => name.to_string(),
            None => format!("column_{}", i + 1),
        };
        let others = (0..names.len().max(cells.len())).filter(|&i| !is_used(i));
        let mut fields: Vec<_> =
            others.map(|i| (name(i), cells.get(i).map_or("", |cell| cell).to_owned())).collect();
        Extra { solve: Solve::take_from(&mut fields), fields, session: String::new() }
    }

    /// Whether a row under the header `names` may have anything that `keep` asks for.
    pub fn may_have(keep: &Keep, names: &[Cow<str>]) -> bool {
        let Keep::Only(wanted) = keep else { return *keep == Keep::All };
        wanted.iter().map(|name| name.to_lowercase()).any(|wanted| {
            wanted.starts_with("column_")
                || Solve::NAMES.contains(&&*wanted)
                || names.iter().any(|name| name.to_lowercase() == wanted)
        })
    }

    /// The `name=value` pairs of a line's comment, which semicolons part.
    pub fn of_comment(comment: &str) -> Vec<(String, String)> {
        let pair = |text: &str| {
            let (name, value) = text.split_once('=')?;
            let is_word = !name.trim().is_empty()
                && name.trim().chars().all(|c| c.is_alphanumeric() || c == '_');
            is_word.then(|| (name.trim().to_owned(), value.trim().to_owned()))
        };
        comment.split(';').map(pair).collect::<Option<_>>().unwrap_or_default()
    }

    /// The name of its session, which is empty if it has none.
    pub fn session(&self) -> &str {
        let of_solve = self.solve.iter().map(|solve| &solve.session);
        let is_session = |it: &&(String, String)| SESSIONS.contains(&&*folded(&it.0));
        let of_fields = self.fields.iter().filter(is_session).map(|(_, value)| value);
        let mut names = [&self.session].into_iter().chain(of_solve).chain(of_fields);
        names.find(|name| !name.is_empty()).map_or("", |name| name)
    }

    /// The pairs that `keep` asks for, of a scramble that was judged to be for `kind`.
    pub fn select(self, keep: &Keep, kind: Option<PuzzleKind>) -> Vec<(String, String)> {
        let mut all = self.solve.map_or(Vec::new(), |solve| match self.session {
            session if session.is_empty() => solve.pairs(kind),
            session => Solve { session, ..solve }.pairs(kind),
        });
        all.extend(self.fields);
        let names = match keep {
            Keep::Nothing => return Vec::new(),
            Keep::All => return all,
            Keep::Only(names) => names,
        };
        // Of two with one name, the first is inserted last.
        let pairs = || all.iter().rev();
        let exact: HashMap<_, _> = pairs().map(|(name, value)| (name, value)).collect();
        let loose: HashMap<_, _> =
            pairs().map(|(name, value)| (name.to_lowercase(), value)).collect();
        let value = |name: &String| exact.get(name).or_else(|| loose.get(&name.to_lowercase()));
        names.iter().filter_map(|name| Some((name.clone(), value(name)?.to_string()))).collect()
    }
}
