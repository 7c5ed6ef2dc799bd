"""A rehearsal of Hugging Face Spaces on this machine, from the platform's documentation. It deploys nothing.

Run it from the repository's root, after `make test`:  .venv/bin/python -m scripts.rehearse_space
"""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import yaml
from gradio_client import Client
from playwright.sync_api import expect
from uv import find_uv_bin

from tests.support import ROOT, chromium, free_port, serving

UPLOADED = ["README.md", "app.py", "requirements.txt", "s2s", "assets"]
PREFIX = "/some/prefix"
NOBODY = 65534


def build(space: Path) -> Path:
    """As the builder does: only requirements.txt is there during the install."""
    front = yaml.safe_load((ROOT / "README.md").read_text("utf-8").split("---")[1])
    uv, environment = find_uv_bin(), space / "environment"
    shutil.copy(ROOT / "requirements.txt", space)
    # The front matter's version, by a test. Resolved, since a link to it may lie in a home that others cannot enter.
    subprocess.run([uv, "venv", "--quiet", "--python", Path(sys.executable).resolve(), environment], check=True)
    added = [f"gradio[oauth,mcp]=={front['sdk_version']}", "spaces"]
    install = [
        uv,
        "pip",
        "install",
        "--quiet",
        "--compile-bytecode",
        "--python",
        environment,
        "-r",
        "requirements.txt",
        *added,
    ]
    subprocess.run(install, cwd=space, check=True)
    for name in UPLOADED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, space / name)
    return environment / "bin" / "python"


def platform(port: int) -> ThreadingHTTPServer:
    """Serves the app under a path prefix, and at `/` a page that frames it from another origin."""

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            status, kind = 200, "text/html"
            frame = f"http://127.0.0.1:{proxy.server_port}{PREFIX}/?text=We+like+cats.&__theme=dark"
            content = f'<iframe src="{frame}" style="width:1400px;height:880px"></iframe>'.encode()
            if self.path.startswith(PREFIX):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                url = f"http://127.0.0.1:{port}{self.path.removeprefix(PREFIX)}"
                answer = httpx.request(self.command, url, content=body, headers=dict(self.headers), timeout=60)
                status, kind, content = answer.status_code, answer.headers.get("content-type", ""), answer.content
            elif self.path != "/":
                status = 404
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.end_headers()
            self.wfile.write(content)

        do_POST = do_GET

        def log_message(self, format: str, *arguments: object) -> None:
            pass

    proxy = ThreadingHTTPServer(("127.0.0.1", 0), Proxy)
    threading.Thread(target=proxy.serve_forever, daemon=True).start()
    return proxy


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        space, port = Path(scratch), free_port()
        python = build(space)
        space.chmod(0o755)
        (space / "home").mkdir()
        (space / "home").chmod(0o777)
        variables = {
            "SYSTEM": "spaces",
            "SPACE_ID": "example/s2s",
            "GRADIO_SSR_MODE": "true",
            "GRADIO_SERVER_NAME": "127.0.0.1",
        }
        variables |= {"PATH": os.environ["PATH"], "HOME": str(space / "home"), "GRADIO_TEMP_DIR": str(space / "home")}
        user = {"user": NOBODY, "group": NOBODY} if os.getuid() == 0 else {}
        command = (str(python), "app.py")
        with serving(port, command, variables, cwd=space, **user), chromium() as browser:
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            failed: list[str] = []
            page.on(
                "response", lambda response: response.ok or "favicon" in response.url or failed.append(response.url)
            )
            page.goto(f"http://localhost:{platform(port).server_port}/")
            frame = page.frame_locator("iframe")
            expect(frame.locator(".dark .js-plotly-plot:visible")).to_have_count(4, timeout=30_000)
            frame.locator("#source textarea").fill("We like dogs.")
            frame.locator("#source textarea").press("Enter")
            expect(frame.locator(".result")).to_have_text("Nous aimons les chiens.", timeout=30_000)
            frame.locator("nav [data-set='tab=train']").click()
            frame.locator("[data-set='do=train']").click()
            expect(frame.locator("[data-status=done] [data-exact]")).to_have_text("100%", timeout=200_000)
            assert not failed, failed
            client = Client(f"http://127.0.0.1:{port}/", verbose=False, analytics_enabled=False)
            assert client.predict("We like cats.", api_name="/translate") == "Nous aimons les chats."
    print("The rehearsal passed.")


if __name__ == "__main__":
    main()
