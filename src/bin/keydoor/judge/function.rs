//! A C++ function or class that a judge would call, made a whole program.

use keydoor::Format;

use super::sources::{SourceFile, Sources};

/// A file of its own keeps the names of `unistd.h` and the user's macros apart.
const MAIN: &str = r#"#include <stdio.h>
#include <unistd.h>

long long keydoor_call(const char* text);

int main() {
    static char text[1 << 20];
    fread(text, 1, sizeof text - 1, stdin);
    FILE* answer = fdopen(dup(1), "w");
    dup2(2, 1);
    fprintf(answer, "%lld\n", keydoor_call(text));
    fclose(answer);
}
"#;

const CALL: &str = r#"
long long keydoor_call(const char* keydoor_text) {
    std::vector<std::string> keydoor_rows;
    for (bool keydoor_is_row = false; *keydoor_text; keydoor_text++) {
        if (*keydoor_text == '"') keydoor_is_row = !keydoor_is_row;
        if (keydoor_is_row && *keydoor_text == '"') keydoor_rows.emplace_back();
        else if (keydoor_is_row) keydoor_rows.back() += *keydoor_text;
    }
    return FUNCTION(keydoor_rows);
}
"#;

pub fn cpp_sources(source: &str, function: &str, format: Format) -> Sources {
    let (provided, function) = match format {
        Format::Leetcode864 => {
            ("#include <bits/stdc++.h>\nusing namespace std;", format!("(new Solution())->{function}"))
        }
        _ => ("#include <string>\n#include <vector>", function.into()),
    };
    // The author's own `main`, if there is one, holds examples.
    let text = format!(
        "{provided}\n#define main keydoor_unused_main\n#line 1\n{source}\n{}",
        CALL.replace("FUNCTION", &function)
    );
    let files = vec![
        SourceFile { name: "main.cpp".into(), text },
        SourceFile { name: "keydoor.cpp".into(), text: MAIN.into() },
    ];
    Sources { files, entry: String::new() }
}
