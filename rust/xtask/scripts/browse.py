"""Opens a web export in headless Chromium, and gives its output and exit code as this program's.

Usage: browse.py CHROMIUM FOLDER

The folder is served on loopback, and its page must be made from assets/web_shell.html.
"""

import functools
import http.server
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading

SECONDS_ALLOWED = 15 * 60
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # An engine that is not optimised has very large stack frames.
    "--js-flags=--stack-size=7000",
]

exit_codes: queue.Queue[int] = queue.Queue()


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_POST(self) -> None:
        text = self.rfile.read(int(self.headers["Content-Length"])).decode()
        if self.path == "/exit":
            exit_codes.put(int(text))
        else:
            print(text, flush=True)
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_: object) -> None:
        pass


def main(chromium: str, folder: str) -> int:
    handler = functools.partial(Handler, directory=folder)
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [chromium, *FLAGS, f"--user-data-dir={profile}"]
        if os.geteuid() == 0:
            command.append("--no-sandbox")
        command.append(f"http://127.0.0.1:{server.server_port}/index.html")
        browser = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True
        )
        try:
            return exit_codes.get(timeout=SECONDS_ALLOWED)
        finally:
            os.killpg(browser.pid, signal.SIGKILL)


sys.exit(main(*sys.argv[1:]))
