"""A StatusNotifier host, as in a desktop's panel.

Prints what it would draw as a line of JSON, whenever the item signals a change. Each line of input
chooses the menu item with that label, and an empty line clicks the icon.
"""

import hashlib
import json
import sys

from gi.repository import Gio, GLib

WATCHER = "org.kde.StatusNotifierWatcher"
ITEM = "org.kde.StatusNotifierItem"
MENU = "com.canonical.dbusmenu"
INTERFACE = f"""<node><interface name="{WATCHER}">
  <method name="RegisterStatusNotifierItem"><arg type="s" direction="in"/></method>
</interface></node>"""

bus = Gio.bus_get_sync(Gio.BusType.SESSION)
item = None


def call(path, interface, method, signature, *arguments):
    parameters = GLib.Variant(signature, arguments)
    return bus.call_sync(item, path, interface, method, parameters, None, 0, -1).unpack()


def properties():
    return call("/StatusNotifierItem", "org.freedesktop.DBus.Properties", "GetAll", "(s)", ITEM)[0]


def entries():
    _, (_, _, children) = call(properties()["Menu"], MENU, "GetLayout", "(iias)", 0, -1, [])
    return {fields["label"]: number for number, fields, _ in children if "label" in fields}


def draw(*_):
    try:
        shown = properties()
        icon = hashlib.sha256(bytes(shown["IconPixmap"][0][2])).hexdigest()
        drawn = {"icon": icon, "tooltip": shown["ToolTip"][2], "menu": list(entries())}
    except GLib.Error:
        drawn = None
    print(json.dumps(drawn), flush=True)


def register(_bus, sender, _path, _interface, _method, _arguments, invocation):
    global item
    item = sender
    invocation.return_value(None)
    bus.signal_subscribe(item, None, None, None, None, 0, draw)
    draw()


def choose(*_):
    line = sys.stdin.readline()
    if line == "\n":
        call("/StatusNotifierItem", ITEM, "Activate", "(ii)", 0, 0)
    elif line:
        event = (entries()[line.strip()], "clicked", GLib.Variant("i", 0), 0)
        call(properties()["Menu"], MENU, "Event", "(isvu)", *event)
    return bool(line)


interface = Gio.DBusNodeInfo.new_for_xml(INTERFACE).interfaces[0]
bus.register_object("/StatusNotifierWatcher", interface, register)
Gio.bus_own_name_on_connection(bus, WATCHER, 0, lambda *_: print("null", flush=True))
GLib.io_add_watch(sys.stdin, GLib.PRIORITY_DEFAULT, GLib.IO_IN, choose)
GLib.MainLoop().run()
