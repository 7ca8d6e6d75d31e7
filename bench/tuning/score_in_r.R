# Rscript score_in_r.R c50|rpart TABLE.csv FOLDS: prints a JSON line of means over the outer folds.
# C5.0 has its defaults. rpart is grown in full and pruned to its least cross-validated error.

arguments <- commandArgs(trailingOnly = TRUE)
table <- read.csv(arguments[2], na.strings = "?", stringsAsFactors = TRUE)
names(table) <- c(paste0("x", seq_len(ncol(table) - 1)), "y")
for (name in names(table)) {  # C5.0 cannot read some punctuation in a category
  if (is.factor(table[[name]])) levels(table[[name]]) <- paste0("v", seq_len(nlevels(table[[name]])))
}

c50 <- function(train, test) {
  model <- C50::C5.0(train[-ncol(train)], train$y)
  c(mean(predict(model, test) == test$y), model$size)
}

rpart <- function(train, test) {
  full <- rpart::rpart(y ~ ., train, cp = 0, minsplit = 2, xval = 10)
  model <- rpart::prune(full, full$cptable[which.min(full$cptable[, "xerror"]), "CP"])
  c(mean(predict(model, test, type = "class") == test$y), sum(model$frame$var == "<leaf>"))
}

set.seed(0)
score <- get(arguments[1])
results <- NULL
spent <- system.time(for (line in readLines(arguments[3])) {
  folds <- scan(text = line, quiet = TRUE)
  for (fold in sort(unique(folds))) {
    results <- rbind(results, score(table[folds != fold, ], table[folds == fold, ]))
  }
})
cat(sprintf('{"accuracy": %.6f, "leaves": %g, "seconds": %g, "version": "%s"}\n',
            mean(results[, 1]), mean(results[, 2]), spent[["user.self"]] / nrow(results),
            packageVersion(c(c50 = "C50", rpart = "rpart")[[arguments[1]]])))
