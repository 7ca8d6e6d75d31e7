"""Each suite is a function that asks a `Bench` for measurements and writes into a `Report`."""

from . import c45, cart, itself, predict, pruning, tuning, wide

SUITES = {
    "fit": cart.standard,
    "unseen": cart.unseen,
    "predict": predict.run,
    "c45": c45.run,
    "variants": itself.variants,
    "builds": itself.builds,
    "threads": itself.threads,
    "memory": itself.memory,
    "growth": itself.growth,
    "compile": itself.compile_time,
    "pruning": pruning.run,
    "grid": tuning.grid,
    "tune": tuning.accuracy,
    "wide": wide.run,
}
