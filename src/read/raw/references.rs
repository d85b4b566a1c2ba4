//! The objects that a thing refers to.

use std::collections::BTreeMap;

use crate::maze::order;

/// By the path of the property that refers, whose parts are parted by `/`.
#[derive(Clone, Debug, Default)]
pub struct References {
    /// When the property was set, and its ids, of which there is at least one.
    by_path: BTreeMap<String, (usize, Vec<String>)>,
    times_set: usize,
}

impl References {
    /// Sets the objects that a property refers to, in place of all that it or its parts did.
    pub fn set(&mut self, path: &str, ids: Vec<String>) {
        if !self.is_empty() {
            self.by_path.remove(path);
            // `0` is the character after `/`.
            self.by_path.extract_if(format!("{path}/")..format!("{path}0"), |_, _| true).for_each(drop);
        }
        if !ids.is_empty() {
            self.by_path.insert(path.into(), (self.times_set, ids));
            self.times_set += 1;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_path.is_empty()
    }

    /// In the order of the file.
    pub fn ids(&self) -> Vec<&String> {
        let mut lists: Vec<_> = self.by_path.values().collect();
        order::sort_by_key(&mut lists, |&(time, _)| time);
        let mut all = Vec::new();
        for (_, ids) in lists {
            all.extend(ids);
        }
        all
    }

    /// The paths and the ids.
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        self.by_path.iter().flat_map(|(path, (_, ids))| ids.iter().chain([path]))
    }
}
