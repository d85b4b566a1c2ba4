//! Colour quantisation by popularity: the commonest colours are kept, and each other one becomes the nearest.
//! A learned palette, such as NeuQuant's, shifts the colours of small icons, and those tell the kinds apart.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::maze::order;
use crate::render::colour::Colour;

#[derive(Default)]
pub struct Histogram(FxHashMap<Colour, usize>);

impl Histogram {
    pub fn count(&mut self, pixels: impl Iterator<Item = Colour>) {
        let mut pixels = pixels.peekable();
        while let Some(colour) = pixels.next() {
            let run = 1 + std::iter::from_fn(|| pixels.next_if_eq(&colour)).count();
            *self.0.entry(colour).or_default() += run;
        }
    }
}

pub struct Quantiser {
    pub colours: Vec<Colour>,
    nearest: FxHashMap<Colour, u8>,
    /// The last answer, as most pixels are like the one before.
    last: (Colour, u8),
}

impl Quantiser {
    /// Has at most `size` colours: those that are `required`, then the commonest.
    pub fn new(Histogram(mut counts): Histogram, required: impl Iterator<Item = Colour>, size: u8) -> Self {
        for colour in required {
            counts.insert(colour, usize::MAX);
        }
        let mut colours: Vec<Colour> = counts.keys().copied().collect();
        order::sort_by_key(&mut colours, |colour| (Reverse(counts[colour]), *colour));
        colours.truncate(size.into());
        Self { last: (colours[0], 0), colours, nearest: FxHashMap::default() }
    }

    #[inline]
    pub fn index(&mut self, colour: Colour) -> u8 {
        if self.last.0 != colour {
            let search = || (0..self.colours.len()).min_by_key(|&index| self.colours[index].distance(colour));
            self.last = (colour, *self.nearest.entry(colour).or_insert_with(|| search().unwrap_or(0) as u8));
        }
        self.last.1
    }
}
