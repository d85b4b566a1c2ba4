//! The figures of `docs/performance.md`: `cargo bench`, or `cargo bench -- FILTER` for some.
//! `cargo test --bench speed` runs each benchmark once, for its assertions.

mod adventures;
mod check;
#[path = "../../tests/support/extremes.rs"]
mod extremes;
mod families;
mod flood;
mod game;
mod grid;
mod growth;
mod levels;
mod limits;
mod medians;
mod pictures;
mod related;
mod solve;
#[path = "../../tests/support/mod.rs"]
mod support;
mod sweep;
mod textbook;

use std::time::Duration;

use medians::Medians;

fn main() -> std::io::Result<()> {
    if !medians::should_collect() {
        let divan = divan::Divan::default().min_time(Duration::from_secs(1)).max_time(Duration::from_secs(2));
        divan.config_with_args().main();
        sweep::verify();
        adventures::verify();
        return Ok(());
    }
    let medians = Medians::collect()?;
    solve::print_table(&medians);
    related::print_table(&medians);
    growth::print_table(&medians);
    check::print_table(&medians);
    game::print_table(&medians);
    pictures::print_table(&medians);
    let is_wanted =
        |name| std::env::args().skip(1).all(|argument| argument.starts_with('-') || argument == name);
    if is_wanted("sweep") {
        sweep::print_table();
    }
    if is_wanted("adventures") {
        adventures::print_table(game::megaflood());
    }
    if is_wanted("limits") {
        limits::print_table();
    }
    Ok(())
}
