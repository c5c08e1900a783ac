"""The installed command, run as a user runs it."""

import json
import subprocess
import sys

COMMAND = [sys.executable, "-m", "connectary"]


def connectary(folder, *arguments, status=0, input=None):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=folder,
        input=input,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr and "Warning" not in done.stderr
    return done


def answer(folder, *arguments):
    return json.loads(connectary(folder, *arguments, "--json").stdout)


def write_corpus(path, documents):
    records = (
        {"id": one.source.id, "title": one.source.title, "text": one.text} for one in documents
    )
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
