"""From a raw table to a tested model. Only the modules that fit models import scikit-learn."""
