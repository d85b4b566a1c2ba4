//! Budgets, by the browser's clock.

use std::ops::ControlFlow;

use keydoor::Budget;
use wasm_bindgen::prelude::wasm_bindgen;

/// A module can address 4 GiB, but a phone ends a tab far sooner.
const MEMORY: usize = 512 << 20;
/// For reading and drawing, which do not count against the time of a search.
const CHORE_SECONDS: f64 = 30.0;
const MILLISECONDS_BETWEEN_REPORTS: f64 = 200.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    /// Is told how a search stands.
    pub type ProgressListener;

    #[wasm_bindgen(method)]
    fn progress(this: &ProgressListener, best: Option<f64>, bound: f64);
}

pub fn for_search(seconds: f64, observer: Option<&ProgressListener>) -> Budget<'_> {
    let mut reported = now();
    let deadline = reported + seconds * 1000.0;
    Budget::new().memory(MEMORY).observer(move |progress| {
        let time = now();
        if let Some(observer) = observer.filter(|_| time - reported > MILLISECONDS_BETWEEN_REPORTS) {
            observer.progress(progress.best.map(|best| best as f64), progress.bound as f64);
            reported = time;
        }
        if time < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })
}

pub fn for_chore() -> Budget<'static> {
    for_search(CHORE_SECONDS, None)
}
