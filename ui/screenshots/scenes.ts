const orders = "month,amount\nOctober,41200\nNovember,44950\nDecember,48600\n";

/** The scripted chat of each screenshot. The first of `others` is pinned, and the last is at work. */
export const scenes = [
  {
    file: "screenshot.png",
    locale: "en-GB",
    colorScheme: "light",
    bot: "Scout",
    orders,
    request: "How did sales go last quarter? Save a short report.",
    thought: "The orders are in the attachment.",
    report: "report.md",
    reply: `Revenue grew every month and ended **18% above October**.

| Month | Revenue | Change |
|---|--:|--:|
| October | $41,200 | |
| November | $44,950 | +9.1% |
| December | $48,600 | +8.1% |

The quarter’s total is $134,750.`,
    others: [
      ["小幫手", "明天下午三點的會議記錄已經整理好了。"],
      ["Quill", "The second draft is in post.md."],
      ["Ledger", "All 31 receipts match the statement."],
      ["Fixer", "Find out why the build is slow"],
    ],
  },
  {
    file: "screenshot-zh-TW.png",
    locale: "zh-TW",
    colorScheme: "dark",
    bot: "小幫手",
    orders,
    request: "上一季的業績如何？幫我存一份簡短的報告。",
    thought: "訂單在附件裡。",
    report: "第四季報告.md",
    reply: `營收逐月成長，十二月比十月**高出 18%**。

| 月份 | 營收 | 成長率 |
|---|--:|--:|
| 十月 | 41,200 元 | |
| 十一月 | 44,950 元 | +9.1% |
| 十二月 | 48,600 元 | +8.1% |

整季合計 134,750 元，詳細的數字都寫在報告裡了。`,
    others: [
      ["會議秘書", "明天下午三點的會議記錄已經整理好了。"],
      ["寫手", "第二版草稿放在 post.md。"],
      ["記帳士", "31 張發票都和對帳單相符。"],
      ["工程師", "查查看為什麼建置這麼慢"],
    ],
  },
] as const;
