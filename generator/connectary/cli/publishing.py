"""`serve` and `export`: the lexicon that was last learnt, as a local site or in one format."""

import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from connectary.cli.options import DEFAULT_WORK, Force, Work, output_option
from connectary.cli.terminal import print_bytes, tell
from connectary.corpus.private import refuse_if_marked_since
from connectary.files.errors import ConnectaryError
from connectary.files.output import OutputGuard, check_ending
from connectary.workflow.work import WorkFolder


def serve(
    work: Work = DEFAULT_WORK,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 8000,
) -> None:
    """Preview the site of the lexicon that was last learnt, on this machine only."""
    from connectary.site.preview import Preview
    from connectary.site.site import published_path, write_site

    refuse_if_marked_since(work)
    lexicon = WorkFolder(work).lexicon()
    with TemporaryDirectory() as scratch, Preview(Path(scratch, "site"), port) as server:
        write_site(lexicon, server.site)
        server.published_path = published_path()
        tell(f"Serving on http://127.0.0.1:{server.server_port}/ (Ctrl-C stops it)")
        server.serve_forever()


def export(
    format_name: Annotated[
        str,
        typer.Option(
            "--format", "-f", metavar="F", help="json, csv, cldf, dimlex, graphml or newick."
        ),
    ],
    output: Annotated[
        Path | None,
        output_option(
            "PATH", "A folder or a .zip for all of the format's files, or a file for the main one."
        ),
    ] = None,
    file: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Only this one of its files, such as relations.csv."),
    ] = None,
    force: Force = False,
    work: Work = DEFAULT_WORK,
) -> None:
    """Write the lexicon in one format, without the site."""
    from connectary.site.exports import formats

    chosen = formats.find_format(format_name)
    if file is not None and file not in chosen.files:
        raise ConnectaryError(f'{chosen.title} has no "{file}", only {", ".join(chosen.files)}.')
    if output == Path("-"):
        output = None
    # A format may have several files. Only one is written if --file names it, if the output has its
    # name, or if the output can hold only one.
    named = file or (output.name if output and output.name in chosen.files else None)
    alone = output is None or (_names_a_file(output) and output.suffix.lower() != ".zip")
    names = (named,) if named else chosen.files[:1] if alone else chosen.files
    if output is not None:
        check_ending(output, names[0])
    if output is None and names[0].endswith(".zip") and sys.stdout.isatty():
        raise ConnectaryError(
            f"{chosen.title} is an archive. Name a folder or a .zip with --output."
        )

    unbuilt = work == DEFAULT_WORK and WorkFolder(work).unbuilt
    if unbuilt:
        tell("Nothing has been built here, so this is the reference lexicon.")
    refuse_if_marked_since(work)
    lexicon = WorkFolder(work).lexicon(or_reference=unbuilt)
    files = formats.export(lexicon, format_name, names)
    if output is None:
        print_bytes(files[names[0]])
    else:
        laid_out = _lay_out(files, output)
        OutputGuard(force, [work]).save(laid_out)
        tell(f"Wrote {', '.join(map(str, laid_out))}.")
    if not named and (rest := chosen.files[len(names) :]):
        tell(f"That is {names[0]}. For {', '.join(rest)} too, name a folder with --output.")


def _names_a_file(output: Path) -> bool:
    """True for "out.csv" and for a file that exists, false for "out" and for a folder."""
    return not output.is_dir() and (output.exists() or output.suffix[1:].isalpha())


def _lay_out(files: Mapping[str, bytes], output: Path) -> dict[Path, bytes]:
    """The files to write, by path. A folder or a .zip gets all, and a file only the main one."""
    from connectary.site.exports.archives import packed, unpacked

    main = next(iter(files))
    loose = unpacked(files[main]) if main.endswith(".zip") else files
    if not _names_a_file(output):
        return {output / name: data for name, data in loose.items()}
    return {output: packed(loose) if output.suffix.lower() == ".zip" else files[main]}
