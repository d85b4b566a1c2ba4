//! The JSON shapes that several reports share.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::maze::{Leg, Maps, Position, Route};

pub fn position(at: Position) -> [usize; 2] {
    [at.row, at.column]
}

/// A list that is written as it is made, so that a long one takes no memory.
pub struct List<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// A position within its map, and in a game, that map.
pub fn place(at: Position, maps: &Maps) -> ([usize; 2], Option<&str>) {
    let place = maps.locate(at);
    (position(place.at), place.map.map(|map| map.path.as_str()))
}

/// Adds `maps` to the report on a game.
pub fn add_maps<M: SerializeMap>(object: &mut M, maps: &Maps) -> Result<(), M::Error> {
    match maps.of_game() {
        [] => Ok(()),
        all => object.serialize_entry("maps", &List(all.iter().map(|map| &map.path))),
    }
}

#[derive(Serialize)]
struct LegObject<'a> {
    from: [usize; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<&'a str>,
    moves: String,
}

pub fn route<'a>(route: &'a Route, maps: &'a Maps) -> impl Serialize {
    let object = |leg: &Leg| {
        let (from, map) = place(leg.from(), maps);
        LegObject { from, map, moves: leg.moves().iter().map(|direction| direction.letter()).collect() }
    };
    List(route.legs().iter().map(object))
}
