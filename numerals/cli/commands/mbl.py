"""Classify by memory-based learning, with TiMBL's flags and files.

usage: numerals mbl -f TRAIN [-t TEST] [-o OUT] [flags]

  -f FILE      training items, one a line, the class last or in field -T N; -P FOLDER
  -t FILE      test items; or leave_one_out; or cross_validate, where -f lists the fold files;
               or @FILE, with a line of flags for each run
  -o FILE      output (default: named after the test file and the settings); -O FOLDER
  -F FORMAT    C4.5 or Columns (both detected), Tabbed, ARFF, Compact with -l LENGTH
  -a 0|1|2|4   IB1 (default), IGTree, TRIBL with -q N features that must match, TRIBL2
  -m METRIC    O overlap (default), M MVDM, J Jeffrey, S Jensen-Shannon, L Levenshtein,
               DC Dice, N numeric, I ignore; by feature as in -mM:N1,3-5:I2
  -w WEIGHTS   gr (default), ig, x2, sv, nw, or 1, 2, 3, 4, 0; or FILE[:gr] as written by -W FILE
  -k N         nearest distances that vote (default: 1)
  -d DECAY     Z (default), ID, IL, ED:a[:b]
  -L N         values seen fewer than N times differ fully under M, J and S (default: 1)
  -B N         bins for weighing a numeric feature (default: 20)
  -s           an exemplar weight ends each line; -s0 ignores it
  --occurrences=train|test|both   a repeat count ends each line
  --timbl-leak leave_one_out as in TiMBL, where under -mJ an item's class leaks into its test
  --sloppy     leave_one_out keeps the statistics of the whole set, so the class leaks further
  +%           write the accuracy to a .% file; cross_validate always does
  +x           an exact match answers alone at any k
  -R SEED      settle lasting ties at random
  +v LEVELS    in the output: db votes, di distance, n neighbours; in the report: cs scores
               by class, cm confusion matrix, as averages, s no weights; join with +
  -G [0|1:F|2] normalise the votes of +v db
  -N N         refuse more than N features
  -p N, -e N, -c N, --clones=N, +D, +H   accepted; they change no result
"""

import argparse

RAW_ARGUMENTS = True


def run(args: argparse.Namespace) -> int:
    if not args.words or {"-h", "--help"} & {*args.words}:
        print(__doc__)
        return 0 if args.words else 2

    from numerals.mbl.timbl.experiment import run_experiment

    for line in run_experiment(args.words):
        print(line)
    return 0
