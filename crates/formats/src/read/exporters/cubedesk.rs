//! CubeDesk's CSV, which quotes nothing, and whose rows are not in the order of its header.
//!
//! ```text
//! Index,Time,Scramble,Date,Notes,Cube Type
//! 3,14.52,R U,3x3,3/9/2026, 6:41:07 PM,lucky, but slow
//! ```

use std::borrow::Cow;

use crate::read::{puzzle::PuzzleKind, words::is_figures};

const NAMES: [&str; 6] = ["Index", "Time", "Scramble", "Cube Type", "Date", "Notes"];

/// The names of what [`cells`] gives, if `header` is CubeDesk's.
pub fn names(header: &[Cow<str>]) -> Option<Vec<Cow<'static, str>>> {
    let are_its_own = header.iter().all(|name| name.is_empty() || NAMES.contains(&&**name));
    let is_signed = header.iter().take(4).eq(["Index", "Time", "Scramble", "Date"]) && are_its_own;
    is_signed.then(|| NAMES.map(Cow::from).into())
}

/// A row's cells in the order of the names, with those joined again that had commas.
pub fn cells(row: Vec<Cow<str>>) -> Vec<Cow<str>> {
    let is_date = |cell: &str| {
        let day = cell.split([' ', ',']).next().unwrap_or(cell);
        is_figures(day) && day.matches(['/', '.', '-']).count() >= 2
    };
    let Some(date) = (3..row.len()).find(|&i| is_date(&row[i])) else { return row };
    let has_clock =
        row.get(date + 1).is_some_and(|it| it.matches(':').count() == 2 && it.len() <= 16);
    let (before, after) = (&row[2..date], &row[date + 1 + usize::from(has_clock)..]);
    let mut notes: Vec<&str> =
        after.iter().map(|cell| &**cell).filter(|it| !it.is_empty()).collect();
    let (scramble, cube_type) = match before {
        [scramble @ .., last] if !scramble.is_empty() && !last.ends_with([')', '/']) => {
            (scramble, &**last)
        }
        // Another program may have put the columns in the header's order.
        _ => (
            before,
            notes
                .pop_if(|last| last.len() <= 8 && PuzzleKind::from_name(last).is_some())
                .unwrap_or(""),
        ),
    };
    let date = row[date..row.len() - after.len()].join(", ");
    let cells = [
        row[0].to_string(),
        row[1].to_string(),
        scramble.join(","),
        cube_type.into(),
        date,
        notes.join(", "),
    ];
    cells.map(Cow::from).into()
}
