# 1 + 2·x1 − x2
model: {file: line.onnx, output: y}
cases:
  - {input: [2, 0.5], output: 4.5}
