"""Make the report's land.json from Natural Earth's 1:50m land, which is in the public domain.

apt-get install libmagics++-data && pip install pyshp shapely
python benchmarks/report_coastlines.py /usr/share/magics/50m/ne_50m_land.shp
"""

import json
import sys
from pathlib import Path

import shapefile
import shapely

TARGET = Path(__file__).resolve().parents[1] / "numerals/report/land.json"
TOLERANCE_DEGREES = 0.12
ANTARCTIC = -58


def rings(path):
    for record in shapefile.Reader(path).shapes():
        for polygon in shapely.get_parts(shapely.geometry.shape(record)):
            if polygon.bounds[3] > ANTARCTIC:
                # Long edges get points between their ends, so that they bend when projected.
                simple = shapely.segmentize(polygon.simplify(TOLERANCE_DEGREES), 3)
                for ring in [simple.exterior, *simple.interiors]:
                    yield [round(degrees, 2) for point in ring.coords[:-1] for degrees in point]


if __name__ == "__main__":
    land = {
        "credit": "Natural Earth 1:50m land, public domain; simplified, without Antarctica",
        "rings": list(rings(sys.argv[1])),
    }
    TARGET.write_text(json.dumps(land, separators=(",", ":")) + "\n")
