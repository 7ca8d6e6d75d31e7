"""make_table.py NAME.csv: writes one of the public tables on which `tune` is checked."""

import subprocess
import sys
from pathlib import Path

WEKA_EXAMPLES = Path("/usr/share/doc/weka/examples")
FROM_WEKA = {"recurrence": "breast-cancer", "segment": "segment-challenge"}
# R expressions for a data frame whose last column is the class.
FROM_R = {
    "biopsy": "BreastCancer[-1]", "dna": "DNA", "ionosphere": "Ionosphere",
    "pima": "PimaIndiansDiabetes2", "satellite": "Satellite", "sonar": "Sonar",
    "vehicle": "Vehicle", "vowel": "Vowel[-1]",
    "titanic": "{t <- as.data.frame(Titanic); t[rep(seq_len(nrow(t)), t$Freq), 1:4]}",
    "waveform": "{set.seed(0); as.data.frame(mlbench.waveform(1000))}",
}
R_PROGRAM = """library(mlbench)
data(list = data(package = "mlbench")$results[, "Item"])
table <- %s
y <- table[[ncol(table)]]  # Some classes are numbers, and some differ only in case.
table[[ncol(table)]] <- paste("class", make.names(y), as.integer(y), sep = "_")
write.csv(table, stdout(), quote = FALSE, row.names = FALSE, na = "?")"""


def from_arff(path):
    lines = [line.strip() for line in path.read_text().replace("'", "").splitlines()]
    names = [line.split()[1] for line in lines if line.lower().startswith("@attribute")]
    return "\n".join([",".join(names), *(line for line in lines if line and line[0] not in "%@")])


def digits():
    from sklearn.datasets import load_digits

    features, labels = load_digits(return_X_y=True)
    rows = [[*(f"{value:g}" for value in row), f"digit_{label}"]
            for row, label in zip(features, labels)]
    return "\n".join(map(",".join, [[*(f"x{i}" for i in range(64)), "digit"], *rows]))


def text_of(name):
    if name in FROM_WEKA:
        return from_arff(WEKA_EXAMPLES / f"{FROM_WEKA[name]}.arff")
    if name in FROM_R:
        return subprocess.check_output(["Rscript", "-e", R_PROGRAM % FROM_R[name]], text=True)
    return {"digits": digits}[name]()


if __name__ == "__main__":
    output = Path(sys.argv[1])
    output.write_text(text_of(output.stem).rstrip("\n") + "\n")
