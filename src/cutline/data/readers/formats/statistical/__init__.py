"""The data files of SPSS, Stata and SAS, read by pyreadstat."""
