inputs: 1
tolerance: 0.05
cases:
  - {input: -2, output: 4}
  - {input: 0, output: 0}
  - {input: 3, output: 9}
layers:
  - theta: {file: numbers.npz, name: theta1}
  - theta: {file: numbers.npz, name: theta2}
  - theta: {file: numbers.npz, name: theta3}
    activation: linear
