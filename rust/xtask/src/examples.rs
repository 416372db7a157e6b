//! Turns the `gdscript` blocks of the README and the manual into Godot tests.

use std::path::Path;

use anyhow::Result;

use crate::files;

/// What an example's `_ready` is renamed to: the test calls it itself, so that it can await it.
const ENTRY: &str = "func _example_ready(";

/// One `gdscript` block.
pub struct Example {
    /// The Markdown file, relative to the checkout.
    page: String,
    /// The line of the opening fence, counted from 1.
    line: usize,
    code: Vec<String>,
}

/// Every example in the README and under `docs/`.
pub fn all(root: &Path) -> Result<Vec<Example>> {
    let mut pages: Vec<_> = files::list(&root.join("docs"))?
        .iter()
        .map(|name| format!("docs/{name}"))
        .collect();
    pages.insert(0, "README.md".into());
    pages.retain(|page| page.ends_with(".md") && root.join(page).exists());
    let mut examples = Vec::new();
    for page in pages {
        examples.extend(in_page(root, &page)?);
    }
    Ok(examples)
}

/// The examples in one Markdown file.
pub fn in_page(root: &Path, page: &str) -> Result<Vec<Example>> {
    Ok(parse(page, &fs_err::read_to_string(root.join(page))?))
}

fn parse(page: &str, markdown: &str) -> Vec<Example> {
    let mut examples = Vec::new();
    let mut lines = markdown.lines().zip(1..);
    while let Some((opening, line)) = lines.next() {
        let Some((margin, info)) = opening.split_once("```") else {
            continue;
        };
        if !margin.chars().all(|c| c.is_whitespace() || c == '>') {
            continue;
        }
        let language = info.trim_start_matches('`');
        let fence = &opening[margin.len()..opening.len() - language.len()];
        let code = lines
            .by_ref()
            .map(|(text, _)| {
                text.strip_prefix(margin)
                    .unwrap_or(text.trim_start_matches('>'))
            })
            .take_while(|text| text.trim() != fence)
            .map(checked)
            .collect();
        if language.split_whitespace().next() == Some("gdscript") {
            examples.push(Example {
                page: page.into(),
                line,
                code,
            });
        }
    }
    examples
}

/// A line that says what it prints becomes an assertion of that.
fn checked(line: &str) -> String {
    let printed = line
        .split_once("print(")
        .and_then(|(before, rest)| Some((before, rest.split_once(")  # prints ")?)));
    match printed {
        Some((before, (values, text))) => {
            format!("{before}assert(str({values}) == {text:?})")
        }
        None => line.into(),
    }
}

impl Example {
    /// Writes the example, and a test that runs it, under a project's `tests/examples`.
    pub fn install(&self, project: &Path) -> Result<()> {
        let dir = project.join(format!("tests/examples/{}-{}", self.page, self.line));
        files::write(&dir.join("example.gd"), self.script())?;
        files::write(
            &dir.join("test_example.gd"),
            include_str!("../assets/test_example.gd"),
        )
    }

    /// The example as a script, padded so that errors give the page's line numbers.
    fn script(&self) -> String {
        let is_whole_script = self.code.iter().any(|line| line.starts_with("extends "));
        if is_whole_script {
            return "\n".repeat(self.line)
                + &self.code.join("\n").replace("func _ready(", ENTRY)
                + "\n";
        }
        // GDScript rejects a mix of tabs and spaces, so follow the example's choice.
        let uses_spaces = self.code.iter().any(|line| line.starts_with(' '));
        let indent = if uses_spaces { "    " } else { "\t" };
        let padding = "\n".repeat(self.line.saturating_sub(2));
        let body = self.code.join(&format!("\n{indent}"));
        format!("{padding}extends Node2D\n{ENTRY}) -> void:\n{indent}{body}\n{indent}pass\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scripts(markdown: &str) -> Vec<String> {
        parse("README.md", markdown)
            .iter()
            .map(Example::script)
            .collect()
    }

    #[test]
    fn a_fragment_becomes_a_function_body_on_the_same_lines() {
        assert_eq!(
            scripts("# Title\n\n```gdscript\nif true:\n\tprint(1)\n```\n"),
            ["\nextends Node2D\nfunc _example_ready() -> void:\n\tif \
              true:\n\t\tprint(1)\n\tpass\n"]
        );
    }

    #[test]
    fn a_whole_script_keeps_its_base_type() {
        assert_eq!(
            scripts("```gdscript\nextends Node\nfunc _ready() -> void:\n\tpass\n```"),
            ["\nextends Node\nfunc _example_ready() -> void:\n\tpass\n"]
        );
    }

    #[test]
    fn a_block_in_a_list_loses_its_margin_and_keeps_its_spaces() {
        let found = scripts("1. Step\n   ```gdscript\n   if true:\n       print(1)\n   ```\n");
        assert!(found[0].contains("\n    if true:\n        print(1)\n"));
    }

    #[test]
    fn what_a_line_is_said_to_print_is_checked() {
        assert_eq!(
            checked("\tprint(f(1), 2)  # prints 12"),
            "\tassert(str(f(1), 2) == \"12\")"
        );
    }

    #[test]
    fn other_languages_and_quoted_fences_are_not_examples() {
        assert!(scripts("```sh\nls\n```\n````md\n```gdscript\nx\n```\n````\n").is_empty());
    }
}
