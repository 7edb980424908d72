title: {en: Cats and dogs, zh: 猫和狗, ko: 고양이와 개}
inputs: [weight, ear]
classes: [cat, dog]
names:
  weight: {zh: 体重, ko: 몸무게}
standardize: {mean: [10, 5], std: [5, 2]}
layers:
  - theta: [0, 4, 1]
data:
  - {file: pets.csv, class: kind, accuracy: 0.8, recall: {cat: 1}, precision: 0.6}
  - {file: pets.csv, class: kind, where: {group: a}}
  - {file: pets.csv, class: kind, where: {weight: 10..}}
  - {file: pets.csv, class: kind, noise: [0.5, 0.25], within: 0.., accuracy: 0.8, timeout: 60}
  - {file: pets-gbk.csv, encoding: gbk, input: [体重, 耳长], class: 种类}
  - {file: pets.xlsx, sheet: test, class: kind}
