
# The command line.

cli-already-running = 已經有一個引擎在使用 { $folder }，可以用「anybot quit」結束它。
cli-engine-lost = 引擎意外停止了。再執行一次指令就會重新啟動。
cli-engine-lost-in-turn = 引擎意外停止了。你的訊息已經儲存：「anybot history { $name }」可以查看進度，「anybot continue」或「anybot resend」可以接續。
cli-empty-key = 標準輸入裡沒有金鑰，因此沒有儲存任何內容。
cli-engine-unresponsive = 引擎（程序 { $pid }）沒有回應，請結束該程序後再試一次。
cli-not-running = AnyBot 沒有在執行。
cli-running = AnyBot { $version } 正在執行（程序 { $pid }）。
cli-update-ready = 已安裝 { $update }，執行「anybot restart」即可更新。
cli-open-address = 請在瀏覽器開啟這個網址，它只能使用一次：
cli-window-failed = 無法開啟視窗。「anybot url」可以印出給瀏覽器用的網址。
cli-type-message = 請輸入訊息，再按 Enter 和 Ctrl-D。
cli-type-key = 請貼上金鑰，再按 Enter 和 Ctrl-D。
cli-input-not-utf8 = 標準輸入不是 UTF-8 文字，請先轉換編碼，例如：iconv -f BIG5 -t UTF-8
cli-cannot-read = 無法讀取 { $path }。
cli-wrong-value = 這項設定不能是「{ $value }」，可用的值有：{ $choices }。
cli-model-needed = 請用 --model 指定模型。要列出模型，請執行：anybot provider models { $name }
cli-provider-added = 已新增供應商 { $name }。
cli-bot-added = 已新增 { $name }，它的資料夾是 { $folder }
cli-bot-removed = 已移除 { $name } 和它的對話，檔案仍保留在 { $folder }
cli-saved = 已儲存 { $name }。
cli-you = 你
cli-speaker = { $name }{ $state ->
        [streaming] （還在回覆）
        [stopped] （已停止）
        [cut-short] （未完成）
        [interrupted] （回應被中斷了）
        [replaced] （已重新產生）
       *[complete] {""}
    }：
cli-outcome = { $outcome ->
        [success] 成功
        [cancelled] 已取消
       *[error] 失敗
    }
cli-needs-approval = 需要你允許
cli-working = 工作中
cli-failed = 失敗
cli-idle = 閒置
cli-unknown = 未知

## Requests

cli-request = 請求 { $id }：
cli-ask-computer-tools = 允許 { $bot } 使用電腦工具嗎？
cli-ask-local-execution = 允許 { $bot } 在你的電腦上執行任務嗎？
cli-ask-command = 允許 { $bot } 在{ $computer }上執行這個指令嗎？
cli-ask-change = 允許 { $bot } 修改{ $computer }上的這個檔案嗎？
cli-ask-site = 允許 { $bot } 從{ $computer }連線到 { $place } 嗎？
cli-ask-address = 允許 { $bot } 從{ $computer }連線到 { $place } 嗎？
cli-ask-profile = 允許 { $bot } 使用瀏覽器設定檔「{ $place }」和其中的登入狀態嗎？
cli-ask-see-screen = 允許 { $bot } 看你的螢幕畫面嗎？
cli-ask-control-screen = 允許 { $bot } 操作你的滑鼠和鍵盤嗎？
cli-ask-read-browser = 允許 { $bot } 在你的瀏覽器開啟連結並讀取瀏覽器分頁嗎？
cli-ask-submit = 允許 { $bot } 用你的登入狀態送出這些內容嗎？
cli-ask-server-tool = 要允許 { $bot } 使用 MCP 工具 { $place } 嗎？
cli-ask-take-over = { $bot } 請你接管。
cli-ask-app = 允許 { $bot } { $place ->
        [create_routine] 建立這項例行工作
        [update_routine] 修改這項例行工作
        [delete_routine] 刪除這項例行工作和它的紀錄
        [run_routine_now] 立即執行這項例行工作
        [create_bot] 建立這個 Bot{" "}
        [update_bot] 修改這個 Bot{" "}
        [update_settings] 變更這些設定
        [save_skill] 儲存這個技能
       *[other] 使用 { $place }{" "}
    }嗎？
cli-computer-own = 它自己的電腦
cli-computer-host = 你的電腦
cli-computer-named = 電腦「{ $name }」
cli-card-long = 以上共 { $rows } 行、{ $characters } 個字元，請從頭讀起。
cli-card-cwd = 執行位置：{ $text }
cli-card-writes = 可以修改：{ $text }
cli-card-writes-nothing = 可以修改：只有暫存資料夾
cli-card-writes-anything = 可以修改：這個帳號能修改的任何東西，因為沒有沙箱限制
cli-card-file = 檔案：{ $text }
cli-card-why-site = 這個話題含有私人資料，Bot 可能會把它傳過去，而你沒有提過這個網站。
cli-card-why-address = 它的位址是 { $text }，位於這台電腦或私人網路。
cli-card-page = 網頁：{ $text }
cli-card-control = 動作：{ $text }
cli-card-take-over = 請執行「anybot」，在視窗中接管。在這裡允許，表示你已經完成。
cli-card-see-screen = 螢幕上顯示的一切都會傳給它的模型供應商。
cli-card-control-screen = 你坐在鍵盤前能做的事，它都能做，而且都無法復原。
cli-card-read-browser = 你在那裡已登入的網頁，它都能讀取。
cli-card-once-is-a-turn = 「允許這一次」在這個回合內有效。
cli-card-always = 「一律允許」的範圍：{ $text }
cli-card-always-tools = 「一律允許」會開啟這個 Bot 的電腦工具。
cli-card-always-local = 「一律允許」會為所有 Bot 開啟「在這台電腦上執行」。
cli-caution-no-undo = 這個動作無法復原。
cli-caution-outside-sandbox = 它會在沙箱之外執行，也能讀取你的機密資料。
cli-caution-no-sandbox = 它會在沒有沙箱的情況下執行。{ $text }
cli-caution-rule = 符合「一律詢問」規則：{ $text }
cli-caution-unreviewed = 自動審查無法判斷。
cli-caution-denied-before = 這個回合稍早，你拒絕過這台電腦上的另一個動作。
cli-caution-for-bot = 它正在替 { $text } 工作，也受對方的權限限制。
cli-prompt = 請輸入 yes（允許這一次）或 no（拒絕，後面可加上原因）：
cli-prompt-always = 請輸入 yes（允許這一次）、always（一律允許）或 no（拒絕，後面可加上原因）：
cli-answer-with = 請用「anybot allow { $id }」或「anybot deny { $id }」回覆，也可以在視窗中回覆。
cli-answer-with-always = 請用「anybot allow { $id }」、「anybot allow { $id } --always」或「anybot deny { $id }」回覆，也可以在視窗中回覆。
cli-waiting = 正在等候回覆…
cli-requests-none = 沒有待回覆的請求。
cli-state-open = 需要你允許
cli-state-withdrawn = 未回覆就結束了
cli-state-once = 已允許這一次
cli-state-always = 已一律允許
cli-state-direct-mode = 已允許，並開啟直接操作
cli-state-deny = 已拒絕
cli-state-handed-back = 已交還

## Grants, rules and rulings

cli-covers-files = 修改 { $folder } 裡的檔案
cli-covers-command = 以「{ $what }」開頭的指令，不能修改任何資料夾
cli-covers-command-in = 以「{ $what }」開頭的指令，可以修改 { $folder }
cli-covers-profile = 瀏覽器設定檔「{ $what }」
cli-covers-see-screen = 看你的螢幕畫面
cli-covers-control-screen = 操作你的滑鼠和鍵盤
cli-covers-read-browser = 在你的瀏覽器開啟和讀取分頁
cli-covers-server-tool = MCP 工具 { $what }（不限參數）
cli-covers-place = 連線到 { $what }
cli-no-grant = 沒有編號 { $id } 的權限。「anybot grant list」可以列出所有權限。
cli-grant-for = { $bot }（替 { $other } 工作時）
cli-any-computer = 全部
cli-level = { $level ->
        [ask-first] 先詢問
        [ask-every-time] 每次詢問
        [always] 一律允許
       *[never] 永不允許
    }
cli-rule-deleting = 刪除檔案或資料夾
cli-rule-paying = 付款、購買或轉帳
cli-rule-posting = 用你的帳號發文、留言或傳訊息
cli-rule-new-site = 讀取私人資料後連線到新的網站
cli-no-rule = 這份清單裡沒有「{ $rule }」這條規則。「anybot rule list」可以列出所有規則。
cli-review-off = 已儲存。開啟自動審查後規則才會生效：anybot set auto-review true
cli-ruling-only-reads = 已允許：只會讀取
cli-ruling-person = 由你允許
cli-ruling-grant = 依已授予的權限允許：{ $text }
cli-ruling-rule = 依規則允許：{ $text }
cli-ruling-direct-mode = 直接操作模式：已自動允許
cli-ruling-denied = 由你拒絕
cli-ruling-never = 因設為「永不允許」而拒絕：{ $text }
cli-ruling-refused = 已拒絕：AnyBot 不允許這個動作

## Teamwork

cli-message = { $from } 傳給 { $to }：
cli-helper = 小幫手
cli-with-status = { $text }（結束狀態 { $status }）

## Routines

cli-routine-bot = Bot：{ $text }
cli-routine-when = 時機：{ $text }
cli-routine-next = 接下來：{ $text }
cli-routine-events = 事件：{ $text }
cli-routine-watch = 監看：
cli-routine-page = 監看網頁：{ $text }
cli-routine-selector = 只看這個部分：{ $text }
cli-routine-prompt = 指示：
cli-routine-check = 檢查：
cli-routine-tokens = 每次執行的上限：{ $text } 個 token
cli-routine-dollars = 每次執行的上限：US${ $text }
cli-routine-last = 上次執行：{ $text }
cli-routine-address = 網址：{ $text }
cli-routine-secret = 密鑰（只會顯示這一次）：{ $secret }
cli-routine-paused = 已暫停
cli-routine-failing = 無法執行
cli-routine-needs-bot = 這項例行工作的 Bot 已經移除，請用 --bot 指定另一個。
cli-when-watch = 有變化時；查看時間：{ $text }
cli-when-webhook = 收到 Webhook 時（{ $source }）
cli-when-folder = { $path } 有新檔案時（{ $computer }）
cli-type-secret = 請貼上密鑰，再按 Enter 和 Ctrl-D。
cli-empty-secret = 標準輸入裡沒有密鑰，因此沒有儲存任何內容。
cli-secret-saved = 已儲存密鑰。
cli-watch-needs-schedule = 監看需要排程來決定多久查看一次。請加上，例如：--schedule '{ "{" }"frequency": "hourly"{ "}" }'
cli-wrong-time = 「{ $value }」不是有效的時間。請寫成 2027-03-12T09:00:00Z；不加 Z 則以你的時區為準。
cli-run-waits = 正在等 { $name } 忙完。即使按下 Ctrl-C，這次執行仍會進行。
cli-run-waiting = 等候中
cli-run-quiet = 沒有需要回報的事
cli-run-needs-you = 需要你處理
cli-run-missed = { $count ->
        [1] 已錯過
       *[other] 錯過 { $count } 次
    }
cli-run-cause = { $cause ->
        [asked] 立即執行
        [webhook] Webhook
        [watch] 監看
        [folder] 資料夾
       *[schedule] 排程
    }
cli-late = { $text }（延遲）
cli-with-outcome = { $text }：{ $outcome }

## SSH computers

cli-computer-added = 已新增電腦 { $name }。
cli-computer-works = 已成功連線到 { $name }。
cli-prompt-key = 這是你要連線的那台電腦的金鑰嗎？請輸入 yes 或 no：
cli-key-needs-accepting =
    { $problem }
    如果金鑰正確，請加上這個選項再執行一次：--accept-key { $fingerprint }
cli-key-differs =
    { $problem }
    這和 --accept-key 指定的指紋不同，因此沒有新增這台電腦。
cli-key-declined = 你沒有接受金鑰，因此沒有新增這台電腦。

## Changed files

cli-recording = 正在記錄資料夾，以便復原…
cli-changes = 檔案：新增 { $added } 個、修改 { $changed } 個、移除 { $removed } 個{ $state ->
        [undone] （已復原）
        [expired] （紀錄已過期，無法復原）
       *[made] {""}
    }
cli-more = 還有 { $count } 個
cli-no-diff = 沒有可以顯示的文字差異。
cli-how-to-undo = 復原方式：{ $command }
cli-undone = 已復原 { $files } 個檔案的變更。再執行一次相同的指令可以重做。
cli-redone = 這些變更先前已經復原，因此重做了 { $files } 個檔案的變更。再執行一次相同的指令可以復原。
cli-recovered = 已將 Bot 的資料夾還原到該回合開始時的狀態，共變更 { $files } 個檔案。
cli-left-alone = 下列檔案之後又被修改過，或無法放回，因此保持原樣：

## Tables: the headings, and what stands in for an empty one

cli-bots = 名稱|供應商|模型|狀態|主要
cli-bots-none = 還沒有 Bot。新增方式：anybot bot add NAME --provider PROVIDER --model MODEL
cli-routines = 名稱|Bot|時機|下次執行|上次執行
cli-routines-none = 還沒有例行工作。可以請 Bot 建立，或參考：anybot routine add --help
cli-runs = 預定時間|啟動方式|結果|Token|費用|問題
cli-runs-none = 它還沒有執行過。
cli-providers = 名稱|類型|金鑰|網址
cli-providers-none = 還沒有供應商。新增方式：anybot provider add NAME --kind KIND
cli-models = 模型|上下文
cli-models-none = 這個供應商沒有列出任何模型。
cli-hits = 時間|Bot|訊息
cli-hits-none = 沒有相符的訊息。
cli-turns = 回合|結束時間|結果|輸入|快取|輸出|費用
cli-turns-none = 還沒有結束的回合。
cli-usage = 日期|Bot|輸入|快取|輸出|費用
cli-usage-none = 這段期間沒有用量。
cli-computers = 名稱|目的地|SSH 設定檔
cli-computers-none = 還沒有 SSH 電腦。新增方式：anybot computer add NAME --ssh DESTINATION
cli-notes = 編號|時間|來源|筆記
cli-notes-none = 這個 Bot 還沒有任何筆記。
cli-note-saved = 已存為筆記 { $id }。
cli-note-private = { $text }（含私人資料）
cli-type-note = 請輸入筆記，完成後按 Ctrl-D。
cli-chat-exported = 已將對話存到 { $path }
cli-export-exists = 「{ $path }」已經存在。請換個名稱，或加上 --force 覆寫。
cli-mcp-servers = 伺服器|Bot|工具|狀態|指令或網址
cli-mcp-servers-none = 還沒有 MCP 伺服器。新增方式：anybot mcp add NAME --bot BOT -- COMMAND
cli-mcp-tools = 工具|唯讀|說明
cli-mcp-tools-none = 伺服器運作正常，但沒有任何工具。
cli-mcp-state-idle = 需要時啟動
cli-mcp-state-starting = 啟動中
cli-mcp-state-ready = 可以使用
cli-mcp-state-signing-in = 登入中
cli-mcp-added = 已新增 MCP 伺服器「{ $name }」。
cli-mcp-rights = 以程式執行的伺服器會使用你的權限，而且不在沙箱裡。你能讀取或修改的東西它都能，請只新增你信任的伺服器。
cli-mcp-on-next = 還沒有 Bot 使用它。開啟方式：anybot mcp on { $word } --bot BOT
cli-mcp-sign-in-next = 它需要你登入：anybot mcp sign-in { $word }
cli-mcp-open = 請在這台電腦上開啟這個網址來登入：{ $address }
cli-mcp-signed-in = 已登入。
cli-mcp-bad-value = 標頭請寫成 "Name: value"。環境變數請寫成 NAME=value；如果目前的 shell 已設定它，也可以只寫 NAME。
cli-mcp-wrong-kind = 以程式執行的伺服器請用 --env，以網址連線的伺服器請用 --header。
cli-mcp-not-utf8 = { $file } 不是 UTF-8 文字，請另存成 UTF-8 後再試一次。
cli-mcp-paste = 請貼上 JSON，然後按 Ctrl-D。
cli-mcp-in-file = { $file }：{ $problem }
cli-mcp-skipped = 已略過「{ $name }」：{ $problem }
cli-mcp-some-skipped = { $file }：有 { $count } 個項目無法新增。
cli-profiles = 設定檔|建立者|登入狀態|使用中的 Bot
cli-profiles-none = 還沒有瀏覽器設定檔。每個 Bot 都會有一個自己的設定檔。
cli-profile-default = 預設
cli-profile-added = 已新增設定檔「{ $name }」。要登入網站，請執行：anybot profile open NAME
cli-whose-default = 每個 Bot 都有自己的「預設」設定檔，請用 --bot 指定。
cli-search-in-browser = Bot 會在自己的瀏覽器中搜尋。
cli-search-with = Bot 會使用 { $kind ->
        [searxng] SearXNG
        [brave] Brave
       *[tavily] Tavily
    } 搜尋。
cli-grants = 編號|Bot|電腦|層級|範圍
cli-grants-none = 還沒有授予任何權限。對請求選擇「一律允許」就會新增一項。
cli-rules = 清單|規則
cli-rules-none = 沒有任何規則。新增方式：anybot rule add allow|ask RULE
cli-log = 時間|Bot|電腦|動作|決定
cli-log-none = 還沒有允許或拒絕過任何動作。
cli-points = 回合|開始時間|訊息
cli-points-none = 沒有可以還原的回合。

## anybot doctor

cli-check-sandbox = Bot 電腦的沙箱
cli-check-keychain = 金鑰，存放在系統鑰匙圈
cli-check-key-file = 金鑰，存放在只有你能讀取的檔案：{ $path }
cli-check-provider = 供應商 { $name }
cli-check-browser = Bot 的瀏覽器
cli-check-browser-at = Bot 的瀏覽器：{ $path }
cli-check-own-screen = Bot 自己的螢幕
cli-check-host-screen = 你的螢幕
cli-check-no-screen = AnyBot 找不到顯示器。若要讓 Bot 使用你的螢幕，請從桌面環境執行「anybot restart」。
cli-check-window = 原生視窗
cli-no-display = 這裡沒有顯示器。「anybot url」可以印出給瀏覽器用的網址。
cli-no-window-program = anybot 旁邊和 PATH 裡都沒有 anybot-desktop。請安裝它，或在瀏覽器開啟「anybot url」印出的網址。

## Help

help = 你的 AI Bot 團隊，每個 Bot 都有自己的模型和封閉的電腦
help-more =
    不加指令時會開啟視窗；無法開啟時則印出網址。

    開始使用：
      anybot provider add local --kind ollama
      anybot bot add 小安 --provider local --model qwen3
      anybot send 小安 "寫一首俳句，存成 haiku.txt"

    ANYBOT_HOME=DIR 會把所有資料、金鑰和 Bot 的資料夾放在 DIR 底下。
    結束狀態：0 成功、1 失敗、2 用法錯誤、130 已取消。
help-send = 傳送訊息並即時顯示回覆
help-send-more = 傳給工作中 Bot 的訊息會引導目前的回合。Ctrl-C 會停止回合。回覆寫到標準輸出，工具和通知寫到標準錯誤。權限請求會在終端機上詢問；沒有終端機時，指令會等候其他地方的回覆。
help-stop = 停止 Bot 的回合，以及這個回合啟動的所有指令
help-continue = 從上一個回合結束的地方繼續
help-regenerate = 重新產生最後一則回覆
help-resend = 重新傳送沒有得到回覆的訊息
help-topic = 開始新話題：重設上下文，保留歷史紀錄
help-search = 在所有對話中搜尋訊息
help-history = 印出 Bot 的對話
help-export = 將 Bot 的對話匯出為 Markdown
help-memory = 管理 Bot 跨話題、跨例行工作保留的筆記
help-memory-list = 列出 Bot 的筆記和各自的來源
help-memory-add = 新增筆記
help-memory-edit = 改寫筆記的內容，改寫後算是你寫的
help-memory-remove = 移除筆記
help-turns = 列出 Bot 已結束的回合
help-usage = 依日期和 Bot 顯示 token 用量與費用
help-bot = 新增、修改和移除 Bot
help-bot-add = 新增 Bot
help-bot-add-more = 數量可以寫成 8192、128k 或 2M。
help-bot-set = 修改 Bot
help-bot-set-more = 用「none」可以清除上限、推理強度、價格或備援模型。
help-bot-list = 列出所有 Bot
help-bot-dir = 印出 Bot 電腦的資料夾
help-bot-restart = 中斷 Bot 的回合並結束它的所有指令
help-bot-remove = 移除 Bot 和它的對話，資料夾會保留
help-routine = 新增、執行和修改 Bot 的例行工作
help-routine-add = 新增例行工作
help-routine-add-more =
    排程：
    {"  {"}"frequency": "daily", "time": "09:00"{"}"}
    {"  {"}"frequency": "weekly", "daysOfWeek": ["MO", "FR"], "time": "17:30", "timezone": "Asia/Taipei"{"}"}
    {"  {"}"frequency": "once", "date": "2027-03-12", "time": "09:00"{"}"}

    觸發條件：
    {"  {"}"type": "webhook", "source": "github", "events": ["push"]{"}"}
    {"  {"}"type": "watch", "command": "curl -s example.com"{"}"}，需搭配排程
    {"  {"}"type": "folder", "computer": "host", "path": "~/Scans"{"}"}

    沒有提供 Webhook 的密鑰時，會自動產生一組，並且只顯示一次。
help-routine-set = 修改例行工作
help-routine-set-more = 用「none」可以清除排程、觸發條件、檢查或上限。
help-routine-list = 列出所有例行工作
help-routine-show = 顯示例行工作和接下來的執行時間
help-routine-run = 立即執行例行工作，即時顯示回覆，並以執行結果作為結束狀態
help-routine-runs = 由舊到新列出例行工作的執行紀錄
help-routine-pause = 暫停例行工作
help-routine-resume = 恢復已暫停的例行工作
help-routine-secret = 更換 Webhook 的密鑰，新密鑰只會顯示一次
help-routine-preview = 以 UTC 印出排程的執行時間
help-routine-remove = 移除例行工作和它的執行紀錄
help-provider = 新增、修改和移除 AI 供應商
help-provider-add = 新增供應商
help-provider-add-more =
    範例：
      printenv XAI_API_KEY | anybot provider add xai --kind xai --key-stdin
      anybot provider add studio --kind compatible --base-url http://localhost:1234/v1
help-provider-set = 修改供應商的網址、金鑰或無回應時限
help-provider-list = 列出所有供應商
help-provider-models = 列出供應商提供的模型
help-provider-remove = 移除供應商和它的金鑰
help-requests = 顯示待回覆的權限請求
help-allow = 允許一個請求
help-deny = 拒絕一個請求
help-changes = 列出一個回合變更的檔案
help-undo = 復原一個回合對檔案的變更
help-undo-more = 回合結束後又被修改的檔案會保持原樣，並列出名稱。如果變更已經復原過，這個指令會重做它們。
help-bot-recover = 把 Bot 的資料夾還原到某個回合開始時，或列出可還原的回合
help-computer = 新增、測試和移除 SSH 電腦
help-computer-add = 測試與電腦的連線並新增它
help-computer-add-more = 連線使用你的 ssh 程式、設定和 agent，不會使用密碼。遇到不認識的主機金鑰時，會請你確認。
help-computer-list = 列出所有 SSH 電腦
help-computer-test = 測試與電腦的連線
help-computer-remove = 移除電腦和它的權限
help-mcp = 連接 MCP 伺服器，讓 Bot 使用它們的工具
help-mcp-add = 新增伺服器：在 -- 後面寫程式，或用 --url 指定網址
help-mcp-add-more = 程式會以你的權限執行，不在沙箱裡。每個工具執行前都會先詢問。
help-mcp-import = 從其他 App 的 mcpServers JSON 新增伺服器
help-mcp-set = 修改伺服器
help-mcp-set-more = 更換指令或網址後，登入狀態、信任設定和「一律允許」的權限都會清除。值留空即可移除環境變數或標頭。
help-mcp-list = 列出所有伺服器
help-mcp-test = 重新啟動伺服器並列出它的工具
help-mcp-on = 為 Bot 開啟伺服器
help-mcp-off = 為 Bot 關閉伺服器
help-mcp-sign-in = 在瀏覽器中登入伺服器
help-mcp-sign-out = 清除伺服器的登入狀態
help-mcp-remove = 移除伺服器，連同它的金鑰和權限
help-arg-server_bots = 為這個 Bot 開啟，可重複指定
help-arg-server_json = JSON 檔案，- 代表標準輸入
help-arg-server_url = 伺服器的網址
help-arg-server_command = 伺服器的程式和參數
help-arg-header = 連線時附上的標頭，可重複指定
help-arg-env = 程式的環境變數，沒寫值就沿用目前 shell 的值，可重複指定
help-arg-trust_read_only = 它標示為唯讀的工具不需詢問即可執行
help-profile = 管理 Bot 瀏覽器的設定檔（存放登入狀態）
help-profile-add = 新增可供多個 Bot 共用的設定檔
help-profile-list = 列出所有設定檔
help-profile-use = 讓 Bot 改用這個設定檔，並允許它使用
help-profile-open = 在視窗中開啟設定檔，以便登入網站
help-profile-remove = 移除設定檔，連同它的登入狀態和權限
help-web-search = 選擇 Bot 搜尋網路的方式
help-web-search-show = 顯示搜尋服務
help-web-search-set = 測試搜尋服務，有回應就改用它
help-web-search-set-more =
    範例：
      anybot web-search set searxng --base-url http://127.0.0.1:8888
      anybot web-search set brave --key-stdin < key.txt
help-web-search-clear = 清除搜尋服務和金鑰，改由 Bot 在瀏覽器中搜尋
help-hand-back = 結束接管，把瀏覽器或螢幕交還給 Bot
help-arg-owner = 指的是哪個 Bot 的「預設」設定檔
help-arg-service = searxng、brave 或 tavily
help-arg-service_url = 服務的網址；使用 SearXNG 時必填
help-grant = 列出、修改和撤銷「一律允許」授予的權限
help-grant-list = 列出所有權限
help-grant-set = 修改權限的層級
help-grant-remove = 撤銷一項權限
help-rule = 列出和修改自動審查的規則
help-rule-list = 列出所有規則
help-rule-add = 在清單中新增規則
help-rule-add-more = 範例：anybot rule add allow "執行專案的測試"
help-rule-remove = 從清單中移除規則
help-log = 由新到舊顯示允許和拒絕過的動作，以及由誰決定
help-get = 印出一項設定
help-set = 修改一項設定
help-set-more =
    language         en、zh-TW 或 system
    time-zone        時區名稱（例如 Asia/Taipei）或 system
    theme            light、dark 或 system
    accent           bot 或 black
    local-execution  true 會讓 Bot 在這台電腦上執行
    auto-review      true 會讓模型依你的規則審查
    direct-mode      true 會開啟上面兩項，大部分動作不再詢問
    network-allow    Bot 可以連線的私人位址：host:port,host:port 或 ""
    notifications    true 會在你離開時通知你
    webhook-address  接收 Webhook 的位址：address:port，或 auto（只限本機）
    auto-update      true 會在你離開時自動換成新安裝的 AnyBot
    start-at-login   true 會在你登入時啟動引擎
help-url = 印出可在瀏覽器開啟 AnyBot 的網址，只能使用一次
help-sign-out = 登出所有視窗和瀏覽器分頁
help-completions = 印出讓 shell 自動補完 anybot 指令的指令碼
help-arg-shell = 要使用的 shell
help-manual = 將 man 手冊頁寫入資料夾
help-arg-pages = 手冊頁的存放位置，例如 ~/.local/share/man/man1
help-doctor = 檢查沙箱、金鑰、供應商和視窗，並說明修正方式
help-status = 印出引擎的版本和程序編號
help-serve = 在前景執行引擎
help-restart = 中斷所有工作並重新啟動引擎
help-quit = 中斷所有工作並結束引擎
help-arg-json = 每行印出一個 JSON 物件
help-arg-bot = Bot 的名稱
help-arg-text = 訊息內容；用 - 可從標準輸入讀取
help-arg-attach = 把檔案複製到 Bot 的電腦，圖片也會交給模型；可以重複指定
help-arg-query = 要搜尋的字詞
help-arg-markdown_file = 要寫入的檔案；省略時印到標準輸出
help-arg-replace_file = 檔案已存在時直接覆寫
help-arg-note = 筆記的編號，可用「anybot memory list」查詢
help-arg-note_text = 筆記內容；用 - 可從標準輸入讀取
help-arg-days = 要顯示的天數
help-arg-key = 設定項目
help-arg-value = 新的值
help-arg-no_start = 引擎沒有在執行時直接失敗，不啟動它
help-arg-name = 名稱
help-arg-new_name = 重新命名
help-arg-provider = 供應商的名稱
help-arg-model = 模型 ID
help-arg-description = 這個 Bot 的用途
help-arg-instructions = 給這個 Bot 的固定指示
help-arg-context = 上下文長度，未指定時採用供應商回報的值
help-arg-effort = 推理強度：low、medium 或 high
help-arg-step_limit = 一個回合最多的步驟數（預設 100）
help-arg-daily_tokens = 每天用到這麼多未快取的 token 就停止
help-arg-daily_dollars = 每天花到這麼多美元就停止
help-arg-price = 每百萬個輸入、輸出和快取 token 的美元價格
help-arg-fallback_model = 重試用完後接手的模型
help-arg-fallback_provider = 備援模型的供應商，未指定時與 Bot 相同
help-arg-pinned = 在側邊欄釘選這個 Bot
help-arg-primary = 設為主要 Bot
help-arg-kind = xai、openai、anthropic、gemini、openrouter、ollama 或 compatible
help-arg-base_url = API 的網址，未指定時採用該類型的預設網址
help-arg-key_stdin = 從標準輸入讀取 API 金鑰
help-arg-no_key = 移除已儲存的金鑰
help-arg-stall_seconds = 回應超過這麼多秒沒有任何資料就放棄
help-arg-computer_tools = 設為 false 時，需要用到電腦的步驟會先詢問
help-arg-network = 設為 false 時，Bot 在沙箱中執行的程式都無法連上網路
help-arg-default_computer = 未指定時使用的電腦：bot、host 或 SSH 電腦的名稱
help-arg-request = 請求的編號，可用「anybot requests」查看
help-arg-always = 同時記住請求中「一律允許」的範圍
help-arg-reason = 告訴 Bot 原因
help-arg-turn = 回合編號，未指定時採用最近一次變更檔案的回合
help-arg-point = 要還原到哪個回合開始時；未指定時列出可選的回合
help-arg-diff = 顯示每個檔案的差異
help-arg-ssh = 寫法和 ssh 相同：host、user@host、ssh://user@host:port 或別名
help-arg-ssh_config = 改用這個設定檔，不讀取 ~/.ssh/config
help-arg-accept_key = 不認識的主機金鑰若符合這個指紋就接受
help-arg-grant = 權限的編號，可用「anybot grant list」查看
help-arg-level = ask-first（先詢問，每回合一次）、ask-every-time（每次詢問）、always（一律允許）或 never（永不允許）
help-arg-list = allow 是「無需詢問直接允許」，ask 是「一律詢問」；衝突時以後者為準
help-arg-rule = 你自己的描述，或 deleting、paying、posting、new-site 其中之一
help-arg-limit = 要顯示的筆數
help-arg-prompt = 每次執行時要 Bot 做的事
help-arg-schedule = 執行的時間，或監看的頻率
help-arg-trigger = 觸發條件：webhook、watch 或 folder
help-arg-check = 每次執行後在 Bot 電腦上執行的指令，結束狀態必須是 0
help-arg-run_tokens = 一次執行用到這麼多未快取的 token 就停止
help-arg-run_dollars = 一次執行花到這麼多美元就停止
help-arg-secret_stdin = 從標準輸入讀取 Webhook 的密鑰
help-arg-created = 計算間隔的起點，未指定時為現在
help-arg-after = 只列出這個時間之後的執行，未指定時為現在
help-arg-count = 要印出的次數

## Backup and restore

help-backup = 把 Bot、對話、例行工作、記憶、技能和 Bot 的資料夾存成一個檔案
help-backup-more = 備份檔是只有你能讀取的 .tar.gz，沒有加密，也不含金鑰或瀏覽器的登入資料。備份期間 Bot 會照常工作。
help-restore = 從備份還原，或在資料庫損毀時回到最近的副本
help-restore-more = 不會刪除任何東西：原有的資料會移到一旁保留。備份裡的例行工作會照常執行，所以請只還原你信任的備份。
help-arg-archive = 備份檔
help-arg-last_copy = 使用 AnyBot 自動保留的最近一份完好的資料庫副本
help-arg-set_aside = 即使這裡已有資料也繼續，並把原有資料移到一旁保留
cli-backup-saved = 已儲存 { $path }（{ $megabytes } MB），其中不含金鑰或瀏覽器的登入資料。
cli-backup-file = 無法讀寫 { $path }。
cli-backup-would-overwrite = { $path } 已經存在，而且不是 AnyBot 的備份，因此保持原狀。請指定別的檔案。
cli-backup-would-empty = 這裡沒有任何 Bot，因此 { $path } 中的備份保持原狀。要還原它，請用「anybot restore」。
cli-backup-in-bot-folder = { $path } 位於 Bot 的資料夾，那個 Bot 會因此讀到所有對話。請指定別的位置。
cli-backup-left-out = 以下項目無法讀取或層級太深，沒有納入備份（{ $count } 個）：
cli-backup-changing = 以下檔案在備份時正被寫入，備份中的內容可能不完整（{ $count } 個）：
cli-restore-not-a-backup = { $path } 不是 AnyBot 的備份，或是已被解壓縮或重新打包。沒有做任何變更。
cli-restore-damaged = { $path } 不完整或已損毀。沒有做任何變更。
cli-restore-no-room = 備份解開後會超過剩餘的 { $megabytes } MB 空間。沒有做任何變更。
cli-restore-not-empty = 這裡已經有 AnyBot 的資料（{ $folder }），沒有做任何變更。加上 --replace 會把原有資料移到一旁保留。
cli-restore-not-damaged = 資料庫沒有損毀。如果仍要回到最近的副本，請加上 --replace。
cli-restore-no-copy = { $path } 沒有完好的副本。可以用「anybot restore FILE --replace」從備份還原。
cli-restore-busy = 另一個還原作業正在進行。
cli-restore-left-out = 這個磁碟無法使用以下名稱，因此沒有還原，但它們仍在備份檔中（{ $count } 個）：
cli-restored = 已還原 { $count } 個 Bot，資料時間為 { $time }。開啟 AnyBot 或執行「anybot status」後，例行工作就會繼續。
cli-restore-set-aside = 原有的資料保留在 { $folder }。
cli-restore-rights = 「在這台電腦上執行」和「直接操作」已關閉，這台電腦上的「一律允許」也已撤回，Bot 會重新詢問。
cli-restore-enter-again = 請重新輸入以下項目：
cli-restore-secret = { $kind ->
        [provider] 供應商「{ $name }」的金鑰：anybot provider set NAME --key-stdin
        [search] 搜尋服務 { $name } 的金鑰：anybot web-search set
        [webhook] 例行工作「{ $name }」的 Webhook 密鑰：anybot routine secret NAME
        [server] MCP 伺服器「{ $name }」的設定：anybot mcp set NAME
       *[profile] 瀏覽器設定檔「{ $name }」的登入資料：anybot profile open
    }
cli-damaged =
    AnyBot 的資料庫 { $path } 已損毀或遺失。沒有做任何變更。
    最近一份完好的副本建立於 { $time }。要回到那份副本並保留損毀的檔案，請執行：anybot restore --last-copy
cli-damaged-no-copy =
    AnyBot 的資料庫 { $path } 已損毀或遺失，也沒有完好的副本。沒有做任何變更。
    要從備份還原，請執行：anybot restore FILE --replace
    要重新開始，請把 { $folder } 移到別處。

## 技能與範本

cli-skills = 技能|已開啟的 Bot|說明
cli-skills-none = 還沒有技能。要新增，請執行：anybot skill add PATH --bot BOT
cli-skill-added = 已安裝 { $name }。要開啟，請執行：anybot skill on { $name } --bot BOT
cli-skill-added-on = 已安裝並開啟 { $name }。
cli-skill-exists = 已安裝另一個名為「{ $name }」的技能。要取代它，請加上 --replace。
cli-skill-file = { $path }：
cli-skill-script = { $path }（可執行）：
cli-skill-data = { $path }：{ $bytes } 位元組，不是文字
cli-skill-program = { $path }：{ $bytes } 位元組，不是文字，可執行
cli-template-bot = Bot：{ $name }
cli-template-description = 說明：
cli-template-instructions = 指示：
cli-template-routine = 例行工作：{ $name }
cli-template-skill = 技能：{ $name }
cli-template-renamed = （名稱已被使用，將改為「{ $name }」）
cli-template-unconfirmed = 尚未匯入。如果你信任以上所有內容，請加上 --yes。
cli-template-imported = 已匯入 { $name }。例行工作一律先暫停，要查看請執行：anybot routine list
cli-template-not-read = 無法讀取 { $path }。
cli-template-exists = 「{ $path }」已經存在。請換個名稱。
cli-template-not-saved = 無法將範本儲存為 { $path }。
help-skill = 安裝技能，並為 Bot 開啟
help-skill-add = 安裝資料夾或 git 儲存庫中的所有技能
help-skill-list = 列出已安裝的技能
help-skill-show = 印出技能的檔案
help-skill-on = 為 Bot 開啟技能
help-skill-off = 為 Bot 關閉技能
help-skill-remove = 從所有 Bot 和這台電腦移除技能
help-template = 把 Bot 存成檔案分享，不含對話、記憶、金鑰或授權
help-template-export = 把 Bot 的指示、外觀、技能和例行工作寫入檔案
help-template-show = 印出範本的所有內容
help-template-import = 從範本新增 Bot，例行工作會先暫停
help-arg-skill_source = 資料夾或 git 位址，也可以是 GitHub 上某個資料夾的連結
help-arg-replace_skill = 取代已安裝的同名技能
help-arg-new_template = 新檔案。省略時寫到標準輸出
help-arg-template = 範本的檔案
help-arg-template_seen = 確定匯入。未加上時只會顯示內容
