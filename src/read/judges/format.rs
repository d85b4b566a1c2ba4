//! The list of text formats.

use std::fmt;

use super::formats;
use super::spec::Spec;

macro_rules! formats {
    ($($variant:ident => $file:ident,)*) => {
        /// A text format. It prints as its name. `docs/formats.md` shows each one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $(#[doc = concat!("`", stringify!($file), "`")] $variant,)*
        }

        impl Format {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn spec(self) -> &'static Spec {
                match self {
                    $(Self::$variant => &formats::$file::SPEC,)*
                }
            }
        }
    };
}

// Where a file fits two equally well, detection takes the earlier. So a new format goes last.
formats! {
    Boj1194 => boj1194,
    Boj9328 => boj9328,
    Grid => grid,
    Leetcode864 => leetcode864,
    Keytask => keytask,
    Hdu1429 => hdu1429,
    Poj2157 => poj2157,
    Boj4991 => boj4991,
    Boj17244 => boj17244,
    Programmers159993 => programmers159993,
    Luogu4011 => luogu4011,
}

impl Format {
    /// The format with this name or alias, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        let is_named = |spec: &Spec| {
            spec.alias.into_iter().chain([spec.name]).any(|known| known.eq_ignore_ascii_case(name))
        };
        Self::ALL.iter().copied().find(|format| is_named(format.spec()))
    }

    /// The name, such as `boj1194`.
    pub fn name(self) -> &'static str {
        self.spec().name
    }

    /// Its other name, such as `hdu1885`.
    pub fn alias(self) -> Option<&'static str> {
        self.spec().alias
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
