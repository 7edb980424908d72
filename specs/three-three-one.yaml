title: {en: A 3-3-1 network, zh: 3-3-1 网络, ko: 3-3-1 신경망}
description:
  en: Three inputs, three hidden units and one output, with weights small enough to follow by hand.
  zh: 三个输入、三个隐藏单元、一个输出，权重都很小，可以跟着手算。
  ko: 입력 세 개, 은닉 유닛 세 개, 출력 하나. 손으로 따라 계산할 수 있도록 가중치를 작게 잡았습니다.
inputs: [x1, x2, x3]
layers:
  - units: [a1, a2, a3]
    theta:
      - [1, 2, -1, -1]
      - [-2, 1, 3, -1]
      - [3, -2, 2, -1]
  - theta: [[-2, 4, 2, -3]]
cases:
  - {input: [2, 1, 3], units: {a1: 0.7311, a2: 0.5000, a3: 0.1192}, output: 0.8273}
  - {input: [0, 0, 0], units: {a1: 0.7311, a2: 0.1192, a3: 0.9526}, output: 0.1551}
