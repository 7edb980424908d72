title: Exactly one
exercise: {points: 2, hidden_units: 2}
inputs: [a, b]
layers:
  - theta: [[-10, 20, 20], [-30, 20, 20]]
  - theta: [-10, 20, -20]
logic: a xor b
cases:
  - {input: [0.9, 0.1], output: true, secret: true}
