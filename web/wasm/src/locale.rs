//! The language of the library's words. The page names it before each call.

use std::cell::Cell;

use keydoor::Locale;
use wasm_bindgen::prelude::wasm_bindgen;

thread_local! {
    static LOCALE: Cell<Locale> = const { Cell::new(Locale::English) };
}

#[wasm_bindgen]
pub fn set_locale(tag: &str) {
    LOCALE.set(Locale::from_tag(tag).unwrap_or_default());
}

pub fn current() -> Locale {
    LOCALE.get()
}
