
# The command line.

cli-already-running = 已經有一個引擎在使用 { $folder }，可以用「anybot quit」結束它。
cli-engine-lost = 引擎意外停止了。再執行一次指令就會重新啟動。
cli-engine-lost-in-turn = 引擎意外停止了。你的訊息已經儲存：「anybot history { $name }」可以查看進度，「anybot continue」或「anybot resend」可以接續。
cli-empty-key = 標準輸入裡沒有金鑰，因此沒有儲存任何內容。
cli-engine-unresponsive = 引擎（程序 { $pid }）沒有回應，請結束該程序後再試一次。
cli-not-running = AnyBot 沒有在執行。
cli-running = AnyBot { $version } 正在執行（程序 { $pid }）。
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
cli-working = 工作中
cli-failed = 失敗
cli-idle = 閒置
cli-unknown = 未知

## Tables: the headings, and what stands in for an empty one

cli-bots = 名稱|供應商|模型|狀態|主要
cli-bots-none = 還沒有 Bot。新增方式：anybot bot add NAME --provider PROVIDER --model MODEL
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

## anybot doctor

cli-check-sandbox = Bot 電腦的沙箱
cli-check-keychain = 金鑰，存放在系統鑰匙圈
cli-check-key-file = 金鑰，存放在只有你能讀取的檔案：{ $path }
cli-check-provider = 供應商 { $name }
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
help-send-more = 傳給工作中 Bot 的訊息會引導目前的回合。Ctrl-C 會停止回合。回覆寫到標準輸出，工具和通知寫到標準錯誤。
help-stop = 停止 Bot 的回合，以及這個回合啟動的所有指令
help-continue = 從上一個回合結束的地方繼續
help-regenerate = 重新產生最後一則回覆
help-resend = 重新傳送沒有得到回覆的訊息
help-topic = 開始新話題：重設上下文，保留歷史紀錄
help-search = 在所有對話中搜尋訊息
help-history = 印出 Bot 的對話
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
help-get = 印出一項設定
help-set = 修改一項設定
help-set-more =
    language   en、zh-TW 或 system
    time-zone  時區名稱（例如 Asia/Taipei）或 system
    theme      light、dark 或 system
    accent     bot 或 black
help-url = 印出可在瀏覽器開啟 AnyBot 的網址，只能使用一次
help-sign-out = 登出所有視窗和瀏覽器分頁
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
