# The atlas's frontier: every velocity of Knight Life to period 7, in each strip and symmetry that it can have, as wide
# as ten minutes each allows. Run it with `knightlife campaign examples/frontier.yaml`.
name: frontier
maxCpu: 36h
maxCpuEach: 10m
searches:
  - kind: glider
    velocity: { period: 1..7 }
    symmetry: [asymmetric, mirror, glide, gutter]
    width: 4..40
  - kind: glider
    velocity: { period: 1..7 }
    strip: along
    symmetry: [asymmetric, diagonal, diagonal-glide]
    width: 4..40
