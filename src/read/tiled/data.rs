//! A tile layer's data, in every encoding and compression.

use std::cell::RefCell;
use std::io::{self, Read};

use base64::Engine;
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use serde_json::Value;

use crate::budget::{Meter, StopReason};
use crate::read::json::Lenient;
use crate::read::text::{ParseError, malformed};

/// The top four bits of a tile say how it is flipped and turned.
pub const GID_BITS: u32 = 0x0FFF_FFFF;

/// Compressed data is inflated this many bytes at a time.
const BLOCK: usize = 64 << 10;
const WORK_PER_TILE: usize = 4;
/// A few bytes may make a decoder build its tables anew, or write a block of 128 KB.
const LARGEST_READ: u64 = 1 << 10;
const WORK_PER_READ: usize = 2000;
const WORK_PER_PACKED_BYTE: usize = 16;

/// Exactly `count` tiles from `data`, which belongs to `layer` or to one of its chunks. They stay on the meter's
/// account.
pub fn tiles(layer: &Value, data: &Value, count: usize, meter: &mut Meter) -> Result<Vec<u32>, ParseError> {
    let mut reader = DataReader { layer, count, tiles: Vec::new() };
    match (data, layer.text("encoding")) {
        (Value::Array(items), _) => {
            for item in items {
                meter.tick(4 * WORK_PER_TILE)?;
                reader.push_number(&item.plain().unwrap_or_default(), meter)?;
            }
        }
        (Value::String(text), "base64") => reader.read_base64(text, meter)?,
        (Value::String(text), "csv" | "") => {
            for field in text.split(',') {
                meter.tick(WORK_PER_TILE)?;
                if !field.trim().is_empty() {
                    reader.push_number(field, meter)?;
                }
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
        Ok(meter.push(&mut self.tiles, tile)?)
    }

    fn read_base64(&mut self, text: &str, meter: &mut Meter) -> Result<(), ParseError> {
        let compression = self.layer.text("compression");
        // Two copies of the text, and for zstd a window that may hold all that was inflated, twice while it grows.
        let scratch = 2 * text.len() + if compression == "zstd" { 8 * self.count } else { 0 };
        meter.reserve(scratch)?;
        let mut letters = String::with_capacity(text.len());
        for letter in text.chars() {
            meter.tick(1)?;
            letters.extend(Some(letter).filter(|letter| !letter.is_whitespace()));
        }
        let packed = base64::engine::general_purpose::STANDARD
            .decode(letters)
            .map_err(|_| self.error("is not valid base64"))?;
        let shared = RefCell::new(meter);
        let mut input = MeteredInput { rest: &packed, meter: &shared, stop: None };
        let result = match compression {
            "" => self.inflate(&mut input, &shared),
            "zlib" => self.inflate(&mut flate2::read::ZlibDecoder::new(&mut input), &shared),
            "gzip" => self.inflate(&mut flate2::read::GzDecoder::new(&mut input), &shared),
            "zstd" => self.decode_zstd(&mut input).and_then(|mut frame| self.inflate(&mut frame, &shared)),
            other => Err(self.error(&format!("has the unknown compression \"{other}\""))),
        };
        shared.borrow_mut().release(scratch);
        input.stop.map_or(result, |stop| Err(stop.into()))
    }

    /// A decoder yields nothing until it has filled the window that the data asks for, so it is told where to stop.
    fn decode_zstd(&self, input: &mut MeteredInput) -> Result<FrameDecoder, ParseError> {
        let mut frame = FrameDecoder::new();
        let too_much = BlockDecodingStrategy::UptoBytes(4 * self.count + 1);
        match frame.init(&mut *input).and_then(|()| frame.decode_blocks(input, too_much)) {
            Ok(true) => Ok(frame),
            Ok(false) => Err(self.too_long()),
            Err(_) => Err(self.invalid()),
        }
    }

    fn inflate(&mut self, source: &mut dyn Read, meter: &RefCell<&mut Meter>) -> Result<(), ParseError> {
        let mut block = Vec::new();
        let mut inflated = 0;
        while source.take(BLOCK as u64).read_to_end(&mut block).map_err(|_| self.invalid())? > 0 {
            inflated += block.len();
            if inflated > 4 * self.count {
                return Err(self.too_long());
            }
            let mut meter = meter.borrow_mut();
            meter.tick(block.len())?;
            meter.grow(&mut self.tiles, block.len() / 4)?;
            self.tiles.extend(block.as_chunks::<4>().0.iter().map(|&tile| u32::from_le_bytes(tile)));
            block.clear();
        }
        Ok(())
    }

    fn invalid(&self) -> ParseError {
        self.error(&format!("is not valid {}", self.layer.text("compression")))
    }

    fn too_long(&self) -> ParseError {
        self.error("inflates past its declared size")
    }
}

/// Compressed data whose reading counts as work, since a decoder may go through much of it and yield nothing.
struct MeteredInput<'a, 'r, 'm, 'b> {
    rest: &'a [u8],
    meter: &'a RefCell<&'r mut Meter<'m, 'b>>,
    stop: Option<StopReason>,
}

impl Read for MeteredInput<'_, '_, '_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&mut self.rest).take(LARGEST_READ).read(buffer)?;
        let work = WORK_PER_READ + count * WORK_PER_PACKED_BYTE;
        self.stop = self.stop.or_else(|| self.meter.borrow_mut().tick(work).err());
        if self.stop.is_some() { Err(io::ErrorKind::Other.into()) } else { Ok(count) }
    }
}
