## Titles. The reply, the request or the cause goes beneath.

notify-reply = { $bot }
notify-request = { $bot } needs your approval
notify-turn-failed = { $bot } could not finish
notify-trouble = { $bot } has run into trouble
notify-run-finished = { $bot }: { $routine }
notify-run-failed = { $bot }: “{ $routine }” failed
notify-run-needs-you = { $bot }: “{ $routine }” needs you

## Beneath, when there is nothing else to say

notify-see-chat = Open the chat to see more.
