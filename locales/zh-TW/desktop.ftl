## Menus

menu-file = 檔案
menu-edit = 編輯
menu-bot = Bot
menu-window = 視窗
menu-about = 關於 AnyBot
menu-settings = 設定…
menu-services = 服務
menu-hide = 隱藏 AnyBot
menu-hide-others = 隱藏其他
menu-show-all = 顯示全部
menu-restart = 重新啟動 AnyBot
menu-quit = 結束 AnyBot
menu-new-bot = 新增 Bot…
menu-close-window = 關閉視窗
menu-undo = 還原
menu-redo = 重做
menu-cut = 剪下
menu-copy = 複製
menu-paste = 貼上
menu-select-all = 全選
menu-copy-link = 複製連結
menu-copy-picture = 複製圖片
menu-search = 搜尋
menu-stop = 停止
menu-next-bot = 下一個 Bot
menu-previous-bot = 上一個 Bot
menu-minimise = 縮到最小
menu-zoom = 縮放
menu-full-screen = 全螢幕

## The tray

tray-open = 開啟 AnyBot
tray-tooltip = AnyBot（{ $state }）
tray-bot = { $name }（{ $state }）
tray-more = 還有 { $count } 個…
state-idle = 閒置中
state-unread = 未讀
state-working = 工作中
state-failed = 失敗
state-needs-approval = 需要你允許
state-stopped = 未執行

## Failures

alert-dismiss = 關閉
alert-restore = 回到最近的副本
alert-restored = AnyBot 已回到最近一份完好的副本。
failure-restore = AnyBot 無法回到最近的副本。
failure-data-folder = AnyBot 無法使用資料夾。
failure-engine-start = AnyBot 無法啟動。
failure-engine-restart = AnyBot 無法重新啟動。
failure-engine-quit = AnyBot 無法結束。
failure-window = AnyBot 無法顯示視窗。
failure-program-missing = AnyBot 無法執行引擎。
advice-program-missing = 請將 anybot 程式安裝在 anybot-desktop 所在的資料夾，或 PATH 中。
failure-unresponsive = AnyBot 已經開啟，但沒有回應。
advice-unresponsive = 請結束 anybot-desktop 程式，再重新開啟 AnyBot。這段期間 Bot 會繼續工作。
