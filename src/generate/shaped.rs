//! Tiny cases, each shaped to expose one common mistake. See `Draft::parse` for the notation.

use crate::read::judges::Format;

pub struct Shaped {
    pub notation: &'static str,
    /// What it checks.
    pub label: &'static str,
}

const fn case(notation: &'static str, label: &'static str) -> Shaped {
    Shaped { notation, label }
}

pub fn of(format: Format) -> &'static [Shaped] {
    match format {
        Format::Boj9328 => FROM_OUTSIDE,
        Format::Boj4991 => DIRTY_TILES,
        Format::Boj17244 => WALLED_IN,
        Format::Programmers159993 => LEVER,
        Format::Luogu4011 => BETWEEN_CELLS,
        Format::Poj2157 => EVERY_KEY,
        _ => WITH_A_START,
    }
}

const WITH_A_START: &[Shaped] = &[
    case("@1", "the goal beside the start"),
    case("@#1", "a goal behind a wall, and no way around the border"),
    case("@A1", "a door without its key"),
    case("@aA1", "a door with its key"),
    case("a@A1", "going back over the start with a key"),
    case("a@.A1", "a key found on one branch of the search is not held on another"),
    case("@aAA1", "a key is not used up"),
    case("@aaB1", "two copies of a key do not make another key"),
    case("@aaA1", "a second copy of a key does not take the first away"),
    case("@abA1", "a door opens while other keys are held too"),
    case("@aB1", "a key opens only its own door"),
    case("@Aa1", "a key behind its own door"),
    case("1.@1", "the nearer of two goals"),
    case("1a.@.1", "a key on the way to the farther goal is no shortcut"),
    case("1#@.1", "the goal that looks nearer is behind a wall"),
    case("a@bA1", "two sets of keys of the same size differ"),
    case("@1/..", "the shortest route, and not the first one found"),
    case("@#/#1", "no move is diagonal"),
    case("#@/1#", "a row does not run on into the next"),
    case("bA@aB1", "going back through a door"),
    case("@A1/...", "going around a door"),
    case("@A1/a#./...", "going through a door when there is also a way around"),
    case("a...@A1/####...", "going around a door when its key is far"),
    case("Ba@A1/b####", "a key in a dead end"),
    case("@aAbBcCdDeEfF1", "many kinds of key in a row"),
    case("@FEDCBA1/abcdef##", "many keys held at once"),
];

const EVERY_KEY: &[Shaped] = &[
    case("@1", "the goal beside the start"),
    case("@#1", "a goal behind a wall, and no way around the border"),
    case("@aA1", "a door with its key"),
    case("a@A1", "going back over the start with a key"),
    case("@Aa1", "a key behind its own door"),
    case("@aAa1", "a door needs all of its keys"),
    case("a@aA1", "keys on both sides of the start"),
    case("a#@aA1", "a key out of reach keeps its door shut"),
    case("@a.A1/.a###/a#...", "three keys for one door"),
    case("@aA1/..##/##a#", "a key that is passed twice counts once"),
    case("b#@aB1", "a key opens only its own door"),
    case("@#/#1", "no move is diagonal"),
    case("#@/1#", "a row does not run on into the next"),
    case("bA@aB1", "a door that is reached before its key"),
    case("1B@Ab/##.##/##a##", "two doors that wait for their keys"),
    case("@A1/.../##./a##", "going around a door"),
    case("@a1", "a key without a door"),
    case("1EdCbAa@#/#######.#/eDcB....#", "a chain of doors in both directions"),
    case("@aAbBcCdDeE1", "every kind of key in a row"),
];

/// Each door is met before its key, which lies deep behind the door before it.
pub const LONGEST_CHAIN: &str = "\
    #.#A#B#C#D#E#F#G#H#I#J#K#L#M#N#O#P#Q#R#S#T#U#V#W#X#Y#Z#/\
    #.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#/\
    #.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#/\
    #a#b#c#d#e#f#g#h#i#j#k#l#m#n#o#p#q#r#s#t#u#v#w#x#y#z#$#/\
    #######################################################";

const FROM_OUTSIDE: &[Shaped] = &[
    case("##/##", "nothing but walls"),
    case("$#/##", "a treasure in a corner counts once"),
    case("$$/$$", "treasures all along the border"),
    case("###/#$#/###", "a building with no way in"),
    case("#.#/#$#/###", "one way in"),
    case(".##/#$#/###", "no move is diagonal"),
    case("#A#/#$#/###", "a door in the border, without its key"),
    case("#A#/#$#/### a", "a door in the border, and its key held from the start"),
    case("#B#/#$#/### a", "a key opens only its own door"),
    case("#a#/#A#/#$#/### a", "picking up a key that is held already"),
    case("#a#/#B#/#$#/### a", "two copies of a key do not make another key"),
    case("#a#/#$#/###", "going in over a key in the border"),
    case("#a#/#$#/### a", "going in over a key that is held already"),
    case("#$#/#$#/###", "going in over a treasure in the border"),
    case("#A#/#$#/##a", "a key in the border opens a door in the border that was seen before it"),
    case("###/#$#/#Aa", "a key beside its door in the border"),
    case("#A#.#/#$#a#/#####", "a key inside opens a door in the border"),
    case("#.###/#A$a#/#####", "a key behind its own door"),
    case("#.#.#/#A#a#/#$###/#####", "leaving the building to come in elsewhere"),
    case("#a##/#AA#/##$#/####", "a key is not used up"),
    case("#A#B#C#a/#b#c#$##/########", "a chain of doors in the border"),
    case("#.#/#A#/###", "a door that never opens"),
    case("###/#$#/##a", "a key without a door"),
    case("#A#A#/#$#$#/####a", "two doors that wait for the same key"),
    case(LONGEST_CHAIN, "a chain of all the keys, each found after its door"),
    case("#A#M#Z#/#$#$#$#/####### bcdefghijklnopqrstuvwxymaz", "every key held from the start"),
];

const DIRTY_TILES: &[Shaped] = &[
    case("@$", "one dirty tile, in a room that is wider than high"),
    case("@/./$", "a room that is higher than wide"),
    case("@#$", "a tile behind a wall, and no way around the border"),
    case("$@#$", "one tile of two out of reach"),
    case("$@$", "going back over the start"),
    case("@$$", "going on over a tile"),
    case("$.@$....$", "the nearest tile first is not the shortest route"),
    case("$...@$", "the tiles in another order than that of reading"),
    case("#$#/$$@/#$#", "going back over a tile that is clean by then"),
    case("@#/#$", "no move is diagonal"),
    case("#@/$#", "a row does not run on into the next"),
    case("@#$/...", "the way around a wall is longer than the distance"),
    case("$$$$$@$$$$$", "ten tiles"),
    case("@$$/$$$/$$$/$$#", "ten tiles side by side"),
];

const WALLED_IN: &[Shaped] = &[
    case("###/#@1/###", "no item, and the exit beside the start"),
    case("#####/#@..1/#####", "no item"),
    case("#####/#@$.1/#####", "one item, in a house that is wider than high"),
    case("###/#@#/#$#/#.#/#1#", "a house that is higher than wide"),
    case("####/#$@1/####", "going back over the start"),
    case("#####/#@.$#/##1##", "passing by the exit before the last item"),
    case("#####/#$@$#/##1##", "two sets of items of the same size differ"),
    case("#########/#$...@$.#/#1#######", "the order of the items depends on the exit"),
    case("###########/#$.@$....$#/#########1#", "the nearest item first is not the shortest route"),
    case("#####/##$##/#$$@1/##$##/#####", "going back over an item that is taken by then"),
    case("#####/#@#$#/#...#/#1###", "the way around a wall is longer than the distance"),
    case("########/#$$@$$$1/########", "five items"),
];

const LEVER: &[Shaped] = &[
    case("@$1", "the lever on the way to the exit"),
    case("$@1", "going back over the start"),
    case("@1$", "passing over the exit before the lever is pulled"),
    case("@.1/.##/..$", "the exit is nearer than the lever"),
    case("$#@1", "a lever out of reach"),
    case("1#@$", "an exit out of reach"),
    case("@#$1", "the lever and the exit out of reach"),
    case("@###$/#...1", "no way around the border, and no move is diagonal"),
    case("$###@/1####", "a row does not run on into the next"),
    case("@$.../...../..1../...../.....", "the shortest route, and not the first one found"),
    case("@.....$/######./######1", "a maze that is wider than high"),
    case("@/./././././$/1", "a maze that is higher than wide"),
    case("@#$#1/.#.#./.....", "the way around a wall is longer than the distance"),
];

/// Every other row and column holds the edges. Keys after the blank lie with the first key.
const BETWEEN_CELLS: &[Shaped] = &[
    case("...", "no wall, door or key"),
    case(".#.", "a wall before the exit"),
    case(".A.", "a door without its key"),
    case("..aA.", "a door with its key"),
    case("aA.", "a key on the start"),
    case("..aA.B. b", "two keys on one cell"),
    case("..aB. a", "two copies of a key on one cell do not make another key"),
    case("..a.aA.", "a second copy of a key does not take the first away"),
    case("..aA.A.", "a key is not used up"),
    case("..aB.", "a key opens only its own door"),
    case(".Aa", "a key behind its own door"),
    case(".A./.#./a#.", "going back over the start with a key"),
    case("..a/.##/.A.", "a key found on one branch of the search is not held on another"),
    case("..a../.####/b.bA.", "two sets of keys of the same size differ"),
    case("...../###.#/.....", "a wall is met from the cell that is listed first"),
    case("...../####./a#.../.#.##/.A...", "a wall is met from the cell that is listed second"),
    case("...../####./aB.../##.##/..aA.", "a door is met from the cell that is listed second"),
    case(".A.../.###./...../####./.....", "going around a door"),
    case("aAbBcCdDeEfFgGhHiI. j", "many kinds of key in a row"),
];
