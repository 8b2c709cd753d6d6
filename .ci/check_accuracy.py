"""Fail if a measured zero F1 is more than a point below the documented one."""

import json
import sys
from pathlib import Path


def main(measured: str, documented: str) -> None:
    metrics = json.loads(Path(measured).read_text("utf-8"))
    table = Path(documented).read_text("utf-8").partition("| Zero F1 |")[2].partition("\n\n")[0]
    header, *rows = ([cell.strip(" `") for cell in row.split("|")] for row in table.splitlines())
    figures = {row[1]: dict(zip(header, row[2:], strict=False)) for row in rows}
    for method, corpora in metrics.items():
        for corpus, splits in corpora.items():
            f1, claimed = splits["dev"]["zero"]["f1"], float(figures[method][f"{corpus} dev"])
            print(f"{method} on {corpus} dev: {f1}, documented {claimed}")
            if f1 < claimed - 1:
                sys.exit("Accuracy has dropped.")


if __name__ == "__main__":
    main(*sys.argv[1:])
