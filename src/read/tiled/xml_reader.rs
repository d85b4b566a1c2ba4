//! XML one element at a time, as work on a meter.

use std::borrow::Cow;
use std::fmt::Display;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::budget::Meter;
use crate::read::text::{ParseError, malformed};

/// It bounds the stack of those who recurse into elements.
const DEEPEST: usize = 100;
const WORK_PER_EVENT: usize = 32;
const BYTES_PER_NAME: usize = 64;

pub struct XmlReader<'a> {
    text: &'a str,
    events: Reader<&'a [u8]>,
}

/// An element whose children must all be read or skipped before its next sibling.
pub struct XmlElement<'a> {
    tag: BytesStart<'a>,
    /// Of its tag, in bytes.
    offset: usize,
    depth: usize,
    is_closed: bool,
    has_child: bool,
    /// What stands before its first child.
    pub text: Cow<'a, str>,
}

impl XmlElement<'_> {
    pub fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }
}

impl<'a> XmlReader<'a> {
    /// Gives `read` the root element, and makes sure that nothing follows it.
    pub fn with_root<T>(
        text: &'a str,
        meter: &mut Meter,
        read: impl FnOnce(&mut Self, XmlElement<'a>, &mut Meter) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        if text.contains("<!ENTITY") {
            return Err(malformed("the XML defines entities, which Tiled never does"));
        }
        let mut reader = Self { text, events: Reader::from_str(text) };
        let root = reader.next_at_top(meter)?.ok_or_else(|| reader.cut_short())?;
        let result = read(&mut reader, root, meter)?;
        match reader.next_at_top(meter)? {
            Some(second) => Err(reader.invalid(second.offset, "there is a second root element")),
            None => Ok(result),
        }
    }

    fn next_at_top(&mut self, meter: &mut Meter) -> Result<Option<XmlElement<'a>>, ParseError> {
        loop {
            match self.next_event(meter)? {
                (offset, Event::Start(tag)) => return Ok(Some(element(tag, offset, 1, false))),
                (offset, Event::Empty(tag)) => return Ok(Some(element(tag, offset, 1, true))),
                (_, Event::Eof) => return Ok(None),
                (_, Event::Text(text)) if text.trim().is_empty() => {}
                (_, Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_)) => {}
                (offset, _) => return Err(self.invalid(offset, "there is text outside the root element")),
            }
        }
    }

    pub fn next_child(
        &mut self,
        parent: &mut XmlElement<'a>,
        meter: &mut Meter,
    ) -> Result<Option<XmlElement<'a>>, ParseError> {
        while !parent.is_closed {
            let (offset, event) = self.next_event(meter)?;
            let is_empty = matches!(event, Event::Empty(_));
            match event {
                Event::Start(_) if parent.depth == DEEPEST => {
                    return Err(malformed("the XML is nested too deeply"));
                }
                Event::Start(tag) | Event::Empty(tag) => {
                    parent.has_child = true;
                    return Ok(Some(element(tag, offset, parent.depth + 1, is_empty)));
                }
                Event::End(_) => parent.is_closed = true,
                Event::Text(text) => append(parent, text.into_inner(), meter)?,
                Event::CData(text) => append(parent, text.into_inner(), meter)?,
                Event::GeneralRef(_) => {
                    let reference = &self.text[offset..self.events.buffer_position() as usize];
                    let text = quick_xml::escape::unescape(reference)
                        .map_err(|error| self.invalid(offset, error))?;
                    append(parent, text, meter)?;
                }
                Event::Eof => return Err(self.cut_short()),
                Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) => {}
            }
        }
        Ok(None)
    }

    /// Reads to the end of an element.
    pub fn skip(&mut self, element: XmlElement<'a>, meter: &mut Meter) -> Result<(), ParseError> {
        self.check_tag(&element, meter)?;
        self.skip_children(element, meter)
    }

    pub fn skip_children(
        &mut self,
        mut element: XmlElement<'a>,
        meter: &mut Meter,
    ) -> Result<(), ParseError> {
        while let Some(child) = self.next_child(&mut element, meter)? {
            self.skip(child, meter)?;
        }
        Ok(())
    }

    /// A broken tag is an error even where nothing is wanted of it, since it may have swallowed others.
    pub fn check_tag(&self, element: &XmlElement, meter: &mut Meter) -> Result<(), ParseError> {
        self.attributes(element, meter, |_, _, _| Ok(()))
    }

    /// Calls `visit` with the name and the value of each attribute.
    pub fn attributes(
        &self,
        element: &XmlElement,
        meter: &mut Meter,
        mut visit: impl FnMut(&str, &str, &mut Meter) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        let invalid = |cause: &dyn Display| self.invalid(element.offset, cause);
        if element.tag.contains('<') {
            return Err(invalid(&"this tag, or a quote in it, is not closed"));
        }
        // The parser takes anything for a name, and a damaged one must not pass as merely unknown.
        if !is_name(element.tag.name().into_inner()) {
            return Err(invalid(&"the name of this tag is damaged"));
        }
        // The parser copies a value that has escapes, and lists the names to find any that is there twice.
        let scratch =
            element.tag.len() + BYTES_PER_NAME * memchr::memchr_iter(b'=', element.tag.as_bytes()).count();
        meter.reserve(scratch)?;
        for attribute in element.tag.attributes() {
            meter.tick(WORK_PER_EVENT)?;
            let attribute = attribute.map_err(|error| invalid(&error))?;
            let key = attribute.key.into_inner();
            let before = &element.tag[..key.as_ptr().addr() - element.tag.as_ptr().addr()];
            if !is_name(key) || !before.ends_with(char::is_whitespace) {
                return Err(invalid(&"the name of an attribute of this tag is damaged"));
            }
            let value =
                attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| invalid(&error))?;
            if attribute.key.as_namespace_binding().is_none() {
                visit(attribute.key.local_name().into_inner(), &value, meter)?;
            }
        }
        meter.release(scratch);
        Ok(())
    }

    /// With its offset.
    fn next_event(&mut self, meter: &mut Meter) -> Result<(usize, Event<'a>), ParseError> {
        let offset = self.events.buffer_position() as usize;
        let event = self.events.read_event().map_err(|error| match error {
            quick_xml::Error::Syntax(_) if !self.text.trim_end().ends_with('>') => self.cut_short(),
            error => self.invalid(self.events.error_position() as usize, error),
        })?;
        meter.tick(WORK_PER_EVENT + (self.events.buffer_position() as usize - offset) / 4)?;
        Ok((offset, event))
    }

    fn invalid(&self, offset: usize, cause: impl Display) -> ParseError {
        malformed(format!("this is not valid XML: {cause}")).at_offset(self.text, offset)
    }

    fn cut_short(&self) -> ParseError {
        self.invalid(self.text.trim_end_matches('\n').len(), "the file is cut short")
    }
}

fn is_name(text: &str) -> bool {
    let may_begin = |letter: char| letter.is_ascii_alphabetic() || letter == '_' || !letter.is_ascii();
    let may_follow = |letter: char| may_begin(letter) || matches!(letter, '0'..='9' | '-' | '.' | ':');
    text.starts_with(may_begin) && text.chars().all(may_follow)
}

fn element(tag: BytesStart, offset: usize, depth: usize, is_closed: bool) -> XmlElement {
    XmlElement { tag, offset, depth, is_closed, has_child: false, text: "".into() }
}

fn append<'a>(element: &mut XmlElement<'a>, text: Cow<'a, str>, meter: &mut Meter) -> Result<(), ParseError> {
    if element.has_child {
        return Ok(());
    }
    // A text of one piece is not copied.
    meter.reserve(match element.text {
        Cow::Borrowed("") => 0,
        Cow::Borrowed(first) => first.len() + text.len(),
        Cow::Owned(_) => text.len(),
    })?;
    element.text += text;
    Ok(())
}
