title: {en: Inside a ring, zh: 圆环之内, ko: 고리의 안쪽}
description:
  en: Made-up parts from a factory, the good ones inside a ring of bad ones. Four hidden units fence them in.
  zh: 虚构的工厂零件，合格品被一圈次品围在中间。四个隐藏单元把合格品圈了起来。
  ko: 가상의 공장 부품으로, 양품을 불량품이 고리처럼 둘러싸고 있습니다. 은닉 유닛 네 개가 양품 둘레에 울타리를 칩니다.
inputs: [x1, x2]
classes: [bad, good]
layers:
  - theta:
      - [20, 40, 0]    # right of x1 = -0.5
      - [20, -40, 0]   # left of x1 = 0.5
      - [20, 0, 40]    # above x2 = -0.5
      - [20, 0, -40]   # below x2 = 0.5
  - theta: [[-70, 20, 20, 20, 20]]
data:
  - {file: ring.csv, class: part, accuracy: 1}
names:
  bad: {zh: 次品, ko: 불량품}
  good: {zh: 合格品, ko: 양품}
