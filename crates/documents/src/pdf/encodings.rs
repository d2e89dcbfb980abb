//! The characters of one-byte fonts that bring no map to Unicode. The tables are plain strings,
//! which cost an idle program nothing.

use encoding_rs::{MACINTOSH, UTF_16BE, WINDOWS_1252};
use hayro_syntax::object::{Dict, Name, Object, Stream};
use unicode_normalization::char::compose;

use super::font::{base_name, list};
use crate::symbols::Font;

/// Each glyph's name, followed by its character.
const NAMES: &str = "exclam! quotedbl\" numbersign# dollar$ percent% ampersand& quotesingle' \
    parenleft( parenright) asterisk* plus+ comma, hyphen- period. slash/ zero0 one1 two2 three3 \
    four4 five5 six6 seven7 eight8 nine9 colon: semicolon; less< equal= greater> question? at@ \
    bracketleft[ backslash\\ bracketright] asciicircum^ underscore_ grave` braceleft{ bar| \
    braceright} asciitilde~ exclamdown¡ cent¢ sterling£ currency¤ yen¥ brokenbar¦ section§ \
    dieresis¨ copyright© ordfeminineª guillemotleft« logicalnot¬ registered® macron¯ degree° \
    plusminus± twosuperior² threesuperior³ acute´ muµ paragraph¶ periodcentered· cedilla¸ \
    onesuperior¹ ordmasculineº guillemotright» onequarter¼ onehalf½ threequarters¾ questiondown¿ \
    AEÆ EthÐ multiply× OslashØ ThornÞ germandblsß aeæ ethð divide÷ oslashø thornþ dotlessiı \
    LslashŁ lslashł OEŒ oeœ florinƒ circumflexˆ caronˇ breve˘ dotaccent˙ ring˚ ogonek˛ tilde˜ \
    hungarumlaut˝ endash– emdash— quoteleft‘ quoteright’ quotesinglbase‚ quotedblleft“ \
    quotedblright” quotedblbase„ dagger† daggerdbl‡ bullet• ellipsis… perthousand‰ guilsinglleft‹ \
    guilsinglright› fraction⁄ Euro€ trademark™ minus− lessequal≤ greaterequal≥ notequal≠ \
    approxequal≈ infinity∞ arrowleft← arrowright→ summation∑ product∏ radical√ integral∫ \
    partialdiff∂ element∈ ffﬀ fiﬁ flﬂ ffiﬃ fflﬄ alphaα betaβ gammaγ deltaδ epsilonε zetaζ etaη \
    thetaθ iotaι kappaκ lambdaλ nuν xiξ piπ rhoρ sigmaσ tauτ phiφ chiχ psiψ omegaω GammaΓ DeltaΔ \
    ThetaΘ LambdaΛ PiΠ SigmaΣ PhiΦ OmegaΩ";
const ACCENTS: &str = "grave\u{300} acute\u{301} circumflex\u{302} tilde\u{303} macron\u{304} \
    breve\u{306} dotaccent\u{307} dieresis\u{308} ring\u{30a} hungarumlaut\u{30b} caron\u{30c} \
    commaaccent\u{326} cedilla\u{327} ogonek\u{328}";

/// Adobe's standard encoding from 0xa1, with a space where it has nothing.
const STANDARD: &str = "¡¢£⁄¥ƒ§¤'“«‹›ﬁﬂ –†‡· ¶•‚„”»…‰ ¿ `´ˆ˜¯˘˙¨ ˚¸ ˝˛ˇ—                Æ ª    \
    ŁØŒº     æ   ı  łøœß";

/// The text of each of the 256 codes.
pub fn of_font(font: &Dict<'_>) -> Vec<Option<String>> {
    let changes = font.get::<Dict<'_>>("Encoding").unwrap_or_default();
    let base = font.get::<Name<'_>>("Encoding").or_else(|| changes.get("BaseEncoding"));
    let is_type_1 = font.get::<Name<'_>>("Subtype").as_deref() == Some(b"Type1");
    let name = base_name(font);
    let of_code = |code: u8| {
        let from = |table: &str, first| table.chars().nth(code.checked_sub(first)?.into());
        let decoded = |encoding: &'static encoding_rs::Encoding| {
            encoding.decode_without_bom_handling(&[code]).0.chars().next()
        };
        match (base.as_deref(), code) {
            (_, b' ') => Some(' '),
            _ if name == "Symbol" => Font::Symbol.sign(code),
            _ if name == "ZapfDingbats" => dingbat(code),
            (Some(b"MacRomanEncoding"), _) => decoded(MACINTOSH),
            (None | Some(b"StandardEncoding"), 0xa1..) if is_type_1 => from(STANDARD, 0xa1),
            (_, 0x7f) => Some('•'),
            _ => decoded(WINDOWS_1252),
        }
    };
    let printable = |code| of_code(code).filter(|it| !it.is_control()).map(String::from);
    let mut texts: Vec<_> = (0..=u8::MAX).map(printable).collect();
    if base.is_none() {
        for (code, name) in built_in(font).unwrap_or_default() {
            texts[usize::from(code)] = of_name(&name);
        }
    }
    let mut code = 0;
    for entry in list(&changes, "Differences") {
        match (entry, texts.get_mut(code)) {
            (Object::Number(first), _) => code = first.as_i64() as usize,
            (Object::Name(name), Some(text)) => {
                let name = String::from_utf8_lossy(&name);
                // TeX names the shapes of its bitmap fonts by their codes.
                if name != format!("a{code}") || !(0x20..0x7f).contains(&code) {
                    *text = of_name(&name);
                }
                code += 1;
            }
            _ => {}
        }
    }
    texts
}

/// TeX leaves the names to the font's program, which starts with lines like `dup 12 /fi put`.
fn built_in(font: &Dict<'_>) -> Option<Vec<(u8, String)>> {
    let program: Stream<'_> = font.get::<Dict<'_>>("FontDescriptor")?.get("FontFile")?;
    let program = program.decoded_data().ok()?;
    let program = String::from_utf8_lossy(&program);
    let entries = program.split("eexec").next()?.split("dup ").filter_map(|entry| {
        let (code, name) = entry.split_once('/')?;
        Some((code.trim().parse().ok()?, name.split_whitespace().next()?.to_owned()))
    });
    Some(entries.collect())
}

/// Unicode's block keeps the font's order, but for shapes that it had already.
fn dingbat(code: u8) -> Option<char> {
    match code {
        b'H' => Some('★'),
        b'l' => Some('●'),
        b'n' => Some('■'),
        b'u' => Some('◆'),
        b'!'..=b'~' => char::from_u32(0x26e0 + u32::from(code)),
        _ => None,
    }
}

fn of_name(name: &str) -> Option<String> {
    name.split('.').next()?.split('_').map(of_component).collect()
}

fn of_component(name: &str) -> Option<char> {
    let find = |table: &str, name: &str| {
        table.split(' ').find_map(|entry| entry.strip_prefix(name)?.parse::<char>().ok())
    };
    let numbered = || {
        let digits = name.strip_prefix("uni").or(name.strip_prefix('u')).filter(|it| it.len() > 3);
        char::from_u32(u32::from_str_radix(digits?, 16).ok()?)
    };
    let accented = || {
        let (letter, accent) = name.split_at_checked(1)?;
        compose(letter.parse().ok()?, find(ACCENTS, accent)?)
    };
    match name {
        "space" | "nbspace" => Some(' '),
        _ => name.parse().ok().or_else(|| find(NAMES, name)).or_else(numbered).or_else(accented),
    }
}

pub fn utf16(bytes: &[u8]) -> String {
    UTF_16BE.decode_without_bom_handling(bytes).0.into()
}

/// A string outside any font, whose byte-order mark says what it is.
pub fn text_string(bytes: &[u8]) -> String {
    WINDOWS_1252.decode(bytes).0.into()
}

#[test]
fn glyph_names_become_characters() {
    let names = ["A", "eacute", "f_f_i", "fi", "uni9F9C", "u1F422", "seven.old", "Euro", "g17"];
    assert_eq!(names.map(|name| of_name(name).unwrap_or("?".into())).concat(), "Aéffiﬁ龜🐢7€?");
    assert_eq!(STANDARD.chars().nth(0xfb - 0xa1), Some('ß'));
}
