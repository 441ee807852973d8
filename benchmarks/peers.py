"""Time us beside MorSeg, `tokenizers` and TiMBL in one run: python benchmarks/peers.py DATA

Stops if two sides did not do the same work. Needs the `bench` extra and `timbl` on the PATH, and
takes about two minutes.
"""

import os
import shutil
import sys
from pathlib import Path

if __name__ == "__main__":
    if not shutil.which("timbl"):
        raise SystemExit("TiMBL is missing; run: apt-get install timbl")
    # CPU times are of one core, and NumPy reads this as it is imported.
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    import peers_segmenters
    import peers_timbl

    data = Path(sys.argv[1]).resolve()
    peers_segmenters.main(data)
    peers_timbl.main(data)
