# The network of scores.yaml, with its scaling worked into the weights.
inputs: [weight, ear]
classes: [cat, dog]
layers:
  - theta: [-10.5, 0.8, 0.5]
data:
  - {file: pets.csv, agrees: scores.yaml}
  - {file: pets.csv, agrees: scores.yaml, tolerance: 1e-9, name: the same outputs}
