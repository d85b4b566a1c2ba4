//! A whole rules file.

use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

use super::rule::Rule;
use crate::check::Code;
use crate::read::text::{ParseError, ParseErrorKind, checked_text};

/// A parsed rules file; `docs/rules.md` gives its format. The default has no rules.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub(in crate::read) list: Vec<Rule>,
    /// `None` if the file has no `spend`.
    pub(in crate::read) spend: Option<Vec<String>>,
    allow: Vec<Code>,
    deny: Vec<Code>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesTable {
    spend: Option<Vec<String>>,
    #[serde(default)]
    allow: Vec<Spanned<String>>,
    #[serde(default)]
    deny: Vec<Spanned<String>>,
    #[serde(default)]
    rule: Vec<Spanned<Rule>>,
}

impl Rules {
    /// The name of the rules file that serves the levels beside it.
    pub const FILE_NAME: &str = "keydoor.toml";

    /// Reads a rules file.
    ///
    /// # Errors
    /// The first mistake, with its line.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        let text = checked_text(text.as_ref())?;
        let file: RulesTable = toml::from_str(&text).map_err(|error| invalid(&text, &error))?;
        let allow = codes(&text, &file.allow)?;
        let deny = codes(&text, &file.deny)?;
        let mut list = Vec::new();
        let mut line = 1;
        let mut counted = 0;
        for (index, rule) in file.rule.into_iter().enumerate() {
            let span = rule.span();
            let mut rule = rule.into_inner();
            if let Some(mistake) = rule.mistake() {
                return Err(error_at(&text, span, &mistake));
            }
            line += text.get(counted..span.start).unwrap_or_default().matches('\n').count();
            counted = span.start;
            rule.line = line;
            rule.index = index;
            list.push(rule);
        }
        Ok(Self { list, spend: file.spend, allow, deny })
    }

    /// The findings that the file calls intended.
    pub fn allowed(&self) -> &[Code] {
        &self.allow
    }

    /// The findings that the file makes errors.
    pub fn denied(&self) -> &[Code] {
        &self.deny
    }

    /// The rules that apply to a file of this name, which is empty if it has none.
    pub(in crate::read) fn for_file(&self, name: &str) -> Self {
        let mut rules = self.clone();
        rules.list.retain(|rule| rule.matcher.fits_file(name));
        rules
    }

    /// Whether it has a rule or a `spend`, and so speaks of the levels' cells.
    pub(in crate::read) fn defines_levels(&self) -> bool {
        !self.list.is_empty() || self.spend.is_some()
    }

    /// Whether a rule matches this symbol of a text grid.
    pub(in crate::read) fn explains(&self, symbol: char) -> bool {
        self.list.iter().any(|rule| rule.matcher.symbols().contains(&symbol))
    }
}

fn codes(text: &str, names: &[Spanned<String>]) -> Result<Vec<Code>, ParseError> {
    let unknown = |name: &Spanned<String>| {
        let known: Vec<&str> = Code::ALL.iter().map(|code| code.name()).collect();
        error_at(text, name.span(), "there is no such finding")
            .with_remedy(format!("the codes are {}", known.join(", ")))
    };
    names.iter().map(|name| Code::from_name(name.get_ref()).ok_or_else(|| unknown(name))).collect()
}

fn invalid(text: &str, cause: &toml::de::Error) -> ParseError {
    let error = error_at(text, cause.span().unwrap_or_default(), cause.message());
    let is_below_a_rule = |name: &&str| cause.message().starts_with(&format!("unknown field `{name}`"));
    match ["spend", "allow", "deny"].into_iter().find(is_below_a_rule) {
        Some(name) => error.with_remedy(format!("move `{name}` above the first `[[rule]]`")),
        None => error,
    }
}

fn error_at(text: &str, span: Range<usize>, message: &str) -> ParseError {
    let before = text.get(..span.start).unwrap_or_default();
    let line = before.matches('\n').count() + 1;
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    ParseError::new(ParseErrorKind::Layout, message.trim().replace('\n', "; ")).at_line(text, line, column)
}
