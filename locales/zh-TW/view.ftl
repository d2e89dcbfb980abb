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
add = 新增
ok = 確定
done = 完成
edit = 編輯
yes = 是
no = 否
edit-entry = 編輯 { $name }
remove-entry = 移除 { $name }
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
load-older = 載入較早的訊息
load-newer = 載入較新的訊息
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
sent-to = 傳給 { $name }
sent-by = 來自 { $name }
open-chat = 開啟與 { $name } 的對話
awaiting-bot = 正在等 { $name } 回覆
bot-failed = { $name } 沒有完成
helper = 助手
helper-steps = { $count } 個步驟

## Files

attach = 附加檔案
attachments = 附件
uploading = 正在傳送 { $name }
drop-files = 把檔案拖到這裡，傳給 { $name }
file-unreadable = 無法讀取「{ $name }」。如果是資料夾，請先壓縮；如果檔案有變動，請重新加入。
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
tool-list_routines = 查看例行工作
tool-create_routine = 建立例行工作
tool-update_routine = 修改例行工作
tool-delete_routine = 移除例行工作
tool-run_routine_now = 執行例行工作
tool-list_bots = 查看 Bot
tool-create_bot = 建立 Bot
tool-update_bot = 修改 Bot
tool-message_bot = 傳訊息給
tool-list_computers = 查看電腦
tool-update_settings = 變更設定
tool-load_tools = 載入工具
tool-find_tools = 尋找工具
tool-remember = 記住
tool-forget = 忘記
tool-search_history = 搜尋先前的訊息
tool-use_skill = 使用技能
tool-save_skill = 儲存技能
tool-web_fetch = 擷取網頁
tool-web_search = 搜尋網路
tool-browser_open = 開啟網頁
tool-browser_read = 讀取網頁
tool-browser_act = 操作網頁
tool-browser_screenshot = 查看網頁畫面
tool-browser_profiles = 瀏覽器設定檔
tool-request_takeover = 請你接管
tool-computer_use_screenshot = 查看螢幕畫面
tool-computer_use_click = 點按
tool-computer_use_mouse_move = 移動游標
tool-computer_use_drag = 拖曳
tool-computer_use_scroll = 捲動
tool-computer_use_typing = 輸入
tool-computer_use_press_key = 按鍵
browser-action = { $action ->
        [click] 點按
        [double_click] 按兩下
        [right_click] 按右鍵
        [type] 輸入
        [press] 按鍵
        [select] 選取
        [hover] 游標移到
        [drag] 拖曳
        [scroll] 捲動
        [upload] 上傳
        [wait] 等待
        [back] 回上一頁
        [switch_tab] 切換分頁
        [close_tab] 關閉分頁
        [accept_dialog] 確認對話框
        [dismiss_dialog] 取消對話框
        [list] 查看設定檔
        [add] 新增設定檔
        [use] 改用設定檔
       *[other] { "" }
    }
computer-bot = Bot 的電腦
computer-host = 你的電腦
call-queued = 等待中
call-running = 執行中
call-done = 完成
call-failed = 失敗
call-stopped = 已停止
call-interrupted = 已中斷
awaiting-permission = 等待允許
awaiting-you = 正在等你
not-allowed = 未獲允許
no-undo = 無法復原
recording = 正在準備復原紀錄
recording-progress = { $files }／{ $of } 個檔案
in-background = 已轉到背景
exit-status = 結束代碼 { $status }
no-output = 沒有輸出
no-output-yet = 還沒有輸出
picture-failed = 無法載入圖片。
screenshot = 螢幕截圖
screenshot-not-saved = 未儲存。Bot 看過這張截圖，但你的螢幕畫面一律不會留存。
downloads = 下載的檔案
downloaded = 已下載 · { $size }
duration-ms = { $ms } 毫秒
duration-seconds = { $seconds } 秒
duration-minutes = { $minutes } 分 { $seconds } 秒

## The live view and taking over

live-view = 即時畫面
surface-of = { $surface ->
        [browser] { $name } 的瀏覽器
       *[screen] { $name } 的螢幕
    }
show-surface = { $surface ->
        [browser] 改看它的瀏覽器
       *[screen] 改看它的螢幕
    }
enlarge = 放大畫面
show-preview = 顯示預覽
hide-preview = 收合預覽
take-over = 接管
take-over-its = { $surface ->
        [browser] 接管它的瀏覽器
       *[screen] 接管它的螢幕
    }
taking-over = 正在接管…
hand-back = 交還
return-to-it = 回到畫面
you-control = 目前由你操作
bot-controls = 目前由 { $name } 操作
still-in-control = { $surface ->
        [browser] 你正在接管 { $name } 的瀏覽器，交還後它才會繼續。
       *[screen] 你正在接管 { $name } 的螢幕，交還後它才會繼續。
    }
bot-asks = { $name } 說：
only-watching = 目前只能觀看。接管後，就能在這裡使用滑鼠和鍵盤。
typing-is-private = { $surface ->
        [browser] 接管期間輸入的內容不會傳給模型，也不會留在對話中。
       *[screen] 你的按鍵不會傳給模型，也不會留在對話中；但留在螢幕上的內容，Bot 都看得到。
    }
remote-keyboard = { $surface ->
        [browser] 在 { $name } 的瀏覽器中輸入
       *[screen] 在 { $name } 的螢幕上輸入
    }
way-out = 離開鍵盤操作
paste-too-long = 一次最多只能貼上 { $limit } 個字元。
surface-closed = { $surface ->
        [browser] 瀏覽器目前沒有開啟，接管時會自動啟動。
       *[screen] 螢幕目前沒有開啟，接管時會自動啟動。
    }
browser-tabs = 分頁
empty-browser = 前往網站並登入。登入狀態會留在這個設定檔中，供 { $name } 使用。
in-profile = 設定檔：{ $name }
blank-tab = 新分頁
page-back = 上一頁
reload = 重新載入
page-address = 網址
page-address-placeholder = 輸入網址
not-an-address = 請輸入網址，例如 example.com。
page-says = 這個網頁顯示
holds-screen = { $name } 正在操作你的滑鼠和鍵盤。在它停止前，無法允許請求或變更設定。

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
version-built = { $version }（{ $time } 建置）
update-ready = { $version }（{ $time } 建置）已就緒
auto-update = 在你離開時自動更新用戶端
auto-update-hint = 螢幕鎖定且沒有 Bot 在工作時，換成新安裝的 AnyBot。
restart-title = 重新啟動
restart-hint = 會中斷回覆並結束背景指令，對話和檔案都會保留。
restart-app = 重新啟動 AnyBot
restart-to-update = 重新啟動以更新
restarting = 正在重新啟動…
time-zone = 時區
time-zone-hint = 用於對話時間、例行工作和每日上限。
time-zone-system = 跟隨系統（{ $zone }）
notifications = 通知
notifications-hint = 你不在時，Bot 需要你允許、完成工作或失敗都會通知你。
login-start = 登入時啟動
login-start-hint = 電腦重新開機後，例行工作也會繼續執行。
shortcuts = 鍵盤快速鍵
shortcut-search = 搜尋 Bot 和訊息
shortcut-step = 上一個或下一個 Bot
shortcut-jump = 依順序切換 Bot

## Requests

needs-approval = 需要你允許
needs-take-over = 需要你接管
question-computer-tools = 允許 { $bot } 使用電腦工具嗎？
question-local-execution = 允許 { $bot } 在你的電腦上執行任務嗎？
question-command = 允許 { $bot } 執行這個指令嗎？
question-change = 允許 { $bot } 寫入這個檔案嗎？
ask-about-file = 允許 { $bot } 存取這個檔案嗎？
question-site = 允許 { $bot } 連線到這個網站嗎？
question-address = 允許 { $bot } 連線到這個私人位址嗎？
question-profile = 允許 { $bot } 使用瀏覽器設定檔「{ $profile }」嗎？
question-see-screen = 允許 { $bot } 看你的螢幕畫面嗎？
question-control-screen = 允許 { $bot } 操作你的滑鼠和鍵盤嗎？
question-read-browser = 允許 { $bot } 讀取瀏覽器分頁嗎？
question-submit = 允許 { $bot } 送出這些內容嗎？
question-take-over = { $bot } 請你接管
question-app = { $tool ->
        [create_routine] 允許 { $bot } 建立這項例行工作嗎？
        [update_routine] 允許 { $bot } 修改這項例行工作嗎？
        [delete_routine] 允許 { $bot } 移除這項例行工作和它的紀錄嗎？
        [run_routine_now] 允許 { $bot } 立即執行這項例行工作嗎？
        [create_bot] 允許 { $bot } 建立這個 Bot 嗎？
        [update_bot] 允許 { $bot } 修改這個 Bot 嗎？
        [message_bot] 允許 { $bot } 傳訊息給另一個 Bot 嗎？
        [save_skill] 允許 { $bot } 把這些內容存成技能嗎？
        [update_settings] 允許 { $bot } 變更這些設定嗎？
       *[other] 允許 { $bot } 使用 { $tool } 嗎？
    }
argument-name = { $name ->
        [name] 名稱
        [new_name] 新名稱
        [prompt] 任務
        [schedule] 排程
        [trigger_type] 觸發方式
        [trigger_source] 來源
        [trigger_events] 事件
        [trigger_command] 監看的指令
        [trigger_url] 監看的網頁
        [trigger_selector] 比對範圍
        [trigger_path] 資料夾
        [trigger_computer] 電腦
        [check] 檢查指令
        [bot] Bot
        [paused] 暫停
        [remove] 移除
        [run_tokens] 每次 token 上限
        [run_dollars] 每次花費上限（美元）
        [description] 簡介
        [instructions] 指示
        [provider] 供應商
        [model] 模型
        [pinned] 釘選
        [default_computer] 預設電腦
        [message] 訊息
        [files] 檔案
        [theme] 主題
        [accent] 強調色
        [time_zone] 時區
       *[other] { $name }
    }
why-computer-tools = 它的電腦工具目前關閉，但下一步需要用來執行指令或處理檔案。「允許這一次」只在這一輪有效。
why-local-execution = 允許後，它可以讀取你的檔案（金鑰、瀏覽器資料等機密除外），變更檔案則需要另外取得允許。「允許這一次」只在這一輪有效；一律允許則適用於所有 Bot。
why-site = Bot 在這個話題中讀過私人資料，而你沒有提過這個網站。它傳出去的內容可能包含那些資料。
why-fake-ip = Clash、Surge 等 VPN 在 fake-IP 模式下，會給每個網站這樣的位址。如果你正在使用，可以到「設定 → 電腦」把 198.18.0.0/15 加入「允許連線的私人位址」，公開網域實際連到哪裡就交由 VPN 決定。
why-address = 這個位址在你的電腦或私人網路上，要經過你允許，Bot 才能連線。
why-profile = 允許後，它能以你的身分使用這個設定檔中已登入的所有網站。「允許這一次」只在這一輪有效。
why-see-screen = 螢幕上顯示的一切都會傳給它的模型供應商，截圖不會儲存在這台電腦上。「允許這一次」只在這一輪有效。
control-screen-warning = 允許後，你坐在鍵盤前能做的事它都能做：任何 App 都能操作，不受沙箱限制，也無法復原。
why-control-screen = 操作期間，螢幕上會標示 Bot 的名稱和讓它停止的按鍵。「允許這一次」只在這一輪有效。
why-read-browser = 允許後，它可以在你自己的瀏覽器開啟連結，並以你的登入狀態讀取最前面的網頁。「允許這一次」只在這一輪有效。
why-submit = 這個設定檔可能存有你的登入狀態，網站會當成是你本人送出的。按鈕和欄位的名稱由網頁提供。
submit-site = 網站
submit-control = 動作
caution-no-undo = 這個動作造成的變更無法復原。
caution-outside-sandbox = 這個指令會在沙箱外執行，你能讀取和變更的東西它都能碰，包括機密資料。
caution-no-sandbox = 沙箱無法啟動，所以這個動作不會受到任何限制。
caution-rule = 符合「一律詢問」規則：{ $rule }
caution-unreviewed = 自動審查無法判斷，所以請你決定。
caution-denied-before = 你在這一輪拒絕過這台電腦上的另一個動作，這可能是換個方式做同一件事。
caution-for-bot = 它正在替 { $name } 工作，所以也受 { $name } 的權限限制。
scroll-for-all = 內容還沒結束，請捲動看完。
runs-in = 執行位置
may-change = 可以變更
may-change-anything = 這個帳號能變更的所有東西
may-change-nothing = 不能變更你的任何資料夾
leads-to = 實際位址
always-keeps = 一律允許的範圍
allow-once = 允許這一次
always-computer-tools = 一律允許這個 Bot 使用電腦
always-local-execution = 一律允許在這台電腦上執行
deny = 拒絕
denial-reason = 如果拒絕，可以告訴 Bot 原因（選填）
decline = 不接管
decide-later = 稍後再決定
allow-direct = ⚡ 全部允許，之後直接操作
requests-behind = 還有 { $count } 個
answered-once = 已允許這一次
answered-always = 已一律允許
answered-direct-mode = 已允許，並開啟直接操作
answered-deny = 已拒絕
take-over-answered = { $answer ->
        [deny] 未接管
       *[other] 已交還
    }
withdrawn = 請求已結束，未回覆
denied-because = 你的原因：{ $reason }

## Undo

changes-title = 變更了 { $count } 個檔案
changed-files = 變更的檔案
change-added = 已建立
change-changed = 已修改
change-removed = 已刪除
count-added = 建立 { $count } 個
count-changed = 修改 { $count } 個
count-removed = 刪除 { $count } 個
show-all = 顯示全部 { $count } 個
show-diff = 顯示變更內容
no-diff = 這個檔案不是文字檔，或是太大而無法比較。
diff-cut = 這項變更太長，其餘的部分無法顯示。
empty-diff = 沒有任何文字變更。
undo = 復原
redo = 重做
changes-undone = 已復原
changes-expired = 已過期，無法復原
left-alone = 有 { $count } 個檔案後來又被修改過，或是無法還原，所以維持原狀：
and-more = 還有另外 { $count } 個。
recover-computer = 還原這個 Bot 的電腦
recover-choose = 請選擇一則訊息，Bot 的資料夾會回到那則訊息之前的狀態。
recover-nothing = 目前沒有可以還原的時間點。每一輪變更 Bot 的資料夾時，都會留下一個。
recover-question = 要把 Bot 的資料夾還原到這則訊息之前嗎？
recover-effect = 之後建立的檔案會被刪除，修改也會被撤銷，包括你自己做的；它的背景指令會結束。對話會保留，你也可以在對話中復原這次還原。
recover = 還原
recover-result = { $count ->
        [0] 沒有變更任何檔案。
       *[other] 已還原，共變更 { $count } 個檔案。
    }
recovered = 已還原 Bot 的電腦

## Routines

routines = 例行工作
routines-of = { $name } 的例行工作
routines-help = 關閉視窗後，例行工作仍會照常執行。你也可以直接在對話中請 Bot 新增或修改。
routines-troubled = { $count } 項例行工作需要處理
no-routines = 你不在的時候，{ $name } 也能工作
no-routines-help = 在對話中說一聲要做什麼、什麼時候做，它就會排好例行工作。
idea-briefing = 每個工作日早上 8 點，整理科技新聞給我
idea-watch = 幫我留意一個網頁，有變動就告訴我
idea-folder = 你的 inbox 資料夾有新檔案時，幫我寫摘要
orphans = 沒有 Bot 的例行工作
orphan-count = { $count } 項例行工作沒有 Bot
orphans-help = 原本的 Bot 已被移除，所以這些例行工作無法執行。點開後可以交給其他 Bot。
no-orphans = 每項例行工作都有 Bot 負責。
give-to = 交給
give = 移交
all-routines = 所有例行工作
routine-paused = 已暫停
routine-waiting = 等待中
routine-running = 執行中
routine-failing = 執行失敗
routine-needs-you = 需要你處理
routine-finished = 已結束
routine-switch = 啟用「{ $name }」
run-now = 立即執行
pause-routine = 暫停
resume-routine = 恢復
remove-routine-effect = 它不會再執行，執行紀錄也會刪除；對話中的內容會保留。
next = 接下來
next-run = 下次：{ $time }
next-runs = 接下來
next-looks = 接下來
when-webhook = { $source ->
        [github] 收到 GitHub 的 Webhook 時
        [sentry] 收到 Sentry 的 Webhook 時
        [pagerduty] 收到 PagerDuty 的 Webhook 時
       *[other] 收到 Webhook 時
    }
when-watch = 指令的輸出改變時 · { $schedule }
when-page = { $site } 的網頁有變動時 · { $schedule }
when-folder = { $path } 有新檔案時
run-cap = 每次上限
token-count = { $count } 個 token

## A routine’s runs

run-history = 執行紀錄
no-runs = 還沒有執行過。
run-waiting = 正在等 Bot 空下來
run-running = 執行中
run-success = 完成
run-cancelled = 已停止
run-error = 失敗
run-needs-you = 需要你處理
run-missed = { $count ->
        [1] 已錯過
       *[other] 錯過 { $count } 次
    }
nothing-to-report = 沒有需要回報的事
quiet-runs = { $count ->
        [1] 沒有需要回報的事
       *[other] 執行 { $count } 次，沒有需要回報的事
    }
last-at = 最近一次 { $time }
cause-asked = 手動執行
cause-webhook = Webhook
cause-watch = 內容有變動
cause-folder = 有新檔案
late = 延遲
late-since = 延遲，原訂 { $time }
started-at = { $time } 開始
show-run = 在對話中查看：{ $time }

## Editing a routine

new-routine = 新增例行工作
edit-routine = 編輯例行工作
routine-name-placeholder = 例如：晨間簡報
routine-bot = 負責的 Bot
routine-prompt = 任務
routine-prompt-placeholder = 每次要做什麼。執行時看不到對話內容，請在這裡寫完整。
routine-start = 觸發方式
start-schedule = 排程
start-webhook = Webhook
start-watch = 指令
start-page = 網頁
start-folder = 資料夾
about-start = { $start ->
        [webhook] 由其他服務喚醒 Bot。儲存後就能取得網址並設定密鑰。
        [page] 定時擷取公開網頁，不耗用 token；文字有變動時才喚醒 Bot。
        [watch] 定時在 Bot 的電腦上執行指令，不耗用 token；輸出改變時才喚醒 Bot。
       *[other] 資料夾出現新檔案，而且寫入完成後，就喚醒 Bot。
    }
repeat = 重複
frequency-once = 僅一次
frequency-minutely = 每分鐘
frequency-hourly = 每小時
frequency-daily = 每天
frequency-weekly = 每週
frequency-monthly = 每月
frequency-yearly = 每年
interval = 間隔
interval-unit = { $frequency ->
        [minutely] 分鐘
        [hourly] 小時
        [daily] 天
        [weekly] 週
        [monthly] 個月
       *[other] 年
    }
interval-units = { $frequency ->
        [minutely] 分鐘
        [hourly] 小時
        [daily] 天
        [weekly] 週
        [monthly] 個月
       *[other] 年
    }
once-date = 日期
time-of-day = 時間
on-days = 星期
short-weekday = { $day ->
        [MO] 一
        [TU] 二
        [WE] 三
        [TH] 四
        [FR] 五
        [SA] 六
       *[other] 日
    }
day-by = 指定方式
day-by-number = 依日期
day-by-weekday = 依星期
month = 月份
month-day = 日期
short-month-hint = 天數不足的月份會在最後一天執行。
which-week = 第幾個
nth-week = { $week ->
        [1] 第一個
        [2] 第二個
        [3] 第三個
        [4] 第四個
        [5] 第五個
       *[other] 最後一個
    }
weekday = 星期
own-zone = 你的時區
until = 結束日期（選填）
until-none = 不結束
until-clear = 清除
no-runs-to-come = 之後不會再執行。
wrong-interval = 間隔請輸入 1 到 { $max } 的整數。
wrong-field = { $name ->
        [time] 請輸入時間。
        [date] 請輸入有效的日期。
        [until] 請輸入有效的結束日期，或是留空。
        [timezone] 無法辨識這個時區，請選擇其他時區。
       *[other] 請選擇存在的日期。
    }
never-runs = { $name ->
        [date] 這個時間已經過了，請選擇之後的時間。
        [until] 結束日期早於下次執行的時間，所以永遠不會執行。
       *[other] 輪到的月份都沒有這一天，所以永遠不會執行。
    }
webhook-source = 來源
source-github = GitHub
source-sentry = Sentry
source-pagerduty = PagerDuty
source-bearer = 其他（Bearer 密鑰）
webhook-events = 事件
webhook-events-hint = 以逗號分隔，留空代表全部。
all-events = 全部
webhook-url = 網址
webhook-secret = 密鑰
webhook-secret-hint = { $source ->
        [github] 請在 GitHub 的 Webhook 設定中填入同一組密鑰。新密鑰會取代舊的。
        [sentry] 請貼上 Sentry 整合的 Client Secret。新密鑰會取代舊的。
        [pagerduty] 請貼上 PagerDuty 為這個 Webhook 產生的密鑰。新密鑰會取代舊的。
       *[other] 傳送端要把它放在「Authorization: Bearer」之後。新密鑰會取代舊的。
    }
secret-placeholder = 貼上密鑰
secret-replace = 貼上新的密鑰即可取代
generate-secret = 產生密鑰
generate-another = 重新產生密鑰
secret-made = 請現在複製這組密鑰，之後不會再顯示。
secret-missing = 設定密鑰之前，不會接收任何 Webhook。
set-secret = 設定密鑰
watch-command = 指令
page-selector = 比對範圍
page-selector-hint = 請填 CSS 選擇器，留空則比對網頁的主要內容。
folder-computer = 電腦
folder-path = 路徑
check-and-caps = 檢查與上限
routine-check = 檢查指令
routine-check-hint = 每次執行後，在 Bot 的電腦上執行這個指令，結束代碼必須是 0。沒通過的話，Bot 有一次修正的機會。
run-tokens = 每次 token 上限
run-dollars = 每次花費上限（美元）

## Computers

computers = 電腦
sandbox = 沙箱
sandbox-hint = 每個 Bot 都有一個封閉的資料夾，在裡面工作不需詢問。它可以從那裡連上網際網路，但碰不到你的檔案。
sandbox-down-hint = 在沙箱能啟動之前，Bot 執行每個指令都會先詢問。
sandbox-works = 運作正常
local-execution = 在這台電腦上執行
local-execution-hint = Bot 可以讀取你的檔案（機密除外），變更檔案則需要取得允許。
locked = 🔒 由你的管理員設定，無法變更
ssh-computers = SSH 電腦
ssh-hint = 使用你自己的 SSH 設定和金鑰連線，在那裡做的變更無法復原。
ssh-connected = 連線成功
add-computer = 新增電腦
add-computer-title = 新增 SSH 電腦
computer-name-hint = 你和 Bot 用這個名稱稱呼它。
ssh-destination = SSH 目的地
ssh-destination-hint = 可以是 user@host、ssh://user@host:port，或 SSH 設定檔中的別名。
ssh-config = SSH 設定檔
ssh-config-hint = 用來取代 ~/.ssh/config 的檔案，請填完整路徑。
test-and-add = 測試並新增
host-key-unknown = 還不認識 { $host }。這是它的主機金鑰指紋：
host-key-help = 請先和那台電腦本身或它的管理者提供的指紋比對，相符才接受。如果不同，可能是有人冒充它。
host-key-accept = 接受並新增
remove-computer-effect = 它的已儲存權限會一併移除，以它為預設的 Bot 會改用自己的電腦。那台電腦上的檔案不會被刪除。
profiles = 瀏覽器設定檔
profiles-hint = 每個設定檔各自保存登入狀態，和你的瀏覽器分開。開啟視窗即可登入。
add-profile = 新增設定檔
profile-name-hint = 可以讓多個 Bot 共用，每個 Bot 第一次使用前都會先問你。
profile-name-placeholder = 例如：工作
default-profile = 預設
default-profile-of = 預設（{ $name }）
profile-in-use = 使用中的設定檔
profile-used-by = { $names } 使用中
profile-unused = 沒有 Bot 使用
profile-has-logins = 可能存有你的登入狀態
profile-window-open = 視窗開啟中，關閉後 Bot 才能使用這個設定檔。
open-window = 開啟視窗
remove-profile-effect = 其中的登入狀態、Cookie 和已儲存的權限會一併刪除，無法復原。使用它的 Bot 會改回自己的「預設」設定檔。
remove-default-effect = 其中的登入狀態、Cookie 和已儲存的權限會一併刪除，無法復原。Bot 會從空白的設定檔重新開始。
web-search = 網路搜尋
web-search-hint = 搜尋服務比瀏覽器快，也不會被機器人驗證擋下。
search-service = 搜尋方式
search-in-browser = Bot 的瀏覽器
searcher-searxng = SearXNG
searcher-brave = Brave Search
searcher-tavily = Tavily
searxng-address-hint = 你的 SearXNG 伺服器，必須開啟 JSON 格式。
search-key-hint = 儲存在這台電腦上，只會傳給這個服務，之後不會再顯示。
search-works = 已儲存，測試搜尋成功。
network-allow = 允許連線的私人位址
network-allow-hint = 除了這些位址，Bot 無法連線到這台電腦或私人網路。
network-allow-new = 新的位址
network-allow-example = 主機:連接埠，例如 localhost:3000
webhook-address = Webhook 接收位址
webhook-address-hint = 留空時只有這台電腦能送達；填入區域網路上的位址後，網路上的其他電腦也可以。
webhook-address-example = IP 位址:連接埠，例如 192.168.1.20:8787

## Permissions

permissions = 權限
direct-mode = ⚡ 直接操作
direct-mode-hint = 所有 Bot 都能直接操作你的電腦，只有符合「一律詢問」規則，或資料夾無法復原時才會詢問。機密資料仍然會隱藏。
auto-review = 自動審查
auto-review-hint = Bot 詢問你之前，先由模型比對下面兩份清單；無法判斷時仍會詢問。
allow-rules = 無需詢問直接允許
allow-rules-hint = 用你自己的話寫下每一條規則。
allow-rules-example = 例如：執行我的專案的測試
ask-rules = 一律詢問
ask-rules-hint = 兩份清單都符合時，以這份為準。
ask-rules-example = 例如：推送到 Git 遠端
new-rule = 新的規則
built-in = 內建
restore-rules = 恢復內建規則
rule-deleting = 刪除檔案或資料夾
rule-paying = 付款、購買或轉帳
rule-posting = 用你的帳號發文、留言或傳訊息
rule-new-site = 讀取私人資料後連線到新的網站
grants = 已儲存的權限
grants-hint = 「先詢問」在每一輪只問一次；「永不允許」會直接拒絕，不再詢問。
no-grants = 目前沒有。你選擇「一律允許」的項目會列在這裡。
every-computer = 它的所有電腦
its-browser = 它的瀏覽器
only-for-bot = 僅限替 { $name } 工作時
covers-files = 變更 { $folder } 中的檔案
covers-command = 以「{ $prefix }」開頭的指令
covers-command-in = 在 { $folder } 中以「{ $prefix }」開頭的指令
covers-place = 連線到 { $place }
covers-profile = 使用瀏覽器設定檔「{ $name }」
right-see-screen = 看你的螢幕畫面
right-control-screen = 操作你的滑鼠和鍵盤
right-read-browser = 讀取瀏覽器分頁
level-ask-first = 先詢問
level-ask-every-time = 每次詢問
level-always = 一律允許
level-never = 永不允許
revoke = 撤銷
decision-log = 紀錄
decision-log-hint = 哪些動作被允許或拒絕，以及是由誰或哪一條規則決定。
no-decisions = 還沒有任何需要權限的動作。
ruling-only-reads = 只會讀取，不需詢問
ruling-person = 由你允許
ruling-grant = 依已儲存的權限允許：{ $coverage }
ruling-rule = 依你的規則允許：{ $rule }
ruling-direct-mode = 直接操作模式：已自動允許
ruling-denied = 由你拒絕
ruling-never = 已設為永不允許：{ $coverage }
ruling-refused = 已拒絕：一律禁止，或已由管理員鎖定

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
usage-default-cap = 沒有設定上限的 Bot，不是由你發起的工作（例如例行工作）每天最多使用 200 萬個 token。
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
computer-tools = 電腦工具
computer-tools-hint = 關閉後，它執行指令或處理檔案前會先詢問。
default-computer = 預設電腦
network = 網路
network-hint = 關閉後，沙箱中的指令無法連網，模型仍可正常使用。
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

## Memory

memory = 記憶
memory-hint = 這個 Bot 在每個話題和例行工作中都會記得的簡短筆記。它會自己寫，你也可以新增或修改。
no-notes = 還沒有筆記。可以請它記住某件事，或在這裡新增。
new-note = 新的筆記
note-placeholder = 例如：我喜歡簡短的回答，單位請用公制
add-note = 新增筆記
edit-note = 編輯筆記
remove-note-question = 要移除這則筆記嗎？
note-count = { $count } 則筆記
memory-full = 已使用 { $percent }%
memory-used = 已使用 { $used }／{ $limit } 位元組
general-unsaved = 「一般」裡的變更還沒儲存。
review-changes = 回去查看

## MCP servers

connections = 連線
servers = MCP 伺服器
servers-hint = 由其他程式和服務提供的工具，Bot 使用前會先詢問。
no-servers = 目前沒有。你可以直接貼上在其他 App 使用的設定。
add-server = 新增伺服器
add-server-title = 新增 MCP 伺服器
add-servers = 新增 { $count } 個伺服器
edit-server = 編輯伺服器
use-connection = 使用 { $name }
used-by = 使用它的 Bot
bot-count = { $count } 個 Bot
server-way = 新增方式
server-name-placeholder = 例如：notes
server-command = 指令
server-command-hint = 連同參數一起填寫，含有空格的參數請加上引號。
server-address = 網址
server-address-hint = 網址通常以 /mcp 或 /sse 結尾。如果需要登入，新增後再進行。
server-target-kept = 留空則維持不變。填入新的值會重設登入狀態、對唯讀標記的信任、「一律允許」和進階欄位。
server-rights = 這會以你本人的權限，在沙箱外啟動你電腦上的程式。你能讀取和變更的東西它都能碰，所以請只新增你信任的程式。
server-rights-short = 以你的權限在沙箱外執行。
server-cwd = 工作資料夾
client-id = OAuth 用戶端 ID
client-id-hint = 只有在服務要求你自行註冊 App 時才需要。
client-secret = OAuth 用戶端密鑰
server-variables = 環境變數
server-headers = 標頭
add-variable = 新增變數
add-header = 新增標頭
variable-name = 變數名稱
header-name = 標頭名稱
server-value = 值
server-value-kept = 維持不變
server-values-hint = 這些值會比照供應商的金鑰保存，之後不會再顯示。
paste-json = 貼上 JSON
servers-json = 設定內容
servers-json-hint = 貼上其他 App 的「mcpServers」JSON。按下新增之前，不會啟動任何程式。
left-out = 不會新增
server-state = 狀態
server-idle = 使用時啟動
server-starting = 啟動中…
server-ready = 可以使用
server-signing-in = 登入中…
server-failed = 無法使用
server-test-passed = 運作正常，有 { $count } 個工具可以使用。
sign-in-needed = 需要登入
sign-in = 登入
sign-out = 登出
cancel-sign-in = 取消登入
sign-in-waiting = 請在瀏覽器中完成登入。
sign-in-link = 重新開啟登入頁面
trust-read-only = 信任它的唯讀標記
trust-read-only-hint = 它標為唯讀的工具會直接執行，不再詢問。AnyBot 無法查證這些標記。
server-tools = { $count } 個工具
search-tools = 搜尋工具
no-tool-matches = 沒有相符的工具。
read-only = 唯讀
no-description = 沒有說明。
remove-server-effect = 所有 Bot 都無法再使用它，它的金鑰、登入狀態和已儲存的權限也會一併刪除。
use-server = MCP
server-named = MCP 伺服器「{ $name }」
question-server-tool = 允許 { $bot } 使用這個工具嗎？
no-arguments = 沒有傳入任何參數。
covers-server-tool = 使用 { $name } 的「{ $tool }」

## Skills

skills = 技能
skills-hint = 某類工作的做法說明，Bot 需要時才會讀取。
no-skills = 目前沒有。你可以安裝技能，或對 Bot 說「把這個存成技能」。
add-skills = 安裝技能
install = 安裝
skill-source = 資料夾或 Git 網址
skill-source-placeholder = ~/skills 或 https://github.com/…
skill-source-hint = 其中含有 SKILL.md 的資料夾都會複製進來。Bot 會照技能的內容做事，所以請只安裝你信任的技能。
skills-installed = 已安裝：{ $names }
replace-skills = 取代已安裝的版本
skill-origin = 來源
skill-by-bot = 由 { $name } 撰寫
skill-from-template = 範本「{ $name }」
skill-files = 檔案
executable = 可執行
not-text = 這不是文字檔，所以無法顯示。
remove-skill-effect = 所有 Bot 都無法再使用它，AnyBot 保存的副本會刪除；安裝時的來源資料夾不受影響。
skill-replaces = 這會取代已安裝的同名技能，所有使用它的 Bot 都會受影響。
why-save-skill = 之後每次使用這項技能，它都會照這些指示做。你可以到「設定 → 連線」移除技能。

## Export and templates

export-chat = 匯出對話
export-chat-help = 把這個 Bot 的完整對話存成 Markdown 檔案。
export-template = 匯出為範本
export-template-help = 把這個 Bot 的名稱、造型、指示、技能和例行工作存成檔案，讓其他人匯入。對話、記憶、金鑰、權限和 MCP 伺服器都不會包含在內。
save-to-downloads = 存到下載資料夾
choose-template = 匯入範本…
import-template = 匯入範本
import = 匯入
template-help = 以下是範本的全部內容，按下匯入之前不會建立任何東西。範本不會帶來金鑰或權限，例行工作匯入後會先暫停。
template-your-bot = 你的新 Bot
imported-as = 這個名稱已被使用，所以會改稱「{ $name }」。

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
