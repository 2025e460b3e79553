"""./run bench [NAME...]"""

import argparse
from importlib import import_module

NAMES = ("throughput", "requests", "pace", "scale", "paths", "wide", "reading", "control_room")

parser = argparse.ArgumentParser("./run bench", description="Prints Markdown tables.")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(NAMES)}; all by default")
chosen = parser.parse_args().names or NAMES
if unknown := set(chosen) - set(NAMES):
    parser.error(f"no benchmark is called {unknown.pop()}")
for name in chosen:
    module = import_module(f"benchmarks.{name}")
    print(f"\n## {name}\n\n{module.__doc__.splitlines()[0]}\n", flush=True)
    module.main()
