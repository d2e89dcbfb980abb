# How a schedule is described. The window, the command line and tool results all use these.

## How often, and on which days

schedule-once = Once on { $date }
schedule-minutely =
    { $interval ->
        [1] Every minute
       *[other] Every { $interval } minutes
    }
schedule-hourly =
    { $interval ->
        [1] Every hour
       *[other] Every { $interval } hours
    }
schedule-daily =
    { $interval ->
        [1] Every day
       *[other] Every { $interval } days
    }
schedule-workdays = Every weekday
schedule-weekly =
    { $interval ->
        [1] Every week on { $days }
       *[other] Every { $interval } weeks on { $days }
    }
schedule-monthly-day =
    { $interval ->
        [1] Every month on the { schedule-ordinal }
       *[other] Every { $interval } months on the { schedule-ordinal }
    }
schedule-monthly-weekday =
    { $interval ->
        [1] Every month on { $weekday }
       *[other] Every { $interval } months on { $weekday }
    }
schedule-yearly =
    { $interval ->
        [1] Every year on { $date }
       *[other] Every { $interval } years on { $date }
    }

## What follows. $rest is the description so far.

schedule-at = { $rest } at { $time }
schedule-in-zone = { $rest } ({ $zone })
schedule-until = { $rest }, until { $date }

## Days and dates

schedule-list = { $rest }, { $next }
schedule-list-end = { $rest } and { $next }
schedule-date = { schedule-month } { $day }, { $year }
schedule-day-in-month = { schedule-month } { $day }
schedule-end-of-month = the last day of { schedule-month }
schedule-weekday-in-month = { $weekday } of { schedule-month }
schedule-nth-weekday =
    { $week ->
        [1] the first { $weekday }
        [2] the second { $weekday }
        [3] the third { $weekday }
        [4] the fourth { $weekday }
        [5] the fifth { $weekday }
       *[other] the last { $weekday }
    }
schedule-weekday =
    { $number ->
        [1] Monday
        [2] Tuesday
        [3] Wednesday
        [4] Thursday
        [5] Friday
        [6] Saturday
       *[7] Sunday
    }
schedule-month =
    { $month ->
        [1] January
        [2] February
        [3] March
        [4] April
        [5] May
        [6] June
        [7] July
        [8] August
        [9] September
        [10] October
        [11] November
       *[12] December
    }
schedule-ordinal =
    { $day ->
        [1] 1st
        [2] 2nd
        [3] 3rd
        [21] 21st
        [22] 22nd
        [23] 23rd
        [31] 31st
       *[other] { $day }th
    }
