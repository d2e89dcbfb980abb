## Titles. The reply, the request or the cause goes beneath.

notify-reply = { $bot }
notify-request = { $bot } 需要你允許
notify-turn-failed = { $bot } 沒能完成工作
notify-trouble = { $bot } 遇到了問題
notify-run-finished = { $bot }：{ $routine }
notify-run-failed = { $bot }：「{ $routine }」執行失敗
notify-run-needs-you = { $bot }：「{ $routine }」需要你處理

## Beneath, when there is nothing else to say

notify-see-chat = 開啟對話以查看詳情。
