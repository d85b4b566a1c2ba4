//! A whole rules file.

use toml::Spanned;

use super::index::RuleIndex;
use super::matcher::Matcher;
use super::piece::TomlPiece;
use super::rule::Rule;
use super::tree::{Misfit, TableSchema, TomlValue};
use crate::budget::{Budget, Meter, Metered};
use crate::check::Code;
use crate::read::text::{ParseError, checked_text};

/// Beside their fixed parts, the rules keep up to about this many times their text.
const KEPT_EXPANSION: usize = 12;
/// The fixed part of a rule's `property`, `requires` or `target`, from above.
const BYTES_PER_LIST: usize = 1024;
const WORK_PER_BYTE: usize = 16;
const WORK_PER_RULE: usize = 200;

/// A parsed rules file; `docs/rules.md` gives its format. The default has no rules.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub(in crate::read) list: Vec<Rule>,
    /// `None` if the file has no `spend`.
    pub(in crate::read) spend: Option<Vec<String>>,
    pub(in crate::read) first_map: Option<String>,
    /// Whether any rule has a `target`.
    pub(in crate::read) has_targets: bool,
    allow: Vec<Code>,
    deny: Vec<Code>,
    /// Of the rules without `at`; of those with `at` and no `level`; and of those with both.
    pub(super) of_things: RuleIndex,
    pub(super) of_places: RuleIndex,
    pub(super) of_places_in_levels: RuleIndex,
    /// An estimate of its memory.
    #[cfg_attr(not(feature = "reports"), expect(dead_code, reason = "only a loader keeps to a budget"))]
    pub(in crate::read) bytes: usize,
}

#[derive(Default)]
struct RulesTable {
    spend: Option<Vec<String>>,
    first_map: Option<String>,
    allow: Vec<Spanned<String>>,
    deny: Vec<Spanned<String>>,
    rules: Vec<Spanned<Rule>>,
}

impl RulesTable {
    const SCHEMA: TableSchema = TableSchema {
        name: "a rules file",
        fields: &["spend", "allow", "deny", "rule", "first_map"],
        required: &[],
        least_items: 4,
    };

    fn parse(text: &str) -> Result<Self, Misfit> {
        let mut table = Self::default();
        TomlValue::parse(text)?.fields(&Self::SCHEMA, &mut |name, value| {
            match name {
                "spend" => table.spend = Some(value.read()?),
                "first_map" => table.first_map = Some(value.read()?),
                "allow" => table.allow = value.read()?,
                "deny" => table.deny = value.read()?,
                "rule" => {
                    for rule in value.items()? {
                        table.rules.push(Spanned::new(rule.span(), Rule::read(rule)?));
                    }
                }
                _ => unreachable!("the schema has no other field"),
            }
            Ok(())
        })?;
        Ok(table)
    }
}

impl Rules {
    /// The name of the rules file that serves the levels beside it.
    pub const FILE_NAME: &str = "keydoor.toml";

    /// Reads a rules file.
    ///
    /// # Errors
    /// The first mistake, with its line.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        let mut budget = Budget::new().memory(usize::MAX);
        Self::parse_within(&checked_text(text.as_ref())?, &mut Meter::new(&mut budget))
    }

    pub(in crate::read) fn parse_within(text: &str, meter: &mut Meter) -> Result<Self, ParseError> {
        let (rules, bytes) = meter.measured(|meter| {
            let mut rules = Self::default();
            for piece in TomlPiece::all_of(text) {
                rules.add(&piece, meter)?;
            }
            rules.of_things = rules.index(|matcher| matcher.at.is_none(), meter)?;
            rules.of_places = rules.index(|matcher| matcher.at.is_some() && !matcher.names_level(), meter)?;
            rules.of_places_in_levels =
                rules.index(|matcher| matcher.at.is_some() && matcher.names_level(), meter)?;
            Ok(rules)
        });
        rules.map(|rules| Self { bytes, ..rules })
    }

    fn add(&mut self, piece: &TomlPiece, meter: &mut Meter) -> Result<(), ParseError> {
        let text = piece.text();
        meter.tick(text.len().saturating_mul(WORK_PER_BYTE))?;
        let parser_bytes = piece.parser_bytes();
        meter.reserve(parser_bytes)?;
        let table = RulesTable::parse(text).map_err(|misfit| invalid(piece, misfit))?;
        meter.release(parser_bytes);
        meter.reserve(text.len().saturating_mul(KEPT_EXPANSION))?;
        self.allow.extend(codes(piece, &table.allow)?);
        self.deny.extend(codes(piece, &table.deny)?);
        self.spend = self.spend.take().or(table.spend);
        self.first_map = self.first_map.take().or(table.first_map);
        let mut line = piece.first_line;
        let mut counted = 0;
        for rule in table.rules {
            let span = rule.span();
            let mut rule = rule.into_inner();
            if let Some(mistake) = rule.mistake() {
                return Err(piece.error_at(span, &mistake));
            }
            line += text.get(counted..span.start).unwrap_or_default().matches('\n').count();
            counted = span.start;
            let lists = [
                rule.matcher.property_names().next().is_some(),
                rule.requires.is_some(),
                rule.target.is_some(),
            ];
            self.has_targets |= rule.target.is_some();
            meter
                .reserve(size_of::<Rule>() + BYTES_PER_LIST * lists.into_iter().filter(|&has| has).count())?;
            rule.line = line;
            rule.index = self.list.len();
            self.list.push(rule);
        }
        Ok(())
    }

    fn index(&self, is_listed: fn(&Matcher) -> bool, meter: &mut Meter) -> Metered<RuleIndex> {
        let mut listed = Vec::new();
        for Rule { matcher, index, .. } in self.list.iter().filter(|rule| is_listed(&rule.matcher)) {
            meter.tick(WORK_PER_RULE)?;
            let conditions =
                if matcher.at.is_none() { matcher.conditions() } else { matcher.scope_conditions() };
            listed.push((*index, conditions));
        }
        RuleIndex::new(&listed, meter)
    }

    /// The findings that the file calls intended.
    pub fn allowed(&self) -> &[Code] {
        &self.allow
    }

    /// The findings that the file makes errors.
    pub fn denied(&self) -> &[Code] {
        &self.deny
    }
}

fn codes(piece: &TomlPiece, names: &[Spanned<String>]) -> Result<Vec<Code>, ParseError> {
    let unknown = |name: &Spanned<String>| {
        let known: Vec<&str> = Code::ALL.iter().map(|code| code.name()).collect();
        piece
            .error_at(name.span(), "there is no such finding")
            .with_remedy(format!("the codes are {}", known.join(", ")))
    };
    names.iter().map(|name| Code::from_name(name.get_ref()).ok_or_else(|| unknown(name))).collect()
}

fn invalid(piece: &TomlPiece, cause: Misfit) -> ParseError {
    let error = piece.error_at(cause.span, &cause.message);
    let is_below_a_rule = |name: &&str| cause.message.starts_with(&format!("unknown field `{name}`"));
    match ["spend", "allow", "deny", "first_map"].into_iter().find(is_below_a_rule) {
        Some(name) => error.with_remedy(format!("move `{name}` above the first `[[rule]]`")),
        None => error,
    }
}
