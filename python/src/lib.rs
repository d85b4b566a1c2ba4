//! `keydoor._native`: the library's calls, with the GIL released. The package in `python/keydoor` gives them
//! their public names, and `_native.pyi` their types.

mod batch;
mod case;
mod convert;
mod files;
mod judging;
mod limits;
mod reading;
mod reports;

#[cfg(panic = "abort")]
compile_error!("a panic would end the interpreter: build with `--profile python`");

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::solve_many,
        case::PyCase,
        judging::{Generation, stress, validate},
        limits::{PyLimits, panic},
        reading::{PyLoadOptions, read},
        reports::{PyChecked, PySolved, check, solve},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
