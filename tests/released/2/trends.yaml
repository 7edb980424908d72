inputs: [price, quality]
layers:
  - {theta: [[0, -1, 2], [1, -0.5, 0]], activation: gelu, units: [value, cheap]}
  - {kernel: [[1], [1]], bias: 0, activation: leaky_relu(0.01), units: [demand]}
ranges:
  - {input: [0..1, 1..2], rises: quality, falls: price, timeout: 60}
  - {input: [0..1, 0..2], falls: price, of: cheap, timeout: 60}
