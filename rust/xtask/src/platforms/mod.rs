//! Building the library for other platforms from a Debian host, and checking what was built.

mod cross;
mod inspect;
mod tools;

pub use cross::build_all;
pub use inspect::problems;
pub use tools::Tools;
