//! Refusing a file that does not fit in memory, where a failed allocation would abort the program.

use super::error::Fault;

/// Room for the small allocations between two checks, and for the solver's own.
const SPARE: usize = 128 << 20;
/// How many bytes of small allocations may go unchecked.
pub const UNCHECKED: usize = 4 << 20;

pub fn too_large() -> Fault {
    Fault::new("this is too large for the memory at hand; JSON Lines and CSV may be of any size")
}

/// Fails unless `bytes` more can be had, with some to spare.
pub fn check(bytes: usize) -> Result<(), Fault> {
    if bytes < UNCHECKED {
        return Ok(());
    }
    let mut trial = Vec::<u8>::new();
    let outcome = trial.try_reserve_exact(bytes.saturating_add(SPARE));
    // An allocation that is never used may be optimised away.
    std::hint::black_box(&trial);
    outcome.map_err(|_| too_large())
}
