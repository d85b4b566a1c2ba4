//! The library for the page. Requests and results are JSON, whose TypeScript types are made from those here.

mod check;
mod json;
mod judge;
mod limits;
mod locale;
mod maze;
mod paint;
mod source;
#[cfg(test)]
mod typescript;
