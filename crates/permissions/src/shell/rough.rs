//! A best guess at the tokens of a text that does not parse. Bash runs the lines before a syntax
//! error, so what is refused must be found there too. Nothing is ever allowed on this reading.

use super::parse::split_document;
use super::script::{Joint, Token};
use super::word::Word;

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut delimiters: Vec<Word> = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.bytes().next() {
        let mut length = 1;
        match first {
            b' ' | b'\t' => {}
            b'\\' if rest.starts_with("\\\n") => length = 2,
            b'#' => length = rest.find('\n').unwrap_or(rest.len()),
            b'\n' if !delimiters.is_empty() => {
                for delimiter in delimiters.drain(..) {
                    let document = split_document(rest, &delimiter.text, true);
                    tokens.extend(document.map(|(text, _)| Token::Input(text)));
                    rest = document.map_or("", |(_, after)| after);
                }
                length = 0;
            }
            b'\n' | b';' | b'&' | b'|' | b'(' | b')' | b'`' => {
                tokens.push(Token::Joint(Joint::Then))
            }
            b'<' | b'>' => {
                length = rest.len() - rest.trim_start_matches(['<', '>', '&', '-']).len();
                tokens.push(Token::Arrow(&rest[..length]));
            }
            _ => {
                length = word_length(rest.as_bytes());
                if matches!(tokens.last(), Some(Token::Arrow("<<" | "<<-"))) {
                    tokens.pop();
                    delimiters.push(Word::read(&rest[..length]));
                } else {
                    tokens.push(Token::Word(&rest[..length]));
                }
            }
        }
        rest = &rest[length..];
    }
    tokens
}

fn word_length(text: &[u8]) -> usize {
    let (mut quote, mut escaped) = (None, false);
    let ends = |&byte: &u8| {
        match (quote, byte) {
            _ if escaped => escaped = false,
            (None | Some(b'"'), b'\\') => escaped = true,
            (None, b'\'' | b'"') => quote = Some(byte),
            (None, _) => return b" \t\n;&|()`<>".contains(&byte),
            (Some(open), _) => quote = quote.filter(|_| open != byte),
        }
        false
    };
    text.iter().position(ends).unwrap_or(text.len())
}
