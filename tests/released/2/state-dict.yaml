# |x1 − x2|
model: state-dict.npz
forward: [fc1, relu, out]
ignore: [value_head]
cases:
  - {input: [1, 3.5], output: 2.5}
