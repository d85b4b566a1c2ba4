//! A map in the order of its keys, whose tree is compiled once for all types of value.

use std::collections::{BTreeMap, btree_map};

pub struct SortedMap<K, V> {
    slots: BTreeMap<K, usize>,
    /// `None` only once a value has been handed out at the end.
    values: Vec<Option<V>>,
}

impl<K, V> Default for SortedMap<K, V> {
    fn default() -> Self {
        Self { slots: BTreeMap::new(), values: Vec::new() }
    }
}

impl<K: Ord, V> SortedMap<K, V> {
    pub fn contains_key(&self, key: &K) -> bool {
        self.slots.contains_key(key)
    }

    pub fn any_key(&self, test: impl Fn(&K) -> bool) -> bool {
        self.slots.keys().any(test)
    }

    pub fn any_value(&self, test: impl Fn(&V) -> bool) -> bool {
        self.values.iter().flatten().any(test)
    }

    pub fn get_or_insert_with(&mut self, key: K, new: impl FnOnce() -> V) -> &mut V {
        let slot = *self.slots.entry(key).or_insert(self.values.len());
        if slot == self.values.len() {
            self.values.push(None);
        }
        self.values[slot].get_or_insert_with(new)
    }

    pub fn get_or_default(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        self.get_or_insert_with(key, V::default)
    }
}

impl<K, V> IntoIterator for SortedMap<K, V> {
    type Item = (K, V);
    type IntoIter = SortedEntries<K, V>;

    fn into_iter(self) -> Self::IntoIter {
        SortedEntries { slots: self.slots.into_iter(), values: self.values }
    }
}

pub struct SortedEntries<K, V> {
    slots: btree_map::IntoIter<K, usize>,
    values: Vec<Option<V>>,
}

impl<K, V> Iterator for SortedEntries<K, V> {
    type Item = (K, V);

    fn next(&mut self) -> Option<(K, V)> {
        let (key, slot) = self.slots.next()?;
        Some((key, self.values[slot].take()?))
    }
}
