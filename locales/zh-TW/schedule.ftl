# How a schedule is described. The window, the command line and tool results all use these.

## How often, and on which days

schedule-once = 僅一次，{ $date }
schedule-minutely =
    { $interval ->
        [1] 每分鐘
       *[other] 每 { $interval } 分鐘
    }
schedule-hourly =
    { $interval ->
        [1] 每小時
       *[other] 每 { $interval } 小時
    }
schedule-daily =
    { $interval ->
        [1] 每天
       *[other] 每 { $interval } 天
    }
schedule-workdays = 每個工作日
schedule-weekly =
    { $interval ->
        [1] 每週的{ $days }
       *[other] 每 { $interval } 週的{ $days }
    }
schedule-monthly-day =
    { $interval ->
        [1] 每月 { schedule-ordinal }
       *[other] 每 { $interval } 個月的 { schedule-ordinal }
    }
schedule-monthly-weekday =
    { $interval ->
        [1] 每月的{ $weekday }
       *[other] 每 { $interval } 個月的{ $weekday }
    }
schedule-yearly =
    { $interval ->
        [1] 每年 { $date }
       *[other] 每 { $interval } 年的 { $date }
    }

## What follows. $rest is the description so far.

schedule-at = { $rest } { $time }
schedule-in-zone = { $rest }（{ $zone }）
schedule-until = { $rest }，到 { $date }為止

## Days and dates

schedule-list = { $rest }、{ $next }
schedule-list-end = { $rest }、{ $next }
schedule-date = { $year } 年 { schedule-month } { $day } 日
schedule-day-in-month = { schedule-month } { $day } 日
schedule-end-of-month = { schedule-month }的最後一天
schedule-weekday-in-month = { schedule-month }的{ $weekday }
schedule-nth-weekday =
    { $week ->
        [1] 第一個{ $weekday }
        [2] 第二個{ $weekday }
        [3] 第三個{ $weekday }
        [4] 第四個{ $weekday }
        [5] 第五個{ $weekday }
       *[other] 最後一個{ $weekday }
    }
schedule-weekday =
    { $number ->
        [1] 星期一
        [2] 星期二
        [3] 星期三
        [4] 星期四
        [5] 星期五
        [6] 星期六
       *[7] 星期日
    }
schedule-month = { $month } 月
schedule-ordinal = { $day } 日
