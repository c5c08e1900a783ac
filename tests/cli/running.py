"""The command, as a user runs it.

It runs in this process, since a new one spends seconds on importing spaCy and loading the parser.
Tests of what only a process can show start COMMAND themselves.
"""

import io
import json
import sys
import warnings
from contextlib import chdir
from subprocess import CompletedProcess
from unittest.mock import patch

import pytest

from connectary.cli import main

COMMAND = [sys.executable, "-m", "connectary"]
UNSEEN = (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)


def connectary(folder, *arguments, status=0, input=""):
    argv = ["connectary", *map(str, arguments)]
    stdin, stdout, stderr = (
        io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", write_through=True)
        for text in (input, "", "")
    )
    with (
        chdir(folder),
        patch.multiple(sys, argv=argv, stdin=stdin, stdout=stdout, stderr=stderr),
        warnings.catch_warnings(record=True) as warned,
        pytest.raises(SystemExit) as ended,
    ):
        main()
    printed = (stream.buffer.getvalue().decode() for stream in (stdout, stderr))
    done = CompletedProcess(argv, ended.value.code, *printed)
    assert done.returncode == status, done.stderr
    assert [str(one.message) for one in warned if not issubclass(one.category, UNSEEN)] == []
    return done


def answer(folder, *arguments):
    return json.loads(connectary(folder, *arguments, "--json").stdout)


def write_corpus(path, documents):
    records = (
        {"id": one.source.id, "title": one.source.title, "text": one.text} for one in documents
    )
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
