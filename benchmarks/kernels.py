"""Times Run All beside a kernel that only imports, and watches each kernel's memory (Linux)."""

import argparse
import ast
import contextlib
import re
import tempfile
import time
from pathlib import Path
from statistics import median

from jupyter_client.manager import start_new_kernel

from tools import chapters


class Kernel:
    def __init__(self, manager, client):
        self.client, self.pid, self.view = client, manager.provisioner.pid, None

    def send(self, kind, content, cell=None):
        """Send what JupyterLab would, and wait until the kernel is idle again."""
        request = self.client.session.msg(kind, content, metadata={"cellId": cell})
        self.client.shell_channel.send(request)
        while True:
            reply = self.client.get_iopub_msg(timeout=120)
            assert reply["msg_type"] != "error", reply["content"]
            if reply["msg_type"] == "comm_open" and "scene" in reply["content"]["data"]["state"]:
                self.view = reply["content"]["data"]["state"]
            ours = reply["parent_header"].get("msg_id") == request["header"]["msg_id"]
            if ours and reply["content"].get("execution_state") == "idle":
                return

    def run(self, code):
        self.send("execute_request", {"code": code, "silent": False}, cell=str(hash(code)))

    def move(self, count):
        """Ask the newest figure for a frame, as its sliders would."""
        indices = [count % len(control["names"]) for control in self.view["scene"]["controls"]]
        settings = [{"indices": indices, "dragged": []}]
        wish = {"figure": self.view["name"], "id": count, "settings": settings, "ahead": False}
        link = self.view["link"].removeprefix("anywidget:")
        self.send("comm_msg", {"comm_id": link, "data": {"method": "custom", "content": wish}})

    def megabytes(self, field):
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.search(rf"{field}:\s*(\d+)", status)[1]) * 1024 / 1e6


@contextlib.contextmanager
def new_kernel():
    with tempfile.TemporaryDirectory() as folder:
        manager, client = start_new_kernel(cwd=folder)
        try:
            yield Kernel(manager, client)
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)


def code_of(script):
    return [cell.source for cell in chapters.read(script).cells if cell.cell_type == "code"]


def cost(cells):
    began = time.perf_counter()
    with new_kernel() as kernel:
        for code in cells:
            kernel.run(code)
        return time.perf_counter() - began, kernel.megabytes("VmHWM")


def time_chapters(scripts, repeats):
    print("| chapter | imports, s | Run All, s | ratio | peak, MB |\n|---|---|---|---|---|")
    for script in scripts:
        cells = code_of(script)
        statements = ast.parse("\n".join(cells)).body
        imports = [ast.unparse(s) for s in statements if isinstance(s, ast.Import | ast.ImportFrom)]
        bare = median(cost(["\n".join(imports)])[0] for _ in range(repeats))
        whole, peak = map(median, zip(*(cost(cells) for _ in range(repeats)), strict=True))
        row = f"| {script.stem} | {bare:.1f} | {whole:.1f} | {whole / bare:.1f}× | {peak:.0f} |"
        print(row, flush=True)


def watch_memory(reruns, moves):
    first, *rest = code_of(*chapters.scripts(prefixes=["07"]))
    figure = next(code for code in rest if code.startswith("figures."))
    with new_kernel() as kernel:
        kernel.run(first)
        for what, total, act in [
            ("re-runs of its cell", reruns, lambda _: kernel.run(figure)),
            ("moves", moves, kernel.move),
        ]:
            sizes = []
            for count in range(1, total + 1):
                act(count)
                if count % max(total // 5, 1) == 0:
                    sizes.append(f"{kernel.megabytes('VmRSS'):.0f}")
            said = f"The contour figure, over {total} {what}: {', '.join(sizes)} MB at each fifth."
            print(f"\n{said}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", nargs="*", help="such as 03 07; by default, all")
    parser.add_argument("--repeats", type=int, default=3, help="runs to take the median of")
    parser.add_argument("--reruns", type=int, default=50)
    parser.add_argument("--moves", type=int, default=5000)
    options = parser.parse_args()
    time_chapters(chapters.scripts(prefixes=options.chapters), options.repeats)
    watch_memory(options.reruns, options.moves)


if __name__ == "__main__":
    main()
