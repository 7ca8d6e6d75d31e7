"""The measurements that a suite can ask for. Each is made once, and is None if it failed."""

from argparse import Namespace
from dataclasses import dataclass

from . import workloads
from .build import Build
from .peers import Peers
from .process import Failure, progress
from .results import Results


def program_for(case):
    """The program with only the plain learners is the quicker to rebuild."""
    plain = case.get("learner", "gini") in ("gini", "squared-error")
    return "coppice_bench" if plain else "coppice_bench_all"


def name_of(who, case):
    return " ".join([who, *(f"{key}={value}" for key, value in case.items())])


@dataclass
class Bench:
    options: Namespace
    results: Results
    build: Build
    peers: Peers
    suite: str

    def chosen(self, tables):
        wanted = self.options.workloads or tables
        return {name: title for name, title in tables.items() if name in wanted}

    def table(self, name, suffix=".bin"):
        """The workload's file, made if it is not in the cache."""
        if name == "adult":
            path = self.options.data / "adult.csv"
            if not path.exists():
                raise Failure("there is no adult.csv in the folder of --data")
            return path
        path = self.options.cache / "data" / f"{name}{suffix}"
        if not path.exists():
            progress(f"making {path}")
            self.peers.script("make_data.py", path)
        return path

    def allows(self, case):
        return case.get("rows", workloads.GENERATED_ROWS) <= self.options.max_rows

    def generated(self, program=None, **case):
        """coppice on data that it generates. The keys are those of README.md."""
        if not self.allows(case):
            return None
        program = program or program_for(case)
        timed = {"seconds": self.options.seconds} | case
        # Speed drifts, so each suite measures its own baseline beside what it compares with it.
        name = f"{name_of(program, case)} ({self.suite})"
        return self.results.get(name, lambda: self.build.run(program, timed))

    def run_on(self, program, workload, case):
        table = self.table(workload)
        files = {"data": table, "batch": table.with_suffix(".batch.bin")}
        return self.build.run(program, files | case | {"seconds": self.options.seconds})

    def cart(self, workload, depth):
        learner = "squared-error" if workload in workloads.REGRESSION else "gini"
        case = {"learner": learner, "depth": depth, "also": "predict"}
        return self.results.get(f"coppice {workload} {depth}",
                                lambda: self.run_on("coppice_bench", workload, case))

    def cart_peers(self, workload, depth, peers):
        """A result for each of `peers`."""
        names = {peer: f"{peer} {workload} {depth}" for peer in peers}
        waiting = [peer for peer in peers if peer != "mlpack" and not self.results.has(names[peer])]
        cause = self.run_models(workload, depth, waiting) if waiting else None

        def measure(peer):
            if peer == "mlpack":
                return self.run_on("mlpack_bench", workload, {"depth": depth})
            raise Failure(cause)

        return {peer: self.results.get(names[peer], lambda: measure(peer)) for peer in peers}

    def run_models(self, workload, depth, peers):
        """Adds the results of Python peers. Returns why any are absent."""
        try:
            table, seconds = self.table(workload), self.options.seconds
            for result in self.peers.time_models(table, seconds, depth, peers):
                self.results.add(f"{result.pop('peer')} {workload} {depth}", result)
        except Failure as failure:
            return str(failure)
        return "no result"

    def c45(self, who, workload):
        """`who` is "coppice" or a C4.5 peer. All read the same CSV file before the timing."""

        def measure():
            table, seconds = self.table(workload, ".csv"), self.options.seconds
            if who != "coppice":
                return self.peers.time_c45(who, table, seconds)
            case = {"data": table, "learner": "c45", "layout": "dataset", "seconds": seconds}
            return self.build.run(program_for(case), case)

        return self.results.get(f"{who} {workload} c45", measure)

    def compile_time(self, library):
        target = f"minimal_{library}"
        return self.results.get(f"{library} compile", lambda: self.build.compile_time(target))
