"""Every measurement of a run, by name, kept in a JSON file as the run goes."""

import json
import time

from .process import Failure, progress


class Results:
    def __init__(self, path, about, measurements):
        """`measurements` are taken as made already."""
        self.path, self.about, self.measurements = path, about, measurements
        self.failures = {}
        self.start = time.monotonic()

    def has(self, name):
        return name in self.measurements

    def add(self, name, result):
        """A result has either `seconds` or `failure`."""
        self.measurements[name] = result
        minutes, seconds = divmod(int(time.monotonic() - self.start), 60)
        failure = result.get("failure")
        outcome = f"FAILED: {failure}" if failure else f"{result['seconds']:.3g} s"
        progress(f"[{minutes:2}:{seconds:02}] {name}: {outcome}")
        saved = {"about": self.about, "measurements": self.measurements}
        self.path.write_text(json.dumps(saved, indent=1))

    def get(self, name, measure):
        """The result, from `measure` if it is new. None if it failed, which `failures` records."""
        if not self.has(name):
            try:
                self.add(name, measure())
            except Failure as failure:
                self.add(name, {"failure": str(failure)})
        result = self.measurements[name]
        if "failure" not in result:
            return result
        self.failures[name] = result["failure"]
        return None
