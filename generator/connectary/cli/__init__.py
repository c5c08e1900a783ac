"""The command line. A command imports what it needs when it runs, so that --help is instant."""

import errno
import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from connectary.cli import building, lookup, new_forms, publishing
from connectary.cli.agree import agree
from connectary.cli.annotate import annotate
from connectary.cli.count import count
from connectary.cli.evaluate import evaluate
from connectary.cli.expansion import check_marks
from connectary.cli.frequencies import frequencies
from connectary.cli.identify import identify
from connectary.cli.init import init
from connectary.cli.options import DEFAULT_WORK, REFERENCE_WORK
from connectary.cli.review import review
from connectary.cli.substitute import substitute
from connectary.cli.terminal import tell, use_unicode
from connectary.files.errors import AmbiguousInput, ConnectaryError
from connectary.garbage import collect_seldom
from connectary.workflow.work import WorkFolder

BAD_INPUT = 2

COMMANDS = {
    "Build": (building.build, building.mine, building.learn, evaluate, building.reference),
    "Look up": (lookup.show, lookup.compare, substitute),
    "Your texts": (annotate, count, agree, identify),
    "Study": (new_forms.place, new_forms.discover, frequencies, review),
    "Publish": (init, publishing.serve, publishing.export),
}


class _CommandGroup(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _untyped(super().get_params(ctx))


class _MarkingCommand(TyperCommand):
    """A command that checks --no-display, and migrates older private marks, before it runs."""

    def get_params(self, ctx: Any) -> list[Any]:
        return _untyped(super().get_params(ctx))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        check_marks(args)  # it needs the order of the arguments, which parsing loses
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        if ctx.params.get("corpus") or ctx.params.get("paths") or ctx.params.get("no_display"):
            from connectary.workflow.privacy import inherit_marks

            for work in {DEFAULT_WORK, REFERENCE_WORK, Path(ctx.params.get("work", DEFAULT_WORK))}:
                inherit_marks(WorkFolder(work))
        return super().invoke(ctx)


def _untyped(parameters: list[Any]) -> list[Any]:
    """Keep Python's types, such as <bool>, out of --help. Typer has no setting for that."""
    for parameter in parameters:
        if parameter.param_type_name == "argument" or parameter.is_flag:
            parameter.display_type_rich = lambda ctx: None
    return parameters


app = typer.Typer(
    cls=_CommandGroup,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for panel, commands in COMMANDS.items():
    for command in commands:
        app.command(cls=_MarkingCommand, rich_help_panel=panel)(command)


def _print_version(asked: bool) -> None:
    if asked:
        from connectary import __version__

        print(f"connectary {__version__}")
        raise typer.Exit


@app.callback()
def connectary(
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    """A lexicon of English discourse connectives, learnt from text."""


def main() -> None:
    run(app, "connectary")


def run(commands: typer.Typer, name: str | None = None) -> None:
    """Run a command line. An error that the user can fix gives a message and no traceback."""
    # We run one process for each core, so BLAS threads would only compete with them. They would
    # also make the last digits of a sum depend on the number of cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_seldom()
    use_unicode()
    try:
        commands(prog_name=name)
    except AmbiguousInput as error:
        tell(f"Error: {error.with_commands([name or sys.argv[0], *sys.argv[1:]])}")
        sys.exit(BAD_INPUT)
    except ConnectaryError as error:
        tell(f"Error: {error}")
        sys.exit(BAD_INPUT)
    except OSError as error:  # a full disk, a folder that may not be written
        where = f": {error.filename}" if error.filename else ""
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        advice = ". Free some space, or name a folder on another disk with --work." * full
        tell(f"Error: {error.strerror or error}{where}{advice}")
        sys.exit(BAD_INPUT)
