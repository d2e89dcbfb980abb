"""HTTPS sites on loopback. Prints their ports. The last has a certificate of its own."""

import http.server
import io
import ssl
import threading
import wave

sound = io.BytesIO()
with wave.open(sound, "wb") as file:
    file.setparams((1, 1, 8000, 0, "NONE", ""))
    file.writeframes(bytes(16000))


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    served = 0

    def reply(self, status, kind, body, **headers):
        self.send_response(status)
        headers |= {"Content-Type": kind, "Content-Length": len(body)}
        for name, value in (headers | {"Access-Control-Allow-Origin": "*"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def do_OPTIONS(self):
        self.reply(204, "text/plain", b"", **{"Access-Control-Allow-Headers": "*"})

    def do_GET(self):
        self.served += 1
        path, _, query = self.path.partition("?")
        if path == "/to":
            self.reply(302, "text/plain", b"", Location=query)
        elif path == "/events":
            # It never ends, so the event arrives only if nothing on the way holds it back.
            self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n")
            self.wfile.write(b"Access-Control-Allow-Origin: *\r\n\r\ndata: news\n\n")
            self.rfile.read()
        elif path == "/sound":
            self.reply(200, "audio/wav", sound.getvalue())
        elif path == "/script":
            self.reply(200, "text/javascript", b"")
        elif path == "/frame":
            self.reply(200, "text/html", b"<script>parent.postMessage('framed', '*')</script>")
        elif path == "/busy":
            with open("busy.html", "rb") as page:
                self.reply(200, "text/html", page.read())
        else:
            connection = "an old" if self.served > 1 else "a new"
            self.reply(200, "text/html", f"{path} over {connection} connection".encode())

    def log_message(self, *_):
        pass


def serve(name):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(name)
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.socket = tls.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
    threading.Thread(target=server.serve_forever, args=[None]).start()
    return server.server_port


print(*[serve("trusted") for _ in range(50)], serve("unknown"), flush=True)
threading.Event().wait()
