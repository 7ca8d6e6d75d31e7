"""make_folds.py TABLE.csv FOLDS: writes the outer folds that all the contestants share.

Each line is one repeat: the fold of every row, stratified by class.
"""

import random
import sys
from pathlib import Path

labels = [line.rsplit(",", 1)[1] for line in Path(sys.argv[1]).read_text().splitlines()[1:]]
folds, repeats = (10, 3) if len(labels) <= 1000 else (5, 1)
lines = []
for seed in range(repeats):
    draw = random.Random(seed).random
    order = sorted(range(len(labels)), key=lambda row: (labels[row], draw()))
    fold_of = {row: place % folds for place, row in enumerate(order)}
    lines.append(" ".join(str(fold_of[row]) for row in range(len(labels))))
Path(sys.argv[2]).write_text("\n".join(lines) + "\n")
