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
problem-file-too-large = 「{ $name }」太大了，上限是 { $megabytes } MB。
problem-too-many-files = 一則訊息最多可以附加 { $limit } 個檔案。
problem-file-unavailable = Bot 的資料夾裡沒有「{ $path }」這個檔案，它可能已被移動或刪除。
problem-not-a-document = 「{ $path }」可能會在你的電腦上執行程式碼，因此 AnyBot 不會開啟它。請改用「在資料夾中顯示」。
problem-cannot-open = 系統無法開啟它。
problem-disk-full = 磁碟已滿，這次沒有存檔。請清出一些空間後再試一次，先前儲存的內容都完好無缺。
problem-storage = AnyBot 無法讀寫自己的資料。
problem-newer-data = 這份資料是較新版的 AnyBot 儲存的，因此保持原狀。請更新 AnyBot 後再開啟。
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

## Notices in a chat. A failure shows its problem.

notice-stopped = 已停止
notice-interrupted = 回應被中斷了
notice-retrying = { $seconds } 秒後重試（第 { $attempt } 次，共 { $of } 次）
notice-fallback = 改用備援模型 { $model } 繼續
notice-summarised = 為了符合模型的上下文長度，較早的訊息已整理成摘要
notice-new-topic = 新話題
stalled = 模型已經一陣子沒有回應，可能還在思考。
