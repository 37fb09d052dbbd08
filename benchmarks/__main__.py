"""Runs the benchmarks named on the command line, or all of them, and prints Markdown tables."""

import subprocess
import sys

for name in sys.argv[1:] or ["figures", "kernels", "numerics", "tables", "marking", "web"]:
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
