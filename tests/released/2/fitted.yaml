inputs: [weight, ear]
classes: [cat, dog]
standardize: {mean: [10, 5], std: [5, 2]}
data:
  - {file: pets.csv, class: kind}
layers:
  - theta: {file: weights.npz, name: theta1}
  - theta: {file: weights.npz, name: theta2}
