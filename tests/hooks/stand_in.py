"""A webhook's server on loopback, over TLS. It answers as it is told to: also slowly, or never."""

import json
import ssl
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

SECRET = "s3cr3t-t0ken"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        call = SimpleNamespace(path=self.path, headers=self.headers, body=body, json=json.loads(body))
        self.server.calls.append(call)
        with suppress(OSError):  # the site has hung up
            getattr(self, self.path.split("/")[1])()

    def answer(self):
        status, body, headers = self.server.reply
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def hang(self):
        self.server.closing.wait()

    def drip(self):
        self.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
        while not self.server.closing.wait(0.05):
            self.wfile.write(b"a")

    def gush(self):
        self.wfile.write(b"HTTP/1.1 500 Error\r\n\r\n")
        while not self.server.closing.wait(0.001):
            self.wfile.write(b"a" * 4096)

    def log_message(self, *arguments):
        pass


class StandIn(ThreadingHTTPServer):
    def __init__(self, certificate):
        super().__init__(("127.0.0.1", 0), Handler)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.host, self.calls, self.closing = f"127.0.0.1:{self.server_port}", [], threading.Event()
        self.answers(204)

    def url(self, manner="answer"):
        return f"https://{self.host}/{manner}/{SECRET}"

    def answers(self, status, body="", headers=None):
        self.reply = status, body, headers or {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()
