# A week on ten machines of eight threads: gliders to period 7 in two rules, oscillators, and soups.
name: a week
maxTime: 7d
maxCpu: 560d
maxCpuEach: 1h
searches:
  - kind: glider
    rule: [knight, B36/S23/NK]
    velocity: { period: 1..7 }
    symmetry: [asymmetric, mirror, glide]
    width: 5..32
  - kind: oscillator
    period: [19, 21, 25]
    symmetry: mirror
    width: 5..12
  - kind: soup
    width: 16
    height: 16
    symmetry: [C4_4, D4_+4, D8_1]
    untilPeriod: [37, 39, 40]
    maxCpuEach: 2d
