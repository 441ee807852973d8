"""`init`, `fetch` and `edit`, which have one size of input; commands.py runs this."""

import json
import shutil
import subprocess
import threading
import time
import urllib.request
from contextlib import contextmanager
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from itertools import count

import psutil
from timing import NUMERALS, Cost, first_run, footprint, measure, wall_seconds

import numerals
from numerals.io.download import RELEASES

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


def row(name, first, later, seconds):
    return [name, first.seconds, later.seconds, seconds, None, None, later.megabytes]


def other_commands(table, dataset, scratch):
    new = (scratch / f"new{number}" for number in count())
    with serving(mirror_of(dataset, scratch)) as server:
        mirror = f"http://127.0.0.1:{server.server_port}"
        fetch = partial(numerals.fetch, "cosinus", mirror=mirror)
        for words, call in (
            (["init"], numerals.init),
            (["fetch", "cosinus", "--mirror", mirror, "--out"], fetch),
        ):
            costs = [run(NUMERALS, *words, next(new)) for run in (first_run, measure)]
            yield row(words[0], *costs, wall_seconds(partial(call, next(new))))
    copies = [shutil.copyfile(table, next(new).with_suffix(".tsv")) for _ in range(3)]
    yield row("edit", *map(edit_command, copies[:2]), edit_call(copies[2]))
