//! The strict reading of an edge list.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::Validator;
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
            ("height", limits.sides.clone()),
            ("width", limits.sides.clone()),
            ("number of kinds", 1..=limits.letters.len()),
        ])?;
        let row = || ("row", 1..=height);
        let column = || ("column", 1..=width);
        let mut listed = FxHashSet::default();
        let [edges] = self.bounded_numbers([("number of walls and doors", 0..=MOST_EDGES)])?;
        for _ in 0..edges {
            let [row_1, column_1, row_2, column_2, _] =
                self.bounded_numbers([row(), column(), row(), column(), ("kind", 0..=kinds)])?;
            let a = (row_1, column_1);
            let b = (row_2, column_2);
            if row_1.abs_diff(row_2).saturating_add(column_1.abs_diff(column_2)) != 1 {
                self.report(self.line, 0, ParseErrorKind::Layout, "the two cells are not neighbours".into());
            } else if !listed.insert((a.min(b), a.max(b))) {
                self.report(self.line, 0, ParseErrorKind::Limit, "this edge is listed twice".into());
            }
        }
        let [keys] = self.bounded_numbers([("number of keys", limits.items.clone())])?;
        (0..keys).try_for_each(|_| self.bounded_numbers([row(), column(), ("kind", 1..=kinds)]).map(drop))
    }

    fn bounded_numbers<const N: usize>(
        &mut self,
        fields: [(&str, RangeInclusive<usize>); N],
    ) -> Option<[usize; N]> {
        let names = fields.each_ref().map(|(name, _)| format!("the {name}")).join(", ");
        let numbers = self.numbers(N, &names)?;
        let mut index = 0;
        for (number, (name, range)) in numbers.iter().zip(&fields) {
            self.within_range(self.line, index, name, *number, range);
            index += number.to_string().len() + 1;
        }
        numbers.try_into().ok()
    }
}
