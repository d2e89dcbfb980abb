"""Serves the current folder on ports 80, 443 and 8080, and is a proxy on any of them."""

import http.server
import socket
import socketserver
import ssl
import threading


class Handler(http.server.SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.note(self.headers["Host"], self.path)
        if self.path.startswith("/to/"):
            self.send_response(302)
            self.send_header("Location", "http://" + self.path.removeprefix("/to/"))
            self.send_header("Content-Length", "0")
            self.end_headers()
        elif self.path == "/endless":
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"start")
            self.rfile.read()
        else:
            super().do_GET()

    def do_CONNECT(self):
        self.note(self.path, self.headers["Proxy-Authorization"])
        self.send_response(200)
        self.end_headers()
        # What comes through the tunnel is served right here.
        self.close_connection = False

    def note(self, *words):
        with open("requests.log", "a") as log:
            log.write(" ".join([self.command, *words]) + "\n")

    def log_message(self, *_):
        pass


class Server(socketserver.ThreadingTCPServer):
    request_queue_size = socket.SOMAXCONN


tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain("certificate", "key")
for port in 80, 443, 8080:
    server = Server(("", port), Handler)
    if port == 443:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever).start()
print("ready")
threading.Event().wait()
