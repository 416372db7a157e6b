//! `#[twinned]`, with which each method of the binding is written once for both types of cell.
//!
//! gdext refuses generic classes, a type alias would show in the editor's help, and `macro_rules`
//! would hide the code from rustfmt. So this attribute leaves its item as it is, and adds a copy
//! with other names. The copy's documentation is rewritten too, since the editor's help shows it.
#![forbid(unsafe_code)]

use proc_macro::{Group, Ident, Literal, TokenStream, TokenTree};

/// The classes whose twins have `3i` after their names.
const CLASSES: [&str; 4] = [
    "MoveTransaction",
    "ReservationTable",
    "MovementField",
    "TacticalMoveThreats",
];

/// Repeats an item with `Vector3i` in place of `Vector2i`, and with the twin of each class.
#[proc_macro_attribute]
pub fn twinned(_: TokenStream, item: TokenStream) -> TokenStream {
    item.clone().into_iter().chain(twin(item)).collect()
}

fn twin(tokens: TokenStream) -> TokenStream {
    let mut is_doc = false;
    let replace = |token: TokenTree| {
        let mut new: TokenTree = match &token {
            TokenTree::Group(group) => Group::new(group.delimiter(), twin(group.stream())).into(),
            TokenTree::Ident(name) => {
                is_doc = name.to_string() == "doc";
                match twin_name(&name.to_string()) {
                    Some(other) => Ident::new(&other, name.span()).into(),
                    None => return token,
                }
            }
            TokenTree::Literal(text) if is_doc => {
                let rewritten = twin_text(&text.to_string()).parse::<Literal>();
                rewritten.expect("a rewritten string is a string").into()
            }
            _ => return token,
        };
        new.set_span(token.span());
        new
    };
    tokens.into_iter().map(replace).collect()
}

fn twin_name(name: &str) -> Option<String> {
    match name {
        "Vector2i" => Some("Vector3i".into()),
        _ => CLASSES.contains(&name).then(|| format!("{name}3i")),
    }
}

/// In documentation, a cell such as `Vector2i(3, 2)` is put on level 0. A line about a size or an
/// offset keeps its `Vector2i`.
fn twin_text(text: &str) -> String {
    let is_about_cells = !["size", "offset"].iter().any(|word| text.contains(word));
    let mut is_in_cell = false;
    let rewrite = |piece: &str| {
        let word = piece.trim_end_matches(|mark: char| !mark.is_alphanumeric());
        let mark = &piece[word.len()..];
        let starts_cell = is_about_cells && piece == "Vector2i(";
        let needs_level = is_in_cell && mark == ",";
        is_in_cell = starts_cell || (is_in_cell && !needs_level && mark != ")");
        let name = twin_name(word).filter(|_| is_about_cells || word != "Vector2i");
        let level = if needs_level { " 0," } else { "" };
        format!("{}{mark}{level}", name.as_deref().unwrap_or(word))
    };
    let pieces = text.split_inclusive(|mark: char| !mark.is_alphanumeric());
    pieces.map(rewrite).collect()
}

#[cfg(test)]
mod tests {
    use super::twin_text;

    #[test]
    fn documentation_gets_the_twins_and_cells_on_level_zero() {
        assert_eq!(
            twin_text("[MovementField]: `go(1, Vector2i(-3, 2), Vector2i.ZERO, 4)`"),
            "[MovementField3i]: `go(1, Vector3i(-3, 0, 2), Vector3i.ZERO, 4)`"
        );
        let size = "`size` is an int or a Vector2i(2, 1)";
        assert_eq!(twin_text(size), size);
    }
}
