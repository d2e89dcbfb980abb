//! Cuts a command into tokens with Bash's grammar.
//!
//! The grammar was made for editors, and now and then reads a text otherwise than Bash does. So
//! every byte between its tokens is checked, and the ends of here-documents are found afresh.

use std::mem::take;
use std::ops::{ControlFlow, Range};

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use super::budget::{Budget, CHUNK_BYTES};
use super::script::{Form, Joint, Token};
use super::word::Word;

/// Linux passes no longer argument to a shell.
const MAX_BYTES: usize = 128 * 1024;
const MAX_DEPTH: usize = 150;

/// `None` if the text does not parse, or is too large or too deep.
pub fn tokens<'a>(text: &'a str, budget: &mut Budget) -> Option<(Vec<Token<'a>>, Form)> {
    let tree = tree(text, budget)?;
    let mut reader =
        Reader { text, tokens: Vec::new(), form: Form::Plain, end: 0, word_start: None };
    reader.statement(tree.root_node(), 0)?;
    reader.pass(text.len()..text.len())?;
    Some((reader.tokens, reader.form))
}

fn tree(text: &str, budget: &mut Budget) -> Option<Tree> {
    if text.len() > MAX_BYTES || text.contains('\0') || !budget.can_parse() {
        return None;
    }
    // To Bash these are letters like any other. The grammar takes some for spaces, and its scanner
    // reads out of bounds on others.
    let is_plain = |byte: u8| byte.is_ascii_graphic() || b" \t\n".contains(&byte);
    let plain: Vec<u8> =
        text.bytes().map(|byte| if is_plain(byte) { byte } else { b'%' }).collect();

    let mut read = |at: usize, _| {
        let rest = plain.get(at..).filter(|_| budget.chunks.spend(1)).unwrap_or_default();
        &rest[..rest.len().min(CHUNK_BYTES)]
    };
    let mut give_up = |state: &ParseState| {
        let goes_on = !state.has_error() && budget.rounds.spend(1);
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_bash::LANGUAGE.into()).ok()?;
    let tree = parser.parse_with_options(
        &mut read,
        None,
        Some(ParseOptions::new().progress_callback(&mut give_up)),
    )?;
    (budget.can_parse() && !tree.root_node().has_error()).then_some(tree)
}

struct Reader<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    form: Form,
    /// Where the latest token ended.
    end: usize,
    /// Where it began, if it was a word.
    word_start: Option<usize>,
}

impl<'a> Reader<'a> {
    fn statement(&mut self, node: Node<'_>, depth: usize) -> Option<()> {
        if depth > MAX_DEPTH {
            return None;
        }
        match node.kind() {
            "program" | "list" | "pipeline" | "redirected_statement" | "variable_assignments" => {
                children(node).into_iter().try_for_each(|child| self.statement(child, depth + 1))
            }
            "command"
            | "declaration_command"
            | "unset_command"
            | "file_redirect"
            | "herestring_redirect" => {
                children(node).into_iter().try_for_each(|child| self.piece(child, depth + 1))
            }
            "variable_assignment" => self.piece(node, depth + 1),
            "heredoc_redirect" => self.here_document(node, depth + 1),
            "comment" => (!self.pass(node.byte_range())?).then_some(()),
            "&&" => self.joint(node, Joint::And),
            "||" => self.joint(node, Joint::Or),
            "|" | "|&" => self.joint(node, Joint::Pipe),
            ";" | "&" => self.joint(node, Joint::Then),
            "subshell" | "command_substitution" | "process_substitution" => {
                self.pass(node.start_byte()..node.start_byte())?;
                self.nested(node, depth + 1)
            }
            kind => {
                let computes = matches!(kind, "arithmetic_expansion" | "expansion" | "((");
                self.form = self.form.max(if computes { Form::Opaque } else { Form::Compound });
                if node.child_count() == 0 {
                    return self.joint(node, Joint::Then);
                }
                children(node).into_iter().try_for_each(|child| self.statement(child, depth + 1))
            }
        }
    }

    /// A word or a redirection of a simple command.
    fn piece(&mut self, node: Node<'_>, depth: usize) -> Option<()> {
        let source = self.text.get(node.byte_range())?;
        match node.kind() {
            "file_redirect" | "herestring_redirect" | "subshell" | "comment" => {
                self.statement(node, depth)
            }
            "file_descriptor" => {
                (!self.pass(node.byte_range())? && source.parse::<u8>().is_ok()).then_some(())
            }
            "<&-" | ">&-" => {
                self.pass(node.byte_range())?;
                self.tokens.extend([Token::Arrow(source.strip_suffix('-')?), Token::Word("-")]);
                self.word_start = Some(self.end - 1);
                Some(())
            }
            "<" | ">" | ">>" | "&>" | "&>>" | "<&" | ">&" | ">|" | "<<<" => {
                self.pass(node.byte_range())?;
                self.tokens.push(Token::Arrow(source));
                Some(())
            }
            _ => self.word(node, depth),
        }
    }

    fn word(&mut self, node: Node<'_>, depth: usize) -> Option<()> {
        let source = self.text.get(node.byte_range())?.trim_start_matches([' ', '\t', '\n']);
        let (earlier, end) = (self.word_start, node.end_byte());
        let mut start = end - source.len();
        if self.pass(start..end)? {
            start = earlier?;
            let halved = self.tokens.iter().rposition(|token| matches!(token, Token::Word(_)))?;
            self.tokens.remove(halved);
        }
        let source = self.text.get(start..end).filter(|source| !source.starts_with('#'))?;
        self.tokens.push(Token::Word(source));
        self.substitutions(node, depth)?;
        (self.end, self.word_start) = (end, Some(start));
        Some(())
    }

    /// The commands inside a word or a here-document.
    fn substitutions(&mut self, node: Node<'_>, depth: usize) -> Option<()> {
        match node.kind() {
            _ if depth > MAX_DEPTH => None,
            "command_substitution" | "process_substitution" => self.nested(node, depth + 1),
            _ => children(node)
                .into_iter()
                .try_for_each(|child| self.substitutions(child, depth + 1)),
        }
    }

    fn nested(&mut self, node: Node<'_>, depth: usize) -> Option<()> {
        self.form =
            self.form.max(if node.kind() == "subshell" { Form::Compound } else { Form::Opaque });
        (self.end, self.word_start) = (node.start_byte(), None);
        let outer = take(&mut self.tokens);
        children(node).into_iter().try_for_each(|child| self.statement(child, depth))?;
        let inner = std::mem::replace(&mut self.tokens, outer);
        self.tokens.push(Token::Nested(inner));
        Some(())
    }

    fn here_document(&mut self, node: Node<'_>, depth: usize) -> Option<()> {
        let pieces = children(node);
        let at = pieces.iter().position(|piece| piece.kind() == "heredoc_start")?;
        let (opening, [start, middle @ .., body, end]) = pieces.split_at(at) else { return None };
        let source = self.text.get(start.byte_range())?;
        let delimiter = Word::read(source);
        let line_end = start.end_byte() + self.text.get(start.end_byte()..)?.find('\n')?;
        let strips_tabs = opening.last()?.kind() == "<<-";
        let (text, after) =
            split_document(&self.text[line_end + 1..], delimiter.literal()?, strips_tabs)?;
        let is_set_apart = self.text[start.end_byte()..].starts_with([' ', '\t', '\n']);
        if !is_set_apart || self.text.len() - after.len() != end.end_byte() {
            return None;
        }

        self.pass(node.start_byte()..start.end_byte())?;
        self.tokens.push(Token::Input(text));
        let mut is_argument = true;
        for piece in middle {
            is_argument &= !matches!(piece.kind(), "pipeline" | "&&" | "||");
            if is_argument {
                self.piece(*piece, depth + 1)?
            } else {
                self.statement(*piece, depth + 1)?
            }
        }
        if !self.text.get(self.end..line_end)?.trim_matches([' ', '\t']).is_empty() {
            return None;
        }
        if !source.contains(['\'', '"', '\\']) {
            if ["`", "$(", "${", "$[", "\\\n"].iter().any(|sign| text.contains(sign)) {
                self.form = Form::Opaque;
                self.substitutions(*body, depth)?;
            } else if text.contains('$') {
                self.form = self.form.max(Form::Compound);
            }
        }
        (self.end, self.word_start) = (end.end_byte(), None);
        Some(())
    }

    fn joint(&mut self, node: Node<'_>, joint: Joint) -> Option<()> {
        self.pass(node.byte_range())?;
        self.tokens.push(Token::Joint(joint));
        Some(())
    }

    /// Moves past a token, and tells whether Bash sees it as joined to a word before it.
    fn pass(&mut self, token: Range<usize>) -> Option<bool> {
        let gap = self.text.get(self.end..token.start)?.replace("\\\n", "");
        if self.form == Form::Plain && !gap.trim_matches([' ', '\t', '\n']).is_empty() {
            return None;
        }
        if gap.contains('\n') {
            self.tokens.push(Token::Joint(Joint::Then));
        }
        self.end = token.end;
        Some(self.word_start.take().is_some() && gap.is_empty())
    }
}

/// The text of a here-document, and what follows its delimiter.
pub fn split_document<'a>(
    lines: &'a str,
    delimiter: &str,
    strips_tabs: bool,
) -> Option<(&'a str, &'a str)> {
    let mut at = 0;
    for line in lines.split('\n') {
        if delimiter == if strips_tabs { line.trim_start_matches('\t') } else { line } {
            return Some((&lines[..at], &lines[at + line.len()..]));
        }
        at += line.len() + 1;
    }
    None
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).collect()
}
