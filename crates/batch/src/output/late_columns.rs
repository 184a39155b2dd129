//! The warning about kept columns that first come too late in a pipe to be in the header.

use std::collections::HashSet;

use parking_lot::Mutex;
use tripole_formats::{
    record::Record,
    write::{Encoder, Printable},
};

use crate::Say;

const MAX_NAMED: usize = 20;

/// Names each such column once.
pub struct LateColumns {
    named: Mutex<HashSet<String>>,
    say: Say,
}

impl LateColumns {
    pub fn new(say: Say) -> LateColumns {
        LateColumns { named: Mutex::default(), say }
    }

    pub fn check(&self, record: &Record, encoder: &Encoder) {
        for (name, _) in record.extra.iter().filter(|it| !it.1.is_empty() && !encoder.keeps(&it.0))
        {
            let mut named = self.named.lock();
            if named.len() < MAX_NAMED && named.insert(name.clone()) {
                (self.say)(&format!(
                    "warning: `{}` is not kept, since it came only after the header was \
                     written; name it in --keep, or write jsonl",
                    Printable(name)
                ));
            }
        }
    }
}
