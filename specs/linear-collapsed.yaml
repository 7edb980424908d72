title: {en: Two linear layers as one, zh: 两个线性层合成一层, ko: 하나로 합친 선형 층}
description:
  en: One linear unit that gives the same output as the two linear layers, for every input.
  zh: 一个线性单元，对任何输入都与那两个线性层给出相同的输出。
  ko: 어떤 입력에서도 선형 층 두 개와 같은 값을 내는 선형 유닛 하나입니다.
inputs: [x1, x2, x3]
layers:
  - activation: linear
    theta: [[-11, 16, -4, -3]]
cases:  # Four points that do not share a plane fix a linear function of three inputs.
  - {input: [0, 0, 0], output: -11}
  - {input: [1, 0, 0], output: 5}
  - {input: [0, 1, 0], output: -15}
  - {input: [2, 1, 3], output: 8}
