# Writes the same eight invented patients with R's haven and foreign. Run it in this folder.
# formats.sas7bcat.gz is from ReadStat 1.1.9's C writer: OUTCOMEF has 1 = Good and 2 = Poor.
library(haven)
d <- data.frame(
  Outcome = labelled(c(1, 1, 2, 1, 2, 2, 1, 2), c(Good = 1, Poor = 2)),
  risk = c(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8),
  day = as.Date("2024-02-27") + 0:7,
  at = as.POSIXct("2024-02-27 13:30:05", tz = "UTC") + 86400 * 0:7
)
spss <- labelled_spss(c(999, -3, 3:8), c(Refused = 999), na_values = 999, na_range = c(-9, -1))
write_sav(cbind(d, marker = spss), "haven.zsav", compress = "zsav")
write_dta(cbind(d, marker = c(tagged_na("a", "z"), 3:8)), "haven.dta")
write_xpt(cbind(zap_labels(d), marker = c(tagged_na("A", "Z"), 3:8)), "haven.xpt")
foreign::write.dta(cbind(as_factor(d)[1:3], marker = c(NA, NA, 3:8)), "foreign.dta")
saveRDS(d, "patients.rds")
