model: line.onnx
runtime: onnxruntime
cases:
  - {input: [2, 0.5], output: 4.5}
