//! A report for standard output. The text of a long one is never held whole, since no budget counts it.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use serde::Serialize;

use crate::{console, json};

const MOST_HELD: usize = 1 << 19;

type WriteReport = Box<dyn Fn(&mut TextSink) -> io::Result<()> + Send>;

pub enum Printout {
    /// Written beforehand, by the thread that made the report.
    Short(Vec<u8>),
    /// Written as it is printed.
    Long(WriteReport),
}

impl Default for Printout {
    fn default() -> Self {
        Self::Short(Vec::new())
    }
}

impl Printout {
    pub fn new(write: impl Fn(&mut TextSink) -> io::Result<()> + Send + 'static) -> Self {
        let mut sink = TextSink { bytes: Vec::new(), may_print: false };
        match write(&mut sink) {
            Ok(()) => Self::Short(sink.bytes),
            Err(_) => Self::Long(Box::new(write)),
        }
    }

    pub fn line(text: impl Display + Send + 'static) -> Self {
        Self::new(move |out| writeln!(out, "{text}"))
    }

    pub fn json(value: impl Serialize + Send + 'static) -> Self {
        Self::new(move |out| json::write_line(out, &value))
    }

    /// The memory that it holds; `None` for a long report, which may hold all of its thread's share.
    pub fn bytes(&self) -> Option<usize> {
        match self {
            Self::Short(bytes) => Some(bytes.capacity()),
            Self::Long(_) => None,
        }
    }

    pub fn print(self) {
        let rest = match self {
            Self::Short(bytes) => bytes,
            Self::Long(write) => {
                let mut sink = TextSink { bytes: Vec::new(), may_print: true };
                write(&mut sink).expect("a report can be serialised");
                sink.bytes
            }
        };
        console::print(&String::from_utf8_lossy(&rest));
    }
}

/// Collects whole characters. When it is full, it prints them, or else fails.
pub struct TextSink {
    bytes: Vec<u8>,
    may_print: bool,
}

impl Write for TextSink {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() > MOST_HELD {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.may_print {
            return Err(ErrorKind::StorageFull.into());
        }
        console::print(&String::from_utf8_lossy(&self.bytes));
        self.bytes.clear();
        Ok(())
    }
}
