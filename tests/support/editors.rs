//! Small files as the editors write them, and the levels read from them.

use keydoor::{Cell, Level, LevelReader, ParseError, Rules};
use serde_json::{Value, json};

pub fn read_with(rules: &str, text: &str, files: &[(&str, &str)]) -> Result<Level, ParseError> {
    let load = |path: &str| {
        files
            .iter()
            .find(|file| file.0 == path)
            .map(|file| file.1.into())
            .ok_or(std::io::ErrorKind::NotFound.into())
    };
    let rules = Rules::parse(rules)?;
    let projects = files.iter().filter(|file| file.0.ends_with("project"));
    let reader = projects.fold(LevelReader::new(&rules), |reader, file| reader.tiled_project(file.0));
    reader.loader(load).read(text.as_bytes())?.remove(0)
}

/// The level as rows parted by `/`, with the first letter of each kind.
pub fn drawn(level: &Level) -> String {
    let maze = level.maze();
    let symbol = |row: usize, column: usize| match maze.get((row, column)).unwrap() {
        _ if maze.starts().any(|start| start == (row, column).into()) => '@',
        Cell::Wall => '#',
        Cell::Exit => '1',
        Cell::Key(kind) => maze.kind_name(kind).chars().next().unwrap(),
        Cell::Door(kind) => maze.kind_name(kind).to_uppercase().chars().next().unwrap(),
        Cell::Teleporter(_) => '%',
        Cell::OneWay(way) => ['^', 'v', '<', '>'][way as usize],
        _ => '.',
    };
    (0..maze.height())
        .map(|row| (0..maze.width()).map(|column| symbol(row, column)).collect::<String>())
        .collect::<Vec<_>>()
        .join("/")
}

pub fn par(level: &Level) -> Option<u64> {
    keydoor::solve(level.maze()).answer()
}

const TILES: &str =
    r#"<tileset firstgid="1"><tile id="0" type="Wall"/><tile id="1" class="door_red"/></tileset>"#;

pub fn map(attributes: &str, body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="5" height="2" tilewidth="10" tileheight="10" {attributes}>{TILES}{body}</map>"#
    )
}

/// Points along the top row, from column 0 on.
pub fn objects(names: &[&str]) -> String {
    let object = |(column, name): (usize, &&str)| {
        format!(r#"<object id="{}" name="{name}" x="{column}5" y="5"/>"#, column + 1)
    };
    format!("<objectgroup>{}</objectgroup>", names.iter().enumerate().map(object).collect::<String>())
}

pub fn ldtk_level(name: &str, x: i64, walls: &[u8], entities: &[(&str, usize, &[&str])]) -> Value {
    let entity = |&(name, column, targets): &(&str, usize, &[&str])| {
        let references: Vec<Value> = targets.iter().map(|id| json!({"entityIid": id})).collect();
        json!({"__identifier": name, "iid": name, "px": [column * 8 + 4, 8], "__pivot": [0.5, 1], "width": 8, "height": 8, "fieldInstances": [{"__identifier": "targets", "__value": references}]})
    };
    let layers = json!([
        {"__type": "Entities", "__identifier": "Things", "__gridSize": 8, "entityInstances": entities.iter().map(entity).collect::<Value>()},
        {"__type": "AutoLayer", "__identifier": "Wall_tops", "__gridSize": 8, "autoLayerTiles": [{"px": [0, 0], "t": 1}]},
        {"__type": "IntGrid", "__identifier": "Collisions", "__gridSize": 8, "__cWid": walls.len(), "__cHei": 1, "intGridCsv": walls},
    ]);
    json!({"identifier": name, "worldX": x * 8, "worldY": 0, "pxWid": walls.len() * 8, "pxHei": 8, "layerInstances": layers})
}

pub fn ldtk(levels: &[Value]) -> String {
    json!({"jsonVersion": "1.5.3", "worldLayout": "Free", "levels": levels}).to_string()
}
