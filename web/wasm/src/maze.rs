//! What the Solve and Learn views ask of a maze's text.

use keydoor::web::{self, DrawingSubject};
use keydoor::{
    Case, Direction, Figure, Form, Format, Generator, Leg, Obstacle, Outcome, Route, RouteError, StopReason,
    Style, View,
};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::limits::{self, Observer};
use crate::source::Source;
use crate::{request, with_drawing};

#[wasm_bindgen]
pub fn formats() -> Vec<String> {
    Format::ALL.iter().map(Format::to_string).collect()
}

#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> String {
    keydoor::decode_text(bytes)
}

#[wasm_bindgen]
pub fn solve(source: &str, seconds: f64, observer: &Observer) -> Result<String, JsError> {
    let source: Source = request(source)?;
    let reading = source.read();
    let case = match &reading.case {
        Ok(case) => case,
        Err(error) => return Ok(reading.failure(error)),
    };
    let report = case.solve(&mut limits::for_search(seconds, Some(observer)));
    let result = json!({
        "cases": reading.count,
        "report": report,
        "notices": reading.notices,
        "isOutOfMemory": matches!(report.outcome(), Outcome::Stopped(stop) if stop.reason() == StopReason::Memory),
        "brushes": reading.sheet(&source.text).map(|sheet| sheet.brushes()).unwrap_or_default(),
    });
    let subject = DrawingSubject::Outcome(report.outcome(), View::Route);
    Ok(with_drawing(&result, web::drawing(case.maze(), subject, &mut limits::for_chore())))
}

/// The text, with a symbol on these cells: row, column, row, column, and so on.
#[wasm_bindgen]
pub fn paint(source: &str, cells: &[u32], symbol: char) -> Result<String, JsError> {
    let source: Source = request(source)?;
    let Some(mut sheet) = source.read().sheet(&source.text) else { return Ok(source.text) };
    for cell in cells.chunks_exact(2) {
        sheet.paint((cell[0] as usize, cell[1] as usize).into(), symbol);
    }
    Ok(sheet.into_text())
}

#[derive(Deserialize)]
struct Moves {
    from: (usize, usize),
    moves: String,
}

#[wasm_bindgen]
pub fn walk(source: &str, legs: &str) -> Result<String, JsError> {
    let leg = |leg: Moves| Leg::new(leg.from, leg.moves.chars().filter_map(Direction::from_letter).collect());
    let route: Route = request::<Vec<Moves>>(legs)?.into_iter().map(leg).collect();
    let case = case(source)?;
    let is_finished = match case.maze().replay(&route) {
        Ok(_) => true,
        Err(RouteError::Unfinished(_)) => false,
        Err(RouteError::IllegalMove { obstacle, .. }) => {
            let obstacle = match obstacle {
                Obstacle::Wall | Obstacle::Edge => "wall",
                Obstacle::OneWay => "oneWay",
                _ => "lock",
            };
            return Ok(json!({ "obstacle": obstacle }).to_string());
        }
        Err(error) => return Err(error.into()),
    };
    let drawing = web::drawing(case.maze(), DrawingSubject::Walk(&route), &mut limits::for_chore());
    Ok(with_drawing(&json!({ "isFinished": is_finished }), drawing))
}

#[wasm_bindgen]
pub fn picture(source: &str, view: &str, form: &str, seconds: f64) -> Result<Vec<u8>, JsError> {
    let view = match view {
        "layers" => View::Layers,
        "spheres" => View::Spheres,
        _ => View::Route,
    };
    draw(&case(source)?.figure(view, &mut limits::for_search(seconds, None))?, form)
}

fn draw(figure: &Figure, form: &str) -> Result<Vec<u8>, JsError> {
    let form = match form {
        "svg" => Form::Svg,
        "png" => Form::Png,
        "gif" => Form::Gif,
        "html" => Form::Html,
        _ => Form::Terminal { columns: None, has_colour: false },
    };
    Ok(figure.draw(form, &mut limits::for_chore())?)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Wish {
    format: String,
    seed: u64,
    height: usize,
    width: usize,
    keys: Option<usize>,
    style: String,
    is_solvable: bool,
}

#[wasm_bindgen]
pub fn generate(wish: &str) -> Result<String, JsError> {
    let wish: Wish = request(wish)?;
    let format = Format::from_name(&wish.format).ok_or_else(|| JsError::new("there is no such format"))?;
    let style = match wish.style.as_str() {
        "rooms" => Style::Rooms,
        "open" => Style::Open,
        "chain" => Style::Chain,
        _ => Style::Corridors,
    };
    let mut generator = Generator::new(format, wish.seed).size(wish.height, wish.width).style(style);
    if let Some(keys) = wish.keys {
        generator = generator.keys(keys);
    }
    Ok(generator.solvable(wish.is_solvable).generate()?.text())
}

#[wasm_bindgen]
pub fn lesson(source: &str, forgets_keys: bool, seconds: f64) -> Result<String, JsError> {
    let reading = request::<Source>(source)?.read();
    let case = match &reading.case {
        Ok(case) => case,
        Err(error) => return Ok(reading.failure(error)),
    };
    let lesson =
        case.puzzle().map_or(Err(web::NoLesson::OtherRules), |puzzle| web::lesson(puzzle, forgets_keys));
    let result = match lesson {
        Ok(lesson) => {
            json!({ "lesson": lesson, "report": case.solve(&mut limits::for_search(seconds, None)) })
        }
        Err(reason) => return Ok(json!({ "noLesson": reason }).to_string()),
    };
    let no_moves = Route::from_iter([]);
    Ok(with_drawing(
        &result,
        web::drawing(case.maze(), DrawingSubject::Walk(&no_moves), &mut limits::for_chore()),
    ))
}

fn case(source: &str) -> Result<Case, JsError> {
    Ok(request::<Source>(source)?.read().case?)
}
