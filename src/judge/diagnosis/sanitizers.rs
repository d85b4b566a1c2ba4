//! What a compiler's sanitizers say of an access out of bounds, or of a missing `return`.

use super::mistake::Mistake;

const SIGNS: [&str; 6] = [
    "out of bounds for type",
    "-buffer-overflow",
    "-buffer-underflow",
    "AddressSanitizer: SEGV",
    "AddressSanitizer: unknown-crash",
    "__n < this->size()",
];

/// `file` is what the compiler called the source. The first place in it is the access, or the call that led there.
pub fn out_of_bounds(errors: &str, file: &str) -> Option<Mistake> {
    let report = report_with(&SIGNS, errors)?;
    let line = number_after(report, &format!("{file}:"))?;
    let index = number_after(report.lines().next()?, "runtime error: index ");
    let variables = vec![
        ("line", line.to_string().into()),
        ("has_index", index.is_some().into()),
        ("index", index.unwrap_or(0).to_string().into()),
    ];
    Some(Mistake::new("out-of-bounds", variables))
}

pub fn missing_return(errors: &str, file: &str) -> Option<Mistake> {
    let report = report_with(&["without returning a value"], errors)?;
    let line = number_after(report, &format!("{file}:"))?;
    Some(Mistake::new("missing-return", vec![("line", line.to_string().into())]))
}

/// From the first line that has one of the signs.
fn report_with<'a>(signs: &[&str], errors: &'a str) -> Option<&'a str> {
    let sign = signs.iter().filter_map(|sign| errors.find(sign)).min()?;
    Some(&errors[errors[..sign].rfind('\n').map_or(0, |newline| newline + 1)..])
}

fn number_after(text: &str, before: &str) -> Option<i64> {
    let rest = text.split_once(before)?.1;
    rest[..rest.find([':', ' ', '\n'])?].parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_is_that_of_the_access_and_other_reports_name_none() {
        let message = |errors: &str| out_of_bounds(errors, "main.cpp").map(|mistake| mistake.message);
        let index = message(
            "see main.cpp:1 \nmain.cpp:12:7: runtime error: index -1 out of bounds for type 'int [5]'\n",
        );
        assert!(index.is_some_and(|text| text.contains("line 12 ") && text.contains("index -1")));
        let heap = "==1==ERROR: AddressSanitizer: heap-buffer-overflow on\n #0 in f /usr/x.h:9\n #1 in main /t/main.cpp:30\n";
        assert!(message(heap).is_some_and(|text| text.contains("line 30 ")));
        assert_eq!(message("main.cpp:3:1: runtime error: signed integer overflow\n"), None);
    }
}
