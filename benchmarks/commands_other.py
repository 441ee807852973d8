"""The commands that take no list of numerals, or only one; commands.py runs this."""

import json
import shutil
import subprocess
import tempfile
import threading
import time
import urllib.request
from contextlib import contextmanager
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from itertools import count
from pathlib import Path

import psutil
from timing import NUMERALS, Cost, first_run, footprint, measure, wall_seconds

import numerals
from numerals.io.published import RELEASES
from numerals.mbl.inflection import EXAMPLE, Inflector, read_entries
from numerals.tables import Table

# Every address here is on this machine.
LOCAL = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(server):
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def mirror_of(dataset, folder):
    commit = RELEASES["cosinus"].commit
    shutil.copytree(dataset, folder / f"cosinus-{commit}", copy_function=shutil.copyfile)
    shutil.make_archive(folder / commit, "zip", folder, f"cosinus-{commit}")
    return HTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=folder))


def edit_one_cell(url):
    """What the page does: ask for the table, and send a cell back changed."""

    def call(name, **values):
        headers = {"Content-Type": "application/json"}
        request = urllib.request.Request(f"{url}call/{name}", json.dumps(values).encode(), headers)
        return json.load(LOCAL.open(request))["result"]

    call("overview")
    call("cell", key=call("table")["rows"][0]["key"], column="SEEN", was="", text="seen")


def edit_command(file):
    start = time.perf_counter()
    command = [NUMERALS, "edit", file, "--no-browser"]
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as editor:
        edit_one_cell(editor.stdout.readline().decode().strip())
        cost = Cost(time.perf_counter() - start, 0, round(footprint(editor) / 1e6))
        editor.terminate()
    return cost


def edit_call(file):
    with serving(numerals.open_editor(file)) as editor:
        return wall_seconds(lambda: edit_one_cell(editor.url))


def inflect_call(pairs, word):
    return Inflector().fit(read_entries(pairs)).inflect(word)


def jobs(data, mirror):
    """A name, the words before a new folder if they end in a flag, and the call on a new folder."""
    german = data / "inflection" / "deu_plural.tsv"
    yield "init", [NUMERALS, "init", "--"], numerals.init
    yield (
        "fetch, 37 languages from a local mirror",
        [NUMERALS, "fetch", "cosinus", "--mirror", mirror, "--out"],
        partial(numerals.fetch, "cosinus", mirror=mirror),
    )
    for name, pairs, word in (("80 verbs", EXAMPLE, "spling"), ("58,000 nouns", german, "Bral")):
        words = [NUMERALS, "inflect", word, "--pairs", pairs]
        yield f"inflect, from {name}", words, lambda _, p=pairs, w=word: inflect_call(p, w)


def other_commands(data):
    with (
        tempfile.TemporaryDirectory() as scratch,
        serving(mirror_of(data / "cosinus-99", Path(scratch))) as mirror,
    ):
        new = (Path(scratch, f"new{number}") for number in count())
        rows = []
        for name, words, call in jobs(data, f"http://127.0.0.1:{mirror.server_port}"):
            needs_folder = str(words[-1]).startswith("--")
            costs = [run(*words, *[next(new)] * needs_folder) for run in (first_run, measure)]
            rows.append([name, *map(str, costs), wall_seconds(partial(call, next(new)))])
        german = data / "cosinus-99" / "raw" / "done" / "german.tsv"
        copies = [shutil.copyfile(german, next(new).with_suffix(".tsv")) for _ in range(3)]
        costs = map(str, map(edit_command, copies[:2]))
        rows.insert(2, ["edit, start and one save, 99 words", *costs, edit_call(copies[2])])
    return Table(["command", "first run", "later runs", "Python, s"], rows)
