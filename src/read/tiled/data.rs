//! A tile layer's data, in every encoding and compression.

use std::io::Read;

use base64::Engine;
use serde_json::Value;

use crate::budget::Meter;
use crate::read::json::Lenient;
use crate::read::text::{ParseError, malformed};

/// The top four bits of a tile say how it is flipped and turned.
pub const GID_BITS: u32 = 0x0FFF_FFFF;

/// Compressed data is inflated this many bytes at a time.
const BLOCK: usize = 64 << 10;
const WORK_PER_TILE: usize = 4;

/// Exactly `count` tiles from `data`, which belongs to `layer` or to one of its chunks. They stay on the meter's
/// account.
pub fn tiles(layer: &Value, data: &Value, count: usize, meter: &mut Meter) -> Result<Vec<u32>, ParseError> {
    let mut reader = DataReader { layer, count, tiles: Vec::new() };
    match (data, layer.text("encoding")) {
        (Value::Array(items), _) => {
            for item in items {
                reader.push_number(&item.plain().unwrap_or_default(), meter)?;
            }
        }
        (Value::String(text), "base64") => reader.read_base64(text, meter)?,
        (Value::String(text), "csv" | "") => {
            for field in text.split(',').filter(|field| !field.trim().is_empty()) {
                reader.push_number(field, meter)?;
            }
        }
        (Value::String(_), other) => {
            return Err(reader.error(&format!("has the unknown encoding \"{other}\"")));
        }
        _ => return Err(reader.error("is missing")),
    }
    match reader.tiles.len() {
        found if found == count => Ok(reader.tiles),
        found => Err(reader.error(&format!("has {found} tiles, but its size says {count}"))),
    }
}

struct DataReader<'a> {
    layer: &'a Value,
    count: usize,
    /// It grows as tiles arrive, so that a false size allocates nothing large.
    tiles: Vec<u32>,
}

impl DataReader<'_> {
    fn error(&self, cause: &str) -> ParseError {
        malformed(format!("the data of layer \"{}\" {cause}", self.layer.text("name")))
    }

    fn push_number(&mut self, text: &str, meter: &mut Meter) -> Result<(), ParseError> {
        let tile = text.trim().parse().map_err(|_| self.error("holds something that is no tile number"))?;
        meter.tick(WORK_PER_TILE)?;
        Ok(meter.push(&mut self.tiles, tile)?)
    }

    fn read_base64(&mut self, text: &str, meter: &mut Meter) -> Result<(), ParseError> {
        let compression = self.layer.text("compression");
        // Two copies of the text, and for zstd a window that may hold all that was inflated.
        let scratch = 2 * text.len() + if compression == "zstd" { 8 * self.count } else { 0 };
        meter.reserve(scratch)?;
        let letters: String = text.split_whitespace().collect();
        let packed = base64::engine::general_purpose::STANDARD
            .decode(letters)
            .map_err(|_| self.error("is not valid base64"))?;
        let invalid = self.error(&format!("is not valid {compression}"));
        let mut source: Box<dyn Read> = match compression {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
            "zstd" => {
                Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|_| invalid.clone())?)
            }
            other => return Err(self.error(&format!("has the unknown compression \"{other}\""))),
        };
        let mut block = Vec::new();
        let mut inflated = 0;
        while source.by_ref().take(BLOCK as u64).read_to_end(&mut block).map_err(|_| invalid.clone())? > 0 {
            inflated += block.len();
            if inflated > 4 * self.count {
                return Err(self.error("inflates past its declared size"));
            }
            meter.tick(block.len())?;
            meter.grow(&mut self.tiles, block.len() / 4)?;
            self.tiles.extend(block.as_chunks::<4>().0.iter().map(|&tile| u32::from_le_bytes(tile)));
            block.clear();
        }
        meter.release(scratch);
        Ok(())
    }
}
