//! Word's equations on one line, so that ½x³ does not read as 12x3.

use crate::xml::Element;

/// `None` unless `element` arranges parts of an equation. `read` gives a part's text.
pub fn on_one_line(element: &Element, mut read: impl FnMut(&Element) -> String) -> Option<String> {
    let name = element.name.as_str();
    // Drawings have elements of the same names, without these parts.
    element.children.iter().find(|it| matches!(it.name.as_str(), "e" | "num" | "mr"))?;
    let properties = element.child(&format!("{name}Pr"));
    let sign = |name, usual| properties.and_then(|it| it.value(name)).unwrap_or(usual);
    let mut parts = |name| element.all(name).map(&mut read).collect::<Vec<_>>();
    let mut part = |name| parts(name).concat();
    Some(match name {
        "f" => {
            let bar = if sign("type", "bar") == "noBar" { " over " } else { "/" };
            format!("({}{bar}{})", grouped(part("num")), grouped(part("den")))
        }
        "sSup" | "sSub" | "sSubSup" => grouped(part("e")) + &scripts(&part("sub"), &part("sup")),
        "sPre" => format!("({}{})", scripts(&part("sub"), &part("sup")), part("e")),
        "limLow" => part("e") + &scripts(&part("lim"), ""),
        "limUpp" => part("e") + &scripts("", &part("lim")),
        "nary" => {
            let limits = scripts(&part("sub"), &part("sup"));
            format!("{}{limits} {}", sign("chr", "∫"), grouped(part("e")))
        }
        "rad" => match part("deg") {
            degree if degree.is_empty() => format!("√({})", part("e")),
            degree => format!("root({degree}, {})", part("e")),
        },
        "func" => format!("{} {}", part("fName"), part("e")),
        "acc" => grouped(part("e")) + sign("chr", "\u{302}"),
        "bar" => grouped(part("e")) + "\u{305}",
        "d" => {
            let inside = parts("e").join(sign("sepChr", "|"));
            format!("{}{inside}{}", sign("begChr", "("), sign("endChr", ")"))
        }
        "m" => parts("mr").join("; "),
        "mr" => parts("e").join(", "),
        "eqArr" => parts("e").join("; "),
        _ => return None,
    })
}

fn grouped(text: String) -> String {
    let is_one_term = text.chars().nth(1).is_none() || text.chars().all(|it| it.is_ascii_digit());
    if is_one_term { text } else { format!("({text})") }
}

fn scripts(lowered: &str, raised: &str) -> String {
    let present = [('_', lowered), ('^', raised)].into_iter().filter(|(_, text)| !text.is_empty());
    present.map(|(mark, text)| format!("{mark}({text})")).collect()
}
