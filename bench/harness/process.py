"""Running other programs."""

import subprocess
import sys
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent


class Failure(Exception):
    """A measurement could not be made. The report lists it and the run goes on."""


def progress(text):
    print(text, file=sys.stderr, flush=True)


def output_of(command, **settings):
    """What the command prints. Raises `Failure` with its last words if it fails."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, capture_output=True, text=True, check=False, **settings)
    except OSError as error:
        raise Failure(str(error)) from error
    except subprocess.TimeoutExpired as error:
        raise Failure(f"not finished after {error.timeout:g} s") from error
    if done.returncode != 0:
        last_words = " ".join(done.stderr.strip().splitlines()[-2:])
        raise Failure(f"{Path(words[0]).name} ended with status {done.returncode}: {last_words}")
    return done.stdout
