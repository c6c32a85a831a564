# Writes the values that the tests of cohorts, sites and study sizes expect, with their made-up data.
# Run `Rscript cohorts_in_r.R` in this folder. It needs pROC, metafor, lme4, epiR and jsonlite.
suppressMessages({library(pROC); library(metafor); library(epiR); library(jsonlite)})
set.seed(19)

cohort <- function(positives, negatives, gap, spread = 1, digits = 2) list(
  y = rep(1:0, c(positives, negatives)),
  s = round(c(rnorm(positives, gap, spread), rnorm(negatives)), digits))
curve <- function(each) roc(each$y, each$s, levels = 0:1, direction = "<", quiet = TRUE)

pairs <- list(list(cohort(40, 90, 1.6), cohort(25, 140, 1.2, 1.5)),
              list(cohort(60, 60, 2.2, 1, 0), cohort(50, 70, 0.8, 1, 0)))
delong <- lapply(pairs, function(pair) {
  test <- roc.test(curve(pair[[1]]), curve(pair[[2]]), method = "delong", paired = FALSE)
  list(cohorts = pair, statistic = test$statistic, df = test$parameter, p = test$p.value)
})

# Newcombe's hybrid score interval, from the Wilson intervals of prop.test.
counts <- list(c(56, 70, 48, 80), c(9, 10, 3, 10), c(30, 30, 188, 200), c(10, 10, 20, 20))
newcombe <- lapply(counts, function(x) {
  wilson <- function(hits, n) suppressWarnings(prop.test(hits, n, correct = FALSE))$conf.int
  a <- wilson(x[1], x[2]); b <- wilson(x[3], x[4]); p <- x[1] / x[2]; q <- x[3] / x[4]
  list(counts = x, low = p - q - sqrt((p - a[1])^2 + (b[2] - q)^2),
       high = p - q + sqrt((a[2] - p)^2 + (q - b[1])^2))
})

conventional <- function(effects, back) {
  fit <- rma(yi, vi, data = effects, test = "knha", control = list(threshold = 1e-10))
  at <- predict(fit, transf = back)
  list(value = at$pred, low = at$ci.lb, high = at$ci.ub, prediction = c(at$pi.lb, at$pi.ub),
       tau = sqrt(fit$tau2), i_squared = fit$I2 / 100, q = fit$QE, p = fit$QEp)
}
tables <- list(
  list(tp = c(45, 80, 22, 130, 61, 33), fn = c(15, 9, 14, 31, 7, 18),
       fp = c(20, 41, 9, 60, 35, 12), tn = c(140, 159, 111, 390, 105, 128)),
  list(tp = c(5, 12, 3, 20, 9, 1, 14, 7), fn = c(0, 4, 0, 1, 7, 1, 0, 2),
       fp = c(3, 8, 0, 11, 2, 4, 9, 5), tn = c(30, 41, 18, 70, 52, 12, 33, 27)))
shares <- lapply(tables, function(t) {
  exact <- rma.glmm(measure = "PLO", xi = t$tp, mi = t$fn, nAGQ = 25)
  pearson <- suppressWarnings(chisq.test(cbind(t$tp, t$fn), correct = FALSE))
  given_totals <- chisq.test(cbind(t$tp, t$fn), simulate.p.value = TRUE, B = 2e5)
  list(table = t,
       recall = conventional(escalc("PLO", xi = t$tp, mi = t$fn), plogis),
       lr_positive = conventional(escalc("RR", ai = t$tp, bi = t$fn, ci = t$fp, di = t$tn), exp),
       glmm = list(value = plogis(c(exact$beta)), tau = sqrt(exact$tau2), i_squared = exact$I2 / 100),
       q = pearson$statistic, p = pearson$p.value, simulated_p = given_totals$p.value)
})

sites <- Map(cohort, c(30, 55, 24, 70, 41), c(80, 90, 60, 120, 75), c(1.0, 1.9, 1.3, 0.8, 1.7))
aucs <- sapply(sites, function(each) c(auc(curve(each))))
variances <- sapply(sites, function(each) var(curve(each), method = "delong"))
effects <- data.frame(yi = qlogis(aucs), vi = variances / (aucs * (1 - aucs))^2)

buderer <- epi.ssdxsesp(se = 0.9, sp = 0.8, Py = 0.2, epsilon = 0.05, error = "absolute", nfractional = TRUE)

write_json(list(
  versions = lapply(c(pROC = "pROC", metafor = "metafor", lme4 = "lme4", epiR = "epiR"),
                    function(name) as.character(packageVersion(name))),
  delong = delong, newcombe = newcombe, shares = shares,
  aucs = list(sites = sites, conventional = conventional(effects, plogis)),
  buderer = list(recall = buderer$se.n, specificity = buderer$sp.n)
), "cohorts_in_r.json", auto_unbox = TRUE, digits = 12)
