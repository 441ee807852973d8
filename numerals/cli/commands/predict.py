"""Write the words that a list lacks, and name the numbers to elicit next.

Each word is annotated, marked as predicted and given a confidence. A number whose parts the list
never shows is declined.
"""

import argparse
from collections import defaultdict

from numerals.cli.drafts import check_out, deliver, tell_problems
from numerals.cli.grammars import add_list
from numerals.cli.options import add_shared, positive, tell


def register(parser: argparse.ArgumentParser) -> None:
    add_list(parser)
    parser.add_argument(
        "--numbers", default="1-99", metavar="RANGE", help="such as 31-99,200 (default: 1-99)"
    )
    add_shared(parser, "--out", "--force")
    parser.add_argument(
        "--elicit",
        type=positive,
        default=5,
        metavar="N",
        help="how many numbers to suggest for each language (default: 5)",
    )


def run(args: argparse.Namespace) -> int:
    from numerals.learning.predict import declined_text, predict

    check_out(args)
    result = predict(
        args.path,
        args.numbers,
        languages=args.languages,
        elicit=args.elicit,
        profile=args.profile,
        jobs=args.jobs,
    )
    tell_problems(result.problems)
    deliver(result, args)
    asked = defaultdict(list)
    for question in result.questions:
        bearing = f" (bears on {question.bears_on} more)" if question.bears_on else ""
        asked[question.language].append(f"{question.number}{bearing}")
    for language, numbers in asked.items():
        if declined := result.declined.get(language):
            tell(f"{language}: {declined_text(declined)}")
        tell(f"{language}: elicit next {', '.join(numbers)}")
    if not asked:
        tell(f"Nothing to predict: no number of {args.numbers} is missing.")
    return 0
