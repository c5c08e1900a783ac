"""What a program may rely on, as a set of statements. A later release makes all of them too."""

import inspect
import re
import tomllib
from enum import EnumMeta
from importlib.metadata import EntryPoint
from pathlib import Path

import typer

import connectary
from connectary.cli import app


def surface(checkout: Path) -> set[str]:
    return {*api(), *commands(), *entry_points(checkout), *templates(checkout)}


def api():
    for name in connectary.__all__:
        value = getattr(connectary, name)
        yield f"api {name}"
        if isinstance(value, EnumMeta):
            yield from (f"api {name}.{member.name} is {member.value}" for member in value)
        elif inspect.isfunction(value):
            yield from parameters(name, value)
        elif inspect.isclass(value) and not issubclass(value, Exception):
            yield from parameters(name, value)
            for member, method in inspect.getmembers(value):
                if not member.startswith("_"):
                    yield f"api {name}.{member}"
                    if inspect.isfunction(method):
                        yield from parameters(f"{name}.{member}", method)


def parameters(name, function):
    found = inspect.signature(function).parameters.values()
    required = sorted(one.name for one in found if one.default is one.empty)
    yield f"api {name} requires only ({', '.join(required)})"
    for place, one in enumerate(found):
        yield f"api {name} takes {one.name}"
        if one.kind is not one.KEYWORD_ONLY:
            yield f"api {name} takes {one.name} in place {place}"


def commands():
    group = typer.main.get_command(app)
    for name, command in {"connectary": group, **group.commands}.items():
        arguments = [one for one in command.params if one.param_type_name == "argument"]
        required = sum(one.required for one in command.params)  # to require fewer is no break
        yield from (
            f"command {name} requires {n}" for n in range(required, len(command.params) + 1)
        )
        for place, one in enumerate(arguments):
            yield f"command {name} argument {place}" + " ..." * (one.nargs != 1)
        for one in (one for one in command.params if one not in arguments):
            value = "" if one.is_flag else " VALUE" + " ..." * one.multiple
            yield from (f"command {name} {flag}{value}" for flag in one.opts + one.secondary_opts)
            if one.envvar:
                yield f"command {name} reads {one.envvar}"


def entry_points(checkout):
    project = tomllib.loads((checkout / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for group, named in {"scripts": project["scripts"], **project["entry-points"]}.items():
        for name, target in named.items():
            if callable(EntryPoint(name, target, group).load()):
                yield f"entry point {group} {name}"


def templates(checkout):
    theme = checkout / "site_templates/theme"
    for path in theme.rglob("*.html"):
        name = path.relative_to(theme).as_posix()
        yield f"template {name}"
        for block in re.findall(r"{%-?\s*block (\w+)", path.read_text(encoding="utf-8")):
            yield f"template {name} block {block}"
