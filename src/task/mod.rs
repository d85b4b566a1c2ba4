//! What the rules mean, free of the grid. Search, explanation and drawing all ask here.
//!
//! `rules` says what a lock and a switch do. A [`Task`] is a graph of nodes with those conditions and effects,
//! [`Distances`] are its costs, and a [`State`] is a moment of play in it. `translate` makes them of a maze.
//! The searches that ignore distance work on its smaller [`Quotient`].

mod adjacency;
mod components;
mod decision;
mod distances;
mod features;
mod graph;
mod kind_use;
mod layout;
mod play;
mod quotient;
mod relaxation;
mod rules;
mod settings;
mod state;
mod unfolding;

pub use components::strong_components;
pub use decision::DecisionTask;
pub use distances::{Distances, Hop};
pub(crate) use features::features;
pub use features::{Feature, Features};
pub use graph::{GateId, Site, Task, TaskBuilder, TaskGate, Transition};
pub use kind_use::KindUse;
pub use layout::Fact;
pub use play::Play;
pub use quotient::Quotient;
pub use relaxation::Relaxation;
pub use rules::{Gate, Holdings, Inventory, Passage, Switching, first_unmet_part};
pub use settings::Settings;
pub use state::State;
