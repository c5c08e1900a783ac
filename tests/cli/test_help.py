import re

import pytest
from typer.testing import CliRunner

from connectary.cli import COMMANDS, app

NAMES = [command.__name__ for commands in COMMANDS.values() for command in commands]


@pytest.mark.parametrize("command", ["", *NAMES])
def test_help_shows_no_python_type(command):
    printed = CliRunner().invoke(app, f"{command} --help", env={"COLUMNS": "200"}).stdout
    assert "Show this message" in printed
    assert not re.findall(r"<(?:bool|str|path|int|list)", printed)
