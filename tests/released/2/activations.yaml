inputs: 1
layers:
  - {theta: [0, 1], activation: elu(0.5), units: [a]}
  - {theta: [0, 1], activation: selu, units: [b]}
  - {theta: [0, 1], activation: silu, units: [c]}
  - {theta: [0, 1], activation: gelu_tanh, units: [d]}
  - {theta: [0, 1], activation: softplus, units: [e]}
  - {theta: [0, 10], activation: clip(0..6), units: [f]}
  - {theta: [[0, 1], [6, 0]], activation: log_softmax}
cases:
  - {input: 0, units: {a: 0, b: 0, c: 0, d: 0, e: 0.6931, f: 6}, output: [-0.6931, -0.6931]}
