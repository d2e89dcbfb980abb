# What the engine's codes mean. The window and the command line both use these.

## Settings, by the name that the engine gives them

field-name = 名稱
field-model = 模型
field-description = 簡介
field-instructions = 指示
field-message = 訊息
field-query = 搜尋內容
field-base_url = 網址
field-stall_seconds = 無回應時限
field-context_tokens = 上下文長度
field-step_limit = 步驟上限
field-daily_tokens = 每日 token 上限
field-daily_dollars = 每日花費上限
field-price = 價格
field-time_zone = 時區
field-local_execution = 「在這台電腦上執行」
field-direct_mode = 「直接操作」
field-allow_rules = 「無需詢問直接允許」清單
field-ask_rules = 「一律詢問」清單
field-rule = 規則
field-reason = 原因
field-network_allow = 允許連線的私人位址清單
field-network_address = 允許連線的位址（格式為 主機:連接埠）
field-webhook_address = Webhook 位址（格式為 IP 位址:連接埠）
field-bots = Bot 清單
field-destination = SSH 目的地
field-ssh_config = SSH 設定檔
field-prompt = 工作內容
field-check = 檢查指令
field-schedule = 排程
field-routines = 例行工作清單
field-run_tokens = 單次執行的 token 上限
field-run_dollars = 單次執行的花費上限
field-count = 次數
field-key = 金鑰
field-note = 筆記
field-notes = Bot 的記憶
field-servers = MCP 伺服器清單
field-command = 指令
field-profiles = 瀏覽器設定檔清單

## Problems. $field arrives already worded by the messages above.

problem-bad-request = 引擎無法理解這個請求。
problem-unknown-bot = 找不到名為「{ $name }」的 Bot。
problem-unknown-provider = 找不到名為「{ $name }」的供應商。
problem-name-taken = 「{ $name }」這個名稱已經有人用了。
problem-required = { $field }不能留空。
problem-too-long = { $field }太長了，上限是 { $limit } 位元組。
problem-out-of-range = { $field }必須介於 { $min } 到 { $max } 之間。
problem-invalid = { $field }不能是「{ $value }」。
problem-bad-address = 「{ $address }」不是可用的網址。請寫成 https://example.com/v1 的形式，不要包含密碼或查詢參數。
problem-bad-key = 金鑰裡有空白或不該出現的字元，請重新複製一次。
problem-key-needed-for-new-address = 已儲存的金鑰屬於舊網址，請輸入新網址的金鑰。
problem-provider-in-use = { $bot } 正在使用 { $name }，請先替這個 Bot 換一個供應商。
problem-busy = { $name } 正在工作，請先停止或等它完成。
problem-nothing-to-resume = 對話已經往下進行，沒有可以接續的內容。
problem-too-many-waiting = 已經有 { $limit } 則訊息在等這個 Bot，請等它讀完再傳送。
problem-shutting-down = AnyBot 正在結束。
problem-program-unfit = AnyBot 沒有重新啟動，因為 { $path } 的程式不存在、尚未寫完或已損毀。請等安裝完成，或重新安裝 AnyBot。
problem-program-older = AnyBot 沒有重新啟動，因為 { $path } 的程式是較舊的版本。若要退回該版本，請結束 AnyBot 後再開啟。
problem-program-suspect = AnyBot 沒有重新啟動，因為 { $path } 的程式變更時，有 Bot 可以寫入它的資料夾。請結束 AnyBot，重新安裝後再開啟。
problem-restart-failed = AnyBot 無法重新啟動，目前仍在執行。請結束後再開啟。
problem-file-too-large = 「{ $name }」太大了，上限是 { $megabytes } MB。
problem-too-many-files = 一則訊息最多可以附加 { $limit } 個檔案。
problem-file-unavailable = Bot 的資料夾裡沒有「{ $path }」這個檔案，它可能已被移動或刪除。
problem-not-a-document = 「{ $path }」可能會在你的電腦上執行程式碼，因此 AnyBot 不會開啟它。請改用「在資料夾中顯示」。
problem-cannot-open = 系統無法開啟它。
problem-disk-full = 磁碟已滿，這次沒有存檔。請清出一些空間後再試一次，先前儲存的內容都完好無缺。
problem-storage = AnyBot 無法讀寫自己的資料。
problem-newer-data = 這份資料是較新版的 AnyBot 儲存的，因此保持原狀。請更新 AnyBot 後再開啟。
problem-damaged-data = AnyBot 的資料庫已損毀，因此不會再寫入任何內容。要回到最近一份完好的副本並保留損毀的檔案，請結束 AnyBot 後再開啟，或執行「anybot restore --last-copy」。
problem-keychain = 系統鑰匙圈沒有回應，請解鎖後再試一次。
problem-unreachable = 無法連線到 { $address }。請檢查供應商的網址，並確認伺服器正在執行。
problem-wrong-key = 供應商不接受這組金鑰，請輸入有效的金鑰。
problem-forbidden = 供應商拒絕存取，請確認這組金鑰可以使用這個模型。
problem-not-found = { $address } 沒有這個模型或路徑，請檢查模型名稱和供應商的網址。
problem-out-of-credit = 帳戶的額度已經用完。請到供應商那邊加值，或改用其他模型。
problem-rate-limited = 已達到供應商的速率限制。
problem-overloaded = 供應商目前負載過高。
problem-server-error = 供應商發生錯誤。
problem-rejected = 供應商拒絕了這個請求，請檢查模型和它的設定。
problem-declined = 模型拒絕回答。請換個說法，或開始新話題。
problem-bad-reply = 回應不符合供應商的格式，請檢查供應商的網址和類型。
problem-reply-cut = 回應還沒結束，連線就中斷了。
problem-empty-reply = 模型沒有回覆任何內容。
problem-stalled = 模型已經 { $seconds } 秒沒有傳回任何內容。
problem-chat-too-long = 對話太長了。請開始新話題、縮短訊息，或加大這個 Bot 的上下文長度。
problem-output-limit = 回應已達到模型的長度上限。
problem-step-limit = 這一輪已達到 { $limit } 個步驟的上限。
problem-repeated-failure = 同一個 { $tool } 呼叫連續三次以相同的方式失敗。
problem-token-cap = 這個 Bot 已達到每日 { $limit } 個 token 的上限。明天或調高上限後就能繼續工作。
problem-money-cap = 這個 Bot 已達到每日 US${ NUMBER($limit, minimumFractionDigits: 2) } 的上限。明天或調高上限後就能繼續工作。
problem-price-unknown = 這個 Bot 設有花費上限，但不知道 { $model } 的價格。請輸入價格，或改用 token 上限。
problem-fallback-unpriced = 不知道備援模型的價格，花費上限無法涵蓋它。請改用 OpenRouter 上的備援模型，或改用 token 上限。
problem-internal = AnyBot 內部發生錯誤，對話內容沒有受到影響。
problem-sandbox-missing = 尚未安裝 bubblewrap，Bot 的電腦無法啟動。請安裝系統的「bubblewrap」套件，例如執行：sudo apt install bubblewrap
problem-sandbox-forbidden = 這個系統不允許 bubblewrap 建立使用者命名空間，Bot 的電腦無法啟動。在 Ubuntu 上，請載入 bubblewrap 的 AppArmor 設定檔：sudo apt install apparmor-profiles && sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict
problem-sandbox-failed = Bot 的電腦無法啟動。請重新啟動 AnyBot；如果再次發生，請執行「anybot doctor」。
problem-request-closed = 請求 { NUMBER($id, useGrouping: "false") } 已經結束，可能已經有人回覆，或那一輪已經停止。
problem-cannot-remember = 這個請求無法設為一律允許。請允許這一次，或拒絕。
problem-unknown-note = 這個 Bot 沒有編號 { $id } 的筆記，它可能已被移除。
problem-memory-full = 這個 Bot 的記憶已滿。所有筆記合計最多 { $limit } 位元組，請先移除或縮短一則。
problem-cannot-export = 無法將匯出的檔案儲存到「{ $path }」。
problem-export-gone = 「{ $path }」已不在「下載」資料夾裡。
problem-unknown-grant = 這項權限已經被移除了。
problem-locked = { $field }由你的管理員設定，無法變更。
problem-too-many = { $field }最多只能有 { $limit } 個項目。
problem-unknown-computer = 沒有名為「{ $name }」的電腦。
problem-ssh-missing = 尚未安裝「ssh」程式，請安裝系統的 OpenSSH 用戶端。
problem-unknown-host-key = 還不認識 { $host }。它的 { $key_type } 金鑰指紋是 { $fingerprint }。
problem-host-key-changed = 這台電腦的主機金鑰變了，所以 AnyBot 沒有連線。如果你知道原因，請移除這台電腦和它的舊金鑰，再重新加入。
problem-ssh-sign-in-failed = 這台電腦不接受你的 SSH 金鑰。AnyBot 不會輸入密碼，請把它接受的金鑰載入 SSH agent。
problem-ssh-failed = 無法連上這台電腦，請檢查它的位址，並確認它已開機。
problem-nothing-to-undo = 沒有可以復原的檔案變更。
problem-already-undone = 這些變更已經復原了。
problem-not-undone = 這些變更還沒有復原，所以不需要重做。
problem-undo-expired = 這些變更的紀錄已經過期，無法復原。
problem-too-large-to-recover = Bot 的資料夾太大，無法記錄，因此不能安全地還原。請先移除一些大型檔案。
problem-unknown-routine = 沒有名為「{ $name }」的例行工作。
problem-unanswered = 有個請求等了一小時仍未得到你的回覆，所以工作停在那裡。
problem-unattended-cap = 不是由你親自發起的工作今天已用掉 { $limit } 個 token。除非你為這個 Bot 另外設定每日上限，否則會停在這裡。
problem-run-token-cap = 這次執行已達到 { $limit } 個 token 的上限。
problem-run-money-cap = 這次執行已達到 US${ NUMBER($limit, minimumFractionDigits: 2) } 的上限。
problem-caller-cap = 這項工作是替 { $name } 做的，而它已達到每日上限。
problem-hop-limit = Bot 之間已接連傳了 { $limit } 則訊息，達到單次接力的上限。
problem-routine-without-bot = 這項例行工作的 Bot 已被移除。請把它交給其他 Bot，或將它刪除。
problem-trigger-takes-no-schedule = 由 webhook 或資料夾觸發的例行工作不能再設排程，請擇一使用。
problem-run-interrupted = AnyBot 在這次執行途中停止了，工作可能只做了一部分。這次執行不會自動重來。
problem-check-failed = Bot 修正過一次之後，例行工作的檢查仍未通過，結束狀態為 { $status }。
problem-check-unfinished = 例行工作的檢查沒有跑完。檢查最多只能花 { $minutes } 分鐘。
problem-command-not-allowed = 不能執行這個指令。這個 Bot 和設定這項例行工作的 Bot 都必須開啟電腦工具，而且指令不能是一律禁止的那幾種。
problem-command-beyond-author = 不能執行這個指令，因為這個 Bot 能連上的網路範圍，比設定這項例行工作的 Bot 更廣。若要允許，請親自儲存一次這項例行工作。
problem-no-desktop-session = AnyBot 不是從桌面啟動的，所以無法顯示通知。請先結束 AnyBot，再從桌面開啟。
problem-no-notification-service = 桌面沒有通知服務，或通知服務沒有回應，所以無法顯示通知。
problem-notifications-blocked = 系統目前封鎖了通知。關閉「勿擾模式」後就能看到。
problem-no-login-service = 登入時啟動需要 systemd 使用者工作階段，但 AnyBot 目前不在其中執行。請改將「anybot serve」加入桌面的啟動程式。
problem-login-path-unfit = 系統無法在登入時使用「{ $path }」。請將它移到不含引號、反斜線或控制字元的路徑。
problem-login-not-changed = 無法變更「登入時啟動」的設定。

## A wrong schedule. $name is a field as its JSON spells it.

problem-schedule-unreadable = 排程必須是 JSON 物件，例如 { "{" }"frequency": "daily", "time": "09:00"{ "}" }。
problem-schedule-unknown-field = 排程沒有「{ $name }」這個欄位。可用的欄位有 frequency、interval、daysOfWeek、monthDay、weekdayOfMonth、month、time、timezone、date 和 until。
problem-schedule-missing = 排程缺少「{ $name }」。{ schedule-field-takes }
problem-schedule-invalid = 排程的「{ $name }」不能是 { $value }。{ schedule-field-takes }
problem-schedule-bad-interval = 排程的「interval」不能是 { $value }。頻率為「{ $frequency }」時，請填 1 到 { $max } 的整數。
problem-schedule-unused-field =
    排程的「{ $name }」不能搭配頻率「{ $frequency }」。{ $name ->
        [daysOfWeek] 它只適用於 weekly。
        [monthDay] 它只適用於 monthly 和 yearly。
        [weekdayOfMonth] 它只適用於 monthly 和 yearly。
        [month] 它只適用於 yearly。
        [time] 分鐘和小時是從建立的時間起算。
        [date] 它只適用於 once，其他頻率是從建立當天起算。
       *[other] 它只適用於會重複的排程。
    }
problem-schedule-conflict = 排程同時有「{ $name }」和「{ $other }」，請只保留一個。
problem-schedule-never-runs =
    這個排程永遠不會執行：{ $name ->
        [date] 「date」和「time」指定的時間已經過了。
        [until] 「until」早於下一次執行的時間。
       *[other] 輪到的月份都沒有「{ $name }」指定的那一天。
    }
schedule-field-takes =
    { $name ->
        [frequency] 請填 once、minutely、hourly、daily、weekly、monthly 或 yearly。
        [daysOfWeek] 請從 MO、TU、WE、TH、FR、SA、SU 中列出至少一個。
        [monthDay] 請填 1 到 31。要指定每個月的最後一天，請填 31。
        [weekdayOfMonth] 請填「week」（1 到 5，-1 代表最後一個）和「day」（MO 到 SU），例如 { "{" }"week": -1, "day": "FR"{ "}" }。
        [month] 請填 1 到 12。
        [time] 請以 HH:MM 填入一個時間，範圍是 00:00 到 23:59。
        [timezone] 請填 IANA 時區名稱，例如 Asia/Taipei 或 America/New_York。
       *[other] 請以 YYYY-MM-DD 填入實際存在的日期。
    }

## Triggers. $name is a field as its JSON spells it.

problem-trigger-unreadable = 觸發條件必須是 JSON 物件，例如 { "{" }"type": "folder", "path": "~/Downloads"{ "}" }。
problem-trigger-unknown-field = 這個觸發條件沒有「{ $name }」這個欄位。除了 type 之外，webhook 有 source 和 events，watch 有 command，folder 有 path 和 computer。
problem-trigger-missing = 觸發條件缺少「{ $name }」。{ trigger-field-takes }
problem-trigger-invalid = 觸發條件的「{ $name }」不能是 { $value }。{ trigger-field-takes }
trigger-field-takes =
    { $name ->
        [type] 請填 webhook、watch 或 folder。
        [source] 請填 github、sentry、pagerduty 或 bearer。
        [events] 最多可列出 50 種事件，例如 workflow_run 或 incident.triggered。
        [command] 請填要在 Bot 自己的電腦上執行的指令，最長 10,000 位元組。
        [computer] 請填 bot 或 host。
       *[other] 請填資料夾的路徑，最長 1,000 位元組。在 Bot 自己的電腦上，路徑不能含有「..」。
    }
problem-not-a-webhook = 這項例行工作不是由 webhook 觸發的，所以沒有密鑰。
problem-no-webhook-secret = 這個 webhook 還沒有密鑰，所以會拒絕所有傳來的事件。請在例行工作的面板中設定，或執行：anybot routine secret 名稱
problem-bad-webhook-secret = Webhook 的密鑰必須是 { $min } 到 { $max } 個 ASCII 字元，而且不能換行。
problem-deliveries-refused = 事件傳來的速度超過 Bot 能處理的量，所以有些被拒絕了。請從傳送方的紀錄重新傳送，或縮小這個 webhook 的事件範圍。
problem-cannot-listen = 無法在 { $address } 接收 webhook。請關閉佔用該連接埠的程式，或在設定中改用其他 webhook 位址。
problem-watch-unfinished = 監看用的指令被中斷了，或是沒有在 { $seconds } 秒內完成。
problem-watch-failed = 監看用的指令執行失敗。
problem-folder-unavailable = 無法讀取資料夾「{ $path }」。等它恢復後就會繼續監看。
problem-folder-not-allowed = 目前沒有在監看資料夾「{ $path }」。請開啟「在這台電腦上執行」，並讓這個 Bot 和設定這項例行工作的 Bot 都開啟電腦工具。
problem-folder-hidden = 資料夾「{ $path }」不對 Bot 開放，所以無法監看。
problem-folder-too-full = 資料夾「{ $path }」裡的項目超過 { $limit } 個，數量太多，無法監看。
problem-folder-loop = 連續 { $limit } 次執行都在觸發它的資料夾裡留下新檔案，所以這些檔案不會再喚醒 Bot。請讓它把成果存到別處。下一個從外部進來的檔案會再次啟動執行。
problem-page-watch-failed = 無法讀取監看中的網頁。

## The web and screens

problem-search-failed = 測試搜尋失敗，請檢查搜尋服務的網址和金鑰。
problem-no-browser = 找不到可供 Bot 使用的瀏覽器。請安裝 Google Chrome、Brave、Microsoft Edge 或 Chromium。
problem-browser-failed = Bot 的瀏覽器無法啟動。
problem-unknown-server = 沒有名為「{ $name }」的 MCP 伺服器。
problem-server-json-syntax = 這不是有效的 JSON，請檢查第 { $line } 行第 { $column } 個字元。
problem-server-json-empty = 這段 JSON 裡沒有 MCP 伺服器。請貼上以「mcpServers」開頭的部分。
problem-server-json-too-large = 這段 JSON 太大了，上限是 1 MiB、100 個伺服器。
problem-server-entry-unclear = 伺服器必須有「command」或「url」，而且只能擇一。
problem-server-field-invalid = 「{ $name }」的寫法無法使用。
problem-server-placeholder = 「{ $name }」裡還留著 { $placeholder }，請換成實際的值。
problem-server-unknown-transport = 無法辨識傳輸方式「{ $name }」，請使用 stdio 或 http。
problem-server-setup-missing = 這台電腦上沒有這個伺服器的指令或網址與金鑰，因為備份不包含這些資料。請重新輸入。
problem-server-program-missing = 找不到伺服器的程式「{ $command }」。請先安裝，或填入完整路徑。
problem-server-ended = 伺服器的程式已結束。
problem-server-unreachable = 無法連線到伺服器。
problem-server-timed-out = 伺服器沒有及時回應。
problem-server-unusable = 伺服器的回應無法使用。
problem-server-sent-too-much = 伺服器傳送的資料太多，連線已中斷。
problem-server-has-no-sign-in = 以程式執行的伺服器不需要登入，請用環境變數提供金鑰。
problem-server-value-missing = 「{ $name }」沒有已儲存的值，請輸入。
server-sign-in-page = 你可以關閉這個頁面，回到 AnyBot。
problem-server-needs-sign-in = 請先登入才能使用這個伺服器。
problem-server-sign-in-failed = 登入沒有成功。
problem-unknown-profile = 沒有名為「{ $name }」的瀏覽器設定檔。
problem-bad-profile-name = 設定檔名稱須為 1 到 30 個字元，不能包含「/」或「:」，也不能以「.」開頭。
problem-profile-in-use = 這個瀏覽器設定檔正在使用中。請關閉它的視窗，或等 Bot 完成工作。
problem-no-display = 這裡沒有圖形桌面環境，無法開啟視窗。請改從對話中接管 Bot 的瀏覽器。
problem-own-screen-missing = Bot 自己的螢幕需要 Xvfb 和視窗管理員。在 Debian 或 Ubuntu 上請執行：sudo apt install xvfb openbox
problem-own-screen-unsupported = 只有在 Linux 上，Bot 才有自己的螢幕。
problem-wayland-unsupported = 在 Wayland 下，Bot 無法使用你的螢幕，但可以使用它自己的螢幕。
problem-screen-recording-off = 請到「系統設定」→「隱私權與安全性」→「螢幕與系統錄音」開啟 AnyBot。
problem-accessibility-off = 請到「系統設定」→「隱私權與安全性」→「輔助使用」開啟 AnyBot。
problem-screen-failed = 無法存取螢幕。
problem-screen-held = { $name } 正在操作你的滑鼠和鍵盤，目前無法傳送訊息、允許請求或變更設定。請先停止這個 Bot，或等它完成。
problem-answer-in-window = { $name } 剛才用過你的鍵盤，這個指令可能是它輸入的。請改用 AnyBot 視窗，或在它結束十分鐘後再試。
screen-marker = { $bot } 正在操作你的滑鼠和鍵盤 · 按 { $key } 停止

## Notices in a chat. A failure shows its problem.

notice-stopped = 已停止
notice-interrupted = 回應被中斷了
notice-retrying = { $seconds } 秒後重試（第 { $attempt } 次，共 { $of } 次）
notice-fallback = 改用備援模型 { $model } 繼續
notice-summarised = 為了符合模型的上下文長度，較早的訊息已整理成摘要
notice-new-topic = 新話題
notice-run-started = 例行工作：{ $name }
notice-check-failed = 例行工作的檢查沒有通過
notice-run-ended = 「{ $name }」這次的執行已結束
notice-command-ended = 背景指令已結束：{ $title }
notice-helper-started = 助手已開始工作
notice-remembered = 已存入記憶
notice-forgot = 已從記憶中移除
notice-undone = 已復原這些變更
notice-redone = 已重做這些變更
stalled = 模型已經一陣子沒有回應，可能還在思考。

## 技能與範本

field-skills = 技能清單
field-bot_skills = 每個 Bot 的技能清單
problem-unknown-skill = 沒有名為「{ $name }」的技能。
problem-skill-exists = 已安裝另一個名為「{ $name }」的技能，因此保留原本的。
problem-skill-repeated = 已略過 { $file }，因為同一來源中另有技能也叫「{ $name }」。
problem-bad-skill-source = 請提供資料夾的完整路徑，或以 https://、ssh://、git@、file:// 開頭的 git 位址。
problem-no-skill-found = { $source } 中沒有 SKILL.md。
problem-too-much-to-search = { $source } 中有超過 { $skills } 個技能或 { $folders } 個資料夾，請改選其中的資料夾。
problem-skill-unreadable = 無法讀取 { $file }。
problem-skill-not-text = { $file } 不是 UTF-8 文字，請以 UTF-8 儲存。
problem-skill-no-front-matter = { $file } 的開頭必須是夾在兩行「---」之間的名稱與說明。
problem-skill-bad-yaml = 無法讀取 { $file } 開頭的 YAML。
problem-skill-no-name = { $file } 的開頭缺少「name」。
problem-skill-no-description = { $file } 的開頭缺少「description」。
problem-skill-too-large = { $file } 太大了。每個技能最多 { $megabytes } MB、{ $files } 個檔案。
problem-skill-bad-path = 技能不能包含 { $file }：這個路徑指向技能之外、過長，或與其他路徑衝突。
problem-skill-link-outside = { $file } 是指向外部的連結，因此略過這個技能。請改為加入它指向的位置，或把連結換成副本。
problem-skill-secret-left-out = { $file } 可能含有機密，因此安裝技能時未包含這個檔案。
problem-git-missing = 從位址安裝需要 git。請先安裝 git，或自行下載技能後加入它的資料夾。
problem-git-failed = Git 無法取得這個儲存庫。
problem-git-unfinished = 儲存庫未能在 { $seconds } 秒內下載完成。請自行下載後加入技能的資料夾。
problem-repository-too-large = 這個儲存庫超過 { $megabytes } MB 或 { $files } 個檔案。請自行下載後加入技能的資料夾。
problem-not-a-template = 這個檔案不是 AnyBot 範本，或是已經損毀。
problem-newer-template = 這個範本需要較新版本的 AnyBot。
problem-template-too-large = 範本連同 Bot 的技能最多只能有 { $megabytes } MB。

## A bot’s notes, and an exported chat

note-by-person = 由你寫下
note-by-bot = 由 Bot 寫下
note-sources = 讀過以下內容後寫下：{ $sources }
note-source-separator = 、
note-source-routine = 例行工作「{ $name }」的執行內容
note-source-bot = Bot「{ $name }」的訊息
note-source-web = 網頁
note-source-files = 檔案或指令輸出
note-source-screen = 螢幕畫面
note-source-tool = 工具「{ $name }」的結果
note-source-recalled = 先前的訊息或筆記
note-private = 可能含有你電腦上的資料，因此 Bot 連到新網站前會先詢問你。
export-title = 與 { $name } 的對話
export-you = 你
export-attached = 附件：
export-unfinished = 這則回應沒有完成
