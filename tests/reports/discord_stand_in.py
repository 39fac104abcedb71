"""A server on loopback that holds a webhook's client to Discord's documented limits."""

import json
import re
import threading
import time
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

TOKEN = "s3cr3t-t0k3n"
HANG_UP = object()


class Channel:
    """`script` maps a request's number, from 1, to HANG_UP or to the (status, body) that it gets instead."""

    def __init__(self):
        self.address = None
        self.messages, self.files, self.threads, self.offences = [], {}, [], []
        self.script, self.requests = {}, 0
        self.is_forum, self.burst, self.window = False, 50, 0.1
        self._left, self._resets_at, self._closed_until, self._is_gone = 0, 0, 0, False

    def answer(self, path, headers, body):
        self.requests += 1
        now = time.monotonic()
        if self._is_gone or now < self._closed_until:
            return self._offence("came back when told not to", 429)
        if self.requests in self.script:
            return self._scripted(self.script[self.requests], now)
        if now >= self._resets_at:
            self._left, self._resets_at = self.burst, now + self.window
        if self._left == 0:
            return self._offence("ignored the rate limit", 429)
        self._left -= 1
        return self._save(parse_qs(urlsplit(path).query), headers, body)

    def rate_headers(self):
        reset_after = max(0, self._resets_at - time.monotonic()) + 0.001
        return {"X-RateLimit-Remaining": str(self._left), "X-RateLimit-Reset-After": f"{reset_after:.3f}"}

    def _scripted(self, reply, now):
        if reply is not HANG_UP:
            self._is_gone = reply[0] in (401, 403, 404)
            self._closed_until = now + reply[1].get("retry_after", 0)
        return reply

    def _offence(self, what, status=400):
        self.offences.append(what)
        return status, {"message": what, "retry_after": 0.01}

    def _save(self, query, headers, body):
        fields, files = _read(headers["Content-Type"], body)
        rules = {
            "no proper User-Agent": re.fullmatch(r"DiscordBot \(https?://\S+, [\d.]+\)", headers["User-Agent"]),
            "asked for no confirmation": query.get("wait") == ["true"],
            "allowed mentions": fields.get("allowed_mentions") == {"parse": []},
            "sent an empty or long message": 0 < len(fields["content"].strip().encode("utf-16-le")) <= 4000,
            "sent a large file": all(len(content) <= 10 * 2**20 for content in files.values()),
        }
        for offence, is_kept in rules.items():
            if not is_kept:
                return self._offence(offence)
        thread = fields.get("thread_name") or query.get("thread_id", [None])[0]
        if self.is_forum and not thread:
            return 400, {"code": 220001}
        self.messages.append(fields["content"])
        self.threads.append(thread)
        self.files |= files
        return 200, {"id": str(len(self.messages)), "channel_id": "77"}


def _read(content_type, body):
    if content_type == "application/json":
        return json.loads(body), {}
    form = message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body, policy=policy.HTTP)
    parts = {part.get_param("name", header="content-disposition"): part for part in form.iter_parts()}
    fields = json.loads(parts.pop("payload_json").get_payload(decode=True))
    assert list(parts) == ["files[0]"]
    return fields, {part.get_filename(): part.get_payload(decode=True) for part in parts.values()}


@contextmanager
def stand_in():
    channel = Channel()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            reply = channel.answer(self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"])))
            if reply is HANG_UP:
                return
            self.send_response(reply[0])
            for name, value in channel.rate_headers().items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(reply[1]).encode())

        def log_message(self, *words):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        channel.address = f"http://127.0.0.1:{server.server_port}/api/webhooks/1/{TOKEN}"
        thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01})
        thread.start()
        try:
            yield channel
        finally:
            server.shutdown()
            thread.join()
