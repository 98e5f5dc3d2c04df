import contextlib
import logging
import tempfile
import threading
from pathlib import Path

from tests.demo import month
from tests.demo.cast import VISITORS
from tests.rig import World
from tests.web.visitors import link


def main():
    logging.basicConfig(level=logging.ERROR)
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(World(Path(folder))) as world:
        month.start_after_a_month(world)
        print("The bot is running against the stand-ins, with a month of sample data. Nothing is kept.")
        with contextlib.suppress(KeyboardInterrupt):
            while True:
                for person, role in VISITORS.items():
                    print(f"\n  {role}\n  {link(world, person)}")
                try:
                    input("\nEach link works once. Enter gives new ones, and Ctrl-C stops.\n")
                except EOFError:
                    threading.Event().wait()


main()
