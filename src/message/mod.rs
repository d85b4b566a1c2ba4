//! The words for learners, as values that are put into a language only when they are shown.
//!
//! Each language has one catalogue in [Fluent](https://projectfluent.org)'s syntax. `tests/messages.rs` holds them to
//! each other, and to the code.

mod korean;

use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

/// A list names so many items, and counts the rest.
const MOST_LISTED: usize = 6;

/// A language in which the words for learners can be had. It prints as its code, `en` or `ko`.
///
/// ```
/// use keydoor::Locale;
///
/// let error = keydoor::parse("").unwrap_err().in_locale(Locale::from_tag("ko-KR").unwrap());
/// assert_eq!(error.message(), "입력이 비어 있습니다");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Locale {
    /// `en`
    #[default]
    English,
    /// `ko`
    Korean,
}

impl Locale {
    /// Every locale.
    pub const ALL: &[Self] = &[Self::English, Self::Korean];

    /// The one for a language tag, such as `ko` or `ko-KR`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let tag: unic_langid::LanguageIdentifier = tag.parse().ok()?;
        Self::ALL.iter().copied().find(|locale| tag.language == locale.code())
    }

    fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Korean => "ko",
        }
    }

    fn catalogue(self) -> &'static Catalogue {
        static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| Locale::English.load(include_str!("en.ftl")));
        static KOREAN: LazyLock<Catalogue> = LazyLock::new(|| Locale::Korean.load(include_str!("ko.ftl")));
        match self {
            Self::English => &ENGLISH,
            Self::Korean => &KOREAN,
        }
    }

    fn load(self, source: &str) -> Catalogue {
        let mut bundle = Catalogue::new_concurrent(vec![self.code().parse().expect("a code is a tag")]);
        // Terminals show the marks that isolate a direction of writing.
        bundle.set_use_isolating(false);
        bundle.add_function("JOSA", korean::with_particle).expect("it is the only function");
        let resource = FluentResource::try_new(source.into()).expect("a catalogue's syntax is tested");
        bundle.add_resource(resource).expect("no name occurs twice");
        bundle
    }
}

impl fmt::Display for Locale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

type Catalogue = FluentBundle<FluentResource>;

/// Something to say. It prints in English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// The same in every language, such as a name.
    Plain(String),
    /// It may choose among the forms of an entry.
    Number(u64),
    /// The name of an entry of the catalogues, and its variables.
    Entry(Cow<'static, str>, Vec<(&'static str, Message)>),
    /// Some messages, and what stands between two.
    Joined(Vec<Message>, Box<Message>),
}

/// An entry of the catalogues: `message!("door-named", name = "A")`, or `message!("door-named", name)`.
#[doc(hidden)]
#[macro_export]
macro_rules! message {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($id:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::message::Message::Entry(
            $id.into(),
            vec![$((stringify!($name), $crate::message!(@value $name $($value)?).into())),*],
        )
    };
}

impl Message {
    /// Its words.
    pub fn text(&self, locale: Locale) -> String {
        match self {
            Self::Plain(text) => text.clone(),
            Self::Number(number) => number.to_string(),
            Self::Joined(parts, between) => {
                parts.iter().map(|part| part.text(locale)).collect::<Vec<_>>().join(&between.text(locale))
            }
            Self::Entry(id, variables) => {
                let catalogue = locale.catalogue();
                let pattern = catalogue.get_message(id).and_then(|entry| entry.value());
                debug_assert!(pattern.is_some(), "{locale}.ftl has no entry {id}");
                let Some(pattern) = pattern else { return id.to_string() };
                let values: FluentArgs =
                    variables.iter().map(|(name, value)| (*name, value.value(locale))).collect();
                let mut errors = Vec::new();
                let text = catalogue.format_pattern(pattern, Some(&values), &mut errors);
                debug_assert!(errors.is_empty(), "{id} in {locale}.ftl: {errors:?}");
                text.into_owned()
            }
        }
    }

    fn value(&self, locale: Locale) -> FluentValue<'static> {
        match *self {
            // Fluent's numbers are floats, which would round a larger one.
            Self::Number(number) if let Ok(small) = u32::try_from(number) => small.into(),
            _ => self.text(locale).into(),
        }
    }

    /// The parts in a row.
    pub fn joined(parts: impl IntoIterator<Item = Self>, between: impl Into<Self>) -> Self {
        Self::Joined(parts.into_iter().collect(), Box::new(between.into()))
    }

    /// "a", "a and b", or "a, b and c"; past six, the rest are counted.
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let mut items = items.into_iter();
        let named = items.by_ref().take(MOST_LISTED).map(Into::into).collect();
        Self::list_with_more(named, items.count())
    }

    fn list_with_more(mut named: Vec<Self>, more: usize) -> Self {
        if more > 0 {
            return message!("list-with-more", named = Self::joined(named, ", "), more);
        }
        match named.pop() {
            Some(last) if !named.is_empty() => message!("list", others = Self::joined(named, ", "), last),
            last => last.unwrap_or_else(|| "".into()),
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Locale::English))
    }
}

macro_rules! conversions {
    ($variant:ident, $value:ident => $converted:expr, $($from:ty),*) => {$(
        impl From<$from> for Message {
            fn from($value: $from) -> Self {
                Self::$variant($converted)
            }
        }
    )*};
}

conversions!(Plain, text => text.into(), &str, &String, Cow<'_, str>, char);
conversions!(Plain, text => text, String);
conversions!(Number, number => number as u64, usize);
conversions!(Number, number => number.into(), u32, bool);
conversions!(Number, number => number, u64);
