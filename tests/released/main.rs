//! What the releases promised: programs and files made for them keep working. The first is `147ddda`, and
//! `second` holds what `25c9e9f` added.
//!
//! Each snapshot was recorded with its release. They hold fields, values and exit codes, and leave out what may
//! change: wording, which of several best routes is given, the look of pictures, what `stress` and `judge` try,
//! and fields and findings that were added later. Change one only to correct a wrong result.
#![cfg(feature = "cli")]

#[allow(dead_code, reason = "each test program uses a part")]
#[path = "../support/command.rs"]
mod command;
#[macro_use]
mod assertions;
mod commands;
mod library;
mod routes;
mod rules_files;
mod second;
mod transcript;
