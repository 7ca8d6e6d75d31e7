# What rpart predicts for gaps.csv. make_cases.py runs this.
library(rpart)
rows <- read.csv("gaps.csv", na.strings = "?", stringsAsFactors = TRUE)
train <- rows[rows$weight > 0, ]

predicted <- function(formula, surrogates) {
  tree <- rpart(formula, train, weights = weight, na.action = na.pass, cp = -1, xval = 0,
                maxdepth = 4, minsplit = 30, minbucket = 8, maxsurrogate = surrogates)
  signif(as.matrix(predict(tree, rows))[, 1], 10)
}
classes <- factor(class) ~ a + b + c + d + e
numbers <- number ~ a + b + c + d + e
write.csv(data.frame(class_5 = predicted(classes, 5), class_1 = predicted(classes, 1),
                     number_5 = predicted(numbers, 5), number_1 = predicted(numbers, 1)),
          "rpart.csv", row.names = FALSE, quote = FALSE)
