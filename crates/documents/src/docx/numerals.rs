//! A list's count in one of Word's number formats. Any other format gets plain digits.

const DIGITS: &str = "零一二三四五六七八九";
const ROMAN_VALUES: [u32; 13] = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
const ROMAN_SIGNS: &str = "M CM D CD C XC L XL X IX V IV I";

pub fn spell(count: u32, format: &str) -> String {
    let from_row = |row: &str| row.chars().nth(count.checked_sub(1)? as usize).map(String::from);
    let by_digit = |digits: &str| {
        let digit = |digit: u8| digits.chars().nth(usize::from(digit - b'0'));
        count.to_string().bytes().map(digit).collect()
    };
    let spelled = match format {
        "none" => Some(String::new()),
        "decimalZero" => Some(format!("{count:02}")),
        "decimalFullWidth" => by_digit("０１２３４５６７８９"),
        "ideographDigital" | "taiwaneseDigital" => by_digit("〇一二三四五六七八九"),
        _ if !(1..1000).contains(&count) => None,
        "upperLetter" => Some(letters(count)),
        "lowerLetter" => Some(letters(count).to_lowercase()),
        "upperRoman" => Some(roman(count)),
        "lowerRoman" => Some(roman(count).to_lowercase()),
        "decimalEnclosedCircle" | "decimalEnclosedCircleChinese" => {
            from_row("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳")
        }
        "ideographTraditional" => from_row("甲乙丙丁戊己庚辛壬癸"),
        "ideographZodiac" => from_row("子丑寅卯辰巳午未申酉戌亥"),
        "ideographLegalTraditional" => Some(chinese(count, "零壹貳參肆伍陸柒捌玖", ['拾', '佰'])),
        "chineseLegalSimplified" => Some(chinese(count, "零壹贰叁肆伍陆柒捌玖", ['拾', '佰'])),
        _ if format.contains("Counting") => Some(chinese(count, DIGITS, ['十', '百'])),
        _ => None,
    };
    spelled.unwrap_or_else(|| count.to_string())
}

/// After Z come AA and BB.
fn letters(count: u32) -> String {
    let letter = char::from(b'A' + ((count - 1) % 26) as u8);
    letter.to_string().repeat(count.div_ceil(26) as usize)
}

fn roman(mut count: u32) -> String {
    let mut text = String::new();
    for (value, sign) in ROMAN_VALUES.into_iter().zip(ROMAN_SIGNS.split(' ')) {
        text += &sign.repeat((count / value) as usize);
        count %= value;
    }
    text
}

fn chinese(count: u32, digits: &str, [ten, hundred]: [char; 2]) -> String {
    let digit = |value: u32| digits.chars().nth(value as usize);
    let (hundreds, tens, ones) = (count / 100, count / 10 % 10, count % 10);
    let signs = [
        digit(hundreds).filter(|_| hundreds > 0),
        (hundreds > 0).then_some(hundred),
        digit(tens).filter(|_| tens > 1 || (hundreds > 0 && tens + ones > 0)),
        (tens > 0).then_some(ten),
        digit(ones).filter(|_| ones > 0),
    ];
    signs.into_iter().flatten().collect()
}

#[test]
fn counts_are_spelled_as_word_does() {
    let all = |format| [1, 10, 14, 27, 105, 110].map(|count| spell(count, format)).join(" ");
    assert_eq!(all("taiwaneseCountingThousand"), "一 十 十四 二十七 一百零五 一百一十");
    assert_eq!(all("lowerRoman"), "i x xiv xxvii cv cx");
    assert_eq!(all("upperLetter"), "A J N AA AAAAA FFFFF");
    assert_eq!(all("ideographTraditional"), "甲 癸 14 27 105 110");
}
