# Makes from_r.json: Rscript from_r.R, in this folder. R with rms and jsonlite.
suppressMessages({library(rms); library(jsonlite)})

# Cases with no random numbers, which test_against_r.py makes likewise.
made_up <- function(n) {
  i <- seq_len(n)
  x <- 1.3 * qnorm((i - 0.5) / n) - 0.6
  list(y = as.numeric((i * 0.6180339887498949) %% 1 < plogis(0.7 * x + 0.1 * x^2)),
       p = plogis(x), w = 1 + i %% 4)
}
nhanes <- read.csv("../../../shared/data/nhanes_predictions.csv")
tables <- list(
  small = made_up(400), large = made_up(60000),
  boosting = list(y = as.numeric(nhanes$Diabetes == "Yes"), p = nhanes$boosting),
  undersampled = list(y = as.numeric(nhanes$Diabetes == "Yes"), p = nhanes$undersampled))

figures <- function(d) {
  y <- d$y; p <- d$p; x <- qlogis(p)
  tight <- glm.control(epsilon = 1e-12)
  knots <- rcspline.eval(x, nk = 4, knots.only = TRUE)
  spline <- glm(y ~ rcs(x, knots), binomial, control = tight)
  gaps <- abs(fitted(spline) - p)
  line <- val.prob(p, y, pl = FALSE)
  at <- c(0.05, 0.2, 0.5)
  # isoreg does not pool tied scores, so ties are ordered with the positives first.
  ordered <- order(p, -y)
  found <- list(
    knots = plogis(knots), observed_over_expected = sum(y) / sum(p),
    ici = mean(gaps), e50 = median(gaps), e90 = unname(quantile(gaps, 0.9)), emax = max(gaps),
    curve = unname(predict(spline, data.frame(x = qlogis(at)), type = "response")),
    slope = unname(line["Slope"]), joint_intercept = unname(line["Intercept"]),
    lowess_ici = unname(line["Eavg"]),
    intercept = unname(coef(glm(y ~ offset(x), binomial, control = tight))),
    logistic = unname(coef(glm(y ~ x, binomial, control = tight))),
    isotonic = isoreg(y[ordered])$yf[round(length(y) * c(0.3, 0.5, 0.7, 0.9))],
    positives = unname(quantile(p[y == 1], c(0.05, 0.25, 0.5, 0.75, 0.95))))
  if (!is.null(d$w)) {
    found$weighted <- unname(coef(glm(y ~ x, quasibinomial, weights = d$w, control = tight)))
  }
  found
}
grade <- binom.test(44, 900, 0.03, alternative = "greater")
write_json(c(lapply(tables, figures), list(
  grade = list(p = 2 * grade$p.value,
               bounds = prop.test(44, 900, correct = FALSE)$conf.int[1:2] / 0.03),
  versions = paste(R.version.string, "; rms", packageVersion("rms")))),
  "from_r.json", digits = 10, auto_unbox = TRUE, pretty = TRUE)
