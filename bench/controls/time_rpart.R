# Prints the CPU seconds and the leaves of an rpart fit with five surrogates.
library(rpart)
rows <- read.csv(commandArgs(TRUE)[1])
rows$number <- NULL
rows$class <- factor(rows$class)
runs <- if (nrow(rows) > 5000) 1 else 20
used <- system.time(for (i in seq_len(runs)) {
  tree <- rpart(class ~ ., rows, cp = -1, xval = 0, maxcompete = 0, maxsurrogate = 5,
                maxdepth = 8, minsplit = 2, minbucket = 1)
})
cat((used[["user.self"]] + used[["sys.self"]]) / runs, sum(tree$frame$var == "<leaf>"))
