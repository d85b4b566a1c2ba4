//! `keydoor judge` and `keydoor stress`: building someone's program, running it, and reporting.

mod build;
pub mod command;
mod folders;
mod function;
mod java;
mod languages;
mod marks;
mod monitor;
mod process;
mod program;
mod save;
mod session;
mod sources;
pub mod stress;
mod subject;
