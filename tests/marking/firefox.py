"""Start a stock Firefox so that Playwright can drive it over WebDriver BiDi.

Playwright gives up if it cannot emulate a colour scheme, and only its own build of Firefox can.
This relay passes on every message, and reports an emulation that Firefox lacks as done.
"""

import asyncio
import json
import subprocess
import sys

from tornado import httpserver, netutil, web, websocket

READY = "WebDriver BiDi listening on "


class Relay(websocket.WebSocketHandler):
    async def open(self):
        self.emulations = set()
        self.firefox = await websocket.websocket_connect(
            self.settings["address"] + self.request.path, on_message_callback=self.on_reply
        )

    def on_message(self, text):
        command = json.loads(text)
        if command["method"].startswith("emulation."):
            self.emulations.add(command["id"])
        self.firefox.write_message(text)

    def on_reply(self, text):
        if text is None:
            return self.close()
        reply = json.loads(text)
        if reply.get("error") == "unknown command" and reply["id"] in self.emulations:
            text = json.dumps({"type": "success", "id": reply["id"], "result": {}})
        self.write_message(text)


async def main():
    with subprocess.Popen(sys.argv[1:], stderr=subprocess.PIPE, text=True) as firefox:
        address = next(line for line in firefox.stderr if READY in line).split()[-1]
        [listener] = netutil.bind_sockets(0, "127.0.0.1")
        httpserver.HTTPServer(web.Application([("/.*", Relay)], address=address)).add_socket(
            listener
        )
        print(f"{READY}ws://127.0.0.1:{listener.getsockname()[1]}", file=sys.stderr, flush=True)
        await asyncio.to_thread(firefox.stderr.read)


if __name__ == "__main__":
    asyncio.run(main())
