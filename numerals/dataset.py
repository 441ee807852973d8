"""The cldfbench Dataset."""

import argparse
from pathlib import Path
from typing import Any

import cldfbench

from numerals.io.locate import SAMPLE


class _Metadata(cldfbench.Metadata):
    @classmethod
    def from_file(cls, path: Path) -> Any:
        try:
            return super().from_file(path)
        except (ValueError, TypeError, AttributeError):
            # cldfbench would end in a traceback; the build and the checks name the line.
            return cls()


class Dataset(cldfbench.Dataset):
    """Annotated numerals in raw/ and etc/. A subclass needs only `dir` and `id`."""

    metadata_cls = _Metadata

    def cldf_specs(self) -> cldfbench.CLDFSpec:
        return cldfbench.CLDFSpec(
            dir=self.cldf_dir, module="Wordlist", metadata_fname="cldf-metadata.json"
        )

    def cmd_makecldf(self, args: argparse.Namespace) -> None:
        from numerals.publish.build import build

        catalog = getattr(args, "glottolog", None)
        result = build(Path(self.dir), Path(self.cldf_dir), glottolog=catalog and catalog.dir)
        args.log.info("%s", result)

    def _cmd_makecldf(self, args: argparse.Namespace) -> None:
        # The inherited method empties cldf/ first, and overwrites LICENSE afterwards.
        self.cmd_makecldf(args)


class Sample(Dataset):
    id = "numerals"
    dir = SAMPLE
