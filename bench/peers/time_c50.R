# Rscript time_c50.R TABLE.csv SECONDS: prints a JSON line for C5.0 with its defaults.
# Only the call into C is timed, not R's turning the table into the text that C5.0 parses.

arguments <- commandArgs(trailingOnly = TRUE)
table <- read.csv(arguments[1], na.strings = "?", stringsAsFactors = TRUE)
features <- table[-ncol(table)]
labels <- table[[ncol(table)]]

times <- c()
timed_call <- function(...) {
  inputs <- list(...)
  spent <- system.time(result <- do.call(base::.C, inputs))
  times <<- c(times, spent[["user.self"]] + spent[["sys.self"]])
  result
}
fit <- C50::C5.0.default
environment(fit) <- list2env(list(.C = timed_call), parent = asNamespace("C50"))

while (sum(times) < as.numeric(arguments[2])) {
  model <- fit(features, labels)
  stopifnot(length(times) > 0)
}
cat(sprintf('{"seconds": %g, "leaves": %d, "error": %g, "version": "%s"}\n', min(times),
            as.integer(model$size), mean(predict(model, features) != labels),
            packageVersion("C50")))
