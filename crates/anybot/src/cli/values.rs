//! Reads the values of flags as people type them.

use anybot_protocol::Price;
use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};
use serde_json::Value;

/// A value, or `none` to go back to the default.
#[derive(Debug, Clone, PartialEq)]
pub struct Clearable<T>(pub Option<T>);

pub fn clearable<T>(
    parse: fn(&str) -> Result<T, String>,
) -> impl Fn(&str) -> Result<Clearable<T>, String> + Clone {
    move |text| {
        let cleared = text.trim().eq_ignore_ascii_case("none");
        (!cleared).then(|| parse(text)).transpose().map(Clearable)
    }
}

pub fn or_old<T>(flag: Option<Clearable<T>>, old: Option<T>) -> Option<T> {
    flag.map_or(old, |flag| flag.0)
}

/// What is not JSON goes on as a string, so that the engine can say what it expected.
pub fn json(text: &str) -> Result<Value, String> {
    Ok(serde_json::from_str(text).ok().filter(Value::is_object).unwrap_or_else(|| text.into()))
}

/// One of the protocol's lower-case words.
pub fn word<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    T::deserialize(StrDeserializer::<Error>::new(&text.trim().to_lowercase()))
        .map_err(|error| error.to_string())
}

/// `8192`, `2,000,000`, `128k` or `1.5M`.
pub fn count<T: TryFrom<u64>>(text: &str) -> Result<T, String> {
    let text = text.trim().to_lowercase();
    let (digits, scale) = match (text.strip_suffix('k'), text.strip_suffix('m')) {
        (Some(digits), _) => (digits, 1e3),
        (_, Some(digits)) => (digits, 1e6),
        // "100.000" is a hundred thousand to some people, so it is not read as a hundred.
        _ if text.contains('.') => ("", 1.0),
        _ => (text.as_str(), 1.0),
    };
    let whole = number(digits).and_then(|number| T::try_from((number * scale).round() as u64).ok());
    whole.ok_or_else(|| "expected a whole number such as 8192, 128k or 2M".to_owned())
}

pub fn dollars(text: &str) -> Result<f64, String> {
    number(text.trim().trim_start_matches('$'))
        .ok_or_else(|| "expected US dollars such as 2.50".to_owned())
}

/// Without a price of their own, cached tokens cost as much as others, so a cap errs on the safe side.
pub fn price(text: &str) -> Result<Price, String> {
    match text.split('/').map(dollars).collect::<Result<Vec<_>, _>>()?[..] {
        [input, output] => Ok(Price { input, cached: input, output }),
        [input, output, cached] => Ok(Price { input, cached, output }),
        _ => Err("expected dollars per million tokens such as 3/15 or 3/15/0.30".to_owned()),
    }
}

/// A comma counts only between thousands, since "1,5" may mean one and a half.
fn number(text: &str) -> Option<f64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let mut groups = whole.split([',', '_']);
    let leading_zero = groups.next()?.starts_with('0');
    let grouped = groups.all(|group| group.len() == 3 && !leading_zero);
    let whole = whole.replace([',', '_'], "");
    let digits_only = whole.chars().chain(fraction.chars()).all(|c| c.is_ascii_digit());
    format!("{whole}.{fraction}").parse().ok().filter(|_| grouped && digits_only)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn usual_spellings_are_read_and_doubtful_ones_refused() {
        for (text, expected) in [
            ("8192", 8192),
            (" 128K ", 128_000),
            ("1.5m", 1_500_000),
            ("2,000,000", 2_000_000),
            ("1_000", 1000),
        ] {
            assert_eq!(count::<u32>(text), Ok(expected));
        }
        for text in ["", "k", "-1", "1,5m", "100.000", "1e3", "nan", "5000m"] {
            assert!(count::<u32>(text).is_err(), "{text}");
        }
        assert_eq!(dollars("$2.50"), Ok(2.5));
        assert!(dollars("2,50").is_err() && dollars("0,500").is_err());
        assert_eq!(price("3/15"), Ok(Price { input: 3.0, cached: 3.0, output: 15.0 }));
        assert_eq!(price("3 / 15 / .3"), Ok(Price { input: 3.0, cached: 0.3, output: 15.0 }));
        assert_eq!(clearable(dollars)("None"), Ok(Clearable(None)));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_count_is_the_same_however_it_is_written(millions in 1..4000u64, thousands in 0..1000u64) {
            let expected = Ok(millions * 1_000_000 + thousands * 1000);
            for text in [format!("{millions},{thousands:03},000"), format!("{millions}{thousands:03}k"), format!("{millions}.{thousands:03}M")] {
                prop_assert_eq!(&count::<u64>(&text), &expected);
            }
        }
    }
}
