* Writes weighted.sav: pspp weighted.sps.
DATA LIST LIST /note (A600) place (A12) disease test n.
BEGIN DATA
a b 1 1 90
a b 0 1 20
a b 1 0 10
a b 0 0 180
END DATA.
WEIGHT BY n.
SAVE OUTFILE='weighted.sav'.
