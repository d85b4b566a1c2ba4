//! The strict reading of an edge list.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::Validator;
use crate::message;
use crate::message::Message;
use crate::read::judges::MOST_EDGES;
use crate::read::text::ParseErrorKind;

impl Validator<'_> {
    pub(super) fn edge_lists(&mut self) -> Option<()> {
        self.edge_list()?;
        while !self.rest.is_empty() {
            self.edge_list()?;
        }
        Some(())
    }

    fn edge_list(&mut self) -> Option<()> {
        let limits = self.spec.limits.as_ref()?;
        let [height, width, kinds] = self.bounded_numbers([
            ("field-height", limits.sides.clone()),
            ("field-width", limits.sides.clone()),
            ("field-kinds", 1..=limits.letters.len()),
        ])?;
        let row = || ("field-row", 1..=height);
        let column = || ("field-column", 1..=width);
        let mut listed = FxHashSet::default();
        let [edges] = self.bounded_numbers([("field-edges", 0..=MOST_EDGES)])?;
        for _ in 0..edges {
            let [row_1, column_1, row_2, column_2, _] =
                self.bounded_numbers([row(), column(), row(), column(), ("field-kind", 0..=kinds)])?;
            let a = (row_1, column_1);
            let b = (row_2, column_2);
            if row_1.abs_diff(row_2).saturating_add(column_1.abs_diff(column_2)) != 1 {
                self.report(self.line, 0, ParseErrorKind::Layout, message!("cells-apart"));
            } else if !listed.insert((a.min(b), a.max(b))) {
                self.report(self.line, 0, ParseErrorKind::Limit, message!("edge-twice"));
            }
        }
        let [keys] = self.bounded_numbers([("field-keys", limits.items.clone())])?;
        (0..keys)
            .try_for_each(|_| self.bounded_numbers([row(), column(), ("field-kind", 1..=kinds)]).map(drop))
    }

    fn bounded_numbers<const N: usize>(
        &mut self,
        fields: [(&'static str, RangeInclusive<usize>); N],
    ) -> Option<[usize; N]> {
        let names = fields.iter().map(|field| message!("the-field", name = message!(field.0)));
        let numbers = self.numbers(N, Message::joined(names, ", "))?;
        let mut index = 0;
        for (number, (name, range)) in numbers.iter().zip(&fields) {
            self.within_range(self.line, index, message!(*name), *number, range);
            index += number.to_string().len() + 1;
        }
        numbers.try_into().ok()
    }
}
