"""Install actionlint from conda-forge into the folder given, with no conda on the machine."""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def install(prefix: Path) -> None:
    # actionlint checks the workflows' shell scripts too, where it finds shellcheck.
    packages = await rattler.solve(
        ["conda-forge"],
        ["actionlint >=1.7,<2", "shellcheck"],
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(packages, prefix, show_progress=False)


if __name__ == "__main__":
    # rattler has no time limit of its own.
    asyncio.run(asyncio.wait_for(install(Path(sys.argv[1]).resolve()), timeout=300))
    # Leave without shutting Python down: a thread of rattler's may still be inside it, and would
    # crash the process (PyO3/pyo3-async-runtimes#40). A failed install has raised by now.
    os._exit(0)
