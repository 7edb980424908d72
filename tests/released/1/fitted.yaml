inputs: [wheels, tonnes]
classes: [pedestrian, car, motorcycle, truck]
standardize: {mean: [3, 2], std: [2, 3]}
data:
  - {file: vehicles.csv, class: kind}
layers:
  - theta: {file: weights.npz, name: theta1}
  - theta: {file: weights.npz, name: theta2}
