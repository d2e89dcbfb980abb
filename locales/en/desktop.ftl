## Menus

menu-file = File
menu-edit = Edit
menu-bot = Bot
menu-window = Window
menu-about = About AnyBot
menu-settings = Settings…
menu-services = Services
menu-hide = Hide AnyBot
menu-hide-others = Hide others
menu-show-all = Show all
menu-restart = Restart AnyBot
menu-quit = Quit AnyBot
menu-new-bot = New bot…
menu-close-window = Close window
menu-undo = Undo
menu-redo = Redo
menu-cut = Cut
menu-copy = Copy
menu-paste = Paste
menu-select-all = Select all
menu-copy-link = Copy link
menu-copy-picture = Copy picture
menu-search = Search
menu-stop = Stop
menu-next-bot = Next bot
menu-previous-bot = Previous bot
menu-minimise = Minimise
menu-zoom = Zoom
menu-full-screen = Full screen

## The tray

tray-open = Open AnyBot
tray-tooltip = AnyBot — { $state }
tray-bot = { $name } — { $state }
tray-more = { $count } more…
state-idle = Idle
state-unread = Unread
state-working = Working
state-failed = Failed
state-needs-approval = Needs your approval
state-stopped = Not running

## Failures

alert-dismiss = Close
alert-restore = Go back to the last copy
alert-restored = AnyBot has gone back to the last good copy.
failure-restore = AnyBot could not go back to the last copy.
failure-data-folder = AnyBot cannot use its data folder.
failure-engine-start = AnyBot could not start.
failure-engine-restart = AnyBot could not restart.
failure-engine-quit = AnyBot could not quit.
failure-window = AnyBot cannot show its window.
failure-program-missing = AnyBot cannot run its engine.
advice-program-missing = Install the program anybot beside anybot-desktop, or on the PATH.
failure-unresponsive = AnyBot is already open, but does not answer.
advice-unresponsive = End the program anybot-desktop, then open AnyBot again. Your bots keep working meanwhile.
