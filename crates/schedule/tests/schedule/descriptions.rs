use anybot_protocol::{Language, Phrase};
use anybot_schedule::Recurrence;
use anybot_words::Words;
use serde_json::json;

use crate::{at, made};

fn in_english(recurrence: &Recurrence) -> String {
    Words::english().phrase(&recurrence.describe())
}

fn in_chinese(recurrence: &Recurrence) -> String {
    let catalogue = |_| include_str!("../../../../locales/zh-TW/schedule.ftl");
    let sent: Phrase = serde_json::from_value(json!(recurrence.describe())).unwrap();
    anybot_words::word(&anybot_words::load(Some(Language::TraditionalChinese), catalogue), &sent)
}

/// A schedule's fields, its English and its Chinese. It is made in Taipei on Friday 12 March 2027.
const DESCRIPTIONS: &str = r#"
    "frequency": "once", "date": "2027-04-01", "time": "9:00"
    Once on April 1, 2027 at 09:00 | 僅一次，2027 年 4 月 1 日 09:00
    "frequency": "minutely"
    Every minute | 每分鐘
    "frequency": "minutely", "interval": 15, "timezone": "UTC"
    Every 15 minutes | 每 15 分鐘
    "frequency": "hourly"
    Every hour | 每小時
    "frequency": "hourly", "interval": 6, "timezone": "UTC", "until": "2027-12-31"
    Every 6 hours (UTC), until December 31, 2027 | 每 6 小時（UTC），到 2027 年 12 月 31 日為止
    "frequency": "daily", "time": "9:00", "timezone": "Asia/Taipei"
    Every day at 09:00 | 每天 09:00
    "frequency": "daily", "time": "9:00", "timezone": "ROC"
    Every day at 09:00 | 每天 09:00
    "frequency": "daily", "interval": 3, "time": "21:05", "timezone": "America/New_York"
    Every 3 days at 21:05 (America/New_York) | 每 3 天 21:05（America/New_York）
    "frequency": "weekly", "daysOfWeek": "fr,mo,tu,we,th", "time": "9:00"
    Every weekday at 09:00 | 每個工作日 09:00
    "frequency": "weekly", "interval": 2, "daysOfWeek": "mo,tu,we,th,fr", "time": "9:00"
    Every 2 weeks on Monday, Tuesday, Wednesday, Thursday and Friday at 09:00 | 每 2 週的星期一、星期二、星期三、星期四、星期五 09:00
    "frequency": "weekly", "daysOfWeek": "su,sa", "time": "9:00"
    Every week on Saturday and Sunday at 09:00 | 每週的星期六、星期日 09:00
    "frequency": "weekly", "time": "9:00"
    Every week on Friday at 09:00 | 每週的星期五 09:00
    "frequency": "monthly", "time": "9:00"
    Every month on the 12th at 09:00 | 每月 12 日 09:00
    "frequency": "monthly", "interval": 3, "monthDay": 22, "time": "9:00"
    Every 3 months on the 22nd at 09:00 | 每 3 個月的 22 日 09:00
    "frequency": "monthly", "weekdayOfMonth": {"week": -1, "day": "FR"}, "time": "17:30"
    Every month on the last Friday at 17:30 | 每月的最後一個星期五 17:30
    "frequency": "monthly", "interval": 2, "weekdayOfMonth": {"week": 1, "day": "MO"}, "time": "9:00"
    Every 2 months on the first Monday at 09:00 | 每 2 個月的第一個星期一 09:00
    "frequency": "yearly", "time": "9:00"
    Every year on March 12 at 09:00 | 每年 3 月 12 日 09:00
    "frequency": "yearly", "interval": 4, "month": 2, "monthDay": 31, "time": "9:00"
    Every 4 years on the last day of February at 09:00 | 每 4 年的 2 月的最後一天 09:00
    "frequency": "yearly", "month": 11, "weekdayOfMonth": {"week": 4, "day": "TH"}, "time": "9:00"
    Every year on the fourth Thursday of November at 09:00 | 每年 11 月的第四個星期四 09:00
"#;

#[test]
fn schedules_are_described_in_both_languages() {
    for row in Vec::from_iter(DESCRIPTIONS.trim().lines().map(str::trim)).chunks(2) {
        let schedule = json!(format!("{{{}}}", row[0]));
        let recurrence = made(&schedule, at("2027-03-12T01:00+08"), "Asia/Taipei");
        let (english, chinese) = (in_english(&recurrence), in_chinese(&recurrence));
        assert_eq!(format!("{english} | {chinese}"), row[1]);
    }
}

#[test]
fn every_month_has_its_english_name() {
    for month in 1..=12 {
        let day = jiff::civil::date(2030, month, 1);
        let once = json!({ "frequency": "once", "date": day.to_string(), "time": "9:00" });
        assert_eq!(
            in_english(&made(&once, at("2027-03-12T00:00Z"), "UTC")),
            day.strftime("Once on %B 1, 2030 at 09:00").to_string()
        );
    }
}
