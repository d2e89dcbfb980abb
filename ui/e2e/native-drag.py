"""A small window from which the files named as arguments can be dragged, as from a file manager."""

import sys
from pathlib import Path

import gi

gi.require_version("Gdk", "3.0")
gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, Gtk

uris = [Path(name).as_uri() for name in sys.argv[1:]]
source = Gtk.EventBox()
source.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
source.drag_source_add_uri_targets()
source.connect("drag-data-get", lambda _source, _drag, data, *_: data.set_uris(uris))
window = Gtk.Window(title="Files", default_width=60, default_height=60, child=source)
window.move(0, 0)
window.show_all()
Gtk.main()
