import json

import numerals


def test_the_expert_ends_at_the_published_annotation(cli, table, regular):
    rows = list(numerals.annotate(table({n: regular[n] for n in (1, 2, 10, 11, 12)})))
    # No model would cut here.
    odd = {"TOKENS": "m + e k", "MORPHEMES": "m ek", "COGIDS": "8 9"}
    gold = [{name: row[name] for name in ("NUMBER", *odd)} for row in rows]
    path = table([gold[0] | odd, *gold[1:]], "gold.tsv")
    status, out, _ = cli("numerals-bench", "review", path, "--answers", 6, "--format", "json")
    scores = json.loads(out)
    assert status == 0 and [score["answers"] for score in scores] == list(range(7))
    assert scores[0]["f1"] < 1 and scores[5]["f1"] == scores[6]["f1"] == 1
    assert "mean" in cli("numerals-bench", "review", path, "--answers", 1)[1]


def test_a_bare_list_has_no_answers(cli, table):
    status, _, message = cli("numerals-bench", "review", table({1: "pa", 2: "ti"}))
    assert status == 2 and "TOKENS" in message
