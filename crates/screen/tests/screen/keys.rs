use anybot_screen::keys::Key::*;
use anybot_screen::keys::{modifiers, parse};
use proptest::prelude::*;

#[test]
fn chords_are_read_in_their_many_spellings() {
    for (spellings, chord) in [
        (
            &["cmd+shift+t", "Super+SHIFT+T", "meta + shift + t", "t+⌘+shift"][..],
            vec![Meta, Shift, Char('t')],
        ),
        (&["ctrl++", "Control+plus", "ctrl + +"], vec![Control, Char('+')]),
        (&["ctrl+-", "ctrl-minus"], vec![Control, Char('-')]),
        (&["option+Page_Down", "alt+alt+pgdn", "Alt+page-down"], vec![Alt, PageDown]),
        (&["+", "plus"], vec![Char('+')]),
        (&["-"], vec![Char('-')]),
        (&[" ", "Space"], vec![Char(' ')]),
        (&["Return", " enter\n"], vec![Enter]),
        (&["Esc"], vec![Escape]),
        (&["ArrowLeft", "←", "left"], vec![Left]),
        (&["F12"], vec![F(12)]),
        (&["f"], vec![Char('f')]),
    ] {
        for spelling in spellings {
            assert_eq!(parse(spelling), Ok(vec![chord.clone()]), "{spelling}");
        }
    }
    let sum = [Char('1'), Char('+'), Char('2'), Enter].map(|key| vec![key]);
    assert_eq!(parse("1 + 2  enter"), Ok(sum.into()));
    assert_eq!(parse("ctrl++ tab"), Ok(vec![vec![Control, Char('+')], vec![Tab]]));
    assert_eq!(modifiers(&["Shift", "ctrl+option", "shift"]), Ok(vec![Shift, Control, Alt]));
}

#[test]
fn a_bad_key_is_told_what_is_known() {
    let error = parse("ctrl+a hyper+x").unwrap_err();
    assert!(error.starts_with("\"hyper\" is an unknown key") && error.contains("pagedown, up"));
    for (bad, advice) in [
        ("", "Name a key"),
        ("ctrl+", "lacks a key"),
        ("f21", "f1 to f20"),
        ("a+b+c+d+e+f+g+h+i", "at most 8"),
        (&"a ".repeat(101), "in parts"),
    ] {
        assert!(parse(bad).unwrap_err().contains(advice), "{bad}");
    }
    assert!(modifiers(&["a"]).unwrap_err().contains("shift, ctrl, alt or cmd"));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_text_gives_chords_or_a_short_error(text in "(ctrl|shift|[-+ _]|\\PC{1,90}){0,8}") {
        match parse(&text) {
            Ok(chords) => for chord in chords {
                prop_assert!(!chord.is_empty() && chord.is_sorted_by_key(|key| !key.is_modifier()));
            },
            Err(error) => prop_assert!(error.chars().count() < 800),
        }
    }
}
