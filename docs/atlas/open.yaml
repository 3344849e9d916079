# The next strip of ten velocities that have no known glider, about cheapest first. A comment gives the CPU time that
# `knightlife estimate` expects for a proof of "none" on one AVX2 thread, and its range. A find may come sooner.
name: open searches
maxCpuEach: 12h
searches:
  - { kind: glider, velocity: "(3,1)c/4", width: 14 } # 5 min, 3 to 11
  - { kind: glider, velocity: "(4,0)c/6", symmetry: glide, width: 14 } # 7 min, 3 to 14; a partial result has 99 rows
  - { kind: glider, velocity: "(1,1)c/3", width: 11 } # 11 min, 5 to 25
  - { kind: glider, velocity: "(1,0)c/3", symmetry: mirror, width: 20 } # over 35 min: a run that long did not finish; a partial result has 109 rows
  - { kind: glider, velocity: "(2,0)c/5", symmetry: mirror, width: 14 } # 49 min, 21 to 113
  - { kind: glider, velocity: "(4,0)c/5", symmetry: mirror, width: 22 } # 1 h, 0.5 to 2.2
  - { kind: glider, velocity: "(1,0)c/4", symmetry: mirror, width: 16 } # 1.2 h, 0.4 to 3.5
  - { kind: glider, velocity: "(3,0)c/5", symmetry: mirror, width: 16 } # 1.3 h, 0.5 to 3.6
  - { kind: glider, velocity: "(1,1)c/4", width: 9 } # 1.8 h, 0.6 to 5.5
  - { kind: glider, velocity: "(2,2)c/4", width: 12 } # 3.4 h, 1.2 to 10
