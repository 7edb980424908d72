# The errors are 1, 0, 1 and 0.
inputs: [celsius]
layers:
  - {weight: [[1.8]], bias: [32], activation: linear, units: [fahrenheit]}
data:
  - {file: readings.csv, output: fahrenheit, mae: 0.5, rmse: {fahrenheit: 0.71}}
  - {file: readings.csv, output: fahrenheit, tolerance: 1.5, name: every reading}
