"""The command line. Flags are the scenario's own keys, and nothing heavy loads until one is used."""

from __future__ import annotations

import argparse
import errno
import io
import re
import sys
import tomllib
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from locopt import __version__
from locopt.core.errors import InputError

BAD_INPUT, INTERRUPTED = 2, 130
DIRECT = {
    "depots": "place depots anywhere, to serve a table of places",
    "sites": "choose sites among candidates, to serve a table of places",
    "tour": "find the shortest tour through a table of stops",
    "fleet": "route vehicles through a table of stops, or solve a VRPLIB or Solomon file",
    "path": "plan a path among the obstacles of a layer",
}
TEXT_KEYS = {"sheet", "id", "name", "lon", "lat", "x", "y", "node", "crs", "decimal"}
WRITE_HINTS = {
    errno.ENOSPC: "The disk is full. Free some space and run the same command: finished work is kept.",
    errno.EACCES: "If it is open in Word or Excel, close it and run the same command: finished work is kept. "
    "If the folder is read-only, choose another with --out.",
    errno.EROFS: "The folder is read-only. Choose another with --out.",
}


def value_of(text: str) -> Any:
    """A flag's value as TOML, as a list with commas between, or else as the text itself.

    >>> value_of("5"), value_of("0,1.5"), value_of("towns.csv"), value_of('{district = "A"}')
    (5, [0, 1.5], 'towns.csv', {'district': 'A'})
    """
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except ValueError:
        several = "," in text and not text.startswith(("{", "[")) and not Path(text).suffix[1:].isalpha()
        return [value_of(part.strip()) for part in text.split(",") if part] if several else text


def _add_keys(
    parser: argparse.ArgumentParser, title: str, prefix: str, options: Any, skip: Sequence[str] = ()
) -> None:
    """One flag for each key of some options that has none yet."""
    group, taken = (
        parser.add_argument_group(title),
        {action.option_strings[0] for action in parser._actions if action.option_strings},
    )
    for key, field in options.model_fields.items():
        flag = "--" + key.replace("_", "-")
        if key not in skip and flag not in taken:
            switch: dict[str, Any] = (
                {"nargs": "?", "const": True} if field.annotation in (bool, bool | None) else {}
            )
            parse = str if key in TEXT_KEYS else value_of
            group.add_argument(
                flag, dest=f"{prefix}.{key}", type=parse, metavar="V", help=field.description, **switch
            )


def _add_run_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="DIR", help="the output folder (default: results/NAME)")
    parser.add_argument("--seed", dest=".seed", type=int, metavar="N", help="the seed of the search")
    parser.add_argument(
        "--seconds", dest="budget.seconds", type=float, metavar="S", help="limit the search's time"
    )
    parser.add_argument("--workers", type=int, metavar="N", help="use at most this many processes")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="send a study's runs to this Dask cluster")
    parser.add_argument("--no-report", action="store_true", help="write the results, but draw nothing")


def _add_report_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language", dest="report.language", choices=["en", "zh"], help="the report's language"
    )
    parser.add_argument(
        "--formats", dest="report.formats", type=value_of, metavar="F", help="any of html,docx,latex"
    )


def _add_kind_flags(parser: argparse.ArgumentParser, kind: str) -> None:
    from locopt.core.budget import Budget
    from locopt.problems import problem_class
    from locopt.report.blocks import ReportOptions
    from locopt.scenario import StudyKeys

    problem = problem_class(kind)
    parser.add_argument(
        "--solver",
        dest=".solver",
        type=value_of,
        metavar="KIND",
        help="pso, textbook, ga, sa, local or exact",
    )
    _add_keys(parser, "the problem", "problem", problem, skip=("kind", problem.main))
    _add_keys(
        parser,
        "FILE's sheet and columns, where they are not recognised",
        "file",
        problem.file_options,
        skip=("file",),
    )
    _add_keys(parser, "limits on the search", "budget", Budget)
    _add_keys(parser, "a study", "study", StudyKeys)
    _add_keys(parser, "the report", "report", ReportOptions)


def build_parser(command: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="locopt",
        description="Facility location and routing: a plan, a proof of how good it is, and a report.",
    )
    parser.add_argument("--version", action="version", version=f"locopt {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    run = add("run", "solve a scenario file")
    run.add_argument("file", type=Path, metavar="SCENARIO.toml")
    for solving in (run, *(add(kind, summary) for kind, summary in DIRECT.items())):
        _add_run_flags(solving)
        _add_report_flags(solving)
        if solving is not run:
            solving.add_argument("file", type=Path, metavar="FILE", nargs="?")
            solving.usage = "%(prog)s FILE [options]"
            solving._negative_number_matcher = re.compile(r"^-[\d.]")  # so that -66.1,18.4 is a value
        if command in DIRECT and solving.prog.endswith(f" {command}"):
            _add_kind_flags(solving, command)
    add("check", "show what is understood of a scenario, without solving").add_argument(
        "file", type=Path, metavar="SCENARIO.toml"
    )
    report = add("report", "redraw a report from stored results, without solving")
    report.add_argument("folder", type=Path, metavar="DIR")
    _add_report_flags(report)
    add("example", "list the bundled scenarios, or copy one here with its data").add_argument(
        "name", nargs="?"
    )
    return parser


def _flags(args: argparse.Namespace, section: str) -> dict[str, Any]:
    prefix = section + "."
    return {
        key.removeprefix(prefix): value
        for key, value in vars(args).items()
        if key.startswith(prefix) and value is not None
    }


def _scenario(args: argparse.Namespace) -> Any:
    from locopt.problems import problem_class
    from locopt.scenario import Scenario, read_keys

    if args.command in DIRECT and args.file is None:  # a matrix or roads can stand for the places
        for flag in _flags(args, "file"):
            raise InputError(f"--{flag} says how to read FILE, and there is none.")
        keys, folder = {"problem": {"kind": args.command}}, Path()
    elif args.command in DIRECT:
        table = {"file": str(args.file)} | _flags(args, "file")
        main = {problem_class(args.command).file_key(args.file): table if len(table) > 1 else table["file"]}
        keys, folder = {"problem": {"kind": args.command} | main}, Path()
    else:
        keys, folder = read_keys(args.file), args.file.parent
    keys |= _flags(args, "")
    for section in ("problem", "budget", "study", "report"):
        if (flags := _flags(args, section)) and isinstance(keys.setdefault(section, {}), dict):
            keys[section] |= flags
    return Scenario.parse(keys, folder)


def _example(name: str | None) -> None:
    from locopt import examples

    if name:
        print(f"Copied. Now run:\n  locopt run {examples.copy(name, Path())}")
        return
    for example, title in examples.titles().items():
        print(f"{example:22}{title}")


def _dispatch(args: argparse.Namespace) -> int:
    if args.command == "example":
        _example(args.name)
        return 0
    from locopt import runner

    if args.command == "report":
        folder = runner.Folder(args.folder)
        runner.draw(folder, folder.load(), folder.report_options.changed(**_flags(args, "report")))
        return 0
    if args.command == "check":
        return runner.check(_scenario(args))
    if args.workers is not None and args.workers < 1:
        raise InputError(f"workers: should be at least 1, not {args.workers}.")
    if args.no_report and _flags(args, "report"):
        raise InputError(f"--{next(iter(_flags(args, 'report')))} has no meaning with --no-report.")
    out, workers = (
        args.out or Path("results", args.file.stem if args.file else args.command),
        runner.Workers(args.workers, args.scheduler),
    )
    return runner.run(_scenario(args), out, workers, not args.no_report)


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console that is not UTF-8 must not end a run
    argv = sys.argv[1:] if argv is None else argv
    try:
        parser = build_parser(argv[0] if argv else None)
        args = parser.parse_args(argv)
        if args.command is None:
            parser.print_help()
            return 0
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: print(f"Warning: {message}", file=sys.stderr)
            return _dispatch(args)
    except (InputError, ChildProcessError) as error:
        print(f"Error: {error}", file=sys.stderr)
    except OSError as error:
        hint = WRITE_HINTS.get(error.errno or 0, "")
        print(
            f"Error: {error.filename or 'the output'}: {error.strerror or error}. {hint}".strip(),
            file=sys.stderr,
        )
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return INTERRUPTED
    return BAD_INPUT
