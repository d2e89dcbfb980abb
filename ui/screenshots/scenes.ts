const orders = "month,amount\nOctober,41200\nNovember,44950\nDecember,48600\n";

export const skill = {
  name: "sales-report",
  text: "---\nname: sales-report\ndescription: Reports on sales\n---\nAdd them up and save a report.",
};

/** The scripted chat of each screenshot. The first of `others` is pinned, and the last is at work. */
export const scenes = [
  {
    file: "screenshot.png",
    locale: "en-GB",
    colorScheme: "light",
    bot: "Scout",
    orders,
    request: "How did sales go last quarter? Remember, I always want a table.",
    note: "Wants figures in a table",
    report: "report.md",
    reply: `Revenue grew every month and ended **18% above October**.

| Month | Revenue | Change |
|---|--:|--:|
| October | $41,200 | |
| November | $44,950 | +9.1% |
| December | $48,600 | +8.1% |

The quarter’s total is $134,750.`,
    others: [
      ["小幫手", "會議記錄整理好了。"],
      ["Quill", "The second draft is ready."],
      ["Ledger", "All 31 receipts match."],
      ["Fixer", "Why is the build slow?"],
    ],
  },
  {
    file: "screenshot-zh-TW.png",
    locale: "zh-TW",
    colorScheme: "dark",
    bot: "小幫手",
    orders,
    request: "上一季的業績如何？記住，數字一律用表格整理。",
    note: "數字一律用表格整理",
    report: "第四季報告.md",
    reply: `營收逐月成長，十二月比十月**高出 18%**。

| 月份 | 營收 | 成長率 |
|---|--:|--:|
| 十月 | 41,200 元 | |
| 十一月 | 44,950 元 | +9.1% |
| 十二月 | 48,600 元 | +8.1% |

整季合計 134,750 元，詳細的數字都寫在報告裡了。`,
    others: [
      ["會議秘書", "會議記錄整理好了。"],
      ["寫手", "第二版草稿寫好了。"],
      ["記帳士", "31 張發票都和對帳單相符。"],
      ["工程師", "為什麼建置這麼慢？"],
    ],
  },
] as const;
