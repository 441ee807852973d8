"""Finding a command, running it, and turning its outcome into an exit status.

A command is a module with a docstring, `register(parser)` and `run(args) -> int`. One that sets
`RAW_ARGUMENTS = True` gets its words unparsed, as `args.words`.
"""

import argparse
import atexit
import errno
import gc
import io
import os
import pkgutil
import signal
import sys
from collections.abc import Callable, Sequence
from importlib import import_module

from numerals.errors import DataError, InputError
from numerals.version import VERSION


def numerals(words: Sequence[str] | None = None) -> int:
    return _main("numerals", "numerals.cli.commands", words)


def numerals_bench(words: Sequence[str] | None = None) -> int:
    return _main("numerals-bench", "numerals.cli.bench", words)


def _main(program: str, package: str, words: Sequence[str] | None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    if words is None:
        _tune_own_process()

    def run() -> int:
        args = _parse(program, package, list(sys.argv[1:] if words is None else words))
        return int(args.run(args))

    return exit_status(program, run)


def _tune_own_process() -> None:
    # Being terminated cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # We make many objects and few cycles; looking for them was up to 40% of a short run.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # No matrix here is large enough to repay a thread on each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def exit_status(program: str, run: Callable[[], int | None]) -> int:
    """Run a command; a failure that the user can mend becomes a message, not a traceback."""
    try:
        status = run() or 0
        sys.stdout.flush()
        return status
    except DataError as error:
        message, status = str(error), 1
    except InputError as error:
        message, status = f"{program}: {error}", 2
    except BrokenPipeError:
        # The reader has left, as `head` does; Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        message, status = f"{program}: {place}{error.strerror or error}", 2
        if error.errno in (errno.ENOSPC, errno.EFBIG):
            message += "; make room on the disk, also for temporary files"
    except UnicodeEncodeError as error:
        message, status = f"{program}: {error.object[:60]!a} is not UTF-8; set PYTHONUTF8=1", 2
    except MemoryError:
        message, status = f"{program}: out of memory; pass --jobs 1, or split the input", 2
    except KeyboardInterrupt:
        message, status = f"{program}: interrupted", 130
    print(message, file=sys.stderr)
    return status


def _parse(program: str, package_name: str, words: list[str]) -> argparse.Namespace:
    package = import_module(package_name)
    names = [module.name for module in pkgutil.iter_modules(package.__path__)]
    called = [name for name in names if [name] == words[:1]]
    modules = {name: import_module(f"{package_name}.{name}") for name in called or names}
    if called and getattr(module := modules[words[0]], "RAW_ARGUMENTS", False):
        return argparse.Namespace(run=module.run, words=words[1:])
    parser = argparse.ArgumentParser(prog=program, description=package.__doc__)
    parser.add_argument("--version", action="version", version=f"{program} {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module in modules.items():
        description = module.__doc__ or ""
        command = commands.add_parser(
            name,
            help=description.partition("\n")[0],
            description=description,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        command.set_defaults(run=module.run)
        if called:
            module.register(command)
            return command.parse_intermixed_args(words[1:])
    if not words:
        parser.print_help(sys.stderr)
        parser.exit(2)
    return parser.parse_args(words)
