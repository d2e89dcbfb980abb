# The window's own words. The engine's codes are worded in problems.ftl.

## Words used in several places

cancel = 取消
close = 關閉
back = 返回
more = 更多
save = 儲存
saved = 已儲存。
create = 建立
remove = 移除
remove-question = 要移除「{ $name }」嗎？
retry = 重試
copy = 複製
copied = 已複製
copy-refused = 無法複製
loading = 載入中…
name = 名稱
advanced = 進階
automatic = 自動
optional = 選填
none = 無
enter-number = 請輸入半形數字，例如 2.5，不要加逗號或單位。
enter-whole-number = 請用半形數字輸入整數，不要加逗號或單位。
number-too-large = 最多只能輸入 { $max }。

## Reaching the engine

connecting = 連線中…
reconnecting = AnyBot 引擎沒有回應，正在重新連線…
not-connected = AnyBot 引擎沒有回應，請等連線恢復後再試一次。
engine-down = AnyBot 尚未啟動
engine-down-help =
    請執行下面的指令來啟動，
    這個頁面會自動連線。
signed-out = 需要新的網址才能登入
signed-out-help =
    每個網址只能登入一次。
    請執行下面的指令，再開啟它顯示的網址。
cannot-show = AnyBot 無法顯示你的 Bot

## First run

welcome = 歡迎使用 AnyBot
welcome-provider =
    組一支 Bot 團隊，每個 Bot 都有自己的電腦。
    首先，請選擇 AI 模型的供應商。
connect = 連線
continue-anyway = 仍要繼續
first-bot = 建立你的第一個 Bot
first-bot-help =
    幫它挑個造型、取個名字、選個模型，
    之後都可以再改。
start-chatting = 開始對話
first-bot-name = 小幫手
found-here = 這台電腦上已經有
found-use = 使用 { $name }
found-key = { $variable } 裡的金鑰
found-other = 選擇其他供應商

## Sidebar

section-primary = 主要 Bot
section-pinned = 已釘選的 Bot
section-bots = Bot
new-bot = 新增 Bot
no-messages = 還沒有訊息
working = 工作中
last-turn-failed = 上一輪執行失敗
unread = 未讀
sidebar-width = 側邊欄寬度
search = 搜尋 Bot
clear-search = 清除搜尋
section-messages = 訊息
hit-from-you = 你：
no-match = 沒有相符的 Bot
no-match-help = 也找不到包含這些字詞的訊息。

## Chat

greeting = 我有一台自己的電腦，可以寫檔案、執行指令。
idea-look-around = 看看你的電腦，告訴我它能做些什麼
idea-write = 寫一份週末旅行的行李清單，存成檔案
idea-calculate = 算出年利率 5% 的十年複利，整理成表格
message-placeholder = 傳訊息給 { $name }
send = 傳送
stop = 停止
new-topic = 新話題
restart-bot = 重新啟動這個 Bot
go-to-end = 跳到最新訊息
show-more = 顯示更多
thinking = 思考中
thought = 思考過程
retry-count = 第 { $attempt } 次重試，共 { $of } 次
steering-waiting = 等 Bot 在下一步讀取
steering-delivered = Bot 已收到
steering-unread = Bot 尚未讀取
text-stopped = 已停止
text-cut-short = 回應不完整
text-interrupted = 回應被中斷了
text-replaced = 已被取代
offer-continue = 繼續
offer-regenerate = 重新產生
offer-resend = 重新傳送
pin-bot = 釘選
unpin-bot = 取消釘選
show-folder = 顯示它的資料夾
cost-unknown = 費用不明
turn-tokens = 輸入 { $input } 個 token（其中 { $cached } 個來自快取），輸出 { $output } 個

## Files

attach = 附加檔案
attachments = 附件
remove-attachment = 移除 { $name }
uploading = 正在傳送 { $name }
drop-files = 把檔案拖到這裡，傳給 { $name }
file-unreadable = 無法讀取「{ $name }」。如果是資料夾，請先壓縮；如果檔案有變動，請重新加入。
changed-files = 建立或修改的檔案
file-created = 已建立
file-changed = 已修改
preview = 預覽
open-file = 開啟
show-file = 在資料夾中顯示
file-empty = 這個檔案是空的。
no-preview = 這個檔案無法預覽，請直接開啟。
preview-cut = 只顯示前 { $shown }，共 { $whole }

## Tool calls

tool-shell = 執行
tool-read_terminal = 查看終端機
tool-read_file = 讀取
tool-write_file = 寫入
tool-edit_file = 編輯
tool-search = 搜尋
computer-bot = Bot 的電腦
computer-host = 你的電腦
call-queued = 等待中
call-running = 執行中
call-done = 完成
call-failed = 失敗
call-stopped = 已停止
call-interrupted = 已中斷
in-background = 已轉到背景
exit-status = 結束代碼 { $status }
no-output = 沒有輸出
no-output-yet = 還沒有輸出
picture-failed = 無法載入圖片。
duration-ms = { $ms } 毫秒
duration-seconds = { $seconds } 秒
duration-minutes = { $minutes } 分 { $seconds } 秒

## Settings

settings = 設定
general = 一般
theme = 主題
theme-light = 淺色
theme-dark = 深色
follow-system = 跟隨系統
accent = 強調色
accent-bot = Bot 顏色
accent-black = 黑色
language = 語言
version = 版本
time-zone = 時區
time-zone-hint = 用於對話時間和每日上限的計算。
time-zone-system = 跟隨系統（{ $zone }）
shortcuts = 鍵盤快速鍵
shortcut-search = 搜尋 Bot 和訊息
shortcut-step = 上一個或下一個 Bot
shortcut-jump = 依順序切換 Bot

## Usage

usage = 用量
all-bots = 所有 Bot
usage-measure = 項目
usage-period = 期間
usage-days = { $count } 天
usage-tokens = Token
usage-cost = 費用
usage-bot = Bot
usage-day = 日期
usage-caps = 今日／每日上限
usage-by-bot = 各 Bot 的用量
usage-by-day = 每日明細
usage-chart = 每日用量圖，數字列在下方的表格中。
usage-none = 這段期間沒有用量。
usage-no-price = 無法得知費用，請在「Bot 設定」中輸入模型的價格。
usage-help = 快取的 token 不列入計算。點選 Bot 可以單獨查看；上限和價格請到「Bot 設定」調整。
cap-line = 每日上限：{ $amount }
at-least = 至少 { $amount }
unknown = 不明

## Providers

providers = AI 供應商
provider = 供應商
providers-added = 已新增
providers-add = 新增供應商
kind-xai = xAI
kind-openai = OpenAI
kind-anthropic = Claude
kind-gemini = Gemini
kind-openrouter = OpenRouter
kind-ollama = Ollama
kind-compatible = 自訂（OpenAI 相容）
custom-provider-name = 自訂
provider-address = 網址
provider-address-usual = 留空就會使用預設網址。
provider-address-custom = 伺服器的基底網址，通常以 /v1 結尾。
provider-key = API 金鑰
provider-key-hint = 金鑰存放在這台電腦，只會傳給這個供應商，儲存後不再顯示。
key-paste = 貼上你的金鑰
key-saved = 已儲存，輸入新金鑰即可取代
key-forget = 清除
stall-seconds = 無回應時限（秒）
stall-seconds-hint = 模型超過這段時間沒有傳回任何內容，就會結束請求。
test = 測試
save-and-test = 儲存並測試
test-passed = 連線成功，有 { $count } 個模型可以使用。
remove-provider-effect = 它的金鑰也會從這台電腦刪除。

## Bots

bot-settings = Bot 設定
bot-name-placeholder = 例如：小幫手
model = 模型
model-placeholder = 從清單選擇，或直接輸入模型 ID
choose = 選擇
search-models = 搜尋模型
no-models = 沒有相符的模型，你仍然可以直接輸入模型 ID。
description = 簡介
description-placeholder = 用一句話說明它負責什麼
instructions = 指示
instructions-placeholder = 它該怎麼做事、怎麼回覆。每一輪都會遵循這些指示。
pin = 釘選到側邊欄
make-primary = 設為主要 Bot
already-primary = 如要變更，請將另一個 Bot 設為主要 Bot。
effort = 推理強度
effort-low = 低
effort-medium = 中
effort-high = 高
context-tokens = 上下文長度（token）
step-limit = 每輪步驟上限
fallback-provider = 備援供應商
fallback-hint = 重試次數用完時，由它接手這一輪。
fallback-model = 備援模型
daily-tokens = 每日 token 上限
daily-dollars = 每日花費上限（美元）
no-cap = 未設定
price-input = 輸入價格
price-cached = 快取價格
price-output = 輸出價格
price-hint = 單位是每百萬 token 的美元價格，供應商沒有回報費用時才會採用；更換模型後會清除。
remove-bot = 移除 Bot
remove-bot-effect = 對話紀錄會永久刪除。它的資料夾和裡面的檔案都會保留：

## Avatars

avatar-colour = 顏色
avatar-shape = 造型
colour-red = 紅色
colour-orange = 橘色
colour-yellow = 黃色
colour-green = 綠色
colour-cyan = 青色
colour-blue = 藍色
colour-purple = 紫色
colour-magenta = 洋紅色
colour-brown = 棕色
shape-arch = 拱門
shape-bean = 豆子
shape-blob = 果凍
shape-capsule = 膠囊
shape-cloud = 雲朵
shape-clover = 幸運草
shape-crystal = 水晶
shape-cylinder = 圓柱
shape-dome = 圓頂
shape-egg = 雞蛋
shape-flower = 花朵
shape-gem = 寶石
shape-heart = 愛心
shape-hex = 六角形
shape-house = 房子
shape-leaf = 葉子
shape-pebble = 鵝卵石
shape-pumpkin = 南瓜
shape-shield = 盾牌
shape-sparkle = 閃光
shape-square = 方塊
shape-squircle = 圓角方塊
shape-star = 星星
shape-tablet = 藥錠
shape-teardrop = 水滴
shape-wedge = 扇形
