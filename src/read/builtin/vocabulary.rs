//! Classes of words. None decides alone what a thing is: they tell how a word beside it bears on that.

/// Whether a word is one of some stems, singular or plural.
pub(super) fn is_one_of(word: &str, stems: &[&str]) -> bool {
    stems.iter().any(|stem| word.strip_prefix(stem).is_some_and(|ending| matches!(ending, "" | "s" | "es")))
}

/// Stems, parted by blanks.
#[derive(Clone, Copy)]
pub(super) struct Vocabulary(&'static str);

impl Vocabulary {
    pub fn has(self, word: &str) -> bool {
        self.0.split_whitespace().any(|stem| is_one_of(word, &[stem]))
    }

    pub fn has_any(self, words: &[String]) -> bool {
        words.iter().any(|word| self.has(word))
    }

    /// For a property's name, whose words cannot be told apart.
    pub fn is_part_of(self, name: &str) -> bool {
        self.0.split_whitespace().any(|stem| name.contains(stem))
    }
}

pub(super) const PLAYERS: Vocabulary = Vocabulary("player hero");

/// Who else a wall or an exit may be for.
pub(super) const OTHERS: Vocabulary =
    Vocabulary("enemy enemies monster mob npc ai bot ghost creature foe zombie bullet projectile camera");

pub(super) const CREATURES: Vocabulary = Vocabulary(
    "enemy enemies monster mob foe minion zombie ghost bat rat slime skeleton goblin orc spider snake wolf demon imp",
);

/// What else a collision may be for.
pub(super) const MOVERS: Vocabulary = Vocabulary(
    "boss guard patrol animal pet villager arrow shot missile fireball spell laser light lighting sight vision fov \
     sound audio particle rain cursor mouse",
);

/// The words for a wall that name no thing, so that a word beside them says whose or what it is.
pub(super) const ABSTRACT_WALLS: Vocabulary =
    Vocabulary("collision collider collidable obstacle unwalkable impassable");

/// As the last word, what merely shows or surrounds the thing that the words before it name.
pub(super) const DEPICTIONS: Vocabulary = Vocabulary(
    "sign signpost frame arch trim mat hole hint tip text label caption glow decor decoration deco ornament \
     overlay poster painting statue portrait sound sfx music fx effect particle indicator hud ui camera",
);

/// Before a word, what makes it the name of a place in the order of drawing.
pub(super) const PREPOSITIONS: Vocabulary = Vocabulary("above over behind below beneath under near beside");

/// What says nothing of what a thing is or does.
pub(super) const GENERIC: Vocabulary = Vocabulary(
    "layer object obj entity entities actor thing item pickup collectible collectable interactable interactive trigger \
     sensor event zone area region point spot pos position location marker tile tileset map level world main base static \
     default normal basic generic rect rectangle shape polygon line mask grid data sprite prop character char idle one \
     two first second new the of and to north south east west left right top bottom up down horizontal vertical nw ne sw \
     se tl tr bl br big large small invisible locked unlocked open closed",
);

/// What says no more of an exit.
pub(super) const OF_EXITS: Vocabulary = Vocabulary("end next final flag pad way room ladder hatch secret");

/// What says no more of a wall, a door or a floor.
pub(super) const OF_BUILDINGS: Vocabulary = Vocabulary(
    "corner edge side end middle mid centre center inner outer front back upper lower box room cave castle dungeon house \
     final exit",
);

/// What sets keys apart, and nothing else.
pub(super) const COLOURS: Vocabulary = Vocabulary(
    "red green blue yellow orange purple violet pink cyan magenta teal white black grey gray brown gold golden silver \
     bronze boss master",
);

pub(super) const MATERIALS: Vocabulary = Vocabulary(
    "brass copper iron steel metal wood wooden stone rock brick dirt sand glass crystal ice fire dark",
);

/// What lies on a floor without changing it.
pub(super) const GROUNDS: Vocabulary = Vocabulary(
    "grass path road trail carpet rug bridge flower detail decal decor decoration deco overlay shadow",
);

/// What says of a wall that it need not stop a walker.
pub(super) const PASSABLE: Vocabulary = Vocabulary(
    "fake false secret hidden illusion illusory breakable destructible destroyable cracked broken bombable weak \
     removable temporary oneway passable",
);

/// What a walker passes, or takes in passing.
pub(super) const NO_OBSTACLES: Vocabulary = Vocabulary(
    "trigger camera sound music shadow checkpoint hint text label glow fx effect particle \
     pickup collectible collectable item loot drop bonus powerup upgrade reward score coin gold money cash rupee credit \
     token gem jewel diamond ruby rubies emerald sapphire pearl star orb ring pellet dot heart health heal healing life \
     lives hp mana energy xp exp potion elixir medkit medikit healthpack bandage herb scroll ammo ammunition battery \
     batteries food fruit apple banana cherry cherries berry berries strawberry melon carrot meat bread cheese candy \
     cookie cake pizza",
);

/// Parts of the names of the properties that say what a thing gives when it is taken.
pub(super) const GAINS: Vocabulary =
    Vocabulary("pickup collect score points heal restore worth reward consum");

pub(super) const PUSHING: Vocabulary =
    Vocabulary("push pushable pushing pushed movable moveable draggable sokoban");
/// What is pushed in most games that have it.
pub(super) const CRATES: Vocabulary = Vocabulary("crate boulder box");
pub(super) const PLATES: Vocabulary = Vocabulary("plate pressure pressureplate");
/// Parts of names.
pub(super) const HOLDING: Vocabulary = Vocabulary("hold held momentary pressure weight whilepressed release");
pub(super) const TIMING: Vocabulary =
    Vocabulary("time duration second delay reset countdown closeafter closesafter autoclose");

/// Parts of the names of labels and properties that lead to another map.
pub(super) const WAYS: Vocabulary = Vocabulary(
    "map level room scene stage floor file next prev dest target link lead goto warp portal teleport door exit stair \
     ladder entr transition passage",
);

/// What a player's start may be called.
pub(super) const CHARACTERS: Vocabulary = Vocabulary(
    "player hero spawn start spawnpoint character actor avatar protagonist pc you me knight warrior wizard mage adventurer \
     entry entrance begin origin respawn checkpoint",
);

/// Parts of the names of properties that may say that a tile can be walked on, and that it cannot.
pub(super) const WALKING: Vocabulary = Vocabulary("walk pass travers cross enter");
pub(super) const BARRING: Vocabulary = Vocabulary("barrier collid collis solid block obstac");

/// What a switch may do to a door other than open it.
pub(super) const SHUTTING: Vocabulary = Vocabulary("close closing shut lock deactivate disable");
