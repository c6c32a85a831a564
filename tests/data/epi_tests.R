# Writes epi_tests.json: Rscript tests/data/epi_tests.R > tests/data/epi_tests.json
suppressMessages({library(epiR); library(jsonlite)})
tables <- list(c(90, 20, 10, 180), c(26, 14, 15, 58), c(670, 202, 74, 640), c(12, 35, 19, 4100),
               c(47, 9, 3, 141), c(30, 0, 0, 45), c(0, 7, 9, 50), c(51000, 820000, 9100, 7300000))
ours <- c(se = "recall", sp = "specificity", pv.pos = "precision", pv.neg = "npv",
          diag.ac = "accuracy", tp = "prevalence", lr.pos = "lr_positive", lr.neg = "lr_negative",
          diag.or = "diagnostic_odds_ratio")
figures <- function(counts, method) {
  found <- suppressWarnings(epi.tests(counts, method = method))$detail
  rows <- lapply(names(ours), function(name) unname(unlist(found[found$statistic == name, 2:4])))
  setNames(rows, ours)
}
cases <- lapply(tables, function(counts) list(
  counts = setNames(as.list(counts), c("tp", "fp", "fn", "tn")),
  exact = figures(counts, "exact"), wilson = figures(counts, "wilson")))
cat(toJSON(list(epiR = as.character(packageVersion("epiR")), cases = cases),
           auto_unbox = TRUE, digits = I(12), na = "string"), "\n")
