//! What a thing means when no rule says: the words in its labels, and the properties that games commonly use.

mod certainty;
pub mod hints;
mod lock;
mod mechanisms;
mod properties;
mod role;
mod vocabulary;
mod words;

pub use certainty::{Weakness, is_sure_kind, is_usual_kind, names_player, names_stairs, weakness};
pub use lock::{asked_kinds, asks_for_keys, count, is_locked, is_locked_exit, kind, kind_by_property, needs};
pub use mechanisms::{can_bear_a_crate, is_crate, is_held, is_plate, is_pushed, is_timed};
pub use properties::{Purpose, purpose, truth};
pub use role::{
    is_floor_among_walls, is_marked_passable, is_marked_solid, is_wall_tile, of_symbol, role, role_by_name,
};
pub use words::{given_kind, is_label_of, is_telling, kind_name, names_kind, spellings, without_facing};
